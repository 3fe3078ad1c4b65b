/* In an ecosystem that holds prereleases back, one is taken only when it is asked for. */
#include "gpucompat/catalog/catalog.h"
#include "gpucompat/model/numbered.h"
#include <string.h>

static set_word *prereleases_of(struct arena *arena, const struct package *package)
{
    set_word *prereleases = ARENA_NEW(arena, set_word, package->words);
    for (uint32_t release = 0; release < package->count; release++)
        if (version_is_prerelease(package_version(package, release)))
            set_add(prereleases, release);
    return prereleases;
}

/* A rule asks for prereleases if it names one, or admits nothing else. */
static bool asks_for(const struct problem *problem, const struct fact *fact, uint32_t rule, const set_word *prereleases)
{
    const struct package *package = problem_package(problem, fact->target);
    if (bound_names_prerelease(rule_bound(&fact->rules[rule])))
        return true;

    for (uint32_t release = 0; release < package->count; release++)
        if (fact_allows(fact, rule, release) && set_has(package->available, release) && !set_has(prereleases, release))
            return false;
    return true;
}

/* Ranges go by the numbers alone, so "2.0.0-rc1" would also admit 2.0.0. */
static void require_exactly(struct arena *arena, const struct problem *problem, struct fact *fact,
                            const struct package *package)
{
    const struct bound bound = rule_bound(&fact->rules[0]);
    const uint32_t release = bound_exact_prerelease(package, bound);
    if (release != NO_ID)
        fact_set_bound(arena, problem, fact, package_only(arena, package, release), bound);
}

static void hold_back(struct arena *arena, struct problem *problem, package_id id)
{
    struct package *package = &problem->packages.items[id];
    const set_word *prereleases = prereleases_of(arena, package);
    if (set_is_empty(prereleases, package->words))
        return;

    set_word *unasked = arena_copy(arena, prereleases, package->words * sizeof *unasked);
    LIST_EACH(struct fact, fact, problem->facts) {
        if (fact->target != id || !fact->rule_count)
            continue;
        if (fact->kind == FACT_REQUIREMENT)
            require_exactly(arena, problem, fact, package);
        for (uint32_t rule = 0; rule < fact->rule_count; rule++)
            if (asks_for(problem, fact, rule, prereleases))
                set_subtract_packed(unasked, fact_allowed(fact, rule));
    }

    set_word *available = arena_copy(arena, package->available, package->words * sizeof *available);
    set_subtract(available, unasked, package->words);
    package->available = available;
}

void prereleases_hold_back(struct arena *arena, struct problem *problem)
{
    for (package_id id = 0; id < problem->packages.count; id++)
        if (problem_package(problem, id)->traits->holds_prereleases)
            hold_back(arena, problem, id);
}
