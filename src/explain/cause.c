/* Finds what to blame for a minimal conflict by doing what a person would: take the newest release of each package,
 * from the user's requirements down, and see which bounds collide. */
#include "gpucompat/explain/conflict.h"
#include <string.h>

enum {
    RETRY_LIMIT = 200
};

typedef LIST(struct link) link_list;

struct attempt {
    struct arena *arena;
    const struct problem *problem;
    id_list order;     /* each package after those that bind it, cycles apart */
    set_word *shunned; /* releases whose failure has been seen */
    uint32_t *taken;
    link_list *bounds; /* on each package, from the releases taken */
};

static void visit(struct attempt *attempt, package_id id, bool *seen)
{
    const struct package *package = problem_package(attempt->problem, id);
    seen[id] = true;
    for (uint32_t i = 0; i < package->in_count; i++)
        if (!seen[problem_fact(attempt->problem, package->in[i])->owner])
            visit(attempt, problem_fact(attempt->problem, package->in[i])->owner, seen);
    LIST_PUSH(attempt->arena, attempt->order) = id;
}

static const struct packed_set *link_allowed(const struct problem *problem, struct link link)
{
    return fact_allowed(problem_fact(problem, link.fact), link.rule);
}

/* The package's states that meet all of its bounds but the one at `skip`. */
static void open_states(const struct attempt *attempt, package_id id, link_list bounds, uint32_t skip, set_word *out)
{
    const struct package *package = problem_package(attempt->problem, id);
    set_copy(out, package->available, package->words);
    for (uint32_t i = 0; i < bounds.count; i++)
        if (i != skip)
            set_intersect_packed(out, link_allowed(attempt->problem, bounds.items[i]), package->words);
}

/* The first bound that made the package necessary; NULL if it is there anyway. */
static const struct link *reason_for(const struct attempt *attempt, package_id id)
{
    const struct package *package = problem_package(attempt->problem, id);
    LIST_EACH(const struct link, link, attempt->bounds[id])
        if (set_has(package->available, package->count) &&
            !packed_has(link_allowed(attempt->problem, *link), package->count))
            return link;
    return NULL;
}

static chain chain_to(const struct attempt *attempt, struct link last)
{
    chain links = {0};
    for (const struct link *link = &last; link;
         link = reason_for(attempt, problem_fact(attempt->problem, link->fact)->owner))
        LIST_PUSH(attempt->arena, links) = *link;
    for (uint32_t i = 0; i < links.count / 2; i++) {
        const struct link link = links.items[i];
        links.items[i] = links.items[links.count - 1 - i];
        links.items[links.count - 1 - i] = link;
    }
    return links;
}

/* The newest release that a link admits, counted from 1; 0 if it admits none. */
static uint32_t ceiling_of(const struct problem *problem, struct link link)
{
    return packed_previous(link_allowed(problem, link),
                           problem_package(problem, problem_fact(problem, link.fact)->target)->count) +
           1;
}

static struct clash make_clash(const struct attempt *attempt, package_id id)
{
    const uint32_t words = problem_package(attempt->problem, id)->words;
    link_list bounds = attempt->bounds[id];
    struct clash clash = {.package = id, .taken = NO_ID};
    set_word open[SET_WORD_LIMIT];
    open_states(attempt, id, bounds, NO_ID, open);
    if (!set_is_empty(open, words)) {
        clash.taken = attempt->taken[id];
        LIST_PUSH(attempt->arena, clash.chains) = chain_to(attempt, bounds.items[bounds.count - 1]);
        return clash;
    }
    bounds.items = arena_copy(attempt->arena, bounds.items, bounds.count * sizeof *bounds.items);
    for (uint32_t i = bounds.count; i--;) {
        open_states(attempt, id, bounds, i, open);
        if (set_is_empty(open, words))
            memmove(bounds.items + i, bounds.items + i + 1, (--bounds.count - i) * sizeof *bounds.items);
    }
    uint32_t oldest = 0;
    for (uint32_t i = 1; i < bounds.count; i++)
        if (ceiling_of(attempt->problem, bounds.items[i]) < ceiling_of(attempt->problem, bounds.items[oldest]))
            oldest = i;
    for (uint32_t i = 0; i < bounds.count; i++)
        LIST_PUSH(attempt->arena, clash.chains) = chain_to(attempt, bounds.items[(oldest + i) % bounds.count]);
    return clash;
}

