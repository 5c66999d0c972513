/* Cuts each face of a solid wherever its visibility could change, tries the middle of each piece,
 * and measures from the seen pieces to the texels of that solid. */
#include "support/oracle_geometry.h"

typedef struct {
    const snapped_plan *snapped;
    const murk_unit *unit;
    spot eye;
    long double range;
    edge *edges; /* the walls, and the open sides of the tiles in range */
    size_t edge_count;
    int *groups; /* for each tile, its solid; 0 for none */
    long double *cuts;
    size_t cut_count;
} face_oracle;

static void flood(const scene_plan *plan, int *groups, int *queue, int first, int group) {
    int width = (int)plan->options.width, count = 0;
    groups[queue[count++] = first] = group;
    for (int n = 0; n < count; n++)
        for (int side = 0; side < 4; side++) {
            int x = queue[n] % width + (side == 1) - (side == 3),
                y = queue[n] / width + (side == 2) - (side == 0);
            if (blocked_tile(plan, x, y) && !groups[y * width + x])
                groups[queue[count++] = y * width + x] = group;
        }
}

static void gather_edges(face_oracle *oracle) {
    const scene_plan *plan = oracle->snapped->plan;
    int width = (int)plan->options.width,
        tiles = plan_tiles(plan) ? width * (int)plan->options.height : 0;
    oracle->edge_count = oracle->snapped->edge_count;
    oracle->edges = zeroed(oracle->edge_count + 4 * (size_t)tiles, sizeof(edge));
    memcpy(oracle->edges, oracle->snapped->edges, oracle->edge_count * sizeof(edge));
    oracle->groups = zeroed((size_t)tiles, sizeof(int));
    int *queue = zeroed((size_t)tiles, sizeof(int));
    for (int tile = 0; tile < tiles; tile++) {
        int x = tile % width, y = tile / width;
        if (!blocked_tile(plan, x, y))
            continue;
        if (!oracle->groups[tile])
            flood(plan, oracle->groups, queue, tile, PLAN_WALLS + tile);
        for (int side = 0; side < 4; side++) {
            edge face = tile_side(plan, x, y, side);
            face.solid = oracle->groups[tile];
            if (!blocked_tile(plan, x + (side == 1) - (side == 3), y + (side == 2) - (side == 0)) &&
                distance_to_segment(fine(oracle->eye), fine(face.a), fine(face.b)) <= oracle->range)
                oracle->edges[oracle->edge_count++] = face;
        }
    }
    free(queue);
}

static void add_cut(face_oracle *oracle, long double t) {
    if (t > 0 && t < 1)
        oracle->cuts[oracle->cut_count++] = t;
}

static void cut_by_line(face_oracle *oracle, edge face, fine_spot p, fine_spot q) {
    long double at_a = fine_turn(p, q, fine(face.a)), at_b = fine_turn(p, q, fine(face.b));
    if (at_a != at_b)
        add_cut(oracle, at_a / (at_a - at_b));
}

static int compare_cuts(const void *a, const void *b) {
    long double difference = *(const long double *)a - *(const long double *)b;
    return (difference > 0) - (difference < 0);
}

static void find_cuts(face_oracle *oracle, edge face) {
    fine_spot eye = fine(oracle->eye);
    oracle->cuts[0] = 0;
    oracle->cuts[1] = 1;
    oracle->cut_count = 2;
    for (const edge *other = oracle->edges; other < oracle->edges + oracle->edge_count; other++) {
        cut_by_line(oracle, face, eye, fine(other->a));
        cut_by_line(oracle, face, eye, fine(other->b));
        cut_by_line(oracle, face, fine(other->a), fine(other->b));
    }
    for (int side = -1; side <= 1; side += 2) {
        long double angle = (oracle->unit->facing + side * oracle->unit->fov / 2) * atanl(1) / 45;
        cut_by_line(oracle, face, eye,
                    (fine_spot){eye.x + 1e6L * cosl(angle), eye.y + 1e6L * sinl(angle)});
        long double dx = face.b.x - face.a.x, dy = face.b.y - face.a.y, x = face.a.x - eye.x,
                    y = face.a.y - eye.y;
        long double a = dx * dx + dy * dy, b = x * dx + y * dy;
        long double discriminant = b * b - a * (x * x + y * y - oracle->range * oracle->range);
        if (discriminant >= 0)
            add_cut(oracle, (side * sqrtl(discriminant) - b) / a);
    }
    qsort(oracle->cuts, oracle->cut_count, sizeof *oracle->cuts, compare_cuts);
}

