/* Gathers what belongs to a project: its workspace, its manifest, and the checkouts that either names. */
#include "gpucompat/base/file.h"
#include "gpucompat/ecosystem/julia/project.h"
#include "gpucompat/ecosystem/julia/stdlibs.h"
#include <string.h>

struct loader {
    struct arena *arena;
    draft_list drafts;
    struct triple julia;
    string_list depots;
    struct julia_environment *out;
    struct map project_files; /* the number of each project, by its real path */
    struct map project_uuids; /* of those that are packages */
    struct map listed_names;  /* that any of the projects has as a dependency */
    struct error *err;
};

static const char *inside(struct arena *arena, const char *folder, const char *path)
{
    return path_tidy(arena, path_join(arena, folder, path));
}

static const char *beside(struct arena *arena, const char *file, const char *path)
{
    return inside(arena, path_folder(arena, file), path);
}

/* Pkg's find_project_file() follows a link to the active project's file. Those of other projects stay as found. */
const char *environment_folder(struct arena *arena, const struct julia_environment *environment,
                               const struct julia_project *project)
{
    const bool active = project == environment->projects.items;
    return path_folder(arena, active ? path_follow(arena, project->file) : project->file);
}

static const struct node *members_of(const struct node *project)
{
    return node_get(node_get(project, "workspace"), "projects");
}

const char *workspace_root(struct arena *arena, draft_list drafts, const char *file, const char *home)
{
    file = path_follow(arena, file);
    const char *folder = path_folder(arena, file);
    while (!(home && path_same(arena, folder, home))) {
        const char *parent = path_tidy(arena, path_join(arena, folder, ".."));
        if (!folder_exists(parent) || path_same(arena, parent, folder))
            break;
        folder = parent;

        struct error ignored; /* a broken project further up is not this one's business */
        const char *outer = project_file_in(arena, drafts, folder);
        const struct node *members = outer ? members_of(drafts_load_toml(arena, drafts, outer, &ignored)) : NULL;
        NODE_EACH(member, members) {
            if (path_same(arena, beside(arena, outer, member->text), path_folder(arena, file))) {
                file = outer;
                break;
            }
        }
    }
    return file;
}

/* The project in `file`, which is loaded unless it is there already. */
static const struct julia_project *add_project(struct loader *loader, const char *file)
{
    const char *real = path_real(loader->arena, file), *key = real ? real : file;
    uint32_t *slot = map_slot(&loader->project_files, key, strlen(key));
    if (*slot != MAP_MISSING)
        return &loader->out->projects.items[*slot];

    const uint32_t number = loader->out->projects.count;
    *slot = number;
    struct julia_project *project = &LIST_PUSH(loader->arena, loader->out->projects);
    if (!project_load(loader->arena, loader->drafts, file, loader->julia, project, loader->err))
        return NULL;

    if (project->name)
        *uuid_slot(&loader->project_uuids, project->uuid) = number;
    LIST_EACH(const struct dependency, dependency, project->dependencies)
        *map_slot(&loader->listed_names, dependency->name, strlen(dependency->name)) = number;
    return project;
}

static bool add_members(struct loader *loader)
{
    /* The list grows during the loop, so the members of members are added too. */
    for (uint32_t i = 0; i < loader->out->projects.count; i++) {
        const char *folder = environment_folder(loader->arena, loader->out, &loader->out->projects.items[i]);
        const struct node *members = members_of(loader->out->projects.items[i].document);
        NODE_EACH(member, members) {
            /* Pkg takes a folder without a project file for an empty member. */
            const char *file =
                project_file_in(loader->arena, loader->drafts, inside(loader->arena, folder, member->text));
            if (file && !add_project(loader, file))
                return false;
        }
    }
    return true;
}

const struct checkout *environment_checkout(const struct julia_environment *environment, struct uuid uuid)
{
    const uint32_t number = map_get(&environment->checkouts_by_uuid, &uuid, sizeof uuid);
    return number == MAP_MISSING ? NULL : &environment->checkouts.items[number];
}

