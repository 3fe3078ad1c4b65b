#include "gpucompat/explain/conflict.h"
#include <string.h>

/* Past this many, mending the first ones tells more than reading on. */
enum {
    CONFLICT_LIMIT = 20
};

/* Silences the facts by which the user asks for this conflict's packages. The requirement of a checkout stays if the
 * checkout's own lines take part, so that its other conflicts are found too. */
static void set_aside(struct problem *rest, id_list facts)
{
    bool any = false;
    for (int pass = 0; pass < 3 && !any; pass++) {
        LIST_EACH(const fact_id, id, facts) {
            struct fact *fact = &rest->facts.items[*id];
            const bool on_checkout = package_is_local(problem_package(rest, fact->target));
            if (pass == 2 || (fact_is_local(rest, fact) && (pass == 1 || !on_checkout))) {
                fact->rule_count = 0;
                any = true;
            }
        }
    }
}

typedef LIST(id_list) group_list;

static void add_disjoint(struct arena *arena, struct problem *rest, group_list *groups)
{
    do {
        const id_list facts = conflict_minimal_facts(arena, rest);
        LIST_PUSH(arena, *groups) = facts;
        set_aside(rest, facts);
    } while (groups->count < CONFLICT_LIMIT && !solve_any(arena, rest, NULL, NULL));
}

/* The conflicts that show when one requirement is left out while the first is sought. */
static group_list seen_without(struct arena *arena, const struct problem *problem, fact_id requirement)
{
    struct problem *rest = problem_copy(arena, problem);
    group_list groups = {0};
    rest->facts.items[requirement].rule_count = 0;
    const id_list first = conflict_minimal_facts(arena, rest);
    rest->facts.items[requirement] = *problem_fact(problem, requirement);
    set_aside(rest, first);
    LIST_PUSH(arena, groups) = first;
    if (!solve_any(arena, rest, NULL, NULL))
        add_disjoint(arena, rest, &groups);
    return groups;
}

/* A conflict that takes one requirement from each of two others hides them both. That shows when doing without any one
 * of its requirements is no help. Returns the conflicts behind it, or fewer than two if it hides none. */
static group_list hidden_by(struct arena *arena, const struct problem *problem, group_list groups, uint32_t which)
{
    struct problem *rest = problem_copy(arena, problem);
    id_list requirements = {0};
    group_list hidden = {0};
    for (uint32_t i = 0; i < groups.count; i++)
        if (i != which)
            set_aside(rest, groups.items[i]);
    LIST_EACH(const fact_id, id, groups.items[which]) {
        struct fact *fact = &rest->facts.items[*id];
        if (fact->owner != ROOT_PACKAGE || !fact->rule_count)
            continue;
        fact->rule_count = 0;
        if (solve_any(arena, rest, NULL, NULL))
            return hidden;
        *fact = *problem_fact(problem, *id);
        LIST_PUSH(arena, requirements) = *id;
    }
    for (uint32_t i = 0; i < requirements.count && hidden.count < 2; i++)
        hidden = seen_without(arena, rest, requirements.items[i]);
    return hidden;
}

static bool same_kind(const struct package *a, const struct package *b)
{
    return a == b || (a->part && b->part && strcmp(a->part->name, b->part->name) == 0);
}

/* Is it the same conflict on another machine? */
static bool is_echo(const struct problem *problem, id_list facts, id_list earlier)
{
    bool same = facts.count == earlier.count, across = false;
    for (uint32_t i = 0; same && i < facts.count; i++) {
        const struct fact *a = problem_fact(problem, facts.items[i]), *b = problem_fact(problem, earlier.items[i]);
        same = same_kind(problem_package(problem, a->owner), problem_package(problem, b->owner)) &&
               same_kind(problem_package(problem, a->target), problem_package(problem, b->target)) &&
               (a->reason && b->reason ? strcmp(a->reason->id, b->reason->id) == 0 : a->reason == b->reason);
        across = across || a->target != b->target;
    }
    return same && across;
}

conflict_list conflicts_find(struct arena *arena, const struct problem *problem)
{
    struct arena scratch = {0};
    group_list groups = {0};
    add_disjoint(&scratch, problem_copy(&scratch, problem), &groups);
    for (uint32_t i = 0, count = groups.count; i < count && groups.count < CONFLICT_LIMIT; i++) {
        const group_list hidden = hidden_by(&scratch, problem, groups, i);
        if (hidden.count > 1)
            groups.items[i] = hidden.items[0];
        for (uint32_t more = 1; more < hidden.count && groups.count < CONFLICT_LIMIT; more++)
            LIST_PUSH(&scratch, groups) = hidden.items[more];
    }

    conflict_list conflicts = {0};
    LIST_EACH(const id_list, facts, groups) {
        bool echo = false;
        LIST_EACH(const struct conflict, earlier, conflicts)
            echo = echo || is_echo(problem, *facts, earlier->facts);
        if (echo)
            continue;
        struct conflict conflict = {.facts = *facts, .problem = problem_subset(arena, problem, *facts)};
        LIST_RESERVE(arena, conflict.facts, facts->count);
        conflict.tree = conflict_tree(arena, conflict.problem);
        conflict.cause = conflict_cause(arena, conflict.problem);
        LIST_PUSH(arena, conflicts) = conflict;
    }
    arena_free(&scratch);
    return conflicts;
}
