/* registry_files.h - the files of a Julia registry, wherever their bytes come from. Private to src/ecosystem/julia. */
#ifndef GPUCOMPAT_ECOSYSTEM_JULIA_REGISTRY_FILES_H
#define GPUCOMPAT_ECOSYSTEM_JULIA_REGISTRY_FILES_H
#include "gpucompat/base/node.h"
#include "gpucompat/ecosystem/julia/registry.h"

/* The first four are those of `enum listed_table`. */
enum package_file {
    FILE_VERSIONS = TABLE_COUNT,
    FILE_PACKAGE,
    PACKAGE_FILE_COUNT,
};

extern const char *const package_files[PACKAGE_FILE_COUNT];

/* Reads Registry.toml. Each listing gets its name, its UUID and, as `folder`, its path within the registry. */
bool registry_parse_root(struct arena *arena, const struct node *root, struct registry *out, struct error *err);
/* Reads one of a package's files into `listing`, or records there why it cannot. `scratch` is reset. */
void registry_parse_file(struct arena *arena, struct arena *scratch, enum package_file file, const char *path,
                         const char *text, size_t size, struct listing *listing);
/* Records a fault, unless an earlier one is there. */
void listing_fail(struct arena *arena, struct listing *listing, const struct error *err);
#endif
