/* Core-guided relaxation, as in MaxSAT solving: while there is no solution, take an unsatisfiable core and relax what
 * can be relaxed in it. That overshoots, so each relaxation is then taken back if there is a solution without it. What
 * is left is a minimal correction set, though not always the smallest. */
#include "relax.h"
#include <limits.h>
#include <string.h>

/* Each round of an upstream fix asks more of other people, so few are worth having. */
enum {
    UPSTREAM_ROUND_LIMIT = 4
};

/* The rule that a relaxation changes: a local fact has only one, and upstream only the newest release can follow. */
static uint32_t relaxed_rule(const struct problem *problem, const struct fact *fact)
{
    const uint32_t newest = package_newest(problem_package(problem, fact->owner));
    return newest == SET_NONE ? NO_ID : fact_rule_for(fact, newest);
}

bool relaxation_lifts_ceiling(const struct problem *problem, struct relaxation relaxation)
{
    const struct fact *fact = problem_fact(problem, relaxation.fact);
    const struct package *target = problem_package(problem, fact->target);
    const uint32_t rule = relaxed_rule(problem, fact), newest = package_newest(target);
    return rule != NO_ID && newest != SET_NONE && !fact_allows(fact, rule, newest);
}

bool relaxation_applies(const struct problem *problem, struct relaxation relaxation)
{
    const struct fact *fact = problem_fact(problem, relaxation.fact);
    const struct package *owner = problem_package(problem, fact->owner);
    const struct package *target = problem_package(problem, fact->target);
    const bool editable = fact->rule_count && fact_is_local(problem, fact) && fact->place.line &&
                          fact->kind != FACT_LOCK && fact->kind != FACT_MACHINE;

    switch (relaxation.kind) {
    case CHANGE_BOUND:
        return editable && fact->kind != FACT_PIN && *fact_bound(fact, 0) && target->count;
    case CHANGE_UNPIN:
        return editable && fact->kind == FACT_PIN;
    case CHANGE_DROP:
        return editable && fact->kind == FACT_REQUIREMENT && !fact_rule_is_weak(problem, fact, 0) &&
               set_has(target->available, target->count);
    default:
        return fact->kind == FACT_DEPENDENCY && (owner->origin == ORIGIN_REGISTRY || owner->origin == ORIGIN_REPO) &&
               target->origin != ORIGIN_LANGUAGE && target->origin != ORIGIN_MACHINE &&
               relaxation_lifts_ceiling(problem, relaxation) &&
               package_newest_wanted(problem, owner) == package_newest(owner);
    }
}

/* Lets the owner's newest release admit all of the target above the old bound. */
static void lift_for_newest(struct arena *arena, const struct problem *problem, struct fact *fact)
{
    const struct package *owner = problem_package(problem, fact->owner);
    set_word newest[SET_WORD_LIMIT];
    set_clear(newest, owner->words);
    set_add(newest, package_newest(owner));

    const struct package *target = problem_package(problem, fact->target);
    const uint32_t ceiling = packed_previous(fact_allowed(fact, relaxed_rule(problem, fact)), target->count);
    set_word above[SET_WORD_LIMIT];
    set_clear(above, target->words);
    set_add_span(above, ceiling == SET_NONE ? 0 : ceiling + 1, target->count);

    fact_widen(arena, problem, fact, newest, above);
}

static void apply_relaxation(struct arena *arena, struct problem *problem, struct relaxation relaxation)
{
    struct fact *fact = &problem->facts.items[relaxation.fact];
    if (relaxation.kind == CHANGE_UPSTREAM) {
        lift_for_newest(arena, problem, fact);
    } else if (relaxation.kind != CHANGE_BOUND) {
        fact->rule_count = 0;
    } else if (fact->rule_count) {
        fact_unbound(arena, problem, fact);
    }
}

/* Facts that had no solution while only the first `in_force` relaxations were applied. */
struct refutation {
    id_list core;
    uint32_t in_force;
};

struct relaxer {
    struct arena *arena;
    const struct problem *original;
    unsigned kinds; /* of relaxation that may be used */
    id_list hard;   /* facts that must not be relaxed */

    struct problem *problem;
    relaxation_list relaxations;
    struct solution solution;
    LIST(struct refutation) refutations;
};

static bool is_relaxed(const struct relaxer *relaxer, struct relaxation relaxation)
{
    LIST_EACH(const struct relaxation, known, relaxer->relaxations)
        if (known->fact == relaxation.fact && known->kind == relaxation.kind)
            return true;
    return false;
}

static void add_relaxation(struct relaxer *relaxer, struct relaxation relaxation)
{
    LIST_PUSH(relaxer->arena, relaxer->relaxations) = relaxation;
    apply_relaxation(relaxer->arena, relaxer->problem, relaxation);
}

