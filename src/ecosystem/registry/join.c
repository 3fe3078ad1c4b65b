/* Joins a package's Deps, Compat, WeakDeps and WeakCompat rows into facts, once for each way Pkg has read them.
 *
 * Each version of the package has at most one clause on each target. Rows are laid over one another in Pkg's order,
 * each giving its versions a new clause. In the end, the versions that have the same clause make one rule. */
#include "gpucompat/base/file.h"
#include "gpucompat/ecosystem/julia/range.h"
#include "gpucompat/ecosystem/julia/registry.h"
#include "gpucompat/model/numbered.h"
#include "merged.h"
#include <string.h>

/* What a version asks of a target. */
struct clause {
    const char *bound; /* "" for any version */
    enum bound_grammar grammar;
    bool weak;
    uint32_t same_bound; /* an earlier clause with this text, or NO_ID */
};

struct target {
    uint32_t entry;
    LIST(struct clause) clauses;
    struct map by_bound; /* the last clause with each text */
    uint32_t *clause_of; /* for each version; NO_ID if it asks nothing */

    /* The fact that an earlier reading gave. */
    const struct rule *written;
    size_t written_size;
    uint32_t written_fact;
};

struct joiner {
    struct arena *arena;
    const struct compilation *all;
    struct merged *package;
    uint32_t words;
    enum reading reading;
    const struct listing *listing;
    set_word *listed; /* the versions whose data comes from `listing` */
    LIST(struct target) targets;
    struct map target_numbers;
    struct rule_writer writer;
    bool has_inert_bound; /* a bound on a version that lacks the dependency */
};

static void clear_target(struct joiner *joiner, struct target *target)
{
    target->clauses.count = 0;
    target->by_bound = (struct map){.arena = joiner->arena};
    for (uint32_t version = 0; version < joiner->package->count; version++)
        target->clause_of[version] = NO_ID;
}

static struct target *target_for(struct joiner *joiner, const struct package_key *key)
{
    uint32_t *number = map_slot(&joiner->target_numbers, key, sizeof *key);
    if (*number == MAP_MISSING) {
        *number = joiner->targets.count;
        struct target *target = &LIST_PUSH(joiner->arena, joiner->targets);
        *target = (struct target){.entry = map_get(&joiner->all->by_key, key, sizeof *key),
                                  .clause_of = ARENA_NEW(joiner->arena, uint32_t, joiner->package->count)};
        clear_target(joiner, target);
    }
    return &joiner->targets.items[*number];
}

/* The number of the target's clause that equals this one. It is added if there is none. */
static uint32_t intern(struct joiner *joiner, struct target *target, struct clause clause)
{
    uint32_t *last = map_slot(&target->by_bound, clause.bound, strlen(clause.bound));
    clause.same_bound = *last == MAP_MISSING ? NO_ID : *last;
    for (uint32_t at = clause.same_bound; at != NO_ID; at = target->clauses.items[at].same_bound)
        if (target->clauses.items[at].weak == clause.weak && target->clauses.items[at].grammar == clause.grammar)
            return at;

    *last = target->clauses.count;
    LIST_PUSH(joiner->arena, target->clauses) = clause;
    return *last;
}

/* Makes `clause` hold for those versions, in place of whatever did. */
static void overlay(struct joiner *joiner, struct target *target, const set_word *versions, struct clause clause)
{
    if (set_is_empty(versions, joiner->words))
        return;

    const uint32_t number = intern(joiner, target, clause);
    SET_EACH(version, versions, joiner->words)
        target->clause_of[version] = number;
}

/* Makes those versions ask weakly for what they asked, or for any version if that was nothing. */
static void weaken(struct joiner *joiner, struct target *target, const set_word *versions)
{
    SET_EACH(version, versions, joiner->words) {
        struct clause clause = {.bound = ""};
        if (target->clause_of[version] != NO_ID)
            clause = target->clauses.items[target->clause_of[version]];
        clause.weak = true;
        target->clause_of[version] = intern(joiner, target, clause);
    }
}

