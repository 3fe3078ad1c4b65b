/* Machines, diagnoses and smoke results as JSON. What is unknown is null. */
#include "gpucompat/report/machine_report.h"

static const char *const presence_names[] = {
    [PRESENCE_UNKNOWN] = "unknown", [PRESENCE_NONE] = "none", [PRESENCE_BROKEN] = "broken", [PRESENCE_FOUND] = "found"};

static void add_answer(cJSON *object, const char *key, enum answer answer)
{
    if (answer == ANSWER_UNKNOWN)
        cJSON_AddNullToObject(object, key);
    else
        cJSON_AddBoolToObject(object, key, answer == ANSWER_YES);
}

static void add_drivers(cJSON *drivers, const struct machine *machine)
{
    for (enum backend backend = 0; backend < BACKEND_COUNT; backend++) {
        const struct driver *driver = &machine->drivers[backend];
        cJSON *object = cJSON_AddObjectToObject(drivers, backend_names[backend].driver);
        json_add_string(object, "state", presence_names[driver->presence]);
        json_add_string(object, "version", driver->version);
        if (backend == BACKEND_CUDA)
            json_add_string(object, "cuda", driver->cuda);
        json_add_string(object, "problem", driver->problem);
    }
}

static void add_device(cJSON *object, const struct device *device)
{
    json_add_string(object, "device", device->label);
    json_add_string(object, "vendor", backend_names[device->backend].vendor);
    json_add_string(object, "backend", backend_names[device->backend].name);
    json_add_string(object, "name", device->name);
    json_add_string(object, "arch", device->arch);
    json_add_string(object, "pci", device->pci);
    cJSON_AddItemToObject(object, "memory_mib",
                          device->memory_mib ? cJSON_CreateNumber(device->memory_mib) : cJSON_CreateNull());
    add_answer(object, "integrated", device->integrated);
    add_answer(object, "datacenter", device->datacenter);
    add_answer(object, "fp64", device->fp64);
    add_answer(object, "fp16", device->fp16);
    json_add_string(object, "problem", device->problem);
}

static void add_installed(cJSON *object, const struct installed *entry)
{
    json_add_string(object, "name", entry->name);
    json_add_string(object, "state", presence_names[entry->presence]);

    cJSON *versions = json_list(object, "versions");
    LIST_EACH(const struct installed_version, found, entry->versions) {
        cJSON *version = json_append(versions);
        json_add_string(version, "version", found->version);
        json_add_place(version, found->source.file, found->source.line);
    }
}

static cJSON *list_or_null(cJSON *object, const char *key, bool known)
{
    return known ? json_list(object, key) : cJSON_AddNullToObject(object, key);
}

static void add_machine(cJSON *object, const struct machine *machine)
{
    json_add_string(object, "name", machine->name);
    json_add_string(object, "file", machine->file);
    json_add_string(object, "os", machine->os);
    json_add_string(object, "cpu", machine->cpu);
    json_add_string(object, "kernel", machine->kernel);
    add_drivers(cJSON_AddObjectToObject(object, "drivers"), machine);

    cJSON *devices = list_or_null(object, "devices", machine->devices_known);
    LIST_EACH(const struct device, device, machine->devices)
        add_device(json_append(devices), device);

    cJSON *installed = list_or_null(object, "installed", machine->installed_known);
    LIST_EACH(const struct installed, entry, machine->installed)
        add_installed(json_append(installed), entry);

    if (machine->nvcc_host.name) {
        cJSON *host = cJSON_AddObjectToObject(object, "nvcc_host");
        json_add_string(host, "name", machine->nvcc_host.name);
        json_add_string(host, "version", machine->nvcc_host.version);
    } else {
        cJSON_AddNullToObject(object, "nvcc_host");
    }

    cJSON *details = cJSON_AddObjectToObject(object, "details");
    LIST_EACH(const struct machine_detail, detail, machine->details)
        json_add_string(details, detail->name, detail->value);
}

void machines_json(cJSON *root, machine_list machines)
{
    cJSON *list = json_list(root, "machines");
    LIST_EACH(const struct machine, machine, machines)
        add_machine(json_append(list), machine);
}

void diagnoses_json(cJSON *root, diagnosis_list diagnoses)
{
    LIST_EACH(const struct diagnosis, diagnosis, diagnoses) {
        cJSON *object = json_append(json_list(root, "findings"));
        json_add_string(object, "id", diagnosis->id);
        json_add_string(object, "severity", diagnosis_severity_name(diagnosis->severity));
        json_add_string(object, "message", diagnosis->message);
        json_add_string(object, "remedy", diagnosis->remedy);
        json_add_string(object, "backend", backend_names[diagnosis->backend].name);
        json_add_string(object, "source", NULL);
        json_add_place(object, NULL, 0);
    }
}

void smoke_json(cJSON *root, const struct smoke_report *report)
{
    LIST_EACH(const struct smoke_result, result, report->results) {
        cJSON *object = json_append(json_list(root, "smoke"));
        json_add_string(object, "device", result->device->label);
        json_add_string(object, "name", result->device->name);
        json_add_string(object, "backend", backend_names[result->device->backend].name);
        json_add_string(object, "kernel", result->kernel);
        json_add_string(object, "result", smoke_outcome_name(result->outcome));
        json_add_string(object, "detail", result->detail);
        cJSON_AddNumberToObject(object, "steps", (double)result->steps);
    }
}
