#include "base/parallel.h"

#ifdef _OPENMP
#include <omp.h>
#endif

void murk_parallel_for(int threads, size_t count, size_t grain, murk_task *task, void *context) {
    if (threads > 1 && count > grain) {
#ifdef _OPENMP
#pragma omp parallel for num_threads(threads) schedule(dynamic, grain)
        for (size_t index = 0; index < count; index++)
            task(context, index, omp_get_thread_num());
        return;
#endif
    }
    for (size_t index = 0; index < count; index++)
        task(context, index, 0);
}

int murk_core_count(void) {
#ifdef _OPENMP
    return omp_get_max_threads();
#else
    return 1;
#endif
}
