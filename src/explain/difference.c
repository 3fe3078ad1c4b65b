#include "gpucompat/explain/difference.h"
#include "gpucompat/base/map.h"
#include <string.h>

/* One side of the comparison. Packages are matched by name, and of namesakes an installed one counts. */
struct side {
    const struct problem *problem;
    const struct solution *solution;
    struct map by_name;
    const fact_id *parents;
};

struct side_pair {
    struct side before, after;
};

static const struct side *other_side(const struct side_pair *sides, const struct side *side)
{
    return side == &sides->after ? &sides->before : &sides->after;
}

static struct side make_side(struct arena *arena, struct solved solved)
{
    struct side side = {.problem = solved.problem, .solution = solved.solution, .by_name.arena = arena};

    /* From the last to the first, so that the first of several installed namesakes counts. */
    for (uint32_t end = side.problem->packages.count; end > 0; end--) {
        const package_id id = end - 1;
        const char *name = problem_package(side.problem, id)->name;
        if (map_get(&side.by_name, name, strlen(name)) == MAP_MISSING ||
            (side.solution && solution_has(side.problem, side.solution, id)))
            *map_slot(&side.by_name, name, strlen(name)) = id;
    }

    if (side.solution)
        side.parents = solution_parents(arena, side.problem, side.solution);
    return side;
}

static package_id find(const struct side *side, const char *name)
{
    return map_get(&side->by_name, name, strlen(name));
}

static const char *version_in(const struct side *side, const char *name)
{
    const package_id id = find(side, name);
    if (id == NO_ID || !side->solution || !solution_has(side->problem, side->solution, id))
        return NULL;
    return package_version(problem_package(side->problem, id), side->solution->state[id]);
}

static uint32_t release_in(const struct side *side, const char *name, const char *version)
{
    const package_id id = find(side, name);
    return id == NO_ID ? NO_ID : package_find_release(problem_package(side->problem, id), version);
}

/* What that release of the owner says of the target; NULL if nothing. */
static const char *bound_in(const struct side *side, const char *owner, const char *version, const char *target)
{
    const uint32_t release = release_in(side, owner, version);
    if (release == NO_ID)
        return NULL;

    const struct package *package = problem_package(side->problem, find(side, owner));
    for (uint32_t i = 0; i < package->out_count; i++) {
        const struct fact *fact = problem_fact(side->problem, package->out[i]);
        const uint32_t rule = fact_rule_for(fact, release);
        if (rule != NO_ID && strcmp(problem_package(side->problem, fact->target)->name, target) == 0)
            return fact_bound(fact, rule);
    }
    return NULL;
}

/* Blames a fact of `side`, at that release of its owner. */
static void blame_fact(const struct side_pair *sides, const struct side *side, const struct fact *fact,
                       uint32_t release, struct difference *out)
{
    const struct package *owner = problem_package(side->problem, fact->owner);
    out->owner = owner->name;
    out->owner_version = package_version(owner, release);
    out->target = problem_package(side->problem, fact->target)->name;
    out->bound_before = bound_in(&sides->before, out->owner, out->owner_version, out->target);
    out->bound_after = bound_in(&sides->after, out->owner, out->owner_version, out->target);

    const bool is_after = side == &sides->after;
    const bool in_both = release_in(other_side(sides, side), out->owner, out->owner_version) != NO_ID;
    out->owner_is_new = is_after && !in_both && find(&sides->before, out->owner) != NO_ID;

    const bool same = out->bound_before && out->bound_after && strcmp(out->bound_before, out->bound_after) == 0;
    if (in_both && !same) {
        out->responsible = BY_EDITED_BOUND;
        return;
    }

    out->responsible = BY_NEIGHBOUR;
    if (!is_after)
        out->bound_after = out->bound_before;
}

/* Why `side` does not have the version that the other side has. `solution` gives the rest of its packages. */
static void blame_absence(const struct side_pair *sides, const struct side *side, const struct solution *solution,
                          struct difference *out)
{
    const package_id id = find(side, out->name);
    if (id == NO_ID)
        return;

    const bool is_after = side == &sides->after;
    const uint32_t release = release_in(side, out->name, is_after ? out->before : out->after);
    if (release == NO_ID) {
        out->responsible = is_after ? BY_WITHDRAWAL : BY_NEW_RELEASE;
        return;
    }
    if (!set_has(problem_package(side->problem, id)->available, release)) {
        out->responsible = is_after ? BY_YANK : BY_NEW_RELEASE;
        return;
    }

    const fact_id obstacle = solution_obstacle(side->problem, solution, id, release);
    if (obstacle == NO_ID)
        return;

