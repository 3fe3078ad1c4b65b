/* Intel devices, through Level Zero. The driver compiles our SPIR-V. Each tile counts as a device. */
#include "../kernels/shapes.h"
#include "gpucompat/base/embedded.h"
#include "level_zero_api.h"
#include "worker.h"
#include <stdlib.h>

static struct {
    ZE_FUNCTIONS(FUNCTION_POINTER)
    ZE_1_3_FUNCTIONS(FUNCTION_POINTER)
    ZE_1_10_FUNCTIONS(FUNCTION_POINTER)
} api;

static const struct status_row statuses[] = {ZE_STATUSES(STATUS_ROW){0}};
static const struct symbol symbols[] = {ZE_FUNCTIONS(NEEDED_SYMBOL) ZE_1_3_FUNCTIONS(OPTIONAL_SYMBOL)
                                            ZE_1_10_FUNCTIONS(OPTIONAL_SYMBOL){0}};
static const char *const sonames[] = {"libze_loader.so.1", NULL};
static const struct library library = {.sonames = sonames, .symbols = symbols};

struct level_zero_gpu {
    ze_driver_handle_t driver;
    ze_device_handle_t root, device; /* the same, unless the device is a tile of the root */
};

static LIST(struct level_zero_gpu) gpus;

static struct {
    ze_device_handle_t device;
    ze_context_handle_t context;
    ze_command_queue_handle_t queue;
    ze_command_list_handle_t list;
} opened;

static bool read_properties(struct worker *worker, ze_device_handle_t device, ze_device_properties_t *out)
{
    *out = (ze_device_properties_t){.stype = ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES};
    return CALL(zeDeviceGetProperties, device, out);
}

static bool read_module_flags(struct worker *worker, ze_device_handle_t device, uint32_t *out)
{
    ze_device_module_properties_t properties = {.stype = ZE_STRUCTURE_TYPE_DEVICE_MODULE_PROPERTIES};
    const bool ok = CALL(zeDeviceGetModuleProperties, device, &properties);
    *out = properties.flags;
    return ok;
}

static const char *locate(struct worker *worker, int index)
{
    ze_pci_ext_properties_t pci = {.stype = ZE_STRUCTURE_TYPE_PCI_EXT_PROPERTIES};
    if (!api.zeDevicePciGetPropertiesExt || api.zeDevicePciGetPropertiesExt(gpus.items[index].root, &pci) != 0)
        return NULL;
    return pci_address(worker, pci.address.domain, pci.address.bus, pci.address.device, pci.address.function);
}

static void add_root(struct worker *worker, ze_driver_handle_t driver, ze_device_handle_t root)
{
    ze_device_properties_t properties;
    if (read_properties(worker, root, &properties) && properties.type != ZE_DEVICE_TYPE_GPU)
        return;

    uint32_t count = 0;
    const bool tiled = api.zeDeviceGetSubDevices(root, &count, NULL) == 0 && count > 1;
    ze_device_handle_t *tiles = ARENA_NEW(worker->arena, ze_device_handle_t, tiled ? count : 1);
    if (!tiled || api.zeDeviceGetSubDevices(root, &count, tiles) != 0) {
        count = 1;
        tiles[0] = root;
    }

    for (uint32_t i = 0; i < count; i++)
        LIST_PUSH(worker->arena, gpus) = (struct level_zero_gpu){.driver = driver, .root = root, .device = tiles[i]};
}

static bool add_driver(struct worker *worker, ze_driver_handle_t driver)
{
    uint32_t count = 0;
    if (!CALL(zeDeviceGet, driver, &count, NULL))
        return false;

    ze_device_handle_t *roots = ARENA_NEW(worker->arena, ze_device_handle_t, count);
    if (count && !CALL(zeDeviceGet, driver, &count, roots))
        return false;

    for (uint32_t i = 0; i < count; i++)
        add_root(worker, driver, roots[i]);
    return true;
}

/* zeInit is deprecated, but comes first because a new loader's zeInitDrivers fails over an old driver. */
static bool get_drivers(struct worker *worker, uint32_t *count, ze_driver_handle_t *drivers)
{
    if (CALL(zeInit, ZE_INIT_FLAG_GPU_ONLY))
        return CALL(zeDriverGet, count, drivers);

    ze_init_driver_type_desc_t wanted = {.stype = ZE_STRUCTURE_TYPE_INIT_DRIVER_TYPE_DESC,
                                         .flags = ZE_INIT_DRIVER_TYPE_FLAG_GPU};
    return api.zeInitDrivers && api.zeInitDrivers(count, drivers, &wanted) == 0;
}

