/* packed_set.h - a set of one package's states, stored in space that follows its shape and not the package's size.
 *
 * This is a run-length encoding by words, as in compressed bitmaps. Empty words are left out, and equal neighbouring
 * words are stored once, so one version takes one word and a range at most three. */
#ifndef GPUCOMPAT_MODEL_PACKED_SET_H
#define GPUCOMPAT_MODEL_PACKED_SET_H
#include "gpucompat/model/set.h"

/* The words from `first` up to, but not including, `end` all equal `bits`. */
struct word_run {
    set_word bits;
    uint32_t first, end;
};

/* The lowest word that is not empty is kept in place, since most sets have no other. The set finds its runs by their
 * distance, so that it can lie in a mapped file. It is therefore passed by pointer, and never copied alone. */
struct packed_set {
    set_word bits;
    uint16_t word;
    uint16_t run_count;
    uint32_t runs; /* in bytes, from the start of this struct */
};

static inline const struct word_run *packed_runs(const struct packed_set *packed)
{
    return (const struct word_run *)((const char *)packed + packed->runs);
}

static inline bool packed_has(const struct packed_set *packed, uint32_t bit)
{
    const uint32_t word = bit / 64;
    if (word == packed->word)
        return set_has(&packed->bits, bit % 64);

    const struct word_run *runs = packed_runs(packed);
    for (uint32_t i = 0; i < packed->run_count; i++)
        if (runs[i].first <= word && word < runs[i].end)
            return set_has(&runs[i].bits, bit % 64);
    return false;
}

static inline bool packed_meets(const struct packed_set *packed, const set_word *set)
{
    if (set[packed->word] & packed->bits)
        return true;

    const struct word_run *runs = packed_runs(packed);
    for (uint32_t i = 0; i < packed->run_count; i++)
        for (uint32_t word = runs[i].first; word < runs[i].end; word++)
            if (set[word] & runs[i].bits)
                return true;
    return false;
}

/* NOLINTBEGIN(clang-analyzer-core.uninitialized.Assign): it cannot know that the runs lie within the words in use. */
static inline void set_unite_packed(set_word *set, const struct packed_set *packed)
{
    set[packed->word] |= packed->bits;

    const struct word_run *runs = packed_runs(packed);
    for (uint32_t i = 0; i < packed->run_count; i++)
        for (uint32_t word = runs[i].first; word < runs[i].end; word++)
            set[word] |= runs[i].bits;
}

static inline void set_subtract_packed(set_word *set, const struct packed_set *packed)
{
    set[packed->word] &= ~packed->bits;

    const struct word_run *runs = packed_runs(packed);
    for (uint32_t i = 0; i < packed->run_count; i++)
        for (uint32_t word = runs[i].first; word < runs[i].end; word++)
            set[word] &= ~runs[i].bits;
}
/* NOLINTEND(clang-analyzer-core.uninitialized.Assign) */

/* Writes it out as a plain set of so many words. */
static inline void packed_unpack(const struct packed_set *packed, set_word *out, uint32_t words)
{
    set_clear(out, words);
    set_unite_packed(out, packed);
}

static inline void set_intersect_packed(set_word *set, const struct packed_set *packed, uint32_t words)
{
    set_word other[SET_WORD_LIMIT];
    packed_unpack(packed, other, words);
    set_intersect(set, other, words);
}

static inline bool set_within_packed(const set_word *set, const struct packed_set *packed, uint32_t words)
{
    set_word other[SET_WORD_LIMIT];
    packed_unpack(packed, other, words);
    return set_within(set, other, words);
}

/* The highest member that is below `limit`, or SET_NONE. No member may lie past the word of `limit`. */
static inline uint32_t packed_previous(const struct packed_set *packed, uint32_t limit)
{
    set_word set[SET_WORD_LIMIT];
    packed_unpack(packed, set, set_words(limit));
    return set_previous(set, limit);
}
#endif
