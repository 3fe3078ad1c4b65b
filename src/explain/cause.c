/* Finds what to blame for a minimal conflict by doing what a person would: take the newest release of each package,
 * from the user's requirements down, and see which bounds collide. The releases behind that clash are then excluded
 * and the attempt is repeated, to see whether older ones lead to a clash on another package. */
#include "gpucompat/explain/conflict.h"
#include <string.h>

enum {
    RETRY_LIMIT = 200
};

typedef LIST(struct link) link_list;

struct attempt {
    struct arena *arena;
    const struct problem *problem;
    id_list order;      /* each package after those that bind it, cycles apart */
    set_word *excluded; /* releases that are not to be tried */
    uint32_t *taken;    /* for each package its release, or NO_ID */
    link_list *bounds;  /* on each package, from the releases taken */
};

/* Topological sort by depth-first search. */
static void add_in_order(struct attempt *attempt, package_id id, bool *seen)
{
    const struct package *package = problem_package(attempt->problem, id);
    seen[id] = true;

    for (uint32_t i = 0; i < package->in_count; i++) {
        const package_id owner = problem_fact(attempt->problem, package->in[i])->owner;
        if (!seen[owner])
            add_in_order(attempt, owner, seen);
    }
    LIST_PUSH(attempt->arena, attempt->order) = id;
}

static const struct package *link_owner(const struct problem *problem, struct link link)
{
    return problem_package(problem, problem_fact(problem, link.fact)->owner);
}

static const struct package *link_target(const struct problem *problem, struct link link)
{
    return problem_package(problem, problem_fact(problem, link.fact)->target);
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
    if (!set_has(package->available, package->count))
        return NULL;

    LIST_EACH(const struct link, link, attempt->bounds[id])
        if (!packed_has(link_allowed(attempt->problem, *link), package->count))
            return link;
    return NULL;
}

static chain chain_to(const struct attempt *attempt, struct link last)
{
    chain links = {0};
    for (const struct link *link = &last; link;
         link = reason_for(attempt, problem_fact(attempt->problem, link->fact)->owner))
        LIST_PUSH(attempt->arena, links) = *link;

    /* They were found from the bottom up. */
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
    const uint32_t newest = packed_previous(link_allowed(problem, link), link_target(problem, link)->count);
    return newest == SET_NONE ? 0 : newest + 1;
}

/* Of bounds that leave a package no state, those that are needed for that. The latest are dropped first. */
static link_list minimal_bounds(const struct attempt *attempt, package_id id)
{
    link_list bounds = attempt->bounds[id];
    bounds.items = arena_copy(attempt->arena, bounds.items, bounds.count * sizeof *bounds.items);

    for (uint32_t end = bounds.count; end > 0; end--) {
        const uint32_t at = end - 1;
        set_word open[SET_WORD_LIMIT];
        open_states(attempt, id, bounds, at, open);
        if (set_is_empty(open, problem_package(attempt->problem, id)->words)) {
            bounds.count--;
            memmove(bounds.items + at, bounds.items + at + 1, (bounds.count - at) * sizeof *bounds.items);
        }
    }
    return bounds;
}

static struct clash make_clash(const struct attempt *attempt, package_id id)
{
    struct clash clash = {.package = id, .taken = NO_ID};
    const link_list all = attempt->bounds[id];
    set_word open[SET_WORD_LIMIT];
    open_states(attempt, id, all, NO_ID, open);

    /* If the bounds agree with each other, the latest one rules out the release that was already taken. */
    if (!set_is_empty(open, problem_package(attempt->problem, id)->words)) {
        clash.taken = attempt->taken[id];
        LIST_PUSH(attempt->arena, clash.chains) = chain_to(attempt, all.items[all.count - 1]);
        return clash;
    }

    const link_list bounds = minimal_bounds(attempt, id);
    uint32_t oldest = 0;
    for (uint32_t i = 1; i < bounds.count; i++)
        if (ceiling_of(attempt->problem, bounds.items[i]) < ceiling_of(attempt->problem, bounds.items[oldest]))
            oldest = i;

    for (uint32_t i = 0; i < bounds.count; i++)
        LIST_PUSH(attempt->arena, clash.chains) = chain_to(attempt, bounds.items[(oldest + i) % bounds.count]);
    return clash;
}

/* Do the package's bounds leave it no state, or rule out the release that was taken? */
static bool is_stuck(const struct attempt *attempt, package_id id)
{
    set_word open[SET_WORD_LIMIT];
    open_states(attempt, id, attempt->bounds[id], NO_ID, open);
    if (attempt->taken[id] != NO_ID)
        return !set_has(open, attempt->taken[id]);
    return set_is_empty(open, problem_package(attempt->problem, id)->words);
}

