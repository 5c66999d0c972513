/* What the viewer knows of the things that can change, which is all that may be drawn of them. */
#include "world/world.h"

static bool in_current(const murk_world *world, murk_point point) {
    return murk_world_mask_holds(world, MURK_MASK_CURRENT, point);
}

/* Whether the ground just before or behind any part of a wall is seen, a texel's length at a time.
 */
static bool in_sight(const murk_world *world, const murk_wall *wall) {
    double texel = 1 / world->settings.resolution;
    for (size_t n = 0; !wall->open && n < wall_segment_count(wall); n++) {
        murk_point from = wall_point(wall, n), to = wall_point(wall, n + 1);
        double length = distance_between(from, to);
        for (int stops = (int)ceil(length / texel), stop = 0; stop < stops; stop++) {
            double t = (stop + 0.5) / stops, aside = 0.75 * texel / length;
            murk_point on = {mix(from.x, to.x, t), mix(from.y, to.y, t)};
            murk_point off = {(from.y - to.y) * aside, (to.x - from.x) * aside};
            if (in_current(world, (murk_point){on.x + off.x, on.y + off.y}) ||
                in_current(world, (murk_point){on.x - off.x, on.y - off.y}))
                return true;
        }
    }
    return false;
}

static bool remember_wall(murk_world *world, size_t id) {
    const murk_wall *wall = &world->layout.walls.items[id];
    wall_memory *memory = &world->wall_memories.items[id];
    if (memory->current && wall->show == MURK_SHOW_LAST_SEEN)
        return true;
    if (in_sight(world, wall))
        return memory->current = memory->current || murk_replace_wall(&memory->wall, wall);
    memory->current = false;
    memory->wall.open |= memory->wall.show != MURK_SHOW_LAST_SEEN || in_sight(world, &memory->wall);
    return true;
}

static void remember_unit(murk_world *world, unit_slot *slot) {
    if (slot->present && !murk_world_views_team(world, slot->unit.team) &&
        in_current(world, slot->unit.at)) {
        slot->spotted_at = slot->spotted_at < 0 ? world->ticks : slot->spotted_at;
        slot->remembered = true;
        slot->last_seen = slot->unit;
        slot->last_seen.polygon = NULL;
        slot->last_seen.polygon_count = 0;
    } else if (slot->remembered) {
        slot->remembered =
            slot->last_seen.show == MURK_SHOW_LAST_SEEN && !in_current(world, slot->last_seen.at);
    }
}

bool murk_world_remember(murk_world *world) {
    for (size_t n = 0; n < world->layout.changeable.count; n++)
        if (!remember_wall(world, world->layout.changeable.items[n]))
            return false;
    for (size_t n = 0; n < world->active.count; n++)
        remember_unit(world, &world->units.items[world->active.items[n]]);
    return true;
}

void murk_world_forget(murk_world *world) {
    for (size_t id = 0; id < world->wall_memories.count; id++) {
        world->wall_memories.items[id].wall.open = true;
        world->wall_memories.items[id].current = false;
    }
    for (size_t n = 0; n < world->active.count; n++)
        world->units.items[world->active.items[n]].remembered = false;
}

bool murk_world_shown_wall(const murk_world *world, const murk_view *view, size_t id,
                           murk_wall *wall) {
    *wall = world->layout.walls.items[id];
    if (view->fog_of_war && wall->show != MURK_SHOW_ALWAYS)
        *wall = world->wall_memories.items[id].wall;
    return !wall->open && (view->markers || wall_is_closed(wall));
}

bool murk_world_shown_unit(const murk_world *world, const murk_view *view, size_t id,
                           murk_unit *unit) {
    const unit_slot *slot = &world->units.items[id];
    bool known = !view->fog_of_war || slot->unit.show == MURK_SHOW_ALWAYS ||
                 murk_world_views_team(world, slot->unit.team);
    *unit = known ? slot->unit : slot->last_seen;
    /* The viewer's own units stay clear of the shroud, which trails behind the fast ones. */
    unit->show = known ? MURK_SHOW_ALWAYS : unit->show;
    return view->markers && (known ? slot->present : slot->remembered);
}
