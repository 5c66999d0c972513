/* From tiles of depth and surface to pixels: colour and light, distance fog, then fog of war. */
#pragma once

#include "base/kernel.h"
#include "model/camera.h"
#include "model/shroud.h"
#include "model/surface.h"
#include "model/terrain.h"

/* Maps a coordinate, measured from the camera's origin, onto a grid:
 * base + clamp(coordinate * scale + offset, low, high). Keeping the whole number apart leaves
 * floats as precise in the far corner of a large map as near its origin. */
typedef struct {
    float scale, offset, low, high;
    int32_t base;
} grid_axis;

typedef struct {
    float x, y, z;
} float3;

typedef struct {
    float r, g, b;
} float_color;

typedef enum { CURVE_NONE, CURVE_RAMP, CURVE_STEP, CURVE_EXP, CURVE_EXP2 } fog_curve;

/* Everything that is the same for all of a frame's pixels. Colours run from 0 to 255. */
typedef struct {
    murk_frame frame;
    bool perspective;
    float origin_depth, pixel_size;
    float3 right, down, forward; /* the first two are a pixel long */
    const surface_style *styles;
    float_color sky;

    const map_terrain *terrain;
    grid_axis texture_axes[2], normal_axes[2]; /* the texture's run from 0 to 1 across it */
    float_color ground_tint;                   /* from 0 to 1 if there is a texture */

    bool lit;
    float3 to_sun;
    float_color sun, ambient; /* from 0 to 1 */

    fog_curve curve;
    bool radial;
    float fog_scale, fog_end;
    float_color fog;

    const shroud_map *shroud; /* NULL without fog of war */
    grid_axis shroud_axes[2], room_axes[2];
    room_map rooms;
    murk_transition transition;
    float granularity, smoothness;
    float map_low[2], map_high[2];
    float explored_clearness, unexplored_clearness; /* 1 - opacity */
    float_color explored, unexplored;               /* times their opacity */
} frame_shading;

/* Refuses a view's values that are out of range. Leaves the frame, styles, shroud and rooms to the
 * caller. */
murk_status murk_shading_init(frame_shading *shading, const murk_view *view,
                              const view_camera *camera, const map_terrain *terrain,
                              double resolution, murk_size mask, murk_error *error);

typedef void murk_shade_tile(const frame_shading *shading, const surface_tile *tile);
DECLARE_KERNEL(murk_shade_tile);
