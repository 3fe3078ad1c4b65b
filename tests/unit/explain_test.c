/* Conflicts, their trees and held-back reasons against brute force. */
#include "gpucompat/report/words.h"
#include "random_problem.h"
#include <string.h>

enum {
    BATCHES = 8,
    BATCH = 2500
};

/* Does the step keep each state of its package that goes with some state in `other`, at the fact's other end? */
static bool keeps_supported(const struct problem *problem, const struct branch *step, const set_word *other)
{
    const struct fact *fact = problem_fact(problem, step->fact);
    const struct package *package = problem_package(problem, step->package);
    const struct samples partners = samples_of(problem_package(problem, fact_other(fact, step->package)), other);

    SET_EACH(own, package->available, package->words) {
        for (uint32_t i = 0; i < partners.count && !set_has(step->allowed, own); i++) {
            const uint32_t theirs = partners.states[i];
            if (fact->owner == step->package ? fact_holds(fact, own, theirs) : fact_holds(fact, theirs, own))
                return false;
        }
    }
    return true;
}

/* Reads a branch as a person would: what hangs below a step first, then the step, which must follow from what is
 * `known` by then. Returns whether the branch ends in a contradiction. */
static bool follow(const struct problem *problem, const struct branch *branch, struct states *known, uint32_t *cases)
{
    set_word covered[MOST_WORDS] = {0};
    bool closed = false, every_case_closed = true;
    LIST_EACH(struct branch *const, item, branch->children) {
        const struct branch *child = *item;
        if (child->kind != BRANCH_CASE) {
            closed = follow(problem, child, known, cases) || closed;
            continue;
        }

        const uint32_t case_words = problem_package(problem, child->package)->words;
        struct states supposed = *known;
        set_intersect(supposed.of[child->package], child->states, case_words);
        set_unite(covered, child->states, case_words);
        every_case_closed = follow(problem, child, &supposed, cases) && every_case_closed;
        ++*cases;
    }

    const uint32_t words = problem_package(problem, branch->package)->words;
    set_word *own = known->of[branch->package];
    if (branch->fact != NO_ID) {
        const set_word *other = known->of[fact_other(problem_fact(problem, branch->fact), branch->package)];
        ck_assert_msg(keeps_supported(problem, branch, other), "a step rules out too much");
        set_intersect(own, branch->allowed, words);
    }
    if (branch->kind == BRANCH_STEP || branch->kind == BRANCH_GIVEN)
        ck_assert_msg(set_within(own, branch->states, words), "a line claims more than is known");

    return closed || set_is_empty(own, words) || (every_case_closed && set_within(own, covered, words));
}

static void check_conflict(const struct conflict *conflict, uint64_t seed, uint32_t *cases)
{
    const struct problem *facts = conflict->problem;
    ck_assert_msg(!has_solution(facts, NULL, NO_ID), "seed %lu: the facts can hold together", seed);
    for (fact_id id = 0; id < facts->facts.count; id++)
        ck_assert_msg(has_solution(facts, NULL, id), "seed %lu: fact %u is not needed", seed, id);
    struct states known = all_open(facts);
    ck_assert_msg(follow(facts, conflict->tree, &known, cases), "seed %lu: the tree proves nothing", seed);

    struct page page = page_start(unit_arena, (struct page_options){0});
    tree_show(&page, conflict, true);
    ck_assert_uint_eq(text_split(unit_arena, page.out.data, '\n').count - 2, branch_lines(conflict->tree));
    ck_assert_msg(conflict->cause.first.chains.count, "seed %lu: no cause", seed);
    ck_assert(strstr(words_cause(unit_arena, conflict), "Project.toml:"));
}

static void check_conflicts(const struct problem *problem, uint64_t seed, uint32_t *cases)
{
    const conflict_list conflicts = conflicts_find(unit_arena, problem);
    struct problem *rest = problem_copy(unit_arena, problem);
    LIST_EACH(const struct conflict, conflict, conflicts) {
        check_conflict(conflict, seed, cases);
        LIST_EACH(const fact_id, id, conflict->facts) {
            ck_assert_msg(rest->facts.items[*id].rule_count, "seed %lu: two conflicts share a requirement", seed);
            if (rest->facts.items[*id].owner == ROOT_PACKAGE)
                rest->facts.items[*id].rule_count = 0;
        }
    }
    ck_assert_msg(has_solution(rest, NULL, NO_ID), "seed %lu: a conflict was left out", seed);
}

static void check_held_back(const struct problem *problem, const struct solution *solution, uint64_t seed)
{
    const held_back_list list = held_back_find(unit_arena, problem, solution, false);
    uint32_t behind = 0;
    for (package_id id = 1; id < problem->packages.count; id++)
        behind +=
            solution->state[id] < package_newest(problem_package(problem, id)) && solution_has(problem, solution, id);
    ck_assert_uint_eq(list.count, behind);
    LIST_EACH(const struct held_back, held, list) {
        LIST_EACH(const struct hop, hop, held->hops) {
            const struct fact *fact = problem_fact(problem, hop->link.fact);
            ck_assert_msg(hop->link.rule != NO_ID, "seed %lu: a hop has no bound", seed);
            if (fact->target == hop->package)
                ck_assert_msg(!fact_holds(fact, hop->link.release, hop->release),
                              "seed %lu: a hop's bound admits the release", seed);
        }
        ck_assert(text_starts_with(words_held_back(unit_arena, problem, held), "cannot rise"));
    }
}

START_TEST(explanations_are_true)
{
    uint32_t cases = 0;
    for (uint64_t seed = (uint64_t)_i * BATCH; seed < ((uint64_t)_i + 1) * BATCH; seed++, arena_reset(unit_arena)) {
        const struct problem *problem = random_problem(seed);
        struct solution solution;
        if (solve_best(unit_arena, problem, PREFER_NEWEST, &solution))
            check_held_back(problem, &solution, seed);
        else
            check_conflicts(problem, seed, &cases);
    }
    ck_assert_msg(cases > 100, "only %u cases: splitting is hardly tested", cases);
}
END_TEST

void unit_tests(TCase *tests)
{
    tcase_add_loop_test(tests, explanations_are_true, 0, BATCHES);
}
