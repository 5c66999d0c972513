/* Portable float maps. A negative scale means little-endian, and the bottom row comes first. */
#include "base/error.h"
#include "formats/file.h"

#include <murk/io.h>

murk_status murk_write_pfm(const char *path, const float *depth, murk_size size,
                           murk_error *error) {
    MURK_TRY(murk_check_image_size("a depth image", size, error));
    whole_file file;
    MURK_TRY(murk_file_create(&file, path, error));
    murk_file_print(&file, "Pf\n%d %d\n-1.0\n", size.width, size.height);
    size_t width = (size_t)size.width;
    for (size_t row = (size_t)size.height; row-- > 0;)
        murk_file_write(&file, depth + row * width, width * sizeof *depth);
    return murk_file_finish(&file, error);
}
