/* The ground is flat between its edges, so only where a sight line crosses one can it be blocked.
 * Following a line to each texel would take cubic time. So a fan of rays is followed instead, and a
 * texel gets a line of its own only where the two rays beside it disagree about it. */
#include "sight/viewshed.h"

#include "base/maths.h"

#include <string.h>

static const double slack = 1e-9; /* ground that only grazes a sight line does not block it */

viewpoint murk_viewpoint(const map_terrain *terrain, double resolution, snap_point eye,
                         double eye_height) {
    murk_point texels = {terrain->width * resolution, terrain->height * resolution};
    murk_point at = {clamp_double((double)eye.x / TEXEL_STEPS, 0, texels.x),
                     clamp_double((double)eye.y / TEXEL_STEPS, 0, texels.y)};
    murk_point scale = {(terrain->vertices.width - 1) / texels.x,
                        (terrain->vertices.height - 1) / texels.y};
    double ground =
        murk_terrain_height_in_cells(terrain, (murk_point){at.x * scale.x, at.y * scale.y});
    return (viewpoint){terrain, at, scale, ground + eye_height};
}

static murk_point eye_in_cells(const viewpoint *view) {
    return (murk_point){view->eye.x * view->cells_a_texel.x, view->eye.y * view->cells_a_texel.y};
}

/* The direction is in texels. */
static horizon_ray ray_along(const viewpoint *view, double x, double y) {
    horizon_ray ray = {{x * view->cells_a_texel.x, y * view->cells_a_texel.y},
                       .horizon = -INFINITY};
    murk_point eye = eye_in_cells(view);
    double starts[3] = {eye.x, eye.y, eye.x + eye.y};
    double rates[3] = {ray.direction.x, ray.direction.y, ray.direction.x + ray.direction.y};
    for (int n = 0; n < 3; n++) {
        double ahead = (rates[n] < 0 ? -starts[n] : starts[n]);
        ray.step[n] = rates[n] != 0 ? 1 / fabs(rates[n]) : INFINITY;
        ray.next[n] = (floor(ahead + slack) + 1 - ahead) * ray.step[n];
    }
    return ray;
}

static double rise_at(const viewpoint *view, murk_point direction, double progress) {
    murk_point eye = eye_in_cells(view);
    murk_point cell = {eye.x + direction.x * progress, eye.y + direction.y * progress};
    return (murk_terrain_height_in_cells(view->terrain, cell) - view->z) / progress;
}

static double horizon_before(const viewpoint *view, horizon_ray *ray, double progress) {
    for (int n = 0; n < 3; n++)
        while (ray->next[n] < progress) {
            ray->horizon = max_double(ray->horizon, rise_at(view, ray->direction, ray->next[n]));
            ray->next[n] += ray->step[n];
        }
    return ray->horizon - slack;
}

static bool clear_along(const viewpoint *view, double x, double y) {
    horizon_ray ray = ray_along(view, x, y);
    return rise_at(view, ray.direction, 1) >= horizon_before(view, &ray, 1);
}

bool murk_in_clear_view(const viewpoint *view, murk_point point) {
    murk_point size = {(view->terrain->vertices.width - 1) / view->cells_a_texel.x,
                       (view->terrain->vertices.height - 1) / view->cells_a_texel.y};
    return clear_along(view, clamp_double(point.x / TEXEL_STEPS, 0, size.x) - view->eye.x,
                       clamp_double(point.y / TEXEL_STEPS, 0, size.y) - view->eye.y);
}

/* The quarter of the view round one direction of one axis. Progress is along that axis. */
typedef struct {
    const viewpoint *view;
    const sight_polygon *polygon;
    texel_rect bounds;
    bool along_y;
    int sign;
    horizon_ray *rays;
    int half_count; /* ray n has slope n / half_count - 1 */
    bool *clear;
} view_quarter;

static void sweep_texel(const view_quarter *quarter, int x, int y, double progress, double across) {
    const viewpoint *view = quarter->view;
    snap_point offset =
        minus((snap_point){texel_centre(x), texel_centre(y)}, quarter->polygon->eye);
    if (dot(offset, offset) > (int64_t)quarter->polygon->range * quarter->polygon->range)
        return;
    murk_point to = {x + 0.5 - view->eye.x, y + 0.5 - view->eye.y};
    bool clear = true;
    if (progress > 0) {
        int ray = clamp_int((int64_t)((across / progress + 1) * quarter->half_count), 0,
                            2 * quarter->half_count - 1);
        double rise =
            rise_at(view, (murk_point){to.x * view->cells_a_texel.x, to.y * view->cells_a_texel.y},
                    1) /
            progress;
        clear = rise >= horizon_before(view, &quarter->rays[ray], progress);
        if (clear != (rise >= horizon_before(view, &quarter->rays[ray + 1], progress)))
            clear = clear_along(view, to.x, to.y);
    }
    texel_rect bounds = quarter->bounds;
    quarter->clear[(size_t)(y - bounds.top) * (size_t)(bounds.right - bounds.left) +
                   (size_t)(x - bounds.left)] = clear;
}

