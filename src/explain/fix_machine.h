/* fix_machine.h - fixes that replace parts of a machine. Private to src/explain. */
#ifndef GPUCOMPAT_EXPLAIN_FIX_MACHINE_H
#define GPUCOMPAT_EXPLAIN_FIX_MACHINE_H
#include "gpucompat/explain/fix.h"

/* A change of that kind to a package whose version the solver may not choose. Its new version is still open. */
struct change change_to(enum change_kind kind, const struct package *package);
/* Finds other versions of the machine's parts that together end every conflict. `out` gets no solution yet. */
bool fix_by_parts(struct arena *arena, conflict_list conflicts, const struct fix_hooks *hooks, struct fix *out);
#endif