static fine_spot part_way(fine_spot a, fine_spot b, long double t) {
    return (fine_spot){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t};
}

static bool point_of_face_seen(const face_oracle *oracle, edge face, fine_spot point) {
    fine_spot eye = fine(oracle->eye);
    if (hypotl(point.x - eye.x, point.y - eye.y) > oracle->range ||
        !within_cone(oracle->unit, point.x - eye.x, point.y - eye.y))
        return false;
    for (const edge *other = oracle->edges; other < oracle->edges + oracle->edge_count; other++) {
        fine_spot a = fine(other->a), b = fine(other->b);
        bool on_face = turn(face.a, face.b, other->a) == 0 && turn(face.a, face.b, other->b) == 0;
        if (!on_face && fine_turn(eye, point, a) * fine_turn(eye, point, b) < 0 &&
            fine_turn(a, b, eye) * fine_turn(a, b, point) < 0)
            return false;
    }
    return !inside_any_solid(oracle->snapped, part_way(eye, point, 0.5));
}

static bool solid_holds(const face_oracle *oracle, int solid, spot point) {
    const scene_plan *plan = oracle->snapped->plan;
    if (solid < PLAN_WALLS) {
        for (size_t w = 0; w < plan->walls[solid].count; w++) {
            murk_point a = plan->walls[solid].points[w],
                       b = plan->walls[solid].points[(w + 1) % plan->walls[solid].count];
            spot from = spot_of(plan, a.x, a.y), to = spot_of(plan, b.x, b.y);
            if (lies_on(point, from, to))
                return true;
        }
        return inside_outline(oracle->snapped, solid, fine(point));
    }
    double tile = plan->options.resolution * 256;
    for (int n = 0; n < 9; n++) {
        int x = (int)((double)point.x / tile) + n % 3 - 1,
            y = (int)((double)point.y / tile) + n / 3 - 1;
        if (blocked_tile(plan, x, y) && oracle->groups[y * (int)plan->options.width + x] == solid &&
            point.x >= in_steps(plan, x) && point.x <= in_steps(plan, x + 1) &&
            point.y >= in_steps(plan, y) && point.y <= in_steps(plan, y + 1))
            return true;
    }
    return false;
}

static void reveal_piece(const face_oracle *oracle, int solid, fine_spot a, fine_spot b,
                         mask_image mask) {
    const scene_plan *plan = oracle->snapped->plan;
    bool whole = plan->options.reveal_walls == MURK_REVEAL_WHOLE_OBJECT;
    long double depth = whole ? 1e9L : in_steps(plan, plan->options.reveal_depth) + 1e-6L;
    int left = (int)fmaxl((fminl(a.x, b.x) - depth) / 256 - 1, 0),
        top = (int)fmaxl((fminl(a.y, b.y) - depth) / 256 - 1, 0);
    for (int y = top; y < mask.size.height && y * 256 <= fmaxl(a.y, b.y) + depth; y++)
        for (int x = left; x < mask.size.width && x * 256 <= fmaxl(a.x, b.x) + depth; x++)
            if (!mask.texels[y * mask.size.width + x] &&
                distance_to_segment(fine(centre_of(x, y)), a, b) <= depth &&
                solid_holds(oracle, solid, centre_of(x, y)))
                mask.texels[y * mask.size.width + x] = 255;
}

void oracle_reveal(const snapped_plan *snapped, const murk_unit *unit, mask_image mask) {
    face_oracle oracle = {snapped, unit, spot_of(snapped->plan, unit->at.x, unit->at.y),
                          .range = in_steps(snapped->plan, unit->sight)};
    gather_edges(&oracle);
    oracle.cuts = zeroed(3 * oracle.edge_count + 6, sizeof *oracle.cuts);
    for (const edge *face = oracle.edges; face < oracle.edges + oracle.edge_count; face++) {
        if (face->solid < 0 || turn(face->a, face->b, oracle.eye) == 0)
            continue;
        find_cuts(&oracle, *face);
        for (size_t n = 1; n < oracle.cut_count; n++) {
            fine_spot a = part_way(fine(face->a), fine(face->b), oracle.cuts[n - 1]);
            fine_spot b = part_way(fine(face->a), fine(face->b), oracle.cuts[n]);
            if (oracle.cuts[n] - oracle.cuts[n - 1] > 1e-12 &&
                point_of_face_seen(&oracle, *face, part_way(a, b, 0.5)))
                reveal_piece(&oracle, face->solid, a, b, mask);
        }
    }
    free(oracle.cuts);
    free(oracle.groups);
    free(oracle.edges);
}
