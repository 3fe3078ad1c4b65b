/* Says why a GPU is there and its runtime does not list it. Many causes give the same error code, so the rules go from
 * the surest evidence to the weakest. An error means that something is broken; what may be meant is at most a warning.
 */
#include "gpucompat/base/file.h"
#include "gpucompat/base/text.h"
#include "survey.h"
#include <errno.h>
#include <grp.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct diagnosis_context {
    const struct survey *survey;
    const struct card *card;
    struct arena *arena;
    struct gpu_error error; /* the runtime's */
    const char *runtime;    /* its name */
    const char *recovery;   /* the remedy for a driver that misbehaves */
    bool others_work;
    struct diagnosis result;
};

static const struct vendor_advice {
    const char *modules[2];
    const char *nodes[2];
    const char *install, *container;
} advice[BACKEND_COUNT] = {
    [BACKEND_CUDA] = {{"nvidia"},
                      {"/dev/nvidiactl", "/dev/nvidia-uvm"},
                      "Install NVIDIA's driver; libcuda.so.1 comes with it, not with the CUDA toolkit.",
                      "Start the container with --gpus all (Docker) or --nv (Apptainer)."},
    [BACKEND_ROCM] = {{"amdgpu"},
                      {"/dev/kfd"},
                      "Install ROCm's HIP runtime, or set ROCM_PATH to where it is.",
                      "Start the container with --device /dev/kfd --device /dev/dri (Docker) or --rocm (Apptainer)."},
    [BACKEND_ONEAPI] = {{"i915", "xe"},
                        {0},
                        "Install the Level Zero loader and Intel's compute runtime (libze_intel_gpu.so.1).",
                        "Start the container with --device /dev/dri."},
};

/* What takes the place of that advice for a GPU which is not on the PCI bus. */
static const struct platform_advice {
    const char *node, *install_cuda, *container;
} platforms[] = {
    [ATTACHMENT_WSL] = {"/dev/dxg", "Install NVIDIA's driver in Windows, not in WSL; it provides /usr/lib/wsl/lib.",
                        "Start the container with --device /dev/dxg."},
    [ATTACHMENT_JETSON] = {"/dev/nvmap", "Install JetPack; libcuda.so.1 comes with Jetson Linux.",
                           "Start the container with --runtime nvidia."},
};

static const char wait_for_others[] = "Try again when the other jobs have ended.";

static const char *how_to_recover(enum attachment attachment)
{
    if (attachment == ATTACHMENT_WSL)
        return "Update the GPU's driver in Windows, remove any Linux driver from WSL, and run wsl --shutdown.";
    return "Look for the driver's errors in the kernel log (dmesg); reset the GPU or reboot.";
}

/* Sets the diagnosis. Returns true, which is how a rule says that it applies. */
PRINTF_LIKE(5, 6)
static bool conclude(struct diagnosis_context *context, const char *id, enum diagnosis_severity severity,
                     const char *remedy, const char *format, ...)
{
    struct text message = {.arena = context->arena};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);

    context->result = (struct diagnosis){id, severity, context->survey->backend, message.data, remedy};
    return true;
}

static const char *or_unknown(const char *text)
{
    return text ? text : "unknown";
}

static bool held_by(const struct card *card, const char *module)
{
    return card->module && module && strcmp(card->module, module) == 0;
}

static bool is_reserved_or_too_old(struct diagnosis_context *context)
{
    const struct card *card = context->card;
    if (held_by(card, "vfio-pci") || held_by(card, "pci-stub"))
        return conclude(context, "passed-through", DIAGNOSIS_NOTE, "Test it inside the virtual machine that gets it.",
                        "held by %s for a virtual machine", card->module);
    if (held_by(card, "radeon") || card->intel_driver == INTEL_DRIVER_NONE)
        return conclude(context, "unsupported-device", DIAGNOSIS_NOTE, "Use a newer GPU for computing.",
                        "too old for %s", context->runtime);
    return false;
}

static bool runtime_died(struct diagnosis_context *context)
{
    const enum fault fault = context->error.fault;
    if (fault == FAULT_HANG)
        return conclude(context, "probe-hang", DIAGNOSIS_ERROR, context->recovery, "%s hung while it started: %s",
                        context->runtime, context->error.text);
    if (fault == FAULT_CRASH)
        return conclude(context, "probe-crash", DIAGNOSIS_ERROR, context->recovery, "%s crashed while it started: %s",
                        context->runtime, context->error.text);
    return false;
}

