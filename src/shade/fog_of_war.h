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

/* The tile coordinate at which a room's value is interpolated, less the axis's base. */
VECTOR_INLINE vfloat room_coordinate(const frame_shading *shading, const grid_axis *axis,
                                     vfloat coordinate) {
    vfloat at = along_axis(axis, coordinate);
    if (shading->transition != MURK_TRANSITION_SMOOTH) {
        float chunks = shading->transition == MURK_TRANSITION_TILE ? 1 : shading->granularity;
        at = (vfloor(at * chunks) + 0.5F) / chunks;
    }
    return vclamp(at - 0.5F, axis->low, axis->high - 1);
}

VECTOR_INLINE void add_rooms(const frame_shading *shading, const pixel_batch *batch) {
    const grid_axis *axes = shading->room_axes;
    const uint16_t *values = shading->rooms.values;
    int32_t stride = shading->rooms.size.width;
    FOR_EACH (pixels, batch)
        pixels->spot = spot_at(room_coordinate(shading, &axes[0], pixels->x),
                               room_coordinate(shading, &axes[1], pixels->y), stride,
                               axes[1].base * stride + axes[0].base);
    FOR_EACH (pixels, batch) {
        vint upper = vfetch(values, &pixels->spot.cell, sizeof *values).word[0], lower = upper;
        if (shading->transition != MURK_TRANSITION_TILE)
            lower = vfetch(values + stride, &pixels->spot.cell, sizeof *values).word[0];
        vfetched corners = {{upper, lower, upper >> 16, lower >> 16}};
        vfloat v = bilinear_field(&corners, 0xffff, pixels->spot) / (float)ROOM_CLEAR;
        /* Up to a whole step, but not for the sake of a rounding error. */
        if (shading->transition == MURK_TRANSITION_CUSTOM)
            v = (0 - vfloor((1e-6F - v) * shading->smoothness)) / shading->smoothness;
        pixels->current = vmax(v, pixels->current);
        pixels->explored = vmax(v, pixels->explored);
    }
}

/* Sets `current` and `explored`: V and E in the manual. Moves a face's pixels to where they take
 * the shroud from, since nothing later needs their place. */
VECTOR_INLINE void sample_shroud(const frame_shading *shading, const pixel_batch *batch) {
    const shroud_map *map = shading->shroud;
    pixel_batch with_faces;
    with_faces.count = 0;
    FOR_EACH (pixels, batch)
        add_if(&with_faces, pixels, vany(on_faces(pixels)));
    vmask exempt[BATCH_VECTORS];
    for (int n = 0; n < with_faces.count; n++) {
        pixel_vector *pixels = with_faces.vectors[n];
        style_vector style = fetch_styles(shading, pixels);
        pixels->x += style.normal_x * style.shroud_reach;
        pixels->y += style.normal_y * style.shroud_reach;
        exempt[n] = vless_int(vsplat_int(0xffffff), style.color);
    }
    FOR_EACH (pixels, batch)
        pixels->spot = spot_on_grid(shading->shroud_axes, map->stride, pixels->x, pixels->y);
    if (map->hard)
        sample_hard(map, batch);
    else
        sample_soft(map, batch);
    if (shading->rooms.values)
        add_rooms(shading, batch);
    for (int n = 0; n < with_faces.count; n++) {
        pixel_vector *pixels = with_faces.vectors[n];
        vfloat x = pixels->x, y = pixels->y, fixed_value = vselect(exempt[n], vsplat(1), vsplat(0));
        vmask off_map =
            vless(x, vsplat(shading->map_low[0])) | vless(vsplat(shading->map_high[0]), x) |
            vless(y, vsplat(shading->map_low[1])) | vless(vsplat(shading->map_high[1]), y);
        vmask fixed = exempt[n] | (off_map & on_faces(pixels));
        pixels->current = vselect(fixed, fixed_value, pixels->current);
        pixels->explored = vselect(fixed, fixed_value, pixels->explored);
    }
}

/* Whether the shroud lets nothing through, so that the colour beneath need not be worked out. */
VECTOR_INLINE bool wholly_shrouded(const frame_shading *shading, const pixel_vector *pixels) {
    return shading->unexplored_clearness == 0 &&
           vall(vequal((vint)pixels->current | (vint)pixels->explored, vsplat_int(0)));
}

/* The share of the colour beneath that shows. */
VECTOR_INLINE vfloat shroud_clearness(const frame_shading *shading, const pixel_vector *pixels) {
    return pixels->current + (pixels->explored - pixels->current) * shading->explored_clearness +
           (1 - pixels->explored) * shading->unexplored_clearness;
}

VECTOR_INLINE vcolor add_shroud(const frame_shading *shading, const pixel_vector *pixels,
                                vcolor color) {
    vfloat remembered = pixels->explored - pixels->current, unknown = 1 - pixels->explored;
    vfloat through = shroud_clearness(shading, pixels);
    float_color explored = shading->explored, unexplored = shading->unexplored;
    return (vcolor){color.r * through + (remembered * explored.r + unknown * unexplored.r),
                    color.g * through + (remembered * explored.g + unknown * unexplored.g),
                    color.b * through + (remembered * explored.b + unknown * unexplored.b)};
}
