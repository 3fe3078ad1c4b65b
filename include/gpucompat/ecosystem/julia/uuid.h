/* uuid.h - the identity of a Julia package. */
#ifndef GPUCOMPAT_ECOSYSTEM_JULIA_UUID_H
#define GPUCOMPAT_ECOSYSTEM_JULIA_UUID_H
#include "gpucompat/base/map.h"
#include "gpucompat/model/package.h"

#define JULIA_KEY_SPACE 'j'
#include <stdbool.h>

/* In the order written. */
struct uuid {
    uint8_t bytes[16];
};

bool uuid_parse(const char *text, struct uuid *out);
const char *uuid_text(struct arena *arena, struct uuid uuid);
bool uuid_equal(struct uuid a, struct uuid b);

/* A Julia package's key is its UUID. */
struct package_key uuid_key(struct uuid uuid);
struct uuid key_uuid(struct package_key key);

static inline bool key_is_julias(struct package_key key)
{
    return key.space == JULIA_KEY_SPACE;
}

/* Reads exactly `size` bytes written as hexadecimal digits. */
bool hex_parse(const char *text, uint8_t *bytes, size_t size);
const char *hex_text(struct arena *arena, const uint8_t *bytes, size_t size);
/* map_slot() for a copy of the UUID. */
uint32_t *uuid_slot(struct map *map, struct uuid uuid);
#endif
