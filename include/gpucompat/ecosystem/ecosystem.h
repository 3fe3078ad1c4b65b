/* ecosystem.h - the table of ecosystems. docs/architecture.md says how to add one.
 *
 * A hook that returns false has filled `err`. Each finds its own part of the project with project_part(). */
#ifndef GPUCOMPAT_ECOSYSTEM_ECOSYSTEM_H
#define GPUCOMPAT_ECOSYSTEM_ECOSYSTEM_H
#include "gpucompat/ecosystem/project.h"
#include "gpucompat/index/closure.h"

/* For an ecosystem whose projects are solved for one version of a language. */
struct language_hooks {
    const char *name; /* as a package */
    bool (*check_version)(const char *version, struct error *err);
    /* These set the project's language: to the version that is `asked` or, if that is NULL, to the one that would be
     * used on those machines; and to a version that was chosen as `from` says. */
    bool (*choose)(struct arena *arena, struct project *project, machine_list machines, const char *asked,
                   struct error *err);
    bool (*use)(struct arena *arena, struct project *project, const char *version, const char *from, struct error *err);
    /* The versions worth trying for this project, oldest first. */
    string_list (*versions)(struct arena *arena, const struct contents *contents);
    /* The oldest of them that the project allows; NULL unless that is of an earlier series than the one in use. */
    const char *(*oldest_allowed)(struct arena *arena, const struct contents *contents);
    /* Does `other`, the same files as another version reads them, pass over something that `contents` obeys? */
    bool (*obeys_less)(const struct contents *contents, const struct contents *other);
};

/* For an ecosystem that has lock files. */
struct lock_hooks {
    const char *precondition; /* what --write needs of a project, for the error */
    /* Holds each package of an unfinished problem to its entry. */
    void (*hold)(struct arena *arena, struct contents *contents, struct problem *problem);
    /* What is stale or invalid in a lock file whose versions do fit together. */
    finding_list (*audit)(struct arena *arena, const struct contents *contents, const struct problem *problem,
                          const struct solution *solution);
    /* Where the package's version is locked. No file if it has no entry, and no line if that has no version. */
    struct place (*place_of)(const struct contents *contents, const struct package *package);
    /* See contents_write_lock(). */
    bool (*write)(struct arena *arena, const struct contents *contents, const struct request *request,
                  const struct problem *problem, const struct solution *solution, struct finding *said,
                  struct error *err);
};

/* What the shell's commands do to the project's files. Any may be NULL. */
struct command_hooks {
    bool (*add)(struct editor *editor, const struct requirement *requirement);
    bool (*remove)(struct editor *editor, const char *name);
    /* `checkout` is NULL for the project's own bound. "" removes the bound. */
    bool (*set_bound)(struct editor *editor, const char *checkout, const char *name, const char *bound);
    bool (*pin)(struct editor *editor, const struct package *package, uint32_t release);
    /* `typed` is the folder as the user wrote it. */
    bool (*develop)(struct editor *editor, const char *folder, const char *typed);
};

/* The package by which a project gets a back end. */
struct backend_package {
    const char *backend; /* as in --backend */
    const char *package;
    const char *core; /* a part of it that others may depend on alone; may be NULL */
};

/* Is that the package, or its core? */
bool backend_package_is(const struct backend_package *row, const char *name);

enum file_role {
    FILE_FOREIGN,
    FILE_PROJECT,
    FILE_COMPANION, /* such as a lock file: it stands for the project beside it */
};

/* Goes through the names that packages have. */
struct name_search {
    void (*visit)(struct name_search *search, const char *name, struct package_key key);
    bool skips_project; /* only what is published counts */
    uint32_t matches;   /* so far */

    /* Private. */
    struct suggestion near;
    int (*compare)(const char *a, const char *b);
    struct package_key keys[2];
    const char *names[2];
};

struct ecosystem {
    const struct package_traits *traits;
    const char *file_name; /* of its projects */

