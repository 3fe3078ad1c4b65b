/* error.h - a failure as a value. Only the command layer prints one. */
#ifndef GPUCOMPAT_BASE_ERROR_H
#define GPUCOMPAT_BASE_ERROR_H
#include "gpucompat/base/arena.h"
#include <stdbool.h>

enum error_kind {
    ERROR_INPUT,  /* bad usage or a bad file: the user can mend it */
    ERROR_SYSTEM, /* the job could not be finished */
};

/* Holds its own copies, so it outlives any arena. */
struct error {
    enum error_kind kind;
    uint32_t line;   /* 0 if there is none */
    char file[1024]; /* empty if there is none */
    char message[1024];
};

/* Both fill `err` and return false, so that a caller can `return error_at(...)`. `file` may be NULL. */
bool error_at(struct error *err, const char *file, uint32_t line, const char *format, ...) PRINTF_LIKE(4, 5);
bool error_system(struct error *err, const char *file, const char *format, ...) PRINTF_LIKE(3, 4);

/* "file:line: message", leaving out what is unknown. */
const char *error_text(struct arena *arena, const struct error *err);
#endif
