/* project.h - the user's project, which may span several ecosystems, and what its files say. */
#ifndef GPUCOMPAT_ECOSYSTEM_PROJECT_H
#define GPUCOMPAT_ECOSYSTEM_PROJECT_H
#include "gpucompat/catalog/binding.h"
#include "gpucompat/evidence/evidence.h"
#include "gpucompat/explain/change.h"
#include "gpucompat/index/index.h"
#include "gpucompat/solve/solve.h"
#include <stdio.h>

/* The id of the finding that a lock file is out of date. */
#define FINDING_STALE_LOCK "manifest-stale"

/* The most rows that the table of ecosystems may have. */
#define ECOSYSTEM_LIMIT 8

/* What the user asked for. NULL and empty mean the default. */
struct request {
    const char *path;
    const char *language_version;
    string_list registries, adds, machines, backends, assumes;
    enum preference preference;
    bool offline;
    uint64_t timeout_ms; /* how long a driver may stay silent */
    FILE *terminal;      /* where a progress bar may be drawn; NULL if nowhere */
    /* Told of anything slow before it starts. */
    void (*progress)(void *context, const char *message);
    void *context;
};

/* Tells the user of something slow, if the request has a way to. */
void request_tell(const struct request *request, const char *message);

/* A package that is asked for by name: with --add, or in a file that knows packages only by name. */
struct requirement {
    const char *name;
    struct package_key key; /* empty unless it was given */
    struct bound bound;
    const struct version_scheme *scheme; /* that parsed the bound; NULL if none has yet */
    struct place place;
};

typedef LIST(struct requirement) requirement_list;

/* The requirement's bound in the version scheme of that package. */
bool requirement_bound(struct arena *arena, const struct requirement *requirement, const struct package *package,
                       struct bound *out, struct error *err);

/* The language that a project is solved for. */
struct language {
    const char *name;           /* as a package, in profiles and in JSON */
    const char *title;          /* in sentences */
    const char *version;        /* NULL if the project has no language */
    const char *from;           /* how it was chosen, for people */
    bool is_from_profile;       /* so that another machine may have another */
    const char *libraries_from; /* the release whose standard libraries are assumed; NULL if they are installed */
};

/* One ecosystem's share of a project. */
struct subproject {
    const struct ecosystem *ecosystem;
    const char *file;  /* NULL if its packages are only named on the command line */
    const void *state; /* the ecosystem's own, since it was opened. Replaced, and never changed in place */
    void *loaded;      /* the same, since its files were read: only in the project of a `struct contents` */
};

/* A copy may be changed and read again; the index is shared. */
struct project {
    char *const *environment;
    struct {
        struct subproject items[ECOSYSTEM_LIMIT]; /* in the order of the table */
        uint32_t count;
    } parts;
    struct language language;
    draft_list drafts;
    requirement_list additions; /* from --add */
    string_list backends;       /* from --backend */
    struct evidence_paths evidence;
    source_list own_registries; /* used besides the default ones, or those of --registry */
    struct index *index;
    finding_list findings; /* about all this, such as an old registry */
    bool for_tests;        /* the test environment instead of the project's own */
    bool as_locked;        /* leave out the optional back ends, as a lock file does */
};

/* Finds the project's files, and the ecosystems that it has a part in. */
bool project_find(struct arena *arena, char *const *environment, const struct request *request, struct project *out,
                  struct error *err);
/* Chooses the language, lets each ecosystem prepare, and opens the index. */
bool project_open(struct arena *arena, struct project *project, const struct request *request, machine_list machines,
                  struct error *err);
/* Opens the index of the request's registries, or of the default ones. An earlier index is left open. */
bool project_use_registries(struct arena *arena, struct project *project, const struct request *request,
                            struct error *err);
void project_close(struct project *project);
/* $GPUCOMPAT_CACHE_DIR, else gpucompat under $XDG_CACHE_HOME or ~/.cache. NULL if there is no home either. */
const char *project_cache(struct arena *arena, char *const *environment);

/* NULL if the project has no part in that ecosystem. */
const struct subproject *project_part(const struct project *project, const struct ecosystem *ecosystem);
/* The first part that has a file, or NULL. */
const struct subproject *project_main_part(const struct project *project);
/* The part that has packages of those traits, or NULL. */
const struct subproject *project_part_of(const struct project *project, const struct package_traits *traits);
/* Do its tests have an environment of their own? */
bool project_has_tests(const struct project *project);

/* Reads NAME[=KEY][@BOUND]. `label` is what was typed, and becomes the requirement's place. */
bool project_parse_requirement(struct arena *arena, const struct project *project, const char *text, const char *label,
                               struct requirement *out, struct error *err);
/* Replaces the additions by these values of --add. */
bool project_set_additions(struct arena *arena, struct project *project, string_list adds, struct error *err);

/* Refuses text that is no version of any language. It needs no project, so that it can come before anything slow. */
bool language_check_version(const char *version, struct error *err);
/* NULL for a project without a language. */
const struct language_hooks *project_language_hooks(const struct project *project);

struct lock_file {
    const char *path; /* where it is, or would be made; NULL if the project can have none */
    bool exists, has_entries;
};

/* What a project's files say, as they are now. */
struct contents {
    struct project project;
    requirement_list requirements;      /* all that are asked for by name */
    requirement_list optional_backends; /* those of the project's optional packages that --backend asks for */
    bool lists_packages;                /* it has dependencies besides those */
    struct demands demands;
    string_list catalog_topics; /* words of a built-in catalog's `for` that apply, other than package names */
    struct lock_file lock;
    finding_list findings;
};

bool contents_load(struct arena *arena, const struct project *project, struct contents *out, struct error *err);
/* The problem that the files and the registries make, not yet finished; or NULL with `err` filled. */
struct problem *contents_problem(struct arena *arena, struct contents *contents, struct error *err);

/* The key of the package that a requirement means. An unknown name is an error that suggests a near one. */
bool contents_identify(const struct contents *contents, const struct requirement *requirement, struct package_key *out,
                       struct error *err);
/* A name that the user typed, in the letter case of the package or component that it means. */
const char *contents_spelling(const struct contents *contents, const struct problem *problem,
                              const struct catalog *catalog, const char *name);
/* Refuses the user's names that match nothing, and gives the others their proper letter case. */
bool contents_check_names(struct arena *arena, struct contents *contents, const struct problem *problem,
                          struct catalog *catalog, machine_list machines, omission_list *not_judged, struct error *err);

/* NULL unless the project's lock file has such hooks. */
const struct lock_hooks *project_lock_hooks(const struct project *project);
/* Writes a solution as the lock file. `said` gets a finding that says what was done. On failure nothing is written. */
bool contents_write_lock(struct arena *arena, const struct contents *contents, const struct request *request,
                         const struct problem *problem, const struct solution *solution, struct finding *said,
                         struct error *err);

/* Edits are made on drafts. `trial` gains them, and a record of each edit. */
struct editor {
    struct arena *arena;
    const struct contents *contents; /* from before any of the edits */
    struct trial *trial;
    struct error *err;
    /* For the ecosystem's use: the text that the last edit made, parsed. */
    const char *last_text;
    const struct node *last_root;
};

/* Has the right ecosystem carry out a change to the user's files. */
bool editor_apply(struct editor *editor, struct change *change);
/* The part whose file a command about that package edits; NULL if there is no file. */
const struct subproject *project_part_for_name(struct arena *arena, const struct project *project, const char *name);
/* Writes the drafts, all or none. */
bool contents_save(struct arena *arena, const struct contents *contents, draft_list drafts, struct error *err);
#endif
