/* The row for native projects in the table of ecosystems. */
#include "gpucompat/base/embedded.h"
#include "gpucompat/base/file.h"
#include "gpucompat/base/map.h"
#include "gpucompat/ecosystem/native/native.h"
#include "gpucompat/ecosystem/registry.h"
#include "gpucompat/model/numbered.h"
#include <string.h>

#define NATIVE_KEY_SPACE 'n'

struct package_key native_key(const char *name)
{
    struct package_key key = {.space = NATIVE_KEY_SPACE};
    const uint64_t hash = hash_bytes(name, strlen(name), 0);
    memcpy(key.bytes, &hash, sizeof hash);
    return key;
}

static const char *file_of(const struct project *project)
{
    return project_part(project, &native_ecosystem)->file;
}

static enum file_role file_role(struct arena *arena, const char *file)
{
    (void)arena;
    return path_is_yaml(file) ? FILE_PROJECT : FILE_FOREIGN;
}

static bool knows_name(struct arena *arena, const char *name)
{
    return strstr(embedded_find(NATIVE_REGISTRY)->data, arena_printf(arena, "\n  %s:\n", name)) != NULL;
}

static const char *name_near(struct arena *arena, const char *name)
{
    const struct embedded_file *registry = embedded_find(NATIVE_REGISTRY);
    struct error never;
    const struct node *root = yaml_parse(arena, registry->path, registry->data, registry->size, &never);

    struct suggestion near = {.typo = name};
    NODE_EACH(package, node_get(root, "packages"))
        suggestion_offer(&near, package->key);
    return near.best;
}

/* Beside another ecosystem's project, the file may be there only to name back ends, or findings to ignore. */
static bool has_packages(struct arena *arena, const struct project *project, const struct native_project *native)
{
    if (native->demands.native || project->parts.count == 1)
        return true;

    LIST_EACH(const struct requirement, addition, project->additions)
        if (knows_name(arena, addition->name))
            return true;
    return false;
}

static bool open_project(struct arena *arena, struct project *project, struct error *err)
{
    struct native_project native = {0};
    if (file_of(project) && !native_load(arena, project->drafts, file_of(project), &native, err))
        return false;
    project->evidence = (struct evidence_paths){.sources = native.sources, .catalogs = native.catalogs};

    if (has_packages(arena, project, &native))
        LIST_PUSH(arena, project->own_registries) =
            (struct registry_source){.kind = REGISTRY_BUILT_IN, .path = NATIVE_REGISTRY, .from = "built in"};

    LIST_EACH(const char *, path, native.registries) {
        struct registry_source *source = &LIST_PUSH(arena, project->own_registries);
        if (!registry_locate(arena, *path, source, err))
            return false;
        source->from = "from " NATIVE_FILE ":";
    }
    return true;
}

static void *load(struct arena *arena, struct contents *contents, struct error *err)
{
    const struct project *project = &contents->project;
    struct native_project *native = ARENA_NEW(arena, struct native_project, 1);
    native->demands = contents->demands;
    if (file_of(project) && !native_load(arena, project->drafts, file_of(project), native, err))
        return NULL;

    contents->demands = native->demands;
    if (project->parts.count == 1)
        contents->demands.native = true;

    LIST_EACH(const struct requirement, requirement, native->requires)
        LIST_PUSH(arena, contents->requirements) = *requirement;
    if (project->own_registries.count)
        LIST_PUSH(arena, contents->catalog_topics) = "native";
    return native;
}

/* The catalog's rules may need any native package, also one that no dependency leads to. */
static bool add_every_package(struct closure *closure, struct contents *contents)
{
    const struct index *index = closure->index;
    if (!contents->project.own_registries.count)
        return true;

    for (uint32_t entry = 0; index_is_registered(index, entry); entry++) {
        const struct package_key key = index_key(index, entry);
        if (key.space == NATIVE_KEY_SPACE && closure_load(closure, key, index_name(index, entry)) == NO_ID)
            return false;
    }
    return true;
}

static bool set_version(struct editor *editor, const char *name, const char *spec)
{
    return native_edit(editor->arena, editor->trial, file_of(&editor->contents->project), name, spec, editor->err);
}

static bool remove_requirement(struct editor *editor, const char *name)
{
    return set_version(editor, name, NULL);
}

static bool edit(struct editor *editor, struct change *change)
{
    if (change->kind == CHANGE_DROP)
        return remove_requirement(editor, change->package);
    if ((change->kind != CHANGE_BOUND && change->kind != CHANGE_NARROW) || !change->version)
        return error_at(editor->err, change->place.file, 0, "cannot be edited");

    /* A bound cannot name a build. */
    change->after = arena_strndup(editor->arena, change->version, strcspn(change->version, "+"));
    return set_version(editor, change->package, change->after);
}

static bool add_requirement(struct editor *editor, const struct requirement *requirement)
{
    return set_version(editor, requirement->name, requirement->bound.text);
}

static bool set_bound(struct editor *editor, const char *checkout, const char *name, const char *bound)
{
    if (checkout)
        return error_at(editor->err, NULL, 0, "%s is not a dev'ed package", checkout);
    return set_version(editor, name, bound);
}

static const struct package_traits traits = {
    .scheme = &numbered_scheme,
    .key_space = NATIVE_KEY_SPACE,
    .holds_prereleases = true,
    .noun = "C++ package",
    .installer = "pip", /* the only native packages that have one are wheels */
    .bounds_section = "requires",
};

const struct ecosystem native_ecosystem = {
    .traits = &traits,
    .file_name = NATIVE_FILE,
    .misspelt_name = "gpucompat.yml",
    .file_role = file_role,
    .open = open_project,
    .load = load,
    .add_other_packages = add_every_package,
    .knows_name = knows_name,
    .name_near = name_near,
    .edit = edit,
    .commands = {.add = add_requirement, .remove = remove_requirement, .set_bound = set_bound},
};
