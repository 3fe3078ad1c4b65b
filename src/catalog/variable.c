/* The drivers, GPUs, components and targets of a machine group, as packages. */
#include "group.h"
#include <string.h>

static struct place place_of(struct machine_source source)
{
    return (struct place){source.file, source.line};
}

/* Gives a variable releases that keep their order and are told apart only by their text. */
static void set_words_as_versions(struct arena *arena, struct package *package, string_list words)
{
    struct triple *numbers = ARENA_NEW(arena, struct triple, words.count);
    for (uint32_t i = 0; i < words.count; i++)
        numbers[i].part[0] = i;

    package_set_texts(arena, package, words, true);
    package->keys = numbers;
}

static struct variable *new_variable(struct binding *binding, const struct machine_group *group, struct part part,
                                     struct place place)
{
    part.holder = group->machine ? group->members.label : NULL;
    part.has_several_holders = group->members.names.count > 1;
    part.group = group->machine ? group->number : NO_ID;
    const bool qualified = group->machine && binding->groups.count > 1;

    struct variable *variable = ARENA_NEW(binding->arena, struct variable, 1);
    variable->id = NO_ID;
    variable->always = true;
    variable->package = (struct package){
        .name = qualified ? arena_printf(binding->arena, "%s on %s", part.name, part.holder) : part.name,
        .traits = &plain_traits,
        .origin = ORIGIN_MACHINE,
        .place = place,
        .part = arena_copy(binding->arena, &part, sizeof part),
    };
    return variable;
}

/* A variable with just that version. NULL if `version` is NULL or not valid. */
static struct variable *make_fixed(struct binding *binding, const struct machine_group *group, struct part part,
                                   const char *version, struct place place)
{
    struct version parsed;
    if (!version || !version_parse(version, &parsed))
        return NULL;

    struct variable *variable = new_variable(binding, group, part, place);
    package_set_versions(binding->arena, &variable->package, (string_list){.items = &version, .count = 1}, true);
    return variable;
}

static struct variable *make_driver(struct binding *binding, struct machine_group *group, enum backend backend,
                                    const char *name)
{
    const struct driver *driver = &group->machine->drivers[backend];
    if (driver->presence != PRESENCE_FOUND)
        return NULL;

    const char *api = backend == BACKEND_CUDA ? group->cuda_api : NULL;
    struct part part = {.name = name, .replaceable = !group->is_jetson};
    if (api)
        part.detail = arena_printf(binding->arena, "CUDA %s%s", api, group->cuda_api_is_floor ? " or later" : "");
    if (driver->version || !api)
        return make_fixed(binding, group, part, driver->version, place_of(driver->source));

    /* Known only by its CUDA version: any release of that branch will do to show it. */
    const char *branch = NULL;
    NODE_EACH(entry, binding->catalog->nvidia_drivers)
        if (!version_is_beyond(entry->text, api))
            branch = entry->key;
    return make_fixed(binding, group, part, branch, place_of(driver->source));
}

static struct variable *make_component(struct binding *binding, struct machine_group *group, const char *name)
{
    const struct machine *machine = group->machine;
    const struct installed installed = machine_installed(machine, name);
    const bool is_nvcc_host =
        machine->nvcc_host.name && strcmp(machine->nvcc_host.name, name) == 0 && binding->built_for[BACKEND_CUDA];

    /* The first version is the default. For nvcc's host compiler, that is the one which nvcc calls. */
    string_list versions = {0};
    struct version parsed;
    if (is_nvcc_host && version_parse(machine->nvcc_host.version, &parsed))
        LIST_PUSH(binding->arena, versions) = machine->nvcc_host.version;
    LIST_EACH(const struct installed_version, entry, installed.versions)
        if (version_parse(entry->version, &parsed) && !text_listed(versions, entry->version) &&
            versions.count < VERSION_LIMIT)
            LIST_PUSH(binding->arena, versions) = entry->version;
    if (!versions.count && installed.presence != PRESENCE_NONE)
        return NULL;

    struct machine_source source = is_nvcc_host ? machine->nvcc_host.source : installed.source;
    if (installed.versions.count)
        source = installed.versions.items[0].source;

