/* Which tiles a reveal raises: its rooms', and the first few of their corridors'. */
#pragma once

#include "mask/room_fades.h"
#include "mask/rooms.h"

/* Takes the list, whatever happens. */
typedef bool stretch_visitor(void *context, const murk_room_reveal *reveal, stretch_list stretches);

/* Visits one list for each room or corridor. A room that is revealed twice alike at
 * one `tick` is visited once, unless that is 0. False if memory runs out, or the visitor says so.
 */
bool murk_reveal_reach(room_set *set, size_t id, const murk_room_reveal *reveal, uint32_t tick,
                       stretch_visitor *visit, void *context);
