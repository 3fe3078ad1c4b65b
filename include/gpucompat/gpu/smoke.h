/* smoke.h - runs small kernels on the devices of the probed machine, and checks what they compute. */
#ifndef GPUCOMPAT_GPU_SMOKE_H
#define GPUCOMPAT_GPU_SMOKE_H
#include "gpucompat/machine/machine.h"

enum smoke_outcome {
    SMOKE_PASS,
    SMOKE_SKIP, /* neither a pass nor a failure */
    SMOKE_FAIL,
    SMOKE_HANG,
    SMOKE_CRASH,
    SMOKE_LOST,
    SMOKE_OUTCOME_COUNT,
};

struct smoke_result {
    const struct device *device; /* in the machine; it gives the back end */
    const char *kernel;
    enum smoke_outcome outcome;
    const char *detail; /* NULL only for a pass */
    uint64_t steps;     /* of a soak: how many were verified */
};

struct smoke_report {
    LIST(struct smoke_result) results; /* by device, then by kernel; empty if there is no GPU */
    diagnosis_list diagnoses;          /* of the run; those of the probe stay in the machine */
};

/* {0} asks for the quick suite on every device. */
struct smoke_options {
    string_list devices;          /* as --device takes them */
    string_list kernels;          /* names */
    uint64_t soak_steps, soak_ms; /* if one is set, the diffusion kernel runs for that long instead */
    uint64_t timeout_ms;          /* how long a device may stay silent; 0 for the default */
    /* Told the steps that the slowest device of a soak has verified, and the share of the soak that is done. */
    void (*progress)(void *context, uint64_t steps, double share);
    void *context;
};

/* Fails only if the options name no such device or kernel, or no process can be started. */
bool smoke_run(struct arena *arena, char *const *environment, const struct machine *machine,
               const struct smoke_options *options, struct smoke_report *out, struct error *err);

/* Whether a device of that back end failed, hung, crashed or was lost. */
bool smoke_failed(const struct smoke_report *report, enum backend backend);
/* Whether a device of that back end passed `kernel` ("fp64", "fp16") or, if that is NULL, any that runs code on
 * the device. */
bool smoke_passed(const struct smoke_report *report, enum backend backend, const char *kernel);
/* "pass", "skip", "fail", "hang", "crash" or "lost". */
const char *smoke_outcome_name(enum smoke_outcome outcome);
#endif
