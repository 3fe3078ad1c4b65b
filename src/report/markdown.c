#include "gpucompat/report/markdown.h"
#include "gpucompat/report/words.h"
#include <string.h>

/* Text from files stays text: no markup, no HTML, and no mention of a GitHub user. NULL gives "". */
static const char *plain(struct arena *arena, const char *text)
{
    static const char *const escapes[] = {"\\", "\\\\", "`", "\\`",  "*", "\\*",   "_", "\\_",      "[", "\\[",
                                          "]",  "\\]",  "|", "\\|",  "~", "\\~",   "#", "\\#",      "$", "\\$",
                                          "<",  "&lt;", ">", "&gt;", "&", "&amp;", "@", "@<!---->", NULL};
    return text_replace(arena, text_printable(arena, text ? text : ""), escapes);
}

/* In a fence that is longer than any run of backticks inside. */
static void add_block(struct text *out, const struct page *page)
{
    const char *text = text_string(&page->out), *fence = "```";
    while (strstr(text, fence))
        fence = arena_printf(out->arena, "%s%s", fence, fence);
    if (*text)
        text_printf(out, "\n%stext\n%s%s\n", fence, text, fence);
}

static struct page blank_page(struct arena *arena)
{
    return page_start(arena, (struct page_options){0});
}

static void add_conflicts(struct text *out, const struct report *report, bool verbose)
{
    struct arena *arena = out->arena;
    LIST_EACH(const struct conflict, conflict, report->conflicts) {
        struct page page = blank_page(arena);
        tree_show(&page, conflict, verbose);
        text_printf(out, "\n**Cause:** %s\n", plain(arena, words_cause(arena, conflict)));
        add_block(out, &page);
    }
}

static void add_fixes(struct text *out, const struct report *report)
{
    struct arena *arena = out->arena;
    if (report->fixes.ranked.count)
        text_add(out, "\n### Fixes, each re-solved\n\n");
    LIST_EACH(const struct fix, fix, report->fixes.ranked)
        text_printf(out, "%u. %s → %s%s%s\n", (uint32_t)(fix - report->fixes.ranked.items) + 1,
                    plain(arena, words_fix(arena, fix)), plain(arena, words_outcome(arena, fix)),
                    fix->command ? "; then " : "", plain(arena, fix->command));
}

static void add_findings(struct text *out, finding_list all, bool verbose)
{
    struct arena *arena = out->arena;
    finding_list findings = {0};
    LIST_EACH(const struct finding, finding, all)
        if (verbose || !finding->is_aside)
            LIST_PUSH(arena, findings) = *finding;

    if (findings.count)
        text_add(out, "\n### Findings\n\n| Level | Id | Where | What |\n|---|---|---|---|\n");
    LIST_EACH(const struct finding, finding, findings)
        text_printf(out, "| %s | %s | %s | %s %s%s%s |\n", words_level(finding->level), plain(arena, finding->id),
                    finding->place.file ? plain(arena, words_place(arena, finding->place)) : "",
                    plain(arena, finding->message), plain(arena, finding->advice), finding->source ? " Source: " : "",
                    plain(arena, finding->source));
}

static void add_omissions(struct text *out, omission_list omissions)
{
    struct arena *arena = out->arena;
    if (omissions.count)
        text_add(out, "\n### Not judged\n\n");
    LIST_EACH(const struct omission, omission, omissions)
        text_printf(out, "- **%s:** %s\n", plain(arena, omission->what), plain(arena, omission->why));
}

static void add_solution(struct text *out, const struct report *report)
{
    struct arena *arena = out->arena;
    if (report->held_back.count)
        text_add(out, "\n### Held back\n\n| Package | Newest | Why |\n|---|---|---|\n");
    LIST_EACH(const struct held_back, held, report->held_back) {
        const struct package *package = problem_package(report->problem, held->package);
        text_printf(out, "| %s | %s | %s |\n",
                    plain(arena, words_release(arena, package, report->solution->state[held->package])),
                    plain(arena, package_version(package, package_newest(package))),
                    plain(arena, words_held_back(arena, report->problem, held)));
    }

    const id_list order = solution_order(arena, report->problem, report->solution);
    text_add(out, "\n<details><summary>Packages</summary>\n\n| Package | Version | Direct |\n|---|---|---|\n");
    LIST_EACH(const package_id, id, order) {
        const struct package *package = problem_package(report->problem, *id);
        if (package->origin != ORIGIN_STDLIB || package->direct)
            text_printf(out, "| %s | %s | %s |\n", plain(arena, package->name),
                        plain(arena, package_version(package, report->solution->state[*id])),
                        package->direct ? "yes" : "");
    }
    text_add(out, "\n</details>\n");
}

const char *markdown_report(struct arena *arena, const struct report *report, bool verbose)
{
    struct text out = {.arena = arena};
    text_printf(&out, "## gpucompat: %s\n", plain(arena, words_verdict(arena, report)));

    struct page heading = blank_page(arena);
    heading_show(&heading, report);
    add_block(&out, &heading);

    add_conflicts(&out, report, verbose);
    add_findings(&out, report->findings, verbose);
    add_omissions(&out, report->not_judged);
    add_fixes(&out, report);

    struct page devices = blank_page(arena);
    devices_show(&devices, report, verbose);
    if (devices.out.length)
        text_add(&out, "\n### Devices\n");
    add_block(&out, &devices);

    if (report->solution)
        add_solution(&out, report);
    return out.data;
}

const char *markdown_matrix(struct arena *arena, const struct matrix *matrix)
{
    struct text out = {.arena = arena};
    text_add(&out, "## gpucompat matrix\n\n| Back end | Julia | Machine | Result |\n|---|---|---|---|\n");
    const cell_list rows = matrix_rows(arena, matrix);
    LIST_EACH(const struct cell, cell, rows)
        text_printf(&out, "| %s | %s | %s | **%s**: %s |\n", cell->backend, plain(arena, cell->language),
                    plain(arena, cell->machine), cell_word(cell), plain(arena, cell->result));

    if (matrix->gaps.count)
        text_add(&out, "\n");
    LIST_EACH(const struct gap, gap, matrix->gaps)
        text_printf(&out, "- %s\n", plain(arena, gap_words(arena, gap)));
    return out.data;
}

const char *markdown_error(struct arena *arena, const struct error *err)
{
    return arena_printf(arena, "## gpucompat: could not run\n\nError: %s\n", plain(arena, error_text(arena, err)));
}
