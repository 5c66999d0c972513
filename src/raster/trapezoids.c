/* A line sweeps down the outline, stopping at each corner and crossing. A trapezoid stays open for
 * as long as the same two edges bound it, so their number follows the corners and crossings. */
#include "raster/trapezoids.h"

#include "base/array.h"
#include "base/maths.h"

#include <math.h>
#include <stdlib.h>

typedef struct sweep_edge {
    murk_point top, bottom;
    double slope;
    int winding;
    size_t index;
    const struct sweep_edge *partner; /* on the right of the trapezoid open on this edge */
    double opened_at;
} sweep_edge;

typedef struct {
    sweep_edge **active; /* from left to right */
    size_t active_count;
    trapezoid_visitor *visit;
    void *context;
} sweep;

static double x_at(const sweep_edge *edge, double y) {
    return edge->top.x + (y - edge->top.y) * edge->slope;
}

static int compare_tops(const void *first, const void *second) {
    const sweep_edge *a = first, *b = second;
    return a->top.y != b->top.y ? MURK_ORDER(a->top.y, b->top.y) : MURK_ORDER(a->index, b->index);
}

static void set_partner(const sweep *line, sweep_edge *left, const sweep_edge *right, double y) {
    if (left->partner == right)
        return;
    double top = left->opened_at;
    if (left->partner)
        line->visit(line->context, (murk_point[4]){{x_at(left, top), top},
                                                   {x_at(left->partner, top), top},
                                                   {x_at(left->partner, y), y},
                                                   {x_at(left, y), y}});
    left->partner = right;
    left->opened_at = y;
}

/* Orders the edges as they lie at `y`, and returns where two of them next cross. */
static double order_edges(const sweep *line, double y) {
    sweep_edge **active = line->active;
    for (size_t n = 1; n < line->active_count; n++)
        for (size_t k = n; k > 0 && x_at(active[k], y) < x_at(active[k - 1], y); k--) {
            sweep_edge *moved = active[k];
            active[k] = active[k - 1];
            active[k - 1] = moved;
        }
    double next_crossing = INFINITY;
    for (size_t n = 1; n < line->active_count; n++) {
        double closing = active[n - 1]->slope - active[n]->slope;
        if (closing > 0)
            next_crossing = min_double(next_crossing,
                                       y + (x_at(active[n], y) - x_at(active[n - 1], y)) / closing);
    }
    return next_crossing;
}

static void pair_edges(const sweep *line, double y) {
    sweep_edge *left = NULL;
    int winding = 0;
    for (size_t n = 0; n < line->active_count; n++) {
        sweep_edge *edge = line->active[n];
        if (winding == 0)
            left = edge;
        else
            set_partner(line, edge, NULL, y);
        winding += edge->winding;
        if (winding == 0)
            set_partner(line, left, edge, y);
    }
}

/* Returns where the next of the remaining edges ends. */
static double retire_edges(sweep *line, double y) {
    size_t kept = 0;
    double next_end = INFINITY;
    for (size_t n = 0; n < line->active_count; n++) {
        sweep_edge *edge = line->active[n];
        if (edge->bottom.y <= y) {
            set_partner(line, edge, NULL, y);
        } else {
            line->active[kept++] = edge;
            next_end = min_double(next_end, edge->bottom.y);
        }
    }
    line->active_count = kept;
    return next_end;
}

static void sweep_down(sweep *line, sweep_edge *edges, size_t count) {
    size_t next = 0;
    for (double y = edges[0].top.y; y < INFINITY;) {
        while (next < count && edges[next].top.y <= y)
            line->active[line->active_count++] = &edges[next++];
        double stop =
            min_double(retire_edges(line, y), next < count ? edges[next].top.y : INFINITY);
        /* Looking a hair ahead parts edges that meet here, and guarantees progress. */
        double ahead = min_double(y + 1e-9 * (1 + fabs(y)), (y + stop) / 2);
        double crossing = order_edges(line, ahead);
        pair_edges(line, y);
        y = crossing > y ? min_double(stop, crossing) : stop;
    }
}

bool murk_split_into_trapezoids(const murk_point *outline, size_t count, trapezoid_visitor *visit,
                                void *context) {
    sweep_edge *edges = calloc(count, sizeof(sweep_edge));
    sweep line = {calloc(count, sizeof(sweep_edge *)), 0, visit, context};
    bool ok = edges && line.active;
    size_t edge_count = 0;
    for (size_t n = 0; ok && n < count; n++) {
        murk_point from = outline[n], to = outline[(n + 1) % count];
        bool descends = from.y < to.y;
        if (from.y != to.y)
            edges[edge_count++] = (sweep_edge){.top = descends ? from : to,
                                               .bottom = descends ? to : from,
                                               .slope = (to.x - from.x) / (to.y - from.y),
                                               .winding = descends ? 1 : -1,
                                               .index = n};
    }
    murk_sort(edges, edge_count, sizeof *edges, compare_tops);
    if (edge_count)
        sweep_down(&line, edges, edge_count);
    free(line.active);
    free(edges);
    return ok;
}
