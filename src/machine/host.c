#include "gpucompat/machine/host.h"
#include "gpucompat/base/file.h"
#include "gpucompat/base/text.h"
#include <ctype.h>
#include <fcntl.h>
#include <glob.h>
#include <string.h>
#include <strings.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    HEAD_SIZE = 32 << 10,
    FOUND_SIZE = 1 << 10,
};

struct host host_start(struct arena *arena, char *const *environment)
{
    const char *root = environment_get(environment, "GPUCOMPAT_SYSROOT");
    return (struct host){.arena = arena, .environment = environment, .root = root ? root : ""};
}

const char *host_path(const struct host *host, const char *format, ...)
{
    struct text path = {.arena = host->arena};
    text_add(&path, host->root);

    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&path, format, arguments);
    va_end(arguments);
    return path.data;
}

/* Without O_NONBLOCK, opening a FIFO in a file's place would block forever. */
static int open_file(const char *path)
{
    return open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
}

const char *host_read(const struct host *host, const char *path)
{
    const int fd = open_file(path);
    if (fd < 0)
        return NULL;

    char head[HEAD_SIZE];
    ssize_t length = read(fd, head, sizeof head);
    close(fd);

    while (length > 0 && isspace((unsigned char)head[length - 1]))
        length--;
    return length > 0 ? arena_strndup(host->arena, head, (size_t)length) : NULL;
}

const char *host_search(const struct host *host, const char *path, const char *marker)
{
    const int fd = open_file(path);
    if (fd < 0)
        return NULL;

    struct stat info;
    const size_t size = fstat(fd, &info) == 0 ? (size_t)info.st_size : 0;
    char *data = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0);
    close(fd);
    if (data == MAP_FAILED)
        return NULL;

    const char *found = memmem(data, size, marker, strlen(marker));
    if (found) {
        found += strlen(marker);
        const size_t left = (size_t)(data + size - found);
        found = arena_strndup(host->arena, found, left < FOUND_SIZE ? left : FOUND_SIZE);
    }

    munmap(data, size);
    return found;
}

static int compare_newest_first(const void *left, const void *right)
{
    return strverscmp(*(const char *const *)right, *(const char *const *)left);
}

string_list host_matches(const struct host *host, const char *pattern)
{
    string_list paths = {0};
    glob_t found;
    if (glob(pattern, GLOB_NOSORT, NULL, &found) != 0)
        return paths;

    for (size_t i = 0; i < found.gl_pathc; i++)
        LIST_PUSH(host->arena, paths) = arena_strdup(host->arena, found.gl_pathv[i]);
    globfree(&found);

    LIST_SORT(paths, compare_newest_first);
    return paths;
}

string_list host_folders(const struct host *host, const char *variable)
{
    const char *value = environment_get(host->environment, variable);
    const string_list pieces = text_split(host->arena, value ? value : "", ':');

    string_list folders = {0};
    LIST_EACH(const char *, piece, pieces)
        if (**piece)
            LIST_PUSH(host->arena, folders) = *piece;
    return folders;
}

const char *host_field(const struct host *host, const char *text, const char *key)
{
    for (const char *line = text; line; line = strchr(line, '\n')) {
        if (*line == '\n')
            line++;
        if (!text_starts_with(line, key))
            continue;

        line += strlen(key);
        line += strspn(line, " \t");
        return arena_strndup(host->arena, line, strcspn(line, "\n"));
    }
    return NULL;
}

const char *host_version(const struct host *host, const char *text)
{
    if (!text || !isdigit((unsigned char)*text))
        return NULL;

    size_t length = 0;
    while (isdigit((unsigned char)text[length]) || (text[length] == '.' && isdigit((unsigned char)text[length + 1])))
        length++;
    return arena_strndup(host->arena, text, length);
}

bool host_is_container(const struct host *host)
{
    return file_exists(host_path(host, "/.dockerenv")) || file_exists(host_path(host, "/run/.containerenv")) ||
           folder_exists(host_path(host, "/.singularity.d")) || environment_nonempty(host->environment, "container") ||
           environment_nonempty(host->environment, "KUBERNETES_SERVICE_HOST");
}

/* NVIDIA's container tools know a Jetson by its family too (NVIDIA/go-nvlib, HasTegraFiles). */
static bool is_jetson(const struct host *host)
{
    const char *family = host_read(host, host_path(host, "/sys/devices/soc0/family"));
    return (family && strncasecmp(family, "tegra", strlen("tegra")) == 0) || file_exists(host_path(host, "/dev/nvmap"));
}

enum attachment host_attachment(const struct host *host, enum backend backend)
{
    if (file_exists(host_path(host, "/dev/dxg")))
        return ATTACHMENT_WSL;
    if (backend == BACKEND_CUDA && is_jetson(host))
        return ATTACHMENT_JETSON;
    return ATTACHMENT_PCI;
}
