#include "gpucompat/cli/cli.h"

/* Where descriptions start. */
enum {
    COMMAND_COLUMN = 24,
    OPTION_COLUMN = 28,
    HELP_WIDTH = 80
};

/* A term that reaches into the description's column gets a line of its own. */
static void start_description(struct page *page, size_t column, const char *description)
{
    if (page->line.length + 2 > column)
        page_end(page);
    page_pad(page, column);
    page_hang(page, NULL);
    page_add(page, STYLE_PLAIN, "%s", description);
}

static void show_examples(struct page *page)
{
    static const struct {
        const char *purpose, *command;
    } examples[] = {
        {"Will the project in this folder work on this machine?", "gpucompat check"},
        {"Which versions suit every node of a cluster?", "gpucompat resolve --machine nodes/"},
        {"What keeps CUDA.jl 6 out?", "gpucompat why-not CUDA@6"},
    };

    page_line(page, STYLE_STRONG, "Examples:");
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        page_label(page, STYLE_PLAIN, "  ");
        page_line(page, STYLE_PLAIN, "%s", examples[i].purpose);
        page_line(page, STYLE_STRONG, "    %s", examples[i].command);
    }
}

static void show_commands(struct page *page)
{
    page_line(page, STYLE_PLAIN, "Will this project work on that machine? If not, why, and what is the fix?");
    page_gap(page);
    page_line(page, STYLE_STRONG, "Usage: gpucompat COMMAND [OPTIONS]");

    for (const struct command *command = cli_commands; command->name; command++) {
        if (command->heading) {
            page_gap(page);
            page_line(page, STYLE_STRONG, "%s:", command->heading);
        }
        page_add(page, STYLE_STRONG, "  %s", command->name);
        page_add(page, STYLE_PLAIN, " %s", command->operand ? command->operand : "");
        start_description(page, COMMAND_COLUMN, command->summary);
        page_end(page);
    }
    page_add(page, STYLE_STRONG, "  --version");
    start_description(page, COMMAND_COLUMN, "show the version");
    page_end(page);

    page_gap(page);
    show_examples(page);
    page_gap(page);
    page_label(page, STYLE_STRONG, "Exit status: ");
    page_line(page, STYLE_PLAIN,
              "0 compatible, 1 unsatisfiable or incompatible, 2 bad usage or input, 3 a device failed, "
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
        start_description(page, OPTION_COLUMN, row->help);
        page_line(page, STYLE_PLAIN, "%s%s%s", choices ? ": " : "", choices ? choices : "",
                  row->repeatable ? "; repeatable" : "");
    }
}

enum exit_status help_command(struct invocation *call)
{
    struct page page = cli_page(call);
    if (page.options.width > HELP_WIDTH)
        page.options.width = HELP_WIDTH;

    const struct command *command = call->operand ? cli_command_named(call->operand) : NULL;
    if (call->operand && !command) {
        struct error err;
        error_at(&err, NULL, 0, "unknown command %s; see gpucompat --help", call->operand);
        return cli_fail(call, &err);
    }

    if (command)
        show_command(&page, command);
    else
        show_commands(&page);
    return cli_finish(call, text_string(&page.out), EXIT_COMPATIBLE);
}
