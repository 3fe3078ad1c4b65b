/* Prints a manifest byte for byte as Pkg does, so that Pkg's next write makes no needless diff. */
#include "gpucompat/base/splice.h"
#include "gpucompat/base/text.h"
#include "gpucompat/ecosystem/julia/manifest_write.h"
#include "gpucompat/ecosystem/julia/project_hash.h"
#include <string.h>

struct printer {
    struct arena *arena;
    struct triple julia;
    lock_list locks;
    bool *reachable; /* for each of `locks`: does the project lead to it? */
    struct text out;
};

static bool has_name(named_uuid_list list, const char *name)
{
    LIST_EACH(const struct named_uuid, item, list)
        if (strcmp(item->name, name) == 0)
            return true;
    return false;
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(((const struct named_uuid *)left)->name, ((const struct named_uuid *)right)->name);
}

/* Sorted, each name once, and without those of `except`. */
static named_uuid_list sorted_unique(struct arena *arena, named_uuid_list list, named_uuid_list except)
{
    named_uuid_list result = {0};
    LIST_EACH(const struct named_uuid, item, list)
        if (!has_name(except, item->name) && !has_name(result, item->name))
            LIST_PUSH(arena, result) = *item;
    LIST_SORT(result, compare_names);
    return result;
}

static struct loading loading_of(const struct printer *printer, const struct lock *lock)
{
    return julia_at_least(printer->julia, 9, 0) ? lock->loading : (struct loading){0};
}

/* A package's own file has the last word on which of its dependencies are weak. */
static named_uuid_list strong_deps(const struct printer *printer, const struct lock *lock)
{
    return sorted_unique(printer->arena, lock->deps, loading_of(printer, lock).weakdeps);
}

/* A depth-first search along strong dependencies. Pkg prunes the entries that it does not reach. */
static void mark_reachable(struct printer *printer, struct uuid uuid)
{
    for (uint32_t i = 0; i < printer->locks.count; i++) {
        if (printer->reachable[i] || !uuid_equal(printer->locks.items[i].uuid, uuid))
            continue;

        printer->reachable[i] = true;
        const named_uuid_list deps = strong_deps(printer, &printer->locks.items[i]);
        LIST_EACH(const struct named_uuid, dep, deps)
            mark_reachable(printer, dep->uuid);
    }
}

/* Pkg writes dependencies as a list of names if each name has exactly one entry, and that is the package that is
 * meant. Otherwise it writes a table of UUIDs. */
static bool fits_list(const struct printer *printer, named_uuid_list deps)
{
    LIST_EACH(const struct named_uuid, dep, deps) {
        bool found = false;
        for (uint32_t i = 0; i < printer->locks.count; i++) {
            if (!printer->reachable[i] || strcmp(printer->locks.items[i].name, dep->name) != 0)
                continue;
            if (!uuid_equal(printer->locks.items[i].uuid, dep->uuid))
                return false;
            found = true;
        }
        if (!found)
            return false;
    }
    return true;
}

static void print_string(struct printer *printer, const char *key, const char *value)
{
    if (value)
        text_printf(&printer->out, "%s = %s\n", key, toml_quote(printer->arena, value));
}

static void print_list(struct printer *printer, const char *key, named_uuid_list deps)
{
    if (!deps.count || !fits_list(printer, deps))
        return;

    text_printf(&printer->out, "%s = [", key);
    LIST_EACH(const struct named_uuid, dep, deps)
        text_printf(&printer->out, "%s%s", dep == deps.items ? "" : ", ", toml_quote(printer->arena, dep->name));
    text_add(&printer->out, "]\n");
}

static void print_table(struct printer *printer, const char *owner, const char *key, named_uuid_list deps)
{
    if (fits_list(printer, deps))
        return;

    text_printf(&printer->out, "\n    [deps.%s.%s]\n", owner, key);
    LIST_EACH(const struct named_uuid, dep, deps)
        text_printf(&printer->out, "    %s = \"%s\"\n", toml_key(printer->arena, dep->name),
                    uuid_text(printer->arena, dep->uuid));
}

