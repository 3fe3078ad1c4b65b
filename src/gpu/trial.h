/* trial.h - the kernels' course on one device, and the verdict on it. */
#ifndef GPUCOMPAT_GPU_TRIAL_H
#define GPUCOMPAT_GPU_TRIAL_H
#include "client.h"
#include "gpucompat/gpu/smoke.h"

struct trial {
    const struct device *device;
    string_list kernels;
    LIST(struct trouble) troubles; /* one for each kernel that was tried, from the first on */
    const char *stopped;           /* why the rest were not */
    bool soak;
    uint64_t steps; /* that a soak has verified */
};

/* Adds the trial's results and diagnoses to the report. */
void trial_judge(struct arena *arena, const struct trial *trial, struct smoke_report *report);
#endif
