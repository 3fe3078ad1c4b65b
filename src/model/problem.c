#include "gpucompat/model/problem.h"
#include "gpucompat/base/text.h"
#include <string.h>

struct problem *problem_start(struct arena *arena)
{
    static const struct release only = {0};
    static const set_word present = 1;
    static const struct package root = {
        .name = "project", .origin = ORIGIN_ROOT, .count = 1, .releases = &only, .texts = "", .available = &present};
    struct problem *problem = ARENA_NEW(arena, struct problem, 1);
    problem_add_package(arena, problem, &root);
    return problem;
}

package_id problem_add_package(struct arena *arena, struct problem *problem, const struct package *package)
{
    struct package *added = &LIST_PUSH(arena, problem->packages);
    *added = *package;
    added->locked = NO_ID;
    added->words = set_words(package->count);
    added->offset = problem->words;
    problem->words += added->words;
    return problem->packages.count - 1;
}

static int compare_versions(const void *left, const void *right)
{
    struct version a, b;
    version_parse(*(const char *const *)left, &a);
    version_parse(*(const char *const *)right, &b);
    return version_compare(&a, &b);
}

void package_set_versions(struct arena *arena, struct package *package, string_list versions, bool may_be_absent)
{
    versions.items = arena_copy(arena, versions.items, versions.count * sizeof *versions.items);
    LIST_SORT(versions, compare_versions);
    struct release *releases = ARENA_NEW(arena, struct release, versions.count);
    struct text texts = {.arena = arena};
    for (uint32_t i = 0; i < versions.count; i++) {
        struct version version;
        version_parse(versions.items[i], &version);
        releases[i] = (struct release){.number = version.number, .text = (uint32_t)texts.length};
        text_append(&texts, versions.items[i], strlen(versions.items[i]) + 1);
    }
    set_word *available = ARENA_NEW(arena, set_word, set_words(versions.count));
    set_add_span(available, 0, versions.count + may_be_absent);
    package->count = versions.count;
    package->releases = releases;
    package->texts = text_string(&texts);
    package->available = available;
}

