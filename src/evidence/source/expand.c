/* Expands the macros in a condition, once for each way to choose among their definitions. */
#include "guard.h"

enum {
    EXPANSION_DEPTH_LIMIT = 32,
    EXPANSION_WORK_LIMIT = 16384, /* tokens handled for one condition */
    FORK_LIMIT = 6,
    COMBINATION_LIMIT = 64,
    ARGUMENT_LIMIT = 16,
};

/* A macro with several definitions, and the one that this pass takes. */
struct fork {
    struct slice name;
    uint32_t count, taken;
};

struct expander {
    struct arena *arena;
    struct guards *guards;
    struct spot spot;
    struct slice active[EXPANSION_DEPTH_LIMIT];
    struct fork forks[FORK_LIMIT];
    uint32_t depth, fork_count, work;
    bool shaky;
    struct slice overridable; /* a macro whose default was used */
};

struct arguments {
    token_list items[ARGUMENT_LIMIT];
    uint32_t count;
};

static bool spend(struct expander *expander, uint32_t tokens)
{
    expander->work += tokens;
    return expander->work <= EXPANSION_WORK_LIMIT && guards_spend(expander->guards, tokens);
}

static bool emit(struct expander *expander, token_list *out, struct token token)
{
    LIST_PUSH(expander->arena, *out) = token;
    return spend(expander, 1);
}

static bool emit_value(struct expander *expander, token_list *out, struct quantity value)
{
    return emit(expander, out, (struct token){.kind = TOKEN_VALUE, .value = value});
}

/* Blanks count too, so that a long body of few tokens is not free. */
static bool read_tokens(struct expander *expander, const char *text, token_list *tokens)
{
    const size_t longest = (size_t)EXPANSION_WORK_LIMIT * 4;
    return spend(expander, (uint32_t)(strnlen(text, longest) / 4) + 1) && tokens_read(expander->arena, text, tokens);
}

/* Splits the list that opens at `*at`, and steps over it. */
static bool split_arguments(token_list tokens, uint32_t *at, struct arguments *out)
{
    uint32_t depth = 0, start = *at + 1;
    for (uint32_t i = start; i < tokens.count && out->count < ARGUMENT_LIMIT; i++) {
        const bool closes = tokens_have(tokens, i, ")");
        if (depth || (!closes && !tokens_have(tokens, i, ","))) {
            depth += tokens_have(tokens, i, "(");
            depth -= closes;
            continue;
        }
        out->items[out->count++] = (token_list){.items = tokens.items + start, .count = i - start};
        start = *at = i + 1;
        if (closes)
            return true;
    }
    return false;
}

static bool expand(struct expander *expander, token_list tokens, token_list *out);

