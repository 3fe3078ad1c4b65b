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

struct inquiry {
    const struct survey *survey;
    const struct card *card;
    struct arena *arena;
    struct trouble trouble; /* the runtime's */
    const char *runtime;    /* its name */
    const char *recovery;   /* the remedy for a driver that misbehaves */
    bool others_work;
    struct diagnosis result;
};

static const struct advice {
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
static const struct platform {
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

PRINTF_LIKE(5, 6)
static bool conclude(struct inquiry *inquiry, const char *id, enum diagnosis_severity severity, const char *remedy,
                     const char *format, ...)
{
    struct text message = {.arena = inquiry->arena};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    inquiry->result = (struct diagnosis){id, severity, inquiry->survey->backend, message.data, remedy};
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

static bool is_set_aside(struct inquiry *inquiry)
{
    const struct card *card = inquiry->card;
    if (held_by(card, "vfio-pci") || held_by(card, "pci-stub"))
        return conclude(inquiry, "passed-through", DIAGNOSIS_NOTE, "Test it inside the virtual machine that gets it.",
                        "held by %s for a virtual machine", card->module);
    if (held_by(card, "radeon") || card->intel_driver == INTEL_DRIVER_NONE)
        return conclude(inquiry, "unsupported-device", DIAGNOSIS_NOTE, "Use a newer GPU for computing.",
                        "too old for %s", inquiry->runtime);
    return false;
}

static bool runtime_died(struct inquiry *inquiry)
{
    const bool hung = inquiry->trouble.fault == FAULT_HANG;
    return (hung || inquiry->trouble.fault == FAULT_CRASH) &&
           conclude(inquiry, hung ? "probe-hang" : "probe-crash", DIAGNOSIS_ERROR, inquiry->recovery, "%s %s: %s",
                    inquiry->runtime, hung ? "hung while it started" : "crashed while it started",
                    inquiry->trouble.text);
}

static bool library_is_bad(struct inquiry *inquiry)
{
    if (inquiry->trouble.fault == FAULT_STUB)
        return conclude(inquiry, "stub-library", DIAGNOSIS_ERROR,
                        "Take that folder off LD_LIBRARY_PATH, or remove the link: stubs are only for linking.",
                        "%s is the toolkit's stub, not a driver", or_unknown(inquiry->survey->runtime.path));
    if (inquiry->trouble.fault == FAULT_DEPENDENCY)
        return conclude(inquiry, "missing-dependency", DIAGNOSIS_ERROR,
                        "Install the graphics compiler (IGC) and gmmlib of the same release as the driver.",
                        "the driver lacks a library that it needs: %s", inquiry->trouble.text);
    return inquiry->trouble.fault == FAULT_BAD_LIBRARY &&
           conclude(inquiry, "bad-library", DIAGNOSIS_ERROR,
                    "Install it again with its dependencies, or take its folder off LD_LIBRARY_PATH.", "%s",
                    inquiry->trouble.text);
}

/* On a Jetson the nvidia module may be numbered as Jetson Linux is (35.4.1), so no numbers are compared: only CUDA's
 * own word counts. */
static bool jetson_versions_differ(struct inquiry *inquiry)
{
    const struct trouble trouble = inquiry->trouble;
    return (trouble.fault == FAULT_MISMATCH || trouble.fault == FAULT_FORWARD_COMPATIBILITY) &&
           conclude(inquiry, "driver-mismatch", DIAGNOSIS_ERROR,
                    "Use the libcuda.so.1 of this release of Jetson Linux, or a cuda-compat that is made for it.",
                    "%s does not match the loaded driver: %s", or_unknown(inquiry->survey->runtime.path), trouble.text);
}

/* After an upgrade without a reboot both libraries are newer than the module. If NVML still works, libcuda is not the
 * driver's own. */
static bool versions_differ(struct inquiry *inquiry)
{
    if (inquiry->card->attachment == ATTACHMENT_JETSON)
        return jetson_versions_differ(inquiry);

    const struct survey *survey = inquiry->survey;
    const enum fault fault = inquiry->trouble.fault;
    const char *library = survey_library_version(survey), *path = or_unknown(survey->runtime.path);
    const char *module = survey->module_version ? survey->module_version : survey->manager.version;
    const bool manager_agrees = survey->manager.trouble.fault != FAULT_MISMATCH;
    if (fault != FAULT_MISMATCH && fault != FAULT_FORWARD_COMPATIBILITY && (manager_agrees || fault != FAULT_OTHER))
        return false;
    if (fault == FAULT_FORWARD_COMPATIBILITY && manager_agrees)
        return conclude(inquiry, "forward-compatibility", DIAGNOSIS_ERROR,
                        "Take the cuda-compat folder off the library path, or upgrade the driver.",
                        "%s is newer than the driver (%s), which only data-center GPUs allow", path,
                        or_unknown(module));
    if (survey->manager.version && library && strcmp(library, survey->manager.version) != 0)
        return conclude(
            inquiry, "shadowed-library", DIAGNOSIS_ERROR,
            "Take that folder off LD_LIBRARY_PATH or out of /etc/ld.so.conf.d, so that the driver's own is found.",
            "%s hides the library of the running driver, %s", path, survey->manager.version);
    return conclude(
        inquiry, "driver-mismatch", DIAGNOSIS_ERROR,
        survey->backend == BACKEND_ONEAPI
            ? "Install the loader, its layers and Intel's driver from one source."
            : "After an upgrade, reboot to load the new module. Otherwise install both from the same release.",
        "%s does not match the loaded driver%s%s: %s", path, module ? ", " : "", module ? module : "",
        inquiry->trouble.text);
}

static bool service_is_down(struct inquiry *inquiry)
{
    const struct trouble trouble = inquiry->trouble;
    if (trouble.fault == FAULT_FABRIC)
        return conclude(inquiry, "fabric-manager", DIAGNOSIS_ERROR,
                        "Start nvidia-fabricmanager, in exactly the driver's version.",
                        "the system is not ready, which on an NVSwitch machine means Fabric Manager: %s", trouble.text);
    if (trouble.fault == FAULT_MPS)
        return conclude(inquiry, "mps-unreachable", DIAGNOSIS_ERROR,
                        "Restart nvidia-cuda-mps-control, or correct CUDA_MPS_PIPE_DIRECTORY.",
                        "the Multi-Process Service does not answer: %s", trouble.text);
    return trouble.fault == FAULT_BUSY &&
           conclude(inquiry, "device-busy", DIAGNOSIS_WARNING, wait_for_others, "busy: %s", trouble.text);
}

static bool can_open(const struct inquiry *inquiry, const char *node)
{
    return access(host_path(inquiry->survey->host, "%s", node), R_OK | W_OK) == 0;
}

/* The first of the card's device files that this user cannot read and write; `errno` says why. */
static const char *unusable_node(const struct inquiry *inquiry)
{
    const struct card *card = inquiry->card;
    const char *only = platforms[card->attachment].node;
    if (only)
        return can_open(inquiry, only) ? NULL : only;

    const char *const *shared = advice[inquiry->survey->backend].nodes;
    const char *const nodes[] = {shared[0], card->node, shared[1]};
    for (size_t i = 0; card->module && i < COUNT_OF(nodes); i++)
        if (nodes[i] && !can_open(inquiry, nodes[i]))
            return nodes[i];
    return NULL;
}

/* NVIDIA's container runtime also hides the other GPUs' entries in /proc, and with them the names of their files. */
static bool container_lacks_it(struct inquiry *inquiry)
{
    if (!host_is_container(inquiry->survey->host))
        return false;

    const char *remedy = platforms[inquiry->card->attachment].container;
    if (!remedy)
        remedy = advice[inquiry->survey->backend].container;

    const char *node = unusable_node(inquiry);
    const bool missing = node && errno == ENOENT;
    const bool unnamed = !inquiry->card->node && !survey_managed(inquiry->survey, inquiry->card->device.pci);
    if (inquiry->others_work && (missing || unnamed))
        return conclude(inquiry, "container-without-device", DIAGNOSIS_NOTE, remedy, "not given to this container");
    return missing && conclude(inquiry, "container-without-device", DIAGNOSIS_WARNING, remedy,
                               "this container was not given %s", node);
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

static bool runtime_is_absent(struct inquiry *inquiry)
{
    const struct survey *survey = inquiry->survey;
    const bool absent = inquiry->trouble.fault == FAULT_NO_LIBRARY;
    const char *install = advice[survey->backend].install;
    if (survey->backend == BACKEND_CUDA && inquiry->card->attachment != ATTACHMENT_PCI)
        install = platforms[inquiry->card->attachment].install_cuda;

    if (absent && survey->backend == BACKEND_CUDA && survey->manager.devices.count && host_is_container(survey->host))
        return conclude(inquiry, "container-without-compute", DIAGNOSIS_WARNING,
                        "Start the container with NVIDIA_DRIVER_CAPABILITIES=compute,utility.",
                        "this container has NVML but no libcuda.so.1");
    if (absent)
        return conclude(inquiry, "no-runtime", DIAGNOSIS_WARNING, install, "%s is not installed: %s", inquiry->runtime,
                        inquiry->trouble.text);
    return survey->backend == BACKEND_ONEAPI && inquiry->trouble.fault == FAULT_NO_DEVICE &&
           !has_intel_driver(survey->host, "libze_intel_gpu*.so.1") &&
           conclude(inquiry, "no-runtime", DIAGNOSIS_WARNING, install,
                    "the Level Zero loader is installed, but Intel's driver for it is not");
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

static bool module_is_absent(struct inquiry *inquiry)
{
    const struct card *card = inquiry->card;
    const char *const *modules = advice[inquiry->survey->backend].modules;
    if (card->attachment != ATTACHMENT_PCI || !card->device.pci || has_its_module(card))
        return false;

    /* Beside GPUs that work or are only hidden, this is usually an old display card that their driver has dropped. */
    const bool others_hidden = survey_visibility(inquiry->survey) && any_has_its_module(inquiry->survey);
    const enum diagnosis_severity severity =
        inquiry->others_work || others_hidden ? DIAGNOSIS_WARNING : DIAGNOSIS_ERROR;
    if (card->module)
        return conclude(inquiry, "wrong-module", severity,
                        arena_printf(inquiry->arena, "Blacklist %s, load %s, and reboot.", card->module, modules[0]),
                        "held by the %s module instead of %s", card->module, modules[0]);
    return conclude(
        inquiry, "module-not-loaded", severity,
        arena_printf(
            inquiry->arena,
            "Run modprobe %s. If that fails, dmesg says why: often Secure Boot, or a module built for another kernel.",
            modules[0]),
        "the %s kernel module is not loaded", modules[0]);
}

static const char *how_to_get_access(const struct inquiry *inquiry, const char *node)
{
    struct stat info;
    const bool shared = stat(host_path(inquiry->survey->host, "%s", node), &info) == 0 && info.st_gid != 0;
    const struct group *group = shared ? getgrgid(info.st_gid) : NULL;
    /* A user's private group would give the name away, and joining it would be the wrong cure. */
    if (!group || (strcmp(group->gr_name, "render") != 0 && strcmp(group->gr_name, "video") != 0))
        return arena_printf(inquiry->arena, "Join the group that owns it (see ls -l %s), and log in again.", node);
    return arena_printf(inquiry->arena, "Join the group %s (sudo usermod -aG %s $USER), and log in again.",
                        group->gr_name, group->gr_name);
}

static const char *how_to_get_node(const struct inquiry *inquiry)
{
    if (inquiry->survey->backend == BACKEND_CUDA && inquiry->card->attachment == ATTACHMENT_PCI)
        return "Run nvidia-modprobe -u -c 0 as root; in a container, pass the device in.";
    return "See in dmesg whether the driver started; in a container, pass the device in.";
}

static bool node_is_unusable(struct inquiry *inquiry)
{
    /* A job that asks for no GPU needs none of their files, and NVIDIA's are made only when first needed. */
    if (inquiry->trouble.fault == FAULT_NO_DEVICE && survey_hides_all(inquiry->survey))
        return false;

    const char *node = unusable_node(inquiry);
    const int why = errno;
    if (node && why == EACCES)
        return conclude(inquiry, "no-permission", inquiry->others_work ? DIAGNOSIS_WARNING : DIAGNOSIS_ERROR,
                        how_to_get_access(inquiry, node), "no permission for %s", node);
    /* A control group refuses with EPERM. That is how batch systems share out a node's GPUs. */
    if (node && (why == EPERM || inquiry->others_work))
        return conclude(inquiry, "not-allocated", DIAGNOSIS_NOTE, "Ask the batch system for it, as with srun --gpus.",
                        "not given to this job");
    if (node)
        return conclude(inquiry, "device-file-missing", DIAGNOSIS_ERROR, how_to_get_node(inquiry), "%s does not exist",
                        node);
    return inquiry->trouble.fault == FAULT_PERMISSION &&
           conclude(inquiry, "no-permission", DIAGNOSIS_ERROR,
                    "Join the group that owns the GPU's files in /dev, and log in again.", "no permission: %s",
                    inquiry->trouble.text);
}

/* NVML cannot give the address of a GPU that it has lost, so that is any card which it does not describe. */
static bool manager_knows(struct inquiry *inquiry)
{
    const struct survey *survey = inquiry->survey;
    const char *managed = survey_managed(survey, inquiry->card->device.pci);
    struct trouble lost = inquiry->trouble;
    LIST_EACH(const char *, record, survey->manager.devices)
        if (!managed && record_count(*record, "fault") == FAULT_LOST)
            lost = record_trouble(inquiry->arena, *record);
    if (lost.fault == FAULT_LOST)
        return conclude(inquiry, "device-lost", DIAGNOSIS_ERROR, inquiry->recovery, "lost until reset: %s", lost.text);
    return record_count(managed, "mig") && !survey->manager.instances.count &&
           conclude(inquiry, "mig-without-instance", DIAGNOSIS_WARNING,
                    "Create one (nvidia-smi mig -cgi PROFILE -C), or turn MIG off (nvidia-smi -mig 0).",
                    "in MIG mode, with no instance");
}

static bool start_failed(struct inquiry *inquiry)
{
    return inquiry->trouble.fault != FAULT_NONE && inquiry->trouble.fault != FAULT_NO_DEVICE &&
           conclude(inquiry, "init-failed", DIAGNOSIS_ERROR, inquiry->recovery, "%s does not start: %s",
                    inquiry->runtime, inquiry->trouble.text);
}

static bool is_hidden(struct inquiry *inquiry)
{
    const char *setting = survey_visibility(inquiry->survey);
    return setting &&
           conclude(inquiry, "hidden-device", inquiry->others_work ? DIAGNOSIS_NOTE : DIAGNOSIS_WARNING,
                    "If that is not meant, unset the variable or add the device to it.", "hidden by %s", setting);
}

static bool needs_legacy_driver(struct inquiry *inquiry)
{
    return inquiry->card->intel_driver == INTEL_DRIVER_LEGACY &&
           !has_intel_driver(inquiry->survey->host, "libze_intel_gpu_legacy1.so.1") &&
           conclude(inquiry, "legacy-driver-missing", DIAGNOSIS_WARNING,
                    "Install the legacy1 packages of Intel's compute runtime (libze_intel_gpu_legacy1.so.1).",
                    "Intel's drivers after release 24.35 do not support %s", inquiry->card->device.arch);
}

/* NVIDIA's module takes only GPUs that CUDA supports; the others' take many that their runtimes do not. */
static bool is_just_unlisted(struct inquiry *inquiry)
{
    const bool certain = inquiry->survey->backend == BACKEND_CUDA;
    return conclude(
        inquiry, "device-not-listed", certain && !inquiry->others_work ? DIAGNOSIS_ERROR : DIAGNOSIS_WARNING,
        certain ? inquiry->recovery : "See whether this release of the runtime supports the GPU, and read dmesg.",
        "not listed by %s%s%s", inquiry->runtime, inquiry->trouble.text ? ": " : "",
        inquiry->trouble.text ? inquiry->trouble.text : "");
}

struct diagnosis diagnose_card(const struct survey *survey, const struct card *card)
{
    static bool (*const rules[])(struct inquiry *) = {
        is_set_aside,    container_lacks_it, runtime_died,        library_is_bad,   versions_differ,
        service_is_down, runtime_is_absent,  module_is_absent,    node_is_unusable, manager_knows,
        start_failed,    is_hidden,          needs_legacy_driver, is_just_unlisted,
    };
    struct inquiry inquiry = {.survey = survey,
                              .card = card,
                              .arena = survey->host->arena,
                              .trouble = survey->runtime.trouble,
                              .runtime = backend_names[survey->backend].runtime,
                              .recovery = how_to_recover(card->attachment),
                              .others_work = survey->runtime.devices.count > 0};
    for (size_t i = 0; i < COUNT_OF(rules) && !rules[i](&inquiry); i++)
        continue;

    /* Most integrated GPUs are never meant to compute, but a Jetson's is. */
    const bool for_display = card->device.integrated == ANSWER_YES && card->attachment != ATTACHMENT_JETSON;
    if (for_display && inquiry.result.severity > DIAGNOSIS_NOTE)
        inquiry.result.severity--;
    return inquiry.result;
}

struct diagnosis diagnose_query(const struct survey *survey, struct trouble trouble)
{
    if (trouble.fault == FAULT_BUSY)
        return (struct diagnosis){"device-busy", DIAGNOSIS_WARNING, survey->backend,
                                  arena_printf(survey->host->arena, "busy: %s", trouble.text), wait_for_others};
    return (struct diagnosis){"query-failed", DIAGNOSIS_ERROR, survey->backend, trouble.text,
                              how_to_recover(survey->attachment)};
}
