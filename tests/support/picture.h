/* Frames drawn by the library, for tests to look into. */
#pragma once

#include "support/plan.h"

murk_frame blank_frame(murk_size size);
murk_frame draw(murk_world *world, const murk_view *view, murk_size size);
void free_frame(murk_frame frame);

/* From straight above, with no light and no markers. */
murk_view plain_view(const murk_world *world, murk_size size);

static inline const uint8_t *pixel_at(murk_frame frame, int x, int y) {
    return frame.rgba + 4 * ((size_t)y * (size_t)frame.size.width + (size_t)x);
}

static inline float depth_at(murk_frame frame, int x, int y) {
    return frame.depth[(size_t)y * (size_t)frame.size.width + (size_t)x];
}

bool same_frame(murk_frame a, murk_frame b);
void step_world(murk_world *world, int ticks);
void move_unit(murk_world *world, size_t id, double x, double y, double sight);
