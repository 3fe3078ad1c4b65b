/* merged.h - packages over all registries, on their way into the index. Private to src/ecosystem/registry. */
#ifndef GPUCOMPAT_ECOSYSTEM_REGISTRY_MERGED_H
#define GPUCOMPAT_ECOSYSTEM_REGISTRY_MERGED_H
#include "gpucompat/base/map.h"
#include "gpucompat/ecosystem/registry.h"
#include "gpucompat/index/write.h"

struct merged {
    struct package_key key;
    const char *name;
    LIST(const struct listing *) listings; /* none if it is only depended on */
    uint32_t count;                        /* of releases */
    struct listed_version *versions;
    struct triple *numbers;
    const struct error *fault;
    const char *record;
};

struct compilation {
    LIST(struct merged) packages; /* in the order of the entries */
    struct map by_key;
    struct package_key language; /* Julia's own */
};

/* Adds one package's facts to its record. May set its `fault`. */
void facts_join(struct arena *scratch, const struct compilation *all, struct merged *package,
                struct record_writer *record);
#endif
