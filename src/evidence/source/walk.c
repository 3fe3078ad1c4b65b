/* Finds the source files under the paths that the user named. */
#include "gpucompat/base/file.h"
#include "gpucompat/base/text.h"
#include "gpucompat/evidence/scan.h"
#include "project.h"
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

struct folder_walk {
    struct arena *arena;
    source_list *sources;
    struct map seen; /* by device and inode */
};

static bool has_extension(const char *path, const char *const *extensions)
{
    const char *dot = strrchr(path_name(path), '.');
    if (!dot)
        return false;

    for (; *extensions; extensions++)
        if (strcasecmp(dot + 1, *extensions) == 0)
            return true;
    return false;
}

static bool is_header(const char *path)
{
    static const char *const extensions[] = {"h",   "hpp", "cuh", "hh",  "hxx", "h++", "inc",
                                             "inl", "ipp", "tpp", "tcc", "txx", NULL};
    return has_extension(path, extensions);
}

static bool is_source(const char *path)
{
    static const char *const extensions[] = {"c", "cpp", "cu", "cc", "cxx", "c++", "hip", "cppm", "ixx", NULL};
    return has_extension(path, extensions) || is_header(path);
}

static bool is_new(struct folder_walk *walk, const struct stat *status)
{
    const uint64_t key[] = {status->st_dev, status->st_ino};
    uint32_t *slot = map_slot(&walk->seen, arena_copy(walk->arena, key, sizeof key), sizeof key);
    const bool fresh = *slot == MAP_MISSING;
    *slot = 0;
    return fresh;
}

static void add(struct folder_walk *walk, const char *path, const char *problem)
{
    LIST_PUSH(walk->arena, *walk->sources) =
        (struct source){.path = path, .problem = problem, .is_header = is_header(path)};
}

static void add_failure(struct folder_walk *walk, const char *path)
{
    add(walk, path, arena_printf(walk->arena, "cannot open: %s", strerror(errno)));
}

/* Links to folders are not followed, so there are no loops, and PATH_MAX bounds the depth. */
static void walk_folder(struct folder_walk *walk, const char *folder)
{
    const string_list names = folder_list(walk->arena, folder);
    if (!names.count && access(folder, R_OK) != 0)
        add_failure(walk, folder);

    LIST_EACH(const char *, name, names) {
        if (**name == '.')
            continue;

        const char *path = path_join(walk->arena, folder, *name);
        struct stat status;
        if (lstat(path, &status) != 0) {
            add_failure(walk, path);
        } else if (S_ISDIR(status.st_mode)) {
            if (is_new(walk, &status))
                walk_folder(walk, path);
        } else if (is_source(path)) {
            if (S_ISLNK(status.st_mode) && stat(path, &status) != 0)
                add_failure(walk, path);
            else if (S_ISREG(status.st_mode) && is_new(walk, &status))
                add(walk, path, NULL);
        }
    }
}

bool sources_find(struct arena *arena, string_list paths, source_list *sources, struct error *err)
{
    struct folder_walk walk = {arena, sources, {.arena = arena}};
    LIST_EACH(const char *, given, paths) {
        struct stat status;
        if (stat(*given, &status) != 0 || access(*given, R_OK) != 0)
            return error_at(err, *given, 0, "cannot open: %s", strerror(errno));
        if (!S_ISDIR(status.st_mode) && !S_ISREG(status.st_mode))
            return error_at(err, *given, 0, "neither a regular file nor a folder");

        if (!is_new(&walk, &status))
            continue;
        if (S_ISDIR(status.st_mode))
            walk_folder(&walk, path_tidy(arena, *given));
        else
            add(&walk, path_tidy(arena, *given), NULL);
    }
    return true;
}

bool scan_find_kernels(string_list paths, bool has_kernels[BACKEND_COUNT])
{
    struct arena scratch = {0};
    struct error reported_by_the_scan;
    source_list sources = {0};
    sources_find(&scratch, paths, &sources, &reported_by_the_scan);

    LIST_EACH(const struct source, source, sources) {
        has_kernels[BACKEND_CUDA] |= text_ends_with(source->path, ".cu");
        has_kernels[BACKEND_ROCM] |= text_ends_with(source->path, ".hip");
    }
    arena_free(&scratch);
    return sources.count > 0;
}
