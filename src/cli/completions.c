/* Completion scripts for bash, zsh and fish, from the rows of table.c. */
#include "gpucompat/cli/cli.h"
#include <string.h>

/* What may follow an option, or stand as a command's first operand. */
struct candidates {
    const char *words; /* separated by spaces; "" if there are none */
    bool files;
};

static const char *spaced(struct arena *arena, const char *choices)
{
    return text_replace(arena, choices, (const char *const[]){"|", " ", NULL});
}

static const char *command_names(struct arena *arena)
{
    string_list names = {0};
    for (const struct command *command = cli_commands; command->name; command++)
        LIST_PUSH(arena, names) = command->name;
    return text_join(arena, names, " ", " ");
}

/* Reads a placeholder of the help, such as "[PATH]" or "FILE|DIR|none". Its lower-case words are literal. */
static struct candidates candidates_for(struct arena *arena, const char *placeholder)
{
    const char *start = *placeholder == '[' ? placeholder + 1 : placeholder;
    const string_list parts = text_split(arena, arena_strndup(arena, start, strcspn(start, " ]")), '|');

    string_list words = {0};
    LIST_EACH(const char *, part, parts)
        if (**part >= 'a' && **part <= 'z')
            LIST_PUSH(arena, words) = *part;

    return (struct candidates){
        .words = text_listed(parts, "COMMAND") ? command_names(arena) : text_join(arena, words, " ", " "),
        .files = text_listed(parts, "PATH") || text_listed(parts, "FILE") || text_listed(parts, "REGISTRY"),
    };
}

static struct candidates option_candidates(struct arena *arena, const struct command *command, enum option_id id)
{
    const char *choices = cli_choices(command, id);
    return choices ? (struct candidates){.words = spaced(arena, choices)}
                   : candidates_for(arena, cli_options[id].value);
}

static struct candidates operand_candidates(struct arena *arena, const struct command *command)
{
    return candidates_for(arena, command->operand ? command->operand : "");
}

static bool takes(const struct command *command, enum option_id id)
{
    return command->options & OPTION_BIT(id);
}

static void write_bash_command(struct text *out, const struct command *command)
{
    for (enum option_id id = 0; id < OPTION_COUNT; id++) {
        if (!takes(command, id) || !cli_options[id].value)
            continue;
        const struct candidates candidates = option_candidates(out->arena, command, id);
        text_printf(out, "    %s:--%s) words='%s' files=%s ;;\n", command->name, cli_options[id].name, candidates.words,
                    candidates.files ? "true" : "false");
    }

    const struct candidates candidates = operand_candidates(out->arena, command);
    text_printf(out, "    %s:*) words='%s' files=%s options='", command->name, candidates.words,
                candidates.files ? "true" : "false");
    for (enum option_id id = 0; id < OPTION_COUNT; id++)
        if (takes(command, id))
            text_printf(out, " --%s", cli_options[id].name);
    text_add(out, "' ;;\n");
}

static void write_bash(struct text *out)
{
    text_printf(out,
                "_gpucompat() {\n"
                "    local current=$2 previous=$3 words='' files=false options=''\n"
                "    # Bash splits --option=value at the sign.\n"
                "    if [[ $previous == = ]]; then previous=${COMP_WORDS[COMP_CWORD - 2]}; fi\n"
                "    if [[ $current == = ]]; then current=''; fi\n"
                "    local place=${COMP_WORDS[1]}:$previous\n"
                "    if ((COMP_CWORD == 1)); then place=start; fi\n"
                "    case $place in\n"
                "    start) words='%s' options='--help --version' ;;\n",
                command_names(out->arena));
    for (const struct command *command = cli_commands; command->name; command++)
        write_bash_command(out, command);
    text_add(out, "    esac\n"
                  "    if [[ $current == -* ]]; then words=$options files=false; fi\n"
                  "    mapfile -t COMPREPLY < <(\n"
                  "        compgen -W \"$words\" -- \"$current\"\n"
                  "        if $files; then compgen -f -- \"$current\"; fi\n"
                  "    )\n"
                  "    if $files; then compopt -o filenames; fi\n"
                  "}\n"
                  "complete -F _gpucompat gpucompat\n");
}

/* For use inside single quotes, in a specification of _arguments. */
static const char *zsh_escaped(struct arena *arena, const char *help)
{
    return text_replace(arena, help, (const char *const[]){"'", "'\\''", "[", "\\[", "]", "\\]", ":", "\\:", NULL});
}

