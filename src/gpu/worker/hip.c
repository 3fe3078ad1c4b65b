/* AMD devices, through HIP. There is no compiler in between: each target has its own code object. */
#include "../kernels/shapes.h"
#include "gpucompat/base/embedded.h"
#include "hip_api.h"
#include "worker.h"
#include <string.h>

static struct {
    HIP_FUNCTIONS(FUNCTION_POINTER)
    HIP_OLD_FUNCTIONS(FUNCTION_POINTER)
    HIP_6_FUNCTIONS(FUNCTION_POINTER)
} api;

static const struct status_row statuses[] = {HIP_STATUSES(STATUS_ROW){0}};
static const struct symbol symbols[] = {HIP_FUNCTIONS(NEEDED_SYMBOL) HIP_OLD_FUNCTIONS(OPTIONAL_SYMBOL)
                                            HIP_6_FUNCTIONS(OPTIONAL_SYMBOL){0}};
static const char *const sonames[] = {"libamdhip64.so.8", "libamdhip64.so.7", "libamdhip64.so.6",
                                      "libamdhip64.so.5", "libamdhip64.so",   NULL};
static const struct library library = {sonames, rocm_variables, rocm_folders, symbols};

enum {
    MAJOR_UNIT = 10000000,
    MINOR_UNIT = 100000,
    /* Before this release the attributes had other numbers. */
    OLDEST_MAJOR = 5,
};

static const char *opened_arch;

/* NULL where a later release has moved the field. */
static const char *read_arch(struct worker *worker, int device)
{
    char *properties = arena_alloc(worker->arena, 4, HIP_R0600_PROPERTIES_SIZE);
    char *arch;
    if (api.hipGetDevicePropertiesR0600) {
        if (api.hipGetDevicePropertiesR0600(properties, device) != 0)
            return NULL;
        arch = properties + HIP_R0600_ARCH_OFFSET;
    } else {
        if (!api.hipGetDeviceProperties || api.hipGetDeviceProperties(properties, device) != 0)
            return NULL;
        arch = properties + HIP_OLD_ARCH_OFFSET;
    }

    arch[HIP_ARCH_SIZE - 1] = '\0';
    arch[strcspn(arch, ":")] = '\0';
    return text_starts_with(arch, "gfx") ? arch : NULL;
}

static const char *locate(struct worker *worker, int device)
{
    char text[32] = "";
    if (api.hipDeviceGetPCIBusId(text, sizeof text - 1, device) != 0)
        return NULL;
    return pci_respell(worker, text);
}

static bool describe(struct worker *worker, int device, struct text *record)
{
    record_text(record, "pci", locate(worker, device));
    record_text(record, "arch", read_arch(worker, device));

    /* Every target from gfx8 on has both. */
    record_number(record, "fp64", true);
    record_number(record, "fp16", true);

    int integrated = 0;
    if (api.hipDeviceGetAttribute(&integrated, hipDeviceAttributeIntegrated, device) == 0)
        record_number(record, "integrated", integrated != 0);

    char name[256] = "";
    size_t bytes = 0;
    if (!CALL(hipDeviceGetName, name, sizeof name - 1, device) || !CALL(hipDeviceTotalMem, &bytes, device))
        return false;
    record_text(record, "name", name);
    record_number(record, "mib", bytes >> 20);
    return true;
}

static bool start(struct worker *worker, int *count)
{
    if (!vendor_load(worker, &library))
        return false;

    int version = 0;
    if (api.hipRuntimeGetVersion(&version) == 0) {
        record_driver(worker, NULL,
                      arena_printf(worker->arena, "%d.%d.%d", version / MAJOR_UNIT, version % MAJOR_UNIT / MINOR_UNIT,
                                   version % MINOR_UNIT));
        if (version / MAJOR_UNIT < OLDEST_MAJOR)
            return worker_fail(worker, FAULT_NO_LIBRARY, "the HIP that was found is older than %d.0", OLDEST_MAJOR);
    }

    if (!CALL(hipInit, 0))
        return false;
    return CALL(hipGetDeviceCount, count);
}

static bool open_device(struct worker *worker, int index)
{
    opened_arch = read_arch(worker, index);
    return CALL(hipSetDevice, index);
}

static bool allocate(struct worker *worker, size_t size, device_address *out)
{
    return CALL(hipMalloc, &out->pointer, size);
}

static bool upload(struct worker *worker, device_address to, const void *from, size_t size)
{
    return CALL(hipMemcpy, to.pointer, from, size, hipMemcpyHostToDevice);
}

static bool download(struct worker *worker, void *to, device_address from, size_t size)
{
    return CALL(hipMemcpy, to, from.pointer, size, hipMemcpyDeviceToHost);
}

/* HIP gets a copy. For an image inside our program it would open the program's file, and it cuts that file's path at
 * the first blank (ROCm/clr, hip_fatbin.cpp and os_posix.cpp). */
static bool load_object(struct worker *worker, const struct embedded_file *object, void **out)
{
    return CALL(hipModuleLoadData, out, arena_copy(worker->arena, object->data, object->size));
}

/* One object holds all the kernels. HIP says "no binary for this GPU" whatever keeps it from loading one, so that is a
 * failure if the object is for this very target. A generic one is a guess, and its refusal says nothing against the
 * device. */
static bool load(struct worker *worker, enum module module, void **out)
{
    (void)module;
    if (!opened_arch)
        return worker_fail(worker, FAULT_NO_CODE, "HIP does not say which target this is");

    const struct embedded_file *exact = embedded_find(arena_printf(worker->arena, "%s.hsaco", opened_arch));
    if (exact)
        return load_object(worker, exact, out);

    const struct embedded_file *generic = embedded_find(arena_printf(worker->arena, "%.5s-generic.hsaco", opened_arch));
    if (generic && load_object(worker, generic, out))
        return true;
    return worker_fail(worker, FAULT_NO_CODE, "no kernel is built for %s", opened_arch);
}

static bool find(struct worker *worker, void *module, const char *entry, void **out)
{
    return CALL(hipModuleGetFunction, out, module, entry);
}

static bool launch(struct worker *worker, struct launch *job)
{
    void *arguments[] = {&job->out, &job->in, &job->n};
    if (!CALL(hipModuleLaunchKernel, job->kernel, job->groups, 1, 1, GROUP_SIZE, 1, 1, 0, NULL, arguments, NULL))
        return false;
    return CALL(hipStreamSynchronize, NULL);
}

const struct runtime hip_runtime = {
    .name = "hip",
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