static void select_row(const struct joiner *joiner, const struct listed_row *row, set_word *out)
{
    set_clear(out, joiner->words);
    numbers_select(joiner->package->numbers, joiner->package->count, row->own, out);
    set_intersect(out, joiner->listed, joiner->words);
}

/* The rows of `table` for one name. `*from` is where to start looking, and moves on: names come in order. */
static row_list rows_named(row_list table, const char *name, uint32_t *from)
{
    while (*from < table.count && strcmp(table.items[*from].name, name) < 0)
        ++*from;

    row_list rows = {.items = *from < table.count ? table.items + *from : NULL};
    while (*from + rows.count < table.count && strcmp(rows.items[rows.count].name, name) == 0)
        rows.count++;
    return rows;
}

static void fail(struct joiner *joiner, enum listed_table table, const struct listed_row *row, const char *why)
{
    if (joiner->package->fault)
        return;

    const struct listing *listing = joiner->listing;
    const char *file = listing->folder;
    if (listing->grammar == GRAMMAR_REGISTRY)
        file = path_join(joiner->arena, listing->folder, registry_table_file(table));

    struct error *fault = ARENA_NEW(joiner->arena, struct error, 1);
    error_at(fault, file, row->line, "%s %s", row->name, why);
    joiner->package->fault = fault;
}

/* The versions of all the rows, which must not overlap. */
static void unite_rows(struct joiner *joiner, enum listed_table table, row_list rows, set_word *out)
{
    set_clear(out, joiner->words);
    for (uint32_t i = 0; i < rows.count; i++) {
        const struct listed_row *row = &rows.items[i];
        set_word versions[SET_WORD_LIMIT];
        select_row(joiner, row, versions);
        if (set_meets(versions, out, joiner->words))
            fail(joiner, table, row, "is given twice for one version, in overlapping ranges");
        set_unite(out, versions, joiner->words);
    }
}

static void add_bounds(struct joiner *joiner, struct target *target, row_list bounds, const set_word *within, bool weak)
{
    LIST_EACH(const struct listed_row, row, bounds) {
        set_word versions[SET_WORD_LIMIT];
        select_row(joiner, row, versions);
        set_intersect(versions, within, joiner->words);
        overlay(joiner, target, versions,
                (struct clause){.bound = row->bound, .grammar = joiner->listing->grammar, .weak = weak});
    }
}

/* Takes the first rows of `deps` that name one package: over time, a name may stand for several. */
static row_list take_same_target(row_list *deps)
{
    row_list same = {.items = deps->items, .count = 1};
    while (same.count < deps->count &&
           memcmp(&same.items[same.count].key, &same.items[0].key, sizeof(struct package_key)) == 0)
        same.count++;

    deps->items += same.count;
    deps->count -= same.count;
    return same;
}

static void join_target(struct joiner *joiner, row_list deps, row_list bounds, bool weak)
{
    const enum listed_table table = weak ? TABLE_WEAK_DEPS : TABLE_DEPS;
    set_word versions[SET_WORD_LIMIT];
    unite_rows(joiner, table, deps, versions);
    if (set_is_empty(versions, joiner->words))
        return;
    if (memcmp(&deps.items[0].key, &joiner->package->key, sizeof(struct package_key)) == 0)
        fail(joiner, table, &deps.items[0], "depends on itself");

    struct target *target = target_for(joiner, &deps.items[0].key);
    if (weak && joiner->reading == READING_1_13)
        weaken(joiner, target, versions);
    else
        overlay(joiner, target, versions, (struct clause){.bound = "", .weak = weak});
    add_bounds(joiner, target, bounds, versions, weak);
}

static void join_name(struct joiner *joiner, row_list deps, row_list bounds, bool weak)
{
    set_word depending[SET_WORD_LIMIT], bounded[SET_WORD_LIMIT];
    unite_rows(joiner, weak ? TABLE_WEAK_DEPS : TABLE_DEPS, deps, depending);
    unite_rows(joiner, weak ? TABLE_WEAK_COMPAT : TABLE_COMPAT, bounds, bounded);

    for (row_list left = deps; left.count;)
        join_target(joiner, take_same_target(&left), bounds, weak);

    /* A version may have a bound and lack the dependency. Only 1.13 applies such a bound. */
    set_subtract(bounded, depending, joiner->words);
    if (weak || set_is_empty(bounded, joiner->words))
        return;

    joiner->has_inert_bound = true;
    if (joiner->reading == READING_1_13)
        add_bounds(joiner, target_for(joiner, &deps.items[deps.count - 1].key), bounds, bounded, false);
}

