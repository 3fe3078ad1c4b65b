/* libsolv writes a rule for every pair of a package's versions, so it is shown as few as possible.
 *
 * A version is dominated, and can be dropped, if a more preferred one is accepted wherever it is and asks no more of
 * any other package. Constraint programming calls this neighbourhood substitution. */
#include "sat.h"

/* Looking for dominance takes time for each pair of a version and a rule. A fact with more rules than this also tells
 * most versions apart, so its packages are left as they are. */
enum {
    RULE_LIMIT = 1024
};

/* Can some remaining version of the fact's owner need its target installed? */
static bool may_need(const struct domains *domains, const struct fact *fact)
{
    const set_word *versions = domains_of(domains, fact->owner);
    for (uint32_t i = 0; i < fact->rule_count; i++)
        if (packed_meets(fact_when(fact, i), versions) && !fact_rule_is_weak(domains->problem, fact, i))
            return true;
    return false;
}

/* Breadth-first search: appends `start`, and all that it may need and that is not `seen` yet. */
static void reach_from(const struct domains *domains, package_id start, bool *seen, id_list *needed)
{
    uint32_t next = needed->count;
    seen[start] = true;
    needed->items[needed->count++] = start;

    for (; next < needed->count; next++) {
        const struct package *package = problem_package(domains->problem, needed->items[next]);
        for (uint32_t i = 0; i < package->out_count; i++) {
            const struct fact *fact = problem_fact(domains->problem, package->out[i]);
            if (!seen[fact->target] && may_need(domains, fact)) {
                seen[fact->target] = true;
                needed->items[needed->count++] = fact->target;
            }
        }
    }
}

id_list prune_unneeded(struct arena *arena, struct domains *domains)
{
    const struct problem *problem = domains->problem;
    const uint32_t count = problem->packages.count;
    id_list needed = {.items = ARENA_NEW(arena, package_id, count), .capacity = count};
    bool *seen = ARENA_NEW(arena, bool, count);

    for (package_id id = 0; id < count; id++)
        if (!seen[id] && domains_require(domains, id))
            reach_from(domains, id, seen, &needed);

    for (package_id id = 0; id < count; id++) {
        if (!seen[id]) {
            set_clear(domains_of(domains, id), problem_package(problem, id)->words);
            set_add(domains_of(domains, id), problem_package(problem, id)->count);
        }
    }
    return needed;
}

/* A rule of the package being pruned that still rules out some state of its target. */
struct own_rule {
    const struct rule *rule;
    package_id target;
    uint32_t first, end; /* where those of its fact are in the list */
};

struct pruner {
    struct arena *arena;
    struct domains *domains;
    bool oldest;

    /* Of the package being pruned. */
    const struct package *package;
    LIST(set_word) asked; /* the distinct sets that others ask of it, one after another */
    LIST(struct own_rule) own_rules;
};

static void add_asked(struct pruner *pruner, const set_word *set)
{
    const uint32_t words = pruner->package->words;
    for (uint32_t at = 0; at < pruner->asked.count; at += words)
        if (set_equal(pruner->asked.items + at, set, words))
            return;

    for (uint32_t i = 0; i < words; i++)
        LIST_PUSH(pruner->arena, pruner->asked) = set[i];
}

/* Only the sets that remaining versions ask for, and that tell some of `versions` apart. */
static void collect_asked(struct pruner *pruner, const set_word *versions)
{
    const struct problem *problem = pruner->domains->problem;
    const struct package *package = pruner->package;
    pruner->asked.count = 0;

    for (uint32_t i = 0; i < package->in_count; i++) {
        const struct fact *fact = problem_fact(problem, package->in[i]);
        const struct package *owner = problem_package(problem, fact->owner);
        const set_word *states = domains_of(pruner->domains, fact->owner);
        const bool is_absent = set_next(states, owner->words, 0) == owner->count;

        for (uint32_t rule = 0; !is_absent && rule < fact->rule_count; rule++) {
            if (!packed_meets(fact_when(fact, rule), states))
                continue;

            set_word allowed[SET_WORD_LIMIT];
            packed_unpack(fact_allowed(fact, rule), allowed, package->words);
            if (!set_within(versions, allowed, package->words))
                add_asked(pruner, allowed);
        }
    }
}

static void collect_own_rules(struct pruner *pruner, const set_word *versions)
{
    const struct problem *problem = pruner->domains->problem;
    pruner->own_rules.count = 0;

    for (uint32_t i = 0; i < pruner->package->out_count; i++) {
        const struct fact *fact = problem_fact(problem, pruner->package->out[i]);
        const set_word *target = domains_of(pruner->domains, fact->target);
        const uint32_t words = problem_package(problem, fact->target)->words;
        const uint32_t first = pruner->own_rules.count;

        for (const struct rule *rule = fact->rules; rule < fact->rules + fact->rule_count; rule++)
            if (packed_meets(&rule->when, versions) && !set_within_packed(target, &rule->allowed, words))
                LIST_PUSH(pruner->arena, pruner->own_rules) = (struct own_rule){rule, fact->target, first, 0};
        for (uint32_t at = first; at < pruner->own_rules.count; at++)
            pruner->own_rules.items[at].end = pruner->own_rules.count;
    }
}

