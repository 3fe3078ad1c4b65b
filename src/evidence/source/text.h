/* text.h - source text reduced to its code, and steps over that code. */
#ifndef GPUCOMPAT_SCAN_TEXT_H
#define GPUCOMPAT_SCAN_TEXT_H
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* Stands for a newline that does not end a directive: one after a backslash, or inside a comment or a raw string. */
#define SOFT_NEWLINE '\1'

/* Turns comments, the insides of literals, line continuations and a byte-order mark into blanks, in place. The name of
 * a header stays. Every line keeps its number. */
void source_blank(char *text);

struct slice {
    const char *text;
    uint32_t length;
};

static inline struct slice slice_between(const char *start, const char *end)
{
    return (struct slice){start, (uint32_t)(end - start)};
}

static inline struct slice slice_of(const char *text)
{
    return (struct slice){text, (uint32_t)strlen(text)};
}

static inline bool slice_equal(struct slice a, struct slice b)
{
    return a.length == b.length && (!a.length || memcmp(a.text, b.text, a.length) == 0);
}

static inline bool slice_is(struct slice slice, const char *text)
{
    return slice_equal(slice, slice_of(text));
}

/* `texts` ends with NULL. */
static inline bool slice_among(struct slice slice, const char *const *texts)
{
    while (*texts && !slice_is(slice, *texts))
        texts++;
    return *texts != NULL;
}

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_name_part(char c)
{
    return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || is_digit(c) || c == '_' || c == '$' || (c & 0x80);
}

static inline bool is_blank(char c)
{
    return c > 0 && c <= ' ';
}

static inline const char *name_end(const char *at)
{
    while (is_name_part(*at))
        at++;
    return at;
}

static inline const char *blanks_end(const char *at)
{
    while (is_blank(*at))
        at++;
    return at;
}

/* The name after any blanks at `at`; empty if there is none. */
static inline struct slice name_after(const char *at)
{
    at = blanks_end(at);
    return slice_between(at, name_end(at));
}

/* Where the blanks that end at `at` start, but not before `floor`. */
static inline const char *blanks_start(const char *floor, const char *at)
{
    while (at > floor && is_blank(at[-1]))
        at--;
    return at;
}

/* The name before any blanks that end at `at`; empty if there is none. */
static inline struct slice name_before(const char *floor, const char *at)
{
    const char *end = blanks_start(floor, at);
    at = end;
    while (at > floor && is_name_part(at[-1]))
        at--;
    return slice_between(at, end);
}

static inline const char *slice_end(struct slice slice)
{
    return slice.text + slice.length;
}

/* The name inside <> or "" after any blanks at `at`; its text is NULL if there is none. */
static inline struct slice header_after(const char *at)
{
    at = blanks_end(at);
    if (*at != '<' && *at != '"')
        return (struct slice){0};

    const char close = *at == '<' ? '>' : '"';
    const char *end = at + 1 + strcspn(at + 1, *at == '<' ? "><\n" : "\"\n");
    if (*end != close)
        return (struct slice){0};
    return slice_between(at + 1, end);
}
#endif
