/* NVIDIA devices, through the CUDA Driver API. The driver compiles our PTX. */
#include "../kernels/shapes.h"
#include "cuda_api.h"
#include "gpucompat/base/embedded.h"
#include "worker.h"
#include <stdlib.h>

static struct {
    CUDA_FUNCTIONS(FUNCTION_POINTER)
} api;

static const struct status_row statuses[] = {CUDA_STATUSES(STATUS_ROW){0}};
static const struct symbol symbols[] = {CUDA_FUNCTIONS(NEEDED_SYMBOL){0}};
/* Never the bare libcuda.so: that is the name of the toolkit's stub. */
static const char *const sonames[] = {"libcuda.so.1", NULL};
static const struct library library = {.sonames = sonames, .folders = nvidia_folders, .symbols = symbols};

/* Compute capabilities, times ten. */
enum {
    OLDEST_FOR_PTX = 50,
    OLDEST_FOR_FP16 = 53,
};

/* Our PTX 6.0 came with CUDA 9.0. */
enum {
    OLDEST_DRIVER_FOR_PTX = 9000
};

static int driver_version, opened_capability;

static bool read_capability(struct worker *worker, CUdevice device, int *out)
{
    int major = 0, minor = 0;
    if (!CALL(cuDeviceGetAttribute, &major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device) ||
        !CALL(cuDeviceGetAttribute, &minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device))
        return false;

    *out = major * 10 + minor;
    return true;
}

static const char *locate(struct worker *worker, int index)
{
    CUdevice device = 0;
    char text[32] = "";
    if (api.cuDeviceGet(&device, index) != 0 || api.cuDeviceGetPCIBusId(text, sizeof text - 1, device) != 0)
        return NULL;
    return pci_respell(worker, text);
}

static bool describe(struct worker *worker, int index, struct text *record)
{
    CUdevice device = 0;
    if (!CALL(cuDeviceGet, &device, index))
        return false;
    record_text(record, "pci", locate(worker, index));

    char name[256] = "";
    int capability = 0;
    if (!CALL(cuDeviceGetName, name, sizeof name - 1, device) || !read_capability(worker, device, &capability))
        return false;
    record_text(record, "name", name);
    record_text(record, "arch", arena_printf(worker->arena, "sm_%d", capability));
    record_number(record, "fp64", true);
    record_number(record, "fp16", capability >= OLDEST_FOR_FP16);

    size_t bytes = 0;
    int integrated = 0;
    if (api.cuDeviceTotalMem_v2(&bytes, device) == 0)
        record_number(record, "mib", bytes >> 20);
    if (api.cuDeviceGetAttribute(&integrated, CU_DEVICE_ATTRIBUTE_INTEGRATED, device) == 0)
        record_number(record, "integrated", integrated != 0);
    return true;
}

static bool start(struct worker *worker, int *count)
{
    /* A cached compilation would leave the driver's compiler untested, and write to the user's home. */
    setenv("CUDA_CACHE_DISABLE", "1", true);
    if (!vendor_load(worker, &library))
        return false;

    if (api.cuDriverGetVersion(&driver_version) == 0 && driver_version > 0)
        record_driver(worker, NULL,
                      arena_printf(worker->arena, "%d.%d", driver_version / 1000, driver_version % 1000 / 10));

    if (!CALL(cuInit, 0))
        return false;
    return CALL(cuDeviceGetCount, count);
}

/* The error code alone does not tell a refusal from a fault: prohibited mode gives CUDA_ERROR_UNKNOWN (cuda.h), and
 * older drivers call a taken exclusive device invalid (Theano/libgpuarray issue 105). */
static bool retain_context(struct worker *worker, CUdevice device, CUcontext *out)
{
    int mode = CU_COMPUTEMODE_DEFAULT;
    if (!CALL(cuDeviceGetAttribute, &mode, CU_DEVICE_ATTRIBUTE_COMPUTE_MODE, device))
        mode = CU_COMPUTEMODE_DEFAULT;

    if (CALL(cuDevicePrimaryCtxRetain, out, device))
        return true;
    if (mode == CU_COMPUTEMODE_PROHIBITED)
        return worker_fail(worker, FAULT_PROHIBITED, "its compute mode is prohibited: %s", worker->why);
    if (mode == CU_COMPUTEMODE_EXCLUSIVE_PROCESS && worker->fault == FAULT_NO_DEVICE)
        return worker_fail(worker, FAULT_BUSY, "another process has it in exclusive mode: %s", worker->why);
    return false;
}

static bool open_device(struct worker *worker, int index)
{
    CUdevice device = 0;
    if (!CALL(cuDeviceGet, &device, index) || !read_capability(worker, device, &opened_capability))
        return false;

    CUcontext context = NULL;
    if (!retain_context(worker, device, &context))
        return false;
    return CALL(cuCtxSetCurrent, context);
}

static bool allocate(struct worker *worker, size_t size, device_address *out)
{
    return CALL(cuMemAlloc_v2, &out->number, size);
}

static bool upload(struct worker *worker, device_address to, const void *from, size_t size)
{
    return CALL(cuMemcpyHtoD_v2, to.number, from, size);
}

static bool download(struct worker *worker, void *to, device_address from, size_t size)
{
    return CALL(cuMemcpyDtoH_v2, to, from.number, size);
}

static bool load(struct worker *worker, enum module module, void **out)
{
    if (module == MODULE_FP16 && opened_capability < OLDEST_FOR_FP16)
        return worker_fail(worker, FAULT_NOT_ADVERTISED, "sm_%d has no fp16 arithmetic", opened_capability);
    if (opened_capability < OLDEST_FOR_PTX)
        return worker_fail(worker, FAULT_NO_CODE, "no kernel is built for sm_%d", opened_capability);
    if (driver_version > 0 && driver_version < OLDEST_DRIVER_FOR_PTX)
        return worker_fail(worker, FAULT_NO_CODE, "the kernels need a driver for CUDA 9.0 or later");

    /* The PTX suits this device and driver, so any refusal is a failure. */
    const struct embedded_file *ptx = embedded_find(arena_printf(worker->arena, "%s.ptx", module_names[module]));
    char log[512] = "";
    CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
    void *values[] = {log, (void *)(sizeof log - 1)}; /* NOLINT(performance-no-int-to-ptr): as the API wants it */
    if (!CALL(cuModuleLoadDataEx, out, ptx->data, COUNT_OF(options), options, values))
        return worker_add_log(worker, log);
    return true;
}

static bool find(struct worker *worker, void *module, const char *entry, void **out)
{
    return CALL(cuModuleGetFunction, out, module, entry);
}

static bool launch(struct worker *worker, struct launch *job)
{
    void *arguments[] = {&job->out, &job->in, &job->n};
    if (!CALL(cuLaunchKernel, job->kernel, job->groups, 1, 1, GROUP_SIZE, 1, 1, 0, NULL, arguments, NULL))
        return false;
    return CALL(cuStreamSynchronize, NULL);
}

const struct runtime cuda_runtime = {
    .name = "cuda",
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
