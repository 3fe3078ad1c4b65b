/* From any solution to the one that users want.
 *
 * Locked versions are settled first. Then come two tiers: the leading packages, then the rest. Within a
 * tier each package is raised until none can rise; where one can rise only if another falls, the sums of the version
 * scheme's distances decide. */
#include "gpucompat/solve/solve.h"
#include "sat.h"
#include <string.h>

/* Trading is a search without guarantees, so it is cut short: at so many releases of one package, and once so many
 * tries have needed libsolv to refute them, which is a hundred times slower than propagation. */
enum {
    TRADE_LIMIT = 8,
    REFUTED_LIMIT = 12
};

/* How far a tier is from each member's best release: the scheme's measures, and then ranks, which tell builds apart.
 * A package that is not installed costs nothing. */
struct cost {
    int64_t part[4];
};

struct search {
    struct arena arena;
    const struct problem *problem;
    bool oldest;
    struct domains base; /* what has been settled */
    struct domains raised, trial, dived, before;
    id_list tier;
    uint32_t *ideal; /* for each member of the tier, its best release when the tier was taken up */
    struct solution best, found;
    struct cost cost; /* of `best` */
    uint32_t refuted; /* tries in this tier that took libsolv to rule out */
};

static void add_cost(const struct search *search, struct cost *cost, package_id id, uint32_t state)
{
    const struct package *package = problem_package(search->problem, id);
    if (state >= package->count || state == search->ideal[id])
        return;
    const int64_t sign = search->oldest ? -1 : 1;
    const struct distance distance = package_scheme(package)->distance(package, state, search->ideal[id]);
    for (size_t i = 0; i < COUNT_OF(distance.part); i++)
        cost->part[i] += sign * distance.part[i];
    cost->part[3] += sign * ((int64_t)search->ideal[id] - state);
}

static bool is_cheaper(struct cost a, struct cost b)
{
    for (size_t i = 0; i < COUNT_OF(a.part); i++)
        if (a.part[i] != b.part[i])
            return a.part[i] < b.part[i];
    return false;
}

static struct cost cost_of(const struct search *search, const struct solution *solution)
{
    struct cost cost = {{0}};
    LIST_EACH(const package_id, id, search->tier)
        add_cost(search, &cost, *id, solution->state[*id]);
    return cost;
}

/* No solution within `domains` costs less than this, counting all members but `without`. */
static struct cost least_cost(const struct search *search, const struct domains *domains, package_id without)
{
    struct cost least = {{0}};
    LIST_EACH(const package_id, id, search->tier)
        if (*id != without && domains_require(domains, *id))
            add_cost(search, &least, *id,
                     best_release(problem_package(search->problem, *id), domains_of(domains, *id), search->oldest));
    return least;
}

static bool is_promising(const struct search *search, const struct domains *domains)
{
    return is_cheaper(least_cost(search, domains, NO_ID), search->cost);
}

/* Keeps a package absent or between two releases, both included. */
static void restrict_to_span(struct domains *domains, package_id id, uint32_t first, uint32_t last)
{
    const struct package *package = problem_package(domains->problem, id);
    set_word keep[SET_WORD_LIMIT];
    set_clear(keep, package->words);
    set_add_span(keep, first, last + 1);
    set_add(keep, package->count);
    domains_restrict(domains, id, keep);
}

/* Keeps a package absent or at least as good as `release`. */
static void restrict_from(const struct search *search, struct domains *domains, package_id id, uint32_t release)
{
    const uint32_t count = problem_package(search->problem, id)->count;
    restrict_to_span(domains, id, search->oldest ? 0 : release, search->oldest ? release : count - 1);
}

static void adopt_found(struct search *search)
{
    memcpy(search->best.state, search->found.state, search->problem->packages.count * sizeof(uint32_t));
    search->cost = cost_of(search, &search->best);
}

/* Getting rid of a held-back package is no gain by itself: those that both solutions have must gain. */
static bool gains_on_shared(const struct search *search)
{
    struct cost before = {{0}}, after = {{0}};
    LIST_EACH(const package_id, id, search->tier) {
        if (solution_has(search->problem, &search->best, *id) && solution_has(search->problem, &search->found, *id)) {
            add_cost(search, &before, *id, search->best.state[*id]);
            add_cost(search, &after, *id, search->found.state[*id]);
        }
    }
    return is_cheaper(after, before);
}

static bool adopt_if_better(struct search *search, const struct domains *domains)
{
    if (!is_promising(search, domains))
        return false;
    if (!sat_solve(domains, search->oldest, &search->found, NULL)) {
        search->refuted++;
        return false;
    }
    if (!is_cheaper(cost_of(search, &search->found), search->cost) || !gains_on_shared(search))
        return false;
    adopt_found(search);
    return true;
}

