/* The facts that take solving to decide.
 *
 * Without a lock file, `check` judges what the installer would pick, so that is held. Soft facts are the catalog's
 * advice on packages that the solver is free to choose, such as that two are released in pairs. Each rule's are kept if
 * the project's own packages get the same versions with them. */
#include "gpucompat/scenario/installer.h"
#include <string.h>

/* Holds the packages that the catalog binds, and those that bring them in, which might otherwise go back to a release
 * that does without. The pick of the others cannot be what fails on a machine. */
static const struct problem *with_installers_pick(struct arena *arena, const struct problem *problem,
                                                  enum preference preference)
{
    const id_list at_stake = packages_at_stake(arena, problem);
    if (!at_stake.count)
        return problem;

    struct arena scratch = {0};
    const struct problem *blind = problem_without(&scratch, problem, FACT_MACHINE);
    struct solution pick;
    const fact_id *parents = solve_best(arena, blind, preference, &pick) ? solution_parents(arena, blind, &pick) : NULL;
    arena_free(&scratch);
    if (!parents)
        return problem;

    struct problem *held = problem_copy(arena, problem);
    bool *visited = ARENA_NEW(arena, bool, problem->packages.count);
    LIST_EACH(const package_id, start, at_stake) {
        for (package_id id = *start; !visited[id] && parents[id] != NO_ID;
             id = problem_fact(problem, parents[id])->owner) {
            visited[id] = true;
            if (problem_package(problem, id)->origin == ORIGIN_REGISTRY)
                problem_add_lock(arena, held, id, pick.state[id], (struct place){0});
        }
    }

    problem_finish(arena, held);
    return held;
}

static bool is_soft(const struct fact *fact)
{
    return fact->reason && fact->reason->is_soft;
}

/* The ids of the rules with soft facts. Defaults come last, since a build that works matters more than the usual one.
 */
static string_list soft_rules(struct arena *arena, const struct problem *problem)
{
    string_list ids = {0}, defaults = {0};
    LIST_EACH(const struct fact, fact, problem->facts) {
        if (!is_soft(fact))
            continue;
        string_list *list = fact->reason->is_default ? &defaults : &ids;
        if (!text_listed(*list, fact->reason->id))
            LIST_PUSH(arena, *list) = fact->reason->id;
    }

    LIST_EACH(const char *, id, defaults)
        LIST_PUSH(arena, ids) = *id;
    return ids;
}

/* Puts a rule's soft facts back as `full` has them or, if that is NULL, makes them say nothing. */
static void switch_rule(struct problem *problem, const char *rule, const struct problem *full)
{
    for (fact_id id = 0; id < problem->facts.count; id++) {
        struct fact *fact = &problem->facts.items[id];
        if (is_soft(fact) && strcmp(fact->reason->id, rule) == 0)
            fact->rule_count = full ? problem_fact(full, id)->rule_count : 0;
    }
}

static bool keeps_direct_versions(struct arena *arena, const struct problem *problem, enum preference preference,
                                  const struct solution *best)
{
    struct solution now;
    if (!solve_best(arena, problem, preference, &now))
        return false;

    for (package_id id = 0; id < problem->packages.count; id++)
        if (problem_package(problem, id)->direct && now.state[id] != best->state[id])
            return false;
    return true;
}

/* A fix can always move packages into a pair, but may find no version at all that a machine is happy with. */
static const struct problem *soft_only_between_packages(struct arena *arena, const struct problem *full)
{
    struct problem *problem = problem_copy(arena, full);
    LIST_EACH(struct fact, fact, problem->facts) {
        const bool on_machine = problem_package(full, fact->target)->part || problem_package(full, fact->owner)->part;
        if (is_soft(fact) && (fact->reason->is_default || on_machine))
            fact->rule_count = 0;
    }
    return problem;
}

static struct decided_problem weigh_soft_facts(struct arena *arena, const struct problem *full,
                                               enum preference preference)
{
    const string_list rules = soft_rules(arena, full);
    if (!rules.count)
        return (struct decided_problem){full, full};

    struct problem *problem = problem_copy(arena, full);
    LIST_EACH(const char *, rule, rules)
        switch_rule(problem, *rule, NULL);

    struct solution best;
    if (!solve_best(arena, problem, preference, &best))
        return (struct decided_problem){problem, soft_only_between_packages(arena, full)};

    LIST_EACH(const char *, rule, rules) {
        switch_rule(problem, *rule, full);
        if (!keeps_direct_versions(arena, problem, preference, &best))
            switch_rule(problem, *rule, NULL);
    }
    return (struct decided_problem){problem, problem};
}

struct decided_problem model_decide(struct arena *arena, const struct model *model)
{
    const struct problem *problem = model->problem;
    if (model->scenario.as_installed && !model_follows_lock_file(model))
        problem = with_installers_pick(arena, problem, model->scenario.preference);
    return weigh_soft_facts(arena, problem, model->scenario.preference);
}
