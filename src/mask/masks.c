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
    *masks = (live_masks){.reveal = options->reveal_walls,
                          .reveal_depth = snap(options->reveal_depth, options->resolution),
                          .fill = CHOOSE_KERNEL(murk_fill_band, options->simd)};
    if (!murk_mask_pair_init(&masks->pair, size))
        return false;
    const tiled_bitmap *current = &masks->pair.masks[MURK_MASK_CURRENT];
    masks->occupied = calloc(tile_count(current), sizeof(bool));
    masks->stale = calloc((size_t)current->bands, sizeof(bool));
    masks->canvases = calloc((size_t)options->threads, sizeof(band_canvas));
    bool ok = masks->occupied && masks->stale && masks->canvases &&
              murk_clocks_init(&masks->clocks, current, options->keeps_heat,
                               options->regrow < MURK_MAX_MAGNITUDE);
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
    free(masks->stale);
    free(masks->whole_solids.items);
    murk_clocks_free(&masks->clocks);
    murk_bins_free(&masks->bands);
    murk_footprints_free(&masks->footprints);
    murk_mask_pair_free(&masks->pair);
}

static bin_range bands_reached(const live_masks *masks, const unit_sight *sight) {
    if (!sight->counts || sight->polygon.wedges.count == 0)
        return (bin_range){0};
    int margin = sight->polygon.faces.count ? masks->reveal_depth / TEXEL_STEPS + 2 : 0;
    int height = masks->pair.masks[MURK_MASK_CURRENT].size.height;
    int top = clamp_int(sight->outline.bounds.top - margin, 0, height);
    int bottom = clamp_int(sight->outline.bounds.bottom + margin, 0, height);
    return (bin_range){0, (uint16_t)(top / BIT_TILE), 1, (uint16_t)divide_up(bottom, BIT_TILE)};
}

static void store_tile(live_masks *masks, size_t index, const bit_tile *seen, uint32_t tick) {
    tiled_bitmap *current = &masks->pair.masks[MURK_MASK_CURRENT];
    tiled_bitmap *explored = &masks->pair.masks[MURK_MASK_EXPLORED];
    if (memcmp(&current->tiles[index], seen, sizeof *seen) != 0) {
        murk_clocks_note(&masks->clocks, index, &current->tiles[index], seen, tick);
        current->tiles[index] = *seen;
        current->changed_at[index] = tick;
    }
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
    const uint32_t *ids;
    uint32_t tick;
} fill_job;

static void fill_band(void *context, size_t band, int worker) {
    const fill_job *job = context;
    live_masks *masks = job->masks;
    if (!masks->stale[band])
        return;
    masks->stale[band] = false;
    band_canvas canvas = masks->canvases[worker];
    canvas.top = (int32_t)band * BIT_TILE;
    for (size_t n = masks->bands.starts.items[band]; n < masks->bands.starts.items[band + 1]; n++) {
        const unit_sight *sight = &job->sights[job->ids[masks->bands.entries.items[n]]];
        masks->fill(&canvas, sight);
        if (masks->reveal == MURK_REVEAL_SEEN_SIDE)
            murk_reveal_seen_sides(&canvas, &sight->polygon, &masks->footprints,
                                   masks->reveal_depth);
    }
    const uint32_t *solids = masks->whole_solids.items;
    for (size_t n = 0; n < masks->whole_solids.count; n++)
        if (n == 0 || solids[n] != solids[n - 1])
            murk_reveal_whole(&canvas, murk_footprint(&masks->footprints, (int32_t)solids[n]));

    const tiled_bitmap *current = &masks->pair.masks[MURK_MASK_CURRENT];
    for (int column = 0; column < current->columns; column++) {
        size_t index = tile_index(current, column, (int)band);
        if (!canvas.touched[column] && !masks->occupied[index])
            continue;
        store_tile(masks, index, &canvas.seen[column], job->tick);
        masks->occupied[index] = canvas.touched[column];
        canvas.seen[column] = (bit_tile){{0}};
        canvas.touched[column] = false;
    }
}

static bool list_whole_solids(live_masks *masks, const unit_sight *sights, const uint32_t *ids,
                              size_t count) {
    masks->whole_solids.count = 0;
    for (size_t k = 0; k < count; k++) {
        const unit_sight *sight = &sights[ids[k]];
        for (size_t n = 0; sight->counts && n < sight->polygon.faces.count; n++) {
            int32_t solid = sight->polygon.faces.items[n].solid;
            if (murk_footprint(&masks->footprints, solid).count &&
                !murk_array_push(&masks->whole_solids, (uint32_t)solid))
                return false;
        }
    }
    murk_array_sort(&masks->whole_solids, murk_compare_ids);
    /* A solid may reach any band. */
    memset(masks->stale, true, (size_t)masks->pair.masks[0].bands);
    return true;
}

static void mark_stale(live_masks *masks, bin_range bands) {
    for (int band = bands.top; band < bands.bottom; band++)
        masks->stale[band] = true;
}

bool murk_masks_fill(live_masks *masks, unit_sight *sights, const uint32_t *ids, size_t count,
                     uint32_t tick) {
    if (!murk_array_reserve(&masks->bands.ranges, count))
        return false;
    masks->bands.ranges.count = count;
    for (size_t n = 0; n < count; n++) {
        unit_sight *sight = &sights[ids[n]];
        if (sight->changed) {
            mark_stale(masks, sight->bands);
            mark_stale(masks, sight->bands = bands_reached(masks, sight));
            sight->changed = false;
        }
        masks->bands.ranges.items[n] = sight->bands;
    }
    int bands = masks->pair.masks[MURK_MASK_CURRENT].bands;
    if (!murk_bins_sort(&masks->bands, 1, bands) || (masks->reveal == MURK_REVEAL_WHOLE_OBJECT &&
                                                     !list_whole_solids(masks, sights, ids, count)))
        return false;
    fill_job job = {masks, sights, ids, tick};
    murk_parallel_for(masks->threads, (size_t)bands, 1, fill_band, &job);
    return true;
}

void murk_masks_invalidate(live_masks *masks) {
    const tiled_bitmap *current = &masks->pair.masks[MURK_MASK_CURRENT];
    memset(masks->stale, true, (size_t)current->bands);
    for (size_t tile = 0; tile < tile_count(current); tile++)
        masks->occupied[tile] = current->changed_at[tile] != 0;
}

void murk_masks_explore(live_masks *masks, const uint8_t *texels, uint32_t tick) {
    tiled_bitmap *explored = &masks->pair.masks[MURK_MASK_EXPLORED];
    for (int y = 0; y < explored->size.height; y++)
        for (int column = 0; column < explored->columns; column++) {
            uint64_t word = 0;
            for (int x = 0; x < min_int(BIT_TILE, explored->size.width - column * BIT_TILE); x++)
                word |= (uint64_t)(*texels++ >> 7) << x;
            if (!word)
                continue;
            size_t tile = tile_index(explored, column, y / BIT_TILE);
            explored->tiles[tile].rows[y % BIT_TILE] |= word;
            explored->changed_at[tile] = tick;
            murk_clocks_leave(&masks->clocks, tile, y % BIT_TILE, word, tick);
        }
}

void murk_masks_forget(live_masks *masks, uint32_t tick) {
    tiled_bitmap *explored = &masks->pair.masks[MURK_MASK_EXPLORED];
    for (size_t tile = 0; tile < tile_count(explored); tile++)
        if (explored->changed_at[tile]) {
            explored->tiles[tile] = (bit_tile){{0}};
            explored->changed_at[tile] = tick;
        }
    murk_masks_invalidate(masks);
}
