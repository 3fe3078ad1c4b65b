/* difference.h - how two solutions differ, and what in their problems is responsible. */
#ifndef GPUCOMPAT_EXPLAIN_DIFFERENCE_H
#define GPUCOMPAT_EXPLAIN_DIFFERENCE_H
#include "gpucompat/model/problem.h"

enum responsible {
    BY_NOTHING_KNOWN,
    BY_NEW_RELEASE,  /* the later version did not exist before */
    BY_YANK,         /* the earlier version is yanked now */
    BY_WITHDRAWAL,   /* the earlier version is not listed any more */
    BY_EDITED_BOUND, /* the same release of `owner` says something else of `target` */
    BY_NEIGHBOUR,    /* `owner` at `owner_version`, bound `bound_after`, came or went with another change */
};

struct difference {
    const char *name;
    const char *before, *after; /* versions; NULL where it is not installed */
    bool direct, fell;
    enum responsible responsible;
    const char *owner, *owner_version, *target;
    const char *bound_before, *bound_after; /* NULL where there is no such dependency */
    bool owner_is_new;                      /* that release of the owner did not exist before */
};

typedef LIST(struct difference) difference_list;

/* A problem, and its solution or NULL if it has none. */
struct solved {
    const struct problem *problem;
    const struct solution *solution;
};

/* With two solutions: each package that differs, standard libraries apart. With one: each of its packages that the
 * other problem would not allow, with no version on the side that has no solution. */
difference_list differences_find(struct arena *arena, struct solved before, struct solved after);
#endif