/* Does `version` allow no remaining state of that rule's target that the rule does not? */
static bool asks_as_much(const struct pruner *pruner, uint32_t version, const struct own_rule *other)
{
    for (uint32_t at = other->first; at < other->end; at++) {
        const struct rule *rule = pruner->own_rules.items[at].rule;
        if (!packed_has(&rule->when, version))
            continue;

        const uint32_t words = problem_package(pruner->domains->problem, other->target)->words;
        set_word only_its_own[SET_WORD_LIMIT];
        packed_unpack(&rule->allowed, only_its_own, words);
        set_subtract_packed(only_its_own, &other->rule->allowed);
        return !set_meets(only_its_own, domains_of(pruner->domains, other->target), words);
    }
    return false;
}

/* Could one of `kept` take the place of `version` in any solution? */
static bool is_dominated(const struct pruner *pruner, uint32_t version, const set_word *kept)
{
    const uint32_t words = pruner->package->words;
    set_word rivals[SET_WORD_LIMIT];
    set_copy(rivals, kept, words);

    /* A rival must be accepted wherever this version is. */
    for (uint32_t at = 0; at < pruner->asked.count; at += words)
        if (set_has(pruner->asked.items + at, version))
            set_intersect(rivals, pruner->asked.items + at, words);

    /* And it must ask for nothing that this version does not. */
    LIST_EACH(const struct own_rule, own, pruner->own_rules) {
        const struct packed_set *when = &own->rule->when;
        if (!packed_meets(when, rivals) || packed_has(when, version) || asks_as_much(pruner, version, own))
            continue;

        set_subtract_packed(rivals, when);
        if (set_is_empty(rivals, words))
            return false;
    }
    return !set_is_empty(rivals, words);
}

/* Marks each release that `set` treats differently from the one below it. */
static void mark_edges(set_word *edges, const set_word *set, uint32_t words)
{
    set_word carry = 0;
    for (uint32_t i = 0; i < words; i++) {
        edges[i] |= set[i] ^ (set[i] << 1 | carry);
        carry = set[i] >> 63;
    }
}

static void find_edges(const struct pruner *pruner, set_word *edges)
{
    const uint32_t words = pruner->package->words;
    set_clear(edges, words);

    for (uint32_t at = 0; at < pruner->asked.count; at += words)
        mark_edges(edges, pruner->asked.items + at, words);

    LIST_EACH(const struct own_rule, own, pruner->own_rules) {
        set_word when[SET_WORD_LIMIT];
        packed_unpack(&own->rule->when, when, words);
        mark_edges(edges, when, words);
    }
}

/* With no edge between two releases, no rule tells them apart. That is quicker to see than dominance. */
static bool are_twins(const set_word *edges, uint32_t words, uint32_t a, uint32_t b)
{
    const uint32_t low = a < b ? a : b, high = a < b ? b : a;
    return set_next(edges, words, low + 1) > high;
}

static bool has_too_many_rules(const struct problem *problem, const struct package *package)
{
    for (uint32_t i = 0; package->count > RULE_LIMIT && i < package_fact_count(package); i++)
        if (problem_fact(problem, package_fact(package, i))->rule_count > RULE_LIMIT)
            return true;
    return false;
}

/* Returns how many versions were dropped. */
static uint32_t drop_dominated(struct pruner *pruner, package_id id)
{
    const struct package *package = problem_package(pruner->domains->problem, id);
    const uint32_t words = package->words;
    set_word *states = domains_of(pruner->domains, id);

    set_word waiting[SET_WORD_LIMIT];
    set_copy(waiting, states, words);
    set_remove(waiting, package->count);
    if (!set_has_several(waiting, words) || has_too_many_rules(pruner->domains->problem, package))
        return 0;

    set_word edges[SET_WORD_LIMIT], kept[SET_WORD_LIMIT];
    pruner->package = package;
    collect_asked(pruner, waiting);
    collect_own_rules(pruner, waiting);
    find_edges(pruner, edges);
    set_clear(kept, words);

    /* From the most preferred version to the least. */
    uint32_t dropped = 0, previous = SET_NONE;
    for (uint32_t version = best_release(package, waiting, pruner->oldest); version != SET_NONE;
         version = best_release(package, waiting, pruner->oldest)) {
        const bool is_twin = previous != SET_NONE && are_twins(edges, words, previous, version);
        if (is_twin || is_dominated(pruner, version, kept)) {
            set_remove(states, version);
            dropped++;
        } else {
            set_add(kept, version);
        }

        set_remove(waiting, version);
        previous = version;
    }
    return dropped;
}

id_list prune(struct arena *arena, struct domains *domains, bool oldest)
{
    struct pruner pruner = {.arena = arena, .domains = domains, .oldest = oldest};
    for (;;) {
        const id_list needed = prune_unneeded(arena, domains);
        uint32_t dropped = 0;
        LIST_EACH(const package_id, id, needed)
            dropped += drop_dominated(&pruner, *id);

        /* Each drop frees others, but another round pays only after one that dropped many. */
        if (dropped <= needed.count / 4)
            return needed;
    }
}
