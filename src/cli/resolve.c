#include "gpucompat/scenario/scenario_net.h"
#include "project.h"

static bool write_manifest(struct invocation *call, const struct scenario *scenario, struct report *report,
                           struct error *err)
{
    const struct request request = cli_request(call, call->operand);
    if (report->verdict == VERDICT_RESOLVED)
        return scenario_write(call->arena, scenario, &request, report, err);
    cli_note(call, "the manifest is not written, because there is no solution that works; see gpucompat fix");
    return true;
}

static enum exit_status resolve(struct invocation *call, struct scenario *scenario)
{
    struct error err;
    scenario->as_in_manifest = cli_value(call, OPTION_WRITE) != NULL;
    struct report *report = scenario_report(call->arena, scenario, DETAIL_ALL, &err);
    if (!report || (cli_value(call, OPTION_WRITE) && !write_manifest(call, scenario, report, &err)) ||
        (!cli_value(call, OPTION_NO_SMOKE) && !scenario_smoke(call->arena, scenario, report, &err)))
        return cli_fail(call, &err);
    return cli_report(call, report);
}

enum exit_status resolve_command(struct invocation *call)
{
    return cli_with_project(call, call->operand, resolve);
}
