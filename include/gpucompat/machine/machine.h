/* machine.h - a machine as plain data, whether it was probed or read from a profile. Versions are text: digits and
 * dots, as the vendor writes them ("580.126.09"). Any string may be NULL, which means unknown, unless said otherwise.
 */
#ifndef GPUCOMPAT_MACHINE_MACHINE_H
#define GPUCOMPAT_MACHINE_MACHINE_H
#include "gpucompat/base/error.h"

/* Each vendor has one back end and one driver, so this stands for all three. */
enum backend {
    BACKEND_CUDA,
    BACKEND_ROCM,
    BACKEND_ONEAPI,
    BACKEND_COUNT,
};

struct backend_names {
    const char *name;    /* "cuda", as in --backend */
    const char *vendor;  /* "nvidia", as in a profile's devices */
    const char *driver;  /* "nvidia", as in a profile's drivers */
    const char *toolkit; /* "cuda-toolkit", as in a profile's installed */
    const char *brand;   /* "NVIDIA" */
    const char *runtime; /* "CUDA": what launches the kernels */
};

extern const struct backend_names backend_names[BACKEND_COUNT];
/* The back end with that name, or BACKEND_COUNT. */
enum backend backend_find(const char *name);

enum presence {
    PRESENCE_UNKNOWN,
    PRESENCE_NONE,
    PRESENCE_BROKEN, /* there, but unusable */
    PRESENCE_FOUND,
};

enum answer {
    ANSWER_UNKNOWN,
    ANSWER_NO,
    ANSWER_YES,
};

/* Where a fact was read: a profile and its line or, for a probed fact, at most a file and line 0. */
struct machine_source {
    const char *file;
    uint32_t line;
};

struct driver {
    enum presence presence;
    const char *version; /* NULL also for an amdgpu module that came with the kernel: it has no number */
    const char *cuda;    /* NVIDIA only: the newest CUDA that the driver library speaks, "13.0" */
    const char *problem; /* set if and only if it is broken */
    struct machine_source source;
};

struct device {
    enum backend backend;
    const char *name;
    const char *arch; /* in one spelling: "sm_80", "gfx90a", "tgllp" */
    enum answer integrated, datacenter, fp64, fp16;
    uint32_t memory_mib; /* 0 if unknown */
    const char *problem; /* why the runtime cannot use it; NULL if it can */
    struct machine_source source;

    /* The rest is known only of a probed device, and is not saved. */
    const char *label;    /* "cuda:0", as --device takes it */
    const char *pci;      /* "0000:3b:00.0" */
    const char *selector; /* the CUDA_VISIBLE_DEVICES that reaches it, where that differs from the user's */
    uint32_t part;        /* how many of the runtime's devices at that address come before it: tiles share one */
    bool broken;          /* `problem` is a fault, not a runtime that is absent or a device that is hidden */
};

struct installed_version {
    const char *version; /* never NULL */
    struct machine_source source;
};

/* A toolkit, library or compiler. */
struct installed {
    const char *name;
    enum presence presence;                  /* never broken */
    LIST(struct installed_version) versions; /* the first is the default; empty unless found */
    struct machine_source source;
};

/* The C++ compiler that the default nvcc calls. */
struct host_compiler {
    const char *name; /* "gcc" or "clang"; if NULL, so is the version */
    const char *version;
    struct machine_source source;
};

enum diagnosis_severity {
    DIAGNOSIS_NOTE,
    DIAGNOSIS_WARNING,
    DIAGNOSIS_ERROR,
};

/* Something that a probe or a smoke run found wrong. No string is NULL. */
struct diagnosis {
    const char *id; /* "driver-mismatch"; docs/smoke.md lists them */
    enum diagnosis_severity severity;
    enum backend backend;
    const char *message, *remedy;
};

typedef LIST(struct diagnosis) diagnosis_list;

/* A line of a bug report that plays no part in solving: a library's path, a variable, a temperature. */
struct machine_detail {
    const char *name, *value;
};

struct machine {
    const char *name; /* never NULL: the profile's name, else its file's; the host name if probed */
    const char *file; /* the profile; NULL if probed */
    const char *os, *cpu, *kernel;
    struct driver drivers[BACKEND_COUNT];
    bool devices_known; /* if so, an empty list means that there is no GPU */
    LIST(struct device) devices;
    struct machine_source devices_source;
    bool installed_known;
    LIST(struct installed) installed; /* look names up with machine_installed() */
    struct machine_source installed_source;
    struct host_compiler nvcc_host;
    diagnosis_list diagnoses;            /* empty for a profile */
    LIST(struct machine_detail) details; /* empty for a profile */
};

typedef LIST(struct machine) machine_list;

/* What is known of `name`. Where `installed` is known, a GPU toolkit that it leaves out is none; any other name that
 * it leaves out is unknown. */
struct installed machine_installed(const struct machine *machine, const char *name);
/* The number of devices of that back end that its runtime can use. */
uint32_t machine_usable_devices(const struct machine *machine, enum backend backend);
/* An architecture in its one spelling ("SM_80" and "8.0" give "sm_80"), or NULL if it is none of that vendor's. */
const char *machine_arch(struct arena *arena, enum backend backend, const char *text);
/* The device's name, or "NVIDIA GPU" and the like. */
const char *device_title(struct arena *arena, const struct device *device);
/* "note", "warning" or "error". */
const char *diagnosis_severity_name(enum diagnosis_severity severity);

bool profile_load(struct arena *arena, const char *file, struct machine *out, struct error *err);
/* YAML that profile_load() reads back as the same facts. */
const char *profile_text(struct arena *arena, const struct machine *machine);
#endif