/* Looks within `trial` for a better solution by diving, and, if `thorough`, also without. */
static bool try_trial(struct search *search, bool thorough)
{
    if (!domains_propagate(&search->trial) || !is_promising(search, &search->trial))
        return false;
    domains_assign(&search->dived, &search->trial);
    if (dive(&search->dived, &search->before, search->tier, search->oldest) && adopt_if_better(search, &search->dived))
        return true;
    return thorough && adopt_if_better(search, &search->trial);
}

static bool raise_for_free(struct search *search)
{
    domains_assign(&search->trial, &search->raised);
    LIST_EACH(const package_id, id, search->tier)
        if (solution_has(search->problem, &search->best, *id))
            restrict_from(search, &search->trial, *id, search->best.state[*id]);
    return try_trial(search, true);
}

/* Holds as many of these members as propagation allows at least where they are, so that earlier trades survive. */
static void hold_ground(struct search *search, const package_id *members, uint32_t count)
{
    domains_assign(&search->before, &search->trial);
    for (uint32_t i = 0; i < count; i++)
        if (solution_has(search->problem, &search->best, members[i]) &&
            set_has(domains_of(&search->before, members[i]), search->best.state[members[i]]))
            restrict_from(search, &search->trial, members[i], search->best.state[members[i]]);
    if (domains_propagate(&search->trial))
        return;
    domains_assign(&search->trial, &search->before);
    if (count > 1) {
        hold_ground(search, members, count / 2);
        hold_ground(search, members + count / 2, count - count / 2);
    }
}

static bool raise_by_trade(struct search *search, package_id id)
{
    const struct package *package = problem_package(search->problem, id);
    set_word waiting[SET_WORD_LIMIT];
    set_copy(waiting, domains_of(&search->raised, id), package->words);
    uint32_t tried = 0;
    struct cost others = {{INT64_MAX}};
    bool improved = false;
    for (uint32_t release; tried < TRADE_LIMIT && search->refuted < REFUTED_LIMIT &&
                           (release = best_release(package, waiting, search->oldest)) != SET_NONE;) {
        set_remove(waiting, release);
        domains_assign(&search->trial, &search->raised);
        domains_choose(&search->trial, id, release);
        /* A worse release is worth a try only if it leaves the others more room. */
        if (!domains_propagate(&search->trial) || !is_cheaper(least_cost(search, &search->trial, id), others))
            continue;
        others = least_cost(search, &search->trial, id);
        tried++;
        if (!is_promising(search, &search->trial))
            continue;
        hold_ground(search, search->tier.items, search->tier.count);
        improved = try_trial(search, false) || improved;
    }
    return improved;
}

static bool raise_package(struct search *search, package_id id)
{
    const struct package *package = problem_package(search->problem, id);
    const uint32_t now = search->best.state[id];
    if (now == package->count || now == best_release(package, domains_of(&search->base, id), search->oldest))
        return false;
    domains_assign(&search->raised, &search->base);
    restrict_from(search, &search->raised, id, search->oldest ? now - 1 : now + 1);
    if (!domains_propagate(&search->raised)) {
        /* No solution has it higher, and knowing so makes every later bound tighter. */
        restrict_to_span(&search->base, id, search->oldest ? now : 0, search->oldest ? package->count - 1 : now);
        domains_propagate(&search->base);
        return false;
    }
    return is_promising(search, &search->raised) && (raise_for_free(search) || raise_by_trade(search, id));
}

static void start_tier(struct search *search, bool leading)
{
    const id_list needed = prune_unneeded(&search->arena, &search->base);
    search->tier.count = search->refuted = 0;
    LIST_EACH(const package_id, id, needed) {
        const struct package *package = problem_package(search->problem, *id);
        if (package->leading != leading)
            continue;
        LIST_PUSH(&search->arena, search->tier) = *id;
        search->ideal[*id] = best_release(package, domains_of(&search->base, *id), search->oldest);
    }
}

static void improve_tier(struct search *search)
{
    search->cost = cost_of(search, &search->best);
    for (uint32_t at = 0, quiet = 0; quiet < search->tier.count; at = (at + 1) % search->tier.count)
        quiet = raise_package(search, search->tier.items[at]) ? 0 : quiet + 1;
}

static void settle_floors(struct search *search)
{
    LIST_EACH(const package_id, id, search->tier)
        if (solution_has(search->problem, &search->best, *id))
            restrict_from(search, &search->base, *id, search->best.state[*id]);
    domains_propagate(&search->base);
}

static bool bump(struct search *search, package_id id)
{
    const struct package *package = problem_package(search->problem, id);
    const uint32_t now = search->best.state[id];
    if (now == package->count || now == best_release(package, domains_of(&search->base, id), search->oldest))
        return false;
    set_word better[SET_WORD_LIMIT];
    set_clear(better, package->words);
    set_add_span(better, search->oldest ? 0 : now + 1, search->oldest ? now : package->count);
    domains_assign(&search->trial, &search->base);
    domains_restrict(&search->trial, id, better);
    if (!domains_propagate(&search->trial) || !sat_solve(&search->trial, search->oldest, &search->found, NULL) ||
        !solution_has(search->problem, &search->found, id))
        return false;
    adopt_found(search);
    settle_floors(search);
    return true;
}

