/* probe.h - describes the machine that the program runs on. */
#ifndef GPUCOMPAT_GPU_PROBE_H
#define GPUCOMPAT_GPU_PROBE_H
#include "gpucompat/machine/machine.h"

struct probe_options {
    uint64_t timeout_ms; /* how long a vendor library may stay silent; 0 for the default */
    bool every_vendor;   /* load a vendor's libraries even where nothing suggests its hardware */
    bool devices_only;   /* leave toolkits and compilers unknown */
};

/* Fails only if no process can be started. */
bool probe_machine(struct arena *arena, char *const *environment, struct probe_options options, struct machine *out,
                   struct error *err);

/* A report without the user's home folder, the user's name in paths, or the serial numbers (UUIDs) of GPUs. */
const char *probe_redact(struct arena *arena, char *const *environment, const char *report);
#endif