static bool list_gpus(struct worker *worker)
{
    /* Newer drivers would keep what they compile in the user's home. */
    setenv("NEO_CACHE_PERSISTENT", "0", true);
    if (!vendor_load(worker, &library))
        return false;

    uint32_t count = 0;
    if (!get_drivers(worker, &count, NULL))
        return false;

    ze_driver_handle_t *drivers = ARENA_NEW(worker->arena, ze_driver_handle_t, count);
    if (count && !get_drivers(worker, &count, drivers))
        return false;

    for (uint32_t i = 0; i < count; i++)
        if (!add_driver(worker, drivers[i]))
            return false;
    return true;
}

static bool describe(struct worker *worker, int index, struct text *record)
{
    const struct level_zero_gpu *gpu = &gpus.items[index];
    record_text(record, "pci", locate(worker, index));

    ze_device_properties_t properties;
    uint32_t flags = 0;
    if (!read_properties(worker, gpu->device, &properties) || !read_module_flags(worker, gpu->device, &flags))
        return false;

    properties.name[sizeof properties.name - 1] = '\0';
    record_text(record, "name", properties.name);
    record_number(record, "id", properties.deviceId);
    record_number(record, "integrated", (properties.flags & ZE_DEVICE_PROPERTY_FLAG_INTEGRATED) != 0);
    record_number(record, "fp64", (flags & ZE_DEVICE_MODULE_FLAG_FP64) != 0);
    record_number(record, "fp16", (flags & ZE_DEVICE_MODULE_FLAG_FP16) != 0);
    if (properties.flags & ZE_DEVICE_PROPERTY_FLAG_SUBDEVICE)
        record_number(record, "tile", properties.subdeviceId);

    ze_device_memory_properties_t memory = {.stype = ZE_STRUCTURE_TYPE_DEVICE_MEMORY_PROPERTIES};
    uint32_t memories = 1;
    if (api.zeDeviceGetMemoryProperties(gpu->device, &memories, &memory) == 0)
        record_number(record, "mib", memory.totalSize >> 20);
    return true;
}

static void describe_driver(struct worker *worker, ze_driver_handle_t driver)
{
    ze_driver_properties_t properties = {.stype = ZE_STRUCTURE_TYPE_DRIVER_PROPERTIES};
    ze_api_version_t level = 0;
    if (api.zeDriverGetProperties(driver, &properties) != 0 || api.zeDriverGetApiVersion(driver, &level) != 0)
        return;

    const uint32_t version = properties.driverVersion;
    record_driver(worker,
                  arena_printf(worker->arena, "%u.%u.%u", version >> 24, version >> 16 & 0xff, version & 0xffff),
                  arena_printf(worker->arena, "%u.%u", level >> 16, level & 0xffff));
}

static bool start(struct worker *worker, int *count)
{
    if (!list_gpus(worker))
        return false;

    if (gpus.count)
        describe_driver(worker, gpus.items[0].driver);
    *count = (int)gpus.count;
    return true;
}

static bool find_compute_group(struct worker *worker, uint32_t *ordinal)
{
    uint32_t count = 0;
    if (!CALL(zeDeviceGetCommandQueueGroupProperties, opened.device, &count, NULL))
        return false;

    ze_command_queue_group_properties_t *groups = ARENA_NEW(worker->arena, ze_command_queue_group_properties_t, count);
    for (uint32_t i = 0; i < count; i++)
        groups[i].stype = ZE_STRUCTURE_TYPE_COMMAND_QUEUE_GROUP_PROPERTIES;
    if (!CALL(zeDeviceGetCommandQueueGroupProperties, opened.device, &count, groups))
        return false;

    for (*ordinal = 0; *ordinal < count; ++*ordinal)
        if (groups[*ordinal].flags & ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COMPUTE)
            return true;
    return worker_fail(worker, FAULT_OTHER, "the device has no compute queue");
}

static bool open_device(struct worker *worker, int index)
{
    const struct level_zero_gpu *gpu = &gpus.items[index];
    opened.device = gpu->device;

    ze_command_queue_desc_t queue = {.stype = ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC,
                                     .mode = ZE_COMMAND_QUEUE_MODE_ASYNCHRONOUS};
    if (!find_compute_group(worker, &queue.ordinal))
        return false;

    const ze_context_desc_t context = {.stype = ZE_STRUCTURE_TYPE_CONTEXT_DESC};
    if (!CALL(zeContextCreate, gpu->driver, &context, &opened.context))
        return false;
    if (!CALL(zeCommandQueueCreate, opened.context, opened.device, &queue, &opened.queue))
        return false;

    const ze_command_list_desc_t list = {.stype = ZE_STRUCTURE_TYPE_COMMAND_LIST_DESC,
                                         .commandQueueGroupOrdinal = queue.ordinal};
    return CALL(zeCommandListCreate, opened.context, opened.device, &list, &opened.list);
}

