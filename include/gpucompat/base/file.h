/* file.h - whole files, folders, paths and the environment. */
#ifndef GPUCOMPAT_BASE_FILE_H
#define GPUCOMPAT_BASE_FILE_H
#include "gpucompat/base/error.h"

/* The largest file that is read whole. General's Registry.toml, the largest real one, has 1.4 MB. */
#define FILE_SIZE_LIMIT ((size_t)64 << 20)

/* The file's bytes with a NUL after them, or NULL with `err` filled. `size` may be NULL. */
char *file_read(struct arena *arena, const char *path, size_t *size, struct error *err);

/* A file's next contents, on disk beside it but not yet in its place. */
struct staged_file {
    const char *path; /* with links followed */
    const char *temporary;
    const void *data; /* the caller's, which must last until the commit */
    size_t size;
    bool in_place; /* the temporary file cannot take the place of the old one */
};

/* Writes the contents beside `path`, or beside its target if it is a link. */
bool file_stage(struct arena *arena, const char *path, const void *data, size_t size, struct staged_file *out,
                struct error *err);
/* Gives the file its staged contents. It keeps its owner, group, mode, extended attributes and links. That takes one
 * rename where a new file can have all of those; otherwise the old one is overwritten. Failure leaves it as it was. */
bool file_commit(const struct staged_file *staged, struct error *err);
void file_discard(const struct staged_file *staged);
/* Stage and commit, for a file of the user's. */
bool file_replace(const char *path, const void *data, size_t size, struct error *err);

/* For a file of the cache. Always one rename, so a reader sees the old file or the new one, never a part. */
bool file_store(const char *path, const void *data, size_t size, struct error *err);
/* The same without waiting for the disk, for a file whose reader notices damage. */
bool file_replace_disposable(const char *path, const void *data, size_t size, struct error *err);

bool file_exists(const char *path);
bool folder_exists(const char *path);
/* The names in a folder, sorted bytewise, without "." and "..". Empty if it cannot be read. */
string_list folder_list(struct arena *arena, const char *path);
/* Creates a folder and its parents. */
bool folder_create(const char *path, struct error *err);

/* `name` inside `folder`; `name` alone if it is absolute or `folder` is ".". */
const char *path_join(struct arena *arena, const char *folder, const char *name);
/* The folder part: "." for a bare name. */
const char *path_folder(struct arena *arena, const char *path);
/* Without "." parts, and without each ".." that undoes a real folder (not a link) before it. */
const char *path_tidy(struct arena *arena, const char *path);
/* The way from a folder, which need not exist yet, to an existing path, such as "../dev/Foo". Else `to` itself. */
const char *path_between(struct arena *arena, const char *from, const char *to);
const char *path_name(const char *path);
bool path_is_yaml(const char *path);
/* Absolute and without links, or NULL if it does not exist. */
const char *path_real(struct arena *arena, const char *path);
/* The same for a path whose last parts are yet to be created. NULL if a ".." follows one of those. */
const char *path_real_once_created(struct arena *arena, const char *path);
/* Do both exist, and lead to the same place? */
bool path_same(struct arena *arena, const char *a, const char *b);
/* Where a link leads, whether or not something is there; `path` itself if it is no link. */
const char *path_follow(struct arena *arena, const char *path);
/* The first executable `name` on the PATH of `environment`, or NULL. */
const char *path_search(struct arena *arena, char *const *environment, const char *name);

/* A variable of a NULL-terminated NAME=VALUE array, or NULL if it is unset. */
const char *environment_get(char *const *environment, const char *name);
/* The same, but NULL also if it is empty. */
const char *environment_nonempty(char *const *environment, const char *name);
#endif
