/* What the raster stage hands to the shade stage: for each pixel of a tile, which surface is
 * nearest and how near. Positions, and so textures and fog, follow from the depth. */
#pragma once

#include <murk/murk.h>

enum { TILE_WIDTH = 128, TILE_HEIGHT = 64, BLOCK = 4, BLOCK_PIXELS = BLOCK * BLOCK };

/* Other surfaces are indices into a table of styles. */
enum { SURFACE_SKY = -1, SURFACE_GROUND = 0 };

/* A flat face. It is 16 bytes, which is one fetch. */
typedef struct {
    float normal_x, normal_y; /* of the unit normal, which never points down */
    float shroud_reach;       /* it takes the shroud from this far along its normal */
    murk_color color;
    bool exempt; /* from the shroud */
} surface_style;

/* Pixels lie in 4x4 blocks, row by row within a block and block by block along the tile, so that
 * a vector covers a squat patch and small triangles waste few lanes. */
typedef struct {
    _Alignas(64) float nearness[TILE_WIDTH * TILE_HEIGHT];
    int32_t surfaces[TILE_WIDTH * TILE_HEIGHT];
    int left, top, width, height; /* in the image */
} surface_tile;

/* Where the row y of the block that starts at x lies. */
static inline int block_offset(int x, int y) {
    return (y & -BLOCK) * TILE_WIDTH + x * BLOCK + y % BLOCK * BLOCK;
}
