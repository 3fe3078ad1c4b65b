#include "gpucompat/base/parallel.h"
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

struct work_queue {
    uint32_t count, batch;
    void (*work)(void *context, uint32_t worker, uint32_t item);
    void *context;
    atomic_uint next_item, next_worker;
};

static void *take_items(void *argument)
{
    struct work_queue *queue = argument;
    const uint32_t worker = atomic_fetch_add(&queue->next_worker, 1);

    for (;;) {
        const uint32_t first = atomic_fetch_add(&queue->next_item, queue->batch);
        if (first >= queue->count)
            return NULL;

        for (uint32_t item = first; item < first + queue->batch && item < queue->count; item++)
            queue->work(queue->context, worker, item);
    }
}

void parallel_each(uint32_t count, uint32_t batch, void (*work)(void *context, uint32_t worker, uint32_t item),
                   void *context)
{
    struct work_queue queue = {.count = count, .batch = batch, .work = work, .context = context};
    cpu_set_t allowed;
    const uint32_t cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (uint32_t)CPU_COUNT(&allowed) : 1;

    /* The calling thread is a worker too, so it does not matter if no other can be started. */
    pthread_t threads[WORKER_LIMIT];
    uint32_t started = 0;
    while (started + 1 < WORKER_LIMIT && started + 1 < cores && (started + 1) * batch < count) {
        if (pthread_create(&threads[started], NULL, take_items, &queue) != 0)
            break;
        started++;
    }

    take_items(&queue);
    while (started)
        pthread_join(threads[--started], NULL);
}
