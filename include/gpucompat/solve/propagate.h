/* propagate.h - arc consistency: narrows each package's states by the facts, until no fact rules out any more. */
#ifndef GPUCOMPAT_SOLVE_PROPAGATE_H
#define GPUCOMPAT_SOLVE_PROPAGATE_H
#include "gpucompat/model/problem.h"

/* One narrowing. If the package owns the fact, some of its versions had a need that could not be met. If it is the
 * target, no state left to the owner allowed them. */
struct step {
    package_id package;
    fact_id fact;         /* NO_ID for a choice made by the caller */
    uint32_t previous;    /* the package's step before this one, or NO_ID */
    uint32_t basis;       /* the latest step of the fact's other package at the time, or NO_ID */
    const set_word *left; /* the package's states afterwards */
};

struct trace {
    struct arena *arena;
    LIST(struct step) steps;
    uint32_t *latest; /* for each package its last step, or NO_ID */
};

/* The states that are still open to each package. */
struct domains {
    const struct problem *problem;
    set_word *sets;
    package_id emptied;  /* the package that has no state left, or NO_ID */
    struct trace *trace; /* NULL unless steps are recorded */
    struct worklist *pending;
};

/* Every available state, not yet propagated. With `traced`, steps are recorded. */
struct domains domains_start(struct arena *arena, const struct problem *problem, bool traced);
/* A copy, with a trace of its own if `from` has one. Nothing may be waiting to be propagated. */
struct domains domains_copy(struct arena *arena, const struct domains *from);
struct domains domains_copy_untraced(struct arena *arena, const struct domains *from);
/* Makes `to`, an untraced copy, equal to `from` again. */
void domains_assign(struct domains *to, const struct domains *from);

static inline set_word *domains_of(const struct domains *domains, package_id id)
{
    return domains->sets + problem_package(domains->problem, id)->offset;
}

static inline bool domains_require(const struct domains *domains, package_id id)
{
    return !set_has(domains_of(domains, id), problem_package(domains->problem, id)->count);
}

/* Keeps only the states in `keep`, or only the one state. Other packages are narrowed at the next propagation. */
void domains_restrict(struct domains *domains, package_id id, const set_word *keep);
void domains_choose(struct domains *domains, package_id id, uint32_t state);
/* Has the next propagation apply a fact that has become stricter. */
void domains_revisit(struct domains *domains, const struct fact *fact);
/* Returns false if a package is left without a state. True does not prove that there is a solution. */
bool domains_propagate(struct domains *domains);

/* The states of package `id`, which is at one end of `fact`, that go with some state in `other` at its other end. */
void fact_support(const struct problem *problem, const struct fact *fact, package_id id, const set_word *other,
                  set_word *out);

/* The step that took `state` from the package, or NO_ID if none did. */
uint32_t trace_remover(const struct domains *domains, package_id id, uint32_t state);
#endif
