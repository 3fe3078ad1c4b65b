/* The sentences under a tree: who is to blame, what collides, and why going back does not help. */
#include "gpucompat/report/words.h"
#include <ctype.h>
#include <string.h>

/* Tells one cause. It remembers the file that was named last, so as to name it only once. */
struct teller {
    struct arena *arena;
    const struct problem *problem;
    const char *file;
    const struct fact *quoted; /* the culprit, once its bound and place have been given; else NULL */
    bool is_brief;             /* only the project's own lines are placed */
};

static const char *place_words(struct teller *teller, struct place place)
{
    if (!place.file)
        return NULL;

    const bool is_known = teller->file && strcmp(teller->file, place.file) == 0;
    teller->file = place.file;
    return is_known && place.line ? arena_printf(teller->arena, "line %u", place.line)
                                  : words_place(teller->arena, place);
}

static const char *link_words(struct teller *teller, struct link link)
{
    const struct fact *fact = problem_fact(teller->problem, link.fact);
    const bool needs_place = fact->owner == ROOT_PACKAGE || !(teller->is_brief || fact == teller->quoted);
    const char *place = needs_place ? place_words(teller, fact->place) : NULL;
    return words_link_at(teller->arena, teller->problem, link, place);
}

/* A clause for each link from `from` on, and for what holds its owner's version. */
static string_list chain_clauses(struct teller *teller, chain links, uint32_t from)
{
    const struct problem *problem = teller->problem;
    string_list clauses = {0};
    for (uint32_t i = from; i < links.count; i++) {
        const struct package *owner = problem_package(problem, problem_fact(problem, links.items[i].fact)->owner);
        for (uint32_t in = 0; in < owner->in_count; in++)
            if (fact_holds_version(problem_fact(problem, owner->in[in])))
                LIST_PUSH(teller->arena, clauses) = link_words(teller, (struct link){.fact = owner->in[in]});
        LIST_PUSH(teller->arena, clauses) = link_words(teller, links.items[i]);
    }
    return clauses;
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

/* The sides of a clash, each a list of clauses. The last side is what the others run into. */
typedef LIST(string_list) side_list;

static side_list clash_sides(struct teller *teller, const struct clash *clash, const struct clash *earlier)
{
    side_list sides = {0};
    for (uint32_t i = 0; i < clash->chains.count; i++) {
        /* A line of the project that is all there is to one side need not be quoted twice. */
        const chain links = clash->chains.items[i];
        if (!earlier && clash->chains.count > 1 && links.count == 1 &&
            problem_fact(teller->problem, links.items[0].fact) == teller->quoted)
            continue;

        const uint32_t here = shared_prefix(links, clash, i);
        const uint32_t before = earlier ? shared_prefix(links, earlier, earlier->chains.count) : 0;
        LIST_PUSH(teller->arena, sides) = chain_clauses(teller, links, here > before ? here : before);
    }

    if (clash->chains.count == 1 || problem_package(teller->problem, clash->package)->part) {
        string_list lack = {0};
        LIST_PUSH(teller->arena, lack) = lack_words(teller->arena, teller->problem, clash);
        LIST_PUSH(teller->arena, sides) = lack;
        teller->file = NULL; /* it may have named another */
    }
    return sides;
}

/* Names and paths keep their case. */
static void add_sentence(struct text *text, const char *words)
{
    if (text->length)
        text_add(text, " ");

    const size_t start = text->length;
    text_printf(text, "%s.", words);
    if (text_starts_with(words, "you ") || text_starts_with(words, "line ") || text_starts_with(words, "one way "))
        text->data[start] = (char)toupper((unsigned char)words[0]);
}

/* A sentence has two clauses at most. */
static void add_clash(struct text *text, side_list sides)
{
    LIST_EACH(const string_list, side, sides) {
        const bool is_last = side == &sides.items[sides.count - 1];
        for (uint32_t i = 0; i < side->count; i += 2) {
            const string_list pair = {.items = side->items + i, .count = i + 1 < side->count ? 2 : 1};
            const char *words = text_join(text->arena, pair, ", and ", ", and ");
            add_sentence(text, is_last && i == 0 ? arena_printf(text->arena, "But %s", words) : words);
        }
    }
}

static const char *stale_words(struct teller *teller, struct link link)
{
    struct arena *arena = teller->arena;
    const struct problem *problem = teller->problem;
    const struct fact *fact = problem_fact(problem, link.fact);
    const struct package *owner = problem_package(problem, fact->owner),
                         *target = problem_package(problem, fact->target);
    const char *bound = fact_bound(fact, link.rule), *weak = fact_rule_is_weak(problem, fact, link.rule) ? "weak " : "";
    const uint32_t newest = package_newest(target);
    if (!*bound || newest == SET_NONE || fact_allows(fact, link.rule, newest))
        return NULL;

    const char *where;
    if (fact->place.file) {
        where = place_words(teller, fact->place);
        teller->quoted = fact;
    } else {
        const char *releases = words_states(arena, owner, fact_when_set(arena, problem, fact, link.rule), false);
        where = arena_printf(arena, "%s %s%s", owner->name, releases,
                             link.release == package_newest(owner) ? ", up to its newest release" : "");
    }
    return arena_printf(arena, "The stale %sbound is %s = \"%s\" in %s (%s is at %s)", weak, target->name, bound, where,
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
                        "This is a dependency cycle: %s. %s is developed here together with %s, which depends back on "
                        "it and does not accept its new version",
                        text_join(arena, names, " → ", " → "), problem_package(problem, cycle.items[0])->name,
                        problem_package(problem, cycle.items[cycle.count - 2])->name);
}

static const char *without_full_stop(struct arena *arena, const char *sentence)
{
    return text_ends_with(sentence, ".") ? arena_strndup(arena, sentence, strlen(sentence) - 1) : sentence;
}

static const char *culprit_words(struct teller *teller, const struct cause *cause)
{
    struct arena *arena = teller->arena;
    const struct problem *problem = teller->problem;
    const struct fact *fact = problem_fact(problem, cause->link.fact);
    const struct package *target = problem_package(problem, fact->target);
    const char *owner = fact->owner == ROOT_PACKAGE
                            ? "the project"
                            : words_release(arena, problem_package(problem, fact->owner), cause->link.release);
    const uint32_t newest = package_newest(target);

    switch (cause->culprit) {
    case CULPRIT_STALE_BOUND:
        return stale_words(teller, cause->link);
    case CULPRIT_MACHINE:
        return fact->reason ? without_full_stop(arena, fact->reason->why) : NULL;
    case CULPRIT_PIN:
        if (fact->kind == FACT_LOCK)
            return fact->place.file ? "The manifest is out of date" : NULL;
        teller->quoted = fact;
        return arena_printf(arena, "The pin (%s) keeps %s at %s", place_words(teller, fact->place), target->name,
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

static bool has_choice(const struct problem *problem, const struct clash *clash)
{
    /* With a version held, nothing can be said of what other releases would do. */
    if (problem_has(problem, FACT_LOCK))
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

    struct teller teller = {.arena = arena, .problem = problem};
    struct text text = {.arena = arena};
    const char *culprit = culprit_words(&teller, cause);
    if (culprit)
        add_sentence(&text, culprit);
    add_clash(&text, clash_sides(&teller, &cause->first, NULL));

    if (cause->second.chains.count && !problem_has(problem, FACT_LOCK)) {
        add_sentence(&text, has_selector(problem) ? "The other ways do not help" : "Older releases do not help");
        add_clash(&text, clash_sides(&teller, &cause->second, &cause->first));
    } else if (has_choice(problem, &cause->first)) {
        add_sentence(&text, "No other release that is allowed avoids this");
    }
    return text.data;
}

const char *words_cause_brief(struct arena *arena, const struct conflict *conflict)
{
    const struct cause *cause = &conflict->cause;
    if (!cause->first.chains.count)
        return "no choice of releases meets all the bounds";

    /* Each chain from the culprit on, or else just its last bound. */
    struct clash brief = cause->first;
    LIST_RESERVE(arena, brief.chains, brief.chains.count);
    LIST_EACH(chain, links, brief.chains) {
        while (links->count > 1 && !same_link(links->items[0], cause->link)) {
            links->items++;
            links->count--;
        }
    }

    struct teller teller = {.arena = arena, .problem = cause->problem, .is_brief = true};
    const side_list sides = clash_sides(&teller, &brief, NULL);
    string_list parts = {0};
    LIST_EACH(const string_list, side, sides)
        LIST_PUSH(arena, parts) = text_join(arena, *side, ", ", ", and ");

    return arena_printf(arena, "%s%s", text_join(arena, parts, ", ", ", but "),
                        cause->culprit == CULPRIT_CYCLE && is_closed(cause->cycle) ? ": a dependency cycle" : "");
}
