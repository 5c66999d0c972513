/* A visibility polygon's boundary, as the texels at which each row goes in or out. */
#pragma once

#include "mask/bitmap.h"
#include "model/polygon.h"

/* Row y, from `top` up to `bottom`, changes side at texel floor((start + y * step) / divisor). */
typedef struct {
    int32_t top, bottom, step, divisor;
    int64_t start;
} outline_edge;

typedef struct {
    texel_rect bounds; /* holds every seen texel */
    MURK_ARRAY(outline_edge) edges;
} texel_outline;

/* False when memory runs out. */
bool murk_outline_trace(texel_outline *outline, const sight_polygon *polygon, murk_size mask);
