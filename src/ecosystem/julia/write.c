/* When a solution may be written as a manifest, and the writing. */
#include "gpucompat/ecosystem/julia/save.h"
#include "hooks.h"
#include <string.h>

static bool is_dependency(const struct julia_environment *environment, struct uuid uuid)
{
    LIST_EACH(const struct julia_project, project, environment->projects)
        LIST_EACH(const struct dependency, dependency, project->dependencies)
            if (dependency->kind == DEPENDENCY_STRONG && uuid_equal(dependency->uuid, uuid))
                return true;
    return false;
}

/* Pkg would drop an entry that the project does not lead to. Packages of other ecosystems get none. */
static bool check_additions(struct arena *arena, const struct contents *contents, struct error *err)
{
    const struct julia_environment *environment = julia_inputs_of(contents)->environment;
    LIST_EACH(const struct requirement, requirement, contents->requirements) {
        struct package_key key;
        if (!contents_identify(contents, requirement, &key, err))
            return false;

        if (key_is_julias(key) && !is_dependency(environment, key_uuid(key)))
            return error_at(err, environment->projects.items[0].file, 0,
                            "--write changes only the manifest, and the project lacks %s; put %s = \"%s\" under [deps] "
                            "first",
                            requirement->name, requirement->name, uuid_text(arena, key_uuid(key)));
    }
    return true;
}

static bool check_writable(struct arena *arena, const struct contents *contents, struct error *err)
{
    const struct julia_inputs *inputs = julia_inputs_of(contents);
    if (!julia_at_least(inputs->julia->number, 6, 2))
        return error_at(err, NULL, 0, "--write writes manifest format 2.0, which Julia reads from 1.6.2 on");
    return manifest_check_owner(arena, inputs->environment, err) && check_additions(arena, contents, err);
}

bool manifest_write(struct arena *arena, const struct contents *contents, const struct request *request,
                    const struct problem *problem, const struct solution *solution, struct finding *said,
                    struct error *err)
{
    const struct julia_inputs *inputs = julia_inputs_of(contents);
    const struct manifest *old = &inputs->environment->manifest;
    if (!check_writable(arena, contents, err))
        return false;

    /* Read before any download, so that a change in the meantime is noticed. */
    const char *before = old->exists ? drafts_read(arena, (draft_list){0}, old->file, err) : NULL;
    if (old->exists && !before)
        return false;

    lock_list locks;
    if (!locks_from_solution(arena, inputs, problem, solution, &locks, err) ||
        !extensions_find(arena, &contents->project, request, old, locks, err))
        return false;

    const char *text = manifest_text(arena, inputs, locks);
    const struct node *written = toml_parse(arena, old->file, text, strlen(text), err);
    if (!written)
        return false;

    const bool same = old->exists && manifests_agree(old->document, written);
    const draft_list drafts = drafts_with(arena, (draft_list){0}, old->file, before, text);
    if (!same && !contents_save(arena, contents, drafts, err))
        return false;

    *said = (struct finding){
        .id = same ? "manifest-unchanged" : "manifest-written",
        .level = FINDING_NOTE,
        .message = arena_printf(arena, "%s this solution for Julia %s", same ? "already holds" : "now holds",
                                inputs->julia->version),
        .advice = same ? NULL : "run Pkg.instantiate() in Julia to install it",
        .place.file = old->file,
    };
    return true;
}