/* Takes a release and applies its bounds. Returns a package that they leave without a state, or NO_ID. */
static package_id take(struct attempt *attempt, package_id id, uint32_t release)
{
    const struct package *package = problem_package(attempt->problem, id);
    package_id stuck = NO_ID;
    attempt->taken[id] = release;
    for (uint32_t i = 0; i < package->out_count; i++) {
        const struct fact *fact = problem_fact(attempt->problem, package->out[i]);
        const struct link link = {package->out[i], release, fact_rule_for(fact, release)};
        if (link.rule == NO_ID || stuck == fact->target)
            continue;
        set_word open[SET_WORD_LIMIT];
        LIST_PUSH(attempt->arena, attempt->bounds[fact->target]) = link;
        open_states(attempt, fact->target, attempt->bounds[fact->target], NO_ID, open);
        const uint32_t taken = attempt->taken[fact->target];
        const struct package *target = problem_package(attempt->problem, fact->target);
        /* A clash with the user's own package is the one that they can least see. */
        if ((taken == NO_ID ? set_is_empty(open, target->words) : !set_has(open, taken)) &&
            (stuck == NO_ID || package_is_local(target)))
            stuck = fact->target;
    }
    return stuck;
}

/* Shuns the releases behind the last link of a chain that has a choice. False if none has. */
static bool shun(struct attempt *attempt, chain links)
{
    for (uint32_t i = links.count; i--;) {
        const struct fact *fact = problem_fact(attempt->problem, links.items[i].fact);
        const struct package *owner = problem_package(attempt->problem, fact->owner);
        if (owner->count > 1) {
            set_unite_packed(attempt->shunned + owner->offset, fact_when(fact, links.items[i].rule));
            return true;
        }
    }
    return false;
}

/* Returns false if there is nothing left to try. A clash without chains means that only shunned releases were left. */
static bool attempt_once(struct attempt *attempt, struct clash *out)
{
    const uint32_t count = attempt->problem->packages.count;
    memset(attempt->taken, 0xff, count * sizeof *attempt->taken);
    attempt->bounds = ARENA_NEW(attempt->arena, link_list, count);
    *out = (struct clash){0};
    for (uint32_t at = 0; at < attempt->order.count; at++) {
        const package_id id = attempt->order.items[at];
        const struct package *package = problem_package(attempt->problem, id);
        set_word open[SET_WORD_LIMIT];
        open_states(attempt, id, attempt->bounds[id], NO_ID, open);
        if (attempt->taken[id] != NO_ID || set_has(open, package->count))
            continue;
        set_subtract(open, attempt->shunned + package->offset, package->words);
        if (set_is_empty(open, package->words))
            return reason_for(attempt, id) && shun(attempt, chain_to(attempt, *reason_for(attempt, id)));
        const package_id stuck = take(attempt, id, set_previous(open, package->count));
        if (stuck != NO_ID) {
            *out = make_clash(attempt, stuck);
            bool shunned = false;
            LIST_EACH(const chain, links, out->chains)
                shunned = shunned || shun(attempt, *links);
            return shunned;
        }
        at = NO_ID; /* start again from the first package */
    }
    return false;
}

static struct link last_link(chain links)
{
    return links.items[links.count - 1];
}

/* The link that keeps a chain old: the one nearest the user in the last run that excludes newest releases. */
static struct link stale_link(const struct problem *problem, chain links)
{
    uint32_t at = links.count - 1;
    while (at && links.items[at].release !=
                     package_newest(problem_package(problem, problem_fact(problem, links.items[at].fact)->owner)))
        at--;
    return links.items[at];
}

