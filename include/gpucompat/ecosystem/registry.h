/* registry.h - what a registry says, before it is compiled into the index.
 *
 * Julia's registries and gpucompat's YAML registries are read into the same listings, and share one index, because a
 * YAML registry may hold native packages, Julia's, or both. */
#ifndef GPUCOMPAT_ECOSYSTEM_REGISTRY_H
#define GPUCOMPAT_ECOSYSTEM_REGISTRY_H
#include "gpucompat/index/index.h"
#include "gpucompat/model/version.h"

#define TREE_HASH_SIZE 20

/* The ways in which Pkg has read one registry. Each is a bit of an index_fact's `readings`. */
enum reading {
    READING_1_6 = 1,  /* knows no weak dependencies */
    READING_1_9 = 2,  /* a weak bound replaces the strong one; the last registry wins. Also that without Julia */
    READING_1_13 = 4, /* the strong bound stays if there is no weak one; the first registry wins */
};

enum bound_grammar {
    GRAMMAR_REGISTRY, /* ranges of a Julia registry, joined by commas */
    GRAMMAR_SPEC,     /* as spec_parse() reads them */
};

struct listed_version {
    const char *text;
    struct version version;
    bool yanked;
    uint8_t tree[TREE_HASH_SIZE];
};

/* One line of Deps.toml, Compat.toml or their weak twins. */
struct listed_row {
    struct range own; /* the versions that it is about */
    const char *name;
    const char *bound;      /* in a compat table */
    struct package_key key; /* in a deps table */
    uint32_t line;
};

typedef LIST(struct listed_row) row_list;

enum listed_table {
    TABLE_DEPS,
    TABLE_COMPAT,
    TABLE_WEAK_DEPS,
    TABLE_WEAK_COMPAT,
    TABLE_COUNT,
};

/* One package in one registry. */
struct listing {
    struct package_key key;
    const char *name;
    const char *folder; /* for messages */
    enum bound_grammar grammar;
    LIST(struct listed_version) versions;
    row_list tables[TABLE_COUNT]; /* each sorted by name */
    /* Pkg reads a package's files only when it needs them, so a fault waits here until then. */
    const struct error *fault;
    uint64_t stamp; /* of its files, if they are loose on disk; else 0 */
};

struct registry {
    const char *name;
    const char *identifier; /* its UUID; NULL if it has none */
    LIST(struct listing) listings;
};

/* Orders rows by name, then line. */
int listed_row_compare(const void *left, const void *right);

/* A row's `key` is left empty: the compiler finds it by name. */
bool registry_read_yaml(struct arena *arena, struct registry_source source, struct registry *out, struct error *err);

/* What a path names: an archive, a folder, a depot's NAME.toml, a YAML file, or a built-in snapshot. */
bool registry_locate(struct arena *arena, const char *path, struct registry_source *out, struct error *err);
/* What a value of --registry names. A file comes first, then a snapshot that is kept in `cache`, then a built-in one.
 */
bool registry_locate_named(struct arena *arena, const char *cache, const char *word, struct registry_source *out,
                           struct error *err);

extern const struct index_compiler registry_compiler;

/* The git tree hash of a release in such an index. NULL if its registry has none, as a YAML one. */
const uint8_t *registry_tree_hash(const struct index_package *package, uint32_t release);
#endif
