/* held_back.h - why a solution has a package below its newest release. */
#ifndef GPUCOMPAT_EXPLAIN_HELD_BACK_H
#define GPUCOMPAT_EXPLAIN_HELD_BACK_H
#include "gpucompat/explain/conflict.h"

enum hold {
    HOLD_BOUND,     /* the chain ends at something that cannot change */
    HOLD_TRADE,     /* it could rise, but then the chain's last package would have to fall */
    HOLD_LOCK_FILE, /* an update would raise it */
    HOLD_SEARCH,    /* no single chain shows it */
};

/* A bound that keeps `release` of `package` out: its own on another package, or another's on it. */
struct hop {
    package_id package;
    uint32_t release;
    struct link link;
};

struct held_back {
    package_id package;
    enum hold hold;
    uint32_t reachable; /* what an update would give */
    LIST(struct hop) hops;
    package_id last;    /* where the hops end */
    id_list path;       /* the facts by which the project needs `last`, from it upwards */
    bool path_has_gap;  /* it is very long, and what comes before its last fact is left out */
    id_list by;         /* the packages along the way */
    bool within_compat; /* a newer release is allowed by the project's own bound and by the language */
};

typedef LIST(struct held_back) held_back_list;

/* A number for the root cause, which packages that are held by the same one share. 0 if it has none to show. */
uint32_t held_back_root(const struct problem *problem, const struct held_back *held);
/* Is it a prebuilt binary whose newer releases are made for another version of the language? */
bool held_back_is_tied_to_language(const struct problem *problem, const struct held_back *held);

/* Each registry package that is below its newest release, direct ones first, then by name. `locked` says that the
 * solution kept the lock file's versions. */
held_back_list held_back_find(struct arena *arena, const struct problem *problem, const struct solution *solution,
                              bool locked);
#endif
