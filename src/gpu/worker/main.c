/* gpucompat-worker: see protocol.h. It links nothing but the C library, so that no library of ours can stand in the
 * way of one that a vendor's needs. */
#include "checks.h"
#include "gpucompat/base/process.h"
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static const struct runtime *const runtimes[] = {&cuda_runtime, &nvml_runtime,   &hip_runtime,
                                                 &rsmi_runtime, &amdsmi_runtime, &level_zero_runtime};

enum worker_argument {
    ARGUMENT_JOB = 1,
    ARGUMENT_LIBRARY,
    ARGUMENT_PCI,
    ARGUMENT_PART,
    ARGUMENT_REST,
};

static void send(struct worker *worker, const char *kind, bool with_fault)
{
    struct text record = record_start(worker, kind);
    if (with_fault)
        record_fault(&record, worker);
    record_send(&record);
}

static bool probe(struct worker *worker, const struct runtime *runtime)
{
    int count = 0;
    if (!runtime->start(worker, &count))
        return false;

    for (int index = 0; index < count; index++) {
        struct text record = record_start(worker, "device");
        if (!runtime->describe(worker, index, &record))
            record_fault(&record, worker);
        record_send(&record);
    }

    if (runtime->stop)
        runtime->stop();
    return true;
}

/* Returns whether the next kernel can follow in this process. */
static bool try_kernel(struct test_bench *bench, const char *name, const struct soak_limit *soak)
{
    const struct kernel_check *check = check_find(name);
    bool passed = false;
    if (check)
        passed = bench_run(bench, check, soak);
    else
        worker_fail(bench->worker, FAULT_NO_CODE, "no such kernel");

    send(bench->worker, "result", !passed);
    return passed || !fault_spoils_context(bench->worker->fault);
}

static bool try_device(struct worker *worker, const struct runtime *runtime, char *const *arguments, bool soaks)
{
    struct test_bench bench = {.worker = worker, .runtime = runtime};
    if (!bench_open(&bench, arguments[ARGUMENT_PCI], (uint32_t)strtoul(arguments[ARGUMENT_PART], NULL, 10)))
        return false;
    send(worker, "opened", false);

    char *const *rest = arguments + ARGUMENT_REST;
    if (soaks) {
        const struct soak_limit soak = {.steps = strtoull(rest[0], NULL, 10),
                                        .milliseconds = strtoull(rest[1], NULL, 10)};
        try_kernel(&bench, SOAK_KERNEL, &soak);
    } else {
        while (*rest && try_kernel(&bench, *rest, NULL))
            rest++;
    }
    return true;
}

static const struct runtime *find_runtime(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(runtimes); i++)
        if (strcmp(runtimes[i]->name, name) == 0)
            return runtimes[i];
    return NULL;
}

int main(int argc, char **argv)
{
    const struct runtime *runtime = argc > ARGUMENT_LIBRARY ? find_runtime(argv[ARGUMENT_LIBRARY]) : NULL;
    const bool probes = runtime && strcmp(argv[ARGUMENT_JOB], "probe") == 0;
    const bool runs = runtime && runtime->open && strcmp(argv[ARGUMENT_JOB], "run") == 0 && argc >= ARGUMENT_REST;
    const bool soaks = runtime && runtime->open && strcmp(argv[ARGUMENT_JOB], "soak") == 0 && argc == ARGUMENT_REST + 2;
    if (!(probes || runs || soaks) || fcntl(PROCESS_REPORT_FD, F_SETFD, FD_CLOEXEC) != 0) {
        fputs("gpucompat-worker is started by gpucompat; see gpucompat smoke --help\n", stderr);
        return 2;
    }

    /* A driver that crashes is a result, not a reason to leave a core file; and its last words must not wait in a
     * buffer. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    setvbuf(stdout, NULL, _IONBF, 0);

    struct arena arena = {0};
    struct worker worker = {.arena = &arena};
    bool ok;
    if (probes)
        ok = probe(&worker, runtime);
    else
        ok = try_device(&worker, runtime, argv, soaks);

    if (!ok)
        send(&worker, "failure", true);
    send(&worker, "done", false);
    /* The vendors' exit handlers are slow, and some hang after a fault. */
    _exit(0);
}
