#include "gpucompat/cli/project.h"
#include "gpucompat/query/questions.h"
#include "gpucompat/report/markdown.h"

static enum exit_status status_of(const struct matrix *table)
{
    if (table->erred)
        return EXIT_BAD_INPUT;
    return table->verdict == VERDICT_RESOLVED ? EXIT_COMPATIBLE : EXIT_INCOMPATIBLE;
}

static enum exit_status matrix(struct invocation *call, struct scenario *scenario)
{
    struct error err;
    struct matrix table;
    if (!ask_matrix(call->arena, scenario, call->values[OPTION_JULIA], &table, &err))
        return cli_fail(call, &err);

    const enum exit_status status = status_of(&table);
    if (cli_format_is(call, "json"))
        return cli_finish(call, json_finish(call->arena, matrix_json(&table)), status);
    if (cli_format_is(call, "markdown"))
        return cli_finish(call, markdown_matrix(call->arena, &table), status);
    if (!cli_format_is(call, "text"))
        return cli_finish(call, cli_notices(call, notices_of_matrix(call->arena, &table)), status);

    struct page page = cli_page(call);
    if (cli_value(call, OPTION_QUIET))
        matrix_verdict_show(&page, &table);
    else
        matrix_show(&page, &table, cli_verbose(call));
    return cli_finish(call, text_string(&page.out), status);
}

enum exit_status matrix_command(struct invocation *call)
{
    call->values[OPTION_JULIA] = cli_words(call, OPTION_JULIA);
    return cli_with_project(call, call->operand, matrix);
}
