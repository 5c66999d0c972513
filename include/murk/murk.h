/* Murk's renderer: walls and units go in, exact fog-of-war masks and frames come out.
 *
 * The ground plane is x to the right and y down, z is height, and one unit is one map tile.
 * Angles are degrees from +x toward +y, times are seconds, and images run top row first.
 *
 * Start each option struct from its `_defaults` function. Every call copies what it is given.
 * A call that can fail returns a status and, unless `error` is NULL, a message. Use a world from
 * one thread at a time; different worlds share nothing. */
#ifndef MURK_MURK_H
#define MURK_MURK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define MURK_VERSION "0.1.0"

/* ---- Limits and errors ---- */

enum {
    MURK_MAX_MASK_SIDE = 1 << 16,
    MURK_MAX_MASK_TEXELS = 1 << 30,
    MURK_MAX_IMAGE_SIDE = 1 << 15,
    MURK_MAX_IMAGE_PIXELS = 1 << 27,
    MURK_MAX_SNAP_STEPS = 1 << 28, /* of a coordinate or range; a step is 1/256 texel */
    MURK_MAX_SEGMENTS = 1 << 24,
    MURK_MAX_TRIANGLES = 1 << 24,
    MURK_MAX_TICKS = 1 << 24,
    MURK_MAX_UNITS = 1 << 20,
    MURK_MAX_SOFTNESS_TEXELS = 1 << 10,
    MURK_MAX_THREADS = 1 << 10,
    MURK_MAX_MAGNITUDE = 1000000000 /* of any other length, time or angle */
};

typedef enum {
    MURK_OK,
    MURK_BAD_INPUT, /* also a limit passed, or an instruction set that this CPU lacks */
    MURK_NO_MEMORY,
    MURK_IO_FAILED
} murk_status;

typedef struct {
    char message[1024];
} murk_error;

/* ---- Plain values ---- */

typedef struct {
    double x, y;
} murk_point;

typedef struct {
    double x, y, z;
} murk_point3;

typedef struct {
    uint8_t r, g, b;
} murk_color;

typedef struct {
    int width, height;
} murk_size;

/* The instruction set changes the speed and never the pixels. */
typedef enum {
    MURK_SIMD_BEST,
    MURK_SIMD_PORTABLE,
    MURK_SIMD_SSE2,
    MURK_SIMD_AVX2,
    MURK_SIMD_AVX512,
    MURK_SIMD_NEON,
    MURK_SIMD_COUNT
} murk_simd;

bool murk_simd_supported(murk_simd simd);
const char *murk_simd_name(murk_simd simd);

/* ---- The world ---- */

typedef struct murk_world murk_world;

typedef enum { MURK_REVEAL_NONE, MURK_REVEAL_SEEN_SIDE } murk_reveal;

typedef struct {
    double width, height; /* of the map; whole numbers if it has tiles */

    const uint8_t *tiles;          /* NULL, or one byte a tile, row by row: all but 0 are solid */
    const murk_color *tile_colors; /* NULL, or 256 colours: one for each value of a solid tile */
    double tile_height;

    double resolution; /* mask texels a unit; 0 chooses one to suit the map */
    double fps;        /* ticks a second */
    double blend;      /* seconds between the snapshots that the picture fades through */
    double softness;   /* how far the picture's shroud feathers in over seen ground */
    murk_reveal reveal_walls;
    double reveal_depth;

    int threads; /* 0 uses every core */
    murk_simd simd;
} murk_world_options;

murk_world_options murk_world_defaults(void);
double murk_default_resolution(const murk_world_options *options);
murk_status murk_world_create(const murk_world_options *options, murk_world **created,
                              murk_error *error);
void murk_world_destroy(murk_world *world);

/* The options in force, with the resolution, threads and instruction set that were chosen. */
const murk_world_options *murk_world_settings(const murk_world *world);

/* ---- Walls and ground ---- */

typedef struct {
    const murk_point *points; /* a polyline, which may cross and overlap anything */
    size_t point_count;
    bool solid;    /* the outline closes itself, and whatever it winds round is filled */
    double height; /* for drawing only */
    murk_color color;
} murk_wall;

murk_wall murk_wall_defaults(void);
murk_status murk_world_add_wall(murk_world *world, const murk_wall *wall, murk_error *error);

typedef enum { MURK_FILTER_MIPMAP, MURK_FILTER_BILINEAR, MURK_FILTER_NEAREST } murk_filter;

