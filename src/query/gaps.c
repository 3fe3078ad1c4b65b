#include "gaps.h"
#include <string.h>

static struct gap *support_of(struct gap_finder *finder, const struct package *package, uint32_t release)
{
    const char *name = package->name;
    LIST_EACH(struct gap, known, finder->support)
        if (strcmp(known->package, name) == 0)
            return known;

    struct gap *entry = &LIST_PUSH(finder->arena, finder->support);
    *entry = (struct gap){.package = arena_strdup(finder->arena, name),
                          .version = arena_strdup(finder->arena, package_version(package, release))};
    return entry;
}

/* Does that release depend on the package of that name, weakly or not? */
static bool depends_on(const struct problem *problem, const struct package *owner, uint32_t release, const char *name)
{
    for (uint32_t i = 0; name && release < owner->count && i < owner->out_count; i++) {
        const struct fact *fact = problem_fact(problem, owner->out[i]);
        if (fact->kind == FACT_DEPENDENCY && strcmp(problem_package(problem, fact->target)->name, name) == 0 &&
            fact_rule_for(fact, release) != NO_ID)
            return true;
    }
    return false;
}

static bool is_backend(const struct gap_finder *finder, const char *name)
{
    for (const struct backend_package *row = finder->ecosystem->backends; row->backend; row++)
        if (backend_package_is(row, name))
            return true;
    return false;
}

/* A package may work on a back end that it does not name: through one of the portable layers, or because the back end
 * has the code for it. */
static bool may_work_unnamed(const struct gap_finder *finder, const struct problem *problem,
                             const struct package *package, uint32_t release, const struct backend_package *backend)
{
    for (const char *const *layer = finder->ecosystem->portable_layers; layer && *layer; layer++)
        if (depends_on(problem, package, release, *layer))
            return true;

    LIST_EACH(const struct package, provider, problem->packages)
        if (backend_package_is(backend, provider->name) &&
            depends_on(problem, provider, package_newest(provider), package->name))
            return true;
    return false;
}

void gaps_note(struct gap_finder *finder, const struct problem *problem, const struct backend_package *backend)
{
    LIST_EACH(const struct package, package, problem->packages) {
        const uint32_t release = package->direct ? package_newest_wanted(problem, package) : SET_NONE;
        if (release == SET_NONE || is_backend(finder, package->name))
            continue;

        const bool named = depends_on(problem, package, release, backend->package) ||
                           depends_on(problem, package, release, backend->core);
        struct gap *gap = support_of(finder, package, release);
        string_list *list = named ? &gap->supported : &gap->lacking;
        if ((named || !may_work_unnamed(finder, problem, package, release, backend)) &&
            !text_listed(*list, backend->package))
            LIST_PUSH(finder->arena, *list) = backend->package;
    }
}

void gaps_finish(const struct gap_finder *finder, struct matrix *matrix)
{
    LIST_EACH(const struct gap, gap, finder->support)
        if (gap->supported.count && gap->lacking.count)
            LIST_PUSH(finder->arena, matrix->gaps) = *gap;
}
