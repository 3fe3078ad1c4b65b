/* Finds and reads manifests of format 1 and 2. */
#include "gpucompat/base/file.h"
#include "gpucompat/base/text.h"
#include "gpucompat/ecosystem/julia/project.h"
#include "gpucompat/ecosystem/julia/stdlibs.h"
#include <string.h>

/* The Manifest-vX.Y.toml of the newest Julia in a folder, or NULL. */
static const char *newest_versioned(struct arena *arena, const char *folder)
{
    const string_list names = folder_list(arena, folder);
    const char *best = NULL;
    struct triple newest = {{0}};
    LIST_EACH(const char *, name, names) {
        const char *at = *name;
        if (text_starts_with(at, "Julia"))
            at += strlen("Julia");
        if (!text_starts_with(at, "Manifest-v"))
            continue;
        at += strlen("Manifest-v");

        struct triple number;
        if (triple_read(&at, &number) == 2 && strcmp(at, ".toml") == 0 && triple_compare(number, newest) > 0) {
            newest = number;
            best = path_join(arena, folder, *name);
        }
    }
    return best;
}

/* JuliaManifest<suffix>.toml or else Manifest<suffix>.toml in a folder. NULL if it has neither. */
static const char *existing_manifest(struct arena *arena, draft_list drafts, const char *folder, const char *suffix)
{
    static const char *const stems[] = {"JuliaManifest", "Manifest"};
    for (size_t i = 0; i < COUNT_OF(stems); i++) {
        const char *file = path_join(arena, folder, arena_printf(arena, "%s%s.toml", stems[i], suffix));
        if (drafts_have_file(drafts, file))
            return file;
    }
    return NULL;
}

const char *manifest_file_for(struct arena *arena, draft_list drafts, const char *project_file,
                              const struct node *project, struct triple julia)
{
    const char *folder = path_folder(arena, project_file), *named = node_string(project, "manifest");
    if (named)
        return path_tidy(arena, path_join(arena, folder, named));

    /* From 1.10.8 a manifest that is named for the minor version comes first. */
    const char *file = NULL;
    if (julia_at_least(julia, 10, 8))
        file = existing_manifest(arena, drafts, folder, arena_printf(arena, "-v%u.%u", julia.part[0], julia.part[1]));
    if (!file)
        file = existing_manifest(arena, drafts, folder, "");
    if (!file && julia.part[0] == 0)
        file = newest_versioned(arena, folder);
    if (file)
        return file;

    const bool prefixed = strcmp(path_name(project_file), "JuliaProject.toml") == 0;
    return path_join(arena, folder, prefixed ? "JuliaManifest.toml" : "Manifest.toml");
}

static bool read_entry(const char *name, const struct node *node, struct manifest_entry *out, struct error *err)
{
    static const char *const strings[] = {"uuid", "version", "path", "git-tree-sha1", "repo-url", "repo-rev"};
    if (!node_expect(node, NODE_TABLE, err))
        return false;
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        if (!node_expect(node_get(node, strings[i]), NODE_STRING, err))
            return false;

    const char *uuid = node_string(node, "uuid"), *tree = node_string(node, "git-tree-sha1");
    *out = (struct manifest_entry){
        .name = name,
        .version = node_string(node, "version"),
        .path = node_string(node, "path"),
        .tracks_repo = node_get(node, "repo-url") || node_get(node, "repo-rev"),
        .has_tree = tree != NULL,
        .node = node,
    };

    struct version version;
    if (!uuid || !uuid_parse(uuid, &out->uuid))
        return node_error(err, uuid ? node_get(node, "uuid") : node, "%s needs a valid uuid", name);
    if (out->version && !version_parse(out->version, &version))
        return node_error(err, node_get(node, "version"), "%s: \"%s\" is not a version", name, out->version);
    if (tree && !hex_parse(tree, out->tree, sizeof out->tree))
        return node_error(err, node_get(node, "git-tree-sha1"), "%s: a tree hash has 40 hexadecimal digits", name);
    return node_read_bool(node_get(node, "pinned"), &out->pinned, err);
}

static bool read_entries(struct arena *arena, const struct node *packages, struct manifest *manifest, struct error *err)
{
    NODE_EACH(package, packages) {
        if (package->type != NODE_ARRAY)
            return node_error(
                err, package,
                "%s is not a manifest entry, which starts with [[deps.NAME]] after a manifest_format line",
                package->key);

        NODE_EACH(node, package) {
            struct manifest_entry entry;
            if (!read_entry(package->key, node, &entry, err))
                return false;

            uint32_t *number = uuid_slot(&manifest->by_uuid, entry.uuid);
            if (*number != MAP_MISSING)
                return node_error(err, node, "%s has the same UUID as the entry on line %u", entry.name,
                                  manifest->entries.items[*number].node->start.line);
            *number = manifest->entries.count;
            LIST_PUSH(arena, manifest->entries) = entry;
        }
    }
    return true;
}

bool manifest_load(struct arena *arena, draft_list drafts, const char *file, struct manifest *out, struct error *err)
{
    *out = (struct manifest){.file = file, .exists = drafts_have_file(drafts, file), .by_uuid.arena = arena};
    if (!out->exists)
        return true;

    out->document = drafts_load_toml(arena, drafts, file, err);
    if (!out->document)
        return false;

    const struct node *format = node_get(out->document, "manifest_format");
    if (!format)
        return read_entries(arena, out->document, out, err);

    struct version version;
    if (!version_parse(format->text, &version) || version.number.part[0] > 2)
        return node_error(err, format, "manifest_format must be \"2.0\" or another of format 1 or 2");

    out->julia_version = node_string(out->document, "julia_version");
    const struct node *packages = node_get(out->document, "deps");
    return node_expect(packages, NODE_TABLE, err) && read_entries(arena, packages, out, err);
}

const struct manifest_entry *manifest_find(const struct manifest *manifest, struct uuid uuid)
{
    const uint32_t number = map_get(&manifest->by_uuid, &uuid, sizeof uuid);
    return number == MAP_MISSING ? NULL : &manifest->entries.items[number];
}

bool manifest_entry_lists(const struct manifest_entry *entry, const char *key, const char *name)
{
    const struct node *names = node_get(entry->node, key);
    NODE_EACH(item, names)
        if (strcmp(item->key ? item->key : item->text, name) == 0)
            return true;
    return false;
}
