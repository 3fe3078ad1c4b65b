#include "judge.h"
#include "gpucompat/base/text.h"

enum {
    WRAPPER_DEPTH_LIMIT = 4,     /* macros between a name and the code that uses it */
    SHADOWING_HEADER_LIMIT = 64, /* headers that are asked whether they supply a name */
    BRANCH_DEPTH_LIMIT = 32,     /* conditionals between a variable's declaration and its use */
};

struct header_shadowing {
    source_id source;
    enum chance chance;
};

/* The chance that the project shadows a word, by giving it a meaning of its own. */
struct shadowing {
    LIST(struct header_shadowing) headers;
    enum chance here; /* in the file being judged */
    bool anywhere;
};

/* What the project does with one word. */
struct word_state {
    struct shadowing declared, defined;
    bool included, mentioned; /* anywhere */
    bool mentioned_here;      /* in the file being judged */
};

/* A variable or function whose type owns fields. */
struct typed_variable {
    source_id source;
    struct mention declaration;
};

struct use_finder {
    struct arena *arena;
    struct source_tree *tree;
    struct guards *guards;
    struct toolkit_target target;
    struct word_state *words;
    struct map variable_ids; /* by name: the declaration seen last */
    LIST(struct typed_variable) variables;
    use_list uses;
};

static const struct word *word_of(const struct source_tree *tree, word_id id)
{
    return &tree->vocabulary->words.items[id];
}

static bool fits_usage(const struct api_fact *fact, const struct mention *mention)
{
    bool named = false;
    if (mention->usage == USAGE_QUALIFIED)
        named = text_listed(fact->namespaces, mention->variable);
    else if (mention->usage == USAGE_PLAIN)
        named = fact->context.count || !fact->namespaces.count;

    switch (fact->kind) {
    case API_HEADER:
        return mention->usage == USAGE_INCLUDED;
    case API_FIELD:
        return mention->usage == USAGE_MEMBER;
    case API_MACRO:
        return mention->usage == USAGE_TESTED;
    case API_CALL:
        return named && mention->arguments == fact->arguments;
    case API_TEMPLATE:
        return mention->usage == USAGE_PLAIN && mention->template_variable;
    default:
        return named;
    }
}

static bool is_suspect(struct toolkit_target target, const struct api_fact *fact, const struct mention *mention)
{
    return fact->toolkit == target.toolkit && !api_fact_exists(fact, target.release) && fits_usage(fact, mention);
}

static bool has_suspects(const struct source_tree *tree, struct toolkit_target target)
{
    LIST_EACH(const struct source, source, tree->sources)
        LIST_EACH(const struct mention, mention, source->outline.mentions)
            LIST_EACH(const struct api_fact *const, fact, word_of(tree, mention->word)->facts)
                if (is_suspect(target, *fact, mention))
                    return true;
    return false;
}

static bool is_compiled(const struct use_finder *finder, source_id source, const struct mention *mention)
{
    return guards_reach(finder->guards, source, mention->branch).holds != CHANCE_NONE;
}

static void add_shadowing(const struct use_finder *finder, source_id source, branch_id branch,
                          struct shadowing *shadowing)
{
    const struct truth reach = guards_reach(finder->guards, source, branch);
    if (reach.holds == CHANCE_NONE)
        return;

    /* A stand-in under a version guard is meant for this very target. One under an option may be for another vendor. */
    const bool sure = reach.fails == CHANCE_NONE || (reach.versioned && reach.holds == CHANCE_REAL);
    const enum chance chance = sure ? CHANCE_REAL : CHANCE_DOUBTFUL;
    shadowing->anywhere = true;
    shadowing->here = chance_max(shadowing->here, chance);
}

/* Is `later` in an #else or #elif of a conditional that holds `earlier`? */
static bool are_exclusive(const struct source *file, branch_id earlier, branch_id later)
{
    const struct conditional_branch *branches = file->outline.branches.items;
    for (uint32_t depth = 0; later > earlier && depth < BRANCH_DEPTH_LIMIT; depth++) {
        if (branches[later].first <= earlier)
            return true;
        later = branches[later].parent;
    }
    return false;
}

