/* The manual's picture in double precision, by casting a ray through each pixel. It shares no code
 * with the library. It draws the ground, solids and, on level ground, tiles; not markers. */
#pragma once

#include "support/plan.h"

typedef struct {
    const scene_plan *plan;
    murk_ground ground;
    murk_view view;
    murk_size image;
    murk_size mask;
    double *shown[2]; /* by murk_mask: the blended, feathered values from 0 to 1 */
} reference_scene;

typedef struct {
    double color[3], depth;
    int surface; /* differs between faces; -1 for the sky */
} reference_pixel;

/* At any point of the image, in pixels from its top-left corner. */
reference_pixel reference_at(const reference_scene *scene, double x, double y);

/* Adds a feathered mask, times a weight, to `shown`. */
void reference_add_mask(double *shown, mask_image mask, int radius, double weight);
