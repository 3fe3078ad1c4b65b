/* Joins a package's Deps, Compat, WeakDeps and WeakCompat rows into facts, once for each way Pkg has read them. */
#include "gpucompat/base/file.h"
#include "index_format.h"
#include "registry_files.h"
#include <string.h>

/* Versions of the owner that ask the same of one target. */
struct piece {
    set_word *when;
    const char *bound;
    enum bound_grammar grammar;
    bool weak;
};

struct target {
    uint32_t entry;
    LIST(struct piece) pieces;
};

struct joiner {
    struct arena *arena;
    const struct compilation *all;
    struct merged *package;
    uint32_t words;
    enum dialect dialect;
    const struct listing *listing;
    set_word *listed; /* the versions whose data comes from `listing` */
    LIST(struct target) targets;
    struct map target_numbers;
    struct error err;
    bool failed;
    bool has_inert_bound; /* a bound on a version that lacks the dependency */
};

static struct target *target_for(struct joiner *joiner, const struct uuid *uuid)
{
    uint32_t *number = map_slot(&joiner->target_numbers, uuid, sizeof *uuid);
    if (*number == MAP_MISSING) {
        *number = joiner->targets.count;
        LIST_PUSH(joiner->arena, joiner->targets) =
            (struct target){.entry = map_get(&joiner->all->by_uuid, uuid, sizeof *uuid)};
    }
    return &joiner->targets.items[*number];
}

/* Makes `piece` hold for its versions, in place of whatever did. */
static void overlay(struct joiner *joiner, struct target *target, struct piece piece)
{
    struct piece *same = NULL;
    if (set_is_empty(piece.when, joiner->words))
        return;
    const uint32_t from = set_next(piece.when, joiner->words, 0) / 64,
                   to = set_previous(piece.when, joiner->package->count) / 64 + 1;
    LIST_EACH(struct piece, other, target->pieces) {
        set_subtract(other->when + from, piece.when + from, to - from);
        if (other->weak == piece.weak && other->grammar == piece.grammar && strcmp(other->bound, piece.bound) == 0)
            same = other;
    }
    if (same) {
        set_unite(same->when, piece.when, joiner->words);
    } else {
        piece.when = arena_copy(joiner->arena, piece.when, joiner->words * sizeof(set_word));
        LIST_PUSH(joiner->arena, target->pieces) = piece;
    }
}

static void weaken(struct joiner *joiner, struct target *target, const set_word *when)
{
    set_word rest[SET_WORD_LIMIT], part[SET_WORD_LIMIT];
    set_copy(rest, when, joiner->words);
    for (uint32_t i = 0, count = target->pieces.count; i < count; i++) {
        const struct piece piece = target->pieces.items[i];
        set_copy(part, piece.when, joiner->words);
        set_intersect(part, rest, joiner->words);
        set_subtract(rest, part, joiner->words);
        overlay(joiner, target, (struct piece){part, piece.bound, piece.grammar, true});
    }
    overlay(joiner, target, (struct piece){rest, "", GRAMMAR_REGISTRY, true});
}

static void select_own(const struct joiner *joiner, const struct listed_row *row, set_word *out)
{
    set_clear(out, joiner->words);
    releases_select(joiner->package->releases, joiner->package->count, row->own, out);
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
    const struct listing *listing = joiner->listing;
    const char *file = listing->grammar == GRAMMAR_SPEC
                           ? listing->folder
                           : path_join(joiner->arena, listing->folder, package_files[table]);
    if (!joiner->failed)
        joiner->failed = !error_at(&joiner->err, file, row->line, "%s %s", row->name, why);
}

/* The versions of each row, which must not overlap. */
static set_word *select_rows(struct joiner *joiner, enum listed_table table, row_list rows)
{
    const uint32_t words = joiner->words;
    set_word *seen = ARENA_NEW(joiner->arena, set_word, ((size_t)rows.count + 1) * words), *sets = seen + words;
    for (uint32_t i = 0; i < rows.count; i++) {
        set_word *set = sets + (size_t)i * words;
        select_own(joiner, &rows.items[i], set);
        if (set_meets(set, seen, words))
            fail(joiner, table, &rows.items[i], "is given twice for one version, in overlapping ranges");
        set_unite(seen, set, words);
    }
    return sets;
}

