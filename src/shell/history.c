/* The shell's states: solving one, and going from one to the next. */
#include "gpucompat/gpu/machines.h"
#include "gpucompat/machine/assume.h"
#include "shell.h"
#include <string.h>

bool assumption_parse(struct arena *arena, const struct project *project, const char *text, struct assumed_bound *out)
{
    static const char verb[] = " accepts ";
    const char *middle = strstr(text, verb);
    if (!middle)
        return false;

    struct error ignored;
    const char *owner = arena_strndup(arena, text, (size_t)(middle - text)), *target = middle + strlen(verb);
    return project_parse_requirement(arena, project, owner, NULL, &out->owner, &ignored) &&
           project_parse_requirement(arena, project, target, NULL, &out->target, &ignored);
}

static string_list copy_strings(struct arena *arena, string_list strings)
{
    string_list copy = {0};
    LIST_EACH(const char *, string, strings)
        LIST_PUSH(arena, copy) = arena_strdup(arena, *string);
    return copy;
}

static struct settings copy_settings(struct arena *arena, const struct settings *from)
{
    struct settings copy = {
        .language = from->language ? arena_strdup(arena, from->language) : NULL,
        .machines = copy_strings(arena, from->machines),
        .adds = copy_strings(arena, from->adds),
        .assumptions = copy_strings(arena, from->assumptions),
        .preference = from->preference,
    };

    LIST_EACH(const struct draft, draft, from->drafts)
        LIST_PUSH(arena, copy.drafts) =
            (struct draft){arena_strdup(arena, draft->path), draft->before ? arena_strdup(arena, draft->before) : NULL,
                           arena_strdup(arena, draft->text)};
    return copy;
}

static bool use_machines(struct arena *arena, const struct shell *shell, string_list machines,
                         struct scenario *scenario, struct error *err)
{
    if (!machines.count)
        return true;

    scenario->probed = text_listed(machines, "here");
    scenario->machines = shell->here;
    if (!scenario->probed && !machines_load(arena, shell->call->environment, machines, 0, &scenario->machines, err))
        return false;

    /* A profile may name its own version of the language. */
    const struct language_hooks *language = project_language_hooks(&scenario->project);
    if (!language)
        return true;
    return language->choose(arena, &scenario->project, scenario->machines, cli_value(shell->call, OPTION_JULIA), err);
}

static bool use_assumptions(struct arena *arena, string_list assumptions, struct scenario *scenario, struct error *err)
{
    string_list installs = {0};
    LIST_EACH(const char *, text, assumptions) {
        struct assumed_bound bound;
        if (assumption_parse(arena, &scenario->project, *text, &bound))
            LIST_PUSH(arena, scenario->assumed) = bound;
        else
            LIST_PUSH(arena, installs) = *text;
    }
    return machines_assume(arena, &scenario->machines, installs, err);
}

static bool apply_settings(struct arena *arena, const struct shell *shell, struct settings settings,
                           struct scenario *scenario, struct error *err)
{
    struct project *project = &scenario->project;
    project->drafts = settings.drafts;
    scenario->preference = settings.preference;

    if (!project_set_additions(arena, project, settings.adds, err))
        return false;
    if (!use_machines(arena, shell, settings.machines, scenario, err))
        return false;
    if (!use_assumptions(arena, settings.assumptions, scenario, err))
        return false;

    if (!settings.language)
        return true;
    return project_language_hooks(project)->use(arena, project, settings.language, "chosen in the shell", err);
}

bool view_make(const struct shell *shell, const struct settings *settings, struct solved_state *out, struct error *err)
{
    /* The report points at its arena, so the arena's address must not change: it is allocated inside itself. */
    *out = (struct solved_state){0};
    struct arena home = {0};
    out->arena = ARENA_NEW(&home, struct arena, 1);
    *out->arena = home;

    out->scenario = *shell->start;
    if (apply_settings(out->arena, shell, copy_settings(out->arena, settings), &out->scenario, err)) {
        const struct resolution resolution = resolve_scenario(out->arena, &out->scenario, DETAIL_CONFLICTS, err);
        out->model = resolution.model;
        out->report = resolution.report;
    }

    if (!out->report)
        view_free(out);
    return out->report != NULL;
}

void view_free(struct solved_state *view)
{
    /* A copy, since the arena lies in the memory that it frees. */
    struct arena home = view->arena ? *view->arena : (struct arena){0};
    arena_free(&home);
    *view = (struct solved_state){0};
}

/* Puts `next` in force and says only what differs. */
static void switch_view(struct turn *turn, struct solved_state next)
{
    struct solved_state old = turn->shell->view;
    turn->shell->view = next;
    step_from_show(turn, old.report);
    view_free(&old);
}

static void forget(struct shell *shell, uint32_t from, uint32_t count)
{
    for (uint32_t i = from; i < from + count; i++)
        arena_free(&shell->history[i].arena);
    memmove(shell->history + from, shell->history + from + count,
            (shell->count - from - count) * sizeof *shell->history);
    shell->count -= count;
}

/* Keeps the first `kept` entries, and adds one. `settings` may lie in one of the others, so it is copied first. */
static void append(struct shell *shell, const struct settings *settings, uint32_t kept)
{
    struct history_entry entry = {0};
    entry.settings = copy_settings(&entry.arena, settings);

    forget(shell, kept, shell->count - kept);
    if (shell->count > UNDO_LIMIT)
        forget(shell, 0, 1);

    shell->at = shell->count;
    shell->history[shell->count++] = entry;
}

bool history_push(struct turn *turn, const struct settings *settings)
{
    struct solved_state next;
    if (!view_make(turn->shell, settings, &next, &turn->err))
        return false;

    append(turn->shell, settings, turn->shell->at + 1);
    switch_view(turn, next);
    return true;
}

bool history_move(struct turn *turn, int by)
{
    struct shell *shell = turn->shell;
    if (by < 0 && shell->at == 0)
        return error_at(&turn->err, NULL, 0, "nothing to undo");
    if (by >= 0 && shell->at + 1 == shell->count)
        return error_at(&turn->err, NULL, 0, "nothing to redo");

    const uint32_t to = by < 0 ? shell->at - 1 : shell->at + 1;
    struct solved_state next;
    if (!view_make(shell, &shell->history[to].settings, &next, &turn->err))
        return false;

    shell->at = to;
    switch_view(turn, next);
    return true;
}

void history_reset(struct shell *shell, const struct settings *settings)
{
    append(shell, settings, 0);
}

void history_free(struct shell *shell)
{
    forget(shell, 0, shell->count);
    view_free(&shell->view);
}
