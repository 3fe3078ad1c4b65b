/* Turns what happened on a device into results and diagnoses. */
#include "device_run.h"
#include "gpucompat/base/text.h"
#include <inttypes.h>
#include <string.h>

struct fault_description {
    enum smoke_outcome outcome;
    const char *id; /* NULL: no diagnosis */
    const char *what, *remedy;
};

static const struct fault_description descriptions[FAULT_COUNT] = {
    [FAULT_OTHER] = {SMOKE_FAIL, "launch-failed", "reported an error",
                     "Look for the driver's errors in the kernel log (dmesg); reset the GPU or reboot."},
    [FAULT_BUSY] = {SMOKE_SKIP, "device-busy", "is in use or out of memory, and was not tested",
                    "Try again when the other jobs have ended."},
    [FAULT_PROHIBITED] = {SMOKE_SKIP, "device-busy", "is in prohibited compute mode, and was not tested",
                          "Ask the batch system for it, or have root run nvidia-smi --compute-mode=DEFAULT."},
    [FAULT_NOT_ADVERTISED] = {SMOKE_SKIP, NULL, NULL, NULL},
    [FAULT_NO_CODE] = {SMOKE_SKIP, "no-kernel", "is too old or too new for gpucompat's kernels, and was not tested",
                       "This says nothing against the device. A newer gpucompat or runtime may know it."},
    [FAULT_NO_JIT] = {SMOKE_SKIP, "no-jit", "cannot compile PTX, and was not tested",
                      "Install the driver's libnvidia-ptxjitcompiler, and unset CUDA_DISABLE_PTX_JIT."},
    [FAULT_BUILD] = {SMOKE_FAIL, "build-failed", "could not load valid code",
                     "Install the driver and its compiler again, from one release."},
    [FAULT_WRONG] =
        {SMOKE_FAIL, "wrong-result", "computed wrong results",
         "Do not trust this device. Try another driver release; if the results stay wrong, suspect the hardware."},
    [FAULT_ECC] = {SMOKE_FAIL, "ecc-errors", "had an uncorrectable memory error",
                   "Reset the GPU; if the errors come back, have it replaced."},
    [FAULT_WATCHDOG] = {SMOKE_HANG, "kernel-hang", "hung", "Read the kernel log (dmesg) and reset the GPU."},
    [FAULT_HANG] = {SMOKE_HANG, "kernel-hang", "hung",
                    "Read the kernel log (dmesg) and reset the GPU. If it is only heavily shared, raise --timeout."},
    [FAULT_CRASH] = {SMOKE_CRASH, "kernel-crash", "crashed its driver",
                     "Read the kernel log (dmesg), and try another release of the driver."},
    [FAULT_LOST] = {SMOKE_LOST, "device-lost", "was lost",
                    "Read the kernel log (dmesg) and reset the GPU or reboot. Check its power and cooling, and update "
                    "the driver."},
};

static const struct fault_description advertised_but_fails = {
    SMOKE_FAIL, "advertised-but-fails", "passes in fp32, but fails in a type that it advertises",
    "Avoid that type on this device, whatever a device query says, or try another driver release."};

static bool passed(const struct device_run *run, const char *kernel)
{
    for (uint32_t i = 0; i < run->errors.count; i++)
        if (strcmp(run->kernels.items[i], kernel) == 0)
            return run->errors.items[i].fault == FAULT_NONE;
    return false;
}

static const struct fault_description *describe_fault(enum fault fault)
{
    /* A fault that has no row would otherwise count as a pass. */
    if (fault != FAULT_NONE && descriptions[fault].outcome == SMOKE_PASS)
        return &descriptions[FAULT_OTHER];
    return &descriptions[fault];
}

static const struct fault_description *cause_of(const struct device_run *run, uint32_t at)
{
    const enum fault fault = run->errors.items[at].fault;
    const char *kernel = run->kernels.items[at];
    const bool optional_type = strcmp(kernel, "fp16") == 0 || strcmp(kernel, "fp64") == 0;
    const bool of_code = fault == FAULT_WRONG || fault == FAULT_BUILD || fault == FAULT_OTHER || fault == FAULT_CRASH;
    if (optional_type && of_code && passed(run, "fp32"))
        return &advertised_but_fails;
    return describe_fault(fault);
}

static struct smoke_result result_of(struct arena *arena, const struct device_run *run, uint32_t at)
{
    const struct device *device = run->device;
    struct smoke_result result = {.device = device, .kernel = run->kernels.items[at], .steps = run->steps};
    if (at >= run->errors.count) {
        result.outcome = device->broken ? SMOKE_FAIL : SMOKE_SKIP;
        result.detail = device->problem ? device->problem : run->stopped;
        return result;
    }

    result.outcome = describe_fault(run->errors.items[at].fault)->outcome;
    result.detail = run->errors.items[at].text;
    if (run->soak && result.outcome == SMOKE_PASS)
        result.detail = arena_printf(arena, "%" PRIu64 " steps verified", run->steps);
    else if (run->soak && (run->steps || result.outcome != SMOKE_SKIP))
        result.detail = arena_printf(arena, "at step %" PRIu64 ": %s", run->steps + 1, result.detail);
    return result;
}

/* One diagnosis for all the kernels with the same cause, made when the first of them is reached. */
static void diagnose(struct arena *arena, const struct device_run *run, uint32_t first, struct smoke_report *report)
{
    const struct fault_description *cause = cause_of(run, first);
    if (!cause->id)
        return;

    string_list kernels = {0};
    for (uint32_t at = 0; at < run->errors.count; at++) {
        if (cause_of(run, at) != cause)
            continue;
        if (at < first)
            return;
        LIST_PUSH(arena, kernels) = run->kernels.items[at];
    }

    const char *where;
    if (cause->outcome == SMOKE_SKIP)
        where = "";
    else if (run->soak)
        where = arena_printf(arena, " at step %" PRIu64 " of the soak", run->steps + 1);
    else
        where = arena_printf(arena, " (%s)", text_join(arena, kernels, ", ", ", "));

    const struct device *device = run->device;
    LIST_PUSH(arena, report->diagnoses) = (struct diagnosis){
        cause->id, cause->outcome == SMOKE_SKIP ? DIAGNOSIS_WARNING : DIAGNOSIS_ERROR, device->backend,
        arena_printf(arena, "%s (%s) %s%s.", device->label, device_title(arena, device), cause->what, where),
        cause->remedy};
}

void device_run_report(struct arena *arena, const struct device_run *run, struct smoke_report *report)
{
    for (uint32_t at = 0; at < run->kernels.count; at++)
        LIST_PUSH(arena, report->results) = result_of(arena, run, at);

    for (uint32_t at = 0; at < run->errors.count; at++)
        diagnose(arena, run, at, report);
}
