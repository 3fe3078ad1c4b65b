#include "gpucompat/ecosystem/julia/snapshot.h"
#include "gpucompat/base/file.h"
#include "gpucompat/base/splice.h"
#include "gpucompat/base/text.h"
#include "gpucompat/ecosystem/julia/tree_hash.h"
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <strings.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define TIME_FORMAT "%Y-%m-%dT%H:%M:%SZ"
#define SHORTEST_PREFIX 4

const struct uuid general_uuid = {
    {0x23, 0x33, 0x85, 0x94, 0xaa, 0xfe, 0x54, 0x51, 0xb9, 0x3e, 0x13, 0x9f, 0x81, 0x90, 0x91, 0x06}};

static struct registry_source source_in(struct arena *arena, const char *folder, const char *hash)
{
    return (struct registry_source){
        .kind = REGISTRY_ARCHIVE, .path = arena_printf(arena, "%s/%s.tar.gz", folder, hash), .from = "downloaded"};
}

static const char *record_path(struct arena *arena, const struct snapshot *snapshot, const char *stem)
{
    return arena_printf(arena, "%s/%s.toml", path_folder(arena, snapshot->source.path), stem);
}

static bool read_record(struct arena *arena, const char *folder, const char *name, struct snapshot *out)
{
    struct error ignored;
    const struct node *record = toml_load(arena, path_join(arena, folder, name), &ignored);
    const char *uuid = node_string(record, "uuid"), *when = node_string(record, "time");
    *out = (struct snapshot){.name = node_string(record, "name"),
                             .hash = node_string(record, "git-tree-sha1"),
                             .current = strcmp(name, "current.toml") == 0};

    uint8_t tree[TREE_HASH_SIZE];
    struct tm parts = {0};
    if (!out->name || !out->hash || !uuid || !when)
        return false;
    if (!hex_parse(out->hash, tree, sizeof tree) || !uuid_parse(uuid, &out->uuid) ||
        !strptime(when, TIME_FORMAT, &parts))
        return false;

    out->time = timegm(&parts);
    out->source = source_in(arena, folder, out->hash);
    return file_exists(out->source.path);
}

static bool write_record(struct arena *arena, const struct snapshot *snapshot, const char *stem, struct error *err)
{
    char when[32];
    struct tm parts;
    strftime(when, sizeof when, TIME_FORMAT, gmtime_r(&snapshot->time, &parts));

    const char *text =
        arena_printf(arena, "name = %s\nuuid = \"%s\"\ngit-tree-sha1 = \"%s\"\npath = \"%s\"\ntime = \"%s\"\n",
                     toml_quote(arena, snapshot->name), uuid_text(arena, snapshot->uuid), snapshot->hash,
                     path_name(snapshot->source.path), when);
    return file_store(record_path(arena, snapshot, stem), text, strlen(text), err);
}

static string_list registry_folders(struct arena *arena, const char *cache)
{
    if (!cache)
        return (string_list){0};

    const char *top = path_join(arena, cache, "registries");
    const string_list folders = folder_list(arena, top);
    LIST_EACH(const char *, folder, folders)
        *folder = path_join(arena, top, *folder);
    return folders;
}

static int compare_snapshots(const void *left, const void *right)
{
    const struct snapshot *a = left, *b = right;
    const int order = strcmp(a->name, b->name);
    if (order)
        return order;
    if (a->current != b->current)
        return a->current ? -1 : 1;
    if (a->time != b->time)
        return a->time > b->time ? -1 : 1;
    return strcmp(a->hash, b->hash);
}

static snapshot_list read_snapshots(struct arena *arena, const char *cache, bool all)
{
    snapshot_list snapshots = {0};
    const string_list folders = registry_folders(arena, cache);
    LIST_EACH(const char *, folder, folders) {
        struct snapshot current;
        const bool has_current = read_record(arena, *folder, "current.toml", &current);
        if (has_current)
            LIST_PUSH(arena, snapshots) = current;
        if (!all)
            continue;

        const string_list names = folder_list(arena, *folder);
        LIST_EACH(const char *, name, names) {
            struct snapshot other;
            if (!text_ends_with(*name, ".toml") || !read_record(arena, *folder, *name, &other))
                continue;
            if (!has_current || strcmp(other.hash, current.hash) != 0)
                LIST_PUSH(arena, snapshots) = other;
        }
    }

    LIST_SORT(snapshots, compare_snapshots);
    return snapshots;
}

snapshot_list snapshots_current(struct arena *arena, const char *cache)
{
    return read_snapshots(arena, cache, false);
}

snapshot_list snapshots_all(struct arena *arena, const char *cache)
{
    return read_snapshots(arena, cache, true);
}

