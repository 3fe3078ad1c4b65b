#include "gpucompat/cli/project.h"

static enum exit_status compare(struct invocation *call, const struct scenario *earlier, const struct scenario *now)
{
    struct error err;
    const struct report *before = resolve_scenario(call->arena, earlier, DETAIL_VERDICT, &err).report;
    if (!before)
        return cli_fail(call, &err);
    const struct report *after = resolve_scenario(call->arena, now, DETAIL_FIXES, &err).report;
    if (!after)
        return cli_fail(call, &err);

    const difference_list differences =
        differences_find(call->arena, (struct solved){before->problem, before->solution},
                         (struct solved){after->problem, after->solution});
    if (cli_format_is(call, "json")) {
        cJSON *root = report_json(call->arena, after, cli_verbose(call));
        json_add_string(root, "status_before", verdict_name(before->verdict));
        differences_json(call->arena, root, differences);
        return cli_finish(call, json_finish(call->arena, root), cli_status(after));
    }

    struct page page = cli_page(call);
    snapshots_show(&page, before, after, differences, cli_verbose(call));
    return cli_finish(call, text_string(&page.out), cli_status(after));
}

static enum exit_status diff(struct invocation *call, struct scenario *scenario)
{
    struct error err;
    struct request request = cli_request(call, NULL);
    request.registries = call->values[OPTION_FROM];

    /* A manifest would hide what the registry changed. */
    if (!cli_value(call, OPTION_PREFER))
        scenario->preference = PREFER_NEWEST;

    struct scenario earlier = *scenario;
    earlier.project.index = NULL;
    enum exit_status status;
    if (project_use_registries(call->arena, &earlier.project, &request, &err))
        status = compare(call, &earlier, scenario);
    else
        status = cli_fail(call, &err);

    scenario_close(&earlier);
    return status;
}

enum exit_status diff_command(struct invocation *call)
{
    if (cli_value(call, OPTION_FROM))
        return cli_with_project(call, call->operand, diff);

    struct error err;
    error_at(&err, NULL, 0, "diff needs --from REGISTRY, the earlier snapshot");
    return cli_fail(call, &err);
}
