/* A derivation tree in the shape and words of Pkg's log. docs/conflicts.md lists every form of line. */
#include "gpucompat/report/words.h"

/* A tree that is longer than this has its deepest cases folded. */
enum {
    FOLD_ABOVE = 100
};

struct tree_writer {
    struct page *page;
    struct arena *arena;
    const struct problem *problem;
    uint32_t *number; /* of the last step; NULL if steps are not numbered */
    uint32_t room;    /* how many more lines may go to unfolding cases */
};

static const char *states_words(const struct tree_writer *writer, const struct branch *branch, const set_word *states)
{
    return words_states(writer->arena, problem_package(writer->problem, branch->package), states, false);
}

/* What is left after a step. Unless `always`, that is not said where it is just what the step allows. */
static const char *tail_words(const struct tree_writer *writer, const struct branch *step, bool always)
{
    const struct package *package = problem_package(writer->problem, step->package);
    const struct fact *fact = problem_fact(writer->problem, step->fact);
    if (!set_is_empty(step->states, package->words)) {
        if (!always && set_equal(step->states, step->allowed, package->words))
            return "";
        return arena_printf(writer->arena, ", leaving only versions: %s", states_words(writer, step, step->states));
    }

    /* Nothing is left. Name the releases that would have fitted, had they been available. */
    set_word yanked[SET_WORD_LIMIT];
    set_clear(yanked, package->words);
    if (fact->target == step->package && fact_is_local(writer->problem, fact))
        packed_unpack(fact_allowed(fact, 0), yanked, package->words);
    set_subtract(yanked, package->available, package->words);
    set_remove(yanked, package->count);
    if (set_is_empty(yanked, package->words))
        return " — no versions left";

    const bool unasked = release_is_unasked_prerelease(package, set_next(yanked, package->words, 0));
    return arena_printf(writer->arena, " — no versions left (%s: %s)", unasked ? "only when asked for" : "yanked",
                        words_states(writer->arena, package, yanked, true));
}

/* Who wrote a bound that has a place in a file. */
static const char *author_words(struct arena *arena, const struct fact *fact, const struct package *owner)
{
    if (fact->kind == FACT_PIN)
        return "a pin";
    if (fact->kind == FACT_LOCK)
        return "the manifest";
    return fact->owner == ROOT_PACKAGE ? "an explicit requirement" : words_package(arena, owner);
}

static const char *step_words(const struct tree_writer *writer, const struct branch *step)
{
    struct arena *arena = writer->arena;
    const struct fact *fact = problem_fact(writer->problem, step->fact);
    const struct package *other = problem_package(writer->problem, fact_other(fact, step->package));
    const struct package *package = problem_package(writer->problem, step->package);

    if (fact->kind == FACT_LOCK && !fact->place.file)
        return arena_printf(arena, "restricted to versions %s by what %s would take%s", fact_bound(fact, 0),
                            package->traits->installer, tail_words(writer, step, true));
    if (fact->kind == FACT_MACHINE && fact->owner == ROOT_PACKAGE)
        return arena_printf(arena, "required%s%s by %s%s", *fact_bound(fact, 0) ? " " : "", fact_bound(fact, 0),
                            words_place(arena, fact->place), tail_words(writer, step, true));
    if (fact->target == step->package && fact->place.file) {
        const char *by = author_words(arena, fact, other);
        const bool weak = !fact_holds_version(fact) && fact_rule_is_weak(writer->problem, fact, 0);
        return arena_printf(arena, "restricted to versions %s%s by %s (%s)%s",
                            *fact_bound(fact, 0) ? fact_bound(fact, 0) : "*", weak ? " or uninstalled" : "", by,
                            words_place(arena, fact->place), tail_words(writer, step, true));
    }

    const char *allowed = states_words(writer, step, step->allowed), *tail = tail_words(writer, step, false);
    if (other->origin == ORIGIN_LANGUAGE)
        return arena_printf(arena, "restricted by %s compatibility requirements to versions: %s%s", other->name,
                            allowed, tail);

    set_word every[SET_WORD_LIMIT];
    set_copy(every, package->available, package->words);
    set_remove(every, package->count);
    if (fact->target == step->package && set_equal(every, step->allowed, package->words))
        return arena_printf(arena, "required (without additional version restrictions) by %s%s",
                            words_package(arena, other), tail);
    return arena_printf(arena, "restricted by compatibility requirements with %s to versions: %s%s",
                        words_package(arena, other), allowed, tail);
}

