#include "trial.h"
#include "gpucompat/base/file.h"
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

bool fault(struct trial *trial, const char *format, ...)
{
    struct text text = {.arena = trial->arena};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    printf("FAULT %s: %s\n", trial->id, text_string(&text));
    trial->faults++;
    return false;
}

bool trial_tagged(const struct trial *trial, const char *tag)
{
    return json_lists(json_at(trial->record, "tags"), tag);
}

static void write_file(struct arena *arena, const char *path, const char *text)
{
    struct error err;
    if (!folder_create(path_folder(arena, path), &err))
        give_up("%s", error_text(arena, &err));
    FILE *file = fopen(path, "wb");
    if (!file || fputs(text, file) == EOF || fclose(file) != 0)
        give_up("cannot write %s", path);
}

const char *trial_write(const struct trial *trial, const char *group, file_filter *filter)
{
    const char *folder = arena_printf(trial->arena, "%s/%s/%s", trial->setup->work, group, trial->id);
    const cJSON *files = json_at(trial->record, "files"), *file;
    cJSON_ArrayForEach(file, files)
        write_file(trial->arena, path_join(trial->arena, folder, file->string),
                   filter ? filter(trial->arena, file->valuestring) : file->valuestring);
    return folder;
}

struct world *trial_world(const struct trial *trial, const char *folder)
{
    const struct setup *setup = trial->setup;
    return world_read(trial->arena, setup->registry, setup->stdlibs, json_text(trial->record, "julia"), folder);
}

static int spawn(struct arena *arena, string_list words, const char *output, const char *errors)
{
    char **arguments = ARENA_NEW(arena, char *, words.count + 1);
    for (uint32_t i = 0; i < words.count; i++)
        arguments[i] = arena_strdup(arena, words.items[i]);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output, O_WRONLY | O_CREAT | O_TRUNC, 0644);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, errors, O_WRONLY | O_CREAT | O_TRUNC, 0644);
    pid_t child = 0;
    int status = 0;
    if (posix_spawn(&child, arguments[0], &actions, NULL, arguments, environ) != 0 || waitpid(child, &status, 0) < 0)
        give_up("cannot run %s", arguments[0]);
    posix_spawn_file_actions_destroy(&actions);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

struct answer trial_run(const struct trial *trial, const char *command, const char *folder, ...)
{
    struct arena *arena = trial->arena;
    const struct setup *setup = trial->setup;
    const char *const always[] = {setup->gpucompat, command,       folder,
                                  "--machine",      "none",        "--prefer",
                                  "newest",         "--julia",     json_text(trial->record, "julia"),
                                  "--registry",     setup->tarball};
    string_list words = {0};
    for (size_t i = 0; i < COUNT_OF(always); i++)
        LIST_PUSH(arena, words) = always[i];
    va_list options;
    va_start(options, folder);
    for (const char *option; (option = va_arg(options, const char *));)
        LIST_PUSH(arena, words) = option;
    va_end(options);

    const char *output = path_join(arena, setup->work, "stdout"), *errors = path_join(arena, setup->work, "stderr");
    struct answer answer = {.status = spawn(arena, words, output, errors)};
    answer.output = input_text(arena, output);
    answer.errors = input_text(arena, errors);
    answer.json = json_read(arena, answer.output);
    if (setup->verbose)
        printf("$ %s\n%sexit status %d\n", text_join(arena, words, " ", " "), answer.errors, answer.status);
    return answer;
}

struct answer trial_resolve(const struct trial *trial, const char *folder)
{
    return trial_run(trial, "resolve", folder, "--format", "json", NULL);
}

bool trial_expect(struct trial *trial, const struct answer *answer, int status)
{
    static const char *const names[] = {"resolved", "unsatisfiable", "error"};
    if (answer->status != status)
        return fault(trial, "exit status %d, not %d; stderr: %.300s", answer->status, status, answer->errors);
    if (!same(json_text(answer->json, "status"), names[status]))
        return fault(trial, "the JSON status is \"%s\", not \"%s\"", json_text(answer->json, "status"), names[status]);
    return true;
}
