/* One traced propagation, of the facts and then of the solution's own choices, takes every unchosen release away for
 * some reason. Following those reasons back from a package's newest release gives its chain. */
#include "gpucompat/explain/held_back.h"
#include <string.h>

enum {
    HOP_LIMIT = 12,
    PATH_LIMIT = 32
};

struct inquiry {
    struct arena *arena;
    const struct problem *problem;
    const struct solution *solution;
    struct domains domains;
    const fact_id *parents;
    fact_id *origins; /* for each package, the first fact of that chain; NO_ID until it is looked for */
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

static bool is_at_best(const struct inquiry *inquiry, package_id id)
{
    const struct package *package = problem_package(inquiry->problem, id);
    return set_previous(domains_of(&inquiry->domains, id), package->count) == inquiry->solution->state[id];
}

/* Leading packages first, as the solver ranks them, and always one that nothing holds back before one that is. */
static void replay_choices(struct inquiry *inquiry)
{
    const struct problem *problem = inquiry->problem;
    for (int leading = 1; leading >= 0; leading--) {
        id_list open = {0};
        for (package_id id = 0; id < problem->packages.count; id++)
            if (problem_package(problem, id)->leading == leading && solution_has(problem, inquiry->solution, id))
                LIST_PUSH(inquiry->arena, open) = id;
        for (bool force = false; open.count;) {
            uint32_t left = 0;
            LIST_EACH(const package_id, id, open) {
                if (!force && !is_at_best(inquiry, *id)) {
                    open.items[left++] = *id;
                    continue;
                }
                force = false;
                domains_choose(&inquiry->domains, *id, inquiry->solution->state[*id]);
                domains_propagate(&inquiry->domains);
            }
            force = left == open.count;
            open.count = left;
        }
    }
}

/* The newest release of the fact's other package that would go with `release` of `id`, or SET_NONE. */
static uint32_t best_partner(const struct inquiry *inquiry, const struct fact *fact, package_id id, uint32_t release)
{
    const package_id other = fact_other(fact, id);
    set_word only[SET_WORD_LIMIT], partners[SET_WORD_LIMIT];
    set_clear(only, problem_package(inquiry->problem, id)->words);
    set_add(only, release);
    fact_support(inquiry->problem, fact, other, only, partners);
    return set_previous(partners, problem_package(inquiry->problem, other)->count);
}

static void note_holder(struct inquiry *inquiry, struct held_back *held, package_id id)
{
    bool known = id == held->package;
    LIST_EACH(const package_id, holder, held->by)
        known = known || *holder == id;
    if (!known)
        LIST_PUSH(inquiry->arena, held->by) = id;
}

static package_id parent_of(const struct inquiry *inquiry, package_id id)
{
    return problem_fact(inquiry->problem, inquiry->parents[id])->owner;
}

/* The fact at the top of a package's chain of parents. All on the way remember it, so no chain is climbed twice. */
static fact_id origin_of(struct inquiry *inquiry, package_id id)
{
    package_id top = id;
    while (inquiry->origins[top] == NO_ID && inquiry->parents[parent_of(inquiry, top)] != NO_ID)
        top = parent_of(inquiry, top);

    const fact_id origin = inquiry->origins[top] != NO_ID ? inquiry->origins[top] : inquiry->parents[top];
    for (; id != top; id = parent_of(inquiry, id))
        inquiry->origins[id] = origin;
    return origin;
}

static void find_path(struct inquiry *inquiry, struct held_back *held)
{
    package_id id = held->last;
    if (!solution_has(inquiry->problem, inquiry->solution, id))
        return;

    for (; inquiry->parents[id] != NO_ID && held->path.count < PATH_LIMIT; id = parent_of(inquiry, id))
        LIST_PUSH(inquiry->arena, held->path) = inquiry->parents[id];
    if (inquiry->parents[id] == NO_ID)
        return;

    const fact_id origin = origin_of(inquiry, id);
    held->path_has_gap = origin != inquiry->parents[id];
    LIST_PUSH(inquiry->arena, held->path) = origin;
}

static void follow(struct inquiry *inquiry, struct held_back *held)
{
    const struct problem *problem = inquiry->problem;
    package_id id = held->package;
    for (uint32_t release = package_newest(problem_package(problem, id)); release != SET_NONE;) {
        const uint32_t step = trace_remover(&inquiry->domains, id, release);
        fact_id number = step == NO_ID ? NO_ID : inquiry->domains.trace->steps.items[step].fact;
        const bool chosen = number == NO_ID;
        if (chosen && !held->hops.count)
            number = solution_obstacle(problem, inquiry->solution, id, release);
        if (chosen || held->hops.count == HOP_LIMIT)
            held->hold =
                chosen && held->hops.count && release < inquiry->solution->state[id] ? HOLD_TRADE : HOLD_SEARCH;
        if (number == NO_ID || held->hops.count == HOP_LIMIT)
            break;
        const struct fact *fact = problem_fact(problem, number);
        const uint32_t owner_release = fact->owner == id ? release : inquiry->solution->state[fact->owner];
        const struct link link = {number, owner_release, fact_rule_for(fact, owner_release)};
        LIST_PUSH(inquiry->arena, held->hops) = (struct hop){id, release, link};
        release = chosen ? SET_NONE : best_partner(inquiry, fact, id, release);
        id = fact_other(fact, id);
        note_holder(inquiry, held, id);
        /* An owner's older releases are no way up: what matters then is why it is needed. */
        if (id == fact->owner && release != SET_NONE && release < owner_release)
            release = SET_NONE;
    }
    held->last = id;
    find_path(inquiry, held);
}

/* Is a newer release allowed by the project's own bounds on it and by the language's version? */
static bool could_be_newer(const struct problem *problem, const struct solution *solution, package_id id)
{
    const struct package *package = problem_package(problem, id);
    set_word open[SET_WORD_LIMIT], allowed[SET_WORD_LIMIT];
    set_copy(open, package->available, package->words);
    for (uint32_t i = 0; i < package->in_count + package->out_count; i++) {
        const struct fact *fact =
            problem_fact(problem, i < package->in_count ? package->in[i] : package->out[i - package->in_count]);
        const struct package *other = problem_package(problem, fact_other(fact, id));
        if (fact->kind == FACT_REQUIREMENT || other->origin == ORIGIN_LANGUAGE || other->origin == ORIGIN_STDLIB) {
            fact_support(problem, fact, id, other->available, allowed);
            set_intersect(open, allowed, package->words);
        }
    }
    return is_newer(package, set_previous(open, package->count), solution->state[id]);
}

static struct inquiry start_inquiry(struct arena *arena, const struct problem *problem, const struct solution *solution)
{
    struct inquiry inquiry = {.arena = arena, .problem = problem, .solution = solution};
    inquiry.domains = domains_start(arena, problem, true);
    inquiry.parents = solution_parents(arena, problem, solution);
    inquiry.origins = ARENA_NEW(arena, fact_id, problem->packages.count);
    for (package_id id = 0; id < problem->packages.count; id++)
        inquiry.origins[id] = NO_ID;

