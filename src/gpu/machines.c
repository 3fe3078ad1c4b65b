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
    return out->count > before || error_at(err, folder, 0, "no machine profiles (*.yaml) can be read in this folder");
}

bool machines_load(struct arena *arena, char *const *environment, string_list values, uint64_t timeout_ms,
                   machine_list *out, struct error *err)
{
    *out = (machine_list){0};
    if (!values.count)
        return probe_machine(arena, environment, (struct probe_options){.timeout_ms = timeout_ms},
                             &LIST_PUSH(arena, *out), err);
    if (text_listed(values, "none"))
        return values.count == 1 || error_at(err, NULL, 0, "--machine none cannot be combined with another --machine");
    LIST_EACH(const char *, value, values)
        if (!(folder_exists(*value) ? load_folder : load_file)(arena, *value, out, err))
            return false;
    return true;
}