static const char *zsh_action(struct arena *arena, struct candidates candidates)
{
    if (candidates.files)
        return *candidates.words ? arena_printf(arena, "{compadd %s; _files}", candidates.words) : "_files";
    return *candidates.words ? arena_printf(arena, "(%s)", candidates.words) : " ";
}

static void write_zsh_command(struct text *out, const struct command *command)
{
    text_printf(out, "%s) _arguments -S", command->name);
    for (enum option_id id = 0; id < OPTION_COUNT; id++) {
        const struct option_row *row = &cli_options[id];
        if (!takes(command, id))
            continue;

        text_printf(out, " \\\n    '%s--%s%s[%s]", row->repeatable ? "*" : "", row->name, row->value ? "=" : "",
                    zsh_escaped(out->arena, row->help));
        if (row->value)
            text_printf(out, ":%s:%s", row->value, zsh_action(out->arena, option_candidates(out->arena, command, id)));
        text_add(out, "'");
    }

    if (command->operand)
        text_printf(out, " \\\n    '1:%s:%s'", command->operand,
                    zsh_action(out->arena, operand_candidates(out->arena, command)));
    text_add(out, " ;;\n");
}

static void write_zsh(struct text *out)
{
    text_add(out, "#compdef gpucompat\n"
                  "local -a subcommands=(\n");
    for (const struct command *command = cli_commands; command->name; command++)
        text_printf(out, "    '%s:%s'\n", command->name, zsh_escaped(out->arena, command->summary));

    text_add(out, ")\n"
                  "if ((CURRENT == 2)); then\n"
                  "    _describe command subcommands || compadd -- --help --version\n"
                  "    return\n"
                  "fi\n"
                  "shift words\n"
                  "((CURRENT--))\n"
                  "case $words[1] in\n");
    for (const struct command *command = cli_commands; command->name; command++)
        write_zsh_command(out, command);
    text_add(out, "esac\n");
}

static void write_fish_line(struct text *out, const char *condition, const char *option, struct candidates candidates,
                            const char *help)
{
    text_printf(out, "complete -c gpucompat -n '%s'%s -%s", condition, option, candidates.files ? "F" : "f");
    if (*candidates.words)
        text_printf(out, " -a '%s'", candidates.words);
    if (help)
        text_printf(out, " -d '%s'", text_replace(out->arena, help, (const char *const[]){"'", "\\'", NULL}));
    text_add(out, "\n");
}

static void write_fish(struct text *out)
{
    static const struct candidates nothing = {.words = ""};
    struct arena *arena = out->arena;
    text_add(out, "function __gpucompat_runs\n"
                  "    set -l words (commandline -opc)\n"
                  "    test \"$words[2]\" = \"$argv[1]\"\n"
                  "end\n");
    write_fish_line(out, "__gpucompat_runs", " -l version", nothing, "show the version");
    for (const struct command *command = cli_commands; command->name; command++) {
        const char *running = arena_printf(arena, "__gpucompat_runs %s", command->name);
        write_fish_line(out, "__gpucompat_runs", "", (struct candidates){.words = command->name}, command->summary);
        const struct candidates operand = operand_candidates(arena, command);
        if (!operand.files)
            write_fish_line(out, running, "", operand, NULL);
        for (enum option_id id = 0; id < OPTION_COUNT; id++) {
            const struct option_row *row = &cli_options[id];
            if (takes(command, id))
                write_fish_line(out, running, arena_printf(arena, " -l %s%s", row->name, row->value ? " -r" : ""),
                                row->value ? option_candidates(arena, command, id) : nothing, row->help);
        }
    }
}

enum exit_status completions_command(struct invocation *call)
{
    static const struct {
        const char *shell;
        void (*write)(struct text *out);
    } writers[] = {{"bash", write_bash}, {"zsh", write_zsh}, {"fish", write_fish}};

    for (size_t i = 0; i < COUNT_OF(writers); i++) {
        if (strcmp(writers[i].shell, call->operand) != 0)
            continue;
        struct text script = {.arena = call->arena};
        writers[i].write(&script);
        return cli_finish(call, script.data, EXIT_COMPATIBLE);
    }

    struct error err;
    error_at(&err, NULL, 0, "there are completions for bash, zsh and fish, not for %s", call->operand);
    return cli_fail(call, &err);
}
