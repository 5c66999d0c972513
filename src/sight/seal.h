/* Shuts the gaps that snapping opens where one wall ends on another. */
#pragma once

#include "sight/occluders.h"

/* Where a thin wall's end misses another wall by two steps or less, and either is in this layer,
 * appends the shortest segments on the lattice that join them. The layer's tree is then stale. */
bool murk_seal_joints(occluder_set *set, int layer);
