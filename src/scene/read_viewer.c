/* The `viewer` and `alliances` keys, and the teams' colours. */
#include "scene/reader.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const struct {
    const char *name;
    murk_color color;
} palette[] = {{"blue", {0x3c, 0x82, 0xf0}},   {"red", {0xe8, 0x48, 0x3c}},
               {"green", {0x38, 0xb8, 0x58}},  {"yellow", {0xf4, 0xcc, 0x30}},
               {"purple", {0x9c, 0x58, 0xdc}}, {"orange", {0xf4, 0x8c, 0x2c}},
               {"teal", {0x28, 0xc0, 0xc0}},   {"pink", {0xf0, 0x78, 0xb8}}};

enum { PALETTE_SIZE = MURK_COUNT(palette) };

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static size_t named_color(const char *team) {
    size_t n = 0;
    while (n < PALETTE_SIZE && strcasecmp(team, palette[n].name) != 0)
        n++;
    return n;
}

/* A team that is named for a colour has it. The rest take turns at the others, by name. */
static bool color_teams(murk_scene *scene) {
    size_t count = scene->teams.names.count, taken = 0, next = 0;
    const char **sorted = calloc(count + 1, sizeof *sorted);
    bool ok = sorted && murk_array_reserve(&scene->team_colors, count);
    for (size_t n = 0; ok && n < count; n++) {
        sorted[n] = scene->teams.names.items[n];
        taken |= (size_t)1 << named_color(sorted[n]);
    }
    murk_sort(sorted, ok ? count : 0, sizeof *sorted, compare_names);
    for (size_t n = 0; ok && n < count; n++) {
        size_t color = named_color(sorted[n]);
        if (color == PALETTE_SIZE) {
            while (next < PALETTE_SIZE && taken >> next & 1)
                next++;
            color = next++ % PALETTE_SIZE;
        }
        scene->team_colors.items[murk_names_find(&scene->teams, sorted[n])] = palette[color].color;
    }
    free(sorted);
    return ok;
}

static void add_team(scene_reader *reader, int team) {
    if (team >= 0)
        reader->in_viewer.items[team] = true;
}

/* The list is one name if there is such a team, commas and all. */
static void add_listed_teams(scene_reader *reader, const scene_field *field, const char *names) {
    const name_table *teams = &reader->scene->teams;
    char *copy = strdup(names);
    for (char *name = copy, *comma; murk_field_allocated(field, copy) && name; name = comma) {
        if ((comma = murk_names_find(teams, name) < 0 ? strchr(name, ',') : NULL))
            *comma++ = '\0';
        add_team(reader, murk_find_reference(field, teams, "team", name));
    }
    free(copy);
}

/* Sight is shared within an alliance, and not passed on to an ally's other allies. */
static void add_allies(scene_reader *reader) {
    const scene_field *alliances = MEMBER(reader->root, "alliances");
    const name_table *teams = &reader->scene->teams;
    MURK_ARRAY(int) allies = {0};
    for (size_t n = 0; n < murk_field_list(alliances, 0); n++) {
        const scene_field *alliance = ITEM(alliances, n);
        size_t before = allies.count;
        bool joined = false;
        for (size_t k = 0; k < murk_field_list(alliance, 2); k++) {
            int team = murk_read_reference(ITEM(alliance, k), teams, "team", -1);
            joined |= team >= 0 && murk_field_allocated(alliance, murk_array_push(&allies, team)) &&
                      reader->in_viewer.items[team];
        }
        allies.count = joined ? allies.count : before;
    }
    for (size_t n = 0; n < allies.count; n++)
        add_team(reader, allies.items[n]);
    free(allies.items);
}

static void tell_floors(const scene_reader *reader, const scene_field *field) {
    MURK_ARRAY(int) viewer = {0};
    for (size_t team = 0; team < reader->in_viewer.count; team++)
        if (reader->in_viewer.items[team])
            murk_field_allocated(field, murk_array_push(&viewer, (int)team));
    for (size_t n = 0; field_ok(field) && n < reader->scene->floors.count; n++)
        murk_field_check(field,
                         murk_world_set_viewer(reader->scene->floors.items[n].world, viewer.items,
                                               viewer.count, field->log->error));
    free(viewer.items);
}

void murk_read_viewer(scene_reader *reader) {
    const name_table *teams = &reader->scene->teams;
    const scene_field *field = MEMBER(reader->root, "viewer");
    /* A scene with no teams still has a viewer, for its flares. */
    size_t count = teams->names.count ? teams->names.count : 1;
    if (!murk_field_allocated(field, color_teams(reader->scene) &&
                                         murk_array_reserve(&reader->in_viewer, count)))
        return;
    memset(reader->in_viewer.items, 0, reader->in_viewer.count = count);
    if (reader->options->viewer)
        add_listed_teams(reader, field, reader->options->viewer);
    else if (json_is_array(field->value))
        for (size_t n = 0; n < murk_field_list(field, 1); n++)
            add_team(reader, murk_read_reference(ITEM(field, n), teams, "team", -1));
    else
        add_team(reader, murk_read_reference(field, teams, "team", 0));
    add_allies(reader);
    tell_floors(reader, field);
}
