/* Joins what the bus, the runtime and the management library say, by PCI address and never by index. */
#include "gpucompat/base/file.h"
#include "gpucompat/base/text.h"
#include "survey.h"
#include <string.h>

/* The devices that share a diagnosis, so that it is reported once. */
struct diagnosis_group {
    struct diagnosis diagnosis;
    string_list labels;
};

struct device_join {
    const struct survey *survey;
    struct machine *machine;
    struct arena *arena;
    bool *listed; /* for each card */
    uint32_t count;
    LIST(struct diagnosis_group) groups;
};

static void take_text(struct arena *arena, const char *record, const char *key, const char **out)
{
    const char *value = record_field(arena, record, key);
    if (value)
        *out = value;
}

static void take_answer(const char *record, const char *key, enum answer *out)
{
    if (record_answer(record, key) != ANSWER_UNKNOWN)
        *out = record_answer(record, key);
}

/* What the record says replaces what was known. It may be NULL. */
static void merge_record(struct arena *arena, struct device *device, const char *record)
{
    const char *arch = record_field(arena, record, "arch");
    take_text(arena, record, "name", &device->name);
    if (!device->pci)
        take_text(arena, record, "pci", &device->pci);
    if (arch)
        device->arch = machine_arch(arena, device->backend, arch);
    if (record_count(record, "mib"))
        device->memory_mib = (uint32_t)record_count(record, "mib");

    take_answer(record, "integrated", &device->integrated);
    take_answer(record, "datacenter", &device->datacenter);
    take_answer(record, "fp64", &device->fp64);
    take_answer(record, "fp16", &device->fp16);
}

/* With `length` up to the dot, partitions and tiles match the card that they are part of. */
static struct card *card_at(const struct survey *survey, const char *pci, size_t length)
{
    LIST_EACH(struct card, card, survey->cards)
        if (strncmp(card->device.pci, pci, length) == 0)
            return card;
    return NULL;
}

static struct card *card_of(const struct survey *survey, const char *record)
{
    const char *pci = record_field(survey->host->arena, record, "pci");
    if (!pci)
        return NULL;

    struct card *exact = card_at(survey, pci, strlen(pci) + 1);
    if (exact)
        return exact;
    return card_at(survey, pci, strcspn(pci, "."));
}

/* WSL and some sandboxes show no GPU on the bus, while the management library still sees each. */
static void add_managed_cards(struct survey *survey)
{
    static const char *const modules[BACKEND_COUNT] = {[BACKEND_CUDA] = "nvidia", [BACKEND_ROCM] = "amdgpu"};
    if (survey->cards.count)
        return;

    const char *module = survey->attachment == ATTACHMENT_PCI ? modules[survey->backend] : NULL;
    LIST_EACH(const char *, record, survey->manager.devices) {
        const char *pci = record_field(survey->host->arena, *record, "pci");
        if (pci && !card_of(survey, *record))
            LIST_PUSH(survey->host->arena, survey->cards) = (struct card){
                .device = {.backend = survey->backend, .pci = pci}, .attachment = survey->attachment, .module = module};
    }
}

/* The card at the record's address. An old driver gives no address, and in a virtual machine it may give the host's:
 * then the first unlisted card of the same model is marked as listed, and the result is NULL. */
static const struct card *claim_card(struct device_join *join, const char *record)
{
    const struct survey *survey = join->survey;
    const struct card *card = card_of(survey, record);
    if (card)
        return card;

    const uint64_t id = record_count(record, "id");
    for (uint32_t i = 0; i < survey->cards.count; i++) {
        if (!join->listed[i] && (!id || survey->cards.items[i].id == id)) {
            join->listed[i] = true;
            break;
        }
    }
    return NULL;
}

static void add_to_group(struct device_join *join, struct diagnosis diagnosis, const char *label)
{
    uint32_t at = 0;
    while (at < join->groups.count && strcmp(join->groups.items[at].diagnosis.message, diagnosis.message) != 0)
        at++;
    if (at == join->groups.count)
        LIST_PUSH(join->arena, join->groups) = (struct diagnosis_group){.diagnosis = diagnosis};

    if (label)
        LIST_PUSH(join->arena, join->groups.items[at].labels) = label;
}

static void add_device(struct device_join *join, struct device device)
{
    device.label = arena_printf(join->arena, "%s:%u", backend_names[device.backend].name, join->count++);
    LIST_PUSH(join->arena, join->machine->devices) = device;
}

static void add_unusable(struct device_join *join, struct device device, struct diagnosis diagnosis)
{
    device.label = device.pci ? device.pci : backend_names[device.backend].name;
    device.problem = diagnosis.message;
    device.broken = diagnosis.severity == DIAGNOSIS_ERROR;
    LIST_PUSH(join->arena, join->machine->devices) = device;
    add_to_group(join, diagnosis, device.label);
}