    const bool narrowed = binding->demands->defaults_only && versions.count > 1;
    if (narrowed)
        versions.count = 1;

    const struct part part = {.name = name, .detail = narrowed ? "the default" : NULL, .replaceable = true};
    struct variable *variable = new_variable(binding, group, part, place_of(source));
    package_set_versions(binding->arena, &variable->package, versions, true);
    variable->preferred = versions.count ? package_find_release(&variable->package, versions.items[0]) : NO_ID;
    variable->always = versions.count == 1;
    return variable;
}

static bool same_gpu(const struct device *a, const struct device *b)
{
    const bool same_arch = a->arch && b->arch ? strcmp(a->arch, b->arch) == 0 : a->arch == b->arch;
    return same_arch && a->fp64 == b->fp64 && a->fp16 == b->fp16;
}

/* Why a machine has no usable GPU of that vendor, if it says. */
static const char *gpu_problem(const struct machine *machine, enum backend backend)
{
    const char *of_driver =
        machine->drivers[backend].problem ? machine->drivers[backend].problem : "there is no driver";
    LIST_EACH(const struct device, device, machine->devices)
        if (device->backend == backend)
            return device->problem ? device->problem : of_driver;
    return NULL;
}

/* One release for each kind of GPU, since one that works is enough. */
static struct variable *make_gpus(struct binding *binding, struct machine_group *group, enum backend backend,
                                  const char *name)
{
    struct device *kinds = ARENA_NEW(binding->arena, struct device, group->devices.count);
    string_list archs = {0}, titles = {0};
    LIST_EACH(const struct device, device, group->devices) {
        if (device->backend != backend || archs.count == VERSION_LIMIT)
            continue;

        bool known = false;
        for (uint32_t i = 0; i < archs.count && !known; i++)
            known = same_gpu(&kinds[i], device);
        if (known)
            continue;

        kinds[archs.count] = *device;
        LIST_PUSH(binding->arena, archs) = device->arch ? device->arch : "unknown";
        if (device->name)
            LIST_PUSH(binding->arena, titles) = device->name;
    }

    const enum presence driver = group->machine->drivers[backend].presence;
    if (!group->machine->devices_known && driver != PRESENCE_NONE && driver != PRESENCE_BROKEN)
        return NULL;

    struct part part = {.name = name, .detail = archs.count ? NULL : gpu_problem(group->machine, backend)};
    if (titles.count)
        part.detail = text_join(binding->arena, titles, ", ", ", ");

    struct variable *variable =
        new_variable(binding, group, part, place_of(archs.count ? kinds[0].source : group->machine->devices_source));
    set_words_as_versions(binding->arena, &variable->package, archs);
    variable->devices = kinds;
    variable->preferred = archs.count ? 0 : NO_ID;
    variable->always = archs.count == 1;
    return variable;
}

static struct variable *make_target(struct binding *binding, const struct build_target *target)
{
    struct variable *variable =
        new_variable(binding, &binding->shared, (struct part){.name = "target"}, target->stated.place);
    const char *text = target->stated.text;
    set_words_as_versions(binding->arena, &variable->package, (string_list){.items = &text, .count = 1});
    variable->devices =
        arena_copy(binding->arena, &(struct device){.backend = target->backend, .arch = text}, sizeof(struct device));
    return variable;
}

/* How many architectures of one vendor the targets name. sm_80 and compute_80 count once. The least is 1. */
static struct variable *make_target_count(struct binding *binding, enum backend backend)
{
    struct arena *arena = binding->arena;
    string_list architectures = {0};
    struct place place = {0};
    LIST_EACH(const struct build_target, target, binding->demands->targets) {
        const char *text = target->stated.text;
        if (target->backend != backend)
            continue;

        const char *architecture = backend == BACKEND_CUDA ? arch_capability(arena, text) : text;
        if (!text_listed(architectures, architecture))
            LIST_PUSH(arena, architectures) = architecture;
        place = target->stated.place;
    }

    const char *count = arena_printf(arena, "%u", architectures.count ? architectures.count : 1);
    return make_fixed(binding, &binding->shared, (struct part){.name = "target-count"}, count, place);
}

