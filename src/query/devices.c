/* Holds a solution against the GPUs themselves, by running the quick kernels. */
#include "advise.h"
#include <string.h>

/* A back end that the project merely uses must not fail. One that it lists must pass, with each of its features. */
static void judge_devices(struct arena *arena, const struct model *model, struct report *report, enum backend backend)
{
    if (smoke_failed(report->smoke, backend)) {
        if (report->verdict == VERDICT_RESOLVED)
            report->verdict = VERDICT_DEVICE_FAILED;
        return;
    }

    const struct demands *demands = &model->contents.demands;
    bool passed = smoke_passed(report->smoke, backend, NULL);
    const bool needed = demands->backends[backend].text || (passed && demands->features.count);
    LIST_EACH(const struct stated, feature, demands->features)
        passed = passed && smoke_passed(report->smoke, backend, feature->text);

    if (needed && !passed)
        report_add_finding(arena, report, advice_untested(arena, backend, demands->backends[backend].place));
}

static bool ran_a_kernel(const struct smoke_report *smoke, const struct device *device)
{
    LIST_EACH(const struct smoke_result, result, smoke->results)
        if (result->device == device && result->outcome != SMOKE_SKIP && strcmp(result->kernel, "transfer") != 0)
            return true;
    return false;
}

static void omit_skipped_devices(struct arena *arena, const struct model *model, struct report *report)
{
    const struct device *last = NULL;
    LIST_EACH(const struct smoke_result, result, report->smoke->results) {
        const struct device *device = result->device;
        if (result->outcome != SMOKE_SKIP || device == last || ran_a_kernel(report->smoke, device) ||
            !binding_uses(model->binding, report->solution, device->backend))
            continue;

        report_omit(arena, report, advice_no_kernel_ran(arena, result));
        last = device;
    }
}

/* A broken device counts: its fault is the answer. One that is hidden, or has no runtime, does not. */
static bool has_device_to_judge(const struct machine *machine, enum backend backend)
{
    LIST_EACH(const struct device, device, machine->devices)
        if (device->backend == backend && (!device->problem || device->broken))
            return true;
    return false;
}

bool resolution_smoke(struct arena *arena, struct resolution resolution, struct error *err)
{
    const struct model *model = resolution.model;
    const struct scenario *scenario = &model->scenario;
    struct report *report = resolution.report;
    if (!report->solution || !scenario->probed)
        return true;

    const struct machine *machine = scenario->machines.items;
    struct smoke_options options = {.timeout_ms = scenario->timeout_ms};
    if (scenario->as_installed) {
        for (enum backend backend = 0; backend < BACKEND_COUNT; backend++)
            if (binding_uses(model->binding, report->solution, backend) && has_device_to_judge(machine, backend))
                LIST_PUSH(arena, options.devices) = backend_names[backend].name;
        if (!options.devices.count)
            return true;
    }

    struct smoke_report *smoke = ARENA_NEW(arena, struct smoke_report, 1);
    if (!smoke_run(arena, scenario->project.environment, machine, &options, smoke, err))
        return false;
    report->smoke = smoke;

    for (enum backend backend = 0; backend < BACKEND_COUNT; backend++)
        if (binding_uses(model->binding, report->solution, backend))
            judge_devices(arena, model, report, backend);
    omit_skipped_devices(arena, model, report);
    return true;
}
