#include "gpucompat/model/rule.h"
#include <string.h>

/* A table of more rules than this says for each version which rule holds, so that none has to be searched for. */
enum {
    SEARCH_LIMIT = 16
};

#define NO_RULE UINT16_MAX

uint32_t rules_find(const struct rule *rules, uint32_t count, uint32_t state)
{
    if (count > SEARCH_LIMIT) {
        const uint16_t *rule_of = (const uint16_t *)(rules + count);
        return rule_of[state] == NO_RULE ? SET_NONE : rule_of[state];
    }

    for (uint32_t i = 0; i < count; i++)
        if (packed_has(&rules[i].when, state))
            return i;
    return SET_NONE;
}

void rule_writer_start(struct rule_writer *writer, uint32_t owner_count, uint32_t target_count)
{
    writer->owner_count = owner_count;
    writer->target_count = target_count;
    writer->rules.count = 0;
    writer->data.length = 0;
}

static size_t aligned(size_t size)
{
    return (size + sizeof(set_word) - 1) / sizeof(set_word) * sizeof(set_word);
}

static void append_aligned(struct text *data, const void *bytes, size_t size)
{
    static const set_word padding = 0;
    if (data->length != aligned(data->length))
        text_append(data, &padding, aligned(data->length) - data->length);
    text_append(data, bytes, size);
}

/* Until the table is finished, `runs` counts from the start of `data`. */
static struct packed_set pack(struct text *data, const set_word *set, uint32_t words)
{
    const uint32_t lowest = set_next(set, words, 0);
    if (lowest == SET_NONE)
        return (struct packed_set){0};

    /* The lowest word is kept in place, and the rest are run-length encoded. */
    struct packed_set packed = {.bits = set[lowest / 64], .word = (uint16_t)(lowest / 64)};
    uint32_t first = packed.word + 1U;
    while (first < words) {
        struct word_run run = {.bits = set[first], .first = first, .end = first + 1};
        while (run.end < words && set[run.end] == run.bits)
            run.end++;
        first = run.end;
        if (!run.bits)
            continue;

        if (!packed.run_count)
            packed.runs = (uint32_t)aligned(data->length);
        append_aligned(data, &run, sizeof run);
        packed.run_count++;
    }
    return packed;
}

void rule_writer_add(struct rule_writer *writer, const set_word *when, const set_word *allowed, struct bound bound)
{
    struct text *data = &writer->data;
    struct rule *rule = &LIST_PUSH(data->arena, writer->rules);
    rule->when = pack(data, when, set_words(writer->owner_count));
    rule->allowed = pack(data, allowed, set_words(writer->target_count));

    if (bound.parsed_size)
        append_aligned(data, bound.parsed, bound.parsed_size);
    rule->bound = (uint32_t)data->length - bound.parsed_size;
    rule->parsed_size = bound.parsed_size;
    text_append(data, bound.text, strlen(bound.text) + 1);
}

/* Where the data starts in the table. */
static size_t data_offset(const struct rule_writer *writer)
{
    const size_t rules = writer->rules.count * sizeof(struct rule);
    if (writer->rules.count <= SEARCH_LIMIT)
        return rules;
    return rules + aligned((writer->owner_count + 1) * sizeof(uint16_t));
}

size_t rule_writer_size(const struct rule_writer *writer)
{
    return data_offset(writer) + writer->data.length;
}

static void write_look_up(const struct rule_writer *writer, struct rule *rules)
{
    const uint32_t words = set_words(writer->owner_count);
    uint16_t *rule_of = (uint16_t *)(rules + writer->rules.count);
    for (uint32_t state = 0; state <= writer->owner_count; state++)
        rule_of[state] = NO_RULE;

    for (uint32_t i = 0; i < writer->rules.count; i++) {
        set_word when[SET_WORD_LIMIT];
        packed_unpack(&rules[i].when, when, words);
        SET_EACH(version, when, words)
            rule_of[version] = (uint16_t)i;
    }
}

static uint32_t distance(const void *from, const char *to)
{
    return (uint32_t)(to - (const char *)from);
}

const struct rule *rule_writer_finish(const struct rule_writer *writer, struct arena *arena)
{
    struct rule *rules = arena_alloc(arena, rule_writer_size(writer), 1);
    char *data = (char *)rules + data_offset(writer);
    memcpy(data, text_string(&writer->data), writer->data.length);

    for (uint32_t i = 0; i < writer->rules.count; i++) {
        struct rule *rule = &rules[i];
        *rule = writer->rules.items[i];
        rule->when.runs = distance(&rule->when, data + rule->when.runs);
        rule->allowed.runs = distance(&rule->allowed, data + rule->allowed.runs);
        rule->bound = distance(rule, data + rule->bound);
    }

    if (writer->rules.count > SEARCH_LIMIT)
        write_look_up(writer, rules);
    return rules;
}
