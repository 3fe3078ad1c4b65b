/* Gathers what the kernel and the vendors' libraries say about the GPUs. */
#include "survey.h"
#include "gpucompat/base/file.h"
#include "gpucompat/base/text.h"
#include <ctype.h>
#include <string.h>

static const struct vendor_signs {
    const char *module;
    const char *signs[2];      /* files that show a GPU which need not be on the PCI bus */
    const char *library;       /* a pattern for the runtime's file */
    const char *visibility[4]; /* variables that hide devices */
} vendors[BACKEND_COUNT] = {
    [BACKEND_CUDA] = {"nvidia",
                      {"/proc/driver/nvidia/gpus/*", "/dev/nvidia[0-9]*"},
                      "libcuda.so.1",
                      {"CUDA_VISIBLE_DEVICES"}},
    [BACKEND_ROCM] = {"amdgpu",
                      {"/dev/kfd"},
                      "libamdhip64.so*",
                      {"ROCR_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES", "CUDA_VISIBLE_DEVICES", "GPU_DEVICE_ORDINAL"}},
    [BACKEND_ONEAPI] = {NULL, {0}, "libze_loader.so.1", {"ZE_AFFINITY_MASK"}},
};

/* A library that only describes devices. */
struct management_library {
    const char *library; /* as the worker calls it */
    const char *name;
};

static const struct management_library managers[BACKEND_COUNT] = {
    [BACKEND_CUDA] = {"nvml", "NVML"}, [BACKEND_ROCM] = {"rsmi", "ROCm SMI"}};
static const struct management_library amd_smi = {"amdsmi", "AMD SMI"};

static void take_record(void *context, const char *record)
{
    struct library_report *report = context;
    if (record_is(record, "library")) {
        report->path = record_field(report->arena, record, "path");
    } else if (record_is(record, "driver")) {
        report->version = record_field(report->arena, record, "version");
        report->api = record_field(report->arena, record, "api");
    } else if (record_is(record, "device")) {
        LIST_PUSH(report->arena, report->devices) = arena_strdup(report->arena, record);
    } else if (record_is(record, "instance")) {
        LIST_PUSH(report->arena, report->instances) = arena_strdup(report->arena, record);
    } else if (record_is(record, "failure")) {
        report->error = record_error(report->arena, record);
    }
    report->done = record_is(record, "done");
}

static void read_kernel(struct survey *survey, card_list cards)
{
    const struct host *host = survey->host;
    const struct vendor_signs *vendor = &vendors[survey->backend];
    LIST_EACH(const struct card, card, cards)
        if (card->device.backend == survey->backend)
            LIST_PUSH(host->arena, survey->cards) = *card;

    survey->attachment = host_attachment(host, survey->backend);
    survey->kernel_sees_gpu = survey->attachment == ATTACHMENT_JETSON;
    for (size_t i = 0; i < COUNT_OF(vendor->signs) && vendor->signs[i]; i++)
        if (host_matches(host, host_path(host, "%s", vendor->signs[i])).count)
            survey->kernel_sees_gpu = true;

    if (vendor->module)
        survey->module_version =
            host_version(host, host_read(host, host_path(host, "/sys/module/%s/version", vendor->module)));
}

/* Loading HIP or Level Zero takes 20 ms even without a GPU, so there must be some reason: hardware, WSL's /dev/dxg
 * (which stands for any vendor), or a runtime that the user has put on the library path. */
static bool worth_asking(const struct survey *survey)
{
    const struct host *host = survey->host;
    if (survey->cards.count || survey->kernel_sees_gpu || survey->attachment == ATTACHMENT_WSL)
        return true;

    const string_list folders = host_folders(host, "LD_LIBRARY_PATH");
    LIST_EACH(const char *, folder, folders)
        if (host_matches(host, path_join(host->arena, *folder, vendors[survey->backend].library)).count)
            return true;
    return false;
}

static struct process prepare_probe(const struct host *host, const char *worker, const char *library, const char *name,
                                    struct library_report *report)
{
    const char *const arguments[] = {worker, "probe", library, NULL};
    *report = (struct library_report){.arena = host->arena, .name = name};
    return (struct process){.arguments = arena_copy(host->arena, arguments, sizeof arguments),
                            .environment = host->environment,
                            .on_line = take_record,
                            .context = report};
}

static bool run_probes(const struct host *host, struct process *processes, uint32_t count, uint64_t timeout_ms,
                       struct error *err)
{
    if (!processes_run(host->arena, processes, count, timeout_ms, err))
        return false;

