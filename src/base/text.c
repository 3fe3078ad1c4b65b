#include "gpucompat/base/text.h"
#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

static void reserve(struct text *text, size_t extra)
{
    if (text->data && text->length + extra < text->capacity)
        return;

    const size_t needed = text->length + extra + 1;
    text->capacity = needed > text->capacity * 2 ? needed : text->capacity * 2;
    char *grown = arena_alloc(text->arena, text->capacity, 1);
    if (text->data)
        memcpy(grown, text->data, text->length);
    text->data = grown;
}

void text_append(struct text *text, const void *data, size_t length)
{
    reserve(text, length);
    if (length)
        memcpy(text->data + text->length, data, length);
    text->length += length;
    text->data[text->length] = '\0';
}

void text_add(struct text *text, const char *string)
{
    text_append(text, string, strlen(string));
}

void text_vprintf(struct text *text, const char *format, va_list arguments)
{
    char small[256];
    va_list again;
    va_copy(again, arguments);
    const int written = vsnprintf(small, sizeof small, format, arguments);
    const size_t length = written > 0 ? (size_t)written : 0;

    if (length < sizeof small) {
        text_append(text, small, length);
    } else {
        reserve(text, length);
        vsnprintf(text->data + text->length, length + 1, format, again);
        text->length += length;
    }
    va_end(again);
}

