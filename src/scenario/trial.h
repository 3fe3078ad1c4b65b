/* trial.h - the steps of trying a fix. Private to src/scenario. */
#ifndef GPUCOMPAT_SCENARIO_TRIAL_H
#define GPUCOMPAT_SCENARIO_TRIAL_H
#include "gpucompat/scenario/installer.h"

/* What a machine has of a driver or component, the default first. */
string_list versions_on(struct arena *arena, const struct machine *machine, const char *name);
/* The versions worth trying in a change of that kind to that package, best first. */
string_list candidates_find(struct arena *arena, const struct model *model, enum change_kind kind,
                            const struct package *package);

/* These add the changes without which a fix's solution is not what gets installed. The latter fails if none will do.
 * `model` is that of the fix's trial. */
void fix_add_defaults(struct arena *arena, const struct problem *problem, const struct solution *solution,
                      change_list *changes);
bool fix_add_bounds(struct arena *arena, const struct fix_hooks *hooks, const struct model *model, struct fix *fix);
#endif
