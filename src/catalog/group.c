/* Groups like machines, and fills in what the catalog knows of their drivers and GPUs. */
#include "group.h"
#include "gpucompat/machine/assume.h"
#include <ctype.h>
#include <string.h>
#include <strings.h>

/* Is one of the "a | b" names among the words of a GPU's name? */
static bool names_model(const char *names, const char *name)
{
    for (const char *at = names; name && at && *at; at += strspn(at, "| ")) {
        size_t length = strcspn(at, "|");
        const char *next = at + length;
        while (length && at[length - 1] == ' ')
            length--;

        for (const char *word = name; *word; word++) {
            const bool starts_word = word == name || !isalnum((unsigned char)word[-1]);
            if (starts_word && strncasecmp(word, at, length) == 0 && !isalnum((unsigned char)word[length]))
                return true;
        }
        at = next;
    }
    return false;
}

static enum answer has_feature(struct binding *binding, const struct device *device, enum answer stated,
                               const char *feature)
{
    const char *lacking = node_string(node_get(binding->catalog->architectures, "lacking"), feature);
    if (stated != ANSWER_UNKNOWN || !device->arch || !lacking || !binding->demands->features.count)
        return stated;

    struct pattern pattern;
    struct error ignored;
    if (!pattern_parse(binding->arena, lacking, &pattern, &ignored))
        return ANSWER_UNKNOWN;
    return pattern_matches(&pattern, device->arch) ? ANSWER_NO : ANSWER_UNKNOWN;
}

static struct device complete_device(struct binding *binding, struct device device)
{
    const struct node *models = binding->catalog->models, *archs = node_get(models, "arch");
    NODE_EACH(entry, archs)
        if (!device.arch && names_model(entry->text, device.name))
            device.arch = machine_arch(binding->arena, device.backend, entry->key);

    if (device.datacenter == ANSWER_UNKNOWN && device.backend == BACKEND_CUDA)
        device.datacenter = names_model(node_string(models, "datacenter"), device.name) ? ANSWER_YES : ANSWER_NO;
    device.fp64 = has_feature(binding, &device, device.fp64, "fp64");
    device.fp16 = has_feature(binding, &device, device.fp16, "fp16");
    return device;
}

/* Unless the machine says which CUDA version its driver supports, it is the one that its branch came with. */
static void find_cuda_api(const struct catalog *catalog, struct machine_group *group)
{
    const struct driver *driver = &group->machine->drivers[BACKEND_CUDA];
    struct version have, first;
    group->cuda_api = driver->cuda;
    if (driver->cuda || group->is_jetson || !driver->version || !version_parse(driver->version, &have))
        return;

    NODE_EACH(branch, catalog->nvidia_drivers) {
        version_parse(branch->key, &first);
        if (first.number.part[0] <= have.number.part[0])
            group->cuda_api = branch->text;
        group->cuda_api_is_floor = first.number.part[0] < have.number.part[0];
    }
}

static void describe(struct binding *binding, struct machine_group *group)
{
    const struct machine *machine = group->machine;
    const bool has_rocm = machine_installed(machine, backend_names[BACKEND_ROCM].toolkit).presence != PRESENCE_NONE;

    /* NVIDIA's driver loads only where there is a GPU for it. */
    group->has_working_gpu[BACKEND_CUDA] =
        !machine->devices_known && machine->drivers[BACKEND_CUDA].presence == PRESENCE_FOUND;
    LIST_EACH(const struct device, device, machine->devices) {
        const enum presence driver = machine->drivers[device->backend].presence;
        /* oneAPI.jl brings its own driver, so the system's may well be missing. */
        const bool driverless =
            (driver == PRESENCE_NONE && (device->backend != BACKEND_ONEAPI || binding->demands->native)) ||
            driver == PRESENCE_BROKEN;
        if (device->problem || driverless)
            continue;

        LIST_PUSH(binding->arena, group->devices) = complete_device(binding, *device);
        if (device->integrated != ANSWER_YES && (device->backend != BACKEND_ROCM || has_rocm))
            group->has_working_gpu[device->backend] = true;
    }

    /* A Jetson's GPU is integrated, but it is there to compute. */
    LIST_EACH(const struct device, device, group->devices)
        if (names_model(node_string(binding->catalog->architectures, "jetson"), device->arch))
            group->is_jetson = true;
    if (group->is_jetson)
        group->has_working_gpu[BACKEND_CUDA] = true;

    find_cuda_api(binding->catalog, group);
}

/* The terminator keeps one field apart from the next, and \1 keeps NULL apart from "". */
static void add_field(struct text *key, const char *value)
{
    if (value)
        text_append(key, value, strlen(value) + 1);
    else
        text_append(key, "\1", 1);
}

static void mark(struct map *subjects, const char *name)
{
    if (name)
        *map_slot(subjects, text_lower(subjects->arena, name), strlen(name)) = 1;
}

static bool is_marked(const struct map *subjects, const char *name)
{
    return map_get(subjects, text_lower(subjects->arena, name), strlen(name)) != MAP_MISSING;
}

/* Every name that a rule or a package could ask a machine about. */
static struct map subjects_in_use(const struct binding *binding)
{
    struct map subjects = {.arena = binding->arena};
    mark(&subjects, "julia"); /* a profile chooses the Julia */

    LIST_EACH(const struct catalog_rule, rule, binding->catalog->rules) {
        mark(&subjects, rule->package);
        mark(&subjects, rule->need.subject);
        LIST_EACH(const struct condition, condition, rule->conditions)
            mark(&subjects, condition->subject);
    }

