/* What the project, its checkouts and its manifest add to the problem, and which of it each Julia enforces. */
#include "gpucompat/model/numbered.h"
#include "hooks.h"
#include <string.h>

struct builder {
    struct arena *arena;
    struct closure *closure;
    struct problem *problem;
    const struct julia_inputs *inputs;
    struct triple julia;
    finding_list *findings;
    struct error *err;
};

static struct builder builder_of(struct closure *closure, struct contents *contents)
{
    const struct julia_inputs *inputs = julia_inputs_of(contents);
    return (struct builder){.arena = closure->arena,
                            .closure = closure,
                            .problem = closure->problem,
                            .inputs = inputs,
                            .julia = inputs->julia->number,
                            .findings = &contents->findings,
                            .err = closure->err};
}

static package_id builder_find(const struct builder *builder, struct uuid uuid)
{
    return closure_find(builder->closure, uuid_key(uuid));
}

static void warn(struct builder *builder, const char *id, struct place place, const char *message)
{
    LIST_PUSH(builder->arena, *builder->findings) =
        (struct finding){.id = id, .level = FINDING_WARNING, .message = message, .place = place};
}

static void add_fixed(struct closure *closure, const struct julia_project *project, enum package_origin origin)
{
    const struct package package = {.name = project->name,
                                    .key = uuid_key(project->uuid),
                                    .origin = origin,
                                    .place = {project->file, project->version_line}};
    if (project->name && closure_find(closure, package.key) == NO_ID)
        runtime_add_fixed(closure, package, project->version, origin != ORIGIN_PROJECT);
}

bool julia_add_direct_packages(struct closure *closure, struct contents *contents)
{
    const struct julia_environment *environment = julia_inputs_of(contents)->environment;
    runtime_start(closure, julia_inputs_of(contents)->julia);

    LIST_EACH(const struct julia_project, project, environment->projects)
        add_fixed(closure, project, ORIGIN_PROJECT);
    LIST_EACH(const struct checkout, checkout, environment->checkouts)
        add_fixed(closure, &checkout->project, checkout->origin);

    LIST_EACH(const struct julia_project, project, environment->projects) {
        LIST_EACH(const struct dependency, dependency, project->dependencies) {
            const struct place place = {project->file, dependency->line};
            if (dependency->kind == DEPENDENCY_STRONG &&
                !contents_load_direct(closure, contents, dependency->name, uuid_key(dependency->uuid), place))
                return false;
        }
    }
    return true;
}

bool julia_add_other_packages(struct closure *closure, struct contents *contents)
{
    LIST_EACH(const struct checkout, checkout, julia_inputs_of(contents)->environment->checkouts) {
        LIST_EACH(const struct dependency, dependency, checkout->project.dependencies) {
            if (dependency->kind != DEPENDENCY_STRONG)
                continue;

            const package_id id = closure_load(closure, uuid_key(dependency->uuid), dependency->name);
            if (id == NO_ID)
                return false;
            /* Pkg counts what a checkout needs among the explicit requirements. */
            closure->problem->packages.items[id].leading = true;
        }
    }
    return true;
}

/* A fixed or pinned package, or one that is being added, is held to any entry of that name in [compat]. */
static bool is_held_by_name(const struct builder *builder, const struct dependency *dependency, package_id target)
{
    const struct manifest_entry *entry = manifest_find(&builder->inputs->environment->manifest, dependency->uuid);
    const struct package *package = problem_package(builder->problem, target);
    const bool is_fixed = package_is_local(package) || package->origin == ORIGIN_REPO;
    return (entry && entry->pinned) || is_fixed || (dependency->kind != DEPENDENCY_STRONG && package->direct);
}

/* Does Pkg apply the bounds of this file as those of a package? If not, it applies only those on non-stdlib [deps].
 * Before 1.11 a plain environment is no package; in 1.12 the members of a workspace overwrite one another. */
static bool counts_as_package(const struct builder *builder, const struct julia_project *project, package_id owner)
{
    if (owner != ROOT_PACKAGE)
        return true;
    if (!julia_at_least(builder->julia, 11, 0))
        return project->name != NULL;
    return !builder->inputs->environment->is_workspace || julia_at_least(builder->julia, 13, 0);
}

static bool bound_applies(struct builder *builder, const struct julia_project *project, package_id owner,
                          const struct dependency *dependency, package_id target)
{
    const struct package *package = problem_package(builder->problem, target);
    const bool as_package = counts_as_package(builder, project, owner);
    if (package->origin != ORIGIN_STDLIB) {
        if (dependency->kind == DEPENDENCY_STRONG || (dependency->kind == DEPENDENCY_WEAK && as_package))
            return true;
        return owner == ROOT_PACKAGE && is_held_by_name(builder, dependency, target);
    }

    if (dependency->kind == DEPENDENCY_EXTRA)
        return false;
    if (as_package && !builder->closure->runtime->ignores_bounds_on(builder->closure, target))
        return true;

    if (!ranges_admit(dependency->compat.ranges, package_number(package, 0)))
        warn(builder, "stdlib-compat", (struct place){project->file, dependency->compat.line},
             arena_printf(builder->arena, "%s = \"%s\" excludes the %s %s of Julia %s, whose Pkg ignores the entry",
                          dependency->name, dependency->compat.text, package->name, package_version(package, 0),
                          builder->inputs->julia->version));
    return false;
}

