/* Single lines of sight over the hills. An eye off the map looks from the nearest point on it. */
#pragma once

#include "model/polygon.h"
#include "model/terrain.h"

/* Ground that only grazes a sight line, by this much in rise or in cells, does not block it. */
static const double graze = 1e-9;

typedef struct {
    const map_terrain *terrain;
    murk_point cells_a_texel;
    murk_point3 eye; /* x and y in cells */
} viewpoint;

viewpoint murk_viewpoint(const map_terrain *terrain, double resolution, snap_point eye,
                         double eye_height);

/* Whether the ground at a point, given in snap steps, is in clear view. */
bool murk_in_clear_view(const viewpoint *view, murk_point point);

/* Cuts a polygon's faces to the stretches whose foot is. False when memory runs out. */
bool murk_cut_faces_to_view(const viewpoint *view, sight_polygon *polygon);
