/* Walks blanked code from directive to directive. */
#include "gpucompat/base/file.h"
#include "source.h"

enum {
    BODY_LIMIT = 2048 /* bytes of a macro that a condition can use */
};

struct outline_walker {
    struct arena *arena;
    const struct vocabulary *vocabulary;
    const char *text, *end;
    struct outline outline;
    branch_id branch;
    struct slice ifndef_name; /* the NAME of an `#ifndef NAME` that was the last directive */
    branch_id guard;          /* an open branch that is an include guard if it ends the file */
    const char *counted;      /* lines are counted only as far as the last mention */
    uint32_t line, block;
};

static const char *copy_slice(const struct outline_walker *walker, struct slice slice)
{
    return arena_strndup(walker->arena, slice.text, slice.length);
}

static uint32_t offset_of(const struct outline_walker *walker, const char *at)
{
    return (uint32_t)(at - walker->text);
}

static uint32_t count_byte(const char *at, const char *end, char byte)
{
    uint32_t count = 0;
    at = memchr(at, byte, (size_t)(end - at));
    while (at) {
        count++;
        at = memchr(at + 1, byte, (size_t)(end - at - 1));
    }
    return count;
}

static void count_lines(struct outline_walker *walker, const char *end)
{
    walker->line += count_byte(walker->counted, end, SOFT_NEWLINE);

    const char *newline = memchr(walker->counted, '\n', (size_t)(end - walker->counted));
    while (newline) {
        walker->line++;
        if (newline[1] == '}')
            walker->block++;
        newline = memchr(newline + 1, '\n', (size_t)(end - newline - 1));
    }
    walker->counted = end;
}

/* NULL if `name`, which stands for the code at `at`, is not in the vocabulary. */
static struct mention *add_mention(struct outline_walker *walker, struct slice name, const char *at,
                                   enum name_usage usage)
{
    const word_id word = map_get(&walker->vocabulary->ids, name.text, name.length);
    if (word == MAP_MISSING)
        return NULL;

    count_lines(walker, at);
    mention_list *mentions = &walker->outline.mentions;
    LIST_PUSH(walker->arena, *mentions) = (struct mention){
        .word = word, .usage = usage, .branch = walker->branch, .line = walker->line, .block = walker->block};
    return &mentions->items[mentions->count - 1];
}

/* The hot loop: it tests each position against the filter, which costs less than finding where names start. Four
 * positions are combined with | and not ||, so that they take one branch. */
static const char *next_candidate(const bool *filter, const char *at, const char *last)
{
    for (; at + 3 <= last; at += 4)
        if (filter[word_prefix_hash(at)] | filter[word_prefix_hash(at + 1)] | filter[word_prefix_hash(at + 2)] |
            filter[word_prefix_hash(at + 3)])
            break;

    while (at <= last && !filter[word_prefix_hash(at)])
        at++;
    return at;
}

/* The code must be followed by a NUL. */
static void find_words(struct outline_walker *walker, struct slice code, enum name_usage usage, const char *macro)
{
    if (code.length < WORD_PREFIX)
        return;

    const char *last = slice_end(code) - WORD_PREFIX;
    const char *at = code.text;
    for (;;) {
        at = next_candidate(walker->vocabulary->filter, at, last);
        if (at > last)
            return;

        const struct slice name = slice_between(at, name_end(at));
        struct mention *mention = NULL;
        if (at == code.text || !is_name_part(at[-1]))
            mention = add_mention(walker, name, at, usage);
        if (mention && usage == USAGE_PLAIN) {
            mention->macro = macro;
            usage_read(walker->arena, &walker->vocabulary->words.items[mention->word], code.text, name, mention);
        }
        at += name.length ? name.length : 1;
    }
}

static void close_branch(struct outline_walker *walker, const char *at)
{
    struct conditional_branch *branch = &walker->outline.branches.items[walker->branch];
    branch->end = offset_of(walker, at);
    walker->branch = branch->parent;
}

/* The NAME of `!defined(NAME)`, if that is the whole condition. */
static struct slice lone_undefined_name(const char *condition)
{
    const char *at = blanks_end(condition);
    if (*at != '!' || !slice_is(name_after(at + 1), "defined"))
        return (struct slice){0};

    at = blanks_end(slice_end(name_after(at + 1)));
    if (*at == '(')
        at++;
    const struct slice name = name_after(at);

    at = blanks_end(slice_end(name));
    if (*at == ')')
        at++;
    return *blanks_end(at) ? (struct slice){0} : name;
}

/* `test` is what follows "if" or "elif" in the directive's name; its text is NULL for #else. */
static void open_branch(struct outline_walker *walker, struct slice test, struct slice rest, bool continues)
{
    if (continues && walker->branch == WHOLE_FILE)
        return;

    struct conditional_branch branch = {.start = offset_of(walker, rest.text), .end = UINT32_MAX};
    if (continues) {
        branch.previous = walker->branch;
        close_branch(walker, rest.text);
    }
    branch.parent = walker->branch;
    branch.first = continues ? walker->outline.branches.items[branch.previous].first : walker->outline.branches.count;

    if (test.length) {
        /* #ifdef X and #ifndef X are kept as the conditions that they stand for. */
        const struct slice name = name_after(rest.text);
        char *condition = arena_alloc(walker->arena, sizeof "!defined " + name.length, 1);
        memcpy(stpcpy(condition, *test.text == 'n' ? "!defined " : "defined "), name.text, name.length);
        branch.condition = condition;
    } else if (test.text) {
        branch.condition = copy_slice(walker, rest);
    }

    if (branch.condition && !continues)
        walker->ifndef_name = lone_undefined_name(branch.condition);
    find_words(walker, rest, USAGE_TESTED, NULL);
    walker->branch = walker->outline.branches.count;
    LIST_PUSH(walker->arena, walker->outline.branches) = branch;
}

