/* Findings that need more than the catalog: another solve, the source scan, or the nodes one by one. */
#include "gpucompat/evidence/scan.h"
#include "gpucompat/report/words.h"
#include "steps.h"
#include <string.h>

/* So many node names are spelt out in a sentence. */
enum {
    NAMED_NODES = 20
};

/* Lifts the user's own bounds on the package, and returns the place of one; no place if there is none. */
static struct place lift_own_bounds(struct arena *arena, struct problem *problem, package_id id)
{
    struct place place = {0};
    LIST_EACH(struct fact, fact, problem->facts) {
        if (fact->kind == FACT_REQUIREMENT && fact->target == id && fact->rule_count && *fact->bounds) {
            fact_unbound(arena, problem, fact);
            place = fact->place;
        }
    }
    return place;
}

/* Whether the project resolves with a later release that escapes the defect, in words; NULL if there is nothing to say.
 */
static const char *escape_words(struct arena *arena, const struct report *report, const struct catalog_finding *found)
{
    const char *fixed = found->rule ? found->rule->fixed : NULL;
    if (found->package == NO_ID)
        return fixed ? arena_printf(arena, "Fixed in %s.", fixed) : NULL;
    const struct package *package = problem_package(report->problem, found->package);
    set_word *unaffected = ARENA_NEW(arena, set_word, package->words);
    set_add_span(unaffected, report->solution->state[found->package], package->count);
    set_intersect(unaffected, package->available, package->words);
    set_subtract(unaffected, found->affected, package->words);
    if (set_is_empty(unaffected, package->words))
        return fixed ? arena_printf(arena, "Fixed in %s, which this registry does not have.", fixed) : NULL;

    const char *name = package->name, *escapes = fixed ? "is free of it" : "is not known to have it";
    struct problem *problem = problem_without(arena, report->problem, FACT_LOCK);
    struct solution solution;
    problem->packages.items[found->package].available = unaffected;
    if (solve_any(arena, problem, &solution, NULL))
        return arena_printf(arena, "%s %s %s, and resolves with this project.", name,
                            package_version(package, solution.state[found->package]), escapes);
    const struct place bound = lift_own_bounds(arena, problem, found->package);
    if (bound.file && solve_any(arena, problem, &solution, NULL))
        return arena_printf(arena, "%s %s %s, and resolves once %s admits it.", name,
                            package_version(package, solution.state[found->package]), escapes,
                            words_place(arena, bound));
    const char *first = package_version(package, set_next(unaffected, package->words, 0));
    return arena_printf(arena, "%s %s %s, but does not resolve with this project: see gpucompat why-not %s@%s.", name,
                        first, escapes, name, first);
}

void advise_on_defects(struct arena *arena, struct report *report)
{
    const struct judgement judgement = binding_judge(arena, report->model->binding, report->solution);
    LIST_EACH(const struct omission, omission, judgement.not_judged)
        scenario_omit(arena, report, *omission);

    LIST_EACH(struct catalog_finding, entry, judgement.findings) {
        const char *escape = escape_words(arena, report, entry);
        if (escape)
            entry->finding.advice =
                entry->finding.advice ? arena_printf(arena, "%s Otherwise: %s", escape, entry->finding.advice) : escape;
        scenario_add_finding(arena, report, entry->finding);
    }
}

/* The toolkits of the solution; for a vendor that it has none of, each machine's default. */
static scan_target_list toolkits_in_use(struct arena *arena, const struct report *report)
{
    scan_target_list targets = {0};
    for (package_id id = 0; id < report->problem->packages.count; id++) {
        const struct package *package = problem_package(report->problem, id);
        const char *name = package_plain_name(package);
        for (enum backend backend = 0; backend < BACKEND_COUNT; backend++)
            if (strcmp(name, backend_names[backend].toolkit) == 0 &&
                solution_has(report->problem, report->solution, id))
                LIST_PUSH(arena, targets) =
                    (struct scan_target){name, package_version(package, report->solution->state[id])};
    }
    return targets.count ? targets : scan_targets(arena, report->machines);
}

bool advise_on_sources(struct arena *arena, struct report *report, struct error *err)
{
    const struct native_project *native = &report->model->native;
    if (!native->sources.count)
        return true;
    const struct scan_request request = {
        .paths = native->sources, .targets = toolkits_in_use(arena, report), .fact_files = native->catalogs};
    finding_list findings = {0};
    if (!request.targets.count)
        LIST_PUSH(arena, findings) = (struct finding){
            .id = "unknown",
            .not_judged = "sources",
            .message =
                "The sources were not scanned, because no GPU toolkit is known. Name one, as in --assume rocm@6.0."};
    else if (!scan_sources(arena, &request, &findings, NULL, err))
        return false;
    LIST_EACH(const struct finding, finding, findings)
        scenario_add_finding(arena, report, *finding);
    return true;
}

static bool solves_with(const struct problem *problem, id_list shared, id_list own)
{
    struct arena scratch = {0};
    LIST_RESERVE(&scratch, shared, shared.count + own.count);
    LIST_EACH(const fact_id, id, own)
        LIST_PUSH(&scratch, shared) = *id;
    const bool solved = solve_any(&scratch, problem_subset(&scratch, problem, shared), NULL, NULL);
    arena_free(&scratch);
    return solved;
}

void advise_on_nodes(struct arena *arena, struct report *report)
{
    const struct binding *binding = report->model->binding;
    const uint32_t count = binding_group_count(binding);
    id_list shared = {0}, *own = ARENA_NEW(arena, id_list, count);
    if (report->machines.count < 2)
        return;
    for (fact_id id = 0; id < report->problem->facts.count; id++) {
        const uint32_t group = binding_fact_group(binding, report->problem, id);
        id_list *list = group == NO_ID ? &shared : &own[group];
        LIST_PUSH(arena, *list) = id;
    }
    if (!solves_with(report->problem, shared, (id_list){0}))
        return;
    for (uint32_t group = 0; group < count; group++) {
        const string_list names =
            solves_with(report->problem, shared, own[group]) ? (string_list){0} : binding_group(binding, group).names;
        LIST_EACH(const char *, name, names)
            LIST_PUSH(arena, report->blocking_nodes) = *name;
    }
    string_list named = report->blocking_nodes;
    const uint32_t unnamed = named.count > NAMED_NODES ? named.count - NAMED_NODES : 0;
    named.count -= unnamed;
    const char *message = "Each node alone has a solution, but no one set of packages suits all those named above.";
    if (named.count)
        message = arena_printf(arena, "%u of %u nodes cannot run this project: %s%s.", report->blocking_nodes.count,
                               report->machines.count, text_join(arena, named, ", ", ", "),
                               unnamed ? arena_printf(arena, " and %u more", unnamed) : "");
    scenario_add_finding(arena, report, (struct finding){.id = "nodes", .level = FINDING_ERROR, .message = message});
}
