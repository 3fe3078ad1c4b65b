/* Replaces the worker's embedded kernels with the files in the folder $GPUCOMPAT_TEST_KERNELS, so that a test can give
 * a loader faulty code. */
#include "gpucompat/base/embedded.h"
#include "gpucompat/base/file.h"
#include <stdlib.h>

const struct embedded_file *embedded_find(const char *path)
{
    static struct arena arena;
    const char *folder = getenv("GPUCOMPAT_TEST_KERNELS");
    if (!folder)
        return NULL;

    struct error err;
    struct embedded_file *file = ARENA_NEW(&arena, struct embedded_file, 1);
    file->path = path;
    file->data = file_read(&arena, path_join(&arena, folder, path), &file->size, &err);
    return file->data ? file : NULL;
}
