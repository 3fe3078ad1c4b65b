#include "gpucompat/cli/project.h"
#include "gpucompat/query/questions.h"

static enum exit_status why(struct invocation *call, struct scenario *scenario)
{
    struct error err;
    struct why answer;
    if (!ask_why(call->arena, scenario, call->operand, &answer, &err))
        return cli_fail(call, &err);

    if (cli_format_is(call, "json"))
        return cli_finish(call, json_finish(call->arena, why_json(call->arena, &answer)), cli_status(answer.report));

    struct page page = cli_page(call);
    why_show(&page, &answer, cli_verbose(call));
    return cli_finish(call, text_string(&page.out), cli_status(answer.report));
}

enum exit_status why_command(struct invocation *call)
{
    return cli_with_project(call, NULL, why);
}
