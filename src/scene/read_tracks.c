/* The `tracks` key: a table of where each unit was, and when. */
#include "scene/reader.h"

#include "base/error.h"
#include "base/maths.h"
#include "formats/table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { TIME, ID, X, Y, TEAM, SIGHT, FACING, FOV, ALIVE, COLUMN_COUNT };
enum { CASE_CHECKED_TEAMS = 256 }; /* keeps a table with a team for each unit from quadratic time */

static const char *const column_names[] = {"time",  "id",     "x",   "y",    "team",
                                           "sight", "facing", "fov", "alive"};

/* An empty cell is NaN, or -1, until the rows are in order and it can take the value before it. */
typedef struct {
    unit_key key;
    bool gives_alive;
    uint32_t line;
    const char *id;
} track_row;

typedef struct {
    murk_scene *scene;
    double resolution;
    size_t inline_ids;
    MURK_ARRAY(track_row) rows;
} track_reader;

static murk_status read_number(table_row *row, int column, number_range range, double *number,
                               murk_error *error) {
    *number = NAN;
    if (!*row->cells[column])
        return MURK_OK;
    MURK_TRY(murk_table_number(row, column, number, error));
    return murk_check_range(column_names[column], *number, range.low, range.high, error);
}

static murk_status read_length(const track_reader *reader, table_row *row, int column, double low,
                               double *length, murk_error *error) {
    MURK_TRY(read_number(row, column, RANGE(low, INFINITY), length, error));
    return isnan(*length)
               ? MURK_OK
               : murk_check_on_lattice(column_names[column], *length, reader->resolution, error);
}

/* Tools that store numbers as floats write the name 7 as 7.0. Names go into JSON, so must be UTF-8.
 */
static murk_status read_name(name_table *names, const char *cell, int *number, murk_error *error) {
    char whole[32];
    size_t digits = strspn(cell, "0123456789");
    if (digits && digits < sizeof whole && strcmp(cell + digits, ".0") == 0) {
        snprintf(whole, digits + 1, "%s", cell);
        cell = whole;
    }
    if ((*number = murk_names_find(names, cell)) >= 0)
        return MURK_OK;
    json_t *valid = json_string(cell);
    json_decref(valid);
    if (!valid)
        return murk_refuse(error, "a name is not UTF-8; save the table as UTF-8 text");
    *number = murk_names_add(names, cell);
    return *number < 0 ? murk_out_of_memory(error) : MURK_OK;
}

static murk_status read_team(name_table *teams, const char *cell, int *team, murk_error *error) {
    size_t known = teams->names.count;
    MURK_TRY(read_name(teams, cell, team, error));
    for (size_t n = 0; (size_t)*team == known && n < known && n < CASE_CHECKED_TEAMS; n++)
        if (strcasecmp(cell, teams->names.items[n]) == 0)
            return murk_refuse(error,
                               "the teams \"%.40s\" and \"%.40s\" differ only in case; spell them "
                               "alike, or further apart",
                               teams->names.items[n], cell);
    return MURK_OK;
}

static murk_status read_id(track_reader *reader, const char *cell, const char **id,
                           murk_error *error) {
    name_table *ids = &reader->scene->unit_ids;
    int number;
    MURK_TRY(read_name(ids, cell, &number, error));
    if ((size_t)number < reader->inline_ids)
        return murk_refuse(error, "duplicate id: one of the scene's units is \"%s\"", cell);
    if (reader->scene->timeline.units.count + (size_t)number - reader->inline_ids >= MURK_MAX_UNITS)
        return murk_refuse(error, "too many units: the limit is %d", MURK_MAX_UNITS);
    *id = ids->names.items[number];
    return MURK_OK;
}

static murk_status read_row(void *context, table_row *row, murk_error *error) {
    track_reader *reader = context;
    track_row read = {
        .key.team = -1, .gives_alive = *row->cells[ALIVE], .line = (uint32_t)row->line};
    double seconds;
    MURK_TRY(murk_table_number(row, TIME, &seconds, error));
    if (fabs(seconds) > MURK_MAX_MAGNITUDE)
        return murk_refuse(
            error,
            "the time %.15g is past the limit of %d; times are seconds from the scene's start",
            seconds, MURK_MAX_MAGNITUDE);
    read.key.time = murk_microseconds(seconds);
    MURK_TRY(read_id(reader, row->cells[ID], &read.id, error));
    MURK_TRY(read_length(reader, row, X, -INFINITY, &read.key.at.x, error));
    MURK_TRY(read_length(reader, row, Y, -INFINITY, &read.key.at.y, error));
    MURK_TRY(read_length(reader, row, SIGHT, 0, &read.key.sight, error));
    MURK_TRY(read_number(row, FACING, ANY_NUMBER, &read.key.facing, error));
    MURK_TRY(read_number(row, FOV, RANGE(0, 360), &read.key.fov, error));
    if (read.gives_alive)
        MURK_TRY(murk_table_flag(row, ALIVE, &read.key.alive, error));
    if (*row->cells[TEAM])
        MURK_TRY(read_team(&reader->scene->teams, row->cells[TEAM], &read.key.team, error));
    return murk_array_push(&reader->rows, read) ? MURK_OK : murk_out_of_memory(error);
}