static const struct typed_variable *find_variable(const struct use_finder *finder, const char *name)
{
    const uint32_t id = name ? map_get(&finder->variable_ids, name, strlen(name)) : MAP_MISSING;
    return id < finder->variables.count ? &finder->variables.items[id] : NULL;
}

static bool is_in_other_branch(const struct use_finder *finder, const struct typed_variable *variable, source_id source,
                               branch_id branch)
{
    return variable && variable->source == source &&
           are_exclusive(&finder->tree->sources.items[source], variable->declaration.branch, branch);
}

static void add_variable(struct use_finder *finder, source_id source, const struct mention *mention)
{
    const struct word *type = word_of(finder->tree, mention->word);
    if (!type->owns_fields || mention->usage != USAGE_PLAIN || !mention->variable)
        return;
    if (!is_compiled(finder, source, mention))
        return;

    /* If each vendor's branch declares the variable, the code after them sees the target's declaration. */
    if (type->toolkit != finder->target.toolkit &&
        is_in_other_branch(finder, find_variable(finder, mention->variable), source, mention->branch))
        return;

    *map_slot(&finder->variable_ids, mention->variable, strlen(mention->variable)) = finder->variables.count;
    LIST_PUSH(finder->arena, finder->variables) = (struct typed_variable){source, *mention};
}

/* Records what a file declares, defines and includes. */
static void enter_file(struct use_finder *finder, source_id source)
{
    LIST_EACH(const struct mention, mention, finder->tree->sources.items[source].outline.mentions) {
        struct word_state *state = &finder->words[mention->word];
        state->mentioned = state->mentioned_here = true;
        if (mention->usage == USAGE_DECLARED)
            add_shadowing(finder, source, mention->branch, &state->declared);
        else if (mention->usage == USAGE_DEFINED)
            add_shadowing(finder, source, mention->branch, &state->defined);
        else if (mention->usage == USAGE_INCLUDED)
            state->included |= is_compiled(finder, source, mention);
    }
}

static void keep_shadowing(struct arena *arena, source_id source, struct shadowing *shadowing)
{
    if (shadowing->here != CHANCE_NONE && shadowing->headers.count <= SHADOWING_HEADER_LIMIT)
        LIST_PUSH(arena, shadowing->headers) = (struct header_shadowing){source, shadowing->here};
    shadowing->here = CHANCE_NONE;
}

/* Remembers what a header supplies, for the files that include it. */
static void keep_header_shadowing(struct use_finder *finder, source_id source)
{
    const struct source *file = &finder->tree->sources.items[source];
    if (!file->is_header && !file->includers.count)
        return;

    LIST_EACH(const struct mention, mention, file->outline.mentions) {
        keep_shadowing(finder->arena, source, &finder->words[mention->word].declared);
        keep_shadowing(finder->arena, source, &finder->words[mention->word].defined);
    }
}

static void leave_file(struct use_finder *finder, source_id source)
{
    LIST_EACH(const struct mention, mention, finder->tree->sources.items[source].outline.mentions) {
        struct word_state *state = &finder->words[mention->word];
        state->mentioned_here = false;
        state->declared.here = state->defined.here = CHANCE_NONE;
    }
}

static bool mentions_any(const struct use_finder *finder, word_id_list words, bool or_includes_anywhere)
{
    LIST_EACH(const word_id, word, words)
        if (finder->words[*word].mentioned_here || (or_includes_anywhere && finder->words[*word].included))
            return true;
    return false;
}

static bool is_owner(const struct api_fact *fact, word_id type)
{
    LIST_EACH(const word_id, owner, fact->owners)
        if (*owner == type)
            return true;
    return false;
}

/* The chance that the object of a member has one of the fact's types. */
static enum chance owner_chance(const struct use_finder *finder, const struct api_use *use)
{
    const struct typed_variable *variable = find_variable(finder, use->mention.variable);
    const bool declared_by_project = finder->words[use->mention.word].declared.anywhere;
    if (!variable) {
        LIST_EACH(const word_id, owner, use->fact->owners)
            if (declared_by_project ? finder->words[*owner].mentioned_here : finder->words[*owner].mentioned)
                return CHANCE_DOUBTFUL;
        return CHANCE_NONE;
    }

