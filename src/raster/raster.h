/* From a mesh and a camera to tiles of depth and surface. */
#pragma once

#include "base/bins.h"
#include "base/kernel.h"
#include "model/camera.h"
#include "raster/mesh.h"

/* How many tiles cover an image, across and down. */
murk_size murk_tile_grid(murk_size image);

/* Lists, for each tile, which of the mesh's clusters may show in it. */
bool murk_bin_clusters(bin_set *bins, const triangle_mesh *mesh, const view_camera *camera,
                       int threads);

/* Fills a tile whose place is set. Equal depths go to the earlier triangle. */
typedef void murk_raster_tile(surface_tile *tile, const triangle_mesh *mesh,
                              const uint32_t *clusters, size_t cluster_count,
                              const view_camera *camera);
DECLARE_KERNEL(murk_raster_tile);
