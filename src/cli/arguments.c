/* Reads the arguments by the rows of table.c. */
#include "gpucompat/cli/cli.h"
#include <string.h>

const char *cli_value(const struct invocation *call, enum option_id option)
{
    const string_list values = call->values[option];
    return values.count ? values.items[values.count - 1] : NULL;
}

string_list cli_words(const struct invocation *call, enum option_id option)
{
    const string_list values = call->values[option];
    return values.count ? text_split(call->arena, text_join(call->arena, values, ",", ","), ',') : values;
}

bool cli_format_is(const struct invocation *call, const char *format)
{
    const char *chosen = cli_value(call, OPTION_FORMAT);
    return strcmp(chosen ? chosen : "text", format) == 0;
}

static bool find_command(struct invocation *call, const char *name, struct error *err)
{
    struct suggestion near = {.typo = name};
    for (const struct command *command = cli_commands; command->name; command++) {
        if (strcmp(command->name, name) == 0) {
            call->command = command;
            return true;
        }
        suggestion_offer(&near, command->name);
    }
    return error_at(err, NULL, 0, "unknown command %s%s", name,
                    near.best ? suggestion_text(call->arena, &near) : "; see gpucompat --help");
}

static bool find_option(const struct invocation *call, const char *name, enum option_id *out, struct error *err)
{
    struct suggestion near = {.typo = name};
    for (enum option_id id = 0; id < OPTION_COUNT; id++) {
        if (!(call->command->options & OPTION_BIT(id)))
            continue;

        const char *known = arena_printf(call->arena, "--%s", cli_options[id].name);
        *out = id;
        if (strcmp(known, name) == 0)
            return true;
        suggestion_offer(&near, known);
    }
    return error_at(err, NULL, 0, "%s has no option %s%s", call->command->name, name,
                    suggestion_text(call->arena, &near));
}

static bool store(struct invocation *call, enum option_id id, const char *value, struct error *err)
{
    const char *choices = cli_choices(call->command, id);
    if (choices) {
        const string_list allowed = text_split(call->arena, choices, '|');
        const char *choice = text_find_any_case(allowed, value);
        if (!choice)
            return error_at(err, NULL, 0, "--%s must be %s, not %s", cli_options[id].name,
                            text_join(call->arena, allowed, ", ", " or "), value);
        value = choice;
    }

    LIST_PUSH(call->arena, call->values[id]) = value;
    return true;
}

/* Reads the option at arguments[*at], and steps over its value. */
static bool read_option(struct invocation *call, int count, char *const *arguments, int *at, struct error *err)
{
    const char *argument = strcmp(arguments[*at], "-h") == 0 ? "--help" : arguments[*at];
    const char *equals = strchrnul(argument, '=');
    const char *name = arena_strndup(call->arena, argument, (size_t)(equals - argument));
    enum option_id id = OPTION_HELP;
    if (!find_option(call, name, &id, err))
        return false;

    const struct option_row *row = &cli_options[id];
    const bool is_attached = *equals == '=';
    if (!row->value && is_attached)
        return error_at(err, NULL, 0, "%s takes no value", name);
    if (!row->value)
        return store(call, id, "", err);

    /* An option whose value may be left out takes the next argument only if that is one of its choices. */
    const char *next = *at + 1 < count && !text_starts_with(arguments[*at + 1], "--") ? arguments[*at + 1] : NULL;
    if (!is_attached && row->implied && !(next && text_listed(text_split(call->arena, row->choices, '|'), next)))
        return store(call, id, row->implied, err);

    const char *value = is_attached ? equals + 1 : next;
    if (!value || !*value)
        return error_at(err, NULL, 0, "%s needs a value: %s", name, row->choices ? row->choices : row->value);
    if (!is_attached)
        (*at)++;
    return store(call, id, value, err);
}

static bool read_operand(struct invocation *call, const char *argument, struct error *err)
{
    const char *expected = call->command->operand;
    if (!expected || call->operands.count == text_split(call->arena, expected, ' ').count)
        return error_at(err, NULL, 0, "%s does not expect the argument %s", call->command->name, argument);

    LIST_PUSH(call->arena, call->operands) = argument;
    call->operand = call->operands.items[0];
    return true;
}

/* Goes on after the first fault, so that a later --format still decides how that is reported. */
static bool read_arguments(struct invocation *call, int count, char *const *arguments, struct error *err)
{
    bool ok = true, options_ended = false;
    struct error later;
    for (int at = 1; at < count; at++) {
        if (!options_ended && strcmp(arguments[at], "--") == 0) {
            options_ended = true;
            continue;
        }

        struct error *fault = ok ? err : &later;
        const bool is_option = !options_ended && arguments[at][0] == '-' && arguments[at][1];
        if (is_option && !read_option(call, count, arguments, &at, fault))
            ok = false;
        if (!is_option && !read_operand(call, arguments[at], fault))
            ok = false;
    }
    return ok;
}

bool cli_parse(struct invocation *call, int count, char *const *arguments, struct error *err)
{
    const bool asks_help = count == 0 || strcmp(arguments[0], "--help") == 0 || strcmp(arguments[0], "-h") == 0;
    if (!find_command(call, asks_help ? "help" : arguments[0], err) || !read_arguments(call, count, arguments, err))
        return false;

    if (cli_value(call, OPTION_HELP)) {
        call->operand = call->command->name;
        return find_command(call, "help", err);
    }

    if (cli_value(call, OPTION_QUIET) && cli_value(call, OPTION_VERBOSE))
        return error_at(err, NULL, 0, "give either --quiet or --verbose");

    const char *expected = call->command->operand;
    if (expected && expected[0] != '[' && !call->operand)
        return error_at(err, NULL, 0, "usage: gpucompat %s %s", call->command->name, expected);
    if (call->operand && cli_value(call, OPTION_PROJECT) && expected && strcmp(expected, "[PATH]") == 0)
        return error_at(err, NULL, 0, "name the project once: as %s or with --project", call->operand);
    return true;
}
