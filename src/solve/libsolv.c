/* The encoding for libsolv: a solvable for each remaining version, and a dependency id for each distinct set, whose
 * providers are set directly. A strong bound requires its set; a weak one conflicts with the rest. */
#include "gpucompat/base/map.h"
#include "sat.h"
#include <solv/pool.h>
#include <solv/repo.h>
#include <solv/solver.h>
#include <string.h>

/* The most versions of one package that libsolv may keep apart with a rule for each pair. */
enum {
    PAIRWISE_LIMIT = 1024
};

/* A set of one package's versions that has a dependency id. */
struct provided {
    Id id;
    package_id package;
    const set_word *versions;
};

/* One of the two values of a binary digit. See add_digits(). */
struct digit_value {
    Id digit, name;
    Id solvable;
};

struct encoding {
    struct arena arena;
    struct domains domains;
    bool oldest;
    Pool *pool;
    Repo *repo;
    Id root;
    Id **solvables;   /* for each package that has a choice left, by release */
    id_list owners;   /* for each solvable, its package */
    LIST(Id) ranks;   /* version strings that libsolv sorts in rising order */
    struct map known; /* from a package and a set to an entry of `provided` */
    LIST(struct provided) provided;
    LIST(struct digit_value) digits; /* in pairs */
};

/* The id of a name such as "d12". The digits are written from the last to the first. */
static Id numbered_id(Pool *pool, char letter, uint32_t number)
{
    char name[12];
    size_t at = sizeof name;
    do {
        name[--at] = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    name[--at] = letter;

    return pool_strn2id(pool, name + at, (unsigned)(sizeof name - at), 1);
}

/* The id that stands for those of `versions` that remain. */
static Id dependency_id(struct encoding *encoding, package_id id, const set_word *versions)
{
    const struct package *package = problem_package(encoding->domains.problem, id);
    set_word key[SET_WORD_LIMIT + 1];
    const size_t size = (package->words + 1) * sizeof *key;
    key[0] = id;
    set_copy(key + 1, versions, package->words);
    set_intersect(key + 1, domains_of(&encoding->domains, id), package->words);
    set_remove(key + 1, package->count);

    const uint32_t found = map_get(&encoding->known, key, size);
    if (found != MAP_MISSING)
        return encoding->provided.items[found].id;

    const set_word *kept = arena_copy(&encoding->arena, key, size);
    const Id name = numbered_id(encoding->pool, 'd', encoding->provided.count);
    *map_slot(&encoding->known, kept, size) = encoding->provided.count;
    LIST_PUSH(&encoding->arena, encoding->provided) =
        (struct provided){.id = name, .package = id, .versions = kept + 1};
    return name;
}

static Id add_solvable(struct encoding *encoding, package_id owner, Id name, uint32_t rank)
{
    while (encoding->ranks.count <= rank) {
        const Id next = numbered_id(encoding->pool, 'v', encoding->ranks.count);
        LIST_PUSH(&encoding->arena, encoding->ranks) = next;
    }

    const Id added = repo_add_solvable(encoding->repo);
    Solvable *solvable = pool_id2solvable(encoding->pool, added);
    solvable->name = name;
    solvable->evr = encoding->ranks.items[rank];
    solvable->arch = ARCH_NOARCH;

    while (encoding->owners.count <= (uint32_t)added)
        LIST_PUSH(&encoding->arena, encoding->owners) = owner;
    return added;
}

/* Keeps a package to one version by the bitwise at-most-one encoding: each version requires the binary digits of its
 * rank, and of the two values of a digit only one can be installed. */
static void add_digits(struct encoding *encoding, package_id id, Id first_version, uint32_t count)
{
    LIST(Id) values = {0}; /* for each digit, the ids that stand for 0 and for 1 */
    for (uint32_t weight = 1; weight < count; weight *= 2) {
        const Id digit = numbered_id(encoding->pool, 'b', encoding->digits.count);
        for (uint32_t value = 0; value < 2; value++) {
            const Id name = numbered_id(encoding->pool, 'x', encoding->digits.count);
            const Id solvable = add_solvable(encoding, id, digit, value);
            LIST_PUSH(&encoding->arena, encoding->digits) = (struct digit_value){digit, name, solvable};
            LIST_PUSH(&encoding->arena, values) = name;
        }
    }

    for (uint32_t rank = 0; rank < count; rank++) {
        Solvable *solvable = pool_id2solvable(encoding->pool, first_version + (Id)rank);
        for (uint32_t digit = 0; digit < values.count / 2; digit++) {
            const uint32_t value = (rank >> digit) & 1;
            solvable->requires = repo_addid(encoding->repo, solvable->requires, values.items[2 * digit + value]);
        }
    }
}

/* libsolv lets the providers of a solvable's name exclude one another, pair by pair. A package with too many pairs
 * gets a name that nothing provides, and digits instead. Either way, libsolv prefers the higher rank. */
static void add_versions(struct encoding *encoding, package_id id)
{
    const struct package *package = problem_package(encoding->domains.problem, id);
    const set_word *states = domains_of(&encoding->domains, id);
    const bool is_large = set_count(states, package->words) > PAIRWISE_LIMIT;
    const Id name = is_large ? numbered_id(encoding->pool, 'p', id) : dependency_id(encoding, id, states);

    const Id first = (Id)encoding->owners.count;
    encoding->solvables[id] = ARENA_NEW(&encoding->arena, Id, package->count);
    set_word waiting[SET_WORD_LIMIT];
    set_copy(waiting, states, package->words);

    uint32_t rank = 0;
    for (uint32_t worst = best_release(package, waiting, !encoding->oldest); worst != SET_NONE;
         worst = best_release(package, waiting, !encoding->oldest)) {
        set_remove(waiting, worst);
        encoding->solvables[id][worst] = add_solvable(encoding, id, name, rank);
        rank++;
    }

    if (is_large)
        add_digits(encoding, id, first, rank);
}

/* What the rules of one fact ask, as dependency ids. That of a rule that rules nothing out is ID_NULL. */
struct encoded_fact {
    const struct fact *fact;
    Id *dependencies;
};

/* A strong rule requires what it allows, and a weak one conflicts with what it refuses. */
static Id encode_rule(struct encoding *encoding, const struct fact *fact, uint32_t rule)
{
    const struct problem *problem = encoding->domains.problem;
    const uint32_t words = problem_package(problem, fact->target)->words;
    if (!packed_meets(fact_when(fact, rule), domains_of(&encoding->domains, fact->owner)))
        return ID_NULL;

    set_word allowed[SET_WORD_LIMIT], refused[SET_WORD_LIMIT];
    packed_unpack(fact_allowed(fact, rule), allowed, words);
    set_copy(refused, domains_of(&encoding->domains, fact->target), words);
    set_subtract(refused, allowed, words);
    if (set_is_empty(refused, words))
        return ID_NULL;

    const set_word *versions = fact_rule_is_weak(problem, fact, rule) ? refused : allowed;
    return dependency_id(encoding, fact->target, versions);
}

typedef LIST(struct encoded_fact) encoded_fact_list;

static encoded_fact_list encode_facts(struct encoding *encoding, const struct package *package)
{
    encoded_fact_list facts = {0};
    for (uint32_t i = 0; i < package->out_count; i++) {
        const struct fact *fact = problem_fact(encoding->domains.problem, package->out[i]);
        if (!encoding->solvables[fact->target])
            continue;

        Id *dependencies = ARENA_NEW(&encoding->arena, Id, fact->rule_count);
        bool binds = false;
        for (uint32_t rule = 0; rule < fact->rule_count; rule++) {
            dependencies[rule] = encode_rule(encoding, fact, rule);
            binds = binds || dependencies[rule] != ID_NULL;
        }
        if (binds)
            LIST_PUSH(&encoding->arena, facts) = (struct encoded_fact){fact, dependencies};
    }
    return facts;
}

/* Appends to one of a solvable's lists what the weak, or the strong, rules for its version ask. */
static Offset extend_list(struct encoding *encoding, Offset list, encoded_fact_list facts, uint32_t version, bool weak)
{
    LIST_EACH(const struct encoded_fact, encoded, facts) {
        const uint32_t rule = fact_rule_for(encoded->fact, version);
        if (rule != NO_ID && encoded->dependencies[rule] != ID_NULL &&
            fact_rule_is_weak(encoding->domains.problem, encoded->fact, rule) == weak)
            list = repo_addid(encoding->repo, list, encoded->dependencies[rule]);
    }
    return list;
}

static void add_dependencies(struct encoding *encoding, package_id id)
{
    const struct package *package = problem_package(encoding->domains.problem, id);
    const encoded_fact_list facts = encode_facts(encoding, package);

    SET_EACH(version, domains_of(&encoding->domains, id), package->words) {
        if (version == package->count)
            break;

        /* One list after the other, since libsolv copies a list that is not the last one extended. */
        Solvable *solvable = pool_id2solvable(encoding->pool, encoding->solvables[id][version]);
        solvable->requires = extend_list(encoding, solvable->requires, facts, version, false);
        solvable->conflicts = extend_list(encoding, solvable->conflicts, facts, version, true);
    }
}

static void set_providers(struct encoding *encoding)
{
    Queue providers;
    queue_init(&providers);
    pool_createwhatprovides(encoding->pool);

    LIST_EACH(const struct provided, entry, encoding->provided) {
        queue_empty(&providers);
        SET_EACH(version, entry->versions, problem_package(encoding->domains.problem, entry->package)->words)
            queue_push(&providers, encoding->solvables[entry->package][version]);
        pool_set_whatprovides(encoding->pool, entry->id, pool_queuetowhatprovides(encoding->pool, &providers));
    }

    /* Both values of a digit provide the digit, and each alone provides its own name. */
    for (uint32_t i = 0; i < encoding->digits.count; i++) {
        const struct digit_value *value = &encoding->digits.items[i];
        if (i % 2 == 0)
            queue_empty(&providers);
        queue_push(&providers, value->solvable);
        pool_set_whatprovides(encoding->pool, value->digit, pool_queuetowhatprovides(encoding->pool, &providers));

        Id alone = value->solvable;
        pool_set_whatprovides(encoding->pool, value->name, pool_ids2whatprovides(encoding->pool, &alone, 1));
    }
    queue_free(&providers);
}

/* A package with one state left is not encoded: propagation has already held its neighbours to it. */
static void encode(struct encoding *encoding, id_list needed)
{
    const struct domains *domains = &encoding->domains;
    encoding->pool = pool_create();
    encoding->repo = repo_create(encoding->pool, "problem");
    encoding->root = add_solvable(encoding, ROOT_PACKAGE, numbered_id(encoding->pool, 'r', 0), 0);

    /* libsolv takes up the rules of later solvables first, so what is nearest the root goes last. */
    for (uint32_t end = needed.count; end > 0; end--) {
        const package_id id = needed.items[end - 1];
        if (set_has_several(domains_of(domains, id), problem_package(domains->problem, id)->words))
            add_versions(encoding, id);
    }

    Offset required = 0;
    LIST_EACH(const package_id, id, needed)
        if (encoding->solvables[*id] && domains_require(domains, *id))
            required = repo_addid(encoding->repo, required, dependency_id(encoding, *id, domains_of(domains, *id)));
    pool_id2solvable(encoding->pool, encoding->root)->requires = required;

    LIST_EACH(const package_id, id, needed)
        if (encoding->solvables[*id])
            add_dependencies(encoding, *id);
    set_providers(encoding);
}

static void read_solution(struct encoding *encoding, Solver *solver, const struct solution *out)
{
    const struct problem *problem = encoding->domains.problem;
    for (package_id id = 0; id < problem->packages.count; id++) {
        const struct package *package = problem_package(problem, id);
        const Id *solvables = encoding->solvables[id];
        out->state[id] = package->count;
        SET_EACH(state, domains_of(&encoding->domains, id), package->words)
            if (!solvables || (state < package->count && solver_get_decisionlevel(solver, solvables[state]) > 0))
                out->state[id] = state;
    }

    /* Leave out whatever no chosen version needs. */
    const fact_id *parents = solution_parents(&encoding->arena, problem, out);
    for (package_id id = 0; id < problem->packages.count; id++) {
        const struct package *package = problem_package(problem, id);
        if (parents[id] == NO_ID && set_has(package->available, package->count))
            out->state[id] = package->count;
    }
}

static void read_proof(const struct encoding *encoding, Solver *solver, bool *involved)
{
    Queue rules, literals;
    queue_init(&rules);
    queue_init(&literals);

    solver_findallproblemrules(solver, 1, &rules);
    for (int i = 0; i < rules.count; i++) {
        solver_ruleliterals(solver, rules.elements[i], &literals);
        for (int j = 0; j < literals.count; j++) {
            const Id literal = literals.elements[j];
            involved[encoding->owners.items[literal < 0 ? -literal : literal]] = true;
        }
    }

    queue_free(&rules);
    queue_free(&literals);
}

static bool run_libsolv(const struct domains *domains, bool oldest, const struct solution *out, bool *involved)
{
    struct encoding encoding = {.oldest = oldest};
    encoding.domains = domains_copy_untraced(&encoding.arena, domains);
    encoding.known.arena = &encoding.arena;
    encoding.solvables = ARENA_NEW(&encoding.arena, Id *, domains->problem->packages.count);
    encode(&encoding, prune(&encoding.arena, &encoding.domains, oldest));

    Solver *solver = solver_create(encoding.pool);
    solver_set_flag(solver, SOLVER_FLAG_IGNORE_RECOMMENDED, 1);
    solver_set_flag(solver, SOLVER_FLAG_NO_INFARCHCHECK, 1);

    Queue job;
    queue_init(&job);
    queue_push2(&job, SOLVER_INSTALL | SOLVER_SOLVABLE, encoding.root);
    const bool solved = solver_solve(solver, &job) == 0;
    if (solved && out)
        read_solution(&encoding, solver, out);
    if (!solved && involved)
        read_proof(&encoding, solver, involved);

    queue_free(&job);
    solver_free(solver);
    pool_free(encoding.pool);
    arena_free(&encoding.arena);
    return solved;
}

/* The required packages that still have very many versions. */
static id_list large_packages(struct arena *arena, const struct domains *domains)
{
    id_list large = {0};
    for (package_id id = 0; id < domains->problem->packages.count; id++) {
        const struct package *package = problem_package(domains->problem, id);
        if (package->count > PAIRWISE_LIMIT && domains_require(domains, id) &&
            set_count(domains_of(domains, id), package->words) > PAIRWISE_LIMIT)
            LIST_PUSH(arena, large) = id;
    }
    return large;
}

/* A dive nearly always settles the large packages, which saves encoding them. */
static bool solve_after_dive(const struct domains *domains, bool oldest, const struct solution *out)
{
    struct arena scratch = {0};
    const id_list large = large_packages(&scratch, domains);
    bool solved = false;
    if (large.count) {
        struct domains dived = domains_copy_untraced(&scratch, domains);
        struct domains checkpoint = domains_copy_untraced(&scratch, domains);
        solved = dive(&dived, &checkpoint, large, oldest) && run_libsolv(&dived, oldest, out, NULL);
    }

    arena_free(&scratch);
    return solved;
}

bool sat_solve(const struct domains *domains, bool oldest, const struct solution *out, bool *involved)
{
    return solve_after_dive(domains, oldest, out) || run_libsolv(domains, oldest, out, involved);
}
