/* gpucompat's own range grammar, for --add, gpucompat.yaml, YAML registries and the catalog. */
#include "gpucompat/base/text.h"
#include "gpucompat/model/version.h"
#include <ctype.h>
#include <string.h>

enum {
    TERM_LIMIT = 256
};

static const char *skip_spaces(const char *at)
{
    return at + strspn(at, " \t");
}

static bool take(const char **at, const char *token)
{
    if (!text_starts_with(*at, token))
        return false;
    *at = skip_spaces(*at + strlen(token));
    return true;
}

/* Reads "4.1", or "4.1.*", as the range of versions that start with it. */
static bool read_prefix(const char **at, struct range *out)
{
    *at += **at == 'v';
    const uint32_t given = triple_read(at, &out->low);
    out->high = triple_last(out->low, given);
    if (given == 3 && **at == '-' && isalpha((unsigned char)(*at)[1]))
        *at += strcspn(*at, " \t,|"); /* a prerelease, which ranges do not tell from its release */
    if (given < 3 && (text_starts_with(*at, ".*") || text_starts_with(*at, ".x")))
        *at += 2;
    *at = skip_spaces(*at);
    return given > 0;
}

static void add_below(struct arena *arena, range_list *ranges, struct triple limit)
{
    if (triple_compare(limit, range_all.low) > 0)
        LIST_PUSH(arena, *ranges) = (struct range){.high = triple_before(limit)};
}

static void add_above(struct arena *arena, range_list *ranges, struct triple limit)
{
    if (triple_compare(limit, range_all.high) == 0)
        return;
    for (int i = 2; i >= 0 && ++limit.part[i] == 0; i--)
        ;
    LIST_PUSH(arena, *ranges) = (struct range){.low = limit, .high = range_all.high};
}

/* A short version is a prefix after every sign, so "<= 4.1" admits 4.1.9 and "> 4.1" does not. */
static bool read_term(struct arena *arena, const char **at, range_list *out)
{
    struct range range = range_all, upper;
    const bool other = take(at, "!=");
    const bool at_least = !other && (take(at, ">=") || take(at, "≥"));
    const bool at_most = !other && !at_least && (take(at, "<=") || take(at, "≤"));
    const bool plain = !other && !at_least && !at_most;
    const bool above = plain && take(at, ">"), below = plain && !above && take(at, "<");
    const bool bare = plain && !above && !below && !take(at, "==") && !take(at, "=");
    if (!(bare && take(at, "*")) && !read_prefix(at, &range))
        return false;
    if (bare && (take(at, "- ") || take(at, "-\t"))) {
        if (!read_prefix(at, &upper))
            return false;
        range.high = upper.high;
    }
    if (below || other)
        add_below(arena, out, range.low);
    if (above || other)
        add_above(arena, out, range.high);
    if (!below && !above && !other)
        LIST_PUSH(arena, *out) =
            (struct range){.low = at_most ? range_all.low : range.low, .high = at_least ? range_all.high : range.high};
    return true;
}

static range_list intersect(struct arena *arena, range_list a, range_list b)
{
    range_list both = {0};
    LIST_EACH(const struct range, x, a) {
        LIST_EACH(const struct range, y, b) {
            const struct range common = {.low = triple_compare(x->low, y->low) > 0 ? x->low : y->low,
                                         .high = triple_compare(x->high, y->high) < 0 ? x->high : y->high};
            if (triple_compare(common.low, common.high) <= 0)
                LIST_PUSH(arena, both) = common;
        }
    }
    return both;
}

static bool refuse(struct error *err, const char *text, const char *why)
{
    return error_at(err, NULL, 0, "\"%.200s\" is not a version range: %s", text, why);
}

bool spec_parse(struct arena *arena, const char *text, range_list *out, struct error *err)
{
    static const char forms[] = "write a prefix such as 4.1, or comparisons such as \">= 3.20, < 4\", with | for or";
    const char *at = skip_spaces(text);
    uint32_t terms = 0;
    *out = (range_list){0};
    do {
        range_list all = {0};
        bool first = true;
        do {
            range_list term = {0};
            if (++terms > TERM_LIMIT)
                return refuse(err, text, "it has more than the limit of 256 terms");
            if (!read_term(arena, &at, &term))
                return refuse(err, text, forms);
            all = first ? term : intersect(arena, all, term);
            if (!first && !all.count)
                return refuse(err, text, "no version meets every part (\",\" means and; use | for or)");
            first = false;
        } while (take(&at, ","));
        LIST_EACH(const struct range, range, all)
            LIST_PUSH(arena, *out) = *range;
    } while (take(&at, "||") || take(&at, "|"));
    return !*at || refuse(err, text, forms);
}
