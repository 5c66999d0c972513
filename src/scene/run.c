/* Runs a scene from its first tick, and hands the chosen frames to a folder or a stream. */
#include "scene/output.h"
#include "scene/scene.h"

#include "base/error.h"
#include "base/maths.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

murk_write_options murk_write_defaults(void) {
    return (murk_write_options){.outputs[MURK_OUTPUT_FRAME] = true, .end = SIZE_MAX, .step = 1};
}

typedef struct {
    murk_scene *scene;
    const murk_write_options *options;
    output_folder folder;
    uint8_t *streamed; /* the frame on its way to the stream, if there is no folder */
} scene_run;

static murk_status write_to_folder(scene_run *run, size_t tick, murk_error *error) {
    murk_world *world = run->scene->world;
    void *buffers[MURK_OUTPUT_COUNT] = {NULL};
    for (murk_output output = 0; output < MURK_OUTPUT_COUNT; output++) {
        if (!run->options->outputs[output])
            continue;
        bool is_mask = output == MURK_OUTPUT_CURRENT || output == MURK_OUTPUT_EXPLORED;
        murk_size size = is_mask ? murk_world_mask_size(world) : run->scene->image;
        buffers[output] = murk_output_queue(&run->folder, output, tick, size);
        if (!buffers[output])
            return murk_out_of_memory(error);
        if (is_mask)
            murk_world_read_mask(
                world, output == MURK_OUTPUT_CURRENT ? MURK_MASK_CURRENT : MURK_MASK_EXPLORED,
                buffers[output]);
    }
    murk_frame frame = {run->scene->image, buffers[MURK_OUTPUT_FRAME], buffers[MURK_OUTPUT_DEPTH]};
    if (frame.rgba || frame.depth)
        MURK_TRY(murk_world_render(world, &run->scene->view, &frame, error));
    return murk_output_end_tick(&run->folder, error);
}

static murk_status write_to_stream(const scene_run *run, murk_error *error) {
    murk_frame frame = {run->scene->image, run->streamed, NULL};
    MURK_TRY(murk_world_render(run->scene->world, &run->scene->view, &frame, error));
    FILE *stream = run->options->stream;
    if (fwrite(frame.rgba, area_of(frame.size) * 4, 1, stream) != 1 || fflush(stream) != 0)
        return murk_fail(error, MURK_IO_FAILED, "cannot write the frames: %s", strerror(errno));
    return MURK_OK;
}

static murk_status run_ticks(scene_run *run, murk_error *error) {
    const murk_write_options *options = run->options;
    size_t end = options->end < run->scene->frame_count ? options->end : run->scene->frame_count;
    size_t tick_count = end - (end - 1 - options->first) % options->step;
    for (size_t tick = 0; tick < tick_count; tick++) {
        MURK_TRY(murk_scene_step(run->scene, error));
        if (tick >= options->first && (tick - options->first) % options->step == 0)
            MURK_TRY(run->streamed ? write_to_stream(run, error)
                                   : write_to_folder(run, tick, error));
        if (options->progress &&
            !options->progress(options->progress_context, tick + 1, tick_count))
            return murk_fail(error, MURK_IO_FAILED, "stopped after tick %zu", tick);
    }
    return MURK_OK;
}

static murk_status check_options(const murk_scene *scene, const murk_write_options *options,
                                 murk_error *error) {
    if (scene->ticks > 0)
        return murk_refuse(error, "the scene has been stepped already");
    if (options->step == 0 || options->first >= options->end)
        return murk_refuse(error, "the range of frames is empty");
    if (options->first >= scene->frame_count)
        return murk_refuse(error, "there is no frame %zu: the scene's frames are 0 to %zu",
                           options->first, scene->frame_count - 1);
    if (!options->directory && !options->stream)
        return murk_refuse(error, "there is neither a folder nor a stream to write to");
    for (murk_output output = 0; !options->directory && output < MURK_OUTPUT_COUNT; output++)
        if (options->outputs[output] != (output == MURK_OUTPUT_FRAME))
            return murk_refuse(error,
                               "only frames can be streamed; the other outputs need a folder");
    return MURK_OK;
}

murk_status murk_scene_write(murk_scene *scene, const murk_write_options *options,
                             murk_error *error) {
    MURK_TRY(check_options(scene, options, error));
    scene_run run = {.scene = scene, .options = options};
    if (options->directory) {
        MURK_TRY(murk_output_open(&run.folder, options->directory,
                                  murk_world_settings(scene->world)->threads, error));
        return murk_output_close(&run.folder, run_ticks(&run, error), error);
    }
    run.streamed = malloc(area_of(scene->image) * 4);
    murk_status status = run.streamed ? run_ticks(&run, error) : murk_out_of_memory(error);
    free(run.streamed);
    return status;
}
