/* A machine that is behind in several ways is mended by no single change. This replaces one part after another. */
#include "fix_machine.h"
#include <string.h>

enum {
    PART_LIMIT = 8 /* past this many, it is another machine */
};

struct repair {
    struct arena *arena;
    const struct fix_hooks *hooks;
    change_list changes;
    struct trial trial;
    conflict_list conflicts; /* those that are left */
};

static bool is_part(const struct package *package, const char *name)
{
    return package->part && strcmp(package->part->name, name) == 0;
}

/* A part that only leads to a conflict, by needing another, is not at fault. */
static bool is_at_fault(conflict_list conflicts, const char *name)
{
    LIST_EACH(const struct conflict, conflict, conflicts) {
        if (!conflict->cause.first.chains.count)
            continue;

        const struct problem *problem = conflict->cause.problem;
        const struct fact *blamed = problem_fact(problem, conflict->cause.link.fact);
        if (is_part(problem_package(problem, blamed->owner), name) ||
            is_part(problem_package(problem, blamed->target), name))
            return true;
    }
    return false;
}

bool changes_replace_part(change_list changes, const char *name)
{
    LIST_EACH(const struct change, change, changes)
        if (change->kind == CHANGE_MACHINE && strcmp(change->package, name) == 0)
            return true;
    return false;
}

/* Keeps the first version of a part with which that part is no longer at fault. */
static bool replace_part(struct repair *repair, const struct package *package)
{
    const struct fix_hooks *hooks = repair->hooks;
    const string_list versions = hooks->candidates(hooks->context, repair->arena, CHANGE_MACHINE, package);

    LIST_EACH(const char *, version, versions) {
        change_list changes = repair->changes;
        LIST_RESERVE(repair->arena, changes, changes.count + 1);
        struct change *change = &LIST_PUSH(repair->arena, changes);
        *change = change_to(CHANGE_MACHINE, package);
        change->version = *version;

        struct trial trial;
        if (!hooks->apply(hooks->context, repair->arena, changes, &trial))
            continue;

        conflict_list left = {0};
        if (!solve_any(repair->arena, trial.problem, NULL, NULL))
            left = conflicts_find(repair->arena, trial.problem);
        if (is_at_fault(left, package->part->name))
            continue;

        *repair = (struct repair){repair->arena, hooks, changes, trial, left};
        return true;
    }
    return false;
}

static bool mend_first_conflict(struct repair *repair)
{
    const struct problem *conflict = repair->conflicts.items[0].problem;
    LIST_EACH(const struct package, package, conflict->packages)
        if (package->part && package->part->replaceable &&
            !changes_replace_part(repair->changes, package->part->name) && replace_part(repair, package))
            return true;
    return false;
}

struct change change_to(enum change_kind kind, const struct package *package)
{
    return (struct change){.kind = kind,
                           .package = package_plain_name(package),
                           .traits = package->traits,
                           .place = package->place,
                           .before = package->count ? package_version(package, package_newest(package)) : NULL};
}

bool fix_by_parts(struct arena *arena, conflict_list conflicts, const struct fix_hooks *hooks, struct fix *out)
{
    struct repair repair = {.arena = arena, .hooks = hooks, .conflicts = conflicts};
    while (repair.conflicts.count)
        if (repair.changes.count == PART_LIMIT || !mend_first_conflict(&repair))
            return false;

    *out = (struct fix){.changes = repair.changes, .trial = repair.trial};
    return true;
}
