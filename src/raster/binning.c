#include "raster/raster.h"

#include "base/maths.h"
#include "base/parallel.h"

#include <math.h>

murk_size murk_tile_grid(murk_size image) {
    return (murk_size){divide_up(image.width, TILE_WIDTH), divide_up(image.height, TILE_HEIGHT)};
}

typedef struct {
    murk_point low, high; /* in pixels from the image's centre */
} screen_bounds;

static void include(screen_bounds *bounds, const view_camera *camera, murk_point3 seen) {
    murk_point pixel = from_image_centre(camera, seen);
    bounds->low =
        (murk_point){min_double(bounds->low.x, pixel.x), min_double(bounds->low.y, pixel.y)};
    bounds->high =
        (murk_point){max_double(bounds->high.x, pixel.x), max_double(bounds->high.y, pixel.y)};
}

/* Bounds the part of a cluster's box that is past the near plane. */
static screen_bounds project_box(const mesh_cluster *cluster, const view_camera *camera) {
    murk_point3 corners[8];
    for (int n = 0; n < 8; n++) {
        murk_point3 corner = {n & 1 ? cluster->high.x : cluster->low.x,
                              n & 2 ? cluster->high.y : cluster->low.y,
                              n & 4 ? cluster->high.z : cluster->low.z};
        corners[n] = seen_from(camera, corner);
    }
    screen_bounds bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    int too_far = 0;
    for (int n = 0; n < 8; n++) {
        too_far += corners[n].z > camera->far_plane;
        if (corners[n].z >= camera->near_plane) {
            include(&bounds, camera, corners[n]);
            continue;
        }
        for (int axis = 1; axis < 8; axis *= 2)
            if (corners[n ^ axis].z >= camera->near_plane)
                include(&bounds, camera,
                        where_depth_is(corners[n ^ axis], corners[n], camera->near_plane));
    }
    if (too_far == 8)
        bounds.low.x = INFINITY;
    return bounds;
}

typedef struct {
    bin_range *ranges;
    const mesh_cluster *clusters;
    const view_camera *camera;
} binning_job;

static void find_range(void *context, size_t index, int worker) {
    (void)worker;
    const binning_job *job = context;
    screen_bounds bounds = project_box(&job->clusters[index], job->camera);
    /* Pixel centres lie half a pixel inside their tile, which is margin enough for rounding. */
    murk_point size = {job->camera->image.width, job->camera->image.height};
    int left = (int)clamp_double(bounds.low.x + size.x / 2, 0, size.x);
    int top = (int)clamp_double(bounds.low.y + size.y / 2, 0, size.y);
    int right = (int)clamp_double(bounds.high.x + size.x / 2 + 1, 0, size.x);
    int bottom = (int)clamp_double(bounds.high.y + size.y / 2 + 1, 0, size.y);
    murk_size end = murk_tile_grid((murk_size){right, bottom});
    job->ranges[index] =
        left < right && top < bottom
            ? (bin_range){(uint16_t)(left / TILE_WIDTH), (uint16_t)(top / TILE_HEIGHT),
                          (uint16_t)end.width, (uint16_t)end.height}
            : (bin_range){0};
}

bool murk_bin_clusters(bin_set *bins, const triangle_mesh *mesh, const view_camera *camera,
                       int threads) {
    size_t cluster_count = mesh->clusters.count;
    if (!murk_array_reserve(&bins->ranges, cluster_count))
        return false;
    bins->ranges.count = cluster_count;
    binning_job job = {bins->ranges.items, mesh->clusters.items, camera};
    murk_parallel_for(threads, cluster_count, 256, find_range, &job);
    murk_size grid = murk_tile_grid(camera->image);
    return murk_bins_sort(bins, grid.width, grid.height);
}
