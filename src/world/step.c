/* A tick: sight for the units that changed, then the masks, then the snapshots. */
#include "world/world.h"

#include "base/error.h"
#include "base/parallel.h"
#include "sight/faces.h"

static bool reveals_walls(const murk_world *world) {
    return world->settings.reveal_walls != MURK_REVEAL_NONE;
}

static bool refresh_occluders(murk_world *world) {
    if (!murk_occluders_build(&world->occluders, &world->layout) ||
        (reveals_walls(world) &&
         !murk_footprints_build(&world->masks.footprints, &world->layout, world->mask_size)))
        return false;
    for (size_t id = 0; id < world->units.count; id++)
        world->units.items[id].sees = false;
    world->occluders_stale = false;
    world->masks_stale = true;
    return true;
}

static sight_query query_for(const murk_unit *unit, double resolution) {
    return (sight_query){snap_position(unit->at, resolution), snap(unit->sight, resolution),
                         unit->fov, unit->fov < 360 ? unit->facing : 0};
}

static bool same_query(const sight_query *a, const sight_query *b) {
    return same_point(a->eye, b->eye) && a->range == b->range && a->fov == b->fov &&
           a->facing == b->facing;
}

static void find_stale_sights(murk_world *world) {
    world->stale_sights.count = 0;
    for (uint32_t id = 0; id < world->units.count; id++) {
        unit_slot *slot = &world->units.items[id];
        if (!slot->present || !murk_world_views_team(world, slot->unit.team)) {
            world->masks_stale |= slot->sees;
            slot->sees = false;
            world->sights.items[id].polygon.wedges.count = 0;
            continue;
        }
        sight_query query = query_for(&slot->unit, world->settings.resolution);
        if (!slot->sees || !same_query(&query, &slot->query)) {
            slot->query = query;
            world->stale_sights.items[world->stale_sights.count++] = id;
            world->masks_stale = true;
        }
    }
}

static void refresh_sight(void *context, size_t index, int worker) {
    murk_world *world = context;
    uint32_t id = world->stale_sights.items[index];
    unit_slot *slot = &world->units.items[id];
    unit_sight *sight = &world->sights.items[id];
    slot->sees =
        murk_visibility_polygon(&world->occluders, &slot->query, &world->envelopes[worker],
                                &sight->polygon) &&
        (!reveals_walls(world) || murk_find_seen_faces(&world->occluders, &sight->polygon)) &&
        murk_outline_trace(&sight->outline, &sight->polygon, world->mask_size);
}

static bool refresh_masks(murk_world *world) {
    if (world->occluders_stale && !refresh_occluders(world))
        return false;
    find_stale_sights(world);
    size_t count = world->stale_sights.count, threads = (size_t)world->settings.threads;
    murk_parallel_for(world->settings.threads, count, count / (16 * threads) + 1, refresh_sight,
                      world);
    for (size_t n = 0; n < count; n++)
        if (!world->units.items[world->stale_sights.items[n]].sees)
            return false;
    if (world->masks_stale)
        world->masks_stale = !murk_masks_fill(&world->masks, world->sights.items,
                                              world->sights.count, world->ticks + 1);
    return !world->masks_stale;
}

murk_status murk_world_step(murk_world *world, murk_error *error) {
    if (world->ticks == MURK_MAX_TICKS)
        return murk_refuse(error, "too many ticks: the limit is %d", MURK_MAX_TICKS);
    if (!refresh_masks(world))
        return murk_out_of_memory(error);
    int64_t time = murk_tick_time(world->ticks++, world->settings.fps);
    murk_snapshots_advance(&world->snapshots, &world->masks.pair, world->ticks, time);
    return MURK_OK;
}

murk_size murk_world_mask_size(const murk_world *world) {
    return world->mask_size;
}

static const tiled_bitmap *bitmap_of(const murk_world *world, murk_mask mask) {
    return &world->masks.pair.masks[mask != MURK_MASK_CURRENT];
}

void murk_world_read_mask(const murk_world *world, murk_mask mask, uint8_t *texels) {
    murk_bitmap_expand(bitmap_of(world, mask), texels);
}

bool murk_world_mask_holds(const murk_world *world, murk_mask mask, murk_point point) {
    const murk_world_options *map = &world->settings;
    if (!(point.x >= 0 && point.y >= 0 && point.x <= map->width && point.y <= map->height))
        return false;
    snap_point at = snap_position(point, map->resolution);
    return bitmap_holds(bitmap_of(world, mask),
                        min_int(at.x / TEXEL_STEPS, world->mask_size.width - 1),
                        min_int(at.y / TEXEL_STEPS, world->mask_size.height - 1));
}
