#include "next.h"
#include <string.h>

/* A report of fewer lines is read at a glance. */
enum {
    LONG_REPORT = 13
};

/* The options that say what is solved. The others say how one run reports, or what it does besides. */
#define CARRIED_OPTIONS                                                                                              \
    (OPTION_BIT(OPTION_REGISTRY) | OPTION_BIT(OPTION_JULIA) | OPTION_BIT(OPTION_ADD) | OPTION_BIT(OPTION_PREFER) |   \
     OPTION_BIT(OPTION_MACHINE) | OPTION_BIT(OPTION_BACKEND) | OPTION_BIT(OPTION_ASSUME) | OPTION_BIT(OPTION_TEST) | \
     OPTION_BIT(OPTION_OFFLINE))

struct next_step {
    const char *command;
    const char *operand;  /* NULL if that is the project */
    const char *option;   /* may be NULL */
    const char *language; /* the version to try instead; may be NULL */
    bool after_fix;       /* the user has to act first */
};

static bool is_up_to_user(const struct fix *fix)
{
    return fix->kind == FIX_MACHINE || fix->kind == FIX_LANGUAGE;
}

static struct next_step step_for_fixes(const struct invocation *call, const struct fixes *fixes)
{
    LIST_EACH(const struct fix, fix, fixes->ranked)
        if (fix_is_safe(fix))
            return (struct next_step){.command = "fix"};

    /* An edit that is not safe gives something up, so its diff is to be seen first. */
    for (uint32_t i = 0; i < fixes->ranked.count && !is_up_to_user(&fixes->ranked.items[i]); i++)
        if (fixes->ranked.items[i].kind == FIX_PROJECT)
            return (struct next_step){.command = "fix",
                                      .option = arena_printf(call->arena, "--pick %u --dry-run", i + 1)};

    const struct change *first = fixes->ranked.items[0].changes.items;
    if (first->kind == CHANGE_LANGUAGE)
        return (struct next_step){.command = call->command->name, .language = first->version};
    return (struct next_step){.command = call->command->name, .after_fix = true};
}

static struct next_step choose_step(const struct invocation *call, const struct report *report)
{
    if (report->verdict == VERDICT_DEVICE_FAILED)
        return (struct next_step){.command = "smoke", .option = "--verbose"};
    if (report->fixes.ranked.count)
        return step_for_fixes(call, &report->fixes);
    if (report_finding(report, FINDING_STALE_LOCK, FINDING_WARNING))
        return (struct next_step){.command = "resolve", .option = "--write"};
    if (!report->solution)
        return (struct next_step){.command = "shell"};

    LIST_EACH(const struct held_back, held, report->held_back) {
        const struct package *package = problem_package(report->problem, held->package);
        if (package->direct && held->hold != HOLD_LOCK_FILE && !held_back_is_tied_to_language(report->problem, held))
            return (struct next_step){.command = "why-not", .operand = package->name};
    }
    return (struct next_step){.command = report->judged ? "resolve" : "tree"};
}

/* As one word for a POSIX shell. */
static const char *quoted(struct arena *arena, const char *word)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./,:@";
    if (*word && !word[strspn(word, plain)])
        return word;
    return arena_printf(arena, "'%s'", text_replace(arena, word, (const char *const[]){"'", "'\\''", NULL}));
}

static const char *option_words(struct arena *arena, enum option_id id, const char *value)
{
    const struct option_row *row = &cli_options[id];
    if (!row->value)
        return arena_printf(arena, "--%s", row->name);
    return arena_printf(arena, "--%s%s%s", row->name, *value == '-' ? "=" : " ", quoted(arena, value));
}

void next_command_show(struct page *page, const struct invocation *call, const struct report *report)
{
    if (page_line_count(page) < LONG_REPORT)
        return;

    struct arena *arena = page->arena;
    const struct next_step step = choose_step(call, report);
    const struct command *command = cli_command_named(step.command);
    string_list words = {0};
    LIST_PUSH(arena, words) = arena_printf(arena, "gpucompat %s", step.command);
    if (step.operand)
        LIST_PUSH(arena, words) = quoted(arena, step.operand);

    const char *path = call->operand ? call->operand : cli_value(call, OPTION_PROJECT);
    if (path && (command->options & OPTION_BIT(OPTION_PROJECT)))
        LIST_PUSH(arena, words) =
            step.operand || *path == '-' ? option_words(arena, OPTION_PROJECT, path) : quoted(arena, path);
    if (step.option)
        LIST_PUSH(arena, words) = step.option;

    if (step.language)
        LIST_PUSH(arena, words) = option_words(arena, OPTION_JULIA, step.language);

    const uint64_t carried = command->options & CARRIED_OPTIONS & ~(step.language ? OPTION_BIT(OPTION_JULIA) : 0);
    for (enum option_id id = 0; id < OPTION_COUNT; id++)
        if (carried & OPTION_BIT(id))
            LIST_EACH(const char *, value, call->values[id])
                LIST_PUSH(arena, words) = option_words(arena, id, *value);

    page_add(page, STYLE_STRONG, step.after_fix ? "Next, after a fix: " : "Next: ");
    page_hang(page, "      ");
    page_command(page, words);
}
