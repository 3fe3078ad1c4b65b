/* Writes a machine profile in the short form that people also type. */
#include "gpucompat/base/text.h"
#include "gpucompat/machine/machine.h"
#include <string.h>

static void add_quoted(struct text *out, const char *string)
{
    text_add(out, "\"");
    for (const char *at = text_printable(out->arena, string); *at; at++) {
        if (*at == '"' || *at == '\\')
            text_add(out, "\\");
        text_append(out, at, 1);
    }
    text_add(out, "\"");
}

static void add_line(struct text *out, const char *key, const char *value)
{
    if (!value)
        return;

    text_printf(out, "%s: ", key);
    add_quoted(out, value);
    text_add(out, "\n");
}

/* A further member of an open {...}. */
static void add_member(struct text *out, const char *key, const char *value)
{
    if (!value)
        return;

    text_printf(out, ", %s: ", key);
    add_quoted(out, value);
}

static void add_answer(struct text *out, const char *key, enum answer answer)
{
    if (answer != ANSWER_UNKNOWN)
        text_printf(out, ", %s: %s", key, answer == ANSWER_YES ? "true" : "false");
}

static void add_drivers(struct text *out, const struct machine *machine)
{
    const char *heading = "drivers:\n";
    for (enum backend backend = 0; backend < BACKEND_COUNT; backend++) {
        const struct driver *driver = &machine->drivers[backend];
        if (driver->presence == PRESENCE_UNKNOWN)
            continue;

        text_printf(out, "%s  %s: ", heading, backend_names[backend].driver);
        heading = "";
        if (driver->presence == PRESENCE_NONE) {
            text_add(out, "none\n");
            continue;
        }

        text_add(out, "{version: ");
        add_quoted(out, driver->version ? driver->version : "unknown");
        add_member(out, "cuda", driver->cuda);
        add_member(out, "problem", driver->problem);
        text_add(out, "}\n");
    }
}

static const char *device_members(struct arena *arena, const struct device *device)
{
    struct text out = {.arena = arena};
    text_printf(&out, "vendor: %s", backend_names[device->backend].vendor);
    add_member(&out, "name", device->name);
    if (device->arch)
        text_printf(&out, ", arch: %s", device->arch);
    if (device->memory_mib)
        text_printf(&out, ", memory-mib: %u", device->memory_mib);
    add_answer(&out, "integrated", device->integrated);
    add_answer(&out, "datacenter", device->datacenter);
    add_answer(&out, "fp64", device->fp64);
    add_answer(&out, "fp16", device->fp16);
    add_member(&out, "problem", device->problem);
    return out.data;
}

static void add_devices(struct text *out, const struct machine *machine)
{
    text_printf(out, "devices:%s\n", machine->devices.count ? "" : " []");

    /* A run of identical devices is one line with a count. */
    for (uint32_t first = 0, end = 0; first < machine->devices.count; first = end) {
        const char *members = device_members(out->arena, &machine->devices.items[first]);
        while (end < machine->devices.count &&
               strcmp(members, device_members(out->arena, &machine->devices.items[end])) == 0)
            end++;

        text_printf(out, "  - {%s", members);
        if (end - first > 1)
            text_printf(out, ", count: %u", end - first);
        text_add(out, "}\n");
    }
}

static void add_installed(struct text *out, const struct installed *entry)
{
    const bool plain = !entry->name[strspn(entry->name, "abcdefghijklmnopqrstuvwxyz0123456789-")];
    text_add(out, "  ");
    if (plain)
        text_add(out, entry->name);
    else
        add_quoted(out, entry->name);

    if (entry->presence != PRESENCE_FOUND) {
        text_printf(out, ": %s\n", entry->presence == PRESENCE_NONE ? "none" : "unknown");
        return;
    }

    const bool several = entry->versions.count > 1;
    text_add(out, several ? ": [" : ": ");
    for (uint32_t i = 0; i < entry->versions.count; i++)
        text_printf(out, "%s\"%s\"", i ? ", " : "", entry->versions.items[i].version);
    text_add(out, several ? "]\n" : "\n");
}

const char *profile_text(struct arena *arena, const struct machine *machine)
{
    struct text out = {.arena = arena};
    text_add(&out, "schema: 1\n");
    add_line(&out, "name", machine->name);
    add_line(&out, "os", machine->os);
    add_line(&out, "cpu", machine->cpu);
    add_line(&out, "kernel", machine->kernel);

    add_drivers(&out, machine);
    if (machine->devices_known)
        add_devices(&out, machine);

    if (machine->installed_known)
        text_printf(&out, "installed:%s\n", machine->installed.count ? "" : " {}");
    LIST_EACH(const struct installed, entry, machine->installed)
        add_installed(&out, entry);

    const struct host_compiler *host = &machine->nvcc_host;
    if (host->name)
        text_printf(&out, "nvcc-host: {%s: \"%s\"}\n", host->name, host->version ? host->version : "unknown");
    return out.data;
}
