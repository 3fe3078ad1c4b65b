/* relax.h - finds few facts that must give way for a problem to have a solution. Private to src/explain. */
#ifndef GPUCOMPAT_EXPLAIN_RELAX_H
#define GPUCOMPAT_EXPLAIN_RELAX_H
#include "gpucompat/explain/change.h"
#include "gpucompat/solve/solve.h"

/* One fact giving way, in one of the ways CHANGE_BOUND, CHANGE_UNPIN, CHANGE_DROP and CHANGE_UPSTREAM. */
struct relaxation {
    enum change_kind kind;
    fact_id fact;
};

typedef LIST(struct relaxation) relaxation_list;

#define KIND_BIT(kind) (1U << (kind))
#define OWN_BOUNDS (KIND_BIT(CHANGE_BOUND) | KIND_BIT(CHANGE_UNPIN))

struct relaxed_problem {
    relaxation_list relaxations;
    const struct problem *problem; /* with them applied */
    struct solution solution;
    bool first_was_enough; /* the seeds alone gave a solution */
};

/* Can the fact give way like that? An upstream bound can if the owner's newest release excludes newer targets. */
bool relaxation_applies(const struct problem *problem, struct relaxation relaxation);
/* Does the bound exclude releases above all that it admits? Those are the bounds that go stale. */
bool relaxation_lifts_ceiling(const struct problem *problem, struct relaxation relaxation);

/* Starts from `seeds`, adds relaxations of the `kinds` while there is no solution, never of a fact in `hard`, and
 * then takes back all that are not needed. False if that leads nowhere. */
bool relax(struct arena *arena, const struct problem *problem, relaxation_list seeds, unsigned kinds, id_list hard,
           struct relaxed_problem *out);

/* The relaxed problem, with each package that makes no promise of compatibility held to the nearest release that
 * works. For those, the smallest step is the safest. */
const struct problem *relaxed_nearest(struct arena *arena, const struct problem *original,
                                      const struct relaxed_problem *relaxed);

/* The relaxation as a change. With a solution of the relaxed problem, it has the version that it must admit. */
struct change relaxation_change(const struct problem *problem, struct relaxation relaxation,
                                const struct solution *solution);
#endif