/* Takes a release and applies its bounds. Returns a package that they leave without a state, or NO_ID. */
static package_id take_release(struct attempt *attempt, package_id id, uint32_t release)
{
    const struct package *package = problem_package(attempt->problem, id);
    attempt->taken[id] = release;

    package_id stuck = NO_ID;
    for (uint32_t i = 0; i < package->out_count; i++) {
        const struct fact *fact = problem_fact(attempt->problem, package->out[i]);
        const struct link link = {package->out[i], release, fact_rule_for(fact, release)};
        if (link.rule == NO_ID || stuck == fact->target)
            continue;

        LIST_PUSH(attempt->arena, attempt->bounds[fact->target]) = link;
        if (!is_stuck(attempt, fact->target))
            continue;

        /* A clash with the user's own package is the hardest for them to see, so it is the one to report. */
        if (stuck == NO_ID || package_is_local(link_target(attempt->problem, link)))
            stuck = fact->target;
    }
    return stuck;
}

/* Excludes the releases behind the last link of a chain whose owner has a choice. False if none has. */
static bool exclude_chain(struct attempt *attempt, chain links)
{
    for (uint32_t end = links.count; end > 0; end--) {
        const struct link link = links.items[end - 1];
        const struct fact *fact = problem_fact(attempt->problem, link.fact);
        const struct package *owner = problem_package(attempt->problem, fact->owner);
        if (owner->count > 1) {
            set_unite_packed(attempt->excluded + owner->offset, fact_when(fact, link.rule));
            return true;
        }
    }
    return false;
}

static bool exclude_clash(struct attempt *attempt, const struct clash *clash)
{
    LIST_EACH(const chain, links, clash->chains)
        if (exclude_chain(attempt, *links))
            return true;
    return false;
}

/* The first package that must be installed and has no release yet, or NO_ID. */
static package_id next_required(const struct attempt *attempt)
{
    LIST_EACH(const package_id, id, attempt->order) {
        if (attempt->taken[*id] != NO_ID)
            continue;

        set_word open[SET_WORD_LIMIT];
        open_states(attempt, *id, attempt->bounds[*id], NO_ID, open);
        if (!set_has(open, problem_package(attempt->problem, *id)->count))
            return *id;
    }
    return NO_ID;
}

/* Returns false if there is nothing left to try. A clash without chains means that only excluded releases were left. */
static bool attempt_once(struct attempt *attempt, struct clash *out)
{
    const uint32_t count = attempt->problem->packages.count;
    for (package_id id = 0; id < count; id++)
        attempt->taken[id] = NO_ID;
    attempt->bounds = ARENA_NEW(attempt->arena, link_list, count);
    *out = (struct clash){0};

    for (;;) {
        const package_id id = next_required(attempt);
        if (id == NO_ID)
            return false;

        const struct package *package = problem_package(attempt->problem, id);
        set_word open[SET_WORD_LIMIT];
        open_states(attempt, id, attempt->bounds[id], NO_ID, open);
        set_subtract(open, attempt->excluded + package->offset, package->words);
        if (set_is_empty(open, package->words)) {
            const struct link *reason = reason_for(attempt, id);
            return reason && exclude_chain(attempt, chain_to(attempt, *reason));
        }

        const package_id stuck = take_release(attempt, id, set_previous(open, package->count));
        if (stuck != NO_ID) {
            *out = make_clash(attempt, stuck);
            return exclude_clash(attempt, out);
        }
    }
}

static struct link last_link(chain links)
{
    return links.items[links.count - 1];
}

/* The link that keeps a chain old: the last whose owner is at its newest release, or else the first. The owners below
 * it are old only because of it. */
static struct link stale_link(const struct problem *problem, chain links)
{
    uint32_t at = links.count - 1;
    while (at > 0 && links.items[at].release != package_newest(link_owner(problem, links.items[at])))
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

static bool link_holds_version(const struct problem *problem, struct link link)
{
    return fact_holds_version(problem_fact(problem, link.fact));
}

/* Would some release meet all the bounds of the clash, if none were yanked? */
static bool is_due_to_yank(const struct problem *problem, const struct clash *clash)
{
    if (clash->taken != NO_ID)
        return false;

    const struct package *package = problem_package(problem, clash->package);
    set_word wanted[SET_WORD_LIMIT];
    set_clear(wanted, package->words);
    set_add_span(wanted, 0, package->count);
    LIST_EACH(const chain, links, clash->chains)
        set_intersect_packed(wanted, link_allowed(problem, last_link(*links)), package->words);
    return !set_is_empty(wanted, package->words);
}

/* For a first clash that is on a package from a registry. */
static enum culprit blame_in_registry(const struct problem *problem, struct cause *cause)
{
    const struct clash *clash = &cause->first;
    LIST_EACH(const chain, links, clash->chains)
        if (link_holds_version(problem, last_link(*links)))
            cause->link = last_link(*links);
    if (is_due_to_yank(problem, clash))
        return CULPRIT_YANK;

