/* random_problem.h - small seeded problems, and brute force over them. It reads the sets of a problem bit by bit and
 * calls nothing of the solver. */
#ifndef GPUCOMPAT_TESTS_RANDOM_PROBLEM_H
#define GPUCOMPAT_TESTS_RANDOM_PROBLEM_H
#include "gpucompat/base/text.h"
#include "gpucompat/model/problem.h"
#include "unit.h"

enum {
    MOST_PACKAGES = 8,
    MOST_RELEASES = 4
};

static inline uint32_t roll(uint64_t *seed, uint32_t sides)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 33) % sides;
}

static inline void add_random_package(struct problem *problem, uint64_t *seed, uint32_t releases)
{
    string_list versions = {0};
    uint32_t major = 0, minor = 1;
    while (versions.count < releases) {
        LIST_PUSH(unit_arena, versions) = arena_printf(unit_arena, "%u.%u.0", major, minor);
        const bool breaking = roll(seed, 2);
        major += breaking;
        minor = breaking ? 0 : minor + 1;
    }
    struct package package = {
        .name = arena_printf(unit_arena, "P%u", problem->packages.count), .origin = ORIGIN_REGISTRY, .uuid = {{1}}};
    package_set_versions(unit_arena, &package, versions, true);
    const set_word available = *package.available & ~((set_word)(roll(seed, 8) == 0) << roll(seed, package.count));
    package.available = arena_copy(unit_arena, &available, sizeof available);
    const package_id id = problem_add_package(unit_arena, problem, &package);
    problem->packages.items[id].locked = roll(seed, 2) ? roll(seed, package.count) : NO_ID;
}

/* Splits the owner's releases at random among up to three rules, or none. */
static inline void add_random_fact(struct problem *problem, uint64_t *seed, package_id owner, package_id target)
{
    const uint32_t releases = problem_package(problem, target)->count;
    set_word *rules = ARENA_NEW(unit_arena, set_word, 6), when[4] = {0};
    struct fact fact = {.owner = owner,
                        .target = target,
                        .kind = FACT_DEPENDENCY,
                        .rules = rules,
                        .bounds = "1\0"
                                  "1\0"
                                  "1"};
    for (uint32_t release = 0; release < problem_package(problem, owner)->count; release++)
        when[owner == ROOT_PACKAGE ? 0 : roll(seed, 4)] |= (set_word)1 << release;
    for (int i = 0; i < 3; i++) {
        if (!when[i])
            continue;
        const set_word every = ((set_word)1 << releases) - 1, some = roll(seed, 1U << releases),
                       more = roll(seed, 1U << releases);
        *rules++ = when[i];
        *rules++ = (owner == ROOT_PACKAGE && roll(seed, 2)
                        ? every
                        : some | more | (set_word)(roll(seed, 8) > 0) << roll(seed, releases)) |
                   (owner != ROOT_PACKAGE && roll(seed, 4) == 0 ? every + 1 : 0);
        fact.rule_count++;
    }
    if (owner == ROOT_PACKAGE) {
        fact.kind = FACT_REQUIREMENT;
        fact.place = (struct place){"Project.toml", problem->facts.count + 1};
        problem->packages.items[target].direct = problem->packages.items[target].leading = true;
    }
    if (fact.rule_count)
        LIST_PUSH(unit_arena, problem->facts) = fact;
}

/* Each release shuns one of the target's, as in colouring a graph. Propagation sees nothing in that, so it takes
 * search. */
static inline void add_tangled_fact(struct problem *problem, uint64_t *seed, package_id owner, package_id target)
{
    const uint32_t releases = problem_package(problem, target)->count, shift = roll(seed, 4) == 0;
    const set_word states = ((set_word)1 << (releases + (roll(seed, 6) == 0))) - 1;
    set_word *rules = ARENA_NEW(unit_arena, set_word, (size_t)2 * MOST_RELEASES);
    struct fact fact = {.owner = owner, .target = target, .kind = FACT_DEPENDENCY, .rules = rules, .bounds = "\0\0\0"};
    for (; fact.rule_count < problem_package(problem, owner)->count; fact.rule_count++) {
        *rules++ = (set_word)1 << fact.rule_count;
        *rules++ = states & ~((set_word)1 << (fact.rule_count + shift) % releases);
    }
    LIST_PUSH(unit_arena, problem->facts) = fact;
}

static inline struct problem *random_problem(uint64_t seed)
{
    struct problem *problem = problem_start(unit_arena);
    const bool tangled = seed % 3 == 0;
    for (uint32_t count = 3 + roll(&seed, MOST_PACKAGES - 3); count; count--)
        add_random_package(problem, &seed, tangled ? 2 + roll(&seed, 2) : 1 + roll(&seed, MOST_RELEASES));
    const uint32_t sparseness = 1 + roll(&seed, 3);
    for (package_id owner = 0; owner < problem->packages.count; owner++)
        for (package_id target = 1; target < problem->packages.count; target++)
            if (target != owner && roll(&seed, owner == ROOT_PACKAGE ? 2 : target > owner ? sparseness : 6) == 0)
                (tangled && owner != ROOT_PACKAGE ? add_tangled_fact : add_random_fact)(problem, &seed, owner, target);
    problem_finish(unit_arena, problem);
    return problem;
}

static inline bool fact_holds(const struct fact *fact, uint32_t owner_state, uint32_t target_state)
{
    for (size_t i = 0; i < fact->rule_count; i++)
        if ((fact->rules[2 * i] >> owner_state & 1) && !(fact->rules[2 * i + 1] >> target_state & 1))
            return false;
    return true;
}

/* Is there a choice within `open`, one set for each package, that meets every fact but `skipped`? */
static inline bool brute_force(const struct problem *problem, const set_word *open, fact_id skipped, uint32_t *state,
                               package_id next)
{
    if (next == problem->packages.count)
        return true;
    for (state[next] = 0; state[next] <= problem_package(problem, next)->count; state[next]++) {
        bool fits = open[next] >> state[next] & 1;
        LIST_EACH(const struct fact, fact, problem->facts)
            if (fits && fact - problem->facts.items != skipped &&
                (fact->owner > fact->target ? fact->owner : fact->target) == next)
                fits = fact_holds(fact, state[fact->owner], state[fact->target]);
        if (fits && brute_force(problem, open, skipped, state, next + 1))
            return true;
    }
    return false;
}

static inline set_word *all_open(const struct problem *problem)
{
    set_word *open = ARENA_NEW(unit_arena, set_word, problem->packages.count);
    for (package_id id = 0; id < problem->packages.count; id++)
        open[id] = *problem_package(problem, id)->available;
    return open;
}

static inline bool has_solution(const struct problem *problem, const set_word *open, fact_id skipped)
{
    uint32_t state[MOST_PACKAGES + 1] = {0};
    return brute_force(problem, open ? open : all_open(problem), skipped, state, 0);
}
#endif
