/* cli.h - the command line: the tables of commands and options, and what a command is given. */
#ifndef GPUCOMPAT_CLI_CLI_H
#define GPUCOMPAT_CLI_CLI_H
#include "gpucompat/base/error.h"
#include "gpucompat/report/notice.h"
#include "gpucompat/report/page.h"
#include <stdio.h>

enum exit_status {
    EXIT_COMPATIBLE = 0,
    EXIT_INCOMPATIBLE = 1,
    EXIT_BAD_INPUT = 2,
    EXIT_DEVICE_FAILED = 3,
    EXIT_UNFINISHED = 4,
};

enum option_id {
    OPTION_PROJECT,
    OPTION_REGISTRY,
    OPTION_JULIA,
    OPTION_ADD,
    OPTION_PREFER,
    OPTION_MACHINE,
    OPTION_BACKEND,
    OPTION_ASSUME,
    OPTION_NO_SMOKE,
    OPTION_WRITE,
    OPTION_DEVICE,
    OPTION_KERNEL,
    OPTION_SOAK,
    OPTION_TIMEOUT,
    OPTION_FAIL_ON,
    OPTION_TEST,
    OPTION_PICK,
    OPTION_DRY_RUN,
    OPTION_FROM,
    OPTION_OFFLINE,
    OPTION_FORMAT,
    OPTION_OUTPUT,
    OPTION_COLOR,
    OPTION_ASCII,
    OPTION_VERBOSE,
    OPTION_QUIET,
    OPTION_HELP,
    OPTION_COUNT,
};

#define OPTION_BIT(id) (UINT64_C(1) << (id))
#define OUTPUT_OPTIONS                                                                                             \
    (OPTION_BIT(OPTION_FORMAT) | OPTION_BIT(OPTION_OUTPUT) | OPTION_BIT(OPTION_COLOR) | OPTION_BIT(OPTION_ASCII) | \
     OPTION_BIT(OPTION_VERBOSE) | OPTION_BIT(OPTION_HELP))

struct option_row {
    const char *name;    /* without the dashes */
    const char *value;   /* what help calls its value; NULL for a flag */
    const char *choices; /* "a|b", if only those values are allowed */
    const char *implied; /* the value when none is given; NULL if one is needed */
    bool repeatable;
    const char *help;
};

struct invocation;

struct command {
    const char *heading; /* of the group in the help that starts with it; NULL within a group */
    const char *name;
    const char *operand; /* "[PATH]" if optional, "NAME" if needed, a word for each; NULL if it takes none */
    const char *summary;
    uint64_t options;    /* OPTION_BIT of each option that it takes */
    const char *formats; /* "text|json" */
    enum exit_status (*run)(struct invocation *call);
};

struct invocation {
    struct arena *arena;
    char *const *environment;
    FILE *out, *messages;
    const struct command *command;
    string_list operands;
    const char *operand;              /* the first, or NULL */
    string_list values[OPTION_COUNT]; /* in the order given; a flag's value is "" */
};

extern const struct option_row cli_options[OPTION_COUNT];
/* The last row's name is NULL. */
extern const struct command cli_commands[];

/* NULL if there is none of that name. */
const struct command *cli_command_named(const char *name);
/* "a|b", if the command allows the option only those values; else NULL. */
const char *cli_choices(const struct command *command, enum option_id option);

/* Fills in the command, operand and values from the arguments that follow the program's name. */
bool cli_parse(struct invocation *call, int count, char *const *arguments, struct error *err);
/* The option's last value, or NULL if it was not given. */
const char *cli_value(const struct invocation *call, enum option_id option);
/* All of the option's values, split at commas. */
string_list cli_words(const struct invocation *call, enum option_id option);
bool cli_format_is(const struct invocation *call, const char *format);

/* An empty page, set up for where the result will go. */
struct page cli_page(const struct invocation *call);
/* Writes the result to --output or standard output. Returns `status`, unless the write fails. */
enum exit_status cli_finish(const struct invocation *call, const char *result, enum exit_status status);
/* Reports an error, also in the format that was asked for, and returns its exit status. */
enum exit_status cli_fail(const struct invocation *call, const struct error *err);
/* The notices as JUnit XML or GitHub annotations, if one of those was asked for; else NULL. */
const char *cli_notices(const struct invocation *call, notice_list notices);
/* A line of progress or advice on standard error. */
void cli_note(const struct invocation *call, const char *format, ...) PRINTF_LIKE(2, 3);

enum exit_status probe_command(struct invocation *call);
enum exit_status smoke_command(struct invocation *call);
enum exit_status resolve_command(struct invocation *call);
enum exit_status check_command(struct invocation *call);
enum exit_status matrix_command(struct invocation *call);
enum exit_status shell_command(struct invocation *call);
enum exit_status fix_command(struct invocation *call);
enum exit_status why_command(struct invocation *call);
enum exit_status why_not_command(struct invocation *call);
enum exit_status tree_command(struct invocation *call);
enum exit_status diff_command(struct invocation *call);
enum exit_status scan_command(struct invocation *call);
enum exit_status registry_command(struct invocation *call);
enum exit_status completions_command(struct invocation *call);
enum exit_status help_command(struct invocation *call);
#endif
