/* set.h - sets of one package's versions, as bits.
 *
 * A package with N versions has N + 1 states: bit i stands for its i-th oldest version, and bit N for "not installed".
 * So a weak bound is just a set with that last bit, and no other code needs to tell weak from strong. */
#ifndef GPUCOMPAT_MODEL_SET_H
#define GPUCOMPAT_MODEL_SET_H
#include <stdbool.h>
#include <stdint.h>

typedef uint64_t set_word;

/* The most versions that one package may have. The largest real one seen has 3,728 builds. */
#define VERSION_LIMIT 16383U
#define SET_WORD_LIMIT ((VERSION_LIMIT + 1) / 64)
#define SET_NONE UINT32_MAX

/* NOLINTBEGIN(bugprone-macro-parentheses): `bit` is a name. */
#define SET_EACH(bit, set, words) \
    for (uint32_t bit = set_next(set, words, 0); bit != SET_NONE; bit = set_next(set, words, bit + 1))
/* NOLINTEND(bugprone-macro-parentheses) */

static inline uint32_t set_words(uint32_t versions)
{
    return versions / 64 + 1;
}

static inline bool set_has(const set_word *set, uint32_t bit)
{
    return set[bit / 64] >> bit % 64 & 1;
}

/* NOLINTBEGIN(clang-analyzer-core.uninitialized.Assign): it cannot know that a member lies within the words in use. */
static inline void set_add(set_word *set, uint32_t bit)
{
    set[bit / 64] |= (set_word)1 << bit % 64;
}

static inline void set_remove(set_word *set, uint32_t bit)
{
    set[bit / 64] &= ~((set_word)1 << bit % 64);
}

/* Adds the members from `from` up to, but not including, `to`. */
static inline void set_add_span(set_word *set, uint32_t from, uint32_t to)
{
    while (from < to) {
        const uint32_t room = 64 - from % 64, length = to - from < room ? to - from : room;
        set[from / 64] |= ~(set_word)0 >> (64 - length) << from % 64;
        from += length;
    }
}
/* NOLINTEND(clang-analyzer-core.uninitialized.Assign) */

/* Sets have at least one word, and nearly always just one, so the first is handled outside each loop. */
static inline void set_clear(set_word *set, uint32_t words)
{
    set[0] = 0;
    for (uint32_t i = 1; i < words; i++)
        set[i] = 0;
}

static inline void set_copy(set_word *set, const set_word *other, uint32_t words)
{
    set[0] = other[0];
    for (uint32_t i = 1; i < words; i++)
        set[i] = other[i];
}

static inline void set_unite(set_word *set, const set_word *other, uint32_t words)
{
    set[0] |= other[0];
    for (uint32_t i = 1; i < words; i++)
        set[i] |= other[i];
}

static inline void set_intersect(set_word *set, const set_word *other, uint32_t words)
{
    set[0] &= other[0];
    for (uint32_t i = 1; i < words; i++)
        set[i] &= other[i];
}

static inline void set_subtract(set_word *set, const set_word *other, uint32_t words)
{
    set[0] &= ~other[0];
    for (uint32_t i = 1; i < words; i++)
        set[i] &= ~other[i];
}

static inline bool set_meets(const set_word *a, const set_word *b, uint32_t words)
{
    set_word common = a[0] & b[0];
    for (uint32_t i = 1; i < words; i++)
        common |= a[i] & b[i];
    return common != 0;
}

static inline bool set_within(const set_word *inner, const set_word *outer, uint32_t words)
{
    set_word outside = inner[0] & ~outer[0];
    for (uint32_t i = 1; i < words; i++)
        outside |= inner[i] & ~outer[i];
    return outside == 0;
}

static inline bool set_is_empty(const set_word *set, uint32_t words)
{
    return !set_meets(set, set, words);
}

static inline bool set_equal(const set_word *a, const set_word *b, uint32_t words)
{
    return set_within(a, b, words) && set_within(b, a, words);
}

/* The lowest member that is at least `from`, or SET_NONE. */
static inline uint32_t set_next(const set_word *set, uint32_t words, uint32_t from)
{
    for (uint32_t i = from / 64; i < words; i++) {
        const set_word rest = i == from / 64 ? set[i] >> from % 64 << from % 64 : set[i];
        if (rest)
            return i * 64 + (uint32_t)__builtin_ctzll(rest);
    }
    return SET_NONE;
}

/* The highest member that is below `limit`, or SET_NONE. The set must have a word for `limit`. */
static inline uint32_t set_previous(const set_word *set, uint32_t limit)
{
    uint32_t word = limit / 64;
    set_word rest = set[word] & (((set_word)1 << limit % 64) - 1);
    while (!rest && word > 0) {
        word--;
        rest = set[word];
    }
    return rest ? word * 64 + 63 - (uint32_t)__builtin_clzll(rest) : SET_NONE;
}

static inline uint32_t set_count(const set_word *set, uint32_t words)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < words; i++)
        count += (uint32_t)__builtin_popcountll(set[i]);
    return count;
}

static inline bool set_has_several(const set_word *set, uint32_t words)
{
    const uint32_t first = set_next(set, words, 0);
    return first != SET_NONE && set_next(set, words, first + 1) != SET_NONE;
}
#endif
