/* The first step of the picture: a surface's colour or texture, times its light. */
#pragma once

#include "shade/pixels.h"

VECTOR_INLINE vfloat dot_with(vdirection a, float3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

VECTOR_INLINE vdirection upward_normal(vfloat x, vfloat y) {
    return (vdirection){x, y, vsqrt(vmax(1 - x * x - y * y, vsplat(0)))};
}

VECTOR_INLINE void find_ground_normals(const frame_shading *shading, const pixel_batch *batch) {
    if (!shading->terrain->samples) {
        FOR_EACH (pixels, batch)
            pixels->normal = (vdirection){vsplat(0), vsplat(0), vsplat(1)};
        return;
    }
    cell_grid grid = shading->terrain->normals.levels[0].grid;
    FOR_EACH (pixels, batch)
        pixels->spot = spot_on_grid(shading->normal_axes, grid.stride, pixels->x, pixels->y);
    fetch_cells(batch, grid.cells);
    FOR_EACH (pixels, batch) {
        vfetched upper = upper_halves(pixels->texels);
        vfloat x = bilinear_field(&pixels->texels, 0xffff, pixels->spot) - NORMAL_ZERO;
        vfloat y = bilinear_field(&upper, 0xffff, pixels->spot) - NORMAL_ZERO;
        pixels->normal = upward_normal(x * (1.0F / NORMAL_ONE), y * (1.0F / NORMAL_ONE));
    }
}

/* From 0 to 1 across the texture. */
VECTOR_INLINE vfloat texture_coordinate(const grid_axis *axis, bool repeats, vfloat coordinate) {
    vfloat position = along_axis(axis, coordinate);
    return repeats ? position - vfloor(position) : position;
}

VECTOR_INLINE void fetch_texels(const frame_shading *shading, const pixel_batch *batch,
                                texture_level level, bool nearest) {
    bool repeats = shading->terrain->tile > 0;
    vfloat width = vsplat((float)level.size.width), height = vsplat((float)level.size.height);
    int32_t stride = level.grid.stride;
    FOR_EACH (pixels, batch) {
        vfloat x = texture_coordinate(&shading->texture_axes[0], repeats, pixels->x) * width;
        vfloat y = texture_coordinate(&shading->texture_axes[1], repeats, pixels->y) * height;
        pixels->spot = nearest
                           ? spot_at(vmin(x, width - 1), vmin(y, height - 1), stride, stride + 1)
                           : spot_at(x + 0.5F, y + 0.5F, stride, 0);
    }
    fetch_cells(batch, level.grid.cells);
}

VECTOR_INLINE vcolor tinted(vcolor color, float_color tint) {
    return (vcolor){color.r * tint.r, color.g * tint.g, color.b * tint.b};
}

VECTOR_INLINE vcolor filtered(const pixel_vector *pixels, float_color tint) {
    vcolor unshifted = {bilinear_field(&pixels->texels, 0xff, pixels->spot),
                        bilinear_field(&pixels->texels, 0xff00, pixels->spot),
                        bilinear_field(&pixels->texels, 0xff0000, pixels->spot)};
    return tinted(unshifted, (float_color){tint.r, tint.g * 0x1p-8F, tint.b * 0x1p-16F});
}

/* The mipmap level at which a step of one pixel, across or down, moves at most one texel over the
 * ground's tangent plane. It is a logarithm drawn straight between powers of two. */
VECTOR_INLINE vfloat detail_level(const frame_shading *shading, const pixel_vector *pixels) {
    vdirection normal = pixels->normal;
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
VECTOR_INLINE void sample_mipmaps(const frame_shading *shading, const pixel_batch *batch) {
    vfloat finest = vsplat(MAX_TEXTURE_LEVELS), coarsest = vsplat(0);
    FOR_EACH (pixels, batch) {
        vfloat detail = detail_level(shading, pixels);
        pixels->detail = vselect(on_ground(pixels), detail, vsplat(-1));
        pixels->color = splat_color((float_color){0});
        finest = vselect(on_ground(pixels), vmin(detail, finest), finest);
        coarsest = vmax(pixels->detail, coarsest);
    }
    for (int level = 0; vany(vless(vsplat((float)level - 1), coarsest)); level++) {
        vfloat below = vsplat((float)level - 1), above = vsplat((float)level + 1);
        if (!vany(vless(finest, above)))
            continue;
        pixel_batch users;
        users.count = 0;
        FOR_EACH (pixels, batch)
            add_if(&users, pixels,
                   vany(vless(below, pixels->detail) & vless(pixels->detail, above)));
        fetch_texels(shading, &users, shading->terrain->texture.levels[level], false);
        FOR_EACH (pixels, &users) {
            vfloat weight = vmax(vmin(pixels->detail - below, above - pixels->detail), vsplat(0));
            vcolor color = filtered(pixels, shading->ground_tint), sum = pixels->color;
            pixels->color = (vcolor){sum.r + color.r * weight, sum.g + color.g * weight,
                                     sum.b + color.b * weight};
        }
    }
}

VECTOR_INLINE void color_ground(const frame_shading *shading, const pixel_batch *batch) {
    const map_terrain *terrain = shading->terrain;
    bool textured = terrain->texture.level_count > 0;
    if (shading->lit || (textured && terrain->filter == MURK_FILTER_MIPMAP))
        find_ground_normals(shading, batch);
    if (!textured) {
        FOR_EACH (pixels, batch)
            pixels->color = splat_color(shading->ground_tint);
    } else if (terrain->filter == MURK_FILTER_NEAREST) {
        fetch_texels(shading, batch, terrain->texture.levels[0], true);
        FOR_EACH (pixels, batch)
            pixels->color = tinted(unpack_color(pixels->texels.word[0]), shading->ground_tint);
    } else if (terrain->filter == MURK_FILTER_BILINEAR) {
        fetch_texels(shading, batch, terrain->texture.levels[0], false);
        FOR_EACH (pixels, batch)
            pixels->color = filtered(pixels, shading->ground_tint);
    } else {
        sample_mipmaps(shading, batch);
    }
}

VECTOR_INLINE void color_faces(const frame_shading *shading, const pixel_batch *batch) {
    FOR_EACH (pixels, batch) {
        vmask ground = on_ground(pixels);
        style_vector style = fetch_styles(shading, pixels);
        pixels->color = select_color(ground, pixels->color, unpack_color(style.color));
        vdirection face = upward_normal(style.normal_x, style.normal_y), slope = pixels->normal;
        pixels->normal =
            (vdirection){vselect(ground, slope.x, face.x), vselect(ground, slope.y, face.y),
                         vselect(ground, slope.z, face.z)};
    }
}

VECTOR_INLINE vcolor light(const frame_shading *shading, vcolor color, vdirection normal) {
    vfloat facing = vmax(dot_with(normal, shading->to_sun), vsplat(0)), white = vsplat(255);
    return (vcolor){vmin(color.r * (facing * shading->sun.r + shading->ambient.r), white),
                    vmin(color.g * (facing * shading->sun.g + shading->ambient.g), white),
                    vmin(color.b * (facing * shading->sun.b + shading->ambient.b), white)};
}

VECTOR_INLINE void color_surfaces(const frame_shading *shading, const pixel_batch *batch) {
    pixel_batch with_ground, with_faces;
    with_ground.count = with_faces.count = 0;
    FOR_EACH (pixels, batch) {
        add_if(&with_ground, pixels, vany(on_ground(pixels)));
        add_if(&with_faces, pixels, vany(on_faces(pixels)));
    }
    color_ground(shading, &with_ground);
    color_faces(shading, &with_faces);
    if (shading->lit)
        FOR_EACH (pixels, batch)
            pixels->color = light(shading, pixels->color, pixels->normal);
}
