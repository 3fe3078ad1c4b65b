#include "cache.h"
#include "format.h"
#include "gpucompat/base/embedded.h"
#include "gpucompat/base/file.h"
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

struct mapping {
    void *address;
    size_t size;
};

static const struct index_header *header_of(const struct index *index)
{
    return (const struct index_header *)index->image;
}

static const struct index_entry *entries_of(const struct index *index)
{
    return (const struct index_entry *)(header_of(index) + 1);
}

/* Changes with any registry's main file. A folder's other files are checked package by package, as they are used. */
static uint64_t identity_of(const struct index *index)
{
    uint64_t identity = INDEX_FORMAT;
    LIST_EACH(const struct registry_source, source, index->sources) {
        if (source->kind == REGISTRY_BUILT_IN)
            identity = hash_bytes(embedded_find(source->path)->data, embedded_find(source->path)->size, identity);
        else
            identity = index_file_stamp(index_source_file(index->arena, index->compiler, *source), identity);
    }
    return identity;
}

/* Named after where the registries are, so that an update replaces its old index. NULL if none is worth keeping. */
static const char *cache_file_for(struct arena *arena, source_list sources, const char *cache)
{
    uint64_t name = INDEX_FORMAT;
    bool large = false;
    LIST_EACH(const struct registry_source, source, sources) {
        const char *real = source->kind == REGISTRY_BUILT_IN ? NULL : path_real(arena, source->path);
        const char *path = real ? real : source->path;
        name = hash_bytes(path, strlen(path), name);
        large = large || source->kind == REGISTRY_ARCHIVE || source->kind == REGISTRY_FOLDER;
    }

    if (!cache || !large)
        return NULL;
    return arena_printf(arena, "%s/index/%016" PRIx64, cache, name);
}

static void use_image(struct index *index, const char *image)
{
    index->image = image;
    const struct index_header *header = header_of(index);
    index->size = header->size;
    index->count = header->count;
    index->unregistered = header->unregistered;
    index->checked = ARENA_NEW(index->arena, bool, header->count);
    index->registries.count = 0;

    const char *name = image + header->names;
    LIST_EACH(const struct registry_source, source, index->sources) {
        const char *identifier = name + strlen(name) + 1;
        LIST_PUSH(index->arena, index->registries) =
            (struct index_registry){name, *identifier ? identifier : NULL, *source};
        name = identifier + strlen(identifier) + 1;
    }
}

/* Maps the whole cache file until index_close(). Its address is NULL if that fails, or it is too short. */
static struct mapping map_cache_file(struct index *index)
{
    const int fd = open(index->cache_file, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return (struct mapping){0};

    struct stat info;
    struct mapping mapping = {.address = MAP_FAILED};
    if (fstat(fd, &info) == 0 && (size_t)info.st_size > sizeof(struct index_header)) {
        mapping.size = (size_t)info.st_size;
        mapping.address = mmap(NULL, mapping.size, PROT_READ, MAP_PRIVATE, fd, 0);
    }
    close(fd);
    if (mapping.address == MAP_FAILED)
        return (struct mapping){0};

    LIST_PUSH(index->arena, index->mappings) = mapping;
    return mapping;
}

/* The sizes are checked first, since they say how much the checksum reads. */
static bool is_header_sound(const struct index_header *header, size_t file_size)
{
    if (header->size > file_size || header->records < sizeof *header || header->records > header->size)
        return false;
    return header->checksum == index_checksum(header, header->records);
}

static bool open_cached(struct index *index)
{
    const struct mapping mapping = map_cache_file(index);
    const struct index_header *header = mapping.address;
    if (!header || header->identity != identity_of(index) || !is_header_sound(header, mapping.size))
        return false;

    use_image(index, mapping.address);
    return true;
}

bool index_rebuild(struct index *index, struct error *err)
{
    /* Taken first, so that a registry that changes during the build leaves the index outdated. */
    const char *stamps = index_stamps(index->arena, index->compiler, index->sources);
    const char *image = index->compiler->compile(index->arena, index->sources, identity_of(index), err);
    if (!image)
        return false;
    use_image(index, image);

    struct error why;
    if (index->cache_file && !index_store(index, stamps, &why))
        index->unsaved = arena_copy(index->arena, &why, sizeof why);
    return true;
}

bool index_open(struct arena *arena, const struct index_compiler *compiler, source_list sources, const char *cache,
                struct index *out, struct error *err)
{
    *out = (struct index){
        .arena = arena, .compiler = compiler, .sources = sources, .cache_file = cache_file_for(arena, sources, cache)};

    if (out->cache_file && open_cached(out))
        return true;
    return index_rebuild(out, err);
}

void index_close(struct index *index)
{
    LIST_EACH(const struct mapping, mapping, index->mappings)
        munmap(mapping->address, mapping->size);
    *index = (struct index){0};
}

static int compare_key(const void *key, const void *entry)
{
    return memcmp(key, &((const struct index_entry *)entry)->key, sizeof(struct package_key));
}

uint32_t index_find(const struct index *index, struct package_key key)
{
    const struct index_entry *entries = entries_of(index);
    const uint32_t registered = index->count - index->unregistered;

    const struct index_entry *found = bsearch(&key, entries, registered, sizeof *entries, compare_key);
    if (!found)
        found = bsearch(&key, entries + registered, index->unregistered, sizeof *entries, compare_key);
    return found ? (uint32_t)(found - entries) : NO_ID;
}

const char *index_name(const struct index *index, uint32_t entry)
{
    return index->image + header_of(index)->names + entries_of(index)[entry].name;
}

struct package_key index_key(const struct index *index, uint32_t entry)
{
    return entries_of(index)[entry].key;
}

static bool is_record_sound(const struct index *index, const struct index_record *record)
{
    const size_t room = index->size - (size_t)((const char *)record - index->image);
    if (record->size < sizeof *record || record->size > room ||
        record->checksum != index_checksum(record, record->size))
        return false;

    uint64_t stamp = 0;
    for (const char *folder = (const char *)record + record->folders; *folder; folder += strlen(folder) + 1)
        stamp += index->compiler->folder_stamp(folder);
    return stamp == record->stamp;
}

enum index_result index_read(struct index *index, uint32_t entry, struct index_package *out, struct error *err)
{
    const char *start = index->image + header_of(index)->records + (size_t)entries_of(index)[entry].record * 8;
    const struct index_record *record = (const struct index_record *)start;
    if (!index->checked[entry] && !is_record_sound(index, record))
        return INDEX_STALE;
    index->checked[entry] = true;

    if (record->fault) {
        memcpy(err, start + record->fault, sizeof *err);
        return INDEX_FAULT;
    }

    *out = (struct index_package){
        .record = start,
        .package = {.name = index_name(index, entry),
                    .key = index_key(index, entry),
                    .origin = ORIGIN_REGISTRY,
                    .count = record->count,
                    .texts = start + record->texts,
                    .text_starts = (const uint32_t *)(start + record->text_starts),
                    .keys = start + record->keys,
                    .available = (const set_word *)(start + record->available)},
        .extra = start + record->extra,
        .fact_count = record->fact_count,
        .facts = (const struct index_fact *)(start + record->facts),
    };
    return INDEX_OK;
}

bool index_look_up(struct index *index, struct package_key key, struct index_package *out)
{
    const uint32_t entry = index_find(index, key);
    struct error ignored;
    return index_is_registered(index, entry) && index_read(index, entry, out, &ignored) == INDEX_OK;
}
