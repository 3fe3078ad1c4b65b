/* Holds packages to the versions in the manifest, so that `check` judges those and no others. */
#include "hooks.h"

const struct manifest_entry *manifest_entry_of(const struct manifest *manifest, const struct package *package)
{
    return key_is_julias(package->key) ? manifest_find(manifest, key_uuid(package->key)) : NULL;
}

struct place manifest_place_of(const struct contents *contents, const struct package *package)
{
    const struct manifest *manifest = &julia_inputs_of(contents)->environment->manifest;
    const struct manifest_entry *entry = manifest_entry_of(manifest, package);
    if (!entry)
        return (struct place){0};
    return (struct place){manifest->file, entry->version ? node_get(entry->node, "version")->start.line : 0};
}

static bool is_locked_at_earlier_build(const struct package *package)
{
    return package->locked != NO_ID && package_same_version(package, package->locked, package->locked + 1);
}

/* Makes a fact admit that state of its target, for the locked release of its owner. Returns the bound that kept it out,
 * or NULL if none did. */
static const char *widen_to_admit(struct arena *arena, struct problem *problem, struct fact *fact, uint32_t state)
{
    const struct package *owner = problem_package(problem, fact->owner);
    const uint32_t rule = fact_rule_for(fact, owner->locked);
    if (rule == NO_ID || state == NO_ID || fact_allows(fact, rule, state))
        return NULL;

    const char *bound = fact_bound(fact, rule);
    fact_widen(arena, problem, fact, package_only(arena, owner, owner->locked),
               package_only(arena, problem_package(problem, fact->target), state));
    return bound;
}

/* A registry keeps one set of bounds for all builds of a JLL's version: those of the latest. So if the manifest has an
 * earlier build, its dependencies are taken to be right as the manifest has them, present or absent. */
static void widen_for_earlier_builds(struct arena *arena, const struct manifest *manifest, struct problem *problem)
{
    LIST_EACH(struct fact, fact, problem->facts) {
        const struct package *owner = problem_package(problem, fact->owner);
        const struct package *target = problem_package(problem, fact->target);
        if (fact->kind == FACT_DEPENDENCY && target->origin != ORIGIN_LANGUAGE && is_locked_at_earlier_build(owner))
            widen_to_admit(arena, problem, fact, manifest_entry_of(manifest, target) ? target->locked : target->count);
    }
}

/* A registry's bounds are sometimes tightened after a manifest was written. Pkg.instantiate() does not look at them. */
static void widen_tightened_bounds(struct arena *arena, const struct manifest *manifest, struct problem *problem,
                                   finding_list *findings)
{
    LIST_EACH(struct fact, fact, problem->facts) {
        const struct package *owner = problem_package(problem, fact->owner);
        const struct package *target = problem_package(problem, fact->target);
        if (fact->kind != FACT_DEPENDENCY || !package_is_managed(owner) || !package_is_managed(target) ||
            owner->locked == NO_ID)
            continue;

        const char *bound = widen_to_admit(arena, problem, fact, target->locked);
        if (!bound)
            continue;

        const struct node *version = node_get(manifest_entry_of(manifest, target)->node, "version");
        LIST_PUSH(arena, *findings) = (struct finding){
            .id = FINDING_STALE_LOCK,
            .level = FINDING_WARNING,
            .place = {manifest->file, version->start.line},
            .message =
                arena_printf(arena,
                             "The registry says that %s %s needs %s \"%s\", and this is %s. Pkg still "
                             "installs both, but they may not work together.",
                             owner->name, package_version(owner, owner->locked), target->name, bound, version->text),
            .advice = "Run Pkg.update() in Julia, or gpucompat resolve --write."};
    }
}

void manifest_hold(struct arena *arena, struct contents *contents, struct problem *problem)
{
    const struct manifest *manifest = &julia_inputs_of(contents)->environment->manifest;
    widen_for_earlier_builds(arena, manifest, problem);
    widen_tightened_bounds(arena, manifest, problem, &contents->findings);

    for (package_id id = 0; id < problem->packages.count; id++) {
        const struct package *package = problem_package(problem, id);
        const struct manifest_entry *entry = manifest_entry_of(manifest, package);
        if (!entry || package->locked == NO_ID)
            continue;

        const struct place place = manifest_place_of(contents, package);
        if (!set_has(package->available, package->locked))
            LIST_PUSH(arena, contents->findings) =
                (struct finding){.id = arena_printf(arena, "yanked:%s", package->name),
                                 .level = FINDING_WARNING,
                                 .place = place,
                                 .message = arena_printf(
                                     arena, "%s %s has been yanked. It still installs, but Pkg.resolve() fails on it.",
                                     package->name, entry->version)};
        problem_add_lock(arena, problem, id, package->locked, place);
    }
}
