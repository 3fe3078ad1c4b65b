/* The solver against brute force. */
#include "gpucompat/solve/solve.h"
#include "random_problem.h"

enum {
    BATCHES = 8,
    BATCH = 1500
};

static void check_valid(const struct problem *problem, const struct solution *solution, uint64_t seed)
{
    struct states open = all_open(problem);
    bool reached[MOST_PACKAGES + 1] = {true};
    for (package_id id = 0; id < problem->packages.count; id++) {
        keep_between(&open, id, solution->state[id], solution->state[id]);
        LIST_EACH(const struct fact, fact, problem->facts)
            if (reached[fact->owner] &&
                !fact_holds(fact, solution->state[fact->owner], problem_package(problem, fact->target)->count))
                reached[fact->target] = true;
    }
    ck_assert_msg(has_solution(problem, &open, NO_ID), "seed %lu: a fact is broken", seed);
    for (package_id id = 0; id < problem->packages.count; id++)
        ck_assert_msg(reached[id] == solution_has(problem, solution, id), "seed %lu: P%u is not needed", seed, id);
}

/* No direct package can get better while none gets worse. */
static void check_unbeaten(const struct problem *problem, const struct solution *solution, bool oldest, uint64_t seed)
{
    for (package_id raised = 1; raised < problem->packages.count; raised++) {
        struct states open = all_open(problem);
        for (package_id id = 1; id < problem->packages.count; id++) {
            const struct package *package = problem_package(problem, id);
            if (package->direct && oldest)
                keep_between(&open, id, 0, solution->state[id]);
            else if (package->direct)
                keep_between(&open, id, solution->state[id], package->count - 1);
        }

        set_remove(open.of[raised], solution->state[raised]);
        ck_assert_msg(!problem_package(problem, raised)->direct || !has_solution(problem, &open, NO_ID),
                      "seed %lu: P%u could be better", seed, raised);
    }
}

/* A lock is given up only if it cannot hold together with those that were kept. */
static void check_locks(const struct problem *problem, const struct solution *solution, uint64_t seed)
{
    for (package_id moved = 1; moved < problem->packages.count; moved++) {
        const struct package *package = problem_package(problem, moved);
        if (!package->direct || package->locked == NO_ID || package->locked == solution->state[moved])
            continue;
        struct states open = all_open(problem);
        keep_between(&open, moved, package->locked, package->locked);
        for (package_id id = 1; id < problem->packages.count; id++) {
            const struct package *other = problem_package(problem, id);
            if (other->direct && other->locked != NO_ID && other->locked == solution->state[id])
                keep_between(&open, id, other->locked, other->locked);
        }
        ck_assert_msg(!has_solution(problem, &open, NO_ID), "seed %lu: P%u could have stayed locked", seed, moved);
    }
}

static bool check_problem(uint64_t seed)
{
    const struct problem *problem = random_problem(seed);
    const bool solvable = has_solution(problem, NULL, NO_ID);
    struct solution solution, again;
    struct error err;
    id_list core = {0};
    ck_assert_msg(solve_any(unit_arena, problem, &solution, &core) == solvable, "seed %lu: wrong verdict", seed);
    if (solvable)
        check_valid(problem, &solution, seed);
    else
        ck_assert_msg(!has_solution(problem_subset(unit_arena, problem, core), NULL, NO_ID),
                      "seed %lu: the core has a solution", seed);
    for (enum preference preference = PREFER_LOCKED; preference <= PREFER_OLDEST; preference++) {
        ck_assert_msg(solve_best(unit_arena, problem, preference, &solution) == solvable, "seed %lu: wrong verdict",
                      seed);
        if (!solvable)
            continue;
        check_valid(problem, &solution, seed);
        ck_assert(solve_verify(problem, &solution, &err));
        if (preference == PREFER_LOCKED)
            check_locks(problem, &solution, seed);
        else
            check_unbeaten(problem, &solution, preference == PREFER_OLDEST, seed);
        solve_best(unit_arena, problem, preference, &again);
        ck_assert_mem_eq(solution.state, again.state, problem->packages.count * sizeof *again.state);
    }
    return solvable;
}

START_TEST(agrees_with_brute_force)
{
    uint32_t solvable = 0;
    for (uint64_t seed = (uint64_t)_i * BATCH; seed < ((uint64_t)_i + 1) * BATCH; seed++, arena_reset(unit_arena))
        solvable += check_problem(seed);
    ck_assert_msg(solvable > BATCH / 5 && solvable < BATCH * 9 / 10, "%u solvable problems are no fair mix", solvable);
}
END_TEST

START_TEST(verification_rejects_what_brute_force_does)
{
    uint32_t rejected = 0;
    for (uint64_t seed = 0; seed < BATCH; seed++, arena_reset(unit_arena)) {
        const struct problem *problem = random_problem(seed);
        struct solution solution;
        struct error err;
        if (!solve_best(unit_arena, problem, PREFER_NEWEST, &solution))
            continue;
        solution.state[1] = (solution.state[1] + 1) % (problem_package(problem, 1)->count + 1);
        struct states open = all_open(problem);
        for (package_id id = 0; id < problem->packages.count; id++)
            keep_between(&open, id, solution.state[id], solution.state[id]);
        if (!has_solution(problem, &open, NO_ID)) {
            ck_assert(!solve_verify(problem, &solution, &err));
            rejected++;
        }
    }
    ck_assert_uint_gt(rejected, BATCH / 10);
}
END_TEST

void unit_tests(TCase *tests)
{
    tcase_add_loop_test(tests, agrees_with_brute_force, 0, BATCHES);
    tcase_add_test(tests, verification_rejects_what_brute_force_does);
}
