/* cache.h - the folder of indexes. Private to src/index.
 *
 * After its image, each file has the stamps of the registries that it was built from, by which any run can tell that
 * it is outdated. */
#ifndef GPUCOMPAT_INDEX_CACHE_H
#define GPUCOMPAT_INDEX_CACHE_H
#include "gpucompat/index/index.h"

/* The file that changes when the registry is updated. Not for a built-in one. */
const char *index_source_file(struct arena *arena, const struct index_compiler *compiler,
                              struct registry_source source);
/* A line for each registry on disk, with its present stamp and its real path. */
const char *index_stamps(struct arena *arena, const struct index_compiler *compiler, source_list sources);
/* Writes the index to its `cache_file`, and deletes those that are outdated. */
bool index_store(const struct index *index, const char *stamps, struct error *err);
#endif
