#include "gpucompat/model/problem.h"
#include <string.h>
#include <strings.h>

bool solution_meets(const struct solution *solution, const struct fact *fact)
{
    const uint32_t rule = fact_rule_for(fact, solution->state[fact->owner]);
    return rule == NO_ID || fact_allows(fact, rule, solution->state[fact->target]);
}

bool solution_needs(const struct problem *problem, const struct solution *solution, const struct fact *fact)
{
    const uint32_t rule = fact_rule_for(fact, solution->state[fact->owner]);
    return rule != NO_ID && !fact_rule_is_weak(problem, fact, rule);
}

/* Breadth-first search, so that each chain is a shortest one. */
fact_id *solution_parents(struct arena *arena, const struct problem *problem, const struct solution *solution)
{
    fact_id *parents = ARENA_NEW(arena, fact_id, problem->packages.count);
    package_id *queue = ARENA_NEW(arena, package_id, problem->packages.count);
    bool *seen = ARENA_NEW(arena, bool, problem->packages.count);
    uint32_t count = 0;

    for (package_id id = 0; id < problem->packages.count; id++) {
        const struct package *package = problem_package(problem, id);
        parents[id] = NO_ID;
        /* What cannot be absent needs no reason to be there. */
        seen[id] = !set_has(package->available, package->count);
        if (seen[id])
            queue[count++] = id;
    }

    for (uint32_t at = 0; at < count; at++) {
        const struct package *package = problem_package(problem, queue[at]);
        for (uint32_t i = 0; i < package->out_count; i++) {
            const struct fact *fact = problem_fact(problem, package->out[i]);
            if (seen[fact->target] || !solution_needs(problem, solution, fact))
                continue;

            seen[fact->target] = true;
            parents[fact->target] = package->out[i];
            queue[count++] = fact->target;
        }
    }
    return parents;
}

static int compare_for_listing(const void *left, const void *right)
{
    const struct package *a = *(const struct package *const *)left, *b = *(const struct package *const *)right;
    if (a->direct != b->direct)
        return a->direct ? -1 : 1;

    const int by_name = strcasecmp(a->name, b->name);
    if (by_name != 0 || a == b)
        return by_name;

    /* Namesakes keep the problem's order. */
    return a < b ? -1 : 1;
}

id_list solution_order(struct arena *arena, const struct problem *problem, const struct solution *solution)
{
    LIST(const struct package *) packages = {0};
    for (package_id id = ROOT_PACKAGE + 1; id < problem->packages.count; id++) {
        const struct package *package = problem_package(problem, id);
        const bool is_rule = package->part && package->part->is_rule;
        if (solution_has(problem, solution, id) && package->origin != ORIGIN_LANGUAGE && !is_rule)
            LIST_PUSH(arena, packages) = package;
    }
    LIST_SORT(packages, compare_for_listing);

    id_list order = {0};
    LIST_EACH(const struct package *, package, packages)
        LIST_PUSH(arena, order) = (package_id)(*package - problem->packages.items);
    return order;
}

fact_id solution_obstacle(const struct problem *problem, const struct solution *solution, package_id id,
                          uint32_t release)
{
    const struct package *package = problem_package(problem, id);
    for (uint32_t i = 0; i < package_fact_count(package); i++) {
        const fact_id number = package_fact(package, i);
        const struct fact *fact = problem_fact(problem, number);
        const package_id other = fact_other(fact, id);
        if (!solution_has(problem, solution, other))
            continue;

        const uint32_t owner_state = fact->owner == id ? release : solution->state[other];
        const uint32_t target_state = fact->owner == id ? solution->state[other] : release;
        const uint32_t rule = fact_rule_for(fact, owner_state);
        if (rule != NO_ID && !fact_allows(fact, rule, target_state))
            return number;
    }
    return NO_ID;
}

id_list solution_needs_of(struct arena *arena, const struct problem *problem, const struct solution *solution,
                          package_id id)
{
    const struct package *package = problem_package(problem, id);
    id_list needs = {0};
    for (uint32_t i = 0; i < package->out_count; i++) {
        const struct fact *fact = problem_fact(problem, package->out[i]);
        if (solution_needs(problem, solution, fact) &&
            problem_package(problem, fact->target)->origin != ORIGIN_LANGUAGE && !id_listed(needs, fact->target))
            LIST_PUSH(arena, needs) = fact->target;
    }
    return needs;
}

package_id solution_find(const struct problem *problem, const struct solution *solution, const char *name)
{
    for (package_id id = ROOT_PACKAGE + 1; id < problem->packages.count; id++)
        if (solution_has(problem, solution, id) && strcmp(problem_package(problem, id)->name, name) == 0)
            return id;
    return NO_ID;
}
