/* registry.h - Julia's depots, and the registries in them. */
#ifndef GPUCOMPAT_ECOSYSTEM_JULIA_REGISTRY_H
#define GPUCOMPAT_ECOSYSTEM_JULIA_REGISTRY_H
#include "gpucompat/base/parallel.h"
#include "gpucompat/ecosystem/julia/uuid.h"
#include "gpucompat/ecosystem/registry.h"

extern const struct uuid julia_uuid;

/* Follows a depot's NAME.toml to the archive beside it. */
bool registry_follow_pointer(struct arena *arena, const char *file, struct registry_source *out, struct error *err);

/* The depots of JULIA_DEPOT_PATH, by the rules of that Julia. `prefix` is its install, or NULL. */
string_list depots_find(struct arena *arena, char *const *environment, struct triple julia, const char *prefix);
/* The registries that Pkg would see in them, in its order. */
bool depots_registries(struct arena *arena, char *const *environment, string_list depots, source_list *out,
                       struct error *err);
/* The folder of an installed package, or NULL. */
const char *depots_package(struct arena *arena, string_list depots, const char *name, struct uuid uuid,
                           const uint8_t tree[TREE_HASH_SIZE]);

/* `arenas` holds one for each worker thread, and the result is spread over them. */
bool registry_read_archive(struct arena arenas[WORKER_LIMIT], const char *path, struct registry *out,
                           struct error *err);
bool registry_read_folder(struct arena arenas[WORKER_LIMIT], const char *path, struct registry *out, struct error *err);
/* Changes with the files of one package's folder. */
uint64_t registry_folder_stamp(const char *folder);
/* The name of the file that holds a table. */
const char *registry_table_file(enum listed_table table);
#endif
