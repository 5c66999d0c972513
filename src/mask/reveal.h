/* The `seen_side` rule: a solid shows to some depth behind what is seen of its face. */
#pragma once

#include "mask/fill.h"
#include "mask/footprints.h"

/* `depth` is in snap steps. */
void murk_reveal_band(band_canvas *canvas, const sight_polygon *polygon,
                      const solid_footprints *footprints, int32_t depth);
