#include "mask/bitmap.h"

#include "base/maths.h"

#include <stdlib.h>
#include <string.h>

bool murk_mask_pair_init(mask_pair *pair, murk_size size) {
    murk_size tiles = {divide_up(size.width, BIT_TILE), divide_up(size.height, BIT_TILE)};
    bool ok = true;
    for (int n = 0; n < 2; n++) {
        pair->masks[n] = (tiled_bitmap){size, tiles.width, tiles.height,
                                        calloc(area_of(tiles), sizeof(bit_tile)),
                                        calloc(area_of(tiles), sizeof(uint32_t))};
        ok = ok && pair->masks[n].tiles && pair->masks[n].changed_at;
    }
    return ok;
}

void murk_mask_pair_free(mask_pair *pair) {
    for (int n = 0; n < 2; n++) {
        free(pair->masks[n].tiles);
        free(pair->masks[n].changed_at);
    }
}

/* Byte n of the result is 255 if bit n is set. */
static uint64_t spread_bits(uint8_t bits) {
    const uint64_t ones = 0x0101010101010101;
    uint64_t one_bit_each = bits * ones & 0x8040201008040201;
    return ((one_bit_each + 0x7f * ones) >> 7 & ones) * 255;
}

void murk_expand_bits(uint64_t word, int count, uint8_t *texels) {
    uint64_t bytes[BIT_TILE / 8];
    for (int n = 0; n < BIT_TILE / 8; n++)
        bytes[n] = spread_bits((uint8_t)(word >> 8 * n));
    memcpy(texels, bytes, (size_t)count);
}

bool murk_bitmap_changed_since(const tiled_bitmap *bitmap, texel_rect tiles, uint32_t tick) {
    for (int band = max_int(tiles.top, 0); band < min_int(tiles.bottom, bitmap->bands); band++)
        for (int column = max_int(tiles.left, 0); column < min_int(tiles.right, bitmap->columns);
             column++)
            if (bitmap->changed_at[tile_index(bitmap, column, band)] > tick)
                return true;
    return false;
}
