/* change.h - a what-if, and the workshop that carries it out on the project's files or the machine. */
#ifndef GPUCOMPAT_EXPLAIN_CHANGE_H
#define GPUCOMPAT_EXPLAIN_CHANGE_H
#include "gpucompat/base/draft.h"
#include "gpucompat/model/finding.h"

enum change_kind {
    CHANGE_JULIA,   /* use Julia `version` */
    CHANGE_MACHINE, /* install or use `version` of a driver or toolkit */
    CHANGE_SETTING, /* make the preferences of `package` choose the toolkit `version` */
    CHANGE_VERSION, /* give a checkout the number `version` */
    CHANGE_FREE,    /* leave a checkout for the registered `version` */
    CHANGE_STEER,   /* bound a package so that its installer takes `version`, which suits the machine */
    CHANGE_BOUND,   /* make the bound at `place` admit `version` */
    CHANGE_UNPIN,
    CHANGE_DROP,     /* remove the requirement at `place` */
    CHANGE_UPSTREAM, /* `owner` at `owner_version` would have to accept `version` */
};

/* Names packages by name, since each trial numbers them anew. */
struct change {
    enum change_kind kind;
    const char *package;
    const char *version; /* NULL while it is still open */
    const char *owner, *owner_version;
    struct place place;
    const char *before; /* the bound, version or folder until now */
    const char *after;  /* the text that the workshop wrote in its place; for a machine, the nodes */
    bool replaces;      /* the old bound is not worth keeping; for a machine, the version is installed already */
    bool onwards;       /* every later version that is known works too */
    bool lowers;        /* it admits something older than before */
    bool on_machine;    /* the bound is on Julia or on something that a machine has installed */
    bool is_native;     /* it steers a package that Pkg does not install */
};

typedef LIST(struct change) change_list;

/* Does one of them give the machine another version of that part? */
bool changes_replace_part(change_list changes, const char *name);

struct edit {
    const char *file, *key;
    const char *value; /* NULL to remove the key */
};

struct trial {
    const struct problem *problem;
    void *model; /* the workshop's own; NULL if the problem is a copy of the original */
    LIST(struct edit) edits;
    draft_list drafts; /* the files with those edits */
};

struct fix;

struct workshop {
    void *context;
    /* Carries out the changes, other than upstream ones, and fills in their `after`. False if they cannot be made. */
    bool (*apply)(void *context, struct arena *arena, change_list changes, struct trial *out);
    /* The versions worth trying in a change of that kind to that package, best first. */
    string_list (*candidates)(void *context, struct arena *arena, enum change_kind kind, const struct package *package);
    /* The id of a known defect that this package would have in this solution, and a newer one would not; or NULL. */
    const char *(*defect)(void *context, struct arena *arena, const struct trial *trial,
                          const struct solution *solution, package_id package);
    /* Adds the changes without which a fix's solution is not what gets installed. False if there are none that do. */
    bool (*complete)(void *context, struct arena *arena, struct fix *fix);
    /* Fills in what the user must know of a complete fix: its `warning`, and `needs_update`. */
    void (*review)(void *context, struct arena *arena, struct fix *fix);
};
#endif
