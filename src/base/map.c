/* Open addressing with linear probing. The capacity is a power of two, and the table is at most half full. */
#include "gpucompat/base/map.h"
#include <string.h>

#ifndef __clang_analyzer__ /* which would report on xxHash's own code */
#define XXH_INLINE_ALL
#endif
#include <xxhash.h>

struct map_entry {
    const void *key;
    uint32_t size, value;
};

uint64_t hash_bytes(const void *data, size_t size, uint64_t seed)
{
    return XXH3_64bits_withSeed(data, size, seed);
}

/* The key's entry, or the empty one where it belongs. */
static struct map_entry *find(const struct map *map, const void *key, size_t size)
{
    for (uint64_t at = hash_bytes(key, size, 0);; at++) {
        struct map_entry *entry = &map->entries[at & (map->capacity - 1)];
        if (!entry->key || (entry->size == size && memcmp(entry->key, key, size) == 0))
            return entry;
    }
}

static void grow(struct map *map)
{
    const struct map old = *map;
    map->capacity = old.capacity ? old.capacity * 4 : 16;
    map->entries = ARENA_NEW(map->arena, struct map_entry, map->capacity);

    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key)
            *find(map, old.entries[i].key, old.entries[i].size) = old.entries[i];
}

uint32_t map_get(const struct map *map, const void *key, size_t size)
{
    if (!map->count)
        return MAP_MISSING;

    const struct map_entry *entry = find(map, key, size);
    return entry->key ? entry->value : MAP_MISSING;
}

uint32_t *map_slot(struct map *map, const void *key, size_t size)
{
    if (map->count >= map->capacity / 2)
        grow(map);

    struct map_entry *entry = find(map, key, size);
    if (!entry->key) {
        *entry = (struct map_entry){.key = key, .size = (uint32_t)size, .value = MAP_MISSING};
        map->count++;
    }
    return &entry->value;
}
