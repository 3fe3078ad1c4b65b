/* Warns of versions that resolve, but lag by breaking releases: the silent downgrades. */
#include "advise.h"
#include "gpucompat/ecosystem/ecosystem.h"
#include <string.h>

/* So many breaking releases below what the project allows is far behind. */
enum {
    FAR_BEHIND = 2
};

uint32_t breaking_lag(const struct report *report, package_id id)
{
    const struct package *package = problem_package(report->problem, id);
    if (package->origin != ORIGIN_REGISTRY)
        return 0;

    const uint32_t allowed = package_newest_wanted(report->problem, package);
    return allowed == SET_NONE ? 0 : package_series_between(package, report->solution->state[id], allowed);
}

static bool is_far_behind(const struct report *report, package_id id)
{
    return problem_package(report->problem, id)->direct && breaking_lag(report, id) >= FAR_BEHIND;
}

/* The name by which users know the back end that the package is or belongs to; NULL if there is none. */
static const char *backend_name(const struct model *model, const struct package *package)
{
    const struct subproject *part = project_part_of(&model->scenario.project, package->traits);
    const struct backend_package *row = part ? part->ecosystem->backends : NULL;
    for (; row && row->backend; row++)
        if (backend_package_is(row, package->name))
            return row->package;
    return NULL;
}

static bool is_portable_layer(const struct model *model, const struct package *package)
{
    const struct subproject *part = project_part_of(&model->scenario.project, package->traits);
    const char *const *layer = part ? part->ecosystem->portable_layers : NULL;
    for (; layer && *layer; layer++)
        if (strcmp(*layer, package->name) == 0)
            return true;
    return false;
}

id_list find_gpu_packages(struct arena *arena, const struct model *model, const struct report *report)
{
    id_list found = {0};
    for (package_id id = ROOT_PACKAGE + 1; id < report->problem->packages.count; id++) {
        const struct package *package = problem_package(report->problem, id);
        if (package->origin != ORIGIN_REGISTRY || !solution_has(report->problem, report->solution, id))
            continue;
        if (catalog_find(&model->catalog, package->name) || backend_name(model, package) ||
            is_portable_layer(model, package))
            LIST_PUSH(arena, found) = id;
    }
    return found;
}

/* Does the back end's chosen release refuse the newest one of a package, by a breaking release? */
static bool bounds_something(const struct report *report, package_id backend)
{
    const struct package *package = problem_package(report->problem, backend);
    for (uint32_t i = 0; i < package->out_count; i++) {
        const struct fact *fact = problem_fact(report->problem, package->out[i]);
        const uint32_t rule = fact_rule_for(fact, report->solution->state[backend]);
        if (rule == NO_ID || !solution_has(report->problem, report->solution, fact->target))
            continue;

        const uint32_t newest = package_newest(problem_package(report->problem, fact->target));
        if (breaking_lag(report, fact->target) && !fact_allows(fact, rule, newest))
            return true;
    }
    return false;
}

bool may_lag(const struct model *model, const struct report *report)
{
    LIST_EACH(const package_id, id, report->gpu_packages)
        if (backend_name(model, problem_package(report->problem, *id)) &&
            (breaking_lag(report, *id) || bounds_something(report, *id)))
            return true;

    for (package_id id = ROOT_PACKAGE + 1; id < report->problem->packages.count; id++)
        if (solution_has(report->problem, report->solution, id) && is_far_behind(report, id))
            return true;
    return false;
}

/* For each package: does the project need it otherwise than through that back end? Breadth-first search. */
static const bool *needed_beside(struct arena *arena, const struct model *model, const struct report *report,
                                 const char *backend)
{
    const struct problem *problem = report->problem;
    bool *needed = ARENA_NEW(arena, bool, problem->packages.count);
    id_list queue = {0};
    LIST_PUSH(arena, queue) = ROOT_PACKAGE;

    for (uint32_t at = 0; at < queue.count; at++) {
        const id_list needs = solution_needs_of(arena, problem, report->solution, queue.items[at]);
        LIST_EACH(const package_id, id, needs) {
            if (needed[*id])
                continue;

            const char *name = backend_name(model, problem_package(problem, *id));
            needed[*id] = !name || strcmp(name, backend) != 0;
            if (needed[*id])
                LIST_PUSH(arena, queue) = *id;
        }
    }
    return needed;
}

/* The back end whose own bound keeps out the package's newest release; NULL if it is not that. */
static const char *holding_backend(const struct model *model, const struct report *report, const struct held_back *held)
{
    if (!held->hops.count || held->hold == HOLD_SEARCH)
        return NULL;

    const struct fact *fact = problem_fact(report->problem, held->hops.items[0].link.fact);
    if (fact->kind != FACT_DEPENDENCY || fact->target != held->package)
        return NULL;
    return backend_name(model, problem_package(report->problem, fact->owner));
}

/* Is it a back end that another package holds back, rather than the project, the language or the machine? */
static bool is_held_backend(const struct model *model, const struct report *report, const struct held_back *held)
{
    const struct package *package = problem_package(report->problem, held->package);
    const char *name = backend_name(model, package);
    const struct package *last = problem_package(report->problem, held->last);
    return name && strcmp(name, package->name) == 0 && held->hops.count && held->last != ROOT_PACKAGE &&
           (last->origin == ORIGIN_REGISTRY || package_is_local(last));
}

/* What one back end holds back. */
struct backend_hold {
    const char *backend;
    held_back_list held;
};

typedef LIST(struct backend_hold) backend_hold_list;

static void add_hold(struct arena *arena, backend_hold_list *holds, const char *backend, const struct held_back *held)
{
    uint32_t at = 0;
    while (at < holds->count && strcmp(holds->items[at].backend, backend) != 0)
        at++;

    if (at == holds->count)
        LIST_PUSH(arena, *holds) = (struct backend_hold){.backend = backend};
    LIST_PUSH(arena, holds->items[at].held) = *held;
}

/* What only the back end needs is its own business, and so is a binary that the project does not name. */
static void warn_of_hold(struct arena *arena, const struct model *model, struct report *report,
                         const struct backend_hold *hold)
{
    const bool *needed = needed_beside(arena, model, report, hold->backend);
    held_back_list shared = {0};
    LIST_EACH(const struct held_back, held, hold->held) {
        const struct package *package = problem_package(report->problem, held->package);
        if (needed[held->package] && (package->direct || !package_is_binary(package)))
            LIST_PUSH(arena, shared) = *held;
    }

    if (shared.count)
        report_add_finding(arena, report, advice_backend_holds(arena, report, hold->backend, shared));
}

void advise_on_lag(struct arena *arena, const struct model *model, struct report *report, held_back_list held_back)
{
    backend_hold_list holds = {0};
    LIST_EACH(const struct held_back, held, held_back) {
        const uint32_t lag = breaking_lag(report, held->package);
        if (!lag || held_back_is_tied_to_language(report->problem, held))
            continue;

        const char *backend = holding_backend(model, report, held);
        const struct place place = holding_place(model, report->problem, held);
        if (is_far_behind(report, held->package))
            report_add_finding(arena, report, advice_far_behind(arena, report, held, lag, place));
        else if (is_held_backend(model, report, held))
            report_add_finding(arena, report, advice_backend_held(arena, report, held, lag, place));
        else if (backend)
            add_hold(arena, &holds, backend, held);
    }

    LIST_EACH(const struct backend_hold, hold, holds)
        warn_of_hold(arena, model, report, hold);
}
