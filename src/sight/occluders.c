#include "sight/occluders.h"

#include "sight/seal.h"

#include <stdlib.h>

static bool add_segment(occluder_layer *layer, occluder segment) {
    return same_point(segment.from, segment.to) || murk_array_push(&layer->segments, segment);
}

static bool add_tile_face(void *context, tile_face face) {
    occluder_set *set = context;
    double resolution = set->layout->resolution;
    snap_point from = {snap(face.from.x, resolution), snap(face.from.y, resolution)};
    snap_point to = {snap(face.to.x, resolution), snap(face.to.y, resolution)};
    return add_segment(&set->layers[LAYER_FIXED],
                       (occluder){from, to, OCCLUDER_TILE_FACE, face.group});
}

static snap_point snapped_vertex(const occluder_set *set, int column, int row) {
    murk_point3 vertex = murk_terrain_vertex(set->terrain, column, row);
    return snap_position((murk_point){vertex.x, vertex.y}, set->layout->resolution);
}

/* Wherever a cell's level differs from that of the cell above it, or to its left. */
static bool add_cliffs(occluder_set *set) {
    const map_terrain *terrain = set->terrain;
    for (int row = 0; terrain->level_height > 0 && row < terrain->vertices.height; row++)
        for (int column = 0; column < terrain->vertices.width; column++)
            for (int left = 0; left < 2; left++) {
                int32_t here = murk_terrain_level(terrain, column, row);
                int32_t there = murk_terrain_level(terrain, column - left, row - !left);
                if (here != there &&
                    !add_segment(&set->layers[LAYER_FIXED],
                                 (occluder){snapped_vertex(set, column, row),
                                            snapped_vertex(set, column + !left, row + left),
                                            OCCLUDER_CLIFF, here > there ? here : there}))
                    return false;
            }
    return true;
}

snap_box murk_wall_box(const map_layout *layout, const murk_wall *wall) {
    snap_box box = {{INT32_MIN, INT32_MIN, INT32_MIN, INT32_MIN}};
    for (size_t n = 0; n < wall->point_count; n++) {
        snap_point point = snapped_wall_point(layout, wall, n);
        box = box_union(box, box_around(point, point));
    }
    return box;
}

static bool add_wall(occluder_layer *layer, const map_layout *layout, size_t id) {
    static const occluder_kind kinds[] = {[MURK_WALL_THIN] = OCCLUDER_THIN,
                                          [MURK_WALL_ONE_WAY] = OCCLUDER_ONE_WAY,
                                          [MURK_WALL_SOLID] = OCCLUDER_SOLID,
                                          [MURK_WALL_BUSH] = OCCLUDER_BUSH};
    const murk_wall *wall = &layout->walls.items[id];
    if (wall->open)
        return true;
    for (size_t n = 0; n < wall_segment_count(wall); n++)
        if (!add_segment(layer, (occluder){snapped_wall_point(layout, wall, n),
                                           snapped_wall_point(layout, wall, n + 1),
                                           kinds[wall->kind], wall_solid(layout, id)}))
            return false;
    return !wall_is_closed(wall) ||
           murk_array_push(&layer->outlines.items,
                           (box_item){murk_wall_box(layout, wall), (uint32_t)id});
}

static bool index_segments(occluder_layer *layer) {
    size_t count = layer->segments.count;
    if (!murk_array_reserve(&layer->tree.items, count))
        return false;
    occluder *segments = layer->segments.items;
    box_item *items = layer->tree.items.items;
    layer->tree.items.count = count;
    for (uint32_t n = 0; n < count; n++)
        items[n] = (box_item){box_around(segments[n].from, segments[n].to), n};
    if (!murk_box_tree_build(&layer->tree))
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

static bool gather_segments(occluder_set *set, int layer) {
    const map_layout *layout = set->layout;
    bool ok = true;
    if (layer == LAYER_CHANGEABLE) {
        for (size_t n = 0; ok && n < layout->changeable.count; n++)
            ok = add_wall(&set->layers[layer], layout, layout->changeable.items[n]);
        return ok;
    }
    for (size_t id = 0; ok && id < layout->walls.count; id++)
        ok = layout->walls.items[id].changeable || add_wall(&set->layers[layer], layout, id);
    return ok && murk_layout_visit_faces(layout, add_tile_face, set) && add_cliffs(set);
}

bool murk_occluders_build(occluder_set *set, int layer) {
    for (int n = LAYER_CHANGEABLE; n <= layer; n++) {
        occluder_layer *stale = &set->layers[n];
        stale->segments.count = stale->tree.nodes.count = 0;
        stale->outlines.items.count = stale->outlines.nodes.count = 0;
    }
    occluder_layer *built = &set->layers[layer];
    if (!gather_segments(set, layer))
        return false;
    size_t unsealed_count = built->segments.count;
    return murk_box_tree_build(&built->outlines) && index_segments(built) &&
           murk_seal_joints(set, layer) &&
           (built->segments.count == unsealed_count || index_segments(built));
}

void murk_occluders_free(occluder_set *set) {
    for (occluder_layer *layer = set->layers; layer < set->layers + LAYER_COUNT; layer++) {
        free(layer->segments.items);
        murk_box_tree_free(&layer->tree);
        murk_box_tree_free(&layer->outlines);
    }
}

typedef struct {
    const occluder_layer *layer;
    occluder_visitor *visit;
    void *context;
} segment_query;

static void visit_segment(void *context, uint32_t id) {
    const segment_query *query = context;
    query->visit(query->context, &query->layer->segments.items[id]);
}

void murk_occluders_query(const occluder_set *set, snap_box box, occluder_visitor *visit,
                          void *context) {
    for (const occluder_layer *layer = set->layers; layer < set->layers + LAYER_COUNT; layer++)
        murk_box_tree_query(&layer->tree, box, visit_segment,
                            &(segment_query){layer, visit, context});
}
