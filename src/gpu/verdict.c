/* Turns what happened on a device into results and diagnoses. */
#include "gpucompat/base/text.h"
#include "trial.h"
#include <inttypes.h>
#include <string.h>

struct meaning {
    enum smoke_outcome outcome;
    const char *id; /* NULL: no diagnosis */
    const char *what, *remedy;
};

static const struct meaning meanings[FAULT_COUNT] = {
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

static const struct meaning false_promise = {
    SMOKE_FAIL, "advertised-but-fails", "passes in fp32, but fails in a type that it advertises",
    "Avoid that type on this device, whatever a device query says, or try another driver release."};

static bool passed(const struct trial *trial, const char *kernel)
{
    for (uint32_t i = 0; i < trial->troubles.count; i++)
        if (strcmp(trial->kernels.items[i], kernel) == 0)
            return trial->troubles.items[i].fault == FAULT_NONE;
    return false;
}

static const struct meaning *meaning_of(enum fault fault)
{
    return &meanings[fault == FAULT_NONE || meanings[fault].outcome != SMOKE_PASS ? fault : FAULT_OTHER];
}

static const struct meaning *cause_of(const struct trial *trial, uint32_t at)
{
    const enum fault fault = trial->troubles.items[at].fault;
    const char *kernel = trial->kernels.items[at];
    const bool optional_type = strcmp(kernel, "fp16") == 0 || strcmp(kernel, "fp64") == 0;
    const bool of_code = fault == FAULT_WRONG || fault == FAULT_BUILD || fault == FAULT_OTHER || fault == FAULT_CRASH;
    return optional_type && of_code && passed(trial, "fp32") ? &false_promise : meaning_of(fault);
}

static struct smoke_result result_of(struct arena *arena, const struct trial *trial, uint32_t at)
{
    const struct device *device = trial->device;
    struct smoke_result result = {.device = device, .kernel = trial->kernels.items[at], .steps = trial->steps};
    if (at >= trial->troubles.count) {
        result.outcome = device->broken ? SMOKE_FAIL : SMOKE_SKIP;
        result.detail = device->problem ? device->problem : trial->stopped;
        return result;
    }
    result.outcome = meaning_of(trial->troubles.items[at].fault)->outcome;
    result.detail = trial->troubles.items[at].text;
    if (trial->soak && result.outcome == SMOKE_PASS)
        result.detail = arena_printf(arena, "%" PRIu64 " steps verified", trial->steps);
    else if (trial->soak && (trial->steps || result.outcome != SMOKE_SKIP))
        result.detail = arena_printf(arena, "at step %" PRIu64 ": %s", trial->steps + 1, result.detail);
    return result;
}

/* One diagnosis for all the kernels with the same cause, made when the first of them is reached. */
static void diagnose(struct arena *arena, const struct trial *trial, uint32_t first, struct smoke_report *report)
{
    const struct meaning *cause = cause_of(trial, first);
    const struct device *device = trial->device;
    string_list kernels = {0};
    for (uint32_t at = 0; cause->id && at < trial->troubles.count; at++) {
        if (cause_of(trial, at) == cause && at < first)
            return;
        if (cause_of(trial, at) == cause)
            LIST_PUSH(arena, kernels) = trial->kernels.items[at];
    }
    if (!kernels.count)
        return;
    const char *where = cause->outcome == SMOKE_SKIP ? ""
                        : trial->soak ? arena_printf(arena, " at step %" PRIu64 " of the soak", trial->steps + 1)
                                      : arena_printf(arena, " (%s)", text_join(arena, kernels, ", ", ", "));
    LIST_PUSH(arena, report->diagnoses) = (struct diagnosis){
        cause->id, cause->outcome == SMOKE_SKIP ? DIAGNOSIS_WARNING : DIAGNOSIS_ERROR, device->backend,
        arena_printf(arena, "%s (%s) %s%s.", device->label, device_title(arena, device), cause->what, where),
        cause->remedy};
}

void trial_judge(struct arena *arena, const struct trial *trial, struct smoke_report *report)
{
    for (uint32_t at = 0; at < trial->kernels.count; at++)
        LIST_PUSH(arena, report->results) = result_of(arena, trial, at);
    for (uint32_t at = 0; at < trial->troubles.count; at++)
        diagnose(arena, trial, at, report);
}
