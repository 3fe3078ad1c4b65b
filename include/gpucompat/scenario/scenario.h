/* scenario.h - a project, a Julia, registries and machines: everything that one question is asked about. */
#ifndef GPUCOMPAT_SCENARIO_SCENARIO_H
#define GPUCOMPAT_SCENARIO_SCENARIO_H
#include "gpucompat/ecosystem/native/native.h"
#include "gpucompat/report/report.h"
#include <stdio.h>

/* What the user asked for. NULL and empty mean the default. */
struct request {
    const char *path;
    const char *julia;
    string_list registries, adds, machines, backends, assumes;
    enum preference preference;
    bool offline;
    uint64_t timeout_ms; /* how long a driver may stay silent */
    FILE *terminal;      /* where a progress bar may be drawn; NULL if nowhere */
    /* Told of anything slow before it starts. */
    void (*progress)(void *context, const char *message);
    void *context;
};

/* A copy may be changed and asked again; the index and the catalog's files are shared. */
struct scenario {
    char *const *environment;
    const char *project_file, *native_file; /* either or, with --add, both may be NULL */
    draft_list drafts;
    wish_list wishes;
    enum preference preference;
    struct julia_install install; /* its version is NULL if no Julia is installed */
    struct julia_target julia;    /* its version is NULL for a project without Julia */
    string_list depots;
    source_list own_registries; /* the project's, used besides the depots' or those of --registry */
    struct index *index;
    struct catalog_files *catalog_files;
    machine_list machines;
    finding_list findings; /* about the scenario itself, such as an old registry */
    bool probed;
    uint64_t timeout_ms;
    bool has_sources, has_kernels[BACKEND_COUNT]; /* what the `sources` of gpucompat.yaml hold */
    string_list backends;                         /* from --backend */
    change_list assumed;                          /* upstream bounds that are taken to have been widened */
    bool as_installed;   /* judge only what is locked or what Pkg would take, with the default toolchain */
    bool for_tests;      /* the test environment instead of the project's own */
    bool as_in_manifest; /* leave out a weak dependency on a back end that is asked for, as a manifest does */
};

/* Finds the project, chooses the Julia, probes or reads the machines, and opens the index. */
bool scenario_open(struct arena *arena, char *const *environment, const struct request *request, struct scenario *out,
                   struct error *err);
void scenario_close(struct scenario *scenario);

/* Switches to another Julia. A short version means the installed one if that fits, else the newest known that does. */
bool scenario_use_julia(struct arena *arena, struct scenario *scenario, const char *version, const char *from,
                        struct error *err);
/* Chooses the Julia that the request, a profile, the install or the manifest names. */
bool scenario_choose_julia(struct arena *arena, struct scenario *scenario, const char *asked, struct error *err);
/* Opens the index of those registries, or of the depots' if there are none. The old index is left open. */
bool scenario_use_registries(struct arena *arena, struct scenario *scenario, const struct request *request,
                             struct error *err);
/* $GPUCOMPAT_CACHE_DIR, else gpucompat under $XDG_CACHE_HOME or ~/.cache. NULL if there is no home either. */
const char *scenario_cache(struct arena *arena, char *const *environment);

/* The scenario's files as they are now, and the finished problem that they make. */
struct model {
    struct julia_environment environment;
    struct native_project native;
    struct catalog catalog;
    struct binding *binding;
    struct julia_inputs inputs;
    struct problem *problem;
    /* For a problem without a solution: the same with the soft facts that a fix should keep. Else NULL. */
    const struct problem *ideal;
    wish_list weak_backends; /* the project's weak dependencies on back ends that are asked for */
    finding_list findings;
    omission_list not_judged;
};

struct model *scenario_model(struct arena *arena, const struct scenario *scenario, struct error *err);
/* A name that the user typed, in the letter case of the package or component that it means. */
const char *model_spelling(const struct model *model, const char *name);
/* Is `fact` a bound that one of the scenario's `assumed` changes would widen? */
bool assumption_is_about(const struct change *assumption, const struct problem *problem, const struct fact *fact);

enum detail {
    DETAIL_VERDICT = 0,
    DETAIL_HELD_BACK = 1,
    DETAIL_CONFLICTS = 2,
    DETAIL_FIXES = 4,
    DETAIL_FINDINGS = 8, /* the catalog's, and the source scan's */
    DETAIL_ALL = 15,
};

/* Solves, verifies, and explains as much as `details` (a sum of `enum detail`) asks. NULL with `err` filled on failure.
 */
struct report *scenario_solve(struct arena *arena, const struct scenario *scenario, const struct model *model,
                              unsigned details, struct error *err);
/* scenario_model() and scenario_solve(). */
struct report *scenario_report(struct arena *arena, const struct scenario *scenario, unsigned details,
                               struct error *err);
/* Runs the quick kernels if the report has a solution and the machine was probed, and updates its verdict. When
 * judging what is installed, only on the GPUs of the back ends that the project uses. */
bool scenario_smoke(struct arena *arena, const struct scenario *scenario, struct report *report, struct error *err);
/* Adds a finding to a report, unless the project ignores its id. An error makes the project incompatible. */
void scenario_add_finding(struct arena *arena, struct report *report, struct finding finding);

/* Lists something as not judged, unless the project ignores the id not-judged:WHAT. */
void scenario_omit(struct arena *arena, struct report *report, struct omission omission);

/* Carries out changes, other than upstream ones, on a scenario whose model is `model`. `out` gets the edits. */
bool scenario_change(struct arena *arena, struct scenario *scenario, const struct model *model, change_list changes,
                     struct trial *out, struct error *err);
/* Lets fixes be tried on the scenario. Both arguments must outlive the result. */
struct workshop scenario_workshop(struct arena *arena, const struct scenario *scenario, const struct model *model);
#endif
