/* Hands edits, and the writing of files, to the ecosystem that owns them. */
#include "gpucompat/ecosystem/ecosystem.h"
#include <string.h>

/* A new bound goes to the file of its package's ecosystem. */
static bool add_bound(struct editor *editor, struct change *change)
{
    const struct subproject *part = project_part_of(&editor->contents->project, change->traits);
    if (part && part->file) {
        change->place.file = part->file;
        return part->ecosystem->edit(editor, change);
    }

    const char *file_name = "file";
    ECOSYSTEM_EACH(row)
        if ((*row)->traits == change->traits)
            file_name = (*row)->file_name;
    return error_at(editor->err, NULL, 0, "there is no %s to edit", file_name);
}

bool editor_apply(struct editor *editor, struct change *change)
{
    if (change->kind == CHANGE_NARROW)
        return add_bound(editor, change);

    const struct project *project = &editor->contents->project;
    LIST_EACH(const struct subproject, part, project->parts)
        if (part->file && change->place.file && strcmp(part->file, change->place.file) == 0)
            return part->ecosystem->edit(editor, change);

    /* Checkouts, lock files and settings belong to the first part. */
    return project->parts.items[0].ecosystem->edit(editor, change);
}

bool contents_save(struct arena *arena, const struct contents *contents, draft_list drafts, struct error *err)
{
    LIST_EACH(const struct subproject, part, contents->project.parts)
        if (part->ecosystem->prepare_save && !part->ecosystem->prepare_save(arena, contents, drafts, err))
            return false;
    return drafts_save(drafts, err);
}

bool contents_write_lock(struct arena *arena, const struct contents *contents, const struct request *request,
                         const struct problem *problem, const struct solution *solution, struct finding *said,
                         struct error *err)
{
    const struct lock_hooks *lock = project_lock_hooks(&contents->project);
    if (lock)
        return lock->write(arena, contents, request, problem, solution, said, err);

    string_list projects = {0};
    ECOSYSTEM_EACH(row)
        if ((*row)->lock)
            LIST_PUSH(arena, projects) = (*row)->lock->precondition;
    return error_at(err, NULL, 0, "--write needs %s", text_join(arena, projects, ", or ", ", or "));
}
