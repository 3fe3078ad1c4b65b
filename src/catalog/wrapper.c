/* A JLL or a wheel that holds a vendor's library, under the same version number, has that library's needs. */
#include "gpucompat/base/text.h"
#include "gpucompat/catalog/catalog.h"
#include <string.h>
#include <strings.h>

static void add_condition(struct arena *arena, struct catalog_rule *rule, const char *subject, const char *words)
{
    struct error never;
    LIST_RESERVE(arena, rule->conditions, rule->conditions.count + 1);

    struct condition *condition = &LIST_PUSH(arena, rule->conditions);
    condition->subject = subject;
    pattern_parse(arena, words, &condition->pattern, &never);
}

static void add_rule(struct arena *arena, struct catalog *catalog, struct catalog_rule rule, const char *wrapper)
{
    rule.package = wrapper;

    /* A wrapper does not use the installed toolkit. Its package manager matches it with a downloaded one, unless a
     * preference chooses that. With CUDA.jl's `local` preference, the wrapper's copy is not used at all. */
    if (rule.need.subject && strcmp(rule.need.subject, backend_names[BACKEND_CUDA].toolkit) == 0) {
        rule.need.subject = "cuda-jl-version";
        add_condition(arena, &rule, "cuda-jl-toolkit", "chosen");
    } else {
        add_condition(arena, &rule, "cuda-jl-toolkit", "not local");
    }
    LIST_PUSH(arena, catalog->rules) = rule;
}

void catalog_apply_wrappers(struct arena *arena, struct catalog *catalog, const struct problem *problem)
{
    const uint32_t own_rules = catalog->rules.count;
    LIST_EACH(const struct node *, wrapper, catalog->wrappers) {
        const char *name = (*wrapper)->key, *library = (*wrapper)->text;
        if (problem_find(problem, name) == NO_ID)
            continue;

        const struct catalog_entry *original = catalog_find(catalog, library);
        const struct catalog_entry entry = {.name = name,
                                            .built_in = true,
                                            .wraps = library,
                                            .backend = original ? original->backend : BACKEND_COUNT,
                                            .known = original ? original->known : NULL};
        LIST_PUSH(arena, catalog->entries) = entry;

        for (uint32_t i = 0; i < own_rules; i++)
            if (strcasecmp(catalog->rules.items[i].package, library) == 0)
                add_rule(arena, catalog, catalog->rules.items[i], name);
    }
}
