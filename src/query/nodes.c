/* The nodes of a cluster that prevent a solution, and keeping fixes to those. */
#include "advise.h"

static bool solves_with(const struct problem *problem, id_list shared, id_list own)
{
    struct arena scratch = {0};
    LIST_RESERVE(&scratch, shared, shared.count + own.count);
    LIST_EACH(const fact_id, id, own)
        LIST_PUSH(&scratch, shared) = *id;
    const bool solved = solve_any(&scratch, problem_subset(&scratch, problem, shared), NULL, NULL);
    arena_free(&scratch);
    return solved;
}

void advise_on_nodes(struct arena *arena, const struct model *model, struct report *report)
{
    if (report->machines.count < 2)
        return;

    const uint32_t count = binding_group_count(model->binding);
    id_list shared = {0}, *own = ARENA_NEW(arena, id_list, count);
    for (fact_id id = 0; id < report->problem->facts.count; id++) {
        const uint32_t group = binding_fact_group(model->binding, report->problem, id);
        id_list *list = group == NO_ID ? &shared : &own[group];
        LIST_PUSH(arena, *list) = id;
    }
    if (!solves_with(report->problem, shared, (id_list){0}))
        return;

    for (uint32_t group = 0; group < count; group++) {
        if (solves_with(report->problem, shared, own[group]))
            continue;

        const string_list names = binding_group(model->binding, group).names;
        LIST_EACH(const char *, name, names)
            LIST_PUSH(arena, report->blocking_nodes) = *name;
    }
    report_add_finding(arena, report, advice_nodes(arena, report));
}

static bool changes_several_nodes(const struct fix *fix)
{
    LIST_EACH(const struct change, change, fix->changes)
        if (change->kind == CHANGE_MACHINE && change->node_count > 1)
            return true;
    return false;
}

bool fixes_change_several_nodes(const struct fixes *fixes)
{
    LIST_EACH(const struct fix, fix, fixes->ranked)
        if (changes_several_nodes(fix))
            return true;
    return false;
}

/* The fix stays as it is unless it also works when only the blocking nodes change. */
static void spare_other_nodes(struct arena *arena, const struct fix_hooks *hooks, const struct report *report,
                              struct fix *fix)
{
    struct fix narrower = *fix;
    LIST_RESERVE(arena, narrower.changes, fix->changes.count);
    LIST_EACH(struct change, change, narrower.changes)
        change->only_on = report->blocking_nodes;

    if (hooks->apply(hooks->context, arena, narrower.changes, &narrower.trial) &&
        solve_best(arena, narrower.trial.problem, report->preference, &narrower.solution) &&
        fix_settle(arena, &narrower, report->preference, hooks) && narrower.changes.count == fix->changes.count)
        *fix = narrower;
}

void confine_fixes_to_blocking_nodes(struct arena *arena, const struct fix_hooks *hooks, struct report *report)
{
    const uint32_t blocking = report->blocking_nodes.count;
    if (blocking == 0 || blocking == report->machines.count)
        return;

    LIST_EACH(struct fix, fix, report->fixes.ranked)
        if (changes_several_nodes(fix))
            spare_other_nodes(arena, hooks, report, fix);
    fixes_rank(arena, &report->fixes, report->conflicts, hooks);
}