    const struct mention *declaration = &variable->declaration;
    if (!is_owner(use->fact, declaration->word) ||
        is_in_other_branch(finder, variable, use->source, use->mention.branch))
        return CHANCE_NONE;
    if (text_ends_with(declaration->variable, "()"))
        return CHANCE_REAL;

    const bool precedes = variable->source == use->source && declaration->line <= use->mention.line;
    if (precedes && (declaration->block == use->mention.block || !declared_by_project))
        return CHANCE_REAL;
    return CHANCE_DOUBTFUL;
}

/* A header that `user` does not include may still come before it: through the includer of `user`, or by -include. */
static enum chance shadowing_chance(const struct use_finder *finder, source_id user, const struct shadowing *shadowing)
{
    const struct source *sources = finder->tree->sources.items;
    enum chance best =
        chance_max(shadowing->here, shadowing->headers.count > SHADOWING_HEADER_LIMIT ? CHANCE_DOUBTFUL : CHANCE_NONE);
    LIST_EACH(const struct header_shadowing, header, shadowing->headers) {
        const enum answer includes = guards_includes(finder->guards, user, header->source);
        if (includes == ANSWER_YES)
            best = chance_max(best, header->chance);
        else if (includes == ANSWER_UNKNOWN || sources[user].is_header || !sources[header->source].includers.count)
            best = chance_max(best, CHANCE_DOUBTFUL);
    }
    return best;
}

/* The chance that the name means something of the project's own at this use. */
static enum chance own_chance(const struct use_finder *finder, const struct api_use *use)
{
    const char *name = word_of(finder->tree, use->mention.word)->text;
    const struct word_state *state = &finder->words[use->mention.word];
    if (use->fact->kind == API_HEADER)
        return source_tree_headers(finder->tree, slice_of(name)).count ? CHANCE_REAL : CHANCE_NONE;

    const enum chance defined = shadowing_chance(finder, use->source, &state->defined);
    if (use->fact->kind == API_FIELD)
        return defined;
    return chance_max(defined, shadowing_chance(finder, use->source, &state->declared));
}

static void check_use(struct use_finder *finder, struct api_use use)
{
    const struct api_fact *fact = use.fact;
    const bool needs_context = fact->context.count && use.mention.usage != USAGE_QUALIFIED;
    if ((needs_context && !mentions_any(finder, fact->context, false)) || mentions_any(finder, fact->unless, true))
        return;

    const struct truth reach = guards_reach(finder->guards, use.source, use.mention.branch);
    if (reach.holds == CHANCE_NONE)
        return;

    const enum chance owner = fact->kind == API_FIELD ? owner_chance(finder, &use) : CHANCE_REAL;
    const enum chance own = own_chance(finder, &use);
    if (owner == CHANCE_NONE || own == CHANCE_REAL)
        return;

    use.cause = reach.cause;
    if (fact->kind == API_MACRO)
        use.doubt = DOUBT_ONLY_TESTED;
    else if (owner == CHANCE_DOUBTFUL)
        use.doubt = DOUBT_OBJECT;
    else if (own == CHANCE_DOUBTFUL)
        use.doubt = DOUBT_OWN_NAME;
    else if (reach.holds == CHANCE_DOUBTFUL)
        use.doubt = DOUBT_GUARD;
    else if (fact->doubtful)
        use.doubt = DOUBT_FACT;
    else if (use.mention.macro)
        use.doubt = DOUBT_UNUSED_MACRO;
    else
        use.doubt = DOUBT_NONE;
    LIST_PUSH(finder->arena, finder->uses) = use;
}

