#include "world.h"
#include "gpucompat/base/file.h"

/* How much of a project file this Julia heeds. */
struct rules {
    bool julia_bound, stdlib_bounds, weak_bounds;
};

static bool julia_at_least(const struct world *world, uint32_t minor)
{
    return world->julia.part[1] >= minor;
}

static const struct package *known(const struct world *world, const char *uuid)
{
    const uint32_t index = map_find(&world->by_uuid, uuid);
    return index == MAP_MISSING ? NULL : world->packages.items[index];
}

static const struct package *remember(struct world *world, const struct package *package)
{
    map_put(&world->by_uuid, package->uuid, world->packages.count);
    map_put(&world->by_name, package->name, world->packages.count);
    LIST_PUSH(world->arena, world->packages) = package;
    return package;
}

static struct package *add_package(struct world *world, const char *name, const char *uuid, enum origin origin)
{
    struct package *package = ARENA_NEW(world->arena, struct package, 1);
    *package = (struct package){.name = name, .uuid = uuid, .origin = origin};
    remember(world, package);
    return package;
}

const struct package *world_package(struct world *world, const char *uuid, const char *name)
{
    const struct package *package = known(world, uuid);
    if (package)
        return package;
    package = registry_package(world->registry, uuid);
    return package ? remember(world, package) : add_package(world, name, uuid, ORIGIN_NOWHERE);
}

const struct package *world_named(struct world *world, const char *name)
{
    const uint32_t index = map_find(&world->by_name, name);
    if (index != MAP_MISSING)
        return world->packages.items[index];
    const char *uuid = registry_uuid(world->registry, name);
    return uuid ? world_package(world, uuid, name) : NULL;
}

static const char *stdlib_uuid(const cJSON *stdlibs, const char *name)
{
    const cJSON *stdlib;
    cJSON_ArrayForEach(stdlib, stdlibs)
        if (same(json_text(stdlib, "name"), name))
            return json_text(stdlib, "uuid");
    give_up("a stdlib depends on %s, which is none", name);
}

/* A stdlib's weak deps have no bounds, so they say nothing. */
static void add_stdlibs(struct world *world, const cJSON *stdlibs)
{
    const cJSON *stdlib, *dep;
    cJSON_ArrayForEach(stdlib, stdlibs) {
        if (cJSON_IsTrue(json_at(stdlib, "upgradable")))
            continue;
        const char *version = json_text(stdlib, "version");
        struct release release = {.version = *version ? input_version(world->arena, version) : world->julia};
        const cJSON *deps = json_at(stdlib, "deps");
        cJSON_ArrayForEach(dep, deps)
            if (!json_lists(json_at(stdlib, "weakdeps"), dep->valuestring))
                LIST_PUSH(world->arena, release.edges) = (struct edge){.name = dep->valuestring,
                                                                       .uuid = stdlib_uuid(stdlibs, dep->valuestring),
                                                                       .bound = range_everything(world->arena)};
        struct package *package =
            add_package(world, json_text(stdlib, "name"), json_text(stdlib, "uuid"), ORIGIN_STDLIB);
        LIST_PUSH(world->arena, package->releases) = release;
    }
}

/* JuliaProject.toml before Project.toml, and likewise for manifests. NULL if there is neither. */
static const struct node *load(const struct world *world, const char *folder, const char *name)
{
    struct arena *arena = world->arena;
    const char *path = path_real(arena, arena_printf(arena, "%s/Julia%s", folder, name));
    if (!path)
        path = path_real(arena, path_join(arena, folder, name));
    return path ? input_toml(arena, path, input_text(arena, path)) : NULL;
}

static const struct node *load_project(const struct world *world, const char *folder)
{
    const struct node *project = load(world, folder, "Project.toml");
    if (!project)
        give_up("no project in %s", folder);
    return project;
}

static bool is_package(const struct node *project)
{
    return node_string(project, "name") && node_string(project, "uuid");
}

