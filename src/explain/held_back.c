/* One traced propagation, of the facts and then of the solution's own choices, takes every unchosen release away for
 * some reason. Following those reasons back from a package's newest release gives its chain. */
#include "gpucompat/explain/held_back.h"

enum {
    HOP_LIMIT = 12,
    PATH_LIMIT = 32
};

/* The traced propagation of one solution. */
struct replay {
    struct arena *arena;
    const struct problem *problem;
    const struct solution *solution;
    struct domains domains;
    const fact_id *parents;
    fact_id *origins; /* for each package, the fact at the top of its chain of parents; NO_ID until it is looked for */
};

static bool is_newer(const struct package *package, uint32_t release, uint32_t other)
{
    return release != SET_NONE && release > other && !package_same_version(package, release, other);
}

static bool is_behind(const struct problem *problem, const struct solution *solution, package_id id)
{
    const struct package *package = problem_package(problem, id);
    return package->origin == ORIGIN_REGISTRY && solution_has(problem, solution, id) &&
           is_newer(package, package_newest(package), solution->state[id]);
}

static bool is_at_best(const struct replay *replay, package_id id)
{
    const struct package *package = problem_package(replay->problem, id);
    return set_previous(domains_of(&replay->domains, id), package->count) == replay->solution->state[id];
}

static void replay_choice(struct replay *replay, package_id id)
{
    domains_choose(&replay->domains, id, replay->solution->state[id]);
    domains_propagate(&replay->domains);
}

/* Makes the solution's choices for the leading packages, or for the others. A package that has the newest release left
 * to it goes first, so that the trace shows its choice as what holds the others back. */
static void replay_tier(struct replay *replay, bool leading)
{
    const struct problem *problem = replay->problem;
    id_list open = {0};
    for (package_id id = 0; id < problem->packages.count; id++)
        if (problem_package(problem, id)->leading == leading && solution_has(problem, replay->solution, id))
            LIST_PUSH(replay->arena, open) = id;

    while (open.count) {
        uint32_t left = 0;
        LIST_EACH(const package_id, id, open) {
            if (is_at_best(replay, *id))
                replay_choice(replay, *id);
            else
                open.items[left++] = *id;
        }

        /* If none was at its best, the first has to go anyway. */
        if (left == open.count) {
            replay_choice(replay, open.items[0]);
            open.items++;
            left--;
        }
        open.count = left;
    }
}

/* The newest release of the fact's other package that would go with `release` of `id`, or SET_NONE. */
static uint32_t best_partner(const struct replay *replay, const struct fact *fact, package_id id, uint32_t release)
{
    const package_id other = fact_other(fact, id);
    set_word only[SET_WORD_LIMIT], partners[SET_WORD_LIMIT];
    set_clear(only, problem_package(replay->problem, id)->words);
    set_add(only, release);

    fact_support(replay->problem, fact, other, only, partners);
    return set_previous(partners, problem_package(replay->problem, other)->count);
}

static void note_holder(struct replay *replay, struct held_back *held, package_id id)
{
    if (id != held->package && !id_listed(held->by, id))
        LIST_PUSH(replay->arena, held->by) = id;
}

static package_id parent_of(const struct replay *replay, package_id id)
{
    return problem_fact(replay->problem, replay->parents[id])->owner;
}

/* The fact at the top of a package's chain of parents. All on the way remember it, so no chain is climbed twice. */
static fact_id origin_of(struct replay *replay, package_id id)
{
    package_id top = id;
    while (replay->origins[top] == NO_ID && replay->parents[parent_of(replay, top)] != NO_ID)
        top = parent_of(replay, top);

    const fact_id origin = replay->origins[top] != NO_ID ? replay->origins[top] : replay->parents[top];
    for (; id != top; id = parent_of(replay, id))
        replay->origins[id] = origin;
    return origin;
}

static void find_path(struct replay *replay, struct held_back *held)
{
    package_id id = held->last;
    if (!solution_has(replay->problem, replay->solution, id))
        return;

    for (; replay->parents[id] != NO_ID && held->path.count < PATH_LIMIT; id = parent_of(replay, id))
        LIST_PUSH(replay->arena, held->path) = replay->parents[id];
    if (replay->parents[id] == NO_ID)
        return;

    const fact_id origin = origin_of(replay, id);
    held->path_has_gap = origin != replay->parents[id];
    LIST_PUSH(replay->arena, held->path) = origin;
}

/* The fact that took the release away, or NO_ID if it was one of the solution's choices. */
static fact_id removing_fact(const struct replay *replay, package_id id, uint32_t release)
{
    const uint32_t step = trace_remover(&replay->domains, id, release);
    return step == NO_ID ? NO_ID : replay->domains.trace->steps.items[step].fact;
}

/* Adds the hop by which that fact keeps `release` of `id` out. */
static struct link add_hop(struct replay *replay, struct held_back *held, fact_id number, package_id id,
                           uint32_t release)
{
    const struct fact *fact = problem_fact(replay->problem, number);
    const uint32_t owner_release = fact->owner == id ? release : replay->solution->state[fact->owner];
    const struct link link = {number, owner_release, fact_rule_for(fact, owner_release)};

    LIST_PUSH(replay->arena, held->hops) = (struct hop){id, release, link};
    note_holder(replay, held, fact_other(fact, id));
    return link;
}

