/* Reads catalog files and checks their form. */
#include "gpucompat/base/embedded.h"
#include "gpucompat/base/text.h"
#include "reader.h"
#include <string.h>

/* Checks `text`, or the node's value if that is NULL. A missing node passes. */
static bool expect_version(struct catalog_reader *reader, const struct node *node, const char *text)
{
    if (!node)
        return true;
    if (!text)
        text = node->text;

    struct version version;
    if (!version_parse(text, &version))
        return node_error(reader->err, node, "\"%s\" is not a version", text);
    return true;
}

static bool read_options(struct catalog_reader *reader, const struct node *options, struct catalog_entry *entry)
{
    static const char *const keys[] = {"backend", "implies", NULL};
    NODE_EACH(child, options) {
        struct package_option option = {.name = child->key, .implies = node_string(child, "implies")};
        if (!node_expect_keys(child, keys, reader->err) || !reader_backend(reader, child, &option.backend))
            return false;
        LIST_PUSH(reader->arena, entry->options) = option;
    }
    return true;
}

static bool read_entry(struct catalog_reader *reader, const struct node *node, bool is_component)
{
    static const char *const package_keys[] = {"backend", "since",          "known", "complete",
                                               "options", "brings-toolkit", NULL};
    static const char *const component_keys[] = {"backend", "known", "try", NULL};
    const struct node *options = node_get(node, "options"), *complete = node_get(node, "complete");
    struct catalog_entry entry = {.name = node->key,
                                  .is_component = is_component,
                                  .built_in = reader->built_in,
                                  .known = node_string(node, "known"),
                                  .since = node_string(node, "since")};

    if (!node_expect_keys(node, is_component ? component_keys : package_keys, reader->err))
        return false;
    if (!reader_backend(reader, node, &entry.backend))
        return false;

    if (!expect_version(reader, node_get(node, "known"), NULL) ||
        !expect_version(reader, node_get(node, "since"), NULL))
        return false;
    if (complete && !reader_ranges(reader, complete, complete->text, &entry.complete))
        return false;

    if (!node_expect(options, NODE_TABLE, reader->err))
        return false;
    if (!node_read_bool(node_get(node, "brings-toolkit"), &entry.brings_toolkit, reader->err))
        return false;

    if (!node_read_strings(reader->arena, node_get(node, "try"), &entry.tries, reader->err))
        return false;
    LIST_EACH(const char *, version, entry.tries)
        if (!expect_version(reader, node, *version))
            return false;

    if (!read_options(reader, options, &entry))
        return false;
    LIST_PUSH(reader->arena, reader->catalog->entries) = entry;
    return true;
}

static bool read_entries(struct catalog_reader *reader, const struct node *entries, bool are_components)
{
    if (!node_expect(entries, NODE_TABLE, reader->err))
        return false;
    NODE_EACH(entry, entries)
        if (!read_entry(reader, entry, are_components))
            return false;
    return true;
}

/* A table that a later file replaces whole. */
static bool read_table(struct catalog_reader *reader, const struct node *node, const char *const *keys,
                       const struct node **out)
{
    if (!node)
        return true;

    *out = node;
    if (!node_expect_keys(node, keys, reader->err))
        return false;
    if (!node_string(node, "source"))
        return node_error(reader->err, node, "%s needs a source", node->key);
    return true;
}

static bool read_tables(struct catalog_reader *reader, const struct node *root)
{
    static const char *const driver_keys[] = {"source", "nvidia", NULL};
    static const char *const model_keys[] = {"source", "datacenter", "arch", NULL};
    static const char *const architecture_keys[] = {"source", "newest-cc", "targets", "jetson", "lacking", NULL};
    struct catalog *catalog = reader->catalog;
    const struct node *drivers = NULL;

    if (!read_table(reader, node_get(root, "drivers"), driver_keys, &drivers) ||
        !read_table(reader, node_get(root, "architectures"), architecture_keys, &catalog->architectures) ||
        !read_table(reader, node_get(root, "models"), model_keys, &catalog->models) ||
        !node_expect(node_get(catalog->models, "arch"), NODE_TABLE, reader->err))
        return false;

    const struct node *branches = node_get(drivers, "nvidia");
    if (!node_expect(branches, NODE_TABLE, reader->err))
        return false;
    NODE_EACH(branch, branches)
        if (!expect_version(reader, branch, branch->key) || !expect_version(reader, branch, NULL))
            return false;
    if (branches)
        catalog->nvidia_drivers = branches;
    return true;
}

