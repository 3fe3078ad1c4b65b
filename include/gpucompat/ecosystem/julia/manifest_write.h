/* manifest_write.h - a solution as the manifest that Pkg would write for it. */
#ifndef GPUCOMPAT_ECOSYSTEM_JULIA_MANIFEST_WRITE_H
#define GPUCOMPAT_ECOSYSTEM_JULIA_MANIFEST_WRITE_H
#include "gpucompat/ecosystem/julia/julia.h"

struct named_uuid {
    const char *name;
    struct uuid uuid;
};

typedef LIST(struct named_uuid) named_uuid_list;

struct extension {
    const char *name;
    const char *triggers; /* as TOML: a string or an array of them */
};

/* What Pkg copies into the manifest from a package's own project file. No registry records it. */
struct loading {
    bool known;
    named_uuid_list weakdeps;
    LIST(struct extension) extensions;
    const char *entryfile; /* may be NULL */
};

/* An entry of the manifest that will be written. Strings are NULL where it has no such key. */
struct lock {
    const char *name;
    struct uuid uuid;
    enum package_origin origin;
    const char *version, *path;
    const uint8_t *tree;
    const struct node *repo; /* the old entry, whose repo- keys are kept */
    bool pinned;
    bool has_weakdeps; /* by its registry */
    named_uuid_list deps;
    struct loading loading; /* known from the start only for the project and its checkouts */
};

typedef LIST(struct lock) lock_list;

/* An entry for each Julia package of the solution, in the order of a manifest. */
bool locks_from_solution(struct arena *arena, const struct julia_inputs *inputs, const struct problem *problem,
                         const struct solution *solution, lock_list *out, struct error *err);
/* Reads `table`, which is a project file (NULL if the package has none), or else an entry of `manifest`. */
bool loading_read(struct arena *arena, const struct node *table, const struct manifest *manifest, struct loading *out,
                  struct error *err);
/* The manifest, in format 2.0 and laid out as Pkg does. Entries that the project does not lead to are left out. */
const char *manifest_text(struct arena *arena, const struct julia_inputs *inputs, lock_list locks);
/* Do two manifests differ in nothing but layout, and what format 2.1 adds? */
bool manifests_agree(const struct node *a, const struct node *b);
#endif
