/* native.h - gpucompat.yaml. man/gpucompat.yaml.5 describes it. */
#ifndef GPUCOMPAT_ECOSYSTEM_NATIVE_NATIVE_H
#define GPUCOMPAT_ECOSYSTEM_NATIVE_NATIVE_H
#include "gpucompat/catalog/binding.h"
#include "gpucompat/explain/change.h"
#include "gpucompat/model/wish.h"

#define NATIVE_FILE "gpucompat.yaml"
#define NATIVE_REGISTRY "registry-snapshots/native.yaml"

struct native_project {
    wish_list requires;
    struct demands demands;
    string_list sources, registries, catalogs; /* relative to the working directory */
};

bool native_load(struct arena *arena, draft_list drafts, const char *file, struct native_project *out,
                 struct error *err);
/* Is it a package of the built-in native registry? */
bool native_is_known(struct arena *arena, const char *name);
/* The package of that registry that is spelt like `name`, but for case or a typo; or NULL. */
const char *native_name_near(struct arena *arena, const char *name);

/* Sets the version of an entry of `requires`, adding the entry if need be. With `spec` NULL, removes it. */
bool native_edit(struct arena *arena, struct trial *trial, const char *file, const char *name, const char *spec,
                 struct error *err);
#endif
