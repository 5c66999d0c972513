/* The `viewer` key, and the teams' colours. */
#include "scene/scene.h"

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

typedef MURK_ARRAY(int) team_list;

static void add_team(const name_table *teams, const scene_field *field, const char *name,
                     team_list *viewer) {
    int team = murk_names_find(teams, name);
    if (team >= 0) {
        murk_field_allocated(field, murk_array_push(viewer, team));
        return;
    }
    char list[256] = "";
    for (size_t n = 0; n < teams->names.count; n++)
        murk_list_word(list, sizeof list, teams->names.items[n]);
    murk_field_refuse(field, "no unit is on team \"%s\"; %s%s", name,
                      *list ? "the teams are " : "there are no units", list);
}

static void add_listed_teams(const name_table *teams, const scene_field *field, const char *names,
                             team_list *viewer) {
    char *copy = strdup(names);
    for (char *name = copy, *comma; murk_field_allocated(field, copy) && name; name = comma) {
        if ((comma = strchr(name, ',')))
            *comma++ = '\0';
        add_team(teams, field, name, viewer);
    }
    free(copy);
}

void murk_read_viewer(const scene_reader *reader) {
    murk_scene *scene = reader->scene;
    const scene_field *field = MEMBER(reader->root, "viewer");
    if (!field_ok(field) || !murk_field_allocated(field, color_teams(scene)))
        return;
    team_list viewer = {0};
    const char *name;
    if (reader->options->viewer) {
        add_listed_teams(&scene->teams, field, reader->options->viewer, &viewer);
    } else if (json_is_array(field->value)) {
        for (size_t n = 0; n < murk_field_list(field, 1); n++)
            if (murk_field_name(ITEM(field, n), &name))
                add_team(&scene->teams, ITEM(field, n), name, &viewer);
    } else if (murk_field_name(field, &name)) {
        add_team(&scene->teams, field, name, &viewer);
    }
    /* Otherwise the world keeps to team 0, which is the first one named. */
    if (field_ok(field) && viewer.count)
        murk_field_check(field, murk_world_set_viewer(scene->world, viewer.items, viewer.count,
                                                      field->log->error));
    free(viewer.items);
}
