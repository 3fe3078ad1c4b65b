/* gpucompat's own range grammar, for --add, gpucompat.yaml, YAML registries and the catalog. It is read by recursive
 * descent:
 *
 *     spec        = conjunction { ("|" | "||") conjunction }
 *     conjunction = term { "," term }
 *     term        = sign prefix | (prefix | "*") [ "- " prefix ] */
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
    if (**at == 'v')
        (*at)++;
    const uint32_t given = triple_read(at, &out->low);
    if (!given)
        return false;
    out->high = triple_last(out->low, given);

    if (given == 3 && **at == '-' && isalpha((unsigned char)(*at)[1]))
        *at += strcspn(*at, " \t,|"); /* a prerelease, which ranges do not tell from its release */
    if (given < 3 && (text_starts_with(*at, ".*") || text_starts_with(*at, ".x")))
        *at += 2;
    *at = skip_spaces(*at);
    return true;
}

static void add_below(struct arena *arena, range_list *ranges, struct triple limit)
{
    if (triple_compare(limit, range_all.low) > 0)
        LIST_PUSH(arena, *ranges) = (struct range){.high = triple_before(limit)};
}

/* The first version after `number`, which must not be the last of all. */
static struct triple next_triple(struct triple number)
{
    for (int i = 2; i >= 0; i--) {
        if (number.part[i] < UINT32_MAX) {
            number.part[i]++;
            break;
        }
        number.part[i] = 0;
    }
    return number;
}

static void add_above(struct arena *arena, range_list *ranges, struct triple limit)
{
    if (triple_compare(limit, range_all.high) < 0)
        LIST_PUSH(arena, *ranges) = (struct range){.low = next_triple(limit), .high = range_all.high};
}

enum spec_sign {
    SPEC_NO_SIGN,
    SPEC_EQUAL,
    SPEC_NOT_EQUAL,
    SPEC_AT_LEAST,
    SPEC_AT_MOST,
    SPEC_ABOVE,
    SPEC_BELOW,
};

static enum spec_sign read_sign(const char **at)
{
    if (take(at, "!="))
        return SPEC_NOT_EQUAL;
    if (take(at, ">=") || take(at, "≥"))
        return SPEC_AT_LEAST;
    if (take(at, "<=") || take(at, "≤"))
        return SPEC_AT_MOST;
    if (take(at, ">"))
        return SPEC_ABOVE;
    if (take(at, "<"))
        return SPEC_BELOW;
    if (take(at, "==") || take(at, "="))
        return SPEC_EQUAL;
    return SPEC_NO_SIGN;
}

/* Reads a term without a sign: "*", "1.2" or "1.2 - 1.4". */
static bool read_span(const char **at, struct range *out)
{
    if (take(at, "*"))
        *out = range_all;
    else if (!read_prefix(at, out))
        return false;

    if (take(at, "- ") || take(at, "-\t")) {
        struct range upper;
        if (!read_prefix(at, &upper))
            return false;
        out->high = upper.high;
    }
    return true;
}

/* A short version is a prefix after every sign, so "<= 4.1" admits 4.1.9 and "> 4.1" does not. */
static bool read_term(struct arena *arena, const char **at, range_list *out)
{
    const enum spec_sign sign = read_sign(at);
    struct range range;
    if (sign == SPEC_NO_SIGN) {
        if (!read_span(at, &range))
            return false;
    } else if (!read_prefix(at, &range)) {
        return false;
    }

    switch (sign) {
    case SPEC_NO_SIGN:
    case SPEC_EQUAL:
        LIST_PUSH(arena, *out) = range;
        break;
    case SPEC_NOT_EQUAL:
        add_below(arena, out, range.low);
        add_above(arena, out, range.high);
        break;
    case SPEC_AT_LEAST:
        LIST_PUSH(arena, *out) = (struct range){.low = range.low, .high = range_all.high};
        break;
    case SPEC_AT_MOST:
        LIST_PUSH(arena, *out) = (struct range){.low = range_all.low, .high = range.high};
        break;
    case SPEC_ABOVE:
        add_above(arena, out, range.high);
        break;
    case SPEC_BELOW:
        add_below(arena, out, range.low);
        break;
    }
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

struct spec_parser {
    struct arena *arena;
    const char *text, *at;
    uint32_t terms; /* read so far */
    struct error *err;
};

static bool refuse(const struct spec_parser *parser, const char *why)
{
    return error_at(parser->err, NULL, 0, "\"%.200s\" is not a version range: %s", parser->text, why);
}

static bool refuse_syntax(const struct spec_parser *parser)
{
    return refuse(parser, "write a prefix such as 4.1, or comparisons such as \">= 3.20, < 4\", with | for or");
}

static bool parse_term(struct spec_parser *parser, range_list *out)
{
    *out = (range_list){0};
    parser->terms++;
    if (parser->terms > TERM_LIMIT)
        return refuse(parser, "it has more than the limit of 256 terms");
    if (!read_term(parser->arena, &parser->at, out))
        return refuse_syntax(parser);
    return true;
}

static bool parse_conjunction(struct spec_parser *parser, range_list *out)
{
    if (!parse_term(parser, out))
        return false;

    while (take(&parser->at, ",")) {
        range_list term;
        if (!parse_term(parser, &term))
            return false;

        *out = intersect(parser->arena, *out, term);
        if (!out->count)
            return refuse(parser, "no version meets every part (\",\" means and; use | for or)");
    }
    return true;
}

bool spec_parse(struct arena *arena, const char *text, range_list *out, struct error *err)
{
    struct spec_parser parser = {.arena = arena, .text = text, .at = skip_spaces(text), .err = err};
    *out = (range_list){0};

    do {
        range_list ranges;
        if (!parse_conjunction(&parser, &ranges))
            return false;
        LIST_EACH(const struct range, range, ranges)
            LIST_PUSH(arena, *out) = *range;
    } while (take(&parser.at, "||") || take(&parser.at, "|"));

    if (*parser.at)
        return refuse_syntax(&parser);
    return true;
}
