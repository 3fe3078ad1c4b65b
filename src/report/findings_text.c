/* Findings, and what was not judged, as text. */
#include "gpucompat/report/words.h"
#include <ctype.h>
#include <string.h>

/* The most that a short report shows. */
enum {
    ITEM_LIMIT = 6,    /* of one list */
    WARNING_LIMIT = 5, /* of warnings and notes */
    ID_LIMIT = 4       /* of findings that are only named */
};

void advice_show(struct page *page, const char *advice, const char *source)
{
    if (advice) {
        page_label(page, STYLE_PLAIN, "    ");
        page_line(page, STYLE_PLAIN, "%s", advice);
    }
    if (source) {
        page_label(page, STYLE_FAINT, "    Source: ");
        page_line(page, STYLE_FAINT, "%s", source);
    }
}

void items_show(struct page *page, string_list items, bool verbose)
{
    /* A line that counts one item might as well show it. */
    const uint32_t shown = verbose || items.count <= ITEM_LIMIT + 1 ? items.count : ITEM_LIMIT;
    for (uint32_t i = 0; i < shown; i++) {
        page_label(page, STYLE_PLAIN, "  - ");
        page_line(page, STYLE_PLAIN, "%s", items.items[i]);
    }
    if (shown < items.count)
        page_line(page, STYLE_FAINT, "  - and %u more; --verbose shows all", items.count - shown);
}

static bool names_place(const char *message, const char *place)
{
    const char *at = strstr(message, place);
    return at && !isdigit((unsigned char)at[strlen(place)]);
}

static const char *placed_message(struct arena *arena, const struct finding *finding)
{
    const char *place = finding->place.file ? words_place(arena, finding->place) : NULL;
    if (!place || (finding->place.line && names_place(finding->message, place)))
        return finding->message;
    return arena_printf(arena, "%s: %s", place, finding->message);
}

/* `more` lists further instances of it. */
static void finding_show(struct page *page, const struct finding *finding, string_list more)
{
    static const enum style styles[] = {
        [FINDING_NOTE] = STYLE_STRONG, [FINDING_WARNING] = STYLE_WARNING, [FINDING_ERROR] = STYLE_BAD};
    page_add(page, styles[finding->level], "%s [%s]: ", words_level(finding->level), finding->id);
    page_hang(page, "    ");
    page_line(page, STYLE_PLAIN, "%s", placed_message(page->arena, finding));
    items_show(page, more, false);
    advice_show(page, finding->advice, finding->source);
}

void findings_show(struct page *page, finding_list findings)
{
    if (findings.count)
        page_gap(page);
    LIST_EACH(const struct finding, finding, findings)
        finding_show(page, finding, (string_list){0});
}

static finding_list by_weight(struct arena *arena, finding_list findings, bool verbose)
{
    static const enum finding_level levels[] = {FINDING_ERROR, FINDING_WARNING, FINDING_NOTE};
    finding_list sorted = {0};
    for (size_t i = 0; i < COUNT_OF(levels); i++)
        LIST_EACH(const struct finding, finding, findings)
            if (finding->level == levels[i] && !finding_is_omission(finding) && (verbose || !finding->is_aside))
                LIST_PUSH(arena, sorted) = *finding;
    return sorted;
}

/* Findings that are told as one. */
struct finding_group {
    const struct finding *leader;
    string_list instances; /* of the same id, each with its message */
    string_list alike;     /* the ids of others with the same root */
};

typedef LIST(struct finding_group) finding_group_list;

static bool is_instance_of(const struct finding *leader, const struct finding *finding)
{
    const bool same_advice = strcmp(leader->advice ? leader->advice : "", finding->advice ? finding->advice : "") == 0;
    return leader->level == finding->level && same_advice && strcmp(leader->id, finding->id) == 0;
}

