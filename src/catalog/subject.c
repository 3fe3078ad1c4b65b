/* What each subject of a rule stands for in one machine group. */
#include "group.h"
#include <string.h>

static const char *device_value(const struct binding *binding, const struct device *device, const char *subject)
{
    if (!device->arch)
        return NULL;
    if (strcmp(subject, "target-suffix") == 0)
        return device->backend == BACKEND_CUDA ? device->arch + strlen(device->arch) - 1 : NULL;
    if (strcmp(subject, "arch") == 0 || device->backend != BACKEND_CUDA)
        return text_ends_with(device->arch, "-generic") ? NULL : device->arch;

    const char *capability = arch_capability(binding->arena, device->arch);
    return version_is_beyond(capability, node_string(binding->catalog->architectures, "newest-cc")) ? NULL : capability;
}

static void add_view(struct binding *binding, view_list *views, struct variable *variable, const char *subject,
                     const char *value)
{
    if (!variable)
        return;

    struct view view = {.variable = variable};
    if (variable->devices || value)
        view.values = ARENA_NEW(binding->arena, const char *, variable->package.count);
    for (uint32_t i = 0; view.values && i < variable->package.count; i++)
        view.values[i] = value ? value : device_value(binding, &variable->devices[i], subject);
    LIST_PUSH(binding->arena, *views) = view;
}

view_list subject_views(struct binding *binding, struct machine_group *group, enum backend backend, const char *subject)
{
    view_list views = {0};
    const bool targets = strcmp(subject, "target") == 0 || strcmp(subject, "target-suffix") == 0;
    LIST_EACH(const struct build_target, target, binding->demands->targets) {
        if (targets && target->backend == backend) {
            const char *name = arena_printf(binding->arena, "target %s", target->stated.text);
            add_view(binding, &views, variable_named(binding, &binding->shared, name), subject, NULL);
        }
    }
    if (views.count && !binding->demands->native_target.text)
        return views;

    if (strcmp(subject, "target-count") == 0) {
        const char *name = arena_printf(binding->arena, "%s targets", backend_names[backend].name);
        add_view(binding, &views, variable_named(binding, &binding->shared, name), subject, NULL);
    } else if (targets || strcmp(subject, "cc") == 0 || strcmp(subject, "arch") == 0) {
        add_view(binding, &views, group_gpus(binding, group, backend), subject, NULL);
    } else if (strcmp(subject, "cuda-api") == 0) {
        if (group->cuda_api)
            add_view(binding, &views, variable_named(binding, group, "nvidia-driver"), subject, group->cuda_api);
        if (views.count)
            views.items[0].or_later = group->cuda_api_is_floor;
    } else if (strcmp(subject, "level-zero-build") == 0) {
        struct variable *driver = variable_named(binding, group, "level-zero-driver");
        if (driver) {
            const char *build = arena_printf(binding->arena, "%u", package_number(&driver->package, 0).part[2]);
            add_view(binding, &views, driver, subject, build);
        }
    } else {
        add_view(binding, &views, variable_named(binding, group, subject), subject, NULL);
    }
    return views;
}

struct variable *rule_owner(struct binding *binding, struct machine_group *group, const struct catalog_rule *rule)
{
    struct variable *owner = variable_named(binding, group, rule->package);
    return owner && rule->unless_installed && owner->package.origin == ORIGIN_MACHINE ? NULL : owner;
}

static bool admits_later(const struct pattern *pattern, const char *value)
{
    struct version version;
    LIST_EACH(const struct range, range, pattern->ranges)
        if (version_parse(value, &version) && triple_compare(range->high, version.number) > 0)
            return true;
    return false;
}

static bool value_matches(struct view view, const char *value, const struct pattern *pattern, bool or_unknown)
{
    if (!value)
        return or_unknown;
    return pattern_matches(pattern, value) || (or_unknown && view.or_later && admits_later(pattern, value));
}

set_word *view_select(struct arena *arena, struct view view, const struct pattern *pattern, bool or_unknown)
{
    const struct package *package = &view.variable->package;
    if (!view.values && pattern->is_range)
        return package_select(arena, package, pattern->ranges);

    set_word *set = ARENA_NEW(arena, set_word, package->words);
    for (uint32_t i = 0; view.values && i < package->count; i++)
        if (value_matches(view, view.values[i], pattern, or_unknown))
            set_add(set, i);
    return set;
}

/* The subjects with versions, other than packages and components. */
static const struct {
    const char *name, *title;
} subjects[] = {
    {"julia", "the version of Julia"},
    {"nvidia-driver", "the NVIDIA driver"},
    {"cuda-api", "the NVIDIA driver"},
    {"amdgpu-driver", "the amdgpu driver"},
    {"level-zero-driver", "the Level Zero driver"},
    {"level-zero-build", "the Level Zero driver"},
    {"kernel", "the kernel"},
    {"cc", "the GPU's architecture"},
    {"arch", "the GPU's architecture"},
    {"target", "the GPU's architecture"},
    {"target-suffix", "the GPU's architecture"},
    {"target-count", "the number of targets"},
    {"cuda-jl-version", "CUDA.jl's toolkit preference"},
};

const char *subject_title(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(subjects); i++)
        if (strcmp(subjects[i].name, name) == 0)
            return subjects[i].title;
    return NULL;
}

bool subject_is_of_machine(const struct catalog *catalog, const char *name)
{
    const struct catalog_entry *entry = catalog_find(catalog, name);
    if (entry)
        return entry->is_component;
    return subject_title(name) && strcmp(name, "julia") != 0 && strcmp(name, "cuda-jl-version") != 0;
}

const char *subject_variable(const char *name)
{
    if (strcmp(name, "cuda-api") == 0)
        return "nvidia-driver";
    return strcmp(name, "level-zero-build") == 0 ? "level-zero-driver" : name;
}

bool subject_is_architecture(const char *name)
{
    return strcmp(name, "arch") == 0 || strcmp(name, "target") == 0;
}

bool catalog_is_subject(const struct catalog *catalog, const char *name)
{
    return subject_title(name) || subject_is_word(name) || catalog_find(catalog, name);
}
