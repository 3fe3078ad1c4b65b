/* What the shell says about a state, and about the step from one to the next. */
#include "gpucompat/report/advice.h"
#include "gpucompat/report/words.h"
#include "shell.h"
#include <string.h>

enum {
    LINES_LIMIT = 8,  /* indirect packages that each get a line */
    NAMES_LIMIT = 12, /* beyond that, the names in each line of the summary */
};

static void hint(struct page *page, const struct shell *shell)
{
    const struct settings *settings = &shell->history[shell->at].settings;
    if (!shell->view.report->solution)
        page_line(page, STYLE_FAINT, "Type fixes to see what would mend it, explain for the whole tree, or help.");
    else if (settings->assumptions.count)
        page_line(page, STYLE_FAINT,
                  "This rests on an assumption, so it cannot be saved. Type assume none to drop it.");
    else if (settings->drafts.count)
        page_line(page, STYLE_FAINT, "Type save to write the changes, diff to see them, or undo.");
}

static void solution_show(struct page *page, const struct report *report)
{
    const id_list order = solution_order(page->arena, report->problem, report->solution);
    string_list direct = {0};
    LIST_EACH(const package_id, id, order) {
        const struct package *package = problem_package(report->problem, *id);
        if (package->direct)
            LIST_PUSH(page->arena, direct) = words_release(page->arena, package, report->solution->state[*id]);
    }

    page_add(page, STYLE_GOOD, "Resolved");
    page_hang(page, "  ");
    page_line(page, STYLE_PLAIN, "%s%s.", direct.count ? ": " : "", text_join(page->arena, direct, ", ", ", "));
}

void state_show(struct page *page, const struct shell *shell)
{
    const struct report *report = shell->view.report;
    if (report->solution)
        solution_show(page, report);
    else
        page_line(page, STYLE_BAD, "The project does not resolve.");

    LIST_EACH(const struct conflict, conflict, report->conflicts)
        cause_show(page, conflict);
    hint(page, shell);
}

static bool is_concern(const struct finding *finding)
{
    return finding->level == FINDING_ERROR || advice_is_about_installing(finding);
}

bool concerns_show(struct turn *turn)
{
    const struct report *report = shell_report(turn, DETAIL_FINDINGS);
    if (!report)
        return false;

    finding_list concerns = {0};
    LIST_EACH(const struct finding, finding, report->findings)
        if (is_concern(finding))
            LIST_PUSH(turn->arena, concerns) = *finding;
    findings_show(&turn->page, concerns);
    return true;
}

static bool same_causes(struct arena *arena, conflict_list a, conflict_list b)
{
    if (a.count != b.count)
        return false;

    for (uint32_t i = 0; i < a.count; i++)
        if (strcmp(words_cause(arena, &a.items[i]), words_cause(arena, &b.items[i])) != 0)
            return false;
    return true;
}

static const char *movement(const struct difference *difference)
{
    if (!difference->before)
        return "added";
    if (!difference->after)
        return "removed";
    return difference->fell ? "lowered" : "raised";
}

static void movement_show(struct page *page, difference_list differences, const char *word)
{
    string_list names = {0};
    LIST_EACH(const struct difference, difference, differences)
        if (strcmp(movement(difference), word) == 0)
            LIST_PUSH(page->arena, names) = difference->name;
    if (!names.count)
        return;

    page_add(page, STYLE_FAINT, "  %u indirect %s:", names.count, word);
    page_hang(page, "      ");
    page_line(page, STYLE_PLAIN, " %s", text_join_some(page->arena, names, NAMES_LIMIT, NAMES_LIMIT));
}

static void changes_show(struct page *page, difference_list differences, bool verbose)
{
    static const char *const movements[] = {"lowered", "raised", "added", "removed"};
    difference_list direct = {0}, indirect = {0};
    LIST_EACH(const struct difference, difference, differences) {
        difference_list *list = difference->direct ? &direct : &indirect;
        LIST_PUSH(page->arena, *list) = *difference;
    }

    if (!differences.count)
        page_line(page, STYLE_PLAIN, "No version changes.");
    differences_show(page, direct, false);

    if (verbose || indirect.count <= LINES_LIMIT) {
        differences_show(page, indirect, false);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(movements); i++)
        movement_show(page, indirect, movements[i]);
}

void step_from_show(struct turn *turn, const struct report *before)
{
    const struct report *after = turn->shell->view.report;
    if (before->solution && after->solution)
        changes_show(&turn->page,
                     differences_find(turn->arena, (struct solved){before->problem, before->solution},
                                      (struct solved){after->problem, after->solution}),
                     cli_value(turn->shell->call, OPTION_VERBOSE) != NULL);
    else if (same_causes(turn->arena, before->conflicts, after->conflicts))
        page_line(&turn->page, STYLE_BAD, "The same conflict remains.");
    else
        state_show(&turn->page, turn->shell);
}
