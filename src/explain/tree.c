/* Lays a proof out as a tree: a log for each package, whose steps open into the logs that they rest on. */
#include "proof.h"

/* So many orders of the facts are tried, and the shortest tree is kept. */
enum {
    VARIANTS = 8
};

struct proof_step {
    struct branch branch;
    bool shown;
};

/* The steps of one case, or of the whole proof if it has none. */
struct tree_layout {
    struct arena *arena;
    const struct problem *problem;
    LIST(struct proof_step) steps;
    const set_word *start; /* each package's states before them */
    bool *begun;           /* whose log has begun further up */
};

static struct branch *add_branch(struct tree_layout *layout, struct branch *parent, struct branch branch)
{
    struct branch *added = arena_copy(layout->arena, &branch, sizeof branch);
    if (parent)
        LIST_PUSH(layout->arena, parent->children) = added;
    return added;
}

static bool is_waiting(const struct proof_step *step, package_id id)
{
    return !step->shown && step->branch.package == id;
}

static struct branch *add_log(struct tree_layout *layout, struct branch *parent, package_id id, uint32_t until,
                              bool whole);

static void add_steps(struct tree_layout *layout, struct branch *log, uint32_t until)
{
    for (uint32_t at = 0; at < until; at++) {
        struct proof_step *step = &layout->steps.items[at];
        if (!is_waiting(step, log->package))
            continue;

        step->shown = true;
        struct branch *line = add_branch(layout, log, step->branch);
        const package_id other = fact_other(problem_fact(layout->problem, line->fact), log->package);
        const enum package_origin origin = problem_package(layout->problem, other)->origin;
        if (origin != ORIGIN_ROOT && origin != ORIGIN_LANGUAGE)
            add_log(layout, line, other, at, false);
    }
}

/* Adds what is not yet shown of a package before step `until`. Unless `whole`, in one line if it can. */
static struct branch *add_log(struct tree_layout *layout, struct branch *parent, package_id id, uint32_t until,
                              bool whole)
{
    struct proof_step *first = NULL;
    uint32_t waiting = 0;
    for (uint32_t at = 0; at < until; at++) {
        if (!is_waiting(&layout->steps.items[at], id))
            continue;
        if (!first)
            first = &layout->steps.items[at];
        waiting++;
    }

    const set_word *start = layout->start + problem_package(layout->problem, id)->offset;
    struct branch log = {.package = id, .fact = NO_ID, .states = first ? first->branch.before : start};
    const bool begun = layout->begun[id];
    const bool one_requirement =
        waiting == 1 && problem_fact(layout->problem, first->branch.fact)->owner == ROOT_PACKAGE;
    if (one_requirement && !whole && !begun) {
        first->shown = true;
        log = first->branch;
        log.kind = BRANCH_GIVEN;
    } else if (whole || waiting > 0) {
        log.kind = begun ? BRANCH_MORE : BRANCH_LOG;
    } else {
        log.kind = begun ? BRANCH_SEE_ABOVE : BRANCH_GIVEN;
    }

    if (whole || waiting > 0)
        layout->begun[id] = true;
    struct branch *added = add_branch(layout, parent, log);
    add_steps(layout, added, until);
    return added;
}

/* Makes the proof's moves in `sets`. Returns the package that ran out, or NO_ID. */
static package_id make_steps(struct tree_layout *layout, const struct proof *proof, set_word *sets)
{
    LIST_EACH(const struct move, move, proof->moves) {
        const struct package *package = problem_package(layout->problem, move->package);
        const size_t size = package->words * sizeof *sets;
        const set_word *before = arena_copy(layout->arena, sets + package->offset, size);
        set_word *allowed = ARENA_NEW(layout->arena, set_word, package->words);
        if (!move_apply(layout->problem, *move, sets, allowed))
            continue;

        const set_word *states = arena_copy(layout->arena, sets + package->offset, size);
        LIST_PUSH(layout->arena, layout->steps) = (struct proof_step){
            .branch = {BRANCH_STEP, move->package, move->fact, .before = before, .allowed = allowed, .states = states}};
        if (set_is_empty(states, package->words))
            return move->package;
    }
    return NO_ID;
}

static struct branch *lay_out(const struct tree_layout *outer, struct branch *parent, const struct proof *proof,
                              set_word *sets);

static void add_cases(struct tree_layout *layout, struct branch *log, const struct proof *proof, const set_word *sets)
{
    const struct package *package = problem_package(layout->problem, proof->split);
    for (enum proof_case which = 0; which < CASE_COUNT; which++) {
        const struct proof *inner = proof->cases[which];
        set_word *within = arena_copy(layout->arena, sets, layout->problem->words * sizeof *sets);
        if (!proof_enter_case(layout->problem, proof, which, within))
            continue;

        /* A case that only splits the same package again is flattened into its siblings. */
        if (!inner->moves.count && proof_has_cases(inner) && inner->split == proof->split) {
            add_cases(layout, log, inner, within);
            continue;
        }

        const set_word *states = arena_copy(layout->arena, within + package->offset, package->words * sizeof *sets);
        const struct branch heading = {.kind = BRANCH_CASE, .package = proof->split, .fact = NO_ID, .states = states};
        lay_out(layout, add_branch(layout, log, heading), inner, within);
    }
}

static struct branch *lay_out(const struct tree_layout *outer, struct branch *parent, const struct proof *proof,
                              set_word *sets)
{
    const struct problem *problem = outer->problem;
    struct tree_layout layout = {
        .arena = outer->arena,
        .problem = problem,
        .start = arena_copy(outer->arena, sets, problem->words * sizeof *sets),
        .begun = arena_copy(outer->arena, outer->begun, problem->packages.count * sizeof(bool)),
    };

    const package_id emptied = make_steps(&layout, proof, sets);
    const package_id subject = emptied != NO_ID ? emptied : proof->split;
    struct branch *log = add_log(&layout, parent, subject, layout.steps.count, true);
    if (emptied != NO_ID || !proof_has_cases(proof))
        return log;

    /* What several cases rest on is shown once, before them. */
    for (uint32_t end = layout.steps.count; end > 0; end--) {
        const struct proof_step *step = &layout.steps.items[end - 1];
        if (!step->shown)
            add_log(&layout, log, step->branch.package, layout.steps.count, false);
    }
    add_cases(&layout, log, proof, sets);
    return log;
}

uint32_t branch_lines(const struct branch *branch)
{
    uint32_t lines = branch->kind == BRANCH_LOG ? 2 : 1;
    LIST_EACH(struct branch *const, child, branch->children)
        lines += branch_lines(*child);
    return lines;
}

const struct branch *conflict_tree(struct arena *arena, const struct problem *minimal)
{
    const struct tree_layout top = {
        .arena = arena, .problem = minimal, .begun = ARENA_NEW(arena, bool, minimal->packages.count)};
    const struct branch *best = NULL;
    struct arena scratch = {0};

    bool more = true;
    for (uint32_t variant = 0; more && variant < VARIANTS; variant++) {
        struct proof proof;
        more = proof_find(&scratch, minimal, variant, &proof);
        const struct branch *tree = lay_out(&top, NULL, &proof, proof_start(arena, minimal));
        if (!best || branch_lines(tree) < branch_lines(best))
            best = tree;
        arena_reset(&scratch);
    }

    arena_free(&scratch);
    return best;
}
