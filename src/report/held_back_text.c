/* The packages that are held back, as text: in groups by the bound at the end of their chains. */
#include "gpucompat/report/words.h"

enum {
    GROUP_LIMIT = 2,   /* the most groups in a short report */
    FOLLOWER_LIMIT = 3 /* the most names after a group's first */
};

/* Packages that one root cause holds back. */
struct hold_group {
    uint32_t root;
    const struct held_back *leader;
    string_list followers;
};

typedef LIST(struct hold_group) hold_group_list;

/* Did the user ask for it, or is it one of their own bounds that holds it? */
static bool is_worth_telling(const struct report *report, const struct held_back *held)
{
    const struct problem *problem = report->problem;
    if (held_back_is_tied_to_language(problem, held))
        return false;
    if (problem_package(problem, held->package)->direct || id_listed(report->gpu_packages, held->package))
        return true;
    if (!held->hops.count)
        return held->hold == HOLD_LOCK_FILE;
    return fact_is_local(problem, problem_fact(problem, held->hops.items[held->hops.count - 1].link.fact));
}

static bool is_told_by_finding(const struct report *report, uint32_t root)
{
    LIST_EACH(const struct finding, finding, report->findings)
        if (root && finding->root == root)
            return true;
    return false;
}

static struct hold_group *group_for(hold_group_list groups, uint32_t root)
{
    LIST_EACH(struct hold_group, group, groups)
        if (root && group->root == root)
            return group;
    return NULL;
}

static void line_show(struct page *page, const struct report *report, const struct held_back *held, const char *why)
{
    const struct package *package = problem_package(report->problem, held->package);
    page_add(page, package->direct ? STYLE_STRONG : STYLE_PLAIN, "  %s",
             words_release(page->arena, package, report->solution->state[held->package]));
    page_hang(page, "      ");
    page_add(page, STYLE_PLAIN, " (newest %s) %s", package_version(package, package_newest(package)), why);
}

static void group_show(struct page *page, const struct report *report, const struct hold_group *group)
{
    line_show(page, report, group->leader, words_held_back_brief(page->arena, report->problem, group->leader));
    if (group->followers.count)
        page_add(page, STYLE_PLAIN, ". Likewise %s",
                 text_join_some(page->arena, group->followers, FOLLOWER_LIMIT + 1, FOLLOWER_LIMIT));
    page_end(page);
}

/* Direct packages come first in the report's list, and so lead their groups. */
static hold_group_list make_groups(struct arena *arena, const struct report *report)
{
    hold_group_list groups = {0};
    LIST_EACH(const struct held_back, held, report->held_back) {
        const uint32_t root = held_back_root(report->problem, held);
        if (groups.count < GROUP_LIMIT && is_worth_telling(report, held) && !is_told_by_finding(report, root) &&
            !group_for(groups, root))
            LIST_PUSH(arena, groups) = (struct hold_group){.root = root, .leader = held};
    }

    LIST_EACH(const struct held_back, held, report->held_back) {
        struct hold_group *group = group_for(groups, held_back_root(report->problem, held));
        if (group && group->leader != held && !held_back_is_tied_to_language(report->problem, held))
            LIST_PUSH(arena, group->followers) = problem_package(report->problem, held->package)->name;
    }
    return groups;
}

static void groups_show(struct page *page, const struct report *report)
{
    const hold_group_list groups = make_groups(page->arena, report);
    uint32_t told = groups.count;
    LIST_EACH(const struct hold_group, group, groups)
        told += group->followers.count;

    const char *all = words_count(page->arena, report->held_back.count, "package");
    page_add(page, groups.count ? STYLE_WARNING : STYLE_FAINT, "Held back: ");
    if (!groups.count)
        page_line(page, STYLE_FAINT, "%s.", all);
    else
        page_line(page, STYLE_PLAIN, told < report->held_back.count ? "%s, among them:" : "%s:", all);

    LIST_EACH(const struct hold_group, group, groups)
        group_show(page, report, group);
}

void held_back_show(struct page *page, const struct report *report, bool verbose)
{
    if (!report->held_back.count)
        return;
    if (!verbose) {
        groups_show(page, report);
        return;
    }

    page_gap(page);
    page_line(page, STYLE_WARNING, "Held back:");
    LIST_EACH(const struct held_back, held, report->held_back) {
        line_show(page, report, held, words_held_back(page->arena, report->problem, held));
        page_end(page);
    }
}
