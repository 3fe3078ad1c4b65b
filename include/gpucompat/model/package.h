/* package.h - anything that has versions: a library, the project itself, a language, a driver, a GPU. */
#ifndef GPUCOMPAT_MODEL_PACKAGE_H
#define GPUCOMPAT_MODEL_PACKAGE_H
#include "gpucompat/model/scheme.h"

typedef uint32_t package_id;
typedef uint32_t fact_id;
typedef LIST(uint32_t) id_list;

#define NO_ID UINT32_MAX

bool id_listed(id_list ids, uint32_t id);

/* Where something was written. A command-line option has its text as `file`, and line 0. */
struct place {
    const char *file;
    uint32_t line;
};

/* Tells a package from all others, also from its namesakes. Only its ecosystem knows what the bytes mean. */
struct package_key {
    uint32_t space; /* the `key_space` of that ecosystem; 0 if there is no key */
    uint8_t bytes[16];
};

/* What the core must know of all the packages of one ecosystem. */
struct package_traits {
    const struct version_scheme *scheme;
    uint32_t key_space; /* any number that no other ecosystem uses */

    /* A package manager chooses the versions, knowing nothing of the machine. If not, the user builds them, or finds
     * them installed. */
    bool is_managed;
    /* A release works where an earlier one of its series did. A fix then widens a bound to the newest release that
     * fits. Without that promise, it moves the bound by the smallest step. */
    bool keeps_compatibility;
    /* A prerelease is taken only if a bound asks for it. */
    bool holds_prereleases;

    /* The key as people know it. May be NULL. */
    const char *(*identifier)(struct arena *arena, struct package_key key);

    /* Words for messages. Those for something that the ecosystem lacks are NULL. */
    const char *noun;           /* what to call one of its packages */
    const char *installer;      /* the tool that picks versions when gpucompat does not */
    const char *language;       /* whose version the project is solved for */
    const char *update;         /* the command that renews a lock file */
    const char *needs_section;  /* where a project lists its dependencies */
    const char *bounds_section; /* and where its bounds */
    const char *binary_suffix;  /* ends the name of a package that only wraps a prebuilt binary; may be NULL */
};

/* Of a package that belongs to no ecosystem, such as a driver. Its versions are numbered. */
extern const struct package_traits plain_traits;

enum package_origin {
    ORIGIN_ROOT,    /* stands for the user's requirements; has one version and is always there */
    ORIGIN_PROJECT, /* the project itself, when it is a package */
    ORIGIN_PATH,    /* a checkout on disk */
    ORIGIN_REPO,    /* tracks a repository */
    ORIGIN_REGISTRY,
    ORIGIN_STDLIB,   /* comes with the language */
    ORIGIN_LANGUAGE, /* the language itself */
    ORIGIN_MACHINE,  /* a driver, device, or installed toolkit */
};

/* What a package stands for on a machine. */
struct part {
    const char *name;   /* as the catalog and --assume call it */
    const char *holder; /* "gpu-07", "this machine"; NULL if it is the project's, such as a build target */
    const char *detail; /* "CUDA 12.2", "Tesla V100"; may be NULL */
    uint32_t group;     /* of like machines; NO_ID without a holder */
    bool has_several_holders;
    bool is_rule;     /* it stands for a rule over several packages, with a version for each way to meet it */
    bool replaceable; /* another version could be installed */
};

struct package {
    const char *name;
    const struct package_traits *traits;
    struct package_key key;
    enum package_origin origin;

    /* A release is known by its rank, from 0 for the oldest. */
    uint32_t count;              /* of releases, and so also the state "not installed" */
    const char *texts;           /* their versions, each with a NUL */
    const uint32_t *text_starts; /* by rank */
    const void *keys;            /* the scheme's own data on them */
    const set_word *available;   /* its states before any fact applies: no yanked release */

    struct place place;      /* where a fixed package's version is written */
    const struct part *part; /* NULL unless its origin is the machine */
    uint32_t locked;         /* the release in use now, by a lock file or as a machine's default; else NO_ID */
    bool direct;             /* the project names it */
    bool leading;            /* its version counts before the others': it is direct, or a checkout needs it */

    /* Set by problem_add_package() and problem_finish(). */
    uint32_t words, offset; /* of its set within a `set_word[problem->words]` that has one for each package */
    uint32_t out_count, in_count;
    fact_id *out, *in; /* the facts that it owns, and those that bind it */
};

/* Gives a package, whose traits must be set, these valid versions in any order. All are available. */
void package_set_versions(struct arena *arena, struct package *package, string_list versions, bool may_be_absent);
/* The same for texts that keep their order. The caller sets the keys. */
void package_set_texts(struct arena *arena, struct package *package, string_list texts, bool may_be_absent);

static inline const struct version_scheme *package_scheme(const struct package *package)
{
    return package->traits->scheme;
}

static inline const char *package_version(const struct package *package, uint32_t release)
{
    return package->texts + package->text_starts[release];
}

/* The release that is written like that, or NO_ID. */
uint32_t package_find_release(const struct package *package, const char *version);

/* The newest release that is not yanked, or SET_NONE. */
static inline uint32_t package_newest(const struct package *package)
{
    return set_previous(package->available, package->count);
}

/* Are both releases, and builds of one version? */
bool package_same_version(const struct package *package, uint32_t a, uint32_t b);

/* Its name without the machine that it is on: "rocm" for "rocm on gpu-07". */
static inline const char *package_plain_name(const struct package *package)
{
    return package->part ? package->part->name : package->name;
}

/* Does a package manager take it from a registry? */
static inline bool package_is_managed(const struct package *package)
{
    return package->origin == ORIGIN_REGISTRY && package->traits->is_managed;
}

/* Is it from a registry, but left to the user to build or find? */
static inline bool package_is_unmanaged(const struct package *package)
{
    return package->origin == ORIGIN_REGISTRY && !package->traits->is_managed;
}

/* Is it the project or a checkout, whose files are the user's to edit? */
static inline bool package_is_local(const struct package *package)
{
    return package->origin == ORIGIN_ROOT || package->origin == ORIGIN_PROJECT || package->origin == ORIGIN_PATH;
}

/* New sets of the package's states: none, one, every release, and the releases that a parsed bound admits. */
set_word *package_empty_set(struct arena *arena, const struct package *package);
set_word *package_only(struct arena *arena, const struct package *package, uint32_t state);
set_word *package_every_release(struct arena *arena, const struct package *package);
set_word *package_admitted(struct arena *arena, const struct package *package, struct bound bound);

/* Does it only wrap a prebuilt library or program? */
bool package_is_binary(const struct package *package);
/* How many breaking releases lie above `low`, up to and including `high`. */
uint32_t package_series_between(const struct package *package, uint32_t low, uint32_t high);
#endif
