/* The peer's fog of war: Cairo fills the polygons on every core, and the masks are blended into one
 * texture. */
#pragma once

#include "workload.h"

/* One tick's visibility polygons. */
typedef struct {
    murk_point *corners;
    size_t starts[UNIT_COUNT + 1];
} polygon_set;

typedef struct peer_masks peer_masks;

peer_masks *peer_masks_create(int threads);
void peer_masks_destroy(peer_masks *masks);

/* Returns two bytes a texel: the shown `current` and `explored`. */
const uint8_t *peer_masks_step(peer_masks *masks, const polygon_set *polygons, int tick);
