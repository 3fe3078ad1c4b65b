/* Targets that call a parser directly, and check a property of its result. */
#include "fuzz.h"
#include "gpucompat/base/splice.h"
#include "gpucompat/base/text.h"
#include "gpucompat/ecosystem/julia/range.h"
#include "gpucompat/ecosystem/julia/registry.h"
#include <string.h>

static void require_same_ends(range_list a, range_list b)
{
    LIST_EACH(const struct range, range, a)
        require(ranges_admit(a, range->low) == ranges_admit(b, range->low) &&
                    ranges_admit(a, range->high) == ranges_admit(b, range->high),
                "a written compat entry admits what its ranges do");
}

static void require_round_trip(struct arena *arena, range_list ranges)
{
    const char *written = compat_text(arena, ranges);
    range_list again;
    struct error err;
    if (!written)
        return;
    require(compat_parse(arena, written, &again, &err), "a written compat entry can be read");
    require_same_ends(ranges, again);
    require_same_ends(again, ranges);
}

void fuzz_ranges(struct arena *arena, struct input input)
{
    range_list ranges;
    struct range range;
    struct error err;
    if (compat_parse(arena, input.text, &ranges, &err))
        require_round_trip(arena, ranges);
    if (spec_parse(arena, input.text, &ranges, &err))
        require_round_trip(arena, ranges);
    if (registry_range_parse(input.text, input.size, &range))
        require(registry_ranges(arena, input.text).count == 1, "the index reads a range again");
}

void fuzz_versions(struct arena *arena, struct input input)
{
    const string_list words = text_split(arena, input.text, ' ');
    struct version v[3];
    for (uint32_t i = 0; i < COUNT_OF(v); i++)
        if (i == words.count || !version_parse(words.items[i], &v[i]))
            return;
    const int ab = version_compare(&v[0], &v[1]), ba = version_compare(&v[1], &v[0]);
    require((ab < 0) == (ba > 0) && (ab == 0) == (ba == 0), "the order is antisymmetric");
    require(ab > 0 || version_compare(&v[1], &v[2]) > 0 || version_compare(&v[0], &v[2]) <= 0,
            "the order is transitive");
}

static void require_exact(struct arena *arena, const char *edited, const struct node *root, struct node_change change)
{
    struct error err;
    const struct node *new = toml_parse(arena, "edited", edited, strlen(edited), &err);
    require(new &&node_differs_only_by(root, new, change), "a splice changes just its key");
}

/* Adds to each section, and replaces and removes each of its strings, as `fix` may. */
void fuzz_splice(struct arena *arena, struct input input)
{
    struct error err;
    const char *text = input.text;
    const struct node *root = toml_parse(arena, "input", text, strlen(text), &err);
    NODE_EACH(section, root) {
        /* Such a key is no Julia name, and cannot be written again from its escaped form. */
        if (section->type != NODE_TABLE || strchr(section->key, '\xc0'))
            continue;
        if (!node_get(section, "New"))
            require_exact(arena, toml_set(arena, text, root, section, "New", "\"1\""), root,
                          (struct node_change){section, "New", "1"});
        NODE_EACH(pair, section) {
            if (pair->type != NODE_STRING)
                continue;
            require_exact(arena, toml_set(arena, text, root, section, pair->key, "\"1\""), root,
                          (struct node_change){section, pair->key, "1"});
            require_exact(arena, node_remove(arena, text, section, pair), root,
                          (struct node_change){section, pair->key, NULL});
        }
    }
}
