/* The keys that make the picture: `image`, `camera`, `lighting`, `sky` and the two fogs. */
#include "scene/scene.h"

#include "base/error.h"
#include "model/camera.h"

#include <math.h>
#include <string.h>

/* The map's shape, at about 1,024 pixels along its longer side: a power of two a unit, if that
 * leaves it within 2,048, so that tiles and texels fall evenly on pixels. */
static murk_size size_to_suit(double width, double height) {
    double longer_side = max_double(width, height), scale = 1;
    while (longer_side * scale <= 640)
        scale *= 2;
    while (longer_side * scale > 2048)
        scale /= 2;
    return (murk_size){max_int((int)rint(width * scale), 1), max_int((int)rint(height * scale), 1)};
}

static void read_image_size(const scene_reader *reader, bool from_above) {
    const murk_world_options *world = murk_world_settings(reader->scene->world);
    const scene_field *image = MEMBER(reader->root, "image"), *size = MEMBER(image, "size");
    murk_field_object(image, WORDS("size", "markers"));
    murk_size *chosen = &reader->scene->image;
    *chosen = from_above ? size_to_suit(world->width, world->height) : (murk_size){1280, 720};
    double sides[2];
    if (murk_field_numbers(size, "[width, height]", 2, WHOLE(1, MURK_MAX_IMAGE_SIDE), sides)) {
        *chosen = (murk_size){(int)sides[0], (int)sides[1]};
        murk_field_check(size, murk_check_image_size("an image", *chosen, size->log->error));
    }
}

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

static void read_camera_path(murk_scene *scene, const scene_field *path) {
    murk_camera *camera = &scene->view.camera;
    camera_key key = {.time = INT64_MIN};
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
        key = (camera_key){murk_microseconds(seconds), camera->eye, camera->target};
        murk_field_allocated(stop, murk_array_push(&scene->timeline.camera, key));
    }
    murk_timeline_camera(&scene->timeline, 0, camera);
}

/* From the south, 50 degrees up, and far enough for the map's near edge to fit. */
static murk_point3 eye_to_suit(const murk_scene *scene, murk_point3 target, double fov) {
    const murk_world_options *world = murk_world_settings(scene->world);
    murk_point tilt = murk_direction(50), half_fov = murk_direction(fov / 2);
    double half_view = max_double(world->height * tilt.y,
                                  world->width * scene->image.height / scene->image.width) /
                       2;
    double distance = 1.05 * half_view * half_fov.x / half_fov.y + world->height / 2 * tilt.x;
    return (murk_point3){target.x, target.y + distance * tilt.x, target.z + distance * tilt.y};
}

static void read_camera(murk_scene *scene, const scene_field *field, murk_projection projection) {
    murk_camera *camera = &scene->view.camera;
    const scene_field *eye = MEMBER(field, "eye"), *target = MEMBER(field, "target");
    bool perspective = projection == MURK_PERSPECTIVE;
    camera->projection = projection;
    murk_field_number(MEMBER(field, "fov"), RANGE(0.01, 179), &camera->fov);
    if (murk_field_number(MEMBER(field, "height"), POSITIVE, &camera->height) && perspective)
        murk_field_refuse(MEMBER(field, "height"),
                          "only an \"orthographic\" projection takes this");
    murk_field_number(MEMBER(field, "near"), perspective ? POSITIVE : ANY_NUMBER,
                      &camera->near_plane);
    murk_field_number(MEMBER(field, "far"), RANGE(camera->near_plane + 1e-6, MURK_MAX_MAGNITUDE),
                      &camera->far_plane);
    read_place(target, &camera->target);
    murk_point3 above = {camera->target.x, camera->target.y, camera->target.z + camera->eye.z};
    if (!read_place(eye, &camera->eye))
        camera->eye = perspective ? eye_to_suit(scene, camera->target, camera->fov) : above;
    if (MEMBER(field, "path")->value)
        read_camera_path(scene, MEMBER(field, "path"));
    check_camera(scene, field, *camera);
}

