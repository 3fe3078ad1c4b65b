/* process.h - child processes that run side by side, report line by line, and can never hold up or outlive us. */
#ifndef GPUCOMPAT_BASE_PROCESS_H
#define GPUCOMPAT_BASE_PROCESS_H
#include "gpucompat/base/error.h"

/* Where a child writes its report: apart from its output, in which libraries print what they like. */
#define PROCESS_REPORT_FD 3

enum process_end {
    PROCESS_EXITED,    /* `code` is the status; 127 if the program could not be started */
    PROCESS_SIGNALLED, /* `code` is the signal */
    PROCESS_TIMED_OUT,
};

struct process {
    const char *const *arguments; /* the program's path first, NULL last */
    char *const *environment;
    void (*on_line)(void *context, const char *line); /* each whole line of the report; may be NULL */
    void *context;

    /* Filled in by the run. */
    enum process_end end;
    int code;
    const char *output; /* the last few kilobytes of its standard output and error */
};

/* Runs them all to their end. One that reports no line for `silence_ms` is killed. */
bool processes_run(struct arena *arena, struct process *processes, size_t count, uint64_t silence_ms,
                   struct error *err);

/* A copy of `environment` in which `name` is `value`. */
char *const *environment_with(struct arena *arena, char *const *environment, const char *name, const char *value);
/* Milliseconds since some fixed time. */
uint64_t clock_ms(void);
#endif
