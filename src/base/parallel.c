#include "gpucompat/base/parallel.h"
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

struct job {
    uint32_t count, batch;
    void (*work)(void *context, uint32_t worker, uint32_t item);
    void *context;
    atomic_uint next_item, next_worker;
};

static void *take_items(void *argument)
{
    struct job *job = argument;
    const uint32_t worker = atomic_fetch_add(&job->next_worker, 1);
    for (uint32_t first; (first = atomic_fetch_add(&job->next_item, job->batch)) < job->count;)
        for (uint32_t item = first; item < first + job->batch && item < job->count; item++)
            job->work(job->context, worker, item);
    return NULL;
}

void parallel_each(uint32_t count, uint32_t batch, void (*work)(void *context, uint32_t worker, uint32_t item),
                   void *context)
{
    struct job job = {.count = count, .batch = batch, .work = work, .context = context};
    cpu_set_t allowed;
    const uint32_t cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (uint32_t)CPU_COUNT(&allowed) : 1;
    pthread_t threads[WORKER_LIMIT];
    uint32_t started = 0;
    while (started + 1 < WORKER_LIMIT && started + 1 < cores && (started + 1) * batch < count &&
           pthread_create(&threads[started], NULL, take_items, &job) == 0)
        started++;
    take_items(&job);
    while (started)
        pthread_join(threads[--started], NULL);
}
