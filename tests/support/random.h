/* Seeded random numbers, so that any failure replays from the seed in its message. */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state;
} random_source;

/* SplitMix64. */
static inline uint64_t random_bits(random_source *random) {
    uint64_t bits = random->state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

/* From 0 up to `count`. */
static inline int random_below(random_source *random, int count) {
    return (int)(random_bits(random) % (uint64_t)count);
}

static inline double random_between(random_source *random, double low, double high) {
    return low + (high - low) * (double)(random_bits(random) >> 11) * 0x1p-53;
}

#define RANDOM_PICK(random, ...)                                                                 \
    ((const double[]){__VA_ARGS__})[random_below(random, sizeof((const double[]){__VA_ARGS__}) / \
                                                             sizeof(double))]
