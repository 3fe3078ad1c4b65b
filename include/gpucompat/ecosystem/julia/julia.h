/* julia.h - Julia projects as an ecosystem, and the state that its hooks share. */
#ifndef GPUCOMPAT_ECOSYSTEM_JULIA_JULIA_H
#define GPUCOMPAT_ECOSYSTEM_JULIA_JULIA_H
#include "gpucompat/ecosystem/ecosystem.h"
#include "gpucompat/ecosystem/julia/project.h"
#include "gpucompat/ecosystem/julia/snapshot.h"
#include "gpucompat/ecosystem/julia/stdlibs.h"
#include "gpucompat/machine/julia.h"

extern const struct ecosystem julia_ecosystem;

/* The Julia that a project is solved for. It is the `state` of the project's part. */
struct julia_target {
    const char *version;
    struct triple number;
    const char *prefix; /* its install; NULL if that Julia is not installed */
    stdlib_list stdlibs;
    bool stdlibs_are_installed; /* and not taken from the built-in table */
    string_list depots;
    struct julia_install install; /* the installed Julia, which may be another; its version is NULL if there is none */
};

static inline const struct julia_target *julia_target_of(const struct project *project)
{
    return project_part(project, &julia_ecosystem)->state;
}

/* What was read from the project's files. It is the `loaded` of the project's part. */
struct julia_inputs {
    struct index *index;
    const struct julia_target *julia;
    const struct julia_environment *environment;
};

static inline const struct julia_inputs *julia_inputs_of(const struct contents *contents)
{
    return project_part(&contents->project, &julia_ecosystem)->loaded;
}

struct pkg_client julia_client(const struct project *project, const struct request *request);
#endif
