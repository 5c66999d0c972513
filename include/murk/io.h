/* Scene files and output files, on top of the renderer in murk.h. docs/scenes.md describes the
 * scene file, and docs/command-line.md the outputs. */
#ifndef MURK_IO_H
#define MURK_IO_H

#include <murk/murk.h>

#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct murk_scene murk_scene;

/* All zeros is the default. */
typedef struct {
    const char *const *overrides; /* each is "key.path=value", applied before the scene is read */
    size_t override_count;
    const char *viewer; /* team names with commas between, in place of the scene's */

    /* For a map that is opened with no scene file. */
    const murk_point *eyes; /* a unit stands at each; with none, the map is shown without fog */
    size_t eye_count;
    const double *sight; /* NULL reaches across the whole map */

    int threads;
    murk_simd simd;

    void (*warn)(void *context, const char *message);
    void *warn_context;
} murk_scene_options;

/* Opens a scene, or a map if the name ends in ".map" or there are eyes. */
murk_status murk_scene_load(const char *path, const murk_scene_options *options,
                            murk_scene **loaded, murk_error *error);
void murk_scene_destroy(murk_scene *scene);

size_t murk_scene_frame_count(const murk_scene *scene);
murk_size murk_scene_image_size(const murk_scene *scene);

/* Moves the units and the camera, and runs the world's next tick. */
murk_status murk_scene_step(murk_scene *scene, murk_error *error);

/* What murk_world_render needs to draw the last tick. The scene owns both. */
murk_world *murk_scene_world(murk_scene *scene);
const murk_view *murk_scene_view(const murk_scene *scene);

typedef enum {
    MURK_OUTPUT_FRAME,
    MURK_OUTPUT_CURRENT,
    MURK_OUTPUT_EXPLORED,
    MURK_OUTPUT_DEPTH,
    MURK_OUTPUT_COUNT
} murk_output;

const char *murk_output_name(murk_output output);

typedef struct {
    const char *directory; /* made if missing; NULL writes raw RGBA frames to `stream` */
    FILE *stream;
    bool outputs[MURK_OUTPUT_COUNT];
    size_t first, end, step; /* the frames to write: half-open, and cut to the scene's length */

    /* Called after each tick. Returning false stops the run, which leaves whole files but no
     * manifest, and fails with MURK_IO_FAILED. */
    bool (*progress)(void *context, size_t ticks_done, size_t tick_count);
    void *progress_context;
} murk_write_options;

/* Every frame, and no other output. */
murk_write_options murk_write_defaults(void);

/* Runs a scene that has not been stepped, and writes its outputs and their manifest. */
murk_status murk_scene_write(murk_scene *scene, const murk_write_options *options,
                             murk_error *error);

/* `channels` is 1 for grey or 4 for RGBA. A file appears whole or not at all. */
murk_status murk_write_png(const char *path, const uint8_t *pixels, murk_size size, int channels,
                           murk_error *error);
murk_status murk_write_pfm(const char *path, const float *depth, murk_size size, murk_error *error);

#ifdef __cplusplus
}
#endif

#endif
