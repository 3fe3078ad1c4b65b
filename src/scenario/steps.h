/* steps.h - the steps between a scenario and its report. Private to src/scenario. */
#ifndef GPUCOMPAT_SCENARIO_STEPS_H
#define GPUCOMPAT_SCENARIO_STEPS_H
#include "gpucompat/query/questions.h"

/* Reads a whole or short Julia version. `from` says where it was given, for the error. */
bool julia_version_read(const char *version, const char *from, struct version *out, struct error *err);

/* The back end that a Julia package provides, or BACKEND_COUNT. */
enum backend julia_backend_of(const char *package);

/* Refuses an added package that was taken for Julia's, is not, and has a native namesake. */
bool names_check_additions(struct arena *arena, const struct scenario *scenario, const struct model *model,
                           struct error *err);
/* Refuses the user's names that match nothing, and gives the others their proper letter case. */
bool names_check(struct arena *arena, const struct scenario *scenario, struct model *model, struct error *err);

/* Does the project ask for anything at all? */
bool has_something_to_judge(const struct scenario *scenario, const struct model *model);
/* Is the manifest what would be installed? Not if the tests, more packages or other versions are asked for. */
bool judges_manifest(const struct scenario *scenario, const struct model *model);
/* The packages that Pkg or pip chooses and that the catalog binds, direct ones first. */
id_list packages_at_stake(struct arena *arena, const struct problem *problem);
/* Holds each package of an unfinished problem to what the manifest has or, without one, to what Pkg would take. */
void locks_add(struct arena *arena, const struct scenario *scenario, struct model *model);
/* A copy of the problem in which the facts of that kind say nothing. */
struct problem *problem_without(struct arena *arena, const struct problem *problem, enum fact_kind kind);

/* What a machine has of a driver or component, the default first. */
string_list versions_on(struct arena *arena, const struct machine *machine, const char *name);
/* The versions worth trying in a change of that kind to that package, best first. */
string_list candidates_find(struct arena *arena, const struct scenario *scenario, const struct model *model,
                            enum change_kind kind, const struct package *package);

/* Takes the soft facts out of the model's finished problem, but for those that cost nothing. */
void soft_facts_weigh(struct arena *arena, const struct scenario *scenario, struct model *model);

/* These add to a report that has a solution. */
void advise_on_defects(struct arena *arena, struct report *report);
bool advise_on_sources(struct arena *arena, struct report *report, struct error *err);
/* Says where the solution takes another version of a component than the machine's default. False if it does not. */
bool advise_on_defaults(struct arena *arena, struct report *report);
/* Says what Pkg or pip would take instead of the solution, and gives the report the fix that steers them, if there is
 * one. False if they agree with the solution. */
bool advise_on_steering(struct arena *arena, const struct scenario *scenario, struct report *report);
/* Adds to a report the fixes that let what would be installed stay as it is, such as another driver. */
bool add_fixes_as_installed(struct arena *arena, const struct scenario *scenario, struct report *report,
                            struct error *err);
/* What is stale or invalid in the manifest, and which lower bounds of the project cannot be met. */
void audit_manifest(struct arena *arena, struct report *report);
void audit_floors(struct arena *arena, const struct scenario *scenario, struct report *report);

/* These make errors of held-back packages, and of findings from a level up. */
void fail_held_back(struct arena *arena, struct report *report, struct strictness strictness);
void fail_findings(struct report *report, enum finding_level level);

/* The catalog's fact that rules `release` out, given the rest of the solution; NULL if there is none. */
const struct fact *ruled_out_by(const struct problem *problem, const struct solution *solution, package_id id,
                                uint32_t release);
/* Adds a warning, with the reason of `fact` unless that is NULL. */
void warn_because(struct arena *arena, struct report *report, struct finding finding, const struct fact *fact);
/* These add the changes without which a fix's solution is not what gets installed. The latter fails if none will do. */
void fix_add_defaults(struct arena *arena, const struct problem *problem, const struct solution *solution,
                      change_list *changes);
bool fix_add_steering(struct arena *arena, const struct workshop *workshop, const struct model *model, struct fix *fix);

/* Fills in a complete fix's warning, and whether the manifest must be renewed. `model` is that of its trial. */
void fix_review(struct arena *arena, const struct scenario *scenario, const struct model *model, struct fix *fix);

/* For a report without a solution: the nodes of a cluster that prevent one. */
void advise_on_nodes(struct arena *arena, struct report *report);
#endif
