/* Sets of texels or tiles, as rectangles in reading order. */
#pragma once

#include "base/array.h"
#include "base/fixed.h"
#include "base/maths.h"

/* Half-open, in texels or tiles. */
typedef struct {
    int32_t left, top, right, bottom;
} texel_rect;

/* Spans are in order of `layer`, then from left to right. The spans of a layer share their rows,
 * and later layers are lower. Most lists have one row a span, and that row is its layer. */
typedef struct {
    texel_rect texels;
    int32_t layer;
} texel_span;

typedef MURK_ARRAY(texel_span) span_list;

static inline texel_span row_span(int32_t y, int32_t left, int32_t right) {
    return (texel_span){{left, y, right, y + 1}, y};
}

static inline texel_rect rect_union(texel_rect a, texel_rect b) {
    return (texel_rect){min_int(a.left, b.left), min_int(a.top, b.top), max_int(a.right, b.right),
                        max_int(a.bottom, b.bottom)};
}

/* Replaces the list with the texels of a grid whose centres an outline winds round or touches.
 * False when memory runs out. */
bool murk_spans_of_outline(span_list *spans, const murk_point *outline, size_t count,
                           double resolution, murk_size grid);

/* In a list of one row a span, the index of the first that holds (x, y) or comes after it. */
size_t murk_spans_seek(const span_list *spans, int32_t x, int32_t y);
bool murk_spans_hold(const span_list *spans, int32_t x, int32_t y);

/* All zeros for an empty list. */
texel_rect murk_spans_bounds(const span_list *spans);
