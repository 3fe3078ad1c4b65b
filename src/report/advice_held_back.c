/* The findings about packages that are held back. */
#include "gpucompat/report/advice.h"
#include "gpucompat/report/words.h"

enum {
    NAMED_PACKAGES = 3
};

#define HELD_BACK "held-back:"
#define FAR_BEHIND "far-behind:"
#define BACKEND_HELD "backend-held-back:"
#define BACKEND_HOLDS "backend-holds-back:"

static const char *chosen_words(struct arena *arena, const struct report *report, package_id id)
{
    return words_release(arena, problem_package(report->problem, id), report->solution->state[id]);
}

static const char *allowed_version(const struct report *report, const struct package *package)
{
    return package_version(package, package_newest_wanted(report->problem, package));
}

struct finding advice_held_back(struct arena *arena, const struct report *report, const struct held_back *held,
                                struct place place)
{
    const struct package *package = problem_package(report->problem, held->package);
    const char *release = chosen_words(arena, report, held->package);
    return (struct finding){
        .id = arena_printf(arena, HELD_BACK "%s", package->name),
        .level = FINDING_ERROR,
        .message = arena_printf(arena, "%s (newest %s) %s", release, package_version(package, package_newest(package)),
                                words_held_back(arena, report->problem, held)),
        .place = place,
        .root = held_back_root(report->problem, held),
    };
}

static const char *reason_words(struct arena *arena, const struct report *report, const struct held_back *held)
{
    const struct package *package = problem_package(report->problem, held->package);
    if (held->hold == HOLD_LOCK_FILE)
        return arena_printf(arena, "The manifest keeps it there, and an update gives %s.",
                            package_version(package, held->reachable));
    return arena_printf(arena, "It %s.", words_held_back_brief(arena, report->problem, held));
}

static struct finding lag_warning(struct arena *arena, const struct report *report, const struct held_back *held,
                                  const char *prefix, uint32_t lag)
{
    const struct package *package = problem_package(report->problem, held->package);
    const char *allowed = allowed_version(report, package);
    const char *advice = arena_printf(
        arena, "For the whole reason and its fixes: gpucompat why-not %s@%s", package->name,
        package_scheme(package)->bound_admitting(arena, package, package_newest_wanted(report->problem, package)));
    return (struct finding){
        .id = arena_printf(arena, "%s%s", prefix, package->name),
        .level = FINDING_WARNING,
        .message = arena_printf(arena, "%s is %s below %s, which the project allows. %s",
                                chosen_words(arena, report, held->package), words_count(arena, lag, "breaking release"),
                                allowed, reason_words(arena, report, held)),
        .advice = held->hold == HOLD_LOCK_FILE ? NULL : advice,
        .advice_can_wait = true,
        .root = held_back_root(report->problem, held),
    };
}

struct finding advice_far_behind(struct arena *arena, const struct report *report, const struct held_back *held,
                                 uint32_t lag, struct place place)
{
    struct finding finding = lag_warning(arena, report, held, FAR_BEHIND, lag);
    finding.place = place;
    return finding;
}

struct finding advice_backend_held(struct arena *arena, const struct report *report, const struct held_back *held,
                                   uint32_t lag, struct place place)
{
    struct finding finding = lag_warning(arena, report, held, BACKEND_HELD, lag);
    finding.place = place;
    return finding;
}

struct finding advice_backend_holds(struct arena *arena, const struct report *report, const char *backend,
                                    held_back_list held_back)
{
    string_list names = {0};
    LIST_EACH(const struct held_back, held, held_back) {
        const struct package *package = problem_package(report->problem, held->package);
        LIST_PUSH(arena, names) = arena_printf(arena, "%s at %s (not %s)", package->name,
                                               package_version(package, report->solution->state[held->package]),
                                               allowed_version(report, package));
    }

    return (struct finding){
        .id = arena_printf(arena, BACKEND_HOLDS "%s", backend),
        .level = FINDING_WARNING,
        .message = arena_printf(arena, "The bounds of %s keep %s.", backend,
                                text_join_some(arena, names, NAMED_PACKAGES, NAMED_PACKAGES)),
    };
}
