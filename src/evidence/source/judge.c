#include "judge.h"
#include "gpucompat/base/text.h"

enum {
    WRAPPER_DEPTH_LIMIT = 4, /* macros between a name and the code that uses it */
    CLAIM_LIMIT = 64,        /* headers that are asked whether they supply a name */
    RIVAL_DEPTH_LIMIT = 32,  /* conditionals between a variable's declaration and its use */
};

struct header_claim {
    source_id source;
    enum chance chance;
};

/* The chance that the project gives a word a meaning of its own. */
struct claim {
    LIST(struct header_claim) headers;
    enum chance here; /* in the file being judged */
    bool anywhere;
};

/* What the project does with one word. */
struct word_state {
    struct claim declared, defined;
    bool included, mentioned; /* anywhere */
    bool mentioned_here;      /* in the file being judged */
};

/* A variable or function whose type owns fields. */
struct variable {
    source_id source;
    struct mention declaration;
};

struct judge {
    struct arena *arena;
    struct source_tree *tree;
    struct guards *guards;
    struct target target;
    struct word_state *words;
    struct map variable_ids; /* by name: the declaration seen last */
    LIST(struct variable) variables;
    use_list uses;
};

static const struct word *word_of(const struct source_tree *tree, word_id id)
{
    return &tree->vocabulary->words.items[id];
}

