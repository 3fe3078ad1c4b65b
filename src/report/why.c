/* The answers to `why` and `why-not`. */
#include "gpucompat/report/words.h"

/* The bound that the owner's chosen version has in this fact, if it has one. */
static bool link_in(const struct report *report, fact_id id, struct link *out)
{
    const struct fact *fact = problem_fact(report->problem, id);
    const uint32_t release = report->solution->state[fact->owner];
    *out = (struct link){id, release, fact_rule_for(fact, release)};
    return out->rule != NO_ID;
}

/* From the project's line down to `id`. */
static string_list path_to(struct arena *arena, const struct report *report, const fact_id *parents, package_id id)
{
    string_list path = {0};
    if (parents[id] != NO_ID) {
        const struct fact *fact = problem_fact(report->problem, parents[id]);
        path = path_to(arena, report, parents, fact->owner);
        if (fact->owner == ROOT_PACKAGE)
            LIST_PUSH(arena, path) = words_place(arena, fact->place);
    }
    if (id != ROOT_PACKAGE)
        LIST_PUSH(arena, path) = problem_package(report->problem, id)->name;
    return path;
}

static void show_dependents(struct page *page, const struct report *report, package_id id)
{
    const struct package *package = problem_package(report->problem, id);
    const fact_id *parents = solution_parents(page->arena, report->problem, report->solution);
    page_line(page, STYLE_STRONG,
              "%s is there because:", words_release(page->arena, package, report->solution->state[id]));
    if (parents[id] == NO_ID)
        page_line(page, STYLE_PLAIN, "  it is %s",
                  package->origin == ORIGIN_PROJECT ? "the project itself" : "part of the machine");

    for (uint32_t i = 0; i < package->in_count; i++) {
        struct link link;
        if (!link_in(report, package->in[i], &link))
            continue;

        const string_list path = path_to(page->arena, report, parents, problem_fact(report->problem, link.fact)->owner);
        page_add(page, STYLE_PLAIN, "  ");
        page_hang(page, "      ");
        page_add(page, STYLE_PLAIN, "%s", words_link(page->arena, report->problem, link));
        if (path.count)
            page_add(page, STYLE_FAINT, "  (%s)", text_join(page->arena, path, " → ", " → "));
        page_end(page);
    }
}

void why_show(struct page *page, const struct why *why, bool verbose)
{
    if (!why->report->solution)
        report_show(page, why->report, verbose);
    else if (why->package == NO_ID)
        page_line(page, STYLE_PLAIN, "Nothing in this project needs %s. To see what it would cost: why-not %s",
                  why->name, why->name);
    else
        show_dependents(page, why->report, why->package);
    held_back_show(page, why->report, true);
}

void why_not_show(struct page *page, const struct why_not *why_not, bool verbose)
{
    if (why_not->report->solution) {
        page_line(page, STYLE_GOOD,
                  why_not->cost.count ? "%s is possible. It would change:" : "%s is what the project gets already.",
                  why_not->wanted);
        differences_show(page, why_not->cost, false);
        return;
    }

    page_line(page, STYLE_STRONG, "%s is not possible%s.", why_not->wanted,
              why_not->fails_anyway ? ", and the project does not resolve without it either" : "");
    conflicts_show(page, why_not->report, verbose);
    fixes_show(page, why_not->report);
}

cJSON *why_json(struct arena *arena, const struct why *why)
{
    const struct report *report = why->report;
    const package_id id = why->package;
    cJSON *root = report_json(arena, report, false), *list = json_list(root, "needed_by");
    if (id == NO_ID)
        return root;

    const struct package *package = problem_package(report->problem, id);
    const fact_id *parents = solution_parents(arena, report->problem, report->solution);
    for (uint32_t i = 0; i < package->in_count; i++) {
        struct link link;
        if (!link_in(report, package->in[i], &link))
            continue;

        const struct fact *fact = problem_fact(report->problem, link.fact);
        const struct package *owner = problem_package(report->problem, fact->owner);
        cJSON *entry = json_append(list);
        json_add_string(entry, "name", fact->owner == ROOT_PACKAGE ? NULL : owner->name);
        json_add_string(entry, "version", fact->owner == ROOT_PACKAGE ? NULL : package_version(owner, link.release));
        json_add_string(entry, "bound", fact_bound(fact, link.rule));
        cJSON_AddBoolToObject(entry, "weak", fact_rule_is_weak(report->problem, fact, link.rule));
        json_add_strings(entry, "path", path_to(arena, report, parents, fact->owner));
        json_add_place(entry, fact->place.file, fact->place.line);
    }
    return root;
}
