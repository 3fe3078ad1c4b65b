/* Runs a worker for each device, all at once. A worker that crashes or meets an error is followed by a fresh one, which
 * runs the remaining kernels and, by opening the device or not, shows whether that is still there. */
#include "gpucompat/gpu/smoke.h"
#include "device_run.h"
#include "gpucompat/base/text.h"
#include <inttypes.h>
#include <string.h>
#include <strings.h>

enum {
    PROGRESS_INTERVAL_MS = 100
};

#define KERNEL_NAME(name) #name,
static const char *const kernel_names[] = {SMOKE_KERNELS(KERNEL_NAME)};

struct smoke_session;

struct device_job {
    struct smoke_session *session;
    struct device_run run;
    bool finished;
    /* Of the current worker. */
    uint32_t tried_before;
    bool opened, done;
    struct gpu_error failure;
};

struct smoke_session {
    struct arena *arena;
    char *const *environment;
    const struct smoke_options *options;
    uint64_t timeout_ms, start_ms, progress_ms;
    LIST(struct device_job) jobs;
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
    LIST_EACH(const char *, name, known) {
        bool chosen;
        if (soak)
            chosen = strcmp(*name, SOAK_KERNEL) == 0;
        else if (!options->kernels.count)
            chosen = true;
        else
            chosen = text_listed(options->kernels, *name) || (needs_control && strcmp(*name, "fp32") == 0);
        if (chosen)
            LIST_PUSH(arena, *out) = *name;
    }
    return true;
}

/* A PCI address may lack its domain, as lspci prints it. */
static bool is_named(const struct device *device, const char *name)
{
    const char *short_pci = device->pci ? strchr(device->pci, ':') : NULL;
    return strcasecmp(name, device->label) == 0 || strcasecmp(name, backend_names[device->backend].name) == 0 ||
           (short_pci && (strcasecmp(name, device->pci) == 0 || strcasecmp(name, short_pci + 1) == 0));
}

static bool choose_devices(struct smoke_session *session, const struct machine *machine, string_list kernels,
                           struct error *err)
{
    const string_list names = session->options->devices;
    bool *matched = ARENA_NEW(session->arena, bool, names.count);
    string_list labels = {0};
    LIST_EACH(const struct device, device, machine->devices) {
        bool chosen = !names.count;
        for (uint32_t i = 0; i < names.count; i++) {
            if (is_named(device, names.items[i])) {
                matched[i] = true;
                chosen = true;
            }
        }

        const struct device_run run = {
            .device = device, .kernels = kernels, .soak = session->options->soak_steps || session->options->soak_ms};
        if (chosen)
            LIST_PUSH(session->arena, session->jobs) =
                (struct device_job){.session = session, .run = run, .finished = device->problem != NULL};
        LIST_PUSH(session->arena, labels) = device->label;
    }

    for (uint32_t i = 0; i < names.count; i++)
        if (!matched[i])
            return error_at(err, NULL, 0, "there is no device %s; this machine has %s", names.items[i],
                            labels.count ? text_join(session->arena, labels, ", ", " and ") : "no GPU");
    return true;
}

static void show_progress(struct smoke_session *session)
{
    const struct smoke_options *options = session->options;
    const uint64_t now = clock_ms();
    if (!options->progress || now - session->progress_ms < PROGRESS_INTERVAL_MS)
        return;

    uint64_t slowest = UINT64_MAX;
    LIST_EACH(const struct device_job, job, session->jobs)
        if (!job->finished && !job->done && job->run.steps && job->run.steps < slowest)
            slowest = job->run.steps;

    double share;
    if (options->soak_steps)
        share = (double)slowest / (double)options->soak_steps;
    else
        share = (double)(now - session->start_ms) / (double)options->soak_ms;

    session->progress_ms = now;
    options->progress(options->context, slowest, share < 1 ? share : 1);
}

static bool has_kernels_left(const struct device_run *run)
{
    return run->errors.count < run->kernels.count;
}

static void take_record(void *context, const char *record)
{
    struct device_job *job = context;
    struct arena *arena = job->session->arena;
    if (record_is(record, "step")) {
        job->run.steps = record_count(record, "n");
        show_progress(job->session);
    } else if (record_is(record, "result") && has_kernels_left(&job->run)) {
        LIST_PUSH(arena, job->run.errors) = record_error(arena, record);
    } else if (record_is(record, "failure")) {
        job->failure = record_error(arena, record);
    } else if (record_is(record, "opened")) {
        job->opened = true;
    } else if (record_is(record, "done")) {
        job->done = true;
    }
}

