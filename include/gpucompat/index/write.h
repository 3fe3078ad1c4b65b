/* write.h - how a compiler writes the index file: first a record for each package, then the whole. */
#ifndef GPUCOMPAT_INDEX_WRITE_H
#define GPUCOMPAT_INDEX_WRITE_H
#include "gpucompat/index/index.h"

/* One package's record in the making. */
struct record_writer {
    struct text bytes;
    LIST(struct index_fact) facts;
};

struct record_writer record_start(struct arena *scratch);
/* Appends a table of rules, and returns what its fact must have as `rules`. */
uint32_t record_add_rules(struct record_writer *writer, const struct rule *rules, size_t size);

/* The rest of a record. */
struct record_contents {
    string_list versions; /* oldest first */
    const set_word *available;
    const void *keys, *extra;
    size_t keys_size, extra_size;
    string_list folders;       /* those of its files that are loose on disk */
    uint64_t stamp;            /* the sum of their stamps */
    const struct error *fault; /* to report when the package is read; may be NULL */
};

/* The finished record, in `arena`. */
const char *record_finish(struct arena *arena, struct record_writer *writer, const struct record_contents *contents);

struct written_package {
    struct package_key key;
    const char *name;
    bool is_registered;
    const char *record;
};

typedef LIST(struct written_package) written_package_list;

/* The order in which packages must come: registered ones first, and each part by key. */
int index_order(bool a_is_registered, struct package_key a, bool b_is_registered, struct package_key b);
/* The whole file, in `arena`. Of the registries, only the names and identifiers are kept. */
const char *index_write(struct arena *arena, uint64_t identity, registry_list registries,
                        written_package_list packages);
#endif