    for (uint32_t i = 0; i < count; i++) {
        struct library_report *report = processes[i].context;
        if (!report->done)
            report->error = client_exit_error(host->arena, &processes[i], timeout_ms);
    }
    return true;
}

/* ROCm is dropping ROCm SMI. So where that is absent or sees no GPU, AMD SMI takes its place if it is installed. One
 * that hung or crashed is not followed up, since AMD SMI is built on the same code. */
static bool ask_amd_smi(struct survey *survey, const char *worker, uint64_t timeout_ms, struct error *err)
{
    if (!survey->manager.done || survey->manager.devices.count)
        return true;

    struct library_report report;
    struct process process = prepare_probe(survey->host, worker, amd_smi.library, amd_smi.name, &report);
    if (!run_probes(survey->host, &process, 1, timeout_ms, err))
        return false;

    if (report.devices.count ||
        (survey->manager.error.fault == FAULT_NO_LIBRARY && report.error.fault != FAULT_NO_LIBRARY))
        survey->manager = report;
    return true;
}

bool survey_take(const struct host *host, struct probe_options options, struct survey out[BACKEND_COUNT],
                 struct error *err)
{
    const struct library_report absent = {.error = {FAULT_NO_LIBRARY, "it was not looked for"}};
    const uint64_t timeout_ms = options.timeout_ms ? options.timeout_ms : DEFAULT_TIMEOUT_MS;
    const char *worker = NULL;
    LIST(struct process) processes = {0};
    card_list cards;
    const bool bus_readable = cards_list(host, &cards);

    for (enum backend backend = 0; backend < BACKEND_COUNT; backend++) {
        struct survey *survey = &out[backend];
        *survey = (struct survey){.host = host, .backend = backend, .runtime = absent, .manager = absent};
        read_kernel(survey, cards);
        if (!options.every_vendor && bus_readable && !worth_asking(survey))
            continue;

        if (!worker)
            worker = client_find_worker(host->arena, err);
        if (!worker)
            return false;

        const struct management_library *manager = &managers[backend];
        LIST_PUSH(host->arena, processes) =
            prepare_probe(host, worker, runtime_libraries[backend], backend_names[backend].runtime, &survey->runtime);
        if (manager->library)
            LIST_PUSH(host->arena, processes) =
                prepare_probe(host, worker, manager->library, manager->name, &survey->manager);
    }

    if (!run_probes(host, processes.items, processes.count, timeout_ms, err))
        return false;
    return ask_amd_smi(&out[BACKEND_ROCM], worker, timeout_ms, err);
}

const char *survey_managed(const struct survey *survey, const char *pci)
{
    LIST_EACH(const char *, record, survey->manager.devices) {
        const char *address = record_field(survey->host->arena, *record, "pci");
        if (pci && address && strcmp(address, pci) == 0)
            return *record;
    }
    return NULL;
}

/* The name of the first variable that hides devices, or NULL. An empty one hides all of CUDA's and HIP's (ROCm/clr,
 * flags.cpp and rocdevice.cpp), but none of Level Zero's (intel/compute-runtime, execution_environment.cpp). */
static const char *hiding_variable(const struct survey *survey)
{
    const struct vendor_signs *vendor = &vendors[survey->backend];
    for (size_t i = 0; i < COUNT_OF(vendor->visibility) && vendor->visibility[i]; i++) {
        const char *value = environment_get(survey->host->environment, vendor->visibility[i]);
        if (value && (*value || survey->backend != BACKEND_ONEAPI))
            return vendor->visibility[i];
    }
    return NULL;
}

const char *survey_visibility(const struct survey *survey)
{
    const char *variable = hiding_variable(survey);
    if (!variable)
        return NULL;

    const char *value = environment_get(survey->host->environment, variable);
    return arena_printf(survey->host->arena, "%s=%s", variable, *value ? value : "\"\"");
}

bool survey_hides_all(const struct survey *survey)
{
    const char *variable = hiding_variable(survey);
    if (!variable)
        return false;

    /* The list ends at the first entry that is neither a number nor a UUID, such as -1. */
    const char *value = environment_get(survey->host->environment, variable);
    return !isdigit((unsigned char)*value) && !text_starts_with(value, "GPU-") && !text_starts_with(value, "MIG-");
}

const char *survey_library_version(const struct survey *survey)
{
    const char *suffix = survey->runtime.path ? strstr(path_name(survey->runtime.path), ".so.") : NULL;
    const char *version = suffix ? host_version(survey->host, suffix + strlen(".so.")) : NULL;
    /* Drivers count from several hundred; libcuda.so.1 and WSL's libcuda.so.1.1 tell nothing. */
    return version && strcspn(version, ".") >= strlen("384") ? version : NULL;
}
