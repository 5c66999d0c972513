/* The map's walls and solids as the user gave them, which every stage reads in its own way.
 *
 * A solid is an edge-connected group of blocking tiles or a closed outline. The groups are
 * numbered first, and wall n, if it is solid, is solid `group_count + n`. */
#pragma once

#include "base/array.h"
#include "base/fixed.h"

/* Solid tiles side by side: [from, to) of one row. */
typedef struct {
    int32_t row, from, to, group;
} tile_run;

typedef struct {
    double width, height, resolution;

    murk_size tile_count; /* 0x0 without tiles */
    uint8_t *tiles;
    murk_color tile_colors[256];
    double tile_height;
    MURK_ARRAY(tile_run) runs; /* in reading order */
    int32_t group_count;

    MURK_ARRAY(murk_wall) walls;   /* which own their points */
    MURK_ARRAY(size_t) changeable; /* the ids of those that are */
    size_t segment_count;          /* of tiles and walls together */
} map_layout;

/* A straight stretch of the solid tiles' boundary. Seen from the open side, it runs the way that
 * angles grow. */
typedef struct {
    snap_point from, to; /* in tiles */
    int32_t group;
} tile_face;

typedef bool tile_face_visitor(void *context, tile_face face);

murk_status murk_layout_init(map_layout *layout, const murk_world_options *options,
                             murk_error *error);
void murk_layout_free(map_layout *layout);

/* Copies a wall into its place, which may be one past the last. */
murk_status murk_layout_set_wall(map_layout *layout, size_t id, const murk_wall *wall,
                                 murk_error *error);

/* Stops, and gives false, as soon as the visitor does. */
bool murk_layout_visit_faces(const map_layout *layout, tile_face_visitor *visit, void *context);

/* 0 for open ground, and outside the map. */
static inline uint8_t tile_at(const map_layout *layout, int x, int y) {
    murk_size count = layout->tile_count;
    bool inside = x >= 0 && y >= 0 && x < count.width && y < count.height;
    return inside ? layout->tiles[(size_t)y * (size_t)count.width + (size_t)x] : 0;
}

static inline bool wall_is_closed(const murk_wall *wall) {
    return wall->kind == MURK_WALL_SOLID || wall->kind == MURK_WALL_BUSH;
}

static inline size_t wall_fewest_points(const murk_wall *wall) {
    return wall_is_closed(wall) ? 3 : 2;
}

static inline size_t wall_segment_count(const murk_wall *wall) {
    return wall->point_count - (wall->point_count && !wall_is_closed(wall));
}

/* The point after the last is the first again. */
static inline murk_point wall_point(const murk_wall *wall, size_t n) {
    return wall->points[n < wall->point_count ? n : 0];
}

static inline snap_point snapped_wall_point(const map_layout *layout, const murk_wall *wall,
                                            size_t n) {
    return snap_position(wall_point(wall, n), layout->resolution);
}

static inline int32_t wall_solid(const map_layout *layout, size_t id) {
    return layout->group_count + (int32_t)id;
}

/* Makes `*points` a copy of its own, and frees what it held. False when memory runs out. */
bool murk_replace_points(const murk_point **points, const murk_point *source, size_t count);

/* Likewise for a wall that owns its points. */
bool murk_replace_wall(murk_wall *wall, const murk_wall *source);
