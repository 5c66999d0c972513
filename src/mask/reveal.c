/* The points near a stretch of face form a capsule, which is cut to the solid's footprint. */
#include "mask/reveal.h"

#include "base/maths.h"

/* A stretch's ends are off the lattice. A millionth of a step outweighs their rounding, so that a
 * texel at exactly the depth is in, whichever way the scene is turned. */
static const double tie_margin = 1e-6;

/* In texels, with their centres at whole numbers. */
typedef struct {
    murk_point upper, lower;
    murk_point rightward; /* from the axis to the straight side on the right */
    double radius, slope;
} capsule;

static double capsule_side(const capsule *shape, double y, double side) {
    double axis_y = y - side * shape->rightward.y;
    if (axis_y > shape->upper.y && axis_y < shape->lower.y)
        return shape->upper.x + (axis_y - shape->upper.y) * shape->slope +
               side * shape->rightward.x;
    murk_point end = axis_y <= shape->upper.y ? shape->upper : shape->lower;
    double rise = y - end.y;
    return end.x + side * sqrt(max_double(shape->radius * shape->radius - rise * rise, 0));
}

/* The first whole number above a value that is within 2^30. */
static int32_t next_above(double value) {
    int32_t whole = (int32_t)value;
    return whole + (whole <= value);
}

static void fill_span(band_canvas *canvas, int32_t y, int32_t left, int32_t right) {
    while (left < right) {
        int32_t column = left >> BIT_TILE_SHIFT, end = min_int(right, (column + 1) * BIT_TILE);
        canvas->seen[column].rows[y - canvas->top] |= UINT64_MAX >> (BIT_TILE - (end - left))
                                                                        << left % BIT_TILE;
        canvas->touched[column] = true;
        left = end;
    }
}

static void fill_block(band_canvas *canvas, const capsule *shape, texel_rect block,
                       texel_rect area) {
    for (int32_t y = max_int(block.top, area.top); y < min_int(block.bottom, area.bottom); y++)
        fill_span(canvas, y, max_int(next_above(capsule_side(shape, y, -1)), block.left),
                  min_int(next_above(capsule_side(shape, y, 1)), block.right));
}

/* The first block, from `block` on, that is past the area's top, in `layer` or later, and, if in
 * that layer, past the area's left. */
static const footprint_block *seek(const footprint_block *block, const footprint_block *end,
                                   int32_t layer, texel_rect area) {
    while (block < end) {
        const footprint_block *middle = block + (end - block) / 2;
        if (middle->texels.bottom <= area.top || middle->layer < layer ||
            (middle->layer == layer && middle->texels.right <= area.left))
            block = middle + 1;
        else
            end = middle;
    }
    return block;
}

static void fill_solid(band_canvas *canvas, const capsule *shape, texel_rect area,
                       const footprint_block *block, const footprint_block *end) {
    block = seek(block, end, -1, area);
    while (block < end && block->texels.top < area.bottom) {
        if (block->texels.right <= area.left)
            block = seek(block, end, block->layer, area);
        else if (block->texels.left >= area.right)
            block = seek(block, end, block->layer + 1, area);
        else
            fill_block(canvas, shape, block++->texels, area);
    }
}

static murk_point in_texels(snap_point eye, murk_point from_eye) {
    return (murk_point){(from_eye.x + (eye.x - TEXEL_CENTRE)) / TEXEL_STEPS,
                        (from_eye.y + (eye.y - TEXEL_CENTRE)) / TEXEL_STEPS};
}

void murk_reveal_band(band_canvas *canvas, const sight_polygon *polygon,
                      const solid_footprints *footprints, int32_t depth) {
    double radius = (depth + tie_margin) / TEXEL_STEPS;
    for (size_t n = 0; n < polygon->faces.count; n++) {
        const seen_face *face = &polygon->faces.items[n];
        int low = face->ends[1].y > face->ends[0].y;
        murk_point upper = in_texels(polygon->eye, face->ends[!low]);
        murk_point lower = in_texels(polygon->eye, face->ends[low]);
        texel_rect area = {next_above(min_double(upper.x, lower.x) - radius),
                           max_int(next_above(upper.y - radius), canvas->top),
                           next_above(max_double(upper.x, lower.x) + radius),
                           min_int(next_above(lower.y + radius), canvas->top + BIT_TILE)};
        if (area.top >= area.bottom)
            continue;
        murk_point along = {face->ends[low].x - face->ends[!low].x,
                            face->ends[low].y - face->ends[!low].y};
        double scale = radius / max_double(sqrt(along.x * along.x + along.y * along.y), 1e-100);
        capsule shape = {upper,
                         lower,
                         {along.y * scale, -along.x * scale},
                         radius,
                         along.y > 0 ? along.x / along.y : 0};
        const footprint_block *blocks = footprints->blocks.items;
        const size_t *first = &footprints->first_block.items[face->solid];
        if (first[0] < first[1])
            fill_solid(canvas, &shape, area, blocks + first[0], blocks + first[1]);
    }
}
