/* From a model to a report. */
#include "advise.h"
#include "gpucompat/base/file.h"

static bool is_setting(const struct fix *fix)
{
    return fix->changes.count == 1 && fix->changes.items[0].kind == CHANGE_SETTING;
}

bool add_fixes_as_installed(struct arena *arena, const struct model *model, struct report *report, struct error *err)
{
    struct scenario installed = model->scenario;
    installed.as_installed = true;
    const struct report *failed = resolve_scenario(arena, &installed, DETAIL_FIXES, err).report;
    if (!failed)
        return false;

    /* Only these conflicts show which of the project's packages the installer's new bounds move. */
    struct fixes bounds = report->fixes;
    const struct fix_hooks hooks = model_fix_hooks(model);
    fixes_rank(arena, &bounds, failed->conflicts, &hooks);

    /* A setting keeps every version, so it comes before those. Nothing has to be dropped, and nobody upstream has to
     * act, since other versions would do. */
    report->fixes = (struct fixes){0};
    LIST_EACH(const struct fix, fix, failed->fixes.ranked)
        if (is_setting(fix))
            LIST_PUSH(arena, report->fixes.ranked) = *fix;
    LIST_EACH(const struct fix, fix, bounds.ranked)
        LIST_PUSH(arena, report->fixes.ranked) = *fix;
    LIST_EACH(const struct fix, fix, failed->fixes.ranked)
        if (!is_setting(fix) && fix->kind != FIX_UPSTREAM && !fix->drops)
            LIST_PUSH(arena, report->fixes.ranked) = *fix;

    report->fixes_sought = report->fixes.ranked.count > 0;
    return true;
}

static void describe_held_back(struct arena *arena, const struct model *model, struct report *report, unsigned details)
{
    const struct scenario *scenario = &model->scenario;
    const bool warns = (details & DETAIL_LAG) && may_lag(model, report);
    if (scenario->preference == PREFER_OLDEST || !(warns || (details & DETAIL_HELD_BACK)))
        return;

    const bool locked = scenario->preference == PREFER_LOCKED && model->contents.lock.has_entries;
    const bool holds_versions = scenario->as_installed && problem_has(report->problem, FACT_LOCK);
    const struct problem *unlocked =
        holds_versions ? problem_without(arena, report->problem, FACT_LOCK) : report->problem;
    const held_back_list held_back = held_back_find(arena, unlocked, report->solution, locked);
    if (details & DETAIL_HELD_BACK)
        report->held_back = held_back;
    if (warns)
        advise_on_lag(arena, model, report, held_back);
}

static bool describe_solution(struct arena *arena, const struct model *model, struct report *report, unsigned details,
                              struct error *err)
{
    const struct scenario *scenario = &model->scenario;
    if (details & (DETAIL_HELD_BACK | DETAIL_LAG)) {
        report->gpu_packages = find_gpu_packages(arena, model, report);
        describe_held_back(arena, model, report, details);
    }
    if (!(details & DETAIL_FINDINGS))
        return true;

    if (!scenario->as_installed) {
        const bool leaves_defaults = advise_on_defaults(arena, report);
        const bool installer_differs = advise_on_installer(arena, model, report);
        if ((leaves_defaults || installer_differs) && (details & DETAIL_FIXES) &&
            !add_fixes_as_installed(arena, model, report, err))
            return false;
    }

    advise_on_defects(arena, model, report);
    return advise_on_evidence(arena, model, report, err);
}

static void describe_failure(struct arena *arena, const struct model *model, const struct problem *to_fix,
                             struct report *report, unsigned details)
{
    report->verdict = VERDICT_UNSATISFIABLE;
    if (details & (DETAIL_CONFLICTS | DETAIL_FIXES))
        report->conflicts = conflicts_find(arena, report->problem);

    const struct fix_hooks hooks = model_fix_hooks(model);
    if (details & DETAIL_FIXES) {
        report->fixes = fixes_find(arena, to_fix, report->conflicts, report->preference, &hooks);
        report->fixes_sought = true;
    }

    if ((details & DETAIL_FINDINGS) || fixes_change_several_nodes(&report->fixes)) {
        advise_on_nodes(arena, model, report);
        confine_fixes_to_blocking_nodes(arena, &hooks, report);
    }
}

/* With all that was known before solving. */
static struct report *start_report(struct arena *arena, const struct model *model, const struct problem *problem)
{
    const struct project *project = &model->scenario.project;
    struct report *report = ARENA_NEW(arena, struct report, 1);
    *report = (struct report){.language = project->language,
                              .registries = project->index->registries,
                              .machines = model->scenario.machines,
                              .preference = model->scenario.preference,
                              .problem = problem,
                              .ignored = model->contents.demands.ignored};

    const struct subproject *main_part = project_main_part(project);
    report->folder = main_part ? path_folder(arena, main_part->file) : NULL;
    for (uint32_t group = 0; group < binding_group_count(model->binding); group++)
        LIST_PUSH(arena, report->groups) = binding_group(model->binding, group).names;

    LIST_EACH(const struct finding, finding, project->findings)
        report_add_finding(arena, report, *finding);
    LIST_EACH(const struct finding, finding, model->contents.findings)
        report_add_finding(arena, report, *finding);
    LIST_EACH(const struct omission, omission, model->not_judged)
        report_omit(arena, report, *omission);
    return report;
}

struct resolution resolve_model(struct arena *arena, const struct model *model, unsigned details, struct error *err)
{
    const struct decided_problem decided = model_decide(arena, model);
    struct report *report = start_report(arena, model, decided.problem);

    struct solution *solution = ARENA_NEW(arena, struct solution, 1);
    if (!solve_best(arena, decided.problem, report->preference, solution)) {
        describe_failure(arena, model, decided.to_fix, report, details);
        return (struct resolution){model, report};
    }

    report->solution = solution;
    if (!solve_verify(decided.problem, solution, err) || !describe_solution(arena, model, report, details, err))
        return (struct resolution){0};
    return (struct resolution){model, report};
}

struct resolution resolve_scenario(struct arena *arena, const struct scenario *scenario, unsigned details,
                                   struct error *err)
{
    const struct model *model = scenario_model(arena, scenario, err);
    return model ? resolve_model(arena, model, details, err) : (struct resolution){0};
}
