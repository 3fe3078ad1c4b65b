/* change.h - a what-if, and the hooks that carry it out on the project's files or the machine. */
#ifndef GPUCOMPAT_EXPLAIN_CHANGE_H
#define GPUCOMPAT_EXPLAIN_CHANGE_H
#include "gpucompat/base/draft.h"
#include "gpucompat/model/finding.h"

enum change_kind {
    CHANGE_LANGUAGE, /* use `version` of the language */
    CHANGE_MACHINE,  /* install or use `version` of a driver or toolkit */
    CHANGE_SETTING,  /* make the preferences of `package` choose the toolkit `version` */
    CHANGE_VERSION,  /* give a checkout the number `version` */
    CHANGE_FREE,     /* leave a checkout for the registered `version` */
    CHANGE_NARROW,   /* bound a package so that its installer takes `version`, which suits the machine */
    CHANGE_BOUND,    /* make the bound at `place` admit `version` */
    CHANGE_UNPIN,
    CHANGE_DROP,     /* remove the requirement at `place` */
    CHANGE_UPSTREAM, /* `owner` at `owner_version` would have to accept `version` */
};

/* Names packages by name, since each trial numbers them anew. */
struct change {
    enum change_kind kind;
    const char *package;
    const struct package_traits *traits; /* of that package */
    const char *version;                 /* NULL while it is still open */
    const char *owner, *owner_version;
    struct place place;
    const char *before;  /* what it replaces: a bound, a version or a folder */
    string_list only_on; /* the names of the machines that may change; empty if any may */

    bool drops_old_bound; /* the old bound is not worth keeping beside the new one */
    bool lowers;          /* it admits something older than before */
    bool on_machine;      /* the bound is on the language, or on something that a machine has installed */
    bool onwards;         /* every later version that is known works too */

    /* Filled in when it is carried out. Only CHANGE_NARROW comes with its `after`, which says what to write. */
    const char *after; /* the text that the file has in the end */
    const char *nodes; /* the machines that change */
    uint32_t node_count;
    bool is_installed; /* they all have that version already, though not as their default */
    bool is_listed;    /* the project named the package already */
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
    const void *model; /* the hooks' own; NULL if the problem is a copy of the original */
    LIST(struct edit) edits;
    draft_list drafts; /* the files with those edits */
};

struct fix;

struct fix_hooks {
    const void *context;
    /* Carries out the changes, other than upstream ones, and completes them. False if they cannot be made. */
    bool (*apply)(const void *context, struct arena *arena, change_list changes, struct trial *out);
    /* The versions worth trying in a change of that kind to that package, best first. */
    string_list (*candidates)(const void *context, struct arena *arena, enum change_kind kind,
                              const struct package *package);
    /* The id of a known defect that this package would have in this solution, and a newer one would not; or NULL. */
    const char *(*defect)(const void *context, struct arena *arena, const struct trial *trial,
                          const struct solution *solution, package_id package);
    /* Adds the changes without which a fix's solution is not what gets installed. False if there are none that do. */
    bool (*complete)(const void *context, struct arena *arena, struct fix *fix);
    /* Fills in what the user must know of a complete fix: its `warning`, and `update`. */
    void (*review)(const void *context, struct arena *arena, struct fix *fix);
};
#endif
