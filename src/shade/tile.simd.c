/* Shades a tile while it is still in cache, one strip of blocks at a time. */
#include "shade/distance_fog.h"
#include "shade/fog_of_war.h"
#include "shade/surfaces.h"

#include <math.h>

enum { STRIP_WIDTH = BATCH_VECTORS * LANES / BLOCK, ROWS = LANES / BLOCK };

typedef struct {
    pixel_vector pixels[BATCH_VECTORS];
    int left, top; /* in the tile */
    int width, height, count;
} pixel_strip;

static int column_of(int vector) {
    return vector * LANES / BLOCK_PIXELS * BLOCK;
}

static int row_of(int vector) {
    return vector * ROWS % BLOCK;
}

/* Finds each pixel's place in the world from its depth. */
VECTOR_INLINE void locate(const frame_shading *shading, const surface_tile *tile,
                          pixel_strip *strip) {
    murk_size image = shading->frame.size;
    vfloat columns = vto_float(vlane_numbers() % BLOCK + tile->left + strip->left) -
                     (float)(image.width - 1) / 2;
    vfloat rows =
        vto_float(vlane_numbers() / BLOCK + tile->top + strip->top) - (float)(image.height - 1) / 2;
    int at = block_offset(strip->left, strip->top);
    for (int n = 0; n < strip->count; n++, at += LANES) {
        pixel_vector *pixels = &strip->pixels[n];
        vfloat column = pixels->column = columns + (float)column_of(n);
        vfloat row = pixels->row = rows + (float)row_of(n);
        pixels->surface = vload(vint, &tile->surfaces[at]);
        vfloat near = vload(vfloat, &tile->nearness[at]);
        vfloat x = column * shading->right.x + row * shading->down.x;
        vfloat y = column * shading->right.y + row * shading->down.y;
        if (shading->perspective) {
            pixels->depth = 1 / near;
            pixels->x = (x + shading->forward.x) * pixels->depth;
            pixels->y = (y + shading->forward.y) * pixels->depth;
        } else {
            pixels->depth = shading->origin_depth - near;
            pixels->x = x - near * shading->forward.x;
            pixels->y = y - near * shading->forward.y;
        }
    }
}

/* One 32-bit value for each pixel of a strip, in the order of the image. */
typedef struct {
    _Alignas(64) uint32_t rows[BLOCK][STRIP_WIDTH];
} strip_output;

VECTOR_INLINE void put(strip_output *output, int vector, vint values) {
    for (int row = 0; row < ROWS; row++)
        memcpy(&output->rows[row_of(vector) + row][column_of(vector)],
               (const char *)&values + (size_t)row * sizeof(quad), sizeof(quad));
}

static char *row_in_image(const frame_shading *shading, const surface_tile *tile,
                          const pixel_strip *strip, void *image, int row) {
    size_t first = (size_t)(tile->top + strip->top + row) * (size_t)shading->frame.size.width +
                   (size_t)(tile->left + strip->left);
    return (char *)image + first * sizeof(uint32_t);
}

/* The image is rarely in cache, and a store that misses holds up all those after it. */
VECTOR_INLINE void prefetch(const frame_shading *shading, const surface_tile *tile,
                            const pixel_strip *strip, void *image) {
    for (int row = 0; image && row < strip->height; row++)
        for (int x = 0; x < strip->width; x += 16)
            __builtin_prefetch(
                row_in_image(shading, tile, strip, image, row) + (size_t)x * sizeof(uint32_t), 1);
}

VECTOR_INLINE void write_out(const frame_shading *shading, const surface_tile *tile,
                             const pixel_strip *strip, const strip_output *output, void *image) {
    for (int row = 0; row < strip->height; row++) {
        char *to = row_in_image(shading, tile, strip, image, row);
        if (strip->width == STRIP_WIDTH) /* a known size is copied inline */
            memcpy(to, output->rows[row], sizeof output->rows[row]);
        else
            memcpy(to, output->rows[row], (size_t)strip->width * sizeof(uint32_t));
    }
}

