/* relax.h - finds few facts that must give way for a problem to have a solution. Private to src/explain. */
#ifndef GPUCOMPAT_EXPLAIN_RELAX_H
#define GPUCOMPAT_EXPLAIN_RELAX_H
#include "gpucompat/explain/change.h"
#include "gpucompat/solve/solve.h"

/* One fact giving way, in one of the ways CHANGE_BOUND, CHANGE_UNPIN, CHANGE_DROP and CHANGE_UPSTREAM. */
struct easing {
    enum change_kind kind;
    fact_id fact;
};

typedef LIST(struct easing) easing_list;

#define KIND_BIT(kind) (1U << (kind))
#define OWN_BOUNDS (KIND_BIT(CHANGE_BOUND) | KIND_BIT(CHANGE_UNPIN))

struct relaxation {
    easing_list easings;
    const struct problem *problem; /* with them applied */
    struct solution solution;
    bool first_was_enough;
};

/* Can the fact give way like that? An upstream bound can if the owner's newest release excludes newer targets. */
bool easing_applies(const struct problem *problem, struct easing easing);
/* Does the bound exclude releases above all that it admits? Those are the bounds that go stale. */
bool easing_lifts_ceiling(const struct problem *problem, struct easing easing);

/* Starts from `seeds`, adds easings of the `kinds` while there is no solution, never of a fact in `spared`, and then
 * takes back all that are not needed. False if that leads nowhere. */
bool relax(struct arena *arena, const struct problem *problem, easing_list seeds, unsigned kinds, id_list spared,
           struct relaxation *out);

/* The relaxed problem, with each eased native package held to the nearest release that works. Such libraries make no
 * promise of compatibility between releases, so the smallest step is the safest. */
const struct problem *relaxation_nearest(struct arena *arena, const struct problem *original,
                                         const struct relaxation *relaxed);

/* The easing as a change. With a solution of the relaxed problem, it has the version that it must admit. */
struct change easing_change(const struct problem *problem, struct easing easing, const struct solution *solution);
#endif
