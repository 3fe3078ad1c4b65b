#include "expression.h"
#include <stdlib.h>

enum {
    NESTING_LIMIT = 128
};

static const struct binary_operator {
    const char *punctuator;
    enum operation operation;
    uint8_t precedence;
} binaries[] = {
    {"||", OPERATION_OR, 1},          {"&&", OPERATION_AND, 2},      {"|", OPERATION_BIT_OR, 3},
    {"^", OPERATION_BIT_XOR, 4},      {"&", OPERATION_BIT_AND, 5},   {"==", OPERATION_EQUAL, 6},
    {"!=", OPERATION_UNEQUAL, 6},     {"<", OPERATION_LESS, 7},      {"<=", OPERATION_AT_MOST, 7},
    {">", OPERATION_GREATER, 7},      {">=", OPERATION_AT_LEAST, 7}, {"<<", OPERATION_SHIFT_LEFT, 8},
    {">>", OPERATION_SHIFT_RIGHT, 8}, {"+", OPERATION_ADD, 9},       {"-", OPERATION_SUBTRACT, 9},
    {"*", OPERATION_MULTIPLY, 10},    {"/", OPERATION_DIVIDE, 10},   {"%", OPERATION_REMAINDER, 10},
    {"or", OPERATION_OR, 1},          {"and", OPERATION_AND, 2},
};

static const struct binary_operator *binary_find(struct slice punctuator)
{
    for (size_t i = 0; i < COUNT_OF(binaries); i++)
        if (*punctuator.text == *binaries[i].punctuator && slice_is(punctuator, binaries[i].punctuator))
            return &binaries[i];
    return NULL;
}

static struct token read_number(const char *start)
{
    char digits[72] = "";
    const char *end = start;
    for (size_t length = 0; is_name_part(*end) || *end == '\'' || *end == '.'; end++)
        if (*end != '\'' && length + 1 < sizeof digits)
            digits[length++] = *end;

    const bool binary = digits[0] == '0' && (digits[1] | 0x20) == 'b';
    char *suffix;
    const unsigned long long number = strtoull(binary ? digits + 2 : digits, &suffix, binary ? 2 : 0);
    const bool valid = number < INT64_MAX && !suffix[strspn(suffix, "uUlLzZ")];
    if (!valid)
        return (struct token){TOKEN_VALUE, slice_between(start, end),
                              interval_unknown(truth_doubtful((struct slice){0}))};
    return (struct token){TOKEN_VALUE, slice_between(start, end),
                          interval_between((int64_t)number, (int64_t)number, false)};
}

static struct token read_token(const char *at)
{
    if (is_digit(*at))
        return read_number(at);

    const struct slice name = name_after(at);
    if (slice_is(name, "true"))
        return (struct token){TOKEN_VALUE, name, interval_between(1, 1, false)};
    if (slice_is(name, "false"))
        return (struct token){TOKEN_VALUE, name, interval_between(0, 0, false)};
    if (name.length) {
        const bool is_operator = binary_find(name) || slice_is(name, "not");
        return (struct token){.kind = is_operator ? TOKEN_PUNCTUATOR : TOKEN_NAME, .text = name};
    }

    const struct slice pair = {at, 2};
    return (struct token){.kind = TOKEN_PUNCTUATOR, .text = {at, binary_find(pair) ? 2 : 1}};
}

static bool expects_header(token_list tokens)
{
    static const char *const tests[] = {"__has_include", "__has_include_next", NULL};
    return tokens.count >= 2 && tokens_have(tokens, tokens.count - 1, "(") &&
           slice_among(tokens.items[tokens.count - 2].text, tests);
}

bool tokens_read(struct arena *arena, const char *text, token_list *tokens)
{
    for (const char *at = blanks_end(text); *at;) {
        if (tokens->count == EXPRESSION_TOKEN_LIMIT)
            return false;

        const struct slice header = expects_header(*tokens) ? header_after(at) : (struct slice){0};
        if (header.text) {
            LIST_PUSH(arena, *tokens) = (struct token){.kind = TOKEN_HEADER, .text = header};
            at = blanks_end(slice_end(header) + 1); /* past the closing > or " */
        } else {
            const struct token token = read_token(at);
            LIST_PUSH(arena, *tokens) = token;
            at = blanks_end(slice_end(token.text));
        }
    }
    return true;
}

