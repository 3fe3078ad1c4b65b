/* From any solution to the one that users want, by local search with a lower bound.
 *
 * Locked versions are settled first. Then come two tiers: the leading packages, then the rest. Within a tier each
 * package in turn is raised, until none can rise; where one can rise only if another falls, the sums of the version
 * scheme's distances decide. Before a move goes to libsolv, propagation gives a lower bound on its cost, and a move
 * that cannot beat the best solution so far is skipped. The result need not be the global optimum.
 *
 * "Raise" and "better" mean towards the preferred end, which is downwards if the oldest releases are preferred. */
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

    struct domains base;       /* what has been settled */
    struct domains raised;     /* `base`, with one package absent or better than it is in `best` */
    struct domains trial;      /* the move that is being tried */
    struct domains dived;      /* what a dive leaves of that */
    struct domains checkpoint; /* to go back to when a propagation fails */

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

static uint32_t best_within(const struct search *search, const struct domains *domains, package_id id)
{
    return best_release(problem_package(search->problem, id), domains_of(domains, id), search->oldest);
}

/* No solution within `domains` costs less than this, counting all members but `without`. */
static struct cost lower_bound(const struct search *search, const struct domains *domains, package_id without)
{
    struct cost least = {{0}};
    LIST_EACH(const package_id, id, search->tier)
        if (*id != without && domains_require(domains, *id))
            add_cost(search, &least, *id, best_within(search, domains, *id));
    return least;
}

