/* Tries a fix by making its edits on drafts and building the problem again from those. */
#include "gpucompat/ecosystem/julia/edit.h"
#include "gpucompat/machine/assume.h"
#include "gpucompat/scenario/scenario.h"
#include "steps.h"
#include <string.h>

struct bench {
    const struct scenario *scenario;
    const struct model *model;
};

/* Does the machine's default version lie on the same side of the new one as the version in the conflict? */
static bool needs_change(const struct change *change, string_list own, bool is_alone)
{
    if (!change->before)
        return !own.count;
    if (!own.count)
        return is_alone;
    return version_is_older(change->before, change->version) ? version_is_older(own.items[0], change->version)
                                                             : version_is_older(change->version, own.items[0]);
}

static bool change_machines(struct arena *arena, struct scenario *scenario, struct change *change, struct error *err)
{
    const char *assumption = arena_printf(arena, "%s@%s", change->package, change->version);
    string_list names = {0};
    change->replaces = true;
    LIST_RESERVE(arena, scenario->machines, scenario->machines.count);
    LIST_EACH(struct machine, machine, scenario->machines) {
        const string_list own = versions_on(arena, machine, change->package);
        machine_list one = {.items = machine, .count = 1};
        if (!needs_change(change, own, scenario->machines.count == 1))
            continue;
        if (!machines_assume(arena, &one, (string_list){.items = &assumption, .count = 1}, err))
            return false;
        change->replaces = change->replaces && text_listed(own, change->version);
        LIST_PUSH(arena, names) = machine->file ? machine->name : "this machine";
        *machine = one.items[0];
    }
    change->after = nodes_label(arena, names);
    return names.count > 0;
}

static bool carry_out(struct editor *editor, struct scenario *scenario, struct change *change)
{
    if (change->kind == CHANGE_JULIA)
        return scenario_use_julia(editor->arena, scenario, change->version, "a fix", editor->err);
    if (change->kind == CHANGE_MACHINE)
        return change_machines(editor->arena, scenario, change, editor->err);

    if (change->is_native && !scenario->native_file)
        return error_at(editor->err, NULL, 0, "there is no " NATIVE_FILE " to edit");
    if (change->is_native)
        change->place.file = scenario->native_file;
    if (!change->place.file || !scenario->native_file || strcmp(change->place.file, scenario->native_file) != 0)
        return edit_apply(editor, change);

    /* A bound cannot name a build. */
    change->after = change->kind != CHANGE_DROP && change->version
                        ? arena_strndup(editor->arena, change->version, strcspn(change->version, "+"))
                        : NULL;
    return (change->after || change->kind == CHANGE_DROP) &&
           native_edit(editor->arena, editor->trial, scenario->native_file, change->package, change->after,
                       editor->err);
}

bool scenario_change(struct arena *arena, struct scenario *scenario, const struct model *model, change_list changes,
                     struct trial *out, struct error *err)
{
    *out = (struct trial){.drafts = scenario->drafts};
    struct editor editor = {.arena = arena, .inputs = &model->inputs, .trial = out, .err = err};
    LIST_EACH(struct change, change, changes)
        if (!carry_out(&editor, scenario, change))
            return false;
    scenario->drafts = out->drafts;
    return true;
}

static uint32_t count_ignored_bounds(const struct model *model)
{
    uint32_t count = 0;
    LIST_EACH(const struct finding, finding, model->findings)
        count += strcmp(finding->id, "julia-compat") == 0 || strcmp(finding->id, "stdlib-compat") == 0;
    return count;
}

static bool has_fact_at(const struct problem *problem, struct place place)
{
    LIST_EACH(const struct fact, fact, problem->facts)
        if (fact->place.line == place.line && strcmp(fact->place.file, place.file) == 0)
            return true;
    return false;
}

/* Each Julia reads the project's files by its own rules: 1.10 knows no [sources], and only warns of an unmet `julia`
 * bound. Does `other`, the same files under another Julia, leave out something that `model` obeys? */
static bool ignores_files(const struct model *model, const struct model *other)
{
    if (other->environment.checkouts.count < model->environment.checkouts.count ||
        other->environment.projects.count < model->environment.projects.count ||
        count_ignored_bounds(other) > count_ignored_bounds(model))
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

static bool apply(void *context, struct arena *arena, change_list changes, struct trial *out)
{
    const struct bench *bench = context;
    struct scenario changed = *bench->scenario;
    struct error err;
    if (!scenario_change(arena, &changed, bench->model, changes, out, &err))
        return false;

    struct model *model = scenario_model(arena, &changed, &err);
    const bool only_julia = changes.count == 1 && changes.items[0].kind == CHANGE_JULIA;
    if (!model || (only_julia && ignores_files(bench->model, model)))
        return false;

    out->model = model;
    out->problem = model->problem;
    return true;
}

static string_list candidates(void *context, struct arena *arena, enum change_kind kind, const struct package *package)
{
    const struct bench *bench = context;
    return candidates_find(arena, bench->scenario, bench->model, kind, package);
}

static const struct model *model_of(const struct bench *bench, const struct trial *trial)
{
    return trial->model ? trial->model : bench->model;
}

static const char *defect(void *context, struct arena *arena, const struct trial *trial,
                          const struct solution *solution, package_id id)
{
    const struct model *model = model_of(context, trial);
    const struct package *package = problem_package(trial->problem, id);
    if (!catalog_find(&model->catalog, package->name) || solution->state[id] == package_newest(package) ||
        uuid_is_nil(package->uuid))
        return NULL;

    const catalog_finding_list found = binding_judge(arena, model->binding, solution).findings;
    LIST_EACH(const struct catalog_finding, entry, found)
        if (entry->package == id && entry->finding.level > FINDING_NOTE &&
            !set_has(entry->affected, package_newest(package)))
            return entry->finding.id;
    return NULL;
}

static bool complete(void *context, struct arena *arena, struct fix *fix)
{
    const struct bench *bench = context;
    if (!has_something_to_judge(bench->scenario, model_of(bench, &fix->trial)))
        return false;

    /* A problem that holds what would be installed has nothing left to steer. */
    if (bench->scenario->as_installed)
        return true;

    const struct workshop workshop = scenario_workshop(arena, bench->scenario, bench->model);
    const struct fix proposed = *fix;
    if (!fix_add_steering(arena, &workshop, model_of(bench, &fix->trial), fix))
        return false;

    const uint32_t count = fix->changes.count;
    if (count)
        fix_add_defaults(arena, proposed.trial.problem, &proposed.solution, &fix->changes);
    return fix->changes.count == count || apply(context, arena, fix->changes, &fix->trial);
}

static void review(void *context, struct arena *arena, struct fix *fix)
{
    const struct bench *bench = context;
    fix_review(arena, bench->scenario, model_of(bench, &fix->trial), fix);
}

struct workshop scenario_workshop(struct arena *arena, const struct scenario *scenario, const struct model *model)
{
    const struct bench bench = {scenario, model};
    return (struct workshop){.context = arena_copy(arena, &bench, sizeof bench),
                             .apply = apply,
                             .candidates = candidates,
                             .defect = defect,
                             .complete = complete,
                             .review = review};
}
