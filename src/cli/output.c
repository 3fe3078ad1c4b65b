/* Where results, errors and notes go. */
#include "output.h"
#include "gpucompat/base/file.h"
#include "gpucompat/base/splice.h"
#include "gpucompat/report/json.h"
#include "gpucompat/report/markdown.h"
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

/* The columns of text that goes to a file, a pipe or a log. */
enum {
    LOG_WIDTH = 100
};

static uint32_t page_width(const struct invocation *call, bool terminal)
{
    const char *columns = environment_nonempty(call->environment, "COLUMNS");
    const long asked = columns ? strtol(columns, NULL, 10) : 0;
    if (asked > 0 && asked <= UINT16_MAX)
        return (uint32_t)asked;

    struct winsize size = {0};
    if (!terminal || ioctl(fileno(call->out), TIOCGWINSZ, &size) != 0 || !size.ws_col)
        return LOG_WIDTH;
    return size.ws_col;
}

struct page cli_page(const struct invocation *call)
{
    const bool terminal = !cli_value(call, OPTION_OUTPUT) && isatty(fileno(call->out));
    const char *when = cli_value(call, OPTION_COLOR), *term = environment_get(call->environment, "TERM");
    bool color =
        terminal && !environment_nonempty(call->environment, "NO_COLOR") && !(term && strcmp(term, "dumb") == 0);
    if (when && strcmp(when, "auto") != 0)
        color = strcmp(when, "always") == 0;

    const struct page_options options = {
        .width = page_width(call, terminal), .color = color, .ascii = cli_value(call, OPTION_ASCII) != NULL};
    return page_start(call->arena, options);
}

void cli_note(const struct invocation *call, const char *format, ...)
{
    struct text note = {.arena = call->arena};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&note, format, arguments);
    va_end(arguments);
    fprintf(call->messages, "gpucompat: %s\n", text_printable(call->arena, note.data));
}

static bool write_stream(FILE *stream, const char *name, const char *result, struct error *err)
{
    if (stream && fputs(result, stream) != EOF && fflush(stream) == 0)
        return true;
    return error_system(err, name, "cannot write: %s", strerror(errno));
}

/* NULL for standard output. */
static const char *output_path(const struct invocation *call)
{
    const char *path = cli_value(call, OPTION_OUTPUT);
    return path && strcmp(path, "-") != 0 ? path : NULL;
}

/* Does the result go where it would outlast the run, and not to a pipe or a device? */
static bool output_is_file(const struct invocation *call)
{
    const char *path = output_path(call);
    struct stat info;
    return path && (stat(path, &info) != 0 || S_ISREG(info.st_mode));
}

static bool write_result(const struct invocation *call, const char *result, struct error *err)
{
    const char *path = output_path(call);
    if (!path)
        return write_stream(call->out, "standard output", result, err);

    struct stat info;
    if (lstat(path, &info) == 0 && S_ISREG(info.st_mode) && access(path_folder(call->arena, path), W_OK) == 0)
        return file_replace(path, result, strlen(result), err);

    /* A device, a pipe, a link such as /dev/stdout, or a file in a read-only folder is written through. */
    FILE *stream = fopen(path, "we");
    const bool ok = write_stream(stream, path, result, err);
    if (stream)
        fclose(stream);
    return ok;
}

enum exit_status cli_finish(const struct invocation *call, const char *result, enum exit_status status)
{
    struct error err;
    if (write_result(call, result, &err))
        return status;

    cli_note(call, "%s", error_text(call->arena, &err));
    return status == EXIT_BAD_INPUT ? status : EXIT_UNFINISHED;
}

/* The report of a failed run. In text and YAML the message on standard error is enough, unless a file awaits one. */
static const char *failure_report(const struct invocation *call, const struct error *err)
{
    struct arena *arena = call->arena;
    if (cli_format_is(call, "json"))
        return json_finish(arena, json_error(err));
    if (cli_format_is(call, "markdown"))
        return markdown_error(arena, err);

    const char *notices = cli_notices(call, notices_of_error(arena, err));
    if (notices || !output_is_file(call))
        return notices;

    const char *message = text_printable(arena, error_text(arena, err));
    if (cli_format_is(call, "yaml"))
        return arena_printf(arena, "error: %s\n", toml_quote(arena, message)); /* YAML has the same escapes */
    return arena_printf(arena, "gpucompat could not run: %s\n", message);
}

enum exit_status cli_fail(const struct invocation *call, const struct error *err)
{
    const enum exit_status status = err->kind == ERROR_INPUT ? EXIT_BAD_INPUT : EXIT_UNFINISHED;
    cli_note(call, "%s", error_text(call->arena, err));

    const char *report = failure_report(call, err);
    return report ? cli_finish(call, report, status) : status;
}

/* Uses only what a signal handler may. */
static bool write_through(const char *path, const char *text)
{
    const int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, DEFFILEMODE);
    if (fd < 0)
        return false;

    const bool ok = write(fd, text, strlen(text)) == (ssize_t)strlen(text);
    close(fd);
    return ok;
}

bool cli_claim_output(const struct invocation *call, struct error *err)
{
    if (!output_is_file(call))
        return true;

    struct error unfinished;
    error_system(&unfinished, NULL, "the run did not finish: it was stopped, or is still going on");
    if (!write_through(output_path(call), failure_report(call, &unfinished)))
        return error_system(err, output_path(call), "cannot write: %s", strerror(errno));
    return true;
}

struct prepared_failure cli_prepare_failure(const struct invocation *call, const struct error *err)
{
    return (struct prepared_failure){
        .message = arena_printf(call->arena, "gpucompat: %s\n", err->message),
        .report = failure_report(call, err),
        .path = output_path(call),
    };
}

void cli_report_failure(const struct prepared_failure *failure)
{
    (void)!write(STDERR_FILENO, failure->message, strlen(failure->message));
    if (!failure->report)
        return;

    if (failure->path)
        write_through(failure->path, failure->report);
    else
        (void)!write(STDOUT_FILENO, failure->report, strlen(failure->report));
}

const char *cli_notices(const struct invocation *call, notice_list notices)
{
    if (cli_format_is(call, "junit"))
        return notices_junit(call->arena, call->command->name, notices);

    const char *workspace = environment_nonempty(call->environment, "GITHUB_WORKSPACE");
    return cli_format_is(call, "github") ? notices_github(call->arena, workspace, notices) : NULL;
}
