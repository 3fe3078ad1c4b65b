/* Gives a file new contents, and changes nothing else about it. */
#include "gpucompat/base/file.h"
#include "gpucompat/base/text.h"
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <linux/limits.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

enum file_use {
    USE_USERS,      /* keeps its links and metadata */
    USE_STORED,     /* in the cache */
    USE_DISPOSABLE, /* in the cache, and not worth waiting for the disk */
};

static bool refuse(const char *path, int cause, struct error *err)
{
    return error_system(err, path, "cannot write: %s", strerror(cause));
}

/* Writes from the start of the file. */
static bool write_all(int fd, const char *data, size_t size)
{
    if (lseek(fd, 0, SEEK_SET) != 0)
        return false;

    while (size) {
        const ssize_t written = write(fd, data, size);
        if (written < 0 && errno != EINTR)
            return false;
        if (written > 0) {
            data += written;
            size -= (size_t)written;
        }
    }
    return true;
}

static bool list_attributes(struct arena *arena, const char *path, string_list *out)
{
    char *names = ARENA_NEW(arena, char, XATTR_LIST_MAX);
    const ssize_t size = listxattr(path, names, XATTR_LIST_MAX);
    if (size < 0)
        return errno == ENOTSUP;

    for (const char *name = names; name < names + size; name += strlen(name) + 1)
        LIST_PUSH(arena, *out) = name;
    return true;
}

/* ACLs and security labels are extended attributes too. */
static bool copy_attributes(struct arena *arena, const struct staged_file *staged, int fd)
{
    string_list wanted = {0}, inherited = {0};
    if (!list_attributes(arena, staged->path, &wanted) || !list_attributes(arena, staged->temporary, &inherited))
        return false;

    LIST_EACH(const char *, name, inherited)
        if (!text_listed(wanted, *name) && fremovexattr(fd, *name) != 0)
            return false;

    char *value = ARENA_NEW(arena, char, XATTR_SIZE_MAX);
    LIST_EACH(const char *, name, wanted) {
        const ssize_t size = getxattr(staged->path, *name, value, XATTR_SIZE_MAX);
        if (size < 0 || fsetxattr(fd, *name, value, (size_t)size, 0) != 0)
            return false;
    }
    return true;
}

/* False if the temporary file cannot be made like the old one. Only root may give a file away, for example. */
static bool copy_metadata(struct arena *arena, const struct staged_file *staged, int fd, const struct stat *old)
{
    if (fchown(fd, old->st_uid, old->st_gid) != 0 || !copy_attributes(arena, staged, fd) ||
        fchmod(fd, old->st_mode & ALLPERMS) != 0)
        return false;

    /* Some file systems accept these calls and ignore them. */
    struct stat copy;
    return fstat(fd, &copy) == 0 && copy.st_uid == old->st_uid && copy.st_gid == old->st_gid &&
           copy.st_mode == old->st_mode;
}

/* Not mkstemp(), whose fixed mode would override the umask and the folder's default ACL. */
static const char *temporary_name(struct arena *arena, const char *path)
{
    uint32_t suffix = 0;
    if (getrandom(&suffix, sizeof suffix, GRND_NONBLOCK) < 0)
        suffix = (uint32_t)getpid();
    return arena_printf(arena, "%s.tmp-%08" PRIx32, path, suffix);
}

static bool stage(struct arena *arena, const char *path, const void *data, size_t size, enum file_use use,
                  struct staged_file *out, struct error *err)
{
    const char *target = use == USE_USERS ? path_follow(arena, path) : path;
    *out = (struct staged_file){.path = target, .temporary = temporary_name(arena, target), .data = data, .size = size};

