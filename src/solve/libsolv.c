/* The encoding for libsolv: a solvable for each remaining version, and a dependency id for each distinct set, whose
 * providers are set directly. A strong bound requires its set; a weak one conflicts with the rest. */
#include "gpucompat/base/map.h"
#include "sat.h"
#include <solv/pool.h>
#include <solv/repo.h>
#include <solv/solver.h>
#include <string.h>

/* A set of one package's versions that has a dependency id. */
struct provided {
    Id id;
    package_id package;
    const set_word *versions;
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
};

static Id numbered_id(Pool *pool, char letter, uint32_t number)
{
    char name[12];
    size_t at = sizeof name;
    do
        name[--at] = (char)('0' + number % 10);
    while (number /= 10);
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

static void add_versions(struct encoding *encoding, package_id id)
{
    const struct package *package = problem_package(encoding->domains.problem, id);
    const set_word *states = domains_of(&encoding->domains, id);
    const Id name = dependency_id(encoding, id, states);
    encoding->solvables[id] = ARENA_NEW(&encoding->arena, Id, package->count);
    uint32_t rank = 0;
    set_word waiting[SET_WORD_LIMIT];
    set_copy(waiting, states, package->words);
    for (uint32_t worst; (worst = best_release(package, waiting, !encoding->oldest)) != SET_NONE;) {
        set_remove(waiting, worst);
        encoding->solvables[id][worst] = add_solvable(encoding, id, name, rank++);
    }
}

/* What one rule asks of the versions in `when`. */
struct demand {
    const set_word *when;
    Id dependency;
    bool weak;
};

static void add_dependencies(struct encoding *encoding, package_id id)
{
    const struct problem *problem = encoding->domains.problem;
    const struct package *package = problem_package(problem, id);
    const set_word *states = domains_of(&encoding->domains, id);
    LIST(struct demand) demands = {0};
    for (uint32_t i = 0; i < package->out_count; i++) {
        const struct fact *fact = problem_fact(problem, package->out[i]);
        const uint32_t words = problem_package(problem, fact->target)->words;
        for (uint32_t r = 0; r < fact->rule_count && encoding->solvables[fact->target]; r++) {
            const struct rule rule = fact_rule(problem, fact, r);
            set_word refused[SET_WORD_LIMIT];
            set_copy(refused, domains_of(&encoding->domains, fact->target), words);
            set_subtract(refused, rule.allowed, words);
            if (!set_meets(rule.when, states, package->words) || set_is_empty(refused, words))
                continue;
            const bool weak = fact_rule_is_weak(problem, fact, r);
            const Id dependency = dependency_id(encoding, fact->target, weak ? refused : rule.allowed);
            LIST_PUSH(&encoding->arena, demands) = (struct demand){rule.when, dependency, weak};
        }
    }
    SET_EACH(version, states, package->words) {
        if (version == package->count)
            break;
        Solvable *solvable = pool_id2solvable(encoding->pool, encoding->solvables[id][version]);
        /* One list after the other, since libsolv copies a list that is not the last one extended. */
        LIST_EACH(const struct demand, demand, demands)
            if (!demand->weak && set_has(demand->when, version))
        solvable->requires = repo_addid(encoding->repo, solvable->requires, demand->dependency);
        LIST_EACH(const struct demand, demand, demands)
            if (demand->weak && set_has(demand->when, version))
                solvable->conflicts = repo_addid(encoding->repo, solvable->conflicts, demand->dependency);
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
    for (uint32_t i = needed.count; i--;)
        if (set_has_several(domains_of(domains, needed.items[i]),
                            problem_package(domains->problem, needed.items[i])->words))
            add_versions(encoding, needed.items[i]);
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

bool sat_solve(const struct domains *domains, bool oldest, const struct solution *out, bool *involved)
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
