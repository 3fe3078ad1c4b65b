/* Follows Pkg's semver_spec() for [compat] entries, and its VersionRange() for the ranges of a registry. */
#include "gpucompat/ecosystem/julia/range.h"
#include "gpucompat/base/text.h"
#include "gpucompat/ecosystem/julia/registry.h"
#include <string.h>

static const char spaces[] = " \t\r\n";

static bool take(const char **at, const char *token)
{
    if (!text_starts_with(*at, token))
        return false;

    *at += strlen(token);
    return true;
}

static bool skip_spaces(const char **at)
{
    const size_t length = strspn(*at, spaces);
    *at += length;
    return length > 0;
}

static uint32_t read_version(const char **at, struct triple *out)
{
    take(at, "v");
    return triple_read(at, out);
}

/* How many leading numbers a caret keeps: up to the first that is not zero. */
static uint32_t caret_length(struct triple number, uint32_t given)
{
    uint32_t kept = 1;
    while (kept < given && number.part[kept - 1] == 0)
        kept++;
    return kept;
}

static bool read_inequality(const char **at, char sign, struct range *out)
{
    struct triple number;
    skip_spaces(at);
    take(at, "v"); /* Pkg's pattern allows this one besides the version's own */
    const uint32_t given = read_version(at, &number);
    const bool zero = triple_compare(number, range_all.low) == 0;
    if (!given || (zero && (given == 3 || sign == '<')))
        return false;

    if (sign == '<')
        *out = (struct range){range_all.low, triple_before(number)};
    else if (sign == '=')
        *out = (struct range){number, number};
    else
        *out = (struct range){number, range_all.high};
    return true;
}

/* Reads what follows the hyphen in "1.2 - 1.4". */
static bool read_upper_end(const char **at, struct triple *out)
{
    if (!skip_spaces(at))
        return false;

    const uint32_t given = read_version(at, out);
    *out = triple_last(*out, given);
    return given > 0;
}

static bool read_item(const char **at, struct range *out)
{
    if (take(at, ">=") || take(at, "≥"))
        return read_inequality(at, '>', out);
    if (take(at, "="))
        return read_inequality(at, '=', out);
    if (take(at, "<"))
        return read_inequality(at, '<', out);

    const bool tilde = take(at, "~");
    const bool caret = !tilde && take(at, "^");
    const uint32_t given = read_version(at, &out->low);
    if (!given)
        return false;

    const bool spaced = skip_spaces(at);
    if (spaced && !tilde && !caret && **at == '-') {
        ++*at;
        return read_upper_end(at, &out->high);
    }

    /* A version without a sign is read as with a caret. */
    if (tilde)
        out->high = triple_last(out->low, given < 2 ? given : 2);
    else
        out->high = triple_last(out->low, caret_length(out->low, given));

    /* Pkg refuses 0.0.0, though not 0 or 0.0. */
    return given < 3 || triple_compare(out->low, range_all.low) != 0;
}

static const char *advice_for(const char *text)
{
    if (strchr(text, '*') || strchr(text, 'x'))
        return "there are no wildcards: \"1\" is all of 1.x, and no entry allows any version";
    if (strstr(text, "<=") || strstr(text, "==") || (strchr(text, '>') && !strstr(text, ">=")))
        return "the only comparisons are =, < and >=";
    if (strchr(text, '-') || strchr(text, '+'))
        return "a range needs spaces, as in \"1.2 - 1.4\", and a bound cannot name a prerelease or build";
    return "write items such as \"1.2\", \"~1.2\", \"=1.2.3\", \">= 1.2\" or \"1.2 - 1.4\", with commas between them";
}

bool compat_parse(struct arena *arena, const char *text, range_list *out, struct error *err)
{
    const char *at = text;
    bool ok = true;
    *out = (range_list){0};
    do {
        skip_spaces(&at);
        ok = read_item(&at, &LIST_PUSH(arena, *out));
        skip_spaces(&at);
    } while (ok && take(&at, ","));

    if (!ok || *at)
        return error_at(err, NULL, 0, "\"%.200s\" is not a compat entry: %s", text, advice_for(text));
    return true;
}

const char *compat_item(struct arena *arena, struct triple number)
{
    const uint32_t *part = number.part;
    if (part[0] == 0 && part[1] == 0)
        return part[2] ? arena_printf(arena, "0.0.%u", part[2]) : "0.0";
    return part[1] ? arena_printf(arena, "%u.%u", part[0], part[1]) : arena_printf(arena, "%u", part[0]);
}

