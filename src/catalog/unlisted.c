/* The native registry lists the releases that a source named. One that it lacks is unknown, not known to fail. */
#include "group.h"

/* The listed release of the same minor version that is nearest below `number`, else above it; or NO_ID. */
static uint32_t nearest_sibling(const struct package *package, struct triple number)
{
    uint32_t nearest = NO_ID;
    for (uint32_t release = 0; release < package->count; release++) {
        const struct triple listed = package_number(package, release);
        if (listed.part[0] == number.part[0] && listed.part[1] == number.part[1] &&
            (nearest == NO_ID || triple_compare(listed, number) < 0))
            nearest = release;
    }
    return nearest;
}

static struct finding judge_as_sibling(struct arena *arena, const struct problem *problem, struct fact *fact,
                                       const struct package *package, uint32_t sibling)
{
    fact_set_bound(arena, problem, fact, package_only(arena, package, sibling), rule_bound(&fact->rules[0]));
    return (struct finding){.id = "unlisted-release",
                            .not_judged = package->name,
                            .message =
                                arena_printf(arena, "The catalog lists no %s \"%s\", so it was judged as %s.",
                                             package->name, fact_bound(fact, 0), package_version(package, sibling)),
                            .place = fact->place};
}

static struct finding drop_requirement(struct arena *arena, const struct catalog *catalog, struct fact *fact,
                                       const struct package *package, struct triple number)
{
    const uint32_t last = package->count - 1;
    struct finding finding = {
        .id = "unlisted-release", .level = FINDING_WARNING, .place = fact->place, .not_judged = package->name};

    const char *why = "is not in the catalog";
    if (triple_compare(number, package_number(package, last)) > 0) {
        finding.id = "newer-than-catalog";
        finding.level = FINDING_NOTE;
        why = arena_printf(arena, "is newer than the catalog of %s, which ends at %s", catalog->date,
                           package_version(package, last));
    } else if (triple_compare(number, package_number(package, 0)) < 0) {
        finding.id = "older-than-catalog";
        why = arena_printf(arena, "is older than the catalog, which starts at %s", package_version(package, 0));
    }

    finding.message =
        arena_printf(arena, "%s \"%s\" %s, so it was not checked.", package->name, fact_bound(fact, 0), why);
    fact->rule_count = 0;
    return finding;
}

bool requirement_is_unlisted(struct arena *arena, const struct problem *problem, const struct fact *fact,
                             struct triple *number)
{
    const struct package *package = problem_package(problem, fact->target);
    if (fact->kind != FACT_REQUIREMENT || !fact->rule_count || package_scheme(package) != &numbered_scheme ||
        !set_is_empty(fact_allowed_set(arena, problem, fact, 0), package->words))
        return false;

    const range_list ranges = numbered_ranges(arena, rule_bound(&fact->rules[0]));
    if (!ranges.count)
        return false;
    *number = ranges.items[0].low;
    return true;
}

void catalog_excuse_unlisted(struct arena *arena, const struct catalog *catalog, struct problem *problem,
                             finding_list *findings)
{
    LIST_EACH(struct fact, fact, problem->facts) {
        const struct package *package = problem_package(problem, fact->target);
        struct triple number;
        if (!package_is_unmanaged(package) || !package->count ||
            !requirement_is_unlisted(arena, problem, fact, &number))
            continue;

        const struct catalog_entry *entry = catalog_find(catalog, package->name);
        if (!entry || entry->is_component || ranges_admit(entry->complete, number))
            continue;

        const uint32_t sibling = nearest_sibling(package, number);
        if (sibling == NO_ID)
            LIST_PUSH(arena, *findings) = drop_requirement(arena, catalog, fact, package, number);
        else
            LIST_PUSH(arena, *findings) = judge_as_sibling(arena, problem, fact, package, sibling);
    }
}
