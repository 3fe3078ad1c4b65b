/* The sentences under a tree: what collides, who is to blame, and why going back does not help. */
#include "gpucompat/report/words.h"
#include <string.h>

static const char *chain_words(struct arena *arena, const struct problem *problem, chain links, uint32_t from)
{
    string_list parts = {0};
    for (uint32_t i = from; i < links.count; i++) {
        const struct package *owner = problem_package(problem, problem_fact(problem, links.items[i].fact)->owner);
        for (uint32_t in = 0; in < owner->in_count; in++)
            if (fact_holds_version(problem_fact(problem, owner->in[in])))
                LIST_PUSH(arena, parts) = words_link(arena, problem, (struct link){.fact = owner->in[in]});
        LIST_PUSH(arena, parts) = words_link(arena, problem, links.items[i]);
    }
    return text_join(arena, parts, ", ", parts.count > 2 ? ", and " : " and ");
}

static bool same_link(struct link a, struct link b)
{
    return a.fact == b.fact && a.release == b.release;
}

/* The longest prefix that `links` shares with one of the first `count` chains of `told`. It need not be repeated, but
 * the last link always is. */
static uint32_t shared_prefix(chain links, const struct clash *told, uint32_t count)
{
    uint32_t most = 0;
    for (uint32_t c = 0; c < count; c++) {
        const chain other = told->chains.items[c];
        uint32_t same = 0;
        while (same + 1 < links.count && same < other.count && same_link(links.items[same], other.items[same]))
            same++;
        if (same > most)
            most = same;
    }
    return most;
}

/* Why a single bound cannot be met. */
static const char *lack_words(struct arena *arena, const struct problem *problem, const struct clash *clash)
{
    const struct package *package = problem_package(problem, clash->package);
    const chain links = clash->chains.items[0];
    const struct link last = links.items[links.count - 1];
    const set_word *allowed = fact_allowed_set(arena, problem, problem_fact(problem, last.fact), last.rule);

    const char *fixed = words_fixed(arena, package);
    if (fixed)
        return fixed;
    if (clash->taken != NO_ID)
        return arena_printf(arena, "that chain starts from %s", words_release(arena, package, clash->taken));
    if (!package->count)
        return arena_printf(arena, "no registry has %s", package->name);
    return set_previous(allowed, package->count) == SET_NONE ? "there is no such release" : "no such release is left";
}

static const char *clash_words(struct arena *arena, const struct problem *problem, const struct clash *clash,
                               const struct clash *earlier)
{
    string_list parts = {0};
    for (uint32_t i = 0; i < clash->chains.count; i++) {
        const uint32_t here = shared_prefix(clash->chains.items[i], clash, i);
        const uint32_t before = earlier ? shared_prefix(clash->chains.items[i], earlier, earlier->chains.count) : 0;
        LIST_PUSH(arena, parts) = chain_words(arena, problem, clash->chains.items[i], here > before ? here : before);
    }
    if (parts.count == 1)
        return arena_printf(arena, "%s, but %s", parts.items[0], lack_words(arena, problem, clash));

    const struct package *package = problem_package(problem, clash->package);
    const char *joined = text_join(arena, parts, "; ", "; but ");
    return package->part ? arena_printf(arena, "%s, and %s", joined, words_part(arena, package)) : joined;
}

static const char *stale_words(struct arena *arena, const struct problem *problem, struct link link)
{
    const struct fact *fact = problem_fact(problem, link.fact);
    const struct package *owner = problem_package(problem, fact->owner),
                         *target = problem_package(problem, fact->target);
    const char *bound = fact_bound(fact, link.rule), *weak = fact_rule_is_weak(problem, fact, link.rule) ? "weak " : "";
    const uint32_t newest = package_newest(target);
    if (!*bound || newest == SET_NONE || fact_allows(fact, link.rule, newest))
        return NULL;

    const char *where;
    if (fact->place.file) {
        where = words_place(arena, fact->place);
    } else {
        const char *releases = words_states(arena, owner, fact_when_set(arena, problem, fact, link.rule), false);
        where = arena_printf(arena, "%s %s%s", owner->name, releases,
                             link.release == package_newest(owner) ? ", up to its newest release" : "");
    }
    return arena_printf(arena, "The stale %sbound is %s = \"%s\" in %s; %s is at %s", weak, target->name, bound, where,
                        target->name, package_version(target, newest));
}

static bool is_closed(id_list cycle)
{
    return cycle.count && cycle.items[0] == cycle.items[cycle.count - 1];
}

static const char *cycle_words(struct arena *arena, const struct problem *problem, id_list cycle)
{
    const string_list names = problem_names(arena, problem, cycle);
    if (!is_closed(cycle))
        return arena_printf(arena, "%s is developed here, and %s depends on it and does not accept its new version",
                            names.items[names.count - 1], names.items[names.count - 2]);
    return arena_printf(arena,
                        "This is a dependency cycle (%s): %s is developed here together with %s, which depends back on "
                        "it and does not accept its new version",
                        text_join(arena, names, " → ", " → "), problem_package(problem, cycle.items[0])->name,
                        problem_package(problem, cycle.items[cycle.count - 2])->name);
}

