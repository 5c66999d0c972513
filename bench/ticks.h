/* What ticks cost when little changes, and what the rules that the headline frame lacks add. */
#pragma once

#include "workload.h"

void time_ticks(const workload *work, murk_simd simd);