/* `compat` is NULL for any version. */
static void add_bound(struct builder *builder, package_id owner, package_id target, const struct compat *compat,
                      struct place place, bool weak)
{
    const struct package *package = problem_package(builder->problem, target);
    const struct bound bound = compat ? numbered_bound(compat->text, compat->ranges) : BOUND_ANY;
    set_word *allowed =
        compat ? package_admitted(builder->arena, package, bound) : package_every_release(builder->arena, package);
    if (weak)
        set_add(allowed, package->count);

    const enum fact_kind kind = owner == ROOT_PACKAGE ? FACT_REQUIREMENT : FACT_DEPENDENCY;
    problem_add_bound(builder->arena, builder->problem,
                      (struct fact){.owner = owner, .target = target, .kind = kind, .place = place}, allowed, bound);
}

/* Pkg enforces the bound from 1.11, and that of another member of the workspace from 1.13. */
static void add_julia_bound(struct builder *builder, const struct julia_project *project, package_id owner)
{
    const struct place place = {project->file, project->julia.line};
    const bool member = owner == ROOT_PACKAGE && builder->inputs->environment->is_workspace &&
                        project != builder->inputs->environment->projects.items;
    if (!project->julia.text)
        return;

    if (julia_at_least(builder->julia, member ? 13 : 11, 0))
        add_bound(builder, owner, builder_find(builder, julia_uuid), &project->julia, place, false);
    else if (!ranges_admit(project->julia.ranges, builder->julia))
        warn(builder, "julia-compat", place,
             arena_printf(builder->arena, "julia = \"%s\" excludes Julia %s, whose Pkg does not enforce it here",
                          project->julia.text, builder->inputs->julia->version));
}

/* Pkg passes over a section that it does not know, so a typo there silently drops dependencies or bounds. */
static void warn_of_typos(struct builder *builder, const struct julia_project *project)
{
    static const char *const sections[] = {"deps", "weakdeps", "compat", "sources", "workspace"};
    NODE_EACH(section, project->document) {
        struct suggestion near = {.typo = strcmp(section->key, "dependencies") == 0 ? "deps" : section->key};
        for (size_t i = 0; i < COUNT_OF(sections); i++)
            suggestion_offer(&near, sections[i]);
        if (section->type == NODE_TABLE && near.best && strcmp(near.best, section->key) != 0)
            warn(builder, "unknown-section", (struct place){project->file, section->start.line},
                 arena_printf(builder->arena, "Pkg ignores [%s]; did you mean [%s]?", section->key, near.best));
    }
}

static bool add_project_facts(struct builder *builder, const struct julia_project *project, package_id owner)
{
    LIST_EACH(const struct dependency, dependency, project->dependencies) {
        const package_id target = builder_find(builder, dependency->uuid);
        const bool strong = dependency->kind == DEPENDENCY_STRONG;
        if (strong && project->name && uuid_equal(dependency->uuid, project->uuid))
            return error_at(builder->err, project->file, dependency->line, "%s depends on itself", project->name);
        if (target == NO_ID || target == owner)
            continue;

        if (dependency->compat.text && bound_applies(builder, project, owner, dependency, target))
            add_bound(builder, owner, target, &dependency->compat,
                      (struct place){project->file, dependency->compat.line}, !strong);
        else if (strong)
            add_bound(builder, owner, target, NULL, (struct place){project->file, dependency->line}, false);
    }

    add_julia_bound(builder, project, owner);
    warn_of_typos(builder, project);
    return true;
}

/* The releases that a manifest's version stands for: that very build of a JLL, any build of another package. */
static set_word *select_locked(struct builder *builder, const struct package *package, const char *text)
{
    struct version wanted, version;
    version_parse(text, &wanted);
    struct range range = {wanted.number, wanted.number};
    set_word *set = package_select(builder->arena, package, (range_list){.items = &range, .count = 1});

    SET_EACH(release, set, package->words)
        if (text_ends_with(package->name, "_jll") && version_parse(package_version(package, release), &version) &&
            version_compare(&version, &wanted) != 0)
            set_remove(set, release);
    return set;
}

static void add_manifest_entry(struct builder *builder, const struct manifest_entry *entry)
{
    const package_id id = builder_find(builder, entry->uuid);
    if (id == NO_ID || !entry->version || !closure_is_registered(builder->closure, id))
        return;

    /* Of the builds that fit: the last that is not yanked, or else the first. */
    struct package *package = &builder->problem->packages.items[id];
    set_word *locked = select_locked(builder, package, entry->version);
    SET_EACH(release, locked, package->words)
        if (package->locked == NO_ID || set_has(package->available, release))
            package->locked = release;
    if (!entry->pinned)
        return;

    const struct place place = {entry->node->file, node_get(entry->node, "pinned")->start.line};
    set_add(locked, package->count);
    problem_add_bound(builder->arena, builder->problem, (struct fact){.target = id, .kind = FACT_PIN, .place = place},
                      locked, (struct bound){.text = entry->version});
}

bool julia_add_direct_facts(struct closure *closure, struct contents *contents)
{
    struct builder builder = builder_of(closure, contents);
    LIST_EACH(const struct julia_project, project, builder.inputs->environment->projects)
        if (!add_project_facts(&builder, project, ROOT_PACKAGE))
            return false;
    return true;
}

bool julia_add_other_facts(struct closure *closure, struct contents *contents)
{
    struct builder builder = builder_of(closure, contents);
    const struct julia_environment *environment = builder.inputs->environment;
    LIST_EACH(const struct manifest_entry, entry, environment->manifest.entries)
        add_manifest_entry(&builder, entry);

    LIST_EACH(const struct checkout, checkout, environment->checkouts)
        if (!add_project_facts(&builder, &checkout->project, builder_find(&builder, checkout->project.uuid)))
            return false;
    return true;
}
