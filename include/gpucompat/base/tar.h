/* tar.h - reads the members of a tar archive, plain or compressed, without unpacking it. */
#ifndef GPUCOMPAT_BASE_TAR_H
#define GPUCOMPAT_BASE_TAR_H
#include "gpucompat/base/error.h"

/* General unpacks to 77 MB. */
#define TAR_EXPANSION_LIMIT ((uint64_t)4 << 30)

enum tar_type {
    TAR_END,
    TAR_FILE,
    TAR_FOLDER,
    TAR_LINK,
    TAR_OTHER,
};

/* Its strings last until the next member is read. */
struct tar_member {
    enum tar_type type;
    const char *path; /* without a leading "./" */
    const char *link; /* a symbolic link's target */
    bool executable;
    uint64_t size;
};

struct tar;

/* NULL with `err` filled on failure. `path` must outlive the reader. */
struct tar *tar_open(struct arena *arena, const char *path, struct error *err);
/* Steps to the next member, whose type is TAR_END after the last. */
bool tar_next(struct tar *tar, struct tar_member *out, struct error *err);
/* The current member's bytes with a NUL after them, or NULL with `err` filled. */
const char *tar_read(struct arena *arena, struct tar *tar, struct error *err);
void tar_close(struct tar *tar);
#endif