/* CUDA shows a process only some of the MIG instances, so each is reached by its own CUDA_VISIBLE_DEVICES. Where the
 * user has set that, only the instances that it names count. Returns whether there were any. */
static bool add_instances(struct device_join *join, struct device whole)
{
    const char *visible = environment_get(join->survey->host->environment, "CUDA_VISIBLE_DEVICES");
    const uint32_t before = join->count;
    LIST_EACH(const char *, record, join->survey->manager.instances) {
        const char *pci = record_field(join->arena, *record, "pci"), *uuid = record_field(join->arena, *record, "uuid");
        if (!uuid || !pci || !whole.pci || strcmp(pci, whole.pci) != 0)
            continue;
        if (visible && !strstr(visible, uuid))
            continue;

        struct device instance = whole;
        merge_record(join->arena, &instance, *record);
        instance.selector = uuid;
        instance.part = 0;
        add_device(join, instance);
    }
    return join->count > before;
}

/* Devices without an address all count as being at the same one. */
static bool same_address(const char *a, const char *b)
{
    if (!a || !b)
        return a == b;
    return strcmp(a, b) == 0;
}

static struct device describe_listed(struct device_join *join, uint32_t index)
{
    const struct survey *survey = join->survey;
    const char *record = survey->runtime.devices.items[index];
    const struct card *card = claim_card(join, record);
    struct card known = card ? *card : (struct card){.device.backend = survey->backend};

    if (survey->backend == BACKEND_ONEAPI) {
        known.id = (uint32_t)record_count(record, "id");
        card_identify_intel(survey->host, &known);
    }

    struct device device = known.device;
    merge_record(join->arena, &device, survey_managed(survey, device.pci));
    /* The worker finds the device by this address, so it must be the runtime's own. */
    device.pci = NULL;
    merge_record(join->arena, &device, record);

    for (uint32_t earlier = 0; earlier < index; earlier++) {
        const char *pci = record_field(join->arena, survey->runtime.devices.items[earlier], "pci");
        if (same_address(pci, device.pci))
            device.part++;
    }

    if (record_answer(record, "tile") != ANSWER_UNKNOWN)
        device.name = arena_printf(join->arena, "%s, tile %u", device_title(join->arena, &device),
                                   (unsigned)record_count(record, "tile"));

    /* The MI300A shares its memory with the processor, but is no laptop's spare GPU. */
    if (device.arch && strcmp(device.arch, "gfx942") == 0)
        device.integrated = ANSWER_NO;
    return device;
}

static bool has_instances(const struct device_join *join, const char *pci)
{
    LIST_EACH(const struct device, device, join->machine->devices)
        if (device->selector && pci && strcmp(device->pci, pci) == 0)
            return true;
    return false;
}

static void add_listed(struct device_join *join, uint32_t index)
{
    const struct device device = describe_listed(join, index);
    const struct gpu_error error = record_error(join->arena, join->survey->runtime.devices.items[index]);
    if (error.fault) {
        join->count++;
        add_unusable(join, device, diagnose_query(join->survey, error));
        return;
    }

    if (has_instances(join, device.pci))
        return;
    if (!add_instances(join, device))
        add_device(join, device);
}

/* Where there are MIG instances, CUDA may list neither the other instances nor the whole GPUs beside them. */
static bool add_behind_mig(struct device_join *join, struct device device, const char *managed)
{
    const struct survey *survey = join->survey;
    if (!survey->manager.instances.count || !survey->runtime.devices.count || survey->runtime.error.fault)
        return false;
    if (record_count(managed, "mig"))
        return add_instances(join, device);

    device.selector = record_field(join->arena, managed, "uuid");
    if (!device.selector || survey_visibility(survey))
        return false;

    add_device(join, device);
    return true;
}

static void add_unlisted(struct device_join *join, const struct card *card)
{
    struct card known = *card;
    const char *managed = survey_managed(join->survey, card->device.pci);
    merge_record(join->arena, &known.device, managed);

    if (!add_behind_mig(join, known.device, managed))
        add_unusable(join, known.device, diagnose_card(join->survey, &known));
}

/* A Jetson always has its GPU. It is on no bus, and NVML, where there is one, gives it no address. */
static void add_jetson(struct device_join *join)
{
    const struct survey *survey = join->survey;
    struct card card = {.device = {.backend = survey->backend, .integrated = ANSWER_YES},
                        .attachment = ATTACHMENT_JETSON};
    if (survey->manager.devices.count)
        merge_record(join->arena, &card.device, survey->manager.devices.items[0]);
    add_unusable(join, card.device, diagnose_card(survey, &card));
}

/* On WSL only a vendor's own libraries show its GPUs, so a hidden one cannot be told from none. */
static void note_hidden_devices(struct device_join *join)
{
    const struct survey *survey = join->survey;
    if (survey->attachment != ATTACHMENT_WSL || !survey_hides_all(survey))
        return;

    const char *message = arena_printf(join->arena, "%s may be hiding one", survey_visibility(survey));
    add_to_group(join,
                 (struct diagnosis){"hidden-device", DIAGNOSIS_NOTE, survey->backend, message,
                                    "If that is not meant, unset the variable."},
                 NULL);
}

