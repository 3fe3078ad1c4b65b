/* What the project, its checkouts and its manifest add to the problem, and which of it each Julia enforces. */
#include "builder.h"
#include "gpucompat/base/text.h"
#include <string.h>

static void warn(struct builder *builder, const char *id, struct place place, const char *message)
{
    LIST_PUSH(builder->arena, *builder->findings) =
        (struct finding){.id = id, .level = FINDING_WARNING, .message = message, .place = place};
}

static void add_fixed(struct builder *builder, const struct julia_project *project, enum package_origin origin)
{
    const struct package package = {.name = project->name,
                                    .uuid = project->uuid,
                                    .origin = origin,
                                    .place = {project->file, project->version_line}};
    if (project->name && builder_find(builder, project->uuid) == NO_ID)
        builder_add_single(builder, package, project->version, origin != ORIGIN_PROJECT,
                           (struct loaded){.project = project});
}

static bool refuse_unregistered(struct builder *builder, const char *name, struct uuid uuid, struct place place)
{
    const struct julia_environment empty = {0};
    struct julia_inputs inputs = *builder->inputs;
    inputs.environment = &empty;
    struct uuid registered;
    struct error why;
    const char *detail = julia_identify(&inputs, &(struct wish){.name = name}, &registered, &why)
                             ? arena_printf(builder->arena, "the %s that is registered has the UUID %s", name,
                                            uuid_text(builder->arena, registered))
                             : why.message;
    return error_at(builder->err, place.file, place.line, "%s [%.8s] is not registered: %s", name,
                    uuid_text(builder->arena, uuid), detail);
}

static bool load_direct(struct builder *builder, const char *name, struct uuid uuid, struct place place)
{
    if (!builder_knows(builder, uuid))
        return refuse_unregistered(builder, name, uuid, place);
    const package_id id = builder_load(builder, uuid, name);
    if (id != NO_ID)
        builder->problem->packages.items[id].direct = builder->problem->packages.items[id].leading = true;
    return id != NO_ID;
}

static bool load_named(struct builder *builder, struct uuid *wished)
{
    const struct julia_inputs *inputs = builder->inputs;
    LIST_EACH(const struct julia_project, project, inputs->environment->projects)
        LIST_EACH(const struct dependency, dependency, project->dependencies)
            if (dependency->kind == DEPENDENCY_STRONG && !load_direct(builder, dependency->name, dependency->uuid,
                                                                      (struct place){project->file, dependency->line}))
                return false;
    for (uint32_t i = 0; i < inputs->wishes.count; i++) {
        const struct wish *wish = &inputs->wishes.items[i];
        if (!julia_identify(inputs, wish, &wished[i], builder->err) ||
            !load_direct(builder, wish->name, wished[i], wish->place))
            return false;
    }
    for (uint32_t entry = 0; inputs->load_native && index_is_registered(inputs->index, entry); entry++) {
        const struct uuid uuid = index_uuid(inputs->index, entry);
        if (registry_uuid_is_made(uuid) && builder_load(builder, uuid, index_name(inputs->index, entry)) == NO_ID)
            return false;
    }
    LIST_EACH(const struct checkout, checkout, inputs->environment->checkouts) {
        LIST_EACH(const struct dependency, dependency, checkout->project.dependencies) {
            if (dependency->kind != DEPENDENCY_STRONG)
                continue;
            const package_id id = builder_load(builder, dependency->uuid, dependency->name);
            if (id == NO_ID)
                return false;
            /* Pkg counts what a checkout needs among the explicit requirements. */
            builder->problem->packages.items[id].leading = true;
        }
    }
    return true;
}

/* A fixed or pinned package, or one that is being added, is held to any entry of that name in [compat]. */
static bool is_held_by_name(const struct builder *builder, const struct dependency *dependency, package_id target)
{
    const struct manifest_entry *entry = manifest_find(&builder->inputs->environment->manifest, dependency->uuid);
    return (entry && entry->pinned) || builder->loaded.items[target].project ||
           (dependency->kind != DEPENDENCY_STRONG && problem_package(builder->problem, target)->direct);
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
    if (package->origin != ORIGIN_STDLIB)
        return dependency->kind == DEPENDENCY_STRONG || (dependency->kind == DEPENDENCY_WEAK && as_package) ||
               (owner == ROOT_PACKAGE && is_held_by_name(builder, dependency, target));
    if (dependency->kind == DEPENDENCY_EXTRA || (as_package && !builder_drops_bounds_on(builder, target)))
        return dependency->kind != DEPENDENCY_EXTRA;
    if (!ranges_admit(dependency->compat.ranges, package->releases[0].number))
        warn(builder, "stdlib-compat", (struct place){project->file, dependency->compat.line},
             arena_printf(builder->arena, "%s = \"%s\" excludes the %s %s of Julia %s, whose Pkg ignores the entry",
                          dependency->name, dependency->compat.text, package->name, package_version(package, 0),
                          builder->inputs->julia->version));
    return false;
}

