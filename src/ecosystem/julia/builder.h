/* builder.h - a problem under construction. Private to src/julia.
 *
 * closure.c loads packages and their facts; problem.c adds what the project's own files say. */
#ifndef GPUCOMPAT_JULIA_BUILDER_H
#define GPUCOMPAT_JULIA_BUILDER_H
#include "gpucompat/ecosystem/julia/problem.h"

/* Where a package's facts come from. */
struct loaded {
    const struct stdlib *stdlib;
    const struct julia_project *project;
    struct index_package indexed; /* its `record` is NULL unless the package is a registry's */
};

struct builder {
    struct arena *arena;
    struct arena scratch;
    const struct julia_inputs *inputs;
    struct triple julia; /* 0.0.0 for a project without Julia */
    struct problem *problem;
    LIST(struct loaded) loaded; /* by package */
    struct map by_uuid;         /* the loaded packages */
    struct map stdlibs;         /* by UUID and by name */
    package_id *by_entry;       /* ROOT_PACKAGE until loaded */
    uint32_t expanded;          /* packages whose dependencies are loaded */
    finding_list *findings;
    bool stale;
    struct error *err;
};

void builder_start(struct builder *builder);
/* Adds a package with one version, which hides any registered ones. */
package_id builder_add_single(struct builder *builder, struct package package, const char *version, bool may_be_absent,
                              struct loaded loaded);
/* The package if it is loaded, else NO_ID. */
package_id builder_find(const struct builder *builder, struct uuid uuid);
/* Is it a checkout, a standard library or registered? */
bool builder_knows(const struct builder *builder, struct uuid uuid);
/* Loads a package. One that is known nowhere gets no versions. NO_ID on failure. */
package_id builder_load(struct builder *builder, struct uuid uuid, const char *name);
/* Loads all that the loaded packages can need. */
bool builder_expand(struct builder *builder);
/* Adds the facts of registered packages and standard libraries. */
void builder_add_facts(struct builder *builder);
/* From 1.13 Pkg drops a bound that would exclude a standard library with a version of its own. */
bool builder_drops_bounds_on(const struct builder *builder, package_id target);
#endif
