/* index.h - a set of registries, compiled once into a file that is mapped into memory and used as it is.
 *
 * The file is a cache. Each part is checked when first used, and one that is damaged or stale makes the lookup fail,
 * after which index_rebuild() makes a new file. What a registry's files say is the business of an index_compiler. */
#ifndef GPUCOMPAT_INDEX_INDEX_H
#define GPUCOMPAT_INDEX_INDEX_H
#include "gpucompat/model/problem.h"

enum registry_kind {
    REGISTRY_ARCHIVE,
    REGISTRY_FOLDER,
    REGISTRY_YAML,
    REGISTRY_BUILT_IN, /* a YAML file of registry-snapshots/ */
};

struct registry_source {
    enum registry_kind kind;
    const char *path;
    const char *from;  /* how it was chosen, for people */
    bool is_installed; /* a package manager keeps it up to date, and not gpucompat or the user */
};

typedef LIST(struct registry_source) source_list;

struct index_compiler {
    /* Reads the registries and returns the whole file (see write.h) in `arena`, or NULL with `err` filled. */
    const char *(*compile)(struct arena *arena, source_list sources, uint64_t identity, struct error *err);
    /* The file of a registry's folder that changes with each update. */
    const char *main_file;
    /* Changes with the files of one package's folder. */
    uint64_t (*folder_stamp)(const char *folder);
    /* Parses the text of a rule that was written without its parsed bound. */
    struct bound (*parse_bound)(struct arena *arena, const char *text);
};

struct index_registry {
    const char *name;
    const char *identifier; /* NULL if it has none */
    struct registry_source source;
};

typedef LIST(struct index_registry) registry_list;

struct index {
    struct arena *arena;
    const struct index_compiler *compiler;
    source_list sources;
    registry_list registries;
    const char *cache_file;      /* NULL if it is not kept */
    const struct error *unsaved; /* why a fresh index could not be kept; NULL if it was */
    uint32_t count;              /* of entries: every package that is registered or depended on */
    uint32_t unregistered;       /* the last so many entries are only depended on */
    const char *image;
    size_t size;
    bool *checked;
    LIST(struct mapping) mappings;
};

/* Opens the cached index of `sources`, building it if needed. `cache` is a folder, or NULL to keep nothing. */
bool index_open(struct arena *arena, const struct index_compiler *compiler, source_list sources, const char *cache,
                struct index *out, struct error *err);
/* Entries change their numbers, but what was read before stays valid until index_close(). */
bool index_rebuild(struct index *index, struct error *err);
void index_close(struct index *index);
/* Deletes each index in `cache` of which a registry has changed, is gone, or is among `superseded`. Runs that use one
 * keep their mapping. `cache` may be NULL. */
void indexes_prune(struct arena *arena, const struct index_compiler *compiler, const char *cache,
                   source_list superseded);
/* Changes when the file does. Never 0. */
uint64_t index_file_stamp(const char *path, uint64_t seed);

/* The entry with that key, or NO_ID. */
uint32_t index_find(const struct index *index, struct package_key key);
const char *index_name(const struct index *index, uint32_t entry);
struct package_key index_key(const struct index *index, uint32_t entry);

static inline bool index_is_registered(const struct index *index, uint32_t entry)
{
    return entry < index->count - index->unregistered;
}

struct index_fact {
    uint32_t target; /* an entry */
    uint32_t rules;  /* where its table starts, in bytes from the start of the record */
    uint16_t rule_count;
    uint16_t target_count; /* the releases that its sets are over; a target without any may be given one */
    uint8_t readings;      /* a bit for each way to read the registries under which it holds */
    bool strong;           /* in some rule */
    uint16_t unused;
};

struct index_package {
    const char *record;
    struct package package; /* with its name, key, origin and releases, but no traits */
    const void *extra;      /* what the compiler keeps besides */
    uint32_t fact_count;
    const struct index_fact *facts;
};

static inline const struct rule *index_rules(const struct index_package *package, const struct index_fact *fact)
{
    return (const struct rule *)(package->record + fact->rules);
}

enum index_result {
    INDEX_OK,
    INDEX_FAULT, /* the registry's files for this package are wrong; `err` says how */
    INDEX_STALE, /* the index must be rebuilt */
};

/* Reads a registered entry. */
enum index_result index_read(struct index *index, uint32_t entry, struct index_package *out, struct error *err);
/* The same by key, for a caller that can do without. False if it is not registered, or cannot be read. */
bool index_look_up(struct index *index, struct package_key key, struct index_package *out);
#endif
