#include "base/bins.h"

#include <stdlib.h>
#include <string.h>

bool murk_bins_sort(bin_set *bins, int columns, int rows) {
    size_t width = (size_t)columns, bin_count = width * (size_t)rows;
    if (!murk_array_reserve(&bins->starts, bin_count + 1))
        return false;
    size_t *starts = memset(bins->starts.items, 0, (bin_count + 1) * sizeof *starts);
    for (size_t item = 0; item < bins->ranges.count; item++) {
        bin_range range = bins->ranges.items[item];
        for (size_t y = range.top; y < range.bottom; y++)
            for (size_t x = range.left; x < range.right; x++)
                starts[y * width + x]++;
    }
    for (size_t bin = 1; bin <= bin_count; bin++)
        starts[bin] += starts[bin - 1];
    if (!murk_array_reserve(&bins->entries, starts[bin_count]))
        return false;
    /* Filling from the back turns each bin's end into its start. */
    for (size_t item = bins->ranges.count; item-- > 0;) {
        bin_range range = bins->ranges.items[item];
        for (size_t y = range.top; y < range.bottom; y++)
            for (size_t x = range.left; x < range.right; x++)
                bins->entries.items[--starts[y * width + x]] = (uint32_t)item;
    }
    return true;
}

void murk_bins_free(bin_set *bins) {
    free(bins->ranges.items);
    free(bins->starts.items);
    free(bins->entries.items);
}
