/* Tables of rules, and their packed sets, against the plain sets that they were made from. */
#include "gpucompat/model/rule.h"
#include "unit.h"
#include <string.h>

static const uint32_t sizes[] = {0, 1, 62, 63, 64, 65, 128, 500, 4000, VERSION_LIMIT};

static uint32_t roll(uint64_t *seed, uint32_t sides)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 33) % sides;
}

/* From no span of states to many short ones. */
static set_word *random_set(uint64_t *seed, uint32_t count)
{
    set_word *set = ARENA_NEW(unit_arena, set_word, set_words(count));
    const uint32_t spans = roll(seed, 2) ? roll(seed, 3) : roll(seed, 40);
    for (uint32_t i = 0; i < spans; i++) {
        const uint32_t first = roll(seed, count + 1);
        set_add_span(set, first, first + 1 + roll(seed, count + 1 - first) / spans);
    }
    return set;
}

static void check_packed(const struct packed_set *packed, const set_word *plain, const set_word *other, uint32_t count)
{
    const uint32_t words = set_words(count);
    bool same_members = true;
    for (uint32_t state = 0; state <= count; state++)
        same_members = same_members && packed_has(packed, state) == set_has(plain, state);
    ck_assert(same_members);
    ck_assert(packed_meets(packed, other) == set_meets(plain, other, words));
    ck_assert(set_within_packed(other, packed, words) == set_within(other, plain, words));
    ck_assert_uint_eq(packed_previous(packed, count), set_previous(plain, count));

    set_word found[SET_WORD_LIMIT], expected[SET_WORD_LIMIT];
    set_copy(found, other, words);
    set_copy(expected, other, words);
    set_subtract_packed(found, packed);
    set_subtract(expected, plain, words);
    ck_assert(set_equal(found, expected, words));

    set_unite_packed(found, packed);
    set_unite(expected, plain, words);
    ck_assert(set_equal(found, expected, words));
}

START_TEST(a_table_says_what_it_was_given)
{
    const uint32_t count = sizes[_i];
    uint64_t seed = count;
    struct rule_writer writer = {.data.arena = unit_arena};

    /* Short tables are searched, and long ones have a look-up. */
    for (uint32_t rules = 1; rules < 40; rules += 3) {
        set_word *when[40], *allowed[40], *taken = ARENA_NEW(unit_arena, set_word, set_words(count));
        rule_writer_start(&writer, count, count);
        for (uint32_t i = 0; i < rules; i++) {
            when[i] = random_set(&seed, count);
            allowed[i] = random_set(&seed, count);
            set_subtract(when[i], taken, set_words(count));
            set_unite(taken, when[i], set_words(count));
            rule_writer_add(&writer, when[i], allowed[i],
                            (struct bound){arena_printf(unit_arena, "%u", i), &i, sizeof i});
        }

        /* It must work wherever it lies. */
        const struct rule *table =
            arena_copy(unit_arena, rule_writer_finish(&writer, unit_arena), rule_writer_size(&writer));
        for (uint32_t i = 0; i < rules; i++) {
            check_packed(&table[i].when, when[i], random_set(&seed, count), count);
            check_packed(&table[i].allowed, allowed[i], random_set(&seed, count), count);
            ck_assert_str_eq(rule_bound(&table[i]).text, arena_printf(unit_arena, "%u", i));
            ck_assert_mem_eq(rule_bound(&table[i]).parsed, &i, sizeof i);
        }

        bool all_found = true;
        for (uint32_t state = 0; state <= count; state++) {
            const uint32_t rule = rules_find(table, rules, state);
            all_found = all_found && (rule == SET_NONE ? !set_has(taken, state) : set_has(when[rule], state));
        }
        ck_assert(all_found);
    }
}
END_TEST

/* As plain sets, these rules would take 4 kB each. */
START_TEST(a_table_grows_with_its_rules_and_not_with_their_square)
{
    struct rule_writer writer = {.data.arena = unit_arena};
    rule_writer_start(&writer, VERSION_LIMIT, VERSION_LIMIT);
    for (uint32_t release = 0; release < VERSION_LIMIT; release++) {
        set_word when[SET_WORD_LIMIT] = {0}, from_here[SET_WORD_LIMIT] = {0};
        set_add(when, release);
        set_add_span(from_here, release, VERSION_LIMIT);
        rule_writer_add(&writer, when, from_here, BOUND_ANY);
    }
    ck_assert_uint_lt(rule_writer_size(&writer), (size_t)VERSION_LIMIT * 100);
}
END_TEST

void unit_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_table_says_what_it_was_given, 0, COUNT_OF(sizes));
    tcase_add_test(tests, a_table_grows_with_its_rules_and_not_with_their_square);
}
