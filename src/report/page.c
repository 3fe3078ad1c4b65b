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

/* A bit in the style of a byte at which the line must not be broken. */
enum {
    UNBROKEN = 0x40
};

struct page page_start(struct arena *arena, struct page_options options)
{
    const struct text empty = {.arena = arena};
    return (struct page){.arena = arena, .options = options, .out = empty, .line = empty, .styles = empty};
}

/* Leaves out the page's folder wherever a word starts with it. */
static const char *with_short_paths(const struct page *page, const char *string)
{
    struct text out = {.arena = page->arena};
    const char *rest = string;
    for (const char *at = strstr(rest, page->folder); at; at = strstr(rest, page->folder)) {
        const char *end = at + strlen(page->folder);
        const bool starts_word = at == string || at[-1] == ' ' || at[-1] == '(';
        text_append(&out, rest, (size_t)((starts_word ? at : end) - rest));
        rest = end;
    }
    text_add(&out, rest);
    return out.data;
}

static const char *shown(const struct page *page, const char *string)
{
    if (page->folder)
        string = with_short_paths(page, string);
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

void page_keep(struct page *page, enum style style, const char *format, ...)
{
    const size_t start = page->styles.length;
    va_list arguments;
    va_start(arguments, format);
    add(page, style, format, arguments);
    va_end(arguments);

    for (size_t at = start; at < page->styles.length; at++)
        page->styles.data[at] |= UNBROKEN;
}

void page_label(struct page *page, enum style style, const char *label)
{
    page_add(page, style, "%s", label);
    page_hang(page, NULL);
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

static enum style style_at(const struct page *page, size_t at)
{
    return (enum style)(page->styles.data[at] & ~UNBROKEN);
}

static void emit(struct page *page, size_t from, size_t to)
{
    while (from < to) {
        const enum style style = style_at(page, from);
        size_t end = from;
        while (end < to && style_at(page, end) == style)
            end++;

        text_add(&page->out, escapes[style]);
        text_append(&page->out, page->line.data + from, end - from);
        if (style != STYLE_PLAIN)
            text_add(&page->out, "\033[0m");
        from = end;
    }

    if (page->continuation && to < page->line.length)
        text_add(&page->out, page->continuation);
    text_add(&page->out, "\n");
}

/* The space at which to break the text from `from` on, given `room` characters; the line's length if it fits. */
static size_t find_break(const struct page *page, size_t from, size_t room)
{
    const char *line = page->line.data;
    size_t space = 0, width = 0;
    for (size_t at = from; at < page->line.length; at++) {
        /* A range such as "1.2 - 1.4" stays on one line. */
        const bool may_break = line[at] == ' ' && at > from && at > page->margin && !(page->styles.data[at] & UNBROKEN);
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
    const size_t indent = text_width(hanging, strlen(hanging));
    const bool wraps = page->options.width >= indent + NARROWEST_TEXT;
    const size_t width = page->options.width - (wraps && page->continuation ? strlen(page->continuation) : 0);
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
    page->continuation = NULL;
}

void page_line(struct page *page, enum style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(page, style, format, arguments);
    va_end(arguments);
    page_end(page);
}

void page_command(struct page *page, string_list words)
{
    LIST_EACH(const char *, word, words) {
        page_keep(page, STYLE_PLAIN, "%s", *word);
        page_add(page, STYLE_PLAIN, " ");
    }
    page->continuation = " \\";
    page_end(page);
}

uint32_t page_line_count(const struct page *page)
{
    uint32_t count = 0;
    for (size_t at = 0; at < page->out.length; at++)
        if (page->out.data[at] == '\n')
            count++;
    return count;
}

void page_gap(struct page *page)
{
    const struct text *out = &page->out;
    const bool ends_in_gap = out->length > 1 && out->data[out->length - 2] == '\n';
    if (out->length && !ends_in_gap)
        page_end(page);
}