static bool is_promising(const struct search *search, const struct domains *domains)
{
    return is_cheaper(lower_bound(search, domains, NO_ID), search->cost);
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
static void restrict_no_worse(const struct search *search, struct domains *domains, package_id id, uint32_t release)
{
    if (search->oldest)
        restrict_to_span(domains, id, 0, release);
    else
        restrict_to_span(domains, id, release, problem_package(search->problem, id)->count - 1);
}

/* Keeps a package absent or at most as good as `release`. */
static void restrict_no_better(const struct search *search, struct domains *domains, package_id id, uint32_t release)
{
    if (search->oldest)
        restrict_to_span(domains, id, release, problem_package(search->problem, id)->count - 1);
    else
        restrict_to_span(domains, id, 0, release);
}

/* Lets no member of the tier fall below its release in the best solution. */
static void restrict_to_floors(const struct search *search, struct domains *domains)
{
    LIST_EACH(const package_id, id, search->tier)
        if (solution_has(search->problem, &search->best, *id))
            restrict_no_worse(search, domains, *id, search->best.state[*id]);
}

static bool has_room_to_rise(const struct search *search, package_id id)
{
    return solution_has(search->problem, &search->best, id) &&
           search->best.state[id] != best_within(search, &search->base, id);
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

static bool dive_tier(struct search *search, const struct domains *from)
{
    domains_assign(&search->dived, from);
    return dive(&search->dived, &search->checkpoint, search->tier, search->oldest);
}

/* Looks within `trial` for a better solution by diving, and, if `thorough`, also without. */
static bool improve_within_trial(struct search *search, bool thorough)
{
    if (!domains_propagate(&search->trial) || !is_promising(search, &search->trial))
        return false;

    if (dive_tier(search, &search->trial) && adopt_if_better(search, &search->dived))
        return true;
    return thorough && adopt_if_better(search, &search->trial);
}

static bool raise_without_trade(struct search *search)
{
    domains_assign(&search->trial, &search->raised);
    restrict_to_floors(search, &search->trial);
    return improve_within_trial(search, true);
}

/* Keeps as many of these members from falling as propagation allows, so that earlier trades survive. By divide and
 * conquer: all at once, or else each half in turn. */
static void keep_floors(struct search *search, const package_id *members, uint32_t count)
{
    domains_assign(&search->checkpoint, &search->trial);
    for (uint32_t i = 0; i < count; i++) {
        const package_id id = members[i];
        const uint32_t now = search->best.state[id];
        if (solution_has(search->problem, &search->best, id) && set_has(domains_of(&search->checkpoint, id), now))
            restrict_no_worse(search, &search->trial, id, now);
    }
    if (domains_propagate(&search->trial))
        return;

    domains_assign(&search->trial, &search->checkpoint);
    if (count > 1) {
        keep_floors(search, members, count / 2);
        keep_floors(search, members + count / 2, count - count / 2);
    }
}

/* Tries the package's better releases, the best first, and lets other members fall where they must. */
static bool raise_by_trade(struct search *search, package_id id)
{
    const struct package *package = problem_package(search->problem, id);
    set_word waiting[SET_WORD_LIMIT];
    set_copy(waiting, domains_of(&search->raised, id), package->words);

    struct cost least_for_others = {{INT64_MAX}};
    uint32_t tried = 0;
    bool improved = false;
    while (tried < TRADE_LIMIT && search->refuted < REFUTED_LIMIT) {
        const uint32_t release = best_release(package, waiting, search->oldest);
        if (release == SET_NONE)
            break;
        set_remove(waiting, release);

        domains_assign(&search->trial, &search->raised);
        domains_choose(&search->trial, id, release);
        if (!domains_propagate(&search->trial))
            continue;

        /* A worse release is worth a try only if it leaves the others more room. */
        const struct cost for_others = lower_bound(search, &search->trial, id);
        if (!is_cheaper(for_others, least_for_others))
            continue;
        least_for_others = for_others;
        tried++;
        if (!is_promising(search, &search->trial))
            continue;

        keep_floors(search, search->tier.items, search->tier.count);
        if (improve_within_trial(search, false))
            improved = true;
    }
    return improved;
}

static bool raise_package(struct search *search, package_id id)
{
    if (!has_room_to_rise(search, id))
        return false;

    const uint32_t now = search->best.state[id];
    const uint32_t next_better = search->oldest ? now - 1 : now + 1;
    domains_assign(&search->raised, &search->base);
    restrict_no_worse(search, &search->raised, id, next_better);
    if (!domains_propagate(&search->raised)) {
        /* No solution has it higher, and knowing so makes every later lower bound tighter. */
        restrict_no_better(search, &search->base, id, now);
        domains_propagate(&search->base);
        return false;
    }

    if (!is_promising(search, &search->raised))
        return false;
    return raise_without_trade(search) || raise_by_trade(search, id);
}

static void start_tier(struct search *search, bool leading)
{
    search->tier.count = 0;
    search->refuted = 0;

    const id_list needed = prune_unneeded(&search->arena, &search->base);
    LIST_EACH(const package_id, id, needed) {
        if (problem_package(search->problem, *id)->leading == leading) {
            LIST_PUSH(&search->arena, search->tier) = *id;
            search->ideal[*id] = best_within(search, &search->base, *id);
        }
    }
}

/* Goes round the tier until a whole round raises nothing. */
static void improve_tier(struct search *search)
{
    search->cost = cost_of(search, &search->best);

    uint32_t at = 0, unchanged = 0;
    while (unchanged < search->tier.count) {
        if (raise_package(search, search->tier.items[at]))
            unchanged = 0;
        else
            unchanged++;
        at = (at + 1) % search->tier.count;
    }
}

/* Holds each installed member to its release, so that the next tier cannot move it. */
static void settle_tier(struct search *search)
{
    LIST_EACH(const package_id, id, search->tier)
        if (solution_has(search->problem, &search->best, *id))
            restrict_to_span(&search->base, *id, search->best.state[*id], search->best.state[*id]);
    domains_propagate(&search->base);
}

static void settle_floors(struct search *search)
{
    restrict_to_floors(search, &search->base);
    domains_propagate(&search->base);
}

/* Adopts any solution that has the package higher and no member lower, whatever it costs. */
static bool raise_at_any_cost(struct search *search, package_id id)
{
    if (!has_room_to_rise(search, id))
        return false;

    const struct package *package = problem_package(search->problem, id);
    const uint32_t now = search->best.state[id];
    set_word better[SET_WORD_LIMIT];
    set_clear(better, package->words);
    if (search->oldest)
        set_add_span(better, 0, now);
    else
        set_add_span(better, now + 1, package->count);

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
static void raise_remaining(struct search *search)
{
    settle_floors(search);

    uint32_t at = 0, unchanged = 0;
    while (unchanged < search->tier.count) {
        if (raise_at_any_cost(search, search->tier.items[at])) {
            unchanged = 0;
        } else {
            unchanged++;
            at = (at + 1) % search->tier.count;
        }
    }
}

/* Takes up the leading tier and finds the solution to start from. A dive gives a good one, but can fail where there is
 * one. */
static bool find_first(struct search *search)
{
    start_tier(search, true);
    if (dive_tier(search, &search->base) && sat_solve(&search->dived, search->oldest, &search->best, NULL))
        return true;
    return sat_solve(&search->base, search->oldest, &search->best, NULL);
}

/* Settles as many of these packages at their locked release as can hold together, earlier ones first. By divide and
 * conquer: all at once, or else each half in turn. Propagation judges each try and, if `proven`, libsolv does too. */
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
static void add_locked(struct search *search, enum preference preference, bool direct, id_list *locked)
{
    for (package_id id = 0; id < search->problem->packages.count; id++) {
        const struct package *package = problem_package(search->problem, id);
        if (package->direct != direct || package->locked == NO_ID)
            continue;
        if ((preference == PREFER_LOCKED || package->part) && set_has(domains_of(&search->base, id), package->locked))
            LIST_PUSH(&search->arena, *locked) = id;
    }
}

static bool find_first_with_locks(struct search *search, enum preference preference)
{
    /* Direct packages come first, so that their locks win. */
    id_list locked = {0};
    add_locked(search, preference, true, &locked);
    add_locked(search, preference, false, &locked);
    if (!locked.count)
        return find_first(search);

    /* Propagation alone nearly always tells which locks fit. */
    const struct domains unlocked = domains_copy(&search->arena, &search->base);
    keep_locks(search, locked.items, locked.count, false);
    if (find_first(search))
        return true;

    /* Either there is no solution at all, or propagation was wrong and each step must be proved. */
    domains_assign(&search->base, &unlocked);
    if (!sat_solve(&search->base, false, NULL, NULL))
        return false;
    keep_locks(search, locked.items, locked.count, true);
    return find_first(search);
}

static bool find_best(struct search *search, enum preference preference)
{
    if (!domains_propagate(&search->base))
        return false;

    search->raised = domains_copy(&search->arena, &search->base);
    search->trial = domains_copy(&search->arena, &search->base);
    search->dived = domains_copy(&search->arena, &search->base);
    search->checkpoint = domains_copy(&search->arena, &search->base);

    if (!find_first_with_locks(search, preference))
        return false;
    improve_tier(search);
    settle_tier(search);

    start_tier(search, false);
    improve_tier(search);
    raise_remaining(search);
    return true;
}

bool solve_best(struct arena *arena, const struct problem *problem, enum preference preference, struct solution *out)
{
    const uint32_t count = problem->packages.count;
    struct search search = {.problem = problem, .oldest = preference == PREFER_OLDEST};
    search.base = domains_start(&search.arena, problem, false);
    search.ideal = ARENA_NEW(&search.arena, uint32_t, count);
    search.found.state = ARENA_NEW(&search.arena, uint32_t, count);
    out->state = ARENA_NEW(arena, uint32_t, count);
    search.best.state = out->state;

    const bool solved = find_best(&search, preference);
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
