#include "gpucompat/index/closure.h"

/* Room for the facts of a runtime's libraries, so that the list of facts seldom has to move. */
enum {
    RUNTIME_FACTS = 512
};

void closure_start(struct closure *closure)
{
    closure->problem = problem_start(closure->arena);
    closure->by_key.arena = &closure->scratch;
    closure->writer.data.arena = &closure->scratch;
    closure->by_entry = ARENA_NEW(&closure->scratch, package_id, closure->index->count);
    LIST_PUSH(&closure->scratch, closure->records) = NULL; /* the root's */
}

void closure_end(struct closure *closure)
{
    arena_free(&closure->scratch);
}

package_id closure_add(struct closure *closure, const struct package *package)
{
    const package_id id = problem_add_package(closure->arena, closure->problem, package);
    const struct package_key *key = arena_copy(&closure->scratch, &package->key, sizeof package->key);
    *map_slot(&closure->by_key, key, sizeof *key) = id;
    LIST_PUSH(&closure->scratch, closure->records) = NULL;
    return id;
}

package_id closure_find(const struct closure *closure, struct package_key key)
{
    const uint32_t id = map_get(&closure->by_key, &key, sizeof key);
    return id == MAP_MISSING ? NO_ID : id;
}

static bool is_in_runtime(const struct closure *closure, struct package_key key)
{
    return closure->runtime && closure->runtime->has(closure, key);
}

bool closure_knows(const struct closure *closure, struct package_key key)
{
    return closure_find(closure, key) != NO_ID || is_in_runtime(closure, key) ||
           index_is_registered(closure->index, index_find(closure->index, key));
}

bool closure_is_registered(const struct closure *closure, package_id id)
{
    return closure->records.items[id] != NULL;
}

static package_id load_registered(struct closure *closure, uint32_t entry)
{
    struct index_package indexed;
    const enum index_result result = index_read(closure->index, entry, &indexed, closure->err);
    closure->is_stale = result == INDEX_STALE;
    if (result != INDEX_OK)
        return NO_ID;

    indexed.package.traits = closure->traits_of(indexed.package.key.space);
    const package_id id = closure_add(closure, &indexed.package);
    closure->records.items[id] = arena_copy(&closure->scratch, &indexed, sizeof indexed);
    closure->by_entry[entry] = id;
    return id;
}

/* `entry` is its place in the index, or NO_ID if that is still to be found. */
static package_id load(struct closure *closure, struct package_key key, const char *name, uint32_t entry)
{
    const package_id known = closure_find(closure, key);
    if (known != NO_ID)
        return known;
    if (is_in_runtime(closure, key))
        return closure->runtime->load(closure, key);

    if (entry == NO_ID)
        entry = index_find(closure->index, key);
    if (index_is_registered(closure->index, entry))
        return load_registered(closure, entry);

    struct package unknown = {
        .name = name, .traits = closure->traits_of(key.space), .key = key, .origin = ORIGIN_REGISTRY};
    package_set_versions(closure->arena, &unknown, (string_list){0}, true);
    return closure_add(closure, &unknown);
}

package_id closure_load(struct closure *closure, struct package_key key, const char *name)
{
    return load(closure, key, name, NO_ID);
}

/* Is some dependency in the registries known nowhere? Reaching one is an error, even by weak edges. */
static bool has_unknown_dependencies(const struct closure *closure)
{
    const struct index *index = closure->index;
    for (uint32_t entry = index->count - index->unregistered; entry < index->count; entry++)
        if (!closure_knows(closure, index_key(index, entry)))
            return true;
    return false;
}

/* Does a release that is not yanked have the dependency? */
static bool is_ever_used(const struct index_package *owner, const struct index_fact *fact)
{
    const struct rule *rules = index_rules(owner, fact);
    for (uint32_t i = 0; i < fact->rule_count; i++)
        if (packed_meets(&rules[i].when, owner->package.available))
            return true;
    return false;
}

static bool expand_registered(struct closure *closure, package_id id, bool follows_weak)
{
    const struct index *index = closure->index;
    const struct index_package *owner = closure->records.items[id];

    for (const struct index_fact *fact = owner->facts; fact < owner->facts + owner->fact_count; fact++) {
        const bool is_followed = (fact->readings & closure->reading) && (fact->strong || follows_weak);
        if (!is_followed || closure->by_entry[fact->target] != ROOT_PACKAGE)
            continue;

        const struct package_key key = index_key(index, fact->target);
        if (!index_is_registered(index, fact->target) && !closure_knows(closure, key)) {
            if (!closure->runtime || !is_ever_used(owner, fact))
                continue;
            closure->runtime->refuse_unknown(closure, owner->package.name, fact->target);
            return false;
        }

        const package_id target = load(closure, key, index_name(index, fact->target), fact->target);
        if (target == NO_ID)
            return false;
        closure->by_entry[fact->target] = target;
    }
    return true;
}

