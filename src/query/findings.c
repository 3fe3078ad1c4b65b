/* Findings that need more than the catalog: another solve, or the evidence. */
#include "advise.h"
#include <string.h>

/* Lifts the user's own bounds on the package, and returns the place of one; no place if there is none. */
static struct place lift_own_bounds(struct arena *arena, struct problem *problem, package_id id)
{
    struct place place = {0};
    LIST_EACH(struct fact, fact, problem->facts) {
        if (fact->kind == FACT_REQUIREMENT && fact->target == id && fact->rule_count && *fact_bound(fact, 0)) {
            fact_unbound(arena, problem, fact);
            place = fact->place;
        }
    }
    return place;
}

static struct escape find_escape(struct arena *arena, const struct report *report, const struct catalog_finding *found)
{
    struct escape escape = {.kind = ESCAPE_NOT_SOUGHT, .fixed = found->rule ? found->rule->fixed : NULL};
    const package_id id = found->package;
    if (id == NO_ID)
        return escape;

    const struct package *package = problem_package(report->problem, id);
    set_word *unaffected = package_empty_set(arena, package);
    set_add_span(unaffected, report->solution->state[id], package->count);
    set_intersect(unaffected, package->available, package->words);
    set_subtract(unaffected, found->affected, package->words);
    if (set_is_empty(unaffected, package->words)) {
        escape.kind = ESCAPE_UNLISTED;
        return escape;
    }

    struct arena scratch = {0};
    struct problem *problem = problem_without(&scratch, report->problem, FACT_LOCK);
    struct solution solution;
    problem->packages.items[id].available = unaffected;
    if (solve_any(arena, problem, &solution, NULL)) {
        escape.kind = ESCAPE_RESOLVES;
    } else {
        escape.bound = lift_own_bounds(arena, problem, id);
        const bool resolves = escape.bound.file && solve_any(arena, problem, &solution, NULL);
        escape.kind = resolves ? ESCAPE_NEEDS_BOUND : ESCAPE_CONFLICTS;
    }
    arena_free(&scratch);

    const uint32_t release =
        escape.kind == ESCAPE_CONFLICTS ? set_next(unaffected, package->words, 0) : solution.state[id];
    escape.package = package->name;
    escape.version = package_version(package, release);
    return escape;
}

void advise_on_defects(struct arena *arena, const struct model *model, struct report *report)
{
    const struct judgement judgement = binding_judge(arena, model->binding, report->solution);
    LIST_EACH(const struct omission, omission, judgement.not_judged)
        report_omit(arena, report, *omission);

    LIST_EACH(struct catalog_finding, found, judgement.findings) {
        const struct escape escape = find_escape(arena, report, found);
        const bool is_defect = found->rule && !found->rule->need.subject;
        found->finding.advice = advice_with_escape(arena, escape, found->finding.advice);
        found->finding.advice_can_wait =
            is_defect && escape.kind != ESCAPE_RESOLVES && escape.kind != ESCAPE_NEEDS_BOUND;
        report_add_finding(arena, report, found->finding);
    }
}

/* The toolkits of the solution; for a vendor that it has none of, each machine's default. */
static scan_target_list toolkits_in_use(struct arena *arena, const struct report *report)
{
    scan_target_list targets = {0};
    for (package_id id = 0; id < report->problem->packages.count; id++) {
        const struct package *package = problem_package(report->problem, id);
        const char *name = package_plain_name(package);
        for (enum backend backend = 0; backend < BACKEND_COUNT; backend++)
            if (strcmp(name, backend_names[backend].toolkit) == 0 &&
                solution_has(report->problem, report->solution, id))
                LIST_PUSH(arena, targets) =
                    (struct scan_target){name, package_version(package, report->solution->state[id])};
    }
    return targets.count ? targets : scan_targets(arena, report->machines);
}

bool advise_on_evidence(struct arena *arena, const struct model *model, struct report *report, struct error *err)
{
    finding_list findings = {0};
    if (!evidence_judge(arena, &model->scenario.project.evidence, toolkits_in_use(arena, report), &findings, err))
        return false;

    LIST_EACH(const struct finding, finding, findings)
        report_add_finding(arena, report, *finding);
    return true;
}