/* For a chain that ends at a release which no fact took away, but a choice. Returns the chain's last package. */
static package_id end_at_choice(struct replay *replay, struct held_back *held, package_id id, uint32_t release)
{
    if (held->hops.count) {
        held->hold = release < replay->solution->state[id] ? HOLD_TRADE : HOLD_SEARCH;
        return id;
    }

    /* The trace has nothing to show, but a neighbour in the solution may. */
    held->hold = HOLD_SEARCH;
    const fact_id obstacle = solution_obstacle(replay->problem, replay->solution, id, release);
    if (obstacle == NO_ID)
        return id;

    add_hop(replay, held, obstacle, id, release);
    return fact_other(problem_fact(replay->problem, obstacle), id);
}

/* Fills in the hops from the package's newest release, and returns the package at which they end. */
static package_id follow_trace(struct replay *replay, struct held_back *held)
{
    package_id id = held->package;
    uint32_t release = package_newest(problem_package(replay->problem, id));

    while (release != SET_NONE) {
        const fact_id number = removing_fact(replay, id, release);
        if (number == NO_ID)
            return end_at_choice(replay, held, id, release);
        if (held->hops.count == HOP_LIMIT) {
            held->hold = HOLD_SEARCH;
            break;
        }

        const struct fact *fact = problem_fact(replay->problem, number);
        const struct link link = add_hop(replay, held, number, id, release);
        release = best_partner(replay, fact, id, release);
        id = fact_other(fact, id);

        /* An owner's older releases are no way up: what matters then is why it is needed. */
        if (id == fact->owner && release != SET_NONE && release < link.release)
            break;
    }
    return id;
}

/* Is a newer release allowed by the project's own bounds on it and by the language's version? */
static bool could_be_newer(const struct problem *problem, const struct solution *solution, package_id id)
{
    const struct package *package = problem_package(problem, id);
    set_word open[SET_WORD_LIMIT], allowed[SET_WORD_LIMIT];
    set_copy(open, package->available, package->words);

    for (uint32_t i = 0; i < package_fact_count(package); i++) {
        const struct fact *fact = problem_fact(problem, package_fact(package, i));
        const struct package *other = problem_package(problem, fact_other(fact, id));
        if (fact->kind == FACT_REQUIREMENT || other->origin == ORIGIN_LANGUAGE || other->origin == ORIGIN_STDLIB) {
            fact_support(problem, fact, id, other->available, allowed);
            set_intersect(open, allowed, package->words);
        }
    }
    return is_newer(package, set_previous(open, package->count), solution->state[id]);
}

static struct replay start_replay(struct arena *arena, const struct problem *problem, const struct solution *solution)
{
    struct replay replay = {.arena = arena, .problem = problem, .solution = solution};
    replay.domains = domains_start(arena, problem, true);
    replay.parents = solution_parents(arena, problem, solution);
    replay.origins = ARENA_NEW(arena, fact_id, problem->packages.count);
    for (package_id id = 0; id < problem->packages.count; id++)
        replay.origins[id] = NO_ID;

    domains_propagate(&replay.domains);
    /* Leading packages first, as the solver ranks them. */
    replay_tier(&replay, true);
    replay_tier(&replay, false);
    return replay;
}

/* `replay` starts as {0}, and is made from `solution` when it is first needed. */
static void find_chain(struct arena *arena, const struct problem *problem, const struct solution *solution,
                       struct replay *replay, struct held_back *held)
{
    if (!replay->problem)
        *replay = start_replay(arena, problem, solution);

    held->last = follow_trace(replay, held);
    find_path(replay, held);
}

held_back_list held_back_find(struct arena *arena, const struct problem *problem, const struct solution *solution,
                              bool locked)
{
    held_back_list list = {0};
    struct solution updated = *solution;
    struct replay of_solution = {0}, of_updated = {0};
    const id_list order = solution_order(arena, problem, solution);

    LIST_EACH(const package_id, id, order) {
        if (!is_behind(problem, solution, *id))
            continue;

        /* What an update would give takes another solve, so it waits for the first package that is behind. */
        if (locked && !list.count)
            solve_best(arena, problem, PREFER_NEWEST, &updated);

        const uint32_t now = solution->state[*id], reachable = updated.state[*id];
        struct held_back held = {
            .package = *id, .reachable = now, .within_compat = could_be_newer(problem, solution, *id)};
        if (reachable > now && solution_has(problem, &updated, *id)) {
            held.hold = HOLD_LOCK_FILE;
            held.reachable = reachable;
        } else if (reachable == now) {
            /* An update leaves it as it is, so the updated solution shows the reason that would still hold. */
            find_chain(arena, problem, &updated, &of_updated, &held);
        } else {
            find_chain(arena, problem, solution, &of_solution, &held);
        }
        LIST_PUSH(arena, list) = held;
    }
    return list;
}

uint32_t held_back_root(const struct problem *problem, const struct held_back *held)
{
    /* The lock file comes first, then the packages, and then the project's lines, each of which is a cause by itself.
     */
    if (held->hold == HOLD_LOCK_FILE)
        return 1;
    if (!held->hops.count)
        return 0;
    if (held->last != ROOT_PACKAGE)
        return 1 + held->last;
    return 1 + problem->packages.count + held->hops.items[held->hops.count - 1].link.fact;
}

bool held_back_is_tied_to_language(const struct problem *problem, const struct held_back *held)
{
    const enum package_origin origin = problem_package(problem, held->last)->origin;
    return held->hops.count && (origin == ORIGIN_LANGUAGE || origin == ORIGIN_STDLIB) &&
           package_is_binary(problem_package(problem, held->package));
}
