/* proof.h - a short derivation that a minimal problem has no solution. Private to src/explain. */
#ifndef GPUCOMPAT_EXPLAIN_PROOF_H
#define GPUCOMPAT_EXPLAIN_PROOF_H
#include "gpucompat/explain/conflict.h"

/* Narrows a package by one of its facts. */
struct move {
    fact_id fact;
    package_id package;
};

enum proof_case {
    CASE_LOW,  /* the split package's states below the boundary */
    CASE_HIGH, /* the rest, with "not installed" */
    CASE_COUNT,
};

/* Moves that leave some package without a state, or that lead to two cases which each do. */
struct proof {
    LIST(struct move) moves;
    package_id split;
    uint32_t boundary;
    struct proof *cases[CASE_COUNT]; /* NULL if there is no split */
};

static inline bool proof_has_cases(const struct proof *proof)
{
    return proof->cases[CASE_LOW] != NULL;
}

/* Each `variant` takes the facts in another order. Returns whether other variants are worth trying. */
bool proof_find(struct arena *arena, const struct problem *problem, uint32_t variant, struct proof *out);

/* Applies a move to `sets`, laid out as in `struct domains`. `allowed` gets what the fact allows the package.
 * Returns whether that took any state away. */
bool move_apply(const struct problem *problem, struct move move, set_word *sets, set_word *allowed);
/* Keeps the split package within one case. Returns whether any state is left. */
bool proof_enter_case(const struct problem *problem, const struct proof *proof, enum proof_case which, set_word *sets);
/* New sets with every package's available states. */
set_word *proof_start(struct arena *arena, const struct problem *problem);
#endif