typedef struct {
    murk_color color;       /* multiplies the texture */
    const uint8_t *texture; /* NULL, or RGBA rows; alpha is ignored */
    murk_size texture_size;
    double tile; /* the texture repeats every so many units; 0 stretches it over the map */
    murk_filter filter;
    const uint16_t *heightmap; /* NULL, or rows of vertices from corner to corner of the map */
    murk_size heightmap_size;
    double height; /* of a heightmap value of 65535 */
} murk_ground;

murk_ground murk_ground_defaults(void);
murk_status murk_world_set_ground(murk_world *world, const murk_ground *ground, murk_error *error);

/* ---- Units ---- */

typedef struct {
    murk_point at;
    double sight, fov, facing;
    int team;
    murk_color color; /* of its marker */
    double radius;    /* of its marker; 0 chooses one to suit the map */
} murk_unit;

murk_unit murk_unit_defaults(void);

/* Adds or changes a unit. The caller picks the ids; memory follows the largest in use. */
murk_status murk_world_set_unit(murk_world *world, size_t id, const murk_unit *unit,
                                murk_error *error);
void murk_world_remove_unit(murk_world *world, size_t id);

/* Chooses the teams whose shared sight fills the masks. At first that is team 0. */
murk_status murk_world_set_viewer(murk_world *world, const int *teams, size_t team_count,
                                  murk_error *error);

/* ---- Ticks and masks ---- */

/* Runs one tick, the first at time 0. Changes to walls, units and the viewer reach the masks
 * here. A tick that fails has not counted, and may be tried again. */
murk_status murk_world_step(murk_world *world, murk_error *error);

typedef enum { MURK_MASK_CURRENT, MURK_MASK_EXPLORED } murk_mask;

murk_size murk_world_mask_size(const murk_world *world);

/* Writes the whole mask, row by row, one byte a texel: 0 or 255. */
void murk_world_read_mask(const murk_world *world, murk_mask mask, uint8_t *texels);

/* Whether the mask holds the texel under a point. */
bool murk_world_mask_holds(const murk_world *world, murk_mask mask, murk_point point);

/* Whether a unit of the viewer's stood inside a solid at the last tick, and so saw nothing. */
bool murk_world_unit_buried(const murk_world *world, size_t id);

/* Writes up to `capacity` corners of what a unit of the viewer's saw at the last tick, and returns
 * how many there are. Arcs become chords that stray at most a tenth of a texel. */
size_t murk_world_unit_polygon(const murk_world *world, size_t id, murk_point *corners,
                               size_t capacity);

/* ---- Pictures ---- */

typedef enum { MURK_PERSPECTIVE, MURK_ORTHOGRAPHIC } murk_projection;

typedef struct {
    murk_projection projection;
    murk_point3 eye, target; /* up is +z, or -y when looking straight down */
    double fov;              /* perspective: the vertical angle */
    double height;           /* orthographic: the full height of the view */
    double near_plane, far_plane;
} murk_camera;

typedef struct {
    bool enabled;
    double sun_azimuth, sun_elevation; /* where the sun stands */
    murk_color sun, ambient;
} murk_lighting;

typedef enum { MURK_FOG_NONE, MURK_FOG_LINEAR, MURK_FOG_EXP, MURK_FOG_EXP2 } murk_fog_mode;

typedef struct {
    murk_fog_mode mode;
    murk_color color;
    double density;    /* exp and exp2 */
    double start, end; /* linear */
    bool planar;       /* measure along the view axis, not from the eye */
    bool base_two;     /* 2 in place of e */
    bool sky;          /* the sky takes the fog's colour */
} murk_distance_fog;

typedef struct {
    murk_color color;
    double opacity;
} murk_shroud;

typedef struct {
    murk_camera camera;
    murk_lighting lighting;
    murk_distance_fog distance_fog;
    bool fog_of_war;
    murk_shroud explored, unexplored;
    murk_color sky;
    bool markers; /* draw units and thin walls */
} murk_view;

/* A view from straight above that fits the map to an image, and clears the world's walls and
 * ground as they stand. */
murk_view murk_view_defaults(const murk_world *world, murk_size image);

/* The caller's buffers, of `size` pixels with no gaps between rows. Either may be NULL. */
typedef struct {
    murk_size size;
    uint8_t *rgba;
    float *depth; /* along the view axis, unshrouded; +infinity for the sky */
} murk_frame;

/* Draws the world as of its last tick. */
murk_status murk_world_render(murk_world *world, const murk_view *view, const murk_frame *frame,
                              murk_error *error);

#ifdef __cplusplus
}
#endif

#endif
