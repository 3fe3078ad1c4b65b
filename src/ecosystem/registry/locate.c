/* Finds the registry that a user names. */
#include "gpucompat/base/embedded.h"
#include "gpucompat/base/file.h"
#include "gpucompat/ecosystem/julia/snapshot.h"
#include <errno.h>
#include <string.h>
#include <unistd.h>

/* To be called when no file of that name could be opened, while errno still says why. */
static bool locate_built_in(struct arena *arena, const char *name, struct registry_source *out, struct error *err)
{
    static const char folder[] = "registry-snapshots/";
    const char *why = strerror(errno);
    struct suggestion near = {.typo = name};
    for (const struct embedded_file *file = embedded_files; file->path; file++) {
        if (!text_starts_with(file->path, folder))
            continue;

        const char *known = arena_strndup(arena, path_name(file->path), strcspn(path_name(file->path), "."));
        *out = (struct registry_source){.kind = REGISTRY_BUILT_IN, .path = file->path, .from = "built in"};
        if (strcmp(known, name) == 0)
            return true;
        suggestion_offer(&near, known);
    }
    return error_at(err, name, 0, "cannot open the registry: %s%s", why, suggestion_text(arena, &near));
}

bool registry_locate(struct arena *arena, const char *path, struct registry_source *out, struct error *err)
{
    *out = (struct registry_source){.kind = REGISTRY_ARCHIVE, .path = path, .from = "--registry"};
    if (access(path, R_OK) != 0)
        return locate_built_in(arena, path, out, err);

    if (strcmp(path_name(path), "Registry.toml") == 0)
        out->path = path_folder(arena, path);
    if (folder_exists(out->path)) {
        out->kind = REGISTRY_FOLDER;
        if (!file_exists(path_join(arena, out->path, "Registry.toml")))
            return error_at(err, path, 0, "not a registry: it holds no Registry.toml");
        return true;
    }

    if (path_is_yaml(path))
        out->kind = REGISTRY_YAML;
    if (text_ends_with(path, ".toml"))
        return registry_follow_pointer(arena, path, out, err);
    return true;
}

bool registry_locate_named(struct arena *arena, const char *cache, const char *word, struct registry_source *out,
                           struct error *err)
{
    snapshot_list kept = {0};
    if (access(word, F_OK) != 0 && !snapshots_named(arena, cache, word, &kept, err))
        return false;
    if (!kept.count)
        return registry_locate(arena, word, out, err);

    *out = kept.items[0].source;
    return true;
}
