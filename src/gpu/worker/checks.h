/* checks.h - each kernel's input and the result that it must give, and the code that tries it on a device. */
#ifndef GPUCOMPAT_CHECKS_H
#define GPUCOMPAT_CHECKS_H
#include "worker.h"

/* The byte with which every output is filled first. */
#define POISON 0xa5

enum element {
    ELEMENT_UINT32,
    ELEMENT_FP16,
    ELEMENT_FP32,
    ELEMENT_FP64,
};

struct kernel_check {
    const char *name; /* the kernel is smoke_NAME */
    enum module module;
    enum element element;
    uint32_t inputs, outputs; /* in elements */
    uint32_t threads;         /* 0: no kernel runs, and the input only travels there and back */
    uint32_t n;               /* the kernel's last argument, unless it takes steps: then that is the step */
    uint32_t steps;           /* if not 0, each step's output is the next one's input */
    void (*fill)(void *in, uint32_t count);
    /* Never by the kernel's own method, and in integers where the kernel uses floating point. */
    void (*expect)(void *out, const void *in, uint32_t n);
};

/* NULL if there is none. */
const struct kernel_check *check_find(const char *name);
double half_value(uint16_t bits);

/* An open device, with the buffers that all checks share. */
struct test_bench {
    struct worker *worker;
    const struct runtime *runtime;
    void *modules[MODULE_COUNT];
    device_address in, out;
    unsigned char *input, *expected, *actual;
};

/* When a soak ends; 0 sets no limit. */
struct soak_limit {
    uint64_t steps, milliseconds;
};

/* Opens the device at `pci`; `part` says which, from 0, if several are there. Devices without an address are at "". */
bool bench_open(struct test_bench *bench, const char *pci, uint32_t part);
/* `soak` may be NULL. */
bool bench_run(struct test_bench *bench, const struct kernel_check *check, const struct soak_limit *soak);
#endif