/* Every step mixes colours from 0 to 255, so there is nothing to clamp. */
VECTOR_INLINE vint pack(vcolor color) {
    return vtruncate(color.r + 0.5F) | vtruncate(color.g + 0.5F) << 8 |
           vtruncate(color.b + 0.5F) << 16 | (int32_t)0xff000000;
}

/* The colour and opacity that, laid over a picture, do what the shroud does. */
VECTOR_INLINE vint overlay_pixels(const frame_shading *shading, const pixel_vector *pixels) {
    vfloat opacity = vclamp(1 - shroud_clearness(shading, pixels), 0, 1);
    vcolor weighted = add_shroud(shading, pixels, splat_color((float_color){0}));
    vfloat scale = 1 / vmax(opacity, vsplat(1e-3F));
    vcolor color = {vclamp(weighted.r * scale, 0, 255), vclamp(weighted.g * scale, 0, 255),
                    vclamp(weighted.b * scale, 0, 255)};
    vint packed = (pack(color) & 0xffffff) | (vint)((vuint)vtruncate(opacity * 255 + 0.5F) << 24);
    return (vint)vselect(on_sky(pixels), vsplat(0), (vfloat)packed);
}

/* `batch` is the strip's vectors that are not all sky. */
VECTOR_INLINE void shade(const frame_shading *shading, const pixel_strip *strip,
                         const pixel_batch *batch, strip_output *output) {
    vint sky = pack(splat_color(shading->sky)), unexplored = pack(splat_color(shading->unexplored));
    pixel_batch open;
    open.count = 0;
    FOR_EACH (pixels, batch)
        add_if(&open, pixels, !shading->shroud || !wholly_shrouded(shading, pixels));
    if (open.count < strip->count)
        for (int n = 0; n < strip->count; n++)
            put(output, n,
                (vint)vselect(on_sky(&strip->pixels[n]), (vfloat)sky, (vfloat)unexplored));
    color_surfaces(shading, &open);
    add_distance_fog(shading, &open);
    FOR_EACH (pixels, &open) {
        vcolor color = shading->shroud ? add_shroud(shading, pixels, pixels->color) : pixels->color;
        put(output, (int)(pixels - strip->pixels),
            (vint)vselect(on_sky(pixels), (vfloat)sky, (vfloat)pack(color)));
    }
}

void KERNEL(murk_shade_tile)(const frame_shading *shared, const surface_tile *tile) {
    /* No store can alias a local copy, so its values stay in registers through the loops. */
    const frame_shading copy = *shared, *shading = &copy;
    const murk_frame *frame = &shading->frame;
    pixel_strip strip = {0};
    strip_output output;
    for (strip.top = 0; strip.top < tile->height; strip.top += BLOCK)
        for (strip.left = 0; strip.left < tile->width; strip.left += STRIP_WIDTH) {
            strip.width = min_int(STRIP_WIDTH, tile->width - strip.left);
            strip.height = min_int(BLOCK, tile->height - strip.top);
            strip.count = divide_up(strip.width, BLOCK) * (BLOCK_PIXELS / LANES);
            prefetch(shading, tile, &strip, frame->rgba);
            locate(shading, tile, &strip);
            if (frame->depth) {
                for (int n = 0; n < strip.count; n++)
                    put(&output, n,
                        (vint)vselect(on_sky(&strip.pixels[n]), vsplat(INFINITY),
                                      strip.pixels[n].depth));
                write_out(shading, tile, &strip, &output, frame->depth);
            }
            pixel_batch batch;
            batch.count = 0;
            for (int n = 0; n < strip.count; n++)
                add_if(&batch, &strip.pixels[n], !vall(on_sky(&strip.pixels[n])));
            if (shading->shroud)
                sample_shroud(shading, &batch);
            if (frame->overlay) {
                for (int n = 0; n < strip.count; n++)
                    put(&output, n,
                        shading->shroud ? overlay_pixels(shading, &strip.pixels[n])
                                        : vsplat_int(0));
                write_out(shading, tile, &strip, &output, frame->overlay);
            }
            if (frame->rgba) {
                shade(shading, &strip, &batch, &output);
                write_out(shading, tile, &strip, &output, frame->rgba);
            }
        }
}
