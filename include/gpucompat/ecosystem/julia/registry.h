/* registry.h - where registries are, and what they say before it is compiled into the index. */
#ifndef GPUCOMPAT_ECOSYSTEM_JULIA_REGISTRY_H
#define GPUCOMPAT_ECOSYSTEM_JULIA_REGISTRY_H
#include "gpucompat/base/parallel.h"
#include "gpucompat/model/problem.h"

#define TREE_HASH_SIZE 20

extern const struct uuid julia_uuid;

enum registry_kind {
    REGISTRY_ARCHIVE,
    REGISTRY_FOLDER,
    REGISTRY_YAML,
    REGISTRY_BUILT_IN, /* a YAML file of registry-snapshots/ */
};

struct registry_source {
    enum registry_kind kind;
    const char *path;
    const char *from; /* "--registry", "depot", ... */
};

typedef LIST(struct registry_source) source_list;

/* What `--registry PATH` names: an archive, a folder, a depot's NAME.toml, a YAML file, or a built-in snapshot. */
bool registry_locate(struct arena *arena, const char *path, struct registry_source *out, struct error *err);

/* The depots of JULIA_DEPOT_PATH, by the rules of that Julia. `prefix` is its install, or NULL. */
string_list depots_find(struct arena *arena, char *const *environment, struct triple julia, const char *prefix);
/* The registries that Pkg would see in them, in its order. */
bool depots_registries(struct arena *arena, char *const *environment, string_list depots, source_list *out,
                       struct error *err);
/* The folder of an installed package, or NULL. */
const char *depots_package(struct arena *arena, string_list depots, const char *name, struct uuid uuid,
                           const uint8_t tree[TREE_HASH_SIZE]);

enum bound_grammar {
    GRAMMAR_REGISTRY = 'r', /* ranges of a Julia registry, joined by commas */
    GRAMMAR_SPEC = 's',     /* as spec_parse() reads them */
};

/* Reads a bound that a reader has already accepted. "" admits everything. */
range_list registry_bound(struct arena *arena, enum bound_grammar grammar, const char *text);
bool registry_bound_admits(enum bound_grammar grammar, const char *text, struct triple number);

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
    const char *bound; /* in a compat table */
    struct uuid uuid;  /* in a deps table */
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
    struct uuid uuid;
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
    struct uuid uuid;
    LIST(struct listing) listings;
};

/* `arenas` holds one for each worker thread, and the result is spread over them. */
bool registry_read_archive(struct arena arenas[WORKER_LIMIT], const char *path, struct registry *out,
                           struct error *err);
bool registry_read_folder(struct arena arenas[WORKER_LIMIT], const char *path, struct registry *out, struct error *err);
/* A row's `uuid` is left nil: the index finds it by name. */
bool registry_read_yaml(struct arena *arena, struct registry_source source, struct registry *out, struct error *err);

/* Changes when the file does. Never 0. */
uint64_t registry_file_stamp(const char *path, uint64_t seed);
uint64_t registry_folder_stamp(const char *folder);
/* Orders rows by name, then line. */
int listed_row_compare(const void *left, const void *right);

/* The identity given to a package of a YAML registry that has no UUID of its own. */
struct uuid registry_made_uuid(const char *name);
bool registry_uuid_is_made(struct uuid uuid);
#endif
