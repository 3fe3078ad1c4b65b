/* What NVML knows and CUDA does not: the driver's version, GPUs that are hidden or lost, MIG instances. */
#include "cuda_api.h"
#include "worker.h"

static struct {
    NVML_FUNCTIONS(FUNCTION_POINTER)
    NVML_MIG_FUNCTIONS(FUNCTION_POINTER)
} api;

static const struct status_row statuses[] = {NVML_STATUSES(STATUS_ROW){0}};
static const struct symbol symbols[] = {NVML_FUNCTIONS(NEEDED_SYMBOL) NVML_MIG_FUNCTIONS(OPTIONAL_SYMBOL){0}};
static const char *const sonames[] = {"libnvidia-ml.so.1", NULL};
static const struct library library = {.sonames = sonames, .folders = nvidia_folders, .symbols = symbols};

/* Any of these may be unsupported, which only leaves a field out. */
static void describe_identity(nvmlDevice_t device, const char *pci, struct text *record)
{
    record_text(record, "pci", pci);

    char name[NVML_DEVICE_NAME_V2_BUFFER_SIZE + 1] = "", uuid[NVML_DEVICE_UUID_V2_BUFFER_SIZE + 1] = "";
    if (api.nvmlDeviceGetName(device, name, sizeof name - 1) == 0)
        record_text(record, "name", name);
    if (api.nvmlDeviceGetUUID(device, uuid, sizeof uuid - 1) == 0)
        record_text(record, "uuid", uuid);

    nvmlMemory_t memory = {0};
    if (api.nvmlDeviceGetMemoryInfo(device, &memory) == 0)
        record_number(record, "mib", memory.total >> 20);
}

static void describe_brand(nvmlDevice_t device, struct text *record)
{
    nvmlBrandType_t brand = 0;
    if (api.nvmlDeviceGetBrand(device, &brand) != 0)
        return;

    if (brand == NVML_BRAND_TESLA || brand == NVML_BRAND_NVIDIA)
        record_number(record, "datacenter", true);
    else if (brand == NVML_BRAND_GEFORCE || brand == NVML_BRAND_GEFORCE_RTX || brand == NVML_BRAND_TITAN ||
             brand == NVML_BRAND_TITAN_RTX || brand == NVML_BRAND_NVS)
        record_number(record, "datacenter", false);
}

static void describe_mig(struct worker *worker, nvmlDevice_t device, const char *pci, struct text *record)
{
    if (!api.nvmlDeviceGetMigMode || !api.nvmlDeviceGetMaxMigDeviceCount || !api.nvmlDeviceGetMigDeviceHandleByIndex)
        return;

    unsigned mode = 0, pending = 0, slots = 0;
    if (api.nvmlDeviceGetMigMode(device, &mode, &pending) != 0 || mode != NVML_DEVICE_MIG_ENABLE)
        return;
    if (api.nvmlDeviceGetMaxMigDeviceCount(device, &slots) != 0)
        return;

    record_number(record, "mig", true);
    for (unsigned slot = 0; slot < slots; slot++) {
        nvmlDevice_t instance = NULL;
        if (api.nvmlDeviceGetMigDeviceHandleByIndex(device, slot, &instance) != 0)
            continue;

        struct text part = record_start(worker, "instance");
        describe_identity(instance, pci, &part);
        record_send(&part);
    }
}

static bool describe(struct worker *worker, int index, struct text *record)
{
    nvmlDevice_t device = NULL;
    if (!CALL(nvmlDeviceGetHandleByIndex_v2, (unsigned)index, &device))
        return false;

    nvmlPciInfo_t info = {0};
    const bool located = CALL(nvmlDeviceGetPciInfo_v3, device, &info);
    if (!located && worker->fault == FAULT_LOST)
        return false;

    info.busId[sizeof info.busId - 1] = '\0';
    const char *pci = located ? pci_respell(worker, info.busId) : NULL;
    describe_identity(device, pci, record);
    describe_brand(device, record);
    describe_mig(worker, device, pci, record);

    int major = 0, minor = 0;
    if (api.nvmlDeviceGetCudaComputeCapability(device, &major, &minor) == 0)
        record_text(record, "arch", arena_printf(worker->arena, "sm_%d%d", major, minor));

    unsigned long long errors = 0;
    if (api.nvmlDeviceGetTotalEccErrors(device, NVML_MEMORY_ERROR_TYPE_UNCORRECTED, NVML_VOLATILE_ECC, &errors) == 0)
        record_number(record, "ecc", errors);
    return true;
}

static bool start(struct worker *worker, int *count)
{
    if (!vendor_load(worker, &library) || !worker_check(worker, statuses, "nvmlInit_v2", api.nvmlInit_v2()))
        return false;

    char version[NVML_SYSTEM_DRIVER_VERSION_BUFFER_SIZE + 1] = "";
    if (api.nvmlSystemGetDriverVersion(version, sizeof version - 1) == 0)
        record_driver(worker, version, NULL);

    unsigned found = 0;
    const bool ok = CALL(nvmlDeviceGetCount_v2, &found);
    *count = (int)found;
    return ok;
}

const struct runtime nvml_runtime = {.name = "nvml", .start = start, .describe = describe};
