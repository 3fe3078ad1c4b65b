/* Turns into errors what --fail-on names. */
#include "gpucompat/query/check.h"
#include "gpucompat/report/words.h"
#include "steps.h"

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

/* The line that would have to change: a locked version, a checkout's version, or else the user's nearest bound. */
static struct place holding_place(const struct report *report, const struct held_back *held)
{
    const struct problem *problem = report->problem;
    const struct manifest *manifest = &report->model->environment.manifest;
    const struct manifest_entry *entry = manifest_find(manifest, problem_package(problem, held->package)->uuid);
    if (held->hold == HOLD_MANIFEST && entry && entry->version)
        return (struct place){manifest->file, node_get(entry->node, "version")->start.line};
    if (!held->hops.count)
        return needing_place(problem, held);
    const struct fact *end = problem_fact(problem, held->hops.items[held->hops.count - 1].link.fact);
    const struct package *last = problem_package(problem, held->last);
    if (end->target == held->last && package_is_local(last) && last->place.line)
        return last->place;
    return end->place.line ? end->place : needing_place(problem, held);
}

void fail_held_back(struct arena *arena, struct report *report, struct strictness strictness)
{
    LIST_EACH(const struct held_back, held, report->held_back) {
        const struct package *package = problem_package(report->problem, held->package);
        if (!strictness.held_back_all && !(package->direct && held->within_compat))
            continue;
        const char *message = arena_printf(
            arena, "%s (newest %s) %s", words_release(arena, package, report->solution->state[held->package]),
            package_version(package, package_newest(package)), words_held_back(arena, report->problem, held));
        scenario_add_finding(arena, report,
                             (struct finding){.id = arena_printf(arena, "held-back:%s", package->name),
                                              .level = FINDING_ERROR,
                                              .message = message,
                                              .place = holding_place(report, held)});
    }
}

void fail_findings(struct report *report, enum finding_level level)
{
    LIST_EACH(struct finding, finding, report->findings) {
        if (finding->level < level)
            continue;
        finding->level = FINDING_ERROR;
        if (report->verdict == VERDICT_RESOLVED)
            report->verdict = VERDICT_INCOMPATIBLE;
    }
}

static void fail_diagnoses(struct report *report, diagnosis_list diagnoses, enum diagnosis_severity least)
{
    const struct model *model = report->model;
    LIST_EACH(struct diagnosis, diagnosis, diagnoses) {
        if (diagnosis->severity < least || !binding_uses(model->binding, report->solution, diagnosis->backend) ||
            demands_ignore(&model->native.demands, diagnosis->id))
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
        scenario_add_finding(arena, report,
                             (struct finding){.id = arena_printf(arena, "not-judged:%s", omission->what),
                                              .level = FINDING_ERROR,
                                              .message = omission->why,
                                              .place = omission->place});
}

void check_finish(struct arena *arena, struct report *report, struct strictness strictness)
{
    if (strictness.not_judged)
        fail_omissions(arena, report);
    if (!report->solution || strictness.level == FINDING_ERROR)
        return;
    const enum diagnosis_severity least = strictness.level == FINDING_NOTE ? DIAGNOSIS_NOTE : DIAGNOSIS_WARNING;
    LIST_EACH(const struct machine, machine, report->machines)
        fail_diagnoses(report, machine->diagnoses, least);
    if (report->smoke)
        fail_diagnoses(report, report->smoke->diagnoses, least);
}
