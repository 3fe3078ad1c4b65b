/* Runs a worker for each device, all at once. A worker that crashes or meets an error is followed by a fresh one, which
 * runs the remaining kernels and, by opening the device or not, shows whether that is still there. */
#include "gpucompat/gpu/smoke.h"
#include "gpucompat/base/text.h"
#include "trial.h"
#include <inttypes.h>
#include <string.h>
#include <strings.h>

enum {
    PROGRESS_INTERVAL_MS = 100
};

#define KERNEL_NAME(name) #name,
static const char *const kernel_names[] = {SMOKE_KERNELS(KERNEL_NAME)};

struct run;

struct job {
    struct run *run;
    struct trial trial;
    bool finished;
    /* Of the current worker. */
    uint32_t tried_before;
    bool opened, done;
    struct trouble failure;
};

struct run {
    struct arena *arena;
    char *const *environment;
    const struct smoke_options *options;
    uint64_t timeout_ms, start_ms, progress_ms;
    LIST(struct job) jobs;
};

static bool choose_kernels(struct arena *arena, const struct smoke_options *options, string_list *out,
                           struct error *err)
{
    const bool soak = options->soak_steps || options->soak_ms;
    string_list known = {0};
    for (size_t i = 0; i < COUNT_OF(kernel_names); i++)
        LIST_PUSH(arena, known) = kernel_names[i];
    LIST_EACH(const char *, name, options->kernels) {
        if (!text_listed(known, *name))
            return error_at(err, NULL, 0, "unknown kernel %s; the kernels are %s", *name,
                            text_join(arena, known, ", ", " and "));
        if (soak && strcmp(*name, SOAK_KERNEL) != 0)
            return error_at(err, NULL, 0, "--soak runs only the %s kernel, not %s", SOAK_KERNEL, *name);
    }
    /* fp32 is the control that tells a false claim to fp16 or fp64 from a device on which nothing works. */
    const bool needs_control = text_listed(options->kernels, "fp16") || text_listed(options->kernels, "fp64");
    LIST_EACH(const char *, name, known)
        if (soak ? strcmp(*name, SOAK_KERNEL) == 0
                 : !options->kernels.count || text_listed(options->kernels, *name) ||
                       (needs_control && strcmp(*name, "fp32") == 0))
            LIST_PUSH(arena, *out) = *name;
    return true;
}

/* A PCI address may lack its domain, as lspci prints it. */
static bool is_named(const struct device *device, const char *name)
{
    const char *short_pci = device->pci ? strchr(device->pci, ':') : NULL;
    return strcasecmp(name, device->label) == 0 || strcasecmp(name, backend_names[device->backend].name) == 0 ||
           (short_pci && (strcasecmp(name, device->pci) == 0 || strcasecmp(name, short_pci + 1) == 0));
}

static bool choose_devices(struct run *run, const struct machine *machine, string_list kernels, struct error *err)
{
    const string_list names = run->options->devices;
    bool *matched = ARENA_NEW(run->arena, bool, names.count);
    string_list labels = {0};
    LIST_EACH(const struct device, device, machine->devices) {
        bool chosen = !names.count;
        for (uint32_t i = 0; i < names.count; i++)
            if (is_named(device, names.items[i]))
                chosen = matched[i] = true;
        const struct trial trial = {
            .device = device, .kernels = kernels, .soak = run->options->soak_steps || run->options->soak_ms};
        if (chosen)
            LIST_PUSH(run->arena, run->jobs) =
                (struct job){.run = run, .trial = trial, .finished = device->problem != NULL};
        LIST_PUSH(run->arena, labels) = device->label;
    }
    for (uint32_t i = 0; i < names.count; i++)
        if (!matched[i])
            return error_at(err, NULL, 0, "there is no device %s; this machine has %s", names.items[i],
                            labels.count ? text_join(run->arena, labels, ", ", " and ") : "no GPU");
    return true;
}

static void show_progress(struct run *run)
{
    const struct smoke_options *options = run->options;
    const uint64_t now = clock_ms();
    if (!options->progress || now - run->progress_ms < PROGRESS_INTERVAL_MS)
        return;
    uint64_t slowest = UINT64_MAX;
    LIST_EACH(const struct job, job, run->jobs)
        if (!job->finished && !job->done && job->trial.steps && job->trial.steps < slowest)
            slowest = job->trial.steps;
    const double share = options->soak_steps ? (double)slowest / (double)options->soak_steps
                                             : (double)(now - run->start_ms) / (double)options->soak_ms;
    run->progress_ms = now;
    options->progress(options->context, slowest, share < 1 ? share : 1);
}

static bool has_kernels_left(const struct trial *trial)
{
    return trial->troubles.count < trial->kernels.count;
}

static void take_record(void *context, const char *record)
{
    struct job *job = context;
    struct arena *arena = job->run->arena;
    if (record_is(record, "step")) {
        job->trial.steps = record_count(record, "n");
        show_progress(job->run);
    } else if (record_is(record, "result") && has_kernels_left(&job->trial)) {
        LIST_PUSH(arena, job->trial.troubles) = record_trouble(arena, record);
    } else if (record_is(record, "failure")) {
        job->failure = record_trouble(arena, record);
    }
    job->opened |= record_is(record, "opened");
    job->done |= record_is(record, "done");
}

