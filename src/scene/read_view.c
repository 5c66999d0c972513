/* The keys that make the picture: `image`, `minimap`, `lighting`, `sky` and the two fogs. */
#include "scene/reader.h"

#include "base/error.h"

#include <math.h>

/* The map's shape, at a power of two pixels a unit, so that tiles and texels fall evenly on them.
 */
static murk_size size_to_suit(double width, double height) {
    double longer_side = max_double(width, height), scale = 1;
    while (longer_side * scale <= 640)
        scale *= 2;
    while (longer_side * scale > 2048)
        scale /= 2;
    return (murk_size){max_int((int)rint(width * scale), 1), max_int((int)rint(height * scale), 1)};
}

static void read_size(const scene_field *field, murk_size *size) {
    double sides[2];
    if (murk_field_numbers(field, "[width, height]", 2, WHOLE(1, MURK_MAX_IMAGE_SIDE), sides)) {
        *size = (murk_size){(int)sides[0], (int)sides[1]};
        murk_field_check(field, murk_check_image_size("an image", *size, field->log->error));
    }
}

static void read_image_size(const scene_reader *reader, bool from_above) {
    const murk_world_options *world = murk_world_settings(reader_world(reader));
    const scene_field *image = MEMBER(reader->root, "image"), *size = MEMBER(image, "size");
    murk_field_object(image, WORDS("size", "markers", "labels"));
    murk_size *chosen = &reader->scene->image;
    *chosen = from_above ? size_to_suit(world->width, world->height) : (murk_size){1280, 720};
    read_size(size, chosen);
    murk_field_flag(MEMBER(image, "labels"), &reader->scene->labels_ids);
}

static void read_minimap(const scene_reader *reader) {
    murk_scene *scene = reader->scene;
    const murk_world_options *world = murk_world_settings(reader_world(reader));
    const scene_field *field = MEMBER(reader->root, "minimap");
    murk_field_object(field, WORDS("size", "inset"));
    scene->inset = murk_field_choice(
                       MEMBER(field, "inset"),
                       WORDS("none", "top_left", "top_right", "bottom_left", "bottom_right"), 0) -
                   1;
    double side = scene->inset < 0 ? 256 : min_int(scene->image.width, scene->image.height) / 3.0;
    double scale = side / max_double(world->width, world->height);
    scene->minimap = (murk_size){max_int((int)rint(world->width * scale), 1),
                                 max_int((int)rint(world->height * scale), 1)};
    read_size(MEMBER(field, "size"), &scene->minimap);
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
    if (base->value && !fog->base_two && !field_is(base, "e"))
        murk_field_refuse(base, "must be \"e\" or 2");
}

static void read_shroud(const scene_field *field, murk_shroud *shroud) {
    murk_field_object(field, WORDS("color", "opacity"));
    murk_field_color(MEMBER(field, "color"), &shroud->color);
    murk_field_number(MEMBER(field, "opacity"), RANGE(0, 1), &shroud->opacity);
}

static void read_floor_view(const scene_reader *reader, murk_view *view) {
    const scene_field *root = reader->root, *fog = MEMBER(root, "fog_of_war"),
                      *rooms = MEMBER(root, "room_reveal");
    *view = murk_view_defaults(reader_world(reader), reader->scene->image);
    murk_field_flag(MEMBER(MEMBER(root, "image"), "markers"), &view->markers);
    murk_read_camera(reader, &view->camera);
    read_lighting(MEMBER(root, "lighting"), &view->lighting);
    murk_field_object(MEMBER(root, "sky"), WORDS("color"));
    murk_field_color(MEMBER(MEMBER(root, "sky"), "color"), &view->sky);
    read_distance_fog(MEMBER(root, "distance_fog"), &view->distance_fog);
    murk_field_flag(MEMBER(fog, "enabled"), &view->fog_of_war);
    view->fog_of_war &= !reader->options->all_seeing;
    read_shroud(MEMBER(fog, "explored"), &view->explored);
    read_shroud(MEMBER(fog, "unexplored"), &view->unexplored);
    view->transition = (murk_transition)murk_field_choice(
        MEMBER(rooms, "transition"), WORDS("tile", "smooth", "custom"), (int)view->transition);
    murk_field_whole(MEMBER(rooms, "granularity"), 1, 256, &view->granularity);
    murk_field_whole(MEMBER(rooms, "smoothness"), 1, 256, &view->smoothness);
}

void murk_read_view(scene_reader *reader) {
    reader->floor = 0;
    read_image_size(reader, murk_looks_from_above(reader));
    read_minimap(reader);
    for (; field_ok(reader->root) && (size_t)reader->floor < reader->scene->floors.count;
         reader->floor++)
        read_floor_view(reader, &reader->scene->floors.items[reader->floor].view);
}
