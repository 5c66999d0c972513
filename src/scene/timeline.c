#include "scene/timeline.h"

#include "base/maths.h"

#include <math.h>
#include <stdlib.h>

void murk_timeline_free(scene_timeline *timeline) {
    free(timeline->units.items);
    free(timeline->keys.items);
    free(timeline->camera.items);
}

typedef struct {
    size_t before, after;
    double progress;
} key_interval;

/* For any array of keys that begin with their time. Of equal times, the last one counts. */
static key_interval interval_at(const void *keys, size_t count, size_t key_size, int64_t time) {
#define TIME_OF(index) (*(const int64_t *)((const char *)keys + (index)*key_size))
    size_t passed = 0;
    for (size_t end = count; passed < end;) {
        size_t middle = (passed + end) / 2;
        if (TIME_OF(middle) <= time)
            passed = middle + 1;
        else
            end = middle;
    }
    if (passed == 0 || passed == count)
        return (key_interval){passed - (passed > 0), passed - (passed > 0), 0};
    int64_t start = TIME_OF(passed - 1);
    return (key_interval){passed - 1, passed,
                          (double)(time - start) / (double)(TIME_OF(passed) - start)};
#undef TIME_OF
}

unit_key murk_timeline_unit(const scene_timeline *timeline, const timeline_unit *unit,
                            int64_t time) {
    const unit_key *keys = &timeline->keys.items[unit->first_key];
    key_interval span = interval_at(keys, unit->key_count, sizeof *keys, time);
    unit_key now = keys[span.before];
    const unit_key *next = &keys[span.after];
    now.at = (murk_point){mix(now.at.x, next->at.x, span.progress),
                          mix(now.at.y, next->at.y, span.progress)};
    if (next->facing != now.facing)
        now.facing =
            fmod(now.facing, 360) + remainder(next->facing - now.facing, 360) * span.progress;
    now.alive = now.alive && time >= unit->born && time < unit->dies;
    return now;
}

static murk_point3 mix3(murk_point3 a, murk_point3 b, double t) {
    return (murk_point3){mix(a.x, b.x, t), mix(a.y, b.y, t), mix(a.z, b.z, t)};
}

void murk_timeline_camera(const scene_timeline *timeline, int64_t time, murk_camera *camera) {
    const camera_key *keys = timeline->camera.items;
    if (timeline->camera.count == 0)
        return;
    key_interval span = interval_at(keys, timeline->camera.count, sizeof *keys, time);
    camera->eye = mix3(keys[span.before].eye, keys[span.after].eye, span.progress);
    camera->target = mix3(keys[span.before].target, keys[span.after].target, span.progress);
}

static int64_t later(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static int64_t first_tick_from(int64_t time, double fps) {
    int64_t tick = later((int64_t)((double)time * fps / 1e6) - 1, 0);
    while (murk_tick_time(tick, fps) < time)
        tick++;
    return tick;
}

static int64_t last_change(const scene_timeline *timeline, const timeline_unit *unit) {
    if (unit->dies < INT64_MAX)
        return unit->dies;
    int64_t stops = timeline->keys.items[unit->first_key + unit->key_count - 1].time;
    return later(unit->born, unit->key_count > 1 ? stops : 0);
}

double murk_timeline_frame_count(const scene_timeline *timeline, double fps, int64_t blend) {
    int64_t settles = 0;
    for (size_t n = 0; n < timeline->units.count; n++)
        settles = later(settles, last_change(timeline, &timeline->units.items[n]));
    int64_t last = first_tick_from(settles, fps);
    if (last > 0 && blend > 0) {
        int64_t snapshot =
            murk_tick_time(last - 1, fps) / blend + 1; /* the first to hold that tick */
        last = first_tick_from((snapshot + 1) * blend, fps);
    }
    if (timeline->camera.count > 1)
        last = later(last,
                     first_tick_from(timeline->camera.items[timeline->camera.count - 1].time, fps));
    return (double)last + 1;
}
