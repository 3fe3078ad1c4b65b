#include "gpucompat/cli/project.h"

static bool write_lock_file(struct invocation *call, struct resolution resolution, struct error *err)
{
    struct report *report = resolution.report;
    if (report->verdict != VERDICT_RESOLVED) {
        cli_note(call, "the manifest is not written, because there is no solution that works; see gpucompat fix");
        return true;
    }

    const struct request request = cli_request(call, call->operand);
    struct finding finding;
    if (!contents_write_lock(call->arena, &resolution.model->contents, &request, report->problem, report->solution,
                             &finding, err))
        return false;

    LIST_PUSH(call->arena, report->findings) = finding;
    return true;
}

static enum exit_status resolve(struct invocation *call, struct scenario *scenario)
{
    const bool writes = cli_value(call, OPTION_WRITE) != NULL;
    scenario->project.as_locked = writes;

    struct error err;
    const struct resolution resolution = resolve_scenario(call->arena, scenario, DETAIL_ALL, &err);
    if (!resolution.report)
        return cli_fail(call, &err);

    if (writes && !write_lock_file(call, resolution, &err))
        return cli_fail(call, &err);
    if (!cli_value(call, OPTION_NO_SMOKE) && !resolution_smoke(call->arena, resolution, &err))
        return cli_fail(call, &err);
    return cli_report(call, resolution.report);
}

enum exit_status resolve_command(struct invocation *call)
{
    return cli_with_project(call, call->operand, resolve);
}