static void join_tables(struct joiner *joiner, bool weak)
{
    const row_list deps = joiner->listing->tables[weak ? TABLE_WEAK_DEPS : TABLE_DEPS];
    const row_list bounds = joiner->listing->tables[weak ? TABLE_WEAK_COMPAT : TABLE_COMPAT];
    uint32_t at = 0, bound_at = 0;
    while (at < deps.count) {
        const char *name = deps.items[at].name;
        const row_list rows = rows_named(deps, name, &at);
        if (strcmp(name, "julia") != 0)
            join_name(joiner, rows, rows_named(bounds, name, &bound_at), weak);
        at += rows.count;
    }
}

/* Every version may have a bound on Julia, without listing it as a dependency. */
static void join_language(struct joiner *joiner)
{
    uint32_t from = 0;
    const row_list bounds = rows_named(joiner->listing->tables[TABLE_COMPAT], "julia", &from);
    set_word bounded[SET_WORD_LIMIT];
    unite_rows(joiner, TABLE_COMPAT, bounds, bounded);

    struct target *target = target_for(joiner, &joiner->all->language);
    SET_EACH(version, joiner->listed, joiner->words)
        target->clause_of[version] = NO_ID;
    add_bounds(joiner, target, bounds, bounded, false);
}

/* A registry speaks for the versions that it lists, except one that it has yanked and another has not. */
static void select_listed(struct joiner *joiner)
{
    const struct merged *package = joiner->package;
    set_clear(joiner->listed, joiner->words);
    if (package->listings.count == 1) {
        set_add_span(joiner->listed, 0, package->count);
        return;
    }

    LIST_EACH(const struct listed_version, version, joiner->listing->versions) {
        const struct triple number = version->version.number;
        set_word builds[SET_WORD_LIMIT];
        set_clear(builds, joiner->words);
        numbers_select(package->numbers, package->count, (struct range){number, number}, builds);

        SET_EACH(i, builds, joiner->words)
            if (version_compare(&version->version, &package->versions[i].version) == 0 &&
                version->yanked == package->versions[i].yanked)
                set_add(joiner->listed, i);
    }
}

static void join_listings(struct joiner *joiner)
{
    LIST_EACH(struct target, target, joiner->targets)
        clear_target(joiner, target);

    /* The listing that comes last here wins. */
    const uint32_t count = joiner->package->listings.count;
    for (uint32_t i = 0; i < count; i++) {
        joiner->listing = joiner->package->listings.items[joiner->reading == READING_1_13 ? count - 1 - i : i];
        select_listed(joiner);
        join_language(joiner);
        join_tables(joiner, false);
        if (joiner->reading != READING_1_6)
            join_tables(joiner, true);
    }
}

/* A package without releases is nearly always Julia or a standard library, which has one that most bounds admit. Sets
 * are written for that case, so that most facts on it can be used as they lie in the index. */
static uint32_t assumed_count(const struct merged *other)
{
    return other->count ? other->count : 1;
}

static void write_rule(struct joiner *joiner, const struct merged *other, const struct clause *clause,
                       const set_word *versions)
{
    struct bound bound = {.text = clause->bound};
    range_list ranges = {0};
    struct error never;
    if (clause->grammar == GRAMMAR_SPEC) {
        spec_parse(joiner->arena, clause->bound, &ranges, &never);
        bound = numbered_bound(clause->bound, ranges);
    } else if (*clause->bound) {
        ranges = registry_ranges(joiner->arena, clause->bound);
        if (!other->count)
            bound = numbered_bound(clause->bound, ranges);
    }

    const uint32_t count = assumed_count(other);
    set_word allowed[SET_WORD_LIMIT];
    set_clear(allowed, set_words(count));
    LIST_EACH(const struct range, range, ranges)
        numbers_select(other->numbers, other->count, *range, allowed);
    if (!*clause->bound || !other->count)
        set_add_span(allowed, 0, count);
    if (clause->weak)
        set_add(allowed, count);

    rule_writer_add(&joiner->writer, versions, allowed, bound);
}

