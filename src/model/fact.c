#include "gpucompat/model/problem.h"

bool fact_is_local(const struct problem *problem, const struct fact *fact)
{
    return package_is_local(problem_package(problem, fact->owner));
}

set_word *fact_when_set(struct arena *arena, const struct problem *problem, const struct fact *fact, uint32_t rule)
{
    set_word *set = package_empty_set(arena, problem_package(problem, fact->owner));
    set_unite_packed(set, fact_when(fact, rule));
    return set;
}

set_word *fact_allowed_set(struct arena *arena, const struct problem *problem, const struct fact *fact, uint32_t rule)
{
    set_word *set = package_empty_set(arena, problem_package(problem, fact->target));
    set_unite_packed(set, fact_allowed(fact, rule));
    return set;
}

void fact_set_bound(struct arena *arena, const struct problem *problem, struct fact *fact, const set_word *allowed,
                    struct bound bound)
{
    const struct package *owner = problem_package(problem, fact->owner);
    struct rule_writer writer = {.data.arena = arena};
    LIST_RESERVE(arena, writer.rules, 1);
    rule_writer_start(&writer, owner->count, problem_package(problem, fact->target)->count);
    rule_writer_add(&writer, package_every_release(arena, owner), allowed, bound);

    fact->rules = rule_writer_finish(&writer, arena);
    fact->rule_count = 1;
}

void fact_unbound(struct arena *arena, const struct problem *problem, struct fact *fact)
{
    set_word *allowed = package_every_release(arena, problem_package(problem, fact->target));
    set_unite_packed(allowed, fact_allowed(fact, 0));
    fact_set_bound(arena, problem, fact, allowed, BOUND_ANY);
}

/* Each rule is split in two: for the versions that stay as they were, and for those that admit more. */
void fact_widen(struct arena *arena, const struct problem *problem, struct fact *fact, const set_word *versions,
                const set_word *more)
{
    const struct package *owner = problem_package(problem, fact->owner);
    const struct package *target = problem_package(problem, fact->target);
    struct rule_writer writer = {.data.arena = arena};
    rule_writer_start(&writer, owner->count, target->count);

    for (uint32_t i = 0; i < fact->rule_count; i++) {
        set_word staying[SET_WORD_LIMIT], widened[SET_WORD_LIMIT], allowed[SET_WORD_LIMIT];
        struct bound bound = rule_bound(&fact->rules[i]);
        packed_unpack(fact_allowed(fact, i), allowed, target->words);

        packed_unpack(fact_when(fact, i), staying, owner->words);
        set_subtract(staying, versions, owner->words);
        if (!set_is_empty(staying, owner->words))
            rule_writer_add(&writer, staying, allowed, bound);

        packed_unpack(fact_when(fact, i), widened, owner->words);
        set_intersect(widened, versions, owner->words);
        if (!set_is_empty(widened, owner->words)) {
            set_unite(allowed, more, target->words);
            bound.text = arena_printf(arena, "%s, widened", bound.text);
            rule_writer_add(&writer, widened, allowed, bound);
        }
    }

    fact->rules = rule_writer_finish(&writer, arena);
    fact->rule_count = writer.rules.count;
}
