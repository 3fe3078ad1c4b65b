/* protocol.h - what gpucompat and its worker, the only program that loads vendor libraries, say to each other.
 *
 *   gpucompat-worker probe LIBRARY
 *   gpucompat-worker run LIBRARY PCI PART KERNEL...
 *   gpucompat-worker soak LIBRARY PCI PART STEPS MILLISECONDS
 *
 * PCI is the device's address, or "" if its runtime gives none; PART counts the runtime's earlier devices there. The
 * worker answers on PROCESS_REPORT_FD with a record a line: a kind, then KEY=VALUE fields, all separated by tabs.
 *
 *   library   path               the file that was loaded
 *   driver    version, api       as far as the library knows them
 *   device    name, arch, pci, id, mib, integrated, datacenter, fp16, fp64, tile, uuid, mig, ecc, vbios, celsius,
 *             fault, text        whichever are known; in the order of the library's indices
 *   instance  pci, name, uuid, mib       a MIG instance
 *   opened                       the device is ready for kernels
 *   step      n                  a soak has verified that many steps
 *   result    fault, text        of the next kernel
 *   failure   fault, text        why the worker could not start its job
 *   done                         the worker ends of its own will, perhaps with kernels left for a fresh one */
#ifndef GPUCOMPAT_GPU_PROTOCOL_H
#define GPUCOMPAT_GPU_PROTOCOL_H
#include <stdbool.h>

/* What a vendor's error code means, in terms that all vendors share. */
enum fault {
    FAULT_NONE,
    FAULT_OTHER,
    FAULT_NO_LIBRARY,
    FAULT_BAD_LIBRARY, /* it cannot be loaded, or lacks a function */
    FAULT_STUB,
    FAULT_NO_DEVICE,
    FAULT_MISMATCH, /* between the library and the kernel module */
    FAULT_FORWARD_COMPATIBILITY,
    FAULT_FABRIC,
    FAULT_PERMISSION,
    FAULT_MPS,
    FAULT_DEPENDENCY,
    FAULT_BUSY,
    FAULT_PROHIBITED,     /* its compute mode lets no process use the device */
    FAULT_NOT_ADVERTISED, /* the device does not claim the kernel's type */
    FAULT_NO_CODE,        /* nothing that we ship can run on it */
    FAULT_NO_JIT,
    FAULT_BUILD,
    FAULT_WRONG,
    FAULT_ECC,
    FAULT_WATCHDOG,
    FAULT_LOST,
    FAULT_HANG, /* these two are seen only from outside */
    FAULT_CRASH,
    FAULT_COUNT,
};

/* After an error from a call, every later call may repeat it: the next kernel then needs a fresh worker. */
static inline bool fault_spoils_context(enum fault fault)
{
    return fault != FAULT_NONE && fault != FAULT_WRONG && fault != FAULT_NOT_ADVERTISED && fault != FAULT_NO_CODE &&
           fault != FAULT_NO_JIT;
}

/* The device may be healthy, but cannot be had now. */
static inline bool fault_means_unavailable(enum fault fault)
{
    return fault == FAULT_BUSY || fault == FAULT_PROHIBITED;
}

/* In the order in which they run. */
#define SMOKE_KERNELS(X) X(transfer) X(copy) X(integer) X(fp32) X(conj) X(reduce) X(diffusion) X(fp64) X(fp16)
#define SOAK_KERNEL "diffusion"
#endif
