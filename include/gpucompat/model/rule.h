/* rule.h - "at these versions of one package, another must be in one of these states", and tables of such rules.
 *
 * A table is one block of memory without pointers, so that the index can hold it as it is:
 *
 *     rules | the rule of each version, if there are many rules | the sets' further words, and the bounds */
#ifndef GPUCOMPAT_MODEL_RULE_H
#define GPUCOMPAT_MODEL_RULE_H
#include "gpucompat/base/text.h"
#include "gpucompat/model/packed_set.h"
#include "gpucompat/model/scheme.h"

/* Lies in a table, and is passed by pointer. */
struct rule {
    struct packed_set when;    /* versions of the owner */
    struct packed_set allowed; /* states of the target */
    uint32_t bound;            /* the distance in bytes to the parsed bound, which its text follows */
    uint32_t parsed_size;
};

static inline struct bound rule_bound(const struct rule *rule)
{
    const char *parsed = (const char *)rule + rule->bound;
    return (struct bound){.text = parsed + rule->parsed_size, .parsed = parsed, .parsed_size = rule->parsed_size};
}

/* The number of the table's rule for that state of the owner, or SET_NONE. */
uint32_t rules_find(const struct rule *rules, uint32_t count, uint32_t state);

/* Makes one table after another. Starts as {.data.arena = scratch}, and uses that memory again for each. */
struct rule_writer {
    uint32_t owner_count, target_count; /* of releases */
    LIST(struct rule) rules;
    struct text data;
};

void rule_writer_start(struct rule_writer *writer, uint32_t owner_count, uint32_t target_count);
/* `when` must share no version with an earlier rule. All is copied. */
void rule_writer_add(struct rule_writer *writer, const set_word *when, const set_word *allowed, struct bound bound);
/* In bytes. Equal rules give equal bytes. */
size_t rule_writer_size(const struct rule_writer *writer);
const struct rule *rule_writer_finish(const struct rule_writer *writer, struct arena *arena);
#endif
