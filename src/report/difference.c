#include "gpucompat/report/words.h"

static const char *bound_words(struct arena *arena, const char *bound)
{
    if (!bound)
        return "no dependency";
    return *bound ? arena_printf(arena, "\"%s\"", bound) : "any version";
}

const char *words_difference(struct arena *arena, const struct difference *difference)
{
    switch (difference->responsible) {
    case BY_NEW_RELEASE:
        return "a new release";
    case BY_YANK:
        return arena_printf(arena, "%s was yanked", difference->before);
    case BY_WITHDRAWAL:
        return arena_printf(arena, "%s is no longer in the registry", difference->before);
    case BY_EDITED_BOUND:
        return arena_printf(arena, "the bound of %s %s on %s was edited from %s to %s", difference->owner,
                            difference->owner_version, difference->target, bound_words(arena, difference->bound_before),
                            bound_words(arena, difference->bound_after));
    case BY_NEIGHBOUR:
        return arena_printf(arena, "%s%s %s %s %s (%s)", difference->owner_is_new ? "the new release " : "",
                            difference->owner, difference->owner_version,
                            difference->fell || !difference->before ? "asks for" : "asked for", difference->target,
                            bound_words(arena, difference->bound_after));
    default:
        return NULL;
    }
}

static const char *sign_of(const struct difference *difference)
{
    if (difference->before && difference->after)
        return difference->fell ? "v" : "^";
    return difference->fell || !difference->after ? "-" : "+";
}

void differences_show(struct page *page, difference_list differences, bool with_reasons)
{
    LIST_EACH(const struct difference, difference, differences) {
        const bool both = difference->before && difference->after, worse = difference->fell || !difference->after;
        page_add(page, worse ? STYLE_WARNING : STYLE_GOOD, "  %s ", sign_of(difference));
        page_hang(page, "      ");
        page_add(page, difference->direct ? STYLE_STRONG : STYLE_PLAIN, "%s", difference->name);
        page_add(page, STYLE_PLAIN, " %s%s%s", difference->before ? difference->before : "", both ? " → " : "",
                 difference->after ? difference->after : "");

        const char *reason = with_reasons ? words_difference(page->arena, difference) : NULL;
        if (reason)
            page_add(page, STYLE_PLAIN, ": %s", reason);
        page_end(page);
    }
}

void differences_json(struct arena *arena, cJSON *root, difference_list differences)
{
    cJSON *list = json_list(root, "differences");
    LIST_EACH(const struct difference, difference, differences) {
        cJSON *entry = json_append(list);
        json_add_string(entry, "name", difference->name);
        json_add_string(entry, "from", difference->before);
        json_add_string(entry, "to", difference->after);
        cJSON_AddBoolToObject(entry, "direct", difference->direct);
        json_add_string(entry, "reason", words_difference(arena, difference));
    }
}

static const char *comparison_words(const struct report *before, const struct report *after,
                                    difference_list differences)
{
    if (!before->solution && !after->solution)
        return "It resolves with neither snapshot.";
    if (!before->solution)
        return "It did not resolve before, and does now, with what the earlier snapshot lacked:";
    if (!after->solution)
        return "It resolved before, and does not now. What has gone or changed:";
    if (!differences.count)
        return "It resolves to the same versions with both snapshots.";
    return "It resolves with both snapshots. What changed:";
}

void snapshots_show(struct page *page, const struct report *before, const struct report *after,
                    difference_list differences, bool verbose)
{
    heading_show(page, after);
    LIST_EACH(const struct index_registry, registry, before->registries) {
        page_add(page, STYLE_STRONG, "Compared with: ");
        page_line(page, STYLE_PLAIN, "%s (%s)", registry->name, registry->source.path);
    }

    page_gap(page);
    page_line(page, STYLE_STRONG, "%s", comparison_words(before, after, differences));
    differences_show(page, differences, true);
    conflicts_show(page, after, verbose);
    fixes_show(page, after);
}