/* The mildest first. */
enum relaxation_level {
    LIFTS_CEILING, /* or removes a pin */
    LOWERS_FLOOR,
    DROPS_REQUIREMENT,
};

static enum relaxation_level level_of(const struct problem *problem, struct relaxation relaxation)
{
    if (relaxation.kind == CHANGE_DROP)
        return DROPS_REQUIREMENT;
    if (relaxation.kind == CHANGE_BOUND && !relaxation_lifts_ceiling(problem, relaxation))
        return LOWERS_FLOOR;
    return LIFTS_CEILING;
}

/* Applies every new relaxation of that level to the core's facts. Returns whether there was any. */
static bool relax_at_level(struct relaxer *relaxer, id_list core, enum relaxation_level level)
{
    const uint32_t before = relaxer->relaxations.count;
    LIST_EACH(const fact_id, id, core) {
        if (id_listed(relaxer->hard, *id))
            continue;

        for (enum change_kind kind = CHANGE_BOUND; kind <= CHANGE_UPSTREAM; kind++) {
            const struct relaxation relaxation = {kind, *id};
            if (!(relaxer->kinds & KIND_BIT(kind)) || is_relaxed(relaxer, relaxation))
                continue;
            if (relaxation_applies(relaxer->original, relaxation) && level_of(relaxer->original, relaxation) == level)
                add_relaxation(relaxer, relaxation);
        }
    }
    return relaxer->relaxations.count > before;
}

/* Relaxes a core at the mildest level that offers anything. */
static bool relax_core(struct relaxer *relaxer, id_list core)
{
    for (enum relaxation_level level = LIFTS_CEILING; level <= DROPS_REQUIREMENT; level++)
        if (relax_at_level(relaxer, core, level))
            return true;
    return false;
}

/* Of the relaxations made since the core was found, is the one at `at` the only one left that touches it? */
static bool is_only_relaxation_of(const struct relaxer *relaxer, const struct refutation *refutation, uint32_t at)
{
    const relaxation_list relaxations = relaxer->relaxations;
    if (at < refutation->in_force || !id_listed(refutation->core, relaxations.items[at].fact))
        return false;

    for (uint32_t i = refutation->in_force; i < relaxations.count; i++)
        if (i != at && id_listed(refutation->core, relaxations.items[i].fact))
            return false;
    return true;
}

/* Taking back a core's only relaxation would bring that core back, which is known without solving. Relaxations are
 * taken back from the last to the first, so those before `at` are still where `in_force` counted them. */
static bool is_known_needed(const struct relaxer *relaxer, uint32_t at)
{
    LIST_EACH(const struct refutation, refutation, relaxer->refutations)
        if (is_only_relaxation_of(relaxer, refutation, at))
            return true;

    /* The problem had no solution to begin with. */
    return relaxer->relaxations.count == 1;
}

/* Takes back the relaxation at `at` if there is a solution without it. `settled` has the problem propagated so far. */
static void try_without(struct relaxer *relaxer, uint32_t at, struct domains *settled, struct domains *trial)
{
    relaxation_list *relaxations = &relaxer->relaxations;
    const fact_id id = relaxations->items[at].fact;
    struct fact *fact = &relaxer->problem->facts.items[id];
    const struct fact relaxed = *fact;

    /* The fact may have been relaxed in another way too, and that one stays. */
    *fact = *problem_fact(relaxer->original, id);
    for (uint32_t i = 0; i < relaxations->count; i++)
        if (i != at && relaxations->items[i].fact == id)
            apply_relaxation(relaxer->arena, relaxer->problem, relaxations->items[i]);

    domains_assign(trial, settled);
    domains_revisit(trial, fact);
    bool solvable = domains_propagate(trial);
    if (solvable && !solution_meets(&relaxer->solution, fact))
        solvable = solve_within(trial, &relaxer->solution);
    if (!solvable) {
        *fact = relaxed;
        return;
    }

    domains_assign(settled, trial);
    relaxations->count--;
    memmove(relaxations->items + at, relaxations->items + at + 1,
            (relaxations->count - at) * sizeof *relaxations->items);
}

/* The latest relaxations are the least wanted, so they are tried first. */
static void take_back_unneeded(struct relaxer *relaxer)
{
    if (relaxer->relaxations.count < 2)
        return;

    struct arena scratch = {0};
    struct domains settled = domains_start(&scratch, relaxer->problem, false);
    domains_propagate(&settled);
    struct domains trial = domains_copy(&scratch, &settled);

    for (uint32_t end = relaxer->relaxations.count; end > 0; end--)
        if (!is_known_needed(relaxer, end - 1))
            try_without(relaxer, end - 1, &settled, &trial);

    arena_free(&scratch);
}

