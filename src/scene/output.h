/* A run's files and their manifest. Images queue up until there is one for each thread, and are
 * then encoded together, because encoding takes longer than drawing. */
#pragma once

#include "formats/file.h"

#include <murk/io.h>

typedef struct {
    murk_output output;
    size_t tick;
    murk_size size;
    file_bytes pixels;
    uint64_t hash;
    murk_status status;
    murk_error error;
} queued_image;

typedef struct {
    const char *directory;
    int threads;
    queued_image *queue;
    size_t queued, queued_bytes, written;
    char manifest_path[PATH_MAX];
    whole_file manifest;
} output_folder;

murk_status murk_output_open(output_folder *folder, const char *directory, int threads,
                             murk_error *error);

/* A buffer for the caller to fill before it ends the tick; NULL when memory runs out. */
void *murk_output_queue(output_folder *folder, murk_output output, size_t tick, murk_size size);
murk_status murk_output_end_tick(output_folder *folder, murk_error *error);

/* If the run's status is MURK_OK, writes what is queued and the manifest. Returns the outcome. */
murk_status murk_output_close(output_folder *folder, murk_status status, murk_error *error);
