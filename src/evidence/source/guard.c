#include "guard.h"

enum {
    EVALUATION_DEPTH_LIMIT = 48, /* conditions that wait for each other */
    DEFINITION_LIMIT = 4096,     /* of one macro, that are looked at for one use */
    BASE_WORK = 4 << 20,         /* allowed for any project, besides one step for each of its bytes */
};

enum progress {
    PROGRESS_NONE,
    PROGRESS_STARTED,
    PROGRESS_DONE,
};

struct branch_state {
    enum progress progress;
    struct truth taken;  /* if its conditional is reached */
    struct truth passed; /* neither it nor one before it is taken */
    struct truth reach;  /* if its file is compiled */
};

struct guards {
    struct arena *arena, *scratch;
    const struct api_facts *facts;
    const struct source_tree *tree;
    struct target target;
    struct map vendor_ids;
    LIST(struct meaning) vendor_meanings;
    struct branch_state **states; /* by source, each made on first use */
    struct truth *file_reach;     /* NULL while it is being worked out */
    uint32_t depth;
    uint64_t work_left, search_left;
    source_id viewer;     /* the file whose includes were searched last */
    uint32_t *seen, view; /* by source: `view` if the viewer includes it */
    source_id *queue;
};

bool guards_spend(struct guards *guards, size_t work)
{
    guards->work_left -= work < guards->work_left ? work : guards->work_left;
    return guards->work_left > 0;
}

static void evaluate_branch(struct guards *guards, source_id source, branch_id id)
{
    const struct branch *branch = &guards->tree->sources.items[source].outline.branches.items[id];
    struct branch_state *states = guards->states[source], *state = &states[id];
    const struct truth turn = branch->previous ? states[branch->previous].passed : truth_known(true, false);
    struct truth condition = truth_known(true, false);
    if (branch->condition && turn.holds != CHANCE_NONE && states[branch->parent].reach.holds != CHANCE_NONE) {
        if (!guards->depth++)
            arena_reset(guards->scratch);
        state->progress = PROGRESS_STARTED;
        condition =
            condition_evaluate(guards->scratch, guards, (struct spot){source, branch->start}, branch->condition);
        guards->depth--;
    }
    state->taken = truth_and(turn, condition);
    state->passed = truth_and(turn, truth_not(condition));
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
        if (states[at].progress == PROGRESS_STARTED || guards->depth == EVALUATION_DEPTH_LIMIT ||
            (guards->depth && !guards_spend(guards, 1)))
            return (struct branch_state){PROGRESS_NONE, doubt, doubt, doubt};
        LIST_PUSH(guards->depth ? guards->scratch : guards->arena, waiting) = at;
        const struct branch *branch = &outline->branches.items[at];
        at = branch->previous ? branch->previous : branch->parent;
    }
    while (waiting.count)
        if (states[waiting.items[--waiting.count]].progress == PROGRESS_NONE)
            evaluate_branch(guards, source, waiting.items[waiting.count]);
    return states[id];
}

struct truth guards_reach(struct guards *guards, source_id source, branch_id branch)
{
    const struct truth reach = branch_state(guards, source, branch).reach;
    return guards->file_reach ? truth_and(guards->file_reach[source], reach) : reach;
}

/* Marks what `viewer` includes, at any depth. False if that is not affordable. */
static bool look_from(struct guards *guards, source_id viewer)
{
    if (!guards->file_reach || !guards->search_left)
        return false;
    if (guards->view && guards->viewer == viewer)
        return true;
    guards->viewer = guards->queue[0] = viewer;
    guards->seen[viewer] = ++guards->view;
    for (uint32_t next = 0, count = 1; next < count; next++) {
        LIST_EACH(const struct source_link, link, guards->tree->sources.items[guards->queue[next]].links) {
            if (!--guards->search_left)
                return false;
            if (guards->seen[link->target] != guards->view)
                guards->queue[count++] = link->target;
            guards->seen[link->target] = guards->view;
        }
    }
    return true;
}

enum answer guards_includes(struct guards *guards, source_id viewer, source_id header)
{
    if (!look_from(guards, viewer))
        return ANSWER_UNKNOWN;
    return guards->seen[header] == guards->view ? ANSWER_YES : ANSWER_NO;
}