    const struct fact *fact = problem_fact(side->problem, obstacle);
    const uint32_t owner_release = fact->owner == id ? release : solution->state[fact->owner];
    blame_fact(sides, side, fact, owner_release, out);
}

/* Does a bound that was edited since rule out the earlier version, beside the rest of the earlier solution? Then the
 * package had to move, whatever else was released. `earlier` is that solution in the later side's numbers. */
static bool blame_edit(const struct side_pair *sides, const struct solution *earlier, struct difference *out)
{
    struct difference blamed = *out;
    blame_absence(sides, &sides->after, earlier, &blamed);
    if (blamed.responsible != BY_EDITED_BOUND)
        return false;

    *out = blamed;
    return true;
}

/* For a package that only `side` has installed: blames the package that needs it there. */
static void blame_parent(const struct side_pair *sides, const struct side *side, struct difference *out)
{
    const fact_id parent = side->parents[find(side, out->name)];
    if (parent == NO_ID)
        return;

    const struct fact *fact = problem_fact(side->problem, parent);
    if (fact->owner != ROOT_PACKAGE)
        blame_fact(sides, side, fact, side->solution->state[fact->owner], out);
}

static void blame_change(const struct side_pair *sides, const struct solution *earlier, const struct package *package,
                         struct difference *out)
{
    if (!out->before || !out->after) {
        blame_parent(sides, out->after ? &sides->after : &sides->before, out);
        return;
    }

    out->fell = package_scheme(package)->compare(out->after, out->before) < 0;
    if (blame_edit(sides, earlier, out))
        return;

    /* Otherwise, what needs explaining is why one side lacks the newer version. */
    const struct side *older = out->fell ? &sides->after : &sides->before;
    blame_absence(sides, older, older->solution, out);
}

/* The other side's solution in this side's numbers; what this side lacks counts as not installed. */
static struct solution renumber_solution(struct arena *arena, const struct side *to, const struct side *from)
{
    struct solution solution = {ARENA_NEW(arena, uint32_t, to->problem->packages.count)};
    for (package_id id = 0; id < to->problem->packages.count; id++) {
        const struct package *package = problem_package(to->problem, id);
        const char *version = version_in(from, package->name);
        const uint32_t release = version ? package_find_release(package, version) : NO_ID;
        solution.state[id] = release == NO_ID ? package->count : release;
    }
    return solution;
}

static bool is_compared(const struct side *side, package_id id)
{
    const struct package *package = problem_package(side->problem, id);
    return find(side, package->name) == id && package->origin != ORIGIN_STDLIB &&
           (!package->part || package->part->replaceable);
}

/* Adds the differences among the packages that `side` has installed. `moved` is the earlier solution in the later
 * side's numbers or, if only the later side has one, the other way round. */
static void add_differences(struct arena *arena, const struct side_pair *sides, const struct side *side,
                            const struct solution *moved, difference_list *list)
{
    const struct side *other = other_side(sides, side);
    const id_list order = solution_order(arena, side->problem, side->solution);

    LIST_EACH(const package_id, id, order) {
        if (!is_compared(side, *id))
            continue;

        const struct package *package = problem_package(side->problem, *id);
        struct difference difference = {.name = package->name,
                                        .before = version_in(&sides->before, package->name),
                                        .after = version_in(&sides->after, package->name),
                                        .direct = package->direct};

        /* A package that both sides have is listed with the later side's, and only if its version changed. */
        const bool in_both = difference.before && difference.after;
        if (in_both && (side == &sides->before || strcmp(difference.before, difference.after) == 0))
            continue;

        if (other->solution) {
            blame_change(sides, moved, package, &difference);
            LIST_PUSH(arena, *list) = difference;
            continue;
        }

        /* An edited bound shows at both of its ends, and is listed at its owner. */
        blame_absence(sides, other, moved, &difference);
        const bool repeated = difference.responsible == BY_EDITED_BOUND && strcmp(difference.owner, package->name) != 0;
        if (difference.responsible != BY_NOTHING_KNOWN && !repeated)
            LIST_PUSH(arena, *list) = difference;
    }
}

difference_list differences_find(struct arena *arena, struct solved before, struct solved after)
{
    const struct side_pair sides = {make_side(arena, before), make_side(arena, after)};
    const struct side *source = before.solution ? &sides.before : &sides.after;
    const struct solution moved = renumber_solution(arena, other_side(&sides, source), source);

    difference_list list = {0};
    if (after.solution)
        add_differences(arena, &sides, &sides.after, &moved, &list);
    if (before.solution)
        add_differences(arena, &sides, &sides.before, &moved, &list);
    return list;
}
