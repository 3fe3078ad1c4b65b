/* Pkg hashes its own printout of each [compat] entry, in which a bound keeps its length: 1 is not 1.0. So this file
 * has ranges of such bounds, and follows Pkg's Versions.jl in how they are merged and printed. */
#include "gpucompat/ecosystem/julia/project_hash.h"
#include "gpucompat/base/text.h"
#include "gpucompat/ecosystem/julia/sha1.h"
#include "gpucompat/ecosystem/julia/stdlibs.h"
#include <string.h>

/* Pkg's VersionBound. The numbers beyond `length` are zero, and length 0 is "*". */
struct range_end {
    struct triple number;
    uint32_t length;
};

/* Pkg's VersionRange. */
struct span {
    struct range_end low, high;
};

typedef LIST(struct span) span_list;

/* Compares the first `limit` numbers, as far as both bounds have them. */
static int compare_shared(struct range_end a, struct range_end b, uint32_t limit)
{
    for (uint32_t i = 0; i < a.length && i < b.length && i < limit; i++)
        if (a.number.part[i] != b.number.part[i])
            return a.number.part[i] < b.number.part[i] ? -1 : 1;
    return 0;
}

static int compare_lows(struct range_end a, struct range_end b)
{
    const int order = compare_shared(a, b, 3);
    return order ? order : (int)a.length - (int)b.length;
}

static int compare_highs(struct range_end a, struct range_end b)
{
    const int order = compare_shared(a, b, 3);
    return order ? order : (int)b.length - (int)a.length;
}

static int compare_spans(const void *left, const void *right)
{
    const struct span *a = left, *b = right;
    const int order = compare_lows(a->low, b->low);
    return order ? order : compare_highs(a->high, b->high);
}

/* If both ends have the same numbers, Pkg takes the upper one for both: 1.2.0 - 1.2 becomes 1.2. */
static struct span span_between(struct range_end low, struct range_end high)
{
    return (struct span){.low = triple_compare(low.number, high.number) ? low : high, .high = high};
}

/* Does a range that starts at `low` overlap or directly follow one that ends at `high`? */
static bool touches(struct range_end high, struct range_end low)
{
    if (compare_shared(high, low, 3) >= 0)
        return true;

    const uint32_t last = high.length - 1;
    return high.length == low.length && compare_shared(high, low, last) == 0 &&
           high.number.part[last] + 1 == low.number.part[last];
}

/* Sorts the ranges, drops the empty ones and joins those that touch. */
static span_list merge_spans(struct arena *arena, span_list spans)
{
    span_list result = {0};
    LIST_SORT(spans, compare_spans);
    LIST_EACH(const struct span, span, spans) {
        struct span *last = result.count ? &result.items[result.count - 1] : NULL;
        if (compare_shared(span->low, span->high, 3) > 0)
            continue;
        if (!last || !touches(last->high, span->low))
            LIST_PUSH(arena, result) = *span;
        else if (compare_highs(last->high, span->high) < 0)
            last->high = span->high;
    }

    LIST_EACH(struct span, span, result)
        *span = span_between(span->low, span->high);
    return result;
}

/* Only the lower end of a hyphen range keeps the length that it was written with. */
static uint32_t low_length(const char *item)
{
    struct triple ignored;
    item += strcspn(item, "0123456789");
    return strchr(item, '-') ? triple_read(&item, &ignored) : 3;
}

/* A range holds UINT32_MAX for each number that its upper end leaves open. */
static struct range_end high_end(struct triple number)
{
    struct range_end high = {0};
    while (high.length < 3 && number.part[high.length] != UINT32_MAX) {
        high.number.part[high.length] = number.part[high.length];
        high.length++;
    }
    return high;
}

static span_list spans_of(struct arena *arena, const struct compat *compat)
{
    span_list spans = {0};
    if (!compat || !compat->text) {
        LIST_PUSH(arena, spans) = (struct span){0};
        return spans;
    }

    const string_list items = text_split(arena, compat->text, ',');
    for (uint32_t i = 0; i < items.count; i++) {
        const struct range range = compat->ranges.items[i];
        const struct range_end low = {range.low, low_length(items.items[i])};
        LIST_PUSH(arena, spans) = span_between(low, high_end(range.high));
    }
    return merge_spans(arena, spans);
}

static span_list intersect_spans(struct arena *arena, span_list left, span_list right)
{
    span_list spans = {0};
    LIST_EACH(const struct span, a, left) {
        LIST_EACH(const struct span, b, right) {
            const struct range_end low = compare_lows(a->low, b->low) < 0 ? b->low : a->low;
            const struct range_end high = compare_highs(a->high, b->high) < 0 ? a->high : b->high;
            LIST_PUSH(arena, spans) = span_between(low, high);
        }
    }
    return merge_spans(arena, spans);
}

