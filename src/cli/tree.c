#include "gpucompat/cli/project.h"

static enum exit_status tree(struct invocation *call, struct scenario *scenario)
{
    struct error err;
    const struct report *report = resolve_scenario(call->arena, scenario, DETAIL_FIXES, &err).report;
    if (!report)
        return cli_fail(call, &err);
    if (!report->solution)
        return cli_report(call, report);

    if (cli_format_is(call, "json"))
        return cli_finish(call, json_finish(call->arena, solution_tree_json(call->arena, report)), cli_status(report));

    struct page page = cli_page(call);
    solution_tree_show(&page, report, cli_verbose(call));
    return cli_finish(call, text_string(&page.out), cli_status(report));
}

enum exit_status tree_command(struct invocation *call)
{
    return cli_with_project(call, call->operand, tree);
}