/* The definitions in other files that count at `spot`: those that it includes or, failing that, those that may come
 * before it all the same. `*sure` is whether they do come before it. */
static definition_list foreign_definitions(struct guards *guards, struct spot spot, definition_list all, bool *sure)
{
    const struct source *sources = guards->tree->sources.items;
    definition_list included = {0}, others = {0};
    bool searched = false, from_headers = true;
    LIST_EACH(const struct definition *const, each, all) {
        const source_id source = (*each)->source;
        if (source == spot.source)
            continue;
        const enum answer includes = guards_includes(guards, spot.source, source);
        searched = includes != ANSWER_UNKNOWN;
        if (includes == ANSWER_YES) {
            LIST_PUSH(guards->scratch, included) = *each;
        } else if (sources[source].is_header || sources[spot.source].is_header) {
            LIST_PUSH(guards->scratch, others) = *each;
            from_headers &= sources[source].is_header;
        }
    }
    *sure = included.count || (from_headers && (!searched || sources[spot.source].is_header));
    return included.count ? included : others;
}

/* A meaning that is being gathered from the last definition backwards. */
struct gathering {
    struct meaning meaning;
    struct truth undefined; /* that an #undef seen so far is compiled */
    bool excluded;          /* the toolkit's version turns a definition off */
    bool overflowed;
};

static void add_choice(struct gathering *gathering, const struct definition *definition)
{
    struct meaning *meaning = &gathering->meaning;
    for (uint32_t i = 0; i < meaning->choice_count; i++) {
        if (strcmp(meaning->choices[i]->body, definition->body) == 0)
            return;
        meaning->shaky |= meaning->choices[i]->source != definition->source;
    }
    if (meaning->choice_count < MEANING_CHOICE_LIMIT)
        meaning->choices[meaning->choice_count++] = definition;
    else
        gathering->overflowed = true;
}

/* That a definition has been compiled by the time of `spot`. */
static struct truth definition_reach(struct guards *guards, struct spot spot, const struct definition *definition)
{
    const struct branch *branches = guards->tree->sources.items[definition->source].outline.branches.items;
    /* After `#ifndef X` and `#define X`, X is defined either way. */
    const branch_id id = definition->is_default ? branches[definition->branch].parent : definition->branch;
    const bool local = definition->source == spot.source;
    if (local && branches[id].end > spot.offset)
        return truth_known(true, false);
    const struct branch_state state = branch_state(guards, definition->source, id);
    const struct truth reach = local ? state.reach : guards_reach(guards, definition->source, id);
    /* Where the version selects a definition, options further out are taken to be on, as they are at its uses. */
    const bool selected = state.taken.versioned && state.taken.fails == CHANCE_NONE;
    return selected && reach.holds != CHANCE_NONE ? state.taken : reach;
}

/* True if the definition hides all those before it in its file. */
static bool gather(struct guards *guards, struct spot spot, const struct definition *definition,
                   struct gathering *gathering)
{
    struct meaning *meaning = &gathering->meaning;
    const struct truth reach = definition_reach(guards, spot, definition);
    const bool is_sure = reach.fails == CHANCE_NONE;
    meaning->versioned |= reach.versioned;
    if (reach.holds == CHANCE_NONE) {
        gathering->excluded |= reach.versioned && definition->body;
    } else if (!definition->body) {
        gathering->excluded |= is_sure && (reach.versioned || definition->source == spot.source);
        if (!is_sure)
            gathering->undefined = truth_or(gathering->undefined, reach);
    } else {
        const struct truth alive = truth_and(reach, truth_not(gathering->undefined));
        meaning->defined = truth_or(meaning->defined, alive);
        meaning->shaky |= reach.holds == CHANCE_DOUBTFUL || reach.versioned;
        meaning->overridable |= definition->is_default;
        add_choice(gathering, definition);
    }
    return is_sure;
}

