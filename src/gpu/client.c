#include "client.h"
#include "gpucompat/base/file.h"
#include "gpucompat/base/text.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    QUOTE_LIMIT = 300
};

const char *const runtime_libraries[BACKEND_COUNT] = {
    [BACKEND_CUDA] = "cuda", [BACKEND_ROCM] = "hip", [BACKEND_ONEAPI] = "level-zero"};

const char *client_find_worker(struct arena *arena, struct error *err)
{
    static const char *const places[] = {"gpucompat-worker", "../libexec/gpucompat/gpucompat-worker"};
    const char *self = path_real(arena, "/proc/self/exe");
    for (size_t i = 0; self && i < COUNT_OF(places); i++) {
        const char *path = path_join(arena, path_folder(arena, self), places[i]);
        if (access(path, X_OK) == 0)
            return path;
    }

    error_system(err, self, "cannot reach the GPUs: there is no %s or %s beside this program; install it again",
                 places[0], places[1]);
    return NULL;
}

static const char *quote_last_line(struct arena *arena, const char *output)
{
    const char *end = output + strlen(output);
    while (end > output && isspace((unsigned char)end[-1]))
        end--;

    const char *start = end;
    while (start > output && start[-1] != '\n' && end - start < QUOTE_LIMIT)
        start--;

    return start < end ? arena_printf(arena, "; its last output was: %.*s", (int)(end - start), start) : "";
}

struct gpu_error client_exit_error(struct arena *arena, const struct process *process, uint64_t timeout_ms)
{
    const char *quote = quote_last_line(arena, process->output);
    if (process->end == PROCESS_TIMED_OUT)
        return (struct gpu_error){FAULT_HANG,
                                  arena_printf(arena, "no answer for %g s%s", (double)timeout_ms / 1000, quote)};
    if (process->end == PROCESS_SIGNALLED)
        return (struct gpu_error){FAULT_CRASH, arena_printf(arena, "the process died of signal %d (%s)%s",
                                                            process->code, strsignal(process->code), quote)};
    return (struct gpu_error){FAULT_CRASH,
                              arena_printf(arena, "the process exited with status %d%s", process->code, quote)};
}

bool record_is(const char *record, const char *kind)
{
    if (!text_starts_with(record, kind))
        return false;
    const char next = record[strlen(kind)];
    return next == '\t' || next == '\0';
}

static const char *find_value(const char *record, const char *key)
{
    if (!record)
        return NULL;

    for (const char *tab = strchr(record, '\t'); tab; tab = strchr(tab + 1, '\t'))
        if (text_starts_with(tab + 1, key) && tab[1 + strlen(key)] == '=')
            return tab + strlen(key) + 2;
    return NULL;
}

const char *record_field(struct arena *arena, const char *record, const char *key)
{
    const char *value = find_value(record, key);
    return value ? arena_strndup(arena, value, strcspn(value, "\t")) : NULL;
}

uint64_t record_count(const char *record, const char *key)
{
    const char *value = find_value(record, key);
    return value ? strtoull(value, NULL, 10) : 0;
}

enum answer record_answer(const char *record, const char *key)
{
    if (!find_value(record, key))
        return ANSWER_UNKNOWN;
    return record_count(record, key) ? ANSWER_YES : ANSWER_NO;
}

struct gpu_error record_error(struct arena *arena, const char *record)
{
    const uint64_t fault = record_count(record, "fault");
    const char *text = record_field(arena, record, "text");
    if (!fault)
        return (struct gpu_error){FAULT_NONE, NULL};
    return (struct gpu_error){fault < FAULT_COUNT ? (enum fault)fault : FAULT_OTHER,
                              text ? text : "no reason was given"};
}