bool snapshots_named(struct arena *arena, const char *cache, const char *word, snapshot_list *out, struct error *err)
{
    const snapshot_list all = snapshots_all(arena, cache);
    snapshot_list by_hash = {0};
    *out = (snapshot_list){0};
    LIST_EACH(const struct snapshot, snapshot, all) {
        if (strcmp(snapshot->name, word) == 0 || strcasecmp(uuid_text(arena, snapshot->uuid), word) == 0)
            LIST_PUSH(arena, *out) = *snapshot;
        if (strlen(word) >= SHORTEST_PREFIX && strncasecmp(snapshot->hash, word, strlen(word)) == 0)
            LIST_PUSH(arena, by_hash) = *snapshot;
    }

    LIST_EACH(const struct snapshot, snapshot, *out)
        if (!uuid_equal(snapshot->uuid, out->items[0].uuid))
            return error_at(err, NULL, 0, "several registries are named %s; give the UUID of one", word);
    if (out->count)
        return true;

    *out = by_hash;
    if (by_hash.count > 1)
        return error_at(err, NULL, 0, "the hashes of %u snapshots start with %s; give more digits", by_hash.count,
                        word);
    return true;
}

const struct snapshot *snapshots_find(snapshot_list snapshots, struct uuid uuid)
{
    LIST_EACH(const struct snapshot, snapshot, snapshots)
        if (uuid_equal(snapshot->uuid, uuid))
            return snapshot;
    return NULL;
}

static bool delete_file(const char *path, struct error *err)
{
    return unlink(path) == 0 || errno == ENOENT || error_system(err, path, "cannot delete: %s", strerror(errno));
}

bool snapshot_remove(struct arena *arena, const char *cache, const struct snapshot *snapshot, struct error *err)
{
    if (!delete_file(snapshot->source.path, err) || !delete_file(record_path(arena, snapshot, snapshot->hash), err))
        return false;

    const struct snapshot *next = snapshots_find(snapshots_all(arena, cache), snapshot->uuid);
    if (!next)
        return delete_file(record_path(arena, snapshot, "current"), err);
    if (snapshot->current)
        return write_record(arena, next, "current", err);
    return true;
}

struct registry_fetch {
    struct arena *arena;
    const struct resource *state;
    struct snapshot *snapshot;
};

/* Checks an archive against the state that it should hold, and learns the registry's name from it. */
static bool verify(const struct registry_fetch *fetch, const char *archive, struct error *err)
{
    struct tree tree;
    if (!tree_verify(fetch->arena, archive, TREE_REGISTRY, fetch->state->tree, &tree, err))
        return false;

    struct snapshot declared;
    if (!tree.description || !registry_identify(fetch->arena, tree.description, &declared))
        return error_at(err, NULL, 0, "it holds no Registry.toml with a name and a uuid");

    fetch->snapshot->name = declared.name;
    if (!uuid_equal(declared.uuid, fetch->state->uuid))
        return error_at(err, NULL, 0, "it holds another registry, %s", uuid_text(fetch->arena, declared.uuid));
    return true;
}

static bool copy_file(const char *from, const char *to, struct error *err)
{
    const int fd = open(from, O_RDONLY | O_CLOEXEC);
    struct stat info;
    void *data = MAP_FAILED;
    if (fd >= 0 && fstat(fd, &info) == 0)
        data = mmap(NULL, (size_t)info.st_size, PROT_READ, MAP_PRIVATE, fd, 0);

    bool ok = false;
    if (data == MAP_FAILED) {
        error_system(err, from, "cannot read: %s", strerror(errno));
    } else {
        ok = file_store(to, data, (size_t)info.st_size, err);
        munmap(data, (size_t)info.st_size);
    }

    if (fd >= 0)
        close(fd);
    return ok;
}

static bool accept_archive(void *context, const char *file, struct error *err)
{
    const struct registry_fetch *fetch = context;
    const char *path = fetch->snapshot->source.path;
    return verify(fetch, file, err) && folder_create(path_folder(fetch->arena, path), err) &&
           copy_file(file, path, err);
}

bool snapshot_fetch(struct arena *arena, const char *cache, const struct http_server *server,
                    const struct resource *state, struct snapshot *out, bool *downloaded, struct error *err)
{
    if (!cache)
        return error_at(err, NULL, 0, "there is nowhere to keep a registry; set GPUCOMPAT_CACHE_DIR or HOME");

    const char *folder = arena_printf(arena, "%s/registries/%s", cache, uuid_text(arena, state->uuid));
    const char *hash = hex_text(arena, state->tree, sizeof state->tree);
    struct registry_fetch fetch = {.arena = arena, .state = state, .snapshot = out};
    const bool is_kept =
        read_record(arena, folder, arena_printf(arena, "%s.toml", hash), out) && verify(&fetch, out->source.path, err);
    *downloaded = !is_kept;
    if (is_kept)
        return true;

    *out = (struct snapshot){
        .uuid = state->uuid, .hash = hash, .source = source_in(arena, folder, hash), .time = time(NULL)};
    struct download download = {
        .path = resource_path(arena, "registry", state), .accept = accept_archive, .context = &fetch};
    return http_get(arena, server, (download_list){.items = &download, .count = 1}, err) &&
           write_record(arena, out, hash, err);
}

bool snapshot_make_current(struct arena *arena, struct snapshot *snapshot, struct error *err)
{
    snapshot->time = time(NULL);
    snapshot->current = true;
    return write_record(arena, snapshot, "current", err);
}
