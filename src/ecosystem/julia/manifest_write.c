/* From a solution to the entries of a manifest. */
#include "gpucompat/ecosystem/julia/manifest_write.h"
#include "gpucompat/base/file.h"
#include "gpucompat/base/splice.h"
#include "gpucompat/base/text.h"
#include <string.h>

/* A table gives the UUID. A manifest may instead list bare names, each of which has an entry there. */
static bool read_weakdep(const struct node *node, const struct manifest *manifest, struct named_uuid *out,
                         struct error *err)
{
    *out = (struct named_uuid){.name = node->key ? node->key : node->text};
    if (node->key || !manifest)
        return uuid_parse(node->text, &out->uuid) || node_error(err, node, "%s must be a UUID in quotes", out->name);

    const struct manifest_entry *named = NULL;
    LIST_EACH(const struct manifest_entry, entry, manifest->entries)
        if (strcmp(entry->name, out->name) == 0)
            named = entry;
    if (!named)
        return node_error(err, node, "weakdeps names %s, which has no entry", out->name);

    out->uuid = named->uuid;
    return true;
}

/* NULL unless it is a string or an array of strings. */
static const char *triggers_text(struct arena *arena, const struct node *node)
{
    if (node->type == NODE_STRING)
        return toml_quote(arena, node->text);
    if (node->type != NODE_ARRAY)
        return NULL;

    string_list names = {0};
    NODE_EACH(trigger, node) {
        if (trigger->type != NODE_STRING)
            return NULL;
        LIST_PUSH(arena, names) = toml_quote(arena, trigger->text);
    }
    return arena_printf(arena, "[%s]", text_join(arena, names, ", ", ", "));
}

bool loading_read(struct arena *arena, const struct node *table, const struct manifest *manifest, struct loading *out,
                  struct error *err)
{
    /* "path" is a project file's older name for "entryfile". */
    const char *entryfile = manifest ? NULL : node_string(table, "path");
    *out = (struct loading){.entryfile = entryfile ? entryfile : node_string(table, "entryfile")};

    const struct node *weakdeps = node_get(table, "weakdeps"), *extensions = node_get(table, "extensions");
    const bool is_name_list = manifest && weakdeps && weakdeps->type == NODE_ARRAY;
    if (!is_name_list && !node_expect(weakdeps, NODE_TABLE, err))
        return false;
    if (!node_expect(extensions, NODE_TABLE, err))
        return false;

    NODE_EACH(weakdep, weakdeps) {
        struct named_uuid *added = &LIST_PUSH(arena, out->weakdeps);
        if (!read_weakdep(weakdep, manifest, added, err))
            return false;
    }

    NODE_EACH(extension, extensions) {
        const char *triggers = triggers_text(arena, extension);
        if (!triggers)
            return node_error(err, extension, "%s must name a package, or a list of them", extension->key);
        LIST_PUSH(arena, out->extensions) = (struct extension){extension->key, triggers};
    }

    out->known = true;
    return true;
}

struct lock_builder {
    struct arena *arena;
    const struct julia_inputs *inputs;
    const struct problem *problem;
    const struct solution *solution;
    struct error *err;
};

/* What the projects' [sources] say of a package, or NULL. */
static const struct node *source_of(const struct julia_environment *environment, struct uuid uuid)
{
    LIST_EACH(const struct julia_project, project, environment->projects)
        LIST_EACH(const struct dependency, dependency, project->dependencies)
            if (dependency->source && uuid_equal(dependency->uuid, uuid))
                return dependency->source;
    return NULL;
}

/* The old entry's spelling is kept if it leads to the same folder. */
static const char *path_to(const struct lock_builder *builder, const char *folder, const struct manifest_entry *old,
                           struct uuid uuid)
{
    struct arena *arena = builder->arena;
    const char *source = node_string(source_of(builder->inputs->environment, uuid), "path");
    if (source && *source == '/')
        return source;

    const char *manifest_folder = path_folder(arena, builder->inputs->environment->manifest.file);
    if (old && old->path && path_same(arena, path_join(arena, manifest_folder, old->path), folder))
        return old->path;
    return path_between(arena, manifest_folder, folder);
}

/* Only git can tell the tree of a revision, so the old entry must already be the right one. */
static bool set_repo(const struct lock_builder *builder, const struct manifest_entry *old, struct lock *lock)
{
    const struct node *source = source_of(builder->inputs->environment, lock->uuid);
    bool same = old && old->tracks_repo && old->has_tree;
    NODE_EACH(setting, source) {
        const char *key = arena_printf(builder->arena, "repo-%s", setting->key);
        const char *recorded = same ? node_string(old->node, key) : NULL;
        same = recorded && strcmp(recorded, setting->text) == 0;
    }
    if (!same)
        return error_at(builder->err, source ? source->file : NULL, source ? source->start.line : 0,
                        "the manifest does not record the revision that %s tracks; run Pkg.resolve() in Julia first",
                        lock->name);

    lock->repo = old->node;
    lock->tree = old->tree;
    return true;
}

static const struct julia_project *project_of(const struct julia_environment *environment, struct uuid uuid)
{
    LIST_EACH(const struct julia_project, project, environment->projects)
        if (project->name && uuid_equal(project->uuid, uuid))
            return project;
    return &environment_checkout(environment, uuid)->project;
}

