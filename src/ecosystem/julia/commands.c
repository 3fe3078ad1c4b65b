/* What the shell's commands do to a Julia project. */
#include "gpucompat/base/file.h"
#include "gpucompat/ecosystem/julia/edit.h"
#include "gpucompat/ecosystem/julia/range.h"
#include "gpucompat/model/numbered.h"
#include "hooks.h"
#include <string.h>
#include <strings.h>

static const struct julia_environment *environment_of(const struct editor *editor)
{
    return julia_inputs_of(editor->contents)->environment;
}

static const struct julia_project *project_of(const struct editor *editor)
{
    return environment_of(editor)->projects.items;
}

bool julia_command_add(struct editor *editor, const struct requirement *requirement)
{
    const char *file = project_of(editor)->file;
    if (!edit_add(editor, file, requirement))
        return false;

    const char *compat = compat_text(editor->arena, numbered_ranges(editor->arena, requirement->bound));
    return !compat || edit_project(editor, file, "compat", requirement->name, compat);
}

static bool expect_dependency(struct editor *editor, const struct julia_project *project, const char *name)
{
    if (project_dependency(project, name))
        return true;

    struct suggestion near = {.typo = name};
    LIST_EACH(const struct dependency, dependency, project->dependencies)
        suggestion_offer(&near, dependency->name);
    return error_at(editor->err, project->file, 0, "%s is not a dependency%s", name,
                    suggestion_text(editor->arena, &near));
}

bool julia_command_remove(struct editor *editor, const char *name)
{
    const struct julia_project *project = project_of(editor);
    if (!expect_dependency(editor, project, name))
        return false;

    if (!node_get(node_get(project->document, "deps"), name))
        return error_at(editor->err, project->file, project_dependency(project, name)->line,
                        "%s is not in [deps], and rm removes only from there", name);
    return edit_drop(editor, project, name);
}

static const struct julia_project *checkout_named(const struct editor *editor, const char *name)
{
    LIST_EACH(const struct checkout, checkout, environment_of(editor)->checkouts)
        if (checkout->origin == ORIGIN_PATH && strcasecmp(checkout->project.name, name) == 0)
            return &checkout->project;
    return NULL;
}

bool julia_command_set_bound(struct editor *editor, const char *checkout, const char *name, const char *bound)
{
    const struct julia_project *project = checkout ? checkout_named(editor, checkout) : project_of(editor);
    if (!project)
        return error_at(editor->err, NULL, 0, "%s is not a dev'ed package", checkout);
    if (strcmp(name, "julia") != 0 && !expect_dependency(editor, project, name))
        return false;

    range_list ranges;
    if (*bound && !compat_parse(editor->arena, bound, &ranges, editor->err))
        return false;
    return edit_project(editor, project->file, "compat", name, *bound ? bound : NULL);
}

bool julia_command_pin(struct editor *editor, const struct package *package, uint32_t release)
{
    const struct uuid uuid = key_uuid(package->key);
    return edit_use_release(editor, package->name, uuid, package_version(package, release)) &&
           edit_manifest(editor, package->name, uuid, "pinned", "true");
}

bool julia_command_develop(struct editor *editor, const char *folder, const char *typed)
{
    struct arena *arena = editor->arena;
    const draft_list drafts = editor->trial->drafts;
    const char *file = folder_exists(folder) ? project_file_in(arena, drafts, folder) : NULL;
    if (!file)
        return error_at(editor->err, typed, 0, "not a folder with a Project.toml");

    struct julia_project checkout;
    if (!project_load(arena, drafts, file, julia_inputs_of(editor->contents)->julia->number, &checkout, editor->err))
        return false;
    if (!checkout.name)
        return error_at(editor->err, file, 0, "not a package: it needs a name and a uuid");

    const char *path = path_between(arena, path_folder(arena, environment_of(editor)->manifest.file), folder);
    const struct requirement requirement = {.name = checkout.name, .key = uuid_key(checkout.uuid)};
    return edit_add(editor, project_of(editor)->file, &requirement) &&
           edit_project(editor, project_of(editor)->file, "sources", checkout.name, NULL) &&
           edit_use_release(editor, checkout.name, checkout.uuid, NULL) &&
           edit_manifest(editor, checkout.name, checkout.uuid, "path", path) &&
           edit_manifest(editor, checkout.name, checkout.uuid, "version", checkout.version);
}
