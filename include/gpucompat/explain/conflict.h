/* conflict.h - why a problem has no solution, as data: minimal sets of facts, their proofs, and their causes. */
#ifndef GPUCOMPAT_EXPLAIN_CONFLICT_H
#define GPUCOMPAT_EXPLAIN_CONFLICT_H
#include "gpucompat/solve/solve.h"

enum branch_kind {
    BRANCH_LOG,       /* starts what is known of a package; `states` is what it could be until now */
    BRANCH_MORE,      /* the same, for a package whose log began further up */
    BRANCH_SEE_ABOVE, /* the package's log, further up, has all that is needed */
    BRANCH_GIVEN,     /* a whole log in one line: `states`, after one requirement (`fact`) or none (NO_ID) */
    BRANCH_STEP,      /* `fact` allows the package only `allowed`, which leaves `states` */
    BRANCH_CASE,      /* supposes the package to be in `states`; its cases together cover all that was left */
};

/* A line of a derivation tree. Each step follows from its fact and from the log of the fact's other package. */
struct branch {
    enum branch_kind kind;
    package_id package;
    fact_id fact;
    const set_word *before, *allowed, *states;
    LIST(struct branch *) children;
};

/* A version's bound on the next package of a chain. */
struct link {
    fact_id fact;
    uint32_t release; /* of the fact's owner */
    uint32_t rule;
};

/* From one of the user's requirements down to a bound. */
typedef LIST(struct link) chain;

/* What goes wrong when each package takes the newest release that it may: the chains end in bounds on one package
 * that no release of it meets together. With one chain, that bound alone admits nothing. */
struct clash {
    package_id package;
    LIST(chain) chains; /* the one that asks for the oldest comes first */
    uint32_t taken;     /* its release, if that was settled before the one chain came back to it; else NO_ID */
};

enum culprit {
    CULPRIT_STALE_BOUND, /* `link` excludes newer releases of its target */
    CULPRIT_PIN,
    CULPRIT_CYCLE,
    CULPRIT_LANGUAGE_TOO_OLD,
    CULPRIT_LANGUAGE_TOO_NEW,
    CULPRIT_STDLIB,
    CULPRIT_CHECKOUT, /* its version is not what the user's own bound asks for */
    CULPRIT_YANK,
    CULPRIT_NO_RELEASE,
    CULPRIT_MACHINE,
};

struct cause {
    const struct problem *problem; /* the conflict's, less the user's bounds that play no part */
    struct clash first;
    struct clash second; /* the clash that older releases lead to; no chains if none is on another package */
    enum culprit culprit;
    struct link link;
    id_list cycle;      /* ends with the package that is being developed; in a true cycle, also starts with it */
    struct place place; /* the user's line that is most to blame */
};

/* A minimal unsatisfiable core: facts that cannot hold together, though any fewer can. All ids but `facts` are those of
 * `problem`. */
struct conflict {
    id_list facts;                 /* as the whole problem numbers them */
    const struct problem *problem; /* of just those facts, in that order */
    const struct branch *tree;
    struct cause cause;
};

typedef LIST(struct conflict) conflict_list;

/* Conflicts that share none of the user's requirements, such that without those the rest has a solution. */
conflict_list conflicts_find(struct arena *arena, const struct problem *problem);

/* The steps by which conflicts_find() makes one conflict. The problem must have no solution. */
id_list conflict_minimal_facts(struct arena *arena, const struct problem *problem);
const struct branch *conflict_tree(struct arena *arena, const struct problem *minimal);
struct cause conflict_cause(struct arena *arena, const struct problem *facts);

/* The lines that a branch and all below it take. */
uint32_t branch_lines(const struct branch *branch);
#endif
