/* index.h - a set of registries, compiled once into a file that is mapped into memory and used as it is.
 *
 * The file is a cache. Each part is checked when first used, and one that is damaged or stale makes the lookup fail,
 * after which index_rebuild() makes a new file. */
#ifndef GPUCOMPAT_INDEX_INDEX_H
#define GPUCOMPAT_INDEX_INDEX_H
#include "gpucompat/ecosystem/julia/registry.h"

/* Pkg's readings of one registry. */
enum dialect {
    DIALECT_1_6 = 1,  /* knows no weak dependencies */
    DIALECT_1_9 = 2,  /* a weak bound replaces the strong one; the last registry wins */
    DIALECT_1_13 = 4, /* the strong bound stays if there is no weak one; the first registry wins */
};

/* Offsets count bytes from the start of the record. */
struct index_fact {
    uint32_t target; /* an entry */
    uint32_t rules;  /* offset of the rules, as `struct fact` has them */
    uint32_t
        bounds; /* offset of an `enum bound_grammar` byte for each rule, then the bounds as `struct fact` has them */
    uint16_t rule_count;
    uint16_t target_count; /* of releases */
    uint8_t dialects;
    bool strong; /* in some rule */
    uint16_t unused;
};

struct index_package {
    const char *record;
    uint32_t count;
    const struct release *releases;
    const char *texts;
    const set_word *available;
    uint32_t fact_count;
    const struct index_fact *facts;
};

struct index_registry {
    const char *name;
    struct uuid uuid;
    struct registry_source source;
};

struct index {
    struct arena *arena;
    source_list sources;
    LIST(struct index_registry) registries;
    const char *cache_file;      /* NULL if it is not kept */
    const struct error *unsaved; /* why a fresh index could not be kept; NULL if it was */
    uint32_t count;              /* of entries: every UUID that is registered or depended on */
    uint32_t unregistered;       /* the last so many entries are only depended on */
    const char *image;
    size_t size;
    bool *checked;
    LIST(struct mapping) mappings;
};

/* Opens the cached index of `sources`, building it if needed. `cache` is a folder, or NULL to keep nothing. */
bool index_open(struct arena *arena, source_list sources, const char *cache, struct index *out, struct error *err);
/* Entries change their numbers, but what was read before stays valid until index_close(). */
bool index_rebuild(struct index *index, struct error *err);
void index_close(struct index *index);
/* Deletes each index in `cache` of which a registry has changed, is gone, or is among `superseded`. Runs that use one
 * keep their mapping. `cache` may be NULL. */
void indexes_prune(struct arena *arena, const char *cache, source_list superseded);

/* The entry for a UUID, or NO_ID. */
uint32_t index_find(const struct index *index, struct uuid uuid);
const char *index_name(const struct index *index, uint32_t entry);
struct uuid index_uuid(const struct index *index, uint32_t entry);

static inline bool index_is_registered(const struct index *index, uint32_t entry)
{
    return entry < index->count - index->unregistered;
}

enum index_result {
    INDEX_OK,
    INDEX_FAULT, /* the registry's files for this package are wrong; `err` says how */
    INDEX_STALE, /* the index must be rebuilt */
};

/* Reads a registered entry. */
enum index_result index_read(struct index *index, uint32_t entry, struct index_package *out, struct error *err);
const uint8_t *index_tree_hash(const struct index_package *package, uint32_t release);
#endif
