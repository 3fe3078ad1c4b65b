/* Finds compilers and CMake on the PATH. Starting clang or cmake takes longer than a whole resolve, so versions come
 * from the package database or the installation's folders wherever those leave no doubt. */
#include "gpucompat/base/file.h"
#include "gpucompat/base/process.h"
#include "gpucompat/base/text.h"
#include "gpucompat/machine/host.h"
#include <dirent.h>
#include <string.h>
#include <unistd.h>

enum {
    VERSION_TIMEOUT_MS = 5000
};

enum build_tool {
    TOOL_GCC,
    TOOL_CLANG,
    TOOL_CMAKE,
    TOOL_COUNT,
};

static const char *const tool_names[TOOL_COUNT] = {[TOOL_GCC] = "gcc", [TOOL_CLANG] = "clang", [TOOL_CMAKE] = "cmake"};

struct tool_program {
    enum build_tool tool;
    const char *path, *real, *version;
};

struct compiler_search {
    const struct host *host;
    LIST(struct tool_program) programs;
};

/* Returns the program's index, or UINT32_MAX if it cannot be run. A wrapper such as ccache is one file for many
 * programs, so there the name counts as well. */
static uint32_t add_program(struct compiler_search *search, enum build_tool tool, const char *path)
{
    const char *real = access(path, X_OK) == 0 ? path_real(search->host->arena, path) : NULL;
    if (!real || !file_exists(real))
        return UINT32_MAX;
    if (!strstr(path_name(real), tool_names[tool]) && !strstr(path_name(real), "++"))
        real = path;

    for (uint32_t i = 0; i < search->programs.count; i++)
        if (strcmp(search->programs.items[i].real, real) == 0)
            return i;

    LIST_PUSH(search->host->arena, search->programs) = (struct tool_program){.tool = tool, .path = path, .real = real};
    return search->programs.count - 1;
}

/* Is it "-12" or "-12.3"? */
static bool is_version_suffix(const char *text)
{
    return text[0] == '-' && text[1] && !text[1 + strspn(text + 1, "0123456789.")];
}

/* gcc, gcc-12 and conda's x86_64-conda-linux-gnu-gcc, but not gcc-ar-12 or a cross compiler. */
static enum build_tool tool_named(const char *file)
{
    if (text_ends_with(file, "-conda-linux-gnu-gcc"))
        return TOOL_GCC;

    for (enum build_tool tool = 0; tool < TOOL_COUNT; tool++) {
        if (!text_starts_with(file, tool_names[tool]))
            continue;
        const char *rest = file + strlen(tool_names[tool]);
        if (!*rest || is_version_suffix(rest))
            return tool;
    }
    return TOOL_COUNT;
}

static void add_folder(struct compiler_search *search, const char *path)
{
    struct arena *arena = search->host->arena;
    string_list names = {0};
    DIR *folder = opendir(path);
    if (!folder)
        return;

    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
        if (tool_named(entry->d_name) != TOOL_COUNT)
            LIST_PUSH(arena, names) = arena_strdup(arena, entry->d_name);
    closedir(folder);

    LIST_SORT(names, text_compare);
    LIST_EACH(const char *, name, names)
        add_program(search, tool_named(*name), path_join(arena, path, *name));
}

static void list_programs(struct compiler_search *search)
{
    const struct host *host = search->host;
    for (enum build_tool tool = 0; tool < TOOL_COUNT; tool++) {
        const char *first = path_search(host->arena, host->environment, tool_names[tool]);
        if (first)
            add_program(search, tool, first);
    }

    const string_list folders = host_folders(host, "PATH");
    string_list seen = {0};
    LIST_EACH(const char *, folder, folders) {
        /* WSL puts Windows' folders on the PATH, and they are slow to list. */
        if (**folder != '/' || text_starts_with(*folder, "/mnt/c/"))
            continue;
        const char *real = path_real(host->arena, *folder);
        if (!real || text_listed(seen, real))
            continue;

        LIST_PUSH(host->arena, seen) = real;
        add_folder(search, *folder);
    }
}

static const char *debian_package(const struct host *host, const struct tool_program *program)
{
    const char *llvm = host_path(host, "/usr/lib/llvm-"), *dash = strrchr(path_name(program->real), '-');
    if (program->tool == TOOL_CLANG && text_starts_with(program->real, llvm)) {
        const char *major = host_version(host, program->real + strlen(llvm));
        return major ? arena_printf(host->arena, "clang-%s", major) : NULL;
    }

    if (strcmp(path_folder(host->arena, program->real), host_path(host, "/usr/bin")) != 0)
        return NULL;
    if (program->tool == TOOL_GCC && dash && host_version(host, dash + 1))
        return arena_printf(host->arena, "gcc%s", dash);
    return program->tool == TOOL_CMAKE ? "cmake" : NULL;
}

