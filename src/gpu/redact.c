/* Removes from a report what identifies the user: the home folder, the user name and the UUIDs of GPUs. */
#include "gpucompat/base/file.h"
#include "gpucompat/base/text.h"
#include "gpucompat/gpu/probe.h"
#include <ctype.h>
#include <string.h>

static bool continues_name(char next)
{
    return isalnum((unsigned char)next) || next == '_' || next == '-';
}

/* The length of `name` if the text starts with all of it and no more, else 0. */
static size_t name_length(const char *text, const char *name)
{
    if (!name || !text_starts_with(text, name) || continues_name(text[strlen(name)]))
        return 0;
    return strlen(name);
}

/* CUDA_VISIBLE_DEVICES and ROCR_VISIBLE_DEVICES take "GPU-" or "MIG-" and a UUID, which may be cut short. */
static size_t gpu_uuid_length(const char *text)
{
    const size_t prefix = strlen("GPU-"), shortest = 6;
    if (!text_starts_with(text, "GPU-") && !text_starts_with(text, "MIG-"))
        return 0;

    const size_t digits = strspn(text + prefix, "0123456789abcdefABCDEF-");
    return digits >= shortest ? prefix + digits : 0;
}

const char *probe_redact(struct arena *arena, char *const *environment, const char *report)
{
    const char *home = environment_nonempty(environment, "HOME"), *user = environment_nonempty(environment, "USER");
    const char *real_home = home ? path_real(arena, home) : NULL;
    if (home && (*home != '/' || !home[1]))
        home = real_home = NULL;
    if (!user && home && *path_name(home))
        user = path_name(home);

    struct text out = {.arena = arena};
    for (const char *at = report; *at;) {
        const bool starts_path = at == report || !continues_name(at[-1]);
        /* Never the first folder of a path: a user may be called dev. */
        const bool inner_folder = at - report > 1 && at[-1] == '/' && continues_name(at[-2]);

        size_t home_length = name_length(at, home);
        if (!home_length)
            home_length = name_length(at, real_home);
        const size_t user_length = name_length(at, user);
        const size_t uuid_length = gpu_uuid_length(at);

        if (starts_path && home_length) {
            text_add(&out, "~");
            at += home_length;
        } else if (inner_folder && user_length) {
            text_add(&out, "$USER");
            at += user_length;
        } else if (uuid_length) {
            text_printf(&out, "%.4sUUID", at);
            at += uuid_length;
        } else {
            text_append(&out, at, 1);
            at++;
        }
    }
    return text_string(&out);
}
