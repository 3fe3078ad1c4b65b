/* Workflow commands, escaped for the parser in actions/runner, src/Runner.Common/ActionCommand.cs. */
#include "gpucompat/base/file.h"
#include "gpucompat/base/text.h"
#include "gpucompat/report/notice.h"
#include <string.h>

static const char *escape_data(struct arena *arena, const char *text)
{
    static const char *const escapes[] = {"%", "%25", "\n", "%0A", NULL};
    return text_replace(arena, text_printable_lines(arena, text), escapes);
}

static const char *escape_property(struct arena *arena, const char *text)
{
    static const char *const escapes[] = {":", "%3A", ",", "%2C", NULL};
    return text_replace(arena, escape_data(arena, text), escapes);
}

/* The runner also obeys the older "##[command]" anywhere in a line that is no command itself. */
static void add_log_line(struct text *out, const struct notice *notice)
{
    static const char *const escapes[] = {"##[", "## [", NULL};
    const char *line = arena_printf(out->arena, "gpucompat %s: %s", notice->name, notice->message);
    text_printf(out, "%s\n", text_replace(out->arena, text_printable(out->arena, line), escapes));
}

/* `file` as named from `workspace`, if it lies there. */
static const char *within(struct arena *arena, const char *workspace, const char *file)
{
    const char *root = workspace ? path_real(arena, workspace) : NULL, *real = path_real(arena, file);
    if (!root || !real)
        return file;

    const char *prefix = path_join(arena, root, "");
    return text_starts_with(real, prefix) ? real + strlen(prefix) : file;
}

static void add_annotation(struct text *out, const char *workspace, const struct notice *notice)
{
    static const char *const commands[] = {
        [NOTICE_NOTE] = "notice", [NOTICE_WARNING] = "warning", [NOTICE_FAILED] = "error", [NOTICE_BROKEN] = "error"};
    struct arena *arena = out->arena;
    text_printf(out, "::%s ", commands[notice->kind]);

    /* A place may also be an option, such as --backend cuda. */
    if (notice->place.file && file_exists(notice->place.file)) {
        text_printf(out, "file=%s,", escape_property(arena, within(arena, workspace, notice->place.file)));
        if (notice->place.line)
            text_printf(out, "line=%u,", notice->place.line);
    }

    text_printf(out, "title=gpucompat %s::%s", escape_property(arena, notice->name),
                escape_data(arena, notice->message));
    if (notice->detail)
        text_printf(out, "%%0A%s", escape_data(arena, notice->detail));
    text_add(out, "\n");
}

const char *notices_github(struct arena *arena, const char *workspace, notice_list notices)
{
    struct text out = {.arena = arena};
    LIST_EACH(const struct notice, notice, notices) {
        if (notice->kind <= NOTICE_SKIPPED)
            add_log_line(&out, notice);
        else
            add_annotation(&out, workspace, notice);
    }
    return text_string(&out);
}
