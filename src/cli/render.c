/* murk render */
#include "base/error.h"
#include "cli/commands.h"
#include "cli/terminal.h"

#include <murk/io.h>

#include <getopt.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char render_help[] =
    "Usage: murk render SCENE.json -o DIR [options]\n"
    "       murk render MAP.map --at X,Y [--sight R] -o DIR [options]\n"
    "\n"
    "  -o, --output DIR      the folder to write to; - streams raw RGBA frames to standard output\n"
    "  --outputs LIST        any of frame,current,explored,depth (default: frame)\n"
    "  --frames A:B[:STEP]   write frames A up to but not including B, counted from 0\n"
    "  --viewer TEAM[,TEAM]  whose sight to show\n"
    "  --set KEY=VALUE       change the scene, as in units.0.sight=5; may be repeated\n"
    "  --at X,Y              stand a unit on a map that has no scene; may be repeated\n"
    "  --sight R             how far those units see (default: across the map)\n"
    "  --threads N           default: every core\n"
    "  --simd NAME           portable, sse2, avx2, avx512 or neon (default: the best here)\n"
    "  -h, --help            show this\n"
    "\n"
    "Examples:\n"
    "  murk render data/demo.json -o out\n"
    "  murk render data/keep.map --at 20.5,14.5 --sight 18 -o out\n"
    "  murk render data/keep.map --at 20.5,14.5 --set camera.projection=perspective -o out\n"
    "  murk render data/demo.json --frames 0:90:10 --outputs current,explored -o masks\n"
    "  murk render data/demo.json -o - |\n"
    "      ffmpeg -f rawvideo -pixel_format rgba -video_size 1280x720 -framerate 30 -i - demo.mp4\n"
    "\n"
    "Exit status: 0 done, 2 bad usage or input, 3 the system failed (disk, memory).\n";

typedef struct {
    const char *path;
    bool wants_help;
    murk_scene_options scene;
    murk_write_options write;
    const char **overrides; /* these two have room for every argument */
    murk_point *eyes;
    double sight;
} render_request;

/* Takes a number from the front of the text. */
static bool take_number(const char **text, double *number) {
    char *end;
    *number = strtod(*text, &end);
    bool found = end != *text && isfinite(*number);
    *text = end;
    return found;
}

/* Likewise for digits; leaves the count alone if there are none. */
static bool take_count(const char **text, size_t *count) {
    if (**text < '0' || **text > '9')
        return false;
    char *end;
    *count = strtoul(*text, &end, 10);
    *text = end;
    return true;
}

static bool take_mark(const char **text, char mark) {
    bool found = **text == mark;
    *text += found;
    return found;
}

static bool parse_frames(const char *text, murk_write_options *write) {
    murk_write_options all = murk_write_defaults();
    bool has_first = take_count(&text, &all.first);
    if (take_mark(&text, ':')) {
        take_count(&text, &all.end);
        if (take_mark(&text, ':'))
            take_count(&text, &all.step);
    } else {
        all.end = has_first ? all.first + 1 : 0;
    }
    write->first = all.first;
    write->end = all.end;
    write->step = all.step;
    return !*text && all.first < all.end && all.step > 0;
}

static bool parse_outputs(const char *text, bool outputs[MURK_OUTPUT_COUNT]) {
    memset(outputs, 0, MURK_OUTPUT_COUNT * sizeof *outputs);
    do {
        size_t length = strcspn(text, ",");
        murk_output output = 0;
        while (strlen(murk_output_name(output)) != length ||
               strncmp(text, murk_output_name(output), length) != 0)
            if (++output == MURK_OUTPUT_COUNT)
                return false;
        outputs[output] = true;
        text += length;
    } while (take_mark(&text, ','));
    return true;
}

static bool parse_simd(const char *text, murk_simd *simd) {
    for (*simd = 0; *simd < MURK_SIMD_COUNT; ++*simd)
        if (strcmp(text, murk_simd_name(*simd)) == 0)
            return true;
    return false;
}

enum { OUTPUTS = 256, FRAMES, VIEWER, SET, AT, SIGHT, THREADS, SIMD };

/* Returns what the option takes if the text is not that, else NULL. */
static const char *take_option(render_request *request, int option, const char *text) {
    murk_point eye = {0};
    size_t threads = 0;
    switch (option) {
    case 'o':
        request->write.directory = text;
        return NULL;
    case VIEWER:
        request->scene.viewer = text;
        return NULL;
    case SET:
        request->overrides[request->scene.override_count++] = text;
        return strchr(text, '=') ? NULL : "KEY=VALUE";
    case OUTPUTS:
        return parse_outputs(text, request->write.outputs) ? NULL
                                                           : "any of frame,current,explored,depth";
    case FRAMES:
        return parse_frames(text, &request->write) ? NULL : "A:B or A:B:STEP, with A below B";
    case AT:
        if (!take_number(&text, &eye.x) || !take_mark(&text, ',') || !take_number(&text, &eye.y) ||
            *text)
            return "X,Y";
        request->eyes[request->scene.eye_count++] = eye;
        return NULL;
    case SIGHT:
        request->scene.sight = &request->sight;
        return take_number(&text, &request->sight) && !*text && request->sight >= 0
                   ? NULL
                   : "a number, 0 or more";
    case THREADS:
        if (!take_count(&text, &threads) || *text || threads < 1 || threads > MURK_MAX_THREADS)
            return "a whole number from 1 to 1024";
        request->scene.threads = (int)threads;
        return NULL;
    default:
        return parse_simd(text, &request->scene.simd) ? NULL
                                                      : "portable, sse2, avx2, avx512 or neon";
    }
}