static bool read_coverage(struct catalog_reader *reader, const struct node *root)
{
    static const char *const keys[] = {"source", "packages", "runtimes", NULL};
    const struct node *wrappers = node_get(root, "wrappers");
    if (!node_expect(wrappers, NODE_TABLE, reader->err))
        return false;

    NODE_EACH(wrapper, wrappers) {
        if (!node_expect(wrapper, NODE_STRING, reader->err))
            return false;
        LIST_PUSH(reader->arena, reader->catalog->wrappers) = wrapper;
    }
    return read_table(reader, node_get(root, "uncovered"), keys, &reader->catalog->uncovered);
}

static bool read_file(struct catalog_reader *reader, const struct node *root)
{
    static const char *const keys[] = {"for",        "schema",          "date",          "rules",     "packages",
                                       "components", "drivers",         "architectures", "models",    "removals",
                                       "macros",     "scanned-through", "wrappers",      "uncovered", NULL};
    if (!root || !node_expect_schema(root, reader->err) || !node_expect_keys(root, keys, reader->err))
        return false;

    const char *date = node_string(root, "date");
    if (reader->built_in && !date)
        return node_error(reader->err, root, "a built-in file needs a date");
    if (reader->built_in && (!reader->catalog->date || strcmp(date, reader->catalog->date) < 0))
        reader->catalog->date = date;

    const struct node *rules = node_get(root, "rules");
    if (!node_expect(rules, NODE_ARRAY, reader->err))
        return false;
    NODE_EACH(rule, rules)
        if (!reader_add_rule(reader, rule))
            return false;

    if (!read_entries(reader, node_get(root, "packages"), false) ||
        !read_entries(reader, node_get(root, "components"), true))
        return false;
    return read_tables(reader, root) && read_coverage(reader, root);
}

/* Looks only at the `for` line, since parsing every file would take as long as a small resolve. */
static bool is_wanted(struct arena *arena, const char *text, bool (*wanted)(const void *context, const char *name),
                      const void *context)
{
    static const char start[] = "for: [";
    const char *line = text;
    while (*line == '#')
        line = strchr(line, '\n') + 1;
    if (!text_starts_with(line, start))
        return true;

    line += strlen(start);
    const string_list names = text_split(arena, arena_strndup(arena, line, strcspn(line, "]")), ',');
    LIST_EACH(const char *, name, names)
        if (wanted(context, *name + strspn(*name, " ")))
            return true;
    return false;
}

struct catalog_file {
    const struct embedded_file *text;
    const struct node *root; /* NULL until it is parsed */
};

struct catalog_files {
    struct arena *arena;
    LIST(struct catalog_file) all;
};

struct catalog_files *catalog_files_create(struct arena *arena)
{
    struct catalog_files *files = ARENA_NEW(arena, struct catalog_files, 1);
    files->arena = arena;
    for (const struct embedded_file *text = embedded_files; text->path; text++)
        if (text_starts_with(text->path, "data/catalog/"))
            LIST_PUSH(arena, files->all) = (struct catalog_file){.text = text};
    return files;
}

bool catalog_load_built_in(struct arena *arena, struct catalog *catalog, struct catalog_files *files,
                           bool (*wanted)(const void *context, const char *name), const void *context,
                           struct error *err)
{
    struct catalog_reader reader = {.arena = arena, .catalog = catalog, .built_in = true, .err = err};
    LIST_EACH(struct catalog_file, file, files->all) {
        if (!is_wanted(arena, file->text->data, wanted, context))
            continue;

        if (!file->root)
            file->root = yaml_parse(files->arena, file->text->path, file->text->data, file->text->size, err);
        if (!read_file(&reader, file->root))
            return false;
    }
    return true;
}

bool catalog_load_file(struct arena *arena, struct catalog *catalog, const char *file, struct error *err)
{
    struct catalog_reader reader = {.arena = arena, .catalog = catalog, .err = err};
    return read_file(&reader, yaml_load(arena, file, err));
}

const struct catalog_entry *catalog_find(const struct catalog *catalog, const char *name)
{
    /* Backwards, so that a later file overrides an earlier one. */
    for (uint32_t end = catalog->entries.count; end > 0; end--) {
        const struct catalog_entry *entry = &catalog->entries.items[end - 1];
        if (strcmp(entry->name, name) == 0)
            return entry;
    }
    return NULL;
}