bool tokens_have(token_list tokens, uint32_t index, const char *punctuator)
{
    return index < tokens.count && tokens.items[index].kind == TOKEN_PUNCTUATOR &&
           slice_is(tokens.items[index].text, punctuator);
}

struct expression_parser {
    token_list tokens;
    uint32_t next;
};

static bool accept_punctuator(struct expression_parser *parser, const char *punctuator)
{
    if (!tokens_have(parser->tokens, parser->next, punctuator))
        return false;
    parser->next++;
    return true;
}

static bool parse_conditional(struct expression_parser *parser, uint32_t depth, struct interval *out);

static bool parse_unary(struct expression_parser *parser, uint32_t depth, struct interval *out)
{
    if (depth > NESTING_LIMIT || parser->next == parser->tokens.count)
        return false;

    const struct token *token = &parser->tokens.items[parser->next++];
    *out = token->value;
    if (token->kind != TOKEN_PUNCTUATOR)
        return token->kind == TOKEN_VALUE;
    if (slice_is(token->text, "("))
        return parse_conditional(parser, depth + 1, out) && accept_punctuator(parser, ")");

    if (!parse_unary(parser, depth + 1, out))
        return false;
    if (slice_is(token->text, "!") || slice_is(token->text, "not"))
        *out = interval_of_truth(truth_not(out->truth));
    else if (slice_is(token->text, "-"))
        *out = interval_apply(OPERATION_SUBTRACT, interval_between(0, 0, false), *out);
    else if (slice_is(token->text, "~")) /* in two's complement, ~x is -1 - x */
        *out = interval_apply(OPERATION_SUBTRACT, interval_between(-1, -1, false), *out);
    else
        return slice_is(token->text, "+");
    return true;
}

/* Precedence climbing: takes the operators that bind at least as tightly as `precedence`, from left to right. */
static bool parse_binary(struct expression_parser *parser, uint32_t depth, uint32_t precedence, struct interval *out)
{
    if (!parse_unary(parser, depth, out))
        return false;

    while (parser->next < parser->tokens.count) {
        const struct token *token = &parser->tokens.items[parser->next];
        const struct binary_operator *binary = token->kind == TOKEN_PUNCTUATOR ? binary_find(token->text) : NULL;
        if (!binary || binary->precedence < precedence)
            break;

        parser->next++;
        struct interval right;
        if (!parse_binary(parser, depth + 1, binary->precedence + 1U, &right))
            return false;
        *out = interval_apply(binary->operation, *out, right);
    }
    return true;
}

static bool parse_conditional(struct expression_parser *parser, uint32_t depth, struct interval *out)
{
    if (!parse_binary(parser, depth, 0, out))
        return false;
    if (!accept_punctuator(parser, "?"))
        return true;

    struct interval a, b;
    if (!parse_conditional(parser, depth + 1, &a))
        return false;
    if (!accept_punctuator(parser, ":") || !parse_conditional(parser, depth + 1, &b))
        return false;
    *out = interval_choose(out->truth, a, b);
    return true;
}

bool tokens_evaluate(token_list tokens, struct interval *out)
{
    struct expression_parser parser = {.tokens = tokens};
    return parse_conditional(&parser, 0, out) && parser.next == tokens.count;
}

bool vendor_value(struct arena *arena, const char *expression, struct triple release, struct interval *out)
{
    static const char *const parts[] = {"MAJOR", "MINOR", "PATCH"};
    token_list tokens = {0};
    if (!tokens_read(arena, expression, &tokens))
        return false;

    LIST_EACH(struct token, token, tokens) {
        if (slice_is(token->text, "ANY"))
            *token = (struct token){TOKEN_VALUE, token->text, interval_between(0, 1, true)};
        for (size_t i = 0; i < COUNT_OF(parts); i++)
            if (slice_is(token->text, parts[i]))
                *token =
                    (struct token){TOKEN_VALUE, token->text, interval_between(release.part[i], release.part[i], true)};
    }
    return tokens_evaluate(tokens, out);
}