static murk_status check_request(render_request *request, murk_error *error) {
    const char *extension = strrchr(request->path, '.');
    if (request->scene.eye_count && extension && strcmp(extension, ".json") == 0)
        return murk_refuse(error, "--at is for a map; a scene has its own units");
    if (request->scene.sight && !request->scene.eye_count)
        return murk_refuse(error, "--sight goes with --at; in a scene, use --set units.0.sight=R");
    if (!murk_simd_supported(request->scene.simd))
        return murk_refuse(error, "this CPU lacks the instruction set %s",
                           murk_simd_name(request->scene.simd));
    if (!request->write.directory)
        return murk_refuse(error, "expected -o DIR, the folder to write to");
    if (strcmp(request->write.directory, "-") == 0) {
        if (isatty(STDOUT_FILENO))
            return murk_refuse(error, "raw frames are not for a terminal; pipe or redirect them");
        request->write.directory = NULL;
        request->write.stream = stdout;
    }
    return MURK_OK;
}

static murk_status parse_arguments(render_request *request, int argc, char **argv,
                                   murk_error *error) {
    static const struct option options[] = {{"output", required_argument, NULL, 'o'},
                                            {"outputs", required_argument, NULL, OUTPUTS},
                                            {"frames", required_argument, NULL, FRAMES},
                                            {"viewer", required_argument, NULL, VIEWER},
                                            {"set", required_argument, NULL, SET},
                                            {"at", required_argument, NULL, AT},
                                            {"sight", required_argument, NULL, SIGHT},
                                            {"threads", required_argument, NULL, THREADS},
                                            {"simd", required_argument, NULL, SIMD},
                                            {"help", no_argument, NULL, 'h'},
                                            {NULL, 0, NULL, 0}};
    request->scene.overrides = request->overrides = calloc((size_t)argc, sizeof(const char *));
    request->scene.eyes = request->eyes = calloc((size_t)argc, sizeof(murk_point));
    if (!request->overrides || !request->eyes)
        return murk_out_of_memory(error);
    for (int option, index = 0;
         (option = getopt_long(argc, argv, ":o:h", options, &index)) != -1;) {
        if ((request->wants_help = option == 'h'))
            return MURK_OK;
        if (option == '?' || option == ':')
            return murk_refuse(error, "%s %s; see murk render --help", argv[optind - 1],
                               option == '?' ? "is not an option" : "needs a value");
        const char *expected = take_option(request, option, optarg);
        if (expected)
            return murk_refuse(error, "--%s takes %s, not \"%s\"", options[index].name, expected,
                               optarg);
    }
    if (optind != argc - 1)
        return murk_refuse(error, "expected one scene or map; see murk render --help");
    request->path = argv[optind];
    return check_request(request, error);
}

static volatile sig_atomic_t stop_signal;

static void note_stop_signal(int number) {
    stop_signal = number;
}

static bool show_progress(void *bar, size_t done, size_t total) {
    progress_update(bar, done, total);
    return !stop_signal;
}

static murk_status render(render_request *request, murk_error *error) {
    progress_bar bar = {0};
    request->scene.warn = print_warning;
    request->scene.warn_context = request->write.progress_context = &bar;
    request->write.progress = show_progress;
    murk_scene *scene;
    MURK_TRY(murk_scene_load(request->path, &request->scene, &scene, error));

    /* Stopping between ticks leaves no half-written file. A second signal stops at once. */
    struct sigaction stop = {.sa_handler = note_stop_signal,
                             .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    sigaction(SIGINT, &stop, NULL);
    sigaction(SIGTERM, &stop, NULL);
    murk_status status = murk_scene_write(scene, &request->write, error);
    progress_clear(&bar);
    murk_scene_destroy(scene);
    if (stop_signal)
        raise(stop_signal);
    return status;
}

int render_command(int argc, char **argv) {
    render_request request = {.write = murk_write_defaults()};
    murk_error error;
    murk_status status = parse_arguments(&request, argc, argv, &error);
    if (request.wants_help)
        fputs(render_help, stdout);
    else if (status == MURK_OK)
        status = render(&request, &error);
    free(request.overrides);
    free(request.eyes);
    return report(status, &error);
}
