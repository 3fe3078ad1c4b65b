/* index_format.h - the layout of the index file, and its compiler. Private to src/julia.
 *
 *     header | entries | registry UUIDs | names | records
 *
 * One checksum covers all before the records, and each record has its own, so that a run reads only what it uses. */
#ifndef GPUCOMPAT_JULIA_INDEX_FORMAT_H
#define GPUCOMPAT_JULIA_INDEX_FORMAT_H
#include "gpucompat/base/map.h"
#include "gpucompat/base/text.h"
#include "gpucompat/index/index.h"

/* Raise this with any change to the layout or to what the compiler makes of a registry. */
#define INDEX_FORMAT 1

struct index_header {
    uint64_t checksum; /* of what follows, up to `records` */
    uint64_t identity; /* of the format and the registries' files */
    uint64_t size;
    uint64_t records; /* offsets from the start of the file */
    uint64_t names;   /* the registries' names come first */
    uint32_t count, unregistered;
};

/* Registered ones first, then the others, each part sorted by UUID. */
struct index_entry {
    struct uuid uuid;
    uint32_t name;   /* offset within the names */
    uint32_t record; /* offset within the records, in words of 8 bytes */
};

/* Offsets count bytes from the start of the record. */
struct index_record {
    uint64_t checksum; /* of the rest of the record */
    uint64_t stamp;    /* of the folders' files */
    uint32_t size;
    uint32_t count, fact_count;
    uint32_t available, releases, texts, trees, facts;
    uint32_t folders; /* each with a NUL, then an empty one */
    uint32_t fault;   /* a `struct error`, or 0 */
};

/* One package over all registries. */
struct merged {
    struct uuid uuid;
    const char *name;
    LIST(const struct listing *) listings; /* none if it is only depended on */
    uint32_t count;
    struct listed_version *versions;
    struct release *releases;
    const struct error *fault;
    const char *record;
};

struct compilation {
    LIST(struct merged) packages; /* in the order of the entries */
    struct map by_uuid;
};

/* Appends bytes at the next multiple of 8, and returns their offset. */
uint32_t index_append(struct text *image, const void *data, size_t size);

/* Appends the rules and bounds of one package to its record, and returns its facts. May set its `fault`. */
typedef LIST(struct index_fact) index_fact_list;
index_fact_list index_compile_facts(struct arena *scratch, const struct compilation *all, struct merged *package,
                                    struct text *record);

/* Reads the registries and returns the whole file in `arena`, or NULL with `err` filled. */
const char *index_compile(struct arena *arena, source_list sources, uint64_t identity, struct error *err);

static inline uint64_t index_checksum(const void *part, size_t size)
{
    return hash_bytes((const char *)part + sizeof(uint64_t), size - sizeof(uint64_t), INDEX_FORMAT);
}
#endif
