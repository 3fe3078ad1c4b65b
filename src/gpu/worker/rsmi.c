/* What ROCm SMI knows of AMD devices, also of those that HIP cannot use. */
#include "hip_api.h"
#include "worker.h"

static struct {
    RSMI_FUNCTIONS(FUNCTION_POINTER)
} api;

static const struct status_row statuses[] = {RSMI_STATUSES(STATUS_ROW){0}};
static const struct symbol symbols[] = {RSMI_FUNCTIONS(NEEDED_SYMBOL){0}};
/* These do not follow ROCm's releases: both 5.2 and 7.0 have .so.1. */
static const char *const sonames[] = {"librocm_smi64.so.7", "librocm_smi64.so.6", "librocm_smi64.so.5",
                                      "librocm_smi64.so.1", "librocm_smi64.so",   NULL};
static const struct library library = {sonames, rocm_variables, rocm_folders, symbols};

static bool describe(struct worker *worker, int index, struct text *record)
{
    const uint32_t device = (uint32_t)index;
    uint64_t id = 0;
    if (!CALL(rsmi_dev_pci_id_get, device, &id))
        return false;
    record_text(record, "pci", pci_unpack(worker, id));

    /* For a device that it cannot name, it gives the PCI id. */
    char name[256] = "";
    if (api.rsmi_dev_name_get(device, name, sizeof name - 1) == 0 && !text_starts_with(name, "0x"))
        record_text(record, "name", name);

    uint64_t bytes = 0;
    if (api.rsmi_dev_memory_total_get(device, RSMI_MEM_TYPE_VRAM, &bytes) == 0)
        record_number(record, "mib", bytes >> 20);

    char vbios[256] = "";
    if (api.rsmi_dev_vbios_version_get(device, vbios, sizeof vbios - 1) == 0)
        record_text(record, "vbios", vbios);

    int64_t millidegrees = 0;
    if (api.rsmi_dev_temp_metric_get(device, RSMI_TEMP_TYPE_EDGE, RSMI_TEMP_CURRENT, &millidegrees) == 0 &&
        millidegrees > 0)
        record_number(record, "celsius", (uint64_t)millidegrees / 1000);
    return true;
}

static bool start(struct worker *worker, int *count)
{
    *count = 0;
    if (!vendor_load(worker, &library) || !CALL(rsmi_init, 0))
        return false;

    uint32_t found = 0;
    const bool ok = CALL(rsmi_num_monitor_devices, &found);
    *count = (int)found;
    return ok;
}

/* It has locks in shared memory that other programs wait for. */
static void stop(void)
{
    api.rsmi_shut_down();
}

const struct runtime rsmi_runtime = {.name = "rsmi", .start = start, .describe = describe, .stop = stop};
