#include "gpucompat/machine/machine.h"
#include "gpucompat/base/text.h"
#include <ctype.h>
#include <string.h>
#include <strings.h>

const struct backend_names backend_names[BACKEND_COUNT] = {
    [BACKEND_CUDA] = {"cuda", "nvidia", "nvidia", "cuda-toolkit", "NVIDIA", "CUDA"},
    [BACKEND_ROCM] = {"rocm", "amd", "amdgpu", "rocm", "AMD", "HIP"},
    [BACKEND_ONEAPI] = {"oneapi", "intel", "level-zero", "oneapi-toolkit", "Intel", "Level Zero"},
};

enum backend backend_find(const char *name)
{
    enum backend backend = 0;
    while (backend < BACKEND_COUNT && strcasecmp(backend_names[backend].name, name) != 0)
        backend++;
    return backend;
}

struct installed machine_installed(const struct machine *machine, const char *name)
{
    LIST_EACH(const struct installed, entry, machine->installed)
        if (strcasecmp(entry->name, name) == 0)
            return *entry;

    for (enum backend backend = 0; machine->installed_known && backend < BACKEND_COUNT; backend++)
        if (strcmp(backend_names[backend].toolkit, name) == 0)
            return (struct installed){.name = name, .presence = PRESENCE_NONE, .source = machine->installed_source};
    return (struct installed){.name = name, .presence = PRESENCE_UNKNOWN};
}

uint32_t machine_usable_devices(const struct machine *machine, enum backend backend)
{
    uint32_t count = 0;
    LIST_EACH(const struct device, device, machine->devices)
        if (device->backend == backend && !device->problem)
            count++;
    return count;
}

/* A device has a compute capability; the suffixes of sm_90a and sm_100f belong to code built for it. */
static const char *nvidia_arch(struct arena *arena, const char *text)
{
    if (text_starts_with(text, "sm_") || text_starts_with(text, "sm-"))
        text += 3;
    else if (text_starts_with(text, "sm"))
        text += 2;
    if (*text == '0')
        return NULL;

    const size_t digits = strspn(text, "0123456789");
    const char *rest = text + digits;
    if ((digits == 1 || digits == 2) && rest[0] == '.' && isdigit((unsigned char)rest[1]) && !rest[2])
        return arena_printf(arena, "sm_%.*s%c", (int)digits, text, rest[1]);
    if ((digits == 2 || digits == 3) && (!*rest || strcmp(rest, "a") == 0 || strcmp(rest, "f") == 0))
        return arena_printf(arena, "sm_%.*s", (int)digits, text);
    return NULL;
}

static const char *amd_arch(struct arena *arena, const char *text)
{
    if (!text_starts_with(text, "gfx") || !isdigit((unsigned char)text[3]))
        return NULL;

    const size_t length = 3 + strspn(text + 3, "0123456789abcdef");
    if ((length == 6 || length == 7) && (!text[length] || text[length] == ':'))
        return arena_strndup(arena, text, length);
    return NULL;
}

const char *machine_arch(struct arena *arena, enum backend backend, const char *text)
{
    const char *lower = text_lower(arena, text);
    if (backend == BACKEND_CUDA)
        return nvidia_arch(arena, lower);
    if (backend == BACKEND_ROCM)
        return amd_arch(arena, lower);

    /* Intel's names follow no pattern, so any word will do that is not another vendor's. */
    const bool word = islower((unsigned char)*lower) && !lower[strspn(lower, "abcdefghijklmnopqrstuvwxyz0123456789-_")];
    if (!word || nvidia_arch(arena, lower) || amd_arch(arena, lower))
        return NULL;
    return lower;
}

const char *device_title(struct arena *arena, const struct device *device)
{
    return device->name ? device->name : arena_printf(arena, "%s GPU", backend_names[device->backend].brand);
}

const char *diagnosis_severity_name(enum diagnosis_severity severity)
{
    static const char *const names[] = {
        [DIAGNOSIS_NOTE] = "note", [DIAGNOSIS_WARNING] = "warning", [DIAGNOSIS_ERROR] = "error"};
    return names[severity];
}
