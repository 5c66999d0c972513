#include "sight/occluders.h"

#include "sight/seal.h"

#include <stdlib.h>

static bool add_segment(occluder_set *set, occluder segment) {
    return same_point(segment.from, segment.to) || murk_array_push(&set->segments, segment);
}

/* A ray reaches a group of tiles through a front face first, so the back faces can be skipped. */
static bool add_tile_face(void *context, tile_face face) {
    occluder_set *set = context;
    double resolution = set->layout->resolution;
    snap_point from = {snap(face.from.x, resolution), snap(face.from.y, resolution)};
    snap_point to = {snap(face.to.x, resolution), snap(face.to.y, resolution)};
    return add_segment(set, (occluder){from, to, face.group, true});
}

static bool add_wall(occluder_set *set, const layout_wall *wall) {
    int32_t owner = wall->solid ? wall_solid(set->layout, wall) : OWNER_THIN_WALL;
    snap_point from = snapped_wall_point(set->layout, wall, 0);
    snap_box box = box_around(from, from);
    for (size_t n = 1; n <= wall_segment_count(wall); n++) {
        snap_point to = snapped_wall_point(set->layout, wall, n);
        if (!add_segment(set, (occluder){from, to, owner, false}))
            return false;
        box = box_union(box, box_around(to, to));
        from = to;
    }
    return !wall->solid || murk_array_push(&set->outlines.items, (box_item){box, (uint32_t)owner});
}

static bool index_segments(occluder_set *set) {
    size_t count = set->segments.count;
    if (!murk_array_reserve(&set->tree.items, count))
        return false;
    occluder *segments = set->segments.items;
    box_item *items = set->tree.items.items;
    set->tree.items.count = count;
    for (uint32_t n = 0; n < count; n++)
        items[n] = (box_item){box_around(segments[n].from, segments[n].to), n};
    if (!murk_box_tree_build(&set->tree))
        return false;

    /* Follow each cycle of the tree's order, so that a leaf's segments lie together in memory. */
    for (uint32_t start = 0; start < count; start++) {
        occluder displaced = segments[start];
        for (uint32_t n = start; items[n].id != n;) {
            uint32_t source = items[n].id;
            segments[n] = source == start ? displaced : segments[source];
            items[n].id = n;
            n = source;
        }
    }
    return true;
}

bool murk_occluders_build(occluder_set *set, const map_layout *layout) {
    set->layout = layout;
    set->segments.count = set->outlines.items.count = 0;
    if (!murk_array_reserve(&set->segments, layout->segment_count) ||
        !murk_layout_visit_faces(layout, add_tile_face, set))
        return false;
    for (size_t n = 0; n < layout->walls.count; n++)
        if (!add_wall(set, &layout->walls.items[n]))
            return false;
    size_t unsealed_count = set->segments.count;
    return murk_box_tree_build(&set->outlines) && index_segments(set) && murk_seal_joints(set) &&
           (set->segments.count == unsealed_count || index_segments(set));
}

void murk_occluders_free(occluder_set *set) {
    free(set->segments.items);
    murk_box_tree_free(&set->tree);
    murk_box_tree_free(&set->outlines);
}

/* The column or row whose snapped edges hold the step that begins at `coordinate`. */
static int tile_holding(int32_t coordinate, double resolution) {
    double tile = floor((coordinate + 0.5) / (resolution * TEXEL_STEPS));
    if (tile < -1 || tile > MURK_MAX_MASK_TEXELS)
        return -1;
    return (int)tile - (snap(tile, resolution) > coordinate) +
           (snap(tile + 1, resolution) <= coordinate);
}

typedef struct {
    const occluder_set *set;
    snap_point point, direction;
    bool toward_minus_y, buried;
    int32_t solid, winding;
} solid_probe;

/* Counts the edge if it crosses the ray from the probed spot toward +x. */
static void wind_edge(void *context, uint32_t id) {
    solid_probe *probe = context;
    const occluder *edge = &probe->set->segments.items[id];
    snap_point from = minus(edge->from, probe->point), to = minus(edge->to, probe->point);
    bool from_below = from.y + probe->toward_minus_y > 0;
    bool to_below = to.y + probe->toward_minus_y > 0;
    if (edge->owner != probe->solid || from_below == to_below)
        return;
    int64_t side = cross(from, to);
    side = side ? side : cross(minus(to, from), probe->direction);
    side = side ? side : dot(minus(to, from), probe->direction);
    if ((side > 0) == to_below)
        probe->winding += to_below ? 1 : -1;
}

static void wind_outline(void *context, uint32_t solid) {
    solid_probe *probe = context;
    if (probe->buried)
        return;
    probe->solid = (int32_t)solid;
    snap_box ray = box_around(probe->point, (snap_point){MURK_MAX_SNAP_STEPS, probe->point.y});
    murk_box_tree_query(&probe->set->tree, ray, wind_edge, probe);
    probe->buried = probe->winding != 0;
}

bool murk_occluders_bury(const occluder_set *set, snap_point point, snap_point direction) {
    bool toward_minus_x = direction.x ? direction.x < 0 : direction.y > 0;
    bool toward_minus_y = direction.y ? direction.y < 0 : direction.x < 0;
    const map_layout *layout = set->layout;
    if (layout->tiles && tile_at(layout, tile_holding(point.x - toward_minus_x, layout->resolution),
                                 tile_holding(point.y - toward_minus_y, layout->resolution)))
        return true;
    solid_probe probe = {set, point, direction, .toward_minus_y = toward_minus_y};
    murk_box_tree_query(&set->outlines, box_around(point, point), wind_outline, &probe);
    return probe.buried;
}
