/* Whether a problem has a solution and, if not, an unsatisfiable core: the facts that the proof used.
 *
 * The cheapest method goes first: propagation, then a dive on the leading packages, and last libsolv on all that
 * propagation left. */
#include "gpucompat/solve/solve.h"
#include "sat.h"

/* The facts behind the steps that narrowed the packages marked in `involved`. A step rests only on earlier ones, so one
 * pass from the end of the trace finds them all. */
static id_list traced_facts(struct arena *arena, const struct domains *domains, const bool *involved)
{
    const struct trace *trace = domains->trace;
    bool *used = ARENA_NEW(arena, bool, trace->steps.count);
    bool *listed = ARENA_NEW(arena, bool, domains->problem->facts.count);
    for (package_id id = 0; id < domains->problem->packages.count; id++)
        if (involved[id] && trace->latest[id] != NO_ID)
            used[trace->latest[id]] = true;

    id_list facts = {0};
    for (uint32_t end = trace->steps.count; end > 0; end--) {
        if (!used[end - 1])
            continue;

        const struct step *step = &trace->steps.items[end - 1];
        if (step->previous != NO_ID)
            used[step->previous] = true;
        if (step->basis != NO_ID)
            used[step->basis] = true;
        if (step->fact != NO_ID && !listed[step->fact]) {
            listed[step->fact] = true;
            LIST_PUSH(arena, facts) = step->fact;
        }
    }
    return facts;
}

/* Pruning never compares facts on different pairs of packages, so it stays valid when other pairs' facts are left
 * out. The facts among the packages of libsolv's proof, and those that narrowed them, therefore have no solution. */
static id_list core_from_search(struct arena *arena, const struct domains *domains, const bool *involved)
{
    const struct problem *problem = domains->problem;
    id_list core = traced_facts(arena, domains, involved);
    bool *listed = ARENA_NEW(arena, bool, problem->facts.count);
    LIST_EACH(const fact_id, id, core)
        listed[*id] = true;

    for (fact_id id = 0; id < problem->facts.count; id++) {
        const struct fact *fact = problem_fact(problem, id);
        if (!listed[id] && fact->rule_count && fact->owner != ROOT_PACKAGE && involved[fact->owner] &&
            involved[fact->target])
            LIST_PUSH(arena, core) = id;
    }
    return core;
}

static id_list core_from_propagation(struct arena *arena, const struct domains *domains)
{
    bool *involved = ARENA_NEW(arena, bool, domains->problem->packages.count);
    involved[domains->emptied] = true;
    return traced_facts(arena, domains, involved);
}

bool solve_refutes(struct arena *arena, const struct problem *problem, id_list *core)
{
    struct arena scratch = {0};
    struct domains domains = domains_start(&scratch, problem, true);
    const bool refuted = !domains_propagate(&domains);
    if (refuted)
        *core = core_from_propagation(arena, &domains);

    arena_free(&scratch);
    return refuted;
}

/* Most problems have a solution with each leading package at its newest, and that leaves libsolv little to do. */
static bool solve_greedily(struct arena *scratch, const struct domains *domains, const struct solution *out)
{
    struct domains dived = domains_copy_untraced(scratch, domains);
    const id_list needed = prune_unneeded(scratch, &dived);

    id_list leading = {0};
    LIST_EACH(const package_id, id, needed)
        if (problem_package(domains->problem, *id)->leading)
            LIST_PUSH(scratch, leading) = *id;

    struct domains checkpoint = domains_copy(scratch, &dived);
    return dive(&dived, &checkpoint, leading, false) && sat_solve(&dived, false, out, NULL);
}

static bool search(const struct domains *domains, const struct solution *out, bool *involved)
{
    struct arena scratch = {0};
    const bool solved = solve_greedily(&scratch, domains, out) || sat_solve(domains, false, out, involved);
    arena_free(&scratch);
    return solved;
}

bool solve_within(const struct domains *domains, const struct solution *out)
{
    return search(domains, out, NULL);
}

bool solve_any(struct arena *arena, const struct problem *problem, struct solution *out, id_list *core)
{
    struct arena scratch = {0};
    struct domains domains = domains_start(&scratch, problem, core != NULL);
    bool *involved = ARENA_NEW(&scratch, bool, problem->packages.count);
    if (out)
        out->state = ARENA_NEW(arena, uint32_t, problem->packages.count);

    const bool propagated = domains_propagate(&domains);
    const bool solved = propagated && search(&domains, out, core ? involved : NULL);
    if (core && !propagated)
        *core = core_from_propagation(arena, &domains);
    else if (core && !solved)
        *core = core_from_search(arena, &domains, involved);

    arena_free(&scratch);
    return solved;
}
