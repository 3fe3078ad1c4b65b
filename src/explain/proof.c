/* A refutation by propagation and domain splitting. Facts narrow packages until one has no state left. If they stop
 * short of that, one package's states are split in two, and each case is refuted on its own. Last, each move that the
 * proof can do without is deleted. */
#include "proof.h"
#include "gpucompat/base/map.h"
#include <string.h>

struct prover {
    struct arena *arena;
    const struct problem *problem;
    LIST(struct move) order;
    LIST(set_word *) stack; /* a copy of the sets for each level of cases */
};

set_word *proof_start(struct arena *arena, const struct problem *problem)
{
    set_word *sets = ARENA_NEW(arena, set_word, problem->words);
    LIST_EACH(const struct package, package, problem->packages)
        set_copy(sets + package->offset, package->available, package->words);
    return sets;
}

bool move_apply(const struct problem *problem, struct move move, set_word *sets, set_word *allowed)
{
    const struct fact *fact = problem_fact(problem, move.fact);
    const struct package *package = problem_package(problem, move.package);
    const struct package *other = problem_package(problem, fact_other(fact, move.package));
    fact_support(problem, fact, move.package, sets + other->offset, allowed);

    const bool narrows = !set_within(sets + package->offset, allowed, package->words);
    set_intersect(sets + package->offset, allowed, package->words);
    return narrows;
}

static bool is_emptied(const struct problem *problem, const set_word *sets, package_id id)
{
    return set_is_empty(sets + problem_package(problem, id)->offset, problem_package(problem, id)->words);
}

bool proof_enter_case(const struct problem *problem, const struct proof *proof, enum proof_case which, set_word *sets)
{
    const struct package *package = problem_package(problem, proof->split);
    set_word keep[SET_WORD_LIMIT];
    set_clear(keep, package->words);
    if (which == CASE_LOW)
        set_add_span(keep, 0, proof->boundary);
    else
        set_add_span(keep, proof->boundary, package->count + 1);

    set_intersect(sets + package->offset, keep, package->words);
    return !is_emptied(problem, sets, proof->split);
}

static set_word *copy_at(struct prover *prover, uint32_t level, const set_word *sets)
{
    while (prover->stack.count <= level)
        LIST_PUSH(prover->arena, prover->stack) = ARENA_NEW(prover->arena, set_word, prover->problem->words);
    return memcpy(prover->stack.items[level], sets, prover->problem->words * sizeof *sets);
}

/* The package that runs out becomes the subject of the tree, and either end of the last fact can be made that one. A
 * checkout or a part of the machine says less there than the package that cannot live with it. */
static struct move last_move(const struct problem *problem, struct move move)
{
    const struct fact *fact = problem_fact(problem, move.fact);
    const struct package *target = problem_package(problem, fact->target);
    const struct package *owner = problem_package(problem, fact->owner);
    if (target->origin != ORIGIN_REGISTRY &&
        (owner->origin == ORIGIN_REGISTRY || (owner->part && !owner->part->is_rule)))
        move.package = fact->owner;
    return move;
}

/* Makes every move that narrows, until a whole round narrows nothing. Returns whether a package ran out. */
static bool make_moves(struct prover *prover, set_word *sets, struct proof *proof)
{
    set_word allowed[SET_WORD_LIMIT];
    uint32_t unchanged = 0;
    for (uint32_t at = 0; unchanged < prover->order.count; at = (at + 1) % prover->order.count) {
        const struct move move = prover->order.items[at];
        if (!move_apply(prover->problem, move, sets, allowed)) {
            unchanged++;
            continue;
        }

        if (is_emptied(prover->problem, sets, move.package)) {
            LIST_PUSH(prover->arena, proof->moves) = last_move(prover->problem, move);
            return true;
        }
        LIST_PUSH(prover->arena, proof->moves) = move;
        unchanged = 0;
    }
    return false;
}

/* Does some rule treat these two states of the package differently? */
static bool tells_apart(const struct problem *problem, package_id id, uint32_t a, uint32_t b)
{
    LIST_EACH(const struct fact, fact, problem->facts) {
        if (fact->owner != id && fact->target != id)
            continue;

        for (uint32_t i = 0; i < fact->rule_count; i++) {
            const struct packed_set *set = fact->owner == id ? fact_when(fact, i) : fact_allowed(fact, i);
            if (packed_has(set, a) != packed_has(set, b))
                return true;
        }
    }
    return false;
}

/* How much is left to refute in the two cases. Squared, so that two halves beat a sliver and a remainder. */
static uint64_t split_cost(struct prover *prover, const struct domains *domains, struct domains *scratch_copy,
                           const struct proof *split)
{
    uint64_t cost = 0;
    for (enum proof_case which = 0; which < CASE_COUNT; which++) {
        set_word *sets = copy_at(prover, 0, domains->sets);
        proof_enter_case(prover->problem, split, which, sets);
        domains_assign(scratch_copy, domains);
        domains_restrict(scratch_copy, split->split, sets + problem_package(prover->problem, split->split)->offset);
        if (!domains_propagate(scratch_copy))
            continue;

        const uint64_t states = set_count(scratch_copy->sets, prover->problem->words);
        cost += states * states;
    }
    return cost;
}

