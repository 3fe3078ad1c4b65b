#include "guard.h"

enum {
    EVALUATION_DEPTH_LIMIT = 48, /* conditions that wait for each other */
    DEFINITION_LIMIT = 4096,     /* of one macro, that are looked at for one use */
    BASE_WORK = 4 << 20,         /* allowed for any project, besides one step for each of its bytes */
};

enum evaluation_progress {
    PROGRESS_NONE,
    PROGRESS_STARTED,
    PROGRESS_DONE,
};

struct branch_state {
    enum evaluation_progress progress;
    struct truth taken;      /* if its conditional is reached */
    struct truth none_taken; /* neither it nor one before it is taken */
    struct truth reach;      /* if its file is compiled */
};

struct guards {
    struct arena *arena, *scratch;
    const struct api_facts *facts;
    const struct source_tree *tree;
    struct toolkit_target target;
    struct map vendor_ids;
    LIST(struct macro_meaning) vendor_meanings;
    struct branch_state **states; /* by source, each made on first use */
    struct truth *file_reach;     /* NULL while it is being worked out */
    uint32_t depth;
    uint64_t work_left, search_left;
    source_id includer; /* the file whose includes were searched last */
    uint32_t search_number;
    uint32_t *seen; /* by source: `search_number` if the includer includes it, so no search has to clear it */
    source_id *queue;
};

bool guards_spend(struct guards *guards, size_t work)
{
    guards->work_left -= work < guards->work_left ? work : guards->work_left;
    return guards->work_left > 0;
}

static void evaluate_branch(struct guards *guards, source_id source, branch_id id)
{
    const struct conditional_branch *branch = &guards->tree->sources.items[source].outline.branches.items[id];
    struct branch_state *states = guards->states[source], *state = &states[id];
    const struct truth eligible = branch->previous ? states[branch->previous].none_taken : truth_known(true, false);

    struct truth condition = truth_known(true, false);
    if (branch->condition && eligible.holds != CHANCE_NONE && states[branch->parent].reach.holds != CHANCE_NONE) {
        /* An evaluation that waits for this one still needs its scratch memory. */
        if (guards->depth == 0)
            arena_reset(guards->scratch);
        guards->depth++;
        state->progress = PROGRESS_STARTED;
        condition = condition_evaluate(guards->scratch, guards, (struct source_location){source, branch->start},
                                       branch->condition);
        guards->depth--;
    }

    state->taken = truth_and(eligible, condition);
    state->none_taken = truth_and(eligible, truth_not(condition));
    state->reach = truth_and(states[branch->parent].reach, state->taken);
    state->progress = PROGRESS_DONE;
}

/* Evaluates the branches that one depends on from the outside in, without recursion: they may nest very deeply. */
static struct branch_state branch_state(struct guards *guards, source_id source, branch_id id)
{
    const struct outline *outline = &guards->tree->sources.items[source].outline;
    const struct truth always = truth_known(true, false), doubt = truth_doubtful((struct slice){0});

    if (!guards->states[source]) {
        guards->states[source] = ARENA_NEW(guards->arena, struct branch_state, outline->branches.count);
        guards->states[source][WHOLE_FILE] = (struct branch_state){PROGRESS_DONE, always, always, always};
    }

    const struct branch_state *states = guards->states[source];
    LIST(branch_id) waiting = {0};
    for (branch_id at = id; states[at].progress != PROGRESS_DONE;) {
        if (states[at].progress == PROGRESS_STARTED || guards->depth == EVALUATION_DEPTH_LIMIT)
            return (struct branch_state){PROGRESS_NONE, doubt, doubt, doubt};
        if (guards->depth && !guards_spend(guards, 1))
            return (struct branch_state){PROGRESS_NONE, doubt, doubt, doubt};

        struct arena *arena = guards->depth ? guards->scratch : guards->arena;
        LIST_PUSH(arena, waiting) = at;
        const struct conditional_branch *branch = &outline->branches.items[at];
        at = branch->previous ? branch->previous : branch->parent;
    }

    while (waiting.count) {
        const branch_id next = waiting.items[--waiting.count];
        if (states[next].progress == PROGRESS_NONE)
            evaluate_branch(guards, source, next);
    }
    return states[id];
}

struct truth guards_reach(struct guards *guards, source_id source, branch_id branch)
{
    const struct truth reach = branch_state(guards, source, branch).reach;
    return guards->file_reach ? truth_and(guards->file_reach[source], reach) : reach;
}

