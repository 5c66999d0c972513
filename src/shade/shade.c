#include "shade/shade.h"

#include "base/error.h"

#include <math.h>

static const double log2_of_e = 1.4426950408889634;

static float3 to_float3(murk_point3 point) {
    return (float3){(float)point.x, (float)point.y, (float)point.z};
}

static float_color scaled_color(murk_color color, double scale) {
    return (float_color){(float)(color.r * scale), (float)(color.g * scale),
                         (float)(color.b * scale)};
}

/* For the grid coordinate x * scale + shift, kept from `first` to `last`. */
static grid_axis axis_onto(double origin, double scale, double shift, int first, int last) {
    double at_origin = origin * scale + shift;
    int32_t base = (int32_t)clamp_double(at_origin, first, last);
    return (grid_axis){(float)scale, (float)(at_origin - base), (float)(first - base),
                       (float)(last - base), base};
}

static grid_axis texture_axis(double origin, double extent, double tile) {
    if (tile == 0)
        return (grid_axis){(float)(1 / extent), (float)(origin / extent), 0, 1, 0};
    double repeats = origin / tile;
    return (grid_axis){(float)(1 / tile), (float)(repeats - floor(repeats)), -0x1p30F, 0x1p30F, 0};
}

static void set_axes(frame_shading *shading, murk_point3 origin, double resolution,
                     murk_size mask) {
    const map_terrain *terrain = shading->terrain;
    for (int n = 0; n < 2; n++) {
        double from = n ? origin.y : origin.x, extent = n ? terrain->height : terrain->width;
        int vertices = n ? terrain->vertices.height : terrain->vertices.width;
        shading->texture_axes[n] = texture_axis(from, extent, terrain->tile);
        shading->normal_axes[n] = axis_onto(from, (vertices - 1) / extent, 1, 1, vertices);
        shading->shroud_axes[n] =
            axis_onto(from, resolution, -0.5, 0, (n ? mask.height : mask.width) - 1);
        shading->room_axes[n] = axis_onto(from, 1, 0, 0, (int)ceil(extent));
        /* A roof that ends on the map's edge must not fall outside it by a rounding error. */
        double slack = 0.001 / resolution;
        shading->map_low[n] = (float)(-slack - from);
        shading->map_high[n] = (float)(extent + slack - from);
    }
}

static murk_status set_lighting(frame_shading *shading, const murk_lighting *lighting,
                                murk_error *error) {
    MURK_TRY(murk_check_range("lighting.sun.azimuth", lighting->sun_azimuth, -MURK_MAX_MAGNITUDE,
                              MURK_MAX_MAGNITUDE, error));
    MURK_TRY(murk_check_range("lighting.sun.elevation", lighting->sun_elevation, -90, 90, error));
    murk_point heading = murk_direction(lighting->sun_azimuth);
    murk_point tilt = murk_direction(lighting->sun_elevation);
    shading->lit = lighting->enabled;
    shading->to_sun = to_float3((murk_point3){heading.x * tilt.x, heading.y * tilt.x, tilt.y});
    shading->sun = scaled_color(lighting->sun, 1 / 255.0);
    shading->ambient = scaled_color(lighting->ambient, 1 / 255.0);
    return MURK_OK;
}

static murk_status set_fog(frame_shading *shading, const murk_distance_fog *fog,
                           murk_error *error) {
    const double most = MURK_MAX_MAGNITUDE;
    MURK_TRY(murk_check_range("distance_fog.mode", fog->mode, 0, MURK_FOG_EXP2, error));
    MURK_TRY(murk_check_range("distance_fog.density", fog->density, 0, most, error));
    MURK_TRY(murk_check_range("distance_fog.start", fog->start, -most, most, error));
    MURK_TRY(murk_check_range("distance_fog.end", fog->end, -most, most, error));
    double to_base_two = fog->base_two ? 1 : log2_of_e, scale = 0;
    if (fog->mode == MURK_FOG_LINEAR) {
        bool ramp = fabs(fog->end - fog->start) > 1e-30;
        shading->curve = ramp ? CURVE_RAMP : CURVE_STEP;
        scale = ramp ? 1 / (fog->end - fog->start) : 0;
    } else if (fog->mode != MURK_FOG_NONE) {
        bool squared = fog->mode == MURK_FOG_EXP2;
        shading->curve = squared ? CURVE_EXP2 : CURVE_EXP;
        scale = -to_base_two * fog->density * (squared ? fog->density : 1);
    }
    shading->fog_scale = (float)scale;
    /* A depth of exactly `end` must fall beyond the step, whichever way it was rounded. */
    shading->fog_end =
        (float)(fog->end - (shading->curve == CURVE_STEP ? fabs(fog->end) * 0x1p-21 : 0));
    shading->radial = shading->perspective && !fog->planar;
    shading->fog = scaled_color(fog->color, 1);
    if (fog->sky && fog->mode != MURK_FOG_NONE)
        shading->sky = shading->fog;
    return MURK_OK;
}

murk_status murk_shading_init(frame_shading *shading, const murk_view *view,
                              const view_camera *camera, const map_terrain *terrain,
                              double resolution, murk_size mask, murk_error *error) {
    MURK_TRY(murk_check_range("explored.opacity", view->explored.opacity, 0, 1, error));
    MURK_TRY(murk_check_range("unexplored.opacity", view->unexplored.opacity, 0, 1, error));
    MURK_TRY(murk_check_range("transition", view->transition, 0, MURK_TRANSITION_CUSTOM, error));
    MURK_TRY(murk_check_range("granularity", view->granularity, 1, 256, error));
    MURK_TRY(murk_check_range("smoothness", view->smoothness, 1, 256, error));
    *shading = (frame_shading){
        .transition = view->transition,
        .granularity = (float)view->granularity,
        .smoothness = (float)view->smoothness,
        .perspective = camera->perspective,
        .origin_depth = (float)camera->origin_depth,
        .pixel_size = (float)(1 / camera->zoom),
        .right = to_float3(scaled3(camera->right, 1 / camera->zoom)),
        .down = to_float3(scaled3(camera->down, 1 / camera->zoom)),
        .forward = to_float3(camera->forward),
        .sky = scaled_color(view->sky, 1),
        .terrain = terrain,
        .ground_tint = scaled_color(terrain->color, terrain->texture.level_count ? 1 / 255.0 : 1),
        .explored_clearness = (float)(1 - view->explored.opacity),
        .unexplored_clearness = (float)(1 - view->unexplored.opacity),
        .explored = scaled_color(view->explored.color, view->explored.opacity),
        .unexplored = scaled_color(view->unexplored.color, view->unexplored.opacity)};
    set_axes(shading, camera->origin, resolution, mask);
    MURK_TRY(set_lighting(shading, &view->lighting, error));
    return set_fog(shading, &view->distance_fog, error);
}
