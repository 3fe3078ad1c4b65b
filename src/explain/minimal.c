/* Shrinks a problem without a solution to a minimal unsatisfiable core, by deletion: leave one fact out, and keep it
 * only if the rest then has a solution. A refutation also names the facts that it used, so all others go at once.
 *
 * The facts furthest from the user's own lines are left out first, so that the core keeps the nearest. */
#include "gpucompat/explain/conflict.h"
#include <string.h>

/* A shorter core is sought only for one of more facts than this, and only so many times. */
enum {
    SHORT_ENOUGH = 5,
    SHORTEN_ATTEMPTS = 12
};

struct shrinker {
    struct arena *arena;
    struct arena scratch;
    const struct problem *problem;
    uint32_t *depth; /* of each package below the root; NO_ID if nothing can need it */
};

static bool has_strong_rule(const struct problem *problem, const struct fact *fact)
{
    for (uint32_t rule = 0; rule < fact->rule_count; rule++)
        if (!fact_rule_is_weak(problem, fact, rule))
            return true;
    return false;
}

/* Breadth-first search along strong rules, from the packages that cannot be absent. */
static void measure_depths(struct shrinker *shrinker)
{
    const struct problem *problem = shrinker->problem;
    uint32_t *depth = ARENA_NEW(shrinker->arena, uint32_t, problem->packages.count);
    package_id *queue = ARENA_NEW(shrinker->arena, package_id, problem->packages.count);
    uint32_t count = 0;
    shrinker->depth = depth;

    for (package_id id = 0; id < problem->packages.count; id++) {
        const struct package *package = problem_package(problem, id);
        depth[id] = set_has(package->available, package->count) ? NO_ID : 0;
        if (depth[id] == 0)
            queue[count++] = id;
    }

    for (uint32_t at = 0; at < count; at++) {
        const struct package *package = problem_package(problem, queue[at]);
        for (uint32_t i = 0; i < package->out_count; i++) {
            const struct fact *fact = problem_fact(problem, package->out[i]);
            if (depth[fact->target] == NO_ID && has_strong_rule(problem, fact)) {
                depth[fact->target] = depth[queue[at]] + 1;
                queue[count++] = fact->target;
            }
        }
    }
}

static uint32_t depth_of(const struct shrinker *shrinker, fact_id fact)
{
    return shrinker->depth[problem_fact(shrinker->problem, fact)->owner];
}

/* Nearest first, and otherwise in the problem's order. */
static bool comes_before(const struct shrinker *shrinker, fact_id a, fact_id b)
{
    const uint32_t a_depth = depth_of(shrinker, a), b_depth = depth_of(shrinker, b);
    return a_depth != b_depth ? a_depth < b_depth : a < b;
}

/* Insertion sort. */
static void sort_by_depth(const struct shrinker *shrinker, id_list facts)
{
    for (uint32_t i = 1; i < facts.count; i++) {
        const fact_id fact = facts.items[i];
        uint32_t at = i;
        while (at > 0 && comes_before(shrinker, fact, facts.items[at - 1])) {
            facts.items[at] = facts.items[at - 1];
            at--;
        }
        facts.items[at] = fact;
    }
}

/* If `facts` have no solution, by propagation alone unless `search`, sets `core` to those of them that show it. */
static bool refute(struct shrinker *shrinker, id_list facts, bool search, id_list *core)
{
    if (!facts.count)
        return false;

    const struct problem *subset = problem_subset(&shrinker->scratch, shrinker->problem, facts);
    id_list used = {0};
    bool refuted;
    if (search)
        refuted = !solve_any(&shrinker->scratch, subset, NULL, &used);
    else
        refuted = solve_refutes(&shrinker->scratch, subset, &used);

    if (refuted) {
        *core = (id_list){0};
        LIST_EACH(const fact_id, id, used)
            LIST_PUSH(shrinker->arena, *core) = facts.items[*id];
        sort_by_depth(shrinker, *core);
    }

    arena_reset(&shrinker->scratch);
    return refuted;
}

/* `out` must have room for all of `facts`. */
static void copy_without(id_list facts, fact_id left_out, id_list *out)
{
    out->count = 0;
    LIST_EACH(const fact_id, id, facts)
        if (*id != left_out)
            out->items[out->count++] = *id;
}

