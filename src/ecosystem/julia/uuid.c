#include "gpucompat/ecosystem/julia/uuid.h"
#include <string.h>

/* The bytes in each group between hyphens. */
static const size_t groups[] = {4, 2, 2, 2, 6};

static int digit_value(char c)
{
    if (c >= '0' && c <= '9')
        return c - '0';
    c |= 0x20;
    return c >= 'a' && c <= 'f' ? c - 'a' + 10 : -1;
}

static bool read_bytes(const char *text, uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        /* The text may end at the first digit, and then the second must not be read. */
        const int high = digit_value(text[2 * i]);
        if (high < 0)
            return false;
        const int low = digit_value(text[2 * i + 1]);
        if (low < 0)
            return false;

        bytes[i] = (uint8_t)(high << 4 | low);
    }
    return true;
}

static char *write_bytes(char *text, const uint8_t *bytes, size_t size)
{
    static const char digits[] = "0123456789abcdef";
    for (size_t i = 0; i < size; i++) {
        *text++ = digits[bytes[i] >> 4];
        *text++ = digits[bytes[i] & 15];
    }
    return text;
}

bool hex_parse(const char *text, uint8_t *bytes, size_t size)
{
    return read_bytes(text, bytes, size) && !text[2 * size];
}

const char *hex_text(struct arena *arena, const uint8_t *bytes, size_t size)
{
    char *text = ARENA_NEW(arena, char, 2 * size + 1);
    write_bytes(text, bytes, size);
    return text;
}

bool uuid_parse(const char *text, struct uuid *out)
{
    uint8_t *bytes = out->bytes;
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        if (i) {
            if (*text != '-')
                return false;
            text++;
        }

        if (!read_bytes(text, bytes, groups[i]))
            return false;
        text += 2 * groups[i];
        bytes += groups[i];
    }
    return !*text;
}

const char *uuid_text(struct arena *arena, struct uuid uuid)
{
    char *text = ARENA_NEW(arena, char, 37), *at = text;
    const uint8_t *bytes = uuid.bytes;
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        if (i)
            *at++ = '-';
        at = write_bytes(at, bytes, groups[i]);
        bytes += groups[i];
    }
    return text;
}

bool uuid_equal(struct uuid a, struct uuid b)
{
    return memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0;
}

struct package_key uuid_key(struct uuid uuid)
{
    struct package_key key = {.space = JULIA_KEY_SPACE};
    memcpy(key.bytes, uuid.bytes, sizeof uuid.bytes);
    return key;
}

struct uuid key_uuid(struct package_key key)
{
    struct uuid uuid;
    memcpy(uuid.bytes, key.bytes, sizeof uuid.bytes);
    return uuid;
}

uint32_t *uuid_slot(struct map *map, struct uuid uuid)
{
    return map_slot(map, arena_copy(map->arena, &uuid, sizeof uuid), sizeof uuid);
}
