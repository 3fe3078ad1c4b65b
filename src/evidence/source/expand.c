/* Expands the macros in a condition, once for each way to choose among their definitions. */
#include "guard.h"

enum {
    EXPANSION_DEPTH_LIMIT = 32,
    EXPANSION_WORK_LIMIT = 16384, /* tokens handled for one condition */
    CHOICE_POINT_LIMIT = 6,
    COMBINATION_LIMIT = 64,
    ARGUMENT_LIMIT = 16,
};

/* A macro with several definitions, and the one that this pass takes. */
struct choice_point {
    struct slice name;
    uint32_t count, taken;
};

struct expander {
    struct arena *arena;
    struct guards *guards;
    struct source_location location;
    struct slice active[EXPANSION_DEPTH_LIMIT];
    struct choice_point choice_points[CHOICE_POINT_LIMIT];
    uint32_t depth, choice_point_count, work;
    bool uncertain;
    struct slice overridable; /* a macro whose default was used */
};

struct macro_arguments {
    token_list items[ARGUMENT_LIMIT];
    uint32_t count;
};

static bool spend(struct expander *expander, uint32_t tokens)
{
    expander->work += tokens;
    if (expander->work > EXPANSION_WORK_LIMIT)
        return false;
    return guards_spend(expander->guards, tokens);
}

static bool emit(struct expander *expander, token_list *out, struct token token)
{
    LIST_PUSH(expander->arena, *out) = token;
    return spend(expander, 1);
}

static bool emit_value(struct expander *expander, token_list *out, struct interval value)
{
    return emit(expander, out, (struct token){.kind = TOKEN_VALUE, .value = value});
}

/* Blanks count too, so that a long body of few tokens is not free. */
static bool read_tokens(struct expander *expander, const char *text, token_list *tokens)
{
    const size_t longest = (size_t)EXPANSION_WORK_LIMIT * 4;
    if (!spend(expander, (uint32_t)(strnlen(text, longest) / 4) + 1))
        return false;
    return tokens_read(expander->arena, text, tokens);
}

/* Splits the list that opens at `*at`, and steps over it. */
static bool split_arguments(token_list tokens, uint32_t *at, struct macro_arguments *out)
{
    uint32_t depth = 0, start = *at + 1;
    for (uint32_t i = start; i < tokens.count && out->count < ARGUMENT_LIMIT; i++) {
        const bool closes = tokens_have(tokens, i, ")");
        if (depth || (!closes && !tokens_have(tokens, i, ","))) {
            if (closes)
                depth--;
            else if (tokens_have(tokens, i, "("))
                depth++;
            continue;
        }

        out->items[out->count++] = (token_list){.items = tokens.items + start, .count = i - start};
        start = i + 1;
        *at = start;
        if (closes)
            return true;
    }
    return false;
}

static bool expand(struct expander *expander, token_list tokens, token_list *out);

/* Replaces the parameters at the start of `*body` with the expanded arguments. */
static bool substitute(struct expander *expander, struct macro_arguments *arguments, token_list *body)
{
    struct macro_arguments parameters = {0};
    uint32_t at = 0;
    if (!split_arguments(*body, &at, &parameters) || parameters.count != arguments->count)
        return false;

    for (uint32_t i = 0; i < arguments->count; i++) {
        token_list expanded = {0};
        if (!expand(expander, arguments->items[i], &expanded))
            return false;
        arguments->items[i] = expanded;
    }

    token_list result = {0};
    for (; at < body->count; at++) {
        token_list replacement = {.items = &body->items[at], .count = 1};
        for (uint32_t i = 0; i < parameters.count; i++)
            if (parameters.items[i].count == 1 && slice_equal(parameters.items[i].items->text, body->items[at].text))
                replacement = arguments->items[i];
        LIST_EACH(const struct token, token, replacement)
            if (!emit(expander, &result, *token))
                return false;
    }
    *body = result;
    return true;
}

/* The definition that this pass takes. NULL if there are too many macros with a choice. */
static const struct definition *choose(struct expander *expander, struct slice name,
                                       const struct macro_meaning *meaning)
{
    if (meaning->overridable)
        expander->overridable = name;
    if (meaning->choice_count == 1)
        return meaning->choices[0];

    expander->uncertain |= meaning->uncertain;
    uint32_t i = 0;
    while (i < expander->choice_point_count && !slice_equal(expander->choice_points[i].name, name))
        i++;
    if (i == CHOICE_POINT_LIMIT)
        return NULL;
    if (i == expander->choice_point_count)
        expander->choice_points[expander->choice_point_count++] =
            (struct choice_point){.name = name, .count = meaning->choice_count};
    return meaning->choices[expander->choice_points[i].taken % meaning->choice_count];
}

static bool expand_definition(struct expander *expander, const struct definition *definition, token_list tokens,
                              uint32_t *at, token_list *out)
{
    if (!definition || expander->depth == EXPANSION_DEPTH_LIMIT)
        return false;
    token_list body = {0};
    if (!read_tokens(expander, definition->body, &body))
        return false;

    /* The macro becomes active only after its arguments are expanded, since F(F(1)) is no recursion. */
    struct slice *active = &expander->active[expander->depth++];
    *active = (struct slice){0};
    bool ok = true;
    if (definition->has_parameters) {
        struct macro_arguments arguments = {0};
        ok = tokens_have(tokens, *at, "(") && split_arguments(tokens, at, &arguments);
        if (ok)
            ok = substitute(expander, &arguments, &body);
    }

    *active = slice_of(definition->name);
    if (ok)
        ok = expand(expander, body, out);
    expander->depth--;
    return ok;
}