static bool library_is_bad(struct diagnosis_context *context)
{
    if (context->error.fault == FAULT_STUB)
        return conclude(context, "stub-library", DIAGNOSIS_ERROR,
                        "Take that folder off LD_LIBRARY_PATH, or remove the link: stubs are only for linking.",
                        "%s is the toolkit's stub, not a driver", or_unknown(context->survey->runtime.path));
    if (context->error.fault == FAULT_DEPENDENCY)
        return conclude(context, "missing-dependency", DIAGNOSIS_ERROR,
                        "Install the graphics compiler (IGC) and gmmlib of the same release as the driver.",
                        "the driver lacks a library that it needs: %s", context->error.text);
    if (context->error.fault == FAULT_BAD_LIBRARY)
        return conclude(context, "bad-library", DIAGNOSIS_ERROR,
                        "Install it again with its dependencies, or take its folder off LD_LIBRARY_PATH.", "%s",
                        context->error.text);
    return false;
}

/* On a Jetson the nvidia module may be numbered as Jetson Linux is (35.4.1), so no numbers are compared: only CUDA's
 * own word counts. */
static bool jetson_versions_differ(struct diagnosis_context *context)
{
    const struct gpu_error error = context->error;
    if (error.fault != FAULT_MISMATCH && error.fault != FAULT_FORWARD_COMPATIBILITY)
        return false;
    return conclude(context, "driver-mismatch", DIAGNOSIS_ERROR,
                    "Use the libcuda.so.1 of this release of Jetson Linux, or a cuda-compat that is made for it.",
                    "%s does not match the loaded driver: %s", or_unknown(context->survey->runtime.path), error.text);
}

/* After an upgrade without a reboot both libraries are newer than the module. If NVML still works, libcuda is not the
 * driver's own. */
static bool versions_differ(struct diagnosis_context *context)
{
    if (context->card->attachment == ATTACHMENT_JETSON)
        return jetson_versions_differ(context);

    const struct survey *survey = context->survey;
    const enum fault fault = context->error.fault;
    const bool manager_agrees = survey->manager.error.fault != FAULT_MISMATCH;
    const bool runtime_disagrees = fault == FAULT_MISMATCH || fault == FAULT_FORWARD_COMPATIBILITY;
    const bool manager_explains = fault == FAULT_OTHER && !manager_agrees;
    if (!runtime_disagrees && !manager_explains)
        return false;

    const char *library = survey_library_version(survey), *path = or_unknown(survey->runtime.path);
    const char *module = survey->module_version ? survey->module_version : survey->manager.version;
    if (fault == FAULT_FORWARD_COMPATIBILITY && manager_agrees)
        return conclude(context, "forward-compatibility", DIAGNOSIS_ERROR,
                        "Take the cuda-compat folder off the library path, or upgrade the driver.",
                        "%s is newer than the driver (%s), which only data-center GPUs allow", path,
                        or_unknown(module));
    if (survey->manager.version && library && strcmp(library, survey->manager.version) != 0)
        return conclude(
            context, "shadowed-library", DIAGNOSIS_ERROR,
            "Take that folder off LD_LIBRARY_PATH or out of /etc/ld.so.conf.d, so that the driver's own is found.",
            "%s hides the library of the running driver, %s", path, survey->manager.version);

    const char *remedy =
        "After an upgrade, reboot to load the new module. Otherwise install both from the same release.";
    if (survey->backend == BACKEND_ONEAPI)
        remedy = "Install the loader, its layers and Intel's driver from one source.";
    return conclude(context, "driver-mismatch", DIAGNOSIS_ERROR, remedy, "%s does not match the loaded driver%s%s: %s",
                    path, module ? ", " : "", module ? module : "", context->error.text);
}

