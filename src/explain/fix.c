/* Proposes changes from the facts of the conflicts, completes each until all conflicts are gone, and proves it. */
#include "gpucompat/explain/fix.h"
#include "fix_machine.h"
#include "gpucompat/base/text.h"
#include "relax.h"
#include <string.h>

/* How many fixes of one sort are sought. More would be variations that nobody reads. */
enum {
    BOUND_FIXES = 3,
    DROP_FIXES = 2,
    UPSTREAM_TRIES = 2,
    FEW_CONFLICTS = 3 /* with more, each fix is a long list, and one of each sort will do */
};

struct fixer {
    struct arena *arena;
    const struct problem *problem;
    conflict_list conflicts;
    enum preference preference;
    const struct fix_hooks *hooks;
    struct fixes found;
    LIST(change_list) tried;
};

static bool same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool has_change(change_list changes, const struct change *wanted)
{
    LIST_EACH(const struct change, change, changes)
        if (change->kind == wanted->kind && same_text(change->package, wanted->package) &&
            same_text(change->owner, wanted->owner) && same_text(change->place.file, wanted->place.file))
            return true;
    return false;
}

static bool has_all_changes(change_list changes, change_list wanted)
{
    LIST_EACH(const struct change, change, wanted)
        if (!has_change(changes, change))
            return false;
    return true;
}

/* Would these changes only repeat an earlier fix, perhaps with more besides? */
static bool repeats(const struct fixer *fixer, change_list changes)
{
    LIST_EACH(const change_list, earlier, fixer->tried)
        if (has_all_changes(changes, *earlier))
            return true;
    return false;
}

static change_list describe(struct fixer *fixer, const struct change *first, const struct problem *problem,
                            relaxation_list relaxations, const struct solution *solution)
{
    change_list changes = {0};
    if (first) {
        struct change change = *first;
        const package_id id = solution ? solution_find(problem, solution, change.package) : NO_ID;
        if (!change.version && id != NO_ID)
            change.version = package_version(problem_package(problem, id), solution->state[id]);
        LIST_PUSH(fixer->arena, changes) = change;
    }

    /* One line of the project makes a fact for each group of machines. */
    LIST_EACH(const struct relaxation, relaxation, relaxations) {
        const struct change change = relaxation_change(problem, *relaxation, solution);
        if (!has_change(changes, &change))
            LIST_PUSH(fixer->arena, changes) = change;
    }
    return changes;
}

bool fix_settle(struct arena *arena, struct fix *fix, enum preference preference, const struct fix_hooks *hooks)
{
    const struct problem *before = fix->trial.problem;
    if (!hooks->complete(hooks->context, arena, fix))
        return false;
    if (fix->trial.problem != before && !solve_best(arena, fix->trial.problem, preference, &fix->solution))
        return false;

    hooks->review(hooks->context, arena, fix);
    return true;
}

static bool has_kind(relaxation_list relaxations, enum change_kind kind)
{
    LIST_EACH(const struct relaxation, relaxation, relaxations)
        if (relaxation->kind == kind)
            return true;
    return false;
}

static bool apply_changes(const struct fixer *fixer, change_list changes, struct trial *out)
{
    return fixer->hooks->apply(fixer->hooks->context, fixer->arena, changes, out);
}

