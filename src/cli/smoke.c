/* gpucompat smoke. */
#include "gpucompat/cli/cli_machine.h"
#include "gpucompat/gpu/probe.h"
#include "gpucompat/report/machine_report.h"
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    BAR_WIDTH = 30,
    LONGEST_STEP_COUNT = 15, /* digits; JSON numbers are exact up to there */
};

struct soak_progress {
    const struct invocation *call;
    bool terminal, drawn;
    int tenths;
};

/* A bar on a terminal; in a log, a line for each tenth. */
static void show_progress(void *context, uint64_t steps, double share)
{
    struct soak_progress *progress = context;
    const int percent = (int)(share * 100);
    if (progress->terminal) {
        char bar[BAR_WIDTH + 1] = "";
        memset(bar, '#', (size_t)(share * BAR_WIDTH));
        fprintf(progress->call->messages, "\rsoak [%-*s] %3d%%, %" PRIu64 " steps verified", BAR_WIDTH, bar, percent,
                steps);
        progress->drawn = true;
    } else if (percent / 10 > progress->tenths) {
        progress->tenths = percent / 10;
        cli_note(progress->call, "soak: %d%%, %" PRIu64 " steps verified", percent, steps);
    }
}

static bool read_soak(const char *value, struct smoke_options *options, struct error *err)
{
    if (!value || duration_parse(value, &options->soak_ms))
        return true;

    if (!value[strspn(value, "0123456789")] && strlen(value) <= LONGEST_STEP_COUNT)
        options->soak_steps = strtoull(value, NULL, 10);
    if (!options->soak_steps)
        return error_at(err, NULL, 0, "--soak must be a duration such as 90s, 10m or 2h, or a number of steps, not %s",
                        value);
    return true;
}

static bool has_diagnosis(diagnosis_list diagnoses, enum backend backend, const char *id)
{
    LIST_EACH(const struct diagnosis, diagnosis, diagnoses)
        if (diagnosis->backend == backend && strcmp(diagnosis->id, id) == 0)
            return true;
    return false;
}

static bool meets_need(const struct smoke_report *report, enum backend backend, string_list kernels)
{
    LIST_EACH(const char *, kernel, kernels)
        if (!smoke_passed(report, backend, *kernel))
            return false;
    return kernels.count || smoke_passed(report, backend, NULL);
}

/* A skip is never a pass: a back end that was asked for must have passed somewhere. */
static enum exit_status judge(const struct invocation *call, const struct smoke_report *report,
                              diagnosis_list *diagnoses)
{
    bool failed = false, unmet = false, busy = false;
    for (enum backend backend = 0; backend < BACKEND_COUNT; backend++) {
        const char *name = backend_names[backend].name;
        if (smoke_failed(report, backend)) {
            failed = true;
            continue;
        }
        if (!text_listed(call->values[OPTION_BACKEND], name) ||
            meets_need(report, backend, call->values[OPTION_KERNEL]))
            continue;

        unmet = true;
        if (has_diagnosis(*diagnoses, backend, "device-busy"))
            busy = true;
        LIST_PUSH(call->arena, *diagnoses) =
            (struct diagnosis){"backend-untested", DIAGNOSIS_ERROR, backend,
                               arena_printf(call->arena, "--backend %s needs an %s GPU to pass, and none did.", name,
                                            backend_names[backend].brand),
                               "gpucompat probe --verbose shows what was found."};
    }

    if (busy)
        return EXIT_UNFINISHED;
    if (unmet)
        return EXIT_INCOMPATIBLE;
    return failed ? EXIT_DEVICE_FAILED : EXIT_COMPATIBLE;
}

static const char *status_name(const struct invocation *call, const struct smoke_report *report,
                               enum exit_status status)
{
    if (status == EXIT_DEVICE_FAILED)
        return "device-failed";
    if (status == EXIT_INCOMPATIBLE)
        return "incompatible";
    if (status != EXIT_COMPATIBLE)
        return "error";

    for (enum backend backend = 0; backend < BACKEND_COUNT; backend++)
        if (meets_need(report, backend, call->values[OPTION_KERNEL]))
            return "passed";
    return "skipped";
}

static enum exit_status finish(const struct invocation *call, struct machine *machine,
                               const struct smoke_report *report)
{
    diagnosis_list diagnoses = {0};
    LIST_EACH(const struct diagnosis, diagnosis, machine->diagnoses)
        LIST_PUSH(call->arena, diagnoses) = *diagnosis;
    LIST_EACH(const struct diagnosis, diagnosis, report->diagnoses)
        LIST_PUSH(call->arena, diagnoses) = *diagnosis;
    const enum exit_status status = judge(call, report, &diagnoses);

    const char *result = NULL;
    if (cli_format_is(call, "json")) {
        cJSON *root = json_start(status_name(call, report, status));
        machines_json(root, (machine_list){.items = machine, .count = 1});
        diagnoses_json(root, diagnoses);
        smoke_json(root, report);
        result = json_finish(call->arena, root);
    } else {
        struct page page = cli_page(call);
        smoke_show(&page, report, true);
        diagnoses_show(&page, diagnoses);
        result = text_string(&page.out);
    }
    return cli_finish(call, probe_redact(call->arena, call->environment, result), status);
}

enum exit_status smoke_command(struct invocation *call)
{
    struct error err;
    struct machine machine;
    struct smoke_report report;
    struct soak_progress progress = {.call = call, .terminal = isatty(fileno(call->messages))};
    struct smoke_options options = {.devices = call->values[OPTION_DEVICE],
                                    .kernels = call->values[OPTION_KERNEL],
                                    .progress = show_progress,
                                    .context = &progress};
    if (!cli_timeout(call, &options.timeout_ms, &err) || !read_soak(cli_value(call, OPTION_SOAK), &options, &err))
        return cli_fail(call, &err);

    const struct probe_options probing = {.timeout_ms = options.timeout_ms, .every_vendor = true, .devices_only = true};
    const bool ok = probe_machine(call->arena, call->environment, probing, &machine, &err) &&
                    smoke_run(call->arena, call->environment, &machine, &options, &report, &err);
    if (progress.drawn)
        fputs("\r\033[K", call->messages);

    if (!ok)
        return cli_fail(call, &err);
    return finish(call, &machine, &report);
}