static bool service_is_down(struct diagnosis_context *context)
{
    const struct gpu_error error = context->error;
    if (error.fault == FAULT_FABRIC)
        return conclude(context, "fabric-manager", DIAGNOSIS_ERROR,
                        "Start nvidia-fabricmanager, in exactly the driver's version.",
                        "the system is not ready, which on an NVSwitch machine means Fabric Manager: %s", error.text);
    if (error.fault == FAULT_MPS)
        return conclude(context, "mps-unreachable", DIAGNOSIS_ERROR,
                        "Restart nvidia-cuda-mps-control, or correct CUDA_MPS_PIPE_DIRECTORY.",
                        "the Multi-Process Service does not answer: %s", error.text);
    if (error.fault == FAULT_BUSY)
        return conclude(context, "device-busy", DIAGNOSIS_WARNING, wait_for_others, "busy: %s", error.text);
    return false;
}

static bool can_open(const struct diagnosis_context *context, const char *node)
{
    return access(host_path(context->survey->host, "%s", node), R_OK | W_OK) == 0;
}

/* The first of the card's device files that this user cannot read and write; `errno` says why. */
static const char *unusable_node(const struct diagnosis_context *context)
{
    const struct card *card = context->card;
    const char *only = platforms[card->attachment].node;
    if (only)
        return can_open(context, only) ? NULL : only;

    const char *const *shared = advice[context->survey->backend].nodes;
    const char *const nodes[] = {shared[0], card->node, shared[1]};
    for (size_t i = 0; card->module && i < COUNT_OF(nodes); i++)
        if (nodes[i] && !can_open(context, nodes[i]))
            return nodes[i];
    return NULL;
}

/* NVIDIA's container runtime also hides the other GPUs' entries in /proc, and with them the names of their files. */
static bool container_lacks_it(struct diagnosis_context *context)
{
    if (!host_is_container(context->survey->host))
        return false;

    const char *remedy = platforms[context->card->attachment].container;
    if (!remedy)
        remedy = advice[context->survey->backend].container;

    const char *node = unusable_node(context);
    const bool missing = node && errno == ENOENT;
    const bool unnamed = !context->card->node && !survey_managed(context->survey, context->card->device.pci);

    if (context->others_work && (missing || unnamed))
        return conclude(context, "container-without-device", DIAGNOSIS_NOTE, remedy, "not given to this container");
    if (missing)
        return conclude(context, "container-without-device", DIAGNOSIS_WARNING, remedy,
                        "this container was not given %s", node);
    return false;
}

static bool has_intel_driver(const struct host *host, const char *file)
{
    static const char *const patterns[] = {"/usr/lib/*-linux-gnu", "/usr/lib64", "/usr/lib", "/usr/local/lib*"};
    string_list folders = host_folders(host, "LD_LIBRARY_PATH");
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        LIST_PUSH(host->arena, folders) = host_path(host, "%s", patterns[i]);

    LIST_EACH(const char *, folder, folders)
        if (host_matches(host, path_join(host->arena, *folder, file)).count)
            return true;
    return false;
}

static bool runtime_is_absent(struct diagnosis_context *context)
{
    const struct survey *survey = context->survey;
    const bool absent = context->error.fault == FAULT_NO_LIBRARY;
    const char *install = advice[survey->backend].install;
    if (survey->backend == BACKEND_CUDA && context->card->attachment != ATTACHMENT_PCI)
        install = platforms[context->card->attachment].install_cuda;

    if (absent && survey->backend == BACKEND_CUDA && survey->manager.devices.count && host_is_container(survey->host))
        return conclude(context, "container-without-compute", DIAGNOSIS_WARNING,
                        "Start the container with NVIDIA_DRIVER_CAPABILITIES=compute,utility.",
                        "this container has NVML but no libcuda.so.1");
    if (absent)
        return conclude(context, "no-runtime", DIAGNOSIS_WARNING, install, "%s is not installed: %s", context->runtime,
                        context->error.text);

    if (survey->backend == BACKEND_ONEAPI && context->error.fault == FAULT_NO_DEVICE &&
        !has_intel_driver(survey->host, "libze_intel_gpu*.so.1"))
        return conclude(context, "no-runtime", DIAGNOSIS_WARNING, install,
                        "the Level Zero loader is installed, but Intel's driver for it is not");
    return false;
}

static bool has_its_module(const struct card *card)
{
    const char *const *modules = advice[card->device.backend].modules;
    return held_by(card, modules[0]) || held_by(card, modules[1]);
}

