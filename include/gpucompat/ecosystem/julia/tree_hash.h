/* tree_hash.h - the git tree hash of a tar archive's contents, by which Pkg names registries and package versions. */
#ifndef GPUCOMPAT_ECOSYSTEM_JULIA_TREE_HASH_H
#define GPUCOMPAT_ECOSYSTEM_JULIA_TREE_HASH_H
#include "gpucompat/ecosystem/julia/registry.h"

enum tree_kind {
    TREE_REGISTRY, /* as Tar.tree_hash has it, where empty folders count; described by Registry.toml */
    TREE_PACKAGE,  /* as Pkg hashes an unpacked package, where they do not; described by its project file */
};

struct tree {
    uint8_t hash[TREE_HASH_SIZE];
    const char *description; /* the text of the file at the top that describes it; NULL if it has none */
};

/* Reads the whole archive, and unpacks nothing. */
bool tree_read(struct arena *arena, const char *archive, enum tree_kind kind, struct tree *out, struct error *err);
/* The same, and fails unless the contents have the hash `expected`. */
bool tree_verify(struct arena *arena, const char *archive, enum tree_kind kind, const uint8_t expected[TREE_HASH_SIZE],
                 struct tree *out, struct error *err);
#endif
