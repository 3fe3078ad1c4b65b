/* Turns into errors what --fail-on names. */
#include "advise.h"
#include "gpucompat/ecosystem/ecosystem.h"

/* The line of the project by which a package is needed, directly or not. */
static struct place needing_place(const struct problem *problem, const struct held_back *held)
{
    if (held->path.count)
        return problem_fact(problem, held->path.items[held->path.count - 1])->place;
    const struct package *package = problem_package(problem, held->package);
    for (uint32_t i = 0; i < package->in_count; i++)
        if (problem_fact(problem, package->in[i])->kind == FACT_REQUIREMENT)
            return problem_fact(problem, package->in[i])->place;
    return (struct place){0};
}

struct place holding_place(const struct model *model, const struct problem *problem, const struct held_back *held)
{
    if (held->hold == HOLD_LOCK_FILE) {
        const struct lock_hooks *lock = project_lock_hooks(&model->scenario.project);
        const struct place locked = lock->place_of(&model->contents, problem_package(problem, held->package));
        if (locked.line)
            return locked;
    }

    if (!held->hops.count)
        return needing_place(problem, held);
    const struct fact *end = problem_fact(problem, held->hops.items[held->hops.count - 1].link.fact);
    const struct package *last = problem_package(problem, held->last);
    if (end->target == held->last && package_is_local(last) && last->place.line)
        return last->place;
    return end->place.line ? end->place : needing_place(problem, held);
}

void fail_held_back(struct arena *arena, const struct model *model, struct report *report, struct strictness strictness)
{
    LIST_EACH(const struct held_back, held, report->held_back) {
        const struct package *package = problem_package(report->problem, held->package);
        const bool counts =
            strictness.held_back || (strictness.held_back_breaking && breaking_lag(report, held->package));
        if (strictness.held_back_all || (package->direct && held->within_compat && counts))
            report_add_finding(arena, report,
                               advice_held_back(arena, report, held, holding_place(model, report->problem, held)));
    }
}

void fail_findings(struct report *report, enum finding_level level)
{
    LIST_EACH(struct finding, finding, report->findings) {
        if (finding->level < level || finding->is_aside)
            continue;
        finding->level = FINDING_ERROR;
        if (report->verdict == VERDICT_RESOLVED)
            report->verdict = VERDICT_INCOMPATIBLE;
    }
}

static void fail_diagnoses(const struct model *model, struct report *report, diagnosis_list diagnoses,
                           enum diagnosis_severity least)
{
    LIST_EACH(struct diagnosis, diagnosis, diagnoses) {
        if (diagnosis->severity < least || !binding_uses(model->binding, report->solution, diagnosis->backend) ||
            demands_ignore(&model->contents.demands, diagnosis->id))
            continue;
        /* The error of a failed device keeps its own verdict. */
        if (diagnosis->severity != DIAGNOSIS_ERROR || report->verdict == VERDICT_RESOLVED)
            report->verdict = VERDICT_INCOMPATIBLE;
        diagnosis->severity = DIAGNOSIS_ERROR;
    }
}

static void fail_omissions(struct arena *arena, struct report *report)
{
    LIST_EACH(const struct omission, omission, report->not_judged)
        report_add_finding(arena, report,
                           (struct finding){.id = arena_printf(arena, "not-judged:%s", omission->what),
                                            .level = FINDING_ERROR,
                                            .message = omission->why,
                                            .place = omission->place});
}

void check_finish(struct arena *arena, struct resolution resolution, struct strictness strictness)
{
    struct report *report = resolution.report;
    if (strictness.not_judged)
        fail_omissions(arena, report);
    if (!report->solution || strictness.level == FINDING_ERROR)
        return;
    const enum diagnosis_severity least = strictness.level == FINDING_NOTE ? DIAGNOSIS_NOTE : DIAGNOSIS_WARNING;
    LIST_EACH(const struct machine, machine, report->machines)
        fail_diagnoses(resolution.model, report, machine->diagnoses, least);
    if (report->smoke)
        fail_diagnoses(resolution.model, report, report->smoke->diagnoses, least);
}
