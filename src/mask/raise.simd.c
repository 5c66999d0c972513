/* One moment of a fade or wave along a row of tiles. The compiler vectorises these loops. */
#include "mask/room_fades.h"

#include "base/maths.h"

enum { CHUNK = 256 };

static void wave_progress(double *restrict progress, int count, murk_point first,
                          const murk_room_reveal *reveal, double elapsed) {
    double microseconds_a_tile = 1e6 / reveal->speed, threshold = reveal->threshold;
    for (int n = 0; n < count; n++) {
        double x = first.x + n;
        double arrival = sqrt(x * x + first.y * first.y) * microseconds_a_tile + 0x1p52 - 0x1p52;
        /* What is left to wait, over the time that the rise takes, which may be none. */
        double rest =
            max_double(arrival - elapsed, 0) / max_double(arrival - threshold * arrival, 1e-9);
        progress[n] = max_double(1 - rest, 0);
    }
}

void KERNEL(murk_raise_tiles)(uint16_t *row, const uint16_t *bases, fade_stretch stretch,
                              const murk_room_reveal *reveal, double elapsed) {
    static const uint16_t zeros[CHUNK];
    double progress[CHUNK], duration = (double)murk_microseconds(reveal->duration);
    for (int left = stretch.left; left < stretch.right; left += CHUNK) {
        int count = min_int(CHUNK, stretch.right - left);
        if (reveal->mode == MURK_ROOM_WAVE)
            wave_progress(
                progress, count,
                (murk_point){left + 0.5 - reveal->from.x, stretch.y + 0.5 - reveal->from.y}, reveal,
                elapsed);
        else
            for (int n = 0; n < count; n++)
                progress[n] = elapsed < duration ? elapsed / duration : 1;
        const uint16_t *restrict from = bases ? bases + (left - stretch.left) : zeros;
        uint16_t *restrict values = row + left;
        for (int n = 0; n < count; n++)
            values[n] =
                (uint16_t)max_int(values[n], (int)mix(from[n], stretch.target, progress[n]));
    }
}
