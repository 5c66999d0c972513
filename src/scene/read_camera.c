/* The `camera` key. */
#include "scene/reader.h"

#include "model/camera.h"

static bool read_place(const scene_field *field, murk_point3 *place) {
    double values[3];
    if (!murk_field_numbers(field, "[x, y, z]", 3, ANY_NUMBER, values))
        return false;
    *place = (murk_point3){values[0], values[1], values[2]};
    return true;
}

static void check_camera(const murk_scene *scene, const scene_field *field, murk_camera camera) {
    view_camera unused;
    if (field_ok(field))
        murk_field_check(field,
                         murk_camera_init(&unused, &camera, scene->image, field->log->error));
}

/* Where the eye and the target come closest, on the way from one key to the next. */
static murk_camera at_closest(murk_camera camera, camera_key from) {
    murk_point3 start = minus3(from.target, from.eye),
                change = minus3(minus3(camera.target, camera.eye), start);
    double t = dot3(change, change) > 0
                   ? clamp_double(-dot3(start, change) / dot3(change, change), 0, 1)
                   : 0;
    camera.eye = (murk_point3){0};
    camera.target = minus3(start, scaled3(change, -t));
    return camera;
}

static void read_path(murk_scene *scene, const scene_field *path, murk_camera *camera) {
    camera_key key = {.time = INT64_MIN};
    scene->timeline.camera.count = 0;
    for (size_t n = 0; n < murk_field_list(path, 1); n++) {
        const scene_field *stop = ITEM(path, n);
        double seconds = 0;
        murk_field_object(stop, WORDS("time", "eye", "target"));
        murk_field_number(murk_field_required(MEMBER(stop, "time")), ANY_NUMBER, &seconds);
        read_place(murk_field_required(MEMBER(stop, "eye")), &camera->eye);
        read_place(murk_field_required(MEMBER(stop, "target")), &camera->target);
        if (murk_microseconds(seconds) < key.time)
            murk_field_refuse(MEMBER(stop, "time"), "it is before the last point's");
        check_camera(scene, stop, *camera);
        murk_point3 gap = at_closest(*camera, key).target;
        if (n > 0 && murk_microseconds(seconds) > key.time && dot3(gap, gap) < 1e-11)
            murk_field_refuse(stop, "on the way here, the eye passes through the target");
        key = (camera_key){murk_microseconds(seconds), camera->eye, camera->target};
        murk_field_allocated(stop, murk_array_push(&scene->timeline.camera, key));
    }
    murk_timeline_camera(&scene->timeline, 0, camera);
}

/* From the south, 50 degrees up, and far enough for the map's near edge to fit. */
static murk_point3 eye_to_suit(const murk_world_options *map, murk_size image,
                               const murk_camera *camera) {
    murk_point tilt = murk_direction(50), half_fov = murk_direction(camera->fov / 2);
    double half_view =
        max_double(map->height * tilt.y, map->width * image.height / image.width) / 2;
    double distance = 1.15 * half_view * half_fov.x / half_fov.y + map->height / 2 * tilt.x;
    return minus3(camera->target, (murk_point3){0, -distance * tilt.x, -distance * tilt.y});
}

static bool is_placed(const scene_field *field) {
    return MEMBER(field, "eye")->value || MEMBER(field, "path")->value;
}

static murk_projection projection_of(const scene_field *field) {
    bool implied =
        (is_placed(field) || MEMBER(field, "fov")->value) && !MEMBER(field, "height")->value;
    return (murk_projection)murk_field_choice(MEMBER(field, "projection"),
                                              WORDS("perspective", "orthographic"),
                                              implied ? MURK_PERSPECTIVE : MURK_ORTHOGRAPHIC);
}

bool murk_looks_from_above(const scene_reader *reader) {
    const scene_field *field = MEMBER(reader->root, "camera");
    murk_field_object(field,
                      WORDS("projection", "eye", "target", "path", "fov", "height", "near", "far"));
    return projection_of(field) == MURK_ORTHOGRAPHIC && !is_placed(field);
}

void murk_read_camera(const scene_reader *reader, murk_camera *camera) {
    const scene_field *field = MEMBER(reader->root, "camera");
    const murk_world_options *map = murk_world_settings(reader_world(reader));
    murk_size image = reader->scene->image;
    camera->projection = projection_of(field);
    bool perspective = camera->projection == MURK_PERSPECTIVE;
    if (murk_looks_from_above(reader)) /* nothing may be too tall to see */
        camera->near_plane = -MURK_MAX_MAGNITUDE;
    murk_field_number(MEMBER(field, "fov"), RANGE(0.01, 179), &camera->fov);
    murk_field_number(MEMBER(field, "near"), perspective ? POSITIVE : ANY_NUMBER,
                      &camera->near_plane);
    murk_field_number(MEMBER(field, "far"), RANGE(camera->near_plane + 1e-6, MURK_MAX_MAGNITUDE),
                      &camera->far_plane);
    read_place(MEMBER(field, "target"), &camera->target);
    murk_point3 above = {camera->target.x, camera->target.y, camera->target.z + camera->eye.z};
    if (!read_place(MEMBER(field, "eye"), &camera->eye))
        camera->eye = perspective ? eye_to_suit(map, image, camera) : above;
    read_path(reader->scene, MEMBER(field, "path"), camera);
    if (camera->eye.x != camera->target.x || camera->eye.y != camera->target.y)
        camera->height =
            distance_between((murk_point){0, 0}, (murk_point){map->width, map->height}) *
            max_double(1, (double)image.height / image.width);
    murk_field_number(MEMBER(field, "height"), POSITIVE, &camera->height);
    check_camera(reader->scene, field, *camera);
}
