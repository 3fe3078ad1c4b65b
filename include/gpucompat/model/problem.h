/* problem.h - packages, the facts that bind them, and a choice of versions. Knows no ecosystem.
 *
 * Everything is a package: the project (the root), Julia, a driver, a GPU. Every constraint is a fact: what the
 * versions of one package say about one other. */
#ifndef GPUCOMPAT_MODEL_PROBLEM_H
#define GPUCOMPAT_MODEL_PROBLEM_H
#include "gpucompat/ecosystem/julia/uuid.h"
#include "gpucompat/model/set.h"
#include "gpucompat/model/version.h"

typedef uint32_t package_id;
typedef uint32_t fact_id;
typedef LIST(uint32_t) id_list;

bool id_listed(id_list ids, uint32_t id);

#define ROOT_PACKAGE ((package_id)0)
#define NO_ID UINT32_MAX

enum package_origin {
    ORIGIN_ROOT,    /* stands for the user's requirements; has one version and is always there */
    ORIGIN_PROJECT, /* the project itself, when it is a package */
    ORIGIN_PATH,    /* a checkout on disk */
    ORIGIN_REPO,    /* tracks a repository */
    ORIGIN_REGISTRY,
    ORIGIN_STDLIB,
    ORIGIN_LANGUAGE, /* Julia itself */
    ORIGIN_MACHINE,  /* a driver, device, or installed toolkit */
};

/* Where something was written. A command-line option has its text as `file`, and line 0. */
struct place {
    const char *file;
    uint32_t line;
};

/* Why the catalog has a bound. */
struct reason {
    const char *id, *why, *source;
    const char *workaround; /* may be NULL */
    string_list hinges;     /* Julia or a driver, if the bound holds only for some of their versions */
    const char *setting;    /* a setting of the project that could make the bound not apply; may be NULL */
    bool is_shipping;       /* it says which release of a toolkit ships which of a library */
    bool is_default;        /* it is only what an installer takes unless it is told otherwise */
    bool is_soft;           /* it is kept only where that costs nothing; without it, there is a finding */
};

/* What a package stands for on a machine. */
struct part {
    const char *name;   /* as the catalog and --assume call it */
    const char *holder; /* "gpu-07", "this machine"; NULL if it is the project's, such as a build target */
    const char *detail; /* "CUDA 12.2", "Tesla V100"; may be NULL */
    uint32_t group;     /* of like machines; NO_ID without a holder */
    bool is_rule;       /* it stands for a rule over several packages, with a version for each way to meet it */
    bool replaceable;   /* another version could be installed */
};

struct release {
    struct triple number;
    uint32_t text; /* where its full version starts in the package's `texts` */
};

struct package {
    const char *name;
    struct uuid uuid;
    enum package_origin origin;
    uint32_t count;                 /* of releases, and so also the state "not installed" */
    const struct release *releases; /* oldest first */
    const char *texts;
    const set_word *available; /* its states before any fact applies: no yanked release */
    struct place place;        /* where a fixed package's version is written */
    const struct part *part;   /* NULL unless its origin is the machine */
    uint32_t locked;           /* the release that the manifest has, or a machine's default; else NO_ID */
    bool direct;               /* the project names it */
    bool leading;              /* its version counts before the others': it is direct, or a checkout needs it */

    /* Set by problem_add_package() and problem_finish(). */
    uint32_t words, offset; /* of its set within a `set_word[problem->words]` that has one for each package */
    uint32_t out_count, in_count;
    fact_id *out, *in; /* the facts that it owns, and those that bind it */
};

enum fact_kind {
    FACT_REQUIREMENT, /* a line of the project */
    FACT_DEPENDENCY,
    FACT_PIN,
    FACT_LOCK,    /* the version that is locked, or that Pkg would take, when only that is being judged */
    FACT_MACHINE, /* from the catalog, or what the project asks of a machine */
};

/* A list of rules, each: "at these versions of the owner, the target must be in one of these states".
 * No version is in two rules of one fact. A fact with no rules says nothing. */
struct fact {
    package_id owner, target;
    enum fact_kind kind;
    uint32_t rule_count;
    const set_word *rules;       /* for each rule, a set of the owner's and a set of the target's */
    const char *bounds;          /* for each rule, the bound as written ("" for none) and a NUL */
    struct place place;          /* no file for a registry's facts */
    const struct reason *reason; /* NULL unless it is the catalog's */
};

struct problem {
    LIST(struct package) packages;
    LIST(struct fact) facts;
    uint32_t words;
};

/* For each package, its release, or its `count` if it is not installed. */
struct solution {
    uint32_t *state;
};

/* Starts a problem that holds only the root. */
struct problem *problem_start(struct arena *arena);
/* Adds a copy of `package`, of which name, origin, count, releases, texts and available must be set. */
package_id problem_add_package(struct arena *arena, struct problem *problem, const struct package *package);
/* Fills in count, releases, texts and available from valid versions in any order. */
void package_set_versions(struct arena *arena, struct package *package, string_list versions, bool may_be_absent);
/* Adds `fact` with one rule: every version of its owner needs the target within `ranges`, or, if `weak`, absent. */
void problem_add_bound(struct arena *arena, struct problem *problem, struct fact fact, range_list ranges, bool weak);
/* Links packages to their facts. Needed after the last addition and before solving. */
void problem_finish(struct arena *arena, struct problem *problem);

