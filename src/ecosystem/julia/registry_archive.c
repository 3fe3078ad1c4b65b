/* A packed registry. Workers take turns to read a batch of members, and parse their batches side by side. */
#include "gpucompat/base/file.h"
#include "gpucompat/base/map.h"
#include "gpucompat/base/tar.h"
#include "gpucompat/base/text.h"
#include "registry_files.h"
#include <pthread.h>
#include <string.h>

enum {
    BATCH_BYTES = 256 << 10
};

/* A folder of the archive. Which package it is shows only when Registry.toml has been read, and that may come last. */
struct folder {
    struct listing parts[PACKAGE_FILE_COUNT - 1]; /* one for each file, since they may be parsed at the same time */
    bool present[PACKAGE_FILE_COUNT];
};

struct archive_member {
    const char *path, *text;
    size_t size;
    enum package_file file;
    struct listing *into;
};

typedef LIST(struct archive_member) member_list;

struct archive_job {
    struct arena *arenas;
    const char *path;
    pthread_mutex_t lock; /* guards all that follows */
    struct tar *tar;
    bool ended, failed;
    struct error *err;
    struct arena shared;
    struct map folder_numbers;
    LIST(struct folder *) folders;
    struct archive_member root; /* the Registry.toml nearest the top */
};

static struct folder *folder_for(struct archive_job *job, const char *path, size_t length)
{
    uint32_t number = map_get(&job->folder_numbers, path, length);
    if (number == MAP_MISSING) {
        number = job->folders.count;
        *map_slot(&job->folder_numbers, arena_strndup(&job->shared, path, length), length) = number;
        LIST_PUSH(&job->shared, job->folders) = ARENA_NEW(&job->shared, struct folder, 1);
    }
    return job->folders.items[number];
}

/* PACKAGE_FILE_COUNT if no file of a package has that name. */
static enum package_file package_file_named(const char *name)
{
    enum package_file file = 0;
    while (file < PACKAGE_FILE_COUNT && strcmp(name, package_files[file]) != 0)
        file++;
    return file;
}

static bool take_member(struct archive_job *job, struct arena *batch, const struct tar_member *found,
                        member_list *members)
{
    const char *name = path_name(found->path);
    const bool is_nearer_top = !job->root.path || strlen(found->path) < strlen(job->root.path);
    if (found->type == TAR_FILE && strcmp(name, "Registry.toml") == 0 && is_nearer_top) {
        job->root = (struct archive_member){.path = arena_strdup(&job->shared, found->path), .size = found->size};
        job->root.text = tar_read(&job->shared, job->tar, job->err);
        return job->root.text != NULL;
    }

    const enum package_file file = package_file_named(name);
    if (file == PACKAGE_FILE_COUNT || name == found->path)
        return true;
    if (found->type != TAR_FILE)
        return error_at(job->err, job->path, 0, "holds %s as a link; pack the registry with tar -h --hard-dereference",
                        found->path);

    struct folder *folder = folder_for(job, found->path, (size_t)(name - 1 - found->path));
    if (folder->present[file])
        return error_at(job->err, job->path, 0, "holds %s twice", found->path);
    folder->present[file] = true;
    if (file == FILE_PACKAGE)
        return true;

    const struct archive_member member = {.path = arena_strdup(batch, found->path),
                                          .text = tar_read(batch, job->tar, job->err),
                                          .size = found->size,
                                          .file = file,
                                          .into = &folder->parts[file]};
    if (!member.text)
        return false;

    LIST_PUSH(batch, *members) = member;
    return true;
}

/* Reads about BATCH_BYTES of the archive. The batch is empty only once the archive has ended or failed. */
static member_list take_batch(struct archive_job *job, struct arena *batch)
{
    member_list members = {0};
    uint64_t bytes = 0;

    pthread_mutex_lock(&job->lock);
    while (!job->ended && (bytes < BATCH_BYTES || !members.count)) {
        struct tar_member found;
        bool ok = tar_next(job->tar, &found, job->err);
        if (ok && found.type != TAR_END && found.type != TAR_FOLDER)
            ok = take_member(job, batch, &found, &members);

        job->failed = !ok;
        job->ended = !ok || found.type == TAR_END;
        bytes += found.size + 1;
    }
    pthread_mutex_unlock(&job->lock);
    return members;
}

static void parse_batches(void *context, uint32_t worker, uint32_t item)
{
    (void)item;
    struct archive_job *job = context;
    struct arena batch = {0}, scratch = {0};

    for (;;) {
        const member_list members = take_batch(job, &batch);
        if (!members.count)
            break;

        LIST_EACH(const struct archive_member, member, members)
            registry_parse_file(&job->arenas[worker], &scratch, member->file, member->path, member->text, member->size,
                                member->into);
        arena_reset(&batch);
    }

    arena_free(&batch);
    arena_free(&scratch);
}

static void fill_listing(struct archive_job *job, const char *top, struct listing *listing)
{
    const char *path = path_tidy(&job->shared, path_join(&job->shared, top, listing->folder));
    const struct folder *folder = folder_for(job, path, strlen(path));
    listing->folder = arena_printf(job->arenas, "%s/%s", job->path, path);
    listing->versions = folder->parts[FILE_VERSIONS].versions;
    for (enum listed_table table = 0; table < TABLE_COUNT; table++)
        listing->tables[table] = folder->parts[table].tables[table];

    struct error err;
    for (size_t file = 0; file < COUNT_OF(folder->parts); file++) {
        const struct error *fault = folder->parts[file].fault;
        if (fault) {
            error_at(&err, path_join(&job->shared, job->path, fault->file), fault->line, "%s", fault->message);
            listing_fail(job->arenas, listing, &err);
        }
    }

    if (!folder->present[FILE_PACKAGE]) {
        error_at(&err, job->path, 0, "%s/Package.toml is missing, though Registry.toml lists %s", path, listing->name);
        listing_fail(job->arenas, listing, &err);
    }
}

static bool assemble(struct archive_job *job, struct registry *out)
{
    if (!job->root.path)
        return error_at(job->err, job->path, 0, "not a registry: it holds no Registry.toml");

    const char *file = path_join(&job->shared, job->path, job->root.path);
    const struct node *root = toml_parse(&job->shared, file, job->root.text, job->root.size, job->err);
    if (!root || !registry_parse_root(job->arenas, root, out, job->err))
        return false;

    const char *top = path_folder(&job->shared, job->root.path);
    LIST_EACH(struct listing, listing, out->listings)
        fill_listing(job, top, listing);
    return true;
}

bool registry_read_archive(struct arena arenas[WORKER_LIMIT], const char *path, struct registry *out, struct error *err)
{
    struct archive_job job = {.arenas = arenas, .path = path, .lock = PTHREAD_MUTEX_INITIALIZER, .err = err};
    job.folder_numbers.arena = &job.shared;
    job.tar = tar_open(&job.shared, path, err);
    if (job.tar) {
        parallel_each(WORKER_LIMIT, 1, parse_batches, &job);
        tar_close(job.tar);
    }

    const bool ok = job.tar && !job.failed && assemble(&job, out);
    arena_free(&job.shared);
    return ok;
}