    LIST_EACH(const chain, links, clash->chains) {
        if (ceiling_of(problem, last_link(*links)) == 0) {
            cause->link = last_link(*links);
            return CULPRIT_NO_RELEASE;
        }
    }

    if (!link_holds_version(problem, cause->link))
        cause->link = stale_link(problem, clash->chains.items[0]);

    /* A chain shows only why a package is needed, so a pin on it must be looked for among its other facts. */
    const struct package *held = link_target(problem, cause->link);
    for (uint32_t i = 0; i < held->in_count; i++)
        if (fact_holds_version(problem_fact(problem, held->in[i])))
            cause->link = (struct link){.fact = held->in[i]};
    return link_holds_version(problem, cause->link) ? CULPRIT_PIN : CULPRIT_STALE_BOUND;
}

/* Returns the culprit of the first clash, and sets the cause's `link`. */
static enum culprit blame(const struct problem *problem, struct cause *cause)
{
    const struct clash *clash = &cause->first;
    LIST_EACH(const chain, links, clash->chains) {
        if (problem_fact(problem, last_link(*links).fact)->reason) {
            cause->link = last_link(*links);
            return CULPRIT_MACHINE;
        }
    }

    cause->link = last_link(clash->chains.items[0]);
    switch (problem_package(problem, clash->package)->origin) {
    case ORIGIN_REGISTRY:
        return blame_in_registry(problem, cause);
    case ORIGIN_LANGUAGE:
        return is_too_new(problem, cause->link) ? CULPRIT_LANGUAGE_TOO_NEW : CULPRIT_LANGUAGE_TOO_OLD;
    case ORIGIN_STDLIB:
        return CULPRIT_STDLIB;
    case ORIGIN_MACHINE:
        return CULPRIT_MACHINE;
    default:
        return cause->cycle.count ? CULPRIT_CYCLE : CULPRIT_CHECKOUT;
    }
}

static struct place place_of(const struct problem *problem, const struct cause *cause)
{
    const struct place version = problem_package(problem, cause->first.package)->place;
    if (cause->culprit == CULPRIT_CYCLE && version.line)
        return version;

    const struct fact *blamed = problem_fact(problem, cause->link.fact);
    if (fact_is_local(problem, blamed))
        return blamed->place;

    const struct place start = problem_fact(problem, cause->first.chains.items[0].items[0].fact)->place;
    if (start.file)
        return start;

    LIST_EACH(const struct fact, fact, problem->facts)
        if (fact->place.file)
            return fact->place;
    return start;
}

/* A line of the project is one fact, but often only its need for the package matters, and its bound is not to blame. */
static const struct problem *without_irrelevant_bounds(struct arena *arena, const struct problem *minimal)
{
    struct problem *problem = problem_copy(arena, minimal);
    LIST_EACH(struct fact, fact, problem->facts) {
        const bool is_need = fact->kind == FACT_REQUIREMENT || fact->kind == FACT_DEPENDENCY;
        if (!is_need || !fact_is_local(problem, fact) || !*fact_bound(fact, 0))
            continue;

        const struct fact bounded = *fact;
        fact_unbound(arena, problem, fact);
        if (solve_any(arena, problem, NULL, NULL))
            *fact = bounded;
    }
    return problem;
}

/* Excludes all but those releases of a package, unless that leaves none. */
static void confine(struct attempt *attempt, package_id id, const struct packed_set *releases)
{
    const struct package *package = problem_package(attempt->problem, id);
    set_word *excluded = attempt->excluded + package->offset;
    set_word left[SET_WORD_LIMIT];
    packed_unpack(releases, left, package->words);
    set_intersect(left, package->available, package->words);
    set_subtract(left, excluded, package->words);
    if (set_previous(left, package->count) == SET_NONE)
        return;

    set_add_span(excluded, 0, package->count);
    set_subtract(excluded, left, package->words);
}

/* The cause should name a release that the user would get: one that their bound allows, even where that bound plays no
 * part in the conflict, and for a library, the one that the installed toolkit ships. */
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
    const struct problem *minimal = without_irrelevant_bounds(arena, facts);
    const uint32_t count = minimal->packages.count;
    struct attempt attempt = {.arena = arena,
                              .problem = minimal,
                              .excluded = ARENA_NEW(arena, set_word, minimal->words),
                              .taken = ARENA_NEW(arena, uint32_t, count)};

    bool *seen = ARENA_NEW(arena, bool, count);
    for (package_id id = 0; id < count; id++)
        if (!seen[id])
            add_in_order(&attempt, id, seen);
    confine_to_real_releases(&attempt, facts);

    struct cause cause = {.problem = minimal};
    bool more = attempt_once(&attempt, &cause.first);
    if (!cause.first.chains.count) {
        /* The clash may show only at a release that was excluded from the start. */
        set_clear(attempt.excluded, minimal->words);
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