static void end_conditional(struct outline_walker *walker, struct slice rest)
{
    if (walker->branch == WHOLE_FILE)
        return;

    const char *next = slice_end(rest) < walker->end ? slice_end(rest) + 1 : walker->end;
    if (walker->branch == walker->guard && blanks_end(next) == walker->end)
        walker->outline.branches.items[walker->guard].condition = NULL;
    close_branch(walker, rest.text);
}

static void add_definition(struct outline_walker *walker, struct slice rest, bool defines, struct slice ifndef_name)
{
    const struct slice name = name_after(rest.text);
    if (!name.length)
        return;

    const char *start = blanks_end(slice_end(name));
    const struct slice body = slice_between(start, blanks_start(start, slice_end(rest)));
    const char *body_text = NULL;
    if (defines && body.length > BODY_LIMIT)
        body_text = "#"; /* no expression, so a condition that uses it is doubtful */
    else if (defines)
        body_text = copy_slice(walker, body);

    const struct definition definition = {.name = copy_slice(walker, name),
                                          .body = body_text,
                                          .offset = offset_of(walker, name.text),
                                          .branch = walker->branch,
                                          .has_parameters = *slice_end(name) == '(',
                                          .is_default = defines && slice_equal(name, ifndef_name)};
    LIST_PUSH(walker->arena, walker->outline.definitions) = definition;

    /* Copies of a header share its include guard, and must not turn each other off. */
    struct conditional_branch *branch = &walker->outline.branches.items[walker->branch];
    if (definition.is_default && !body.length)
        branch->condition = NULL;
    else if (definition.is_default && branch->parent == WHOLE_FILE)
        walker->guard = walker->branch;

    if (!defines)
        return;
    if (definition.has_parameters)
        start = strchrnul(start, ')');
    add_mention(walker, name, name.text, USAGE_DEFINED);
    find_words(walker, slice_between(start, slice_end(rest)), USAGE_PLAIN, definition.name);
}

static void add_inclusion(struct outline_walker *walker, struct slice rest)
{
    const struct slice name = header_after(rest.text);
    if (!name.length)
        return;

    LIST_PUSH(walker->arena, walker->outline.inclusions) =
        (struct inclusion){.name = copy_slice(walker, name), .branch = walker->branch};
    add_mention(walker, name, name.text, USAGE_INCLUDED);
}

/* The line after its #, followed by a NUL. */
static void read_directive(struct outline_walker *walker, const char *line, const char *end)
{
    const struct slice name = name_after(line), rest = slice_between(slice_end(name), end);
    const struct slice ifndef_name = walker->ifndef_name;
    walker->ifndef_name = (struct slice){0};

    if (slice_is(name, "define") || slice_is(name, "undef"))
        add_definition(walker, rest, *name.text == 'd', ifndef_name);
    else if (slice_is(name, "include") || slice_is(name, "include_next"))
        add_inclusion(walker, rest);
    else if (slice_is(name, "endif"))
        end_conditional(walker, rest);
    else if (slice_is(name, "else"))
        open_branch(walker, (struct slice){0}, rest, true);
    else if (slice_is(name, "if") || slice_is(name, "ifdef") || slice_is(name, "ifndef"))
        open_branch(walker, slice_between(name.text + 2, rest.text), rest, false);
    else if (slice_is(name, "elif") || slice_is(name, "elifdef") || slice_is(name, "elifndef"))
        open_branch(walker, slice_between(name.text + 4, rest.text), rest, true);
}

/* The next # that starts a line, or the end. `at` is the start of the text or a newline. */
static char *next_directive(char *at)
{
    const char *floor = at;
    for (at = strchrnul(at, '#'); *at; at = strchrnul(at + 1, '#')) {
        const char *start = at;
        while (start > floor && is_blank(start[-1]) && start[-1] != '\n')
            start--;
        if (start == floor || start[-1] == '\n')
            break;
    }
    return at;
}

struct outline outline_read(struct arena *arena, const struct vocabulary *vocabulary, const char *path, char *text)
{
    struct outline_walker walker = {
        .arena = arena, .vocabulary = vocabulary, .text = text, .end = text + strlen(text), .counted = text, .line = 1};
    LIST_PUSH(arena, walker.outline.branches) = (struct conditional_branch){.end = UINT32_MAX};

    const char *extension = strrchr(path_name(path), '.');
    if (extension)
        add_mention(&walker, slice_of(extension), text, USAGE_TESTED);

    source_blank(text);
    for (char *at = text; at < walker.end;) {
        char *hash = next_directive(at);
        *hash = '\0';
        find_words(&walker, slice_between(at, hash), USAGE_PLAIN, NULL);
        if (hash == walker.end)
            break;

        at = strchrnul(hash + 1, '\n');
        const char newline = *at;
        *at = '\0';
        read_directive(&walker, hash + 1, at);
        *at = newline;
    }
    return walker.outline;
}
