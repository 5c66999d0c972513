/* The rules of sight, by brute force, texel by texel. It shares no code with the library. */
#pragma once

#include "support/plan.h"

mask_image oracle_sight(const scene_plan *plan);

/* The oracle does not extend loose ends, so it has no answer where one nearly meets a wall. */
bool oracle_has_near_miss(const scene_plan *plan);
