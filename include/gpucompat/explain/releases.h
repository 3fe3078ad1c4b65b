/* releases.h - which releases of one package a project could have, and what rules out the others. */
#ifndef GPUCOMPAT_EXPLAIN_RELEASES_H
#define GPUCOMPAT_EXPLAIN_RELEASES_H
#include "gpucompat/explain/conflict.h"

enum standing {
    STANDING_CHOSEN,
    STANDING_POSSIBLE,
    STANDING_YANKED,
    STANDING_RULED_OUT,
};

/* Neighbouring releases that fare alike. */
struct release_run {
    uint32_t first, last;
    enum standing standing;
    /* The package's own fact in the proof. Its `fact` is NO_ID if the proof does without the package. */
    struct link link;
};

typedef LIST(struct release_run) release_run_list;

/* Newest first. `solution` may be NULL. */
release_run_list releases_judge(struct arena *arena, const struct problem *problem, const struct solution *solution,
                                package_id id);
#endif
