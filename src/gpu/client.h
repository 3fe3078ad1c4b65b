/* client.h - our side of protocol.h: starting the worker and reading its records. */
#ifndef GPUCOMPAT_GPU_CLIENT_H
#define GPUCOMPAT_GPU_CLIENT_H
#include "gpucompat/base/process.h"
#include "gpucompat/gpu/protocol.h"
#include "gpucompat/machine/machine.h"

/* Long enough for eight GPUs without persistence mode to wake at once. */
#define DEFAULT_TIMEOUT_MS 60000

/* The worker's names for the libraries that launch kernels. */
extern const char *const runtime_libraries[BACKEND_COUNT];

/* Something that went wrong, in the library's own words. */
struct gpu_error {
    enum fault fault;
    const char *text; /* NULL if and only if there is no fault */
};

/* The worker's path: beside this program, or in libexec. */
const char *client_find_worker(struct arena *arena, struct error *err);
/* Why a worker ended without saying "done": a hang or a crash, with the last thing that it printed. */
struct gpu_error client_exit_error(struct arena *arena, const struct process *process, uint64_t timeout_ms);

/* A record is its line. In the functions that read a field, it may be NULL. */
bool record_is(const char *record, const char *kind);
const char *record_field(struct arena *arena, const char *record, const char *key);
/* 0 if it is left out. */
uint64_t record_count(const char *record, const char *key);
enum answer record_answer(const char *record, const char *key);
struct gpu_error record_error(struct arena *arena, const char *record);
#endif
