#include "gpucompat/report/words.h"
#include <ctype.h>
#include <string.h>

/* More versions than this after a fix would bury the ones that matter. */
enum {
    OUTCOME_LIMIT = 4
};

/* "5" for 5.0.2, "0.6" for 0.6.1. */
static const char *series_of(struct arena *arena, const char *text)
{
    struct version version;
    version_parse(text, &version);
    const uint32_t *part = version.number.part;
    if (part[0])
        return arena_printf(arena, "%u", part[0]);
    return part[1] ? arena_printf(arena, "0.%u", part[1]) : text;
}

static const char *narrowing_words(struct arena *arena, const struct change *change)
{
    const struct package_traits *traits = change->traits;
    if (!traits->is_managed)
        return arena_printf(arena, "require %s \"%s\" in %s", change->package, change->after, change->place.file);

    const char *verb = "set";
    if (!change->is_listed)
        verb = arena_printf(arena, "add %s to %s and set", change->package, traits->needs_section);
    return arena_printf(arena, "%s %s = \"%s\" under %s in %s, so that %s takes %s", verb, change->package,
                        change->after, traits->bounds_section, change->place.file, traits->installer, change->version);
}

static const char *words_change(struct arena *arena, const struct change *change)
{
    const char *place = change->place.file ? words_place(arena, change->place) : "";
    switch (change->kind) {
    case CHANGE_LANGUAGE:
        return arena_printf(arena, "use %s %s", change->traits->language, change->version);
    case CHANGE_MACHINE:
        if (change->is_installed)
            return arena_printf(arena, "use the %s %s that is installed on %s, instead of %s", change->package,
                                change->version, change->nodes, change->before);
        return arena_printf(arena, "install %s %s%s on %s%s%s", change->package, change->version,
                            change->onwards ? " or later" : "", change->nodes, change->before ? ", instead of " : "",
                            change->before ? change->before : "");
    case CHANGE_SETTING:
        return arena_printf(arena, "use CUDA toolkit %s: set version = \"%s\" under [%s] in %s%s", change->version,
                            change->version, change->package, place,
                            change->is_listed ? "" : ", with that package in the project's [extras]");
    case CHANGE_NARROW:
        return narrowing_words(arena, change);
    case CHANGE_VERSION: {
        const bool is_older = version_is_older(change->version, change->before);
        return arena_printf(arena, "%s %s %s %s: set version = \"%s\" in %s", is_older ? "keep" : "raise",
                            change->package, is_older ? "at" : "to", series_of(arena, change->version), change->version,
                            place);
    }
    case CHANGE_FREE:
        return arena_printf(arena, "use the registered %s %s instead of %s", change->package, change->version,
                            change->before);
    case CHANGE_BOUND:
        return arena_printf(arena, "%s %s = \"%s\" to \"%s\" in %s", change->drops_old_bound ? "move" : "widen",
                            change->package, change->before, change->after, place);
    case CHANGE_UNPIN:
        return arena_printf(arena, "unpin %s (%s)", change->package, place);
    default:
        return arena_printf(arena, "%s %s (its bound is \"%s\")", change->package,
                            change->version ? change->version : "in a newer release", change->before);
    }
}

static const char *capitalised(struct arena *arena, const char *text)
{
    char *copy = arena_strdup(arena, text);
    *copy = (char)toupper((unsigned char)*copy);
    return copy;
}

/* One phrase names everything that is dropped from a file. The first such change gets it, and the others NULL. */
static const char *drop_words(struct arena *arena, change_list changes, const struct change *first)
{
    string_list names = {0};
    LIST_EACH(const struct change, change, changes) {
        if (change->kind != CHANGE_DROP || strcmp(change->place.file, first->place.file) != 0)
            continue;
        if (change < first)
            return NULL;
        LIST_PUSH(arena, names) = change->package;
    }
    return arena_printf(arena, "drop the dependenc%s on %s from %s", names.count > 1 ? "ies" : "y",
                        text_join(arena, names, ", ", " and "), first->place.file);
}

const char *words_fix(struct arena *arena, const struct fix *fix)
{
    string_list parts = {0};
    const char *owner = "";
    LIST_EACH(const struct change, change, fix->changes) {
        const char *words =
            change->kind == CHANGE_DROP ? drop_words(arena, fix->changes, change) : words_change(arena, change);
        if (!words)
            continue;

        if (change->kind == CHANGE_UPSTREAM && strcmp(change->owner, owner) != 0) {
            owner = change->owner;
            words = arena_printf(arena, "%s %s would have to accept %s", owner, change->owner_version, words);
        }
        LIST_PUSH(arena, parts) = words;
    }

    if (fix->kind == FIX_UPSTREAM)
        return arena_printf(arena, "Upstream: %s", text_join(arena, parts, ", ", " and "));
    return capitalised(arena, text_join(arena, parts, ", ", ", and "));
}

const char *words_outcome(struct arena *arena, const struct fix *fix)
{
    string_list versions = {0};
    LIST_EACH(const struct outcome, outcome, fix->outcomes) {
        const bool poor = outcome->ancient || outcome->defect;
        const bool has_room = versions.count < (outcome->involved ? OUTCOME_LIMIT : 1);
        if (!poor && !(outcome->is_news && has_room))
            continue;

        const char *remark = "";
        if (outcome->defect)
            remark = arena_printf(arena, " (has the known defect %s)", outcome->defect);
        else if (outcome->ancient)
            remark = arena_printf(arena, " (ancient: the newest is %s)", outcome->newest);
        LIST_PUSH(arena, versions) = arena_printf(arena, "%s %s%s", outcome->name, outcome->version, remark);
    }

    struct text words = {.arena = arena};
    if (versions.count)
        text_add(&words, text_join(arena, versions, ", ", ", "));
    else
        text_add(&words, fix->outcomes.count ? "no other version changes" : "nothing left to install");
    if (fix->warning)
        text_printf(&words, "; with the finding %s", fix->warning);
    if (fix->weakens)
        text_add(&words, "; only if the project can do without what it asked for");
    return words.data;
}

const char *words_dead_end(struct arena *arena, const struct change *change)
{
    switch (change->kind) {
    case CHANGE_LANGUAGE:
        return arena_printf(arena, "another %s", change->traits->language);
    case CHANGE_UNPIN:
        return arena_printf(arena, "unpinning %s", change->package);
    case CHANGE_UPSTREAM:
        return arena_printf(arena, "%s %s accepting a newer %s", change->owner, change->owner_version, change->package);
    default:
        return arena_printf(arena, "widening %s = \"%s\" in %s", change->package, change->before,
                            words_place(arena, change->place));
    }
}
