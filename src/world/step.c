/* A tick: sight for the units that changed, the masks, the rooms, memory, then the snapshots. */
#include "world/world.h"

#include "base/error.h"

static void find_stale_sights(murk_world *world) {
    int64_t time = next_tick_time(world);
    world->stale_sights.count = 0;
    for (size_t n = 0; n < world->active.count; n++) {
        uint32_t id = world->active.items[n];
        const unit_slot *slot = &world->units.items[id];
        unit_sight *sight = &world->sights.items[id];
        bool counts = (slot->present || time < slot->sees_until) &&
                      murk_world_views_team(world, slot->unit.team);
        bool stale = counts && !slot->sight_current;
        sight->changed |= stale || counts != sight->counts;
        sight->counts = counts;
        if (stale)
            world->stale_sights.items[world->stale_sights.count++] = id;
    }
    world->sights_computed = world->stale_sights.count;
}

/* Each part is safe to repeat, so a tick that runs out of memory can be tried again. */
static bool follow_changes(murk_world *world) {
    murk_world_sort_active(world);
    if (!murk_world_refresh_occluders(world))
        return false;
    find_stale_sights(world);
    if (!murk_world_compute_sights(world) ||
        !murk_masks_fill(&world->masks, world->sights.items, world->active.items,
                         world->active.count, world->ticks + 1) ||
        !murk_world_enter_rooms(world) ||
        !murk_fades_advance(&world->fades, next_tick_time(world), world->settings.threads,
                            world->settings.simd) ||
        !murk_world_remember(world))
        return false;
    world->changed = world->fades.fades.count > 0;
    murk_world_retire_units(world);
    return true;
}

static void regrow(murk_world *world) {
    int64_t cutoff = next_tick_time(world) - murk_microseconds(world->settings.regrow);
    if (world->masks.clocks.left_at && cutoff >= 0)
        murk_clocks_regrow(&world->masks.clocks, &world->masks.pair,
                           (uint32_t)murk_first_tick_from(cutoff + 1, world->settings.fps),
                           world->ticks + 1);
}

murk_status murk_world_step(murk_world *world, murk_error *error) {
    if (world->ticks == MURK_MAX_TICKS)
        return murk_refuse(error, "too many ticks: the limit is %d", MURK_MAX_TICKS);
    world->sights_computed = 0;
    if (world->changed && !follow_changes(world))
        return murk_out_of_memory(error);
    regrow(world);
    murk_snapshots_advance(&world->snapshots, &world->masks.pair, world->ticks + 1,
                           next_tick_time(world));
    world->ticks++;
    return MURK_OK;
}

void murk_world_explore(murk_world *world, const uint8_t *texels) {
    murk_masks_explore(&world->masks, texels, world->ticks + 1);
}

void murk_world_reset_fog(murk_world *world) {
    murk_masks_forget(&world->masks, world->ticks + 1);
    murk_fades_clear(&world->fades);
    for (size_t id = 0; id < world->rooms.rooms.count; id++) {
        world->rooms.rooms.items[id].entered = false;
        world->rooms.rooms.items[id].revealed_at = 0;
    }
    murk_world_forget(world);
    world->changed = true;
}
