/* worker.h - the parts of gpucompat-worker. A worker does one job with one vendor library and then ends, which is what
 * releases the device; so a back end keeps its functions and handles in static variables. */
#ifndef GPUCOMPAT_WORKER_H
#define GPUCOMPAT_WORKER_H
#include "gpucompat/base/text.h"
#include "gpucompat/gpu/protocol.h"

struct worker {
    struct arena *arena;
    enum fault fault; /* of the last call that returned false */
    const char *why;
};

/* Fills in the fault, and returns false. */
bool worker_fail(struct worker *worker, enum fault fault, const char *format, ...) PRINTF_LIKE(3, 4);
/* Adds a compiler's messages, if there are any, to the last fault, and returns false. */
bool worker_add_log(struct worker *worker, const char *log);

/* A vendor's table of error codes ends in a row without a name. */
struct status_row {
    const char *name;
    uint32_t code;
    enum fault fault;
};

#define STATUS_ROW(name, code, fault) {#name, code, fault},
/* True for status 0; otherwise fails with the call's and the status's names. */
bool worker_check(struct worker *worker, const struct status_row *statuses, const char *call, uint32_t status);
/* Calls a function of the file's `api`, and checks the result against its `statuses`. */
#define CALL(function, ...) worker_check(worker, statuses, #function, api.function(__VA_ARGS__))

/* Records: see protocol.h. A field whose value is NULL or "" is left out. */
struct text record_start(struct worker *worker, const char *kind);
void record_text(struct text *record, const char *key, const char *value);
void record_number(struct text *record, const char *key, uint64_t value);
void record_fault(struct text *record, const struct worker *worker);
void record_send(struct text *record);
void record_driver(struct worker *worker, const char *version, const char *api);
const char *pci_address(struct worker *worker, uint32_t domain, uint32_t bus, uint32_t device, uint32_t function);
/* The same spelling for an address that ROCm SMI or AMD SMI gave as one number. */
const char *pci_unpack(struct worker *worker, uint64_t id);
/* The same spelling for an address that a library gave as text; NULL if it is none. */
const char *pci_respell(struct worker *worker, const char *text);

struct symbol {
    const char *name;
    void *slot; /* the address of a function pointer */
    bool optional;
};

/* For the lists of functions in the *_api.h files. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and parameter lists. */
#define FUNCTION_POINTER(name, parameters) uint32_t(*name) parameters;
/* NOLINTEND(bugprone-macro-parentheses) */
#define NEEDED_SYMBOL(name, parameters) {#name, &api.name, false},
#define OPTIONAL_SYMBOL(name, parameters) {#name, &api.name, true},

/* Each list ends in NULL, or in a row without a name. */
struct library {
    const char *const *sonames;        /* the preferred first */
    const char *const *root_variables; /* name prefixes that are searched before the system's folders */
    const char *const *folders;        /* patterns, searched after them */
    const struct symbol *symbols;
};

/* Finds and loads the library, reports its path, and fills the slots of its symbols. */
bool vendor_load(struct worker *worker, const struct library *library);

enum module {
    MODULE_BASE,
    MODULE_FP16,
    MODULE_FP64,
    MODULE_COUNT,
};

extern const char *const module_names[MODULE_COUNT];
/* Where the vendors' libraries are when the dynamic linker does not know. */
extern const char *const nvidia_folders[], *const rocm_variables[], *const rocm_folders[];

/* An address on the device. */
typedef union {
    void *pointer;
    unsigned long long number;
} device_address;

struct launch {
    void *kernel;
    device_address out, in;
    uint32_t n, groups;
};

/* A vendor library. Those that only describe devices have nothing from `locate` on. Every call waits for the device. */
struct runtime {
    const char *name;
    bool (*start)(struct worker *worker, int *count); /* loads it, and reports the driver */
    bool (*describe)(struct worker *worker, int index, struct text *record);
    void (*stop)(void);                                      /* may be NULL */
    const char *(*locate)(struct worker *worker, int index); /* its PCI address, or NULL */
    bool (*open)(struct worker *worker, int index);
    bool (*allocate)(struct worker *worker, size_t size, device_address *out);
    bool (*upload)(struct worker *worker, device_address to, const void *from, size_t size);
    bool (*download)(struct worker *worker, void *to, device_address from, size_t size);
    bool (*load)(struct worker *worker, enum module module, void **out);
    bool (*find)(struct worker *worker, void *module, const char *entry, void **out);
    bool (*launch)(struct worker *worker, struct launch *launch);
};

extern const struct runtime cuda_runtime, nvml_runtime, hip_runtime, rsmi_runtime, amdsmi_runtime, level_zero_runtime;
#endif
