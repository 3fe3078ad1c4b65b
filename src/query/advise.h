/* advise.h - what is added to a report besides the solution. Private to src/query. */
#ifndef GPUCOMPAT_QUERY_ADVISE_H
#define GPUCOMPAT_QUERY_ADVISE_H
#include "gpucompat/query/check.h"
#include "gpucompat/report/advice.h"

/* These are for a report that has a solution. */

/* The catalog's findings, each defect with the way out of it. */
void advise_on_defects(struct arena *arena, const struct model *model, struct report *report);
bool advise_on_evidence(struct arena *arena, const struct model *model, struct report *report, struct error *err);
/* Says where the solution takes another version of a component than the machine's default. False if it does not. */
bool advise_on_defaults(struct arena *arena, struct report *report);
/* Says what the installer would take instead of the solution, and gives the report the fix that sets it right, if there
 * is one. False if it agrees with the solution. */
bool advise_on_installer(struct arena *arena, const struct model *model, struct report *report);
/* The packages of the solution that the catalog knows, and those through which an ecosystem reaches a GPU. */
id_list find_gpu_packages(struct arena *arena, const struct model *model, const struct report *report);
/* By how many breaking releases a package of the solution is below the newest that the project allows. */
uint32_t breaking_lag(const struct report *report, package_id id);
/* A cheap test of whether advise_on_lag() could have anything to say. */
bool may_lag(const struct model *model, const struct report *report);
/* Warns of direct packages that are far behind, and of back ends that hold back or are held back. */
void advise_on_lag(struct arena *arena, const struct model *model, struct report *report, held_back_list held_back);
/* The line that would have to change: a locked version, a checkout's version, or else the user's nearest bound. */
struct place holding_place(const struct model *model, const struct problem *problem, const struct held_back *held);
/* Which lower bounds of the project cannot be met. */
void advise_on_floors(struct arena *arena, const struct model *model, struct report *report);

/* Adds to a report's fixes those that let what would be installed stay as it is, such as another driver. */
bool add_fixes_as_installed(struct arena *arena, const struct model *model, struct report *report, struct error *err);
/* For a report without a solution: the nodes of a cluster that prevent one. */
void advise_on_nodes(struct arena *arena, const struct model *model, struct report *report);
bool fixes_change_several_nodes(const struct fixes *fixes);
/* After advise_on_nodes(): lets each fix leave alone the nodes that work, where it can. */
void confine_fixes_to_blocking_nodes(struct arena *arena, const struct fix_hooks *hooks, struct report *report);

/* These make errors of held-back packages, and of findings from a level up. */
void fail_held_back(struct arena *arena, const struct model *model, struct report *report,
                    struct strictness strictness);
void fail_findings(struct report *report, enum finding_level level);
#endif