static bool any_has_its_module(const struct survey *survey)
{
    LIST_EACH(const struct card, card, survey->cards)
        if (has_its_module(card))
            return true;
    return false;
}

static bool module_is_absent(struct diagnosis_context *context)
{
    const struct card *card = context->card;
    const char *const *modules = advice[context->survey->backend].modules;
    if (card->attachment != ATTACHMENT_PCI || !card->device.pci || has_its_module(card))
        return false;

    /* Beside GPUs that work or are only hidden, this is usually an old display card that their driver has dropped. */
    const bool others_hidden = survey_visibility(context->survey) && any_has_its_module(context->survey);
    const enum diagnosis_severity severity =
        context->others_work || others_hidden ? DIAGNOSIS_WARNING : DIAGNOSIS_ERROR;

    if (card->module)
        return conclude(context, "wrong-module", severity,
                        arena_printf(context->arena, "Blacklist %s, load %s, and reboot.", card->module, modules[0]),
                        "held by the %s module instead of %s", card->module, modules[0]);

    const char *remedy = arena_printf(
        context->arena,
        "Run modprobe %s. If that fails, dmesg says why: often Secure Boot, or a module built for another kernel.",
        modules[0]);
    return conclude(context, "module-not-loaded", severity, remedy, "the %s kernel module is not loaded", modules[0]);
}

static const char *how_to_get_access(const struct diagnosis_context *context, const char *node)
{
    struct stat info;
    const bool shared = stat(host_path(context->survey->host, "%s", node), &info) == 0 && info.st_gid != 0;
    const struct group *group = shared ? getgrgid(info.st_gid) : NULL;

    /* Naming a user's private group would reveal who the user is, and joining it would be the wrong remedy. */
    if (!group || (strcmp(group->gr_name, "render") != 0 && strcmp(group->gr_name, "video") != 0))
        return arena_printf(context->arena, "Join the group that owns it (see ls -l %s), and log in again.", node);
    return arena_printf(context->arena, "Join the group %s (sudo usermod -aG %s $USER), and log in again.",
                        group->gr_name, group->gr_name);
}

static const char *how_to_get_node(const struct diagnosis_context *context)
{
    if (context->survey->backend == BACKEND_CUDA && context->card->attachment == ATTACHMENT_PCI)
        return "Run nvidia-modprobe -u -c 0 as root; in a container, pass the device in.";
    return "See in dmesg whether the driver started; in a container, pass the device in.";
}

static bool node_is_unusable(struct diagnosis_context *context)
{
    /* A job that asks for no GPU needs none of their files, and NVIDIA's are made only when first needed. */
    if (context->error.fault == FAULT_NO_DEVICE && survey_hides_all(context->survey))
        return false;

    const char *node = unusable_node(context);
    const int why = errno;
    if (node && why == EACCES)
        return conclude(context, "no-permission", context->others_work ? DIAGNOSIS_WARNING : DIAGNOSIS_ERROR,
                        how_to_get_access(context, node), "no permission for %s", node);
    /* A control group refuses with EPERM. That is how batch systems share out a node's GPUs. */
    if (node && (why == EPERM || context->others_work))
        return conclude(context, "not-allocated", DIAGNOSIS_NOTE, "Ask the batch system for it, as with srun --gpus.",
                        "not given to this job");
    if (node)
        return conclude(context, "device-file-missing", DIAGNOSIS_ERROR, how_to_get_node(context), "%s does not exist",
                        node);
    if (context->error.fault == FAULT_PERMISSION)
        return conclude(context, "no-permission", DIAGNOSIS_ERROR,
                        "Join the group that owns the GPU's files in /dev, and log in again.", "no permission: %s",
                        context->error.text);
    return false;
}

