/* A loaded scene, and the readers of its parts, in the order that they run. */
#pragma once

#include "formats/movingai.h"
#include "scene/field.h"
#include "scene/names.h"
#include "scene/timeline.h"

#include <murk/io.h>

#include <limits.h>

struct murk_scene {
    murk_world *world;
    murk_view view;
    murk_size image;
    size_t frame_count, ticks;
    scene_timeline timeline;
    name_table unit_ids, teams;
    MURK_ARRAY(murk_color) team_colors;
    void (*warn)(void *context, const char *message);
    void *warn_context;
};

typedef struct {
    murk_scene *scene;
    const scene_field *root;
    const murk_scene_options *options;
    const char *path; /* of the scene file; "" when there is none */
    letter_grid map;  /* no letters unless the map is a file */
} scene_reader;

void murk_read_world(scene_reader *reader);
void murk_read_walls(const scene_reader *reader);
void murk_read_ground(const scene_reader *reader);
void murk_read_units(const scene_reader *reader);
void murk_read_tracks(const scene_reader *reader);
void murk_read_viewer(const scene_reader *reader);
void murk_read_view(const scene_reader *reader);

/* A file's path, made relative to the scene file. */
bool murk_read_path(const scene_reader *reader, const scene_field *field, char path[PATH_MAX]);

/* The largest coordinate or range that the world takes. */
double murk_coordinate_limit(const scene_reader *reader);

/* A number, or [x, y], within that limit. */
bool murk_read_coordinate(const scene_reader *reader, const scene_field *field, double *value);
bool murk_read_point(const scene_reader *reader, const scene_field *field, murk_point *point);

/* The keys that a unit and the defaults of `tracks` share. */
void murk_read_unit_traits(const scene_reader *reader, const scene_field *object, unit_key *key,
                           timeline_unit *unit, const char **team);
