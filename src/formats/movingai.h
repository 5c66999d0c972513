/* The Moving AI Lab's grid maps, of type octile and octile-corner. */
#pragma once

#include <murk/murk.h>

typedef struct {
    murk_size size;
    uint8_t *letters; /* row by row, in upper case; for `free` */
} letter_grid;

/* `extra_letters` are allowed besides the format's own. */
murk_status murk_read_movingai(const char *path, const char *extra_letters, letter_grid *grid,
                               murk_error *error);

static inline uint8_t upper_case(char letter) {
    return (uint8_t)(letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter);
}
