/* Units, and whose sight counts. */
#include "world/world.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

murk_unit murk_unit_defaults(void) {
    return (murk_unit){.sight = 16, .fov = 360, .color = {0x3c, 0x82, 0xf0}};
}

static murk_status check_unit(const murk_unit *unit, double resolution, murk_error *error) {
    const double most = MURK_MAX_MAGNITUDE;
    MURK_TRY(murk_check_on_lattice("an x", unit->at.x, resolution, error));
    MURK_TRY(murk_check_on_lattice("a y", unit->at.y, resolution, error));
    MURK_TRY(murk_check_on_lattice("a sight", unit->sight, resolution, error));
    MURK_TRY(murk_check_range("sight", unit->sight, 0, INFINITY, error));
    MURK_TRY(murk_check_range("fov", unit->fov, 0, 360, error));
    MURK_TRY(murk_check_range("facing", unit->facing, -most, most, error));
    return murk_check_range("radius", unit->radius, 0, most, error);
}

murk_status murk_world_set_unit(murk_world *world, size_t id, const murk_unit *unit,
                                murk_error *error) {
    if (id >= MURK_MAX_UNITS)
        return murk_refuse(error, "too many units: the limit is %d", MURK_MAX_UNITS);
    MURK_TRY(check_unit(unit, world->settings.resolution, error));
    if (!murk_array_reserve(&world->units, id + 1) || !murk_array_reserve(&world->sights, id + 1) ||
        !murk_array_reserve(&world->stale_sights, id + 1))
        return murk_out_of_memory(error);
    while (world->units.count <= id) {
        world->units.items[world->units.count++] = (unit_slot){0};
        world->sights.items[world->sights.count++] = (unit_sight){0};
    }
    world->units.items[id].unit = *unit;
    world->units.items[id].present = true;
    return MURK_OK;
}

void murk_world_remove_unit(murk_world *world, size_t id) {
    if (id < world->units.count)
        world->units.items[id].present = false;
}

static int compare_teams(const void *a, const void *b) {
    return MURK_ORDER(*(const int *)a, *(const int *)b);
}

murk_status murk_world_set_viewer(murk_world *world, const int *teams, size_t team_count,
                                  murk_error *error) {
    if (!murk_array_reserve(&world->viewer, team_count))
        return murk_out_of_memory(error);
    for (size_t n = 0; n < team_count; n++)
        world->viewer.items[n] = teams[n];
    world->viewer.count = team_count;
    murk_array_sort(&world->viewer, compare_teams);
    return MURK_OK;
}

bool murk_world_views_team(const murk_world *world, int team) {
    return bsearch(&team, world->viewer.items, world->viewer.count, sizeof team, compare_teams);
}

static const sight_polygon *polygon_of(const murk_world *world, size_t id) {
    bool sees = id < world->units.count && world->units.items[id].sees;
    return sees ? &world->sights.items[id].polygon : NULL;
}

bool murk_world_unit_buried(const murk_world *world, size_t id) {
    const sight_polygon *polygon = polygon_of(world, id);
    return polygon && polygon->wedges.count == 0;
}

size_t murk_world_unit_polygon(const murk_world *world, size_t id, murk_point *corners,
                               size_t capacity) {
    const sight_polygon *polygon = polygon_of(world, id);
    return polygon ? murk_polygon_corners(polygon, world->settings.resolution, corners, capacity)
                   : 0;
}
