/* survey.h - the evidence on one vendor's GPUs, and the steps that turn it into devices and diagnoses. */
#ifndef GPUCOMPAT_GPU_SURVEY_H
#define GPUCOMPAT_GPU_SURVEY_H
#include "client.h"
#include "gpucompat/gpu/probe.h"
#include "gpucompat/machine/host.h"

/* What one library said. One that was not asked looks as if it were not installed. */
struct library_report {
    struct arena *arena;
    const char *name; /* for people */
    const char *path, *version, *api;
    struct gpu_error error;
    string_list devices, instances; /* records */
    bool done;
};

struct survey {
    const struct host *host;
    enum backend backend;
    card_list cards;
    enum attachment attachment;    /* of any GPU that the PCI bus does not show */
    bool kernel_sees_gpu;          /* by a sign other than the PCI bus */
    const char *module_version;    /* of the kernel module */
    struct library_report runtime; /* the library that launches kernels */
    struct library_report manager; /* the management library, such as NVML */
};

/* Reads the bus, and asks the libraries side by side. */
bool survey_take(const struct host *host, struct probe_options options, struct survey out[BACKEND_COUNT],
                 struct error *err);
/* The management library's record of the device at `pci`, or NULL. `pci` may be NULL. */
const char *survey_managed(const struct survey *survey, const char *pci);
/* The first variable that is set and hides this vendor's devices, as "NAME=VALUE"; or NULL. */
const char *survey_visibility(const struct survey *survey);
/* Whether that variable leaves no device visible, whichever there are. */
bool survey_hides_all(const struct survey *survey);
/* The version in the name of the runtime's file, as in libcuda.so.595.45.04, or NULL. */
const char *survey_library_version(const struct survey *survey);

/* Adds the vendor's devices, driver and diagnoses to the machine. */
void survey_apply(struct survey *survey, struct machine *machine);
/* Adds the details for a bug report, and warnings that apply although the devices work. */
void survey_remark(const struct survey *survey, struct machine *machine);

/* Why the runtime does not list a card. Its message has no subject yet. `card` may be made up, with no address. */
struct diagnosis diagnose_card(const struct survey *survey, const struct card *card);
/* Why a device that the runtime lists cannot be described. Its message has no subject either. */
struct diagnosis diagnose_query(const struct survey *survey, struct gpu_error error);
#endif