/* Of a bound that excludes the one version there is: would no later version meet it either? */
static bool is_too_new(const struct problem *problem, struct link link)
{
    const struct fact *fact = problem_fact(problem, link.fact);
    const struct package *target = problem_package(problem, fact->target);
    const struct version_scheme *scheme = package_scheme(target);
    return scheme->admits_later && !scheme->admits_later(target, rule_bound(&fact->rules[link.rule]));
}

/* Finds the path by which a registered package comes to depend on one that is developed here. The path starts with that
 * same package only if it is the project, or lies on the chain: a checkout beside the others needs none of them. */
static void find_cycle(struct arena *arena, const struct problem *problem, const struct clash *clash,
                       struct cause *cause)
{
    const struct package *developed = problem_package(problem, clash->package);
    if (!clash->chains.count || cause->cycle.count || !package_is_local(developed))
        return;
    const chain links = clash->chains.items[0];
    if (fact_is_local(problem, problem_fact(problem, last_link(links).fact)))
        return;

    const struct fact *first = problem_fact(problem, links.items[0].fact);
    const bool is_own_line =
        first->place.file && developed->place.file && strcmp(first->place.file, developed->place.file) == 0;
    if (is_own_line)
        LIST_PUSH(arena, cause->cycle) = clash->package;

    LIST_EACH(const struct link, link, links) {
        const package_id target = problem_fact(problem, link->fact)->target;
        if (target == clash->package && link != &links.items[links.count - 1])
            cause->cycle.count = 0;
        LIST_PUSH(arena, cause->cycle) = target;
    }
}

static enum culprit blame(const struct problem *problem, struct cause *cause)
{
    const struct clash *clash = &cause->first;
    const struct package *package = problem_package(problem, clash->package);
    cause->link = last_link(clash->chains.items[0]);
    LIST_EACH(const chain, links, clash->chains) {
        if (problem_fact(problem, last_link(*links).fact)->reason) {
            cause->link = last_link(*links);
            return CULPRIT_MACHINE;
        }
    }
    if (package->origin == ORIGIN_LANGUAGE)
        return is_too_new(problem, cause->link) ? CULPRIT_LANGUAGE_TOO_NEW : CULPRIT_LANGUAGE_TOO_OLD;
    if (package->origin == ORIGIN_STDLIB || package->origin == ORIGIN_MACHINE)
        return package->origin == ORIGIN_STDLIB ? CULPRIT_STDLIB : CULPRIT_MACHINE;
    if (package->origin != ORIGIN_REGISTRY)
        return cause->cycle.count ? CULPRIT_CYCLE : CULPRIT_CHECKOUT;

    set_word wanted[SET_WORD_LIMIT];
    set_clear(wanted, package->words);
    set_add_span(wanted, 0, package->count);
    LIST_EACH(const chain, links, clash->chains) {
        set_intersect_packed(wanted, link_allowed(problem, last_link(*links)), package->words);
        if (fact_holds_version(problem_fact(problem, last_link(*links).fact)))
            cause->link = last_link(*links);
    }
    if (clash->taken == NO_ID && !set_is_empty(wanted, package->words))
        return CULPRIT_YANK;
    LIST_EACH(const chain, links, clash->chains) {
        if (!ceiling_of(problem, last_link(*links))) {
            cause->link = last_link(*links);
            return CULPRIT_NO_RELEASE;
        }
    }
    if (!fact_holds_version(problem_fact(problem, cause->link.fact)))
        cause->link = stale_link(problem, clash->chains.items[0]);
    /* A chain shows why a package is needed; its pin is a fact beside that. */
    const struct package *held = problem_package(problem, problem_fact(problem, cause->link.fact)->target);
    for (uint32_t i = 0; i < held->in_count; i++)
        if (fact_holds_version(problem_fact(problem, held->in[i])))
            cause->link = (struct link){.fact = held->in[i]};
    return fact_holds_version(problem_fact(problem, cause->link.fact)) ? CULPRIT_PIN : CULPRIT_STALE_BOUND;
}

