/* Loading a scene, and playing its timeline into its world. */
#include "scene/scene.h"

#include "base/error.h"
#include "base/maths.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool murk_read_path(const scene_reader *reader, const scene_field *field, char path[PATH_MAX]) {
    const char *name, *slash = strrchr(reader->path, '/');
    if (!murk_field_string(field, &name))
        return false;
    int folder = slash && name[0] != '/' ? (int)(slash + 1 - reader->path) : 0;
    return snprintf(path, PATH_MAX, "%.*s%s", folder, reader->path, name) < PATH_MAX ||
           murk_field_refuse(field, "the path is too long");
}

static void read_frame_count(const scene_reader *reader) {
    const murk_world_options *settings = murk_world_settings(reader->scene->world);
    const scene_field *frames = MEMBER(MEMBER(reader->root, "time"), "frames");
    double count = murk_timeline_frame_count(&reader->scene->timeline, settings->fps,
                                             murk_microseconds(settings->blend));
    if (!murk_field_number(frames, WHOLE(1, MURK_MAX_TICKS), &count) && count > MURK_MAX_TICKS)
        murk_field_refuse(frames,
                          "the scene lasts %.0f ticks, and the limit is %d; are its times "
                          "seconds from 0?",
                          count, MURK_MAX_TICKS);
    reader->scene->frame_count = (size_t)count;
}

static void read_scene(scene_reader *reader) {
    murk_field_object(reader->root,
                      WORDS("map", "walls", "units", "tracks", "viewer", "time", "fog_of_war",
                            "distance_fog", "ground", "camera", "lighting", "sky", "image"));
    murk_read_world(reader);
    if (!field_ok(reader->root))
        return;
    murk_read_walls(reader);
    murk_read_ground(reader);
    murk_read_units(reader);
    murk_read_tracks(reader);
    murk_read_viewer(reader);
    murk_read_view(reader);
    if (field_ok(reader->root))
        read_frame_count(reader);
}

static bool is_map(const char *path, const murk_scene_options *options) {
    const char *extension = strrchr(path, '.');
    return options->eye_count > 0 || (extension && strcasecmp(extension, ".map") == 0);
}

/* The scene that a map opened by itself stands for. */
static murk_status scene_of_map(const char *path, const murk_scene_options *options,
                                json_t **document, murk_error *error) {
    *document = json_pack("{s:{s:o}, s:[], s:{s:b}}", "map", "file", json_string_nocheck(path),
                          "units", "fog_of_war", "enabled", options->eye_count > 0);
    bool ok = *document;
    for (size_t n = 0; ok && n < options->eye_count; n++) {
        murk_point eye = options->eyes[n];
        MURK_TRY(
            murk_check_range("an eye's x", eye.x, -MURK_MAX_MAGNITUDE, MURK_MAX_MAGNITUDE, error));
        MURK_TRY(
            murk_check_range("an eye's y", eye.y, -MURK_MAX_MAGNITUDE, MURK_MAX_MAGNITUDE, error));
        MURK_TRY(murk_check_range("the sight", options->sight ? *options->sight : 0, 0,
                                  MURK_MAX_MAGNITUDE, error));
        json_t *sight = options->sight ? json_real(*options->sight) : json_string("unlimited");
        ok = 0 ==
             json_array_append_new(json_object_get(*document, "units"),
                                   json_pack("{s:[f,f], s:o}", "at", eye.x, eye.y, "sight", sight));
    }
    return ok ? MURK_OK : murk_out_of_memory(error);
}

static murk_status apply_overrides(json_t *document, const murk_scene_options *options,
                                   murk_error *error) {
    for (size_t n = 0; n < options->override_count; n++) {
        murk_status status = murk_json_override(document, options->overrides[n], error);
        if (status != MURK_OK) {
            murk_error_prefix(error, "cannot set %s", options->overrides[n]);
            return status;
        }
    }
    return MURK_OK;
}

murk_status murk_scene_load(const char *path, const murk_scene_options *options,
                            murk_scene **loaded, murk_error *error) {
    *loaded = NULL;
    murk_scene *scene = calloc(1, sizeof *scene);
    if (!scene)
        return murk_out_of_memory(error);
    scene->warn = options->warn;
    scene->warn_context = options->warn_context;

    bool bare_map = is_map(path, options);
    field_log log = {.error = error};
    scene_field root = {.log = &log};
    scene_reader reader = {scene, &root, options, .path = bare_map ? "" : path};
    log.status = bare_map ? scene_of_map(path, options, &root.value, error)
                          : murk_json_read(path, &root.value, error);
    if (log.status == MURK_OK)
        log.status = apply_overrides(root.value, options, error);
    read_scene(&reader);
    free(reader.map.letters);
    json_decref(root.value);

    if (log.status == MURK_OK)
        *loaded = scene;
    else
        murk_scene_destroy(scene);
    if (log.status != MURK_OK && !bare_map)
        murk_error_prefix(error, "%s", path);
    return log.status;
}

void murk_scene_destroy(murk_scene *scene) {
    if (!scene)
        return;
    murk_world_destroy(scene->world);
    murk_timeline_free(&scene->timeline);
    murk_names_free(&scene->unit_ids);
    murk_names_free(&scene->teams);
    free(scene->team_colors.items);
    free(scene);
}

size_t murk_scene_frame_count(const murk_scene *scene) {
    return scene->frame_count;
}

murk_size murk_scene_image_size(const murk_scene *scene) {
    return scene->image;
}

murk_world *murk_scene_world(murk_scene *scene) {
    return scene->world;
}

const murk_view *murk_scene_view(const murk_scene *scene) {
    return &scene->view;
}

static murk_status place_unit(murk_scene *scene, size_t id, int64_t time, murk_error *error) {
    const timeline_unit *unit = &scene->timeline.units.items[id];
    unit_key now = murk_timeline_unit(&scene->timeline, unit, time);
    if (!now.alive) {
        murk_world_remove_unit(scene->world, id);
        return MURK_OK;
    }
    murk_unit placed = {
        now.at,      now.sight, now.fov,
        now.facing,  now.team,  unit->has_color ? unit->color : scene->team_colors.items[now.team],
        unit->radius};
    return murk_world_set_unit(scene->world, id, &placed, error);
}

static void warn_if_buried(murk_scene *scene, size_t id, int64_t time) {
    timeline_unit *unit = &scene->timeline.units.items[id];
    if (unit->warned || !murk_world_unit_buried(scene->world, id))
        return;
    unit->warned = true;
    murk_point at = murk_timeline_unit(&scene->timeline, unit, time).at;
    murk_error warning;
    murk_error_set(&warning, "at (%.10g, %.10g) on tick %zu it is inside a solid, and sees nothing",
                   at.x, at.y, scene->ticks);
    if (unit->id)
        murk_error_prefix(&warning, "unit \"%s\"", unit->id);
    else
        murk_error_prefix(&warning, "units[%zu]", id);
    scene->warn(scene->warn_context, warning.message);
}

murk_status murk_scene_step(murk_scene *scene, murk_error *error) {
    int64_t time = murk_tick_time((int64_t)scene->ticks, murk_world_settings(scene->world)->fps);
    for (size_t id = 0; id < scene->timeline.units.count; id++)
        MURK_TRY(place_unit(scene, id, time, error));
    murk_timeline_camera(&scene->timeline, time, &scene->view.camera);
    MURK_TRY(murk_world_step(scene->world, error));
    for (size_t id = 0; scene->warn && id < scene->timeline.units.count; id++)
        warn_if_buried(scene, id, time);
    scene->ticks++;
    return MURK_OK;
}
