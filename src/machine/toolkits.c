/* Finds GPU toolkits and libraries by the files that they install. Nothing is loaded or started. */
#include "gpucompat/base/file.h"
#include "gpucompat/base/text.h"
#include "gpucompat/machine/host.h"
#include <cjson/cJSON.h>
#include <stdlib.h>
#include <string.h>

/* A header that states a version: in one macro for each part, or in one that packs them as CUDA_VERSION does. */
static const struct version_header {
    const char *name, *file, *stem;
    const char *parts[3];
} headers[] = {
    {"cuda-toolkit", "cuda.h", "CUDA_VERSION", {0}},
    {"cuda-toolkit", "cuda_runtime_api.h", "CUDART_VERSION", {0}},
    {"cudnn", "cudnn_version.h", "CUDNN_", {"MAJOR", "MINOR", "PATCHLEVEL"}},
    {"cudnn", "cudnn_version_v9.h", "CUDNN_", {"MAJOR", "MINOR", "PATCHLEVEL"}},
    {"cudnn", "cudnn.h", "CUDNN_", {"MAJOR", "MINOR", "PATCHLEVEL"}},
    {"nccl", "nccl.h", "NCCL_", {"MAJOR", "MINOR", "PATCH"}},
    {"cublas", "cublas_api.h", "CUBLAS_VER_", {"MAJOR", "MINOR", "PATCH"}},
    {"cusparse", "cusparse.h", "CUSPARSE_VER_", {"MAJOR", "MINOR", "PATCH"}},
    {"rocm", "rocm-core/rocm_version.h", "ROCM_VERSION_", {"MAJOR", "MINOR", "PATCH"}},
    {"rocm", "rocm_version.h", "ROCM_VERSION_", {"MAJOR", "MINOR", "PATCH"}},
    /* Distributions package HIP without rocm-core. Its first two numbers are the release's. */
    {"rocm", "hip/hip_version.h", "HIP_VERSION_", {"MAJOR", "MINOR"}},
    {"hip", "hip/hip_version.h", "HIP_VERSION_", {"MAJOR", "MINOR", "PATCH"}},
    {"rocblas", "rocblas/internal/rocblas-version.h", "ROCBLAS_VERSION_", {"MAJOR", "MINOR", "PATCH"}},
    {"rocsparse", "rocsparse/rocsparse-version.h", "ROCSPARSE_VERSION_", {"MAJOR", "MINOR", "PATCH"}},
    {"rocsolver", "rocsolver/rocsolver-version.h", "ROCSOLVER_VERSION_", {"MAJOR", "MINOR", "PATCH"}},
    {"rocfft", "rocfft/rocfft-version.h", "rocfft_version_", {"major", "minor", "patch"}},
    {"hipblas", "hipblas/hipblas-version.h", "hipblasVersion", {"Major", "Minor", "Patch"}},
    {"hipsparse", "hipsparse/hipsparse-version.h", "hipsparseVersion", {"Major", "Minor", "Patch"}},
    {"miopen", "miopen/version.h", "MIOPEN_VERSION_", {"MAJOR", "MINOR", "PATCH"}},
    {"rccl", "rccl/rccl.h", "NCCL_", {"MAJOR", "MINOR", "PATCH"}},
    /* MKL 2025.3 has minor 0 and update 3. */
    {"mkl", "mkl_version.h", "__INTEL_MKL_", {"_", "UPDATE__"}},
    {"mkl", "mkl/mkl_version.h", "__INTEL_MKL_", {"_", "UPDATE__"}},
};

/* Prefixes are searched in this order, so that what a build would use comes first. */
static const char *const programs[] = {"nvcc", "hipcc", "icpx"};
static const char *const variables[] = {
    "CUDA_HOME",  "CUDA_PATH", "CUDA_ROOT",   "CUDAToolkit_ROOT", "CUDATOOLKIT_HOME", "CUDNN_ROOT",        "CUDNN_HOME",
    "CUDNN_PATH", "NCCL_ROOT", "NCCL_HOME",   "ROCM_PATH",        "ROCM_HOME",        "ROCM_ROOT",         "HIP_PATH",
    "CMPLR_ROOT", "MKLROOT",   "ONEAPI_ROOT", "NVHPC_ROOT",       "CONDA_PREFIX",     "CMAKE_PREFIX_PATH",
};
static const char *const parent_variables[] = {"CPATH", "LD_LIBRARY_PATH"};
static const char *const system_prefixes[] = {
    "/usr/local/cuda",   "/opt/cuda",   "/opt/rocm",
    "/opt/intel/oneapi", "/usr/local",  "/usr",
    "/usr/local/cuda-*", "/opt/rocm-*", "/opt/nvidia/hpc_sdk/*/*/cuda/[0-9]*",
};
/* Prefixes inside a prefix: ROCm from 7.14 on, oneAPI, NVIDIA's HPC SDK. */
static const char *const inner_prefixes[] = {"core",   "core-*", "compiler/latest", "compiler/2*", "mkl/latest",
                                             "mkl/2*", "cuda"};
