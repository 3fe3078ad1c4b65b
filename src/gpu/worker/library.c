/* Finds a vendor library as a user's program would, and then where vendors put theirs. */
#include "gpucompat/base/file.h"
#include "worker.h"
#include <dlfcn.h>
#include <glob.h>
#include <link.h>
#include <string.h>
#include <unistd.h>

const char *const nvidia_folders[] = {"/usr/lib/wsl/lib", "/usr/local/nvidia/lib64", NULL};
const char *const rocm_variables[] = {"ROCM_PATH", "ROCM_HOME", "ROCM_ROOT", NULL};
const char *const rocm_folders[] = {"/opt/rocm/lib", "/opt/rocm/core*/lib", "/opt/rocm-*/lib", NULL};

static void *open_file(struct worker *worker, const char *file)
{
    void *handle = dlopen(file, RTLD_NOW | RTLD_LOCAL);
    const char *why = handle ? NULL : dlerror();

    /* Only dlerror()'s text tells a library that is absent from one that is broken. */
    const char *absent = arena_printf(worker->arena, "%s: cannot open shared object file: No such file", file);
    if (why && !text_starts_with(why, absent) && worker->fault != FAULT_BAD_LIBRARY)
        worker_fail(worker, FAULT_BAD_LIBRARY, "%s cannot be loaded: %s", file, why);
    return handle;
}

/* A NULL folder stands for the dynamic linker's own search. */
static void *open_in(struct worker *worker, const struct library *library, const char *folder)
{
    void *handle = NULL;
    for (const char *const *soname = library->sonames; !handle && *soname; soname++)
        handle = open_file(worker, folder ? arena_printf(worker->arena, "%s/%s", folder, *soname) : *soname);
    return handle;
}

static void add_matches(struct arena *arena, string_list *folders, const char *pattern)
{
    glob_t found;
    if (glob(pattern, 0, NULL, &found) != 0)
        return;

    /* Backwards, which for versioned folders is mostly the newest first. */
    for (size_t left = found.gl_pathc; left > 0; left--)
        LIST_PUSH(arena, *folders) = arena_strdup(arena, found.gl_pathv[left - 1]);
    globfree(&found);
}

/* Where there are several sonames, LD_LIBRARY_PATH is walked here: otherwise a newer soname in the system's folders
 * would beat the release that the user chose. */
static string_list search_order(struct arena *arena, const struct library *library)
{
    string_list folders = {0};
    const char *path = environment_nonempty(environ, "LD_LIBRARY_PATH");
    const string_list chosen = path && library->sonames[1] ? text_split(arena, path, ':') : (string_list){0};
    LIST_EACH(const char *, folder, chosen)
        if (**folder)
            LIST_PUSH(arena, folders) = *folder;

    for (const char *const *variable = library->root_variables; variable && *variable; variable++) {
        const char *root = environment_nonempty(environ, *variable);
        if (root) {
            add_matches(arena, &folders, path_join(arena, root, "lib"));
            add_matches(arena, &folders, path_join(arena, root, "core*/lib"));
        }
    }

    LIST_PUSH(arena, folders) = NULL; /* the dynamic linker's own search */

    const char *sysroot = environment_get(environ, "GPUCOMPAT_SYSROOT");
    for (const char *const *pattern = library->folders; pattern && *pattern; pattern++)
        add_matches(arena, &folders, arena_printf(arena, "%s%s", sysroot ? sysroot : "", *pattern));
    return folders;
}

static bool bind_symbols(struct worker *worker, const struct library *library, void *handle)
{
    const struct link_map *map = NULL;
    const char *path = dlinfo(handle, RTLD_DI_LINKMAP, &map) == 0 ? path_real(worker->arena, map->l_name) : NULL;
    struct text record = record_start(worker, "library");
    record_text(&record, "path", path);
    record_send(&record);

    for (const struct symbol *symbol = library->symbols; symbol->name; symbol++) {
        void *function = dlsym(handle, symbol->name);
        if (!function && !symbol->optional)
            return worker_fail(worker, FAULT_BAD_LIBRARY, "%s has no %s", path ? path : "the library", symbol->name);
        memcpy(symbol->slot, &function, sizeof function);
    }
    return true;
}

bool vendor_load(struct worker *worker, const struct library *library)
{
    const string_list folders = search_order(worker->arena, library);
    LIST_EACH(const char *, folder, folders) {
        void *handle = open_in(worker, library, *folder);
        if (handle)
            return bind_symbols(worker, library, handle);
        /* A user's program would stop at the same file. */
        if (worker->fault == FAULT_BAD_LIBRARY)
            return false;
    }

    /* Several sonames are named by what they share, as libamdhip64.so. */
    const char *soname = library->sonames[0];
    size_t length = strlen(soname);
    if (library->sonames[1])
        length = (size_t)(strstr(soname, ".so") - soname) + strlen(".so");
    return worker_fail(worker, FAULT_NO_LIBRARY, "%.*s was not found", (int)length, soname);
}
