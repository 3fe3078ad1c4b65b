#include "gpucompat/cli/cli.h"
#include <string.h>

enum {
    DESCRIPTION_COLUMN = 28
};

static void start_description(struct page *page, const char *description)
{
    page_add(page, STYLE_PLAIN, " ");
    page_pad(page, DESCRIPTION_COLUMN);
    page_hang(page, NULL);
    page_add(page, STYLE_PLAIN, "%s", description);
}

static void show_commands(struct page *page)
{
    page_line(page, STYLE_PLAIN, "Will this project work on that machine? If not, why, and what is the smallest fix?");
    page_gap(page);
    page_line(page, STYLE_STRONG, "Usage: gpucompat COMMAND [OPTIONS]");
    page_gap(page);

    for (const struct command *command = cli_commands; command->name; command++) {
        page_add(page, STYLE_STRONG, "  %s", command->name);
        page_add(page, STYLE_PLAIN, " %s", command->operand ? command->operand : "");
        start_description(page, command->summary);
        page_end(page);
    }
    page_add(page, STYLE_STRONG, "  --version");
    start_description(page, "show the version");
    page_end(page);

    page_gap(page);
    page_line(page, STYLE_PLAIN,
              "Exit status: 0 compatible, 1 unsatisfiable or incompatible, 2 bad usage or input, 3 a device failed, "
              "4 could not finish.");
}

static void show_command(struct page *page, const struct command *command)
{
    page_line(page, STYLE_STRONG, "Usage: gpucompat %s%s%s [OPTIONS]", command->name, command->operand ? " " : "",
              command->operand ? command->operand : "");
    page_add(page, STYLE_PLAIN, "  ");
    page_hang(page, NULL);
    page_line(page, STYLE_PLAIN, "%s", command->summary);
    page_gap(page);

    for (enum option_id id = 0; id < OPTION_COUNT; id++) {
        const struct option_row *row = &cli_options[id];
        if (!(command->options & OPTION_BIT(id)))
            continue;

        const char *choices = cli_choices(command, id);
        page_add(page, STYLE_STRONG, "  --%s", row->name);
        page_add(page, STYLE_PLAIN, " %s", row->value ? row->value : "");
        start_description(page, row->help);
        page_line(page, STYLE_PLAIN, "%s%s%s", choices ? ": " : "", choices ? choices : "",
                  row->repeatable ? "; repeatable" : "");
    }
}

enum exit_status help_command(struct invocation *call)
{
    struct page page = cli_page(call);
    if (!page.options.width)
        page.options.width = 80;

    const struct command *command = cli_commands;
    while (call->operand && command->name && strcmp(command->name, call->operand) != 0)
        command++;
    if (!command->name) {
        struct error err;
        error_at(&err, NULL, 0, "unknown command %s; see gpucompat --help", call->operand);
        return cli_fail(call, &err);
    }

    if (call->operand)
        show_command(&page, command);
    else
        show_commands(&page);
    return cli_finish(call, text_string(&page.out), EXIT_COMPATIBLE);
}
