/* Keeps the occluders in step with the walls, and works out what units see. */
#include "world/world.h"

#include "base/parallel.h"
#include "sight/faces.h"

/* A change this near a wall, in snap steps, can alter the bridges at its joints. */
enum { JOINT_MARGIN = 8 };

static bool reveals_walls(const murk_world *world) {
    return world->settings.reveal_walls != MURK_REVEAL_NONE;
}

static bool in_range(const sight_polygon *polygon, snap_box place) {
    place = box_grown(place, JOINT_MARGIN);
    snap_point eye = polygon->eye;
    snap_point gap = {max_int(max_int(eye.x - place.reach[0], -eye.x - place.reach[2]), 0),
                      max_int(max_int(eye.y - place.reach[1], -eye.y - place.reach[3]), 0)};
    return dot(gap, gap) <= (int64_t)polygon->range * polygon->range;
}

static bool refresh_footprints(murk_world *world) {
    solid_footprints *footprints = &world->masks.footprints;
    bool all = world->map_changed;
    bool ok = !all || murk_footprints_of_tiles(footprints, &world->layout, world->mask_size);
    for (size_t n = 0; ok && n < (all ? world->layout.walls.count : world->changed_walls.count);
         n++)
        ok = murk_footprint_of_wall(footprints, &world->layout,
                                    all ? n : world->changed_walls.items[n], world->mask_size);
    return ok;
}

bool murk_world_refresh_occluders(murk_world *world) {
    if (!world->map_changed && world->changed_walls.count == 0)
        return true;
    if ((world->map_changed && !murk_occluders_build(&world->occluders, LAYER_FIXED)) ||
        !murk_occluders_build(&world->occluders, LAYER_CHANGEABLE) ||
        (reveals_walls(world) && !refresh_footprints(world)))
        return false;
    for (size_t n = 0; n < world->active.count; n++) {
        uint32_t id = world->active.items[n];
        unit_slot *slot = &world->units.items[id];
        if (slot->unit.flying || slot->unit.polygon)
            continue;
        slot->sight_current &= !world->map_changed;
        for (size_t k = 0; slot->sight_current && k < world->changed_places.count; k++)
            slot->sight_current =
                !in_range(&world->sights.items[id].polygon, world->changed_places.items[k]);
    }
    world->map_changed = false;
    world->changed_walls.count = world->changed_places.count = 0;
    return true;
}

static viewpoint viewpoint_of(const murk_world *world, const murk_unit *unit) {
    double resolution = world->settings.resolution;
    return murk_viewpoint(&world->terrain, resolution, snap_position(unit->at, resolution),
                          unit->eye_height);
}

/* The caller's polygon is a stencil over sight that covers the whole mask. */
static bool take_given_sight(const murk_world *world, const murk_unit *unit,
                             worker_scratch *scratch, unit_sight *sight) {
    murk_size mask = world->mask_size;
    sight_query everything = {
        .range = (mask.width + mask.height) * TEXEL_STEPS, .fov = 360, .flying = true};
    sight->stencilled = true;
    if (!murk_visibility_polygon(&world->occluders, &everything, &scratch->sight,
                                 &sight->polygon) ||
        !murk_outline_trace(&sight->outline, &sight->polygon, mask) ||
        !murk_spans_of_outline(&sight->stencil, unit->polygon, unit->polygon_count,
                               world->settings.resolution, mask))
        return false;
    sight->outline.bounds = murk_spans_bounds(&sight->stencil);
    return true;
}

static bool work_out_sight(const murk_world *world, const murk_unit *unit, worker_scratch *scratch,
                           unit_sight *sight) {
    double resolution = world->settings.resolution;
    sight_query query = {snap_position(unit->at, resolution), snap(unit->sight, resolution),
                         unit->fov, unit->facing, unit->flying};
    if (!murk_visibility_polygon(&world->occluders, &query, &scratch->sight, &sight->polygon) ||
        (reveals_walls(world) && !murk_find_seen_faces(&world->occluders, &sight->polygon)) ||
        !murk_outline_trace(&sight->outline, &sight->polygon, world->mask_size))
        return false;
    sight->stencilled = world->terrain.blocks_sight && !unit->flying;
    if (!sight->stencilled)
        return true;
    viewpoint view = viewpoint_of(world, unit);
    return murk_cut_faces_to_view(&view, &sight->polygon) &&
           murk_viewshed(&view, &sight->polygon, sight->outline.bounds, &scratch->viewshed,
                         &sight->stencil);
}

