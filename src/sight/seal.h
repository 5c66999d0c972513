/* Shuts the gaps that snapping opens where one wall ends on another. */
#pragma once

#include "sight/occluders.h"

/* Where a thin wall's end misses another wall by two steps or less, appends the shortest segments
 * on the lattice that join the two. The set's tree must be current, and is stale afterwards. */
bool murk_seal_joints(occluder_set *set);
