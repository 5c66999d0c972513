/* The two snapshots that the picture fades between, laid out for sampling.
 *
 * A texel has four planes: `current` in slots 0 and 1, then `explored` in slots 0 and 1. The
 * snapshots take turns in the slots, so a new one leaves half the planes as they were, and the
 * frames between snapshots change nothing but the weight. */
#pragma once

#include "model/texture.h"

typedef struct {
    murk_size size;
    int32_t stride; /* cells a row */
    /* One of these holds the cells. A cell is a texel, then the texel below it. */
    uint8_t *hard;  /* a bit a plane */
    uint64_t *soft; /* a byte a plane */
    float weight;   /* of slot 1 */
} shroud_map;

enum { ROOM_CLEAR = UINT16_MAX };

/* How far each tile's room has been revealed, from 0 to ROOM_CLEAR. */
typedef struct {
    murk_size size;
    uint16_t
        *values; /* row by row, with spare ones after the last; NULL until a room is revealed */
} room_map;
