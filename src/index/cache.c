#include "cache.h"
#include "format.h"
#include "gpucompat/base/file.h"
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    HASH_DIGITS = 16, /* of an index's name, and of a stamp */
    STAMPS_SIZE_LIMIT = 1 << 20,
    KEEP_SECONDS = 30 * 24 * 3600,
    KEEP_TEMPORARY_SECONDS = 24 * 3600,
};

uint64_t index_file_stamp(const char *path, uint64_t seed)
{
    struct stat info = {0};
    if (stat(path, &info) != 0)
        return seed | 1;

    const int64_t facts[] = {(int64_t)info.st_ino, info.st_size,        info.st_mtim.tv_sec,
                             info.st_mtim.tv_nsec, info.st_ctim.tv_sec, info.st_ctim.tv_nsec};
    return hash_bytes(facts, sizeof facts, seed) | 1;
}

const char *index_source_file(struct arena *arena, const struct index_compiler *compiler, struct registry_source source)
{
    return source.kind == REGISTRY_FOLDER ? path_join(arena, source.path, compiler->main_file) : source.path;
}

static const char *stamp_line(struct arena *arena, const char *file)
{
    return arena_printf(arena, "%016" PRIx64 "%s", index_file_stamp(file, 0), file);
}

const char *index_stamps(struct arena *arena, const struct index_compiler *compiler, source_list sources)
{
    string_list lines = {0};
    LIST_EACH(const struct registry_source, source, sources) {
        if (source->kind == REGISTRY_BUILT_IN)
            continue;

        const char *file = path_real(arena, index_source_file(arena, compiler, *source));
        if (file && !strchr(file, '\n'))
            LIST_PUSH(arena, lines) = stamp_line(arena, file);
    }
    return text_join(arena, lines, "\n", "\n");
}

/* "" if the file has none, because it is damaged or of another release. */
static const char *read_stamps(struct arena *arena, const char *path, uint64_t file_size)
{
    const int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return "";

    const char *stamps = "";
    struct index_header header;
    if (read(fd, &header, sizeof header) == sizeof header && header.size < file_size &&
        file_size - header.size < STAMPS_SIZE_LIMIT) {
        const size_t size = file_size - header.size;
        char *text = ARENA_NEW(arena, char, size + 1);
        if (pread(fd, text, size, (off_t)header.size) == (ssize_t)size)
            stamps = text;
    }
    close(fd);
    return stamps;
}

static bool is_outdated(struct arena *arena, const char *stamps, string_list superseded)
{
    const string_list lines = text_split(arena, stamps, '\n');
    LIST_EACH(const char *, line, lines)
        if (strlen(*line) <= HASH_DIGITS || strcmp(*line, stamp_line(arena, *line + HASH_DIGITS)) != 0 ||
            text_listed(superseded, *line))
            return true;
    return false;
}

static bool is_garbage(struct arena *arena, const char *path, string_list superseded)
{
    const char *name = path_name(path);
    struct stat info;
    if (strspn(name, "0123456789abcdef") != HASH_DIGITS || lstat(path, &info) != 0)
        return false;

    /* A longer name is a temporary file, which another run may still be writing. */
    const time_t age = time(NULL) - info.st_mtime;
    if (name[HASH_DIGITS])
        return age > KEEP_TEMPORARY_SECONDS;
    return age > KEEP_SECONDS || is_outdated(arena, read_stamps(arena, path, (uint64_t)info.st_size), superseded);
}

static void delete_garbage(struct arena *arena, const char *folder, string_list superseded)
{
    const string_list names = folder_list(arena, folder);
    LIST_EACH(const char *, name, names) {
        const char *path = path_join(arena, folder, *name);
        if (is_garbage(arena, path, superseded))
            unlink(path);
    }
}

void indexes_prune(struct arena *arena, const struct index_compiler *compiler, const char *cache,
                   source_list superseded)
{
    if (!cache)
        return;

    const string_list stamps = text_split(arena, index_stamps(arena, compiler, superseded), '\n');
    delete_garbage(arena, path_join(arena, cache, "index"), stamps);
}

bool index_store(const struct index *index, const char *stamps, struct error *err)
{
    struct arena scratch = {0};
    const size_t size = index->size + strlen(stamps);
    char *contents = ARENA_NEW(&scratch, char, size + 1);
    memcpy(contents, index->image, index->size);
    memcpy(contents + index->size, stamps, strlen(stamps) + 1);

    /* Pruning comes last, so that it also takes this index if its registry was removed during the build. */
    const char *folder = path_folder(&scratch, index->cache_file);
    const bool ok = folder_create(folder, err) && file_replace_disposable(index->cache_file, contents, size, err);
    if (ok)
        delete_garbage(&scratch, folder, (string_list){0});

    arena_free(&scratch);
    return ok;
}
