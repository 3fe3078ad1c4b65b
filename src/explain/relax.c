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
    const struct package *owner = problem_package(problem, fact->owner),
                         *target = problem_package(problem, fact->target);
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
    const struct package *owner = problem_package(problem, fact->owner),
                         *target = problem_package(problem, fact->target);
    set_word newest[SET_WORD_LIMIT], above[SET_WORD_LIMIT];
    set_clear(newest, owner->words);
    set_add(newest, package_newest(owner));
    set_clear(above, target->words);
    set_add_span(above, packed_previous(fact_allowed(fact, relaxed_rule(problem, fact)), target->count) + 1,
                 target->count);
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

/* Facts that had no solution while the first `eased` relaxations were in force. */
struct refutation {
    id_list core;
    uint32_t eased;
};

struct relaxer {
    struct arena *arena;
    const struct problem *original;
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

static void add(struct relaxer *relaxer, struct relaxation relaxation)
{
    LIST_PUSH(relaxer->arena, relaxer->relaxations) = relaxation;
    apply_relaxation(relaxer->arena, relaxer->problem, relaxation);
}

/* Eases what it can of a core, by the mildest means that offers anything: raising ceilings, lowering floors, dropping.
 */
static bool relax_core(struct relaxer *relaxer, id_list core, unsigned kinds, id_list spared)
{
    static const struct {
        enum change_kind kind;
        int tier;
    } means[] = {{CHANGE_BOUND, 0}, {CHANGE_UNPIN, 0}, {CHANGE_UPSTREAM, 0}, {CHANGE_DROP, 2}};
    const uint32_t before = relaxer->relaxations.count;
    for (int tier = 0; tier < 3 && relaxer->relaxations.count == before; tier++) {
        LIST_EACH(const fact_id, id, core) {
            for (size_t i = 0; i < COUNT_OF(means) && !id_listed(spared, *id); i++) {
                const struct relaxation relaxation = {means[i].kind, *id};
                if (!(kinds & KIND_BIT(relaxation.kind)) || is_relaxed(relaxer, relaxation) ||
                    !relaxation_applies(relaxer->original, relaxation))
                    continue;
                if (tier == means[i].tier + (relaxation.kind == CHANGE_BOUND &&
                                             !relaxation_lifts_ceiling(relaxer->original, relaxation)))
                    add(relaxer, relaxation);
            }
        }
    }
    return relaxer->relaxations.count > before;
}

/* Relaxations are taken back from the last to the first, so those before `at` still have their places. Is this one all
 * that is left of the answer to some core? */
static bool is_last_answer(const struct relaxer *relaxer, uint32_t at)
{
    LIST_EACH(const struct refutation, refutation, relaxer->refutations) {
        bool alone = refutation->eased <= at && id_listed(refutation->core, relaxer->relaxations.items[at].fact);
        for (uint32_t i = refutation->eased; alone && i < relaxer->relaxations.count; i++)
            alone = i == at || !id_listed(refutation->core, relaxer->relaxations.items[i].fact);
        if (alone)
            return true;
    }
    /* The problem had no solution to begin with. */
    return relaxer->relaxations.count == 1;
}

/* Takes back the relaxation at `at` if there is a solution without it. `settled` has the problem propagated so far. */
static void try_without(struct relaxer *relaxer, uint32_t at, struct domains *settled, struct domains *trial)
{
    relaxation_list *relaxations = &relaxer->relaxations;
    const fact_id id = relaxations->items[at].fact;
    struct fact *fact = &relaxer->problem->facts.items[id];
    const struct fact eased = *fact;
    *fact = *problem_fact(relaxer->original, id);
    for (uint32_t i = 0; i < relaxations->count; i++)
        if (i != at && relaxations->items[i].fact == id)
            apply_relaxation(relaxer->arena, relaxer->problem, relaxations->items[i]);
    domains_assign(trial, settled);
    domains_revisit(trial, fact);
    if (!domains_propagate(trial) ||
        !(solution_meets(&relaxer->solution, fact) || solve_within(trial, &relaxer->solution))) {
        *fact = eased;
        return;
    }
    domains_assign(settled, trial);
    memmove(relaxations->items + at, relaxations->items + at + 1,
            (--relaxations->count - at) * sizeof *relaxations->items);
}

/* The latest are the least wanted. */
static void take_back_unneeded(struct relaxer *relaxer)
{
    if (relaxer->relaxations.count < 2)
        return;
    struct arena scratch = {0};
    struct domains settled = domains_start(&scratch, relaxer->problem, false);
    domains_propagate(&settled);
    struct domains trial = domains_copy(&scratch, &settled);
    for (uint32_t at = relaxer->relaxations.count; at--;)
        if (!is_last_answer(relaxer, at))
            try_without(relaxer, at, &settled, &trial);
    arena_free(&scratch);
}

bool relax(struct arena *arena, const struct problem *problem, relaxation_list seeds, unsigned kinds, id_list spared,
           struct relaxed_problem *out)
{
    struct relaxer relaxer = {.arena = arena, .original = problem, .problem = problem_copy(arena, problem)};
    const int limit = kinds & KIND_BIT(CHANGE_UPSTREAM) ? UPSTREAM_ROUND_LIMIT : INT_MAX;
    id_list core = {0};
    LIST_EACH(const struct relaxation, seed, seeds)
        add(&relaxer, *seed);
    int round = 0;
    *out = (struct relaxed_problem){0};
    for (; !solve_any(arena, relaxer.problem, &relaxer.solution, &core); round++) {
        LIST_PUSH(arena, relaxer.refutations) = (struct refutation){core, relaxer.relaxations.count};
        if (round == limit || !relax_core(&relaxer, core, kinds, spared))
            return false;
    }
    take_back_unneeded(&relaxer);
    *out = (struct relaxed_problem){relaxer.relaxations, relaxer.problem, relaxer.solution, round == 0};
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

/* Holds the target of an eased bound to the nearest release above the old bound that works, if there is one. */
static void hold_nearest(struct arena *arena, struct problem *problem, const struct fact *original, struct fact *fact)
{
    const struct package *target = problem_package(problem, fact->target);
    const struct fact eased = *fact;

    for (uint32_t release = first_above(problem, original); release < target->count; release++) {
        fact_set_bound(arena, problem, fact, package_only(arena, target, release), BOUND_ANY);
        if (solve_any(arena, problem, NULL, NULL))
            return;
    }
    *fact = eased;
}

const struct problem *relaxed_nearest(struct arena *arena, const struct problem *original,
                                      const struct relaxed_problem *relaxed)
{
    struct problem *copy = NULL;
    LIST_EACH(const struct relaxation, relaxation, relaxed->relaxations) {
        const struct fact *fact = problem_fact(original, relaxation->fact);
        if (relaxation->kind != CHANGE_BOUND || problem_package(original, fact->target)->traits->keeps_compatibility)
            continue;
        copy = copy ? copy : problem_copy(arena, relaxed->problem);
        hold_nearest(arena, copy, fact, &copy->facts.items[relaxation->fact]);
    }
    return copy ? copy : relaxed->problem;
}

struct change relaxation_change(const struct problem *problem, struct relaxation relaxation,
                                const struct solution *solution)
{
    const struct fact *fact = problem_fact(problem, relaxation.fact);
    const struct package *owner = problem_package(problem, fact->owner),
                         *target = problem_package(problem, fact->target);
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
