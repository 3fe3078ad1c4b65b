/* Arc consistency, in the manner of AC-3. Each package is a variable whose domain is its set of states, and each fact
 * is a binary constraint. A state is removed when no state at the other end of some fact supports it.
 *
 * The worklist holds packages rather than arcs: when a domain shrinks, all the facts at that package are revised. This
 * goes on until nothing changes or a domain is empty. */
#include "gpucompat/solve/propagate.h"
#include <string.h>

/* The packages whose change has not reached their neighbours yet, first in, first out. Empty between propagations, so
 * that copies can share it. */
struct worklist {
    package_id *ring;
    bool *waiting;
    uint32_t head, count, size;
};

static void enqueue(struct worklist *list, package_id id)
{
    if (list->waiting[id])
        return;

    const uint32_t at = list->head + list->count;
    list->ring[at < list->size ? at : at - list->size] = id;
    list->count++;
    list->waiting[id] = true;
}

static package_id dequeue(struct worklist *list)
{
    const package_id id = list->ring[list->head];
    list->head = list->head + 1 < list->size ? list->head + 1 : 0;
    list->count--;
    list->waiting[id] = false;
    return id;
}

struct domains domains_start(struct arena *arena, const struct problem *problem, bool traced)
{
    const uint32_t count = problem->packages.count;
    struct domains domains = {.problem = problem, .sets = ARENA_NEW(arena, set_word, problem->words), .emptied = NO_ID};
    domains.pending = ARENA_NEW(arena, struct worklist, 1);
    *domains.pending = (struct worklist){
        .ring = ARENA_NEW(arena, package_id, count), .waiting = ARENA_NEW(arena, bool, count), .size = count};

    if (traced) {
        domains.trace = ARENA_NEW(arena, struct trace, 1);
        *domains.trace = (struct trace){.arena = arena, .latest = ARENA_NEW(arena, uint32_t, count)};
        for (package_id id = 0; id < count; id++)
            domains.trace->latest[id] = NO_ID;
    }

    for (package_id id = 0; id < count; id++) {
        const struct package *package = problem_package(problem, id);
        set_copy(domains_of(&domains, id), package->available, package->words);
        enqueue(domains.pending, id);
    }
    return domains;
}

struct domains domains_copy_untraced(struct arena *arena, const struct domains *from)
{
    struct domains copy = *from;
    copy.sets = arena_copy(arena, from->sets, from->problem->words * sizeof(set_word));
    copy.trace = NULL;
    return copy;
}

struct domains domains_copy(struct arena *arena, const struct domains *from)
{
    struct domains copy = domains_copy_untraced(arena, from);
    if (!from->trace)
        return copy;

    struct trace *trace = arena_copy(arena, from->trace, sizeof *trace);
    trace->arena = arena;
    trace->steps.items = arena_copy(arena, trace->steps.items, trace->steps.count * sizeof(struct step));
    trace->steps.capacity = trace->steps.count;
    trace->latest = arena_copy(arena, trace->latest, from->problem->packages.count * sizeof(uint32_t));
    copy.trace = trace;
    return copy;
}

void domains_assign(struct domains *to, const struct domains *from)
{
    memcpy(to->sets, from->sets, from->problem->words * sizeof(set_word));
    to->emptied = from->emptied;
}

static void record_step(struct domains *domains, package_id id, fact_id fact)
{
    struct trace *trace = domains->trace;
    const size_t size = problem_package(domains->problem, id)->words * sizeof(set_word);
    const struct step step = {
        .package = id,
        .fact = fact,
        .previous = trace->latest[id],
        .basis = fact == NO_ID ? NO_ID : trace->latest[fact_other(problem_fact(domains->problem, fact), id)],
        .left = arena_copy(trace->arena, domains_of(domains, id), size),
    };

    trace->latest[id] = trace->steps.count;
    LIST_PUSH(trace->arena, trace->steps) = step;
}

static void note_change(struct domains *domains, package_id id, fact_id fact)
{
    if (domains->trace)
        record_step(domains, id, fact);
    if (set_is_empty(domains_of(domains, id), problem_package(domains->problem, id)->words))
        domains->emptied = id;
    enqueue(domains->pending, id);
}

static void narrow(struct domains *domains, package_id id, const set_word *keep, fact_id fact)
{
    set_word *states = domains_of(domains, id);
    const uint32_t words = problem_package(domains->problem, id)->words;
    if (domains->emptied != NO_ID || set_within(states, keep, words))
        return;

    set_intersect(states, keep, words);
    note_change(domains, id, fact);
}

void domains_restrict(struct domains *domains, package_id id, const set_word *keep)
{
    narrow(domains, id, keep, NO_ID);
}

void domains_choose(struct domains *domains, package_id id, uint32_t state)
{
    set_word keep[SET_WORD_LIMIT];
    set_clear(keep, problem_package(domains->problem, id)->words);
    set_add(keep, state);
    narrow(domains, id, keep, NO_ID);
}