static void add_bound(struct builder *builder, package_id owner, package_id target, const struct compat *compat,
                      struct place place, bool weak)
{
    struct range all = range_all;
    const struct fact fact = {.owner = owner,
                              .target = target,
                              .kind = owner == ROOT_PACKAGE ? FACT_REQUIREMENT : FACT_DEPENDENCY,
                              .bounds = compat ? compat->text : "",
                              .place = place};
    problem_add_bound(builder->arena, builder->problem, fact,
                      compat ? compat->ranges : (range_list){.items = &all, .count = 1}, weak);
}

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
        const bool bounded = dependency->compat.text && bound_applies(builder, project, owner, dependency, target);
        if (strong || bounded)
            add_bound(builder, owner, target, bounded ? &dependency->compat : NULL,
                      (struct place){project->file, bounded ? dependency->compat.line : dependency->line}, !strong);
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
    if (id == NO_ID || !entry->version || !builder->loaded.items[id].indexed.record)
        return;
    struct package *package = &builder->problem->packages.items[id];
    const set_word *locked = select_locked(builder, package, entry->version);
    SET_EACH(release, locked, package->words)
        if (package->locked == NO_ID || set_has(package->available, release))
            package->locked = release;
    if (!entry->pinned)
        return;
    set_word *rule = ARENA_NEW(builder->arena, set_word, 1 + package->words);
    set_add(rule, 0);
    set_copy(rule + 1, locked, package->words);
    set_add(rule + 1, package->count);
    LIST_PUSH(builder->arena, builder->problem->facts) = (struct fact){
        .owner = ROOT_PACKAGE,
        .target = id,
        .kind = FACT_PIN,
        .rule_count = 1,
        .rules = rule,
        .bounds = entry->version,
        .place = {entry->node->file, node_get(entry->node, "pinned")->start.line},
    };
}

static bool build(struct builder *builder)
{
    const struct julia_environment *environment = builder->inputs->environment;
    const wish_list wishes = builder->inputs->wishes;
    struct uuid *wished = ARENA_NEW(&builder->scratch, struct uuid, wishes.count);
    builder_start(builder);
    LIST_EACH(const struct julia_project, project, environment->projects)
        add_fixed(builder, project, ORIGIN_PROJECT);
    LIST_EACH(const struct checkout, checkout, environment->checkouts)
        add_fixed(builder, &checkout->project, checkout->origin);
    if (!load_named(builder, wished) || !builder_expand(builder))
        return false;

    LIST_EACH(const struct julia_project, project, environment->projects)
        if (!add_project_facts(builder, project, ROOT_PACKAGE))
            return false;
    for (uint32_t i = 0; i < wishes.count; i++) {
        const struct compat compat = {.text = wishes.items[i].bound, .ranges = wishes.items[i].ranges};
        add_bound(builder, ROOT_PACKAGE, builder_find(builder, wished[i]), &compat, wishes.items[i].place, false);
    }
    LIST_EACH(const struct manifest_entry, entry, environment->manifest.entries)
        add_manifest_entry(builder, entry);
    LIST_EACH(const struct checkout, checkout, environment->checkouts)
        if (!add_project_facts(builder, &checkout->project, builder_find(builder, checkout->project.uuid)))
            return false;
    builder_add_facts(builder);
    return true;
}

struct problem *julia_problem(struct arena *arena, const struct julia_inputs *inputs, finding_list *findings,
                              struct error *err)
{
    for (bool rebuilt = false;; rebuilt = true) {
        struct builder builder = {.arena = arena, .inputs = inputs, .findings = findings, .err = err};
        const bool built = build(&builder);
        arena_free(&builder.scratch);
        if (!builder.stale)
            return built ? builder.problem : NULL;
        if (rebuilt)
            error_system(err, NULL, "a registry keeps changing while it is read; try again when its update has ended");
        if (rebuilt || !index_rebuild(inputs->index, err))
            return NULL;
    }
}
