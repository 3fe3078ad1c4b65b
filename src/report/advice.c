#include "gpucompat/report/advice.h"
#include "gpucompat/report/words.h"
#include <string.h>

/* The most node names that a sentence spells out. */
enum {
    NAMED_NODES = 20
};

#define NOT_DEFAULT "not-default:"
#define INSTALLER_DIFFERS "pkg-differs:"

/* NULL if there is nothing to say. */
static const char *escape_words(struct arena *arena, struct escape escape)
{
    const char *name = escape.package, *version = escape.version;
    const char *is_free = escape.fixed ? "is free of it" : "is not known to have it";
    switch (escape.kind) {
    case ESCAPE_NOT_SOUGHT:
        return escape.fixed ? arena_printf(arena, "Fixed in %s.", escape.fixed) : NULL;
    case ESCAPE_UNLISTED:
        return escape.fixed ? arena_printf(arena, "Fixed in %s, which this registry does not have.", escape.fixed)
                            : NULL;
    case ESCAPE_RESOLVES:
        return arena_printf(arena, "%s %s %s, and resolves with this project.", name, version, is_free);
    case ESCAPE_NEEDS_BOUND:
        return arena_printf(arena, "%s %s %s, and resolves once %s admits it.", name, version, is_free,
                            words_place(arena, escape.bound));
    default:
        return arena_printf(arena, "%s %s %s, but does not resolve with this project: see gpucompat why-not %s@%s.",
                            name, version, is_free, name, version);
    }
}

const char *advice_with_escape(struct arena *arena, struct escape escape, const char *advice)
{
    const char *words = escape_words(arena, escape);
    if (words && advice)
        return arena_printf(arena, "%s Otherwise: %s", words, advice);
    return words ? words : advice;
}

static struct finding warning_because(struct arena *arena, struct finding finding, const struct reason *why)
{
    finding.level = FINDING_WARNING;
    if (why) {
        finding.message = arena_printf(arena, "%s %s", finding.message, why->why);
        finding.source = why->source;
    }
    return finding;
}

struct finding advice_not_default(struct arena *arena, const struct package *component, uint32_t release,
                                  string_list nodes, const struct reason *why)
{
    const char *name = component->part->name;
    const char *where = nodes.count > 1 ? nodes_label(arena, nodes) : component->part->holder;
    const struct finding finding = {
        .id = arena_printf(arena, NOT_DEFAULT "%s", name),
        .message = arena_printf(arena, "The default %s on %s is %s, which does not work here.", name, where,
                                package_version(component, component->locked)),
        .advice = arena_printf(arena, "Use the %s %s that is installed: load its module, or put it first on PATH.",
                               name, package_version(component, release)),
    };
    return warning_because(arena, finding, why);
}

static const char *installer_advice(struct arena *arena, const struct package *package, const char *wanted,
                                    const struct fix *fix)
{
    if (!fix)
        return arena_printf(arena, "Ask for it by its number: add %s@%s.", package->name, wanted);
    if (!fix->changes.count && package->traits->update)
        return arena_printf(arena, "Run %s.", package->traits->update);

    LIST_EACH(const struct change, change, fix->changes)
        if (strcmp(change->package, package->name) == 0)
            return arena_printf(arena, "Put %s = \"%s\" under %s, or see gpucompat fix.", package->name, change->after,
                                package->traits->bounds_section);
    return "See gpucompat fix.";
}

struct finding advice_installer_differs(struct arena *arena, const struct package *package, uint32_t picked,
                                        uint32_t wanted, const struct fix *fix, const struct reason *why)
{
    const char *version = package_version(package, wanted);
    const struct finding finding = {
        .id = arena_printf(arena, INSTALLER_DIFFERS "%s", package->name),
        .message = arena_printf(arena, "%s knows nothing of the machine, and would take %s %s instead of %s.",
                                package->traits->installer, package->name, package_version(package, picked), version),
        .advice = installer_advice(arena, package, version, fix),
    };
    return warning_because(arena, finding, why);
}

bool advice_is_about_installing(const struct finding *finding)
{
    return text_starts_with(finding->id, INSTALLER_DIFFERS) || text_starts_with(finding->id, NOT_DEFAULT);
}

struct finding advice_nodes(struct arena *arena, const struct report *report)
{
    string_list named = report->blocking_nodes;
    const uint32_t unnamed = named.count > NAMED_NODES ? named.count - NAMED_NODES : 0;
    named.count -= unnamed;

