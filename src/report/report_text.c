/* A whole report as text: the answer, then its parts by weight, and last what it rests on. */
#include "gpucompat/report/words.h"
#include <string.h>

/* "1.10.4 (--julia)". */
static const char *language_words(struct arena *arena, const struct language *language)
{
    if (language->libraries_from && strcmp(language->libraries_from, language->version) != 0)
        return arena_printf(arena, "%s (%s; standard libraries as in %s, the nearest release known)", language->version,
                            language->from, language->libraries_from);
    return arena_printf(arena, "%s (%s)", language->version, language->from);
}

void heading_show(struct page *page, const struct report *report)
{
    const struct language *language = &report->language;
    if (language->version) {
        page_label(page, STYLE_STRONG, arena_printf(page->arena, "%s: ", language->title));
        page_line(page, STYLE_PLAIN, "%s", language_words(page->arena, language));
    }

    LIST_EACH(const struct index_registry, registry, report->registries) {
        page_label(page, STYLE_STRONG, "Registry: ");
        if (registry->source.kind == REGISTRY_BUILT_IN)
            page_line(page, STYLE_PLAIN, "%s (built in)", registry->name);
        else
            page_line(page, STYLE_PLAIN, "%s (%s %s)", registry->name, registry->source.from, registry->source.path);
    }
    machines_show(page, report->machines);
}

/* What heading_show() says, with the registries by name alone. */
static void basis_show(struct page *page, const struct report *report)
{
    struct arena *arena = page->arena;
    string_list basis = {0}, registries = {0};
    if (report->language.version)
        LIST_PUSH(arena, basis) =
            arena_printf(arena, "%s %s", report->language.title, language_words(arena, &report->language));
    LIST_EACH(const struct index_registry, registry, report->registries)
        if (registry->source.kind != REGISTRY_BUILT_IN || report->language.version)
            LIST_PUSH(arena, registries) = registry->name;
    if (registries.count)
        LIST_PUSH(arena, basis) = arena_printf(arena, "the registr%s %s", registries.count > 1 ? "ies" : "y",
                                               text_join(arena, registries, ", ", ", "));

    machines_show(page, report->machines);
    if (basis.count)
        page_add(page, STYLE_FAINT, "Using %s. ", text_join(arena, basis, ", ", " and "));
    if (report->solution && (!report->judged || report->findings.count || report->not_judged.count > 1))
        page_keep(page, STYLE_FAINT, "--verbose shows more.");
    if (page->line.length)
        page_end(page);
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

static enum style verdict_style(const struct report *report)
{
    return report->verdict == VERDICT_RESOLVED ? STYLE_GOOD : STYLE_BAD;
}

void verdict_show(struct page *page, const struct report *report)
{
    page_line(page, verdict_style(report), "%s", words_verdict(page->arena, report));
}

/* Paths in a folder that is not below the working one are long, so they are shown from that folder. NULL otherwise. */
static const char *far_folder(struct arena *arena, const struct report *report)
{
    const char *folder = report->folder;
    if (!folder || strcmp(folder, "/") == 0 || !(folder[0] == '/' || text_starts_with(folder, "../")))
        return NULL;
    return arena_printf(arena, "%s/", folder);
}

static void body_show(struct page *page, const struct report *report, bool verbose)
{
    /* The fixes follow what they mend: the conflicts, or else the findings. */
    const bool has_tree =
        report->conflicts.count && (verbose || !report_blames_lock_for(report, report->conflicts.items));
    conflicts_show(page, report, verbose);
    if (has_tree)
        fixes_show(page, report);
    if (report->verdict == VERDICT_DEVICE_FAILED)
        devices_show(page, report, verbose);
    report_findings_show(page, report, verbose);
    if (!has_tree)
        fixes_show(page, report);

    if (report->solution && (verbose || !report->judged)) {
        packages_show(page, report, verbose);
        held_back_show(page, report, verbose);
    }
    if (report->verdict != VERDICT_DEVICE_FAILED)
        devices_show(page, report, verbose);
}

void report_show(struct page *page, const struct report *report, bool verbose)
{
    const char *folder = far_folder(page->arena, report);
    page->folder = folder;
    page_add(page, verdict_style(report), "%s: ", words_verdict_label(page->arena, report));
    page_hang(page, "    ");
    page_line(page, STYLE_STRONG, "%s.", words_verdict_reason(page->arena, report));
    body_show(page, report, verbose);
    page_gap(page);
    omissions_show(page, report, verbose);
    page->folder = NULL;

    if (report->judged && report->verdict != VERDICT_RESOLVED)
        page_line(page, STYLE_FAINT, "Judged: %s.", report->judged);
    if (folder)
        page_line(page, STYLE_FAINT, "Project: %s", report->folder);
    if (verbose)
        heading_show(page, report);
    else
        basis_show(page, report);
}
