/* Reads gpucompat.yaml, the file of a native project. */
#include "gpucompat/base/file.h"
#include "gpucompat/base/text.h"
#include "gpucompat/ecosystem/native/native.h"
#include "gpucompat/model/numbered.h"
#include <string.h>
#include <strings.h>

struct native_reader {
    struct arena *arena;
    const struct node *root;
    struct native_project *project;
    struct error *err;
};

static struct place place_of(const struct node *node)
{
    return (struct place){node->file, node->start.line};
}

/* Calls `read` for each item of a list; a single value passes for a list of one. */
static bool read_each(struct native_reader *reader, const struct node *list,
                      bool (*read)(struct native_reader *reader, const struct node *item))
{
    if (list && list->type == NODE_STRING)
        return read(reader, list);
    if (!node_expect(list, NODE_ARRAY, reader->err))
        return false;

    NODE_EACH(item, list)
        if (!node_expect(item, NODE_STRING, reader->err) || !read(reader, item))
            return false;
    return true;
}

/* An item under `with`, which belongs to the requirement that was read last. */
static bool read_option(struct native_reader *reader, const struct node *item)
{
    const requirement_list requires = reader->project->requires;
    LIST_PUSH(reader->arena, reader->project->demands.options) = (struct stated){
        arena_printf(reader->arena, "%s/%s", requires.items[requires.count - 1].name, item->text), place_of(item)};
    return true;
}

static bool read_requirement(struct native_reader *reader, const struct node *entry)
{
    static const char *const keys[] = {"version", "with", NULL};
    const struct node *version = entry->type == NODE_TABLE ? node_get(entry, "version") : entry;
    const bool any = !version || version->type == NODE_NULL || strcmp(version->text, "*") == 0;
    if (entry->type == NODE_TABLE && !node_expect_keys(entry, keys, reader->err))
        return false;
    if (!any && !node_expect(version, NODE_STRING, reader->err))
        return false;
    if (!any && !*version->text)
        return node_error(reader->err, version, "%s: give a version, or \"*\" for any", entry->key);

    struct requirement *requirement = &LIST_PUSH(reader->arena, reader->project->requires);
    *requirement =
        (struct requirement){.name = entry->key, .scheme = &numbered_scheme, .place = place_of(any ? entry : version)};
    if (!numbered_scheme.parse_bound(reader->arena, any ? "" : version->text, &requirement->bound, reader->err))
        return node_error(reader->err, version, "%s: %s", entry->key, reader->err->message);

    return read_each(reader, node_get(entry, "with"), read_option);
}

static bool read_backend(struct native_reader *reader, const struct node *item)
{
    struct suggestion near = {.typo = item->text};
    for (enum backend backend = 0; backend < BACKEND_COUNT; backend++) {
        const char *name = backend_names[backend].name;
        suggestion_offer(&near, name);
        if (strcasecmp(item->text, name) == 0) {
            reader->project->demands.backends[backend] = (struct stated){name, place_of(item)};
            return true;
        }
    }

    return node_error(reader->err, item, "unknown back end %s%s", item->text,
                      near.best ? suggestion_text(reader->arena, &near) : "; there are cuda, rocm and oneapi");
}

static bool read_target(struct native_reader *reader, const struct node *item)
{
    if (strcasecmp(item->text, "native") == 0) {
        reader->project->demands.native_target = (struct stated){"native", place_of(item)};
        return true;
    }

    struct build_target *target = &LIST_PUSH(reader->arena, reader->project->demands.targets);
    target->stated.place = place_of(item);
    if (!target_parse(reader->arena, item->text, target))
        return node_error(reader->err, item, "\"%s\" is not a target such as sm_80, compute_80, gfx90a or pvc",
                          item->text);
    return true;
}

static bool read_feature(struct native_reader *reader, const struct node *item)
{
    const bool is_fp64 = strcasecmp(item->text, "fp64") == 0;
    if (!is_fp64 && strcasecmp(item->text, "fp16") != 0)
        return node_error(reader->err, item, "unknown feature %s; there are fp64 and fp16", item->text);

    LIST_PUSH(reader->arena, reader->project->demands.features) =
        (struct stated){is_fp64 ? "fp64" : "fp16", place_of(item)};
    return true;
}

static bool read_path(struct native_reader *reader, const struct node *item, string_list *paths)
{
    const char *path =
        path_tidy(reader->arena, path_join(reader->arena, path_folder(reader->arena, item->file), item->text));
    LIST_PUSH(reader->arena, *paths) = path;
    return path_real(reader->arena, path) || node_error(reader->err, item, "%s does not exist", path);
}

static bool read_source(struct native_reader *reader, const struct node *item)
{
    reader->project->demands.sources = place_of(item);
    return read_path(reader, item, &reader->project->sources);
}

static bool read_registry(struct native_reader *reader, const struct node *item)
{
    return read_path(reader, item, &reader->project->registries);
}

static bool read_catalog(struct native_reader *reader, const struct node *item)
{
    return read_path(reader, item, &reader->project->catalogs);
}

static bool read_tables(struct native_reader *reader)
{
    const struct node *requires = node_get(reader->root, "requires"), *ignore = node_get(reader->root, "ignore");
    if (!node_expect(requires, NODE_TABLE, reader->err) || !node_expect(ignore, NODE_TABLE, reader->err))
        return false;

    NODE_EACH(entry, requires)
        if (!read_requirement(reader, entry))
            return false;

    NODE_EACH(entry, ignore) {
        if (!*entry->text)
            return node_error(reader->err, entry, "give the reason for ignoring %s, as in %s: we never use Int128",
                              entry->key, entry->key);
        LIST_PUSH(reader->arena, reader->project->demands.ignored) = entry->key;
    }
    return true;
}

static bool read_lists(struct native_reader *reader)
{
    static const struct {
        const char *key;
        bool (*read)(struct native_reader *reader, const struct node *item);
    } lists[] = {
        {"backends", read_backend}, {"targets", read_target},      {"features", read_feature},
        {"sources", read_source},   {"registries", read_registry}, {"catalog", read_catalog},
    };

    for (size_t i = 0; i < COUNT_OF(lists); i++)
        if (!read_each(reader, node_get(reader->root, lists[i].key), lists[i].read))
            return false;
    return true;
}

bool native_load(struct arena *arena, draft_list drafts, const char *file, struct native_project *out,
                 struct error *err)
{
    static const char *const keys[] = {"schema",  "requires",   "backends", "targets", "features",
                                       "sources", "registries", "catalog",  "ignore",  NULL};
    const struct node *root = drafts_load_yaml(arena, drafts, file, err);
    if (!root || !node_expect_schema(root, err) || !node_expect_keys(root, keys, err))
        return false;

    struct native_reader reader = {.arena = arena, .root = root, .project = out, .err = err};
    if (!read_tables(&reader) || !read_lists(&reader))
        return false;

    out->demands.native =
        out->requires.count || out->sources.count || out->demands.targets.count || out->demands.native_target.text;
    return true;
}