void domains_revisit(struct domains *domains, const struct fact *fact)
{
    enqueue(domains->pending, fact->owner);
    enqueue(domains->pending, fact->target);
}

/* Removes the owner's states whose rule no state of the target meets. Returns whether there were any. */
static inline bool remove_unsupported(const struct fact *fact, set_word *owner, const set_word *target)
{
    bool changed = false;
    for (const struct rule *rule = fact->rules; rule < fact->rules + fact->rule_count; rule++) {
        if (!packed_meets(&rule->allowed, target) && packed_meets(&rule->when, owner)) {
            set_subtract_packed(owner, &rule->when);
            changed = true;
        }
    }
    return changed;
}

/* Unites what the owner's states allow. Returns false if one of them has no rule, and so allows anything. */
static inline bool unite_allowed(const struct fact *fact, const set_word *owner, uint32_t owner_words, set_word *out,
                                 uint32_t target_words)
{
    set_word free_states[SET_WORD_LIMIT];
    set_copy(free_states, owner, owner_words);
    set_clear(out, target_words);

    for (const struct rule *rule = fact->rules; rule < fact->rules + fact->rule_count; rule++) {
        if (packed_meets(&rule->when, owner)) {
            set_subtract_packed(free_states, &rule->when);
            set_unite_packed(out, &rule->allowed);
        }
    }
    return set_is_empty(free_states, owner_words);
}

void fact_support(const struct problem *problem, const struct fact *fact, package_id id, const set_word *other,
                  set_word *out)
{
    const struct package *owner = problem_package(problem, fact->owner);
    const struct package *target = problem_package(problem, fact->target);

    if (id == fact->owner) {
        set_copy(out, owner->available, owner->words);
        remove_unsupported(fact, out, other);
    } else if (unite_allowed(fact, other, owner->words, out, target->words)) {
        set_intersect(out, target->available, target->words);
    } else {
        set_copy(out, target->available, target->words);
    }
}

/* How many facts ahead their rules are fetched. */
enum {
    LOOKAHEAD = 4
};

/* The rules of a large problem lie scattered over the index, and most of the time goes to waiting for memory. */
static inline void fetch_ahead(const struct problem *problem, const fact_id *facts, uint32_t count, uint32_t at)
{
    if (at + 2 * LOOKAHEAD < count)
        __builtin_prefetch(problem_fact(problem, facts[at + 2 * LOOKAHEAD]));
    if (at + LOOKAHEAD < count)
        __builtin_prefetch(problem_fact(problem, facts[at + LOOKAHEAD])->rules);
}

static void narrow_targets(struct domains *domains, package_id id)
{
    const struct problem *problem = domains->problem;
    const struct package *owner = problem_package(problem, id);
    set_word allowed[SET_WORD_LIMIT];

    for (uint32_t i = 0; i < owner->out_count && domains->emptied == NO_ID; i++) {
        const struct fact *fact = problem_fact(problem, owner->out[i]);
        const uint32_t target_words = problem_package(problem, fact->target)->words;
        if (unite_allowed(fact, domains_of(domains, id), owner->words, allowed, target_words))
            narrow(domains, fact->target, allowed, owner->out[i]);
    }
}

static void narrow_owners(struct domains *domains, package_id id)
{
    const struct problem *problem = domains->problem;
    const struct package *target = problem_package(problem, id);
    const set_word *states = domains_of(domains, id);

    for (uint32_t i = 0; i < target->in_count && domains->emptied == NO_ID; i++) {
        fetch_ahead(problem, target->in, target->in_count, i);
        const struct fact *fact = problem_fact(problem, target->in[i]);
        /* The root has only one state: let the package that it asks for be the one that runs out. */
        if (fact->owner == ROOT_PACKAGE)
            continue;

        if (remove_unsupported(fact, domains_of(domains, fact->owner), states))
            note_change(domains, fact->owner, target->in[i]);
    }
}

bool domains_propagate(struct domains *domains)
{
    while (domains->pending->count) {
        const package_id id = dequeue(domains->pending);
        /* Being absent supports every state of a target, so only a required package can narrow one. */
        if (domains_require(domains, id))
            narrow_targets(domains, id);
        narrow_owners(domains, id);
    }
    return domains->emptied == NO_ID;
}

uint32_t trace_remover(const struct domains *domains, package_id id, uint32_t state)
{
    if (!set_has(problem_package(domains->problem, id)->available, state))
        return NO_ID;

    const struct step *steps = domains->trace->steps.items;
    uint32_t remover = NO_ID, at = domains->trace->latest[id];
    while (at != NO_ID && !set_has(steps[at].left, state)) {
        remover = at;
        at = steps[at].previous;
    }
    return remover;
}