    const char *message = "Each node alone has a solution, but no one set of packages suits all those named above.";
    if (named.count)
        message = arena_printf(arena, "%u of %u nodes cannot run this project: %s%s.", report->blocking_nodes.count,
                               report->machines.count, text_join(arena, named, ", ", ", "),
                               unnamed ? arena_printf(arena, " and %u more", unnamed) : "");
    return (struct finding){.id = "nodes", .level = FINDING_ERROR, .message = message};
}

struct finding advice_floor(struct arena *arena, const struct package *package, const struct fact *requirement,
                            uint32_t floor, uint32_t lowest)
{
    const struct version_scheme *scheme = package_scheme(package);
    return (struct finding){
        .id = arena_printf(arena, "floor:%s", package->name),
        .level = FINDING_ERROR,
        .message = arena_printf(arena, "%s = \"%s\" starts at %s, which cannot be installed with the rest.",
                                package->name, fact_bound(requirement, 0), package_version(package, floor)),
        .advice =
            arena_printf(arena, "Raise the floor to %s, the oldest that can. For the reason: gpucompat why-not %s@%s",
                         scheme->bound_admitting(arena, package, lowest), package->name,
                         scheme->bound_admitting(arena, package, floor)),
        .place = requirement->place,
    };
}

struct finding advice_stale_lock(struct arena *arena, const struct package_traits *traits, const char *file,
                                 string_list unlocked, const struct fix *alternative)
{
    const char *message = "The locked versions do not work, but others do.";
    if (unlocked.count)
        message = arena_printf(arena, "It lacks %s, and other locked versions have to move to make room.",
                               text_join(arena, unlocked, ", ", " and "));

    struct text advice = {.arena = arena};
    text_printf(&advice, "Run %s, or gpucompat resolve --write.", words_update(arena, traits));
    if (alternative)
        text_printf(&advice, " Or keep the versions: %s.", words_fix(arena, alternative));

    return (struct finding){.id = FINDING_STALE_LOCK,
                            .level = FINDING_ERROR,
                            .place.file = file,
                            .message = message,
                            .advice = advice.data};
}

struct finding advice_untested(struct arena *arena, enum backend backend, struct place place)
{
    return (struct finding){
        .id = "backend-untested",
        .level = FINDING_ERROR,
        .place = place,
        .message = arena_printf(arena, "An %s GPU must pass the kernels that the project needs, and none did.",
                                backend_names[backend].brand)};
}

struct omission advice_no_kernel_ran(struct arena *arena, const struct smoke_result *skipped)
{
    const struct device *device = skipped->device;
    const char *name = device->label ? device->label : device_title(arena, device);
    return (struct omission){.what = name,
                             .why = arena_printf(arena, "No kernel ran on %s: %s.", name, skipped->detail)};
}

const char *words_subject(struct arena *arena, struct check_subject subject)
{
    if (subject.lock_file)
        return arena_printf(arena, "the versions in %s", subject.lock_file);
    if (subject.oldest)
        return subject.for_tests ? "the oldest versions allowed, with the tests" : "the oldest versions allowed";
    if (!subject.installer)
        return "the project with the default toolchain";
    if (subject.for_tests)
        return arena_printf(arena, "what %s would install for the tests", subject.installer);
    if (subject.backend)
        return arena_printf(arena, "what %s would install with %s", subject.installer, subject.backend);
    return arena_printf(arena, "what %s would install", subject.installer);
}

const char *words_subject_with_tests(struct arena *arena, const char *subject)
{
    return arena_printf(arena, "%s, and the environment of the tests", subject);
}

const char *words_cell_success(struct arena *arena, const struct report *report, package_id id, bool lacks_gpu)
{
    if (id == NO_ID)
        return "resolves";

    const struct package *package = problem_package(report->problem, id);
    const uint32_t release = report->solution->state[id];

    struct text words = {.arena = arena};
    text_add(&words, words_release(arena, package, release));
    if (release != package_newest(package))
        text_printf(&words, " (newest %s)", package_version(package, package_newest(package)));
    if (lacks_gpu)
        text_add(&words, "; no such GPU there");

    const char *differs = arena_printf(arena, INSTALLER_DIFFERS "%s", package->name);
    LIST_EACH(const struct finding, finding, report->findings)
        if (strcmp(finding->id, differs) == 0)
            text_printf(&words, "; %s would take one that does not work there", package->traits->installer);
    return words.data;
}
