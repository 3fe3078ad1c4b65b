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