/* Tries to do without each fact, the furthest first. */
static id_list shrink(struct shrinker *shrinker, id_list facts, bool search)
{
    bool *needed = ARENA_NEW(shrinker->arena, bool, shrinker->problem->facts.count);
    id_list rest = {.items = ARENA_NEW(shrinker->arena, fact_id, facts.count), .capacity = facts.count};

    uint32_t untried = facts.count;
    while (untried > 0) {
        untried--;
        const fact_id candidate = facts.items[untried];
        if (needed[candidate])
            continue;

        copy_without(facts, candidate, &rest);
        if (refute(shrinker, rest, search, &facts))
            untried = facts.count; /* a smaller core has taken the list's place */
        else
            needed[candidate] = true;
    }
    return facts;
}

static id_list facts_within(struct shrinker *shrinker, uint32_t depth)
{
    id_list facts = {0};
    for (fact_id id = 0; id < shrinker->problem->facts.count; id++)
        if (problem_fact(shrinker->problem, id)->rule_count && depth_of(shrinker, id) <= depth)
            LIST_PUSH(shrinker->arena, facts) = id;
    return facts;
}

/* The core of the shallowest part of the problem that propagation refutes, by iterative deepening. */
static id_list nearest_core(struct shrinker *shrinker)
{
    id_list core = {0};
    for (uint32_t depth = 0; depth < shrinker->problem->packages.count; depth++)
        if (refute(shrinker, facts_within(shrinker, depth), false, &core))
            break;
    return core;
}

/* The user's facts among `facts`, and all others that they can lead to within `depth`. */
static id_list neighbourhood(struct shrinker *shrinker, id_list facts, uint32_t depth)
{
    const struct problem *problem = shrinker->problem;
    uint32_t *reached = ARENA_NEW(shrinker->arena, uint32_t, problem->packages.count);
    id_list near = {0};
    LIST_EACH(const fact_id, id, facts)
        if (depth_of(shrinker, *id) == 0)
            LIST_PUSH(shrinker->arena, near) = *id;

    for (uint32_t at = 0; at < near.count; at++) {
        const struct fact *fact = problem_fact(problem, near.items[at]);
        const struct package *target = problem_package(problem, fact->target);
        if (reached[fact->target] || reached[fact->owner] >= depth || shrinker->depth[fact->target] == 0)
            continue;

        reached[fact->target] = reached[fact->owner] + 1;
        for (uint32_t i = 0; i < target->out_count; i++)
            LIST_PUSH(shrinker->arena, near) = target->out[i];
    }
    return near;
}

/* Propagation stops at the first contradiction, which need not be the shortest. Leaving out each far fact in turn makes
 * it find others. */
static id_list shorten(struct shrinker *shrinker, id_list best)
{
    if (best.count <= SHORT_ENOUGH)
        return best;

    const id_list near = neighbourhood(shrinker, best, depth_of(shrinker, best.items[best.count - 1]));
    id_list rest = {.items = ARENA_NEW(shrinker->arena, fact_id, near.count), .capacity = near.count};

    uint32_t untried = best.count;
    for (int attempt = 0; attempt < SHORTEN_ATTEMPTS && untried > 0; attempt++) {
        untried--;
        const fact_id candidate = best.items[untried];
        if (depth_of(shrinker, candidate) == 0)
            break;

        id_list other;
        copy_without(near, candidate, &rest);
        if (!refute(shrinker, rest, false, &other))
            continue;

        other = shrink(shrinker, other, false);
        if (other.count < best.count) {
            best = other;
            untried = best.count;
        }
    }
    return best;
}

id_list conflict_minimal_facts(struct arena *arena, const struct problem *problem)
{
    struct arena work = {0};
    struct shrinker shrinker = {.arena = &work, .problem = problem};
    measure_depths(&shrinker);

    /* A proof without cases reads best, so propagation alone does the shrinking for as long as it can. */
    id_list facts = {0};
    if (solve_refutes(&work, problem, &facts)) {
        facts = shrink(&shrinker, nearest_core(&shrinker), false);
        facts = shorten(&shrinker, facts);
    } else if (!solve_any(&work, problem, NULL, &facts)) {
        sort_by_depth(&shrinker, facts);
    }
    facts = shrink(&shrinker, facts, true);

    facts.items = arena_copy(arena, facts.items, facts.count * sizeof *facts.items);
    facts.capacity = facts.count;
    arena_free(&shrinker.scratch);
    arena_free(&work);
    return facts;
}
