#include "support/reference.h"

typedef struct {
    double x, y, z;
} vector;

static vector plus(vector a, vector b, double times) {
    return (vector){a.x + b.x * times, a.y + b.y * times, a.z + b.z * times};
}

static double inner(vector a, vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static vector outer(vector a, vector b) {
    return (vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static vector unit_length(vector a) {
    return plus((vector){0}, a, 1 / sqrt(inner(a, a)));
}

static double blend(double a, double b, double t) {
    return a + (b - a) * t;
}

static int within(double value, int count) {
    return (int)fmin(fmax(value, 0), count - 1);
}

/* A unit of `along` is a unit of depth along the view axis. */
typedef struct {
    vector from, along;
    double nearest, depth;
    int surface;
    vector normal;
} pixel_ray;

static pixel_ray ray_through(const reference_scene *scene, double x, double y) {
    const murk_camera *camera = &scene->view.camera;
    vector eye = {camera->eye.x, camera->eye.y, camera->eye.z};
    vector forward =
        unit_length(plus((vector){camera->target.x, camera->target.y, camera->target.z}, eye, -1));
    vector up = forward.x == 0 && forward.y == 0 ? (vector){0, -1, 0} : (vector){0, 0, 1};
    vector right = unit_length(outer(up, forward));
    up = outer(forward, right);
    bool perspective = camera->projection == MURK_PERSPECTIVE;
    double pixel =
        (perspective ? 2 * tan(camera->fov * M_PI / 360) : camera->height) / scene->image.height;
    vector offset = plus(plus((vector){0}, right, (x - scene->image.width / 2.0) * pixel), up,
                         (scene->image.height / 2.0 - y) * pixel);
    return (pixel_ray){plus(eye, offset, !perspective), plus(forward, offset, perspective),
                       camera->near_plane, camera->far_plane, .surface = -1};
}

/* Gives the point where the ray meets a plane, if that is in front of all that it has hit. */
static bool meets_plane(const pixel_ray *ray, vector on_plane, vector normal, double *depth,
                        vector *at) {
    *depth = inner(plus(on_plane, ray->from, -1), normal) / inner(ray->along, normal);
    *at = plus(ray->from, ray->along, *depth);
    return *depth >= ray->nearest && *depth < ray->depth;
}

static void hit(pixel_ray *ray, double depth, int surface, vector normal) {
    ray->depth = depth;
    ray->surface = surface;
    ray->normal = normal;
}

static murk_size vertex_count(const reference_scene *scene) {
    return scene->ground.heightmap ? scene->ground.heightmap_size : (murk_size){2, 2};
}

static vector vertex(const reference_scene *scene, int column, int row) {
    murk_size count = vertex_count(scene);
    column = within(column, count.width);
    row = within(row, count.height);
    const uint16_t *samples = scene->ground.heightmap;
    return (vector){scene->plan->options.width * column / (count.width - 1),
                    scene->plan->options.height * row / (count.height - 1),
                    samples ? scene->ground.height * samples[row * count.width + column] / 65535
                            : 0};
}

static void cast_at_ground(const reference_scene *scene, pixel_ray *ray) {
    murk_size count = vertex_count(scene);
    for (int row = 0; row + 1 < count.height; row++)
        for (int column = 0; column + 1 < count.width; column++)
            for (int half = 0; half < 2; half++) {
                vector corner = vertex(scene, column + half, row + half), at;
                vector across = plus(vertex(scene, column + !half, row + half), corner, -1);
                vector down = plus(vertex(scene, column + half, row + !half), corner, -1);
                double depth;
                if (!meets_plane(ray, corner, outer(across, down), &depth, &at))
                    continue;
                double u = (at.x - corner.x) / across.x, v = (at.y - corner.y) / down.y;
                if (u >= -1e-12 && v >= -1e-12 && u + v <= 1 + 1e-12)
                    hit(ray, depth, 0, (vector){0, 0, 1});
            }
}

static void cast_at_prism(pixel_ray *ray, const plan_wall *outline, double height, int surface) {
    double roof_depth = 0, depth;
    vector on_roof, at;
    bool reaches_roof = ray->along.z < 0 && meets_plane(ray, (vector){0, 0, height},
                                                        (vector){0, 0, 1}, &roof_depth, &on_roof);
    double angle = 0;
    for (size_t n = 0; n < outline->count; n++) {
        murk_point p = outline->points[n], q = outline->points[(n + 1) % outline->count];
        vector a = {p.x, p.y, 0}, side = {q.x - p.x, q.y - p.y, 0};
        if (reaches_roof) {
            vector to_a = {p.x - on_roof.x, p.y - on_roof.y, 0}, to_b = plus(to_a, side, 1);
            angle += atan2(outer(to_a, to_b).z, inner(to_a, to_b));
        }
        vector normal = unit_length((vector){side.y, -side.x, 0});
        normal = plus((vector){0}, normal, inner(normal, ray->along) < 0 ? 1 : -1);
        if (meets_plane(ray, a, normal, &depth, &at) && at.z >= 0 && at.z <= height &&
            fabs(inner(plus(at, a, -1), side) / inner(side, side) - 0.5) <= 0.5)
            hit(ray, depth, surface + 1 + (int)n, normal);
    }
    if (fabs(angle) > 1 && roof_depth < ray->depth)
        hit(ray, roof_depth, surface, (vector){0, 0, 1});
}

static void cast_at_solids(const scene_plan *plan, pixel_ray *ray) {
    int width = (int)plan->options.width, surfaces = PLAN_POINTS + 1;
    for (int n = 0; n < (int)plan->wall_count; n++)
        if (plan->walls[n].solid)
            cast_at_prism(ray, &plan->walls[n], murk_wall_defaults().height, (n + 1) * surfaces);
    for (int y = 0; plan->tiled && y < plan->options.height; y++)
        for (int x = 0; x < width; x++)
            if (plan->own_tiles[y * width + x])
                cast_at_prism(
                    ray,
                    &(plan_wall){
                        {{x, y}, {x + 1, y}, {x + 1, y + 1}, {x, y + 1}}, 4, .solid = true},
                    plan->options.tile_height, (PLAN_WALLS + 1 + y * width + x) * surfaces);
}

/* One of the four whole points round (x, y), and its bilinear weight. */
static double tap(double x, double y, int n, int *column, int *row) {
    *column = (int)floor(x) + (n & 1);
    *row = (int)floor(y) + (n >> 1);
    return (1 - fabs(x - *column)) * (1 - fabs(y - *row));
}

static vector ground_normal(const reference_scene *scene, vector at) {
    murk_size count = vertex_count(scene);
    vector normal = {0};
    for (int n = 0, column, row; n < 4; n++) {
        double weight =
            tap(at.x / scene->plan->options.width * (count.width - 1),
                at.y / scene->plan->options.height * (count.height - 1), n, &column, &row);
        column = within(column, count.width);
        row = within(row, count.height);
        vector across = plus(vertex(scene, column + 1, row), vertex(scene, column - 1, row), -1);
        vector down = plus(vertex(scene, column, row + 1), vertex(scene, column, row - 1), -1);
        normal = plus(normal, unit_length(outer(across, down)), weight);
    }
    normal.z = sqrt(1 - normal.x * normal.x - normal.y * normal.y);
    return normal;
}

static double texture_channel(const reference_scene *scene, vector at, int channel) {
    const murk_ground *ground = &scene->ground;
    murk_size size = ground->texture_size;
    double x =
        at.x / (ground->tile > 0 ? ground->tile : scene->plan->options.width) * size.width - 0.5;
    double y =
        at.y / (ground->tile > 0 ? ground->tile : scene->plan->options.height) * size.height - 0.5;
    bool nearest = ground->filter == MURK_FILTER_NEAREST;
    double sum = 0;
    for (int n = 0, column, row; n < 4; n++) {
        double weight = tap(nearest ? round(x) : x, nearest ? round(y) : y, n, &column, &row);
        column = ground->tile > 0 ? (column % size.width + size.width) % size.width
                                  : within(column, size.width);
        row = ground->tile > 0 ? (row % size.height + size.height) % size.height
                               : within(row, size.height);
        sum += weight * ground->texture[4 * (row * size.width + column) + channel];
    }
    return sum;
}

static double shown_at(const reference_scene *scene, murk_mask mask, vector at) {
    const murk_world_options *map = &scene->plan->options;
    double slack = 0.001 / map->resolution;
    if (at.x < -slack || at.y < -slack || at.x > map->width + slack || at.y > map->height + slack)
        return 0;
    double sum = 0;
    for (int n = 0, column, row; n < 4; n++) {
        double weight =
            tap(at.x * map->resolution - 0.5, at.y * map->resolution - 0.5, n, &column, &row);
        sum += weight * scene->shown[mask][within(row, scene->mask.height) * scene->mask.width +
                                           within(column, scene->mask.width)];
    }
    return sum;
}

/* Where an upright face takes its shroud from. */
static vector before_face(vector at, vector normal, double resolution) {
    if (normal.x != 0 && normal.y != 0)
        return plus(at, normal, (fabs(normal.x) + fabs(normal.y)) / resolution);
    double outward = inner(at, normal) * resolution;
    return plus(at, normal, (floor(outward + 0.5 + 1e-6) + 0.5 - outward) / resolution);
}

static double clearness(const reference_scene *scene, const pixel_ray *ray) {
    const murk_distance_fog *fog = &scene->view.distance_fog;
    double c = ray->depth * (fog->planar ? 1 : sqrt(inner(ray->along, ray->along)));
    if (fog->mode == MURK_FOG_LINEAR)
        return fog->start == fog->end ? c < fog->end
                                      : fmin(fmax((fog->end - c) / (fog->end - fog->start), 0), 1);
    if (fog->mode == MURK_FOG_NONE)
        return 1;
    return pow(fog->base_two ? 2 : M_E, -pow(fog->density * c, fog->mode == MURK_FOG_EXP2 ? 2 : 1));
}

static double channel_of(murk_color color, int channel) {
    return channel == 0 ? color.r : channel == 1 ? color.g : color.b;
}

static double surface_channel(const reference_scene *scene, const pixel_ray *ray, vector at,
                              int channel) {
    double value =
        channel_of(ray->surface ? murk_wall_defaults().color : scene->ground.color, channel);
    if (ray->surface == 0 && scene->ground.texture)
        value *= texture_channel(scene, at, channel) / 255;
    const murk_lighting *light = &scene->view.lighting;
    double azimuth = light->sun_azimuth * M_PI / 180, elevation = light->sun_elevation * M_PI / 180;
    vector sun = {cos(azimuth) * cos(elevation), sin(azimuth) * cos(elevation), sin(elevation)};
    double facing = fmax(inner(ray->surface ? ray->normal : ground_normal(scene, at), sun), 0);
    double level =
        (channel_of(light->ambient, channel) + facing * channel_of(light->sun, channel)) / 255;
    return light->enabled ? fmin(value * level, 255) : value;
}

reference_pixel reference_at(const reference_scene *scene, double x, double y) {
    const murk_view *view = &scene->view;
    pixel_ray ray = ray_through(scene, x, y);
    cast_at_ground(scene, &ray);
    cast_at_solids(scene->plan, &ray);
    reference_pixel pixel = {.depth = ray.surface < 0 ? INFINITY : ray.depth,
                             .surface = ray.surface};
    if (ray.surface < 0) {
        bool fogged = view->distance_fog.sky && view->distance_fog.mode != MURK_FOG_NONE;
        for (int n = 0; n < 3; n++)
            pixel.color[n] = channel_of(fogged ? view->distance_fog.color : view->sky, n);
        return pixel;
    }
    vector at = plus(ray.from, ray.along, ray.depth);
    vector sampled =
        ray.normal.z == 0 ? before_face(at, ray.normal, scene->plan->options.resolution) : at;
    double seen = view->fog_of_war ? shown_at(scene, MURK_MASK_CURRENT, sampled) : 1;
    double known = view->fog_of_war ? shown_at(scene, MURK_MASK_EXPLORED, sampled) : 1;
    for (int n = 0; n < 3; n++) {
        double c = blend(channel_of(view->distance_fog.color, n),
                         surface_channel(scene, &ray, at, n), clearness(scene, &ray));
        pixel.color[n] =
            seen * c +
            (known - seen) * blend(c, channel_of(view->explored.color, n), view->explored.opacity) +
            (1 - known) * blend(c, channel_of(view->unexplored.color, n), view->unexplored.opacity);
    }
    return pixel;
}

static double seen_share(mask_image mask, int x, int y, int radius) {
    double sum = 0;
    for (int j = 1 - radius; j < radius; j++)
        for (int i = 1 - radius; i < radius; i++)
            if (mask.texels[within(y + j, mask.size.height) * mask.size.width +
                            within(x + i, mask.size.width)])
                sum += (radius - abs(i)) * (radius - abs(j));
    return sum / pow(radius, 4);
}

void reference_add_mask(double *shown, mask_image mask, int radius, double weight) {
    for (int y = 0, n = 0; y < mask.size.height; y++)
        for (int x = 0; x < mask.size.width; x++, n++) {
            double t = !mask.texels[n] ? 0
                       : radius < 2    ? 1
                                       : fmax(2 * seen_share(mask, x, y, radius) - 1, 0);
            shown[n] += weight * t * t * (3 - 2 * t);
        }
}
