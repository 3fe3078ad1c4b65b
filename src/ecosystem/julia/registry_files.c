#include "registry_files.h"
#include "gpucompat/base/text.h"
#include "gpucompat/ecosystem/julia/range.h"
#include <string.h>

const struct uuid julia_uuid = {
    {0x12, 0x22, 0xc4, 0xb2, 0x21, 0x14, 0x5b, 0xfd, 0xae, 0xef, 0x88, 0xe4, 0x69, 0x2b, 0xbb, 0x3e}};

const char *const package_files[PACKAGE_FILE_COUNT] = {
    [TABLE_DEPS] = "Deps.toml",          [TABLE_COMPAT] = "Compat.toml",
    [TABLE_WEAK_DEPS] = "WeakDeps.toml", [TABLE_WEAK_COMPAT] = "WeakCompat.toml",
    [FILE_VERSIONS] = "Versions.toml",   [FILE_PACKAGE] = "Package.toml",
};

bool registry_parse_root(struct arena *arena, const struct node *root, struct registry *out, struct error *err)
{
    const char *name = node_string(root, "name"), *uuid = node_string(root, "uuid");
    const struct node *packages = node_get(root, "packages");
    struct uuid parsed;
    if (!name || !uuid || !uuid_parse(uuid, &parsed))
        return node_error(err, root, "a registry needs a name and a valid uuid");
    if (!node_expect(packages, NODE_TABLE, err))
        return false;

    out->identifier = uuid_text(arena, parsed);
    out->name = arena_strdup(arena, name);

    out->listings.items = ARENA_NEW(arena, struct listing, packages ? packages->count : 0);
    NODE_EACH(package, packages) {
        struct listing *listing = &out->listings.items[out->listings.count++];
        const char *package_name = node_string(package, "name"), *path = node_string(package, "path");
        if (!package_name || !path || !uuid_parse(package->key, &parsed))
            return node_error(err, package, "a package is listed as UUID = { name = \"...\", path = \"...\" }");

        listing->key = uuid_key(parsed);
        listing->name = arena_strdup(arena, package_name);
        listing->folder = arena_strdup(arena, path);
        listing->grammar = GRAMMAR_REGISTRY;
    }
    out->listings.capacity = out->listings.count;
    return true;
}

static bool parse_versions(struct arena *arena, const struct node *root, struct listing *listing, struct error *err)
{
    listing->versions.items = ARENA_NEW(arena, struct listed_version, root->count);
    NODE_EACH(entry, root) {
        struct listed_version *version = &listing->versions.items[listing->versions.count];
        const char *tree = node_string(entry, "git-tree-sha1");
        version->text = arena_strdup(arena, entry->key);
        if (!version_parse(version->text, &version->version))
            return node_error(err, entry, "%s is not a version", entry->key);
        if (!tree || !hex_parse(tree, version->tree, sizeof version->tree))
            return node_error(err, entry, "version %s needs a git-tree-sha1 of 40 hexadecimal digits", entry->key);
        if (!node_read_bool(node_get(entry, "yanked"), &version->yanked, err))
            return false;

        listing->versions.count++;
        listing->versions.capacity = listing->versions.count;
    }
    return true;
}

static bool parse_range(const struct node *node, const char *text, struct range *out, struct error *err)
{
    return registry_range_parse(text, strlen(text), out) ||
           node_error(err, node, "\"%s\" is not a version range", text);
}

/* A bound is one range or an array of them. It is kept as text, with the ranges joined by commas. */
static bool parse_bound(struct arena *arena, struct arena *scratch, const struct node *entry, struct listed_row *row,
                        struct error *err)
{
    struct text joined = {.arena = scratch};
    const bool several = entry->type == NODE_ARRAY;
    const struct node *items = several ? entry->children : entry;
    const uint32_t count = several ? entry->count : 1;
    for (uint32_t i = 0; i < count; i++) {
        const struct node *item = &items[i];
        struct range range;
        if (!node_expect(item, NODE_STRING, err) || !parse_range(item, item->text, &range, err))
            return false;

        if (i)
            text_add(&joined, ", ");
        text_add(&joined, item->text);
    }

    /* An empty array admits nothing. An empty text would admit everything, so it becomes one that holds no range. */
    row->bound = joined.length ? arena_strndup(arena, joined.data, joined.length) : "[]";
    return true;
}

int listed_row_compare(const void *left, const void *right)
{
    const struct listed_row *a = left, *b = right;
    const int order = strcmp(a->name, b->name);
    if (order)
        return order;
    if (a->line != b->line)
        return a->line < b->line ? -1 : 1;
    return 0;
}

static bool parse_rows(struct arena *arena, struct arena *scratch, const struct node *root, enum listed_table table,
                       row_list *rows, struct error *err)
{
    NODE_EACH(section, root)
        rows->capacity += section->count;
    rows->items = ARENA_NEW(arena, struct listed_row, rows->capacity);

    NODE_EACH(section, root) {
        struct range own;
        if (!node_expect(section, NODE_TABLE, err) || !parse_range(section, section->key, &own, err))
            return false;

        /* Pkg keeps the dependency on julia under this key, and so overwrites the table. */
        if (table == TABLE_DEPS && strcmp(section->key, "*") == 0)
            continue;

        NODE_EACH(entry, section) {
            struct listed_row row = {.own = own, .name = arena_strdup(arena, entry->key), .line = entry->start.line};
            const bool bounds = table == TABLE_COMPAT || table == TABLE_WEAK_COMPAT;
            if (bounds && !parse_bound(arena, scratch, entry, &row, err))
                return false;

            struct uuid uuid = {0};
            if (!bounds && !uuid_parse(entry->text, &uuid))
                return node_error(err, entry, "%s needs a UUID", entry->key);
            row.key = uuid_key(uuid);
            rows->items[rows->count++] = row;
        }
    }

    LIST_SORT(*rows, listed_row_compare);
    return true;
}

void listing_fail(struct arena *arena, struct listing *listing, const struct error *err)
{
    if (!listing->fault)
        listing->fault = arena_copy(arena, err, sizeof *err);
}

void registry_parse_file(struct arena *arena, struct arena *scratch, enum package_file file, const char *path,
                         const char *text, size_t size, struct listing *listing)
{
    struct error err;
    const struct node *root = toml_parse(scratch, path, text, size, &err);

    bool ok = false;
    if (root && file == FILE_VERSIONS)
        ok = parse_versions(arena, root, listing, &err);
    else if (root)
        ok = parse_rows(arena, scratch, root, (enum listed_table)file, &listing->tables[file], &err);

    if (!ok)
        listing_fail(arena, listing, &err);
    arena_reset(scratch);
}

const char *registry_table_file(enum listed_table table)
{
    return package_files[table];
}
