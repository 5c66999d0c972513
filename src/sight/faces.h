/* Which stretches of the solids' faces a unit sees. */
#pragma once

#include "sight/occluders.h"

/* Fills the polygon's `faces` from its wedges. False when memory runs out. */
bool murk_find_seen_faces(const occluder_set *occluders, sight_polygon *polygon);