static const char *fixed_words(const struct tree_writer *writer, const struct package *package)
{
    if (package->origin == ORIGIN_STDLIB)
        return arena_printf(writer->arena, "is a standard library, fixed to version %s", package_version(package, 0));
    if (package->origin == ORIGIN_REGISTRY || package->count != 1)
        return NULL;
    if (!package->place.file)
        return arena_printf(writer->arena, "is fixed to version %s", package_version(package, 0));
    return arena_printf(writer->arena, "is fixed to version %s (%s)", package_version(package, 0),
                        words_place(writer->arena, package->place));
}

static const char *given_words(const struct tree_writer *writer, const struct branch *given)
{
    struct arena *arena = writer->arena;
    const struct package *package = problem_package(writer->problem, given->package);
    const char *name = words_package(arena, package), *fixed = fixed_words(writer, package);
    const char *states = states_words(writer, given, given->states);

    if (package->part && given->fact == NO_ID)
        return words_part(arena, package);
    if (given->fact == NO_ID && !package->count)
        return arena_printf(arena, "%s has no known versions!", name);
    if (given->fact == NO_ID)
        return fixed ? arena_printf(arena, "%s %s", name, fixed)
                     : arena_printf(arena, "%s has possible versions: %s", name, states);

    const struct fact *fact = problem_fact(writer->problem, given->fact);
    const char *place = fact->place.file
                            ? words_place(arena, fact->place)
                            : arena_printf(writer->arena, "what %s would take",
                                           problem_package(writer->problem, fact->target)->traits->installer);
    if (package->part)
        return arena_printf(arena, "%s, of which %s is required by %s", words_part(arena, package), states, place);
    if (fact->kind == FACT_LOCK)
        return arena_printf(arena, "%s is limited to %s by %s", name, states, place);
    if (fixed && !set_has(given->states, package->count))
        return arena_printf(arena, "%s %s and is required by %s", name, fixed, place);
    if (fact->kind == FACT_PIN)
        return arena_printf(arena, "%s is limited to %s by a pin (%s)", name, states, place);

    const char *bound =
        *fact_bound(fact, 0) ? arena_printf(arena, "compat \"%s\"", fact_bound(fact, 0)) : "every release";
    if (set_has(given->states, package->count))
        return arena_printf(arena, "%s is limited to %s (%s) by %s", name, states, bound, place);
    return arena_printf(arena, "%s %s (%s) is required by %s", name, states, bound, place);
}

static const char *line_words(const struct tree_writer *writer, const struct branch *branch)
{
    const char *name = words_package(writer->arena, problem_package(writer->problem, branch->package));
    switch (branch->kind) {
    case BRANCH_LOG:
        return arena_printf(writer->arena, "%s log:", name);
    case BRANCH_MORE:
        return arena_printf(writer->arena, "%s log, continued from versions: %s", name,
                            states_words(writer, branch, branch->states));
    case BRANCH_SEE_ABOVE:
        return arena_printf(writer->arena, "%s log: see above", name);
    case BRANCH_GIVEN:
        return given_words(writer, branch);
    case BRANCH_STEP:
        if (!writer->number)
            return step_words(writer, branch);
        (*writer->number)++;
        return arena_printf(writer->arena, "(%u) %s", *writer->number, step_words(writer, branch));
    default:
        return arena_printf(writer->arena, "if %s is %s:", name, states_words(writer, branch, branch->states));
    }
}