    LIST_EACH(const struct catalog_entry, entry, binding->catalog->entries)
        if (map_get(&binding->packages, entry->name, strlen(entry->name)) != MAP_MISSING)
            mark(&subjects, entry->name);
    return subjects;
}

static struct text device_key(struct arena *arena, const struct device *device)
{
    struct text key = {.arena = arena};
    const enum answer answers[] = {device->integrated, device->datacenter, device->fp64, device->fp16};
    text_append(&key, answers, sizeof answers);
    add_field(&key, backend_names[device->backend].name);
    add_field(&key, device->name);
    add_field(&key, device->arch);
    add_field(&key, device->problem);
    return key;
}

/* How many GPUs of a kind there are makes no difference. */
static void add_devices(struct text *key, const struct machine *machine)
{
    struct text last = {0};
    LIST_EACH(const struct device, device, machine->devices) {
        const struct text own = device_key(key->arena, device);
        if (!last.data || own.length != last.length || memcmp(own.data, last.data, own.length) != 0)
            text_append(key, own.data, own.length);
        last = own;
    }
}

/* The key that machines are grouped by: equal for those that agree in everything that a rule could ask about. */
static struct text machine_key(struct arena *arena, const struct machine *machine, const struct map *subjects)
{
    struct text key = {.arena = arena};
    const char flags[] = {(char)machine->devices_known, (char)machine->installed_known};
    text_append(&key, flags, sizeof flags);
    add_field(&key, machine->cpu);
    add_field(&key, is_marked(subjects, "kernel") ? machine->kernel : NULL);
    if (machine->nvcc_host.name && is_marked(subjects, machine->nvcc_host.name)) {
        add_field(&key, machine->nvcc_host.name);
        add_field(&key, machine->nvcc_host.version);
    }

    for (enum backend backend = 0; backend < BACKEND_COUNT; backend++) {
        text_append(&key, &machine->drivers[backend].presence, sizeof(enum presence));
        add_field(&key, machine->drivers[backend].version);
        add_field(&key, machine->drivers[backend].cuda);
        add_field(&key, is_assumed(machine->drivers[backend].source) ? "assumed" : NULL);
    }
    add_devices(&key, machine);

    LIST_EACH(const struct installed, installed, machine->installed) {
        if (!is_marked(subjects, installed->name))
            continue;
        add_field(&key, text_lower(arena, installed->name));
        LIST_EACH(const struct installed_version, version, installed->versions)
            add_field(&key, version->version);
        add_field(&key, NULL);
    }
    return key;
}

const char *nodes_label(struct arena *arena, string_list names)
{
    return text_join_some(arena, names, 3, 1);
}

void groups_find(struct binding *binding, machine_list machines)
{
    struct arena *arena = binding->arena;
    struct map numbers = {.arena = arena};
    const struct map subjects = subjects_in_use(binding);

    LIST_EACH(const struct machine, machine, machines) {
        const struct text key = machine_key(arena, machine, &subjects);
        uint32_t *number = map_slot(&numbers, key.data, key.length);
        if (*number == MAP_MISSING) {
            *number = binding->groups.count;
            LIST_PUSH(arena, binding->groups) = (struct machine_group){
                .machine = machine, .members.first = machine, .number = *number, .names.arena = arena};
            describe(binding, &binding->groups.items[*number]);
        }
        LIST_PUSH(arena, binding->groups.items[*number].members.names) = machine->name;
    }

    LIST_EACH(struct machine_group, group, binding->groups)
        group->members.label = group->machine->file ? nodes_label(arena, group->members.names) : "this machine";
    if (!machines.count)
        LIST_PUSH(arena, binding->groups) =
            (struct machine_group){.names.arena = arena, .members.label = "any machine"};
}

uint32_t binding_group_count(const struct binding *binding)
{
    return binding->groups.count;
}

struct group_members binding_group(const struct binding *binding, uint32_t group)
{
    return binding->groups.items[group].members;
}

uint32_t binding_fact_group(const struct binding *binding, const struct problem *problem, fact_id id)
{
    const struct fact *fact = problem_fact(problem, id);
    const struct part *parts[] = {problem_package(problem, fact->owner)->part,
                                  problem_package(problem, fact->target)->part};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (parts[i] && parts[i]->group != NO_ID)
            return parts[i]->group;

    const uint32_t group = map_get(&binding->fact_groups, &id, sizeof id);
    return group == MAP_MISSING ? NO_ID : group;
}

bool binding_asks_any_backend(const struct binding *binding)
{
    return binding->built_for[BACKEND_CUDA] || binding->built_for[BACKEND_ROCM] || binding->built_for[BACKEND_ONEAPI];
}

bool group_binds(const struct binding *binding, const struct machine_group *group, enum backend backend)
{
    if (backend == BACKEND_COUNT || binding->built_for[backend])
        return true;
    /* A Julia package starts its back end when it is loaded, but a build has only those that it asks for. */
    return group->has_working_gpu[backend] && (binding->demands->has_julia || !binding_asks_any_backend(binding));
}

bool device_is_served(const struct binding *binding, const struct device *device)
{
    if (binding->demands->native_target.text)
        return true;

    bool has_targets = false;
    LIST_EACH(const struct build_target, target, binding->demands->targets) {
        if (target->backend != device->backend)
            continue;
        if (!device->arch || target_runs_on(binding->arena, target, device->arch))
            return true;
        has_targets = true;
    }
    return !has_targets;
}

bool device_lacks(const struct device *device, const char *feature)
{
    return (strcmp(feature, "fp64") == 0 ? device->fp64 : device->fp16) == ANSWER_NO;
}
