#include "gpucompat/machine/assume.h"
#include "gpucompat/base/text.h"
#include "gpucompat/model/version.h"
#include <string.h>
#include <strings.h>

const char *assumed_name(const char *name)
{
    for (enum backend backend = 0; backend < BACKEND_COUNT; backend++) {
        const struct backend_names *names = &backend_names[backend];
        if (strcmp(name, names->name) == 0)
            return names->toolkit;
        if (text_starts_with(name, names->driver) && strcmp(name + strlen(names->driver), "-driver") == 0)
            return names->driver;
    }
    return name;
}

bool is_assumed(struct machine_source source)
{
    return source.file && text_starts_with(source.file, "--assume ");
}

/* Of the libraries that a probe finds, is this one part of that toolkit, and so replaced with it? */
static bool comes_with(const char *library, const char *toolkit)
{
    static const struct {
        const char *toolkit, *prefix;
    } parts[] = {{"rocm", "roc"},
                 {"rocm", "hip"},
                 {"rocm", "miopen"},
                 {"rocm", "rccl"},
                 {"cuda-toolkit", "cublas"},
                 {"cuda-toolkit", "cusparse"},
                 {"oneapi-toolkit", "mkl"}};

    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (strcmp(toolkit, parts[i].toolkit) == 0 &&
            strncasecmp(library, parts[i].prefix, strlen(parts[i].prefix)) == 0)
            return true;
    return false;
}

static void assume(struct arena *arena, struct machine *machine, const char *name, struct installed_version version)
{
    for (enum backend backend = 0; backend < BACKEND_COUNT; backend++) {
        if (strcmp(name, backend_names[backend].driver) == 0) {
            machine->drivers[backend] =
                (struct driver){.presence = PRESENCE_FOUND, .version = version.version, .source = version.source};
            return;
        }
    }

    struct installed entry = {.name = name, .presence = PRESENCE_FOUND, .source = version.source};
    LIST_PUSH(arena, entry.versions) = version;

    /* The list is rebuilt in new memory, with the assumption in place of what it replaces. */
    const struct machine old = *machine;
    machine->installed.count = machine->installed.capacity = 0;
    LIST_PUSH(arena, machine->installed) = entry;
    LIST_EACH(const struct installed, other, old.installed)
        if (strcasecmp(other->name, name) != 0 && (is_assumed(other->source) || !comes_with(other->name, name)))
            LIST_PUSH(arena, machine->installed) = *other;

    if (strcmp(name, "gcc") == 0 || strcmp(name, "clang") == 0)
        machine->nvcc_host = (struct host_compiler){name, version.version, version.source};
}

bool machines_assume(struct arena *arena, machine_list *machines, string_list assumptions, struct error *err)
{
    if (!assumptions.count)
        return true;

    LIST_RESERVE(arena, *machines, machines->count + 1);
    if (!machines->count)
        LIST_PUSH(arena, *machines) = (struct machine){.name = "the assumed machine", .file = "--assume"};

    LIST_EACH(const char *, assumption, assumptions) {
        const char *label = arena_printf(arena, "--assume %s", *assumption), *at = strchr(*assumption, '@');
        struct version version;
        if (!at || at == *assumption || !version_parse(at + 1, &version))
            return error_at(err, label, 0, "write NAME@VERSION, such as rocm@6.0 or nvidia@580.65.06");

        const char *typed = arena_strndup(arena, *assumption, (size_t)(at - *assumption));
        const char *name = assumed_name(text_lower(arena, typed));
        const char *number = at[1] == 'v' ? at + 2 : at + 1;
        LIST_EACH(struct machine, machine, *machines)
            assume(arena, machine, name, (struct installed_version){number, {.file = label}});
    }
    return true;
}
