/* format.h - the layout of the index file. Private to src/index.
 *
 *     header | entries | names | records
 *
 * One checksum covers all before the records, and each record has its own, so that a run reads only what it uses. */
#ifndef GPUCOMPAT_INDEX_FORMAT_H
#define GPUCOMPAT_INDEX_FORMAT_H
#include "gpucompat/base/map.h"
#include "gpucompat/index/index.h"

/* Raise this with any change to the layout, to that of a table of rules, or to what a compiler makes of a registry. */
#define INDEX_FORMAT 3

struct index_header {
    uint64_t checksum; /* of what follows, up to `records` */
    uint64_t identity; /* of the format and the registries' files */
    uint64_t size;
    uint64_t records; /* offsets from the start of the file */
    uint64_t names;   /* each registry's name and identifier come first */
    uint32_t count, unregistered;
};

/* Registered ones first, then the others, each part sorted by key. */
struct index_entry {
    struct package_key key;
    uint32_t name;   /* offset within the names */
    uint32_t record; /* offset within the records, in words of 8 bytes */
};

/* Offsets count bytes from the start of the record. */
struct index_record {
    uint64_t checksum; /* of the rest of the record */
    uint64_t stamp;    /* of the folders' files */
    uint32_t size;
    uint32_t count, fact_count;
    uint32_t available, texts, text_starts, keys, extra, facts;
    uint32_t folders; /* each with a NUL, then an empty one */
    uint32_t unused;
    uint32_t fault; /* a `struct error`, or 0 */
};

static inline uint64_t index_checksum(const void *part, size_t size)
{
    return hash_bytes((const char *)part + sizeof(uint64_t), size - sizeof(uint64_t), INDEX_FORMAT);
}
#endif
