/* Bounds version by version: those behind one step of a tree, and those that rule out one package's releases. */
#include "gpucompat/report/words.h"

enum {
    VERSIONS_COLUMN = 26
};

static void show_row(struct page *page, const char *versions, enum style style, const char *words)
{
    page_add(page, STYLE_PLAIN, "  %s  ", versions);
    page_pad(page, VERSIONS_COLUMN);
    page_hang(page, NULL);
    page_line(page, style, "%s", words);
}

static const char *rule_words(struct arena *arena, const struct problem *problem, const struct fact *fact,
                              uint32_t rule)
{
    if (rule == NO_ID)
        return "nothing";

    const char *bound = fact_bound(fact, rule);
    const set_word *allowed = fact_allowed_set(arena, problem, fact, rule);
    return arena_printf(arena, "\"%s\", which admits %s", *bound ? bound : "*",
                        words_states(arena, problem_package(problem, fact->target), allowed, false));
}

static const char *span_words(struct arena *arena, const struct package *package, uint32_t first, uint32_t last)
{
    set_word *span = ARENA_NEW(arena, set_word, package->words);
    set_add_span(span, first, last + 1);
    return words_states(arena, package, span, true);
}

static void fact_show(struct page *page, const struct problem *problem, fact_id id)
{
    struct arena *arena = page->arena;
    const struct fact *fact = problem_fact(problem, id);
    const struct package *owner = problem_package(problem, fact->owner),
                         *target = problem_package(problem, fact->target);
    if (fact->owner == ROOT_PACKAGE) {
        page_line(page, STYLE_PLAIN, "%s.", words_link(arena, problem, (struct link){.fact = id}));
        return;
    }

    /* One row for each run of releases that share a rule, newest first. */
    page_line(page, STYLE_STRONG, "What %s says of %s:", owner->name, target->name);
    for (uint32_t end = owner->count; end > 0;) {
        const uint32_t rule = fact_rule_for(fact, end - 1);
        uint32_t first = end - 1;
        while (first > 0 && fact_rule_for(fact, first - 1) == rule)
            first--;
        show_row(page, span_words(arena, owner, first, end - 1), STYLE_PLAIN, rule_words(arena, problem, fact, rule));
        end = first;
    }
}

/* Counts `*number` down through the steps in the order in which they are printed. */
static const struct branch *find_step(const struct branch *branch, uint32_t *number)
{
    if (branch->kind == BRANCH_STEP) {
        (*number)--;
        if (*number == 0)
            return branch;
    }

    LIST_EACH(struct branch *const, child, branch->children) {
        const struct branch *found = find_step(*child, number);
        if (found)
            return found;
    }
    return NULL;
}

bool step_show(struct page *page, conflict_list conflicts, uint32_t number)
{
    if (!number)
        return false;

    LIST_EACH(const struct conflict, conflict, conflicts) {
        const struct branch *step = find_step(conflict->tree, &number);
        if (step) {
            fact_show(page, conflict->problem, step->fact);
            return true;
        }
    }
    return false;
}

static const char *ruled_out_words(struct arena *arena, const struct problem *problem, package_id id, struct link link)
{
    if (link.fact == NO_ID)
        return "the project has a conflict elsewhere";

    const struct fact *fact = problem_fact(problem, link.fact);
    const struct package *other = problem_package(problem, fact_other(fact, id));
    if (fact->target == id)
        return other->count == 1 ? words_link(arena, problem, link)
                                 : arena_printf(arena, "no release of %s that fits accepts it", other->name);

    const char *bound = fact_bound(fact, link.rule), *fixed = words_fixed(arena, other);
    const char *need = *bound ? arena_printf(arena, "%s \"%s\"", other->name, bound) : other->name;
    return fixed ? arena_printf(arena, "needs %s, but %s", need, fixed)
                 : arena_printf(arena, "needs %s, which does not fit", need);
}

void release_runs_show(struct page *page, const struct problem *problem, package_id id, release_run_list runs)
{
    static const char *const standings[] = {
        [STANDING_CHOSEN] = "chosen", [STANDING_POSSIBLE] = "possible", [STANDING_YANKED] = "yanked"};
    const struct package *package = problem_package(problem, id);
    page_line(page, STYLE_STRONG, "%s:", package->name);

    LIST_EACH(const struct release_run, run, runs) {
        const char *standing = run->standing == STANDING_RULED_OUT
                                   ? ruled_out_words(page->arena, problem, id, run->link)
                                   : standings[run->standing];
        if (release_is_unasked_prerelease(package, run->last))
            standing = "a prerelease, which is taken only when asked for";
        show_row(page, span_words(page->arena, package, run->first, run->last),
                 run->standing <= STANDING_POSSIBLE ? STYLE_GOOD : STYLE_PLAIN, standing);
    }
}
