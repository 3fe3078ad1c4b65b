/* random_problem.h - small seeded problems, and brute force over them. It reads the sets of a problem bit by bit and
 * calls nothing of the solver.
 *
 * A package's releases are of a few kinds, and no rule tells two of one kind apart, so brute force tries one of each.
 * In most problems a kind is one release. In a wide one it is dozens, scattered over sets of several words. */
#ifndef GPUCOMPAT_TESTS_RANDOM_PROBLEM_H
#define GPUCOMPAT_TESTS_RANDOM_PROBLEM_H
#include "gpucompat/base/text.h"
#include "gpucompat/model/numbered.h"
#include "gpucompat/model/problem.h"
#include "unit.h"
#include <string.h>

enum {
    MOST_PACKAGES = 8,
    MOST_KINDS = 4,
    ABSENT = MOST_KINDS, /* the kind of the state "not installed" */
    MOST_WORDS = 5,
    MOST_RELEASES = MOST_WORDS * 64 - 1,
    MOST_COPIES = 12, /* of one rule, each for some of its releases */
};

/* Some states of each package. */
struct states {
    set_word of[MOST_PACKAGES + 1][MOST_WORDS];
};

struct generator {
    uint64_t seed;
    bool is_wide;
    struct problem *problem;
    uint32_t kinds[MOST_PACKAGES + 1]; /* how many each package has */
};

static inline uint32_t roll(struct generator *generator, uint32_t sides)
{
    generator->seed = generator->seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((generator->seed >> 32) * sides >> 32);
}

/* A release has its kind as its build number. The root's has none. */
static inline uint32_t kind_of(const struct package *package, uint32_t state)
{
    if (state == package->count)
        return ABSENT;

    const char *build = strchr(package_version(package, state), '+');
    return build ? (uint32_t)(build[1] - '0') : 0;
}

/* The states whose kind has its bit in `kinds`. */
static inline set_word *states_of_kinds(const struct package *package, uint32_t kinds)
{
    set_word *set = package_empty_set(unit_arena, package);
    for (uint32_t state = 0; state <= package->count; state++)
        if (kinds & (1U << kind_of(package, state)))
            set_add(set, state);
    return set;
}

static inline string_list random_versions(struct generator *generator, uint32_t kinds)
{
    const uint32_t count = generator->is_wide ? kinds + roll(generator, MOST_RELEASES - kinds + 1) : kinds;
    const uint32_t usual_run = roll(generator, 2) ? 2 : 100;
    string_list versions = {0};
    uint32_t major = 0, minor = 1, kind = 0;

    while (versions.count < count) {
        if (versions.count < kinds)
            kind = versions.count;
        else if (roll(generator, usual_run) == 0)
            kind = roll(generator, kinds);
        LIST_PUSH(unit_arena, versions) = arena_printf(unit_arena, "%u.%u.0+%u", major, minor, kind);

        minor++;
        if (roll(generator, 2)) {
            major++;
            minor = 0;
        }
    }
    return versions;
}

static inline void add_random_package(struct generator *generator, uint32_t kinds)
{
    static const struct package_traits traits = {
        .scheme = &numbered_scheme, .is_managed = true, .keeps_compatibility = true};
    struct problem *problem = generator->problem;
    struct package package = {
        .name = arena_printf(unit_arena, "P%u", problem->packages.count), .traits = &traits, .origin = ORIGIN_REGISTRY};
    package_set_versions(unit_arena, &package, random_versions(generator, kinds), true);

    const uint32_t yanked = roll(generator, 8) == 0 ? 1U << roll(generator, kinds) : 0;
    package.available = states_of_kinds(&package, ~yanked);

    const package_id id = problem_add_package(unit_arena, problem, &package);
    problem->packages.items[id].locked = roll(generator, 2) ? roll(generator, package.count) : NO_ID;
    generator->kinds[id] = kinds;
}

