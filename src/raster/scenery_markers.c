/* A unit's marker: a faceted post with a pointed cap. */
#include "raster/scenery.h"

#include "base/maths.h"

enum { SIDES = MARKER_TRIANGLES / 3, APEX = 2 * SIDES };

/* Radius and height, in marker radii. The foot is sunk so that it meets sloping ground. */
static const murk_point foot = {1.1, -0.6}, shoulder = {0.75, 1.3}, apex = {0, 1.9};

/* Two directions a side: to its first corner, then to its middle. */
static murk_point around(int half_sides) {
    static const double cosines[SIDES / 2 + 1] = {1, 0.9238795325112867, 0.7071067811865476,
                                                  0.3826834323650898, 0};
    int step = half_sides % (SIDES / 2);
    murk_point unit = {cosines[step], cosines[SIDES / 2 - step]};
    for (int quarter = half_sides / (SIDES / 2); quarter > 0; quarter--)
        unit = (murk_point){-unit.y, unit.x};
    return unit;
}

static int32_t add_facet_style(triangle_mesh *mesh, int side, murk_point low, murk_point high,
                               const murk_unit *unit) {
    murk_point outward = around(2 * side + 1);
    double rise = high.y - low.y, run = (low.x - high.x) * around(1).x;
    double tilt = rise / sqrt(rise * rise + run * run);
    return murk_mesh_add_style(mesh,
                               (surface_style){(float)(outward.x * tilt), (float)(outward.y * tilt),
                                               0, unit->color, unit->show == MURK_SHOW_ALWAYS});
}

static double radius_of(const map_layout *layout, const murk_unit *unit, double least) {
    double to_suit = max_double(0.4, max_double(layout->width, layout->height) / 200);
    return max_double(unit->radius > 0 ? unit->radius : to_suit, least);
}

murk_point3 murk_marker_tip(const scenery_builder *builder, const murk_unit *unit,
                            double least_radius) {
    return raised(builder, unit->at, apex.y * radius_of(builder->layout, unit, least_radius));
}

void murk_scenery_add_marker(const scenery_builder *builder, const murk_unit *unit,
                             double least_radius) {
    double radius = radius_of(builder->layout, unit, least_radius);
    murk_point3 base = raised(builder, unit->at, 0), vertices[APEX + 1];
    for (int n = 0; n <= APEX; n++) {
        murk_point ring = n < SIDES ? foot : n < APEX ? shoulder : apex;
        murk_point outward = around(2 * (n % SIDES));
        vertices[n] = (murk_point3){base.x + outward.x * ring.x * radius,
                                    base.y + outward.y * ring.x * radius, base.z + ring.y * radius};
    }
    mesh_triangle triangles[3 * SIDES], *triangle = triangles;
    for (int side = 0; side < SIDES; side++) {
        uint8_t low = (uint8_t)side, next_low = (uint8_t)((side + 1) % SIDES);
        uint8_t high = low + SIDES, next_high = next_low + SIDES;
        int32_t body = add_facet_style(builder->mesh, side, foot, shoulder, unit);
        int32_t cap = add_facet_style(builder->mesh, side, shoulder, apex, unit);
        *triangle++ = (mesh_triangle){{high, next_high, APEX}, cap};
        *triangle++ = (mesh_triangle){{low, next_low, high}, body};
        *triangle++ = (mesh_triangle){{next_low, next_high, high}, body};
    }
    murk_mesh_add(builder->mesh, vertices, APEX + 1, triangles, 3 * SIDES, false);
    mesh_end_cluster(builder->mesh);
}
