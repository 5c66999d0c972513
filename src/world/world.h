/* What a world holds: the user's walls and units, and each stage's state. */
#pragma once

#include "mask/masks.h"
#include "mask/shown.h"
#include "model/terrain.h"
#include "raster/raster.h"
#include "sight/visibility.h"

typedef struct {
    murk_unit unit;
    bool present;
    bool sees;         /* its sight is part of the masks */
    sight_query query; /* what that sight was worked out for */
} unit_slot;

struct murk_world {
    murk_world_options settings;
    murk_size mask_size;
    uint32_t ticks; /* run so far */

    map_layout layout;
    map_terrain terrain;
    MURK_ARRAY(unit_slot) units;
    MURK_ARRAY(unit_sight) sights; /* one for each slot */
    MURK_ARRAY(int) viewer;        /* sorted */

    occluder_set occluders;
    bool occluders_stale, masks_stale;
    MURK_ARRAY(uint32_t) stale_sights;
    sight_envelope *envelopes; /* one for each thread */
    live_masks masks;
    snapshot_set snapshots;
    shown_masks shown;

    /* The ground and solids come first in the mesh, then the thin walls, then the units. */
    triangle_mesh mesh;
    mesh_mark after_solids, after_thin_walls;
    bool solids_meshed, thin_walls_meshed;
    bin_set tile_bins;
    surface_tile *tiles; /* one for each thread */
};

bool murk_world_views_team(const murk_world *world, int team);
