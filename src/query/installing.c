/* Says where the solution is not what an installer, or a build with the machine's defaults, would take. */
#include "advise.h"
#include "gpucompat/scenario/installer.h"
#include <string.h>

static bool rules_out(const struct problem *problem, const struct solution *solution, const struct fact *fact,
                      package_id id, uint32_t release)
{
    const uint32_t owner_state = fact->owner == id ? release : solution->state[fact->owner];
    const uint32_t target_state = fact->target == id ? release : solution->state[fact->target];
    const uint32_t rule = fact_rule_for(fact, owner_state);
    if (rule == NO_ID)
        return false;

    /* A part of the machine that the solution does without is still there to be needed. */
    const struct package *target = problem_package(problem, fact->target);
    if (fact->owner == id && target->part && target_state == target->count)
        return !packed_meets(fact_allowed(fact, rule), target->available);
    return !fact_allows(fact, rule, target_state);
}

/* The catalog's reason against `release`, given the rest of the solution; NULL if there is none. */
static const struct reason *reason_against(const struct report *report, package_id id, uint32_t release)
{
    const struct package *package = problem_package(report->problem, id);
    for (uint32_t i = 0; i < package_fact_count(package); i++) {
        const struct fact *fact = problem_fact(report->problem, package_fact(package, i));
        if (fact->reason && rules_out(report->problem, report->solution, fact, id, release))
            return fact->reason;
    }
    return NULL;
}

/* The nodes that must make the same switch from the default of a component to another version. */
struct departure {
    const char *key; /* the component and the two versions */
    package_id first;
    string_list nodes;
};

typedef LIST(struct departure) departure_list;

static struct departure *departure_for(struct arena *arena, departure_list *departures, const char *key, package_id id)
{
    LIST_EACH(struct departure, known, *departures)
        if (strcmp(known->key, key) == 0)
            return known;

    struct departure *added = &LIST_PUSH(arena, *departures);
    *added = (struct departure){.key = key, .first = id};
    return added;
}

static departure_list find_departures(struct arena *arena, const struct report *report)
{
    departure_list departures = {0};
    for (package_id id = 0; id < report->problem->packages.count; id++) {
        const struct package *package = problem_package(report->problem, id);
        const uint32_t release = report->solution->state[id];
        if (!release_leaves_default(package, release))
            continue;

        const char *key = arena_printf(arena, "%s %s %s", package->part->name,
                                       package_version(package, package->locked), package_version(package, release));
        struct departure *departure = departure_for(arena, &departures, key, id);
        LIST_EACH(const char *, name, report->groups.items[package->part->group])
            LIST_PUSH(arena, departure->nodes) = *name;
    }
    return departures;
}

bool advise_on_defaults(struct arena *arena, struct report *report)
{
    const departure_list departures = find_departures(arena, report);
    LIST_EACH(const struct departure, departure, departures) {
        const package_id id = departure->first;
        const struct package *component = problem_package(report->problem, id);
        const struct reason *why = reason_against(report, id, component->locked);
        report_add_finding(arena, report,
                           advice_not_default(arena, component, report->solution->state[id], departure->nodes, why));
    }
    return departures.count > 0;
}

bool advise_on_installer(struct arena *arena, const struct model *model, struct report *report)
{
    const struct problem *problem = report->problem;
    if (!packages_at_stake(arena, problem).count)
        return false;
    if (report->preference == PREFER_OLDEST)
        return true;

    /* Without a difference now, what a later update would do is not this report's business. */
    struct solution pick;
    const id_list mistakes = installer_mistakes(arena, problem, report->solution, report->preference, &pick);
    if (!mistakes.count && !solution_has_other_build(arena, model, problem, report->solution))
        return false;

    const struct fix_hooks hooks = model_fix_hooks(model);
    struct fix fix = {.trial.problem = problem, .solution = *report->solution};
    const bool can_agree = fix_settle(arena, &fix, report->preference, &hooks);
    if (can_agree && fix.changes.count) {
        LIST_PUSH(arena, report->fixes.ranked) = fix;
        fixes_rank(arena, &report->fixes, (conflict_list){0}, &hooks);
        report->fixes_sought = true;
    }

    LIST_EACH(const package_id, id, mistakes) {
        const uint32_t picked = pick.state[*id], wanted = report->solution->state[*id];
        report_add_finding(arena, report,
                           advice_installer_differs(arena, problem_package(problem, *id), picked, wanted,
                                                    can_agree ? &fix : NULL, reason_against(report, *id, picked)));
    }
    return true;
}
