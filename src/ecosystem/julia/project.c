/* Reads one project file, and refuses what Pkg refuses. */
#include "gpucompat/ecosystem/julia/project.h"
#include "gpucompat/base/file.h"
#include "gpucompat/base/text.h"
#include "gpucompat/ecosystem/julia/range.h"
#include "gpucompat/ecosystem/julia/stdlibs.h"
#include <string.h>

struct project_reader {
    struct arena *arena;
    struct julia_project *project;
    struct triple julia;
    struct error *err;
};

const char *project_file_in(struct arena *arena, draft_list drafts, const char *path)
{
    static const char *const names[] = {"JuliaProject.toml", "Project.toml"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *file = path_join(arena, path, names[i]);
        if (drafts_have_file(drafts, file))
            return file;
    }
    return file_exists(path) ? path : NULL;
}

static struct dependency *find_dependency(const struct julia_project *project, const char *name)
{
    const uint32_t number = map_get(&project->by_name, name, strlen(name));
    return number == MAP_MISSING ? NULL : &project->dependencies.items[number];
}

const struct dependency *project_dependency(const struct julia_project *project, const char *name)
{
    return find_dependency(project, name);
}

static bool read_uuid(const struct node *node, struct uuid *out, struct error *err)
{
    if (node->type == NODE_STRING && uuid_parse(node->text, out))
        return true;

    range_list ranges;
    struct arena scratch = {0};
    const bool is_version = compat_parse(&scratch, node->text, &ranges, err);
    arena_free(&scratch);
    return node_error(err, node, "%s must be a UUID in quotes%s", node->key,
                      is_version ? "; versions go under [compat]" : "");
}

static bool read_identity(struct project_reader *reader)
{
    struct julia_project *project = reader->project;
    const struct node *name = node_get(project->document, "name"), *uuid = node_get(project->document, "uuid");
    const struct node *version = node_get(project->document, "version");
    if (!node_expect(name, NODE_STRING, reader->err) || !node_expect(version, NODE_STRING, reader->err) ||
        !node_expect(node_get(project->document, "manifest"), NODE_STRING, reader->err))
        return false;
    if (uuid && !read_uuid(uuid, &project->uuid, reader->err))
        return false;

    struct version parsed;
    if (version && (!version_parse(version->text, &parsed) || *parsed.suffix == '.'))
        return node_error(reader->err, version, "\"%s\" is not a version such as 1.2.3", version->text);

    project->name = name && uuid ? name->text : NULL;
    project->version = "0.0.0";
    if (version) {
        project->version =
            arena_printf(reader->arena, "%s%s", triple_text(reader->arena, parsed.number), parsed.suffix);
        project->version_line = version->start.line;
    }
    return true;
}

static bool read_section(struct project_reader *reader, const char *title, enum dependency_kind kind)
{
    const struct node *section = node_get(reader->project->document, title);
    if (!node_expect(section, NODE_TABLE, reader->err))
        return false;

    struct map lines = {.arena = reader->arena}; /* of the entries so far, by UUID */
    NODE_EACH(entry, section) {
        struct uuid *uuid = ARENA_NEW(reader->arena, struct uuid, 1);
        if (!read_uuid(entry, uuid, reader->err))
            return false;

        uint32_t *line = map_slot(&lines, uuid, sizeof *uuid);
        if (*line != MAP_MISSING)
            return node_error(reader->err, entry, "%s has the same UUID as the entry on line %u", entry->key, *line);
        *line = entry->start.line;

        /* The first section to list a name wins, except that [weakdeps] makes the same package in [deps] weak. */
        struct dependency *known = find_dependency(reader->project, entry->key);
        if (known) {
            if (kind == DEPENDENCY_WEAK && uuid_equal(known->uuid, *uuid))
                known->kind = kind;
            continue;
        }

        *map_slot(&reader->project->by_name, entry->key, strlen(entry->key)) = reader->project->dependencies.count;
        LIST_PUSH(reader->arena, reader->project->dependencies) =
            (struct dependency){.name = entry->key, .uuid = *uuid, .kind = kind, .line = entry->start.line};
    }
    return true;
}

/* The dependency that `node` speaks of, or NULL with the error filled. */
static struct dependency *expect_listed(const struct project_reader *reader, const struct node *node, const char *name,
                                        const char *section)
{
    struct dependency *dependency = find_dependency(reader->project, name);
    if (dependency)
        return dependency;

    struct suggestion near = {.typo = name};
    suggestion_offer(&near, "julia");
    LIST_EACH(const struct dependency, known, reader->project->dependencies)
        suggestion_offer(&near, known->name);

    const char *hint = suggestion_text(reader->arena, &near);
    if (node_get(node_get(reader->project->document, "weakdeps"), name))
        hint = "; Julia before 1.9 does not read [weakdeps]";

    const bool reads_weakdeps = julia_at_least(reader->julia, 9, 0);
    node_error(reader->err, node, "[%s] names %s, which is not in [deps]%s or [extras]%s", section, name,
               reads_weakdeps ? ", [weakdeps]" : "", hint);
    return NULL;
}

