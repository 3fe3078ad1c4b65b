/* Tries a fix by making its edits on drafts and building the problem again from those. The context of each hook is the
 * model that the fix is for. */
#include "trial.h"
#include "gpucompat/ecosystem/ecosystem.h"
#include <string.h>

static bool has_fact_at(const struct problem *problem, struct place place)
{
    LIST_EACH(const struct fact, fact, problem->facts)
        if (fact->place.line == place.line && strcmp(fact->place.file, place.file) == 0)
            return true;
    return false;
}

/* Does `other`, the same files under another version of the language, leave out something that `model` obeys? */
static bool ignores_files(const struct model *model, const struct model *other)
{
    if (project_language_hooks(&model->scenario.project)->obeys_less(&model->contents, &other->contents))
        return true;

    LIST_EACH(const struct fact, fact, model->problem->facts) {
        const struct package *target = problem_package(model->problem, fact->target);
        if (!fact->place.line || fact->kind == FACT_LOCK || fact->kind == FACT_MACHINE ||
            target->origin == ORIGIN_LANGUAGE || target->origin == ORIGIN_STDLIB)
            continue;

        const package_id same = problem_find(other->problem, target->name);
        const bool matters = same != NO_ID && problem_package(other->problem, same)->origin != ORIGIN_STDLIB;
        if (matters && !has_fact_at(other->problem, fact->place))
            return true;
    }
    return false;
}

static bool apply(const void *context, struct arena *arena, change_list changes, struct trial *out)
{
    struct scenario changed;
    struct error err;
    if (!model_change(arena, context, changes, &changed, out, &err))
        return false;

    const struct model *model = scenario_model(arena, &changed, &err);
    const bool only_language = changes.count == 1 && changes.items[0].kind == CHANGE_LANGUAGE;
    if (!model || (only_language && ignores_files(context, model)))
        return false;

    out->model = model;
    out->problem = model_decide(arena, model).problem;
    return true;
}

static string_list candidates(const void *context, struct arena *arena, enum change_kind kind,
                              const struct package *package)
{
    return candidates_find(arena, context, kind, package);
}

static const struct model *model_of(const struct model *original, const struct trial *trial)
{
    return trial->model ? trial->model : original;
}

static const char *defect(const void *context, struct arena *arena, const struct trial *trial,
                          const struct solution *solution, package_id id)
{
    const struct model *model = model_of(context, trial);
    const struct package *package = problem_package(trial->problem, id);
    if (!catalog_find(&model->catalog, package->name) || solution->state[id] == package_newest(package) ||
        !package->traits->is_managed)
        return NULL;

    const catalog_finding_list found = binding_judge(arena, model->binding, solution).findings;
    LIST_EACH(const struct catalog_finding, entry, found)
        if (entry->package == id && entry->finding.level > FINDING_NOTE &&
            !set_has(entry->affected, package_newest(package)))
            return entry->finding.id;
    return NULL;
}

static bool complete(const void *context, struct arena *arena, struct fix *fix)
{
    const struct model *original = context;
    if (!model_has_something_to_judge(model_of(original, &fix->trial)))
        return false;

    /* A problem that holds what would be installed needs nothing more. */
    if (original->scenario.as_installed)
        return true;

    const struct fix_hooks hooks = model_fix_hooks(original);
    const struct fix proposed = *fix;
    if (!fix_add_bounds(arena, &hooks, model_of(original, &fix->trial), fix))
        return false;

    const uint32_t count = fix->changes.count;
    if (count)
        fix_add_defaults(arena, proposed.trial.problem, &proposed.solution, &fix->changes);
    return fix->changes.count == count || apply(context, arena, fix->changes, &fix->trial);
}

static bool is_caused_by(const struct catalog_finding *found, change_list changes)
{
    LIST_EACH(const struct change, change, changes)
        if (change->kind != CHANGE_DROP && finding_is_about(found, change->package, change->kind == CHANGE_SETTING))
            return true;
    return false;
}

/* The command that renews the lock file, if that has other versions than the fix gives; else NULL. */
static const char *update_needed(const struct model *model, const struct fix *fix)
{
    const struct problem *problem = fix->trial.problem;
    for (package_id id = 0; model->contents.lock.exists && id < problem->packages.count; id++) {
        const struct package *package = problem_package(problem, id);
        if (package_is_managed(package) && solution_has(problem, &fix->solution, id) &&
            package->locked != fix->solution.state[id])
            return package->traits->update;
    }
    return NULL;
}

static void review(const void *context, struct arena *arena, struct fix *fix)
{
    const struct model *model = model_of(context, &fix->trial);
    if (!fix->changes.count)
        return;

    /* A library that comes with the toolkit, or a soname, is the machine's even where its profile does not list it. */
    LIST_EACH(struct change, change, fix->changes) {
        const struct catalog_entry *entry = catalog_find(&model->catalog, change->package);
        if (entry && entry->is_component && model->scenario.machines.count)
            change->on_machine = true;
    }

    fix->update = update_needed(model, fix);

    const catalog_finding_list findings = binding_judge(arena, model->binding, &fix->solution).findings;
    LIST_EACH(const struct catalog_finding, found, findings)
        if (is_caused_by(found, fix->changes) && !demands_ignore(&model->contents.demands, found->finding.id))
            fix->warning = found->finding.id;
}

struct fix_hooks model_fix_hooks(const struct model *model)
{
    return (struct fix_hooks){.context = model,
                              .apply = apply,
                              .candidates = candidates,
                              .defect = defect,
                              .complete = complete,
                              .review = review};
}
