/* How a name is used, judged from the tokens around it. Lookahead and lookbehind are limited, so a file takes linear
 * time. */
#include "source.h"

enum {
    STATEMENT_LIMIT = 2048,
    TEMPLATE_LIMIT = 200,
};

/* The code around a name. */
struct name_context {
    const char *floor;  /* nothing before this is looked at */
    const char *before; /* where the token before it ends */
    const char *after;  /* where the token after it starts */
};

static bool follows(struct name_context context, const char *token)
{
    const size_t length = strlen(token);
    return (size_t)(context.before - context.floor) >= length && memcmp(context.before - length, token, length) == 0;
}

static bool is_one_of(char c, const char *set)
{
    return c && strchr(set, c);
}

/* Where the code that ends at `at` starts: after the nearest of `stops`. */
static const char *back_to(const char *floor, const char *at, const char *stops)
{
    while (at > floor && !is_one_of(at[-1], stops))
        at--;
    return at;
}

static bool has_word(const char *at, const char *end, const char *word)
{
    while (at < end) {
        const char *stop = name_end(at);
        if (slice_is(slice_between(at, stop), word))
            return true;
        at = stop + 1;
    }
    return false;
}

static bool is_enumerator(struct name_context context)
{
    if ((!follows(context, "{") && !follows(context, ",")) || !is_one_of(*context.after, ",}="))
        return false;
    if (*context.after == '=')
        return context.after[1] != '=';

    const char *open = back_to(context.floor, context.before, "{};");
    return open > context.floor && open[-1] == '{' && has_word(back_to(context.floor, open - 1, "{};)"), open, "enum");
}

/* Is the code that ends at `at` a type that starts a statement? `a * b;` is then no product. */
static bool starts_declaration(const char *floor, const char *at)
{
    static const char *const specifiers[] = {"extern", "static", "inline", NULL};
    const struct slice type = name_before(floor, at);
    const char *before = blanks_start(floor, type.text);
    return type.length && !slice_is(type, "return") &&
           (before == floor || is_one_of(before[-1], ";{}") || slice_among(name_before(floor, before), specifiers));
}

static bool is_declared(struct name_context context)
{
    static const char *const not_types[] = {"return", "else",  "case",     "do",  "new",       "sizeof",
                                            "throw",  "and",   "or",       "not", "co_return", "volatile",
                                            "public", "const", "typename", NULL};
    static const char *const tags[] = {"struct", "class", "enum", "union", NULL};

    const struct slice previous = name_before(context.floor, context.before);
    if (slice_among(previous, tags))
        return is_one_of(*context.after, "{;:");
    if (previous.length)
        return !slice_among(previous, not_types) && is_one_of(*context.after, "(;=,)[{:");

    if (is_one_of(*context.after, ";(") && follows(context, "*") &&
        starts_declaration(context.floor, context.before - 1))
        return true;
    if (*context.after == ';')
        return follows(context, "}") ||
               has_word(back_to(context.floor, context.before, "{};"), context.before, "typedef");
    /* A pointer to a function, `(*name)(`. */
    if (follows(context, "(*"))
        return *context.after == ')';
    return is_enumerator(context);
}

/* The `props` of `props[i].` and the `current()` of `current()->`, which end at `at`. */
static const char *object_before(struct arena *arena, const char *floor, const char *at)
{
    at = blanks_start(floor, at);
    const char *end = at;
    char close = '\0';
    if (at > floor && is_one_of(at[-1], "])"))
        close = at[-1];

    /* Step back over a subscript or an argument list, to its opening bracket. */
    const char open = close == ']' ? '[' : '(';
    for (uint32_t depth = 0; close && at > floor;) {
        at--;
        if (*at == close)
            depth++;
        else if (*at == open)
            depth--;
        if (depth == 0)
            break;
    }

    struct slice name = name_before(floor, at);
    const bool dereferenced = close == ')' && at[1] == '*';
    if (dereferenced)
        name = name_before(floor, end - 1);
    if (!name.length)
        return NULL;
    return arena_printf(arena, "%.*s%s", (int)name.length, name.text, close == ')' && !dereferenced ? "()" : "");
}

