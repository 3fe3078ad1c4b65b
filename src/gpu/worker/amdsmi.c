/* What AMD SMI, the successor of ROCm SMI, knows of AMD devices. */
#include "amdsmi_api.h"
#include "worker.h"

static struct {
    AMDSMI_FUNCTIONS(FUNCTION_POINTER)
} api;

static const struct status_row statuses[] = {AMDSMI_STATUSES(STATUS_ROW){0}};
static const struct symbol symbols[] = {AMDSMI_FUNCTIONS(NEEDED_SYMBOL){0}};
static const char *const sonames[] = {"libamd_smi.so.27", "libamd_smi.so.26", "libamd_smi.so.25",
                                      "libamd_smi.so.24", "libamd_smi.so",    NULL};
static const struct library library = {sonames, rocm_variables, rocm_folders, symbols};

static LIST(amdsmi_processor_handle) gpus;

/* NULL if it has none, or gives the PCI id in its place as ROCm SMI does. */
static const char *read_name(struct worker *worker, amdsmi_processor_handle gpu)
{
    char *info = arena_alloc(worker->arena, AMDSMI_ASIC_INFO_ROOM, 1);
    if (api.amdsmi_get_gpu_asic_info(gpu, info) != 0)
        return NULL;

    info[AMDSMI_NAME_SIZE - 1] = '\0';
    return text_starts_with(info, "0x") ? NULL : info;
}

static bool describe(struct worker *worker, int index, struct text *record)
{
    amdsmi_processor_handle gpu = gpus.items[index];
    uint64_t id = 0, bytes = 0;
    if (!CALL(amdsmi_get_gpu_bdf_id, gpu, &id))
        return false;

    record_text(record, "pci", pci_unpack(worker, id));
    record_text(record, "name", read_name(worker, gpu));
    if (api.amdsmi_get_gpu_memory_total(gpu, AMDSMI_MEM_TYPE_VRAM, &bytes) == 0)
        record_number(record, "mib", bytes >> 20);

    /* Whole degrees, where ROCm SMI gives thousandths (amd_smi.cc). */
    int64_t celsius = 0;
    if (api.amdsmi_get_temp_metric(gpu, AMDSMI_TEMPERATURE_TYPE_EDGE, AMDSMI_TEMP_CURRENT, &celsius) == 0 &&
        celsius > 0)
        record_number(record, "celsius", (uint64_t)celsius);
    return true;
}

/* A socket is a card. It has several processors if it is partitioned. */
static bool add_socket(struct worker *worker, amdsmi_socket_handle socket)
{
    uint32_t count = 0;
    if (!CALL(amdsmi_get_processor_handles, socket, &count, NULL))
        return false;

    amdsmi_processor_handle *processors = ARENA_NEW(worker->arena, amdsmi_processor_handle, count);
    if (!CALL(amdsmi_get_processor_handles, socket, &count, processors))
        return false;

    for (uint32_t i = 0; i < count; i++)
        LIST_PUSH(worker->arena, gpus) = processors[i];
    return true;
}

static bool start(struct worker *worker, int *count)
{
    if (!vendor_load(worker, &library))
        return false;
    if (!CALL(amdsmi_init, AMDSMI_INIT_AMD_GPUS))
        return false;

    uint32_t socket_count = 0;
    if (!CALL(amdsmi_get_socket_handles, &socket_count, NULL))
        return false;

    amdsmi_socket_handle *sockets = ARENA_NEW(worker->arena, amdsmi_socket_handle, socket_count);
    if (!CALL(amdsmi_get_socket_handles, &socket_count, sockets))
        return false;

    for (uint32_t i = 0; i < socket_count; i++)
        if (!add_socket(worker, sockets[i]))
            return false;
    *count = (int)gpus.count;
    return true;
}

static void stop(void)
{
    api.amdsmi_shut_down();
}

const struct runtime amdsmi_runtime = {.name = "amdsmi", .start = start, .describe = describe, .stop = stop};
