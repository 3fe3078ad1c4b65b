/* scenario.h - a project, registries and machines: everything that one question is asked about. From a scenario comes
 * its model, which is built without solving; and from that, the problem that is solved. */
#ifndef GPUCOMPAT_SCENARIO_SCENARIO_H
#define GPUCOMPAT_SCENARIO_SCENARIO_H
#include "gpucompat/ecosystem/project.h"
#include "gpucompat/explain/fix.h"

/* A bound that is taken to have been widened upstream: those releases of the owner accept those of the target. */
struct assumed_bound {
    struct requirement owner, target;
};

/* A copy may be changed and asked again; the index and the catalog's files are shared. */
struct scenario {
    struct project project;
    struct observations seen;
    struct catalog_files *catalog_files;
    machine_list machines;
    bool probed;
    uint64_t timeout_ms;
    LIST(struct assumed_bound) assumed;
    enum preference preference;
    bool as_installed; /* judge only what is locked or what the installer would take, with the default toolchain */
};

/* Finds the project, probes or reads the machines, chooses the language, and opens the index. */
bool scenario_open(struct arena *arena, char *const *environment, const struct request *request, struct scenario *out,
                   struct error *err);
void scenario_close(struct scenario *scenario);
/* `scenario` with one more requirement, which no fix may touch. */
struct scenario scenario_with(struct arena *arena, const struct scenario *scenario, struct requirement requirement);

/* A scenario's files as they are now, and the finished problem that they make. */
struct model {
    struct scenario scenario;
    struct contents contents;
    struct catalog catalog;
    struct binding *binding;
    const struct problem *problem; /* with every soft fact; see model_decide() */
    omission_list not_judged;
};

/* NULL with `err` filled on failure. */
const struct model *scenario_model(struct arena *arena, const struct scenario *scenario, struct error *err);

/* A name that the user typed, in the letter case of the package or component that it means. */
const char *model_spelling(const struct model *model, const char *name);
/* Does the project ask for anything at all? */
bool model_has_something_to_judge(const struct model *model);
/* Is the lock file what would be installed? Not if the tests, more packages or other versions are asked for. */
bool model_follows_lock_file(const struct model *model);
/* Is `fact` one that the assumption would widen? */
bool assumption_is_about(const struct assumed_bound *assumption, const struct problem *problem,
                         const struct fact *fact);

/* Its packages are numbered as the model's. */
struct decided_problem {
    const struct problem *problem;
    /* The same, but if it has no solution, with the soft facts that a fix should keep. */
    const struct problem *to_fix;
};

/* The problem to solve. Two things in it take solving to decide: what an installer would pick, where that is what is
 * judged, and which soft facts cost nothing. */
struct decided_problem model_decide(struct arena *arena, const struct model *model);

/* Carries out changes, other than upstream ones. `changed` gets the model's scenario with them, and `trial` the edits.
 */
bool model_change(struct arena *arena, const struct model *model, change_list changes, struct scenario *changed,
                  struct trial *trial, struct error *err);
/* Lets fixes be tried on the model's scenario. */
struct fix_hooks model_fix_hooks(const struct model *model);
#endif