static void add_bounds(struct joiner *joiner, struct target *target, row_list bounds, const set_word *sets,
                       const set_word *within, bool weak)
{
    set_word when[SET_WORD_LIMIT];
    for (uint32_t i = 0; i < bounds.count; i++) {
        set_copy(when, sets + (size_t)i * joiner->words, joiner->words);
        set_intersect(when, within, joiner->words);
        overlay(joiner, target, (struct piece){when, bounds.items[i].bound, joiner->listing->grammar, weak});
    }
}

static void join_name(struct joiner *joiner, row_list deps, row_list bounds, bool weak)
{
    set_word *needs = select_rows(joiner, weak ? TABLE_WEAK_DEPS : TABLE_DEPS, deps);
    const set_word *sets = select_rows(joiner, weak ? TABLE_WEAK_COMPAT : TABLE_COMPAT, bounds);
    for (uint32_t i = 0; i < deps.count; i++) {
        set_word *when = needs + (size_t)i * joiner->words;
        if (set_is_empty(when, joiner->words))
            continue;
        if (uuid_equal(deps.items[i].uuid, joiner->package->uuid))
            fail(joiner, weak ? TABLE_WEAK_DEPS : TABLE_DEPS, &deps.items[i], "depends on itself");
        struct target *target = target_for(joiner, &deps.items[i].uuid);
        if (weak && joiner->dialect == DIALECT_1_13)
            weaken(joiner, target, when);
        else
            overlay(joiner, target, (struct piece){when, "", GRAMMAR_REGISTRY, weak});
        add_bounds(joiner, target, bounds, sets, when, weak);
    }
    if (!weak && deps.count) {
        set_word unlisted[SET_WORD_LIMIT];
        set_copy(unlisted, joiner->listed, joiner->words);
        for (uint32_t i = 0; i < deps.count; i++)
            set_subtract(unlisted, needs + (size_t)i * joiner->words, joiner->words);
        for (uint32_t i = 0; i < bounds.count; i++)
            joiner->has_inert_bound |= set_meets(sets + (size_t)i * joiner->words, unlisted, joiner->words);
        /* 1.13 applies such a bound all the same. */
        if (joiner->dialect == DIALECT_1_13)
            add_bounds(joiner, target_for(joiner, &deps.items[deps.count - 1].uuid), bounds, sets, unlisted, false);
    }
}

static void join_tables(struct joiner *joiner, bool weak)
{
    const row_list deps = joiner->listing->tables[weak ? TABLE_WEAK_DEPS : TABLE_DEPS];
    const row_list bounds = joiner->listing->tables[weak ? TABLE_WEAK_COMPAT : TABLE_COMPAT];
    for (uint32_t at = 0, bound_at = 0; at < deps.count;) {
        const char *name = deps.items[at].name;
        const row_list rows = rows_named(deps, name, &at);
        if (strcmp(name, "julia") != 0)
            join_name(joiner, rows, rows_named(bounds, name, &bound_at), weak);
        at += rows.count;
    }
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
        set_word same[SET_WORD_LIMIT];
        set_clear(same, joiner->words);
        const struct triple number = version->version.number;
        releases_select(package->releases, package->count, (struct range){number, number}, same);
        SET_EACH(i, same, joiner->words)
            if (version_compare(&version->version, &package->versions[i].version) == 0 &&
                version->yanked == package->versions[i].yanked)
                set_add(joiner->listed, i);
    }
}

static void join(struct joiner *joiner)
{
    const uint32_t count = joiner->package->listings.count;
    LIST_EACH(struct target, target, joiner->targets)
        target->pieces.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        joiner->listing = joiner->package->listings.items[joiner->dialect == DIALECT_1_13 ? count - 1 - i : i];
        select_listed(joiner);
        uint32_t from = 0;
        const row_list julia = rows_named(joiner->listing->tables[TABLE_COMPAT], "julia", &from);
        struct target *target = target_for(joiner, &julia_uuid);
        LIST_EACH(struct piece, piece, target->pieces)
            set_subtract(piece->when, joiner->listed, joiner->words);
        add_bounds(joiner, target, julia, select_rows(joiner, TABLE_COMPAT, julia), joiner->listed, false);
        join_tables(joiner, false);
        if (joiner->dialect != DIALECT_1_6)
            join_tables(joiner, true);
    }
}