/* By name, so that the order of the rows cannot reach the picture. */
static int compare_rows(const void *first, const void *second) {
    const track_row *a = first, *b = second;
    if (a->id != b->id)
        return strcmp(a->id, b->id);
    return a->key.time != b->key.time ? MURK_ORDER(a->key.time, b->key.time)
                                      : MURK_ORDER(a->line, b->line);
}

static unit_key filled_in(const track_row *row, const unit_key *before) {
    unit_key key = row->key;
    key.sight = isnan(key.sight) ? before->sight : key.sight;
    key.facing = isnan(key.facing) ? before->facing : key.facing;
    key.fov = isnan(key.fov) ? before->fov : key.fov;
    key.team = key.team < 0 ? before->team : key.team;
    key.alive = row->gives_alive ? key.alive : before->alive;
    return key;
}

static bool same_state(const unit_key *a, const unit_key *b) {
    return a->at.x == b->at.x && a->at.y == b->at.y && a->sight == b->sight && a->fov == b->fov &&
           a->facing == b->facing && a->team == b->team && a->alive == b->alive;
}

/* Adds the unit of rows that share an id. There must be room for it and its keys. */
static murk_status add_unit(scene_timeline *timeline, const track_row *rows, size_t count,
                            unit_key key, timeline_unit unit, murk_error *error) {
    unit.id = rows[0].id;
    unit.first_key = timeline->keys.count;
    for (size_t n = 0; n < count; n++) {
        /* Rows at one time fill each other's gaps, and must otherwise agree. */
        size_t end = n + 1;
        for (key = filled_in(&rows[n], &key); end < count && rows[end].key.time == key.time; end++)
            key = filled_in(&rows[end], &key);
        timeline->keys.items[timeline->keys.count++] = key;
        for (; n + 1 < end; n++) {
            unit_key own = filled_in(&rows[n], &key);
            if (!same_state(&own, &key))
                return murk_refuse(error,
                                   "lines %u and %u give \"%s\" different values at one time",
                                   rows[n].line, rows[end - 1].line, unit.id);
        }
    }
    unit.key_count = timeline->keys.count - unit.first_key;
    unit.born = rows[0].key.time;
    unit.dies = unit.key_count > 1 ? key.time + 1 : INT64_MAX;
    if (unit.faces_motion)
        murk_timeline_face_motion(timeline, &unit);
    timeline->units.items[timeline->units.count++] = unit;
    return MURK_OK;
}

static murk_status add_units(track_reader *reader, unit_key key, timeline_unit unit,
                             const char *team, murk_error *error) {
    scene_timeline *timeline = &reader->scene->timeline;
    size_t count = reader->rows.count,
           ids = reader->scene->unit_ids.names.count - reader->inline_ids;
    if (!murk_array_reserve(&timeline->keys, timeline->keys.count + count) ||
        !murk_array_reserve(&timeline->units, timeline->units.count + ids))
        return murk_out_of_memory(error);
    murk_array_sort(&reader->rows, compare_rows);
    const track_row *rows = reader->rows.items;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && rows[end].id == rows[first].id)
            end++;
        if (rows[first].key.team < 0 &&
            (key.team = murk_names_add(&reader->scene->teams, team)) < 0)
            return murk_out_of_memory(error);
        MURK_TRY(add_unit(timeline, rows + first, end - first, key, unit, error));
    }
    return MURK_OK;
}

void murk_read_tracks(scene_reader *reader) {
    const scene_field *tracks = MEMBER(reader->root, "tracks"), *file = MEMBER(tracks, "file");
    if (!murk_field_object(tracks, WORDS("file", UNIT_TRAIT_KEYS)))
        return;
    unit_key key;
    timeline_unit unit;
    const char *team;
    char path[PATH_MAX];
    murk_read_unit_traits(reader, tracks, &key, &unit, &team);
    if (!murk_read_path(reader, murk_field_required(file), path))
        return;

    murk_scene *scene = reader->scene;
    murk_error *error = tracks->log->error;
    track_reader table = {scene, murk_finest_resolution(reader),
                          .inline_ids = scene->unit_ids.names.count};
    table_columns columns = {column_names, COLUMN_COUNT, .required = TEAM};
    if (murk_field_check(file, murk_read_table(path, &columns, read_row, &table, error))) {
        murk_status status = add_units(&table, key, unit, team, error);
        if (status != MURK_OK)
            murk_error_prefix(error, "%s", path);
        murk_field_check(file, status);
    }
    free(table.rows.items);
}
