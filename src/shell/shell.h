/* shell.h - what the parts of the shell share. Private to src/shell. */
#ifndef GPUCOMPAT_SHELL_PRIVATE_H
#define GPUCOMPAT_SHELL_PRIVATE_H
#include "gpucompat/cli/project.h"
#include "gpucompat/ecosystem/ecosystem.h"
#include <sys/types.h>

/* Steps that can be undone. Older ones are forgotten, so memory stays flat. */
#define UNDO_LIMIT 100

/* All that edits have changed of the scenario that the shell started with. */
struct settings {
    draft_list drafts;
    const char *language;    /* its version. NULL: as at the start */
    string_list machines;    /* empty: as at the start */
    string_list adds;        /* as --add takes them: dependencies that are in no file */
    string_list assumptions; /* each as it was typed */
    enum preference preference;
};

/* A state that undo or redo can return to. */
struct history_entry {
    struct arena arena;
    struct settings settings;
};

/* The result of solving one entry's settings. */
struct solved_state {
    struct arena *arena;
    struct scenario scenario;
    const struct model *model;
    const struct report *report;
};

struct shell {
    struct invocation *call;
    const struct scenario *start;
    FILE *in;
    machine_list here; /* empty until it is probed */
    pid_t supervisor;  /* see checkpoint.c; 0 if commands are piped */
    struct history_entry history[UNDO_LIMIT + 1];
    uint32_t at, count;       /* the entry of `history` that is in force, and how many there are */
    struct solved_state view; /* that entry, solved */
    bool interactive, leaving;
    bool warned; /* the last command asked whether to leave */
};

/* One typed command. */
struct turn {
    struct shell *shell;
    struct arena *arena; /* ends with the command */
    const struct verb *verb;
    const char *rest; /* what follows its name */
    string_list words;
    struct page page;
    struct error err;
    struct settings settings; /* for an edit to change */
};

enum verb_kind {
    VERB_EDIT, /* changes `settings`, which are then solved and kept */
    VERB_QUESTION,
    VERB_CONTROL,
};

/* What completion offers after a command. */
enum operand {
    OPERAND_NONE,
    OPERAND_ANY_PACKAGE,
    OPERAND_OWN_PACKAGE,
    OPERAND_LANGUAGE,
    OPERAND_PREFERENCE,
    OPERAND_FILE,
    OPERAND_MACHINE,
    OPERAND_VERB,
};

struct verb {
    const char *name, *usage, *help;
    enum verb_kind kind;
    enum operand operand;
    bool (*run)(struct turn *turn); /* false with `err` filled */
};

/* The last row's name is NULL. */
extern const struct verb shell_verbs[];
/* By its name or an alias. NULL with `err` filled if there is none. */
const struct verb *verb_find(struct arena *arena, const char *name, struct error *err);

/* Solves `settings`. On failure nothing is left to free. */
bool view_make(const struct shell *shell, const struct settings *settings, struct solved_state *out, struct error *err);
void view_free(struct solved_state *view);
/* Makes `settings` the present state, and shows what changed. */
bool history_push(struct turn *turn, const struct settings *settings);
bool history_move(struct turn *turn, int by);
/* Forgets all that could be undone. */
void history_reset(struct shell *shell, const struct settings *settings);
void history_free(struct shell *shell);
/* "Resolved", or the cause of each conflict, with what to type next. */
void state_show(struct page *page, const struct shell *shell);
/* What differs between `before` and the present state. */
void step_from_show(struct turn *turn, const struct report *before);
/* What keeps a project that resolves from working: errors, and picks of the installer or the default toolchain that
 * fail. An edit does not look for these. */
bool concerns_show(struct turn *turn);
/* Reads "OWNER[@SPEC] accepts NAME@SPEC". False if it is not of that form. */
bool assumption_parse(struct arena *arena, const struct project *project, const char *text, struct assumed_bound *out);

/* Edits. */
bool shell_add(struct turn *turn);
bool shell_remove(struct turn *turn);
bool shell_compat(struct turn *turn);
bool shell_pin(struct turn *turn);
bool shell_free(struct turn *turn);
bool shell_dev(struct turn *turn);
bool shell_language(struct turn *turn);
bool shell_machine(struct turn *turn);
bool shell_prefer(struct turn *turn);
bool shell_assume(struct turn *turn);
bool shell_apply(struct turn *turn);

/* Questions. */
bool shell_status(struct turn *turn);
bool shell_explain(struct turn *turn);
bool shell_fixes(struct turn *turn);
bool shell_why(struct turn *turn);
bool shell_why_not(struct turn *turn);
bool shell_versions(struct turn *turn);
bool shell_tree(struct turn *turn);
bool shell_matrix(struct turn *turn);
bool shell_smoke(struct turn *turn);

/* Control. */
bool shell_save(struct turn *turn);
bool shell_quit(struct turn *turn);

/* The turn's operand as a number from 1 up, or 0 if it is none. */
uint32_t turn_number(const struct turn *turn);
/* `path` with a leading ~/ as the home folder. */
const char *shell_path(struct arena *arena, const struct shell *shell, const char *path);

/* Runs `run_loop` in a process in which checkpoint_run() works, and returns its status. */
enum exit_status checkpoint_supervise(struct shell *shell, enum exit_status (*run_loop)(struct shell *shell));
/* Runs `command` so that Ctrl-C ends it, with an error and the shell as it was before. */
bool checkpoint_run(struct turn *turn, bool (*command)(struct turn *turn));

/* The report of the present state, with those details. */
struct report *shell_report(struct turn *turn, unsigned details);

/* What the last word of `line` could become. `start` gets where that word begins. */
string_list shell_complete(struct arena *arena, const struct shell *shell, const char *line, size_t *start);

struct prompt;

enum prompt_result {
    PROMPT_LINE,
    PROMPT_CANCELLED,
    PROMPT_END,
};

/* A line editor on the terminal, or NULL with `err` filled. */
struct prompt *prompt_open(struct arena *arena, const struct shell *shell, FILE *in, FILE *out, struct error *err);
/* The line lasts until the next call. */
enum prompt_result prompt_read(struct prompt *prompt, const char **line);
void prompt_close(struct prompt *prompt);

#define PROMPT "gpucompat> "
#endif
