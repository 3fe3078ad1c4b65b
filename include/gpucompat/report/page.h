/* page.h - text for people: colour, wrapping and ASCII. Everything shown on a terminal goes through here, so that
 * control characters in names from files or drivers never reach it. */
#ifndef GPUCOMPAT_REPORT_PAGE_H
#define GPUCOMPAT_REPORT_PAGE_H
#include "gpucompat/base/text.h"

enum style {
    STYLE_PLAIN,
    STYLE_STRONG,
    STYLE_FAINT,
    STYLE_GOOD,
    STYLE_WARNING,
    STYLE_BAD,
};

struct page_options {
    uint32_t width; /* 0: never wrap */
    bool color;
    bool ascii; /* box drawing, arrows and dashes become ASCII */
};

/* Starts as page_start() returns it. `out` holds the finished lines. */
struct page {
    struct arena *arena;
    struct page_options options;
    struct text out;
    struct text line, styles; /* the open line, and a style for each of its bytes */
    size_t margin;            /* bytes of the open line that stand before its text */
    const char *hanging;      /* what stands there on the lines that it wraps onto */
    const char *continuation; /* what ends a line that goes on; may be NULL */
    const char *folder;       /* paths in it are shown from there; ends in a slash, or is NULL */
};

struct page page_start(struct arena *arena, struct page_options options);

/* Adds to the open line. A newline in the arguments is shown as \x0a: only page_end() ends a line. */
void page_add(struct page *page, enum style style, const char *format, ...) PRINTF_LIKE(3, 4);
/* As page_add(), but the line is not broken within this text. */
void page_keep(struct page *page, enum style style, const char *format, ...) PRINTF_LIKE(3, 4);
/* Starts a line with a label, under whose end its wrapped parts line up. */
void page_label(struct page *page, enum style style, const char *label);
/* Adds spaces until the open line is `column` characters wide. */
void page_pad(struct page *page, size_t column);
/* Wrapped parts of the open line start with `prefix`, or, if that is NULL, line up with what is added next. */
void page_hang(struct page *page, const char *prefix);
void page_end(struct page *page);
/* page_add() and page_end(). */
void page_line(struct page *page, enum style style, const char *format, ...) PRINTF_LIKE(3, 4);
/* Ends the open line with a command for a shell, which stays one command where it wraps. Each word is quoted already.
 */
void page_command(struct page *page, string_list words);
uint32_t page_line_count(const struct page *page);
/* An empty line, unless the page is empty or already ends in one. */
void page_gap(struct page *page);
#endif