    domains_propagate(&inquiry.domains);
    replay_choices(&inquiry);
    return inquiry;
}

held_back_list held_back_find(struct arena *arena, const struct problem *problem, const struct solution *solution,
                              bool locked)
{
    held_back_list list = {0};
    struct solution updated = *solution;
    struct inquiry inquiries[2] = {{0}};
    const id_list order = solution_order(arena, problem, solution);
    LIST_EACH(const package_id, id, order) {
        if (!is_behind(problem, solution, *id))
            continue;
        if (locked && !list.count)
            solve_best(arena, problem, PREFER_NEWEST, &updated);
        const uint32_t now = solution->state[*id], reachable = updated.state[*id];
        struct held_back held = {
            .package = *id, .reachable = now, .within_compat = could_be_newer(problem, solution, *id)};
        if (reachable > now && solution_has(problem, &updated, *id)) {
            held.hold = HOLD_LOCK_FILE;
            held.reachable = reachable;
        } else {
            /* Where an update leaves it, the updated solution shows the reason that would still hold. */
            struct inquiry *inquiry = &inquiries[reachable == now];
            if (!inquiry->problem)
                *inquiry = start_inquiry(arena, problem,
                                         reachable == now ? arena_copy(arena, &updated, sizeof updated) : solution);
            follow(inquiry, &held);
        }
        LIST_PUSH(arena, list) = held;
    }
    return list;
}