static struct place place_of(const struct problem *problem, const struct cause *cause)
{
    const struct fact *blamed = problem_fact(problem, cause->link.fact);
    const struct place version = problem_package(problem, cause->first.package)->place;
    if (cause->culprit == CULPRIT_CYCLE && version.line)
        return version;
    if (fact_is_local(problem, blamed))
        return blamed->place;
    const struct place start = problem_fact(problem, cause->first.chains.items[0].items[0].fact)->place;
    LIST_EACH(const struct fact, fact, problem->facts)
        if (!start.file && fact->place.file)
            return fact->place;
    return start;
}

/* A line of the project is one fact, but often only its need for the package matters, and its bound is not to blame. */
static const struct problem *without_idle_bounds(struct arena *arena, const struct problem *minimal)
{
    struct problem *problem = problem_copy(arena, minimal);
    LIST_EACH(struct fact, fact, problem->facts) {
        const struct fact bounded = *fact;
        if (fact->kind > FACT_DEPENDENCY || !fact_is_local(problem, fact) || !*fact_bound(fact, 0))
            continue;
        fact_unbound(arena, problem, fact);
        if (solve_any(arena, problem, NULL, NULL))
            *fact = bounded;
    }
    return problem;
}

/* Shuns all but those releases of a package, unless that leaves none. */
static void confine(struct attempt *attempt, package_id id, const struct packed_set *releases)
{
    const struct package *package = problem_package(attempt->problem, id);
    set_word *shunned = attempt->shunned + package->offset;
    set_word left[SET_WORD_LIMIT];
    packed_unpack(releases, left, package->words);
    set_intersect(left, package->available, package->words);
    set_subtract(left, shunned, package->words);
    if (set_previous(left, package->count) == SET_NONE)
        return;

    set_add_span(shunned, 0, package->count);
    set_subtract(shunned, left, package->words);
}

/* The story is told of a release that the user would get: one that their bound allows, even where that bound is idle,
 * and for a library, the one that the installed toolkit ships. */
static void confine_to_real_releases(struct attempt *attempt, const struct problem *facts)
{
    LIST_EACH(const struct fact, fact, facts->facts) {
        if (fact->kind == FACT_REQUIREMENT)
            confine(attempt, fact->target, fact_allowed(fact, 0));
        if (!fact->reason || !fact->reason->is_shipping)
            continue;

        const struct package *toolkit = problem_package(facts, fact->target);
        for (uint32_t i = 0; toolkit->count == 1 && i < fact->rule_count; i++)
            if (fact_allows(fact, i, 0))
                confine(attempt, fact->owner, fact_when(fact, i));
    }
}

struct cause conflict_cause(struct arena *arena, const struct problem *facts)
{
    const struct problem *minimal = without_idle_bounds(arena, facts);
    const uint32_t count = minimal->packages.count;
    struct attempt attempt = {.arena = arena,
                              .problem = minimal,
                              .shunned = ARENA_NEW(arena, set_word, minimal->words),
                              .taken = ARENA_NEW(arena, uint32_t, count)};
    bool *seen = ARENA_NEW(arena, bool, count);
    for (package_id id = 0; id < count; id++)
        if (!seen[id])
            visit(&attempt, id, seen);
    confine_to_real_releases(&attempt, facts);

    struct cause cause = {.problem = minimal};
    bool more = attempt_once(&attempt, &cause.first);
    if (!cause.first.chains.count) {
        /* The clash may show only at a release that was shunned from the start. */
        set_clear(attempt.shunned, minimal->words);
        more = attempt_once(&attempt, &cause.first);
    }
    if (!cause.first.chains.count)
        return cause;

    for (int retry = 0; more && !cause.second.chains.count && retry < RETRY_LIMIT; retry++) {
        more = attempt_once(&attempt, &cause.second);
        if (cause.second.package == cause.first.package)
            cause.second = (struct clash){0};
    }
    find_cycle(arena, minimal, &cause.first, &cause);
    cause.culprit = blame(minimal, &cause);
    find_cycle(arena, minimal, &cause.second, &cause);
    cause.place = place_of(minimal, &cause);
    return cause;
}
