/* Splits a problem without a solution into separate conflicts: find a minimal unsatisfiable core, set aside the user's
 * requirements in it, and repeat until the rest has a solution. */
#include "gpucompat/explain/conflict.h"
#include <string.h>

/* Past this many, mending the first ones tells more than reading on. */
enum {
    CONFLICT_LIMIT = 20
};

/* Makes those of `facts` that the user wrote say nothing. Those whose target is a checkout count only if
 * `with_checkouts`. Returns whether there were any. */
static bool disable_local_facts(struct problem *rest, id_list facts, bool with_checkouts)
{
    bool any = false;
    LIST_EACH(const fact_id, id, facts) {
        struct fact *fact = &rest->facts.items[*id];
        const bool on_checkout = package_is_local(problem_package(rest, fact->target));
        if (fact_is_local(rest, fact) && (with_checkouts || !on_checkout)) {
            fact->rule_count = 0;
            any = true;
        }
    }
    return any;
}

/* Disables the facts by which the user asks for this conflict's packages. The requirement of a checkout stays if the
 * checkout's own lines take part, so that its other conflicts are found too. */
static void set_aside(struct problem *rest, id_list facts)
{
    if (disable_local_facts(rest, facts, false) || disable_local_facts(rest, facts, true))
        return;

    /* The user wrote none of them. */
    LIST_EACH(const fact_id, id, facts)
        rest->facts.items[*id].rule_count = 0;
}

typedef LIST(id_list) core_list;

static void add_disjoint_cores(struct arena *arena, struct problem *rest, core_list *cores)
{
    do {
        const id_list facts = conflict_minimal_facts(arena, rest);
        LIST_PUSH(arena, *cores) = facts;
        set_aside(rest, facts);
    } while (cores->count < CONFLICT_LIMIT && !solve_any(arena, rest, NULL, NULL));
}

/* The conflicts that show when one requirement is left out while the first is sought. */
static core_list cores_without(struct arena *arena, const struct problem *problem, fact_id requirement)
{
    struct problem *rest = problem_copy(arena, problem);
    rest->facts.items[requirement].rule_count = 0;
    const id_list first = conflict_minimal_facts(arena, rest);
    rest->facts.items[requirement] = *problem_fact(problem, requirement);

    core_list cores = {0};
    LIST_PUSH(arena, cores) = first;
    set_aside(rest, first);
    if (!solve_any(arena, rest, NULL, NULL))
        add_disjoint_cores(arena, rest, &cores);
    return cores;
}

/* A conflict that takes one requirement from each of two others hides them both. That shows when doing without any one
 * of its requirements is no help. Returns the conflicts behind it, or fewer than two if it hides none. */
static core_list hidden_by(struct arena *arena, const struct problem *problem, core_list cores, uint32_t which)
{
    struct problem *rest = problem_copy(arena, problem);
    for (uint32_t i = 0; i < cores.count; i++)
        if (i != which)
            set_aside(rest, cores.items[i]);

    id_list requirements = {0};
    LIST_EACH(const fact_id, id, cores.items[which]) {
        struct fact *fact = &rest->facts.items[*id];
        if (fact->owner != ROOT_PACKAGE || !fact->rule_count)
            continue;

        fact->rule_count = 0;
        if (solve_any(arena, rest, NULL, NULL))
            return (core_list){0};
        *fact = *problem_fact(problem, *id);
        LIST_PUSH(arena, requirements) = *id;
    }

    core_list hidden = {0};
    for (uint32_t i = 0; i < requirements.count && hidden.count < 2; i++)
        hidden = cores_without(arena, rest, requirements.items[i]);
    return hidden;
}

static void replace_by_hidden(struct arena *arena, const struct problem *problem, core_list *cores)
{
    const uint32_t first_found = cores->count;
    for (uint32_t i = 0; i < first_found && cores->count < CONFLICT_LIMIT; i++) {
        const core_list hidden = hidden_by(arena, problem, *cores, i);
        if (hidden.count < 2)
            continue;

        cores->items[i] = hidden.items[0];
        for (uint32_t more = 1; more < hidden.count && cores->count < CONFLICT_LIMIT; more++)
            LIST_PUSH(arena, *cores) = hidden.items[more];
    }
}

/* Are they one package, or the same part of two machines? */
static bool are_counterparts(const struct problem *problem, package_id a, package_id b)
{
    const struct part *a_part = problem_package(problem, a)->part, *b_part = problem_package(problem, b)->part;
    return a == b || (a_part && b_part && strcmp(a_part->name, b_part->name) == 0);
}

static bool same_reason(const struct reason *a, const struct reason *b)
{
    return a && b ? strcmp(a->id, b->id) == 0 : a == b;
}

static bool is_same_on_other_machine(const struct problem *problem, id_list facts, id_list earlier)
{
    if (facts.count != earlier.count)
        return false;

    bool other_machine = false;
    for (uint32_t i = 0; i < facts.count; i++) {
        const struct fact *a = problem_fact(problem, facts.items[i]), *b = problem_fact(problem, earlier.items[i]);
        if (!are_counterparts(problem, a->owner, b->owner) || !are_counterparts(problem, a->target, b->target) ||
            !same_reason(a->reason, b->reason))
            return false;
        if (a->target != b->target)
            other_machine = true;
    }
    return other_machine;
}

static bool is_duplicate(const struct problem *problem, id_list facts, conflict_list conflicts)
{
    LIST_EACH(const struct conflict, earlier, conflicts)
        if (is_same_on_other_machine(problem, facts, earlier->facts))
            return true;
    return false;
}

conflict_list conflicts_find(struct arena *arena, const struct problem *problem)
{
    struct arena scratch = {0};
    core_list cores = {0};
    add_disjoint_cores(&scratch, problem_copy(&scratch, problem), &cores);
    replace_by_hidden(&scratch, problem, &cores);

    conflict_list conflicts = {0};
    LIST_EACH(const id_list, facts, cores) {
        if (is_duplicate(problem, *facts, conflicts))
            continue;

        struct conflict conflict = {.facts = *facts, .problem = problem_subset(arena, problem, *facts)};
        LIST_RESERVE(arena, conflict.facts, facts->count); /* copies them out of scratch */
        conflict.tree = conflict_tree(arena, conflict.problem);
        conflict.cause = conflict_cause(arena, conflict.problem);
        LIST_PUSH(arena, conflicts) = conflict;
    }

    arena_free(&scratch);
    return conflicts;
}