static void read_lighting(const scene_field *field, murk_lighting *lighting) {
    if (json_is_string(field->value)) {
        lighting->enabled = murk_field_choice(field, WORDS("none", "sun"), 1);
        return;
    }
    const scene_field *sun = MEMBER(field, "sun");
    murk_field_object(field, WORDS("sun", "ambient"));
    murk_field_color(MEMBER(field, "ambient"), &lighting->ambient);
    murk_field_object(sun, WORDS("azimuth", "elevation", "color"));
    murk_field_number(MEMBER(sun, "azimuth"), ANY_NUMBER, &lighting->sun_azimuth);
    murk_field_number(MEMBER(sun, "elevation"), RANGE(-90, 90), &lighting->sun_elevation);
    murk_field_color(MEMBER(sun, "color"), &lighting->sun);
}

static void read_distance_fog(const scene_field *field, murk_distance_fog *fog) {
    murk_field_object(field,
                      WORDS("mode", "color", "density", "start", "end", "distance", "base", "sky"));
    fog->mode = (murk_fog_mode)murk_field_choice(
        MEMBER(field, "mode"), WORDS("none", "linear", "exp", "exp2"), (int)fog->mode);
    murk_field_color(MEMBER(field, "color"), &fog->color);
    murk_field_number(MEMBER(field, "density"), NOT_NEGATIVE, &fog->density);
    murk_field_number(MEMBER(field, "start"), ANY_NUMBER, &fog->start);
    murk_field_number(MEMBER(field, "end"), ANY_NUMBER, &fog->end);
    if (fog->mode == MURK_FOG_LINEAR && fog->end < fog->start)
        murk_field_refuse(MEMBER(field, "end"),
                          "%.10g is before the start; it must be %.10g or more", fog->end,
                          fog->start);
    fog->planar = murk_field_choice(MEMBER(field, "distance"), WORDS("radial", "planar"), 0);
    murk_field_flag(MEMBER(field, "sky"), &fog->sky);
    const scene_field *base = MEMBER(field, "base");
    fog->base_two = json_number_value(base->value) == 2;
    if (base->value && !fog->base_two &&
        !(json_is_string(base->value) && strcmp(json_string_value(base->value), "e") == 0))
        murk_field_refuse(base, "must be \"e\" or 2");
}

static void read_shroud(const scene_field *field, murk_shroud *shroud) {
    murk_field_object(field, WORDS("color", "opacity"));
    murk_field_color(MEMBER(field, "color"), &shroud->color);
    murk_field_number(MEMBER(field, "opacity"), RANGE(0, 1), &shroud->opacity);
}

void murk_read_view(const scene_reader *reader) {
    murk_scene *scene = reader->scene;
    const scene_field *root = reader->root, *camera = MEMBER(root, "camera");
    murk_field_object(camera,
                      WORDS("projection", "eye", "target", "path", "fov", "height", "near", "far"));
    bool placed = MEMBER(camera, "eye")->value || MEMBER(camera, "path")->value;
    bool implies_perspective =
        (placed || MEMBER(camera, "fov")->value) && !MEMBER(camera, "height")->value;
    murk_projection projection = (murk_projection)murk_field_choice(
        MEMBER(camera, "projection"), WORDS("perspective", "orthographic"),
        implies_perspective ? MURK_PERSPECTIVE : MURK_ORTHOGRAPHIC);
    read_image_size(reader, projection == MURK_ORTHOGRAPHIC && !placed);
    if (!field_ok(root))
        return;

    murk_view *view = &scene->view;
    *view = murk_view_defaults(scene->world, scene->image);
    murk_field_flag(MEMBER(MEMBER(root, "image"), "markers"), &view->markers);
    read_camera(scene, camera, projection);
    read_lighting(MEMBER(root, "lighting"), &view->lighting);
    murk_field_object(MEMBER(root, "sky"), WORDS("color"));
    murk_field_color(MEMBER(MEMBER(root, "sky"), "color"), &view->sky);
    read_distance_fog(MEMBER(root, "distance_fog"), &view->distance_fog);
    const scene_field *fog = MEMBER(root, "fog_of_war");
    murk_field_flag(MEMBER(fog, "enabled"), &view->fog_of_war);
    read_shroud(MEMBER(fog, "explored"), &view->explored);
    read_shroud(MEMBER(fog, "unexplored"), &view->unexplored);
}
