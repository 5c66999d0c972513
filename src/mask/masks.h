/* The live masks: `current` is refilled from the units' polygons and gathered into `explored`. */
#pragma once

#include "base/bins.h"
#include "mask/fill.h"
#include "mask/footprints.h"

/* One unit's sight, ready to fill. */
typedef struct {
    sight_polygon polygon;
    texel_outline outline;
} unit_sight;

typedef struct {
    mask_pair pair;
    solid_footprints footprints;
    int32_t reveal_depth; /* in snap steps */
    bool *occupied;       /* for each tile of `current`, whether it may hold anything */
    bin_set bands;        /* the sights that reach each band */
    band_canvas *canvases;
    int threads;
    murk_fill_band *fill;
} live_masks;

bool murk_masks_init(live_masks *masks, murk_size size, const murk_world_options *options);
void murk_masks_free(live_masks *masks);

/* `tick` counts from 1, and stamps the tiles that change. False, with nothing changed, when memory
 * runs out. */
bool murk_masks_fill(live_masks *masks, const unit_sight *sights, size_t count, uint32_t tick);