bool relax(struct arena *arena, const struct problem *problem, relaxation_list seeds, unsigned kinds, id_list hard,
           struct relaxed_problem *out)
{
    *out = (struct relaxed_problem){0};
    struct relaxer relaxer = {
        .arena = arena, .original = problem, .kinds = kinds, .hard = hard, .problem = problem_copy(arena, problem)};
    LIST_EACH(const struct relaxation, seed, seeds)
        add_relaxation(&relaxer, *seed);

    const int limit = (kinds & KIND_BIT(CHANGE_UPSTREAM)) ? UPSTREAM_ROUND_LIMIT : INT_MAX;
    int rounds = 0;
    id_list core = {0};
    while (!solve_any(arena, relaxer.problem, &relaxer.solution, &core)) {
        LIST_PUSH(arena, relaxer.refutations) = (struct refutation){core, relaxer.relaxations.count};
        if (rounds == limit || !relax_core(&relaxer, core))
            return false;
        rounds++;
    }

    take_back_unneeded(&relaxer);
    *out = (struct relaxed_problem){.relaxations = relaxer.relaxations,
                                    .problem = relaxer.problem,
                                    .solution = relaxer.solution,
                                    .first_was_enough = rounds == 0};
    return true;
}

/* The first release above those that a project's bound admits or, if it admits none, above where it starts. */
static uint32_t first_above(const struct problem *problem, const struct fact *fact)
{
    const struct package *target = problem_package(problem, fact->target);
    const uint32_t ceiling = packed_previous(fact_allowed(fact, 0), target->count);
    if (ceiling != SET_NONE)
        return ceiling + 1;

    const struct version_scheme *scheme = package_scheme(target);
    return scheme->count_below ? scheme->count_below(target, rule_bound(&fact->rules[0])) : 0;
}

/* Holds the target of a relaxed bound to the nearest release above the old bound that works, if there is one. */
static void hold_nearest(struct arena *arena, struct problem *problem, const struct fact *original, struct fact *fact)
{
    const struct package *target = problem_package(problem, fact->target);
    const struct fact relaxed = *fact;

    for (uint32_t release = first_above(problem, original); release < target->count; release++) {
        fact_set_bound(arena, problem, fact, package_only(arena, target, release), BOUND_ANY);
        if (solve_any(arena, problem, NULL, NULL))
            return;
    }
    *fact = relaxed;
}

const struct problem *relaxed_nearest(struct arena *arena, const struct problem *original,
                                      const struct relaxed_problem *relaxed)
{
    struct problem *copy = NULL;
    LIST_EACH(const struct relaxation, relaxation, relaxed->relaxations) {
        const struct fact *fact = problem_fact(original, relaxation->fact);
        if (relaxation->kind != CHANGE_BOUND || problem_package(original, fact->target)->traits->keeps_compatibility)
            continue;

        if (!copy)
            copy = problem_copy(arena, relaxed->problem);
        hold_nearest(arena, copy, fact, &copy->facts.items[relaxation->fact]);
    }
    return copy ? copy : relaxed->problem;
}

struct change relaxation_change(const struct problem *problem, struct relaxation relaxation,
                                const struct solution *solution)
{
    const struct fact *fact = problem_fact(problem, relaxation.fact);
    const struct package *owner = problem_package(problem, fact->owner);
    const struct package *target = problem_package(problem, fact->target);
    const uint32_t rule = relaxed_rule(problem, fact);
    struct change change = {
        .kind = relaxation.kind,
        .package = package_plain_name(target),
        .traits = target->traits,
        .owner = owner->name,
        .owner_version = package_version(owner, package_newest(owner)),
        .place = fact->place,
        .before = fact_bound(fact, rule),
        .on_machine = target->part || target->origin == ORIGIN_LANGUAGE,
    };

    set_word admitted[SET_WORD_LIMIT];
    packed_unpack(fact_allowed(fact, rule), admitted, target->words);
    set_intersect(admitted, target->available, target->words);
    const uint32_t ceiling = set_previous(admitted, target->count);
    const bool widens = target->traits->keeps_compatibility;
    change.drops_old_bound = !widens || (ceiling == SET_NONE && target->origin == ORIGIN_REGISTRY);
    if (!solution || !solution_has(problem, solution, fact->target))
        return change;

    const uint32_t release = solution->state[fact->target];
    change.version = package_version(target, release);
    if (ceiling != SET_NONE)
        change.lowers = release < ceiling;
    else
        change.lowers = !widens && release < first_above(problem, fact);
    return change;
}
