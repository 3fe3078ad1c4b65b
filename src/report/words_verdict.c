/* The sentence that a report starts with: it works, or it does not and why. */
#include "gpucompat/report/words.h"
#include <string.h>

enum {
    OMISSIONS_NAMED = 4
};

static uint32_t count_warnings(const struct report *report)
{
    uint32_t count = 0;
    LIST_EACH(const struct finding, finding, report->findings)
        if (finding->level == FINDING_WARNING)
            count++;
    return count;
}

const char *words_verdict_label(struct arena *arena, const struct report *report)
{
    if (report->verdict == VERDICT_DEVICE_FAILED)
        return "A device failed";
    if (report->verdict != VERDICT_RESOLVED && report->judged)
        return "Failed";
    if (report->verdict != VERDICT_RESOLVED)
        return report->verdict == VERDICT_UNSATISFIABLE ? "Unsatisfiable" : "Incompatible";

    const char *label = report->judged ? "Passed" : "Resolved";
    const uint32_t warnings = count_warnings(report);
    return warnings ? arena_printf(arena, "%s with %s", label, words_count(arena, warnings, "warning")) : label;
}

static const char *where_words(struct arena *arena, machine_list machines)
{
    if (!machines.count)
        return "without a machine";
    if (machines.count > 1)
        return arena_printf(arena, "on %u nodes", machines.count);
    return arena_printf(arena, "on %s", machines.items[0].file ? machines.items[0].name : "this machine");
}

static uint32_t count_packages(const struct report *report)
{
    uint32_t count = 0;
    for (package_id id = ROOT_PACKAGE + 1; id < report->problem->packages.count; id++) {
        const struct package *package = problem_package(report->problem, id);
        const bool comes_with_platform =
            package->part || package->origin == ORIGIN_STDLIB || package->origin == ORIGIN_LANGUAGE;
        if (!comes_with_platform && solution_has(report->problem, report->solution, id))
            count++;
    }
    return count;
}

static const char *success_words(struct arena *arena, const struct report *report)
{
    const char *subject = report->judged;
    if (!subject) {
        const uint32_t count = count_packages(report);
        subject = count ? words_count(arena, count, "package") : "the project";
    }
    return arena_printf(arena, "%s, %s", subject, where_words(arena, report->machines));
}

static const char *first_sentence(struct arena *arena, const char *text)
{
    const char *end = strstr(text, ". ");
    const size_t length = end ? (size_t)(end - text) : strlen(text);
    return arena_strndup(arena, text, !end && text_ends_with(text, ".") ? length - 1 : length);
}

static const char *conflict_words(struct arena *arena, const struct report *report)
{
    const struct conflict *first = report->conflicts.items;
    if (report_blames_lock_for(report, first))
        return arena_printf(arena, "%s is out of date",
                            report_finding(report, FINDING_STALE_LOCK, FINDING_ERROR)->place.file);

    const char *gist = words_cause_brief(arena, first);
    if (report->conflicts.count == 1)
        return gist;
    return arena_printf(arena, "%s (and %s)", gist, words_count(arena, report->conflicts.count - 1, "more conflict"));
}

/* NULL if no finding is an error. */
static const char *error_words(struct arena *arena, finding_list findings)
{
    const struct finding *first = NULL;
    uint32_t more = 0;
    LIST_EACH(const struct finding, finding, findings) {
        if (finding->level == FINDING_ERROR && first)
            more++;
        else if (finding->level == FINDING_ERROR)
            first = finding;
    }
    if (!first)
        return NULL;

    const char *gist = first_sentence(arena, first->message);
    if (first->place.file)
        gist = arena_printf(arena, "%s: %s", words_place(arena, first->place), gist);
    return more ? arena_printf(arena, "%s (and %s)", gist, words_count(arena, more, "more error")) : gist;
}

/* NULL if none is an error. */
static const char *diagnosis_words(struct arena *arena, diagnosis_list diagnoses)
{
    LIST_EACH(const struct diagnosis, diagnosis, diagnoses)
        if (diagnosis->severity == DIAGNOSIS_ERROR)
            return first_sentence(arena, diagnosis->message);
    return NULL;
}

/* NULL if nothing is wrong with the devices. */
static const char *device_words(struct arena *arena, const struct report *report)
{
    const char *words = report->smoke ? diagnosis_words(arena, report->smoke->diagnoses) : NULL;
    if (words)
        return words;

    for (uint32_t i = 0; report->smoke && i < report->smoke->results.count; i++) {
        const struct smoke_result *result = &report->smoke->results.items[i];
        if (result->outcome == SMOKE_PASS || result->outcome == SMOKE_SKIP)
            continue;

        const char *device = result->device->label ? result->device->label : device_title(arena, result->device);
        return arena_printf(arena, "%s did not pass the kernel %s", device, result->kernel);
    }

    for (uint32_t i = 0; i < report->machines.count && !words; i++)
        words = diagnosis_words(arena, report->machines.items[i].diagnoses);
    return words;
}

const char *words_verdict_reason(struct arena *arena, const struct report *report)
{
    if (report->verdict == VERDICT_RESOLVED)
        return success_words(arena, report);
    if (report->conflicts.count)
        return conflict_words(arena, report);

    const char *words = report->verdict == VERDICT_DEVICE_FAILED ? NULL : error_words(arena, report->findings);
    if (!words)
        words = device_words(arena, report);
    return words ? words : "no choice of versions works";
}

const char *words_omissions(struct arena *arena, omission_list omissions)
{
    string_list names = {0};
    LIST_EACH(const struct omission, omission, omissions)
        if (!text_listed(names, omission->what))
            LIST_PUSH(arena, names) = omission->what;
    return text_join_some(arena, names, OMISSIONS_NAMED, OMISSIONS_NAMED);
}

const char *words_verdict(struct arena *arena, const struct report *report)
{
    struct text words = {.arena = arena};
    text_printf(&words, "%s: %s.", words_verdict_label(arena, report), words_verdict_reason(arena, report));
    if (report->not_judged.count)
        text_printf(&words, " Not judged: %s.", words_omissions(arena, report->not_judged));
    return words.data;
}
