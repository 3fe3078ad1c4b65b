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
    fact_support(problem, fact, move.package, sets + problem_package(problem, fact_other(fact, move.package))->offset,
                 allowed);
    const bool narrows = !set_within(sets + package->offset, allowed, package->words);
    set_intersect(sets + package->offset, allowed, package->words);
    return narrows;
}

static bool is_emptied(const struct problem *problem, const set_word *sets, package_id id)
{
    return set_is_empty(sets + problem_package(problem, id)->offset, problem_package(problem, id)->words);
}

bool proof_enter_case(const struct problem *problem, const struct proof *proof, int which, set_word *sets)
{
    const struct package *package = problem_package(problem, proof->split);
    set_word keep[SET_WORD_LIMIT];
    set_clear(keep, package->words);
    set_add_span(keep, which ? proof->boundary : 0, which ? package->count + 1 : proof->boundary);
    set_intersect(sets + package->offset, keep, package->words);
    return !is_emptied(problem, sets, proof->split);
}

static set_word *copy_at(struct prover *prover, uint32_t level, const set_word *sets)
{
    while (prover->stack.count <= level)
        LIST_PUSH(prover->arena, prover->stack) = ARENA_NEW(prover->arena, set_word, prover->problem->words);
    return memcpy(prover->stack.items[level], sets, prover->problem->words * sizeof *sets);
}

/* A checkout or a part of the machine says less as the subject of a tree than the one that cannot live with it. */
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

/* Makes every move that narrows, until none does. Returns whether a package ran out. */
static bool make_moves(struct prover *prover, set_word *sets, struct proof *proof)
{
    set_word allowed[SET_WORD_LIMIT];
    for (uint32_t at = 0, quiet = 0; quiet < prover->order.count; at = (at + 1) % prover->order.count) {
        const struct move move = prover->order.items[at];
        quiet++;
        if (!move_apply(prover->problem, move, sets, allowed))
            continue;
        quiet = 0;
        const bool emptied = is_emptied(prover->problem, sets, move.package);
        if (proof)
            LIST_PUSH(prover->arena, proof->moves) = emptied ? last_move(prover->problem, move) : move;
        if (emptied)
            return true;
    }
    return false;
}

/* Does some rule treat these two states of the package differently? */
static bool tells_apart(const struct problem *problem, package_id id, uint32_t a, uint32_t b)
{
    LIST_EACH(const struct fact, fact, problem->facts) {
        for (uint32_t i = 0; (fact->owner == id || fact->target == id) && i < fact->rule_count; i++) {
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
    for (int which = 0; which < 2; which++) {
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

static bool choose_split(struct prover *prover, const set_word *sets, struct proof *proof)
{
    const struct problem *problem = prover->problem;
    struct domains domains = domains_start(prover->arena, problem, false);
    memcpy(domains.sets, sets, problem->words * sizeof *sets);
    domains_propagate(&domains);
    struct domains scratch_copy = domains_copy(prover->arena, &domains);
    uint64_t least = UINT64_MAX;
    for (package_id id = 0; id < problem->packages.count && least; id++) {
        uint32_t below = SET_NONE;
        SET_EACH(state, domains_of(&domains, id), problem_package(problem, id)->words) {
            const struct proof split = {.split = id, .boundary = state};
            const uint64_t cost = below != SET_NONE && tells_apart(problem, id, below, state)
                                      ? split_cost(prover, &domains, &scratch_copy, &split)
                                      : UINT64_MAX;
            if (cost < least) {
                least = cost;
                proof->split = id;
                proof->boundary = state;
            }
            below = state;
        }
    }
    return least != UINT64_MAX;
}

static void prove(struct prover *prover, set_word *sets, struct proof *proof)
{
    if (make_moves(prover, sets, proof) || !choose_split(prover, sets, proof))
        return;
    for (int which = 0; which < 2; which++) {
        set_word *inner = arena_copy(prover->arena, sets, prover->problem->words * sizeof *sets);
        proof->cases[which] = ARENA_NEW(prover->arena, struct proof, 1);
        proof_enter_case(prover->problem, proof, which, inner);
        prove(prover, inner, proof->cases[which]);
    }
}

/* Does the proof still close from `from` without the move at `skip`? */
static bool closes(struct prover *prover, const struct proof *proof, uint32_t skip, const set_word *from,
                   uint32_t level)
{
    set_word allowed[SET_WORD_LIMIT], *sets = copy_at(prover, level, from);
    for (uint32_t i = 0; i < proof->moves.count; i++)
        if (i != skip && move_apply(prover->problem, proof->moves.items[i], sets, allowed) &&
            is_emptied(prover->problem, sets, proof->moves.items[i].package))
            return true;
    bool closed = proof->cases[0] != NULL;
    for (int which = 0; closed && which < 2; which++) {
        set_word *inner = copy_at(prover, level + 1, sets);
        closed = !proof_enter_case(prover->problem, proof, which, inner) ||
                 closes(prover, proof->cases[which], NO_ID, inner, level + 2);
    }
    return closed;
}

/* Drops each move that the rest can do without: shared ones first, so that a case keeps only what it needs itself. */
static void trim(struct prover *prover, struct proof *proof, const set_word *from, bool backwards)
{
    set_word *sets = arena_copy(prover->arena, from, prover->problem->words * sizeof *from), allowed[SET_WORD_LIMIT];
    for (uint32_t left = proof->moves.count; left; left--) {
        const uint32_t at = backwards ? left - 1 : proof->moves.count - left;
        if (closes(prover, proof, at, from, 0)) {
            proof->moves.count--;
            memmove(proof->moves.items + at, proof->moves.items + at + 1,
                    (proof->moves.count - at) * sizeof(struct move));
        }
    }
    LIST_EACH(const struct move, move, proof->moves)
        move_apply(prover->problem, *move, sets, allowed);
    for (int which = 0; which < 2 && proof->cases[which]; which++) {
        set_word *inner = arena_copy(prover->arena, sets, prover->problem->words * sizeof *sets);
        if (proof_enter_case(prover->problem, proof, which, inner))
            trim(prover, proof->cases[which], inner, backwards);
    }
}

/* The user's requirements always come first. Variant 0 then works outwards and back, as a reader would. */
static void arrange(struct prover *prover, uint32_t variant)
{
    const struct problem *problem = prover->problem;
    uint32_t fixed = 0;
    for (int pass = 0; pass < 3; pass++) {
        for (uint32_t i = 0; i < problem->facts.count; i++) {
            const fact_id id = pass == 2 ? problem->facts.count - 1 - i : i;
            const struct fact *fact = problem_fact(problem, id);
            if ((fact->owner == ROOT_PACKAGE) == (pass == 0))
                LIST_PUSH(prover->arena, prover->order) = (struct move){id, pass == 2 ? fact->owner : fact->target};
        }
        fixed = pass ? fixed : prover->order.count;
    }
    for (uint32_t i = prover->order.count; variant > 1 && i > fixed; i--) {
        struct move *moves = prover->order.items, last = moves[i - 1];
        const uint64_t other = fixed + hash_bytes(&i, sizeof i, variant) % (i - fixed);
        moves[i - 1] = moves[other];
        moves[other] = last;
    }
}

bool proof_find(struct arena *arena, const struct problem *problem, uint32_t variant, struct proof *out)
{
    struct prover prover = {.arena = arena, .problem = problem};
    *out = (struct proof){0};
    arrange(&prover, variant);
    prove(&prover, proof_start(arena, problem), out);
    trim(&prover, out, proof_start(arena, problem), variant % 2 == 0);
    return !out->cases[0] || variant == 0;
}