/* Gives the writer a rule for each clause that some version has. Returns whether one of them is strong. */
static bool write_rules(struct joiner *joiner, const struct target *target, const struct merged *other)
{
    /* A bucket sort: for each clause, a linked list of its versions. */
    uint32_t *first = ARENA_NEW(joiner->arena, uint32_t, target->clauses.count + joiner->package->count);
    uint32_t *next = first + target->clauses.count;
    for (uint32_t clause = 0; clause < target->clauses.count; clause++)
        first[clause] = NO_ID;
    for (uint32_t version = 0; version < joiner->package->count; version++) {
        const uint32_t clause = target->clause_of[version];
        if (clause != NO_ID) {
            next[version] = first[clause];
            first[clause] = version;
        }
    }

    bool strong = false;
    rule_writer_start(&joiner->writer, joiner->package->count, assumed_count(other));
    for (uint32_t clause = 0; clause < target->clauses.count; clause++) {
        if (first[clause] == NO_ID)
            continue;

        set_word versions[SET_WORD_LIMIT];
        set_clear(versions, joiner->words);
        for (uint32_t version = first[clause]; version != NO_ID; version = next[version])
            set_add(versions, version);
        write_rule(joiner, other, &target->clauses.items[clause], versions);
        strong = strong || !target->clauses.items[clause].weak;
    }
    return strong;
}

/* Writes the target's fact, unless the reading before gave the same one. */
static void write_fact(struct joiner *joiner, struct target *target, struct record_writer *record)
{
    const struct merged *other = &joiner->all->packages.items[target->entry];
    const bool strong = write_rules(joiner, target, other);
    if (!joiner->writer.rules.count)
        return;

    const struct rule *rules = rule_writer_finish(&joiner->writer, joiner->arena);
    const size_t size = rule_writer_size(&joiner->writer);
    if (target->written && target->written_size == size && memcmp(target->written, rules, size) == 0) {
        record->facts.items[target->written_fact].readings |= (uint8_t)joiner->reading;
        return;
    }

    target->written = rules;
    target->written_size = size;
    target->written_fact = record->facts.count;
    LIST_PUSH(joiner->arena, record->facts) = (struct index_fact){.target = target->entry,
                                                                  .rules = record_add_rules(record, rules, size),
                                                                  .rule_count = (uint16_t)joiner->writer.rules.count,
                                                                  .target_count = (uint16_t)assumed_count(other),
                                                                  .readings = (uint8_t)joiner->reading,
                                                                  .strong = strong};
}

/* Could the joiner's reading make other facts of this package than that of 1.9 has? For most it cannot. */
static bool reads_differently(const struct joiner *joiner)
{
    const struct merged *package = joiner->package;
    if (package->listings.count != 1)
        return true;
    return package->listings.items[0]->tables[TABLE_WEAK_DEPS].count ||
           (joiner->reading == READING_1_13 && joiner->has_inert_bound);
}

void facts_join(struct arena *scratch, const struct compilation *all, struct merged *package,
                struct record_writer *record)
{
    static const enum reading readings[] = {READING_1_9, READING_1_13, READING_1_6};
    struct joiner joiner = {.arena = scratch,
                            .all = all,
                            .package = package,
                            .words = set_words(package->count),
                            .listed = ARENA_NEW(scratch, set_word, set_words(package->count)),
                            .target_numbers.arena = scratch,
                            .writer.data.arena = scratch};

    for (size_t i = 0; i < COUNT_OF(readings); i++) {
        joiner.reading = readings[i];
        if (joiner.reading == READING_1_9 || reads_differently(&joiner)) {
            join_listings(&joiner);
            LIST_EACH(struct target, target, joiner.targets)
                write_fact(&joiner, target, record);
            continue;
        }

        LIST_EACH(struct index_fact, fact, record->facts)
            if (fact->readings & READING_1_9)
                fact->readings |= (uint8_t)joiner.reading;
    }
}