/* What a type that ends at `at` declares: `prop` for `const &prop` and for `> prop`, `current()` for `*current(`. */
static const char *variable_after(struct arena *arena, const char *at)
{
    struct slice name;
    do {
        while (is_blank(*at) || is_one_of(*at, "*&>"))
            at++;
        name = slice_between(at, name_end(at));
        at = slice_end(name);
    } while (slice_is(name, "const"));

    if (!name.length)
        return NULL;
    return arena_printf(arena, "%.*s%s", (int)name.length, name.text, *blanks_end(slice_end(name)) == '(' ? "()" : "");
}

/* The count is unknown after a comma inside <>, which may or may not separate arguments, and after a pack, which may
 * stand for any number. */
static uint32_t count_arguments(const char *open)
{
    if (*open != '(')
        return ARGUMENTS_UNKNOWN;

    uint32_t depth = 0, commas = 0;
    bool in_angles = false;
    for (const char *at = open; *at && at < open + STATEMENT_LIMIT; at++) {
        if (is_one_of(*at, "([{")) {
            depth++;
            continue;
        }
        if (is_one_of(*at, ")]}")) {
            depth--;
            if (depth == 0)
                return blanks_end(open + 1) == at ? 0 : commas + 1;
            continue;
        }
        if (depth > 1)
            continue;

        if (is_one_of(*at, "<>"))
            in_angles = *at == '<';
        else if ((*at == ',' && in_angles) || strncmp(at, "...", 3) == 0 || strncmp(at, "__VA_ARGS__", 11) == 0)
            break;
        else if (*at == ',')
            commas++;
    }
    return ARGUMENTS_UNKNOWN;
}

static bool declares_template_variable(const char *open)
{
    if (*open != '<' || !name_after(open + 1).length)
        return false;

    const char *close = open + 1;
    while (close < open + TEMPLATE_LIMIT && (is_name_part(*close) || is_blank(*close) || is_one_of(*close, ",:")))
        close++;
    if (*close != '>')
        return false;

    const struct slice name = name_after(close + 1);
    return name.length && is_one_of(*blanks_end(slice_end(name)), ";,[()");
}

void usage_read(struct arena *arena, const struct word *word, const char *floor, struct slice name,
                struct mention *mention)
{
    if (name.text - floor > STATEMENT_LIMIT)
        floor = name.text - STATEMENT_LIMIT;

    const struct name_context context = {floor, blanks_start(floor, name.text), blanks_end(slice_end(name))};
    mention->arguments = ARGUMENTS_UNKNOWN;
    if (follows(context, ".") || follows(context, "->")) {
        mention->usage = USAGE_MEMBER;
        mention->variable = object_before(arena, floor, context.before - (follows(context, ".") ? 1 : 2));
        return;
    }

    if (follows(context, "::") && context.before - 2 > floor &&
        (is_name_part(context.before[-3]) || context.before[-3] == '>')) {
        const struct slice qualifier = name_before(floor, context.before - 2);
        mention->usage = USAGE_QUALIFIED;
        mention->variable = arena_strndup(arena, qualifier.text, qualifier.length);
        return;
    }

    if (is_declared(context))
        mention->usage = USAGE_DECLARED;
    if (word->owns_fields)
        mention->variable = variable_after(arena, context.after);

    LIST_EACH(const struct api_fact *const, fact, word->facts) {
        if ((*fact)->kind == API_CALL)
            mention->arguments = count_arguments(context.after);
        if ((*fact)->kind != API_TEMPLATE)
            continue;

        /* Only a type of that name shadows the template; a variable does not. */
        static const char *const type_keywords[] = {"class", "struct", "using", NULL};
        mention->usage = slice_among(name_before(floor, context.before), type_keywords) ? USAGE_DECLARED : USAGE_PLAIN;
        mention->template_variable = declares_template_variable(context.after);
    }
}