static void print_entry(struct printer *printer, const struct lock *lock)
{
    static const char *const repo_keys[] = {"repo-rev", "repo-subdir", "repo-url"};
    struct arena *arena = printer->arena;
    const struct loading loading = loading_of(printer, lock);
    const named_uuid_list deps = strong_deps(printer, lock);
    const named_uuid_list weakdeps = sorted_unique(arena, loading.weakdeps, (named_uuid_list){0});
    const char *name = toml_key(arena, lock->name);

    /* Plain keys come first and tables after them, each group in alphabetical order. */
    text_printf(&printer->out, "\n[[deps.%s]]\n", name);
    print_list(printer, "deps", deps);
    if (julia_at_least(printer->julia, 12, 0))
        print_string(printer, "entryfile", loading.entryfile);
    if (lock->tree)
        print_string(printer, "git-tree-sha1", hex_text(arena, lock->tree, TREE_HASH_SIZE));
    print_string(printer, "path", lock->path);
    if (lock->pinned)
        text_add(&printer->out, "pinned = true\n");
    for (size_t i = 0; i < COUNT_OF(repo_keys); i++)
        print_string(printer, repo_keys[i], node_string(lock->repo, repo_keys[i]));
    print_string(printer, "uuid", uuid_text(arena, lock->uuid));
    print_string(printer, "version", lock->version);
    print_list(printer, "weakdeps", weakdeps);

    print_table(printer, name, "deps", deps);
    if (loading.extensions.count)
        text_printf(&printer->out, "\n    [deps.%s.extensions]\n", name);
    LIST_EACH(const struct extension, extension, loading.extensions)
        text_printf(&printer->out, "    %s = %s\n", toml_key(arena, extension->name), extension->triggers);
    print_table(printer, name, "weakdeps", weakdeps);
}

const char *manifest_text(struct arena *arena, const struct julia_inputs *inputs, lock_list locks)
{
    struct printer printer = {.arena = arena,
                              .julia = inputs->julia->number,
                              .locks = locks,
                              .reachable = ARENA_NEW(arena, bool, locks.count),
                              .out.arena = arena};

    LIST_EACH(const struct julia_project, project, inputs->environment->projects) {
        if (project->name && julia_at_least(printer.julia, 12, 0))
            mark_reachable(&printer, project->uuid);
        LIST_EACH(const struct dependency, dependency, project->dependencies)
            if (dependency->kind == DEPENDENCY_STRONG)
                mark_reachable(&printer, dependency->uuid);
    }

    text_add(&printer.out, "# This file is machine-generated - editing it directly is not advised\n\n");
    print_string(&printer, "julia_version", inputs->julia->version);
    print_string(&printer, "manifest_format", "2.0");
    print_string(&printer, "project_hash", project_hash(arena, inputs->environment, printer.julia));

    const size_t header_length = printer.out.length;
    for (uint32_t i = 0; i < locks.count; i++)
        if (printer.reachable[i])
            print_entry(&printer, &locks.items[i]);
    if (printer.out.length == header_length)
        text_add(&printer.out, "\n[deps]\n");
    return printer.out.data;
}

/* Does `whole` have every key and value of `part`? The keys that differ between formats 2.0 and 2.1 are left out. */
static bool is_within(const struct node *part, const struct node *whole)
{
    if (!whole || part->type != whole->type || strcmp(part->text, whole->text) != 0 ||
        (part->type == NODE_ARRAY && part->count != whole->count))
        return false;

    NODE_EACH(child, part) {
        if (child->key && (strcmp(child->key, "manifest_format") == 0 || strcmp(child->key, "registries") == 0))
            continue;

        const struct node *counterpart =
            child->key ? node_get(whole, child->key) : &whole->children[child - part->children];
        if (!is_within(child, counterpart))
            return false;
    }
    return true;
}

bool manifests_agree(const struct node *a, const struct node *b)
{
    return is_within(a, b) && is_within(b, a);
}
