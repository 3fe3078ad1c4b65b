/* Runs the shipped SPIR-V on an OpenCL device, such as PoCL's, with the worker's own inputs and references.
 * Prints a line for each kernel. */
#include "../../src/gpu/kernels/shapes.h"
#include "../../src/gpu/worker/checks.h"
#include "gpucompat/base/embedded.h"
#include <stdio.h>
#include <unistd.h>

enum {
    CL_MEM_READ_WRITE = 1,
    CL_DEVICE_TYPE_CPU = 2,
};

static struct {
    uint32_t (*clGetPlatformIDs)(uint32_t, void **, uint32_t *);
    uint32_t (*clGetDeviceIDs)(void *, uint64_t, uint32_t, void **, uint32_t *);
    void *(*clCreateContext)(const void *, uint32_t, void **, void *, void *, uint32_t *);
    void *(*clCreateCommandQueue)(void *, void *, uint64_t, uint32_t *);
    void *(*clCreateBuffer)(void *, uint64_t, size_t, void *, uint32_t *);
    void *(*clCreateProgramWithIL)(void *, const void *, size_t, uint32_t *);
    uint32_t (*clBuildProgram)(void *, uint32_t, void **, const char *, void *, void *);
    void *(*clCreateKernel)(void *, const char *, uint32_t *);
    uint32_t (*clSetKernelArg)(void *, uint32_t, size_t, const void *);
    uint32_t (*clEnqueueWriteBuffer)(void *, void *, uint32_t, size_t, size_t, const void *, uint32_t, void *, void *);
    uint32_t (*clEnqueueReadBuffer)(void *, void *, uint32_t, size_t, size_t, void *, uint32_t, void *, void *);
    uint32_t (*clEnqueueNDRangeKernel)(void *, void *, uint32_t, const size_t *, const size_t *, const size_t *,
                                       uint32_t, void *, void *);
} api;

#define SYMBOL(name) NEEDED_SYMBOL(name, ())
/* clang-format off */
static const struct symbol symbols[] = {
    SYMBOL(clGetPlatformIDs) SYMBOL(clGetDeviceIDs) SYMBOL(clCreateContext) SYMBOL(clCreateCommandQueue)
    SYMBOL(clCreateBuffer) SYMBOL(clCreateProgramWithIL) SYMBOL(clBuildProgram) SYMBOL(clCreateKernel)
    SYMBOL(clSetKernelArg) SYMBOL(clEnqueueWriteBuffer) SYMBOL(clEnqueueReadBuffer) SYMBOL(clEnqueueNDRangeKernel) {0}};
/* clang-format on */
static const struct status_row statuses[] = {{0}};
static void *device, *context, *queue;

/* For the functions that return an object, and their status in a last argument. */
#define CREATE(out, function, ...) \
    ((out) = api.function(__VA_ARGS__, &status), worker_check(worker, statuses, #function, status))
static uint32_t status;

static bool start(struct worker *worker, int *count)
{
    static const char *const sonames[] = {"libOpenCL.so.1", NULL};
    void *platform = NULL;
    *count = 1;
    return vendor_load(worker, &(struct library){.sonames = sonames, .symbols = symbols}) &&
           CALL(clGetPlatformIDs, 1, &platform, NULL) &&
           CALL(clGetDeviceIDs, platform, CL_DEVICE_TYPE_CPU, 1, &device, NULL);
}

static const char *locate(struct worker *worker, int index)
{
    (void)worker, (void)index;
    return NULL;
}

static bool open_device(struct worker *worker, int index)
{
    (void)index;
    return CREATE(context, clCreateContext, NULL, 1, &device, NULL, NULL) &&
           CREATE(queue, clCreateCommandQueue, context, device, 0);
}

static bool allocate(struct worker *worker, size_t size, device_address *out)
{
    return CREATE(out->pointer, clCreateBuffer, context, CL_MEM_READ_WRITE, size, NULL);
}

static bool upload(struct worker *worker, device_address to, const void *from, size_t size)
{
    return CALL(clEnqueueWriteBuffer, queue, to.pointer, true, 0, size, from, 0, NULL, NULL);
}

static bool download(struct worker *worker, void *to, device_address from, size_t size)
{
    return CALL(clEnqueueReadBuffer, queue, from.pointer, true, 0, size, to, 0, NULL, NULL);
}

static bool load(struct worker *worker, enum module module, void **out)
{
    const struct embedded_file *spirv = embedded_find(arena_printf(worker->arena, "%s.spv", module_names[module]));
    return CREATE(*out, clCreateProgramWithIL, context, spirv->data, spirv->size) &&
           CALL(clBuildProgram, *out, 1, &device, "", NULL, NULL);
}

static bool find(struct worker *worker, void *module, const char *entry, void **out)
{
    return CREATE(*out, clCreateKernel, module, entry);
}

static bool launch(struct worker *worker, struct launch *job)
{
    const size_t group = GROUP_SIZE, threads = group * job->groups;
    return CALL(clSetKernelArg, job->kernel, 0, sizeof job->out, &job->out) &&
           CALL(clSetKernelArg, job->kernel, 1, sizeof job->in, &job->in) &&
           CALL(clSetKernelArg, job->kernel, 2, sizeof job->n, &job->n) &&
           CALL(clEnqueueNDRangeKernel, queue, job->kernel, 1, NULL, &threads, &group, 0, NULL, NULL);
}

#define NAME(name) #name,

int main(void)
{
    static const char *const names[] = {SMOKE_KERNELS(NAME)};
    static const struct runtime opencl = {.start = start,
                                          .locate = locate,
                                          .open = open_device,
                                          .allocate = allocate,
                                          .upload = upload,
                                          .download = download,
                                          .load = load,
                                          .find = find,
                                          .launch = launch};
    struct arena arena = {0};
    struct worker worker = {.arena = &arena};
    struct test_bench bench = {.worker = &worker, .runtime = &opencl};
    const bool open = bench_open(&bench, "", 0);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        printf("%s: %s\n", names[i], open && bench_run(&bench, check_find(names[i]), NULL) ? "pass" : worker.why);
    fflush(stdout);
    _exit(0);
}
