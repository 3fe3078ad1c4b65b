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
bool advise_on_defaults(struct arena *arena, const struct model *model, struct report *report);
/* Says what the installer would take instead of the solution, and gives the report the fix that sets it right, if there
 * is one. False if it agrees with the solution. */
bool advise_on_installer(struct arena *arena, const struct model *model, struct report *report);
/* Which lower bounds of the project cannot be met. */
void advise_on_floors(struct arena *arena, const struct model *model, struct report *report);

/* Adds to a report's fixes those that let what would be installed stay as it is, such as another driver. */
bool add_fixes_as_installed(struct arena *arena, const struct model *model, struct report *report, struct error *err);
/* For a report without a solution: the nodes of a cluster that prevent one. */
void advise_on_nodes(struct arena *arena, const struct model *model, struct report *report);
bool fixes_change_machines(const struct fixes *fixes);
/* After advise_on_nodes(): lets each fix leave alone the nodes that work, where it can. */
void confine_fixes_to_blocking_nodes(struct arena *arena, const struct fix_hooks *hooks, struct report *report);

/* These make errors of held-back packages, and of findings from a level up. */
void fail_held_back(struct arena *arena, const struct model *model, struct report *report,
                    struct strictness strictness);
void fail_findings(struct report *report, enum finding_level level);
#endif