static struct process start_worker(struct job *job, const char *worker)
{
    const struct run *run = job->run;
    const struct trial *trial = &job->trial;
    const struct device *device = trial->device;
    const bool soaks = trial->soak && has_kernels_left(trial);
    string_list arguments = {0};
    LIST_PUSH(run->arena, arguments) = worker;
    LIST_PUSH(run->arena, arguments) = soaks ? "soak" : "run";
    LIST_PUSH(run->arena, arguments) = runtime_libraries[device->backend];
    LIST_PUSH(run->arena, arguments) = device->pci ? device->pci : "";
    LIST_PUSH(run->arena, arguments) = arena_printf(run->arena, "%u", device->part);
    if (soaks) {
        LIST_PUSH(run->arena, arguments) = arena_printf(run->arena, "%" PRIu64, run->options->soak_steps);
        LIST_PUSH(run->arena, arguments) = arena_printf(run->arena, "%" PRIu64, run->options->soak_ms);
    }
    for (uint32_t at = trial->troubles.count; !soaks && at < trial->kernels.count; at++)
        LIST_PUSH(run->arena, arguments) = trial->kernels.items[at];
    LIST_PUSH(run->arena, arguments) = NULL;
    *job = (struct job){.run = job->run, .trial = *trial, .tried_before = trial->troubles.count};
    return (struct process){.arguments = arguments.items,
                            .environment = device->selector ? environment_with(run->arena, run->environment,
                                                                               "CUDA_VISIBLE_DEVICES", device->selector)
                                                            : run->environment,
                            .on_line = take_record,
                            .context = job};
}

static void stop(struct job *job, const char *why)
{
    job->finished = true;
    job->trial.stopped = why;
}

static void after_failed_open(struct job *job, struct trouble trouble)
{
    struct arena *arena = job->run->arena;
    struct trial *trial = &job->trial;
    if (trial->troubles.count && !fault_means_unavailable(trouble.fault)) {
        struct trouble *last = &trial->troubles.items[trial->troubles.count - 1];
        *last = (struct trouble){FAULT_LOST, arena_printf(arena, "%s; then the device could not be opened again: %s",
                                                          last->text, trouble.text)};
        stop(job, "the device was lost");
        return;
    }
    trouble.text = arena_printf(arena, "cannot open the device: %s", trouble.text);
    while (has_kernels_left(trial))
        LIST_PUSH(arena, trial->troubles) = trouble;
    stop(job, NULL);
}

static void after_worker(struct job *job, const struct process *process)
{
    struct arena *arena = job->run->arena;
    struct trial *trial = &job->trial;
    const struct trouble end = job->done ? job->failure : client_sudden_end(arena, process, job->run->timeout_ms);
    if (!job->opened) {
        after_failed_open(job, end.fault ? end : (struct trouble){FAULT_OTHER, "no reason was given"});
        return;
    }
    if (end.fault && has_kernels_left(trial))
        LIST_PUSH(arena, trial->troubles) = end;
    const enum fault last =
        trial->troubles.count > job->tried_before ? trial->troubles.items[trial->troubles.count - 1].fault : FAULT_NONE;
    /* Another worker on a device that hangs would only cost another timeout. */
    if (last == FAULT_HANG)
        stop(job, "the device hung");
    else if (last == FAULT_LOST)
        stop(job, "the device was lost");
    else if (fault_means_unavailable(last))
        stop(job, "the device is busy");
    else if (!fault_spoils_context(last))
        stop(job, "the worker ended early");
}

static bool run_round(struct run *run, bool *any, struct error *err)
{
    LIST(struct process) processes = {0};
    const char *worker = NULL;
    LIST_EACH(struct job, job, run->jobs) {
        if (job->finished)
            continue;
        if (!worker && !(worker = client_find_worker(run->arena, err)))
            return false;
        LIST_PUSH(run->arena, processes) = start_worker(job, worker);
    }
    if (!processes_run(run->arena, processes.items, processes.count, run->timeout_ms, err))
        return false;
    LIST_EACH(const struct process, process, processes)
        after_worker(process->context, process);
    *any = processes.count > 0;
    return true;
}

bool smoke_run(struct arena *arena, char *const *environment, const struct machine *machine,
               const struct smoke_options *options, struct smoke_report *out, struct error *err)
{
    struct run run = {.arena = arena,
                      .environment = environment,
                      .options = options,
                      .timeout_ms = options->timeout_ms ? options->timeout_ms : DEFAULT_TIMEOUT_MS,
                      .start_ms = clock_ms()};
    string_list kernels = {0};
    *out = (struct smoke_report){0};
    if (machine->file)
        return error_at(err, machine->file, 0, "kernels run only on this machine, not on a profile");
    if (!choose_kernels(arena, options, &kernels, err) || !choose_devices(&run, machine, kernels, err))
        return false;
    for (bool any = true; any;)
        if (!run_round(&run, &any, err))
            return false;
    LIST_EACH(const struct job, job, run.jobs)
        trial_judge(arena, &job->trial, out);
    return true;
}