static bool is_library(const struct closure *closure, package_id id)
{
    return closure->runtime && problem_package(closure->problem, id)->origin == ORIGIN_STDLIB;
}

/* Breadth-first search, with the problem's packages as the queue. */
bool closure_expand(struct closure *closure)
{
    const bool follows_weak = closure->runtime && has_unknown_dependencies(closure);
    for (package_id id = 0; id < closure->records.count; id++) {
        if (closure_is_registered(closure, id) && !expand_registered(closure, id, follows_weak))
            return false;
        if (is_library(closure, id) && !closure->runtime->expand(closure, id))
            return false;
    }
    return true;
}

/* The index has sets over a target's `registered` releases. A checkout, a standard library and the language have
 * releases of their own instead, so their sets are made again from the bounds. */
static const struct rule *rules_for_own_releases(struct closure *closure, const struct fact *fact, uint32_t registered)
{
    const struct package *owner = problem_package(closure->problem, fact->owner);
    const struct package *target = problem_package(closure->problem, fact->target);
    const bool ignores_bounds =
        is_library(closure, fact->target) && closure->runtime->ignores_bounds_on(closure, fact->target);
    rule_writer_start(&closure->writer, owner->count, target->count);

    for (uint32_t i = 0; i < fact->rule_count; i++) {
        struct bound bound = rule_bound(&fact->rules[i]);
        if (*bound.text && !bound.parsed_size)
            bound = closure->index->compiler->parse_bound(&closure->scratch, bound.text);

        set_word when[SET_WORD_LIMIT], allowed[SET_WORD_LIMIT];
        packed_unpack(fact_when(fact, i), when, owner->words);
        set_clear(allowed, target->words);
        if (*bound.text && !ignores_bounds)
            package_scheme(target)->select(target, bound, allowed);
        else
            set_add_span(allowed, 0, target->count);
        if (fact_allows(fact, i, registered))
            set_add(allowed, target->count);

        rule_writer_add(&closure->writer, when, allowed, bound);
    }
    return rule_writer_finish(&closure->writer, closure->arena);
}

/* For a target with one release: do both the rule's set and its bound admit that? */
static bool admits_only_release(const struct package *target, const struct rule *rule)
{
    const struct bound bound = rule_bound(rule);
    set_word admitted = 0;
    if (bound.parsed_size)
        package_scheme(target)->select(target, bound, &admitted);
    return (!*bound.text || admitted) && packed_has(&rule->allowed, 0);
}

/* Do the sets in the index, which are over `indexed` releases, hold for the fact's target? */
static bool has_fitting_sets(const struct closure *closure, const struct fact *fact, uint32_t indexed)
{
    const struct package *target = problem_package(closure->problem, fact->target);
    if (closure_is_registered(closure, fact->target))
        return target->count == indexed;
    if (target->count != 1 || indexed != 1)
        return false;

    for (uint32_t i = 0; i < fact->rule_count; i++)
        if (!admits_only_release(target, &fact->rules[i]))
            return false;
    return true;
}

static void add_registered_facts(struct closure *closure, package_id id)
{
    const struct index_package *owner = closure->records.items[id];
    for (const struct index_fact *from = owner->facts; from < owner->facts + owner->fact_count; from++) {
        /* A weak bound on a package that nothing needs always holds. */
        if (closure->by_entry[from->target] == ROOT_PACKAGE || !(from->readings & closure->reading))
            continue;

        struct fact *fact = &LIST_PUSH(closure->arena, closure->problem->facts);
        *fact = (struct fact){.owner = id,
                              .target = closure->by_entry[from->target],
                              .kind = FACT_DEPENDENCY,
                              .rule_count = from->rule_count,
                              .rules = index_rules(owner, from)};
        if (!has_fitting_sets(closure, fact, from->target_count))
            fact->rules = rules_for_own_releases(closure, fact, from->target_count);
    }
}

void closure_add_facts(struct closure *closure)
{
    struct problem *problem = closure->problem;
    uint32_t room = problem->facts.count + RUNTIME_FACTS;
    for (package_id id = ROOT_PACKAGE + 1; id < closure->records.count; id++) {
        if (closure_is_registered(closure, id)) {
            room += closure->records.items[id]->fact_count;
            continue;
        }

        /* A checkout, for one, takes the place of the entry that has its key. */
        const uint32_t entry = index_find(closure->index, problem_package(problem, id)->key);
        if (entry != NO_ID)
            closure->by_entry[entry] = id;
    }
    LIST_RESERVE(closure->arena, problem->facts, room);

    for (package_id id = ROOT_PACKAGE + 1; id < closure->records.count; id++) {
        if (closure_is_registered(closure, id))
            add_registered_facts(closure, id);
        else if (is_library(closure, id))
            closure->runtime->add_facts(closure, id);
    }
}