static bool is_known(const struct loader *loader, struct uuid uuid)
{
    return map_get(&loader->project_uuids, &uuid, sizeof uuid) != MAP_MISSING ||
           environment_checkout(loader->out, uuid);
}

static bool add_checkout(struct loader *loader, const struct dependency *dependency, const struct node *named_by,
                         const char *folder, enum package_origin origin)
{
    struct checkout checkout = {.origin = origin, .folder = folder};
    const char *file = folder_exists(folder) ? project_file_in(loader->arena, loader->drafts, folder) : NULL;
    if (!file)
        return node_error(loader->err, named_by, "%s is expected at %s, which %s", dependency->name, folder,
                          folder_exists(folder) ? "has no Project.toml" : "is not a folder");

    if (!project_load(loader->arena, loader->drafts, file, loader->julia, &checkout.project, loader->err))
        return false;
    if (checkout.project.name && !uuid_equal(checkout.project.uuid, dependency->uuid))
        return node_error(loader->err, named_by, "%s is expected at %s, but that is %s with another UUID",
                          dependency->name, folder, checkout.project.name);

    checkout.project.name = dependency->name;
    checkout.project.uuid = dependency->uuid;
    *uuid_slot(&loader->out->checkouts_by_uuid, dependency->uuid) = loader->out->checkouts.count;
    LIST_PUSH(loader->arena, loader->out->checkouts) = checkout;
    return true;
}

/* Does the entry have the url, rev and subdir of [sources], as far as that gives them? */
static bool records_source(struct arena *arena, const struct manifest_entry *entry, const struct node *source)
{
    NODE_EACH(setting, source) {
        const char *recorded = node_string(entry->node, arena_printf(arena, "repo-%s", setting->key));
        if (!recorded || strcmp(recorded, setting->text) != 0)
            return false;
    }
    return true;
}

/* The bounds of a package that tracks a repository are only in its own project file, so it must be installed. */
static bool add_repo(struct loader *loader, const struct dependency *dependency, const struct node *named_by,
                     const struct manifest_entry *entry)
{
    const char *folder = NULL;
    if (entry && entry->has_tree && entry->tracks_repo)
        folder = depots_package(loader->arena, loader->depots, entry->name, entry->uuid, entry->tree);
    if (!folder)
        return node_error(
            loader->err, named_by,
            "%s tracks a repository and is not installed, so its bounds are unknown; run Pkg.instantiate() first",
            dependency->name);

    if (!records_source(loader->arena, entry, dependency->source))
        return node_error(loader->err, named_by,
                          "the manifest does not record the revision that %s tracks; run Pkg.resolve() in Julia first",
                          dependency->name);
    return add_checkout(loader, dependency, named_by, folder, ORIGIN_REPO);
}

/* Adds the checkout that [sources] or `manifest` has for a dependency, if any. */
static bool follow_dependency(struct loader *loader, const char *project_folder, const struct dependency *dependency,
                              const struct manifest *manifest)
{
    if (is_known(loader, dependency->uuid))
        return true;

    const struct manifest_entry *entry = manifest_find(manifest, dependency->uuid);
    const char *path = node_string(dependency->source, "path");
    if (path)
        return add_checkout(loader, dependency, dependency->source, inside(loader->arena, project_folder, path),
                            ORIGIN_PATH);
    if (dependency->source)
        return add_repo(loader, dependency, dependency->source, entry);

    if (entry && entry->path)
        return add_checkout(loader, dependency, node_get(entry->node, "path"),
                            beside(loader->arena, manifest->file, entry->path), ORIGIN_PATH);
    if (entry && entry->tracks_repo)
        return add_repo(loader, dependency, entry->node, entry);
    return true;
}