    /* Reads the files through the project's drafts, and returns the part's `loaded`. NULL on failure. */
    void *(*load)(struct arena *arena, struct contents *contents, struct error *err);
    /* Carries out a change to its files, and completes it. */
    bool (*edit)(struct editor *editor, struct change *change);

    /* All that follows may be NULL. */

    /* The problem is built in this order. The requirements by name come after the direct packages, and after their
     * facts. What the registries say comes last. */
    bool (*add_direct_packages)(struct closure *closure, struct contents *contents);
    bool (*add_other_packages)(struct closure *closure, struct contents *contents);
    bool (*add_direct_facts)(struct closure *closure, struct contents *contents);
    bool (*add_other_facts)(struct closure *closure, struct contents *contents);

    /* Finding projects. Without these, a project is a file called `file_name`. */
    const char *(*find_file)(struct arena *arena, const char *folder);
    enum file_role (*file_role)(struct arena *arena, const char *file);
    const char *companion_name; /* for messages */
    const char *misspelt_name;  /* that people give the file by mistake */

    /* Opening. The first may add to the project's own registries and evidence. The second is not called if the user
     * names registries. The third may add findings on those that the index has. */
    bool (*open)(struct arena *arena, struct project *project, struct error *err);
    bool (*find_registries)(struct arena *arena, struct project *project, const struct request *request,
                            source_list *sources, struct error *err);
    void (*review_registries)(struct arena *arena, struct project *project);

    /* Names. An ecosystem that has no `knows_name` takes those that no other knows, when there is no project. */
    bool (*knows_name)(struct arena *arena, const char *name);
    const char *(*name_near)(struct arena *arena, const char *name); /* a known one, but for case or a typo */
    bool (*may_have_name)(const char *name);                         /* going by its form alone */
    /* Tidies a name as it was typed, and reads the `key` after it unless that is NULL. */
    bool (*parse_name)(struct arena *arena, struct requirement *requirement, const char *key, struct error *err);
    /* Visits the names that it has besides the index's. Returns true if one of the project's own matched, which ends
     * the search. */
    bool (*visit_names)(const struct contents *contents, struct name_search *search);

    /* Back ends. Without packages for them, a project is built for one. */
    const struct backend_package *backends; /* the last row is empty */
    const char *const *portable_layers;     /* packages through which others run on any back end; NULL at the end */
    requirement_list (*optional_backends)(struct arena *arena, const struct contents *contents);

    /* Fixes. */
    const char *const *bound_signs; /* what may stand before a version in a bound, the loosest first; NULL at the end */
    string_list (*checkout_versions)(struct arena *arena, const struct contents *contents,
                                     const struct package *checkout); /* worth giving it, best first */
    bool (*prepare_save)(struct arena *arena, const struct contents *contents, draft_list drafts, struct error *err);

    bool has_tests; /* a project file may describe an environment for them */
    const struct language_hooks *language;
    const struct lock_hooks *lock;
    struct command_hooks commands;
};

/* In order of precedence, with NULL at the end. */
extern const struct ecosystem *const ecosystems[];

/* NOLINTBEGIN(bugprone-macro-parentheses): `row` is a name. */
#define ECOSYSTEM_EACH(row) for (const struct ecosystem *const *row = ecosystems; *row; row++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* The first that knows the name, or NULL. */
const struct ecosystem *ecosystem_knowing(struct arena *arena, const char *name);
const struct package_traits *ecosystem_traits(uint32_t key_space);

/* Gives the project a part in an ecosystem. Parts must be added in the order of the table. */
void project_add_part(struct project *project, const struct ecosystem *ecosystem, const char *file);
void project_set_state(struct project *project, const struct ecosystem *ecosystem, const void *state);

/* For add_direct_packages(): loads a package that the project names, which must be known. */
bool contents_load_direct(struct closure *closure, const struct contents *contents, const char *name,
                          struct package_key key, struct place place);
#endif
