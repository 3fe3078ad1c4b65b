/* A build takes a machine's default toolkit and compiler. Where the solution needs another that is installed, this says
 * so. */
#include "gpucompat/base/map.h"
#include "steps.h"
#include <string.h>

const struct fact *ruled_out_by(const struct problem *problem, const struct solution *solution, package_id id,
                                uint32_t release)
{
    const struct package *package = problem_package(problem, id);
    for (uint32_t i = 0; i < package->in_count + package->out_count; i++) {
        const struct fact *fact =
            problem_fact(problem, i < package->in_count ? package->in[i] : package->out[i - package->in_count]);
        const uint32_t other = solution->state[fact_other(fact, id)];
        const uint32_t rule = fact->reason ? fact_rule_for(problem, fact, fact->owner == id ? release : other) : NO_ID;
        if (rule == NO_ID)
            continue;
        const struct package *target = problem_package(problem, fact->target);
        const set_word *allowed = fact_rule(problem, fact, rule).allowed;
        /* A part of the machine that the solution does without is still there to be needed. */
        const bool spare = fact->owner == id && target->part && other == target->count;
        if (spare ? !set_meets(allowed, target->available, target->words)
                  : !set_has(allowed, fact->owner == id ? other : release))
            return fact;
    }
    return NULL;
}

void warn_because(struct arena *arena, struct report *report, struct finding finding, const struct fact *fact)
{
    finding.level = FINDING_WARNING;
    if (fact) {
        finding.message = arena_printf(arena, "%s %s", finding.message, fact->reason->why);
        finding.source = fact->reason->source;
    }
    scenario_add_finding(arena, report, finding);
}

/* The nodes that must make the same switch from the default of a component to another version. */
struct departure {
    package_id first;
    string_list nodes;
};

typedef LIST(struct departure) departure_list;

static bool leaves_default(const struct package *package, uint32_t release)
{
    return package->part && package->locked != NO_ID && release != package->locked && release != package->count;
}

static departure_list find_departures(struct arena *arena, const struct report *report)
{
    departure_list departures = {0};
    struct map numbers = {.arena = arena};
    for (package_id id = 0; id < report->problem->packages.count; id++) {
        const struct package *package = problem_package(report->problem, id);
        const uint32_t release = report->solution->state[id];
        if (!leaves_default(package, release))
            continue;
        const char *key = arena_printf(arena, "%s %s %s", package->part->name,
                                       package_version(package, package->locked), package_version(package, release));
        uint32_t *number = map_slot(&numbers, key, strlen(key));
        if (*number >= departures.count) {
            *number = departures.count;
            LIST_PUSH(arena, departures) = (struct departure){.first = id};
        }
        const string_list names = binding_group(report->model->binding, package->part->group).names;
        LIST_EACH(const char *, name, names)
            LIST_PUSH(arena, departures.items[*number].nodes) = *name;
    }
    return departures;
}

bool advise_on_defaults(struct arena *arena, struct report *report)
{
    const departure_list departures = find_departures(arena, report);
    LIST_EACH(const struct departure, departure, departures) {
        const package_id id = departure->first;
        const struct package *package = problem_package(report->problem, id);
        const char *name = package->part->name;
        const char *where = departure->nodes.count > 1 ? nodes_label(arena, departure->nodes) : package->part->holder;
        const struct finding finding = {
            .id = arena_printf(arena, "not-default:%s", name),
            .message = arena_printf(arena, "The default %s on %s is %s, which does not work here.", name, where,
                                    package_version(package, package->locked)),
            .advice = arena_printf(arena, "Use the %s %s that is installed: load its module, or put it first on PATH.",
                                   name, package_version(package, report->solution->state[id])),
        };
        warn_because(arena, report, finding, ruled_out_by(report->problem, report->solution, id, package->locked));
    }
    return departures.count > 0;
}

void fix_add_defaults(struct arena *arena, const struct problem *problem, const struct solution *solution,
                      change_list *changes)
{
    for (package_id id = 0; id < problem->packages.count; id++) {
        const struct package *package = problem_package(problem, id);
        const uint32_t release = solution->state[id];
        if (leaves_default(package, release) && !changes_replace_part(*changes, package->part->name))
            LIST_PUSH(arena, *changes) = (struct change){.kind = CHANGE_MACHINE,
                                                         .package = package->part->name,
                                                         .version = package_version(package, release),
                                                         .before = package_version(package, package->locked)};
    }
}
