/* native.h - C++ projects, which gpucompat.yaml describes. man/gpucompat.yaml.5 has its form. */
#ifndef GPUCOMPAT_ECOSYSTEM_NATIVE_NATIVE_H
#define GPUCOMPAT_ECOSYSTEM_NATIVE_NATIVE_H
#include "gpucompat/ecosystem/ecosystem.h"

#define NATIVE_FILE "gpucompat.yaml"
#define NATIVE_REGISTRY "registry-snapshots/native.yaml"

extern const struct ecosystem native_ecosystem;

/* A native package is known by its name alone. */
struct package_key native_key(const char *name);

struct native_project {
    requirement_list requires;
    struct demands demands;
    string_list sources, registries, catalogs; /* relative to the working directory */
};

/* Adds what the file says to `out`, which starts as {0} or with demands from elsewhere. */
bool native_load(struct arena *arena, draft_list drafts, const char *file, struct native_project *out,
                 struct error *err);
/* Sets the version of an entry of `requires`, adding the entry if need be. With `spec` NULL, removes it. */
bool native_edit(struct arena *arena, struct trial *trial, const char *file, const char *name, const char *spec,
                 struct error *err);
#endif
