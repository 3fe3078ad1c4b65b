/* Tries a check on a device: poison the output, launch, read back, compare. A success code proves nothing. */
#include "../kernels/shapes.h"
#include "checks.h"
#include "gpucompat/base/process.h"
#include <inttypes.h>
#include <string.h>

enum {
    BUFFER_SIZE = 272 << 10,
    /* Poison after the output, to catch a write past its end. */
    GUARD_SIZE = 512,
};

const char *const module_names[MODULE_COUNT] = {[MODULE_BASE] = "base", [MODULE_FP16] = "fp16", [MODULE_FP64] = "fp64"};

static const size_t element_sizes[] = {
    [ELEMENT_UINT32] = 4, [ELEMENT_FP16] = 2, [ELEMENT_FP32] = 4, [ELEMENT_FP64] = 8};

static const char *show_element(struct arena *arena, enum element element, const unsigned char *at)
{
    union {
        uint16_t half;
        uint32_t word;
        uint64_t bits;
        float fp32;
        double fp64;
    } value = {.bits = 0};
    memcpy(&value, at, element_sizes[element]);

    if (element == ELEMENT_FP16)
        return arena_printf(arena, "%g (0x%04x)", half_value(value.half), value.half);
    if (element == ELEMENT_FP32)
        return arena_printf(arena, "%.9g (0x%08x)", value.fp32, value.word);
    if (element == ELEMENT_FP64)
        return arena_printf(arena, "%.17g (0x%016" PRIx64 ")", value.fp64, value.bits);
    return arena_printf(arena, "%u", value.word);
}

static bool is_poison(const unsigned char *bytes, size_t size)
{
    return bytes[0] == POISON && memcmp(bytes, bytes + 1, size - 1) == 0;
}

static bool compare(const struct test_bench *bench, const struct kernel_check *check)
{
    struct worker *worker = bench->worker;
    const size_t width = element_sizes[check->element], size = check->outputs * width;
    if (memcmp(bench->actual, bench->expected, size) == 0) {
        if (!is_poison(bench->actual + size, GUARD_SIZE))
            return worker_fail(worker, FAULT_WRONG, "memory after the last element was overwritten");
        return true;
    }
    if (is_poison(bench->actual, size))
        return worker_fail(worker, FAULT_WRONG, "every call succeeded, but the output was never written");

    size_t first = 0, wrong = 0;
    for (size_t at = 0; at < size; at += width) {
        if (memcmp(bench->actual + at, bench->expected + at, width) == 0)
            continue;
        if (!wrong)
            first = at;
        wrong++;
    }

    const char *expected = show_element(worker->arena, check->element, bench->expected + first);
    const char *actual = show_element(worker->arena, check->element, bench->actual + first);
    return worker_fail(worker, FAULT_WRONG, "element %zu is %s, expected %s; %zu of %u wrong", first / width, actual,
                       expected, wrong, check->outputs);
}

static bool find_kernel(struct test_bench *bench, const struct kernel_check *check, void **out)
{
    struct worker *worker = bench->worker;
    void **module = &bench->modules[check->module], *loaded = NULL;
    if (!*module && bench->runtime->load(worker, check->module, &loaded))
        *module = loaded;
    if (!*module)
        return false;

    return bench->runtime->find(worker, *module, arena_printf(worker->arena, "smoke_%s", check->name), out);
}

/* The input too is followed by poison, since steps take turns in the two buffers. */
static bool prepare(const struct test_bench *bench, const struct kernel_check *check, const struct launch *job)
{
    const size_t width = element_sizes[check->element];
    memset(bench->input, POISON, BUFFER_SIZE);
    memset(bench->actual, POISON, BUFFER_SIZE);
    check->fill(bench->input, check->inputs);

    if (!bench->runtime->upload(bench->worker, job->out, bench->actual, check->outputs * width + GUARD_SIZE))
        return false;
    const device_address destination = check->threads ? job->in : job->out;
    return bench->runtime->upload(bench->worker, destination, bench->input, check->inputs * width + GUARD_SIZE);
}

static bool run_once(const struct test_bench *bench, const struct kernel_check *check, struct launch *job)
{
    const size_t size = check->outputs * element_sizes[check->element] + GUARD_SIZE;
    check->expect(bench->expected, bench->input, job->n);
    memset(bench->actual, POISON, size);

    if (check->threads && !bench->runtime->launch(bench->worker, job))
        return false;
    if (!bench->runtime->download(bench->worker, bench->actual, job->out, size))
        return false;
    return compare(bench, check);
}

static void report_step(uint64_t step)
{
    struct arena scratch = {0};
    struct text record = record_start(&(struct worker){.arena = &scratch}, "step");
    record_number(&record, "n", step);
    record_send(&record);
    arena_free(&scratch);
}

/* Many short launches: one long one could itself be ended by the driver's watchdog. The field stays on the device. */
static bool run_steps(struct test_bench *bench, const struct kernel_check *check, struct launch *job,
                      const struct soak_limit *soak)
{
    const uint64_t last = soak ? soak->steps : check->steps, start = clock_ms();
    for (uint64_t step = 1;; step++) {
        job->n = (uint32_t)step;
        if (!run_once(bench, check, job))
            return false;

        if (soak)
            report_step(step);
        if (step == last || (soak && soak->milliseconds && clock_ms() - start >= soak->milliseconds))
            return true;

        /* Double buffering: this step's output is the next one's input, on the host and on the device. */
        unsigned char *next = bench->expected;
        bench->expected = bench->input;
        bench->input = next;
        *job = (struct launch){.kernel = job->kernel, .out = job->in, .in = job->out, .groups = job->groups};
    }
}

bool bench_run(struct test_bench *bench, const struct kernel_check *check, const struct soak_limit *soak)
{
    struct launch job = {
        .out = bench->out, .in = bench->in, .n = check->n, .groups = (check->threads + GROUP_SIZE - 1) / GROUP_SIZE};
    if (check->threads && !find_kernel(bench, check, &job.kernel))
        return false;
    if (!prepare(bench, check, &job))
        return false;

    if (check->steps)
        return run_steps(bench, check, &job, soak);
    return run_once(bench, check, &job);
}

/* By address, because when a device drops out, those after it get other numbers. */
static bool open_at(const struct test_bench *bench, const char *pci, uint32_t part)
{
    int count = 0;
    if (!bench->runtime->start(bench->worker, &count))
        return false;

    for (int index = 0; index < count; index++) {
        const char *found = bench->runtime->locate(bench->worker, index);
        if (strcmp(found ? found : "", pci) != 0)
            continue;
        if (part == 0)
            return bench->runtime->open(bench->worker, index);
        part--;
    }
    return worker_fail(bench->worker, FAULT_NO_DEVICE, "the runtime no longer lists it");
}

bool bench_open(struct test_bench *bench, const char *pci, uint32_t part)
{
    struct worker *worker = bench->worker;
    bench->input = arena_alloc(worker->arena, BUFFER_SIZE, 1);
    bench->expected = arena_alloc(worker->arena, BUFFER_SIZE, 1);
    bench->actual = arena_alloc(worker->arena, BUFFER_SIZE, 1);

    if (!open_at(bench, pci, part))
        return false;
    if (!bench->runtime->allocate(worker, BUFFER_SIZE, &bench->in))
        return false;
    return bench->runtime->allocate(worker, BUFFER_SIZE, &bench->out);
}
