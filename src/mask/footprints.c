#include "mask/footprints.h"

#include "base/maths.h"

#include <stdlib.h>
#include <string.h>

static footprint_block block_of_run(tile_run run, double resolution, murk_size mask) {
    return (footprint_block){{texel_from(snap(run.from, resolution)),
                              texel_from(snap(run.row, resolution)),
                              min_int(texel_after(snap(run.to, resolution)), mask.width),
                              min_int(texel_after(snap(run.row + 1, resolution)), mask.height)},
                             run.row};
}

/* A counting sort by group, which keeps each group's runs in reading order. */
static bool add_tile_groups(solid_footprints *footprints, const map_layout *layout,
                            murk_size mask) {
    if (!murk_array_reserve(&footprints->blocks, layout->runs.count))
        return false;
    size_t *first = footprints->first_block.items;
    for (size_t n = 0; n < layout->runs.count; n++)
        first[layout->runs.items[n].group]++;
    for (int32_t group = 1; group < layout->group_count; group++)
        first[group] += first[group - 1];
    for (size_t n = layout->runs.count; n-- > 0;) {
        tile_run run = layout->runs.items[n];
        footprints->blocks.items[--first[run.group]] = block_of_run(run, layout->resolution, mask);
    }
    footprints->blocks.count = layout->runs.count;
    return true;
}

/* From texel x of row y on, the outline winds round `winding` more times, and `edges` more of its
 * edges pass through the texels' centres. */
typedef struct {
    int32_t y, x;
    int16_t winding, edges;
} row_event;

typedef MURK_ARRAY(row_event) event_list;

static bool add_edge_texels(event_list *events, int32_t y, int32_t left, int32_t right) {
    return left >= right || (murk_array_push(events, (row_event){y, left, 0, 1}) &&
                             murk_array_push(events, (row_event){y, right, 0, -1}));
}

static bool add_edge_events(event_list *events, snap_point from, snap_point to, int rows) {
    int16_t winding = from.y < to.y ? 1 : -1;
    snap_point top = winding > 0 ? from : to, bottom = winding > 0 ? to : from;
    snap_point along = minus(bottom, top);
    bool ok = true;
    for (int32_t y = max_int(texel_from(top.y), 0); ok && y < min_int(texel_after(bottom.y), rows);
         y++) {
        if (along.y == 0)
            return add_edge_texels(events, y, texel_from(min_int(from.x, to.x)),
                                   texel_after(max_int(from.x, to.x)));
        int64_t run = (int64_t)along.x * (texel_centre(y) - top.y);
        int32_t at = texel_from(top.x - floor_divide(-run, along.y));
        ok = add_edge_texels(events, y, at, texel_after(top.x + floor_divide(run, along.y))) &&
             (texel_centre(y) == bottom.y ||
              murk_array_push(events, (row_event){y, at, winding, 0}));
    }
    return ok;
}

static int compare_events(const void *first, const void *second) {
    const row_event *a = first, *b = second;
    return a->y != b->y ? MURK_ORDER(a->y, b->y) : MURK_ORDER(a->x, b->x);
}

static bool add_outline(solid_footprints *footprints, const map_layout *layout,
                        const layout_wall *wall, murk_size mask, event_list *events) {
    events->count = 0;
    for (size_t n = 0; n < wall->point_count; n++)
        if (!add_edge_events(events, snapped_wall_point(layout, wall, n),
                             snapped_wall_point(layout, wall, n + 1), mask.height))
            return false;
    murk_array_sort(events, compare_events);
    int32_t winding = 0, edges = 0;
    for (size_t n = 0; n + 1 < events->count; n++) {
        row_event event = events->items[n];
        winding += event.winding;
        edges += event.edges;
        texel_rect texels = {max_int(event.x, 0), event.y,
                             min_int(events->items[n + 1].x, mask.width), event.y + 1};
        if ((winding || edges) && texels.left < texels.right &&
            !murk_array_push(&footprints->blocks, (footprint_block){texels, event.y}))
            return false;
    }
    return true;
}

bool murk_footprints_build(solid_footprints *footprints, const map_layout *layout, murk_size mask) {
    size_t solid_count = (size_t)layout->group_count + layout->walls.count;
    if (!murk_array_reserve(&footprints->first_block, solid_count + 1))
        return false;
    size_t *first = memset(footprints->first_block.items, 0, (solid_count + 1) * sizeof *first);
    bool ok = add_tile_groups(footprints, layout, mask);
    event_list events = {0};
    for (size_t n = 0; ok && n < layout->walls.count; n++) {
        const layout_wall *wall = &layout->walls.items[n];
        first[wall_solid(layout, wall)] = footprints->blocks.count;
        ok = !wall->solid || add_outline(footprints, layout, wall, mask, &events);
    }
    first[solid_count] = footprints->blocks.count;
    free(events.items);
    return ok;
}

void murk_footprints_free(solid_footprints *footprints) {
    free(footprints->blocks.items);
    free(footprints->first_block.items);
}
