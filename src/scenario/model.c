/* From a scenario to its problem: the project's files, then the catalog and the machines. Nothing here solves. */
#include "gpucompat/ecosystem/ecosystem.h"
#include "gpucompat/scenario/scenario.h"
#include <string.h>
#include <strings.h>

const char *model_spelling(const struct model *model, const char *name)
{
    return contents_spelling(&model->contents, model->problem, &model->catalog, name);
}

bool model_has_something_to_judge(const struct model *model)
{
    const struct contents *contents = &model->contents;
    return contents->lists_packages || contents->requirements.count || model->scenario.seen.found_anything ||
           demands_ask_anything(&contents->demands);
}

bool model_follows_lock_file(const struct model *model)
{
    const struct project *project = &model->scenario.project;
    const bool adds_packages =
        project->additions.count || (model->contents.optional_backends.count && !project->as_locked);
    return model->contents.lock.exists && !project->for_tests && !adds_packages &&
           model->scenario.preference == PREFER_LOCKED;
}

/* Is a built-in file of the catalog that is `for` this word wanted? */
static bool is_wanted(const void *context, const char *word)
{
    const struct model *model = context;
    if (strcmp(word, "machine") == 0)
        return model->scenario.machines.count > 0;
    return text_listed(model->contents.catalog_topics, word) || problem_find(model->problem, word) != NO_ID;
}

static bool read_catalog(struct arena *arena, struct model *model, struct error *err)
{
    const struct scenario *scenario = &model->scenario;
    if (!catalog_load_built_in(arena, &model->catalog, scenario->catalog_files, is_wanted, model, err))
        return false;

    LIST_EACH(const char *, file, scenario->project.evidence.catalogs)
        if (!catalog_load_file(arena, &model->catalog, *file, err))
            return false;

    if (!contents_check_names(arena, &model->contents, model->problem, &model->catalog, scenario->machines,
                              &model->not_judged, err))
        return false;

    catalog_apply_wrappers(arena, &model->catalog, model->problem);
    return true;
}

static void bind_to_machines(struct arena *arena, struct model *model, struct problem *problem)
{
    const struct scenario *scenario = &model->scenario;
    struct demands *demands = &model->contents.demands;
    demands->defaults_only = scenario->as_installed;
    memcpy(demands->has_kernels, scenario->seen.has_kernels, sizeof demands->has_kernels);

    prereleases_hold_back(arena, problem);
    catalog_excuse_unlisted(arena, &model->catalog, problem, &model->contents.findings);
    model->binding = binding_create(arena, problem, &model->catalog, scenario->machines, demands);
}

bool assumption_is_about(const struct assumed_bound *assumption, const struct problem *problem, const struct fact *fact)
{
    return fact->kind == FACT_DEPENDENCY &&
           strcasecmp(problem_package(problem, fact->owner)->name, assumption->owner.name) == 0 &&
           strcasecmp(package_plain_name(problem_package(problem, fact->target)), assumption->target.name) == 0;
}

/* A bound on a component stands once for each group of machines, and not at all once its owner has left the project. */
static bool assume_bound(struct arena *arena, struct problem *problem, const struct assumed_bound *assumption,
                         struct error *err)
{
    LIST_EACH(struct fact, fact, problem->facts) {
        if (!assumption_is_about(assumption, problem, fact))
            continue;

        const struct package *owner = problem_package(problem, fact->owner);
        const struct package *target = problem_package(problem, fact->target);
        struct bound own, added;
        if (!requirement_bound(arena, &assumption->owner, owner, &own, err) ||
            !requirement_bound(arena, &assumption->target, target, &added, err))
            return false;
        fact_widen(arena, problem, fact, package_admitted(arena, owner, own), package_admitted(arena, target, added));
    }
    return true;
}

const struct model *scenario_model(struct arena *arena, const struct scenario *scenario, struct error *err)
{
    struct model *model = ARENA_NEW(arena, struct model, 1);
    model->scenario = *scenario;
    if (!contents_load(arena, &scenario->project, &model->contents, err))
        return NULL;

    struct problem *problem = contents_problem(arena, &model->contents, err);
    model->problem = problem;
    if (!problem || !read_catalog(arena, model, err))
        return NULL;

    bind_to_machines(arena, model, problem);
    LIST_EACH(const struct assumed_bound, assumption, scenario->assumed)
        if (!assume_bound(arena, problem, assumption, err))
            return NULL;
    if (scenario->as_installed && model_follows_lock_file(model))
        project_lock_hooks(&scenario->project)->hold(arena, &model->contents, problem);

    problem_finish(arena, problem);
    return model;
}
