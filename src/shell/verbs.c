/* The table of commands, and those that control the shell itself. */
#include "shell.h"
#include <string.h>

enum {
    HELP_COLUMN = 30
};

static bool undo(struct turn *turn)
{
    return history_move(turn, -1);
}

static bool redo(struct turn *turn)
{
    return history_move(turn, 1);
}

static bool diff(struct turn *turn)
{
    drafts_show(&turn->page, turn->settings.drafts);
    if (!turn->settings.drafts.count)
        page_line(&turn->page, STYLE_PLAIN, "No file would change.");
    return true;
}

bool shell_save(struct turn *turn)
{
    struct shell *shell = turn->shell;
    if (turn->settings.assumptions.count)
        return error_at(&turn->err, NULL, 0, "not saved: the result rests on assuming %s; type assume none first",
                        turn->settings.assumptions.items[0]);

    diff(turn);
    if (!turn->settings.drafts.count)
        return concerns_show(turn);
    if (!contents_save(turn->arena, &shell->view.model->contents, turn->settings.drafts, &turn->err))
        return false;

    const char *update = words_update(turn->arena, project_main_part(&shell->start->project)->ecosystem->traits);
    if (!shell->view.report->solution)
        page_line(&turn->page, STYLE_WARNING, "Saved. The project still does not resolve.");
    else if (update)
        page_line(&turn->page, STYLE_GOOD, "Saved. Run %s to install.", update);
    else
        page_line(&turn->page, STYLE_GOOD, "Saved.");

    turn->settings.drafts = (draft_list){0};
    shell->view.scenario.project.drafts = (draft_list){0};
    history_reset(shell, &turn->settings);
    return concerns_show(turn);
}

bool shell_quit(struct turn *turn)
{
    struct shell *shell = turn->shell;
    shell->leaving = !turn->settings.drafts.count || shell->warned || !shell->interactive;
    shell->warned = true;

    if (!shell->leaving)
        page_line(&turn->page, STYLE_WARNING,
                  "Leave without saving your edits? Type quit or Ctrl-D again to leave, or save to keep them.");
    else if (turn->settings.drafts.count)
        page_line(&turn->page, STYLE_WARNING, "The edits were not saved.");
    return true;
}

static void verb_show(struct page *page, const struct verb *verb)
{
    page_add(page, STYLE_PLAIN, "  %s %s ", verb->name, verb->usage);
    page_pad(page, HELP_COLUMN);
    page_hang(page, NULL);
    page_line(page, STYLE_PLAIN, "%s", verb->help);
}

static bool help(struct turn *turn)
{
    static const char *const headings[] = {
        [VERB_EDIT] = "Edits, each solved at once:", [VERB_QUESTION] = "Questions:", [VERB_CONTROL] = "And:"};
    if (*turn->rest) {
        const struct verb *verb = verb_find(turn->arena, turn->rest, &turn->err);
        if (verb)
            verb_show(&turn->page, verb);
        return verb != NULL;
    }

    for (const struct verb *verb = shell_verbs; verb->name; verb++) {
        if (verb == shell_verbs || verb->kind != verb[-1].kind)
            page_line(&turn->page, STYLE_STRONG, "%s", headings[verb->kind]);
        verb_show(&turn->page, verb);
    }
    return true;
}

const struct verb shell_verbs[] = {
    {"add", "NAME[@SPEC]...", "add dependencies", VERB_EDIT, OPERAND_ANY_PACKAGE, shell_add},
    {"rm", "NAME...", "remove dependencies", VERB_EDIT, OPERAND_OWN_PACKAGE, shell_remove},
    {"compat", "NAME [BOUND]", "set or remove a compat entry; CHECKOUT:NAME for a dev'ed package's", VERB_EDIT,
     OPERAND_OWN_PACKAGE, shell_compat},
    {"pin", "NAME[@SPEC]", "hold a package at one version", VERB_EDIT, OPERAND_OWN_PACKAGE, shell_pin},
    {"free", "NAME", "unpin it, or leave its checkout", VERB_EDIT, OPERAND_OWN_PACKAGE, shell_free},
    {"dev", "PATH", "use the package in a folder", VERB_EDIT, OPERAND_FILE, shell_dev},
    {"julia", "VERSION", "solve for another Julia", VERB_EDIT, OPERAND_LANGUAGE, shell_language},
    {"machine", "FILE|none|here", "solve for other machines", VERB_EDIT, OPERAND_MACHINE, shell_machine},
    {"prefer", "WHICH", "locked, newest or oldest", VERB_EDIT, OPERAND_PREFERENCE, shell_prefer},
    {"assume", "WHAT|none", "pretend: rocm@6.0, or Metal accepts GPUArrays@11", VERB_EDIT, OPERAND_OWN_PACKAGE,
     shell_assume},
    {"apply", "N", "try one of the fixes", VERB_EDIT, OPERAND_NONE, shell_apply},
    {"status", "", "where the project stands", VERB_QUESTION, OPERAND_NONE, shell_status},
    {"explain", "[N]", "the conflict's tree, or the bounds behind step N", VERB_QUESTION, OPERAND_NONE, shell_explain},
    {"fixes", "", "what would mend it", VERB_QUESTION, OPERAND_NONE, shell_fixes},
    {"why", "NAME", "who needs a package", VERB_QUESTION, OPERAND_OWN_PACKAGE, shell_why},
    {"why-not", "NAME[@SPEC]", "what keeps a version out", VERB_QUESTION, OPERAND_ANY_PACKAGE, shell_why_not},
    {"versions", "NAME", "each range of releases, with what rules it out", VERB_QUESTION, OPERAND_ANY_PACKAGE,
     shell_versions},
    {"tree", "", "the solution as a tree", VERB_QUESTION, OPERAND_NONE, shell_tree},
    {"matrix", "[JULIA...]", "each back end, on those Julia versions", VERB_QUESTION, OPERAND_LANGUAGE, shell_matrix},
    {"smoke", "[DEVICE...]", "test this machine's GPUs", VERB_QUESTION, OPERAND_NONE, shell_smoke},
    {"undo", "", "take back the last edit", VERB_CONTROL, OPERAND_NONE, undo},
    {"redo", "", "make it again", VERB_CONTROL, OPERAND_NONE, redo},
    {"diff", "", "what save would write", VERB_CONTROL, OPERAND_NONE, diff},
    {"save", "", "write the edits to the project's files", VERB_CONTROL, OPERAND_NONE, shell_save},
    {"help", "[COMMAND]", "this list", VERB_CONTROL, OPERAND_VERB, help},
    {"quit", "", "leave; so do exit and Ctrl-D", VERB_CONTROL, OPERAND_NONE, shell_quit},
    {0},
};

const struct verb *verb_find(struct arena *arena, const char *name, struct error *err)
{
    /* What people bring from Pkg's prompt and from others. */
    static const struct {
        const char *typed, *meant;
    } aliases[] = {{"st", "status"}, {"remove", "rm"}, {"develop", "dev"}, {"?", "help"}, {"exit", "quit"}};
    struct suggestion near = {.typo = name};

    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        if (strcmp(name, aliases[i].typed) == 0)
            name = aliases[i].meant;

    for (const struct verb *verb = shell_verbs; verb->name; verb++) {
        if (strcmp(verb->name, name) == 0)
            return verb;
        suggestion_offer(&near, verb->name);
    }

    error_at(err, NULL, 0, "unknown command %s%s", name, near.best ? suggestion_text(arena, &near) : "; type help");
    return NULL;
}
