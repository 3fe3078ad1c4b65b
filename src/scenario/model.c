/* From a scenario to its problem: the project's files, then the catalog and the machines. */
#include "gpucompat/base/file.h"
#include "gpucompat/ecosystem/julia/preferences.h"
#include "gpucompat/machine/assume.h"
#include "steps.h"
#include <string.h>
#include <strings.h>

static bool read_demands(struct arena *arena, const struct scenario *scenario, struct model *model, struct error *err)
{
    struct demands *demands = &model->native.demands;
    if (scenario->native_file && !native_load(arena, scenario->drafts, scenario->native_file, &model->native, err))
        return false;
    demands->has_julia = scenario->julia.version != NULL;
    demands->native = demands->native || !demands->has_julia;
    demands->defaults_only = scenario->as_installed;
    memcpy(demands->has_kernels, scenario->has_kernels, sizeof demands->has_kernels);

    if (scenario->backends.count)
        memset(demands->backends, 0, sizeof demands->backends);
    LIST_EACH(const char *, name, scenario->backends)
        demands->backends[backend_find(*name)] =
            (struct stated){*name, {.file = arena_printf(arena, "--backend %s", *name)}};
    return !model->environment.projects.count ||
           preferences_read(arena, scenario->drafts, model->environment.projects.items, demands, &model->findings, err);
}

/* Asking for a back end means that the project's extension for it is loaded, and so that its package is installed. */
static wish_list find_weak_backends(struct arena *arena, const struct model *model)
{
    wish_list wishes = {0};
    LIST_EACH(const struct julia_project, project, model->environment.projects) {
        LIST_EACH(const struct dependency, dependency, project->dependencies) {
            const enum backend backend = julia_backend_of(dependency->name);
            if (dependency->kind != DEPENDENCY_WEAK || backend == BACKEND_COUNT)
                continue;

            const struct stated asked = model->native.demands.backends[backend];
            struct wish wish;
            struct error never;
            if (!asked.text || !wish_parse(arena, dependency->name, NULL, &wish, &never))
                continue;

            wish.uuid = dependency->uuid;
            wish.place = asked.place;
            LIST_PUSH(arena, wishes) = wish;
        }
    }
    return wishes;
}

static void gather_inputs(struct arena *arena, const struct scenario *scenario, struct model *model)
{
    model->inputs = (struct julia_inputs){
        .index = scenario->index,
        .julia = scenario->julia.version ? arena_copy(arena, &scenario->julia, sizeof scenario->julia) : NULL,
        .environment = &model->environment,
        .wishes = model->native.requires,
        .load_native = scenario->own_registries.count > 0,
    };
    LIST_EACH(const struct wish, wish, scenario->wishes)
        LIST_PUSH(arena, model->inputs.wishes) = *wish;

    model->weak_backends = find_weak_backends(arena, model);
    LIST_EACH(const struct wish, wish, model->weak_backends)
        if (!scenario->as_in_manifest)
            LIST_PUSH(arena, model->inputs.wishes) = *wish;
}

struct catalog_need {
    const struct scenario *scenario;
    const struct model *model;
};

static bool is_wanted(const void *context, const char *name)
{
    const struct catalog_need *need = context;
    const struct demands *demands = &need->model->native.demands;
    if (strcmp(name, "machine") == 0)
        return need->scenario->machines.count > 0;
    if (strcmp(name, "native") == 0)
        return need->model->inputs.load_native;
    if (strcmp(name, "cuda-jl-local") == 0)
        return demands->cuda_jl_toolkit && strcmp(demands->cuda_jl_toolkit, "local") == 0;
    return problem_find(need->model->problem, name) != NO_ID;
}

static bool read_catalog(struct arena *arena, const struct scenario *scenario, struct model *model, struct error *err)
{
    if (!catalog_load_built_in(arena, &model->catalog, scenario->catalog_files, is_wanted,
                               &(struct catalog_need){scenario, model}, err))
        return false;
    LIST_EACH(const char *, file, model->native.catalogs)
        if (!catalog_load_file(arena, &model->catalog, *file, err))
            return false;
    if (!names_check(arena, scenario, model, err))
        return false;

    catalog_apply_wrappers(arena, &model->catalog, model->problem);
    return true;
}

bool assumption_is_about(const struct change *assumption, const struct problem *problem, const struct fact *fact)
{
    return fact->kind == FACT_DEPENDENCY &&
           strcasecmp(problem_package(problem, fact->owner)->name, assumption->owner) == 0 &&
           strcasecmp(package_plain_name(problem_package(problem, fact->target)), assumption->package) == 0;
}

/* Gives the named release of a package, or each of its releases, a wider bound on another. A bound on a component
 * stands once for each group of machines, and not at all once its owner has left the project. */
static bool assume_bound(struct arena *arena, struct problem *problem, const struct change *change, struct error *err)
{
    range_list own, added;
    if (!spec_parse(arena, change->owner_version, &own, err) || !spec_parse(arena, change->version, &added, err))
        return false;

    LIST_EACH(struct fact, fact, problem->facts)
        if (assumption_is_about(change, problem, fact))
            fact_widen(arena, problem, fact, package_select(arena, problem_package(problem, fact->owner), own),
                       package_select(arena, problem_package(problem, fact->target), added));
    return true;
}

bool has_something_to_judge(const struct scenario *scenario, const struct model *model)
{
    const struct demands *demands = &model->native.demands;
    LIST_EACH(const struct julia_project, project, model->environment.projects)
        if (project->dependencies.count || project->julia.text)
            return true;

    for (enum backend backend = 0; backend < BACKEND_COUNT; backend++)
        if (demands->backends[backend].text)
            return true;

    return model->inputs.wishes.count || model->environment.manifest.entries.count || scenario->has_sources ||
           demands->targets.count || demands->native_target.text || demands->features.count;
}

struct model *scenario_model(struct arena *arena, const struct scenario *scenario, struct error *err)
{
    struct model *model = ARENA_NEW(arena, struct model, 1);
    const struct environment_query query = {.drafts = scenario->drafts,
                                            .file = scenario->project_file,
                                            .julia = scenario->julia.number,
                                            .home = environment_nonempty(scenario->environment, "HOME"),
                                            .depots = scenario->depots,
                                            .for_tests = scenario->for_tests};
    if (!environment_load(arena, &query, &model->environment, err) || !read_demands(arena, scenario, model, err))
        return NULL;

    gather_inputs(arena, scenario, model);
    if (!names_check_additions(arena, scenario, model, err))
        return NULL;

    model->problem = julia_problem(arena, &model->inputs, &model->findings, err);
    if (!model->problem || !read_catalog(arena, scenario, model, err))
        return NULL;

    prereleases_hold_back(arena, model->problem);
    catalog_excuse_unlisted(arena, &model->catalog, model->problem, &model->findings);
    model->binding = binding_create(arena, model->problem, &model->catalog, scenario->machines, &model->native.demands);
    LIST_EACH(const struct change, change, scenario->assumed)
        if (!assume_bound(arena, model->problem, change, err))
            return NULL;

    if (scenario->as_installed)
        locks_add(arena, scenario, model);
    problem_finish(arena, model->problem);
    soft_facts_weigh(arena, scenario, model);
    return model;
}
