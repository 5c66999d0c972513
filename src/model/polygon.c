#include "model/polygon.h"

#include "base/maths.h"

#include <stdlib.h>

static const double chord_tolerance = TEXEL_STEPS / 10.0;

void murk_polygon_free(sight_polygon *polygon) {
    free(polygon->wedges.items);
    free(polygon->faces.items);
}

static bool past(sight_ray ray, snap_point point) {
    return cross(ray.direction, point) >= ray.after;
}

bool murk_polygon_holds(const sight_polygon *polygon, snap_point point) {
    point = minus(point, polygon->eye);
    if (dot(point, point) > (int64_t)polygon->range * polygon->range)
        return false;
    for (size_t n = 0; n < polygon->wedges.count; n++) {
        const sight_wedge *wedge = &polygon->wedges.items[n];
        int64_t toward_wall = dot(wedge->wall.normal, point);
        if (toward_wall > 0 && past(wedge->from, point) && !past(wedge_end(polygon, n), point))
            return toward_wall < wedge->wall.offset;
    }
    return polygon->wedges.count > 0; /* only the eye is in no wedge */
}

bool murk_stretch_in_range(sight_line wall, snap_point from, snap_point to, int32_t range,
                           murk_point ends[2]) {
    int64_t normal_squared = dot(wall.normal, wall.normal);
    wide_int slack = (wide_int)range * range * normal_squared - (wide_int)wall.offset * wall.offset;
    if (slack <= 0 || cross(from, to) <= 0)
        return false;

    /* Measure along the wall from the point nearest the eye, in lengths of the normal. */
    double foot = (double)wall.offset / (double)normal_squared;
    double in_range = sqrt((double)slack) / (double)normal_squared;
    double along[2];
    for (int end = 0; end < 2; end++) {
        snap_point ray = end ? to : from;
        double slope = (double)cross(wall.normal, ray) / (double)dot(wall.normal, ray);
        along[end] = clamp_double(foot * slope, -in_range, in_range);
        ends[end] = (murk_point){wall.normal.x * foot - wall.normal.y * along[end],
                                 wall.normal.y * foot + wall.normal.x * along[end]};
    }
    /* A wall that meets the circle just at the wedge's edge must not count by a rounding error. */
    return along[1] - along[0] > in_range * 1e-13;
}

/* Narrows a range of a segment's parameter to where a value, linear along it, is not negative. */
static void keep_positive(double range[2], int64_t at_start, int64_t at_end) {
    if (at_start < 0 && at_end < 0)
        range[1] = -1;
    else if (at_start < 0)
        range[0] = max_double(range[0], (double)at_start / (double)(at_start - at_end));
    else if (at_end < 0)
        range[1] = min_double(range[1], (double)at_start / (double)(at_start - at_end));
}

bool murk_stretch_in_wedge(const sight_polygon *polygon, size_t wedge, snap_point a, snap_point b,
                           murk_point ends[2]) {
    const sight_wedge *within = &polygon->wedges.items[wedge];
    snap_point from = within->from.direction, to = wedge_end(polygon, wedge).direction;
    a = minus(a, polygon->eye);
    b = minus(b, polygon->eye);
    if (within->owner == OWNER_BLIND || cross(from, to) == 0 || same_point(a, b))
        return false;
    double range[2] = {0, 1};
    keep_positive(range, cross(from, a), cross(from, b));
    keep_positive(range, cross(a, to), cross(b, to));
    keep_positive(range, within->wall.offset - dot(within->wall.normal, a),
                  within->wall.offset - dot(within->wall.normal, b));
    if (range[0] >= range[1])
        return false;
    snap_point along = minus(b, a);
    double squared = (double)dot(along, along), nearest = (double)-dot(a, along) / squared,
           area = (double)cross(a, b);
    double in_range =
        sqrt(max_double((double)polygon->range * polygon->range * squared - area * area, 0)) /
        squared;
    for (int end = 0; end < 2; end++) {
        range[end] = clamp_double(range[end], nearest - in_range, nearest + in_range);
        ends[end] = (murk_point){a.x + along.x * range[end], a.y + along.y * range[end]};
    }
    return range[1] - range[0] > 1e-12;
}

typedef struct {
    const sight_polygon *polygon;
    double steps_per_unit;
    murk_point *corners, last;
    size_t count, capacity;
} corner_list;

static void add_corner(corner_list *list, murk_point point) {
    if (list->count && fabs(point.x - list->last.x) + fabs(point.y - list->last.y) < 1e-6)
        return;
    if (list->count < list->capacity)
        list->corners[list->count] =
            (murk_point){(list->polygon->eye.x + point.x) / list->steps_per_unit,
                         (list->polygon->eye.y + point.y) / list->steps_per_unit};
    list->last = point;
    list->count++;
}

static double length_of(murk_point point) {
    return sqrt(point.x * point.x + point.y * point.y);
}

static murk_point at_range(const corner_list *list, murk_point toward) {
    double scale = list->polygon->range / length_of(toward);
    return (murk_point){toward.x * scale, toward.y * scale};
}

/* Halves the arc until its chords are close enough. */
static void add_arc(corner_list *list, murk_point from, murk_point to) {
    murk_point middle = {(from.x + to.x) / 2, (from.y + to.y) / 2};
    if (list->polygon->range - length_of(middle) > chord_tolerance) {
        middle = at_range(list, middle);
        add_arc(list, from, middle);
        add_arc(list, middle, to);
    } else {
        add_corner(list, from);
        add_corner(list, to);
    }
}

static void add_wedge(corner_list *list, size_t index) {
    const sight_polygon *polygon = list->polygon;
    const sight_wedge *wedge = &polygon->wedges.items[index];
    sight_ray end = wedge_end(polygon, index);
    if (cross(wedge->from.direction, end.direction) == 0)
        return;
    if (wedge->owner == OWNER_BLIND) {
        add_corner(list, (murk_point){0, 0});
        return;
    }
    murk_point from = ray_hit(wedge->from, wedge->wall), to = ray_hit(end, wedge->wall), seen[2];
    if (!murk_stretch_in_range(wedge->wall, wedge->from.direction, end.direction, polygon->range,
                               seen)) {
        add_arc(list, at_range(list, from), at_range(list, to));
        return;
    }
    if (length_of(from) > polygon->range)
        add_arc(list, at_range(list, from), seen[0]);
    add_corner(list, seen[0]);
    add_corner(list, seen[1]);
    if (length_of(to) > polygon->range)
        add_arc(list, seen[1], at_range(list, to));
}

size_t murk_polygon_corners(const sight_polygon *polygon, double resolution, murk_point *corners,
                            size_t capacity) {
    corner_list list = {.polygon = polygon,
                        .steps_per_unit = resolution * TEXEL_STEPS,
                        .corners = corners,
                        .capacity = capacity};
    for (size_t wedge = 0; wedge < polygon->wedges.count; wedge++)
        add_wedge(&list, wedge);
    return list.count;
}
