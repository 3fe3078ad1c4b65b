#include "gpucompat/report/matrix.h"
#include "gpucompat/report/notice.h"
#include "gpucompat/report/words.h"

static void add_conflicts(struct arena *arena, const struct report *report, notice_list *notices)
{
    LIST_EACH(const struct conflict, conflict, report->conflicts) {
        struct page page = page_start(arena, (struct page_options){0});
        tree_show(&page, conflict, false);
        fixes_show(&page, report);
        LIST_PUSH(arena, *notices) =
            (struct notice){.kind = NOTICE_FAILED,
                            .group = "conflicts",
                            .name = problem_package(conflict->problem, conflict->tree->package)->name,
                            .message = words_cause(arena, conflict),
                            .detail = page.out.data,
                            .place = conflict->cause.place};
    }
}

static void add_findings(struct arena *arena, finding_list findings, notice_list *notices)
{
    static const enum notice_kind kinds[] = {
        [FINDING_NOTE] = NOTICE_NOTE, [FINDING_WARNING] = NOTICE_WARNING, [FINDING_ERROR] = NOTICE_FAILED};
    LIST_EACH(const struct finding, finding, findings) {
        if (finding_is_omission(finding) || finding->is_aside)
            continue;

        string_list lines = {0};
        if (finding->advice)
            LIST_PUSH(arena, lines) = finding->advice;
        if (finding->source)
            LIST_PUSH(arena, lines) = arena_printf(arena, "Source: %s", finding->source);
        LIST_PUSH(arena, *notices) = (struct notice){.kind = kinds[finding->level],
                                                     .group = "findings",
                                                     .name = finding->id,
                                                     .message = finding->message,
                                                     .detail = lines.count ? text_join(arena, lines, "\n", "\n") : NULL,
                                                     .place = finding->place};
    }
}

/* A fault in a GPU that the project does not use must not turn a job red, so only a failed run has failures here. */
static enum notice_kind failure_in(const struct report *report)
{
    return report->verdict == VERDICT_RESOLVED ? NOTICE_WARNING : NOTICE_FAILED;
}

static enum notice_kind diagnosis_kind(const struct report *report, enum diagnosis_severity severity)
{
    if (severity == DIAGNOSIS_NOTE)
        return NOTICE_NOTE;
    return severity == DIAGNOSIS_WARNING ? NOTICE_WARNING : failure_in(report);
}

static enum notice_kind smoke_kind(const struct report *report, enum smoke_outcome outcome)
{
    if (outcome == SMOKE_PASS)
        return NOTICE_PASSED;
    return outcome == SMOKE_SKIP ? NOTICE_SKIPPED : failure_in(report);
}

static void add_diagnoses(struct arena *arena, const struct report *report, diagnosis_list diagnoses,
                          notice_list *notices)
{
    LIST_EACH(const struct diagnosis, diagnosis, diagnoses) {
        const enum notice_kind kind = diagnosis_kind(report, diagnosis->severity);
        LIST_PUSH(arena, *notices) = (struct notice){.kind = kind,
                                                     .group = "machine",
                                                     .name = diagnosis->id,
                                                     .message = diagnosis->message,
                                                     .detail = diagnosis->remedy};
    }
}

static void add_smoke(struct arena *arena, const struct report *report, notice_list *notices)
{
    LIST_EACH(const struct smoke_result, result, report->smoke->results) {
        const enum notice_kind kind = smoke_kind(report, result->outcome);
        const char *device = result->device->label ? result->device->label : device_title(arena, result->device);
        LIST_PUSH(arena, *notices) =
            (struct notice){.kind = kind,
                            .group = "smoke",
                            .name = arena_printf(arena, "%s %s", device, result->kernel),
                            .message = arena_printf(arena, "%s%s%s", smoke_outcome_name(result->outcome),
                                                    result->detail ? ": " : "", result->detail ? result->detail : "")};
    }
    add_diagnoses(arena, report, report->smoke->diagnoses, notices);
}

static void add_held_back(struct arena *arena, const struct report *report, notice_list *notices)
{
    LIST_EACH(const struct held_back, held, report->held_back) {
        const struct package *package = problem_package(report->problem, held->package);
        if (!package->direct)
            continue;

        const char *release = words_release(arena, package, report->solution->state[held->package]);
        LIST_PUSH(arena, *notices) = (struct notice){
            .kind = NOTICE_NOTE,
            .group = "held-back",
            .name = package->name,
            .message = arena_printf(arena, "%s %s", release, words_held_back(arena, report->problem, held))};
    }
}

/* A run that passed says so, and one that failed has at least one failure. */
static void add_verdict(struct arena *arena, const struct report *report, notice_list *notices)
{
    LIST_EACH(const struct notice, notice, *notices)
        if (notice->kind == NOTICE_FAILED)
            return;

    LIST_PUSH(arena, *notices) =
        (struct notice){.kind = report->verdict == VERDICT_RESOLVED ? NOTICE_PASSED : NOTICE_FAILED,
                        .group = "project",
                        .name = "verdict",
                        .message = words_verdict(arena, report)};
}

notice_list notices_of_report(struct arena *arena, const struct report *report)
{
    notice_list notices = {0};
    add_conflicts(arena, report, &notices);
    add_findings(arena, report->findings, &notices);
    LIST_EACH(const struct omission, omission, report->not_judged)
        LIST_PUSH(arena, notices) = (struct notice){.kind = NOTICE_SKIPPED,
                                                    .group = "not-judged",
                                                    .name = omission->what,
                                                    .message = omission->why,
                                                    .place = omission->place};
    if (!report->judged) /* `check` makes findings of those that count */
        add_held_back(arena, report, &notices);

    LIST_EACH(const struct machine, machine, report->machines)
        add_diagnoses(arena, report, machine->diagnoses, &notices);
    if (report->smoke)
        add_smoke(arena, report, &notices);

    add_verdict(arena, report, &notices);
    return notices;
}

static enum notice_kind cell_kind(const struct cell *cell, bool has_substance)
{
    if (cell->erred)
        return NOTICE_BROKEN;
    if (cell->lacks_gpu && (cell->verdict == VERDICT_RESOLVED || has_substance))
        return NOTICE_SKIPPED;
    return cell->verdict == VERDICT_RESOLVED ? NOTICE_PASSED : NOTICE_FAILED;
}

notice_list notices_of_matrix(struct arena *arena, const struct matrix *matrix)
{
    const bool has_substance = matrix_has_substance(matrix);
    notice_list notices = {0};
    LIST_EACH(const struct cell, cell, matrix->cells)
        LIST_PUSH(arena, notices) = (struct notice){.kind = cell_kind(cell, has_substance),
                                                    .group = "matrix",
                                                    .name = cell_title(arena, cell),
                                                    .message = cell->result,
                                                    .place = cell->place};

    LIST_EACH(const struct gap, gap, matrix->gaps)
        LIST_PUSH(arena, notices) = (struct notice){
            .kind = NOTICE_NOTE, .group = "support", .name = gap->package, .message = gap_words(arena, gap)};
    return notices;
}

notice_list notices_of_error(struct arena *arena, const struct error *err)
{
    notice_list notices = {0};
    const struct place place = {*err->file ? arena_strdup(arena, err->file) : NULL, err->line};
    LIST_PUSH(arena, notices) = (struct notice){
        .kind = NOTICE_BROKEN, .group = "project", .name = "input", .message = error_text(arena, err), .place = place};
    return notices;
}