static bool fits_usage(const struct api_fact *fact, const struct mention *mention)
{
    const bool named = mention->usage == USAGE_QUALIFIED
                           ? text_listed(fact->namespaces, mention->variable)
                           : mention->usage == USAGE_PLAIN && (fact->context.count || !fact->namespaces.count);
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

static bool is_suspect(struct target target, const struct api_fact *fact, const struct mention *mention)
{
    return fact->toolkit == target.toolkit && !api_fact_exists(fact, target.release) && fits_usage(fact, mention);
}

static bool has_suspects(const struct source_tree *tree, struct target target)
{
    LIST_EACH(const struct source, source, tree->sources)
        LIST_EACH(const struct mention, mention, source->outline.mentions)
            LIST_EACH(const struct api_fact *const, fact, word_of(tree, mention->word)->facts)
                if (is_suspect(target, *fact, mention))
                    return true;
    return false;
}

static bool is_compiled(const struct judge *judge, source_id source, const struct mention *mention)
{
    return guards_reach(judge->guards, source, mention->branch).holds != CHANCE_NONE;
}

static void add_claim(const struct judge *judge, source_id source, branch_id branch, struct claim *claim)
{
    const struct truth reach = guards_reach(judge->guards, source, branch);
    if (reach.holds == CHANCE_NONE)
        return;
    /* A stand-in under a version guard is meant for this very target. One under an option may be for another vendor. */
    const bool sure = reach.fails == CHANCE_NONE || (reach.versioned && reach.holds == CHANCE_REAL);
    const enum chance chance = sure ? CHANCE_REAL : CHANCE_DOUBTFUL;
    claim->anywhere = true;
    claim->here = chance_max(claim->here, chance);
}

/* Is `later` in an #else or #elif of a conditional that holds `earlier`? */
static bool are_rivals(const struct source *file, branch_id earlier, branch_id later)
{
    const struct branch *branches = file->outline.branches.items;
    for (uint32_t depth = 0; later > earlier && depth < RIVAL_DEPTH_LIMIT; depth++, later = branches[later].parent)
        if (branches[later].first <= earlier)
            return true;
    return false;
}

static const struct variable *find_variable(const struct judge *judge, const char *name)
{
    const uint32_t id = name ? map_get(&judge->variable_ids, name, strlen(name)) : MAP_MISSING;
    return id < judge->variables.count ? &judge->variables.items[id] : NULL;
}

static bool is_rival_of(const struct judge *judge, const struct variable *variable, source_id source, branch_id branch)
{
    return variable && variable->source == source &&
           are_rivals(&judge->tree->sources.items[source], variable->declaration.branch, branch);
}

static void add_variable(struct judge *judge, source_id source, const struct mention *mention)
{
    const struct word *type = word_of(judge->tree, mention->word);
    if (!type->owns_fields || mention->usage != USAGE_PLAIN || !mention->variable ||
        !is_compiled(judge, source, mention))
        return;
    /* Of one declaration for each vendor, the target's is the one that the code after them sees. */
    if (type->toolkit != judge->target.toolkit &&
        is_rival_of(judge, find_variable(judge, mention->variable), source, mention->branch))
        return;
    *map_slot(&judge->variable_ids, mention->variable, strlen(mention->variable)) = judge->variables.count;
    LIST_PUSH(judge->arena, judge->variables) = (struct variable){source, *mention};
}

/* Records what a file declares, defines and includes. */
static void enter_file(struct judge *judge, source_id source)
{
    LIST_EACH(const struct mention, mention, judge->tree->sources.items[source].outline.mentions) {
        struct word_state *state = &judge->words[mention->word];
        state->mentioned = state->mentioned_here = true;
        if (mention->usage == USAGE_DECLARED)
            add_claim(judge, source, mention->branch, &state->declared);
        else if (mention->usage == USAGE_DEFINED)
            add_claim(judge, source, mention->branch, &state->defined);
        else if (mention->usage == USAGE_INCLUDED)
            state->included |= is_compiled(judge, source, mention);
    }
}

static void keep_claim(struct arena *arena, source_id source, struct claim *claim)
{
    if (claim->here != CHANCE_NONE && claim->headers.count <= CLAIM_LIMIT)
        LIST_PUSH(arena, claim->headers) = (struct header_claim){source, claim->here};
    claim->here = CHANCE_NONE;
}

/* Remembers what a header supplies, for the files that include it. */
static void keep_claims(struct judge *judge, source_id source)
{
    const struct source *file = &judge->tree->sources.items[source];
    if (!file->is_header && !file->includers.count)
        return;
    LIST_EACH(const struct mention, mention, file->outline.mentions) {
        keep_claim(judge->arena, source, &judge->words[mention->word].declared);
        keep_claim(judge->arena, source, &judge->words[mention->word].defined);
    }
}

static void leave_file(struct judge *judge, source_id source)
{
    LIST_EACH(const struct mention, mention, judge->tree->sources.items[source].outline.mentions) {
        struct word_state *state = &judge->words[mention->word];
        state->mentioned_here = false;
        state->declared.here = state->defined.here = CHANCE_NONE;
    }
}

static bool mentions_any(const struct judge *judge, word_id_list words, bool or_includes_anywhere)
{
    LIST_EACH(const word_id, word, words)
        if (judge->words[*word].mentioned_here || (or_includes_anywhere && judge->words[*word].included))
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
static enum chance owner_chance(const struct judge *judge, const struct use *use)
{
    const struct variable *variable = find_variable(judge, use->mention.variable);
    const bool has_namesake = judge->words[use->mention.word].declared.anywhere;
    if (!variable) {
        LIST_EACH(const word_id, owner, use->fact->owners)
            if (has_namesake ? judge->words[*owner].mentioned_here : judge->words[*owner].mentioned)
                return CHANCE_DOUBTFUL;
        return CHANCE_NONE;
    }
    const struct mention *declaration = &variable->declaration;
    if (!is_owner(use->fact, declaration->word) || is_rival_of(judge, variable, use->source, use->mention.branch))
        return CHANCE_NONE;
    if (text_ends_with(declaration->variable, "()"))
        return CHANCE_REAL;
    const bool precedes = variable->source == use->source && declaration->line <= use->mention.line;
    return precedes && (declaration->block == use->mention.block || !has_namesake) ? CHANCE_REAL : CHANCE_DOUBTFUL;
}

/* A header that `user` does not include may still come before it: through the includer of `user`, or by -include. */
static enum chance claim_chance(const struct judge *judge, source_id user, const struct claim *claim)
{
    const struct source *sources = judge->tree->sources.items;
    enum chance best = chance_max(claim->here, claim->headers.count > CLAIM_LIMIT ? CHANCE_DOUBTFUL : CHANCE_NONE);
    LIST_EACH(const struct header_claim, header, claim->headers) {
        const enum answer includes = guards_includes(judge->guards, user, header->source);
        if (includes == ANSWER_YES)
            best = chance_max(best, header->chance);
        else if (includes == ANSWER_UNKNOWN || sources[user].is_header || !sources[header->source].includers.count)
            best = chance_max(best, CHANCE_DOUBTFUL);
    }
    return best;
}

/* The chance that the name means something of the project's own at this use. */
static enum chance own_chance(const struct judge *judge, const struct use *use)
{
    const char *name = word_of(judge->tree, use->mention.word)->text;
    const struct word_state *state = &judge->words[use->mention.word];
    if (use->fact->kind == API_HEADER)
        return source_tree_headers(judge->tree, slice_of(name)).count ? CHANCE_REAL : CHANCE_NONE;
    const enum chance defined = claim_chance(judge, use->source, &state->defined);
    if (use->fact->kind == API_FIELD)
        return defined;
    return chance_max(defined, claim_chance(judge, use->source, &state->declared));
}

static void judge_use(struct judge *judge, struct use use)
{
    const struct api_fact *fact = use.fact;
    const bool needs_context = fact->context.count && use.mention.usage != USAGE_QUALIFIED;
    if ((needs_context && !mentions_any(judge, fact->context, false)) || mentions_any(judge, fact->unless, true))
        return;
    const struct truth reach = guards_reach(judge->guards, use.source, use.mention.branch);
    if (reach.holds == CHANCE_NONE)
        return;
    const enum chance owner = fact->kind == API_FIELD ? owner_chance(judge, &use) : CHANCE_REAL;
    const enum chance own = own_chance(judge, &use);
    if (owner == CHANCE_NONE || own == CHANCE_REAL)
        return;
    use.cause = reach.cause;
    use.doubt = fact->kind == API_MACRO          ? DOUBT_ONLY_TESTED
                : owner == CHANCE_DOUBTFUL       ? DOUBT_OBJECT
                : own == CHANCE_DOUBTFUL         ? DOUBT_OWN_NAME
                : reach.holds == CHANCE_DOUBTFUL ? DOUBT_GUARD
                : fact->doubtful                 ? DOUBT_FACT
                : use.mention.macro              ? DOUBT_UNUSED_MACRO
                                                 : DOUBT_NONE;
    LIST_PUSH(judge->arena, judge->uses) = use;
}

static void judge_file(struct judge *judge, source_id source)
{
    enter_file(judge, source);
    LIST_EACH(const struct mention, mention, judge->tree->sources.items[source].outline.mentions) {
        add_variable(judge, source, mention);
        LIST_EACH(const struct api_fact *const, fact, word_of(judge->tree, mention->word)->facts)
            if (is_suspect(judge->target, *fact, mention))
                judge_use(judge, (struct use){.fact = *fact, .source = source, .mention = *mention});
    }
    leave_file(judge, source);
}

/* The macros that wrap a use, and those that wrap them. A macro's value is 1 once compiled code is known to use it. */
struct wrappers {
    struct map used;
    string_list fresh; /* not looked for yet */
};

static uint32_t *wrapper_slot(struct arena *arena, struct wrappers *wrappers, const char *macro)
{
    uint32_t *used = map_slot(&wrappers->used, macro, strlen(macro));
    if (*used == MAP_MISSING) {
        *used = 0;
        LIST_PUSH(arena, wrappers->fresh) = macro;
    }
    return used;
}

static void mark_used_wrappers(const struct judge *judge, struct wrappers *wrappers)
{
    for (source_id source = 0; source < judge->tree->sources.count; source++) {
        LIST_EACH(const struct mention, mention, judge->tree->sources.items[source].outline.mentions) {
            const char *name = word_of(judge->tree, mention->word)->text;
            if (mention->usage == USAGE_DEFINED || mention->usage == USAGE_TESTED ||
                map_get(&wrappers->used, name, strlen(name)) != 0 ||
                guards_reach(judge->guards, source, mention->branch).holds != CHANCE_REAL)
                continue;
            if (!mention->macro || *wrapper_slot(judge->arena, wrappers, mention->macro))
                *wrapper_slot(judge->arena, wrappers, name) = 1;
        }
    }
}

/* A name in a macro's body breaks nothing until the macro is used. */
static void follow_wrappers(struct judge *judge)
{
    struct wrappers wrappers = {.used.arena = judge->arena};
    LIST_EACH(const struct use, use, judge->uses)
        if (use->doubt == DOUBT_UNUSED_MACRO)
            wrapper_slot(judge->arena, &wrappers, use->mention.macro);
    /* Each level takes one round to be found, and one more for its use to pass inwards. */
    for (uint32_t round = 0; wrappers.used.count && round < 2 * WRAPPER_DEPTH_LIMIT; round++) {
        if (wrappers.fresh.count && round < WRAPPER_DEPTH_LIMIT)
            source_tree_watch(judge->tree, wrappers.fresh);
        wrappers.fresh.count = 0;
        mark_used_wrappers(judge, &wrappers);
    }
    LIST_EACH(struct use, use, judge->uses)
        if (use->doubt == DOUBT_UNUSED_MACRO && *wrapper_slot(judge->arena, &wrappers, use->mention.macro))
            use->doubt = DOUBT_NONE;
}

use_list uses_find(struct arena *arena, const struct api_facts *facts, struct source_tree *tree, struct target target)
{
    if (!has_suspects(tree, target))
        return (use_list){0};
    source_tree_link(tree);
    struct arena scratch = {0};
    struct judge judge = {.arena = arena,
                          .tree = tree,
                          .guards = guards_start(arena, &scratch, facts, tree, target),
                          .target = target,
                          .words = ARENA_NEW(arena, struct word_state, tree->vocabulary->words.count),
                          .variable_ids.arena = arena};
    /* A first pass learns what the headers declare, whatever their order. */
    for (source_id source = 0; source < tree->sources.count; source++) {
        enter_file(&judge, source);
        LIST_EACH(const struct mention, mention, tree->sources.items[source].outline.mentions)
            add_variable(&judge, source, mention);
        keep_claims(&judge, source);
        leave_file(&judge, source);
    }
    for (source_id source = 0; source < tree->sources.count; source++)
        judge_file(&judge, source);
    follow_wrappers(&judge);
    arena_free(&scratch);
    return judge.uses;
}
