/* host.h - what can be learned of this machine from its files, without loading a vendor library. */
#ifndef GPUCOMPAT_MACHINE_HOST_H
#define GPUCOMPAT_MACHINE_HOST_H
#include "gpucompat/machine/machine.h"

struct host {
    struct arena *arena;
    char *const *environment;
    const char *root; /* $GPUCOMPAT_SYSROOT or "": what stands before /sys, /dev, /opt and the like */
};

struct host host_start(struct arena *arena, char *const *environment);
/* The root, then the path. */
const char *host_path(const struct host *host, const char *format, ...) PRINTF_LIKE(2, 3);
/* The first 32 kB of a regular file, without the white space at their end. NULL if it cannot be read or is empty. */
const char *host_read(const struct host *host, const char *path);
/* Up to 1 kB of what follows the first `marker` in a file of any size, or NULL. */
const char *host_search(const struct host *host, const char *path, const char *marker);
/* The paths that match a pattern, the highest version first. */
string_list host_matches(const struct host *host, const char *pattern);
/* The folders of a variable such as PATH. */
string_list host_folders(const struct host *host, const char *variable);
/* What follows `key` and any blanks on the line that starts with it, or NULL. `text` may be NULL. */
const char *host_field(const struct host *host, const char *text, const char *key);
/* The digits and dots that `text` starts with; NULL if there are none or `text` is NULL. */
const char *host_version(const struct host *host, const char *text);
bool host_is_container(const struct host *host);

enum intel_driver {
    INTEL_DRIVER_CURRENT,
    INTEL_DRIVER_LEGACY,
    INTEL_DRIVER_NONE,
};

/* How programs reach a GPU. */
enum attachment {
    ATTACHMENT_PCI,    /* through its vendor's kernel module */
    ATTACHMENT_WSL,    /* through /dev/dxg and the driver in Windows */
    ATTACHMENT_JETSON, /* it is part of the processor, and has a driver of its own kind */
};

/* How a GPU of that vendor is reached if the PCI bus does not show it. */
enum attachment host_attachment(const struct host *host, enum backend backend);

/* A GPU on the PCI bus, or one that is known from other signs. */
struct card {
    struct device device; /* as far as the kernel describes it */
    enum attachment attachment;
    uint32_t id;        /* the PCI device id */
    const char *module; /* the kernel driver that holds it, or NULL */
    const char *node;   /* its own file in /dev, or NULL */
    enum intel_driver intel_driver;
};

typedef LIST(struct card) card_list;

/* The NVIDIA, AMD and Intel GPUs, by address. False if the bus cannot be read. */
bool cards_list(const struct host *host, card_list *out);
/* Fills in what the PCI id of an Intel GPU tells. */
void card_identify_intel(const struct host *host, struct card *card);

/* Appends a version to the machine's `installed`, unless it is there already. */
void installed_add(const struct host *host, struct machine *machine, const char *name, const char *version,
                   const char *file);
/* Finds the GPU toolkits and their libraries. Returns the default CUDA toolkit's folder, or NULL. */
const char *toolkits_find(const struct host *host, struct machine *machine);
/* Finds gcc, clang, cmake and the compiler that nvcc calls. One is started only if no file gives its version. */
bool compilers_find(const struct host *host, const char *cuda_folder, struct machine *machine, struct error *err);
/* The path of the host compiler that nvcc would call, or NULL. `cuda_folder` may be NULL. */
const char *nvcc_host_compiler(const struct host *host, const char *cuda_folder);
#endif
