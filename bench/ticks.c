#include "ticks.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { TICKS = 100, LEVEL_SIDE = 5000 };

static murk_error error;

static void check(murk_status status) {
    require(status == MURK_OK, error.message);
}

static double moving_tick(murk_world *world, int count) {
    double total = 0;
    for (int tick = 0; tick <= count; tick++) {
        double began = milliseconds();
        workload_move_units(world, tick);
        check(murk_world_step(world, &error));
        total += tick ? milliseconds() - began : 0;
    }
    return total / count;
}

/* The units are set again each tick, as a game would, and with a door, that is toggled. */
static double still_tick(murk_world *world, const size_t *door) {
    static murk_unit units[UNIT_COUNT];
    for (size_t id = 0; id < UNIT_COUNT; id++)
        units[id] = *murk_world_unit(world, id);
    double began = milliseconds();
    for (int tick = 0; tick < TICKS; tick++) {
        for (size_t id = 0; id < UNIT_COUNT; id++)
            check(murk_world_set_unit(world, id, &units[id], &error));
        if (door)
            check(murk_world_open_wall(world, *door, tick % 2 == 0, &error));
        check(murk_world_step(world, &error));
    }
    return (milliseconds() - began) / TICKS;
}

static void time_a_door(murk_world *world, double moving) {
    const murk_point ends[2] = {{200, 255}, {200, 257}};
    murk_wall wall = murk_wall_defaults();
    wall.points = ends;
    wall.point_count = 2;
    size_t door, in_range = 0;
    check(murk_world_add_wall(world, &wall, &door, &error));
    double toggling = still_tick(world, &door);
    for (size_t id = 0; id < UNIT_COUNT; id++) {
        const murk_unit *unit = murk_world_unit(world, id);
        in_range += hypot(unit->at.x - 200, fmax(fabs(unit->at.y - 256) - 1, 0)) <= unit->sight;
    }
    printf("%-26s %7.3f %6.1f%%  (%zu units worked out again, of %zu in range)\n", "a door toggles",
           toggling, 100 * toggling / moving, murk_world_sights_computed(world), in_range);
    require(murk_world_sights_computed(world) == in_range, "the door disturbed units out of range");
}

/* The slowest tick and frame while one wave crosses a room as large as the level. */
static double slowest_wave_frame(murk_simd simd) {
    murk_world_options options = murk_world_defaults();
    options.width = options.height = LEVEL_SIDE;
    options.simd = simd;
    murk_world *world;
    check(murk_world_create(&options, &world, &error));
    murk_room room = {
        (murk_point[]){{0, 0}, {LEVEL_SIDE, 0}, {LEVEL_SIDE, LEVEL_SIDE}, {0, LEVEL_SIDE}},
        .point_count = 4};
    check(murk_world_add_room(world, &room, NULL, &error));
    murk_frame frame = {{IMAGE_WIDTH, IMAGE_HEIGHT},
                        .rgba = allocate((size_t)IMAGE_WIDTH * IMAGE_HEIGHT * 4)};
    murk_view view = murk_view_defaults(world, frame.size);
    murk_room_reveal wave = {MURK_ROOM_WAVE, .from = {2000, 2000}, .speed = 2500, .threshold = 0.5};
    double slowest = 0;
    for (int tick = 0; tick < 60; tick++) {
        double began = milliseconds();
        if (tick == 1)
            check(murk_world_reveal_room(world, 0, &wave, &error));
        check(murk_world_step(world, &error));
        check(murk_world_render(world, &view, &frame, &error));
        slowest = tick ? fmax(slowest, milliseconds() - began) : 0;
    }
    require(murk_world_share_seen(world, MURK_MASK_CURRENT) == 1, "the wave did not finish");
    free(frame.rgba);
    murk_world_destroy(world);
    return slowest;
}

void time_ticks(const workload *work, murk_simd simd) {
    murk_world *world = workload_world(work, 0, simd);
    double moving = moving_tick(world, TICKS), still = still_tick(world, NULL);
    printf("\n%-26s %7s %7s\n", "a tick in which", "ms", "share");
    printf("%-26s %7.3f %6.1f%%\n", "all units move", moving, 100.0);
    printf("%-26s %7.3f %6.1f%%\n", "nothing moves", still, 100 * still / moving);
    time_a_door(world, moving);
    murk_ground hills = workload_ground(work);
    hills.blocks_sight = true;
    check(murk_world_set_ground(world, &hills, &error));
    printf("%-26s %7.3f\n", "all move, and hills block", moving_tick(world, 10));
    murk_world_destroy(world);
    printf("\nThe slowest 1080p frame of a wave over %dx%d tiles: %.1f ms\n", LEVEL_SIDE,
           LEVEL_SIDE, slowest_wave_frame(simd));
}
