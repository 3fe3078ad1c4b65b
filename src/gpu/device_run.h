/* device_run.h - what happened when the kernels ran on one device, and the report on it. */
#ifndef GPUCOMPAT_GPU_DEVICE_RUN_H
#define GPUCOMPAT_GPU_DEVICE_RUN_H
#include "client.h"
#include "gpucompat/gpu/smoke.h"

struct device_run {
    const struct device *device;
    string_list kernels;
    LIST(struct gpu_error) errors; /* one for each kernel that was tried, from the first on */
    const char *stopped;           /* why the rest were not */
    bool soak;
    uint64_t steps; /* that a soak has verified */
};

/* Adds the run's results and diagnoses to the report. */
void device_run_report(struct arena *arena, const struct device_run *run, struct smoke_report *report);
#endif
