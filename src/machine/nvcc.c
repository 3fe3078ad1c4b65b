/* Which host compiler nvcc calls. It ignores CC, CXX and CUDAHOSTCXX; those belong to build systems. */
#include "gpucompat/base/file.h"
#include "gpucompat/base/text.h"
#include "gpucompat/machine/host.h"
#include <string.h>

/* The value of the last -ccbin among the flags in a variable, else `choice`. */
static const char *last_ccbin(const struct host *host, const char *variable, const char *choice)
{
    static const char *const spellings[] = {"-ccbin", "--compiler-bindir"};

    const char *flags = environment_get(host->environment, variable);
    const string_list words = text_split(host->arena, flags ? flags : "", ' ');

    bool value_follows = false;
    LIST_EACH(const char *, word, words) {
        if (!**word)
            continue;
        if (value_follows)
            choice = *word;

        value_follows = false;
        for (size_t i = 0; i < COUNT_OF(spellings); i++) {
            if (!text_starts_with(*word, spellings[i]))
                continue;
            const char *rest = *word + strlen(spellings[i]);
            if (!*rest)
                value_follows = true;
            else if (*rest == '=')
                choice = rest + 1;
        }
    }
    return choice;
}

static const char *find_nvcc(const struct host *host, const char *cuda_folder)
{
    const char *nvcc = path_search(host->arena, host->environment, "nvcc");
    if (!nvcc && cuda_folder)
        nvcc = path_join(host->arena, cuda_folder, "bin/nvcc");
    if (!nvcc)
        return NULL;
    nvcc = path_real(host->arena, nvcc);

    /* On Debian and Ubuntu that is a script, and the real one has its own gcc beside it. */
    const char *wrapped = host_path(host, "/usr/lib/nvidia-cuda-toolkit/bin/nvcc");
    if (nvcc && strcmp(nvcc, host_path(host, "/usr/bin/nvcc")) == 0 && file_exists(wrapped))
        return wrapped;
    return nvcc;
}

const char *nvcc_host_compiler(const struct host *host, const char *cuda_folder)
{
    const char *nvcc = find_nvcc(host, cuda_folder);
    if (!nvcc)
        return NULL;

    const char *choice = environment_nonempty(host->environment, "NVCC_CCBIN");
    /* Older releases do not know this variable. */
    if (choice && !host_search(host, nvcc, "NVCC_CCBIN"))
        choice = NULL;
    choice = last_ccbin(host, "NVCC_PREPEND_FLAGS", choice);
    choice = last_ccbin(host, "NVCC_APPEND_FLAGS", choice);

    if (choice && strchr(choice, '/'))
        return folder_exists(choice) ? path_join(host->arena, choice, "gcc") : choice;

    /* nvcc.profile puts nvcc's own folder first on the PATH. */
    const char *name = choice ? choice : "gcc";
    const char *beside = path_join(host->arena, path_folder(host->arena, nvcc), name);
    return file_exists(beside) ? beside : path_search(host->arena, host->environment, name);
}