static bool read_compat(struct project_reader *reader)
{
    const struct node *section = node_get(reader->project->document, "compat");
    if (!node_expect(section, NODE_TABLE, reader->err))
        return false;

    NODE_EACH(entry, section) {
        struct compat *compat = &reader->project->julia;
        if (strcmp(entry->key, "julia") != 0) {
            struct dependency *dependency = expect_listed(reader, entry, entry->key, "compat");
            if (!dependency)
                return false;
            compat = &dependency->compat;
        }

        if (!node_expect(entry, NODE_STRING, reader->err))
            return false;
        *compat = (struct compat){.text = entry->text, .line = entry->start.line};
        if (!compat_parse(reader->arena, entry->text, &compat->ranges, reader->err))
            return node_error(reader->err, entry, "%s: %s", entry->key, reader->err->message);
    }
    return true;
}

static bool read_sources(struct project_reader *reader)
{
    static const char *const keys[] = {"path", "url", "rev", "subdir", NULL};
    const struct node *section = node_get(reader->project->document, "sources");
    if (!node_expect(section, NODE_TABLE, reader->err))
        return false;

    NODE_EACH(entry, section) {
        struct dependency *dependency = expect_listed(reader, entry, entry->key, "sources");
        if (!dependency || !node_expect_keys(entry, keys, reader->err))
            return false;
        NODE_EACH(value, entry)
            if (!node_expect(value, NODE_STRING, reader->err))
                return false;

        if (node_get(entry, "path") && (node_get(entry, "url") || node_get(entry, "rev")))
            return node_error(reader->err, entry, "%s has both a path and a url or rev; keep one", entry->key);
        if (dependency->kind == DEPENDENCY_WEAK && !node_get(node_get(reader->project->document, "extras"), entry->key))
            return node_error(reader->err, entry, "[sources] names %s, which is only a weak dependency", entry->key);

        dependency->source = entry->count ? entry : NULL;
    }
    return true;
}

static bool read_targets(struct project_reader *reader)
{
    const struct node *section = node_get(reader->project->document, "targets");
    if (!node_expect(section, NODE_TABLE, reader->err))
        return false;

    /* For each dependency, the last target that named it. */
    const struct node **named_by = ARENA_NEW(reader->arena, const struct node *, reader->project->dependencies.count);
    NODE_EACH(target, section) {
        if (!node_expect(target, NODE_ARRAY, reader->err))
            return false;

        NODE_EACH(item, target) {
            if (!node_expect(item, NODE_STRING, reader->err))
                return false;
            struct dependency *dependency = expect_listed(reader, item, item->text, "targets");
            if (!dependency)
                return false;

            const struct node **last = &named_by[dependency - reader->project->dependencies.items];
            if (*last == target)
                return node_error(reader->err, item, "the target %s names %s twice", target->key, item->text);
            *last = target;

            if (strcmp(target->key, "test") == 0)
                dependency->tested = true;
        }
    }
    return true;
}

static bool check_workspace(const struct project_reader *reader)
{
    static const char *const keys[] = {"projects", NULL};
    const struct node *workspace = node_get(reader->project->document, "workspace");
    const struct node *members = node_get(workspace, "projects");
    if (!node_expect_keys(workspace, keys, reader->err) || !node_expect(members, NODE_ARRAY, reader->err))
        return false;

    NODE_EACH(member, members)
        if (!node_expect(member, NODE_STRING, reader->err))
            return false;
    return true;
}

bool project_load(struct arena *arena, draft_list drafts, const char *file, struct triple julia,
                  struct julia_project *out, struct error *err)
{
    struct project_reader reader = {.arena = arena, .project = out, .julia = julia, .err = err};
    *out = (struct julia_project){
        .file = file, .document = drafts_load_toml(arena, drafts, file, err), .by_name.arena = arena};
    if (!out->document || !read_identity(&reader))
        return false;

    /* These come first, because the other sections may name only what they list. */
    if (!read_section(&reader, "deps", DEPENDENCY_STRONG))
        return false;
    if (julia_at_least(julia, 9, 0) && !read_section(&reader, "weakdeps", DEPENDENCY_WEAK))
        return false;
    if (!read_section(&reader, "extras", DEPENDENCY_EXTRA))
        return false;

    if (!read_compat(&reader) || !read_targets(&reader))
        return false;
    if (julia_at_least(julia, 11, 0) && !read_sources(&reader))
        return false;
    if (julia_at_least(julia, 12, 0) && !check_workspace(&reader))
        return false;
    return true;
}
