/* gaps.h - which back ends a project's dependencies have code for. Private to src/query. */
#ifndef GPUCOMPAT_QUERY_GAPS_H
#define GPUCOMPAT_QUERY_GAPS_H
#include "gpucompat/ecosystem/ecosystem.h"
#include "gpucompat/report/matrix.h"

struct gap_finder {
    struct arena *arena;
    const struct ecosystem *ecosystem; /* it has packages for back ends */
    LIST(struct gap) support;          /* of each direct dependency */
};

/* Notes of each direct dependency whether the newest release that the project allows names this back end. Keeps
 * nothing of the problem. */
void gaps_note(struct gap_finder *finder, const struct problem *problem, const struct backend_package *backend);
/* Gives the matrix those that name some back ends and not others. */
void gaps_finish(const struct gap_finder *finder, struct matrix *matrix);
#endif
