/* Reads lines, from a terminal or a pipe, and runs them. */
#include "gpucompat/cli/cli_machine.h"
#include "shell.h"
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char blanks[] = " \t\r\n";

static struct turn turn_start(struct arena *arena, struct shell *shell)
{
    return (struct turn){.shell = shell,
                         .arena = arena,
                         .page = page_start(arena, cli_page(shell->call).options),
                         .settings = shell->history[shell->at].settings};
}

/* Prints what the turn has to say, and its error unless `ok`. */
static void turn_finish(struct turn *turn, bool ok)
{
    const struct invocation *call = turn->shell->call;
    if (fputs(text_string(&turn->page.out), call->out) == EOF || fflush(call->out) != 0)
        turn->shell->leaving = true;
    if (!ok)
        cli_note(call, "%s", error_text(turn->arena, &turn->err));
}

static bool carry_out(struct turn *turn)
{
    if (!turn->verb->run(turn))
        return false;
    if (turn->verb->kind != VERB_EDIT)
        return true;
    return history_push(turn, &turn->settings);
}

static bool run_verb(struct turn *turn)
{
    const struct verb *verb = turn->verb;
    const bool takes_operand = *verb->usage, needs_operand = takes_operand && *verb->usage != '[';
    const bool has_operand = *turn->rest;
    if ((has_operand && !takes_operand) || (!has_operand && needs_operand))
        return error_at(&turn->err, NULL, 0, "usage: %s%s%s", verb->name, takes_operand ? " " : "", verb->usage);

    /* Files are written whole or not at all, so saving is never cut short. */
    if (verb->run == shell_save)
        return carry_out(turn);
    return checkpoint_run(turn, carry_out);
}

static const char *skip_prefix(const char *text, const char *prefix)
{
    return text_starts_with(text, prefix) ? text + strlen(prefix) : text;
}

static const char *trimmed(struct arena *arena, const char *text)
{
    text += strspn(text, blanks);
    size_t length = strlen(text);
    while (length && strchr(blanks, text[length - 1]))
        length--;
    return arena_strndup(arena, text, length);
}

static string_list words_of(struct arena *arena, const char *text)
{
    string_list words = {0};
    while (*text) {
        const size_t length = strcspn(text, blanks);
        LIST_PUSH(arena, words) = arena_strndup(arena, text, length);
        text += length + strspn(text + length, blanks);
    }
    return words;
}

static bool run_command(struct turn *turn, const char *line)
{
    const char *name = arena_strndup(turn->arena, line, strcspn(line, blanks));
    turn->rest = trimmed(turn->arena, line + strlen(name));
    turn->words = words_of(turn->arena, turn->rest);
    turn->verb = verb_find(turn->arena, name, &turn->err);

    if (!turn->verb || turn->verb->run != shell_quit)
        turn->shell->warned = false;
    if (!turn->verb)
        return false;
    return run_verb(turn);
}

static bool run_line(struct shell *shell, const char *typed, bool echo)
{
    struct arena arena = {0};
    struct turn turn = turn_start(&arena, shell);

    /* A file may start with a byte order mark, and a pasted line may still have its prompt. */
    const char *line = trimmed(&arena, skip_prefix(skip_prefix(typed, "\xef\xbb\xbf"), PROMPT));
    bool ok = true;
    if (*line && *line != '#') {
        if (echo)
            fprintf(shell->call->out, PROMPT "%s\n", text_printable(&arena, line));
        fflush(shell->call->out);
        ok = run_command(&turn, line);
        turn_finish(&turn, ok);
    }

    arena_free(&arena);
    return ok;
}

static enum exit_status project_status(const struct shell *shell)
{
    struct error err;
    const struct report *report = shell->view.report;
    if (report->solution)
        report = resolve_scenario(shell->call->arena, &shell->view.scenario, DETAIL_FINDINGS, &err).report;
    if (!report)
        return cli_fail(shell->call, &err);
    return cli_finish(shell->call, "", report->verdict == VERDICT_RESOLVED ? EXIT_COMPATIBLE : EXIT_INCOMPATIBLE);
}

static enum exit_status run_piped(struct shell *shell)
{
    char *line = NULL;
    size_t room = 0;
    bool ok = true;
    while (!shell->leaving && getline(&line, &room, shell->in) >= 0)
        if (!run_line(shell, line, true))
            ok = false;
    free(line);

    if (!shell->leaving)
        run_line(shell, "quit", false);
    if (!ok)
        return EXIT_BAD_INPUT;
    return project_status(shell);
}

static enum exit_status run_prompted(struct shell *shell)
{
    struct error err;
    struct prompt *prompt = prompt_open(shell->call->arena, shell, shell->in, shell->call->out, &err);
    if (!prompt)
        return cli_fail(shell->call, &err);

    while (!shell->leaving) {
        const char *line = "quit"; /* what the end of input means */
        const enum prompt_result result = prompt_read(prompt, &line);
        if (result != PROMPT_LINE)
            fputs(result == PROMPT_CANCELLED ? "^C\n" : "\n", shell->call->out);
        if (result != PROMPT_CANCELLED)
            run_line(shell, line, false);
    }

    prompt_close(prompt);
    return project_status(shell);
}

static void greet(struct shell *shell)
{
    struct arena arena = {0};
    struct turn turn = turn_start(&arena, shell);
    const bool resolved = shell->view.report->solution != NULL;

    heading_show(&turn.page, shell->view.report);
    state_show(&turn.page, shell);
    bool ok = true;
    if (resolved)
        ok = concerns_show(&turn);
    if (resolved && shell->interactive)
        page_line(&turn.page, STYLE_FAINT, "Type help for the commands. Nothing is written until you save.");

    turn_finish(&turn, ok);
    arena_free(&arena);
}

/* Reads commands from `in` until it ends or is left. The status is that of the project as it then stands, or 2 if a
 * piped command failed. On a terminal this forks, and returns in both processes. */
static enum exit_status shell_run(struct invocation *call, const struct scenario *scenario, FILE *in)
{
    struct shell *shell = ARENA_NEW(call->arena, struct shell, 1);
    const struct settings settings = {.adds = call->values[OPTION_ADD],
                                      .assumptions = call->values[OPTION_ASSUME],
                                      .preference = scenario->preference};
    struct error err;
    *shell = (struct shell){.call = call, .start = scenario, .in = in, .interactive = isatty(fileno(in))};
    if (scenario->probed)
        shell->here = scenario->machines;

    if (!view_make(shell, &settings, &shell->view, &err))
        return cli_fail(call, &err);

    history_reset(shell, &settings);
    greet(shell);

    enum exit_status status;
    if (shell->interactive)
        status = checkpoint_supervise(shell, run_prompted);
    else
        status = run_piped(shell);

    history_free(shell);
    return status;
}

/* It has no time limit: that would lose unsaved edits, and Ctrl-C cancels a command. */
enum exit_status shell_command(struct invocation *call)
{
    struct request request = cli_request(call, call->operand);
    struct scenario scenario = {0};
    struct error err;

    /* The shell applies --assume itself, so that it can be taken back. */
    request.assumes = (string_list){0};

    enum exit_status status;
    if (cli_timeout(call, &request.timeout_ms, &err) &&
        scenario_open(call->arena, call->environment, &request, &scenario, &err))
        status = shell_run(call, &scenario, stdin);
    else
        status = cli_fail(call, &err);

    scenario_close(&scenario);
    return status;
}
