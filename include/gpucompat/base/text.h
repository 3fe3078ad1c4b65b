/* text.h - building strings, and making other people's strings safe to show. */
#ifndef GPUCOMPAT_BASE_TEXT_H
#define GPUCOMPAT_BASE_TEXT_H
#include "gpucompat/base/arena.h"
#include <stdarg.h>
#include <stdbool.h>

/* A string or byte buffer that grows in an arena. Starts as {.arena = arena}. */
struct text {
    struct arena *arena;
    char *data; /* NUL-terminated once anything was added */
    size_t length, capacity;
};

void text_append(struct text *text, const void *data, size_t length);
void text_add(struct text *text, const char *string);
void text_printf(struct text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vprintf(struct text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
/* The contents so far; "" if nothing was added. */
const char *text_string(const struct text *text);

/* `string` with *** for the user part and the query of each URL in it. Returns `string` if it has none. */
const char *text_redact(struct arena *arena, const char *string);
/* Is it UTF-8 without control characters? */
bool text_is_plain(const char *string);
/* What may be shown of `string`: it is redacted, and what is not plain is written as \xNN. Every format prints through
 * this. Returns `string` if nothing changes. */
const char *text_printable(struct arena *arena, const char *string);
/* The same, but newlines stay. */
const char *text_printable_lines(struct arena *arena, const char *string);
/* Makes the replacements in one pass. `pairs` has each text and its replacement, then NULL. */
const char *text_replace(struct arena *arena, const char *string, const char *const *pairs);
/* The number of characters in the first `length` bytes of UTF-8. */
size_t text_width(const char *string, size_t length);

bool text_starts_with(const char *string, const char *prefix);
bool text_ends_with(const char *string, const char *suffix);
/* The pieces between separators, empty ones included. */
string_list text_split(struct arena *arena, const char *string, char separator);
/* "a, b and c" when `last` is " and ". */
const char *text_join(struct arena *arena, string_list strings, const char *separator, const char *last);
/* "a, b and c" for up to `limit` strings. Of more, only the first `shown` are named: "a and 3 more". */
const char *text_join_some(struct arena *arena, string_list strings, uint32_t limit, uint32_t shown);
bool text_listed(string_list strings, const char *string);
/* The item that equals `string` but for letter case, or NULL. */
const char *text_find_any_case(string_list strings, const char *string);
const char *text_lower(struct arena *arena, const char *text);
/* For LIST_SORT on a string_list. */
int text_compare(const void *left, const void *right);

/* Finds the name that a typo was meant to be. Start as {.typo = name} and offer every known name. */
struct suggestion {
    const char *typo;
    const char *best; /* NULL while nothing is near */
    size_t distance;
};

void suggestion_offer(struct suggestion *suggestion, const char *name);
/* "; did you mean NAME?", or "" if nothing was near. */
const char *suggestion_text(struct arena *arena, const struct suggestion *suggestion);
#endif
