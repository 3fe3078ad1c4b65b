/* Scores the fixes by several measures, and sorts them lexicographically by those. */
#include "gpucompat/base/text.h"
#include "gpucompat/explain/fix.h"
#include <string.h>

/* So many breaking releases behind what the project would allow counts as ancient. */
enum {
    ANCIENT_SERIES = 3
};

/* Compared in this order; less is better. */
enum measure {
    BY_DROPS,
    BY_WEAKENS,
    BY_POOR,
    BY_UPSTREAM,
    BY_SERIES_BEHIND,
    BY_EFFORT,
    BY_RELEASES_BEHIND,
    BY_ORDER_FOUND,
    MEASURE_COUNT,
};

struct scored {
    uint32_t score[MEASURE_COUNT];
    struct fix fix;
};

static bool is_news(const struct package *package, uint32_t release)
{
    if (package->origin == ORIGIN_REGISTRY)
        return release != package->locked;
    return package->part && !package->part->holder && package->count > 1;
}

static void add_outcome(struct arena *arena, struct scored *scored, package_id id, bool involved,
                        const struct fix_hooks *hooks)
{
    struct fix *fix = &scored->fix;
    const struct problem *problem = fix->trial.problem;
    const struct package *package = problem_package(problem, id);
    const uint32_t release = fix->solution.state[id], newest = package_newest(package);
    struct outcome outcome = {.name = package->name,
                              .version = package_version(package, release),
                              .newest = package_version(package, newest),
                              .involved = involved,
                              .is_news = is_news(package, release)};

    if (involved && package->direct && !package->part) {
        outcome.ancient =
            package_series_between(package, release, package_newest_wanted(problem, package)) >= ANCIENT_SERIES;
        outcome.defect = hooks->defect(hooks->context, arena, &fix->trial, &fix->solution, id);
        scored->score[BY_SERIES_BEHIND] += package_series_between(package, release, newest);
        scored->score[BY_RELEASES_BEHIND] += newest - release;
    }

    fix->poor = fix->poor || outcome.ancient || outcome.defect;
    LIST_PUSH(arena, fix->outcomes) = outcome;
}

static bool has_outcome(const struct package *package)
{
    return package->origin != ORIGIN_STDLIB && package->origin != ORIGIN_PROJECT &&
           (!package->part || package->part->replaceable);
}

static void add_outcomes(struct arena *arena, struct scored *scored, string_list involved,
                         const struct fix_hooks *hooks)
{
    const struct problem *problem = scored->fix.trial.problem;
    const id_list order = solution_order(arena, problem, &scored->fix.solution);

    LIST_EACH(const package_id, id, order) {
        const struct package *package = problem_package(problem, *id);
        if (has_outcome(package) && text_listed(involved, package->name))
            add_outcome(arena, scored, *id, true, hooks);
    }

    LIST_EACH(const package_id, id, order) {
        const struct package *package = problem_package(problem, *id);
        if (has_outcome(package) && package->direct && !text_listed(involved, package->name))
            add_outcome(arena, scored, *id, false, hooks);
    }
}

/* Is the package in a conflict with the machine, or with the language? */
static bool clashes_with_machine(conflict_list conflicts, const char *name)
{
    LIST_EACH(const struct conflict, conflict, conflicts) {
        if (problem_find(conflict->problem, name) == NO_ID)
            continue;
        LIST_EACH(const struct package, package, conflict->problem->packages)
            if (package->origin == ORIGIN_MACHINE || package->origin == ORIGIN_LANGUAGE)
                return true;
    }
    return false;
}

static enum fix_kind kind_of(const struct change *change)
{
    switch (change->kind) {
    case CHANGE_LANGUAGE:
        return FIX_LANGUAGE;
    case CHANGE_MACHINE:
        return FIX_MACHINE;
    case CHANGE_UPSTREAM:
        return FIX_UPSTREAM;
    default:
        return FIX_PROJECT;
    }
}

