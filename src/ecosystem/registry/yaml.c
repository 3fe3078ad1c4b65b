/* gpucompat's own registry format: one YAML file. docs/registries.md describes it. */
#include "gpucompat/base/embedded.h"
#include "gpucompat/base/node.h"
#include "gpucompat/ecosystem/julia/uuid.h"
#include "gpucompat/ecosystem/native/native.h"
#include "gpucompat/ecosystem/registry.h"
#include "gpucompat/model/numbered.h"
#include <stdlib.h>
#include <string.h>

/* A package with a UUID is Julia's. */
static bool read_key(const struct node *owner, const char *name, struct package_key *out, struct error *err)
{
    const struct node *node = node_get(owner, "uuid");
    struct uuid uuid;
    if (node && !uuid_parse(node->text, &uuid))
        return node_error(err, node, "\"%s\" is not a UUID", node->text);

    *out = node ? uuid_key(uuid) : native_key(name);
    return true;
}

static bool read_version(const struct node *node, struct listed_version *out, struct error *err)
{
    *out = (struct listed_version){.text = node->text};
    if (!node_expect(node, NODE_STRING, err))
        return false;
    if (!version_parse(node->text, &out->version))
        return node_error(err, node, "%s is not a version", node->text);
    return true;
}

static int compare_listed(const void *left, const void *right)
{
    return version_compare(&((const struct listed_version *)left)->version,
                           &((const struct listed_version *)right)->version);
}

static bool read_versions(struct arena *arena, const struct node *package, struct listing *listing, struct error *err)
{
    const struct node *versions = node_get(package, "versions"), *yanked = node_get(package, "yanked");
    if (!versions)
        return node_error(err, package, "%s needs a list of versions", package->key);
    if (!node_expect(versions, NODE_ARRAY, err) || !node_expect(yanked, NODE_ARRAY, err))
        return false;
    if (versions->count > VERSION_LIMIT)
        return node_error(err, versions, "%s has more than the limit of %u versions", package->key, VERSION_LIMIT);

    NODE_EACH(node, versions) {
        struct listed_version *version = &LIST_PUSH(arena, listing->versions);
        if (!read_version(node, version, err))
            return false;
    }
    LIST_SORT(listing->versions, compare_listed);

    NODE_EACH(node, yanked) {
        struct listed_version named;
        if (!read_version(node, &named, err))
            return false;

        struct listed_version *listed = NULL;
        if (listing->versions.count)
            listed = bsearch(&named, listing->versions.items, listing->versions.count, sizeof named, compare_listed);
        if (!listed)
            return node_error(err, node, "%s is yanked but is not among the versions", node->text);
        listed->yanked = true;
    }
    return true;
}

static bool read_spec(struct arena *arena, const struct node *node, const char *text, range_list *out,
                      struct error *err)
{
    return spec_parse(arena, text, out, err) || node_error(err, node, "%s", err->message);
}

/* The runs of a package's versions that `ranges` admit. Unlike `ranges`, they never overlap. */
static range_list runs_of(struct arena *arena, const struct triple *numbers, uint32_t count, range_list ranges)
{
    const uint32_t words = set_words(count);
    set_word admitted[SET_WORD_LIMIT];
    set_clear(admitted, words);
    LIST_EACH(const struct range, range, ranges)
        numbers_select(numbers, count, *range, admitted);

    range_list runs = {0};
    SET_EACH(release, admitted, words) {
        if (!runs.count || !set_has(admitted, release - 1))
            LIST_PUSH(arena, runs) = (struct range){.low = numbers[release]};
        runs.items[runs.count - 1].high = numbers[release];
    }
    return runs;
}

