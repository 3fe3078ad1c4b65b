/* When a solution may be written as a manifest, and the writing. */
#include "gpucompat/ecosystem/julia/save.h"
#include "gpucompat/scenario/scenario_net.h"
#include <string.h>

static bool is_dependency(const struct julia_environment *environment, struct uuid uuid)
{
    LIST_EACH(const struct julia_project, project, environment->projects)
        LIST_EACH(const struct dependency, dependency, project->dependencies)
            if (dependency->kind == DEPENDENCY_STRONG && uuid_equal(dependency->uuid, uuid))
                return true;
    return false;
}

/* Pkg would drop an entry that the project does not lead to. */
static bool check_wishes(struct arena *arena, const struct julia_inputs *inputs, struct error *err)
{
    LIST_EACH(const struct wish, wish, inputs->wishes) {
        struct uuid uuid;
        if (!julia_identify(inputs, wish, &uuid, err))
            return false;
        if (!is_dependency(inputs->environment, uuid))
            return error_at(err, inputs->environment->projects.items[0].file, 0,
                            "--write changes only the manifest, and the project lacks %s; put %s = \"%s\" under [deps] "
                            "first",
                            wish->name, wish->name, uuid_text(arena, uuid));
    }
    return true;
}

static bool check_writable(struct arena *arena, const struct scenario *scenario, const struct julia_inputs *inputs,
                           struct error *err)
{
    if (!scenario->julia.version || !inputs->environment->projects.count)
        return error_at(err, NULL, 0, "--write needs a Julia project: a Project.toml with its packages under [deps]");
    if (!julia_at_least(scenario->julia.number, 6, 2))
        return error_at(err, NULL, 0, "--write writes manifest format 2.0, which Julia reads from 1.6.2 on");
    return manifest_check_owner(arena, inputs->environment, err) && check_wishes(arena, inputs, err);
}

bool scenario_write(struct arena *arena, const struct scenario *scenario, const struct request *request,
                    struct report *report, struct error *err)
{
    const struct model *model = report->model;
    const struct manifest *old = &model->environment.manifest;
    lock_list locks;
    if (!check_writable(arena, scenario, &model->inputs, err))
        return false;
    /* Read before any download, so that a change in the meantime is noticed. */
    const char *before = old->exists ? drafts_read(arena, (draft_list){0}, old->file, err) : NULL;
    if ((old->exists && !before) ||
        !locks_from_solution(arena, &model->inputs, report->problem, report->solution, &locks, err) ||
        !scenario_find_extensions(arena, scenario, request, old, locks, err))
        return false;
    const char *text = manifest_text(arena, &model->inputs, locks);
    const struct node *written = toml_parse(arena, old->file, text, strlen(text), err);
    if (!written)
        return false;
    const bool same = old->exists && manifests_agree(old->document, written);
    const draft_list drafts = drafts_with(arena, (draft_list){0}, old->file, before, text);
    if (!same && !environment_save(arena, &model->environment, drafts, err))
        return false;
    LIST_PUSH(arena, report->findings) = (struct finding){
        .id = same ? "manifest-unchanged" : "manifest-written",
        .level = FINDING_NOTE,
        .message = arena_printf(arena, "%s this solution for Julia %s", same ? "already holds" : "now holds",
                                scenario->julia.version),
        .advice = same ? NULL : "run Pkg.instantiate() in Julia to install it",
        .place.file = old->file,
    };
    return true;
}
