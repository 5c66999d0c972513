/* Fills a polygon into one band of tiles. */
#pragma once

#include "base/kernel.h"
#include "mask/outline.h"

/* Each array has one entry for each column of tiles, and one more for crossings at the right edge.
 * All are zero between bands. */
typedef struct {
    int32_t top; /* the band's first row */
    bit_tile *seen;
    bool *touched;
    bit_tile *outline_crossings, *circle_crossings;
} band_canvas;

typedef void murk_fill_band(band_canvas *canvas, const sight_polygon *polygon,
                            const texel_outline *outline);
DECLARE_KERNEL(murk_fill_band);
