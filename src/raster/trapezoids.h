/* Cuts up whatever an outline winds round, though it be concave or cross itself. */
#pragma once

#include <murk/murk.h>

/* Corners run clockwise from the top left. */
typedef void trapezoid_visitor(void *context, const murk_point corners[4]);

/* False when memory runs out. */
bool murk_split_into_trapezoids(const murk_point *outline, size_t count, trapezoid_visitor *visit,
                                void *context);