static void print_bound(struct text *text, struct range_end bound)
{
    for (uint32_t i = 0; i < bound.length; i++)
        text_printf(text, "%s%u", i ? "." : "", bound.number.part[i]);
    if (!bound.length)
        text_add(text, "*");
}

static const char *spans_text(struct arena *arena, span_list spans, struct triple julia)
{
    if (!spans.count)
        return "∅";

    struct text text = {.arena = arena};
    LIST_EACH(const struct span, span, spans) {
        if (span != spans.items)
            text_add(&text, ", ");

        /* A range with no upper end has all three numbers of its lower end printed. */
        struct range_end low = span->low;
        if (low.length && !span->high.length)
            low.length = 3;
        print_bound(&text, low);

        if (compare_lows(span->low, span->high) != 0) {
            text_add(&text, julia_at_least(julia, 11, 0) ? " - " : "-");
            print_bound(&text, span->high);
        }
    }
    return spans.count > 1 ? arena_printf(arena, "[%s]", text.data) : text.data;
}

struct line {
    const char *name, *value;
};

typedef LIST(struct line) line_list;

static int compare_lines(const void *left, const void *right)
{
    return strcmp(((const struct line *)left)->name, ((const struct line *)right)->name);
}

/* Adds a group of lines in order of name, each name once. */
static void add_lines(struct text *text, line_list lines)
{
    LIST_SORT(lines, compare_lines);
    LIST_EACH(const struct line, line, lines)
        if (line == lines.items || compare_lines(line - 1, line) != 0)
            text_printf(text, "%s=%s\n", line->name, line->value);
}

static line_list dependency_lines(struct arena *arena, const struct julia_environment *environment,
                                  enum dependency_kind kind)
{
    line_list lines = {0};
    LIST_EACH(const struct julia_project, project, environment->projects)
        LIST_EACH(const struct dependency, dependency, project->dependencies)
            if (dependency->kind == kind)
                LIST_PUSH(arena, lines) = (struct line){dependency->name, uuid_text(arena, dependency->uuid)};
    return lines;
}

/* Pkg's project_resolve_hash, up to 1.11. */
static void describe_project(struct text *text, const struct julia_environment *environment, struct triple julia)
{
    struct arena *arena = text->arena;
    const struct julia_project *project = environment->projects.items;
    const struct node *section = node_get(project->document, "compat");
    line_list bounds = {0};
    NODE_EACH(entry, section) {
        const struct compat *compat =
            strcmp(entry->key, "julia") == 0 ? &project->julia : &project_dependency(project, entry->key)->compat;
        LIST_PUSH(arena, bounds) = (struct line){entry->key, spans_text(arena, spans_of(arena, compat), julia)};
    }

    add_lines(text, dependency_lines(arena, environment, DEPENDENCY_STRONG));
    add_lines(text, bounds);
}

static span_list workspace_spans(struct arena *arena, const struct julia_environment *environment, const char *name)
{
    span_list spans = spans_of(arena, NULL);
    LIST_EACH(const struct julia_project, project, environment->projects) {
        const struct dependency *dependency = project_dependency(project, name);
        spans = intersect_spans(arena, spans, spans_of(arena, dependency ? &dependency->compat : NULL));
    }
    return spans;
}

/* Pkg's workspace_resolve_hash, from 1.12. */
static void describe_workspace(struct text *text, const struct julia_environment *environment, struct triple julia)
{
    struct arena *arena = text->arena;
    line_list strong = dependency_lines(arena, environment, DEPENDENCY_STRONG);
    LIST_EACH(const struct julia_project, project, environment->projects)
        if (project->name)
            LIST_PUSH(arena, strong) = (struct line){project->name, uuid_text(arena, project->uuid)};

    const line_list groups[] = {strong, dependency_lines(arena, environment, DEPENDENCY_WEAK)};
    line_list bounds = {0};
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        add_lines(text, groups[i]);
        text_add(text, "\n");
        LIST_EACH(const struct line, line, groups[i])
            LIST_PUSH(arena, bounds) =
                (struct line){line->name, spans_text(arena, workspace_spans(arena, environment, line->name), julia)};
    }
    add_lines(text, bounds);
}

const char *project_hash(struct arena *arena, const struct julia_environment *environment, struct triple julia)
{
    if (!environment->projects.count || !julia_at_least(julia, 8, 0))
        return NULL;

    struct text text = {.arena = arena};
    if (julia_at_least(julia, 12, 0))
        describe_workspace(&text, environment, julia);
    else
        describe_project(&text, environment, julia);

    uint8_t hash[SHA1_SIZE];
    sha1("", 0, text_string(&text), text.length, hash);
    return hex_text(arena, hash, sizeof hash);
}
