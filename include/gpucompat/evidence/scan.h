/* scan.h - finds, in C, C++, CUDA and HIP sources, the vendor headers and names that a toolkit no longer has, or does
 * not have yet. The facts are in data/removals.yaml; docs/scan.md gives their form, the rules and the limits. */
#ifndef GPUCOMPAT_EVIDENCE_SCAN_H
#define GPUCOMPAT_EVIDENCE_SCAN_H
#include "gpucompat/machine/machine.h"
#include "gpucompat/model/finding.h"

struct scan_target {
    const char *toolkit; /* as in a profile: "rocm", "cuda-toolkit" or "oneapi-toolkit" */
    const char *version;
};

typedef LIST(struct scan_target) scan_target_list;

struct scan_request {
    string_list paths;        /* files and folders, which are read as one project */
    scan_target_list targets; /* repeats count once */
    /* YAML files that add to the built-in facts. Only the keys `removals`, `macros` and `scanned-through` are read, so
     * the same file may hold other parts of the catalog. */
    string_list fact_files;
};

struct scan_totals {
    uint32_t files;
    uint64_t bytes;
};

/* Appends the findings, target by target and in the order of files and lines. They live as long as `arena`. Fails on
 * a path that does not exist, a bad target or a bad file of facts; a source that cannot be read is a finding.
 * `totals` may be NULL. */
bool scan_sources(struct arena *arena, const struct scan_request *request, finding_list *findings,
                  struct scan_totals *totals, struct error *err);

/* Marks the vendors for whose compiler there is a file under `paths`: a .cu or a .hip. False if there is no source at
 * all. */
bool scan_find_kernels(string_list paths, bool has_kernels[BACKEND_COUNT]);

/* The default version of each GPU toolkit on each machine, without repeats. */
scan_target_list scan_targets(struct arena *arena, machine_list machines);
#endif
