/* The last step of the picture: the two shrouds. */
#pragma once

#include "shade/pixels.h"

VECTOR_INLINE void sample_hard(const shroud_map *map, const pixel_batch *batch) {
    /* By a texel's bits in slots 0 and 1. */
    quad blended = {0, 1 - map->weight, map->weight, 1};
    pixel_batch on_edges;
    on_edges.count = 0;
    FOR_EACH (pixels, batch) {
        vint bits = vfetch(map->hard, &pixels->spot.cell, sizeof *map->hard).word[0];
        pixels->texels.word[0] = bits;
        pixels->current = vpick(blended, bits);
        pixels->explored = vpick(blended, bits >> 2);
        add_if(&on_edges, pixels, !vall(vequal((bits ^ bits >> 4) & 0xfff, vsplat_int(0))));
    }
    FOR_EACH (pixels, &on_edges) {
        vfloat current[4], explored[4];
        for (int corner = 0; corner < 4; corner++) {
            current[corner] = vpick(blended, pixels->texels.word[0] >> 4 * corner);
            explored[corner] = vpick(blended, pixels->texels.word[0] >> (4 * corner + 2));
        }
        pixels->current = bilinear(current, pixels->spot);
        pixels->explored = bilinear(explored, pixels->spot);
    }
}

VECTOR_INLINE vfloat blend_soft(vfetched texels, grid_spot spot, float weight) {
    vfloat first = bilinear_field(&texels, 0xff, spot);
    vfloat second = bilinear_field(&texels, 0xff00, spot) * 0x1p-8F;
    return vmix(first, second, vsplat(weight)) * (1.0F / 255);
}

VECTOR_INLINE void sample_soft(const shroud_map *map, const pixel_batch *batch) {
    float weight = map->weight;
    fetch_cells(batch, map->soft);
    FOR_EACH (pixels, batch) {
        pixels->current = blend_soft(pixels->texels, pixels->spot, weight);
        pixels->explored = blend_soft(upper_halves(pixels->texels), pixels->spot, weight);
    }
}

/* Sets `current` and `explored`: V and E in the manual. */
VECTOR_INLINE void sample_shroud(const frame_shading *shading, const pixel_batch *batch) {
    const shroud_map *map = shading->shroud;
    pixel_batch with_faces;
    with_faces.count = 0;
    FOR_EACH (pixels, batch) {
        pixels->spot = spot_on_grid(shading->shroud_axes, map->stride, pixels->x, pixels->y);
        add_if(&with_faces, pixels, vany(on_faces(pixels)));
    }
    vmask off_map[BATCH_VECTORS], *off = off_map;
    FOR_EACH (pixels, &with_faces) {
        style_vector style = fetch_styles(shading, pixels);
        vfloat x = pixels->x + style.normal_x * style.shroud_reach;
        vfloat y = pixels->y + style.normal_y * style.shroud_reach;
        pixels->spot = spot_on_grid(shading->shroud_axes, map->stride, x, y);
        *off++ = on_faces(pixels) &
                 (vless(x, vsplat(shading->map_low[0])) | vless(vsplat(shading->map_high[0]), x) |
                  vless(y, vsplat(shading->map_low[1])) | vless(vsplat(shading->map_high[1]), y));
    }
    if (map->hard)
        sample_hard(map, batch);
    else
        sample_soft(map, batch);
    for (int n = 0; n < with_faces.count; n++) {
        pixel_vector *pixels = with_faces.vectors[n];
        pixels->current = vselect(off_map[n], vsplat(0), pixels->current);
        pixels->explored = vselect(off_map[n], vsplat(0), pixels->explored);
    }
}

/* Whether the shroud lets nothing through, so that the colour beneath need not be worked out. */
VECTOR_INLINE bool wholly_shrouded(const frame_shading *shading, const pixel_vector *pixels) {
    return shading->unexplored_clearness == 0 &&
           vall(vequal((vint)pixels->current | (vint)pixels->explored, vsplat_int(0)));
}

VECTOR_INLINE vcolor add_shroud(const frame_shading *shading, const pixel_vector *pixels,
                                vcolor color) {
    vfloat remembered = pixels->explored - pixels->current, unknown = 1 - pixels->explored;
    vfloat through = pixels->current + remembered * shading->explored_clearness +
                     unknown * shading->unexplored_clearness;
    float_color explored = shading->explored, unexplored = shading->unexplored;
    return (vcolor){color.r * through + (remembered * explored.r + unknown * unexplored.r),
                    color.g * through + (remembered * explored.g + unknown * unexplored.g),
                    color.b * through + (remembered * explored.b + unknown * unexplored.b)};
}
