#include "gpucompat/base/tar.h"
#include "gpucompat/base/file.h"
#include "gpucompat/base/library.h"
#include "gpucompat/base/text.h"
#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <string.h>

// clang-format off
#define ARCHIVE_FUNCTIONS(X)                                                                                    \
    X(archive_read_new) X(archive_read_support_filter_zstd) X(archive_read_support_format_tar)                  \
    X(archive_read_open) X(archive_read_next_header) X(archive_read_header_position) X(archive_filter_bytes)    \
    X(archive_read_data) X(archive_read_free) X(archive_error_string) X(archive_entry_pathname)                 \
    X(archive_entry_symlink) X(archive_entry_hardlink) X(archive_entry_size) X(archive_entry_mode)
// clang-format on

/* libarchive never checks a gzip file's CRC, so a flipped bit could change a bound unseen. The file is therefore read
 * through zlib, which libarchive itself needs, and which passes on unchanged what is not gzip. */
struct gzip_api {
    void *(*open)(const char *path, const char *mode);
    int (*read)(void *file, void *buffer, unsigned size);
    const char *(*error)(void *file, int *code);
    int (*close)(void *file);
};

struct tar {
    struct {
        ARCHIVE_FUNCTIONS(LIBRARY_MEMBER)
    } api;
    struct gzip_api gzip;
    void *file;
    bool unreadable;
    struct archive *archive;
    const char *path;
    struct tar_member member;
    uint64_t expanded;
    char block[1 << 17];
};

static la_ssize_t read_block(struct archive *archive, void *context, const void **block)
{
    (void)archive;
    struct tar *tar = context;
    const int size = tar->gzip.read(tar->file, tar->block, sizeof tar->block);

    int code = 0;
    tar->gzip.error(tar->file, &code);
    tar->unreadable = size < 0 || code != 0;

    *block = tar->block;
    return tar->unreadable ? -1 : size;
}

static bool report_damage(struct tar *tar, struct error *err)
{
    const char *why = tar->unreadable ? "it is damaged or cut off" : tar->api.archive_error_string(tar->archive);
    return error_at(err, tar->path, 0, "not a whole tar archive: %s", why ? why : "it is cut off");
}

static bool count_expanded(struct tar *tar, uint64_t bytes, struct error *err)
{
    tar->expanded += bytes; /* which is at most 2^63 and a header */
    if (tar->expanded > TAR_EXPANSION_LIMIT)
        return error_at(err, tar->path, 0, "unpacks to more than the limit of %u GB",
                        (unsigned)(TAR_EXPANSION_LIMIT >> 30));
    return true;
}

struct tar *tar_open(struct arena *arena, const char *path, struct error *err)
{
    static const char *const archive_names[] = {ARCHIVE_FUNCTIONS(LIBRARY_NAME) NULL};
    static const char *const gzip_names[] = {"gzopen", "gzread", "gzerror", "gzclose", NULL};

    struct tar *tar = ARENA_NEW(arena, struct tar, 1);
    tar->path = path;
    if (!library_load("libarchive.so.13", archive_names, &tar->api, err) ||
        !library_load("libz.so.1", gzip_names, &tar->gzip, err))
        return NULL;

    tar->file = tar->gzip.open(path, "rbe");
    if (!tar->file) {
        error_at(err, path, 0, "cannot open: %s", strerror(errno));
        return NULL;
    }

    tar->archive = tar->api.archive_read_new();
    if (!tar->archive)
        arena_exhausted();
    tar->api.archive_read_support_filter_zstd(tar->archive);
    tar->api.archive_read_support_format_tar(tar->archive);
    if (tar->api.archive_read_open(tar->archive, tar, NULL, read_block, NULL) == ARCHIVE_OK)
        return tar;

    report_damage(tar, err);
    tar_close(tar);
    return NULL;
}

/* An archive ends with empty blocks, and the checksum comes after those. */
static bool check_end(struct tar *tar, struct error *err)
{
    if (tar->api.archive_filter_bytes(tar->archive, 0) == tar->api.archive_read_header_position(tar->archive))
        return report_damage(tar, err);

    const void *block = NULL;
    for (;;) {
        const la_ssize_t size = read_block(tar->archive, tar, &block);
        if (size <= 0)
            break;
        if (!count_expanded(tar, (uint64_t)size, err))
            return false;
    }

    if (tar->unreadable)
        return report_damage(tar, err);
    return true;
}

static enum tar_type type_of(const struct tar *tar, struct archive_entry *entry)
{
    const mode_t mode = tar->api.archive_entry_mode(entry);
    if (S_ISREG(mode) && !tar->api.archive_entry_hardlink(entry))
        return TAR_FILE;
    if (S_ISDIR(mode))
        return TAR_FOLDER;
    return S_ISLNK(mode) ? TAR_LINK : TAR_OTHER;
}

bool tar_next(struct tar *tar, struct tar_member *out, struct error *err)
{
    enum {
        HEADER_SIZE = 512
    };

    struct archive_entry *entry = NULL;
    const int status = tar->api.archive_read_next_header(tar->archive, &entry);
    *out = (struct tar_member){.type = TAR_END};
    if (status == ARCHIVE_EOF)
        return check_end(tar, err);

    /* A warning is about a name that the locale cannot spell; its bytes are still given. */
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
        return report_damage(tar, err);

    out->path = tar->api.archive_entry_pathname(entry);
    if (!out->path)
        return report_damage(tar, err);
    while (text_starts_with(out->path, "./"))
        out->path += 2;

    out->type = type_of(tar, entry);
    out->link = tar->api.archive_entry_symlink(entry);
    out->executable = tar->api.archive_entry_mode(entry) & S_IXUSR;
    out->size = (uint64_t)tar->api.archive_entry_size(entry);
    tar->member = *out;
    return count_expanded(tar, HEADER_SIZE + out->size, err);
}

const char *tar_read(struct arena *arena, struct tar *tar, struct error *err)
{
    const size_t size = tar->member.size;
    if (size > FILE_SIZE_LIMIT) {
        error_at(err, tar->path, 0, "%s is larger than the limit of %zu MB", tar->member.path, FILE_SIZE_LIMIT >> 20);
        return NULL;
    }

    char *data = ARENA_NEW(arena, char, size + 1);
    if (tar->api.archive_read_data(tar->archive, data, size) != (la_ssize_t)size) {
        report_damage(tar, err);
        return NULL;
    }
    return data;
}

void tar_close(struct tar *tar)
{
    tar->api.archive_read_free(tar->archive);
    tar->gzip.close(tar->file);
}
