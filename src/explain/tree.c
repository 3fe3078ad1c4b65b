/* Lays a proof out as a tree: a log for each package, whose steps open into the logs that they rest on. */
#include "proof.h"

enum {
    VARIANTS = 8
};

struct made_step {
    struct branch branch;
    bool shown;
};

/* The steps of one case, or of the whole proof if it has none. */
struct scene {
    struct arena *arena;
    const struct problem *problem;
    LIST(struct made_step) steps;
    const set_word *start; /* each package's states before them */
    bool *begun;           /* whose log has begun further up */
};

static struct branch *add_branch(struct scene *scene, struct branch *parent, struct branch branch)
{
    struct branch *added = arena_copy(scene->arena, &branch, sizeof branch);
    if (parent)
        LIST_PUSH(scene->arena, parent->children) = added;
    return added;
}

static bool is_waiting(const struct made_step *step, package_id id)
{
    return !step->shown && step->branch.package == id;
}

static struct branch *add_log(struct scene *scene, struct branch *parent, package_id id, uint32_t until, bool whole);

static void add_steps(struct scene *scene, struct branch *log, uint32_t until)
{
    for (uint32_t at = 0; at < until; at++) {
        struct made_step *step = &scene->steps.items[at];
        if (!is_waiting(step, log->package))
            continue;
        step->shown = true;
        struct branch *line = add_branch(scene, log, step->branch);
        const package_id other = fact_other(problem_fact(scene->problem, line->fact), log->package);
        const enum package_origin origin = problem_package(scene->problem, other)->origin;
        if (origin != ORIGIN_ROOT && origin != ORIGIN_LANGUAGE)
            add_log(scene, line, other, at, false);
    }
}

/* Adds what is not yet shown of a package before step `until`. Unless `whole`, in one line if it can. */
static struct branch *add_log(struct scene *scene, struct branch *parent, package_id id, uint32_t until, bool whole)
{
    struct branch log = {
        .package = id, .fact = NO_ID, .states = scene->start + problem_package(scene->problem, id)->offset};
    struct made_step *first = NULL;
    uint32_t waiting = 0;
    for (uint32_t at = until; at--;) {
        if (is_waiting(&scene->steps.items[at], id)) {
            first = &scene->steps.items[at];
            log.states = first->branch.before;
            waiting++;
        }
    }
    const bool begun = scene->begun[id];
    const bool one_requirement =
        waiting == 1 && problem_fact(scene->problem, first->branch.fact)->owner == ROOT_PACKAGE;
    scene->begun[id] = begun || waiting || whole;
    if (!whole && !begun && one_requirement) {
        first->shown = true;
        log = first->branch;
    }
    log.kind = whole || (waiting && (begun || !one_requirement)) ? (begun ? BRANCH_MORE : BRANCH_LOG)
               : begun                                           ? BRANCH_SEE_ABOVE
                                                                 : BRANCH_GIVEN;
    struct branch *added = add_branch(scene, parent, log);
    add_steps(scene, added, until);
    return added;
}

/* Makes the proof's moves in `sets`. Returns the package that ran out, or NO_ID. */
static package_id play(struct scene *scene, const struct proof *proof, set_word *sets)
{
    LIST_EACH(const struct move, move, proof->moves) {
        const struct package *package = problem_package(scene->problem, move->package);
        const size_t size = package->words * sizeof *sets;
        const set_word *before = arena_copy(scene->arena, sets + package->offset, size);
        set_word *allowed = ARENA_NEW(scene->arena, set_word, package->words);
        if (!move_apply(scene->problem, *move, sets, allowed))
            continue;
        const set_word *states = arena_copy(scene->arena, sets + package->offset, size);
        LIST_PUSH(scene->arena, scene->steps) = (struct made_step){
            .branch = {BRANCH_STEP, move->package, move->fact, .before = before, .allowed = allowed, .states = states}};
        if (set_is_empty(states, package->words))
            return move->package;
    }
    return NO_ID;
}

static struct branch *lay_out(const struct scene *outer, struct branch *parent, const struct proof *proof,
                              set_word *sets);

static void add_cases(struct scene *scene, struct branch *log, const struct proof *proof, const set_word *sets)
{
    const struct package *package = problem_package(scene->problem, proof->split);
    for (int which = 0; which < 2; which++) {
        const struct proof *inner = proof->cases[which];
        set_word *within = arena_copy(scene->arena, sets, scene->problem->words * sizeof *sets);
        if (!proof_enter_case(scene->problem, proof, which, within))
            continue;
        if (!inner->moves.count && inner->cases[0] && inner->split == proof->split) {
            add_cases(scene, log, inner, within);
            continue;
        }
        const set_word *states = arena_copy(scene->arena, within + package->offset, package->words * sizeof *sets);
        const struct branch heading = {.kind = BRANCH_CASE, .package = proof->split, .fact = NO_ID, .states = states};
        lay_out(scene, add_branch(scene, log, heading), inner, within);
    }
}

static struct branch *lay_out(const struct scene *outer, struct branch *parent, const struct proof *proof,
                              set_word *sets)
{
    const struct problem *problem = outer->problem;
    struct scene scene = {
        .arena = outer->arena,
        .problem = problem,
        .start = arena_copy(outer->arena, sets, problem->words * sizeof *sets),
        .begun = arena_copy(outer->arena, outer->begun, problem->packages.count * sizeof(bool)),
    };
    const package_id emptied = play(&scene, proof, sets);
    struct branch *log = add_log(&scene, parent, emptied != NO_ID ? emptied : proof->split, scene.steps.count, true);
    if (emptied != NO_ID || !proof->cases[0])
        return log;
    /* What several cases rest on is shown once, before them. */
    for (uint32_t at = scene.steps.count; at--;)
        if (!scene.steps.items[at].shown)
            add_log(&scene, log, scene.steps.items[at].branch.package, scene.steps.count, false);
    add_cases(&scene, log, proof, sets);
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
    const struct scene top = {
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
