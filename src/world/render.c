/* A frame: bring the mesh and the shroud up to date, bin, then draw and shade each tile in turn. */
#include "world/world.h"

#include "base/error.h"
#include "base/parallel.h"
#include "raster/scenery.h"
#include "shade/shade.h"

static double tallest_point(const murk_world *world) {
    const map_layout *layout = &world->layout;
    double tallest = layout->runs.count ? layout->tile_height : 0;
    for (size_t n = 0; n < layout->walls.count; n++)
        tallest = max_double(tallest, layout->walls.items[n].height);
    return world->terrain.highest + tallest;
}

murk_view murk_view_defaults(const murk_world *world, murk_size image) {
    double width = world->layout.width, height = world->layout.height;
    double altitude = tallest_point(world) + max_double(10, max_double(width, height) / 50);
    return (murk_view){
        .camera = {.projection = MURK_ORTHOGRAPHIC,
                   .eye = {width / 2, height / 2, altitude},
                   .target = {width / 2, height / 2, 0},
                   .fov = 35,
                   .height = max_double(height, width * image.height / max_int(image.width, 1)),
                   .near_plane = 0.1,
                   .far_plane = MURK_MAX_MAGNITUDE},
        /* Together these light level ground at its own colour. */
        .lighting = {true, 150, 50, {0xb7, 0xb7, 0xb7}, {0x73, 0x73, 0x73}},
        .distance_fog = {.color = {0x99, 0xa6, 0xb3}, .density = 0.02, .end = 300},
        .fog_of_war = true,
        .explored = {.opacity = 0.6},
        .unexplored = {.opacity = 1},
        .sky = {0x20, 0x40, 0x60},
        .markers = true};
}

static void add_walls(const scenery_builder *builder, bool solid) {
    for (size_t n = 0; n < builder->layout->walls.count; n++) {
        const layout_wall *wall = &builder->layout->walls.items[n];
        if (wall->solid == solid)
            (solid ? murk_scenery_add_solid : murk_scenery_add_thin_wall)(builder, wall);
    }
}

static void add_markers(const murk_world *world, const scenery_builder *builder, bool fog_of_war) {
    for (size_t id = 0; id < world->units.count; id++) {
        const unit_slot *slot = &world->units.items[id];
        if (slot->present && (!fog_of_war || murk_world_views_team(world, slot->unit.team) ||
                              murk_world_mask_holds(world, MURK_MASK_CURRENT, slot->unit.at)))
            murk_scenery_add_marker(builder, &slot->unit);
    }
}

static murk_status refresh_mesh(murk_world *world, const murk_view *view, size_t *cluster_count,
                                murk_error *error) {
    triangle_mesh *mesh = &world->mesh;
    scenery_builder builder = {mesh, &world->layout, &world->terrain};
    if (!world->solids_meshed) {
        world->thin_walls_meshed = false;
        murk_mesh_rewind(mesh, (mesh_mark){0});
        murk_scenery_add_ground(&builder);
        murk_scenery_add_tiles(&builder);
        add_walls(&builder, true);
        MURK_TRY(murk_mesh_check(mesh, error));
        world->after_solids = murk_mesh_mark(mesh);
        world->solids_meshed = true;
    }
    *cluster_count = world->after_solids.clusters;
    if (!view->markers)
        return MURK_OK;
    if (!world->thin_walls_meshed) {
        murk_mesh_rewind(mesh, world->after_solids);
        add_walls(&builder, false);
        MURK_TRY(murk_mesh_check(mesh, error));
        world->after_thin_walls = murk_mesh_mark(mesh);
        world->thin_walls_meshed = true;
    }
    murk_mesh_rewind(mesh, world->after_thin_walls);
    add_markers(world, &builder, view->fog_of_war);
    *cluster_count = mesh->clusters.count;
    return murk_mesh_check(mesh, error);
}

typedef struct {
    const murk_world *world;
    view_camera camera;
    frame_shading shading;
} frame_job;

static void draw_tile(void *context, size_t index, int worker) {
    const frame_job *job = context;
    const murk_world *world = job->world;
    murk_size image = job->camera.image;
    int columns = murk_tile_grid(image).width;
    surface_tile *tile = &world->tiles[worker];
    tile->left = (int)index % columns * TILE_WIDTH;
    tile->top = (int)index / columns * TILE_HEIGHT;
    tile->width = min_int(TILE_WIDTH, image.width - tile->left);
    tile->height = min_int(TILE_HEIGHT, image.height - tile->top);

    const size_t *starts = &world->tile_bins.starts.items[index];
    const uint32_t *clusters = starts[1] ? world->tile_bins.entries.items + starts[0] : NULL;
    murk_raster_tile *raster = CHOOSE_KERNEL(murk_raster_tile, world->settings.simd);
    murk_shade_tile *shade = CHOOSE_KERNEL(murk_shade_tile, world->settings.simd);
    raster(tile, &world->mesh, clusters, starts[1] - starts[0], &job->camera);
    shade(&job->shading, tile);
}

murk_status murk_world_render(murk_world *world, const murk_view *view, const murk_frame *frame,
                              murk_error *error) {
    frame_job job = {.world = world};
    int threads = world->settings.threads;
    size_t cluster_count;
    MURK_TRY(murk_check_image_size("an image", frame->size, error));
    MURK_TRY(murk_camera_init(&job.camera, &view->camera, frame->size, error));
    MURK_TRY(murk_shading_init(&job.shading, view, &job.camera, &world->terrain,
                               world->settings.resolution, world->mask_size, error));
    MURK_TRY(refresh_mesh(world, view, &cluster_count, error));
    if (!world->tiles)
        world->tiles = murk_allocate_aligned((size_t)threads * sizeof *world->tiles);
    bool shrouded = view->fog_of_war && frame->rgba;
    if (!world->tiles ||
        !murk_bin_clusters(&world->tile_bins, &world->mesh, cluster_count, &job.camera, threads) ||
        (shrouded && !murk_shown_update(&world->shown, &world->snapshots, world->ticks)))
        return murk_out_of_memory(error);

    job.shading.frame = *frame;
    job.shading.styles = world->mesh.styles.items;
    job.shading.shroud = shrouded ? &world->shown.map : NULL;
    murk_parallel_for(threads, area_of(murk_tile_grid(frame->size)), 1, draw_tile, &job);
    return MURK_OK;
}