static const char *const include_folders[] = {"include", "targets/*-linux/include", "include/*-linux-gnu"};

struct toolkit_search {
    const struct host *host;
    struct machine *machine;
    string_list prefixes;
    string_list found_names; /* what the current prefix has been found to hold */
};

/* Is `version` the same as `shorter`, or that with more parts, as 12.6.3 is to 12.6? */
static bool extends(const char *version, const char *shorter)
{
    if (!text_starts_with(version, shorter))
        return false;
    const char next = version[strlen(shorter)];
    return next == '.' || next == '\0';
}

void installed_add(const struct host *host, struct machine *machine, const char *name, const char *version,
                   const char *file)
{
    uint32_t at = 0;
    while (at < machine->installed.count && strcmp(machine->installed.items[at].name, name) != 0)
        at++;
    if (at == machine->installed.count)
        LIST_PUSH(host->arena, machine->installed) = (struct installed){.name = name, .presence = PRESENCE_FOUND};

    struct installed *entry = &machine->installed.items[at];
    const struct installed_version found = {.version = version, .source.file = file};
    LIST_EACH(struct installed_version, known, entry->versions) {
        if (extends(known->version, version))
            return;
        if (extends(version, known->version)) {
            known->version = version;
            return;
        }
    }
    LIST_PUSH(host->arena, entry->versions) = found;
}

static void add_prefix(struct toolkit_search *search, const char *path, bool with_inner)
{
    struct arena *arena = search->host->arena;
    const char *real = path_real(arena, path);
    if (!real || text_listed(search->prefixes, real))
        return;

    LIST_PUSH(arena, search->prefixes) = real;
    for (size_t i = 0; with_inner && i < COUNT_OF(inner_prefixes); i++) {
        const string_list inner = host_matches(search->host, path_join(arena, real, inner_prefixes[i]));
        LIST_EACH(const char *, folder, inner)
            add_prefix(search, *folder, false);
    }
}

static void add_prefixes(struct toolkit_search *search, string_list paths, const char *suffix)
{
    LIST_EACH(const char *, path, paths)
        add_prefix(search, arena_printf(search->host->arena, "%s%s", *path, suffix), !*suffix);
}

static void add_program_prefix(struct toolkit_search *search, const char *name)
{
    struct arena *arena = search->host->arena;
    const char *program = path_search(arena, search->host->environment, name);
    const char *real = program ? path_real(arena, program) : NULL;
    if (!real)
        return;

    const char *prefix = path_folder(arena, path_folder(arena, real));
    /* Until 2023, oneAPI's compiler was in compiler/VERSION/linux/bin. */
    add_prefix(search, strcmp(path_name(prefix), "linux") == 0 ? path_folder(arena, prefix) : prefix, false);
}

static void list_prefixes(struct toolkit_search *search)
{
    const struct host *host = search->host;
    for (size_t i = 0; i < COUNT_OF(programs); i++)
        add_program_prefix(search, programs[i]);
    for (size_t i = 0; i < COUNT_OF(variables); i++)
        add_prefixes(search, host_folders(host, variables[i]), "");

    /* EasyBuild's modules set EBROOTCUDA and the like. */
    for (char *const *setting = host->environment; *setting; setting++)
        if (text_starts_with(*setting, "EBROOT") && strchr(*setting, '='))
            add_prefix(search, strchr(*setting, '=') + 1, true);
    add_prefixes(search, host_folders(host, "SPACK_ENV"), "/.spack-env/view");

    for (size_t i = 0; i < COUNT_OF(parent_variables); i++)
        add_prefixes(search, host_folders(host, parent_variables[i]), "/..");

    for (size_t i = 0; i < COUNT_OF(system_prefixes); i++)
        add_prefixes(search, host_matches(host, host_path(host, "%s", system_prefixes[i])), "");
    const char *home = environment_nonempty(host->environment, "HOME");
    if (home)
        add_prefix(search, path_join(host->arena, home, "intel/oneapi"), true);
}