static const char *debian_version(const struct host *host, const struct tool_program *program)
{
    const char *package = debian_package(host, program);
    if (!package)
        return NULL;

    const char *heading = arena_printf(host->arena, "\nPackage: %s\nStatus: install ok installed", package);
    const char *entry = host_search(host, host_path(host, "/var/lib/dpkg/status"), heading);
    const char *version = host_field(host, entry, "Version:");
    const char *epoch = version ? strchr(version, ':') : NULL;
    return host_version(host, epoch ? epoch + 1 : version);
}

/* A compiler built from source has one folder named for its full version. CMake's lacks the patch number, which the
 * prefixes of Spack, EasyBuild and CMake's own archives have. */
static const char *folder_version(const struct host *host, const struct tool_program *program)
{
    static const char *const patterns[TOOL_COUNT] = {
        [TOOL_GCC] = "lib*/gcc/*/[0-9]*", [TOOL_CLANG] = "lib/clang/[0-9]*", [TOOL_CMAKE] = "share/cmake-[0-9]*"};

    const char *prefix = path_folder(host->arena, path_folder(host->arena, program->real));
    const string_list found = host_matches(host, path_join(host->arena, prefix, patterns[program->tool]));
    if (found.count != 1)
        return NULL;

    const char *name = path_name(found.items[0]);
    if (program->tool != TOOL_CMAKE)
        return host_version(host, name);
    return host_version(host, strstr(prefix, arena_printf(host->arena, "%s.", name + strlen("cmake-"))));
}

static const char *printed_version(const struct host *host, enum build_tool tool, const struct process *process)
{
    if (process->end != PROCESS_EXITED || process->code != 0)
        return NULL;
    if (tool == TOOL_CMAKE)
        return host_version(host, host_field(host, process->output, "cmake version"));
    return host_version(host, process->output);
}

static bool find_versions(struct compiler_search *search, struct error *err)
{
    const struct host *host = search->host;
    LIST(struct process) processes = {0};
    LIST_EACH(struct tool_program, program, search->programs) {
        program->version = debian_version(host, program);
        if (!program->version || !strchr(program->version, '.'))
            program->version = folder_version(host, program);

        /* From 16 on, clang's folder has only the major number; no rule on clang needs more. */
        if (program->version && (strchr(program->version, '.') || program->tool == TOOL_CLANG))
            continue;

        /* gcc before 7 ignores the first flag, and later ones the second. */
        const char *arguments[] = {program->path, "-dumpfullversion", "-dumpversion", NULL};
        if (program->tool != TOOL_GCC) {
            arguments[1] = program->tool == TOOL_CMAKE ? "--version" : "-dumpversion";
            arguments[2] = NULL;
        }
        LIST_PUSH(host->arena, processes) =
            (struct process){.arguments = arena_copy(host->arena, arguments, sizeof arguments),
                             .environment = host->environment,
                             .context = program};
    }

    if (!processes_run(host->arena, processes.items, processes.count, VERSION_TIMEOUT_MS, err))
        return false;

    LIST_EACH(const struct process, process, processes) {
        struct tool_program *program = process->context;
        program->version = printed_version(host, program->tool, process);
    }
    return true;
}

/* nvcc also accepts nvc++, icpx and wrappers, of which we can say nothing. */
static uint32_t add_nvcc_host(struct compiler_search *search, const char *path)
{
    const char *real = path ? path_real(search->host->arena, path) : NULL;
    if (!real)
        return UINT32_MAX;

    const char *names = arena_printf(search->host->arena, "%s %s", path_name(path), path_name(real));
    if (strstr(names, "clang"))
        return add_program(search, TOOL_CLANG, path);
    if (strstr(names, "gcc") || strstr(names, "g++") || strstr(names, "-gnu-c++"))
        return add_program(search, TOOL_GCC, path);
    return UINT32_MAX;
}

bool compilers_find(const struct host *host, const char *cuda_folder, struct machine *machine, struct error *err)
{
    struct compiler_search search = {.host = host};
    list_programs(&search);
    const uint32_t nvcc_host = add_nvcc_host(&search, nvcc_host_compiler(host, cuda_folder));
    if (!find_versions(&search, err))
        return false;

    for (enum build_tool tool = 0; tool < TOOL_COUNT; tool++) {
        bool present = false;
        LIST_EACH(const struct tool_program, program, search.programs) {
            if (program->tool != tool)
                continue;
            present = true;
            if (program->version)
                installed_add(host, machine, tool_names[tool], program->version, program->path);
        }
        if (!present)
            LIST_PUSH(host->arena, machine->installed) =
                (struct installed){.name = tool_names[tool], .presence = PRESENCE_NONE};
    }

    const struct tool_program *chosen = nvcc_host < search.programs.count ? &search.programs.items[nvcc_host] : NULL;
    if (chosen && chosen->version)
        machine->nvcc_host = (struct host_compiler){tool_names[chosen->tool], chosen->version, {.file = chosen->path}};
    return true;
}
