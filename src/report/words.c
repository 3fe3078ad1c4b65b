/* The phrases that longer sentences are made of. */
#include "gpucompat/report/words.h"
#include <string.h>

const char *verdict_name(enum verdict verdict)
{
    static const char *const names[] = {"resolved", "unsatisfiable", "incompatible", "device-failed"};
    return names[verdict];
}

const char *words_level(enum finding_level level)
{
    static const char *const names[] = {"note", "warning", "error"};
    return names[level];
}

const char *words_count(struct arena *arena, uint32_t count, const char *noun)
{
    return arena_printf(arena, "%u %s%s", count, noun, count == 1 ? "" : "s");
}

const char *words_place(struct arena *arena, struct place place)
{
    return place.line ? arena_printf(arena, "%s:%u", place.file, place.line) : place.file;
}

const char *words_identifier(struct arena *arena, const struct package *package)
{
    return package->traits->identifier ? package->traits->identifier(arena, package->key) : NULL;
}

const char *words_package(struct arena *arena, const struct package *package)
{
    const char *identifier = words_identifier(arena, package);
    return identifier ? arena_printf(arena, "%s [%.8s]", package->name, identifier) : package->name;
}

bool release_is_unasked_prerelease(const struct package *package, uint32_t release)
{
    return package->traits->holds_prereleases && !set_has(package->available, release) &&
           version_is_prerelease(package_version(package, release));
}

const char *words_release(struct arena *arena, const struct package *package, uint32_t release)
{
    const char *name = package_plain_name(package), *version = package_version(package, release);
    if (strcmp(name, package->name) != 0 && package->part->holder)
        return arena_printf(arena, "%s %s on %s", name, version, package->part->holder);
    return arena_printf(arena, "%s %s", package->name, version);
}

/* The end of a run. Its build is left out unless `outside`, the next release beyond the run, is another build of it. */
static const char *run_end(struct arena *arena, const struct package *package, uint32_t release, uint32_t outside)
{
    const char *version = package_version(package, release);
    return package_same_version(package, release, outside) ? version
                                                           : arena_strndup(arena, version, strcspn(version, "+"));
}

/* The run from `first` to `last`. `before` and `after` are the releases on either side of it. */
static const char *run_words(struct arena *arena, const struct package *package, uint32_t before, uint32_t first,
                             uint32_t last, uint32_t after)
{
    const bool exact = package_same_version(package, first, before) || package_same_version(package, last, after);
    const char *low = exact ? package_version(package, first) : run_end(arena, package, first, before);
    const char *high = exact ? package_version(package, last) : run_end(arena, package, last, after);
    return strcmp(low, high) == 0 ? low : arena_printf(arena, "%s - %s", low, high);
}

const char *words_states(struct arena *arena, const struct package *package, const set_word *states, bool with_yanked)
{
    /* The releases that count. The state "uninstalled" comes after them, as a sentinel. */
    set_word every[SET_WORD_LIMIT];
    set_copy(every, package->available, package->words);
    if (with_yanked)
        set_add_span(every, 0, package->count);
    set_add(every, package->count);

    /* Split them into runs that lie wholly inside or wholly outside `states`. */
    string_list runs = {0};
    uint32_t before = SET_NONE, first = set_next(every, package->words, 0);
    while (first < package->count) {
        const bool inside = set_has(states, first);
        uint32_t last = first, next = set_next(every, package->words, first + 1);
        while (next < package->count && set_has(states, next) == inside) {
            last = next;
            next = set_next(every, package->words, last + 1);
        }

        if (inside)
            LIST_PUSH(arena, runs) = run_words(arena, package, before, first, last, next);
        before = last;
        first = next;
    }

    const char *joined = text_join(arena, runs, ", ", ", ");
    const bool absent = set_has(states, package->count);
    if (!runs.count)
        return absent ? "uninstalled" : "none";
    return arena_printf(arena, runs.count > 1 ? "[%s]%s" : "%s%s", joined, absent ? " or uninstalled" : "");
}

const char *words_link(struct arena *arena, const struct problem *problem, struct link link)
{
    const struct place place = problem_fact(problem, link.fact)->place;
    return words_link_at(arena, problem, link, place.file ? words_place(arena, place) : NULL);
}

