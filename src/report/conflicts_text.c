/* Conflicts with their causes, and the fixes, as text. */
#include "gpucompat/report/words.h"
#include <string.h>

/* The most trees in a short report. */
enum {
    TREE_LIMIT = 3
};

void cause_show(struct page *page, const struct conflict *conflict)
{
    page_label(page, STYLE_STRONG, "Cause: ");
    page_line(page, STYLE_PLAIN, "%s", words_cause(page->arena, conflict));

    /* Neighbouring facts with one reason give its advice once. */
    LIST_EACH(const struct fact, fact, conflict->problem->facts)
        if (fact->reason && (fact == conflict->problem->facts.items || fact[-1].reason != fact->reason))
            advice_show(page, fact->reason->workaround, fact->reason->source);
}

static bool same_root(const struct conflict *a, const struct conflict *b)
{
    const struct cause *first = &a->cause, *second = &b->cause;
    if (!first->first.chains.count || !second->first.chains.count || first->culprit != second->culprit)
        return false;
    if (first->culprit == CULPRIT_LANGUAGE_TOO_OLD || first->culprit == CULPRIT_LANGUAGE_TOO_NEW)
        return true;

    /* What is fixed, such as a checkout's version or a driver, may be in the way of many bounds. */
    const struct package *package = problem_package(first->problem, first->first.package);
    const char *other = problem_package(second->problem, second->first.package)->name;
    if (package->origin != ORIGIN_REGISTRY)
        return strcmp(package->name, other) == 0;
    return a->facts.items[first->link.fact] == b->facts.items[second->link.fact];
}

/* A conflict whose tree is shown, and the gist of others that have the same root. */
struct conflict_group {
    const struct conflict *leader;
    string_list alike;
};

typedef LIST(struct conflict_group) conflict_group_list;

static struct conflict_group *group_for(conflict_group_list groups, const struct conflict *conflict)
{
    LIST_EACH(struct conflict_group, group, groups)
        if (same_root(group->leader, conflict))
            return group;
    return NULL;
}

static void gists_show(struct page *page, const char *remark, string_list gists)
{
    if (!gists.count)
        return;

    page_gap(page);
    page_line(page, STYLE_STRONG,
              "%s%s; --verbose has every tree:", words_count(page->arena, gists.count, "more conflict"), remark);
    items_show(page, gists, false);
}

void conflicts_show(struct page *page, const struct report *report, bool verbose)
{
    conflict_group_list groups = {0};
    string_list others = {0};
    LIST_EACH(const struct conflict, conflict, report->conflicts) {
        if (!verbose && report_blames_lock_for(report, conflict))
            continue;

        struct conflict_group *group = verbose ? NULL : group_for(groups, conflict);
        if (group)
            LIST_PUSH(page->arena, group->alike) = words_cause_brief(page->arena, conflict);
        else if (verbose || groups.count < TREE_LIMIT)
            LIST_PUSH(page->arena, groups) = (struct conflict_group){.leader = conflict};
        else
            LIST_PUSH(page->arena, others) = words_cause_brief(page->arena, conflict);
    }

    for (uint32_t i = 0; i < groups.count; i++) {
        page_gap(page);
        if (groups.count > 1)
            page_line(page, STYLE_STRONG, "Conflict %u of %u", i + 1, groups.count + others.count);
        tree_show(page, groups.items[i].leader, verbose);
        page_gap(page);
        cause_show(page, groups.items[i].leader);
        gists_show(page, " with the same cause", groups.items[i].alike);
    }
    gists_show(page, "", others);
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
        page_label(page, STYLE_STRONG, arena_printf(page->arena, " %u. ", i + 1));
        page_line(page, STYLE_PLAIN, "%s", words_fix(page->arena, fix));
        page_label(page, STYLE_PLAIN, "    → ");
        page_line(page, fix->poor ? STYLE_WARNING : STYLE_GOOD, "%s", words_outcome(page->arena, fix));
        if (fix->command) {
            page_keep(page, STYLE_PLAIN, "    %s", fix->command);
            page_end(page);
        }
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