/* Replaces the parameters at the start of `*body` with the expanded arguments. */
static bool substitute(struct expander *expander, struct arguments *arguments, token_list *body)
{
    struct arguments parameters = {0};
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

/* NULL if there are too many macros with a choice. */
static const struct definition *choose(struct expander *expander, struct slice name, const struct meaning *meaning)
{
    if (meaning->overridable)
        expander->overridable = name;
    if (meaning->choice_count == 1)
        return meaning->choices[0];
    expander->shaky |= meaning->shaky;
    uint32_t i = 0;
    while (i < expander->fork_count && !slice_equal(expander->forks[i].name, name))
        i++;
    if (i == FORK_LIMIT)
        return NULL;
    if (i == expander->fork_count)
        expander->forks[expander->fork_count++] = (struct fork){.name = name, .count = meaning->choice_count};
    return meaning->choices[expander->forks[i].taken % meaning->choice_count];
}

static bool expand_definition(struct expander *expander, const struct definition *definition, token_list tokens,
                              uint32_t *at, token_list *out)
{
    token_list body = {0};
    struct arguments arguments = {0};
    if (!definition || expander->depth == EXPANSION_DEPTH_LIMIT || !read_tokens(expander, definition->body, &body))
        return false;
    struct slice *active = &expander->active[expander->depth++];
    *active = (struct slice){0}; /* not yet: F(F(1)) is no recursion */
    const bool ready =
        !definition->has_parameters || (tokens_have(tokens, *at, "(") && split_arguments(tokens, at, &arguments) &&
                                        substitute(expander, &arguments, &body));
    *active = slice_of(definition->name);
    const bool ok = ready && expand(expander, body, out);
    expander->depth--;
    return ok;
}

/* A macro or built-in of which no definition is known, with its arguments. */
static bool expand_unknown_call(struct expander *expander, struct slice name, token_list tokens, uint32_t *at,
                                token_list *out)
{
    struct arguments arguments = {0};
    if (!split_arguments(tokens, at, &arguments))
        return false;
    const token_list first = arguments.items[0];
    struct truth truth = truth_doubtful(name);
    if (first.count == 1 && first.items->kind == TOKEN_HEADER)
        truth = guards_have_header(expander->guards, first.items->text);
    return emit_value(expander, out, quantity_unknown(truth));
}

static bool expand_defined(struct expander *expander, token_list tokens, uint32_t *at, token_list *out)
{
    const bool enclosed = tokens_have(tokens, *at, "(");
    *at += enclosed;
    if (*at >= tokens.count || tokens.items[*at].kind != TOKEN_NAME || (enclosed && !tokens_have(tokens, *at + 1, ")")))
        return false;
    const struct slice name = tokens.items[*at].text;
    *at += 1U + enclosed;
    return emit_value(expander, out, quantity_of_truth(guards_meaning(expander->guards, expander->spot, name).defined));
}

/* `*at` is the token after the name. */
static bool expand_name(struct expander *expander, struct slice name, token_list tokens, uint32_t *at, token_list *out)
{
    if (slice_is(name, "defined"))
        return expand_defined(expander, tokens, at, out);
    for (uint32_t i = 0; i < expander->depth; i++)
        if (slice_equal(expander->active[i], name))
            return emit_value(expander, out, quantity_between(0, 0, false));
    const struct meaning meaning = guards_meaning(expander->guards, expander->spot, name);
    if (!meaning.choice_count)
        return tokens_have(tokens, *at, "(") ? expand_unknown_call(expander, name, tokens, at, out)
                                             : emit_value(expander, out, meaning.value);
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
        if (!(token.kind == TOKEN_NAME ? expand_name(expander, token.text, tokens, &at, out)
                                       : emit(expander, out, token)))
            return false;
    }
    return true;
}

/* Counts through the choices like an odometer. False after the last. */
static bool next_combination(struct expander *expander)
{
    while (expander->fork_count) {
        struct fork *fork = &expander->forks[expander->fork_count - 1];
        if (++fork->taken < fork->count)
            return true;
        expander->fork_count--;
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

struct truth condition_evaluate(struct arena *scratch, struct guards *guards, struct spot spot, const char *condition)
{
    struct expander expander = {.arena = scratch, .guards = guards, .spot = spot};
    token_list tokens = {0};
    if (!read_tokens(&expander, condition, &tokens))
        return truth_doubtful(first_name(tokens));
    struct truth any = {0};
    uint32_t combinations = 0;
    do {
        token_list expanded = {0};
        struct quantity value;
        if (++combinations > COMBINATION_LIMIT || !expand(&expander, tokens, &expanded) ||
            !tokens_evaluate(expanded, &value))
            return truth_doubtful(first_name(tokens));
        any = (struct truth){chance_max(any.holds, value.truth.holds), chance_max(any.fails, value.truth.fails),
                             any.versioned || value.truth.versioned, any.cause.length ? any.cause : value.truth.cause};
    } while (next_combination(&expander));

    if (truth_is_decided(any) && expander.overridable.length && !any.versioned)
        return (struct truth){chance_max(any.holds, CHANCE_DOUBTFUL), chance_max(any.fails, CHANCE_DOUBTFUL), false,
                              expander.overridable};
    if (truth_is_decided(any))
        return truth_known(any.holds != CHANCE_NONE, any.versioned);
    if (!any.cause.length)
        any.cause = first_name(tokens);
    return expander.shaky ? truth_weakened(any) : any;
}
