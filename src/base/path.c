#include "gpucompat/base/file.h"
#include "gpucompat/base/text.h"
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LINK_LIMIT = 40 /* as in Linux */
};

const char *path_join(struct arena *arena, const char *folder, const char *name)
{
    if (name[0] == '/' || strcmp(folder, ".") == 0)
        return arena_strdup(arena, name);
    return arena_printf(arena, "%s%s%s", folder, text_ends_with(folder, "/") ? "" : "/", name);
}

const char *path_folder(struct arena *arena, const char *path)
{
    return dirname(arena_strdup(arena, path));
}

static bool is_plain_folder(const char *path)
{
    struct stat info;
    return lstat(path, &info) == 0 && S_ISDIR(info.st_mode) && strcmp(path_name(path), "..") != 0;
}

const char *path_tidy(struct arena *arena, const char *path)
{
    if (strlen(path) >= PATH_MAX)
        return path; /* it names no file, and the work below grows with the square of its length */

    const char *tidy = path[0] == '/' ? "/" : ".";
    const string_list parts = text_split(arena, path, '/');
    LIST_EACH(const char *, part, parts) {
        /* "link/.." is the parent of the link's target, so only a real folder cancels against "..". */
        if (strcmp(*part, "..") == 0 && strcmp(tidy, ".") != 0 && is_plain_folder(tidy))
            tidy = path_folder(arena, tidy);
        else if (**part && strcmp(*part, ".") != 0)
            tidy = path_join(arena, tidy, *part);
    }
    return tidy;
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool path_is_yaml(const char *path)
{
    const char *extension = strrchr(path, '.');
    return extension && (strcasecmp(extension, ".yaml") == 0 || strcasecmp(extension, ".yml") == 0);
}

const char *path_real(struct arena *arena, const char *path)
{
    char real[PATH_MAX];
    return realpath(path, real) ? arena_strdup(arena, real) : NULL;
}

bool path_same(struct arena *arena, const char *a, const char *b)
{
    const char *real_a = path_real(arena, a), *real_b = path_real(arena, b);
    return real_a && real_b && strcmp(real_a, real_b) == 0;
}

const char *path_real_once_created(struct arena *arena, const char *path)
{
    const char *real = path_real(arena, path), *name = path_name(path);
    if (real || strcmp(name, ".") == 0 || strcmp(name, "..") == 0)
        return real;

    const char *folder = path_real_once_created(arena, path_folder(arena, path));
    return folder ? path_join(arena, folder, name) : NULL;
}

const char *path_follow(struct arena *arena, const char *path)
{
    for (int links = 0; links < LINK_LIMIT; links++) {
        char target[PATH_MAX];
        const ssize_t length = readlink(path, target, sizeof target - 1);
        if (length < 0)
            break;

        target[length] = '\0';
        path = path_tidy(arena, path_join(arena, path_folder(arena, path), target));
    }
    return path;
}

const char *path_between(struct arena *arena, const char *from, const char *to)
{
    const char *base = path_real_once_created(arena, from), *target = path_real(arena, to);
    if (!base || !target)
        return to;

    /* Climb to the common ancestor. Joining "" adds a slash, so that /a/b is no prefix of /a/bc. */
    const char *relative = ".";
    while (!text_starts_with(path_join(arena, target, ""), path_join(arena, base, ""))) {
        relative = path_join(arena, relative, "..");
        base = path_folder(arena, base);
    }

    const char *rest = target + strlen(base);
    if (!*rest)
        return relative;
    if (*rest == '/')
        rest++;
    return path_join(arena, relative, rest);
}

const char *path_search(struct arena *arena, char *const *environment, const char *name)
{
    const char *path = environment_nonempty(environment, "PATH");
    if (!path)
        return NULL;

    const string_list folders = text_split(arena, path, ':');
    LIST_EACH(const char *, folder, folders) {
        const char *candidate = path_join(arena, **folder ? *folder : ".", name);
        if (access(candidate, X_OK) == 0 && file_exists(candidate))
            return candidate;
    }
    return NULL;
}

const char *environment_get(char *const *environment, const char *name)
{
    const size_t length = strlen(name);
    for (; *environment; environment++)
        if (strncmp(*environment, name, length) == 0 && (*environment)[length] == '=')
            return *environment + length + 1;
    return NULL;
}

const char *environment_nonempty(char *const *environment, const char *name)
{
    const char *value = environment_get(environment, name);
    return value && *value ? value : NULL;
}