static const char *without_full_stop(struct arena *arena, const char *sentence)
{
    return text_ends_with(sentence, ".") ? arena_strndup(arena, sentence, strlen(sentence) - 1) : sentence;
}

static const char *culprit_words(struct arena *arena, const struct problem *problem, const struct cause *cause)
{
    const struct fact *fact = problem_fact(problem, cause->link.fact);
    const struct package *target = problem_package(problem, fact->target);
    const char *owner = fact->owner == ROOT_PACKAGE
                            ? "the project"
                            : words_release(arena, problem_package(problem, fact->owner), cause->link.release);
    const uint32_t newest = package_newest(target);

    switch (cause->culprit) {
    case CULPRIT_STALE_BOUND:
        return stale_words(arena, problem, cause->link);
    case CULPRIT_MACHINE:
        return fact->reason ? without_full_stop(arena, fact->reason->why) : NULL;
    case CULPRIT_PIN:
        if (fact->kind == FACT_LOCK)
            return fact->place.file ? "The manifest is out of date" : NULL;
        return arena_printf(arena, "The pin (%s) keeps %s at %s", words_place(arena, fact->place), target->name,
                            fact_bound(fact, 0));
    case CULPRIT_CYCLE:
        return cycle_words(arena, problem, cause->cycle);
    case CULPRIT_LANGUAGE_TOO_OLD:
    case CULPRIT_LANGUAGE_TOO_NEW:
        return arena_printf(arena, "This %s is too %s for %s", target->traits->language,
                            cause->culprit == CULPRIT_LANGUAGE_TOO_OLD ? "old" : "new", owner);
    case CULPRIT_STDLIB:
        return arena_printf(arena, "%s is a standard library, so its version changes only with %s's", target->name,
                            target->traits->language);
    case CULPRIT_YANK:
        return arena_printf(arena, "Every release of %s that fits has been yanked from the registry", target->name);
    case CULPRIT_NO_RELEASE:
        return newest == SET_NONE ? NULL
                                  : arena_printf(arena, "The newest release of %s is %s", target->name,
                                                 package_version(target, newest));
    default:
        return NULL;
    }
}

/* With a version held, nothing can be said of what other releases would do. */
static bool has_lock(const struct problem *problem)
{
    LIST_EACH(const struct fact, fact, problem->facts)
        if (fact->kind == FACT_LOCK)
            return true;
    return false;
}

static bool has_choice(const struct problem *problem, const struct clash *clash)
{
    if (has_lock(problem))
        return false;

    LIST_EACH(const chain, links, clash->chains)
        LIST_EACH(const struct link, link, *links)
            if (problem_package(problem, problem_fact(problem, link->fact)->owner)->count > 1)
                return true;
    return false;
}

/* Is one of its packages the selector of a catalog rule, with a version for each way to meet the rule? */
static bool has_selector(const struct problem *problem)
{
    LIST_EACH(const struct package, package, problem->packages)
        if (package->part && package->part->is_rule)
            return true;
    return false;
}

const char *words_cause(struct arena *arena, const struct conflict *conflict)
{
    const struct problem *problem = conflict->cause.problem;
    const struct cause *cause = &conflict->cause;
    if (!cause->first.chains.count)
        return "No choice of releases meets all the bounds in the tree.";

    struct text text = {.arena = arena};
    text_printf(&text, "%s.", clash_words(arena, problem, &cause->first, NULL));
    if (text_starts_with(text.data, "you "))
        text.data[0] = 'Y';

    const char *culprit = culprit_words(arena, problem, cause);
    if (culprit)
        text_printf(&text, " %s.", culprit);

    if (cause->second.chains.count && !has_lock(problem))
        text_printf(&text, " %s do not help: %s.", has_selector(problem) ? "The other ways" : "Older releases",
                    clash_words(arena, problem, &cause->second, &cause->first));
    else if (has_choice(problem, &cause->first))
        text_add(&text, " No other release that is allowed avoids this.");
    return text.data;
}

const char *words_cause_brief(struct arena *arena, const struct conflict *conflict)
{
    const struct cause *cause = &conflict->cause;
    if (!cause->first.chains.count)
        return words_cause(arena, conflict);

    /* Each chain from the culprit on, or else just its last bound. */
    struct clash brief = cause->first;
    LIST_RESERVE(arena, brief.chains, brief.chains.count);
    LIST_EACH(chain, links, brief.chains) {
        while (links->count > 1 && !same_link(links->items[0], cause->link)) {
            links->items++;
            links->count--;
        }
    }

    return arena_printf(arena, "%s%s", clash_words(arena, conflict->cause.problem, &brief, NULL),
                        cause->culprit == CULPRIT_CYCLE && is_closed(cause->cycle) ? ": a dependency cycle" : "");
}