void text_printf(struct text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

const char *text_string(const struct text *text)
{
    return text->data ? text->data : "";
}

/* What follows the scheme of the next URL, or NULL. One that was tidied as a path has lost a slash. */
static const char *next_authority(const char *text)
{
    for (const char *colon = strstr(text, ":/"); colon; colon = strstr(colon + 1, ":/")) {
        const size_t slashes = strspn(colon + 1, "/");
        const bool http = (colon - text >= 4 && text_starts_with(colon - 4, "http")) ||
                          (colon - text >= 5 && text_starts_with(colon - 5, "https"));
        if (slashes == 2 || http)
            return colon + 1 + slashes;
    }
    return NULL;
}

/* Punctuation at the end belongs to the text around the URL. */
static const char *url_end(const char *start)
{
    const char *end = start + strcspn(start, " \t\r\n\"");
    while (end > start && strchr("'.,:;)]}", end[-1]))
        end--;
    return end;
}

/* People leave /, ?, # and @ unescaped in passwords, so the user part is taken to reach the last @. */
static void add_redacted(struct text *out, const char *start, const char *end)
{
    const char *user_end = memrchr(start, '@', (size_t)(end - start));
    const char *query = memchr(start, '?', (size_t)(end - start));
    if (user_end && query && query < user_end) {
        text_add(out, "***"); /* a ? in the password, or an @ in the query: either side may be secret */
        return;
    }

    if (user_end) {
        text_add(out, "***");
        start = user_end;
    }
    text_append(out, start, (size_t)((query ? query : end) - start));
    if (query)
        text_add(out, "?***");
}

const char *text_redact(struct arena *arena, const char *string)
{
    struct text safe = {.arena = arena};
    const char *pending = string;
    for (const char *start = next_authority(string); start; start = next_authority(pending)) {
        text_append(&safe, pending, (size_t)(start - pending));
        pending = url_end(start);
        add_redacted(&safe, start, pending);
    }
    if (pending == string)
        return string;

    text_add(&safe, pending);
    return strcmp(safe.data, string) == 0 ? string : safe.data;
}

static bool is_continuation(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

/* The length of the UTF-8 character at `at`, or 0 if it is malformed or could control a terminal or reorder a line. */
static size_t printable_length(const char *at)
{
    /* By length: a smaller code point is an overlong encoding or a control character. */
    static const uint32_t smallest[] = {0, 0x20, 0xa0, 0x800, 0x10000};

    const unsigned char first = (unsigned char)at[0];
    if (first < 0x80)
        return first >= 0x20 && first != 0x7f ? 1 : 0;
    if (first < 0xc0 || first >= 0xf8)
        return 0;

    size_t length = 4;
    if (first < 0xe0)
        length = 2;
    else if (first < 0xf0)
        length = 3;

    uint32_t code = first & (0xffU >> (length + 1));
    for (size_t i = 1; i < length; i++) {
        if (!is_continuation(at[i]))
            return 0;
        code = code << 6 | ((unsigned char)at[i] & 0x3fU);
    }

    const bool surrogate = code >= 0xd800 && code <= 0xdfff;
    const bool reorders = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    if (code < smallest[length] || code > 0x10ffff || surrogate || reorders)
        return 0;
    return length;
}

bool text_is_plain(const char *string)
{
    while (printable_length(string))
        string += printable_length(string);
    return !*string;
}

const char *text_printable(struct arena *arena, const char *string)
{
    string = text_redact(arena, string);

    struct text safe = {.arena = arena};
    const char *pending = string;
    for (const char *at = string; *at;) {
        const size_t length = printable_length(at);
        if (length) {
            at += length;
            continue;
        }

        text_append(&safe, pending, (size_t)(at - pending));
        text_printf(&safe, "\\x%02x", (unsigned char)*at);
        at++;
        pending = at;
    }

    if (pending == string)
        return string;

    text_add(&safe, pending);
    return safe.data;
}

const char *text_printable_lines(struct arena *arena, const char *string)
{
    if (text_printable(arena, string) == string)
        return string;

    const string_list lines = text_split(arena, string, '\n');
    LIST_EACH(const char *, line, lines)
        *line = text_printable(arena, *line);
    return text_join(arena, lines, "\n", "\n");
}

const char *text_replace(struct arena *arena, const char *string, const char *const *pairs)
{
    struct text replaced = {.arena = arena};
    while (*string) {
        const char *const *pair = pairs;
        while (*pair && (**pair != *string || !text_starts_with(string, *pair)))
            pair += 2;

        if (*pair) {
            text_add(&replaced, pair[1]);
            string += strlen(*pair);
        } else {
            text_append(&replaced, string, 1);
            string++;
        }
    }
    return text_string(&replaced);
}

size_t text_width(const char *string, size_t length)
{
    size_t width = 0;
    for (size_t i = 0; i < length; i++)
        if (!is_continuation(string[i]))
            width++;
    return width;
}

bool text_starts_with(const char *string, const char *prefix)
{
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool text_ends_with(const char *string, const char *suffix)
{
    const size_t length = strlen(string), tail = strlen(suffix);
    return length >= tail && strcmp(string + length - tail, suffix) == 0;
}

string_list text_split(struct arena *arena, const char *string, char separator)
{
    string_list pieces = {0};
    for (;;) {
        const char *end = strchrnul(string, separator);
        LIST_PUSH(arena, pieces) = arena_strndup(arena, string, (size_t)(end - string));
        if (!*end)
            return pieces;
        string = end + 1;
    }
}

const char *text_join(struct arena *arena, string_list strings, const char *separator, const char *last)
{
    struct text joined = {.arena = arena};
    for (uint32_t i = 0; i < strings.count; i++) {
        if (i)
            text_add(&joined, i + 1 == strings.count ? last : separator);
        text_add(&joined, strings.items[i]);
    }
    return text_string(&joined);
}

const char *text_join_some(struct arena *arena, string_list strings, uint32_t limit, uint32_t shown)
{
    if (strings.count <= limit)
        return text_join(arena, strings, ", ", " and ");

    const string_list first = {.items = strings.items, .count = shown};
    return arena_printf(arena, "%s and %u more", text_join(arena, first, ", ", ", "), strings.count - shown);
}

bool text_listed(string_list strings, const char *string)
{
    LIST_EACH(const char *, item, strings)
        if (strcmp(*item, string) == 0)
            return true;
    return false;
}

const char *text_lower(struct arena *arena, const char *text)
{
    char *lower = arena_strdup(arena, text);
    for (char *at = lower; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return lower;
}

const char *text_find_any_case(string_list strings, const char *string)
{
    LIST_EACH(const char *, item, strings)
        if (strcasecmp(*item, string) == 0)
            return *item;
    return NULL;
}

int text_compare(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

enum {
    LONGEST_NAME = 96
};

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* The restricted Damerau-Levenshtein distance (optimal string alignment), ignoring case: the fewest insertions,
 * deletions, replacements and swaps of neighbours. Only the last three rows of the table are kept. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t rows[3][LONGEST_NAME + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = i;

        for (size_t j = 1; j <= b_length; j++) {
            row[j] = row[j - 1] + 1;
            if (i > 0) {
                const size_t replacement_cost = same_letter(a[i - 1], b[j - 1]) ? 0 : 1;
                row[j] = smaller(row[j], smaller(above[j] + 1, above[j - 1] + replacement_cost));
            }
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
                row[j] = smaller(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

void suggestion_offer(struct suggestion *suggestion, const char *name)
{
    const size_t typed = strlen(suggestion->typo), length = strlen(name);
    const size_t allowed = smaller(3, 1 + typed / 5);
    if (typed > LONGEST_NAME || length > LONGEST_NAME || typed > length + allowed || length > typed + allowed)
        return;

    const size_t distance = edit_distance(suggestion->typo, typed, name, length);
    if (distance <= allowed && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = name;
        suggestion->distance = distance;
    }
}

const char *suggestion_text(struct arena *arena, const struct suggestion *suggestion)
{
    return suggestion->best ? arena_printf(arena, "; did you mean %s?", suggestion->best) : "";
}
