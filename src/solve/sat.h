/* sat.h - the search that propagation leaves over: pruning, then libsolv. Private to src/solve. */
#ifndef GPUCOMPAT_SOLVE_SAT_H
#define GPUCOMPAT_SOLVE_SAT_H
#include "gpucompat/solve/propagate.h"

/* The most preferred release in `set`, or SET_NONE. */
static inline uint32_t best_release(const struct package *package, const set_word *set, bool oldest)
{
    const uint32_t best = oldest ? set_next(set, package->words, 0) : set_previous(set, package->count);
    return best == package->count ? SET_NONE : best;
}

/* Gives each of `packages` that is required, in turn, the best release that propagation does not refute. Failure proves
 * nothing, since an earlier choice may be to blame. `checkpoint` is a copy to work in. */
bool dive(struct domains *domains, struct domains *checkpoint, id_list packages, bool oldest);

/* Makes absent each package that no remaining version needs. Returns the others, each after one that needs it. */
id_list prune_unneeded(struct arena *arena, struct domains *domains);

/* Does that, and drops each version that a more preferred one could replace in any solution. `domains` must be
 * propagated, and stays so. What is dropped is dropped for these states and this preference only. */
id_list prune(struct arena *arena, struct domains *domains, bool oldest);

/* Finds a solution within propagated `domains`, with nothing unneeded in it. If there is none, marks in `involved`
 * the packages that the proof mentions. `out` and `involved` may be NULL. */
bool sat_solve(const struct domains *domains, bool oldest, const struct solution *out, bool *involved);
#endif
