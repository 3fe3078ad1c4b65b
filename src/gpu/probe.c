#include "gpucompat/gpu/probe.h"
#include "gpucompat/base/file.h"
#include "gpucompat/machine/julia.h"
#include "survey.h"
#include <string.h>
#include <sys/utsname.h>

/* Those that change which devices and libraries a program gets. */
static const char *const variables[] = {
    "CUDA_VISIBLE_DEVICES",     "CUDA_DEVICE_ORDER",   "NVIDIA_DRIVER_CAPABILITIES",
    "ROCR_VISIBLE_DEVICES",     "HIP_VISIBLE_DEVICES", "GPU_DEVICE_ORDINAL",
    "HSA_OVERRIDE_GFX_VERSION", "ZE_AFFINITY_MASK",    "ZE_FLAT_DEVICE_HIERARCHY",
    "LD_LIBRARY_PATH",          "LD_PRELOAD",          "GPUCOMPAT_SYSROOT",
};

static const char *const platforms[] = {
    [ATTACHMENT_PCI] = NULL, [ATTACHMENT_WSL] = "WSL2", [ATTACHMENT_JETSON] = "Jetson"};

static void add_detail(const struct host *host, struct machine *machine, const char *name, const char *value)
{
    if (value)
        LIST_PUSH(host->arena, machine->details) = (struct machine_detail){name, *value ? value : "(empty)"};
}

static void describe_system(const struct host *host, struct machine *machine)
{
    const char *system = host_field(host, host_read(host, host_path(host, "/etc/os-release")), "PRETTY_NAME=\"");
    add_detail(host, machine, "system", system ? arena_strndup(host->arena, system, strcspn(system, "\"")) : NULL);
    add_detail(host, machine, "container", host_is_container(host) ? "yes" : NULL);
    add_detail(host, machine, "platform", platforms[host_attachment(host, BACKEND_CUDA)]);

    for (size_t i = 0; i < COUNT_OF(variables); i++)
        add_detail(host, machine, variables[i], environment_get(host->environment, variables[i]));
}

static bool find_installed(const struct host *host, struct machine *machine, struct error *err)
{
    machine->installed_known = true;
    const char *cuda_folder = toolkits_find(host, machine);
    if (!compilers_find(host, cuda_folder, machine, err))
        return false;

    const char *julia = host_version(host, julia_installed_version(host->arena, host->environment));
    if (julia)
        installed_add(host, machine, "julia", julia, NULL);
    return true;
}

bool probe_machine(struct arena *arena, char *const *environment, struct probe_options options, struct machine *out,
                   struct error *err)
{
    const struct host host = host_start(arena, environment);
    struct utsname system;
    if (uname(&system) != 0)
        return error_system(err, NULL, "cannot name this machine");

    *out = (struct machine){.name = arena_strdup(arena, system.nodename),
                            .os = "linux",
                            .cpu = arena_strdup(arena, system.machine),
                            .kernel = arena_strdup(arena, system.release),
                            .devices_known = true};
    describe_system(&host, out);

    struct survey surveys[BACKEND_COUNT];
    if (!survey_take(&host, options, surveys, err))
        return false;
    for (enum backend backend = 0; backend < BACKEND_COUNT; backend++) {
        survey_apply(&surveys[backend], out);
        survey_remark(&surveys[backend], out);
    }

    if (options.devices_only)
        return true;
    return find_installed(&host, out, err);
}
