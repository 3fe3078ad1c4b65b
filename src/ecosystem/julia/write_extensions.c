/* Finds the project file of each package version, or a faithful copy of what it says about extensions. */
#include "gpucompat/base/file.h"
#include "gpucompat/base/splice.h"
#include "gpucompat/ecosystem/julia/tree_hash.h"
#include "hooks.h"
#include <string.h>

enum {
    NAMES_SHOWN = 12
};

struct finder {
    struct arena *arena;
    const struct project *project;
    const char *cache;          /* may be NULL */
    const struct manifest *old; /* NULL if its Julia knew no extensions */
};

struct package_fetch {
    const struct finder *finder;
    struct lock *lock;
};

static bool read_text(struct arena *arena, const char *file, const char *text, struct lock *lock, struct error *err)
{
    const struct node *project = toml_parse(arena, file, text, strlen(text), err);
    return project && loading_read(arena, project, NULL, &lock->loading, err);
}

/* A package may have no project file at all. */
static bool read_folder(struct arena *arena, const char *folder, struct lock *lock, struct error *err)
{
    const char *file = project_file_in(arena, (draft_list){0}, folder);
    const char *text = file ? file_read(arena, file, NULL, err) : "";
    return text && read_text(arena, file ? file : folder, text, lock, err);
}

static bool find_for_stdlib(const struct finder *finder, struct lock *lock, struct error *err)
{
    /* The only standard library with an extension, from 1.11 on. */
    static const char pkg[] = "[weakdeps]\nREPL = \"3fa0cd96-eef1-5676-8a61-b3b8758bbffb\"\n"
                              "[extensions]\nREPLExt = \"REPL\"\n";
    const struct julia_target *julia = julia_target_of(finder->project);
    if (julia->stdlibs_are_installed) {
        const char *folder = arena_printf(finder->arena, "%s/share/julia/stdlib/v%u.%u/%s", julia->prefix,
                                          julia->number.part[0], julia->number.part[1], lock->name);
        return read_folder(finder->arena, folder, lock, err);
    }

    const bool extended = strcmp(lock->name, "Pkg") == 0 && julia_at_least(julia->number, 11, 0);
    return read_text(finder->arena, lock->name, extended ? pkg : "", lock, err);
}

static const char *cached_file(const struct finder *finder, const struct lock *lock)
{
    if (!finder->cache)
        return NULL;

    const char *hash = hex_text(finder->arena, lock->tree, TREE_HASH_SIZE);
    return arena_printf(finder->arena, "%s/projects/%s.toml", finder->cache, hash);
}

/* Tries the cache, the depots and the old manifest, in turn. A damaged source is passed over. */
static void find_locally(const struct finder *finder, struct lock *lock)
{
    struct arena *arena = finder->arena;
    struct error ignored;

    const char *cached = cached_file(finder, lock), *text = cached ? file_read(arena, cached, NULL, &ignored) : NULL;
    if (text && read_text(arena, cached, text, lock, &ignored))
        return;

    const char *folder =
        depots_package(arena, julia_target_of(finder->project)->depots, lock->name, lock->uuid, lock->tree);
    if (folder && project_file_in(arena, (draft_list){0}, folder) && read_folder(arena, folder, lock, &ignored))
        return;

    const struct manifest_entry *entry = finder->old ? manifest_find(finder->old, lock->uuid) : NULL;
    if (!entry || !entry->has_tree || memcmp(entry->tree, lock->tree, TREE_HASH_SIZE) != 0)
        return;

    /* An entry without the weak dependencies that the registry knows of was never filled in. */
    if (!lock->has_weakdeps || node_get(entry->node, "weakdeps"))
        loading_read(arena, entry->node, finder->old, &lock->loading, &ignored);
}

