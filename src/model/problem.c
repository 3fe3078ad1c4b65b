#include "gpucompat/model/problem.h"
#include "gpucompat/base/text.h"
#include <string.h>

struct problem *problem_start(struct arena *arena)
{
    struct package root = {.name = "project", .traits = &plain_traits, .origin = ORIGIN_ROOT};
    package_set_versions(arena, &root, (string_list){.items = &(const char *){""}, .count = 1}, false);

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

void problem_add_bound(struct arena *arena, struct problem *problem, struct fact fact, const set_word *allowed,
                       struct bound bound)
{
    fact_set_bound(arena, problem, &fact, allowed, bound);
    LIST_PUSH(arena, problem->facts) = fact;
}

void problem_add_lock(struct arena *arena, struct problem *problem, package_id id, uint32_t release, struct place place)
{
    struct package *package = &problem->packages.items[id];
    set_word *available = package_only(arena, package, release);
    set_unite(available, package->available, package->words);
    package->available = available;

    set_word *allowed = package_only(arena, package, release);
    set_add(allowed, package->count);
    problem_add_bound(arena, problem, (struct fact){.target = id, .kind = FACT_LOCK, .place = place}, allowed,
                      (struct bound){.text = package_version(package, release)});
}

static void clear_fact_counts(struct problem *problem)
{
    LIST_EACH(struct package, package, problem->packages) {
        package->out_count = 0;
        package->in_count = 0;
    }
}

/* Adjacency lists in one array, as in a counting sort: count each package's facts, share out the room, and fill it. */
void problem_finish(struct arena *arena, struct problem *problem)
{
    struct package *packages = problem->packages.items;
    clear_fact_counts(problem);
    LIST_EACH(const struct fact, fact, problem->facts) {
        packages[fact->owner].out_count++;
        packages[fact->target].in_count++;
    }

    fact_id *room = ARENA_NEW(arena, fact_id, 2 * (size_t)problem->facts.count);
    LIST_EACH(struct package, package, problem->packages) {
        package->out = room;
        package->in = room + package->out_count;
        room = package->in + package->in_count;
    }

    clear_fact_counts(problem);
    for (fact_id id = 0; id < problem->facts.count; id++) {
        struct package *owner = &packages[problem->facts.items[id].owner];
        struct package *target = &packages[problem->facts.items[id].target];
        owner->out[owner->out_count++] = id;
        target->in[target->in_count++] = id;
    }
}

/* The package's id in the subset, to which it is added if need be. Until then `new_ids` has ROOT_PACKAGE for it. */
static package_id id_in_subset(struct arena *arena, struct problem *subset, const struct problem *from,
                               package_id *new_ids, package_id id)
{
    if (id != ROOT_PACKAGE && new_ids[id] == ROOT_PACKAGE)
        new_ids[id] = problem_add_package(arena, subset, problem_package(from, id));
    return new_ids[id];
}

struct problem *problem_subset(struct arena *arena, const struct problem *problem, id_list facts)
{
    struct problem *subset = problem_start(arena);
    package_id *new_ids = ARENA_NEW(arena, package_id, problem->packages.count);
    LIST_EACH(const fact_id, id, facts) {
        struct fact fact = *problem_fact(problem, *id);
        fact.owner = id_in_subset(arena, subset, problem, new_ids, fact.owner);
        fact.target = id_in_subset(arena, subset, problem, new_ids, fact.target);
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

    /* Reserving copies the list. It leaves room for a lock on each package, which would otherwise move it again. */
    LIST_RESERVE(arena, copy->facts, problem->facts.count + problem->packages.count);
    return copy;
}

bool problem_has(const struct problem *problem, enum fact_kind kind)
{
    LIST_EACH(const struct fact, fact, problem->facts)
        if (fact->kind == kind)
            return true;
    return false;
}

struct problem *problem_without(struct arena *arena, const struct problem *problem, enum fact_kind kind)
{
    struct problem *copy = problem_copy(arena, problem);
    LIST_EACH(struct fact, fact, copy->facts)
        if (fact->kind == kind)
            fact->rule_count = 0;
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
            set_intersect_packed(open, fact_allowed(fact, 0), package->words);
    }
    return set_previous(open, package->count);
}

string_list problem_names(struct arena *arena, const struct problem *problem, id_list ids)
{
    string_list names = {0};
    LIST_EACH(const package_id, id, ids)
        if (*id != ROOT_PACKAGE)
            LIST_PUSH(arena, names) = problem_package(problem, *id)->name;
    return names;
}
