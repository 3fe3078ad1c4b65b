#include "gpucompat/report/words.h"
#include <string.h>

/* Names longer than this do not push the whole column to the right. */
enum {
    NAME_COLUMN_LIMIT = 34
};

static void start_line(struct page *page, enum style style, const char *label)
{
    page_add(page, style, "%s", label);
    page_hang(page, NULL);
}

static void advice_show(struct page *page, const char *advice, const char *source)
{
    if (advice) {
        start_line(page, STYLE_PLAIN, "    ");
        page_line(page, STYLE_PLAIN, "%s", advice);
    }
    if (source) {
        start_line(page, STYLE_FAINT, "    Source: ");
        page_line(page, STYLE_FAINT, "%s", source);
    }
}

void heading_show(struct page *page, const struct report *report)
{
    const struct language *language = &report->language;
    if (language->version) {
        start_line(page, STYLE_STRONG, arena_printf(page->arena, "%s: ", language->title));
        page_add(page, STYLE_PLAIN, "%s (%s", language->version, language->from);
        if (language->libraries_from && strcmp(language->libraries_from, language->version) != 0)
            page_add(page, STYLE_PLAIN, "; standard libraries as in %s, the nearest release known",
                     language->libraries_from);
        page_line(page, STYLE_PLAIN, ")");
    }

    LIST_EACH(const struct index_registry, registry, report->registries) {
        start_line(page, STYLE_STRONG, "Registry: ");
        if (registry->source.kind == REGISTRY_BUILT_IN)
            page_line(page, STYLE_PLAIN, "%s (built in)", registry->name);
        else
            page_line(page, STYLE_PLAIN, "%s (%s %s)", registry->name, registry->source.from, registry->source.path);
    }
    machines_show(page, report->machines);
}

static const char *package_remark(struct arena *arena, const struct package *package, uint32_t release)
{
    if (package->origin == ORIGIN_STDLIB)
        return "standard library";
    if (package->part && package->part->detail)
        return package->part->detail;
    if (package->part)
        return package->part->holder ? "installed" : "";
    if (package->origin != ORIGIN_REGISTRY)
        return package->place.file ? package->place.file : "";
    if (package->locked == NO_ID || package->locked == release)
        return "";
    return arena_printf(arena, "the manifest has %s%s", package_version(package, package->locked),
                        set_has(package->available, package->locked) ? "" : ", which is yanked");
}

static size_t wider(size_t column, const char *text)
{
    const size_t width = text_width(text, strlen(text));
    return width > column && width <= NAME_COLUMN_LIMIT ? width : column;
}

static void solution_show(struct page *page, const struct report *report, bool verbose)
{
    const struct problem *problem = report->problem;
    const id_list order = solution_order(page->arena, problem, report->solution);
    uint32_t stdlibs = 0;
    size_t column = 0;
    LIST_EACH(const package_id, id, order) {
        if (problem_package(problem, *id)->origin == ORIGIN_STDLIB)
            stdlibs++;
        column = wider(column, problem_package(problem, *id)->name);
    }

    page_gap(page);
    page_add(page, STYLE_GOOD, "Resolved");
    page_add(page, STYLE_STRONG, " %u package%s", order.count - stdlibs, order.count - stdlibs == 1 ? "" : "s");
    if (stdlibs)
        page_add(page, STYLE_PLAIN, " and %u standard librar%s", stdlibs, stdlibs == 1 ? "y" : "ies");
    page_line(page, STYLE_PLAIN, order.count ? ":" : ".");

    bool direct = true;
    LIST_EACH(const package_id, id, order) {
        const struct package *package = problem_package(problem, *id);
        if (package->origin == ORIGIN_STDLIB && !package->direct && !verbose)
            continue;
        if (direct && !package->direct && id != order.items)
            page_line(page, STYLE_FAINT, " and with them:");
        direct = package->direct;

        page_add(page, direct ? STYLE_STRONG : STYLE_PLAIN, "  %s", package->name);
        page_pad(page, column + 2);
        page_add(page, STYLE_PLAIN, "  %s", package_version(package, report->solution->state[*id]));
        const char *remark = package_remark(page->arena, package, report->solution->state[*id]);
        if (*remark)
            page_add(page, STYLE_FAINT, "  (%s)", remark);
        page_end(page);
    }
}

void held_back_show(struct page *page, const struct report *report)
{
    if (!report->held_back.count)
        return;

    page_gap(page);
    page_line(page, STYLE_WARNING, "Held back:");
    LIST_EACH(const struct held_back, held, report->held_back) {
        const struct package *package = problem_package(report->problem, held->package);
        page_add(page, package->direct ? STYLE_STRONG : STYLE_PLAIN, "  %s",
                 words_release(page->arena, package, report->solution->state[held->package]));
        page_hang(page, "      ");
        page_line(page, STYLE_PLAIN, " (newest %s) %s", package_version(package, package_newest(package)),
                  words_held_back(page->arena, report->problem, held));
    }
}

void cause_show(struct page *page, const struct conflict *conflict)
{
    start_line(page, STYLE_STRONG, "Cause: ");
    page_line(page, STYLE_PLAIN, "%s", words_cause(page->arena, conflict));

    /* Neighbouring facts with one reason give its advice once. */
    LIST_EACH(const struct fact, fact, conflict->problem->facts)
        if (fact->reason && (fact == conflict->problem->facts.items || fact[-1].reason != fact->reason))
            advice_show(page, fact->reason->workaround, fact->reason->source);
}

