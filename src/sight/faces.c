#include "sight/faces.h"

typedef struct {
    sight_polygon *polygon;
    const sight_wedge *wedge;
    snap_point end;
    bool out_of_memory;
} face_search;

static bool add_face(face_search *search, snap_point from, snap_point to, int32_t solid) {
    seen_face face = {.solid = solid};
    if (!murk_stretch_in_range(search->wedge->wall, from, to, search->polygon->range, face.ends))
        return false;
    search->out_of_memory |= !murk_array_push(&search->polygon->faces, face);
    return !search->out_of_memory;
}

/* A wedge names only the last of the solids whose faces coincide, but the others are seen too. */
static void add_coincident_face(void *context, const occluder *segment) {
    face_search *search = context;
    int32_t owner = occluder_owner(segment);
    sight_line wall = search->wedge->wall;
    snap_point a = minus(segment->from, search->polygon->eye);
    snap_point b = minus(segment->to, search->polygon->eye);
    if (owner < 0 || owner == search->wedge->owner || dot(wall.normal, a) != wall.offset ||
        dot(wall.normal, b) != wall.offset)
        return;
    snap_point first = cross(a, b) > 0 ? a : b, last = cross(a, b) > 0 ? b : a;
    snap_point start = search->wedge->from.direction;
    add_face(search, cross(start, first) > 0 ? first : start,
             cross(last, search->end) > 0 ? last : search->end, owner);
}

static snap_box box_of_face(const sight_polygon *polygon, const seen_face *face) {
    snap_point ends[2];
    for (int n = 0; n < 2; n++)
        ends[n] = (snap_point){polygon->eye.x + (int32_t)face->ends[n].x,
                               polygon->eye.y + (int32_t)face->ends[n].y};
    return box_grown(box_around(ends[0], ends[1]), 2);
}

bool murk_find_seen_faces(const occluder_set *occluders, sight_polygon *polygon) {
    face_search search = {.polygon = polygon};
    for (size_t n = 0; n < polygon->wedges.count; n++) {
        const sight_wedge *wedge = search.wedge = &polygon->wedges.items[n];
        search.end = wedge_end(polygon, n).direction;
        bool seen =
            wedge->owner >= 0 && add_face(&search, wedge->from.direction, search.end, wedge->owner);
        if (seen && wedge->owner >= occluders->layout->group_count)
            murk_occluders_query(
                occluders, box_of_face(polygon, &polygon->faces.items[polygon->faces.count - 1]),
                add_coincident_face, &search);
    }
    return !search.out_of_memory;
}
