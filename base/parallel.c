#include "base/parallel.h"

#include "base/arena.h"

#include <stdatomic.h>
#include <uv.h>

enum { MAX_THREADS = 64 };

typedef struct Queue {
    atomic_size_t next;
    size_t count;
    ParallelJob *job;
    void *context;
} Queue;

static void drain(void *argument) {
    Queue *queue = argument;
    for (size_t index = queue->next++; index < queue->count; index = queue->next++)
        queue->job(queue->context, index);
}

size_t parallel_core_count(void) {
    return uv_available_parallelism();
}

void parallel_for(size_t count, ParallelJob *job, void *context) {
    Queue queue = {.count = count, .job = job, .context = context};
    const size_t cores = parallel_core_count();
    const size_t wanted = MIN(MIN(cores, count), MAX_THREADS);
    uv_thread_t threads[MAX_THREADS];
    size_t started = 0;
    while (started + 1 < wanted && uv_thread_create(&threads[started], drain, &queue) == 0)
        started++;
    drain(&queue);
    for (size_t i = 0; i < started; i++)
        uv_thread_join(&threads[i]);
}
