/* The first step of the picture: a surface's colour or texture, times its light. */
#pragma once

#include "shade/pixels.h"

typedef struct {
    vfloat x, y, z;
} vdirection;

VECTOR_INLINE vfloat dot_with(vdirection a, float3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

VECTOR_INLINE vdirection upward_normal(vfloat x, vfloat y) {
    return (vdirection){x, y, vsqrt(vmax(1 - x * x - y * y, vsplat(0)))};
}

VECTOR_INLINE vdirection ground_normal(const frame_shading *shading, const pixel_vector *pixels) {
    if (!shading->terrain->samples)
        return (vdirection){vsplat(0), vsplat(0), vsplat(1)};
    cell_grid grid = shading->terrain->normals.levels[0].grid;
    grid_spot spot = spot_on_grid(shading->normal_axes, grid.stride, pixels->x, pixels->y);
    vfetched x = vfetch(grid.cells, spot.cell, sizeof *grid.cells), y = upper_halves(x);
    return upward_normal((bilinear_field(&x, 0xffff, spot) - NORMAL_ZERO) * (1.0F / NORMAL_ONE),
                         (bilinear_field(&y, 0xffff, spot) - NORMAL_ZERO) * (1.0F / NORMAL_ONE));
}

VECTOR_INLINE vcolor sample_nearest(const texture_level *level, vfloat u, vfloat v) {
    vfloat width = vsplat((float)level->size.width), height = vsplat((float)level->size.height);
    grid_spot spot = spot_at(vmin(u * width, width - 1), vmin(v * height, height - 1),
                             level->grid.stride, level->grid.stride + 1);
    return unpack_color(vfetch(level->grid.cells, spot.cell, sizeof(uint64_t)).word[0]);
}

VECTOR_INLINE vcolor sample_bilinear(const texture_level *level, vfloat u, vfloat v) {
    grid_spot spot = spot_at(u * (float)level->size.width + 0.5F,
                             v * (float)level->size.height + 0.5F, level->grid.stride, 0);
    vfetched texels = vfetch(level->grid.cells, spot.cell, sizeof(uint64_t));
    return (vcolor){bilinear_field(&texels, 0xff, spot),
                    bilinear_field(&texels, 0xff00, spot) * 0x1p-8F,
                    bilinear_field(&texels, 0xff0000, spot) * 0x1p-16F};
}

/* The mipmap level at which a step of one pixel, across or down, moves at most one texel over the
 * ground's tangent plane. It is a logarithm drawn straight between powers of two. */
VECTOR_INLINE vfloat detail_level(const frame_shading *shading, const pixel_vector *pixels,
                                  vdirection normal) {
    const mip_texture *texture = &shading->terrain->texture;
    float3 right = shading->right, down = shading->down, forward = shading->forward;
    vdirection ray = {vsplat(forward.x), vsplat(forward.y), vsplat(forward.z)};
    if (shading->perspective)
        ray = (vdirection){pixels->column * right.x + pixels->row * down.x + forward.x,
                           pixels->column * right.y + pixels->row * down.y + forward.y,
                           pixels->row * down.z + forward.z};
    vfloat slide = 1 / (normal.x * ray.x + normal.y * ray.y + normal.z * ray.z);
    float texels_x = shading->texture_axes[0].scale * (float)texture->levels[0].size.width;
    float texels_y = shading->texture_axes[1].scale * (float)texture->levels[0].size.height;
    vfloat longest = vsplat(0);
    for (int n = 0; n < 2; n++) {
        float3 step = n ? down : right;
        vfloat back = dot_with(normal, step) * slide;
        vfloat x = (step.x - ray.x * back) * texels_x, y = (step.y - ray.y * back) * texels_y;
        longest = vmax(x * x + y * y, longest);
    }
    vfloat texels = vsqrt(longest) * (shading->perspective ? pixels->depth : vsplat(1));
    texels = vclamp(texels, 1, (float)(1 << (texture->level_count - 1)));
    return vto_float((vint)texels - (vint)vsplat(1)) * 0x1p-23F;
}

/* Each lane mixes the two levels round its own, and adds an exact 0 for any other. */
VECTOR_INLINE vcolor sample_mipmap(const mip_texture *texture, vfloat u, vfloat v, vfloat detail,
                                   vmask wanted) {
    vcolor sum = splat_color((float_color){0});
    for (int level = 0; vany(wanted & vless(vsplat((float)level - 1), detail)); level++) {
        vfloat offset = detail - (float)level;
        vfloat weight = vmax(1 - vmax(offset, -offset), vsplat(0));
        if (!vany(wanted & vless(vsplat(0), weight)))
            continue;
        vcolor color = sample_bilinear(&texture->levels[level], u, v);
        sum =
            (vcolor){sum.r + color.r * weight, sum.g + color.g * weight, sum.b + color.b * weight};
    }
    return sum;
}

VECTOR_INLINE vcolor ground_color(const frame_shading *shading, const pixel_vector *pixels,
                                  vdirection normal, vmask on_ground) {
    const map_terrain *terrain = shading->terrain;
    float_color tint = shading->ground_tint;
    if (terrain->texture.level_count == 0)
        return splat_color(tint);
    vfloat u = along_axis(&shading->texture_axes[0], pixels->x);
    vfloat v = along_axis(&shading->texture_axes[1], pixels->y);
    if (terrain->tile > 0) {
        u -= vfloor(u);
        v -= vfloor(v);
    }
    vcolor color;
    if (terrain->filter == MURK_FILTER_BILINEAR)
        color = sample_bilinear(terrain->texture.levels, u, v);
    else if (terrain->filter == MURK_FILTER_NEAREST)
        color = sample_nearest(terrain->texture.levels, u, v);
    else
        color = sample_mipmap(&terrain->texture, u, v, detail_level(shading, pixels, normal),
                              on_ground);
    return (vcolor){color.r * tint.r, color.g * tint.g, color.b * tint.b};
}

VECTOR_INLINE vcolor light(const frame_shading *shading, vcolor color, vdirection normal) {
    vfloat facing = vmax(dot_with(normal, shading->to_sun), vsplat(0)), white = vsplat(255);
    return (vcolor){vmin(color.r * (facing * shading->sun.r + shading->ambient.r), white),
                    vmin(color.g * (facing * shading->sun.g + shading->ambient.g), white),
                    vmin(color.b * (facing * shading->sun.b + shading->ambient.b), white)};
}

VECTOR_INLINE vcolor surface_color(const frame_shading *shading, const pixel_vector *pixels) {
    vcolor color = splat_color((float_color){0});
    vdirection normal = {vsplat(0), vsplat(0), vsplat(1)};
    vmask on_ground = vequal(pixels->surface, vsplat_int(SURFACE_GROUND)), faces = on_faces(pixels);
    if (vany(on_ground)) {
        if (shading->lit || shading->terrain->filter == MURK_FILTER_MIPMAP)
            normal = ground_normal(shading, pixels);
        color = ground_color(shading, pixels, normal, on_ground);
    }
    if (vany(faces)) {
        style_vector style = fetch_styles(shading, pixels);
        color = select_color(faces, unpack_color(style.color), color);
        vdirection face = upward_normal(style.normal_x, style.normal_y);
        normal = (vdirection){vselect(faces, face.x, normal.x), vselect(faces, face.y, normal.y),
                              vselect(faces, face.z, normal.z)};
    }
    return shading->lit ? light(shading, color, normal) : color;
}
