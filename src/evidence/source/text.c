/* Translation phases 2 and 3 of C and C++. It jumps between the few characters that can start something. */
#include "text.h"

enum {
    LOOK_BACK = 64,
    RAW_DELIMITER_LIMIT = 16,
};

static char *blank(char *at, char *end)
{
    for (;;) {
        char *newline = memchr(at, '\n', (size_t)(end - at));
        if (!newline)
            break;

        memset(at, ' ', (size_t)(newline - at));
        *newline = SOFT_NEWLINE;
        at = newline + 1;
    }
    memset(at, ' ', (size_t)(end - at));
    return end;
}

/* The length of the line continuation that starts with this backslash, or 0. GCC allows blanks before the newline. */
static size_t continuation_length(const char *backslash)
{
    const size_t blanks = strspn(backslash + 1, " \t\r");
    return backslash[1 + blanks] == '\n' ? blanks + 2 : 0;
}

/* A name that continuations split is moved together, and their newlines follow it. */
static char *join_lines(char *at, bool in_name)
{
    char *joined = at;
    size_t lines = 0;
    while (*at == '\\') {
        const size_t length = continuation_length(at);
        if (!length)
            break;

        at += length;
        while (in_name && is_name_part(*at))
            *joined++ = *at++;
        lines++;
    }
    if (!lines)
        return at + 1;

    memset(joined, ' ', (size_t)(at - joined));
    memset(joined, SOFT_NEWLINE, lines);
    return at;
}

static bool is_continued(const char *line, const char *newline)
{
    const char *end = blanks_start(line, newline);
    return end > line && end[-1] == '\\';
}

static char *blank_comment(char *at)
{
    if (at[1] == '*') {
        char *close = strstr(at + 2, "*/");
        return blank(at, close ? close + 2 : at + strlen(at));
    }
    if (at[1] != '/')
        return at + 1;

    /* A backslash at the end of a line continues even a // comment. */
    char *line = at, *end = strchrnul(at, '\n');
    while (*end && is_continued(line, end)) {
        line = end + 1;
        end = strchrnul(line, '\n');
    }
    return blank(at, end);
}

/* One that is never closed, such as the apostrophe of `#error don't`, ends with its line. */
static char *blank_literal(char *quote)
{
    char *at = quote + 1;
    while (*at && *at != '\n' && *at != *quote) {
        if (*at != '\\' || !at[1]) {
            at++;
            continue;
        }

        /* A line continuation, or else an escaped character. */
        const size_t continued = continuation_length(at);
        at += continued ? continued : 2;
    }

    blank(quote + 1, at);
    return *at == *quote ? at + 1 : at;
}

static char *blank_raw_string(char *quote)
{
    size_t length = 0;
    while (length < RAW_DELIMITER_LIMIT && !strchr("()\\ \n", quote[1 + length]))
        length++;
    if (quote[1 + length] != '(')
        return blank_literal(quote);

    /* R"delimiter( is closed by )delimiter". */
    char close[RAW_DELIMITER_LIMIT + 3] = ")";
    memcpy(close + 1, quote + 1, length);
    close[1 + length] = '"';
    char *end = strstr(quote + 2 + length, close);
    if (!end)
        return blank(quote + 1, quote + strlen(quote));
    return blank(quote + 1, end + 1 + length) + 1;
}

static bool names_header(const char *floor, const char *quote)
{
    static const char *const words[] = {"include", "include_next", "__has_include", "__has_include_next", NULL};
    const char *end = blanks_start(floor, quote);
    if (end > floor && end[-1] == '(')
        end--;
    return slice_among(name_before(floor, end), words) && header_after(quote).text;
}

static char *blank_string(const char *floor, char *quote)
{
    static const char *const raw_prefixes[] = {"R", "LR", "uR", "UR", "u8R", NULL};
    if (quote > floor && quote[-1] == 'R' && slice_among(name_before(floor, quote), raw_prefixes))
        return blank_raw_string(quote);
    if (names_header(floor, quote))
        return quote + header_after(quote).length + 2;
    return blank_literal(quote);
}

/* As in 1'000'000. */
static bool separates_digits(const char *floor, const char *quote)
{
    const char *start = quote;
    while (start > floor && (is_name_part(start[-1]) || (start[-1] == '\'' && start < quote)))
        start--;
    return start < quote && is_digit(*start) && is_name_part(quote[1]);
}

void source_blank(char *text)
{
    char *at = text;
    if (strncmp(text, "\xEF\xBB\xBF", 3) == 0)
        at = blank(text, text + 3);

    for (;;) {
        at += strcspn(at, "/\"'\\");
        if (!*at)
            return;

        const char *floor = at - text > LOOK_BACK ? at - LOOK_BACK : text;
        if (*at == '/')
            at = blank_comment(at);
        else if (*at == '"')
            at = blank_string(floor, at);
        else if (*at == '\'' && separates_digits(floor, at))
            at++;
        else if (*at == '\'')
            at = blank_literal(at);
        else
            at = join_lines(at, at > text && is_name_part(at[-1]));
    }
}
