/* catalog.h - the facts that tie packages to toolkits, drivers and GPUs. docs/catalog.md describes their form. */
#ifndef GPUCOMPAT_CATALOG_CATALOG_H
#define GPUCOMPAT_CATALOG_CATALOG_H
#include "gpucompat/base/node.h"
#include "gpucompat/machine/machine.h"
#include "gpucompat/model/finding.h"
#include "gpucompat/model/version.h"

/* Version ranges, or words. */
struct pattern {
    const char *text;
    bool is_range, negated;
    range_list ranges;
    string_list words;
};

struct condition {
    const char *subject;
    struct pattern pattern;
};

/* What some versions of a rule's package need of its subject. */
struct need_row {
    const char *versions_text;
    range_list versions;
    struct pattern pattern;
};

struct need {
    const char *subject;
    LIST(struct need_row) rows;
};

struct catalog_rule {
    struct reason reason;
    const char *package, *versions_text;
    range_list versions;
    enum backend backend; /* BACKEND_COUNT if it is about none */
    LIST(struct condition) conditions;
    struct need need; /* no subject for a known defect */
    bool is_bound, unless_installed;
    bool is_default; /* the need is what an installer takes unless it is told otherwise */
    enum finding_level level;
    const char *fixed, *confirmed;
    const char *install; /* for a default: the command that installs another build; may be NULL */
    struct place place;
    bool built_in;
};

struct package_option {
    const char *name;
    enum backend backend;
    const char *implies; /* "PACKAGE/OPTION", or NULL */
};

/* A package or component that the catalog speaks of. */
struct catalog_entry {
    const char *name;
    bool is_component, brings_toolkit, built_in;
    const char *wraps; /* the library of which it is a copy, or NULL */
    enum backend backend;
    const char *known;   /* the newest version that the rules were written for; may be NULL */
    const char *since;   /* and the oldest */
    range_list complete; /* where the registry lists every release that there is */
    string_list tries;   /* oldest first */
    LIST(struct package_option) options;
};

struct catalog {
    const char *date; /* of its oldest file */
    LIST(struct catalog_rule) rules;
    LIST(struct catalog_entry) entries;
    /* Tables that are kept as they were parsed; each may be NULL. */
    const struct node *nvidia_drivers, *architectures, *models, *uncovered;
    LIST(const struct node *) wrappers; /* each has a package as its key, and a library as its text */
};

/* The built-in files, each parsed when it is first wanted. Every fix that is tried loads the catalog again. */
struct catalog_files;

/* `arena` also gets what is parsed later. */
struct catalog_files *catalog_files_create(struct arena *arena);
/* Adds the built-in files that are `for` something that `wanted` accepts. */
bool catalog_load_built_in(struct arena *arena, struct catalog *catalog, struct catalog_files *files,
                           bool (*wanted)(const void *context, const char *name), const void *context,
                           struct error *err);
bool catalog_load_file(struct arena *arena, struct catalog *catalog, const char *file, struct error *err);
/* Gives each wrapper that the problem has the rules of its library. For after the last file is loaded. */
void catalog_apply_wrappers(struct arena *arena, struct catalog *catalog, const struct problem *problem);
/* NULL if there is none. */
const struct catalog_entry *catalog_find(const struct catalog *catalog, const char *name);

/* Relaxes each requirement of an unfinished problem on a release of a native library that may exist without being
 * listed, and says so in a finding. */
void catalog_excuse_unlisted(struct arena *arena, const struct catalog *catalog, struct problem *problem,
                             finding_list *findings);

/* Keeps the solver from a native package's prereleases, unless a bound asks for one. */
void prereleases_hold_back(struct arena *arena, struct problem *problem);

/* Is it a subject of docs/catalog.md, other than a package? */
bool catalog_is_subject(const struct catalog *catalog, const char *name);

/* The package or part of a machine whose version decides a subject: nvidia-driver for cuda-api. */
const char *subject_variable(const char *name);
/* Is it one whose words are names of GPU architectures? */
bool subject_is_architecture(const char *name);

/* Reads ranges if `text` starts like them, else words. */
bool pattern_parse(struct arena *arena, const char *text, struct pattern *out, struct error *err);
/* `value` is a version for ranges. A word matches itself, and itself followed by a dash and more. */
bool pattern_matches(const struct pattern *pattern, const char *value);
/* Is `version` past all that start with `known`? */
bool version_is_beyond(const char *version, const char *known);
#endif