/* Turns a relaxation of `problem`, itself the result of `first` if that is given, into a proved fix. */
static bool prove(struct fixer *fixer, const struct change *first, const struct problem *problem,
                  const struct relaxed_problem *relaxed)
{
    struct fix fix = {.changes = describe(fixer, first, problem, relaxed->relaxations, NULL),
                      .trial.problem = relaxed->problem};
    if (repeats(fixer, fix.changes))
        return true;

    /* What a bound must admit is what the solver takes when it is free to. */
    const bool upstream = has_kind(relaxed->relaxations, CHANGE_UPSTREAM);
    const bool lacks_version = (first && !first->version) || has_kind(relaxed->relaxations, CHANGE_BOUND);
    if (lacks_version || upstream) {
        const struct problem *nearest = relaxed_nearest(fixer->arena, problem, relaxed);
        if (!solve_best(fixer->arena, nearest, fixer->preference, &fix.solution))
            return false;
        fix.changes = describe(fixer, first, problem, relaxed->relaxations, &fix.solution);
    }

    /* An upstream change is to other people's files, so the relaxed problem has to stand in for its result. */
    if (!upstream) {
        if (!apply_changes(fixer, fix.changes, &fix.trial))
            return false;
        if (!solve_best(fixer->arena, fix.trial.problem, fixer->preference, &fix.solution))
            return false;
    }

    struct error err;
    if (!solve_verify(fix.trial.problem, &fix.solution, &err))
        return false;

    /* Settling may turn a change into another, so the record keeps a copy. */
    change_list proposed = fix.changes;
    proposed.items = arena_copy(fixer->arena, proposed.items, proposed.count * sizeof *proposed.items);
    if (!upstream && !fix_settle(fixer->arena, &fix, fixer->preference, fixer->hooks))
        return false;

    LIST_PUSH(fixer->arena, fixer->tried) = proposed;
    LIST_PUSH(fixer->arena, fixer->found.ranked) = fix;
    return true;
}

static void note_dead_end(struct fixer *fixer, struct change change)
{
    if (fixer->conflicts.count == 1 && !has_change(fixer->found.dead_ends, &change))
        LIST_PUSH(fixer->arena, fixer->found.dead_ends) = change;
}

/* Adds the relaxations of those kinds in the first conflict: those that lift a ceiling, or the others. */
static void add_seeds(struct fixer *fixer, unsigned kinds, bool ceilings, relaxation_list *seeds)
{
    LIST_EACH(const fact_id, id, fixer->conflicts.items[0].facts) {
        for (enum change_kind kind = CHANGE_BOUND; kind <= CHANGE_UPSTREAM; kind++) {
            const struct relaxation relaxation = {kind, *id};
            if ((kinds & KIND_BIT(kind)) && relaxation_applies(fixer->problem, relaxation) &&
                relaxation_lifts_ceiling(fixer->problem, relaxation) == ceilings)
                LIST_PUSH(fixer->arena, *seeds) = relaxation;
        }
    }
}

/* The requirement that leads to the culprit is the one to try dropping first. */
static void put_culprit_first(const struct conflict *conflict, relaxation_list seeds)
{
    const struct clash *clash = &conflict->cause.first;
    if (!clash->chains.count)
        return;

    const fact_id requirement = conflict->facts.items[clash->chains.items[0].items[0].fact];
    for (uint32_t i = 0; i < seeds.count; i++) {
        const struct relaxation seed = seeds.items[i];
        if (seed.fact == requirement) {
            seeds.items[i] = seeds.items[0];
            seeds.items[0] = seed;
        }
    }
}

/* The relaxations of those kinds in the first conflict, ceilings before floors. */
static relaxation_list find_seeds(struct fixer *fixer, unsigned kinds)
{
    relaxation_list seeds = {0};
    add_seeds(fixer, kinds, true, &seeds);
    add_seeds(fixer, kinds, false, &seeds);

    if (kinds == KIND_BIT(CHANGE_DROP))
        put_culprit_first(&fixer->conflicts.items[0], seeds);
    return seeds;
}

/* Tries each way out of the first conflict. The facts of earlier tries stay hard, so that the fixes differ. Returns
 * whether any worked. */
static bool try_each(struct fixer *fixer, unsigned seed_kinds, unsigned kinds, uint32_t limit)
{
    const relaxation_list seeds = find_seeds(fixer, seed_kinds);
    if (fixer->conflicts.count > FEW_CONFLICTS)
        limit = 1;

    id_list hard = {0};
    bool any = false;
    for (uint32_t i = 0; i < seeds.count && i < limit; i++) {
        struct relaxation seed = seeds.items[i];
        struct relaxed_problem relaxed;
        if (relax(fixer->arena, fixer->problem, (relaxation_list){.items = &seed, .count = 1}, kinds, hard, &relaxed) &&
            prove(fixer, NULL, fixer->problem, &relaxed))
            any = true;

        if (!relaxed.first_was_enough && seed.kind != CHANGE_DROP && relaxation_lifts_ceiling(fixer->problem, seed))
            note_dead_end(fixer, relaxation_change(fixer->problem, seed, NULL));
        LIST_PUSH(fixer->arena, hard) = seed.fact;
    }
    return any;
}

