/* installer.h - where a solution is not what would get installed. A package manager knows nothing of the machine, and a
 * build takes the machine's default toolkit and compiler. */
#ifndef GPUCOMPAT_SCENARIO_INSTALLER_H
#define GPUCOMPAT_SCENARIO_INSTALLER_H
#include "gpucompat/scenario/scenario.h"

/* The packages that an installer chooses and that the catalog binds, direct ones first. */
id_list packages_at_stake(struct arena *arena, const struct problem *problem);
/* Those of them that the installer would get wrong, and `pick` what it would take. A direct one stands for what it
 * brings along. */
id_list installer_mistakes(struct arena *arena, const struct problem *problem, const struct solution *solution,
                           enum preference preference, struct solution *pick);
/* Does the solution have a build of some package that is not the one that gets installed unasked? */
bool solution_has_other_build(struct arena *arena, const struct model *model, const struct problem *problem,
                              const struct solution *solution);
/* Does the solution take this release of a machine's component, though another is the default? */
bool release_leaves_default(const struct package *package, uint32_t release);
#endif