/* The sums can favour an old release that does without some held-back package. So end by raising whatever can
 * rise with nothing falling, no matter what that brings in. */
static void bump_all(struct search *search)
{
    settle_floors(search);
    for (uint32_t at = 0, quiet = 0; quiet < search->tier.count;) {
        const bool bumped = bump(search, search->tier.items[at]);
        quiet = bumped ? 0 : quiet + 1;
        at = bumped ? at : (at + 1) % search->tier.count;
    }
}

static bool find_first(struct search *search)
{
    domains_assign(&search->dived, &search->base);
    return (dive(&search->dived, &search->before, search->tier, search->oldest) &&
            sat_solve(&search->dived, search->oldest, &search->best, NULL)) ||
           sat_solve(&search->base, search->oldest, &search->best, NULL);
}

/* Settles as many of these packages at their locked release as can hold together, earlier ones first. */
static void keep_locks(struct search *search, const package_id *locked, uint32_t count, bool proven)
{
    domains_assign(&search->trial, &search->base);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t release = problem_package(search->problem, locked[i])->locked;
        restrict_to_span(&search->trial, locked[i], release, release);
    }
    if (domains_propagate(&search->trial) && (!proven || sat_solve(&search->trial, false, NULL, NULL))) {
        domains_assign(&search->base, &search->trial);
    } else if (count > 1) {
        keep_locks(search, locked, count / 2, proven);
        keep_locks(search, locked + count / 2, count - count / 2, proven);
    }
}

/* A machine's defaults are kept whatever the preference. */
static id_list locked_packages(struct search *search, enum preference preference)
{
    id_list locked = {0};
    for (int direct = 1; direct >= 0; direct--) {
        for (package_id id = 0; id < search->problem->packages.count; id++) {
            const struct package *package = problem_package(search->problem, id);
            if (package->direct == direct && package->locked != NO_ID &&
                (preference == PREFER_LOCKED || package->part) &&
                set_has(domains_of(&search->base, id), package->locked))
                LIST_PUSH(&search->arena, locked) = id;
        }
    }
    return locked;
}

static bool find_first_with_locks(struct search *search, id_list locked)
{
    /* Propagation alone nearly always tells which locks fit. Only if it was wrong is each step proved. */
    const struct domains unlocked = domains_copy(&search->arena, &search->base);
    for (int proven = 0; proven < 2; proven++) {
        keep_locks(search, locked.items, locked.count, proven);
        start_tier(search, true);
        if (find_first(search))
            return true;
        domains_assign(&search->base, &unlocked);
        if (!sat_solve(&search->base, false, NULL, NULL))
            break;
    }
    return false;
}

static bool run(struct search *search, enum preference preference)
{
    if (!domains_propagate(&search->base))
        return false;
    struct domains *spares[] = {&search->raised, &search->trial, &search->dived, &search->before};
    for (size_t i = 0; i < COUNT_OF(spares); i++)
        *spares[i] = domains_copy(&search->arena, &search->base);

    const id_list locked = locked_packages(search, preference);
    if (!locked.count)
        start_tier(search, true);
    if (!(locked.count ? find_first_with_locks(search, locked) : find_first(search)))
        return false;
    improve_tier(search);

    LIST_EACH(const package_id, id, search->tier)
        if (solution_has(search->problem, &search->best, *id))
            restrict_to_span(&search->base, *id, search->best.state[*id], search->best.state[*id]);
    domains_propagate(&search->base);
    start_tier(search, false);
    improve_tier(search);
    bump_all(search);
    return true;
}

bool solve_best(struct arena *arena, const struct problem *problem, enum preference preference, struct solution *out)
{
    const uint32_t count = problem->packages.count;
    struct search search = {.problem = problem, .oldest = preference == PREFER_OLDEST};
    search.base = domains_start(&search.arena, problem, false);
    search.ideal = ARENA_NEW(&search.arena, uint32_t, count);
    search.found.state = ARENA_NEW(&search.arena, uint32_t, count);
    search.best.state = out->state = ARENA_NEW(arena, uint32_t, count);
    const bool solved = run(&search, preference);
    arena_free(&search.arena);
    return solved;
}

bool preference_parse(const char *word, enum preference *out)
{
    static const char *const words[] = {
        [PREFER_LOCKED] = "locked", [PREFER_NEWEST] = "newest", [PREFER_OLDEST] = "oldest"};
    for (enum preference preference = 0; preference < COUNT_OF(words); preference++) {
        if (strcmp(word, words[preference]) == 0) {
            *out = preference;
            return true;
        }
    }
    return false;
}
