/* A registry that lies loose on disk: a git clone, an unpacked download, or a plain copy. */
#include "gpucompat/base/file.h"
#include "gpucompat/base/map.h"
#include "registry_files.h"
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>

uint64_t registry_folder_stamp(const char *folder)
{
    uint64_t stamp = 0;
    for (enum package_file file = 0; file < PACKAGE_FILE_COUNT; file++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", folder, package_files[file]);
        stamp = index_file_stamp(path, stamp);
    }
    return stamp;
}

/* A dangling link is not absent: to take it for absent would silently drop a package's bounds. */
static bool is_absent(const char *path)
{
    struct stat info;
    return lstat(path, &info) != 0 && errno == ENOENT;
}

struct folder_job {
    struct arena *arenas;
    const char *root;
    struct registry *registry;
};

static void read_package(void *context, uint32_t worker, uint32_t item)
{
    const struct folder_job *job = context;
    struct arena *arena = &job->arenas[worker], files = {0}, scratch = {0};
    struct listing *listing = &job->registry->listings.items[item];
    listing->folder = path_join(arena, job->root, listing->folder);

    /* Stamped before reading, so that a change during the reading leaves the index stale. */
    listing->stamp = registry_folder_stamp(listing->folder);

    for (enum package_file file = 0; file < PACKAGE_FILE_COUNT; file++) {
        const char *path = path_join(&files, listing->folder, package_files[file]);

        /* Only Package.toml must exist. Nothing in it bears on solving, so it is read only to get the error. */
        if (file == FILE_PACKAGE && file_exists(path))
            continue;
        if (file != FILE_PACKAGE && is_absent(path))
            continue;

        struct error err;
        size_t size = 0;
        const char *text = file_read(&files, path, &size, &err);
        if (!text)
            listing_fail(arena, listing, &err);
        else if (file != FILE_PACKAGE)
            registry_parse_file(arena, &scratch, file, path, text, size, listing);
    }

    arena_free(&files);
    arena_free(&scratch);
}

bool registry_read_folder(struct arena arenas[WORKER_LIMIT], const char *path, struct registry *out, struct error *err)
{
    struct arena scratch = {0};
    const char *real = path_real(arenas, path);
    const struct node *root = toml_load(&scratch, path_join(&scratch, path, "Registry.toml"), err);
    const bool ok = root && registry_parse_root(arenas, root, out, err);
    arena_free(&scratch);
    if (!ok)
        return false;

    struct folder_job job = {.arenas = arenas, .root = real ? real : path, .registry = out};
    parallel_each(out->listings.count, 64, read_package, &job);
    return true;
}
