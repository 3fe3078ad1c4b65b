/* What `check` finds wrong with a manifest whose versions do fit together. */
#include "gpucompat/ecosystem/julia/project_hash.h"
#include "hooks.h"
#include <string.h>

/* The most packages that one message names. */
enum {
    NAMED_LIMIT = 8
};

struct audit {
    struct arena *arena;
    const struct julia_inputs *inputs;
    const struct problem *problem;
    const struct solution *solution;
    const struct manifest *manifest;
    string_list missing; /* packages that are needed and have no entry */
    finding_list findings;
};

static void add_finding(struct audit *audit, enum finding_level level, const char *id, const struct node *node,
                        const char *message)
{
    const struct finding finding = {.id = id,
                                    .level = level,
                                    .message = message,
                                    .advice = "Run Pkg.resolve() in Julia, or gpucompat resolve --write.",
                                    .place = {audit->manifest->file, node ? node->start.line : 0}};
    LIST_PUSH(audit->arena, audit->findings) = finding;
}

static const char *some_of(struct arena *arena, string_list names)
{
    LIST_SORT(names, text_compare);
    return text_join_some(arena, names, NAMED_LIMIT, NAMED_LIMIT);
}

static void note_missing(struct audit *audit, const char *name)
{
    if (!text_listed(audit->missing, name))
        LIST_PUSH(audit->arena, audit->missing) = name;
}

static bool has_registered_tree(struct index *index, const struct package *package, const struct manifest_entry *entry)
{
    const uint32_t release = package_find_release(package, entry->version);
    struct index_package indexed;
    if (release == NO_ID || !index_look_up(index, package->key, &indexed))
        return true;

    const uint8_t *tree = registry_tree_hash(&indexed, release);
    return !tree || memcmp(tree, entry->tree, TREE_HASH_SIZE) == 0;
}

/* Does the entry stand for a release that a registry has? */
static bool audit_release(struct audit *audit, const struct package *package, const struct manifest_entry *entry)
{
    struct arena *arena = audit->arena;
    const struct node *node = entry->node;
    const char *fault = NULL;
    if (!entry->has_tree || !entry->version) {
        fault = arena_printf(arena, "%s comes from a registry on this Julia, but its entry has no %s.", entry->name,
                             entry->version ? "tree hash" : "version");
    } else if (package->locked == NO_ID) {
        node = node_get(node, "version");
        fault =
            arena_printf(arena, "No registry has %s %s. A registry may be out of date.", entry->name, entry->version);
    } else if (!has_registered_tree(audit->inputs->index, package, entry)) {
        node = node_get(node, "git-tree-sha1");
        fault = arena_printf(arena, "This is not the tree hash that the registry has for %s %s.", entry->name,
                             entry->version);
    }

    if (fault)
        add_finding(audit, FINDING_ERROR, "manifest-invalid", node, fault);
    return !fault;
}

/* Each dependency of a package must have an entry, and be listed in the package's own `entry` unless that is NULL. */
static void audit_needs(struct audit *audit, package_id id, const struct manifest_entry *entry)
{
    const struct problem *problem = audit->problem;
    const id_list needs = solution_needs_of(audit->arena, problem, audit->solution, id);
    string_list unlisted = {0};
    LIST_EACH(const package_id, need, needs) {
        const struct package *package = problem_package(problem, *need);
        const struct manifest_entry *own = manifest_entry_of(audit->manifest, package);
        if (!key_is_julias(package->key) || package->origin == ORIGIN_PROJECT)
            continue;

        if (!own)
            note_missing(audit, package->name);
        if (entry && !manifest_entry_lists(entry, "deps", own ? own->name : package->name))
            LIST_PUSH(audit->arena, unlisted) = package->name;
    }

    if (entry && unlisted.count)
        add_finding(audit, FINDING_ERROR, FINDING_STALE_LOCK, entry->node,
                    arena_printf(audit->arena, "%s depends on %s, but its entry does not say so.", entry->name,
                                 some_of(audit->arena, unlisted)));
}