    /* Asking through `path` lets the kernel refuse a loop, or a stranger's link in /tmp. */
    struct stat old;
    const bool has_old = use == USE_USERS && stat(path, &old) == 0;
    if (use == USE_USERS && !has_old && errno != ENOENT)
        return refuse(path, errno, err);
    if (has_old && !S_ISREG(old.st_mode))
        return error_system(err, path, "cannot write: it is not a regular file");
    if (has_old && access(path, W_OK) != 0)
        return refuse(path, errno, err);

    const mode_t mode = has_old ? S_IRUSR | S_IWUSR : DEFFILEMODE;
    const int fd = open(out->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (fd < 0)
        return refuse(path, errno, err);

    int failure = write_all(fd, data, size) ? 0 : errno;
    if (!failure && has_old)
        out->in_place = old.st_nlink > 1 || !copy_metadata(arena, out, fd, &old);
    if (!failure && use != USE_DISPOSABLE && fsync(fd) != 0)
        failure = errno;
    if (close(fd) != 0 && !failure)
        failure = errno;
    if (!failure)
        return true;

    file_discard(out);
    return refuse(path, failure, err);
}

bool file_stage(struct arena *arena, const char *path, const void *data, size_t size, struct staged_file *out,
                struct error *err)
{
    return stage(arena, path, data, size, USE_USERS, out, err);
}

/* Truncates last, so that if the disk is full the old contents still have their blocks and can be written back. */
static bool set_contents(int fd, const void *data, size_t size)
{
    if (!write_all(fd, data, size) || ftruncate(fd, (off_t)size) != 0)
        return false;
    return fsync(fd) == 0;
}

/* The temporary file stays until the old one is whole again, so that not even a crash loses the text. */
static bool overwrite(struct arena *arena, const struct staged_file *staged, struct error *err)
{
    size_t old_size = 0;
    const char *old = file_read(arena, staged->path, &old_size, err);
    const int fd = old ? open(staged->path, O_WRONLY | O_CLOEXEC) : -1;
    if (fd < 0) {
        if (old)
            refuse(staged->path, errno, err);
        file_discard(staged);
        return false;
    }

    const int failure = set_contents(fd, staged->data, staged->size) ? 0 : errno;
    const bool intact = !failure || set_contents(fd, old, old_size);
    close(fd);
    if (!intact)
        return error_system(err, staged->path, "cannot write: %s; it may be damaged, and its new contents are in %s",
                            strerror(failure), staged->temporary);

    file_discard(staged);
    if (failure)
        return refuse(staged->path, failure, err);
    return true;
}

bool file_commit(const struct staged_file *staged, struct error *err)
{
    if (!staged->in_place && rename(staged->temporary, staged->path) == 0)
        return true;

    /* EBUSY: the file is a mount point, as when a container is given just that file. */
    if (!staged->in_place && errno != EBUSY) {
        error_system(err, staged->path, "cannot replace: %s", strerror(errno));
        file_discard(staged);
        return false;
    }

    struct arena scratch = {0};
    const bool ok = overwrite(&scratch, staged, err);
    arena_free(&scratch);
    return ok;
}

void file_discard(const struct staged_file *staged)
{
    unlink(staged->temporary);
}

static bool replace(const char *path, const void *data, size_t size, enum file_use use, struct error *err)
{
    /* Ctrl-C waits, so that it leaves neither half of a file nor a temporary one. */
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);

    struct arena scratch = {0};
    struct staged_file staged;
    const bool ok = stage(&scratch, path, data, size, use, &staged, err) && file_commit(&staged, err);
    arena_free(&scratch);

    sigprocmask(SIG_SETMASK, &before, NULL);
    return ok;
}

bool file_replace(const char *path, const void *data, size_t size, struct error *err)
{
    return replace(path, data, size, USE_USERS, err);
}

bool file_store(const char *path, const void *data, size_t size, struct error *err)
{
    return replace(path, data, size, USE_STORED, err);
}

bool file_replace_disposable(const char *path, const void *data, size_t size, struct error *err)
{
    return replace(path, data, size, USE_DISPOSABLE, err);
}
