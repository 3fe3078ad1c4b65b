#include "gpucompat/explain/releases.h"

/* The fact of the core that bears most directly on that release. */
static struct link nearest_link(const struct problem *problem, id_list core, package_id id, uint32_t release)
{
    struct link best = {.fact = NO_ID};
    LIST_EACH(const fact_id, number, core) {
        const struct fact *fact = problem_fact(problem, *number);
        const uint32_t owner_release = fact->owner == id ? release : 0;
        const struct link link = {*number, owner_release, fact_rule_for(fact, owner_release)};
        const bool has_rule = link.rule != NO_ID, incoming = fact->target == id;

        /* One bound from a fixed package is the whole reason, or no part of it. */
        if (incoming && has_rule && problem_package(problem, fact->owner)->count == 1) {
            if (!fact_allows(fact, link.rule, release))
                return link;
        } else if (best.fact == NO_ID && (incoming || (fact->owner == id && has_rule))) {
            best = link;
        }
    }
    return best;
}

/* Adds the run of one release, which lies just below those so far, or joins it to the last if they fare alike. */
static void add_run(struct arena *arena, release_run_list *runs, struct release_run run)
{
    struct release_run *last = runs->count ? &runs->items[runs->count - 1] : NULL;
    if (last && last->standing == run.standing && last->link.fact == run.link.fact && last->link.rule == run.link.rule)
        last->first = run.first;
    else
        LIST_PUSH(arena, *runs) = run;
}

release_run_list releases_judge(struct arena *arena, const struct problem *problem, const struct solution *solution,
                                package_id id)
{
    /* Each release is judged by solving a copy of the problem in which it is the package's only state. */
    const struct package *package = problem_package(problem, id);
    struct problem *trial = problem_copy(arena, problem);
    set_word *only = ARENA_NEW(arena, set_word, package->words);
    trial->packages.items[id].available = only;

    struct arena scratch = {0};
    release_run_list runs = {0};
    for (uint32_t end = package->count; end > 0; end--) {
        const uint32_t release = end - 1;
        set_clear(only, package->words);
        set_add(only, release);

        struct release_run run = {.first = release, .last = release, .link.fact = NO_ID};
        id_list core = {0};
        if (solution && solution->state[id] == release) {
            run.standing = STANDING_CHOSEN;
        } else if (!set_has(package->available, release)) {
            run.standing = STANDING_YANKED;
        } else if (solve_any(&scratch, trial, NULL, &core)) {
            run.standing = STANDING_POSSIBLE;
        } else {
            run.standing = STANDING_RULED_OUT;
            run.link = nearest_link(problem, core, id, release);
        }

        add_run(arena, &runs, run);
        arena_reset(&scratch);
    }

    arena_free(&scratch);
    return runs;
}
