/* One thread owns a band: it fills every sight that reaches it onto a blank canvas, then stores
 * only the tiles that differ. */
#include "mask/masks.h"

#include "base/maths.h"
#include "base/parallel.h"
#include "mask/reveal.h"

#include <stdlib.h>
#include <string.h>

static bool canvas_init(band_canvas *canvas, size_t columns) {
    canvas->seen = murk_allocate_aligned(3 * columns * sizeof(bit_tile));
    canvas->touched = murk_allocate_aligned(columns * sizeof(bool));
    if (!canvas->seen || !canvas->touched)
        return false;
    canvas->outline_crossings = canvas->seen + columns;
    canvas->circle_crossings = canvas->seen + 2 * columns;
    return true;
}

bool murk_masks_init(live_masks *masks, murk_size size, const murk_world_options *options) {
    *masks = (live_masks){.reveal_depth = snap(options->reveal_depth, options->resolution),
                          .fill = CHOOSE_KERNEL(murk_fill_band, options->simd)};
    if (!murk_mask_pair_init(&masks->pair, size))
        return false;
    const tiled_bitmap *current = &masks->pair.masks[MURK_MASK_CURRENT];
    masks->occupied = calloc(tile_index(current, 0, current->bands), sizeof(bool));
    masks->canvases = calloc((size_t)options->threads, sizeof(band_canvas));
    bool ok = masks->occupied && masks->canvases;
    while (ok && masks->threads < options->threads)
        ok = canvas_init(&masks->canvases[masks->threads++], (size_t)current->columns + 1);
    return ok;
}

void murk_masks_free(live_masks *masks) {
    for (int n = 0; n < masks->threads; n++) {
        free(masks->canvases[n].seen);
        free(masks->canvases[n].touched);
    }
    free(masks->canvases);
    free(masks->occupied);
    murk_bins_free(&masks->bands);
    murk_footprints_free(&masks->footprints);
    murk_mask_pair_free(&masks->pair);
}

static bin_range bands_reached(const live_masks *masks, const unit_sight *sight) {
    if (sight->polygon.wedges.count == 0)
        return (bin_range){0};
    int margin = sight->polygon.faces.count ? masks->reveal_depth / TEXEL_STEPS + 2 : 0;
    int height = masks->pair.masks[MURK_MASK_CURRENT].size.height;
    int top = clamp_int(sight->outline.bounds.top - margin, 0, height);
    int bottom = clamp_int(sight->outline.bounds.bottom + margin, 0, height);
    return (bin_range){0, (uint16_t)(top / BIT_TILE), 1, (uint16_t)divide_up(bottom, BIT_TILE)};
}

static void store_tile(mask_pair *pair, size_t index, const bit_tile *seen, uint32_t tick) {
    tiled_bitmap *current = &pair->masks[MURK_MASK_CURRENT];
    tiled_bitmap *explored = &pair->masks[MURK_MASK_EXPLORED];
    if (memcmp(&current->tiles[index], seen, sizeof *seen) == 0)
        return;
    current->tiles[index] = *seen;
    current->changed_at[index] = tick;
    uint64_t fresh = 0, *rows = explored->tiles[index].rows;
    for (int row = 0; row < BIT_TILE; row++) {
        fresh |= seen->rows[row] & ~rows[row];
        rows[row] |= seen->rows[row];
    }
    if (fresh)
        explored->changed_at[index] = tick;
}

typedef struct {
    live_masks *masks;
    const unit_sight *sights;
    uint32_t tick;
} fill_job;

static void fill_band(void *context, size_t band, int worker) {
    const fill_job *job = context;
    live_masks *masks = job->masks;
    band_canvas canvas = masks->canvases[worker];
    canvas.top = (int32_t)band * BIT_TILE;
    for (size_t n = masks->bands.starts.items[band]; n < masks->bands.starts.items[band + 1]; n++) {
        const unit_sight *sight = &job->sights[masks->bands.entries.items[n]];
        masks->fill(&canvas, &sight->polygon, &sight->outline);
        murk_reveal_band(&canvas, &sight->polygon, &masks->footprints, masks->reveal_depth);
    }

    const tiled_bitmap *current = &masks->pair.masks[MURK_MASK_CURRENT];
    for (int column = 0; column < current->columns; column++) {
        size_t index = tile_index(current, column, (int)band);
        if (!canvas.touched[column] && !masks->occupied[index])
            continue;
        store_tile(&masks->pair, index, &canvas.seen[column], job->tick);
        masks->occupied[index] = canvas.touched[column];
        canvas.seen[column] = (bit_tile){{0}};
        canvas.touched[column] = false;
    }
}

bool murk_masks_fill(live_masks *masks, const unit_sight *sights, size_t count, uint32_t tick) {
    int bands = masks->pair.masks[MURK_MASK_CURRENT].bands;
    if (!murk_array_reserve(&masks->bands.ranges, count))
        return false;
    masks->bands.ranges.count = count;
    for (size_t n = 0; n < count; n++)
        masks->bands.ranges.items[n] = bands_reached(masks, &sights[n]);
    if (!murk_bins_sort(&masks->bands, 1, bands))
        return false;
    fill_job job = {masks, sights, tick};
    murk_parallel_for(masks->threads, (size_t)bands, 1, fill_band, &job);
    return true;
}