/* A macro or built-in of which no definition is known, with its arguments. */
static bool expand_unknown_call(struct expander *expander, struct slice name, token_list tokens, uint32_t *at,
                                token_list *out)
{
    struct macro_arguments arguments = {0};
    if (!split_arguments(tokens, at, &arguments))
        return false;

    const token_list first = arguments.items[0];
    struct truth truth = truth_doubtful(name);
    if (first.count == 1 && first.items->kind == TOKEN_HEADER)
        truth = guards_have_header(expander->guards, first.items->text);
    return emit_value(expander, out, interval_unknown(truth));
}

static bool expand_defined(struct expander *expander, token_list tokens, uint32_t *at, token_list *out)
{
    const bool enclosed = tokens_have(tokens, *at, "(");
    if (enclosed)
        (*at)++;
    if (*at >= tokens.count || tokens.items[*at].kind != TOKEN_NAME || (enclosed && !tokens_have(tokens, *at + 1, ")")))
        return false;

    const struct slice name = tokens.items[*at].text;
    *at += enclosed ? 2 : 1;
    return emit_value(expander, out,
                      interval_of_truth(guards_meaning(expander->guards, expander->location, name).defined));
}

/* `*at` is the token after the name. */
static bool expand_name(struct expander *expander, struct slice name, token_list tokens, uint32_t *at, token_list *out)
{
    if (slice_is(name, "defined"))
        return expand_defined(expander, tokens, at, out);

    /* As in C, a macro is not expanded inside itself, and a name that is left over is 0. */
    for (uint32_t i = 0; i < expander->depth; i++)
        if (slice_equal(expander->active[i], name))
            return emit_value(expander, out, interval_between(0, 0, false));

    const struct macro_meaning meaning = guards_meaning(expander->guards, expander->location, name);
    if (!meaning.choice_count) {
        if (tokens_have(tokens, *at, "("))
            return expand_unknown_call(expander, name, tokens, at, out);
        return emit_value(expander, out, meaning.value);
    }

    const uint32_t first = out->count;
    if (!expand_definition(expander, choose(expander, name, &meaning), tokens, at, out))
        return false;
    for (uint32_t i = first; meaning.versioned && i < out->count; i++)
        out->items[i].value.truth.versioned = true;
    return true;
}

static bool expand(struct expander *expander, token_list tokens, token_list *out)
{
    for (uint32_t at = 0; at < tokens.count;) {
        const struct token token = tokens.items[at++];
        bool ok;
        if (token.kind == TOKEN_NAME)
            ok = expand_name(expander, token.text, tokens, &at, out);
        else
            ok = emit(expander, out, token);
        if (!ok)
            return false;
    }
    return true;
}

/* Backtracks to the last choice point that has a definition left, and takes that. False if there is none. */
static bool next_combination(struct expander *expander)
{
    while (expander->choice_point_count) {
        struct choice_point *point = &expander->choice_points[expander->choice_point_count - 1];
        point->taken++;
        if (point->taken < point->count)
            return true;
        expander->choice_point_count--;
    }
    return false;
}

static struct slice first_name(token_list tokens)
{
    LIST_EACH(const struct token, token, tokens)
        if (token->kind == TOKEN_NAME && !slice_is(token->text, "defined"))
            return token->text;
    return (struct slice){0};
}

struct truth condition_evaluate(struct arena *scratch, struct guards *guards, struct source_location location,
                                const char *condition)
{
    struct expander expander = {.arena = scratch, .guards = guards, .location = location};
    token_list tokens = {0};
    if (!read_tokens(&expander, condition, &tokens))
        return truth_doubtful(first_name(tokens));

    /* The condition may hold if it does with any combination of definitions, and likewise fail. */
    struct truth any = {0};
    uint32_t combinations = 0;
    do {
        combinations++;
        if (combinations > COMBINATION_LIMIT)
            return truth_doubtful(first_name(tokens));

        token_list expanded = {0};
        struct interval value;
        if (!expand(&expander, tokens, &expanded) || !tokens_evaluate(expanded, &value))
            return truth_doubtful(first_name(tokens));

        any.holds = chance_max(any.holds, value.truth.holds);
        any.fails = chance_max(any.fails, value.truth.fails);
        any.versioned |= value.truth.versioned;
        if (!any.cause.length)
            any.cause = value.truth.cause;
    } while (next_combination(&expander));

    /* The build may replace a default, so an answer that rests on one is not final. */
    if (truth_is_decided(any) && expander.overridable.length && !any.versioned)
        return (struct truth){chance_max(any.holds, CHANCE_DOUBTFUL), chance_max(any.fails, CHANCE_DOUBTFUL), false,
                              expander.overridable};
    if (truth_is_decided(any))
        return truth_known(any.holds != CHANCE_NONE, any.versioned);

    if (!any.cause.length)
        any.cause = first_name(tokens);
    return expander.uncertain ? truth_weakened(any) : any;
}
