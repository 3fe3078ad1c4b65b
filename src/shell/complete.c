/* What the word before the cursor could become. */
#include "gpucompat/base/file.h"
#include "shell.h"
#include <string.h>

struct completion {
    struct arena *arena;
    const char *typed;
    string_list found;
};

static void offer(struct completion *completion, const char *word)
{
    /* A name with control characters must not reach the line. */
    if (text_starts_with(word, completion->typed) && text_printable(completion->arena, word) == word)
        LIST_PUSH(completion->arena, completion->found) = word;
}

static void offer_packages(struct completion *completion, const struct shell *shell, bool all)
{
    const struct report *report = shell->view.report;
    const struct index *index = shell->start->project.index;
    for (package_id id = ROOT_PACKAGE + 1; id < report->problem->packages.count; id++) {
        const struct package *package = problem_package(report->problem, id);
        if (!package->part && (!report->solution || solution_has(report->problem, report->solution, id)))
            offer(completion, package->name);
    }
    if (!all)
        return;

    for (uint32_t entry = 0; index_is_registered(index, entry); entry++)
        offer(completion, index_name(index, entry));
}

static void offer_versions(struct completion *completion, const struct shell *shell, const char *name)
{
    struct package_key key;
    struct index_package registered;
    struct error ignored;
    if (!contents_identify(&shell->view.model->contents, &(struct requirement){.name = name}, &key, &ignored) ||
        !index_look_up(shell->start->project.index, key, &registered))
        return;

    struct package *package = &registered.package;
    package->traits = ecosystem_traits(key.space);
    for (uint32_t release = 0; release < package->count; release++)
        if (set_has(package->available, release))
            offer(completion, package_scheme(package)->bound_admitting(completion->arena, package, release));
}

static void offer_files(struct completion *completion, const struct shell *shell, const char *path)
{
    struct arena *arena = completion->arena;
    const char *slash = strrchr(path, '/');
    completion->typed = slash ? slash + 1 : path;

    const char *folder = shell_path(arena, shell, arena_strndup(arena, path, (size_t)(completion->typed - path)));
    const string_list names = folder_list(arena, *folder ? folder : ".");
    LIST_EACH(const char *, name, names) {
        const bool is_folder = folder_exists(arena_printf(arena, "%s%s", folder, *name));
        if (**name != '.' || *completion->typed)
            offer(completion, arena_printf(arena, "%s%s", *name, is_folder ? "/" : ""));
    }
}

static void offer_verbs(struct completion *completion)
{
    for (const struct verb *verb = shell_verbs; verb->name; verb++)
        offer(completion, arena_printf(completion->arena, "%s%s", verb->name, *verb->usage ? " " : ""));
}

static void offer_words(struct completion *completion, string_list words)
{
    LIST_EACH(const char *, word, words)
        offer(completion, *word);
}

/* A package's name or, after NAME@ and `compat NAME`, its version. */
static void offer_package_part(struct completion *completion, const struct shell *shell, const struct verb *verb,
                               const char *rest)
{
    const char *word = completion->typed, *at = strchr(word, '@');
    if (at) {
        completion->typed = at + 1;
        offer_versions(completion, shell, arena_strndup(completion->arena, word, (size_t)(at - word)));
    } else if (word != rest && verb->run == shell_compat) {
        offer_versions(completion, shell, arena_strndup(completion->arena, rest, strcspn(rest, " ")));
    } else {
        offer_packages(completion, shell, verb->operand == OPERAND_ANY_PACKAGE);
    }
}

static void offer_operands(struct completion *completion, const struct shell *shell, const struct verb *verb,
                           const char *rest)
{
    struct arena *arena = completion->arena;
    const char *space = strrchr(rest, ' ');
    completion->typed = space ? space + 1 : rest;

    switch (verb->operand) {
    case OPERAND_NONE:
        break;
    case OPERAND_ANY_PACKAGE:
    case OPERAND_OWN_PACKAGE:
        offer_package_part(completion, shell, verb, rest);
        break;
    case OPERAND_LANGUAGE:
        if (shell->start->project.language.version)
            offer_words(completion,
                        project_language_hooks(&shell->start->project)->versions(arena, &shell->view.model->contents));
        break;
    case OPERAND_PREFERENCE:
        offer_words(completion, text_split(arena, cli_options[OPTION_PREFER].choices, '|'));
        break;
    case OPERAND_FILE:
        offer_files(completion, shell, rest);
        break;
    case OPERAND_MACHINE:
        if (!strchr(rest, '/'))
            offer_words(completion, text_split(arena, "here|none", '|'));
        offer_files(completion, shell, completion->typed);
        break;
    case OPERAND_VERB:
        offer_verbs(completion);
        break;
    }
}

static int compare_words(const void *left, const void *right)
{
    return strverscmp(*(const char *const *)left, *(const char *const *)right);
}

string_list shell_complete(struct arena *arena, const struct shell *shell, const char *line, size_t *start)
{
    const char *name = line + strspn(line, " "), *space = strchr(name, ' ');
    struct completion completion = {.arena = arena, .typed = name};
    if (space) {
        struct error ignored;
        const struct verb *verb = verb_find(arena, arena_strndup(arena, name, (size_t)(space - name)), &ignored);
        if (verb)
            offer_operands(&completion, shell, verb, space + strspn(space, " "));
    } else {
        offer_verbs(&completion);
    }
    *start = (size_t)(completion.typed - line);

    LIST_SORT(completion.found, compare_words);
    string_list distinct = {0};
    LIST_EACH(const char *, word, completion.found)
        if (word == completion.found.items || strcmp(*word, word[-1]) != 0)
            LIST_PUSH(arena, distinct) = *word;
    return distinct;
}
