/* resolve.h - solves a scenario, and explains the result. */
#ifndef GPUCOMPAT_QUERY_RESOLVE_H
#define GPUCOMPAT_QUERY_RESOLVE_H
#include "gpucompat/report/report.h"
#include "gpucompat/scenario/scenario.h"

enum detail {
    DETAIL_VERDICT = 0,
    DETAIL_HELD_BACK = 1,
    DETAIL_CONFLICTS = 2,
    DETAIL_FIXES = 4,
    DETAIL_FINDINGS = 8, /* the catalog's, and those of the evidence */
    DETAIL_LAG = 16,     /* the warnings of versions that are behind by breaking releases */
    DETAIL_ALL = 31,
};

/* A report, and what it was made from. On failure the report is NULL, and `err` is filled. */
struct resolution {
    const struct model *model;
    struct report *report;
};

/* Solves, verifies, and explains as much as `details` (a sum of `enum detail`) asks. */
struct resolution resolve_model(struct arena *arena, const struct model *model, unsigned details, struct error *err);
/* The same, after building the model. */
struct resolution resolve_scenario(struct arena *arena, const struct scenario *scenario, unsigned details,
                                   struct error *err);

/* Runs the quick kernels if there is a solution and the machine was probed, and updates the verdict. When judging what
 * is installed, only on the GPUs of the back ends that the project uses. */
bool resolution_smoke(struct arena *arena, struct resolution resolution, struct error *err);
#endif
