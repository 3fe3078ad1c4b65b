/* map.h - a hash table from byte strings to numbers. */
#ifndef GPUCOMPAT_BASE_MAP_H
#define GPUCOMPAT_BASE_MAP_H
#include "gpucompat/base/arena.h"

#define MAP_MISSING UINT32_MAX

/* Starts as {.arena = arena}. Keys are not copied: they must live as long as the map. */
struct map {
    struct arena *arena;
    struct map_entry *entries;
    uint32_t count, capacity;
};

/* The value stored for a key, or MAP_MISSING. */
uint32_t map_get(const struct map *map, const void *key, size_t size);
/* Where the key's value is kept, until the next call. A new key's value is MAP_MISSING. */
uint32_t *map_slot(struct map *map, const void *key, size_t size);

/* A fast hash that is the same in every run. Not for defence against forgery. */
uint64_t hash_bytes(const void *data, size_t size, uint64_t seed);
#endif