static bool read_section(struct arena *arena, const struct node *section, struct listing *listing,
                         const struct triple *numbers, bool weak, struct error *err)
{
    range_list own, bound;
    if (!node_expect(section, NODE_TABLE, err) || !read_spec(arena, section, section->key, &own, err))
        return false;

    const range_list runs = runs_of(arena, numbers, listing->versions.count, own);
    if (!runs.count)
        return node_error(err, section, "%s has no version in \"%s\"", listing->name, section->key);

    NODE_EACH(entry, section) {
        const bool any = entry->type == NODE_NULL || strcmp(entry->text, "*") == 0;
        if (!any && (!node_expect(entry, NODE_STRING, err) || !read_spec(arena, entry, entry->text, &bound, err)))
            return false;

        /* As in a Julia registry, julia is no dependency, and a bound on it is never weak. */
        const bool julia = strcmp(entry->key, "julia") == 0;
        row_list *deps = &listing->tables[weak ? TABLE_WEAK_DEPS : TABLE_DEPS];
        row_list *bounds = &listing->tables[weak && !julia ? TABLE_WEAK_COMPAT : TABLE_COMPAT];
        LIST_EACH(const struct range, run, runs) {
            const struct listed_row row = {
                .own = *run, .name = entry->key, .bound = entry->text, .line = entry->start.line};
            if (!julia)
                LIST_PUSH(arena, *deps) = row;
            if (!any)
                LIST_PUSH(arena, *bounds) = row;
        }
    }
    return true;
}

static bool read_sections(struct arena *arena, const struct node *sections, struct listing *listing,
                          const struct triple *numbers, bool weak, struct error *err)
{
    if (!node_expect(sections, NODE_TABLE, err))
        return false;

    NODE_EACH(section, sections)
        if (!read_section(arena, section, listing, numbers, weak, err))
            return false;
    return true;
}

static bool read_package(struct arena *arena, const struct node *package, struct listing *listing, struct error *err)
{
    static const char *const keys[] = {"uuid", "description", "source", "versions", "yanked", "deps", "weakdeps", NULL};
    *listing = (struct listing){.name = package->key, .folder = package->file, .grammar = GRAMMAR_SPEC};
    if (!node_expect_keys(package, keys, err) || !read_key(package, package->key, &listing->key, err) ||
        !read_versions(arena, package, listing, err))
        return false;

    struct triple *numbers = ARENA_NEW(arena, struct triple, listing->versions.count);
    for (uint32_t i = 0; i < listing->versions.count; i++)
        numbers[i] = listing->versions.items[i].version.number;
    if (!read_sections(arena, node_get(package, "deps"), listing, numbers, false, err) ||
        !read_sections(arena, node_get(package, "weakdeps"), listing, numbers, true, err))
        return false;

    for (enum listed_table table = 0; table < TABLE_COUNT; table++)
        LIST_SORT(listing->tables[table], listed_row_compare);
    return true;
}

bool registry_read_yaml(struct arena *arena, struct registry_source source, struct registry *out, struct error *err)
{
    static const char *const keys[] = {"schema", "name", "uuid", "description", "source", "packages", NULL};
    const struct embedded_file *embedded = source.kind == REGISTRY_BUILT_IN ? embedded_find(source.path) : NULL;
    const struct node *root = embedded ? yaml_parse(arena, source.path, embedded->data, embedded->size, err)
                                       : yaml_load(arena, source.path, err);
    if (!root || !node_expect_schema(root, err) || !node_expect_keys(root, keys, err))
        return false;

    const struct node *packages = node_get(root, "packages");
    out->name = node_string(root, "name");
    if (!out->name || !packages)
        return node_error(err, root, "a registry needs a name and packages");

    struct package_key key = {0};
    if (!read_key(root, out->name, &key, err) || !node_expect(packages, NODE_TABLE, err))
        return false;
    out->identifier = key_is_julias(key) ? uuid_text(arena, key_uuid(key)) : NULL;

    NODE_EACH(package, packages) {
        struct listing *listing = &LIST_PUSH(arena, out->listings);
        if (!read_package(arena, package, listing, err))
            return false;
    }
    return true;
}
