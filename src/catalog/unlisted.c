/* The native registry lists the releases that a source named. One that it lacks is unknown, not known to fail. */
#include "gpucompat/catalog/catalog.h"

/* The listed release of the same minor version that is nearest below `number`, else above it; or NO_ID. */
static uint32_t nearest_sibling(const struct package *package, struct triple number)
{
    uint32_t nearest = NO_ID;
    for (uint32_t release = 0; release < package->count; release++) {
        const struct triple listed = package->releases[release].number;
        if (listed.part[0] == number.part[0] && listed.part[1] == number.part[1] &&
            (nearest == NO_ID || triple_compare(listed, number) < 0))
            nearest = release;
    }
    return nearest;
}

static struct finding judge_as_sibling(struct arena *arena, struct fact *fact, const struct package *package,
                                       uint32_t sibling)
{
    set_word *rule = ARENA_NEW(arena, set_word, 1 + package->words);
    set_add(rule, 0);
    set_add(rule + 1, sibling);
    fact->rules = rule;
    return (struct finding){.id = "unlisted-release",
                            .not_judged = package->name,
                            .message = arena_printf(arena, "The catalog lists no %s \"%s\", so it was judged as %s.",
                                                    package->name, fact->bounds, package_version(package, sibling)),
                            .place = fact->place};
}

static struct finding set_aside(struct arena *arena, const struct catalog *catalog, struct fact *fact,
                                const struct package *package, struct triple number)
{
    const uint32_t last = package->count - 1;
    struct finding finding = {
        .id = "unlisted-release", .level = FINDING_WARNING, .place = fact->place, .not_judged = package->name};
    const char *why = "is not in the catalog";
    if (triple_compare(number, package->releases[last].number) > 0) {
        finding.id = "newer-than-catalog";
        finding.level = FINDING_NOTE;
        why = arena_printf(arena, "is newer than the catalog of %s, which ends at %s", catalog->date,
                           package_version(package, last));
    } else if (triple_compare(number, package->releases[0].number) < 0) {
        finding.id = "older-than-catalog";
        why = arena_printf(arena, "is older than the catalog, which starts at %s", package_version(package, 0));
    }
    finding.message = arena_printf(arena, "%s \"%s\" %s, so it was not checked.", package->name, fact->bounds, why);
    fact->rule_count = 0;
    return finding;
}

void catalog_excuse_unlisted(struct arena *arena, const struct catalog *catalog, struct problem *problem,
                             finding_list *findings)
{
    LIST_EACH(struct fact, fact, problem->facts) {
        const struct package *package = problem_package(problem, fact->target);
        if (fact->kind != FACT_REQUIREMENT || !fact->rule_count || !package->count || !uuid_is_nil(package->uuid) ||
            !set_is_empty(fact_rule(problem, fact, 0).allowed, package->words))
            continue;
        const struct catalog_entry *entry = catalog_find(catalog, package->name);
        range_list ranges;
        struct error ignored;
        if (!entry || entry->is_component || !spec_parse(arena, fact->bounds, &ranges, &ignored) || !ranges.count)
            continue;
        const struct triple number = ranges.items[0].low;
        const uint32_t sibling = nearest_sibling(package, number);
        if (!ranges_admit(entry->complete, number))
            LIST_PUSH(arena, *findings) = sibling == NO_ID ? set_aside(arena, catalog, fact, package, number)
                                                           : judge_as_sibling(arena, fact, package, sibling);
    }
}
