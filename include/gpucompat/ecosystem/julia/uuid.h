/* uuid.h - the identity of a package. */
#ifndef GPUCOMPAT_ECOSYSTEM_JULIA_UUID_H
#define GPUCOMPAT_ECOSYSTEM_JULIA_UUID_H
#include "gpucompat/base/map.h"
#include <stdbool.h>

/* In the order written. All zeros for a package that has none. */
struct uuid {
    uint8_t bytes[16];
};

bool uuid_parse(const char *text, struct uuid *out);
const char *uuid_text(struct arena *arena, struct uuid uuid);
bool uuid_equal(struct uuid a, struct uuid b);
bool uuid_is_nil(struct uuid uuid);

/* Reads exactly `size` bytes written as hexadecimal digits. */
bool hex_parse(const char *text, uint8_t *bytes, size_t size);
const char *hex_text(struct arena *arena, const uint8_t *bytes, size_t size);
/* map_slot() for a copy of the UUID. */
uint32_t *uuid_slot(struct map *map, struct uuid uuid);
#endif
