/* The `units` key. */
#include "scene/scene.h"

#include "base/maths.h"

#include <string.h>

void murk_read_unit_traits(const scene_reader *reader, const scene_field *object, unit_key *key,
                           timeline_unit *unit, const char **team) {
    murk_unit defaults = murk_unit_defaults();
    *key = (unit_key){.sight = defaults.sight, .fov = defaults.fov, .alive = true};
    *unit = (timeline_unit){.born = INT64_MIN, .dies = INT64_MAX};
    *team = "player";

    const scene_field *sight = MEMBER(object, "sight");
    double limit = murk_coordinate_limit(reader);
    if (json_is_string(sight->value) && strcmp(json_string_value(sight->value), "unlimited") == 0)
        key->sight = limit / 2;
    else if (murk_field_number(sight, NOT_NEGATIVE, &key->sight))
        murk_read_coordinate(reader, sight, &key->sight);
    murk_field_number(MEMBER(object, "fov"), RANGE(0, 360), &key->fov);
    murk_field_number(MEMBER(object, "facing"), ANY_NUMBER, &key->facing);
    murk_field_name(MEMBER(object, "team"), team);
    murk_field_number(MEMBER(object, "radius"), POSITIVE, &unit->radius);
    unit->has_color = murk_field_color(MEMBER(object, "color"), &unit->color);
}

static void read_path(const scene_reader *reader, const scene_field *path, unit_key key) {
    key.time = INT64_MIN;
    for (size_t n = 0; n < murk_field_list(path, 1); n++) {
        const scene_field *stop = ITEM(path, n);
        double seconds = 0;
        if (json_array_size(stop->value) != 3)
            murk_field_refuse(stop, "must be [time, x, y]");
        murk_field_number(ITEM(stop, 0), ANY_NUMBER, &seconds);
        murk_read_coordinate(reader, ITEM(stop, 1), &key.at.x);
        murk_read_coordinate(reader, ITEM(stop, 2), &key.at.y);
        if (murk_microseconds(seconds) < key.time)
            murk_field_refuse(stop, "its time is before the last point's");
        key.time = murk_microseconds(seconds);
        murk_field_allocated(stop, murk_array_push(&reader->scene->timeline.keys, key));
    }
}

static void read_lifetime(const scene_field *alive, timeline_unit *unit) {
    double seconds[2];
    if (!murk_field_numbers(alive, "[from, until]", 2, ANY_NUMBER, seconds))
        return;
    unit->born = murk_microseconds(seconds[0]);
    unit->dies = murk_microseconds(seconds[1]);
    if (unit->dies < unit->born)
        murk_field_refuse(alive, "it ends before it begins");
}

static void read_id(murk_scene *scene, const scene_field *field, timeline_unit *unit) {
    const char *id;
    if (!murk_field_name(field, &id))
        return;
    if (murk_names_find(&scene->unit_ids, id) >= 0)
        murk_field_refuse(field, "duplicate id: another unit is \"%s\"", id);
    int number = murk_names_add(&scene->unit_ids, id);
    if (murk_field_allocated(field, number >= 0))
        unit->id = scene->unit_ids.names.items[number];
}

static void read_unit(const scene_reader *reader, const scene_field *entry) {
    scene_timeline *timeline = &reader->scene->timeline;
    const scene_field *at = MEMBER(entry, "at"), *path = MEMBER(entry, "path");
    murk_field_object(entry, WORDS("id", "team", "at", "path", "sight", "fov", "facing", "alive",
                                   "color", "radius"));
    if (!at->value == !path->value)
        murk_field_refuse(entry, "needs either \"at\" or \"path\"");
    unit_key key;
    timeline_unit unit;
    const char *team;
    murk_read_unit_traits(reader, entry, &key, &unit, &team);
    read_id(reader->scene, MEMBER(entry, "id"), &unit);
    read_lifetime(MEMBER(entry, "alive"), &unit);
    key.team = murk_names_add(&reader->scene->teams, team);
    murk_field_allocated(entry, key.team >= 0);

    unit.first_key = timeline->keys.count;
    if (murk_read_point(reader, at, &key.at))
        murk_field_allocated(at, murk_array_push(&timeline->keys, key));
    read_path(reader, path, key);
    unit.key_count = timeline->keys.count - unit.first_key;
    murk_field_allocated(entry, murk_array_push(&timeline->units, unit));
}

void murk_read_units(const scene_reader *reader) {
    const scene_field *units = MEMBER(reader->root, "units");
    if (murk_field_list(units, 0) > MURK_MAX_UNITS)
        murk_field_refuse(units, "too many units: the limit is %d", MURK_MAX_UNITS);
    for (size_t n = 0; n < murk_field_list(units, 0); n++)
        read_unit(reader, ITEM(units, n));
}
