/* report.h - everything that one run found, and its renderers. */
#ifndef GPUCOMPAT_REPORT_REPORT_H
#define GPUCOMPAT_REPORT_REPORT_H
#include "gpucompat/ecosystem/project.h"
#include "gpucompat/explain/difference.h"
#include "gpucompat/explain/fix.h"
#include "gpucompat/explain/held_back.h"
#include "gpucompat/explain/releases.h"
#include "gpucompat/report/machine_report.h"

enum verdict {
    VERDICT_RESOLVED,
    VERDICT_UNSATISFIABLE,
    VERDICT_INCOMPATIBLE,
    VERDICT_DEVICE_FAILED,
};

struct report {
    enum verdict verdict;
    const char *folder; /* the project's; NULL if it has no file */
    struct language language;
    registry_list registries;
    machine_list machines;
    LIST(string_list) groups; /* the names of the machines in each group that a `struct part` refers to */
    enum preference preference;
    const struct problem *problem;
    const struct solution *solution; /* NULL if there is none */
    id_list gpu_packages;            /* those of the solution that have to do with GPUs */
    held_back_list held_back;
    conflict_list conflicts;
    struct fixes fixes;
    bool fixes_sought;
    const char *judged;         /* what `check` looked at; NULL for other commands */
    string_list blocking_nodes; /* of a cluster: those that have no solution even alone */
    string_list ignored;        /* the ids of findings that the project suppresses */
    finding_list findings;
    omission_list not_judged;
    const struct smoke_report *smoke; /* NULL if no kernels were asked for */
};

/* Adds a finding, unless its id is ignored. An error makes the project incompatible. */
void report_add_finding(struct arena *arena, struct report *report, struct finding finding);
/* Lists something as not judged, unless the id not-judged:WHAT is ignored. */
void report_omit(struct arena *arena, struct report *report, struct omission omission);

const char *verdict_name(enum verdict verdict);

/* The first finding with that id and at least that level, or NULL. */
const struct finding *report_finding(const struct report *report, const char *id, enum finding_level least);
/* Does the conflict only show that the lock file is out of date, which a finding of the report says? */
bool report_blames_lock_for(const struct report *report, const struct conflict *conflict);

/* The whole report as text, and the parts of it. Unless `verbose`, they show what matters most and count the rest. */
void report_show(struct page *page, const struct report *report, bool verbose);
/* The answer, and what was not judged, in one line. */
void verdict_show(struct page *page, const struct report *report);
/* The language, the registries and the machines, each in full. */
void heading_show(struct page *page, const struct report *report);
void packages_show(struct page *page, const struct report *report, bool verbose);
void held_back_show(struct page *page, const struct report *report, bool verbose);
void conflicts_show(struct page *page, const struct report *report, bool verbose);
void fixes_show(struct page *page, const struct report *report);
/* The diagnoses and the smoke results. */
void devices_show(struct page *page, const struct report *report, bool verbose);
/* Each finding in full, in the order given. */
void findings_show(struct page *page, finding_list findings);
/* The report's findings, the gravest first. */
void report_findings_show(struct page *page, const struct report *report, bool verbose);
/* What was not judged, unless one of those findings says it. */
void omissions_show(struct page *page, const struct report *report, bool verbose);
/* The lines under a cause, a fix or a finding. Either may be NULL. */
void advice_show(struct page *page, const char *advice, const char *source);
/* A list, of which only the start is shown unless `verbose`. */
void items_show(struct page *page, string_list items, bool verbose);
/* The heading and the tree. Unless `verbose`, the later cases of a long tree are folded. */
void tree_show(struct page *page, const struct conflict *conflict, bool verbose);
/* Every conflict's whole tree, with a number on each step. */
void trees_show_numbered(struct page *page, conflict_list conflicts);
/* The bounds behind the step with that number, version by version. False if there is no such step. */
bool step_show(struct page *page, conflict_list conflicts, uint32_t number);
void cause_show(struct page *page, const struct conflict *conflict);
void release_runs_show(struct page *page, const struct problem *problem, package_id id, release_run_list runs);

/* The whole report as JSON. A command may add keys before json_finish(). */
cJSON *report_json(struct arena *arena, const struct report *report, bool verbose);
void findings_json(cJSON *root, finding_list findings);
void omission_json(cJSON *root, struct omission omission);

/* Who needs one package. */
struct why {
    const struct report *report; /* with only that package among the held back */
    const char *name;
    package_id package; /* NO_ID if it is not installed */
};

void why_show(struct page *page, const struct why *why, bool verbose);
cJSON *why_json(struct arena *arena, const struct why *why);

/* What keeps a version out, or what it would cost. */
struct why_not {
    const struct report *report; /* with that version required */
    const char *wanted;
    bool fails_anyway;
    difference_list cost;
};

void why_not_show(struct page *page, const struct why_not *why_not, bool verbose);

void solution_tree_show(struct page *page, const struct report *report, bool verbose);
/* The report, with "needs" for each package. */
cJSON *solution_tree_json(struct arena *arena, const struct report *report);

/* One project on two snapshots of a registry. */
void snapshots_show(struct page *page, const struct report *before, const struct report *after,
                    difference_list differences, bool verbose);
void differences_show(struct page *page, difference_list differences, bool with_reasons);
void differences_json(struct arena *arena, cJSON *root, difference_list differences);
/* A unified diff of each draft against the file as it was read. */
void drafts_show(struct page *page, draft_list drafts);
#endif
