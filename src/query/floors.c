/* `check --prefer oldest`: can the oldest release that each of the project's bounds admits be installed? */
#include "advise.h"
#include "gpucompat/ecosystem/ecosystem.h"

/* The oldest release within a bound that resolves, each floor being judged alone; or NO_ID. */
static uint32_t lowest_possible(const struct problem *locked, package_id id, const set_word *allowed)
{
    struct arena scratch = {0};
    struct problem *problem = problem_without(&scratch, locked, FACT_LOCK);
    struct package *package = &problem->packages.items[id];
    const set_word *available = package->available;
    set_word *only = ARENA_NEW(&scratch, set_word, package->words);
    package->available = only;

    uint32_t lowest = NO_ID;
    for (uint32_t release = 0; release < package->count && lowest == NO_ID; release++) {
        set_clear(only, package->words);
        set_add(only, release);
        if (set_has(allowed, release) && set_has(available, release) && solve_any(&scratch, problem, NULL, NULL))
            lowest = release;
    }
    arena_free(&scratch);
    return lowest;
}

/* The project on the oldest series of its language that it allows. NULL if that is no older than this one. */
static const struct problem *on_oldest_language(struct arena *arena, const struct model *model)
{
    const struct language_hooks *language = project_language_hooks(&model->scenario.project);
    const char *oldest = language ? language->oldest_allowed(arena, &model->contents) : NULL;
    struct scenario older = model->scenario;
    struct error ignored;
    if (!oldest || !language->use(arena, &older.project, oldest, "the project's oldest", &ignored))
        return NULL;

    const struct model *other = scenario_model(arena, &older, &ignored);
    return other ? model_decide(arena, other).problem : NULL;
}

/* The same on the older language, which may ship the package itself and so make its floor harmless. */
static uint32_t lowest_on_older(const struct problem *older, const struct package *package, const set_word *allowed)
{
    const package_id id = older ? problem_find(older, package->name) : NO_ID;
    if (id == NO_ID)
        return NO_ID;
    if (problem_package(older, id)->origin != ORIGIN_REGISTRY)
        return set_next(allowed, package->words, 0);
    return lowest_possible(older, id, allowed);
}

static void audit_floor(struct arena *arena, struct report *report, const struct problem *older,
                        const struct fact *fact)
{
    const struct package *package = problem_package(report->problem, fact->target);
    set_word allowed[SET_WORD_LIMIT];
    packed_unpack(fact_allowed(fact, 0), allowed, package->words);
    set_intersect(allowed, package->available, package->words);

    const uint32_t floor = set_next(allowed, package->words, 0);
    const uint32_t here = lowest_possible(report->problem, fact->target, allowed);
    const uint32_t there = here == floor ? floor : lowest_on_older(older, package, allowed);
    const uint32_t lowest = here < there ? here : there;

    if (lowest != NO_ID && !package_same_version(package, floor, lowest))
        report_add_finding(arena, report, advice_floor(arena, package, fact, floor, lowest));
}

void advise_on_floors(struct arena *arena, const struct model *model, struct report *report)
{
    const struct problem *problem = report->problem, *older = on_oldest_language(arena, model);
    LIST_EACH(const struct fact, fact, problem->facts) {
        const bool bounded = fact->kind == FACT_REQUIREMENT && fact->rule_count && *fact_bound(fact, 0);
        if (bounded && !fact_rule_is_weak(problem, fact, 0) &&
            problem_package(problem, fact->target)->origin == ORIGIN_REGISTRY)
            audit_floor(arena, report, older, fact);
    }
}
