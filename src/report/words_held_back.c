#include "gpucompat/report/words.h"

static const char *hop_words(struct arena *arena, const struct problem *problem, const struct hop *hop)
{
    const struct fact *fact = problem_fact(problem, hop->link.fact);
    if (hop->link.rule != NO_ID && fact->reason)
        return arena_printf(arena, "%s [%s]", words_link(arena, problem, hop->link), fact->reason->id);
    if (hop->link.rule != NO_ID)
        return words_link(arena, problem, hop->link);
    return arena_printf(arena, "%s excludes it", problem_package(problem, fact->owner)->name);
}

/* "; C comes with A → B (Project.toml:3)". */
static const char *path_words(struct arena *arena, const struct problem *problem, const struct held_back *held)
{
    const char *name = problem_package(problem, held->last)->name;
    const struct fact *top = problem_fact(problem, held->path.items[held->path.count - 1]);
    string_list through = {0};
    for (uint32_t end = held->path.count; end > 1; end--) {
        const struct fact *fact = problem_fact(problem, held->path.items[end - 1]);
        LIST_PUSH(arena, through) = problem_package(problem, fact->target)->name;
        if (held->path_has_gap && end == held->path.count)
            LIST_PUSH(arena, through) = "...";
    }

    if (!top->place.file)
        return "";
    if (!through.count)
        return arena_printf(arena, "; %s requires %s", words_place(arena, top->place), name);
    return arena_printf(arena, "; %s comes with %s (%s)", name, text_join(arena, through, " → ", " → "),
                        words_place(arena, top->place));
}

const char *words_held_back(struct arena *arena, const struct problem *problem, const struct held_back *held)
{
    const struct package *package = problem_package(problem, held->package),
                         *last = problem_package(problem, held->last);
    if (held->hold == HOLD_LOCK_FILE)
        return arena_printf(arena, "only the manifest keeps it; an update gives %s",
                            package_version(package, held->reachable));

    string_list hops = {0};
    LIST_EACH(const struct hop, hop, held->hops)
        LIST_PUSH(arena, hops) = hop_words(arena, problem, hop);
    const char *links = text_join(arena, hops, "; ", "; ");

    if (held->hold == HOLD_SEARCH)
        return arena_printf(arena, "cannot rise alone: %s%ssee gpucompat why-not %s", links, hops.count ? "; " : "",
                            package->name);
    if (held->hold == HOLD_TRADE)
        return arena_printf(arena, "cannot rise unless %s falls: %s%s", last->name, links,
                            held->path.count ? path_words(arena, problem, held) : "");

    const bool unmet = problem_fact(problem, held->hops.items[held->hops.count - 1].link.fact)->target == held->last;
    if (unmet) {
        const char *fixed = words_fixed(arena, last);
        return arena_printf(arena, "cannot rise: %s, but %s", links, fixed ? fixed : "there is no such release");
    }
    return arena_printf(arena, "cannot rise: %s%s", links, held->path.count ? path_words(arena, problem, held) : "");
}

const char *words_held_back_brief(struct arena *arena, const struct problem *problem, const struct held_back *held)
{
    /* That the project requires one of its direct packages goes without saying. */
    struct held_back brief = *held;
    if (brief.path.count == 1)
        brief.path.count = 0;
    if (held->hops.count <= 2)
        return words_held_back(arena, problem, &brief);

    string_list between = {0};
    for (uint32_t i = 1; i < held->hops.count; i++)
        LIST_PUSH(arena, between) = problem_package(problem, held->hops.items[i].package)->name;

    brief.hops.items += held->hops.count - 1;
    brief.hops.count = 1;
    return arena_printf(arena, "is tied to %s, and so %s", text_join_some(arena, between, 3, 2),
                        words_held_back(arena, problem, &brief));
}