static bool try_from_scratch(struct fixer *fixer, unsigned kinds)
{
    struct relaxed_problem relaxed;
    return relax(fixer->arena, fixer->problem, (relaxation_list){0}, kinds, (id_list){0}, &relaxed) &&
           prove(fixer, NULL, fixer->problem, &relaxed);
}

/* A change that makes another problem, completed if need be by relaxations of those `kinds`. */
static void try_change(struct fixer *fixer, struct change change, unsigned kinds)
{
    struct trial trial;
    if (!apply_changes(fixer, (change_list){.items = &change, .count = 1}, &trial))
        return;

    struct relaxed_problem relaxed;
    if (relax(fixer->arena, trial.problem, (relaxation_list){0}, kinds, (id_list){0}, &relaxed))
        prove(fixer, &change, trial.problem, &relaxed);
}

/* Is the change an upgrade, and does the newest of `versions` work as well? */
static bool works_with_newest(struct fixer *fixer, struct change change, string_list versions)
{
    const struct version_scheme *scheme = change.traits->scheme;
    if (change.before && scheme->compare(change.before, change.version) >= 0)
        return false;

    const char *found = change.version;
    LIST_EACH(const char *, version, versions)
        if (scheme->compare(change.version, *version) < 0)
            change.version = *version;
    if (change.version == found)
        return false;

    struct trial trial;
    const change_list changes = {.items = &change, .count = 1};
    return apply_changes(fixer, changes, &trial) && solve_any(fixer->arena, trial.problem, NULL, NULL);
}

/* Takes the first candidate that works alone or, where there are other conflicts too, with their fixes. One that would
 * bring a warning is taken only if all do. */
static void try_candidates(struct fixer *fixer, enum change_kind kind, const struct package *package)
{
    struct change change = change_to(kind, package);
    const string_list versions = fixer->hooks->candidates(fixer->hooks->context, fixer->arena, kind, package);
    const uint32_t fixes = fixer->found.ranked.count, tries = fixer->tried.count;
    struct fix best = {0};

    LIST_EACH(const char *, version, versions) {
        change.version = *version;
        try_change(fixer, change, fixer->conflicts.count > 1 ? OWN_BOUNDS : 0);
        if (fixer->found.ranked.count == fixes)
            continue;

        /* Take it off the lists again, since a later candidate may be better. */
        const struct fix found = fixer->found.ranked.items[fixes];
        fixer->found.ranked.count = fixes;
        fixer->tried.count = tries;
        if (!best.changes.count || !found.warning)
            best = found;
        if (!found.warning)
            break;
    }

    if (best.changes.count) {
        change.version = best.changes.items[0].version;
        best.changes.items[0].onwards = kind == CHANGE_MACHINE && works_with_newest(fixer, change, versions);
        LIST_PUSH(fixer->arena, fixer->tried) = best.changes;
        LIST_PUSH(fixer->arena, fixer->found.ranked) = best;
        return;
    }

    change.version = NULL;
    if (versions.count && kind == CHANGE_LANGUAGE &&
        fixer->conflicts.items[0].cause.culprit == CULPRIT_LANGUAGE_TOO_OLD)
        note_dead_end(fixer, change);
}

static bool bound_from_outside(const struct problem *problem, const struct package *package)
{
    for (uint32_t i = 0; i < package->in_count; i++)
        if (!fact_is_local(problem, problem_fact(problem, package->in[i])))
            return true;
    return false;
}

/* The language that a standard library comes with. */
static const struct package *language_of(const struct problem *problem, const struct package *library)
{
    LIST_EACH(const struct package, package, problem->packages)
        if (package->origin == ORIGIN_LANGUAGE && package->traits == library->traits)
            return package;
    return library;
}