/* Marks what `includer` includes, at any depth, by breadth-first search. False if the work allowed runs out. */
static bool mark_included(struct guards *guards, source_id includer)
{
    if (!guards->file_reach || !guards->search_left)
        return false;
    if (guards->search_number && guards->includer == includer)
        return true;

    guards->includer = includer;
    guards->search_number++;
    guards->seen[includer] = guards->search_number;
    guards->queue[0] = includer;

    for (uint32_t next = 0, count = 1; next < count; next++) {
        LIST_EACH(const struct source_link, link, guards->tree->sources.items[guards->queue[next]].links) {
            guards->search_left--;
            if (!guards->search_left)
                return false;
            if (guards->seen[link->target] != guards->search_number)
                guards->queue[count++] = link->target;
            guards->seen[link->target] = guards->search_number;
        }
    }
    return true;
}

enum answer guards_includes(struct guards *guards, source_id includer, source_id header)
{
    if (!mark_included(guards, includer))
        return ANSWER_UNKNOWN;
    return guards->seen[header] == guards->search_number ? ANSWER_YES : ANSWER_NO;
}

/* The definitions in other files that count at `location`: those that it includes or, failing that, those that may come
 * before it all the same. `*sure` is whether they do come before it. */
static definition_list foreign_definitions(struct guards *guards, struct source_location location, definition_list all,
                                           bool *sure)
{
    const struct source *sources = guards->tree->sources.items;
    definition_list included = {0}, others = {0};
    bool searched = false, from_headers = true;
    LIST_EACH(const struct definition *const, each, all) {
        const source_id source = (*each)->source;
        if (source == location.source)
            continue;

        const enum answer includes = guards_includes(guards, location.source, source);
        searched = includes != ANSWER_UNKNOWN;
        if (includes == ANSWER_YES) {
            LIST_PUSH(guards->scratch, included) = *each;
        } else if (sources[source].is_header || sources[location.source].is_header) {
            LIST_PUSH(guards->scratch, others) = *each;
            from_headers &= sources[source].is_header;
        }
    }

    *sure = included.count || (from_headers && (!searched || sources[location.source].is_header));
    return included.count ? included : others;
}

/* A meaning that is being built from the last definition backwards. */
struct meaning_builder {
    struct macro_meaning meaning;
    struct truth undefined; /* that an #undef seen so far is compiled */
    bool excluded;          /* the toolkit's version turns a definition off */
    bool overflowed;
};

static void add_choice(struct meaning_builder *builder, const struct definition *definition)
{
    struct macro_meaning *meaning = &builder->meaning;
    for (uint32_t i = 0; i < meaning->choice_count; i++) {
        if (strcmp(meaning->choices[i]->body, definition->body) == 0)
            return;
        meaning->uncertain |= meaning->choices[i]->source != definition->source;
    }

    if (meaning->choice_count < MEANING_CHOICE_LIMIT)
        meaning->choices[meaning->choice_count++] = definition;
    else
        builder->overflowed = true;
}

/* That a definition has been compiled by the time `location` is. */
static struct truth definition_reach(struct guards *guards, struct source_location location,
                                     const struct definition *definition)
{
    const struct conditional_branch *branches = guards->tree->sources.items[definition->source].outline.branches.items;
    /* After `#ifndef X` and `#define X`, X is defined either way. */
    const branch_id id = definition->is_default ? branches[definition->branch].parent : definition->branch;

    const bool local = definition->source == location.source;
    if (local && branches[id].end > location.offset)
        return truth_known(true, false);

    const struct branch_state state = branch_state(guards, definition->source, id);
    const struct truth reach = local ? state.reach : guards_reach(guards, definition->source, id);
    /* Where the version selects a definition, options further out are taken to be on, as they are at its uses. */
    const bool selected = state.taken.versioned && state.taken.fails == CHANCE_NONE;
    return selected && reach.holds != CHANCE_NONE ? state.taken : reach;
}

/* True if the definition hides all those before it in its file. */
static bool add_definition(struct guards *guards, struct source_location location, const struct definition *definition,
                           struct meaning_builder *builder)
{
    struct macro_meaning *meaning = &builder->meaning;
    const struct truth reach = definition_reach(guards, location, definition);
    const bool is_sure = reach.fails == CHANCE_NONE;

