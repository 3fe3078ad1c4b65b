#include "gpucompat/base/error.h"
#include "gpucompat/base/text.h"
#include <stdarg.h>
#include <stdio.h>

PRINTF_LIKE(5, 0)
static void fill(struct error *err, enum error_kind kind, const char *file, uint32_t line, const char *format,
                 va_list arguments)
{
    struct arena scratch = {0};
    struct text message = {.arena = &scratch};
    text_vprintf(&message, format, arguments);

    /* Built aside, because the arguments may point into `err`. Redacted before it is cut to size, which could take the
     * @ that marks a password, and because the index stores errors. */
    struct error next = {.kind = kind, .line = line};
    snprintf(next.file, sizeof next.file, "%s", text_redact(&scratch, file ? file : ""));
    snprintf(next.message, sizeof next.message, "%s", text_redact(&scratch, message.data));
    *err = next;
    arena_free(&scratch);
}

bool error_at(struct error *err, const char *file, uint32_t line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fill(err, ERROR_INPUT, file, line, format, arguments);
    va_end(arguments);
    return false;
}

bool error_system(struct error *err, const char *file, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fill(err, ERROR_SYSTEM, file, 0, format, arguments);
    va_end(arguments);
    return false;
}

const char *error_text(struct arena *arena, const struct error *err)
{
    if (!err->file[0])
        return arena_strdup(arena, err->message);
    if (!err->line)
        return arena_printf(arena, "%s: %s", err->file, err->message);
    return arena_printf(arena, "%s:%u: %s", err->file, err->line, err->message);
}
