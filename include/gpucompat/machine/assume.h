/* assume.h - machines as they would be with another toolkit or driver. */
#ifndef GPUCOMPAT_MACHINE_ASSUME_H
#define GPUCOMPAT_MACHINE_ASSUME_H
#include "gpucompat/machine/machine.h"

/* Applies each NAME@VERSION to a copy of every machine; with no machine, to one of which nothing else is known.
 * NAME is a driver (nvidia, amdgpu, level-zero), a name of `installed`, or a back end for its toolkit. */
bool machines_assume(struct arena *arena, machine_list *machines, string_list assumptions, struct error *err);
/* The profile's name for what the user called `name`. */
const char *assumed_name(const char *name);
/* Does the fact come from an assumption, and not from a probe or a profile? */
bool is_assumed(struct machine_source source);
#endif