static void read_bound(struct world *world, const struct node *compat, struct edge *edge)
{
    edge->compat_line = compat ? compat->start.line : 0;
    if (!compat)
        edge->bound = range_everything(world->arena);
    else if (!range_add_compat(world->arena, compat->text, &edge->bound))
        world->bad_compat = compat->key;
}

static struct edge read_dep(struct world *world, const struct node *project, const struct node *dep, bool weak,
                            struct rules rules)
{
    const struct package *target = known(world, dep->text);
    const bool ignored = target && target->origin == ORIGIN_STDLIB && !rules.stdlib_bounds;
    struct edge edge = {.name = dep->key, .uuid = dep->text, .weak = weak, .dep_line = dep->start.line};
    read_bound(world, ignored ? NULL : node_get(node_get(project, "compat"), dep->key), &edge);
    return edge;
}

static edge_list read_edges(struct world *world, const struct node *project, struct rules rules)
{
    edge_list edges = {0};
    const struct node *deps = node_get(project, "deps"), *weak_deps = node_get(project, "weakdeps");
    NODE_EACH(dep, deps)
        if (!node_get(weak_deps, dep->key))
            LIST_PUSH(world->arena, edges) = read_dep(world, project, dep, false, rules);
    NODE_EACH(dep, weak_deps)
        if (rules.weak_bounds)
            LIST_PUSH(world->arena, edges) = read_dep(world, project, dep, true, rules);
    const struct node *julia = node_get(node_get(project, "compat"), "julia");
    if (julia && rules.julia_bound) {
        struct edge edge = {.name = "julia", .uuid = JULIA_UUID};
        read_bound(world, julia, &edge);
        LIST_PUSH(world->arena, edges) = edge;
    }
    return edges;
}

static void add_local(struct world *world, const struct node *project, enum origin origin, edge_list edges)
{
    const char *version = node_string(project, "version");
    struct package *package = add_package(world, node_string(project, "name"), node_string(project, "uuid"), origin);
    package->file = project->file;
    LIST_PUSH(world->arena, package->releases) =
        (struct release){.version = input_version(world->arena, version ? version : "0.0.0"), .edges = edges};
}

static void add_sources(struct world *world, const struct node *project);

/* `path` is relative to the file that `place` is in. */
static void add_checkout(struct world *world, const struct node *place, const char *path)
{
    const struct node *project =
        load_project(world, path_join(world->arena, path_folder(world->arena, place->file), path));
    if (!is_package(project))
        give_up("%s is not a package", project->file);
    const struct package *earlier = known(world, node_string(project, "uuid"));
    if (earlier && earlier->file)
        return;
    const struct rules rules = {.julia_bound = julia_at_least(world, 11), .stdlib_bounds = true, .weak_bounds = true};
    add_local(world, project, ORIGIN_PATH, read_edges(world, project, rules));
    add_sources(world, project);
}

static void add_sources(struct world *world, const struct node *project)
{
    const struct node *sources = julia_at_least(world, 11) ? node_get(project, "sources") : NULL;
    NODE_EACH(source, sources)
        if (node_string(source, "path"))
            add_checkout(world, source, node_string(source, "path"));
}

typedef LIST(const struct node *) node_list;

static void list_workspace(const struct world *world, const char *folder, node_list *projects)
{
    const struct node *project = load(world, folder, "Project.toml");
    if (!project)
        return;
    LIST_PUSH(world->arena, *projects) = project;
    const struct node *members =
        julia_at_least(world, 12) ? node_get(node_get(project, "workspace"), "projects") : NULL;
    NODE_EACH(member, members)
        list_workspace(world, path_join(world->arena, folder, member->text), projects);
}

