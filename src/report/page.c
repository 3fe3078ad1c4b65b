#include "gpucompat/report/page.h"
#include <string.h>

static const char *const escapes[] = {
    [STYLE_PLAIN] = "",        [STYLE_STRONG] = "\033[1m",   [STYLE_FAINT] = "\033[2m",
    [STYLE_GOOD] = "\033[32m", [STYLE_WARNING] = "\033[33m", [STYLE_BAD] = "\033[1;31m",
};

static const char *const ascii_forms[] = {"├",  "|", "└",  "`", "│",   "|", "─",  "-", "—", "--", "→",
                                          "->", "←", "<-", "…", "...", "≥", ">=", "×", "x", NULL};

/* Narrower than this, wrapping would do more harm than a long line. */
enum {
    NARROWEST_TEXT = 24
};

struct page page_start(struct arena *arena, struct page_options options)
{
    const struct text empty = {.arena = arena};
    return (struct page){.arena = arena, .options = options, .out = empty, .line = empty, .styles = empty};
}

static const char *shown(const struct page *page, const char *string)
{
    string = text_printable(page->arena, string);
    return page->options.ascii ? text_replace(page->arena, string, ascii_forms) : string;
}

PRINTF_LIKE(3, 0) static void add(struct page *page, enum style style, const char *format, va_list arguments)
{
    struct text piece = {.arena = page->arena};
    text_vprintf(&piece, format, arguments);
    const char *safe = shown(page, piece.data);
    const size_t length = strlen(safe);
    text_append(&page->line, safe, length);

    /* Grows `styles` by as many bytes, and then fills them in. */
    text_append(&page->styles, safe, length);
    memset(page->styles.data + page->styles.length - length, page->options.color ? (int)style : STYLE_PLAIN, length);
}

void page_add(struct page *page, enum style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(page, style, format, arguments);
    va_end(arguments);
}

void page_pad(struct page *page, size_t column)
{
    const size_t width = text_width(text_string(&page->line), page->line.length);
    if (width < column)
        page_add(page, STYLE_PLAIN, "%*s", (int)(column - width), "");
}

void page_hang(struct page *page, const char *prefix)
{
    const size_t width = text_width(text_string(&page->line), page->line.length);
    page->margin = page->line.length;
    page->hanging = prefix ? shown(page, prefix) : arena_printf(page->arena, "%*s", (int)width, "");
}

static void emit(struct page *page, size_t from, size_t to)
{
    while (from < to) {
        const char style = page->styles.data[from];
        size_t end = from;
        while (end < to && page->styles.data[end] == style)
            end++;

        text_add(&page->out, escapes[(size_t)style]);
        text_append(&page->out, page->line.data + from, end - from);
        if (style != STYLE_PLAIN)
            text_add(&page->out, "\033[0m");
        from = end;
    }
    text_add(&page->out, "\n");
}

/* The space at which to break the text from `from` on, given `room` characters; the line's length if it fits. */
static size_t find_break(const struct page *page, size_t from, size_t room)
{
    const char *line = page->line.data;
    size_t space = 0, width = 0;
    for (size_t at = from; at < page->line.length; at++) {
        /* A range such as "1.2 - 1.4" stays on one line. */
        const bool may_break = line[at] == ' ' && at > from && at > page->margin;
        if (may_break && line[at - 1] != '-' && !text_starts_with(line + at, " - "))
            space = at;

        width += text_width(line + at, 1);
        if (width > room && space)
            return space;
    }
    return page->line.length;
}

void page_end(struct page *page)
{
    while (page->line.length && page->line.data[page->line.length - 1] == ' ') {
        page->line.length--;
        page->line.data[page->line.length] = '\0';
    }

    const char *hanging = page->hanging ? page->hanging : "";
    const size_t indent = text_width(hanging, strlen(hanging)), width = page->options.width;
    const bool wraps = width >= indent + NARROWEST_TEXT;
    for (size_t from = 0;;) {
        const size_t room = from ? width - indent : width;
        const size_t to = wraps ? find_break(page, from, room) : page->line.length;
        emit(page, from, to);
        if (to == page->line.length)
            break;
        text_add(&page->out, hanging);
        from = to + strspn(page->line.data + to, " ");
    }

    page->line.length = page->styles.length = page->margin = 0;
    page->hanging = NULL;
}

void page_line(struct page *page, enum style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(page, style, format, arguments);
    va_end(arguments);
    page_end(page);
}

void page_gap(struct page *page)
{
    const struct text *out = &page->out;
    const bool ends_in_gap = out->length > 1 && out->data[out->length - 2] == '\n';
    if (out->length && !ends_in_gap)
        page_end(page);
}