static void audit_package(struct audit *audit, package_id id)
{
    const struct package *package = problem_package(audit->problem, id);
    const struct manifest_entry *entry = manifest_entry_of(audit->manifest, package);
    if (package->origin == ORIGIN_PROJECT)
        audit_needs(audit, id, NULL);
    if (!entry)
        return;

    if (package->origin == ORIGIN_PATH)
        audit_needs(audit, id, entry);

    /* A registry has one list of dependencies for all builds of a JLL's version, and a later build may have added to
     * it, so a JLL's entry need not list them all. */
    if (package->origin == ORIGIN_REGISTRY && audit_release(audit, package, entry))
        audit_needs(audit, id, text_ends_with(package->name, "_jll") ? NULL : entry);
}

/* Pkg cannot read a manifest in which a list of dependencies names a package without an entry. */
static void audit_lists(struct audit *audit)
{
    struct map names = {.arena = audit->arena};
    LIST_EACH(const struct manifest_entry, entry, audit->manifest->entries)
        *map_slot(&names, entry->name, strlen(entry->name)) = 0;

    LIST_EACH(const struct manifest_entry, entry, audit->manifest->entries) {
        const struct node *needs = node_get(entry->node, "deps");
        NODE_EACH(need, needs) {
            const char *name = need->key ? need->key : need->text;
            if (map_get(&names, name, strlen(name)) == MAP_MISSING)
                note_missing(audit, name);
        }
    }
}

/* Registries do not record extensions, so this can tell only that the whole manifest has lost them. It takes two
 * packages, since a single one may well have weak dependencies and no extension. */
static void audit_extensions(struct audit *audit)
{
    string_list weak = {0};
    LIST_EACH(const struct manifest_entry, entry, audit->manifest->entries) {
        if (entry->has_tree && node_get(entry->node, "extensions"))
            return;
        if (entry->has_tree && node_get(entry->node, "weakdeps"))
            LIST_PUSH(audit->arena, weak) = entry->name;
    }

    if (weak.count > 1)
        add_finding(audit, FINDING_WARNING, "manifest-extensions", NULL,
                    arena_printf(audit->arena,
                                 "%u packages have weak dependencies and none has an extensions table, so Julia would "
                                 "load no extension of theirs.",
                                 weak.count));
}

static void audit_header(struct audit *audit)
{
    const struct julia_target *julia = audit->inputs->julia;
    const struct node *written_by = node_get(audit->manifest->document, "julia_version");
    const struct node *hash = node_get(audit->manifest->document, "project_hash");
    struct version version;
    if (!written_by || !version_parse(written_by->text, &version))
        return;

    if (version.number.part[1] != julia->number.part[1]) {
        add_finding(audit, FINDING_WARNING, "manifest-julia", written_by,
                    arena_printf(audit->arena, "It was resolved with Julia %s, and this is %s.", written_by->text,
                                 julia->version));
        return;
    }

    const char *expected = hash ? project_hash(audit->arena, audit->inputs->environment, version.number) : NULL;
    if (expected && strcmp(expected, hash->text) != 0)
        add_finding(audit, FINDING_WARNING, FINDING_STALE_LOCK, hash,
                    "The project's dependencies or compat entries have changed since this was resolved.");
}

finding_list manifest_audit(struct arena *arena, const struct contents *contents, const struct problem *problem,
                            const struct solution *solution)
{
    const struct julia_inputs *inputs = julia_inputs_of(contents);
    struct audit audit = {.arena = arena,
                          .inputs = inputs,
                          .problem = problem,
                          .solution = solution,
                          .manifest = &inputs->environment->manifest};
    const id_list order = solution_order(arena, problem, solution);

    audit_header(&audit);
    audit_needs(&audit, ROOT_PACKAGE, NULL);
    LIST_EACH(const package_id, id, order)
        audit_package(&audit, *id);
    audit_lists(&audit);
    if (audit.missing.count)
        add_finding(&audit, FINDING_ERROR, FINDING_STALE_LOCK, NULL,
                    arena_printf(arena, "It lacks %s.", some_of(arena, audit.missing)));

    audit_extensions(&audit);
    return audit.findings;
}