static void add_projects(struct world *world)
{
    node_list projects = {0};
    list_workspace(world, world->folder, &projects);
    LIST_EACH(const struct node *, project, projects) {
        const bool strict = julia_at_least(world, 11) || is_package(*project);
        const struct rules rules = {.julia_bound = julia_at_least(world, 11) && project == projects.items,
                                    .stdlib_bounds = strict,
                                    .weak_bounds = strict && projects.count == 1};
        const edge_list edges = read_edges(world, *project, rules);
        LIST_PUSH(world->arena, world->projects) = (struct project_file){.path = (*project)->file, .edges = edges};
        if (is_package(*project))
            add_local(world, *project, ORIGIN_PROJECT, edges);
    }
    LIST_EACH(const struct node *, project, projects)
        add_sources(world, *project);
}

static void add_manifest_entry(struct world *world, const char *name, const struct node *entry)
{
    const struct node *pinned = node_get(entry, "pinned");
    if (node_string(entry, "path"))
        add_checkout(world, entry, node_string(entry, "path"));
    else if (pinned && same(pinned->text, "true")) {
        const struct pin pin = {.package = world_package(world, node_string(entry, "uuid"), name),
                                .version = input_version(world->arena, node_string(entry, "version")),
                                .file = entry->file};
        LIST_PUSH(world->arena, world->pins) = pin;
    }
}

struct world *world_read(struct arena *arena, struct registry *registry, const cJSON *stdlibs, const char *julia,
                         const char *folder)
{
    struct world *world = ARENA_NEW(arena, struct world, 1);
    *world =
        (struct world){.arena = arena, .registry = registry, .julia = input_version(arena, julia), .folder = folder};
    world->by_uuid.arena = world->by_name.arena = arena;
    struct package *language = add_package(world, "julia", JULIA_UUID, ORIGIN_JULIA);
    LIST_PUSH(arena, language->releases) = (struct release){.version = world->julia};
    if (!json_at(stdlibs, julia))
        give_up("the stdlibs of Julia %s are not known", julia);
    add_stdlibs(world, json_at(stdlibs, julia));
    add_projects(world);

    const struct node *manifest = load(world, folder, "Manifest.toml");
    const struct node *names = node_get(manifest, "manifest_format") ? node_get(manifest, "deps") : manifest;
    NODE_EACH(name, names)
        NODE_EACH(entry, name)
            add_manifest_entry(world, name->key, entry);
    return world;
}

bool world_same_file(const struct world *world, const char *file, const char *real)
{
    const char *found = path_real(world->arena, path_join(world->arena, world->folder, file));
    return real && found && same(found, real);
}

const struct project_file *world_project_file(const struct world *world, const char *file)
{
    LIST_EACH(const struct project_file, project, world->projects)
        if (world_same_file(world, file, project->path))
            return project;
    return NULL;
}

const struct pin *world_pin(const struct world *world, const struct package *package)
{
    LIST_EACH(const struct pin, pin, world->pins)
        if (pin->package == package)
            return pin;
    return NULL;
}

/* A JLL keeps its build too; any other package may move to another build. */
bool pin_admits(const struct pin *pin, const struct release *release)
{
    if (text_ends_with(pin->package->name, "_jll"))
        return version_order(&pin->version, &release->version) == 0;
    return version_same_numbers(&pin->version, &release->version);
}

const char *world_rejected_for(struct world *world)
{
    if (world->bad_compat)
        return world->bad_compat;
    LIST_EACH(const struct project_file, project, world->projects)
        LIST_EACH(const struct edge, edge, project->edges)
            if (!edge->weak)
                world_package(world, edge->uuid, edge->name);
    /* The list grows into the closure over all releases, in which Pkg allows no unknown package. */
    for (uint32_t i = 0; i < world->packages.count; i++) {
        const struct package *package = world->packages.items[i];
        if (package->origin == ORIGIN_NOWHERE)
            return package->name;
        LIST_EACH(const struct release, release, package->releases)
            LIST_EACH(const struct edge, edge, release->edges)
                if (!edge->weak || !package->file)
                    world_package(world, edge->uuid, edge->name);
    }
    return NULL;
}
