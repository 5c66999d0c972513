/* Seeded random scenes against the double-precision reference, and against themselves on other
 * threads and instruction sets. */
#include "support/picture.h"
#include "support/reference.h"

enum { TEXELS = 12 * 12, TICKS = 12 };

typedef struct {
    scene_plan plan;
    reference_scene reference;
    uint8_t texture[4 * TEXELS];
    uint16_t heights[TEXELS];
} random_scene;

static murk_color random_color(random_source *random) {
    uint64_t bits = random_bits(random);
    return (murk_color){(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16)};
}

static murk_size random_size(random_source *random, int least, int most) {
    int width = least + random_below(random, most - least + 1);
    return (murk_size){width, least + random_below(random, most - least + 1)};
}

static void choose_ground(random_scene *scene, random_source *random) {
    murk_ground *ground = &scene->reference.ground;
    *ground = murk_ground_defaults();
    ground->color = random_below(random, 2) ? random_color(random) : ground->color;
    for (int n = 0; n < 4 * TEXELS; n++) {
        scene->texture[n] = (uint8_t)random_bits(random);
        scene->heights[n / 4] = (uint16_t)random_bits(random);
    }
    ground->texture = random_below(random, 5) ? scene->texture : NULL;
    ground->texture_size = random_size(random, 1, 12);
    ground->tile = RANDOM_PICK(random, 0, 2.5, 8);
    ground->filter = random_below(random, 3) ? MURK_FILTER_BILINEAR : MURK_FILTER_NEAREST;
    if (random_below(random, 2)) {
        ground->heightmap = scene->heights;
        ground->heightmap_size = random_size(random, 2, 11);
        ground->height = 2.5;
        scene->plan.tiled = false;
        for (size_t n = 0; n < scene->plan.wall_count; n++)
            scene->plan.walls[n].solid = false;
    }
}

static void choose_camera(murk_camera *camera, random_source *random, double side) {
    int kind = random_below(random, 5);
    if (kind == 0)
        return;
    camera->projection = kind == 1 ? MURK_ORTHOGRAPHIC : MURK_PERSPECTIVE;
    camera->fov = random_between(random, 20, 100);
    camera->height = random_between(random, 4, 14);
    camera->target.x = random_between(random, 0, side);
    camera->target.y = random_between(random, 0, side);
    camera->eye.x = random_between(random, -4, side + 4);
    camera->eye.y = random_between(random, -4, side + 4);
    camera->eye.z = random_between(random, 2.6, 12) + (kind == 1 ? 9 : 0);
    camera->far_plane = RANDOM_PICK(random, 14, 1000, 1000);
    /* Cutting into a solid would show its inside, which the manual leaves open. */
    camera->near_plane = 0.05;
}

static void choose_view(murk_view *view, random_source *random, double side) {
    choose_camera(&view->camera, random, side);
    view->markers = false;
    view->lighting.enabled = random_below(random, 2);
    view->lighting.sun_azimuth = random_between(random, -400, 400);
    view->lighting.sun_elevation = random_between(random, 10, 90);
    view->lighting.sun = random_color(random);
    murk_distance_fog *fog = &view->distance_fog;
    fog->mode = (murk_fog_mode)random_below(random, 4);
    fog->color = random_color(random);
    fog->density = random_between(random, 0, 0.2);
    fog->start = RANDOM_PICK(random, 0, 3, 9);
    fog->end = RANDOM_PICK(random, 9, 15, 40);
    fog->planar = random_below(random, 2);
    fog->base_two = random_below(random, 4) == 0;
    fog->sky = random_below(random, 2);
    view->fog_of_war = random_below(random, 4);
    view->explored.color = random_color(random);
    view->explored.opacity = random_between(random, 0, 1);
    view->unexplored.color = random_color(random);
    view->unexplored.opacity = RANDOM_PICK(random, 1, 1, 0.7);
}

/* At 30 ticks a second, with a blend of 0.15 s, tick 11 is 4/9 of the way from the snapshot of tick
 * 5 to that of tick 9. */
static murk_world *play(random_scene *scene, uint64_t seed, int threads, murk_simd simd) {
    random_source random = {~seed};
    scene_plan *plan = &scene->plan;
    reference_scene *reference = &scene->reference;
    *plan = plan_soup(seed, 0);
    plan->options.threads = threads;
    plan->options.simd = simd;
    plan->options.blend = 0.15;
    plan->options.softness = RANDOM_PICK(&random, 0, 0, 1, 2);
    plan->options.reveal_walls = MURK_REVEAL_SEEN_SIDE;
    choose_ground(scene, &random);
    murk_world *world = plan_build(plan);
    assert_ok(murk_world_set_ground(world, &reference->ground, &error));
    reference->plan = plan;
    reference->image = random_size(&random, 33, 141);
    reference->view = murk_view_defaults(world, reference->image);
    choose_view(&reference->view, &random, plan->options.width);
    reference->mask = murk_world_mask_size(world);
    for (int n = 0; n < 2; n++)
        reference->shown[n] = zeroed(pixel_count(reference->mask), sizeof(double));

    for (int tick = 0; tick < TICKS; tick++) {
        double x = random_between(&random, 0, plan->options.width);
        move_unit(world, 2, x, random_between(&random, 0, plan->options.height), 4);
        step_world(world, 1);
        for (murk_mask kind = 0; kind < 2 && (tick == 5 || tick == 9); kind++) {
            mask_image mask = read_mask(world, kind);
            reference_add_mask(reference->shown[kind], mask,
                               (int)rint(plan->options.softness * plan->options.resolution),
                               tick == 5 ? 5 / 9.0 : 4 / 9.0);
            free(mask.texels);
        }
    }
    return world;
}

