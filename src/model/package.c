#include "gpucompat/model/package.h"
#include "gpucompat/base/text.h"
#include <stdlib.h>
#include <string.h>

bool id_listed(id_list ids, uint32_t id)
{
    LIST_EACH(const uint32_t, listed, ids)
        if (*listed == id)
            return true;
    return false;
}

void package_set_texts(struct arena *arena, struct package *package, string_list texts, bool may_be_absent)
{
    uint32_t *starts = ARENA_NEW(arena, uint32_t, texts.count);
    struct text joined = {.arena = arena};
    for (uint32_t i = 0; i < texts.count; i++) {
        starts[i] = (uint32_t)joined.length;
        text_append(&joined, texts.items[i], strlen(texts.items[i]) + 1);
    }
    package->count = texts.count;
    package->texts = text_string(&joined);
    package->text_starts = starts;

    set_word *available = package_every_release(arena, package);
    if (may_be_absent)
        set_add(available, package->count);
    package->available = available;
}

static int compare_versions(const void *left, const void *right, void *package)
{
    return package_scheme(package)->compare(*(const char *const *)left, *(const char *const *)right);
}

void package_set_versions(struct arena *arena, struct package *package, string_list versions, bool may_be_absent)
{
    versions.items = arena_copy(arena, versions.items, versions.count * sizeof *versions.items);
    qsort_r(versions.items, versions.count, sizeof *versions.items, compare_versions, package);

    const struct version_scheme *scheme = package_scheme(package);
    package_set_texts(arena, package, versions, may_be_absent);
    package->keys = scheme->make_keys ? scheme->make_keys(arena, versions) : NULL;
}

uint32_t package_find_release(const struct package *package, const char *version)
{
    for (uint32_t end = package->count; end > 0; end--)
        if (strcmp(package_version(package, end - 1), version) == 0)
            return end - 1;
    return NO_ID;
}

bool package_same_version(const struct package *package, uint32_t a, uint32_t b)
{
    return a < package->count && b < package->count && package_scheme(package)->same_version(package, a, b);
}

set_word *package_empty_set(struct arena *arena, const struct package *package)
{
    return ARENA_NEW(arena, set_word, set_words(package->count));
}

set_word *package_only(struct arena *arena, const struct package *package, uint32_t state)
{
    set_word *set = package_empty_set(arena, package);
    set_add(set, state);
    return set;
}

set_word *package_every_release(struct arena *arena, const struct package *package)
{
    set_word *set = package_empty_set(arena, package);
    set_add_span(set, 0, package->count);
    return set;
}

set_word *package_admitted(struct arena *arena, const struct package *package, struct bound bound)
{
    set_word *set = package_empty_set(arena, package);
    package_scheme(package)->select(package, bound, set);
    return set;
}

uint32_t package_series_between(const struct package *package, uint32_t low, uint32_t high)
{
    uint32_t series = 0;
    for (uint32_t i = low; i < high; i++)
        if (!package_scheme(package)->same_series(package, i, i + 1))
            series++;
    return series;
}

bool package_is_binary(const struct package *package)
{
    return package->traits->binary_suffix && text_ends_with(package->name, package->traits->binary_suffix);
}