/* Writes a line, and returns the prefix for its children. */
static const char *write_line(const struct tree_writer *writer, const char *prefix, bool last, enum style style,
                              const char *text)
{
    const char *below = arena_printf(writer->arena, "%s%s", prefix, last ? "  " : "│ ");
    page_add(writer->page, STYLE_FAINT, "%s%s", prefix, last ? "└─" : "├─");
    page_hang(writer->page, arena_printf(writer->arena, "%s  ", below));
    page_line(writer->page, style, "%s", text);
    return below;
}

/* The lines of a branch with all its cases folded. */
static uint32_t folded_lines(const struct branch *branch)
{
    uint32_t lines = branch->kind == BRANCH_LOG ? 2 : 1;
    LIST_EACH(struct branch *const, child, branch->children)
        lines += (*child)->kind == BRANCH_CASE ? 1 : folded_lines(*child);
    return lines;
}

/* The first line of a package's log. */
static const char *opening_words(const struct tree_writer *writer, const struct branch *log)
{
    const struct package *package = problem_package(writer->problem, log->package);
    if (package->part)
        return words_part(writer->arena, package);

    const char *fixed = fixed_words(writer, package);
    if (fixed || !package->count)
        return arena_printf(writer->arena, "%s %s", words_package(writer->arena, package),
                            fixed ? fixed : "has no known versions!");
    return arena_printf(writer->arena, "possible versions are: %s", states_words(writer, log, log->states));
}

static void write_children(struct tree_writer *writer, const struct branch *branch, const char *prefix)
{
    const struct reason *reason =
        branch->kind == BRANCH_STEP ? problem_fact(writer->problem, branch->fact)->reason : NULL;
    if (reason)
        write_line(writer, prefix, !branch->children.count, STYLE_PLAIN,
                   arena_printf(writer->arena, "because [%s]: %s", reason->id, reason->why));
    if (branch->kind == BRANCH_LOG)
        write_line(writer, prefix, !branch->children.count, STYLE_PLAIN, opening_words(writer, branch));

    const struct package *package = problem_package(writer->problem, branch->package);
    for (uint32_t i = 0; i < branch->children.count; i++) {
        const struct branch *child = branch->children.items[i];
        const bool last = i + 1 == branch->children.count;
        const uint32_t cost = child->kind == BRANCH_CASE ? folded_lines(child) - 1 : 0;
        if (cost > writer->room) {
            write_line(writer, prefix, last, STYLE_PLAIN,
                       arena_printf(writer->arena, "%s no versions left either (%u lines folded; --verbose opens them)",
                                    line_words(writer, child), branch_lines(child) - 1));
            continue;
        }

        writer->room -= cost;
        const bool ends = child->kind == BRANCH_STEP && set_is_empty(child->states, package->words);
        const char *below = write_line(writer, prefix, last, ends ? STYLE_BAD : STYLE_PLAIN, line_words(writer, child));
        write_children(writer, child, below);
    }
}

static void write_tree(struct tree_writer *writer, const struct branch *tree)
{
    page_add(writer->page, STYLE_BAD, "Unsatisfiable requirements");
    page_line(writer->page, STYLE_STRONG, " detected for package %s:",
              words_package(writer->arena, problem_package(writer->problem, tree->package)));
    page_line(writer->page, STYLE_PLAIN, " %s", line_words(writer, tree));
    write_children(writer, tree, " ");
}

void tree_show(struct page *page, const struct conflict *conflict, bool verbose)
{
    struct tree_writer writer = {.page = page, .arena = page->arena, .problem = conflict->problem, .room = UINT32_MAX};
    const uint32_t least = folded_lines(conflict->tree);
    if (!verbose && branch_lines(conflict->tree) > FOLD_ABOVE)
        writer.room = least < FOLD_ABOVE ? FOLD_ABOVE - least : 0;
    write_tree(&writer, conflict->tree);
}

void trees_show_numbered(struct page *page, conflict_list conflicts)
{
    uint32_t number = 0;
    LIST_EACH(const struct conflict, conflict, conflicts) {
        page_gap(page);
        struct tree_writer writer = {
            .page = page, .arena = page->arena, .problem = conflict->problem, .number = &number, .room = UINT32_MAX};
        write_tree(&writer, conflict->tree);
    }
}