static struct process prepare_worker(struct device_job *job, const char *worker)
{
    const struct smoke_session *session = job->session;
    const struct device_run *run = &job->run;
    const struct device *device = run->device;
    const bool soaks = run->soak && has_kernels_left(run);

    string_list arguments = {0};
    LIST_PUSH(session->arena, arguments) = worker;
    LIST_PUSH(session->arena, arguments) = soaks ? "soak" : "run";
    LIST_PUSH(session->arena, arguments) = runtime_libraries[device->backend];
    LIST_PUSH(session->arena, arguments) = device->pci ? device->pci : "";
    LIST_PUSH(session->arena, arguments) = arena_printf(session->arena, "%u", device->part);
    if (soaks) {
        LIST_PUSH(session->arena, arguments) = arena_printf(session->arena, "%" PRIu64, session->options->soak_steps);
        LIST_PUSH(session->arena, arguments) = arena_printf(session->arena, "%" PRIu64, session->options->soak_ms);
    } else {
        for (uint32_t at = run->errors.count; at < run->kernels.count; at++)
            LIST_PUSH(session->arena, arguments) = run->kernels.items[at];
    }
    LIST_PUSH(session->arena, arguments) = NULL;

    char *const *environment = session->environment;
    if (device->selector)
        environment = environment_with(session->arena, environment, "CUDA_VISIBLE_DEVICES", device->selector);

    *job = (struct device_job){.session = job->session, .run = *run, .tried_before = run->errors.count};
    return (struct process){
        .arguments = arguments.items, .environment = environment, .on_line = take_record, .context = job};
}

static void stop(struct device_job *job, const char *why)
{
    job->finished = true;
    job->run.stopped = why;
}

static void after_failed_open(struct device_job *job, struct gpu_error error)
{
    struct arena *arena = job->session->arena;
    struct device_run *run = &job->run;
    if (run->errors.count && !fault_means_unavailable(error.fault)) {
        struct gpu_error *last = &run->errors.items[run->errors.count - 1];
        *last = (struct gpu_error){FAULT_LOST, arena_printf(arena, "%s; then the device could not be opened again: %s",
                                                            last->text, error.text)};
        stop(job, "the device was lost");
        return;
    }

    error.text = arena_printf(arena, "cannot open the device: %s", error.text);
    while (has_kernels_left(run))
        LIST_PUSH(arena, run->errors) = error;
    stop(job, NULL);
}

static void after_worker(struct device_job *job, const struct process *process)
{
    struct arena *arena = job->session->arena;
    struct device_run *run = &job->run;
    struct gpu_error end = job->failure;
    if (!job->done)
        end = client_exit_error(arena, process, job->session->timeout_ms);

    if (!job->opened) {
        after_failed_open(job, end.fault ? end : (struct gpu_error){FAULT_OTHER, "no reason was given"});
        return;
    }

    if (end.fault && has_kernels_left(run))
        LIST_PUSH(arena, run->errors) = end;
    enum fault last = FAULT_NONE;
    if (run->errors.count > job->tried_before)
        last = run->errors.items[run->errors.count - 1].fault;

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

/* Runs a worker for each unfinished job, and says in `any` whether there was one. */
static bool run_round(struct smoke_session *session, bool *any, struct error *err)
{
    LIST(struct process) processes = {0};
    const char *worker = NULL;
    LIST_EACH(struct device_job, job, session->jobs) {
        if (job->finished)
            continue;
        if (!worker)
            worker = client_find_worker(session->arena, err);
        if (!worker)
            return false;
        LIST_PUSH(session->arena, processes) = prepare_worker(job, worker);
    }

    if (!processes_run(session->arena, processes.items, processes.count, session->timeout_ms, err))
        return false;
    LIST_EACH(const struct process, process, processes)
        after_worker(process->context, process);
    *any = processes.count > 0;
    return true;
}

bool smoke_run(struct arena *arena, char *const *environment, const struct machine *machine,
               const struct smoke_options *options, struct smoke_report *out, struct error *err)
{
    *out = (struct smoke_report){0};
    if (machine->file)
        return error_at(err, machine->file, 0, "kernels run only on this machine, not on a profile");

    struct smoke_session session = {.arena = arena,
                                    .environment = environment,
                                    .options = options,
                                    .timeout_ms = options->timeout_ms ? options->timeout_ms : DEFAULT_TIMEOUT_MS,
                                    .start_ms = clock_ms()};
    string_list kernels = {0};
    if (!choose_kernels(arena, options, &kernels, err) || !choose_devices(&session, machine, kernels, err))
        return false;

    for (bool any = true; any;)
        if (!run_round(&session, &any, err))
            return false;

    LIST_EACH(const struct device_job, job, session.jobs)
        device_run_report(arena, &job->run, out);
    return true;
}