static void finish(random_scene *scene, murk_world *world) {
    free(scene->reference.shown[0]);
    free(scene->reference.shown[1]);
    murk_world_destroy(world);
}

static bool matches(murk_frame frame, int x, int y, reference_pixel expected, double tolerance) {
    double depth = depth_at(frame, x, y);
    bool same = depth == expected.depth || fabs(depth - expected.depth) <= 1e-4 * depth;
    for (int n = 0; n < 3; n++)
        same = same && fabs(pixel_at(frame, x, y)[n] - expected.color[n]) <= tolerance;
    return same && pixel_at(frame, x, y)[3] == 255;
}

/* A centre within 1/1000 pixel of a silhouette, or of a jump in colour, may take either side. */
static bool matches_across_an_edge(const reference_scene *reference, murk_frame frame, int x, int y,
                                   double tolerance) {
    for (int n = 0; n < 8; n++)
        if (matches(frame, x, y,
                    reference_at(reference, x + 0.5 + 1e-3 * cos(n * M_PI / 4 + 0.3),
                                 y + 0.5 + 1e-3 * sin(n * M_PI / 4 + 0.3)),
                    tolerance))
            return true;
    return false;
}

TEST(frames_match_the_reference) {
    static random_scene scene;
    size_t pixels = 0, drawn = 0, on_edges = 0;
    for (uint64_t seed = 0; seed < 120; seed++) {
        murk_world *world = play(&scene, seed, 1, MURK_SIMD_BEST);
        const reference_scene *reference = &scene.reference;
        murk_frame frame = draw(world, &reference->view, reference->image);
        double tolerance = reference->view.fog_of_war ? 2 : 1;
        for (int y = 0; y < frame.size.height; y++)
            for (int x = 0; x < frame.size.width; x++, pixels++) {
                reference_pixel expected = reference_at(reference, x + 0.5, y + 0.5);
                drawn += expected.surface >= 0;
                if (matches(frame, x, y, expected, tolerance))
                    continue;
                on_edges++;
                if (!matches_across_an_edge(reference, frame, x, y, tolerance))
                    stop_test(
                        "seed %d, pixel (%d, %d): red %d at depth %g, not %g at %g on surface %d",
                        (int)seed, x, y, pixel_at(frame, x, y)[0], depth_at(frame, x, y),
                        expected.color[0], expected.depth, expected.surface);
            }
        free_frame(frame);
        finish(&scene, world);
    }
    assert_true(drawn > pixels / 3 && on_edges < pixels / 500);
}

static murk_frame draw_with(uint64_t seed, int threads, murk_simd simd) {
    static random_scene scene;
    murk_world *world = play(&scene, seed, threads, simd);
    murk_ground ground = scene.reference.ground;
    ground.filter = (murk_filter)(seed % 3);
    assert_ok(murk_world_set_ground(world, &ground, &error));
    scene.reference.view.markers = true;
    murk_frame frame =
        draw(world, &scene.reference.view, (murk_size){scene.reference.image.width * 2 + 1, 131});
    finish(&scene, world);
    return frame;
}

TEST(frames_are_identical_on_all_threads_and_instruction_sets) {
    for (uint64_t seed = 0; seed < 150; seed++) {
        murk_frame expected = draw_with(seed, 1, MURK_SIMD_PORTABLE);
        for (murk_simd simd = MURK_SIMD_BEST; simd < MURK_SIMD_COUNT; simd++) {
            if (!murk_simd_supported(simd))
                continue;
            int threads = seed % 10 ? 1 + (int)simd % 2 : 3 + 3 * (int)simd;
            murk_frame frame = draw_with(seed, threads, simd);
            if (!same_frame(frame, expected))
                stop_test("seed %d differs with %s on %d threads", (int)seed, murk_simd_name(simd),
                          threads);
            free_frame(frame);
        }
        free_frame(expected);
    }
}

/* This guards against change, and holds other compilers and CPUs to the pixels of the first. */
TEST(frames_keep_their_hash) {
    uint64_t hash = 0;
    for (uint64_t seed = 0; seed < 60; seed++) {
        murk_frame frame = draw_with(seed, 2, MURK_SIMD_BEST);
        for (size_t n = 0; n < 4 * pixel_count(frame.size); n++)
            hash =
                hash * 1000003 + (uint64_t)frame.rgba[n] * 257 + ((const uint8_t *)frame.depth)[n];
        free_frame(frame);
    }
    assert_int_equal(hash, 0xda7be04469d222a1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_match_the_reference),
        cmocka_unit_test(frames_are_identical_on_all_threads_and_instruction_sets),
        cmocka_unit_test(frames_keep_their_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
