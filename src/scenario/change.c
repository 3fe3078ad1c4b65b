/* Carries out changes: on drafts of the project's files, on the language, and on copies of the machines. */
#include "gpucompat/ecosystem/ecosystem.h"
#include "gpucompat/machine/assume.h"
#include "trial.h"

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
    change->is_installed = true;
    LIST_RESERVE(arena, scenario->machines, scenario->machines.count);
    LIST_EACH(struct machine, machine, scenario->machines) {
        const string_list own = versions_on(arena, machine, change->package);
        machine_list one = {.items = machine, .count = 1};
        const bool is_spared = change->only_on.count && !text_listed(change->only_on, machine->name);
        if (is_spared || !needs_change(change, own, scenario->machines.count == 1))
            continue;
        if (!machines_assume(arena, &one, (string_list){.items = &assumption, .count = 1}, err))
            return false;
        change->is_installed = change->is_installed && text_listed(own, change->version);
        LIST_PUSH(arena, names) = machine->file ? machine->name : "this machine";
        *machine = one.items[0];
    }
    change->nodes = nodes_label(arena, names);
    change->node_count = names.count;
    return names.count > 0;
}

static bool carry_out(struct editor *editor, struct scenario *scenario, struct change *change)
{
    struct project *project = &scenario->project;
    if (change->kind == CHANGE_LANGUAGE)
        return project_language_hooks(project)->use(editor->arena, project, change->version, "a fix", editor->err);
    if (change->kind == CHANGE_MACHINE)
        return change_machines(editor->arena, scenario, change, editor->err);
    return editor_apply(editor, change);
}

bool model_change(struct arena *arena, const struct model *model, change_list changes, struct scenario *changed,
                  struct trial *trial, struct error *err)
{
    *changed = model->scenario;
    *trial = (struct trial){.drafts = changed->project.drafts};

    struct editor editor = {.arena = arena, .contents = &model->contents, .trial = trial, .err = err};
    LIST_EACH(struct change, change, changes)
        if (!carry_out(&editor, changed, change))
            return false;

    changed->project.drafts = trial->drafts;
    return true;
}
