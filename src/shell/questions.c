/* The commands that only look. They call what the command line calls. */
#include "gpucompat/gpu/machines.h"
#include "shell.h"
#include <stdlib.h>

struct report *shell_report(struct turn *turn, unsigned details)
{
    return resolve_scenario(turn->arena, &turn->shell->view.scenario, details, &turn->err).report;
}

uint32_t turn_number(const struct turn *turn)
{
    char *end = NULL;
    const unsigned long number = strtoul(turn->rest, &end, 10);
    return *end || number > UINT32_MAX ? 0 : (uint32_t)number;
}

bool shell_status(struct turn *turn)
{
    const struct report *report = shell_report(turn, DETAIL_HELD_BACK | DETAIL_FINDINGS | DETAIL_LAG);
    if (!report)
        return false;

    heading_show(&turn->page, report);
    LIST_EACH(const char *, assumption, turn->settings.assumptions)
        page_line(&turn->page, STYLE_WARNING, "Assuming: %s", *assumption);
    LIST_EACH(const struct draft, draft, turn->settings.drafts)
        page_line(&turn->page, STYLE_WARNING, "Not saved: %s", draft->path);

    state_show(&turn->page, turn->shell);
    held_back_show(&turn->page, report, cli_value(turn->shell->call, OPTION_VERBOSE) != NULL);
    report_findings_show(&turn->page, report, true);
    omissions_show(&turn->page, report, true);
    devices_show(&turn->page, report, false);
    return true;
}

bool shell_explain(struct turn *turn)
{
    const conflict_list conflicts = turn->shell->view.report->conflicts;
    if (!conflicts.count) {
        page_line(&turn->page, STYLE_PLAIN,
                  "There is no conflict. why-not NAME explains a version that was not taken.");
    } else if (!*turn->rest) {
        trees_show_numbered(&turn->page, conflicts);
        page_line(&turn->page, STYLE_FAINT, "Type explain N for the bounds behind step N.");
    } else if (!step_show(&turn->page, conflicts, turn_number(turn))) {
        return error_at(&turn->err, NULL, 0, "there is no step %s; explain shows their numbers", turn->rest);
    }
    return true;
}

bool shell_fixes(struct turn *turn)
{
    const struct report *report = shell_report(turn, DETAIL_FIXES | DETAIL_FINDINGS);
    if (!report)
        return false;

    fixes_show(&turn->page, report);
    if (report->fixes.ranked.count)
        page_line(&turn->page, STYLE_FAINT, "Type apply 1 to try the first. Nothing is written until you save.");
    else if (report->solution)
        page_line(&turn->page, STYLE_PLAIN, "Nothing to fix: the project resolves.");
    return true;
}

bool shell_why(struct turn *turn)
{
    struct why answer;
    if (!ask_why(turn->arena, &turn->shell->view.scenario, turn->rest, &answer, &turn->err))
        return false;
    why_show(&turn->page, &answer, false);
    return true;
}

bool shell_why_not(struct turn *turn)
{
    struct why_not answer;
    if (!ask_why_not(turn->arena, &turn->shell->view.scenario, turn->rest, &answer, &turn->err))
        return false;
    why_not_show(&turn->page, &answer, false);
    return true;
}

bool shell_versions(struct turn *turn)
{
    const struct report *report = turn->shell->view.report;
    const struct problem *problem = report->problem;
    const struct solution *solution = report->solution;
    struct requirement named;
    if (!project_parse_requirement(turn->arena, &turn->shell->start->project, turn->rest, "versions", &named,
                                   &turn->err))
        return false;

    named.name = model_spelling(turn->shell->view.model, named.name);
    if (problem_find(problem, named.name) == NO_ID) {
        const struct scenario wider = scenario_with(turn->arena, &turn->shell->view.scenario, named);
        const struct model *model = scenario_model(turn->arena, &wider, &turn->err);
        if (!model)
            return false;
        problem = model_decide(turn->arena, model).problem;
        solution = NULL;
    }

    const package_id id = problem_find(problem, named.name);
    if (id == NO_ID)
        return error_at(&turn->err, NULL, 0, "the registry knows %s by another name", named.name);
    release_runs_show(&turn->page, problem, id, releases_judge(turn->arena, problem, solution, id));
    return true;
}

bool shell_tree(struct turn *turn)
{
    if (turn->shell->view.report->solution)
        solution_tree_show(&turn->page, turn->shell->view.report, false);
    else
        state_show(&turn->page, turn->shell);
    return true;
}

bool shell_matrix(struct turn *turn)
{
    const string_list versions = text_split(turn->arena, text_join(turn->arena, turn->words, ",", ","), ',');
    string_list named = {0};
    LIST_EACH(const char *, version, versions)
        if (**version)
            LIST_PUSH(turn->arena, named) = *version;

    struct matrix matrix;
    if (!ask_matrix(turn->arena, &turn->shell->view.scenario, named, &matrix, &turn->err))
        return false;
    matrix_show(&turn->page, &matrix, false);
    return true;
}

bool shell_smoke(struct turn *turn)
{
    char *const *environment = turn->shell->call->environment;
    const uint64_t timeout_ms = turn->shell->start->timeout_ms;
    machine_list here;
    if (!machines_load(turn->arena, environment, (string_list){0}, timeout_ms, &here, &turn->err))
        return false;

    const struct smoke_options options = {.devices = turn->words, .timeout_ms = timeout_ms};
    struct smoke_report smoke;
    if (!smoke_run(turn->arena, environment, here.items, &options, &smoke, &turn->err))
        return false;

    devices_show(&turn->page, &(struct report){.machines = here, .smoke = &smoke}, false);
    return true;
}
