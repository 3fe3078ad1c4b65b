/* A native package's prerelease is taken only when it is asked for. Pkg registers none, so Julia needs no such rule. */
#include "gpucompat/catalog/catalog.h"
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
    const set_word *allowed = fact_rule(problem, fact, rule).allowed;
    if (version_is_prerelease(fact_bound(fact, rule)))
        return true;

    for (uint32_t release = 0; release < package->count; release++)
        if (set_has(allowed, release) && set_has(package->available, release) && !set_has(prereleases, release))
            return false;
    return true;
}

/* Ranges go by the numbers alone, so "2.0.0-rc1" would also admit 2.0.0. */
static void require_exactly(struct arena *arena, struct fact *fact, const struct package *package)
{
    const uint32_t release = package_find_release(package, fact->bounds + strspn(fact->bounds, "= v"));
    if (release == NO_ID || !version_is_prerelease(fact->bounds))
        return;

    set_word *rule = ARENA_NEW(arena, set_word, 1 + package->words);
    set_add(rule, 0);
    set_add(rule + 1, release);
    fact->rules = rule;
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
            require_exactly(arena, fact, package);
        for (uint32_t rule = 0; rule < fact->rule_count; rule++)
            if (asks_for(problem, fact, rule, prereleases))
                set_subtract(unasked, fact_rule(problem, fact, rule).allowed, package->words);
    }

    set_word *available = arena_copy(arena, package->available, package->words * sizeof *available);
    set_subtract(available, unasked, package->words);
    package->available = available;
}

void prereleases_hold_back(struct arena *arena, struct problem *problem)
{
    for (package_id id = 0; id < problem->packages.count; id++)
        if (package_is_native(problem_package(problem, id)))
            hold_back(arena, problem, id);
}
