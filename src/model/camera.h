/* A camera as the raster and shade stages use it. */
#pragma once

#include "base/maths.h"

typedef struct {
    bool perspective;
    /* Everything is measured from here, to keep floats small: the eye of a perspective camera, the
     * target of an orthographic one. */
    murk_point3 origin;
    double origin_depth;
    murk_point3 right, down, forward;
    double zoom;                  /* pixels a unit; under perspective, at a depth of 1 */
    double near_plane, far_plane; /* along `forward` from the origin */
    murk_size image;
} view_camera;

murk_status murk_camera_init(view_camera *view, const murk_camera *camera, murk_size image,
                             murk_error *error);

static inline double dot3(murk_point3 a, murk_point3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline murk_point3 minus3(murk_point3 a, murk_point3 b) {
    return (murk_point3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline murk_point3 scaled3(murk_point3 a, double scale) {
    return (murk_point3){a.x * scale, a.y * scale, a.z * scale};
}

/* The point of a segment, given across and along the view, that lies at some depth. */
static inline murk_point3 where_depth_is(murk_point3 from, murk_point3 to, double depth) {
    double t = (depth - from.z) / (to.z - from.z);
    return (murk_point3){mix(from.x, to.x, t), mix(from.y, to.y, t), depth};
}

/* What the depth buffer holds: linear across the screen, and larger when nearer. */
static inline double nearness(const view_camera *camera, double depth) {
    return camera->perspective ? 1 / depth : -depth;
}
