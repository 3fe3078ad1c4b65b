/* facts.h - what is known of the vendors' headers, names and version macros, and the words to look for. */
#ifndef GPUCOMPAT_SCAN_FACTS_H
#define GPUCOMPAT_SCAN_FACTS_H
#include "gpucompat/base/map.h"
#include "gpucompat/base/node.h"
#include "gpucompat/machine/machine.h"
#include "gpucompat/model/version.h"

enum api_kind {
    API_SYMBOL,
    API_HEADER,
    API_FIELD,
    API_CALL,     /* one form of a function, known by its number of arguments */
    API_TEMPLATE, /* a template with an everyday name, known by a variable declared with it */
    API_MACRO,    /* predefined, so testing it still compiles */
    API_KIND_COUNT,
};

typedef uint32_t word_id;
typedef LIST(word_id) word_id_list;

/* A toolkit's release. `text` is NULL where none was given. */
struct api_release {
    const char *text;
    struct triple number;
};

/* Names that exist from `since` until just before `removed`. */
struct api_fact {
    const char *id, *advice, *source;
    enum backend toolkit;
    enum api_kind kind;
    struct api_release since, removed;
    uint32_t arguments;     /* of a call */
    word_id_list owners;    /* the types that have a field */
    string_list namespaces; /* what may stand before :: and the name */
    word_id_list context;   /* a file must mention one of these for a bare name to count; needed if it has namespaces */
    word_id_list unless;    /* a name in the same file, or a header anywhere, that makes the use harmless */
    bool doubtful;          /* a match is never more than a note */
};

/* An identifier, a header's name or a file extension that the scan looks for. */
struct word {
    const char *text;
    LIST(const struct api_fact *) facts;
    bool owns_fields;
    enum backend toolkit; /* of a type that owns fields */
};

#define WORD_PREFIX 4 /* the shortest identifier that can be looked for */
#define WORD_FILTER_BITS 16

struct vocabulary {
    struct map ids;
    LIST(struct word) words;
    bool filter[1 << WORD_FILTER_BITS]; /* by word_prefix_hash(): may a word start like this? */
};

/* Knuth's multiplicative hash of the first WORD_PREFIX bytes. With `filter` it makes a Bloom filter of one hash. */
static inline uint32_t word_prefix_hash(const char *text)
{
    uint32_t prefix;
    __builtin_memcpy(&prefix, text, WORD_PREFIX);
    return (prefix * UINT32_C(2654435761)) >> (32 - WORD_FILTER_BITS);
}

/* `text` must live as long as the vocabulary. */
word_id vocabulary_add(struct vocabulary *vocabulary, const char *text);

/* What a toolkit predefines in some of its releases. */
struct vendor_macro {
    const char *name;
    enum backend toolkit;
    range_list releases;
    const char *value; /* a C expression; NULL if the macro is not defined */
};

struct api_facts {
    struct vocabulary vocabulary;
    LIST(struct vendor_macro) macros; /* a later row beats an earlier one */
    struct api_release newest[BACKEND_COUNT];
};

/* The built-in facts and those of `files`. NULL, with `err` filled, if one is malformed. */
struct api_facts *api_facts_load(struct arena *arena, string_list files, struct error *err);
bool api_fact_exists(const struct api_fact *fact, struct triple release);
/* The back end whose toolkit has that name, or BACKEND_COUNT with the cause in `err`. */
enum backend api_toolkit_find(struct arena *arena, const char *name, struct error *err);
#endif
