/* parallel.h - runs one job on every core. */
#ifndef GPUCOMPAT_BASE_PARALLEL_H
#define GPUCOMPAT_BASE_PARALLEL_H
#include <stdint.h>

#define WORKER_LIMIT 8

/* Calls `work` once for each item below `count`, in no set order, and returns when all are done. Calls that run at the
 * same time have different `worker` numbers, all below WORKER_LIMIT. Items are handed out `batch` at a time, and a job
 * of one batch starts no thread. */
void parallel_each(uint32_t count, uint32_t batch, void (*work)(void *context, uint32_t worker, uint32_t item),
                   void *context);
#endif
