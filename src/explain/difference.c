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

static struct side make_side(struct arena *arena, struct solved solved)
{
    struct side side = {.problem = solved.problem, .solution = solved.solution, .by_name.arena = arena};
    for (package_id id = side.problem->packages.count; id--;) {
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
    const struct package *package = release == NO_ID ? NULL : problem_package(side->problem, find(side, owner));
    for (uint32_t i = 0; package && i < package->out_count; i++) {
        const struct fact *fact = problem_fact(side->problem, package->out[i]);
        const uint32_t rule = fact_rule_for(fact, release);
        if (rule != NO_ID && strcmp(problem_package(side->problem, fact->target)->name, target) == 0)
            return fact_bound(fact, rule);
    }
    return NULL;
}

static void blame_fact(const struct side sides[2], int which, const struct fact *fact, uint32_t release,
                       struct difference *out)
{
    const struct package *owner = problem_package(sides[which].problem, fact->owner);
    out->owner = owner->name;
    out->owner_version = package_version(owner, release);
    out->target = problem_package(sides[which].problem, fact->target)->name;
    out->bound_before = bound_in(&sides[0], out->owner, out->owner_version, out->target);
    out->bound_after = bound_in(&sides[1], out->owner, out->owner_version, out->target);
    const bool in_both = release_in(&sides[!which], out->owner, out->owner_version) != NO_ID;
    const bool same = out->bound_before && out->bound_after && strcmp(out->bound_before, out->bound_after) == 0;
    out->owner_is_new = which == 1 && !in_both && find(&sides[0], out->owner) != NO_ID;
    out->responsible = in_both && !same ? BY_EDITED_BOUND : BY_NEIGHBOUR;
    if (out->responsible == BY_NEIGHBOUR)
        out->bound_after = which ? out->bound_after : out->bound_before;
}

/* Why `sides[which]` does not have that version, which the other side has. `solution` gives the rest of its packages.
 */
static void blame_absence(const struct side sides[2], int which, const struct solution *solution, const char *version,
                          struct difference *out)
{
    const struct side *side = &sides[which];
    const package_id id = find(side, out->name);
    const uint32_t release = release_in(side, out->name, version);
    if (id == NO_ID)
        return;
    if (release == NO_ID) {
        out->responsible = which ? BY_WITHDRAWAL : BY_NEW_RELEASE;
    } else if (!set_has(problem_package(side->problem, id)->available, release)) {
        out->responsible = which ? BY_YANK : BY_NEW_RELEASE;
    } else {
        const fact_id obstacle = solution_obstacle(side->problem, solution, id, release);
        const struct fact *fact = obstacle == NO_ID ? NULL : problem_fact(side->problem, obstacle);
        if (fact)
            blame_fact(sides, which, fact, fact->owner == id ? release : solution->state[fact->owner], out);
    }
}

/* Does a bound that was edited since rule out the earlier version, beside the rest of the earlier solution? Then the
 * package had to move, whatever else was released. `earlier` is that solution in the later side's numbers. */
static bool blame_edit(const struct side sides[2], const struct solution *earlier, struct difference *out)
{
    struct difference blamed = *out;
    blame_absence(sides, 1, earlier, out->before, &blamed);
    if (blamed.responsible != BY_EDITED_BOUND)
        return false;

    *out = blamed;
    return true;
}

static void blame_change(const struct side sides[2], const struct solution *earlier, const struct package *package,
                         struct difference *out)
{
    if (out->before && out->after) {
        out->fell = package_scheme(package)->compare(out->after, out->before) < 0;
        if (!blame_edit(sides, earlier, out))
            blame_absence(sides, out->fell, sides[out->fell].solution, out->fell ? out->before : out->after, out);
        return;
    }
    const int which = out->after != NULL;
    const fact_id parent = sides[which].parents[find(&sides[which], out->name)];
    const struct fact *fact = parent == NO_ID ? NULL : problem_fact(sides[which].problem, parent);
    if (fact && fact->owner != ROOT_PACKAGE)
        blame_fact(sides, which, fact, sides[which].solution->state[fact->owner], out);
}

/* The other side's solution in this side's numbers; what this side lacks counts as not installed. */
static struct solution transplant(struct arena *arena, const struct side *to, const struct side *from)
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

difference_list differences_find(struct arena *arena, struct solved before, struct solved after)
{
    const struct side sides[2] = {make_side(arena, before), make_side(arena, after)};
    const bool both = before.solution && after.solution;
    /* The earlier solution in the later side's numbers or, if only the later side has one, the other way round. */
    const struct solution moved =
        before.solution ? transplant(arena, &sides[1], &sides[0]) : transplant(arena, &sides[0], &sides[1]);

    difference_list list = {0};
    for (int which = 1; which >= 0; which--) {
        const struct side *side = &sides[which];
        if (!side->solution)
            continue;
        const id_list order = solution_order(arena, side->problem, side->solution);
        LIST_EACH(const package_id, id, order) {
            const struct package *package = problem_package(side->problem, *id);
            struct difference difference = {.name = package->name,
                                            .before = version_in(&sides[0], package->name),
                                            .after = version_in(&sides[1], package->name),
                                            .direct = package->direct};
            const bool kept =
                difference.before && difference.after && (!which || strcmp(difference.before, difference.after) == 0);
            if (kept || find(side, package->name) != *id || package->origin == ORIGIN_STDLIB ||
                (package->part && !package->part->replaceable))
                continue;
            if (both)
                blame_change(sides, &moved, package, &difference);
            else
                blame_absence(sides, !which, &moved, which ? difference.after : difference.before, &difference);
            const bool repeated =
                difference.responsible == BY_EDITED_BOUND && strcmp(difference.owner, package->name) != 0;
            if (both || (difference.responsible != BY_NOTHING_KNOWN && !repeated))
                LIST_PUSH(arena, list) = difference;
        }
    }
    return list;
}