/* The runtime lists nothing, and the bus shows no card. Unless something else proves that there is a GPU, a failure is
 * at most a warning. */
static void add_without_cards(struct device_join *join)
{
    const struct survey *survey = join->survey;
    const enum fault fault = survey->runtime.error.fault;
    if (survey->attachment == ATTACHMENT_JETSON) {
        add_jetson(join);
        return;
    }
    if (fault == FAULT_NO_LIBRARY)
        return;
    if (fault == FAULT_NONE || fault == FAULT_NO_DEVICE) {
        note_hidden_devices(join);
        return;
    }

    const struct card unseen = {.device.backend = survey->backend, .attachment = survey->attachment};
    const bool from_kernel = survey->backend == BACKEND_CUDA &&
                             (fault == FAULT_MISMATCH || fault == FAULT_FORWARD_COMPATIBILITY || fault == FAULT_FABRIC);
    struct diagnosis diagnosis = diagnose_card(survey, &unseen);
    if (survey->kernel_sees_gpu || from_kernel) {
        add_unusable(join, unseen.device, diagnosis);
        return;
    }

    diagnosis.severity = fault == FAULT_STUB || fault == FAULT_BAD_LIBRARY ? DIAGNOSIS_NOTE : DIAGNOSIS_WARNING;
    add_to_group(join, diagnosis, NULL);
}

static void add_diagnoses(const struct device_join *join)
{
    const char *brand = backend_names[join->survey->backend].brand;
    LIST_EACH(struct diagnosis_group, group, join->groups) {
        const string_list labels = group->labels;
        const char *message = group->diagnosis.message;
        if (labels.count)
            message = arena_printf(join->arena, "%s GPU%s %s: %s.", brand, labels.count > 1 ? "s" : "",
                                   text_join(join->arena, labels, ", ", " and "), message);
        else
            message = arena_printf(join->arena, "No %s GPU was found, and %s.", brand, message);

        group->diagnosis.message = message;
        LIST_PUSH(join->arena, join->machine->diagnoses) = group->diagnosis;
    }
}

static struct driver describe_driver(const struct survey *survey, const struct machine *machine)
{
    const struct host *host = survey->host;
    const bool works = machine_usable_devices(machine, survey->backend) > 0;

    struct driver driver = {
        .version = host_version(host, survey->manager.version ? survey->manager.version : survey->runtime.version)};
    if (!driver.version)
        driver.version = survey->module_version;
    if (!driver.version && works && survey->backend == BACKEND_CUDA)
        driver.version = survey_library_version(survey);

    const bool loaded = survey->backend == BACKEND_ROCM && folder_exists(host_path(host, "/sys/module/amdgpu"));
    /* A Jetson may have neither NVML nor a module named nvidia. */
    const bool answers = survey->attachment == ATTACHMENT_JETSON && survey->runtime.api;
    driver.presence = works || loaded || answers || driver.version ? PRESENCE_FOUND : PRESENCE_NONE;
    /* Intel's driver tells its version only once it has a device. */
    if (driver.presence == PRESENCE_NONE && survey->backend == BACKEND_ONEAPI && survey->cards.count &&
        survey->runtime.path)
        driver.presence = PRESENCE_UNKNOWN;

    LIST_EACH(const struct device, device, machine->devices)
        if (!works && device->backend == survey->backend && device->broken && !driver.problem) {
            driver.presence = PRESENCE_BROKEN;
            driver.problem = device->problem;
        }

    if (survey->backend == BACKEND_CUDA && driver.presence != PRESENCE_NONE)
        driver.cuda = survey->runtime.api;
    return driver;
}

void survey_apply(struct survey *survey, struct machine *machine)
{
    struct device_join join = {.survey = survey, .machine = machine, .arena = survey->host->arena};
    add_managed_cards(survey);

    /* A runtime that hung or crashed part of the way cannot be trusted with the devices that it did list. */
    if (survey->runtime.error.fault)
        survey->runtime.devices.count = 0;

    join.listed = ARENA_NEW(join.arena, bool, survey->cards.count);
    LIST_EACH(const char *, record, survey->runtime.devices) {
        const struct card *card = card_of(survey, *record);
        if (card)
            join.listed[card - survey->cards.items] = true;
    }

    for (uint32_t index = 0; index < survey->runtime.devices.count; index++)
        add_listed(&join, index);
    for (uint32_t i = 0; i < survey->cards.count; i++)
        if (!join.listed[i])
            add_unlisted(&join, &survey->cards.items[i]);
    if (!survey->cards.count && !survey->runtime.devices.count)
        add_without_cards(&join);

    add_diagnoses(&join);
    machine->drivers[survey->backend] = describe_driver(survey, machine);
}
