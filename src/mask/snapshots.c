#include "mask/snapshots.h"

#include "base/maths.h"

bool murk_snapshots_init(snapshot_set *snapshots, const mask_pair *live, int64_t period) {
    /* Being two behind makes the first tick fill both slots. */
    *snapshots = (snapshot_set){.period = period, .latest = -2, .shown = {live, live}};
    for (int slot = 0; slot < 2 && period > 0; slot++) {
        snapshots->shown[slot] = &snapshots->slots[slot];
        if (!murk_mask_pair_init(&snapshots->slots[slot], live->masks[0].size))
            return false;
    }
    return true;
}

void murk_snapshots_free(snapshot_set *snapshots) {
    murk_mask_pair_free(&snapshots->slots[0]);
    murk_mask_pair_free(&snapshots->slots[1]);
}

static void take(snapshot_set *snapshots, int64_t number, const mask_pair *live, uint32_t tick) {
    int slot = (int)(number & 1);
    for (int n = 0; n < 2; n++) {
        const tiled_bitmap *from = &live->masks[n];
        tiled_bitmap *to = &snapshots->slots[slot].masks[n];
        for (size_t tile = 0, count = tile_count(from); tile < count; tile++)
            if (from->changed_at[tile] > snapshots->taken_at[slot]) {
                to->tiles[tile] = from->tiles[tile];
                to->changed_at[tile] = tick;
            }
    }
    snapshots->taken_at[slot] = tick;
}

void murk_snapshots_advance(snapshot_set *snapshots, const mask_pair *live, uint32_t tick,
                            int64_t time) {
    if (snapshots->period == 0)
        return;
    int64_t number = time / snapshots->period;
    if (number > snapshots->latest + 1)
        take(snapshots, number - 1, live, tick);
    if (number > snapshots->latest)
        take(snapshots, number, live, tick);
    snapshots->latest = number;
    double progress = (double)(time % snapshots->period) / (double)snapshots->period;
    snapshots->weight = (float)(number & 1 ? progress : 1 - progress);
}
