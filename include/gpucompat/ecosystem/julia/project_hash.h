/* project_hash.h - the digest by which Pkg tells that a manifest was resolved for the project as it is now. */
#ifndef GPUCOMPAT_ECOSYSTEM_JULIA_PROJECT_HASH_H
#define GPUCOMPAT_ECOSYSTEM_JULIA_PROJECT_HASH_H
#include "gpucompat/ecosystem/julia/project.h"

/* What that Julia writes as `project_hash`, for an environment that was loaded for it: 40 lower-case digits.
 * NULL before Julia 1.8, which has no such key, and for an environment without a project. */
const char *project_hash(struct arena *arena, const struct julia_environment *environment, struct triple julia);
#endif