static bool sweep_quarter(view_quarter *quarter, viewshed_scratch *scratch) {
    const viewpoint *view = quarter->view;
    texel_rect bounds = quarter->bounds;
    murk_point eye = view->eye;
    if (quarter->along_y) {
        bounds = (texel_rect){bounds.top, bounds.left, bounds.bottom, bounds.right};
        eye = (murk_point){eye.y, eye.x};
    }
    /* At the far end, the rays are no more than a texel apart, nor half a cell. */
    double reach = quarter->sign > 0 ? bounds.right - eye.x : eye.x - bounds.left;
    double density = max_double(1, 2 * max_double(view->cells_a_texel.x, view->cells_a_texel.y));
    quarter->half_count = (int)clamp_double(reach * density + 1, 1, 2 * MURK_MAX_MASK_SIDE);
    if (!murk_array_reserve(&scratch->rays, 2 * (size_t)quarter->half_count + 1))
        return false;
    quarter->rays = scratch->rays.items;
    for (int n = 0; n <= 2 * quarter->half_count; n++) {
        double slope = (double)n / quarter->half_count - 1;
        quarter->rays[n] = quarter->along_y ? ray_along(view, slope, quarter->sign)
                                            : ray_along(view, quarter->sign, slope);
    }
    for (int n = 0; n < bounds.right - bounds.left; n++) {
        int line = quarter->sign > 0 ? bounds.left + n : bounds.right - 1 - n;
        double progress = (line + 0.5 - eye.x) * quarter->sign;
        for (int k = max_int((int)ceil(eye.y - progress - 0.5 - slack), bounds.top);
             k < bounds.bottom && k + 0.5 <= eye.y + progress + slack; k++)
            sweep_texel(quarter, quarter->along_y ? k : line, quarter->along_y ? line : k, progress,
                        k + 0.5 - eye.y);
    }
    return true;
}

static bool list_spans(const bool *clear, texel_rect bounds, span_list *spans) {
    for (int32_t y = bounds.top; y < bounds.bottom; y++)
        for (int32_t x = bounds.left; x < bounds.right;) {
            int32_t left = x;
            bool in_view = *clear;
            for (; x < bounds.right && *clear == in_view; x++)
                clear++;
            if (in_view && !murk_array_push(spans, row_span(y, left, x)))
                return false;
        }
    return true;
}

static murk_point along_face(const seen_face *face, double t) {
    return (murk_point){mix(face->ends[0].x, face->ends[1].x, t),
                        mix(face->ends[0].y, face->ends[1].y, t)};
}

/* Tries each face a texel's length at a time. */
static bool cut_faces(const viewpoint *view, viewshed_scratch *scratch, sight_polygon *polygon) {
    scratch->faces.count = 0;
    for (size_t n = 0; n < polygon->faces.count; n++)
        if (!murk_array_push(&scratch->faces, polygon->faces.items[n]))
            return false;
    polygon->faces.count = 0;
    for (size_t n = 0; n < scratch->faces.count; n++) {
        const seen_face *face = &scratch->faces.items[n];
        double length = max_double(fabs(face->ends[1].x - face->ends[0].x),
                                   fabs(face->ends[1].y - face->ends[0].y));
        int pieces = (int)min_double(length / TEXEL_STEPS + 1, MURK_MAX_MASK_SIDE);
        for (int piece = 0, first = 0; piece <= pieces; piece++) {
            murk_point middle = along_face(face, (piece + 0.5) / pieces);
            if (piece < pieces && murk_in_clear_view(view, (murk_point){middle.x + polygon->eye.x,
                                                                        middle.y + polygon->eye.y}))
                continue;
            seen_face kept = {{along_face(face, (double)first / pieces),
                               along_face(face, (double)piece / pieces)},
                              face->solid};
            if (first < piece && !murk_array_push(&polygon->faces, kept))
                return false;
            first = piece + 1;
        }
    }
    return true;
}

bool murk_viewshed(const viewpoint *view, texel_rect bounds, viewshed_scratch *scratch,
                   sight_polygon *polygon, span_list *spans) {
    spans->count = 0;
    if (!cut_faces(view, scratch, polygon))
        return false;
    if (bounds.left >= bounds.right || bounds.top >= bounds.bottom)
        return true;
    size_t area = area_of((murk_size){bounds.right - bounds.left, bounds.bottom - bounds.top});
    if (!murk_array_reserve(&scratch->clear, area))
        return false;
    memset(scratch->clear.items, 0, area);
    for (int n = 0; n < 4; n++) {
        view_quarter quarter = {view,  polygon,        bounds,
                                n / 2, n % 2 ? 1 : -1, .clear = scratch->clear.items};
        if (!sweep_quarter(&quarter, scratch))
            return false;
    }
    return list_spans(scratch->clear.items, bounds, spans);
}
