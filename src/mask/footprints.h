/* The texels inside each solid, its boundary included. */
#pragma once

#include "mask/bitmap.h"
#include "model/layout.h"

/* A solid's blocks are in order of `layer`, then from left to right. The blocks of a layer share
 * their rows, and later layers are lower. */
typedef struct {
    texel_rect texels;
    int32_t layer;
} footprint_block;

typedef struct {
    MURK_ARRAY(footprint_block) blocks;
    MURK_ARRAY(size_t) first_block; /* for each solid, and one more */
} solid_footprints;

/* Replaces whatever was held. False when memory runs out. */
bool murk_footprints_build(solid_footprints *footprints, const map_layout *layout, murk_size mask);
void murk_footprints_free(solid_footprints *footprints);