static struct variable *make_shared(struct binding *binding, const char *name)
{
    const struct stated version = binding->demands->cuda_jl_version;
    if (strcmp(name, "cuda-jl-version") == 0)
        return make_fixed(binding, &binding->shared, (struct part){.name = "toolkit-preference"}, version.text,
                          version.place);

    LIST_EACH(const struct build_target, target, binding->demands->targets)
        if (text_starts_with(name, "target ") && strcmp(name + strlen("target "), target->stated.text) == 0)
            return make_target(binding, target);

    if (text_ends_with(name, " targets"))
        for (enum backend backend = 0; backend < BACKEND_COUNT; backend++)
            if (text_starts_with(name, backend_names[backend].name))
                return make_target_count(binding, backend);

    const package_id id = map_get(&binding->packages, name, strlen(name));
    if (id == MAP_MISSING)
        return NULL;

    const struct package *package = problem_package(binding->problem, id);
    const struct variable variable = {
        .package = *package, .id = id, .always = !set_has(package->available, package->count)};
    return arena_copy(binding->arena, &variable, sizeof variable);
}

static const char *const driver_names[BACKEND_COUNT] = {"nvidia-driver", "amdgpu-driver", "level-zero-driver"};
static const char *const gpu_names[BACKEND_COUNT] = {"nvidia-gpu", "amd-gpu", "intel-gpu"};

static struct variable *make_local(struct binding *binding, struct machine_group *group, const char *name)
{
    for (enum backend backend = 0; backend < BACKEND_COUNT; backend++) {
        if (strcmp(name, driver_names[backend]) == 0)
            return make_driver(binding, group, backend, driver_names[backend]);
        if (strcmp(name, gpu_names[backend]) == 0)
            return make_gpus(binding, group, backend, gpu_names[backend]);
    }

    const char *kernel = group->machine->kernel;
    if (strcmp(name, "kernel") == 0 && kernel)
        return make_fixed(binding, group, (struct part){.name = "kernel"},
                          arena_strndup(binding->arena, kernel, strspn(kernel, "0123456789.")),
                          (struct place){.file = group->machine->file});

    const struct catalog_entry *entry = catalog_find(binding->catalog, name);
    return entry && entry->is_component ? make_component(binding, group, entry->name) : NULL;
}

struct variable *variable_named(struct binding *binding, struct machine_group *group, const char *name)
{
    const uint32_t known = map_get(&group->names, name, strlen(name));
    if (known != MAP_MISSING)
        return group->variables.items[known];

    struct variable *variable = NULL;
    if (group == &binding->shared)
        variable = make_shared(binding, name);
    else if (group->machine)
        variable = make_local(binding, group, name);

    if (variable)
        variable->package.words = set_words(variable->package.count);
    else if (group != &binding->shared)
        variable = variable_named(binding, &binding->shared, name);

    *map_slot(&group->names, name, strlen(name)) = group->variables.count;
    LIST_PUSH(binding->arena, group->variables) = variable;
    return variable;
}

struct variable *group_gpus(struct binding *binding, struct machine_group *group, enum backend backend)
{
    return backend == BACKEND_COUNT ? NULL : variable_named(binding, group, gpu_names[backend]);
}

package_id variable_join(struct binding *binding, struct variable *variable)
{
    if (variable->id == NO_ID) {
        variable->id = problem_add_package(binding->arena, binding->problem, &variable->package);
        if (variable->package.count > 1 && !variable->devices)
            binding->problem->packages.items[variable->id].locked = variable->preferred;
    }
    return variable->id;
}

bool variable_is_guessed(const struct binding *binding, const struct variable *variable)
{
    const struct catalog_entry *entry = catalog_find(binding->catalog, variable->package.name);
    return entry && entry->is_component && variable->package.origin == ORIGIN_REGISTRY;
}

const char *variable_text(struct arena *arena, const struct variable *variable, uint32_t release)
{
    const struct package *package = &variable->package;
    const char *model = variable->devices ? variable->devices[release].name : NULL;
    const char *text = arena_printf(arena, "%s %s", package_plain_name(package), package_version(package, release));
    return model ? arena_printf(arena, "%s (%s)", text, model) : text;
}
