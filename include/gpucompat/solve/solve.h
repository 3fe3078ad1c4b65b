/* solve.h - finds the best choice of versions for a problem, or a part of it that has none. */
#ifndef GPUCOMPAT_SOLVE_SOLVE_H
#define GPUCOMPAT_SOLVE_SOLVE_H
#include "gpucompat/solve/propagate.h"

enum preference {
    PREFER_LOCKED, /* the lock file's versions where they still fit, else the newest */
    PREFER_NEWEST,
    PREFER_OLDEST,
};

/* Reads "locked", "newest" or "oldest". */
bool preference_parse(const char *word, enum preference *out);

/* The best solution, in `arena`, or false if there is none. The same problem always gives the same one. */
bool solve_best(struct arena *arena, const struct problem *problem, enum preference preference, struct solution *out);

/* A good solution, found faster: the leading packages are taken greedily and nothing is improved. If there is none,
 * `core` gets an unsatisfiable core, which need not be minimal. `out` and `core` may be NULL. */
bool solve_any(struct arena *arena, const struct problem *problem, struct solution *out, id_list *core);
/* The same within propagated `domains`. `out` must have room for the solution. */
bool solve_within(const struct domains *domains, const struct solution *out);
/* Does propagation alone show that there is no solution? If so, `core` gets the facts that it used. */
bool solve_refutes(struct arena *arena, const struct problem *problem, id_list *core);

/* Checks a solution against every fact as written, and that it installs nothing unneeded. A failure is a fault in the
 * solver, and so a system error. */
bool solve_verify(const struct problem *problem, const struct solution *solution, struct error *err);
#endif
