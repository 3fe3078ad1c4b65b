/* Turns the values of --machine into machines. */
#include "gpucompat/gpu/machines.h"
#include "gpucompat/base/file.h"
#include "gpucompat/base/text.h"
#include "gpucompat/gpu/probe.h"

static bool load_file(struct arena *arena, const char *file, machine_list *out, struct error *err)
{
    struct machine machine;
    if (!profile_load(arena, file, &machine, err))
        return false;
    LIST_PUSH(arena, *out) = machine;
    return true;
}

static bool load_folder(struct arena *arena, const char *folder, machine_list *out, struct error *err)
{
    const uint32_t before = out->count;
    const string_list names = folder_list(arena, folder);
    LIST_EACH(const char *, name, names) {
        const bool profile = **name != '.' && path_is_yaml(*name);
        if (profile && !load_file(arena, path_join(arena, folder, *name), out, err))
            return false;
    }

    if (out->count == before)
        return error_at(err, folder, 0, "no machine profiles (*.yaml) can be read in this folder");
    return true;
}

bool machines_load(struct arena *arena, char *const *environment, string_list values, uint64_t timeout_ms,
                   machine_list *out, struct error *err)
{
    *out = (machine_list){0};
    if (!values.count) {
        struct machine *machine = &LIST_PUSH(arena, *out);
        return probe_machine(arena, environment, (struct probe_options){.timeout_ms = timeout_ms}, machine, err);
    }

    if (text_listed(values, "none")) {
        if (values.count > 1)
            return error_at(err, NULL, 0, "--machine none cannot be combined with another --machine");
        return true;
    }

    LIST_EACH(const char *, value, values) {
        bool ok;
        if (folder_exists(*value))
            ok = load_folder(arena, *value, out, err);
        else
            ok = load_file(arena, *value, out, err);
        if (!ok)
            return false;
    }
    return true;
}