/* A finished problem of just those facts, in that order, and the packages that they mention. */
struct problem *problem_subset(struct arena *arena, const struct problem *problem, id_list facts);
/* A copy whose packages and facts can be changed without touching the original. */
struct problem *problem_copy(struct arena *arena, const struct problem *problem);
/* The first package of that name, or NO_ID. */
package_id problem_find(const struct problem *problem, const char *name);
/* The names of those packages, without the root's. */
string_list problem_names(struct arena *arena, const struct problem *problem, id_list ids);
/* The release that is written like that, or NO_ID. */
uint32_t package_find_release(const struct package *package, const char *version);

static inline const struct package *problem_package(const struct problem *problem, package_id id)
{
    return &problem->packages.items[id];
}

static inline const struct fact *problem_fact(const struct problem *problem, fact_id id)
{
    return &problem->facts.items[id];
}

static inline const char *package_version(const struct package *package, uint32_t release)
{
    return package->texts + package->releases[release].text;
}

/* Its name without the machine that it is on: "rocm" for "rocm on gpu-07". */
static inline const char *package_plain_name(const struct package *package)
{
    return package->part ? package->part->name : package->name;
}

/* The newest release that is not yanked, or SET_NONE. */
static inline uint32_t package_newest(const struct package *package)
{
    return set_previous(package->available, package->count);
}

/* The newest release that the project's own lines admit, or SET_NONE. */
uint32_t package_newest_wanted(const struct problem *problem, const struct package *package);

/* Is it a registered package that Pkg does not install? */
static inline bool package_is_native(const struct package *package)
{
    return package->origin == ORIGIN_REGISTRY && uuid_is_nil(package->uuid);
}

static inline bool package_is_julias(const struct package *package)
{
    return package->origin == ORIGIN_REGISTRY && !uuid_is_nil(package->uuid);
}

/* What chooses its version when gpucompat does not. The only native packages that have such a tool are wheels. */
static inline const char *package_installer(const struct package *package)
{
    return package_is_native(package) ? "pip" : "Pkg";
}

/* Is the release unavailable because it is a prerelease, rather than yanked? */
static inline bool package_holds_prerelease(const struct package *package, uint32_t release)
{
    return package_is_native(package) && !set_has(package->available, release) &&
           version_is_prerelease(package_version(package, release));
}

/* Is it the project or a checkout, whose files are the user's to edit? */
static inline bool package_is_local(const struct package *package)
{
    return package->origin == ORIGIN_ROOT || package->origin == ORIGIN_PROJECT || package->origin == ORIGIN_PATH;
}

/* Adds the releases that lie within `range` to `set`. */
void releases_select(const struct release *releases, uint32_t count, struct range range, set_word *set);
/* A new set of the package's releases within `ranges`. */
set_word *package_select(struct arena *arena, const struct package *package, range_list ranges);
/* Is the fact written in the user's own files? */
bool fact_is_local(const struct problem *problem, const struct fact *fact);

static inline package_id fact_other(const struct fact *fact, package_id id)
{
    return fact->owner == id ? fact->target : fact->owner;
}

static inline bool fact_holds_version(const struct fact *fact)
{
    return fact->kind == FACT_PIN || fact->kind == FACT_LOCK;
}

struct rule {
    const set_word *when, *allowed;
};

static inline struct rule fact_rule(const struct problem *problem, const struct fact *fact, uint32_t rule)
{
    const uint32_t owner = problem_package(problem, fact->owner)->words;
    const set_word *when = fact->rules + (size_t)rule * (owner + problem_package(problem, fact->target)->words);
    return (struct rule){.when = when, .allowed = when + owner};
}

/* The rule that holds for that state of the owner, or NO_ID. */
uint32_t fact_rule_for(const struct problem *problem, const struct fact *fact, uint32_t state);
/* Lets those versions of the fact's owner admit `more` of its target as well. */
void fact_widen(struct arena *arena, const struct problem *problem, struct fact *fact, const set_word *versions,
                const set_word *more);
/* Lets a fact with one rule, of an owner with one version, admit every release. It stays as weak or strong as it was.
 */
void fact_unbound(struct arena *arena, const struct problem *problem, struct fact *fact);
const char *fact_bound(const struct fact *fact, uint32_t rule);
bool fact_rule_is_weak(const struct problem *problem, const struct fact *fact, uint32_t rule);

static inline bool solution_has(const struct problem *problem, const struct solution *solution, package_id id)
{
    return solution->state[id] < problem_package(problem, id)->count;
}

/* The first installed package of that name, or NO_ID. A machine's part may share its name with a registered package. */
package_id solution_find(const struct problem *problem, const struct solution *solution, const char *name);
/* The installed packages, without the root and the language: direct ones first, then by name. */
id_list solution_order(struct arena *arena, const struct problem *problem, const struct solution *solution);
/* The packages that one package's chosen version needs, in the order of its facts, without the language. */
id_list solution_needs_of(struct arena *arena, const struct problem *problem, const struct solution *solution,
                          package_id id);
/* A fact between installed packages that would break if only this one moved to `release`, or NO_ID. */
fact_id solution_obstacle(const struct problem *problem, const struct solution *solution, package_id id,
                          uint32_t release);
bool solution_meets(const struct problem *problem, const struct solution *solution, const struct fact *fact);
/* Does the owner's chosen version need the target installed? */
bool solution_needs(const struct problem *problem, const struct solution *solution, const struct fact *fact);
/* For each package, the last fact of a shortest chain of needs from the root; NO_ID if there is no chain. */
fact_id *solution_parents(struct arena *arena, const struct problem *problem, const struct solution *solution);
#endif