/* The first file of a prefix that gives a version counts. */
static void record_version(struct toolkit_search *search, const char *name, const char *version, const char *file)
{
    if (!version || text_listed(search->found_names, name))
        return;

    LIST_PUSH(search->host->arena, search->found_names) = name;
    installed_add(search->host, search->machine, name, version, file);
}

static const char *macro_number(const struct host *host, const char *text, const char *stem, const char *part)
{
    if (!text)
        return NULL;

    const char *name = arena_printf(host->arena, "%s%s", stem, part);
    for (const char *at = strstr(text, "define"); at; at = strstr(at, "define")) {
        at += strlen("define");
        at += strspn(at, " \t");
        const size_t blanks = text_starts_with(at, name) ? strspn(at + strlen(name), " \t") : 0;
        if (blanks)
            return host_version(host, at + strlen(name) + blanks);
    }
    return NULL;
}

static const char *header_version(const struct host *host, const struct version_header *header, const char *file)
{
    const char *text = host_read(host, file);
    if (!header->parts[0]) {
        const char *packed = macro_number(host, text, header->stem, "");
        const long number = packed ? strtol(packed, NULL, 10) : 0;
        return number ? arena_printf(host->arena, "%ld.%ld", number / 1000, number % 1000 / 10) : NULL;
    }

    string_list parts = {0};
    for (size_t i = 0; i < COUNT_OF(header->parts) && header->parts[i]; i++) {
        const char *part = macro_number(host, text, header->stem, header->parts[i]);
        if (!part)
            break;
        LIST_PUSH(host->arena, parts) = part;
    }
    return parts.count >= 2 ? text_join(host->arena, parts, ".", ".") : NULL;
}

static const char *first_two_parts(const struct host *host, const char *version)
{
    const char *dot = version ? strchr(version, '.') : NULL;
    return dot ? arena_strndup(host->arena, version, (size_t)(strchrnul(dot + 1, '.') - version)) : NULL;
}

/* The third number of version.json is the update or, in some releases, a date. */
static const char *cuda_manifest_version(const struct host *host, const char *file)
{
    const char *text = host_read(host, file);
    cJSON *root = text ? cJSON_Parse(text) : NULL;
    const char *version =
        host_version(host, cJSON_GetStringValue(cJSON_GetObjectItem(cJSON_GetObjectItem(root, "cuda"), "version")));
    cJSON_Delete(root);

    const char *release = first_two_parts(host, version);
    return release && strlen(version) <= strlen(release) + strlen(".9") ? version : release;
}

static void read_manifests(struct toolkit_search *search, const char *prefix)
{
    const struct host *host = search->host;
    const char *cuda = path_join(host->arena, prefix, "version.json");
    const char *rocm = path_join(host->arena, prefix, ".info/version");

    record_version(search, "cuda-toolkit", cuda_manifest_version(host, cuda), cuda);
    record_version(search, "rocm", host_version(host, host_read(host, rocm)), rocm);

    /* The parts of a oneAPI release share only the first two numbers. */
    if (strcmp(path_name(path_folder(host->arena, prefix)), "compiler") == 0 && *path_name(prefix) == '2')
        record_version(search, "oneapi-toolkit", first_two_parts(host, host_version(host, path_name(prefix))), prefix);

    const string_list packages = host_matches(host, path_join(host->arena, prefix, "conda-meta/dpcpp_impl_linux-64-*"));
    LIST_EACH(const char *, package, packages)
        record_version(search, "oneapi-toolkit",
                       first_two_parts(host, host_version(host, path_name(*package) + strlen("dpcpp_impl_linux-64-"))),
                       *package);
}

static void read_headers(struct toolkit_search *search, const char *folder)
{
    for (const struct version_header *header = headers; header < headers + COUNT_OF(headers); header++) {
        const char *file = path_join(search->host->arena, folder, header->file);
        if (!text_listed(search->found_names, header->name))
            record_version(search, header->name, header_version(search->host, header, file), file);
    }
}

const char *toolkits_find(const struct host *host, struct machine *machine)
{
    struct toolkit_search search = {.host = host, .machine = machine};
    const char *cuda_folder = NULL;
    list_prefixes(&search);

    LIST_EACH(const char *, prefix, search.prefixes) {
        search.found_names.count = 0;
        read_manifests(&search, *prefix);
        for (size_t i = 0; i < COUNT_OF(include_folders); i++) {
            const string_list folders = host_matches(host, path_join(host->arena, *prefix, include_folders[i]));
            LIST_EACH(const char *, folder, folders)
                read_headers(&search, *folder);
        }

        if (!cuda_folder && text_listed(search.found_names, "cuda-toolkit"))
            cuda_folder = *prefix;
    }
    return cuda_folder;
}