static void add_to_group(struct arena *arena, finding_group_list *groups, const struct finding *finding)
{
    LIST_EACH(struct finding_group, group, *groups) {
        if (is_instance_of(group->leader, finding)) {
            LIST_PUSH(arena, group->instances) = placed_message(arena, finding);
            return;
        }
        if (finding->root && finding->root == group->leader->root) {
            if (!text_listed(group->alike, finding->id))
                LIST_PUSH(arena, group->alike) = finding->id;
            return;
        }
    }
    LIST_PUSH(arena, *groups) = (struct finding_group){.leader = finding};
}

static finding_group_list make_groups(struct arena *arena, const struct report *report, finding_list findings)
{
    finding_group_list groups = {0};
    LIST_EACH(const struct finding, finding, findings)
        add_to_group(arena, &groups, finding);

    /* A stale lock file's conflicts are its instances. */
    LIST_EACH(struct finding_group, group, groups) {
        if (strcmp(group->leader->id, FINDING_STALE_LOCK) != 0)
            continue;

        LIST_EACH(const struct conflict, conflict, report->conflicts)
            if (report_blames_lock_for(report, conflict))
                LIST_PUSH(arena, group->instances) = words_cause_brief(arena, conflict);
        break;
    }
    return groups;
}

/* An error is always told in full. */
static struct finding shortened(struct finding finding)
{
    if (finding.level != FINDING_ERROR) {
        finding.source = NULL;
        if (finding.advice_can_wait)
            finding.advice = NULL;
    }
    return finding;
}

static void group_show(struct page *page, const struct finding_group *group)
{
    struct finding brief = shortened(*group->leader);
    if (group->alike.count)
        brief.message = arena_printf(page->arena, "%s Likewise %s.", brief.message,
                                     text_join_some(page->arena, group->alike, ID_LIMIT, ID_LIMIT - 1));
    finding_show(page, &brief, group->instances);
}

static void groups_show(struct page *page, finding_group_list groups)
{
    if (groups.count)
        page_gap(page);

    uint32_t warnings = 0;
    string_list rest = {0};
    LIST_EACH(const struct finding_group, group, groups) {
        if (group->leader->level != FINDING_ERROR)
            warnings++;
        if (warnings <= WARNING_LIMIT) {
            group_show(page, group);
            continue;
        }

        LIST_PUSH(page->arena, rest) = group->leader->id;
        LIST_EACH(const char *, id, group->alike)
            LIST_PUSH(page->arena, rest) = *id;
    }

    if (rest.count) {
        page_label(page, STYLE_WARNING, "More findings: ");
        page_line(page, STYLE_PLAIN, "%s.", text_join_some(page->arena, rest, 2 * ID_LIMIT, 2 * ID_LIMIT - 1));
    }
}

static bool is_told_by(finding_list findings, const struct omission *omission)
{
    LIST_EACH(const struct finding, finding, findings)
        if (strcmp(finding->message, omission->why) == 0)
            return true;
    return false;
}

void omissions_show(struct page *page, const struct report *report, bool verbose)
{
    const finding_list shown = by_weight(page->arena, report->findings, verbose);
    omission_list omissions = {0};
    string_list reasons = {0};
    LIST_EACH(const struct omission, omission, report->not_judged) {
        if (is_told_by(shown, omission))
            continue;
        LIST_PUSH(page->arena, omissions) = *omission;
        LIST_PUSH(page->arena, reasons) = omission->why;
    }
    if (!omissions.count)
        return;

    page_gap(page);
    if (verbose) {
        page_line(page, STYLE_WARNING, "Not judged:");
        items_show(page, reasons, true);
        page_gap(page);
        return;
    }

    page_label(page, STYLE_WARNING, "Not judged: ");
    if (omissions.count == 1)
        page_line(page, STYLE_PLAIN, "%s", reasons.items[0]);
    else
        page_line(page, STYLE_PLAIN, "%s.", words_omissions(page->arena, omissions));
}

void report_findings_show(struct page *page, const struct report *report, bool verbose)
{
    const finding_list findings = by_weight(page->arena, report->findings, verbose);
    if (verbose)
        findings_show(page, findings);
    else
        groups_show(page, make_groups(page->arena, report, findings));
}