/* NVML cannot give the address of a GPU that it has lost, so that is any card which it does not describe. */
static bool is_lost_or_empty_mig(struct diagnosis_context *context)
{
    const struct survey *survey = context->survey;
    const char *managed = survey_managed(survey, context->card->device.pci);
    struct gpu_error lost = context->error;
    LIST_EACH(const char *, record, survey->manager.devices)
        if (!managed && record_count(*record, "fault") == FAULT_LOST)
            lost = record_error(context->arena, *record);

    if (lost.fault == FAULT_LOST)
        return conclude(context, "device-lost", DIAGNOSIS_ERROR, context->recovery, "lost until reset: %s", lost.text);

    if (record_count(managed, "mig") && !survey->manager.instances.count)
        return conclude(context, "mig-without-instance", DIAGNOSIS_WARNING,
                        "Create one (nvidia-smi mig -cgi PROFILE -C), or turn MIG off (nvidia-smi -mig 0).",
                        "in MIG mode, with no instance");
    return false;
}

static bool start_failed(struct diagnosis_context *context)
{
    if (context->error.fault == FAULT_NONE || context->error.fault == FAULT_NO_DEVICE)
        return false;
    return conclude(context, "init-failed", DIAGNOSIS_ERROR, context->recovery, "%s does not start: %s",
                    context->runtime, context->error.text);
}

static bool is_hidden(struct diagnosis_context *context)
{
    const char *setting = survey_visibility(context->survey);
    if (!setting)
        return false;
    return conclude(context, "hidden-device", context->others_work ? DIAGNOSIS_NOTE : DIAGNOSIS_WARNING,
                    "If that is not meant, unset the variable or add the device to it.", "hidden by %s", setting);
}

static bool needs_legacy_driver(struct diagnosis_context *context)
{
    if (context->card->intel_driver != INTEL_DRIVER_LEGACY ||
        has_intel_driver(context->survey->host, "libze_intel_gpu_legacy1.so.1"))
        return false;
    return conclude(context, "legacy-driver-missing", DIAGNOSIS_WARNING,
                    "Install the legacy1 packages of Intel's compute runtime (libze_intel_gpu_legacy1.so.1).",
                    "Intel's drivers after release 24.35 do not support %s", context->card->device.arch);
}

/* NVIDIA's module takes only GPUs that CUDA supports; the others' take many that their runtimes do not. */
static bool is_unlisted(struct diagnosis_context *context)
{
    const bool certain = context->survey->backend == BACKEND_CUDA;
    const enum diagnosis_severity severity = certain && !context->others_work ? DIAGNOSIS_ERROR : DIAGNOSIS_WARNING;
    const char *remedy =
        certain ? context->recovery : "See whether this release of the runtime supports the GPU, and read dmesg.";

    if (context->error.text)
        return conclude(context, "device-not-listed", severity, remedy, "not listed by %s: %s", context->runtime,
                        context->error.text);
    return conclude(context, "device-not-listed", severity, remedy, "not listed by %s", context->runtime);
}

struct diagnosis diagnose_card(const struct survey *survey, const struct card *card)
{
    /* The first rule that applies wins, and the last always does. */
    static bool (*const rules[])(struct diagnosis_context *) = {
        is_reserved_or_too_old, container_lacks_it, runtime_died,        library_is_bad,   versions_differ,
        service_is_down,        runtime_is_absent,  module_is_absent,    node_is_unusable, is_lost_or_empty_mig,
        start_failed,           is_hidden,          needs_legacy_driver, is_unlisted,
    };

    struct diagnosis_context context = {.survey = survey,
                                        .card = card,
                                        .arena = survey->host->arena,
                                        .error = survey->runtime.error,
                                        .runtime = backend_names[survey->backend].runtime,
                                        .recovery = how_to_recover(card->attachment),
                                        .others_work = survey->runtime.devices.count > 0};
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (rules[i](&context))
            break;

    /* Most integrated GPUs are never meant to compute, but a Jetson's is. */
    const bool for_display = card->device.integrated == ANSWER_YES && card->attachment != ATTACHMENT_JETSON;
    if (for_display && context.result.severity > DIAGNOSIS_NOTE)
        context.result.severity--;
    return context.result;
}

struct diagnosis diagnose_query(const struct survey *survey, struct gpu_error error)
{
    if (error.fault == FAULT_BUSY)
        return (struct diagnosis){"device-busy", DIAGNOSIS_WARNING, survey->backend,
                                  arena_printf(survey->host->arena, "busy: %s", error.text), wait_for_others};
    return (struct diagnosis){"query-failed", DIAGNOSIS_ERROR, survey->backend, error.text,
                              how_to_recover(survey->attachment)};
}
