#include "gpucompat/cli/project.h"
#include "gpucompat/cli/cli_machine.h"
#include "gpucompat/report/markdown.h"
#include "next.h"
#include <string.h>
#include <unistd.h>

static void show_progress(void *context, const char *message)
{
    cli_note(context, "%s", message);
}

struct request cli_request(struct invocation *call, const char *path)
{
    const char *prefer = cli_value(call, OPTION_PREFER);
    struct request request = {
        .path = path ? path : cli_value(call, OPTION_PROJECT),
        .language_version = cli_value(call, OPTION_JULIA),
        .registries = call->values[OPTION_REGISTRY],
        .adds = call->values[OPTION_ADD],
        .machines = call->values[OPTION_MACHINE],
        .backends = call->values[OPTION_BACKEND],
        .assumes = call->values[OPTION_ASSUME],
        .offline = cli_value(call, OPTION_OFFLINE) != NULL,
        .terminal = isatty(fileno(call->messages)) ? call->messages : NULL,
        .progress = show_progress,
        .context = call,
    };
    if (prefer)
        preference_parse(prefer, &request.preference);
    return request;
}

enum exit_status cli_with_project(struct invocation *call, const char *path, project_command *command)
{
    struct request request = cli_request(call, path);
    struct scenario scenario = {0};
    struct error err;

    enum exit_status status;
    if (cli_limit_time(call, &err) && cli_timeout(call, &request.timeout_ms, &err) &&
        scenario_open(call->arena, call->environment, &request, &scenario, &err))
        status = command(call, &scenario);
    else
        status = cli_fail(call, &err);

    cli_end_time_limit();
    scenario_close(&scenario);
    return status;
}

enum exit_status cli_status(const struct report *report)
{
    if (report->verdict == VERDICT_RESOLVED)
        return EXIT_COMPATIBLE;
    return report->verdict == VERDICT_DEVICE_FAILED ? EXIT_DEVICE_FAILED : EXIT_INCOMPATIBLE;
}

bool cli_verbose(const struct invocation *call)
{
    return cli_value(call, OPTION_VERBOSE) != NULL;
}

enum exit_status cli_report(const struct invocation *call, const struct report *report)
{
    if (cli_format_is(call, "json"))
        return cli_finish(call, json_finish(call->arena, report_json(call->arena, report, cli_verbose(call))),
                          cli_status(report));
    if (cli_format_is(call, "markdown"))
        return cli_finish(call, markdown_report(call->arena, report, cli_verbose(call)), cli_status(report));
    if (!cli_format_is(call, "text"))
        return cli_finish(call, cli_notices(call, notices_of_report(call->arena, report)), cli_status(report));

    struct page page = cli_page(call);
    if (cli_value(call, OPTION_QUIET)) {
        page.options.width = 0;
        verdict_show(&page, report);
    } else {
        report_show(&page, report, cli_verbose(call));
        next_command_show(&page, call, report);
    }
    return cli_finish(call, text_string(&page.out), cli_status(report));
}
