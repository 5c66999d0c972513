/* Vectors of pixels on their way through the shade kernel, and the filtering that its steps share.
 *
 * A step is a short loop over a batch of vectors. Taking one vector through every step would make
 * a chain too long for the CPU to overlap with the next.
 *
 * Vectors differ in width between instruction sets, so a shortcut that is taken for a whole vector
 * must give each lane exactly what the long way would. */
#pragma once

#include "base/vector.h"
#include "shade/shade.h"

typedef struct {
    vfloat r, g, b;
} vcolor;

typedef struct {
    vfloat x, y, z;
} vdirection;

/* A cell of a grid, and how far across and down it a point lies. */
typedef struct {
    vint cell;
    vfloat across, down;
} grid_spot;

typedef struct {
    vfloat column, row; /* from the image's centre */
    vfloat depth;
    vfloat x, y; /* on the ground plane, from the camera's origin */
    vint surface;
    grid_spot spot; /* the look-up under way, and what it found */
    vfetched texels;
    vfloat current, explored;
    vcolor color;
    vdirection normal;
    vfloat detail;
} pixel_vector;

enum { BATCH_VECTORS = 256 / LANES };

typedef struct {
    pixel_vector *vectors[BATCH_VECTORS + 1];
    int count;
} pixel_batch;

/* NOLINTBEGIN(bugprone-macro-parentheses): `pixels` is a name being declared */
#define FOR_EACH(pixels, batch)                                                             \
    for (pixel_vector *const *each = (batch)->vectors, *const *end = each + (batch)->count, \
                             *pixels;                                                       \
         each < end && ((pixels) = *each, true); each++)
/* NOLINTEND(bugprone-macro-parentheses) */

VECTOR_INLINE void add_if(pixel_batch *batch, pixel_vector *pixels, bool wanted) {
    batch->vectors[batch->count] = pixels;
    batch->count += wanted;
}

VECTOR_INLINE void fetch_cells(const pixel_batch *batch, const uint64_t *cells) {
    FOR_EACH (pixels, batch)
        pixels->texels = vfetch(cells, &pixels->spot.cell, sizeof *cells);
}

VECTOR_INLINE vcolor splat_color(float_color color) {
    return (vcolor){vsplat(color.r), vsplat(color.g), vsplat(color.b)};
}

VECTOR_INLINE vcolor select_color(vmask mask, vcolor yes, vcolor no) {
    return (vcolor){vselect(mask, yes.r, no.r), vselect(mask, yes.g, no.g),
                    vselect(mask, yes.b, no.b)};
}

VECTOR_INLINE vfloat byte_of(vint word, int byte) {
    return vto_float((vint)((vuint)word >> 8 * byte) & 255);
}

VECTOR_INLINE vcolor unpack_color(vint word) {
    return (vcolor){byte_of(word, 0), byte_of(word, 1), byte_of(word, 2)};
}

VECTOR_INLINE vfloat along_axis(const grid_axis *axis, vfloat coordinate) {
    return vclamp(coordinate * axis->scale + axis->offset, axis->low, axis->high);
}

VECTOR_INLINE grid_spot spot_at(vfloat x, vfloat y, int32_t stride, int32_t base) {
    vfloat column = vfloor(x), row = vfloor(y);
    return (grid_spot){vtruncate(row) * stride + vtruncate(column) + base, x - column, y - row};
}

VECTOR_INLINE grid_spot spot_on_grid(const grid_axis axes[2], int32_t stride, vfloat x, vfloat y) {
    return spot_at(along_axis(&axes[0], x), along_axis(&axes[1], y), stride,
                   axes[1].base * stride + axes[0].base);
}

/* The corners come in the order of two cells: down the left side, then down the right. */
VECTOR_INLINE vfloat bilinear(const vfloat corners[4], grid_spot spot) {
    return vmix(vmix(corners[0], corners[1], spot.down), vmix(corners[2], corners[3], spot.down),
                spot.across);
}

/* Filters the bits of each texel that `field` selects, without shifting them down. */
VECTOR_INLINE vfloat bilinear_field(const vfetched *texels, int32_t field, grid_spot spot) {
    vfloat corners[4];
    for (int n = 0; n < 4; n++)
        corners[n] = vto_float(texels->word[n] & field);
    return bilinear(corners, spot);
}

VECTOR_INLINE vfetched upper_halves(vfetched texels) {
    for (int n = 0; n < 4; n++)
        texels.word[n] = (vint)((vuint)texels.word[n] >> 16);
    return texels;
}

/* What the flat faces among these pixels look like; zeros for the ground and the sky. */
typedef struct {
    vfloat normal_x, normal_y, shroud_reach;
    vint color; /* with `exempt` in its top byte */
} style_vector;

VECTOR_INLINE vmask on_sky(const pixel_vector *pixels) {
    return vless_int(pixels->surface, vsplat_int(SURFACE_GROUND));
}

VECTOR_INLINE vmask on_ground(const pixel_vector *pixels) {
    return vequal(pixels->surface, vsplat_int(SURFACE_GROUND));
}

VECTOR_INLINE vmask on_faces(const pixel_vector *pixels) {
    return vless_int(vsplat_int(SURFACE_GROUND), pixels->surface);
}

VECTOR_INLINE style_vector fetch_styles(const frame_shading *shading, const pixel_vector *pixels) {
    vint index = pixels->surface & ~(pixels->surface >> 31);
    vfetched style = vfetch(shading->styles, &index, sizeof(surface_style));
    return (style_vector){(vfloat)style.word[0], (vfloat)style.word[1], (vfloat)style.word[2],
                          style.word[3]};
}