/* A rule between kinds. A wide problem deals its releases out among several equal rules, so that tables get long. */
static inline void add_rule(struct generator *generator, struct rule_writer *writer, const struct fact *fact,
                            uint32_t when, uint32_t allowed)
{
    const struct package *owner = problem_package(generator->problem, fact->owner);
    const set_word *releases = states_of_kinds(owner, when);
    const set_word *states = states_of_kinds(problem_package(generator->problem, fact->target), allowed);

    const uint32_t copies = generator->is_wide ? 1 + roll(generator, MOST_COPIES) : 1;
    set_word dealt[MOST_COPIES][MOST_WORDS] = {{0}};
    SET_EACH(release, releases, owner->words)
        set_add(dealt[roll(generator, copies)], release);

    for (uint32_t i = 0; i < copies; i++)
        if (!set_is_empty(dealt[i], owner->words))
            rule_writer_add(writer, dealt[i], states, (struct bound){.text = "1"});
}

static inline uint32_t random_allowed(struct generator *generator, const struct fact *fact)
{
    const uint32_t kinds = generator->kinds[fact->target];
    if (fact->owner == ROOT_PACKAGE && roll(generator, 2))
        return (1U << kinds) - 1;

    uint32_t allowed = roll(generator, 1U << kinds);
    allowed |= roll(generator, 1U << kinds);
    if (roll(generator, 8) > 0)
        allowed |= 1U << roll(generator, kinds);
    if (fact->owner != ROOT_PACKAGE && roll(generator, 4) == 0)
        allowed |= 1U << ABSENT;
    return allowed;
}

/* Splits the owner's kinds at random among up to three rules, or none. */
static inline void add_random_rules(struct generator *generator, struct rule_writer *writer, const struct fact *fact)
{
    uint32_t when[4] = {0};
    for (uint32_t kind = 0; kind < generator->kinds[fact->owner]; kind++)
        when[fact->owner == ROOT_PACKAGE ? 0 : roll(generator, 4)] |= 1U << kind;

    for (int i = 0; i < 3; i++)
        if (when[i])
            add_rule(generator, writer, fact, when[i], random_allowed(generator, fact));
}

/* Each kind shuns one of the target's, as in colouring a graph. Propagation sees nothing in that, so it takes search.
 */
static inline void add_tangled_rules(struct generator *generator, struct rule_writer *writer, const struct fact *fact)
{
    const uint32_t kinds = generator->kinds[fact->target], shift = roll(generator, 4) == 0 ? 1 : 0;
    uint32_t all = (1U << kinds) - 1;
    if (roll(generator, 6) == 0)
        all |= 1U << ABSENT;

    for (uint32_t kind = 0; kind < generator->kinds[fact->owner]; kind++)
        add_rule(generator, writer, fact, 1U << kind, all & ~(1U << (kind + shift) % kinds));
}

static inline void add_random_fact(struct generator *generator, package_id owner, package_id target, bool is_tangled)
{
    struct problem *problem = generator->problem;
    struct fact fact = {.owner = owner, .target = target, .kind = FACT_DEPENDENCY};
    if (owner == ROOT_PACKAGE) {
        fact.kind = FACT_REQUIREMENT;
        fact.place = (struct place){"Project.toml", problem->facts.count + 1};
        problem->packages.items[target].direct = true;
        problem->packages.items[target].leading = true;
    }

    struct rule_writer writer = {.data.arena = unit_arena};
    rule_writer_start(&writer, problem_package(problem, owner)->count, problem_package(problem, target)->count);
    if (is_tangled && owner != ROOT_PACKAGE)
        add_tangled_rules(generator, &writer, &fact);
    else
        add_random_rules(generator, &writer, &fact);

    fact.rules = rule_writer_finish(&writer, unit_arena);
    fact.rule_count = writer.rules.count;
    if (fact.rule_count)
        LIST_PUSH(unit_arena, problem->facts) = fact;
}

static inline bool seed_is_wide(uint64_t seed)
{
    return seed % 8 == 1;
}