static void check_file(struct use_finder *finder, source_id source)
{
    enter_file(finder, source);
    LIST_EACH(const struct mention, mention, finder->tree->sources.items[source].outline.mentions) {
        add_variable(finder, source, mention);
        LIST_EACH(const struct api_fact *const, fact, word_of(finder->tree, mention->word)->facts)
            if (is_suspect(finder->target, *fact, mention))
                check_use(finder, (struct api_use){.fact = *fact, .source = source, .mention = *mention});
    }
    leave_file(finder, source);
}

/* The macros that wrap a use, and those that wrap them. A macro's value is 1 once compiled code is known to use it. */
struct wrapper_macros {
    struct map used;
    string_list fresh; /* not looked for yet */
};

static uint32_t *wrapper_slot(struct arena *arena, struct wrapper_macros *wrappers, const char *macro)
{
    uint32_t *used = map_slot(&wrappers->used, macro, strlen(macro));
    if (*used == MAP_MISSING) {
        *used = 0;
        LIST_PUSH(arena, wrappers->fresh) = macro;
    }
    return used;
}

static void mark_used_wrappers(const struct use_finder *finder, struct wrapper_macros *wrappers)
{
    for (source_id source = 0; source < finder->tree->sources.count; source++) {
        LIST_EACH(const struct mention, mention, finder->tree->sources.items[source].outline.mentions) {
            if (mention->usage == USAGE_DEFINED || mention->usage == USAGE_TESTED)
                continue;
            const char *name = word_of(finder->tree, mention->word)->text;
            if (map_get(&wrappers->used, name, strlen(name)) != 0)
                continue; /* no wrapper, or one that is known to be used */
            if (guards_reach(finder->guards, source, mention->branch).holds != CHANCE_REAL)
                continue;

            /* A use in the body of another macro counts only once that macro is used. */
            bool used = true;
            if (mention->macro)
                used = *wrapper_slot(finder->arena, wrappers, mention->macro) != 0;
            if (used)
                *wrapper_slot(finder->arena, wrappers, name) = 1;
        }
    }
}

/* A name in a macro's body breaks nothing until the macro is used. */
static void follow_wrappers(struct use_finder *finder)
{
    struct wrapper_macros wrappers = {.used.arena = finder->arena};
    LIST_EACH(const struct api_use, use, finder->uses)
        if (use->doubt == DOUBT_UNUSED_MACRO)
            wrapper_slot(finder->arena, &wrappers, use->mention.macro);

    /* Each level takes one round to be found, and one more for its use to pass inwards. */
    for (uint32_t round = 0; wrappers.used.count && round < 2 * WRAPPER_DEPTH_LIMIT; round++) {
        if (wrappers.fresh.count && round < WRAPPER_DEPTH_LIMIT)
            source_tree_watch(finder->tree, wrappers.fresh);
        wrappers.fresh.count = 0;
        mark_used_wrappers(finder, &wrappers);
    }

    LIST_EACH(struct api_use, use, finder->uses)
        if (use->doubt == DOUBT_UNUSED_MACRO && *wrapper_slot(finder->arena, &wrappers, use->mention.macro))
            use->doubt = DOUBT_NONE;
}

use_list uses_find(struct arena *arena, const struct api_facts *facts, struct source_tree *tree,
                   struct toolkit_target target)
{
    if (!has_suspects(tree, target))
        return (use_list){0};

    source_tree_link(tree);
    struct arena scratch = {0};
    struct use_finder finder = {.arena = arena,
                                .tree = tree,
                                .guards = guards_start(arena, &scratch, facts, tree, target),
                                .target = target,
                                .words = ARENA_NEW(arena, struct word_state, tree->vocabulary->words.count),
                                .variable_ids.arena = arena};

    /* A first pass learns what the headers declare, whatever their order. */
    for (source_id source = 0; source < tree->sources.count; source++) {
        enter_file(&finder, source);
        LIST_EACH(const struct mention, mention, tree->sources.items[source].outline.mentions)
            add_variable(&finder, source, mention);
        keep_header_shadowing(&finder, source);
        leave_file(&finder, source);
    }

    for (source_id source = 0; source < tree->sources.count; source++)
        check_file(&finder, source);
    follow_wrappers(&finder);
    arena_free(&scratch);
    return finder.uses;
}
