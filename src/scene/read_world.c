/* The keys that make the world: `map`, `walls`, and the rules in `time` and `fog_of_war`. */
#include "scene/scene.h"

#include "base/error.h"
#include "base/fixed.h"
#include "base/maths.h"

#include <stdlib.h>

static const murk_color tree_color = {0x3e, 0x72, 0x4c}, deep_water_color = {0x41, 0x74, 0x9e};

/* Keeps the letters of the blocking tiles. */
static uint8_t *blocking_tiles(const letter_grid *map, const char *blocking) {
    uint8_t kinds[256] = {0}, *tiles = malloc(area_of(map->size));
    for (; *blocking; blocking++)
        kinds[upper_case(*blocking)] = upper_case(*blocking);
    for (size_t n = 0; tiles && n < area_of(map->size); n++)
        tiles[n] = kinds[map->letters[n]];
    return tiles;
}

/* Returns the tiles, for `free`. */
static uint8_t *read_map(scene_reader *reader, murk_world_options *options, murk_color *colors) {
    const scene_field *map = murk_field_required(MEMBER(reader->root, "map"));
    const scene_field *file = MEMBER(map, "file"), *size = MEMBER(map, "size");
    if (murk_field_object(map, WORDS("file", "size", "blocking", "wall_height", "wall_color")) &&
        !file->value == !size->value)
        murk_field_refuse(map, "needs either \"file\" or \"size\"");
    double sides[2] = {0};
    murk_field_numbers(size, "[width, height]", 2, POSITIVE, sides);
    options->width = sides[0];
    options->height = sides[1];

    const char *blocking = "@OT";
    murk_color wall_color = murk_wall_defaults().color;
    murk_field_string(MEMBER(map, "blocking"), &blocking);
    murk_field_number(MEMBER(map, "wall_height"), NOT_NEGATIVE, &options->tile_height);
    bool one_color = murk_field_color(MEMBER(map, "wall_color"), &wall_color);
    for (int kind = 0; kind < 256; kind++)
        colors[kind] = one_color     ? wall_color
                       : kind == 'T' ? tree_color
                       : kind == 'W' ? deep_water_color
                                     : wall_color;

    char path[PATH_MAX];
    /* A map that is opened by itself has no key to blame. */
    if (!murk_read_path(reader, file, path) ||
        !murk_field_check(*reader->path ? file : reader->root,
                          murk_read_movingai(path, blocking, &reader->map, map->log->error)))
        return NULL;
    options->width = reader->map.size.width;
    options->height = reader->map.size.height;
    uint8_t *tiles = blocking_tiles(&reader->map, blocking);
    murk_field_allocated(file, tiles);
    return tiles;
}

static void read_rules(const scene_field *root, murk_world_options *options) {
    const scene_field *time = MEMBER(root, "time"), *fog = MEMBER(root, "fog_of_war");
    murk_field_object(time, WORDS("fps", "frames"));
    murk_field_number(MEMBER(time, "fps"), RANGE(1e-3, 1e6), &options->fps);
    murk_field_object(fog, WORDS("enabled", "resolution", "blend", "softness", "reveal_walls",
                                 "reveal_depth", "explored", "unexplored"));
    murk_field_number(MEMBER(fog, "resolution"), RANGE(1e-9, MURK_MAX_MAGNITUDE),
                      &options->resolution);
    murk_field_number(MEMBER(fog, "blend"), NOT_NEGATIVE, &options->blend);
    options->reveal_walls = (murk_reveal)murk_field_choice(
        MEMBER(fog, "reveal_walls"), WORDS("none", "seen_side"), (int)options->reveal_walls);
}

void murk_read_world(scene_reader *reader) {
    const scene_field *root = reader->root;
    murk_color colors[256];
    murk_world_options options = murk_world_defaults();
    options.threads = reader->options->threads;
    options.simd = reader->options->simd;
    read_rules(root, &options);
    uint8_t *tiles = read_map(reader, &options, colors);
    options.tiles = tiles;
    options.tile_colors = colors;
    double resolution =
        options.resolution > 0 ? options.resolution : murk_default_resolution(&options);
    const scene_field *fog = MEMBER(root, "fog_of_war");
    murk_field_number(MEMBER(fog, "softness"), RANGE(0, MURK_MAX_SOFTNESS_TEXELS / resolution),
                      &options.softness);
    murk_field_number(MEMBER(fog, "reveal_depth"),
                      RANGE(0, MURK_MAX_SNAP_STEPS / (resolution * TEXEL_STEPS)),
                      &options.reveal_depth);
    if (field_ok(root))
        murk_field_check(root,
                         murk_world_create(&options, &reader->scene->world, root->log->error));
    free(tiles);
}

double murk_coordinate_limit(const scene_reader *reader) {
    double resolution = murk_world_settings(reader->scene->world)->resolution;
    return MURK_MAX_SNAP_STEPS / (resolution * TEXEL_STEPS);
}

bool murk_read_coordinate(const scene_reader *reader, const scene_field *field, double *value) {
    if (field_present(field) && json_is_number(field->value))
        murk_field_check(
            field, murk_check_on_lattice("a value", json_number_value(field->value),
                                         murk_world_settings(reader->scene->world)->resolution,
                                         field->log->error));
    double limit = murk_coordinate_limit(reader);
    return murk_field_number(field, RANGE(-limit, limit), value);
}

bool murk_read_point(const scene_reader *reader, const scene_field *field, murk_point *point) {
    if (field_present(field) && json_array_size(field->value) != 2)
        return murk_field_refuse(field, "must be [x, y]");
    return murk_read_coordinate(reader, ITEM(field, 0), &point->x) &&
           murk_read_coordinate(reader, ITEM(field, 1), &point->y);
}

static void read_wall(const scene_reader *reader, const scene_field *entry, name_table *ids) {
    murk_wall wall = murk_wall_defaults();
    const char *id;
    bool open = false;
    murk_field_object(entry, WORDS("points", "solid", "height", "color", "id", "open"));
    murk_field_flag(MEMBER(entry, "solid"), &wall.solid);
    murk_field_flag(MEMBER(entry, "open"), &open);
    murk_field_number(MEMBER(entry, "height"), NOT_NEGATIVE, &wall.height);
    murk_field_color(MEMBER(entry, "color"), &wall.color);
    if (murk_field_name(MEMBER(entry, "id"), &id)) {
        if (murk_names_find(ids, id) >= 0)
            murk_field_refuse(MEMBER(entry, "id"), "duplicate id: another wall is \"%s\"", id);
        murk_field_allocated(entry, murk_names_add(ids, id) >= 0);
    }

    const scene_field *list = murk_field_required(MEMBER(entry, "points"));
    wall.point_count = murk_field_list(list, wall.solid ? 3 : 2);
    murk_point *points = calloc(wall.point_count + 1, sizeof *points);
    wall.points = points;
    for (size_t n = 0; murk_field_allocated(list, points) && n < wall.point_count; n++)
        murk_read_point(reader, ITEM(list, n), &points[n]);
    if (field_ok(entry) && !open)
        murk_field_check(entry,
                         murk_world_add_wall(reader->scene->world, &wall, entry->log->error));
    free(points);
}

void murk_read_walls(const scene_reader *reader) {
    const scene_field *walls = MEMBER(reader->root, "walls");
    name_table ids = {0};
    for (size_t n = 0; n < murk_field_list(walls, 0); n++)
        read_wall(reader, ITEM(walls, n), &ids);
    murk_names_free(&ids);
}