static uint32_t count_before(definition_list all, struct spot spot)
{
    uint32_t low = 0, high = all.count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        const struct definition *at = all.items[middle];
        if (at->source < spot.source || (at->source == spot.source && at->offset < spot.offset))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* True if the spot's own file settles the matter. */
static bool gather_local(struct guards *guards, struct spot spot, definition_list all, struct gathering *gathering)
{
    const uint32_t before = count_before(all, spot);
    for (uint32_t i = before; i-- && all.items[i]->source == spot.source;) {
        gathering->overflowed |= before - i > DEFINITION_LIMIT || !guards_spend(guards, 1);
        if (gathering->overflowed || gather(guards, spot, all.items[i], gathering))
            return true;
    }
    return false;
}

static void gather_foreign(struct guards *guards, struct spot spot, definition_list all, struct gathering *gathering)
{
    if (all.count > DEFINITION_LIMIT || !guards_spend(guards, all.count)) {
        gathering->overflowed = true;
        return;
    }
    bool sure;
    const definition_list definitions = foreign_definitions(guards, spot, all, &sure);
    source_id settled = spot.source;
    for (uint32_t i = definitions.count; i--;)
        if (definitions.items[i]->source != settled && gather(guards, spot, definitions.items[i], gathering))
            settled = definitions.items[i]->source;
    struct truth *defined = &gathering->meaning.defined;
    if (definitions.count && !sure && defined->holds != CHANCE_NONE)
        *defined = truth_and(*defined, truth_of_unknown(slice_of(definitions.items[0]->name)));
}

static struct meaning meaning_without_choices(struct truth defined)
{
    return (struct meaning){.defined = defined,
                            .value =
                                defined.holds == CHANCE_NONE ? quantity_of_truth(defined) : quantity_unknown(defined)};
}

static struct meaning project_meaning(struct guards *guards, struct spot spot, struct slice name)
{
    static const struct definition zero = {.name = "0", .body = "0"};
    const definition_list all = source_tree_definitions(guards->tree, name);

    struct gathering gathering = {.meaning.defined = truth_known(false, false), .undefined = truth_known(false, false)};
    const bool settled = gather_local(guards, spot, all, &gathering);
    /* A default gives way to a header's definition. */
    if (!settled || gathering.meaning.overridable)
        gather_foreign(guards, spot, all, &gathering);

    struct meaning meaning = gathering.meaning;
    if (gathering.overflowed)
        return (struct meaning){.defined =
                                    meaning.defined.fails == CHANCE_NONE ? meaning.defined : truth_doubtful(name),
                                .value = quantity_unknown(truth_doubtful(name))};
    if (!meaning.choice_count)
        return meaning_without_choices(gathering.excluded ? truth_known(false, meaning.versioned)
                                                          : truth_of_unknown(name));
    /* A switch that is only ever defined as 1 is 0 otherwise. */
    if (meaning.defined.fails != CHANCE_NONE && meaning.choice_count == 1 && strcmp(meaning.choices[0]->body, "1") == 0)
        meaning.choices[meaning.choice_count++] = &zero;
    return meaning;
}

struct meaning guards_meaning(struct guards *guards, struct spot spot, struct slice name)
{
    const uint32_t id = map_get(&guards->vendor_ids, name.text, name.length);
    if (id != MAP_MISSING)
        return guards->vendor_meanings.items[id];
    /* Projects define a stand-in for old compilers, which no toolkit here accepts. */
    if (slice_is(name, "__has_include") || slice_is(name, "__has_include_next"))
        return meaning_without_choices(truth_known(true, false));
    return project_meaning(guards, spot, name);
}

struct truth guards_have_header(const struct guards *guards, struct slice header)
{
    if (source_tree_headers(guards->tree, header).count)
        return truth_known(true, false);
    const struct vocabulary *vocabulary = &guards->facts->vocabulary;
    const word_id word = map_get(&vocabulary->ids, header.text, header.length);
    if (word != MAP_MISSING)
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
        struct meaning meaning = meaning_without_choices(truth_known(macro->value != NULL, versioned));
        if (macro->value)
            vendor_value(guards->arena, macro->value, guards->target.release, &meaning.value);
        meaning.value.truth.versioned |= versioned;
        *map_slot(&guards->vendor_ids, macro->name, strlen(macro->name)) = guards->vendor_meanings.count;
        LIST_PUSH(guards->arena, guards->vendor_meanings) = meaning;
    }
}

/* Passes the reach of `root` on through its includes. A file is visited again only when its chance rises. */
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

/* A file that nothing includes is compiled, and so is a circle of files that include only each other. */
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
                            const struct source_tree *tree, struct target target)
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
