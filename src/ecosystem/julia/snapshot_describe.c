/* The name, hash and age of a registry, for telling copies of it apart. */
#include "gpucompat/base/file.h"
#include "gpucompat/base/node.h"
#include "gpucompat/base/text.h"
#include "gpucompat/ecosystem/julia/snapshot.h"
#include <string.h>
#include <sys/stat.h>

bool registry_identify(struct arena *arena, const char *text, struct snapshot *out)
{
    /* Top-level keys come before any table, so parsing stops at [packages], which has 1.4 MB in General. */
    const char *packages = strstr(text, "\n[packages]");
    const size_t size = packages ? (size_t)(packages + 1 - text) : strlen(text);
    struct error ignored;
    const struct node *head = toml_parse(arena, "Registry.toml", text, size, &ignored);

    const char *uuid = node_string(head, "uuid");
    out->name = node_string(head, "name");
    return out->name && uuid && uuid_parse(uuid, &out->uuid);
}

static bool describe_folder(struct arena *arena, const char *folder, struct snapshot *out)
{
    struct error ignored;
    const char *text = file_read(arena, path_join(arena, folder, "Registry.toml"), NULL, &ignored);
    out->hash = node_string(toml_load(arena, path_join(arena, folder, ".tree_info.toml"), &ignored), "git-tree-sha1");
    return text && registry_identify(arena, text, out);
}

/* Reads the NAME.toml beside the archive that points to it. */
static bool describe_archive(struct arena *arena, const char *archive, struct snapshot *out)
{
    const char *folder = path_folder(arena, archive);
    const string_list names = folder_list(arena, folder);
    LIST_EACH(const char *, name, names) {
        if (!text_ends_with(*name, ".toml"))
            continue;

        struct error ignored;
        const struct node *pointer = toml_load(arena, path_join(arena, folder, *name), &ignored);
        const char *path = node_string(pointer, "path"), *uuid = node_string(pointer, "uuid");
        if (path && uuid && strcmp(path_name(path), path_name(archive)) == 0) {
            out->name = arena_strndup(arena, *name, strlen(*name) - strlen(".toml"));
            out->hash = node_string(pointer, "git-tree-sha1");
            return uuid_parse(uuid, &out->uuid);
        }
    }
    return false;
}

snapshot_list snapshots_describe(struct arena *arena, source_list sources)
{
    snapshot_list snapshots = {0};
    LIST_EACH(const struct registry_source, source, sources) {
        struct snapshot snapshot = {.source = *source, .time = registry_source_time(arena, *source), .current = true};
        bool described;
        if (source->kind == REGISTRY_FOLDER)
            described = describe_folder(arena, source->path, &snapshot);
        else
            described = describe_archive(arena, source->path, &snapshot);

        if (described)
            LIST_PUSH(arena, snapshots) = snapshot;
    }
    return snapshots;
}

time_t registry_source_time(struct arena *arena, struct registry_source source)
{
    struct stat info;
    const char *file = source.kind == REGISTRY_FOLDER ? path_join(arena, source.path, "Registry.toml") : source.path;
    return stat(file, &info) == 0 ? info.st_mtime : time(NULL);
}

uint32_t days_since(time_t then)
{
    const time_t seconds = time(NULL) - then;
    return seconds > 0 ? (uint32_t)(seconds / ((time_t)24 * 3600)) : 0;
}