static void compute_sight(void *context, size_t index, int worker) {
    murk_world *world = context;
    uint32_t id = world->stale_sights.items[index];
    unit_slot *slot = &world->units.items[id];
    slot->sight_current = (slot->unit.polygon ? take_given_sight : work_out_sight)(
        world, &slot->unit, &world->scratch[worker], &world->sights.items[id]);
}

bool murk_world_compute_sights(murk_world *world) {
    size_t count = world->stale_sights.count, threads = (size_t)world->settings.threads;
    murk_parallel_for(world->settings.threads, count, count / (16 * threads) + 1, compute_sight,
                      world);
    for (size_t n = 0; n < count; n++)
        if (!world->units.items[world->stale_sights.items[n]].sight_current)
            return false;
    return true;
}

bool murk_world_unit_sees(const murk_world *world, size_t id, murk_point point) {
    const murk_unit *unit = &world->units.items[id].unit;
    const unit_sight *sight = &world->sights.items[id];
    snap_point at = snap_position(point, world->settings.resolution);
    if (unit->polygon)
        return murk_spans_hold(&sight->stencil, at.x >> TEXEL_SHIFT, at.y >> TEXEL_SHIFT);
    if (!murk_polygon_holds(&sight->polygon, at))
        return false;
    viewpoint view = viewpoint_of(world, unit);
    return !sight->stencilled || murk_in_clear_view(&view, (murk_point){at.x, at.y});
}

segment_stops murk_world_stops(const murk_world *world, murk_point from, murk_point to) {
    double first = 0, last = 1;
    for (int axis = 0; axis < 2; axis++) {
        double start = axis ? from.y : from.x, change = (axis ? to.y : to.x) - start;
        double extent = axis ? world->settings.height : world->settings.width;
        if (change != 0) {
            first = max_double(first, min_double(-start / change, (extent - start) / change));
            last = min_double(last, max_double(-start / change, (extent - start) / change));
        } else if (start < 0 || start > extent) {
            last = -1;
        }
    }
    segment_stops stops = {mix_points(from, to, first), mix_points(from, to, last), 0};
    if (first < last)
        stops.count =
            (int)ceil(distance_between(stops.from, stops.to) * world->settings.resolution);
    return stops;
}

static bool hills_show_any(const murk_world *world, const murk_unit *unit,
                           const murk_point ends[2]) {
    double steps = world->settings.resolution * TEXEL_STEPS;
    snap_point eye = snap_position(unit->at, world->settings.resolution);
    segment_stops stops = murk_world_stops(
        world, (murk_point){(eye.x + ends[0].x) / steps, (eye.y + ends[0].y) / steps},
        (murk_point){(eye.x + ends[1].x) / steps, (eye.y + ends[1].y) / steps});
    viewpoint view = viewpoint_of(world, unit);
    for (int n = 0; n < stops.count; n++)
        if (murk_in_clear_view(
                &view, (murk_point){stop_at(stops, n).x * steps, stop_at(stops, n).y * steps}))
            return true;
    return false;
}

bool murk_world_unit_sees_segment(const murk_world *world, size_t id, murk_point from,
                                  murk_point to) {
    const murk_unit *unit = &world->units.items[id].unit;
    const unit_sight *sight = &world->sights.items[id];
    if (unit->polygon) {
        segment_stops stops = murk_world_stops(world, from, to);
        for (int n = 0; n < stops.count; n++)
            if (murk_world_unit_sees(world, id, stop_at(stops, n)))
                return true;
        return false;
    }
    snap_point a = snap_position(from, world->settings.resolution),
               b = snap_position(to, world->settings.resolution);
    murk_point ends[2];
    for (size_t wedge = 0; wedge < sight->polygon.wedges.count; wedge++)
        if (murk_stretch_in_wedge(&sight->polygon, wedge, a, b, ends) &&
            (!sight->stencilled || hills_show_any(world, unit, ends)))
            return true;
    return false;
}
