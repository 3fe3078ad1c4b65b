#include "gpucompat/cli/project.h"
#include "gpucompat/query/questions.h"

static enum exit_status why_not(struct invocation *call, struct scenario *scenario)
{
    struct error err;
    struct why_not answer;
    if (!ask_why_not(call->arena, scenario, call->operand, &answer, &err))
        return cli_fail(call, &err);

    if (cli_format_is(call, "json")) {
        cJSON *root = report_json(call->arena, answer.report, cli_verbose(call));
        differences_json(call->arena, root, answer.cost);
        return cli_finish(call, json_finish(call->arena, root), cli_status(answer.report));
    }

    struct page page = cli_page(call);
    why_not_show(&page, &answer, cli_verbose(call));
    return cli_finish(call, text_string(&page.out), cli_status(answer.report));
}

enum exit_status why_not_command(struct invocation *call)
{
    return cli_with_project(call, NULL, why_not);
}