/* Appends the target's rules and bounds to the record. */
static struct index_fact write_fact(struct joiner *joiner, const struct target *target, struct text *record)
{
    const struct merged *other = &joiner->all->packages.items[target->entry];
    const uint32_t words = set_words(other->count);
    struct index_fact fact = {
        .target = target->entry, .rules = index_append(record, "", 0), .dialects = (uint8_t)joiner->dialect};
    LIST(const struct piece *) pieces = {0};
    LIST_EACH(const struct piece, piece, target->pieces) {
        if (set_is_empty(piece->when, joiner->words))
            continue;
        set_word allowed[SET_WORD_LIMIT];
        set_clear(allowed, words);
        const range_list ranges = registry_bound(joiner->arena, piece->grammar, piece->bound);
        LIST_EACH(const struct range, range, ranges)
            releases_select(other->releases, other->count, *range, allowed);
        if (piece->weak)
            set_add(allowed, other->count);
        text_append(record, piece->when, joiner->words * sizeof(set_word));
        text_append(record, allowed, words * sizeof(set_word));
        fact.strong = fact.strong || !piece->weak;
        LIST_PUSH(joiner->arena, pieces) = piece;
    }
    fact.rule_count = (uint16_t)pieces.count;
    fact.target_count = (uint16_t)other->count;
    fact.bounds = (uint32_t)record->length;
    LIST_EACH(const struct piece *, piece, pieces)
        text_append(record, &(char){(char)(*piece)->grammar}, 1);
    LIST_EACH(const struct piece *, piece, pieces)
        text_append(record, (*piece)->bound, strlen((*piece)->bound) + 1);
    return fact;
}

struct written {
    uint32_t fact, size; /* a size of 0 if there is none */
};

/* Writes each target's fact, unless the dialect before gave the same bytes. */
static void write_facts(struct joiner *joiner, struct written *last, index_fact_list *facts, struct text *record)
{
    for (uint32_t i = 0; i < joiner->targets.count; i++) {
        const size_t before = record->length;
        const struct index_fact fact = write_fact(joiner, &joiner->targets.items[i], record);
        const uint32_t size = (uint32_t)record->length - fact.rules;
        struct index_fact *earlier = last[i].size ? &facts->items[last[i].fact] : NULL;
        if (!fact.rule_count) {
            record->length = before;
        } else if (earlier && last[i].size == size && earlier->rule_count == fact.rule_count &&
                   memcmp(record->data + earlier->rules, record->data + fact.rules, size) == 0) {
            earlier->dialects |= (uint8_t)joiner->dialect;
            record->length = before;
        } else {
            last[i] = (struct written){.fact = facts->count, .size = size};
            LIST_PUSH(joiner->arena, *facts) = fact;
        }
    }
}

/* Could the joiner's dialect make other facts of this package than that of 1.9 has? For most it cannot. */
static bool reads_differently(const struct joiner *joiner)
{
    const struct merged *package = joiner->package;
    if (package->listings.count != 1)
        return true;
    return package->listings.items[0]->tables[TABLE_WEAK_DEPS].count ||
           (joiner->dialect == DIALECT_1_13 && joiner->has_inert_bound);
}

index_fact_list index_compile_facts(struct arena *scratch, const struct compilation *all, struct merged *package,
                                    struct text *record)
{
    static const enum dialect dialects[] = {DIALECT_1_9, DIALECT_1_13, DIALECT_1_6};
    struct joiner joiner = {.arena = scratch, .all = all, .package = package, .words = set_words(package->count)};
    joiner.listed = ARENA_NEW(scratch, set_word, joiner.words);
    joiner.target_numbers.arena = scratch;
    size_t most_targets = 1;
    LIST_EACH(const struct listing *, listing, package->listings)
        most_targets += (*listing)->tables[TABLE_DEPS].count + (*listing)->tables[TABLE_WEAK_DEPS].count;
    struct written *last = ARENA_NEW(scratch, struct written, most_targets);

    index_fact_list facts = {0};
    for (size_t i = 0; i < COUNT_OF(dialects); i++) {
        joiner.dialect = dialects[i];
        if (i && !reads_differently(&joiner)) {
            LIST_EACH(struct index_fact, fact, facts)
                fact->dialects |= fact->dialects & dialects[0] ? (uint8_t)dialects[i] : 0;
            continue;
        }
        join(&joiner);
        write_facts(&joiner, last, &facts, record);
    }
    if (joiner.failed && !package->fault)
        package->fault = arena_copy(scratch, &joiner.err, sizeof joiner.err);
    return facts;
}
