#include "gpucompat/report/report.h"
#include <string.h>

void report_omit(struct arena *arena, struct report *report, struct omission omission)
{
    if (text_find_any_case(report->ignored, arena_printf(arena, "not-judged:%s", omission.what)))
        return;

    LIST_EACH(const struct omission, known, report->not_judged)
        if (strcmp(known->what, omission.what) == 0 && strcmp(known->why, omission.why) == 0)
            return;
    LIST_PUSH(arena, report->not_judged) = omission;
}

void report_add_finding(struct arena *arena, struct report *report, struct finding finding)
{
    if (text_find_any_case(report->ignored, finding.id))
        return;

    LIST_PUSH(arena, report->findings) = finding;
    if (finding.not_judged)
        report_omit(arena, report, (struct omission){finding.not_judged, finding.message, finding.place});
    if (finding.level == FINDING_ERROR && report->verdict != VERDICT_UNSATISFIABLE)
        report->verdict = VERDICT_INCOMPATIBLE;
}

const struct finding *report_finding(const struct report *report, const char *id, enum finding_level least)
{
    LIST_EACH(const struct finding, finding, report->findings)
        if (finding->level >= least && strcmp(finding->id, id) == 0)
            return finding;
    return NULL;
}

bool report_blames_lock_for(const struct report *report, const struct conflict *conflict)
{
    bool has_lock = false;
    LIST_EACH(const struct fact, fact, conflict->problem->facts) {
        /* That a locked version does not suit the machine takes a tree to explain. */
        if (fact->reason)
            return false;
        if (fact->kind == FACT_LOCK && fact->place.file)
            has_lock = true;
    }
    return has_lock && report_finding(report, FINDING_STALE_LOCK, FINDING_ERROR);
}