/* A project file with only what `loading` holds. The package's own may have a token in its [sources]. */
static const char *loading_text(struct arena *arena, const struct loading *loading)
{
    struct text text = {.arena = arena};
    if (loading->entryfile)
        text_printf(&text, "entryfile = %s\n", toml_quote(arena, loading->entryfile));

    text_add(&text, "[weakdeps]\n");
    LIST_EACH(const struct named_uuid, weakdep, loading->weakdeps)
        text_printf(&text, "%s = \"%s\"\n", toml_key(arena, weakdep->name), uuid_text(arena, weakdep->uuid));

    text_add(&text, "[extensions]\n");
    LIST_EACH(const struct extension, extension, loading->extensions)
        text_printf(&text, "%s = %s\n", toml_key(arena, extension->name), extension->triggers);
    return text.data;
}

static bool accept_package(void *context, const char *file, struct error *err)
{
    const struct package_fetch *fetch = context;
    struct arena *arena = fetch->finder->arena;
    struct tree tree;
    if (!tree_verify(arena, file, TREE_PACKAGE, fetch->lock->tree, &tree, err) ||
        !read_text(arena, "Project.toml", tree.description ? tree.description : "", fetch->lock, err))
        return false;

    const char *cached = cached_file(fetch->finder, fetch->lock), *text = loading_text(arena, &fetch->lock->loading);
    struct error ignored; /* without a cache the next run only downloads again */
    if (cached && folder_create(path_folder(arena, cached), &ignored))
        file_store(cached, text, strlen(text), &ignored);
    return true;
}

static bool download(const struct finder *finder, const struct request *request, lock_list locks, struct error *err)
{
    struct arena *arena = finder->arena;
    download_list downloads = {0};
    LIST_EACH(struct lock, lock, locks) {
        if (lock->loading.known)
            continue;

        struct resource package = {.uuid = lock->uuid};
        memcpy(package.tree, lock->tree, sizeof package.tree);
        const struct package_fetch fetch = {finder, lock};
        LIST_PUSH(arena, downloads) = (struct download){.path = resource_path(arena, "package", &package),
                                                        .accept = accept_package,
                                                        .context = arena_copy(arena, &fetch, sizeof fetch)};
    }
    if (!downloads.count)
        return true;

    const struct pkg_client client = julia_client(finder->project, request);
    struct http_server server;
    if (!pkg_server_find(arena, &client, &server, err))
        return false;

    request_tell(request, arena_printf(arena, "reading the extensions of %u package%s from %s", downloads.count,
                                       downloads.count == 1 ? "" : "s", url_split(arena, server.url).shown));
    return http_get(arena, &server, downloads, err);
}

/* Wraps the download's error in one that names the packages that are still unknown. */
static bool report_unknown(struct arena *arena, lock_list locks, struct error *err)
{
    string_list names = {0};
    LIST_EACH(const struct lock, lock, locks)
        if (!lock->loading.known)
            LIST_PUSH(arena, names) = arena_printf(arena, "%s %s", lock->name, lock->version);

    return error_system(err, NULL,
                        "the manifest is not written, because the extensions of %s are unknown, and Julia would "
                        "silently leave them unloaded. Pkg.resolve() in Julia can fetch them from git too. Here: %s",
                        text_join_some(arena, names, NAMES_SHOWN + 1, NAMES_SHOWN), error_text(arena, err));
}

bool extensions_find(struct arena *arena, const struct project *project, const struct request *request,
                     const struct manifest *old, lock_list locks, struct error *err)
{
    if (!julia_at_least(julia_target_of(project)->number, 9, 0))
        return true;

    struct version writer;
    const bool old_has_extensions =
        old->julia_version && version_parse(old->julia_version, &writer) && julia_at_least(writer.number, 9, 0);
    const struct finder finder = {.arena = arena,
                                  .project = project,
                                  .cache = project_cache(arena, project->environment),
                                  .old = old_has_extensions ? old : NULL};

    LIST_EACH(struct lock, lock, locks) {
        if (lock->origin == ORIGIN_REGISTRY)
            find_locally(&finder, lock);
        else if (lock->origin == ORIGIN_STDLIB && !find_for_stdlib(&finder, lock, err))
            return false;
    }

    if (!download(&finder, request, locks, err))
        return report_unknown(arena, locks, err);
    return true;
}
