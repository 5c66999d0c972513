/* The second step of the picture: fog by distance. */
#pragma once

#include "shade/pixels.h"

/* 2^x for x <= 0, within 1 part in 10,000: a Taylor series round the nearest whole power. */
VECTOR_INLINE vfloat power_of_two(vfloat x) {
    x = vclamp(x, -30, 0);
    vint whole = vtruncate(x - 0.5F);
    vfloat rest = x - vto_float(whole);
    vfloat series =
        1 + rest * (0.69314718F + rest * (0.24022651F + rest * (0.05550411F + rest * 0.00961813F)));
    return series * (vfloat)((whole + 127) << 23);
}

/* How much of the surface shows through: f in the manual. */
VECTOR_INLINE vfloat clearness(const frame_shading *shading, const pixel_vector *pixels) {
    vfloat depth = pixels->depth, stretch = vsplat(1); /* (distance / depth) squared */
    if (shading->radial)
        stretch += (pixels->column * pixels->column + pixels->row * pixels->row) *
                   (shading->pixel_size * shading->pixel_size);
    if (shading->curve == CURVE_EXP2)
        return power_of_two(depth * depth * stretch * shading->fog_scale);
    vfloat distance = shading->radial ? depth * vsqrt(stretch) : depth;
    if (shading->curve == CURVE_EXP)
        return power_of_two(distance * shading->fog_scale);
    if (shading->curve == CURVE_RAMP)
        return vclamp((shading->fog_end - distance) * shading->fog_scale, 0, 1);
    return vselect(vless(distance, vsplat(shading->fog_end)), vsplat(1), vsplat(0));
}

VECTOR_INLINE void add_distance_fog(const frame_shading *shading, const pixel_batch *batch) {
    if (shading->curve == CURVE_NONE)
        return;
    vcolor fog = splat_color(shading->fog);
    FOR_EACH (pixels, batch) {
        vfloat f = clearness(shading, pixels);
        vcolor color = pixels->color;
        pixels->color =
            (vcolor){vmix(fog.r, color.r, f), vmix(fog.g, color.g, f), vmix(fog.b, color.b, f)};
    }
}