static bool fill_fixed(const struct lock_builder *builder, const struct manifest_entry *old, struct lock *lock)
{
    const struct julia_project *project = project_of(builder->inputs->environment, lock->uuid);
    LIST_EACH(const struct dependency, dependency, project->dependencies)
        if (dependency->kind == DEPENDENCY_STRONG)
            LIST_PUSH(builder->arena, lock->deps) = (struct named_uuid){dependency->name, dependency->uuid};

    if (!loading_read(builder->arena, project->document, NULL, &lock->loading, builder->err))
        return false;
    if (lock->origin == ORIGIN_REPO)
        return set_repo(builder, old, lock);

    const char *folder = environment_folder(builder->arena, builder->inputs->environment, project);
    lock->path = path_to(builder, folder, old, lock->uuid);
    return true;
}

/* The problem leaves out weak bounds on packages that nothing needs, so this asks the index. A weak bound is one that
 * allows the bit after the target's releases, which stands for its absence. */
static bool has_weakdeps(const struct index_package *package, uint32_t release)
{
    for (const struct index_fact *fact = package->facts; fact < package->facts + package->fact_count; fact++) {
        const struct rule *rules = index_rules(package, fact);
        const uint32_t rule = rules_find(rules, fact->rule_count, release);
        if ((fact->readings & READING_1_9) && rule != NO_ID && packed_has(&rules[rule].allowed, fact->target_count))
            return true;
    }
    return false;
}

static bool fill_registered(const struct lock_builder *builder, uint32_t release, struct lock *lock)
{
    struct index *index = builder->inputs->index;
    struct index_package indexed;
    if (!index_look_up(index, uuid_key(lock->uuid), &indexed))
        return error_system(builder->err, NULL, "the registry's record of %s cannot be read again", lock->name);

    lock->tree = registry_tree_hash(&indexed, release);
    lock->has_weakdeps = has_weakdeps(&indexed, release);
    if (!lock->tree)
        return error_at(builder->err, NULL, 0,
                        "a manifest needs the tree hash of %s %s, and a YAML registry has none; use a Julia registry",
                        lock->name, lock->version);
    return true;
}

/* As Julia prints it: MozillaCACerts_jll calls itself 2025.11.04. NULL if it has none of its own. */
static const char *stdlib_version(const struct lock_builder *builder, struct uuid uuid)
{
    LIST_EACH(const struct stdlib, stdlib, builder->inputs->julia->stdlibs) {
        struct version version;
        if (uuid_equal(stdlib->uuid, uuid) && stdlib->version && version_parse(stdlib->version, &version))
            return arena_printf(builder->arena, "%s%s", triple_text(builder->arena, version.number), version.suffix);
    }
    return NULL;
}

static bool is_julia_package(const struct package *package)
{
    return key_is_julias(package->key);
}

static bool fill_lock(const struct lock_builder *builder, package_id id, struct lock *lock)
{
    const struct package *package = problem_package(builder->problem, id);
    const struct manifest_entry *old = manifest_find(&builder->inputs->environment->manifest, key_uuid(package->key));
    const uint32_t release = builder->solution->state[id];
    *lock = (struct lock){.name = package->name,
                          .uuid = key_uuid(package->key),
                          .origin = package->origin,
                          .version = package_version(package, release),
                          .pinned = old && old->pinned};
    if (package->origin != ORIGIN_REGISTRY && package->origin != ORIGIN_STDLIB)
        return fill_fixed(builder, old, lock);

    for (uint32_t i = 0; i < package->out_count; i++) {
        const struct fact *fact = problem_fact(builder->problem, package->out[i]);
        const struct package *target = problem_package(builder->problem, fact->target);
        if (fact->kind == FACT_DEPENDENCY && target->origin != ORIGIN_LANGUAGE && is_julia_package(target) &&
            solution_needs(builder->problem, builder->solution, fact))
            LIST_PUSH(builder->arena, lock->deps) = (struct named_uuid){target->name, key_uuid(target->key)};
    }

    if (package->origin == ORIGIN_REGISTRY)
        return fill_registered(builder, release, lock);
    lock->version = stdlib_version(builder, key_uuid(package->key));
    return true;
}

static int compare_locks(const void *left, const void *right)
{
    const struct lock *a = left, *b = right;
    const int order = strcmp(a->name, b->name);
    return order ? order : memcmp(&a->uuid, &b->uuid, sizeof a->uuid);
}

bool locks_from_solution(struct arena *arena, const struct julia_inputs *inputs, const struct problem *problem,
                         const struct solution *solution, lock_list *out, struct error *err)
{
    const struct lock_builder builder = {arena, inputs, problem, solution, err};
    const id_list ids = solution_order(arena, problem, solution);

    *out = (lock_list){0};
    LIST_EACH(const package_id, id, ids) {
        if (!is_julia_package(problem_package(problem, *id)))
            continue;

        struct lock *lock = &LIST_PUSH(arena, *out);
        if (!fill_lock(&builder, *id, lock))
            return false;
    }

    LIST_SORT(*out, compare_locks);
    return true;
}
