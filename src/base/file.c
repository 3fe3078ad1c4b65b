#include "gpucompat/base/file.h"
#include "gpucompat/base/text.h"
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool refuse_size(const char *path, struct error *err)
{
    return error_at(err, path, 0, "larger than the limit of %zu MB", FILE_SIZE_LIMIT >> 20);
}

/* Reads to the end, since pipes and the files of /sys do not know their size. */
static bool read_all(int fd, const char *path, struct text *contents, struct error *err)
{
    struct stat info;
    if (fstat(fd, &info) == 0 && S_ISREG(info.st_mode) && (uint64_t)info.st_size > FILE_SIZE_LIMIT)
        return refuse_size(path, err);

    text_add(contents, "");
    char chunk[1 << 16];
    for (;;) {
        const ssize_t got = read(fd, chunk, sizeof chunk);
        if (got == 0)
            return true;
        if (got < 0 && errno != EINTR)
            return error_at(err, path, 0, "cannot read: %s", strerror(errno));

        if (got > 0)
            text_append(contents, chunk, (size_t)got);
        if (contents->length > FILE_SIZE_LIMIT)
            return refuse_size(path, err);
    }
}

char *file_read(struct arena *arena, const char *path, size_t *size, struct error *err)
{
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) {
        error_at(err, path, 0, "cannot open: %s", strerror(errno));
        return NULL;
    }

    struct text contents = {.arena = arena};
    const bool ok = read_all(fd, path, &contents, err);
    close(fd);

    if (size)
        *size = contents.length;
    return ok ? contents.data : NULL;
}

bool file_exists(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 && !S_ISDIR(info.st_mode);
}

bool folder_exists(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

string_list folder_list(struct arena *arena, const char *path)
{
    string_list names = {0};
    DIR *folder = opendir(path);
    if (!folder)
        return names;

    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            LIST_PUSH(arena, names) = arena_strdup(arena, entry->d_name);
    closedir(folder);

    LIST_SORT(names, text_compare);
    return names;
}

bool folder_create(const char *path, struct error *err)
{
    if (folder_exists(path))
        return true;

    struct arena scratch = {0};
    const char *parent = path_folder(&scratch, path);
    bool ok = strcmp(parent, path) == 0 || folder_create(parent, err);
    if (ok && mkdir(path, 0777) != 0 && errno != EEXIST)
        ok = error_system(err, path, "cannot create the folder: %s", strerror(errno));
    arena_free(&scratch);
    return ok;
}
