/* The masks as they were at the last two multiples of the blend period. */
#pragma once

#include "mask/bitmap.h"

typedef struct {
    int64_t period; /* in microseconds; with 0, the live masks are shown */
    int64_t latest; /* the number of the last snapshot, which is in slot latest % 2 */
    mask_pair slots[2];
    uint32_t taken_at[2];
    const mask_pair *shown[2];
    float weight; /* of shown[1] */
} snapshot_set;

bool murk_snapshots_init(snapshot_set *snapshots, const mask_pair *live, int64_t period);
void murk_snapshots_free(snapshot_set *snapshots);

/* Call at every tick, once the live masks are filled. */
void murk_snapshots_advance(snapshot_set *snapshots, const mask_pair *live, uint32_t tick,
                            int64_t time);
