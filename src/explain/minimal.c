/* Shrinks a problem without a solution to a minimal set of facts, keeping those nearest the user's own lines. */
#include "gpucompat/explain/conflict.h"
#include <string.h>

struct shrinker {
    struct arena *arena;
    struct arena scratch;
    const struct problem *problem;
    uint32_t *depth; /* of each package below the root */
};

static void measure_depths(struct shrinker *shrinker)
{
    const struct problem *problem = shrinker->problem;
    package_id *queue = ARENA_NEW(shrinker->arena, package_id, problem->packages.count);
    uint32_t count = 0;
    shrinker->depth = ARENA_NEW(shrinker->arena, uint32_t, problem->packages.count);
    for (package_id id = 0; id < problem->packages.count; id++) {
        const struct package *package = problem_package(problem, id);
        shrinker->depth[id] = set_has(package->available, package->count) ? NO_ID : 0;
        if (!shrinker->depth[id])
            queue[count++] = id;
    }
    for (uint32_t at = 0; at < count; at++) {
        const struct package *package = problem_package(problem, queue[at]);
        for (uint32_t i = 0; i < package->out_count; i++) {
            const struct fact *fact = problem_fact(problem, package->out[i]);
            bool strong = false;
            for (uint32_t rule = 0; !strong && shrinker->depth[fact->target] == NO_ID && rule < fact->rule_count;
                 rule++)
                strong = !fact_rule_is_weak(problem, fact, rule);
            if (strong) {
                shrinker->depth[fact->target] = shrinker->depth[queue[at]] + 1;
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
static void sort_by_depth(const struct shrinker *shrinker, id_list facts)
{
    for (uint32_t i = 1; i < facts.count; i++) {
        const fact_id fact = facts.items[i];
        const uint64_t key = (uint64_t)depth_of(shrinker, fact) << 32 | fact;
        uint32_t at = i;
        for (; at && ((uint64_t)depth_of(shrinker, facts.items[at - 1]) << 32 | facts.items[at - 1]) > key; at--)
            facts.items[at] = facts.items[at - 1];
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
    const bool refuted =
        search ? !solve_any(&shrinker->scratch, subset, NULL, &used) : solve_refutes(&shrinker->scratch, subset, &used);
    if (refuted) {
        *core = (id_list){0};
        LIST_EACH(const fact_id, id, used)
            LIST_PUSH(shrinker->arena, *core) = facts.items[*id];
        sort_by_depth(shrinker, *core);
    }
    arena_reset(&shrinker->scratch);
    return refuted;
}

/* Tries to do without each fact, the furthest first. */
static id_list shrink(struct shrinker *shrinker, id_list facts, bool search)
{
    bool *needed = ARENA_NEW(shrinker->arena, bool, shrinker->problem->facts.count);
    id_list rest = {.items = ARENA_NEW(shrinker->arena, fact_id, facts.count), .capacity = facts.count};
    for (uint32_t at = facts.count; at--;) {
        if (needed[facts.items[at]])
            continue;
        rest.count = 0;
        for (uint32_t i = 0; i < facts.count; i++)
            if (i != at)
                rest.items[rest.count++] = facts.items[i];
        if (refute(shrinker, rest, search, &facts))
            at = facts.count;
        else
            needed[facts.items[at]] = true;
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

/* The core of the shallowest part of the problem that propagation refutes. */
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

/* Propagation stops at the first contradiction, which need not be the shortest. Banning each far fact in turn makes it
 * find others. */
static id_list shorten(struct shrinker *shrinker, id_list best)
{
    enum {
        SHORT_ENOUGH = 5,
        ATTEMPTS = 12
    };
    if (best.count <= SHORT_ENOUGH)
        return best;
    const id_list near = neighbourhood(shrinker, best, depth_of(shrinker, best.items[best.count - 1]));
    id_list rest = {.items = ARENA_NEW(shrinker->arena, fact_id, near.count), .capacity = near.count};
    uint32_t at = best.count;
    for (int attempt = 0; attempt < ATTEMPTS && at-- && depth_of(shrinker, best.items[at]); attempt++) {
        id_list other;
        rest.count = 0;
        LIST_EACH(const fact_id, id, near)
            if (*id != best.items[at])
                rest.items[rest.count++] = *id;
        if (refute(shrinker, rest, false, &other) && (other = shrink(shrinker, other, false)).count < best.count) {
            best = other;
            at = best.count;
        }
    }
    return best;
}

id_list conflict_minimal_facts(struct arena *arena, const struct problem *problem)
{
    struct arena work = {0};
    struct shrinker shrinker = {.arena = &work, .problem = problem};
    measure_depths(&shrinker);
    id_list facts = {0};
    /* A proof without cases reads best, so it is kept for as long as there is one. */
    if (solve_refutes(&work, problem, &facts))
        facts = shorten(&shrinker, shrink(&shrinker, nearest_core(&shrinker), false));
    else if (!solve_any(&work, problem, NULL, &facts))
        sort_by_depth(&shrinker, facts);
    facts = shrink(&shrinker, facts, true);
    facts.items = arena_copy(arena, facts.items, facts.count * sizeof *facts.items);
    facts.capacity = facts.count;
    arena_free(&shrinker.scratch);
    arena_free(&work);
    return facts;
}
