/* gpucompat probe. It describes and does not judge, so a broken driver is no reason for a failing exit status. */
#include "gpucompat/gpu/probe.h"
#include "gpucompat/base/product.h"
#include "gpucompat/cli/cli_machine.h"
#include "gpucompat/report/machine_report.h"

static const char *render(const struct invocation *call, struct machine *machine)
{
    if (cli_format_is(call, "yaml"))
        return profile_text(call->arena, machine);
    if (cli_format_is(call, "json")) {
        cJSON *root = json_start("probed");
        machines_json(root, (machine_list){.items = machine, .count = 1});
        diagnoses_json(root, machine->diagnoses);
        return json_finish(call->arena, root);
    }

    struct page page = cli_page(call);
    page_add(&page, STYLE_STRONG, "gpucompat " GPUCOMPAT_VERSION " on ");
    probe_show(&page, machine);
    return text_string(&page.out);
}

enum exit_status probe_command(struct invocation *call)
{
    struct error err;
    struct machine machine;
    struct probe_options options = {.every_vendor = cli_value(call, OPTION_VERBOSE) != NULL};
    if (!cli_timeout(call, &options.timeout_ms, &err) ||
        !probe_machine(call->arena, call->environment, options, &machine, &err))
        return cli_fail(call, &err);

    return cli_finish(call, probe_redact(call->arena, call->environment, render(call, &machine)), EXIT_COMPATIBLE);
}
