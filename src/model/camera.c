#include "model/camera.h"

#include "base/error.h"
#include "base/maths.h"

#include <math.h>

static const double smallest_length = 1e-6;

static murk_status check_camera(const murk_camera *camera, murk_error *error) {
    const double most = MURK_MAX_MAGNITUDE;
    const double places[] = {camera->eye.x,    camera->eye.y,    camera->eye.z,
                             camera->target.x, camera->target.y, camera->target.z};
    for (int n = 0; n < 6; n++)
        MURK_TRY(murk_check_range(n < 3 ? "camera.eye" : "camera.target", places[n], -most, most,
                                  error));
    bool perspective = camera->projection == MURK_PERSPECTIVE;
    MURK_TRY(
        murk_check_range("camera.projection", camera->projection, 0, MURK_ORTHOGRAPHIC, error));
    MURK_TRY(perspective
                 ? murk_check_range("camera.fov", camera->fov, 0.01, 179, error)
                 : murk_check_range("camera.height", camera->height, smallest_length, most, error));
    MURK_TRY(murk_check_range("camera.near", camera->near_plane,
                              perspective ? smallest_length : -most, most, error));
    return murk_check_range("camera.far", camera->far_plane, camera->near_plane + smallest_length,
                            most, error);
}

murk_status murk_camera_init(view_camera *view, const murk_camera *camera, murk_size image,
                             murk_error *error) {
    MURK_TRY(check_camera(camera, error));
    murk_point3 axis = minus3(camera->target, camera->eye);
    double length = sqrt(dot3(axis, axis)), run = sqrt(axis.x * axis.x + axis.y * axis.y);
    if (length < smallest_length)
        return murk_refuse(error, "camera.eye and camera.target are the same point");
    murk_point heading = run > 0 ? (murk_point){axis.x / run, axis.y / run} : (murk_point){0, -1};
    murk_point3 forward = {axis.x / length, axis.y / length, axis.z / length};

    bool perspective = camera->projection == MURK_PERSPECTIVE;
    double view_height = camera->height, origin_depth = 0;
    if (!perspective && forward.z < 0)
        origin_depth = clamp_double(camera->eye.z / -forward.z, 0, length);
    if (perspective) {
        murk_point half_fov = murk_direction(camera->fov / 2);
        view_height = 2 * half_fov.y / half_fov.x;
    }
    *view = (view_camera){.perspective = perspective,
                          .origin = minus3(camera->eye, scaled3(forward, -origin_depth)),
                          .origin_depth = origin_depth,
                          .right = {-heading.y, heading.x, 0},
                          .down = {forward.z * heading.x, forward.z * heading.y, -run / length},
                          .forward = forward,
                          .zoom = image.height / view_height,
                          .near_plane = camera->near_plane - origin_depth,
                          .far_plane = camera->far_plane - origin_depth,
                          .image = image};
    return MURK_OK;
}
