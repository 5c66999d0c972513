/* What the hills leave in view. An eye off the map looks from the nearest point on it. */
#pragma once

#include "model/polygon.h"
#include "model/spans.h"
#include "model/terrain.h"

typedef struct {
    const map_terrain *terrain;
    murk_point eye; /* in texels */
    murk_point cells_a_texel;
    double z;
} viewpoint;

/* A ray that is followed outward, with the steepest rise to any edge that it has crossed. */
typedef struct {
    murk_point direction;    /* in cells, for each unit of progress */
    double next[3], step[3]; /* the progress at each kind of edge: upright, level and diagonal */
    double horizon;
} horizon_ray;

typedef struct {
    MURK_ARRAY(horizon_ray) rays;
    MURK_ARRAY(bool) clear;
    MURK_ARRAY(seen_face) faces;
} viewshed_scratch;

viewpoint murk_viewpoint(const map_terrain *terrain, double resolution, snap_point eye,
                         double eye_height);

/* Whether the ground at a point, given in snap steps, is in clear view. */
bool murk_in_clear_view(const viewpoint *view, murk_point point);

/* Lists the texels of `bounds` that are in the polygon's range and in clear view, and cuts the
 * polygon's faces to the stretches whose foot is. False when memory runs out. */
bool murk_viewshed(const viewpoint *view, texel_rect bounds, viewshed_scratch *scratch,
                   sight_polygon *polygon, span_list *spans);
