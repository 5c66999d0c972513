/* The texels inside each solid, its boundary included. */
#pragma once

#include "model/layout.h"
#include "model/spans.h"

typedef struct {
    span_list of_groups;            /* one list for each group of tiles, end to end */
    MURK_ARRAY(size_t) first_span;  /* for each group, and one more */
    MURK_ARRAY(span_list) of_walls; /* empty for those that are not solid */
} solid_footprints;

/* These two give false when memory runs out. */
bool murk_footprints_of_tiles(solid_footprints *footprints, const map_layout *layout,
                              murk_size mask);
bool murk_footprint_of_wall(solid_footprints *footprints, const map_layout *layout, size_t id,
                            murk_size mask);

/* The list is lent. */
span_list murk_footprint(const solid_footprints *footprints, int32_t solid);

void murk_footprints_free(solid_footprints *footprints);
