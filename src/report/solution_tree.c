#include "gpucompat/report/words.h"

struct solution_walk {
    struct page *page;
    const struct report *report;
    const fact_id *parents;
    bool verbose, repeated;
};

static id_list shown_needs(const struct solution_walk *walk, package_id id)
{
    id_list needs = solution_needs_of(walk->page->arena, walk->report->problem, walk->report->solution, id);
    uint32_t kept = 0;
    LIST_EACH(const package_id, need, needs)
        if (walk->verbose || id == ROOT_PACKAGE ||
            problem_package(walk->report->problem, *need)->origin != ORIGIN_STDLIB)
            needs.items[kept++] = *need;
    needs.count = kept;
    return needs;
}

/* A package's own needs are listed only once, where it is nearest to the project. */
static void write_needs(struct solution_walk *walk, package_id id, const char *prefix)
{
    const struct problem *problem = walk->report->problem;
    const id_list needs = shown_needs(walk, id);
    for (uint32_t i = 0; i < needs.count; i++) {
        const package_id need = needs.items[i];
        const struct package *package = problem_package(problem, need);
        const bool last = i + 1 == needs.count;
        const bool here = walk->parents[need] != NO_ID && problem_fact(problem, walk->parents[need])->owner == id;
        const bool elsewhere = !here && shown_needs(walk, need).count;

        page_add(walk->page, STYLE_FAINT, "%s%s", prefix, last ? "└─" : "├─");
        page_add(walk->page, id == ROOT_PACKAGE ? STYLE_STRONG : STYLE_PLAIN, "%s",
                 words_release(walk->page->arena, package, walk->report->solution->state[need]));
        page_line(walk->page, STYLE_FAINT, "%s", elsewhere ? " (*)" : "");

        if (elsewhere)
            walk->repeated = true;
        if (here)
            write_needs(walk, need, arena_printf(walk->page->arena, "%s%s", prefix, last ? "  " : "│ "));
    }
}

void solution_tree_show(struct page *page, const struct report *report, bool verbose)
{
    struct solution_walk walk = {page, report, solution_parents(page->arena, report->problem, report->solution),
                                 verbose, false};
    page_line(page, STYLE_STRONG, "project");
    write_needs(&walk, ROOT_PACKAGE, "");
    if (walk.repeated)
        page_line(page, STYLE_FAINT, "(*) opened elsewhere in the tree");
}

cJSON *solution_tree_json(struct arena *arena, const struct report *report)
{
    cJSON *root = report_json(arena, report, false);

    /* The report lists its packages in this same order. */
    cJSON *entry = json_list(root, "packages")->child;
    const id_list order = solution_order(arena, report->problem, report->solution);
    LIST_EACH(const package_id, id, order) {
        const id_list needs = solution_needs_of(arena, report->problem, report->solution, *id);
        json_add_strings(entry, "needs", problem_names(arena, report->problem, needs));
        entry = entry->next;
    }
    return root;
}
