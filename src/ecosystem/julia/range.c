#include "gpucompat/ecosystem/julia/range.h"
#include "gpucompat/base/text.h"
#include "gpucompat/ecosystem/julia/registry.h"
#include <string.h>

static const char spaces[] = " \t\r\n";

static bool take(const char **at, const char *token)
{
    const bool found = text_starts_with(*at, token);
    *at += found ? strlen(token) : 0;
    return found;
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
    *out = (struct range){.low = sign == '<' ? range_all.low : number,
                          .high = sign == '<'   ? triple_before(number)
                                  : sign == '=' ? number
                                                : range_all.high};
    return true;
}

static bool read_item(const char **at, struct range *out)
{
    if (take(at, ">=") || take(at, "≥"))
        return read_inequality(at, '>', out);
    if (**at == '=' || **at == '<')
        return read_inequality(at, *(*at)++, out);

    const bool tilde = take(at, "~"), bare = !tilde && !take(at, "^");
    uint32_t given = read_version(at, &out->low);
    if (given && skip_spaces(at) && bare && take(at, "-")) {
        given = skip_spaces(at) ? read_version(at, &out->high) : 0;
        out->high = triple_last(out->high, given);
        return given > 0;
    }
    out->high = triple_last(out->low, tilde ? (given < 2 ? given : 2) : caret_length(out->low, given));
    return given && !(given == 3 && triple_compare(out->low, range_all.low) == 0);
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
    return (ok && !*at) || error_at(err, NULL, 0, "\"%.200s\" is not a compat entry: %s", text, advice_for(text));
}

const char *compat_item(struct arena *arena, struct triple number)
{
    const uint32_t *part = number.part;
    if (part[0] == 0 && part[1] == 0)
        return part[2] ? arena_printf(arena, "0.0.%u", part[2]) : "0.0";
    return part[1] ? arena_printf(arena, "%u.%u", part[0], part[1]) : arena_printf(arena, "%u", part[0]);
}

/* The numbers up to the first that is `filler` along with all after it. */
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
    at += at < end && *at == '+';
    const uint64_t base = end - at > 2 && at[0] == '0' && at[1] == 'x' ? 16 : 10;
    const char *first = at += base == 16 ? 2 : 0;
    uint64_t number = 0;
    for (; at < end && number <= UINT32_MAX; at++) {
        const bool letter = base == 16 && (*at | 0x20) >= 'a' && (*at | 0x20) <= 'f';
        if (!letter && (*at < '0' || *at > '9'))
            break;
        number = number * base + (uint64_t)(letter ? (*at | 0x20) - 'a' + 10 : *at - '0');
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
    at += at < end && *at == 'v';
    for (int i = 0;; i++, at++) {
        at = read_lenient_number(at, end, &out->low.part[i]);
        out->high.part[i] = out->low.part[i];
        if (!at || at == end || *at != '.' || i == 2)
            return at;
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
    *text = end + (*end == ',');
    return registry_range_parse(start, (size_t)(end - start), out);
}

range_list registry_ranges(struct arena *arena, const char *text)
{
    range_list ranges = {0};
    LIST_RESERVE(arena, ranges, 1);
    for (struct range range; next_range(&text, &range);)
        LIST_PUSH(arena, ranges) = range;
    return ranges;
}