const char *words_link_at(struct arena *arena, const struct problem *problem, struct link link, const char *place)
{
    const struct fact *fact = problem_fact(problem, link.fact);
    const struct package *owner = problem_package(problem, fact->owner);
    const char *target = package_plain_name(problem_package(problem, fact->target));
    const char *bound = fact_bound(fact, link.rule);
    const char *wanted = *bound ? arena_printf(arena, "%s \"%s\"", target, bound) : target;
    const bool weak = !fact->reason && fact_rule_is_weak(problem, fact, link.rule);

    if (fact->kind == FACT_PIN)
        return arena_printf(arena, "%s pins %s at %s", place, target, bound);
    if (fact->kind == FACT_LOCK)
        return place ? arena_printf(arena, "%s locks %s at %s", place, target, bound)
                     : arena_printf(arena, "%s would take %s %s",
                                    problem_package(problem, fact->target)->traits->installer, target, bound);

    if (fact->kind == FACT_MACHINE && fact->owner == ROOT_PACKAGE)
        return arena_printf(arena, "%s requires %s%s%s", place, target, *bound ? " " : "", bound);
    if (owner->part && owner->part->is_rule)
        return arena_printf(arena, "one way to meet %s is %s", owner->name, wanted);

    if (fact->owner == ROOT_PACKAGE && !fact->place.line)
        return arena_printf(arena, "you asked for %s", wanted);
    if (fact->owner == ROOT_PACKAGE)
        return arena_printf(arena, weak ? "%s allows only %s (a weak dependency)" : "%s requires %s", place, wanted);

    const char *subject = words_release(arena, owner, link.release);
    if (weak)
        return arena_printf(arena, "%s allows only %s (a weak dependency%s%s)", subject, wanted, place ? ", " : "",
                            place ? place : "");
    return place ? arena_printf(arena, "%s needs %s (%s)", subject, wanted, place)
                 : arena_printf(arena, "%s needs %s", subject, wanted);
}

const char *words_part(struct arena *arena, const struct package *package)
{
    const struct part *part = package->part;
    string_list versions = {0}, remarks = {0};
    for (uint32_t release = 0; release < package->count; release++)
        LIST_PUSH(arena, versions) = package_version(package, release);
    if (part->detail)
        LIST_PUSH(arena, remarks) = part->detail;
    if (package->place.file)
        LIST_PUSH(arena, remarks) = words_place(arena, package->place);

    const char *remark = remarks.count ? arena_printf(arena, " (%s)", text_join(arena, remarks, "; ", "; ")) : "";
    const char *listed = text_join(arena, versions, ", ", " and ");
    if (part->is_rule)
        return arena_printf(arena, "%s needs one of %s", part->name, part->detail);
    if (!part->holder)
        return arena_printf(arena, "%s is %s%s", part->name, listed, remark);

    const char *has = part->has_several_holders ? "have" : "has";
    if (!package->count)
        return arena_printf(arena, "%s %s no %s%s%s", part->holder, has, part->replaceable ? "" : "usable ", part->name,
                            remark);
    return arena_printf(arena, "%s %s %s %s%s", part->holder, has, part->name, listed, remark);
}

const char *words_fixed(struct arena *arena, const struct package *package)
{
    if (package->part)
        return words_part(arena, package);
    if (package->count != 1 || package->origin == ORIGIN_REGISTRY)
        return NULL;

    const char *version = package_version(package, 0);
    if (package->origin == ORIGIN_LANGUAGE)
        return arena_printf(arena, "this is %s %s", package->traits->language, version);
    if (package->origin == ORIGIN_STDLIB)
        return arena_printf(arena, "this %s ships %s %s", package->traits->language, package->name, version);
    return arena_printf(arena, "%s is at version %s (%s)", package->name, version, words_place(arena, package->place));
}

const char *words_update(struct arena *arena, const struct package_traits *traits)
{
    if (traits->update && traits->language)
        return arena_printf(arena, "%s in %s", traits->update, traits->language);
    return traits->update;
}
