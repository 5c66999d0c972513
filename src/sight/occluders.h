/* Everything that blocks sight, snapped and indexed. */
#pragma once

#include "model/layout.h"
#include "model/polygon.h"
#include "sight/box_tree.h"

typedef struct {
    snap_point from, to; /* never equal */
    int32_t owner;       /* a solid, or OWNER_THIN_WALL */
    bool one_sided;      /* blocks only eyes that see it run the way angles grow */
} occluder;

typedef struct {
    const map_layout *layout;
    MURK_ARRAY(occluder) segments; /* in the order of the tree's leaves */
    box_tree tree;
    box_tree outlines; /* one box for each solid outline, by its number as a solid */
} occluder_set;

/* Replaces whatever the set held. The layout must outlive it. */
bool murk_occluders_build(occluder_set *set, const map_layout *layout);
void murk_occluders_free(occluder_set *set);

/* Whether a solid holds the spot an infinitesimal step from a point along a direction, and an even
 * smaller turn past it. That spot is on no edge, so there is always an answer. */
bool murk_occluders_bury(const occluder_set *set, snap_point point, snap_point direction);