void conflicts_show(struct page *page, const struct report *report, bool verbose)
{
    LIST_EACH(const struct conflict, conflict, report->conflicts) {
        page_gap(page);
        if (report->conflicts.count > 1)
            page_line(page, STYLE_STRONG, "Conflict %u of %u", (uint32_t)(conflict - report->conflicts.items) + 1,
                      report->conflicts.count);
        tree_show(page, conflict, verbose);
        page_gap(page);
        cause_show(page, conflict);
    }
}

static bool has_workaround(conflict_list conflicts)
{
    LIST_EACH(const struct conflict, conflict, conflicts)
        LIST_EACH(const struct fact, fact, conflict->problem->facts)
            if (fact->reason && fact->reason->workaround)
                return true;
    return false;
}

void fixes_show(struct page *page, const struct report *report)
{
    const struct fixes *fixes = &report->fixes;
    if (!report->fixes_sought || (!fixes->ranked.count && has_workaround(report->conflicts)))
        return;

    page_gap(page);
    page_line(page, STYLE_STRONG,
              fixes->ranked.count ? "Fixes, each re-solved:" : "No change to the project's files fixes this.");

    const char *update = NULL;
    for (uint32_t i = 0; i < fixes->ranked.count; i++) {
        const struct fix *fix = &fixes->ranked.items[i];
        start_line(page, STYLE_STRONG, arena_printf(page->arena, " %u. ", i + 1));
        page_line(page, STYLE_PLAIN, "%s", words_fix(page->arena, fix));
        start_line(page, STYLE_PLAIN, "    → ");
        page_line(page, fix->poor ? STYLE_WARNING : STYLE_GOOD, "%s", words_outcome(page->arena, fix));
        advice_show(page, fix->command, NULL);
        if (fix->update)
            update = fix->update;
    }
    if (update && report->judged)
        page_line(page, STYLE_PLAIN, "A fix that changes versions needs a new manifest: run %s after it.", update);

    string_list dead_ends = {0};
    LIST_EACH(const struct change, change, fixes->dead_ends)
        LIST_PUSH(page->arena, dead_ends) = words_dead_end(page->arena, change);
    if (!dead_ends.count)
        return;

    page_add(page, STYLE_STRONG, "Does not work alone: ");
    page_hang(page, "    ");
    page_line(page, STYLE_PLAIN, "%s.", text_join(page->arena, dead_ends, "; ", "; "));
}

void findings_show(struct page *page, finding_list findings)
{
    static const enum style styles[] = {
        [FINDING_NOTE] = STYLE_STRONG, [FINDING_WARNING] = STYLE_WARNING, [FINDING_ERROR] = STYLE_BAD};
    if (findings.count)
        page_gap(page);
    LIST_EACH(const struct finding, finding, findings) {
        page_add(page, styles[finding->level], "%s [%s]: ", words_level(finding->level), finding->id);
        page_hang(page, "    ");
        if (finding->place.file)
            page_add(page, STYLE_PLAIN, "%s: ", words_place(page->arena, finding->place));
        page_line(page, STYLE_PLAIN, "%s", finding->message);
        advice_show(page, finding->advice, finding->source);
    }
}

static bool is_told_by(finding_list findings, const struct omission *omission)
{
    LIST_EACH(const struct finding, finding, findings)
        if (strcmp(finding->message, omission->why) == 0)
            return true;
    return false;
}

void judgement_show(struct page *page, const struct report *report)
{
    finding_list findings = {0};
    LIST_EACH(const struct finding, finding, report->findings)
        if (!finding_is_omission(finding))
            LIST_PUSH(page->arena, findings) = *finding;
    findings_show(page, findings);

    omission_list omissions = {0};
    LIST_EACH(const struct omission, omission, report->not_judged)
        if (!is_told_by(findings, omission))
            LIST_PUSH(page->arena, omissions) = *omission;
    if (!omissions.count)
        return;

    page_gap(page);
    page_line(page, STYLE_WARNING, "Not judged:");
    LIST_EACH(const struct omission, omission, omissions) {
        start_line(page, STYLE_PLAIN, "  - ");
        page_line(page, STYLE_PLAIN, "%s", omission->why);
    }
}

void devices_show(struct page *page, const struct report *report, bool verbose)
{
    LIST_EACH(const struct machine, machine, report->machines)
        diagnoses_show(page, machine->diagnoses);
    if (report->smoke) {
        page_gap(page);
        smoke_show(page, report->smoke, verbose);
        diagnoses_show(page, report->smoke->diagnoses);
    }
}

void report_show(struct page *page, const struct report *report, bool verbose)
{
    heading_show(page, report);
    if (report->solution && (verbose || !report->judged)) {
        solution_show(page, report, verbose);
        held_back_show(page, report);
    }

    /* The fixes follow what they mend: the conflicts, or else the findings. */
    conflicts_show(page, report, verbose);
    if (!report->solution)
        fixes_show(page, report);
    judgement_show(page, report);
    if (report->solution)
        fixes_show(page, report);

    devices_show(page, report, verbose);
    if (report->judged) {
        page_gap(page);
        page_line(page, report->verdict == VERDICT_RESOLVED ? STYLE_GOOD : STYLE_BAD, "%s",
                  words_verdict(page->arena, report));
    }
}