/* Looks one step ahead at each boundary that some rule draws, and takes the cheapest. False if there is none. */
static bool choose_split(struct prover *prover, const set_word *sets, struct proof *proof)
{
    const struct problem *problem = prover->problem;
    struct domains domains = domains_start(prover->arena, problem, false);
    memcpy(domains.sets, sets, problem->words * sizeof *sets);
    domains_propagate(&domains);
    struct domains scratch_copy = domains_copy(prover->arena, &domains);

    uint64_t least = UINT64_MAX;
    for (package_id id = 0; id < problem->packages.count && least > 0; id++) {
        uint32_t below = SET_NONE;
        SET_EACH(state, domains_of(&domains, id), problem_package(problem, id)->words) {
            const bool is_boundary = below != SET_NONE && tells_apart(problem, id, below, state);
            below = state;
            if (!is_boundary)
                continue;

            const struct proof split = {.split = id, .boundary = state};
            const uint64_t cost = split_cost(prover, &domains, &scratch_copy, &split);
            if (cost < least) {
                least = cost;
                proof->split = id;
                proof->boundary = state;
            }
        }
    }
    return least != UINT64_MAX;
}

static void prove(struct prover *prover, set_word *sets, struct proof *proof)
{
    if (make_moves(prover, sets, proof) || !choose_split(prover, sets, proof))
        return;

    for (enum proof_case which = 0; which < CASE_COUNT; which++) {
        set_word *inner = arena_copy(prover->arena, sets, prover->problem->words * sizeof *sets);
        proof->cases[which] = ARENA_NEW(prover->arena, struct proof, 1);
        proof_enter_case(prover->problem, proof, which, inner);
        prove(prover, inner, proof->cases[which]);
    }
}

/* Is it still a refutation, starting from `from` and without the move at `skip`? */
static bool refutes(struct prover *prover, const struct proof *proof, uint32_t skip, const set_word *from,
                    uint32_t level)
{
    set_word allowed[SET_WORD_LIMIT];
    set_word *sets = copy_at(prover, level, from);
    for (uint32_t i = 0; i < proof->moves.count; i++) {
        if (i == skip)
            continue;

        const struct move move = proof->moves.items[i];
        const bool narrowed = move_apply(prover->problem, move, sets, allowed);
        if (narrowed && is_emptied(prover->problem, sets, move.package))
            return true;
    }
    if (!proof_has_cases(proof))
        return false;

    for (enum proof_case which = 0; which < CASE_COUNT; which++) {
        set_word *inner = copy_at(prover, level + 1, sets);
        if (proof_enter_case(prover->problem, proof, which, inner) &&
            !refutes(prover, proof->cases[which], NO_ID, inner, level + 2))
            return false;
    }
    return true;
}

/* Drops each move that the rest can do without: shared ones first, so that a case keeps only what it needs itself. */
static void trim(struct prover *prover, struct proof *proof, const set_word *from, bool backwards)
{
    for (uint32_t left = proof->moves.count; left > 0; left--) {
        const uint32_t at = backwards ? left - 1 : proof->moves.count - left;
        if (refutes(prover, proof, at, from, 0)) {
            proof->moves.count--;
            memmove(proof->moves.items + at, proof->moves.items + at + 1,
                    (proof->moves.count - at) * sizeof(struct move));
        }
    }
    if (!proof_has_cases(proof))
        return;

    set_word allowed[SET_WORD_LIMIT];
    set_word *sets = arena_copy(prover->arena, from, prover->problem->words * sizeof *from);
    LIST_EACH(const struct move, move, proof->moves)
        move_apply(prover->problem, *move, sets, allowed);

    for (enum proof_case which = 0; which < CASE_COUNT; which++) {
        set_word *inner = arena_copy(prover->arena, sets, prover->problem->words * sizeof *sets);
        if (proof_enter_case(prover->problem, proof, which, inner))
            trim(prover, proof->cases[which], inner, backwards);
    }
}

/* Adds a move on the target of each of the root's facts, or of each of the others. */
static void add_outward_moves(struct prover *prover, bool of_root)
{
    for (fact_id id = 0; id < prover->problem->facts.count; id++) {
        const struct fact *fact = problem_fact(prover->problem, id);
        if ((fact->owner == ROOT_PACKAGE) == of_root)
            LIST_PUSH(prover->arena, prover->order) = (struct move){id, fact->target};
    }
}

/* Adds a move on the owner of each fact but the root's, from the last fact to the first. */
static void add_inward_moves(struct prover *prover)
{
    for (uint32_t end = prover->problem->facts.count; end > 0; end--) {
        const struct fact *fact = problem_fact(prover->problem, end - 1);
        if (fact->owner != ROOT_PACKAGE)
            LIST_PUSH(prover->arena, prover->order) = (struct move){end - 1, fact->owner};
    }
}

/* A Fisher-Yates shuffle of the moves from `first` on. A hash stands in for chance, so that every run agrees. */
static void shuffle_moves(struct prover *prover, uint32_t first, uint32_t seed)
{
    struct move *moves = prover->order.items;
    for (uint32_t end = prover->order.count; end > first; end--) {
        const uint64_t other = first + hash_bytes(&end, sizeof end, seed) % (end - first);
        const struct move last = moves[end - 1];
        moves[end - 1] = moves[other];
        moves[other] = last;
    }
}

/* The user's requirements always come first. Variants 0 and 1 then work outwards and back, as a reader would, and
 * differ only in how they are trimmed. */
static void order_moves(struct prover *prover, uint32_t variant)
{
    add_outward_moves(prover, true);
    const uint32_t requirements = prover->order.count;

    add_outward_moves(prover, false);
    add_inward_moves(prover);
    if (variant > 1)
        shuffle_moves(prover, requirements, variant);
}

bool proof_find(struct arena *arena, const struct problem *problem, uint32_t variant, struct proof *out)
{
    struct prover prover = {.arena = arena, .problem = problem};
    order_moves(&prover, variant);

    *out = (struct proof){0};
    prove(&prover, proof_start(arena, problem), out);
    trim(&prover, out, proof_start(arena, problem), variant % 2 == 0);
    return !proof_has_cases(out) || variant == 0;
}