/* The version without its trailing numbers that equal `filler`. The first number always stays. */
static const char *short_form(struct arena *arena, struct triple number, uint32_t filler)
{
    const uint32_t *part = number.part;
    if (part[2] != filler)
        return triple_text(arena, number);
    return part[1] != filler ? arena_printf(arena, "%u.%u", part[0], part[1]) : arena_printf(arena, "%u", part[0]);
}

const char *compat_text(struct arena *arena, range_list ranges)
{
    string_list items = {0};
    LIST_EACH(const struct range, range, ranges) {
        const char *low = short_form(arena, range->low, 0), *high = short_form(arena, range->high, UINT32_MAX);
        if (range->high.part[0] == UINT32_MAX && strcmp(low, "0") == 0)
            return NULL;

        if (range->high.part[0] == UINT32_MAX)
            LIST_PUSH(arena, items) = arena_printf(arena, ">= %s", low);
        else if (triple_compare(range->low, range->high) == 0 && strcmp(low, "0") != 0)
            LIST_PUSH(arena, items) = arena_printf(arena, "=%s", high);
        else if (strcmp(low, high) == 0)
            LIST_PUSH(arena, items) = range->low.part[0] && range->low.part[1] ? arena_printf(arena, "~%s", low) : low;
        else
            LIST_PUSH(arena, items) = arena_printf(arena, "%s - %s", low, high);
    }

    /* The grammar has no word for "nothing", but a backward range admits nothing. */
    return items.count ? text_join(arena, items, ", ", ", ") : "2 - 1";
}

static const char *after_blanks(const char *at, const char *end)
{
    while (at < end && (*at == ' ' || *at == '\t'))
        at++;
    return at;
}

/* Pkg hands each number to Julia's integer parser, which also takes blanks, a plus sign and hexadecimal. */
static const char *read_lenient_number(const char *at, const char *end, uint32_t *out)
{
    at = after_blanks(at, end);
    if (at < end && *at == '+')
        at++;

    uint64_t base = 10;
    if (end - at > 2 && at[0] == '0' && at[1] == 'x') {
        base = 16;
        at += 2;
    }

    const char *first = at;
    uint64_t number = 0;
    for (; at < end && number <= UINT32_MAX; at++) {
        const int lower = *at | 0x20;
        if (*at >= '0' && *at <= '9')
            number = number * base + (uint64_t)(*at - '0');
        else if (base == 16 && lower >= 'a' && lower <= 'f')
            number = number * base + (uint64_t)(lower - 'a' + 10);
        else
            break;
    }

    *out = (uint32_t)number;
    return at > first && number <= UINT32_MAX ? after_blanks(at, end) : NULL;
}

/* Reads "*" or a prefix as the range that it stands for. Returns what follows, or NULL. */
static const char *read_bound(const char *at, const char *end, struct range *out)
{
    *out = range_all;
    at = after_blanks(at, end);
    if (at < end && *at == '*')
        return after_blanks(at + 1, end);
    if (at < end && *at == 'v')
        at++;

    for (int i = 0;; i++) {
        at = read_lenient_number(at, end, &out->low.part[i]);
        out->high.part[i] = out->low.part[i];
        if (!at || at == end || *at != '.' || i == 2)
            return at;
        at++;
    }
}

bool registry_range_parse(const char *text, size_t length, struct range *out)
{
    const char *end = text + length, *at = read_bound(text, end, out);
    if (at && at < end && *at == '-') {
        struct range upper;
        at = read_bound(at + 1, end, &upper);
        out->high = upper.high;
    }
    return at == end;
}

/* Reads the next range of a list that is joined by commas, and steps over it. */
static bool next_range(const char **text, struct range *out)
{
    const char *start = *text, *end = strchrnul(start, ',');
    *text = *end == ',' ? end + 1 : end;
    return registry_range_parse(start, (size_t)(end - start), out);
}

range_list registry_ranges(struct arena *arena, const char *text)
{
    range_list ranges = {0};
    LIST_RESERVE(arena, ranges, 1);

    struct range range;
    while (next_range(&text, &range))
        LIST_PUSH(arena, ranges) = range;
    return ranges;
}