    meaning->versioned |= reach.versioned;
    if (reach.holds == CHANCE_NONE) {
        builder->excluded |= reach.versioned && definition->body;
    } else if (!definition->body) {
        builder->excluded |= is_sure && (reach.versioned || definition->source == location.source);
        if (!is_sure)
            builder->undefined = truth_or(builder->undefined, reach);
    } else {
        const struct truth alive = truth_and(reach, truth_not(builder->undefined));
        meaning->defined = truth_or(meaning->defined, alive);
        meaning->uncertain |= reach.holds == CHANCE_DOUBTFUL || reach.versioned;
        meaning->overridable |= definition->is_default;
        add_choice(builder, definition);
    }
    return is_sure;
}

/* A binary search, since the definitions are in the order of files and offsets. */
static uint32_t count_before(definition_list all, struct source_location location)
{
    uint32_t low = 0, high = all.count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        const struct definition *at = all.items[middle];
        if (at->source < location.source || (at->source == location.source && at->offset < location.offset))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* True if the location's own file settles what the macro means. */
static bool add_local_definitions(struct guards *guards, struct source_location location, definition_list all,
                                  struct meaning_builder *builder)
{
    const uint32_t before = count_before(all, location);
    for (uint32_t left = before; left > 0; left--) {
        const struct definition *definition = all.items[left - 1];
        if (definition->source != location.source)
            break;

        if (before - left >= DEFINITION_LIMIT || !guards_spend(guards, 1))
            builder->overflowed = true;
        if (builder->overflowed)
            return true;
        if (add_definition(guards, location, definition, builder))
            return true;
    }
    return false;
}

static void add_foreign_definitions(struct guards *guards, struct source_location location, definition_list all,
                                    struct meaning_builder *builder)
{
    if (all.count > DEFINITION_LIMIT || !guards_spend(guards, all.count)) {
        builder->overflowed = true;
        return;
    }

    bool sure;
    const definition_list definitions = foreign_definitions(guards, location, all, &sure);
    source_id settled = location.source;
    for (uint32_t left = definitions.count; left > 0; left--) {
        const struct definition *definition = definitions.items[left - 1];
        if (definition->source == settled)
            continue;
        if (add_definition(guards, location, definition, builder))
            settled = definition->source;
    }

    struct truth *defined = &builder->meaning.defined;
    if (definitions.count && !sure && defined->holds != CHANCE_NONE)
        *defined = truth_and(*defined, truth_of_unknown(slice_of(definitions.items[0]->name)));
}

static struct macro_meaning meaning_without_choices(struct truth defined)
{
    if (defined.holds == CHANCE_NONE)
        return (struct macro_meaning){.defined = defined, .value = interval_of_truth(defined)};
    return (struct macro_meaning){.defined = defined, .value = interval_unknown(defined)};
}

static struct macro_meaning project_meaning(struct guards *guards, struct source_location location, struct slice name)
{
    static const struct definition zero = {.name = "0", .body = "0"};
    const definition_list all = source_tree_definitions(guards->tree, name);

    struct meaning_builder builder = {.meaning.defined = truth_known(false, false),
                                      .undefined = truth_known(false, false)};
    const bool settled = add_local_definitions(guards, location, all, &builder);
    /* A default gives way to a header's definition. */
    if (!settled || builder.meaning.overridable)
        add_foreign_definitions(guards, location, all, &builder);

    struct macro_meaning meaning = builder.meaning;
    if (builder.overflowed) {
        const struct truth defined = meaning.defined.fails == CHANCE_NONE ? meaning.defined : truth_doubtful(name);
        return (struct macro_meaning){.defined = defined, .value = interval_unknown(truth_doubtful(name))};
    }
    if (!meaning.choice_count) {
        if (builder.excluded)
            return meaning_without_choices(truth_known(false, meaning.versioned));
        return meaning_without_choices(truth_of_unknown(name));
    }

    /* A switch that is only ever defined as 1 is 0 otherwise. */
    if (meaning.defined.fails != CHANCE_NONE && meaning.choice_count == 1 && strcmp(meaning.choices[0]->body, "1") == 0)
        meaning.choices[meaning.choice_count++] = &zero;
    return meaning;
}

struct macro_meaning guards_meaning(struct guards *guards, struct source_location location, struct slice name)
{
    const uint32_t id = map_get(&guards->vendor_ids, name.text, name.length);
    if (id != MAP_MISSING)
        return guards->vendor_meanings.items[id];

    /* Projects define a stand-in for old compilers, which no toolkit here accepts. */
    if (slice_is(name, "__has_include") || slice_is(name, "__has_include_next"))
        return meaning_without_choices(truth_known(true, false));
    return project_meaning(guards, location, name);
}

struct truth guards_have_header(const struct guards *guards, struct slice header)
{
    if (source_tree_headers(guards->tree, header).count)
        return truth_known(true, false);

    const struct vocabulary *vocabulary = &guards->facts->vocabulary;
    const word_id word = map_get(&vocabulary->ids, header.text, header.length);
    if (word == MAP_MISSING)
        return truth_doubtful(header);

    LIST_EACH(const struct api_fact *const, fact, vocabulary->words.items[word].facts)
        if ((*fact)->kind == API_HEADER && (*fact)->toolkit == guards->target.toolkit && !(*fact)->doubtful)
            return truth_known(api_fact_exists(*fact, guards->target.release), true);
    return truth_doubtful(header);
}

static void add_vendor_macros(struct guards *guards)
{
    LIST_EACH(const struct vendor_macro, macro, guards->facts->macros) {
        if (macro->toolkit != guards->target.toolkit || !ranges_admit(macro->releases, guards->target.release))
            continue;

        const bool versioned = triple_compare(macro->releases.items->low, range_all.low) != 0 ||
                               triple_compare(macro->releases.items->high, range_all.high) != 0;
        struct macro_meaning meaning = meaning_without_choices(truth_known(macro->value != NULL, versioned));
        if (macro->value)
            vendor_value(guards->arena, macro->value, guards->target.release, &meaning.value);
        meaning.value.truth.versioned |= versioned;

        *map_slot(&guards->vendor_ids, macro->name, strlen(macro->name)) = guards->vendor_meanings.count;
        LIST_PUSH(guards->arena, guards->vendor_meanings) = meaning;
    }
}

/* Passes the reach of `root` on through its includes, with a worklist. A file is visited again only when its chance
 * rises. */
static void spread_reach(struct guards *guards, source_id root, struct truth *reach, bool *visited)
{
    source_id_list stack = {0};
    reach[root] = truth_known(true, false);
    visited[root] = true;
    LIST_PUSH(guards->arena, stack) = root;

    while (stack.count) {
        const source_id from = stack.items[--stack.count];
        LIST_EACH(const struct source_link, link, guards->tree->sources.items[from].links) {
            if (reach[link->target].holds == CHANCE_REAL)
                continue;
            const struct truth included = truth_and(reach[from], guards_reach(guards, from, link->branch));
            if (visited[link->target] && included.holds <= reach[link->target].holds)
                continue;

            visited[link->target] = true;
            /* Which option leads to a header says nothing of the definitions in it. */
            reach[link->target] = included.holds == CHANCE_REAL ? truth_known(true, false) : included;
            LIST_PUSH(guards->arena, stack) = link->target;
        }
    }
}

/* A file that nothing includes is compiled, and so is a cycle of files that include only each other. */
static struct truth *find_file_reach(struct guards *guards)
{
    const source_list sources = guards->tree->sources;
    struct truth *reach = ARENA_NEW(guards->arena, struct truth, sources.count);
    bool *visited = ARENA_NEW(guards->arena, bool, sources.count);

    for (source_id id = 0; id < sources.count; id++)
        if (!sources.items[id].includers.count)
            spread_reach(guards, id, reach, visited);
    for (source_id id = 0; id < sources.count; id++)
        if (!visited[id])
            spread_reach(guards, id, reach, visited);
    return reach;
}

static void start_round(struct guards *guards)
{
    guards->states = ARENA_NEW(guards->arena, struct branch_state *, guards->tree->sources.count);
    guards->work_left = guards->search_left = BASE_WORK + guards->tree->bytes;
}

struct guards *guards_start(struct arena *arena, struct arena *scratch, const struct api_facts *facts,
                            const struct source_tree *tree, struct toolkit_target target)
{
    struct guards *guards = ARENA_NEW(arena, struct guards, 1);
    *guards = (struct guards){.arena = arena,
                              .scratch = scratch,
                              .facts = facts,
                              .tree = tree,
                              .target = target,
                              .vendor_ids.arena = arena,
                              .seen = ARENA_NEW(arena, uint32_t, tree->sources.count),
                              .queue = ARENA_NEW(arena, source_id, tree->sources.count)};
    add_vendor_macros(guards);

    /* Includes depend on macros, and macros on includes: the first round takes every file to be compiled. */
    start_round(guards);
    guards->file_reach = find_file_reach(guards);
    start_round(guards);
    return guards;
}
