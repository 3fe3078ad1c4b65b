/* fix.h - changes that make a problem solvable, each proved by solving again. */
#ifndef GPUCOMPAT_EXPLAIN_FIX_H
#define GPUCOMPAT_EXPLAIN_FIX_H
#include "gpucompat/explain/change.h"
#include "gpucompat/explain/conflict.h"

enum fix_kind {
    FIX_PROJECT, /* edits only the user's files */
    FIX_LANGUAGE,
    FIX_MACHINE,
    FIX_UPSTREAM,
};

struct outcome {
    const char *name, *version;
    const char *newest;
    bool involved;      /* in a conflict */
    bool is_news;       /* neither what is installed already, nor what the fix itself says to install */
    bool ancient;       /* several breaking releases behind what the project allows */
    const char *defect; /* the id of a known defect of this version, or NULL */
};

struct fix {
    enum fix_kind kind;
    change_list changes;
    struct trial trial; /* the changed problem, and the edits that make it */
    struct solution solution;
    LIST(struct outcome) outcomes; /* the conflicts' packages, then the other direct ones */
    bool drops, leaves_checkout, poor;
    bool weakens;        /* it gives up something that the project asked for, to suit the machine */
    const char *warning; /* the id of a finding that the changes would bring about, or NULL */
    const char *command; /* what to run after it; may be NULL */
    const char *update;  /* the command that renews the lock file, if that lacks its solution; else NULL */
};

/* May it be applied without the user choosing it? */
bool fix_is_safe(const struct fix *fix);

struct fixes {
    LIST(struct fix) ranked;
    change_list dead_ends; /* obvious changes that do not work alone */
};

struct fixes fixes_find(struct arena *arena, const struct problem *problem, conflict_list conflicts,
                        enum preference preference, const struct fix_hooks *hooks);
/* Has the hooks complete and review a fix that has its solution, and solves again if that added changes. */
bool fix_settle(struct arena *arena, struct fix *fix, enum preference preference, const struct fix_hooks *hooks);
/* Fills in each fix's kind, outcomes and flags, and puts the best first. Leaves out those with a warning, if another
 * will do. */
void fixes_rank(struct arena *arena, struct fixes *fixes, conflict_list conflicts, const struct fix_hooks *hooks);
#endif
