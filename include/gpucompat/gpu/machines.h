/* machines.h - the machines that a command is about: this one, or profiles. */
#ifndef GPUCOMPAT_GPU_MACHINES_H
#define GPUCOMPAT_GPU_MACHINES_H
#include "gpucompat/machine/machine.h"

/* The machines that the values of --machine name: profiles, folders of *.yaml and *.yml, or "none", which gives an
 * empty list. With no values, this machine is probed. A GPU that is absent or broken is data, never a failure. */
bool machines_load(struct arena *arena, char *const *environment, string_list values, uint64_t timeout_ms,
                   machine_list *out, struct error *err);
#endif
