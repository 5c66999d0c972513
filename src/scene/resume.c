/* A scene's saved fog, version 1: each floor's, after hashes of the lists that number what is in
 * them. docs/saving.md gives the layout. */
#include "scene/scene.h"

#include "base/archive.h"
#include "base/error.h"
#include "formats/file.h"

#include <stdlib.h>
#include <string.h>

static const char kind[] = "MURKRUN\n";
enum { VERSION = 1 };

static const char *const list_names[] = {"floors", "teams", "units", "changeable walls"};

typedef struct {
    uint64_t lists[MURK_COUNT(list_names)];
} roll_call;

static uint64_t hash_names(const name_table *table) {
    uint64_t hash = HASH_START;
    for (size_t n = 0; n < table->names.count; n++)
        hash = murk_hash(hash, table->names.items[n], strlen(table->names.items[n]) + 1);
    return hash;
}

static roll_call roll_call_of(const murk_scene *scene) {
    uint64_t units = HASH_START;
    for (size_t id = 0; id < scene->timeline.units.count; id++) {
        char spare[UNIT_NAME_SIZE];
        const char *name = murk_unit_name(scene, id, spare);
        units = murk_hash(units, name, strlen(name) + 1);
    }
    return (roll_call){{hash_names(&scene->floor_ids), hash_names(&scene->teams), units,
                        hash_names(&scene->wall_ids)}};
}

murk_status murk_scene_save(murk_scene *scene, const char *path, murk_error *error) {
    archive file = murk_archive_begin(kind, VERSION);
    roll_call roll = roll_call_of(scene);
    ARCHIVE(&file, roll);
    void *bytes;
    size_t size;
    for (size_t n = 0; n < scene->floors.count; n++) {
        if (murk_archive_allocated(&file, murk_world_save(scene->floors.items[n].world, &bytes,
                                                          &size, error) == MURK_OK))
            murk_archive_bytes(&file, bytes, murk_archive_count(&file, size, 1));
        free(bytes);
    }
    MURK_TRY(murk_archive_seal(&file, &bytes, &size, error));
    murk_status status = murk_file_keep(path, bytes, size, error);
    free(bytes);
    return status;
}

static murk_status restore(murk_scene *scene, const file_bytes *bytes, murk_error *error) {
    archive file;
    MURK_TRY(murk_archive_open(&file, kind, VERSION, bytes->items, bytes->count, error));
    roll_call saved, own = roll_call_of(scene);
    ARCHIVE(&file, saved);
    for (size_t n = 0; n < MURK_COUNT(list_names); n++)
        if (saved.lists[n] != own.lists[n])
            return murk_refuse(error, "the fog was saved with different %s", list_names[n]);
    for (size_t n = 0; n < scene->floors.count; n++) {
        size_t size = murk_archive_count(&file, 0, 1);
        if (!murk_archive_expect(&file, size <= file.unread_count))
            break;
        MURK_TRY(murk_world_restore(scene->floors.items[n].world, file.unread, size, error));
        file.unread += size;
        file.unread_count -= size;
    }
    murk_scene_skip_to(scene, murk_world_tick_count(scene->floors.items[0].world));
    return murk_archive_check(&file, error);
}

murk_status murk_scene_resume(murk_scene *scene, const char *path, murk_error *error) {
    file_bytes bytes;
    murk_status status = murk_file_read(path, &bytes, error);
    if (status == MURK_OK)
        status = restore(scene, &bytes, error);
    if (status != MURK_OK)
        murk_error_prefix(error, "%s", path);
    free(bytes.items);
    return status;
}
