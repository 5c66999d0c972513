/* The boundary alternates between walls and rays. Each corner cuts the rows in two, and each edge
 * takes the rows between its corners' cuts, so every row crosses the boundary an even number of
 * times. A row through a corner counts as beyond it, because a point on a wall is hidden. */
#include "mask/outline.h"

#include "base/maths.h"

typedef struct {
    texel_outline *outline;
    snap_point first_centre; /* of texel (0, 0), from the eye */
    double low_x, high_x;
    int32_t top, bottom;
} outline_tracer;

/* The first row below the corner where a ray meets a wall. */
static int32_t cut_at_corner(outline_tracer *trace, sight_ray ray, sight_line wall) {
    murk_point corner = ray_hit(ray, wall);
    trace->low_x = min_double(trace->low_x, corner.x);
    trace->high_x = max_double(trace->high_x, corner.x);

    /* The estimate finds the nearest row, and integers say which side of the corner it is on. */
    int64_t row = ((int64_t)corner.y - trace->first_centre.y + TEXEL_CENTRE) >> TEXEL_SHIFT;
    int64_t row_y = row * TEXEL_STEPS + trace->first_centre.y;
    snap_point along = ray.direction;
    wide_int below = (wide_int)row_y * dot(wall.normal, along) - (wide_int)wall.offset * along.y;
    bool tie_is_below = along.y ? along.y > 0 : (along.x > 0) != ray.after;
    int32_t cut = (int32_t)row + (below + tie_is_below <= 0);
    trace->top = min_int(trace->top, cut);
    trace->bottom = max_int(trace->bottom, cut);
    return cut;
}

/* The edge of the half-plane dot(normal, p) >= offset, between two cuts. */
static void add_edge(outline_tracer *trace, snap_point normal, int64_t offset, int32_t cut,
                     int32_t other_cut) {
    texel_outline *outline = trace->outline;
    int32_t top = max_int(min_int(cut, other_cut), outline->bounds.top);
    int32_t bottom = min_int(max_int(cut, other_cut), outline->bounds.bottom);
    if (top >= bottom)
        return;
    if (normal.x < 0) { /* the complement has the same edge */
        normal = quarter_turn(normal, 2);
        offset = 1 - offset;
    }
    int64_t in_texels =
        (offset - dot(normal, trace->first_centre) + TEXEL_STEPS - 1) >> TEXEL_SHIFT;
    outline->edges.items[outline->edges.count++] =
        (outline_edge){top, bottom, -normal.y, normal.x, in_texels + normal.x - 1};
}

bool murk_outline_trace(texel_outline *outline, const sight_polygon *polygon, murk_size mask) {
    size_t count = polygon->wedges.count;
    outline->edges.count = 0;
    outline->bounds = (texel_rect){0};
    if (count == 0)
        return true;
    if (!murk_array_reserve(&outline->edges, 2 * count))
        return false;
    snap_point eye = polygon->eye;
    int64_t range = polygon->range;
    texel_rect *bounds = &outline->bounds;
    bounds->top = max_int(texel_from(eye.y - range), 0);
    bounds->bottom = min_int(texel_after(eye.y + range), mask.height);

    outline_tracer trace = {.outline = outline,
                            .first_centre = {TEXEL_CENTRE - eye.x, TEXEL_CENTRE - eye.y},
                            .top = INT32_MAX,
                            .bottom = INT32_MIN};
    const sight_wedge *wedges = polygon->wedges.items;
    int32_t previous_cut = cut_at_corner(&trace, wedges[0].from, wedges[count - 1].wall);
    for (size_t n = 0; n < count; n++) {
        sight_ray ray = wedges[n].from;
        sight_line wall = wedges[n].wall;
        int32_t start_cut = cut_at_corner(&trace, ray, wall);
        int32_t end_cut = cut_at_corner(&trace, wedge_end(polygon, n), wall);
        add_edge(&trace, quarter_turn(ray.direction, 1), ray.after, previous_cut, start_cut);
        add_edge(&trace, wall.normal, wall.offset, start_cut, end_cut);
        previous_cut = end_cut;
    }

    int64_t left = (int64_t)max_double(trace.low_x - 1, (double)-range);
    int64_t right = (int64_t)min_double(trace.high_x + 1, (double)range);
    *bounds = (texel_rect){max_int(texel_from(eye.x + left), 0), max_int(bounds->top, trace.top),
                           min_int(texel_after(eye.x + right), mask.width),
                           min_int(bounds->bottom, trace.bottom)};
    return true;
}