static bool allocate(struct worker *worker, size_t size, device_address *out)
{
    const ze_device_mem_alloc_desc_t memory = {.stype = ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC};
    return CALL(zeMemAllocDevice, opened.context, &memory, size, sizeof(uint64_t), opened.device, &out->pointer);
}

/* Runs what was appended. The barrier makes its writes visible to whatever comes next. */
static bool submit(struct worker *worker)
{
    if (!CALL(zeCommandListAppendBarrier, opened.list, NULL, 0, NULL))
        return false;
    if (!CALL(zeCommandListClose, opened.list))
        return false;

    if (!CALL(zeCommandQueueExecuteCommandLists, opened.queue, 1, &opened.list, NULL))
        return false;
    if (!CALL(zeCommandQueueSynchronize, opened.queue, UINT64_MAX))
        return false;
    return CALL(zeCommandListReset, opened.list);
}

static bool upload(struct worker *worker, device_address to, const void *from, size_t size)
{
    if (!CALL(zeCommandListAppendMemoryCopy, opened.list, to.pointer, from, size, NULL, 0, NULL))
        return false;
    return submit(worker);
}

static bool download(struct worker *worker, void *to, device_address from, size_t size)
{
    /* Level Zero has one call for copies in both directions. */
    return upload(worker, (device_address){.pointer = to}, from.pointer, size);
}

static const char *read_log(struct worker *worker, ze_module_build_log_handle_t log)
{
    size_t size = 0;
    if (!log || api.zeModuleBuildLogGetString(log, &size, NULL) != 0)
        return "";

    char *text = arena_alloc(worker->arena, size + 1, 1);
    return api.zeModuleBuildLogGetString(log, &size, text) == 0 ? text : "";
}

static bool load(struct worker *worker, enum module module, void **out)
{
    static const uint32_t needs[MODULE_COUNT] = {
        [MODULE_FP16] = ZE_DEVICE_MODULE_FLAG_FP16, [MODULE_FP64] = ZE_DEVICE_MODULE_FLAG_FP64};

    uint32_t flags = 0;
    if (!read_module_flags(worker, opened.device, &flags))
        return false;
    if (needs[module] & ~flags)
        return worker_fail(worker, FAULT_NOT_ADVERTISED, "the device does not advertise %s", module_names[module]);

    const struct embedded_file *spirv = embedded_find(arena_printf(worker->arena, "%s.spv", module_names[module]));
    const ze_module_desc_t source = {.stype = ZE_STRUCTURE_TYPE_MODULE_DESC,
                                     .format = ZE_MODULE_FORMAT_IL_SPIRV,
                                     .inputSize = spirv->size,
                                     .pInputModule = (const uint8_t *)spirv->data,
                                     .pBuildFlags = ""};
    ze_module_build_log_handle_t log = NULL;
    if (!CALL(zeModuleCreate, opened.context, opened.device, &source, out, &log))
        return worker_add_log(worker, read_log(worker, log));
    return true;
}

static bool find(struct worker *worker, void *module, const char *entry, void **out)
{
    const ze_kernel_desc_t kernel = {.stype = ZE_STRUCTURE_TYPE_KERNEL_DESC, .pKernelName = entry};
    if (!CALL(zeKernelCreate, module, &kernel, out))
        return false;
    return CALL(zeKernelSetGroupSize, *out, GROUP_SIZE, 1, 1);
}

static bool launch(struct worker *worker, struct launch *job)
{
    if (!CALL(zeKernelSetArgumentValue, job->kernel, 0, sizeof job->out.pointer, &job->out.pointer) ||
        !CALL(zeKernelSetArgumentValue, job->kernel, 1, sizeof job->in.pointer, &job->in.pointer) ||
        !CALL(zeKernelSetArgumentValue, job->kernel, 2, sizeof job->n, &job->n))
        return false;

    const ze_group_count_t groups = {job->groups, 1, 1};
    if (!CALL(zeCommandListAppendLaunchKernel, opened.list, job->kernel, &groups, NULL, 0, NULL))
        return false;
    return submit(worker);
}

const struct runtime level_zero_runtime = {
    .name = "level-zero",
    .start = start,
    .describe = describe,
    .locate = locate,
    .open = open_device,
    .allocate = allocate,
    .upload = upload,
    .download = download,
    .load = load,
    .find = find,
    .launch = launch,
};
