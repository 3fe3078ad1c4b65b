/* embedded.h - the files of data/ and registry-snapshots/, compiled into the program. */
#ifndef GPUCOMPAT_BASE_EMBEDDED_H
#define GPUCOMPAT_BASE_EMBEDDED_H
#include <stddef.h>

struct embedded_file {
    const char *path; /* as in the source tree, such as "data/stdlibs.txt" */
    const char *data; /* followed by a NUL */
    size_t size;
};

/* Sorted by path. The last row's path is NULL. */
extern const struct embedded_file embedded_files[];

/* NULL if there is no such file. */
const struct embedded_file *embedded_find(const char *path);
#endif
