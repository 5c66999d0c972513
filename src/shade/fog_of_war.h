/* The last step of the picture: the two shrouds. */
#pragma once

#include "shade/pixels.h"

VECTOR_INLINE void sample_hard(const shroud_map *map, grid_spot spot, pixel_vector *pixels) {
    vint bits = vfetch(map->hard, spot.cell, sizeof *map->hard).word[0] & 0xffff;
    /* By a texel's bits in slots 0 and 1. */
    quad blended = {0, 1 - map->weight, map->weight, 1};
    if (vall(vequal(bits, (bits & 15) * 0x1111))) {
        pixels->current = vpick(blended, bits);
        pixels->explored = vpick(blended, bits >> 2);
        return;
    }
    vfloat current[4], explored[4];
    for (int corner = 0; corner < 4; corner++) {
        current[corner] = vpick(blended, bits >> 4 * corner);
        explored[corner] = vpick(blended, bits >> (4 * corner + 2));
    }
    pixels->current = bilinear(current, spot);
    pixels->explored = bilinear(explored, spot);
}

VECTOR_INLINE vfloat blend_soft(const shroud_map *map, const vfetched *texels, grid_spot spot) {
    return vmix(bilinear_field(texels, 0xff, spot), bilinear_field(texels, 0xff00, spot) * 0x1p-8F,
                vsplat(map->weight)) *
           (1.0F / 255);
}

VECTOR_INLINE void sample_soft(const shroud_map *map, grid_spot spot, pixel_vector *pixels) {
    vfetched current = vfetch(map->soft, spot.cell, sizeof *map->soft);
    vfetched explored = upper_halves(current);
    pixels->current = blend_soft(map, &current, spot);
    pixels->explored = blend_soft(map, &explored, spot);
}

/* Sets `current` and `explored`: V and E in the manual. */
VECTOR_INLINE void sample_shroud(const frame_shading *shading, pixel_vector *pixels) {
    vfloat x = pixels->x, y = pixels->y;
    vmask faces = on_faces(pixels);
    if (vany(faces)) {
        style_vector style = fetch_styles(shading, pixels);
        x += style.normal_x * style.shroud_reach;
        y += style.normal_y * style.shroud_reach;
    }
    grid_spot spot = spot_on_grid(shading->shroud_axes, shading->shroud->stride, x, y);
    if (shading->shroud->hard)
        sample_hard(shading->shroud, spot, pixels);
    else
        sample_soft(shading->shroud, spot, pixels);
    if (vany(faces)) {
        vmask off_map =
            faces &
            (vless(x, vsplat(shading->map_low[0])) | vless(y, vsplat(shading->map_low[1])) |
             vless(vsplat(shading->map_high[0]), x) | vless(vsplat(shading->map_high[1]), y));
        pixels->current = vselect(off_map, vsplat(0), pixels->current);
        pixels->explored = vselect(off_map, vsplat(0), pixels->explored);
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
