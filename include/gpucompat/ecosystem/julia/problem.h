/* problem.h - turns an environment and its registries into a problem, by the target Julia's rules. */
#ifndef GPUCOMPAT_ECOSYSTEM_JULIA_PROBLEM_H
#define GPUCOMPAT_ECOSYSTEM_JULIA_PROBLEM_H
#include "gpucompat/ecosystem/julia/install.h"
#include "gpucompat/ecosystem/julia/project.h"
#include "gpucompat/index/index.h"
#include "gpucompat/model/finding.h"
#include "gpucompat/model/wish.h"

struct julia_target {
    const char *version;
    struct triple number;
    const char *from;   /* how it was chosen, for people */
    const char *prefix; /* its install; NULL if that Julia is not installed */
    stdlib_list stdlibs;
    const char *stdlibs_from; /* the release of the built-in table that was used; NULL if they are the install's */
};

struct julia_inputs {
    struct index *index;
    const struct julia_target *julia;
    const struct julia_environment *environment;
    wish_list wishes;
    bool load_native; /* load every package without a UUID, since the catalog may need any */
};

/* The UUID that a wish means. An unknown name is an error that suggests a near one. */
bool julia_identify(const struct julia_inputs *inputs, const struct wish *wish, struct uuid *out, struct error *err);
/* The name as the project or a registry spells it; `name` itself if no one package is called so in any letter case. */
const char *julia_spelling(const struct julia_inputs *inputs, const char *name);

/* The problem, not yet finished, or NULL with `err` filled. It points into the index and the environment.
 * Adds to `findings` what Pkg would only warn about. */
struct problem *julia_problem(struct arena *arena, const struct julia_inputs *inputs, finding_list *findings,
                              struct error *err);
#endif