/* Tries other versions of a package that the solver may not choose for itself, once for each name. */
static void try_fixed(struct fixer *fixer, const struct problem *conflict, const struct package *package,
                      string_list *done)
{
    if (package->origin == ORIGIN_STDLIB)
        package = language_of(fixer->problem, package);

    const char *name = package_plain_name(package);
    if (text_listed(*done, name))
        return;
    LIST_PUSH(fixer->arena, *done) = name;

    if (package->origin == ORIGIN_LANGUAGE || (package->part && package->part->replaceable))
        try_candidates(fixer, package->part ? CHANGE_MACHINE : CHANGE_LANGUAGE, package);
    if (package_is_local(package) && bound_from_outside(conflict, package))
        try_candidates(fixer, CHANGE_VERSION, package);
    if (package->origin == ORIGIN_PATH || package->origin == ORIGIN_REPO)
        try_change(fixer, change_to(CHANGE_FREE, package), OWN_BOUNDS);
}

static void try_fixed_packages(struct fixer *fixer)
{
    string_list done = {0};
    LIST_EACH(const struct conflict, conflict, fixer->conflicts) {
        LIST_EACH(const struct package, package, conflict->problem->packages)
            try_fixed(fixer, conflict->problem, package, &done);

        LIST_EACH(const struct fact, fact, conflict->problem->facts) {
            if (!fact->reason)
                continue;

            const char *setting = fact->reason->setting;
            if (setting && !text_listed(done, setting)) {
                LIST_PUSH(fixer->arena, done) = setting;
                try_candidates(fixer, CHANGE_SETTING, &(struct package){.name = setting, .traits = &plain_traits});
            }
            LIST_EACH(const struct package, package, fixer->problem->packages)
                if (text_listed(fact->reason->hinges, package_plain_name(package)))
                    try_fixed(fixer, conflict->problem, package, &done);
        }
    }
}

/* Replaces several parts of the machine, unless replacing one is known to be enough. */
static void try_several_parts(struct fixer *fixer)
{
    LIST_EACH(const struct fix, known, fixer->found.ranked)
        if (known->changes.count == 1 && known->changes.items[0].kind == CHANGE_MACHINE)
            return;

    struct fix fix;
    if (!fix_by_parts(fixer->arena, fixer->conflicts, fixer->hooks, &fix) || repeats(fixer, fix.changes) ||
        !solve_best(fixer->arena, fix.trial.problem, fixer->preference, &fix.solution))
        return;

    /* Settling adds changes, with which it may be an earlier fix after all. */
    if (fix_settle(fixer->arena, &fix, fixer->preference, fixer->hooks) && !repeats(fixer, fix.changes))
        LIST_PUSH(fixer->arena, fixer->found.ranked) = fix;
}

struct fixes fixes_find(struct arena *arena, const struct problem *problem, conflict_list conflicts,
                        enum preference preference, const struct fix_hooks *hooks)
{
    struct fixer fixer = {
        .arena = arena, .problem = problem, .conflicts = conflicts, .preference = preference, .hooks = hooks};
    const unsigned drop = KIND_BIT(CHANGE_DROP), upstream = KIND_BIT(CHANGE_UPSTREAM);

    const bool by_bounds =
        try_each(&fixer, OWN_BOUNDS, OWN_BOUNDS, BOUND_FIXES) || try_from_scratch(&fixer, OWN_BOUNDS);

    try_fixed_packages(&fixer);
    try_several_parts(&fixer);
    try_each(&fixer, upstream, upstream, UPSTREAM_TRIES);

    /* Where bounds alone will do, dropping is only the other choice; where not, as little as possible is dropped. */
    const unsigned last_resort = by_bounds ? drop : drop | OWN_BOUNDS;
    if (!try_each(&fixer, drop, last_resort, by_bounds ? 1 : DROP_FIXES))
        try_from_scratch(&fixer, last_resort);

    fixes_rank(arena, &fixer.found, conflicts, hooks);
    return fixer.found;
}
