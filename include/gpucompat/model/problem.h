/* problem.h - packages, the facts that bind them, and a choice of versions. Knows no ecosystem.
 *
 * Everything is a package: the project (the root), its language, a driver, a GPU. Every constraint is a fact: what the
 * versions of one package say about one other. That makes it a binary constraint satisfaction problem. */
#ifndef GPUCOMPAT_MODEL_PROBLEM_H
#define GPUCOMPAT_MODEL_PROBLEM_H
#include "gpucompat/model/package.h"
#include "gpucompat/model/rule.h"

#define ROOT_PACKAGE ((package_id)0)

/* Why the catalog has a bound. */
struct reason {
    const char *id, *why, *source;
    const char *workaround; /* may be NULL */
    string_list hinges;     /* the language or a driver, if the bound holds only for some of their versions */
    const char *setting;    /* a setting of the project that could make the bound not apply; may be NULL */
    bool is_shipping;       /* it says which release of a toolkit ships which of a library */
    bool is_default;        /* it is only what an installer takes unless it is told otherwise */
    bool is_soft;           /* it is kept only where that costs nothing; without it, there is a finding */
};

enum fact_kind {
    FACT_REQUIREMENT, /* a line of the project */
    FACT_DEPENDENCY,
    FACT_PIN,
    FACT_LOCK,    /* the version that is locked, or that the installer would take, when only that is being judged */
    FACT_MACHINE, /* from the catalog, or what the project asks of a machine */
};

/* A table of rules between two packages. No version of the owner is in two of them. With no rules, it says nothing. */
struct fact {
    package_id owner, target;
    enum fact_kind kind;
    uint32_t rule_count;
    const struct rule *rules;
    struct place place;          /* no file for a registry's facts */
    const struct reason *reason; /* NULL unless it is the catalog's */
};

struct problem {
    LIST(struct package) packages;
    LIST(struct fact) facts;
    uint32_t words;
};

/* Starts a problem that holds only the root. */
struct problem *problem_start(struct arena *arena);
/* Adds a copy of `package`, which must have its name, traits, origin and releases. */
package_id problem_add_package(struct arena *arena, struct problem *problem, const struct package *package);
/* Adds `fact` with one rule: every version of its owner needs the target in one of the `allowed` states. This makes
 * every requirement, pin and lock. An owner that is left out is the root. */
void problem_add_bound(struct arena *arena, struct problem *problem, struct fact fact, const set_word *allowed,
                       struct bound bound);
/* Holds a package to a release if it is installed, even to one that is yanked. */
void problem_add_lock(struct arena *arena, struct problem *problem, package_id id, uint32_t release,
                      struct place place);
/* Links packages to their facts. Needed after the last addition and before solving. */
void problem_finish(struct arena *arena, struct problem *problem);

/* A finished problem of just those facts, in that order, and the packages that they mention. */
struct problem *problem_subset(struct arena *arena, const struct problem *problem, id_list facts);
/* A copy whose packages and facts can be changed without touching the original. */
struct problem *problem_copy(struct arena *arena, const struct problem *problem);
/* A copy in which the facts of that kind say nothing. */
struct problem *problem_without(struct arena *arena, const struct problem *problem, enum fact_kind kind);

/* Does it have a fact of that kind? */
bool problem_has(const struct problem *problem, enum fact_kind kind);
/* The first package of that name, or NO_ID. */
package_id problem_find(const struct problem *problem, const char *name);
/* The names of those packages, without the root's. */
string_list problem_names(struct arena *arena, const struct problem *problem, id_list ids);

static inline const struct package *problem_package(const struct problem *problem, package_id id)
{
    return &problem->packages.items[id];
}

static inline const struct fact *problem_fact(const struct problem *problem, fact_id id)
{
    return &problem->facts.items[id];
}

/* The newest release that the project's own lines admit, or SET_NONE. */
uint32_t package_newest_wanted(const struct problem *problem, const struct package *package);

/* The facts at either end of a package are numbered from 0: those that bind it, then those that it owns. */
static inline uint32_t package_fact_count(const struct package *package)
{
    return package->in_count + package->out_count;
}

static inline fact_id package_fact(const struct package *package, uint32_t number)
{
    return number < package->in_count ? package->in[number] : package->out[number - package->in_count];
}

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

/* The rule that holds for that state of the owner, or NO_ID. */
static inline uint32_t fact_rule_for(const struct fact *fact, uint32_t state)
{
    return rules_find(fact->rules, fact->rule_count, state);
}

static inline const struct packed_set *fact_when(const struct fact *fact, uint32_t rule)
{
    return &fact->rules[rule].when;
}

static inline const struct packed_set *fact_allowed(const struct fact *fact, uint32_t rule)
{
    return &fact->rules[rule].allowed;
}

static inline bool fact_allows(const struct fact *fact, uint32_t rule, uint32_t state)
{
    return packed_has(fact_allowed(fact, rule), state);
}

/* The rule's bound as it was written; "" for none. */
static inline const char *fact_bound(const struct fact *fact, uint32_t rule)
{
    return rule_bound(&fact->rules[rule]).text;
}

static inline bool fact_rule_is_weak(const struct problem *problem, const struct fact *fact, uint32_t rule)
{
    return fact_allows(fact, rule, problem_package(problem, fact->target)->count);
}

/* The rule's sets, as new plain ones. */
set_word *fact_when_set(struct arena *arena, const struct problem *problem, const struct fact *fact, uint32_t rule);
set_word *fact_allowed_set(struct arena *arena, const struct problem *problem, const struct fact *fact, uint32_t rule);

/* Gives the fact one rule, for every version of its owner, in place of those that it had. */
void fact_set_bound(struct arena *arena, const struct problem *problem, struct fact *fact, const set_word *allowed,
                    struct bound bound);
/* Lets a fact with one rule admit every release. It stays as weak or strong as it was. */
void fact_unbound(struct arena *arena, const struct problem *problem, struct fact *fact);
/* Lets those versions of the fact's owner admit `more` of its target as well. */
void fact_widen(struct arena *arena, const struct problem *problem, struct fact *fact, const set_word *versions,
                const set_word *more);

/* For each package, its release, or its `count` if it is not installed. */
struct solution {
    uint32_t *state;
};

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
bool solution_meets(const struct solution *solution, const struct fact *fact);
/* Does the owner's chosen version need the target installed? */
bool solution_needs(const struct problem *problem, const struct solution *solution, const struct fact *fact);
/* For each package, the last fact of a shortest chain of needs from the root; NO_ID if there is no chain. */
fact_id *solution_parents(struct arena *arena, const struct problem *problem, const struct solution *solution);
#endif
