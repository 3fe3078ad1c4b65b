#include "gpucompat/model/numbered.h"
#include <string.h>

static const struct triple *numbers_of(const struct package *package)
{
    return package->keys;
}

static uint32_t range_count(struct bound bound)
{
    return (uint32_t)(bound.parsed_size / sizeof(struct range));
}

struct bound numbered_bound(const char *text, range_list ranges)
{
    return (struct bound){
        .text = text, .parsed = ranges.items, .parsed_size = (uint32_t)(ranges.count * sizeof(struct range))};
}

range_list numbered_ranges(struct arena *arena, struct bound bound)
{
    return (range_list){.items = arena_copy(arena, bound.parsed, bound.parsed_size), .count = range_count(bound)};
}

bool bound_is_one_version(struct bound bound)
{
    struct version version;
    return version_parse(bound.text, &version) && !*version.suffix;
}

bool bound_names_prerelease(struct bound bound)
{
    return version_is_prerelease(bound.text);
}

uint32_t bound_exact_prerelease(const struct package *package, struct bound bound)
{
    if (!bound_names_prerelease(bound))
        return NO_ID;
    return package_find_release(package, bound.text + strspn(bound.text, "= v"));
}

/* Binary search: how many numbers are below `limit` or, with `or_equal`, not above it. */
static uint32_t count_up_to(const struct triple *numbers, uint32_t count, struct triple limit, bool or_equal)
{
    uint32_t low = 0, high = count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        const int order = triple_compare(numbers[middle], limit);
        if (order < 0 || (order == 0 && or_equal))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void numbers_select(const struct triple *numbers, uint32_t count, struct range range, set_word *set)
{
    set_add_span(set, count_up_to(numbers, count, range.low, false), count_up_to(numbers, count, range.high, true));
}

struct triple package_number(const struct package *package, uint32_t release)
{
    if (package_scheme(package) == &numbered_scheme)
        return numbers_of(package)[release];

    const char *text = package_version(package, release);
    struct triple number;
    triple_read(&text, &number);
    return number;
}

set_word *package_select(struct arena *arena, const struct package *package, range_list ranges)
{
    if (package_scheme(package) == &numbered_scheme)
        return package_admitted(arena, package, numbered_bound("", ranges));

    set_word *set = package_empty_set(arena, package);
    for (uint32_t release = 0; release < package->count; release++)
        if (ranges_admit(ranges, package_number(package, release)))
            set_add(set, release);
    return set;
}

static int compare(const char *a, const char *b)
{
    struct version left, right;
    if (!version_parse(a, &left) || !version_parse(b, &right))
        return 0;
    return version_compare(&left, &right);
}

static const void *make_keys(struct arena *arena, string_list versions)
{
    struct triple *numbers = ARENA_NEW(arena, struct triple, versions.count);
    for (uint32_t i = 0; i < versions.count; i++) {
        struct version version;
        version_parse(versions.items[i], &version);
        numbers[i] = version.number;
    }
    return numbers;
}

static bool same_version(const struct package *package, uint32_t a, uint32_t b)
{
    return triple_compare(numbers_of(package)[a], numbers_of(package)[b]) == 0;
}

static bool same_series(const struct package *package, uint32_t a, uint32_t b)
{
    return triple_same_series(numbers_of(package)[a], numbers_of(package)[b]);
}

/* Major, then minor, then patch numbers. */
static struct distance distance(const struct package *package, uint32_t from, uint32_t to)
{
    struct distance distance;
    for (size_t i = 0; i < COUNT_OF(distance.part); i++)
        distance.part[i] = (int64_t)numbers_of(package)[to].part[i] - numbers_of(package)[from].part[i];
    return distance;
}

static bool parse_bound(struct arena *arena, const char *text, struct bound *out, struct error *err)
{
    range_list ranges;
    if (!spec_parse(arena, *text ? text : "*", &ranges, err))
        return false;

    *out = numbered_bound(text, ranges);
    return true;
}

static void select_releases(const struct package *package, struct bound bound, set_word *set)
{
    const struct range *ranges = bound.parsed;
    for (uint32_t i = 0; i < range_count(bound); i++)
        numbers_select(numbers_of(package), package->count, ranges[i], set);
}

static const char *bound_admitting(struct arena *arena, const struct package *package, uint32_t release)
{
    return triple_text(arena, numbers_of(package)[release]);
}

static uint32_t count_below(const struct package *package, struct bound bound)
{
    const struct range *ranges = bound.parsed;
    return range_count(bound) ? count_up_to(numbers_of(package), package->count, ranges[0].low, false) : 0;
}

static bool admits_later(const struct package *package, struct bound bound)
{
    const struct range *ranges = bound.parsed;
    for (uint32_t i = 0; i < range_count(bound); i++)
        if (count_up_to(numbers_of(package), package->count, ranges[i].low, false) == package->count)
            return true;
    return false;
}

const struct version_scheme numbered_scheme = {
    .compare = compare,
    .make_keys = make_keys,
    .same_version = same_version,
    .same_series = same_series,
    .distance = distance,
    .parse_bound = parse_bound,
    .select = select_releases,
    .bound_admitting = bound_admitting,
    .count_below = count_below,
    .admits_later = admits_later,
};

const struct package_traits plain_traits = {.scheme = &numbered_scheme};