static uint32_t effort_of(const struct change *change)
{
    /* Code was written against the floor of its bound, so lowering that is the likelier to break it. */
    if (change->lowers)
        return 4;
    if (change->kind == CHANGE_FREE || kind_of(change) != FIX_PROJECT)
        return 3;
    return 2;
}

static void weigh_changes(struct scored *scored, conflict_list conflicts)
{
    struct fix *fix = &scored->fix;
    fix->poor = fix->warning != NULL;

    LIST_EACH(const struct change, change, fix->changes) {
        if (kind_of(change) > fix->kind)
            fix->kind = kind_of(change);
        fix->drops = fix->drops || change->kind == CHANGE_DROP;
        fix->leaves_checkout = fix->leaves_checkout || change->kind == CHANGE_FREE;

        const bool moves_bound = change->kind == CHANGE_BOUND || change->kind == CHANGE_NARROW;
        if (moves_bound && (change->on_machine || (change->lowers && clashes_with_machine(conflicts, change->package))))
            fix->weakens = true;

        scored->score[BY_UPSTREAM] = change->kind == CHANGE_UPSTREAM;
        scored->score[BY_EFFORT] += effort_of(change);
    }
}

static int compare_scored(const void *left, const void *right)
{
    const struct scored *a = left, *b = right;
    for (enum measure measure = 0; measure < MEASURE_COUNT; measure++)
        if (a->score[measure] != b->score[measure])
            return a->score[measure] < b->score[measure] ? -1 : 1;
    return 0;
}

static bool has_clean_fix(const struct scored *all, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (!all[i].fix.warning && !all[i].fix.drops && all[i].fix.kind != FIX_UPSTREAM)
            return true;
    return false;
}

/* The names of the packages in the conflicts, and of those that a fix changes. */
static string_list involved_names(struct arena *arena, conflict_list conflicts, change_list changes)
{
    string_list names = {0};
    LIST_EACH(const struct conflict, conflict, conflicts)
        LIST_EACH(const struct package, package, conflict->problem->packages)
            LIST_PUSH(arena, names) = package->name;
    LIST_EACH(const struct change, change, changes)
        LIST_PUSH(arena, names) = change->package;
    return names;
}

static void score_fix(struct arena *arena, struct scored *scored, conflict_list conflicts,
                      const struct fix_hooks *hooks)
{
    /* It may have been ranked before. */
    struct fix *fix = &scored->fix;
    fix->outcomes.count = 0;
    fix->outcomes.capacity = 0;

    weigh_changes(scored, conflicts);
    add_outcomes(arena, scored, involved_names(arena, conflicts, fix->changes), hooks);

    scored->score[BY_DROPS] = fix->drops;
    scored->score[BY_WEAKENS] = fix->weakens;
    scored->score[BY_POOR] = fix->poor;
}

void fixes_rank(struct arena *arena, struct fixes *fixes, conflict_list conflicts, const struct fix_hooks *hooks)
{
    const uint32_t count = fixes->ranked.count;
    struct scored *all = ARENA_NEW(arena, struct scored, count);
    for (uint32_t i = 0; i < count; i++) {
        all[i].fix = fixes->ranked.items[i];
        all[i].score[BY_ORDER_FOUND] = i;
        score_fix(arena, &all[i], conflicts, hooks);
    }
    list_sort(all, count, sizeof *all, compare_scored);

    const bool can_avoid_warnings = has_clean_fix(all, count);
    fixes->ranked.count = 0;
    for (uint32_t i = 0; i < count; i++)
        if (!all[i].fix.warning || !can_avoid_warnings)
            LIST_PUSH(arena, fixes->ranked) = all[i].fix;
}

bool fix_is_safe(const struct fix *fix)
{
    LIST_EACH(const struct outcome, outcome, fix->outcomes)
        if (outcome->ancient)
            return false;
    return fix->kind == FIX_PROJECT && !fix->drops && !fix->leaves_checkout && !fix->weakens && !fix->warning;
}
