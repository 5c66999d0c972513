/* Times the headline frame for Murk and for its peer, in turns, and checks that the pictures agree.
 * docs/performance.md describes the method.
 *
 * Usage: murk-bench FOLDER [SIMD]. The last frame of each goes into the folder. */
#include "peer_gl.h"
#include "peer_masks.h"
#include "ticks.h"

#include <murk/io.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum { ROUNDS = 9, ROUND_TICKS = 30, PIXELS = IMAGE_WIDTH * IMAGE_HEIGHT };

static const murk_size image_size = {IMAGE_WIDTH, IMAGE_HEIGHT};

/* Means over a round, in milliseconds. */
typedef struct {
    double masks, picture;
} frame_time;

static void step(murk_world *world, int tick) {
    murk_error error;
    workload_move_units(world, tick);
    require(murk_world_step(world, &error) == MURK_OK, error.message);
}

static frame_time run_murk(murk_world *world, int first_tick, const murk_frame *frame) {
    frame_time time = {0};
    for (int tick = first_tick; tick < first_tick + ROUND_TICKS; tick++) {
        double began = milliseconds();
        step(world, tick);
        double stepped = milliseconds();
        murk_view view = workload_view(world, tick);
        murk_error error;
        require(murk_world_render(world, &view, frame, &error) == MURK_OK, error.message);
        time.masks += (stepped - began) / ROUND_TICKS;
        time.picture += (milliseconds() - stepped) / ROUND_TICKS;
    }
    return time;
}

typedef struct {
    murk_world *sight; /* works out the peer's polygons, off the clock */
    peer_masks *masks;
    peer_gl *gl;
} peer;

static void find_polygons(murk_world *world, int tick, polygon_set *set) {
    step(world, tick);
    set->starts[0] = 0;
    for (size_t id = 0; id < UNIT_COUNT; id++)
        set->starts[id + 1] = set->starts[id] + murk_world_unit_polygon(world, id, NULL, 0);
    set->corners = allocate(set->starts[UNIT_COUNT] * sizeof *set->corners);
    for (size_t id = 0; id < UNIT_COUNT; id++)
        murk_world_unit_polygon(world, id, set->corners + set->starts[id],
                                set->starts[id + 1] - set->starts[id]);
}

static frame_time run_peer(const peer *other, int first_tick, uint8_t *rgba) {
    static polygon_set polygons[ROUND_TICKS];
    for (int n = 0; n < ROUND_TICKS; n++)
        find_polygons(other->sight, first_tick + n, &polygons[n]);
    frame_time time = {0};
    for (int n = 0; n < ROUND_TICKS; n++) {
        double began = milliseconds();
        const uint8_t *shown = peer_masks_step(other->masks, &polygons[n], first_tick + n);
        double stepped = milliseconds();
        murk_view view = workload_view(other->sight, first_tick + n);
        peer_gl_draw(other->gl, &view, shown);
        peer_gl_read(rgba);
        time.masks += (stepped - began) / ROUND_TICKS;
        time.picture += (milliseconds() - stepped) / ROUND_TICKS;
    }
    for (int n = 0; n < ROUND_TICKS; n++)
        free(polygons[n].corners);
    return time;
}

/* The share of pixels within 4 levels. The peer's polygons have chords for arcs and its filter has
 * 8-bit weights, so some edges of the shroud are a texel out. */
static double agreement(const uint8_t *ours, const uint8_t *theirs) {
    int close = 0;
    for (size_t n = 0; n < (size_t)PIXELS * 4; n += 4)
        close += abs(ours[n] - theirs[n]) <= 4 && abs(ours[n + 1] - theirs[n + 1]) <= 4 &&
                 abs(ours[n + 2] - theirs[n + 2]) <= 4;
    return (double)close / PIXELS;
}

/* Runs before the peer exists, so that the process's peak is Murk's. */
static double measure_megabytes(const workload *work, murk_simd simd, const murk_frame *frame) {
    murk_world *world = workload_world(work, 0, simd);
    for (int round = 0; round <= ROUNDS; round++)
        run_murk(world, round * ROUND_TICKS, frame);
    murk_world_destroy(world);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss * 1024 / 1e6;
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Leaves the values sorted. */
static double median(double values[ROUNDS]) {
    qsort(values, ROUNDS, sizeof *values, compare_doubles);
    return values[ROUNDS / 2];
}

static void print_row(const char *name, frame_time times[2][ROUNDS], double masks, double picture) {
    double totals[2][ROUNDS], ratios[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        for (int side = 0; side < 2; side++)
            totals[side][round] =
                times[side][round].masks * masks + times[side][round].picture * picture;
        ratios[round] = totals[1][round] / totals[0][round];
    }
    double ratio = median(ratios);
    printf("%-16s %7.2f %7.2f %6.2fx  (%.2f to %.2f)\n", name, median(totals[0]), median(totals[1]),
           ratio, ratios[0], ratios[ROUNDS - 1]);
}

static void save(const char *folder, const char *name, const uint8_t *rgba) {
    char path[1024];
    murk_error error;
    snprintf(path, sizeof path, "%s/%s", folder, name);
    require(murk_write_png(path, rgba, image_size, 4, &error) == MURK_OK, error.message);
}

int main(int argc, char **argv) {
    require(argc == 2 || argc == 3, "usage: murk-bench FOLDER [SIMD]");
    murk_simd simd = MURK_SIMD_BEST;
    while (argc == 3 && strcmp(argv[2], murk_simd_name(simd)) != 0)
        require(++simd < MURK_SIMD_COUNT, "no such instruction set");
    static workload work;
    workload_init(&work);
    murk_frame frame = {image_size, .rgba = allocate((size_t)PIXELS * 4)};
    double megabytes = measure_megabytes(&work, simd, &frame);

    murk_world *world = workload_world(&work, 0, simd);
    const murk_world_options *settings = murk_world_settings(world);
    peer other = {workload_world(&work, 1, simd), peer_masks_create(settings->threads),
                  peer_gl_create(&work)};
    uint8_t *peer_rgba = allocate((size_t)PIXELS * 4);
    frame_time times[2][ROUNDS];
    double least_agreement = 1;
    for (int round = 0; round <= ROUNDS; round++) {
        int slot = round ? round - 1 : 0; /* the first round warms up, and is overwritten */
        times[0][slot] = run_murk(world, round * ROUND_TICKS, &frame);
        times[1][slot] = run_peer(&other, round * ROUND_TICKS, peer_rgba);
        least_agreement = fmin(least_agreement, agreement(frame.rgba, peer_rgba));
    }

    printf("Murk (%s, %d threads) beside %s with Cairo\n\n", murk_simd_name(settings->simd),
           settings->threads, peer_gl_name());
    printf("%-16s %7s %7s %7s\n", "ms a frame", "Murk", "peer", "ratio");
    print_row("sight and masks", times, 1, 0);
    print_row("picture", times, 0, 1);
    print_row("whole frame", times, 1, 1);
    printf("\nMurk's peak memory: %.0f MB\nPixels within 4 levels of the peer's: %.2f%% at the "
           "least\n",
           megabytes, 100 * least_agreement);
    save(argv[1], "bench_murk.png", frame.rgba);
    save(argv[1], "bench_peer.png", peer_rgba);
    peer_gl_destroy(other.gl);
    peer_masks_destroy(other.masks);
    murk_world_destroy(other.sight);
    murk_world_destroy(world);
    free(frame.rgba);
    free(peer_rgba);
    time_ticks(&work, simd);
    require(least_agreement > 0.99, "the two pictures do not agree");
    return EXIT_SUCCESS;
}
