/* Each thread takes a band at a time and does everything to it while it is in cache. These are
 * plain threads because idle OpenMP ones spin, which would take time from llvmpipe's. */
#include "peer_masks.h"

#include <cairo.h>
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { BAND_ROWS = 256, BANDS = MASK_SIDE / BAND_ROWS, BAND_TEXELS = BAND_ROWS * MASK_SIDE };

typedef struct {
    cairo_t *cairo;
    uint8_t current[BAND_TEXELS], explored[BAND_TEXELS];
    uint8_t snapshots[2][BAND_TEXELS]; /* bit 0 is current, bit 1 explored */
} mask_band;

struct peer_masks {
    mask_band bands[BANDS];
    uint16_t shown[BANDS][BAND_TEXELS];
    int threads;
    atomic_int next_band;
    const polygon_set *polygons;
    int snapshot;
    bool first_tick, takes_snapshot;
    uint8_t weight; /* of the latest snapshot */
};

peer_masks *peer_masks_create(int threads) {
    peer_masks *masks = allocate(sizeof *masks);
    masks->threads = threads;
    masks->snapshot = -1;
    for (int n = 0; n < BANDS; n++) {
        cairo_surface_t *surface = cairo_image_surface_create_for_data(
            masks->bands[n].current, CAIRO_FORMAT_A8, MASK_SIDE, BAND_ROWS, MASK_SIDE);
        cairo_t *cairo = masks->bands[n].cairo = cairo_create(surface);
        cairo_surface_destroy(surface);
        cairo_set_antialias(cairo, CAIRO_ANTIALIAS_NONE);
        cairo_translate(cairo, 0, -n * BAND_ROWS);
        cairo_scale(cairo, RESOLUTION, RESOLUTION);
    }
    return masks;
}

void peer_masks_destroy(peer_masks *masks) {
    for (int n = 0; n < BANDS; n++)
        cairo_destroy(masks->bands[n].cairo);
    free(masks);
}

static void fill(mask_band *band, const polygon_set *polygons, double top, double bottom) {
    memset(band->current, 0, sizeof band->current);
    cairo_surface_mark_dirty(cairo_get_target(band->cairo));
    for (int unit = 0; unit < UNIT_COUNT; unit++) {
        const murk_point *first = polygons->corners + polygons->starts[unit];
        const murk_point *end = polygons->corners + polygons->starts[unit + 1];
        bool above = true, below = true;
        for (const murk_point *corner = first; corner < end; corner++) {
            above &= corner->y < top;
            below &= corner->y > bottom;
        }
        if (above || below)
            continue;
        for (const murk_point *corner = first; corner < end; corner++)
            cairo_line_to(band->cairo, corner->x, corner->y);
        cairo_fill(band->cairo);
    }
    cairo_surface_flush(cairo_get_target(band->cairo));
}

static void blend(const peer_masks *masks, mask_band *band, uint16_t *restrict shown) {
    uint8_t *latest = band->snapshots[masks->snapshot & 1];
    uint8_t *earlier = band->snapshots[~masks->snapshot & 1];
    for (int n = 0; n < BAND_TEXELS; n++)
        band->explored[n] |= band->current[n];
    if (masks->takes_snapshot)
        for (int n = 0; n < BAND_TEXELS; n++)
            latest[n] = (band->current[n] & 1) | (band->explored[n] & 2);
    if (masks->first_tick)
        memcpy(earlier, latest, BAND_TEXELS);
    uint8_t in = masks->weight, out = 255 - in;
    for (int n = 0; n < BAND_TEXELS; n++) {
        uint8_t current = (uint8_t)((latest[n] & 1 ? in : 0) + (earlier[n] & 1 ? out : 0));
        uint8_t explored = (uint8_t)((latest[n] & 2 ? in : 0) + (earlier[n] & 2 ? out : 0));
        shown[n] = (uint16_t)(current | explored << 8);
    }
}

static void *work_on_bands(void *context) {
    peer_masks *masks = context;
    const double band_height = (double)BAND_ROWS / RESOLUTION;
    for (int n; (n = masks->next_band++) < BANDS;) {
        fill(&masks->bands[n], masks->polygons, n * band_height, (n + 1) * band_height);
        blend(masks, &masks->bands[n], masks->shown[n]);
    }
    return NULL;
}

const uint8_t *peer_masks_step(peer_masks *masks, const polygon_set *polygons, int tick) {
    int64_t time = llrint(tick * 1e6 / TICKS_A_SECOND);
    masks->polygons = polygons;
    masks->first_tick = tick == 0;
    masks->takes_snapshot = time / BLEND_MICROSECONDS != masks->snapshot;
    masks->snapshot = (int)(time / BLEND_MICROSECONDS);
    masks->weight =
        (uint8_t)lrint(255.0 * (double)(time % BLEND_MICROSECONDS) / BLEND_MICROSECONDS);
    masks->next_band = 0;
    pthread_t helpers[BANDS];
    int helper_count = (masks->threads < BANDS ? masks->threads : BANDS) - 1;
    for (int n = 0; n < helper_count; n++)
        require(pthread_create(&helpers[n], NULL, work_on_bands, masks) == 0, "no thread");
    work_on_bands(masks);
    for (int n = 0; n < helper_count; n++)
        pthread_join(helpers[n], NULL);
    return (const uint8_t *)masks->shown;
}