static inline struct problem *random_problem(uint64_t seed)
{
    struct generator generator = {
        .seed = seed, .is_wide = seed_is_wide(seed), .problem = problem_start(unit_arena), .kinds = {1}};
    struct problem *problem = generator.problem;
    const bool is_tangled = seed % 3 == 0;
    for (uint32_t count = 3 + roll(&generator, MOST_PACKAGES - 3); count; count--)
        add_random_package(&generator, is_tangled ? 2 + roll(&generator, 2) : 1 + roll(&generator, MOST_KINDS));

    /* One pair of packages in so many has a fact. Few point backwards, which makes cycles. */
    const uint32_t forwards = 1 + roll(&generator, 3), backwards = 6;
    for (package_id owner = 0; owner < problem->packages.count; owner++) {
        for (package_id target = 1; target < problem->packages.count; target++) {
            const uint32_t odds = target > owner ? forwards : backwards;
            if (target != owner && roll(&generator, owner == ROOT_PACKAGE ? 2 : odds) == 0)
                add_random_fact(&generator, owner, target, is_tangled);
        }
    }

    problem_finish(unit_arena, problem);
    return problem;
}

static inline bool fact_holds(const struct fact *fact, uint32_t owner_state, uint32_t target_state)
{
    for (uint32_t i = 0; i < fact->rule_count; i++)
        if (packed_has(fact_when(fact, i), owner_state))
            return fact_allows(fact, i, target_state);
    return true;
}

/* One state of each kind that a set has. */
struct samples {
    uint32_t states[MOST_KINDS + 1], count;
};

static inline struct samples samples_of(const struct package *package, const set_word *set)
{
    struct samples samples = {.count = 0};
    bool seen[MOST_KINDS + 1] = {false};
    SET_EACH(state, set, package->words) {
        if (!seen[kind_of(package, state)])
            samples.states[samples.count++] = state;
        seen[kind_of(package, state)] = true;
    }
    return samples;
}

/* Do the facts but `skipped` between package `last` and those before it hold? */
static inline bool fits_so_far(const struct problem *problem, const uint32_t *state, package_id last, fact_id skipped)
{
    for (fact_id id = 0; id < problem->facts.count; id++) {
        const struct fact *fact = problem_fact(problem, id);
        const package_id later = fact->owner > fact->target ? fact->owner : fact->target;
        if (id != skipped && later == last && !fact_holds(fact, state[fact->owner], state[fact->target]))
            return false;
    }
    return true;
}

static inline bool brute_force(const struct problem *problem, const struct samples *open, fact_id skipped,
                               uint32_t *state, package_id next)
{
    if (next == problem->packages.count)
        return true;

    for (uint32_t i = 0; i < open[next].count; i++) {
        state[next] = open[next].states[i];
        if (fits_so_far(problem, state, next, skipped) && brute_force(problem, open, skipped, state, next + 1))
            return true;
    }
    return false;
}

static inline struct states all_open(const struct problem *problem)
{
    struct states open = {{{0}}};
    for (package_id id = 0; id < problem->packages.count; id++)
        set_copy(open.of[id], problem_package(problem, id)->available, problem_package(problem, id)->words);
    return open;
}

/* Leaves a package only its states from `first` to `last`. */
static inline void keep_between(struct states *open, package_id id, uint32_t first, uint32_t last)
{
    set_word span[MOST_WORDS] = {0};
    set_add_span(span, first, last + 1);
    set_intersect(open->of[id], span, MOST_WORDS);
}

/* Is there a choice within `open`, or at all if that is NULL, that meets every fact but `skipped`? */
static inline bool has_solution(const struct problem *problem, const struct states *open, fact_id skipped)
{
    struct samples samples[MOST_PACKAGES + 1] = {{.count = 0}};
    for (package_id id = 0; id < problem->packages.count; id++) {
        const struct package *package = problem_package(problem, id);
        samples[id] = samples_of(package, open ? open->of[id] : package->available);
    }

    uint32_t state[MOST_PACKAGES + 1] = {0};
    return brute_force(problem, samples, skipped, state, 0);
}
#endif