/* The first release that is above `number`, or, unless `strictly`, equal to it. */
static uint32_t first_above(const struct release *releases, uint32_t count, struct triple number, bool strictly)
{
    uint32_t low = 0;
    while (low < count) {
        const uint32_t middle = low + (count - low) / 2;
        if (triple_compare(releases[middle].number, number) < (int)strictly)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

void releases_select(const struct release *releases, uint32_t count, struct range range, set_word *set)
{
    set_add_span(set, first_above(releases, count, range.low, false), first_above(releases, count, range.high, true));
}

set_word *package_select(struct arena *arena, const struct package *package, range_list ranges)
{
    set_word *set = ARENA_NEW(arena, set_word, set_words(package->count));
    LIST_EACH(const struct range, range, ranges)
        releases_select(package->releases, package->count, *range, set);
    return set;
}

void problem_add_bound(struct arena *arena, struct problem *problem, struct fact fact, range_list ranges, bool weak)
{
    const struct package *owner = problem_package(problem, fact.owner), *target = problem_package(problem, fact.target);
    set_word *rule = ARENA_NEW(arena, set_word, owner->words + target->words);
    set_add_span(rule, 0, owner->count);
    set_copy(rule + owner->words, package_select(arena, target, ranges), target->words);
    if (weak)
        set_add(rule + owner->words, target->count);
    fact.rules = rule;
    fact.rule_count = 1;
    LIST_PUSH(arena, problem->facts) = fact;
}

void problem_finish(struct arena *arena, struct problem *problem)
{
    struct package *packages = problem->packages.items;
    LIST_EACH(struct package, package, problem->packages)
        package->out_count = package->in_count = 0;
    LIST_EACH(const struct fact, fact, problem->facts) {
        packages[fact->owner].out_count++;
        packages[fact->target].in_count++;
    }
    fact_id *room = ARENA_NEW(arena, fact_id, 2 * (size_t)problem->facts.count);
    LIST_EACH(struct package, package, problem->packages) {
        package->out = room;
        package->in = room + package->out_count;
        room = package->in + package->in_count;
        package->out_count = package->in_count = 0;
    }
    for (fact_id id = 0; id < problem->facts.count; id++) {
        struct package *owner = &packages[problem->facts.items[id].owner];
        struct package *target = &packages[problem->facts.items[id].target];
        owner->out[owner->out_count++] = id;
        target->in[target->in_count++] = id;
    }
}

static package_id adopt(struct arena *arena, struct problem *subset, const struct problem *from, package_id *adopted,
                        package_id id)
{
    if (id != ROOT_PACKAGE && adopted[id] == ROOT_PACKAGE)
        adopted[id] = problem_add_package(arena, subset, problem_package(from, id));
    return adopted[id];
}

struct problem *problem_subset(struct arena *arena, const struct problem *problem, id_list facts)
{
    struct problem *subset = problem_start(arena);
    package_id *adopted = ARENA_NEW(arena, package_id, problem->packages.count);
    LIST_EACH(const fact_id, id, facts) {
        struct fact fact = *problem_fact(problem, *id);
        fact.owner = adopt(arena, subset, problem, adopted, fact.owner);
        fact.target = adopt(arena, subset, problem, adopted, fact.target);
        LIST_PUSH(arena, subset->facts) = fact;
    }
    problem_finish(arena, subset);
    return subset;
}

struct problem *problem_copy(struct arena *arena, const struct problem *problem)
{
    struct problem *copy = arena_copy(arena, problem, sizeof *problem);
    copy->packages.items = arena_copy(arena, problem->packages.items, problem->packages.count * sizeof(struct package));
    copy->packages.capacity = problem->packages.count;
    copy->facts.items = arena_copy(arena, problem->facts.items, problem->facts.count * sizeof(struct fact));
    copy->facts.capacity = problem->facts.count;
    return copy;
}

package_id problem_find(const struct problem *problem, const char *name)
{
    for (package_id id = ROOT_PACKAGE + 1; id < problem->packages.count; id++)
        if (strcmp(problem_package(problem, id)->name, name) == 0)
            return id;
    return NO_ID;
}

uint32_t package_newest_wanted(const struct problem *problem, const struct package *package)
{
    set_word open[SET_WORD_LIMIT];
    set_copy(open, package->available, package->words);
    for (uint32_t i = 0; i < package->in_count; i++) {
        const struct fact *fact = problem_fact(problem, package->in[i]);
        if (fact->owner == ROOT_PACKAGE && fact->rule_count)
            set_intersect(open, fact_rule(problem, fact, 0).allowed, package->words);
    }
    return set_previous(open, package->count);
}

bool fact_is_local(const struct problem *problem, const struct fact *fact)
{
    return package_is_local(problem_package(problem, fact->owner));
}

uint32_t fact_rule_for(const struct problem *problem, const struct fact *fact, uint32_t state)
{
    for (uint32_t rule = 0; rule < fact->rule_count; rule++)
        if (set_has(fact_rule(problem, fact, rule).when, state))
            return rule;
    return NO_ID;
}

const char *fact_bound(const struct fact *fact, uint32_t rule)
{
    const char *bound = fact->bounds;
    while (rule--)
        bound += strlen(bound) + 1;
    return bound;
}

bool fact_rule_is_weak(const struct problem *problem, const struct fact *fact, uint32_t rule)
{
    return set_has(fact_rule(problem, fact, rule).allowed, problem_package(problem, fact->target)->count);
}

bool id_listed(id_list ids, uint32_t id)
{
    LIST_EACH(const uint32_t, listed, ids)
        if (*listed == id)
            return true;
    return false;
}

string_list problem_names(struct arena *arena, const struct problem *problem, id_list ids)
{
    string_list names = {0};
    LIST_EACH(const package_id, id, ids)
        if (*id != ROOT_PACKAGE)
            LIST_PUSH(arena, names) = problem_package(problem, *id)->name;
    return names;
}

uint32_t package_find_release(const struct package *package, const char *version)
{
    for (uint32_t release = package->count; release--;)
        if (strcmp(package_version(package, release), version) == 0)
            return release;
    return NO_ID;
}

void fact_widen(struct arena *arena, const struct problem *problem, struct fact *fact, const set_word *versions,
                const set_word *more)
{
    const uint32_t words = problem_package(problem, fact->owner)->words,
                   target_words = problem_package(problem, fact->target)->words;
    set_word *rules = ARENA_NEW(arena, set_word, 2 * (size_t)fact->rule_count * (words + target_words)), *next = rules;
    struct text bounds = {.arena = arena};
    uint32_t count = 0;
    for (uint32_t i = 0; i < 2 * fact->rule_count; i++) {
        const bool wider = i % 2;
        set_copy(next, fact_rule(problem, fact, i / 2).when, words + target_words);
        (wider ? set_intersect : set_subtract)(next, versions, words);
        if (set_is_empty(next, words))
            continue;
        if (wider)
            set_unite(next + words, more, target_words);
        text_printf(&bounds, "%s%s%c", fact_bound(fact, i / 2), wider ? ", widened" : "", '\0');
        next += words + target_words;
        count++;
    }
    fact->rules = rules;
    fact->bounds = text_string(&bounds);
    fact->rule_count = count;
}

void fact_unbound(struct arena *arena, const struct problem *problem, struct fact *fact)
{
    const struct package *target = problem_package(problem, fact->target);
    set_word *rule = arena_copy(arena, fact->rules, (1 + target->words) * sizeof *rule);
    set_add_span(rule + 1, 0, target->count);
    fact->rules = rule;
    fact->bounds = "";
}