static bool follow_dependencies(struct loader *loader, const struct julia_project *project,
                                const struct manifest *manifest)
{
    const char *folder = environment_folder(loader->arena, loader->out, project);
    LIST_EACH(const struct dependency, dependency, project->dependencies)
        if (dependency->kind == DEPENDENCY_STRONG && !follow_dependency(loader, folder, dependency, manifest))
            return false;
    return true;
}

/* A dev'ed package's own [sources] and manifest apply to those of its dependencies that the environment lacks.
 * `project` is a copy because the list of checkouts may move as it grows. */
static bool add_nested_checkouts(struct loader *loader, struct julia_project project)
{
    /* Pkg's collect_developed!() opens the package as it would the active project. */
    const char *target = path_follow(loader->arena, project.file), *folder = path_folder(loader->arena, target);
    struct manifest manifest;
    const char *file = manifest_file_for(loader->arena, loader->drafts, target, project.document, loader->julia);
    if (!manifest_load(loader->arena, loader->drafts, file, &manifest, loader->err))
        return false;

    LIST_EACH(const struct dependency, dependency, project.dependencies) {
        const bool known = manifest_find(&loader->out->manifest, dependency->uuid) ||
                           map_get(&loader->listed_names, dependency->name, strlen(dependency->name)) != MAP_MISSING;
        if (dependency->kind == DEPENDENCY_STRONG && !known &&
            !follow_dependency(loader, folder, dependency, &manifest))
            return false;
    }
    return true;
}

static bool add_checkouts(struct loader *loader)
{
    struct julia_environment *out = loader->out;
    LIST_EACH(const struct julia_project, project, out->projects)
        if (!follow_dependencies(loader, project, &out->manifest))
            return false;

    LIST_EACH(const struct manifest_entry, entry, out->manifest.entries)
        if (!follow_dependency(loader, NULL, &(struct dependency){.name = entry->name, .uuid = entry->uuid},
                               &out->manifest))
            return false;

    /* The list grows during the loop, so checkouts are followed to any depth. */
    for (uint32_t i = 0; i < out->checkouts.count; i++)
        if (out->checkouts.items[i].origin == ORIGIN_PATH &&
            !add_nested_checkouts(loader, out->checkouts.items[i].project))
            return false;
    return true;
}

/* test/Project.toml joins the package, if there is one; otherwise the test target's extras become dependencies. */
static bool add_tests(struct loader *loader)
{
    struct julia_project *project = loader->out->projects.items;
    const char *folder = environment_folder(loader->arena, loader->out, project);
    const char *file = project_file_in(loader->arena, loader->drafts, inside(loader->arena, folder, "test"));
    if (file)
        return add_project(loader, file) != NULL;

    LIST_EACH(struct dependency, dependency, project->dependencies)
        if (dependency->tested)
            dependency->kind = DEPENDENCY_STRONG;
    return true;
}

bool environment_load(struct arena *arena, const struct environment_query *query, struct julia_environment *out,
                      struct error *err)
{
    struct loader loader = {.arena = arena,
                            .drafts = query->drafts,
                            .julia = query->julia,
                            .depots = query->depots,
                            .out = out,
                            .project_files.arena = arena,
                            .project_uuids.arena = arena,
                            .listed_names.arena = arena,
                            .err = err};

    *out = (struct julia_environment){.checkouts_by_uuid.arena = arena};
    if (!query->file)
        return true;
    if (!add_project(&loader, query->file))
        return false;

    const bool workspaces = julia_at_least(query->julia, 12, 0);
    const char *root_file =
        workspaces ? workspace_root(arena, query->drafts, query->file, query->home) : path_follow(arena, query->file);
    const struct julia_project *root = add_project(&loader, root_file);
    if (!root)
        return false;

    const char *manifest = manifest_file_for(arena, query->drafts, root_file, root->document, query->julia);
    if (workspaces && !add_members(&loader))
        return false;
    out->is_workspace = out->projects.count > 1;

    if (query->for_tests && !add_tests(&loader))
        return false;
    return manifest_load(arena, query->drafts, manifest, &out->manifest, err) && add_checkouts(&loader);
}
