/* input.h - the checker's own inputs. If one cannot be read there is nothing to judge by, so the run ends. */
#ifndef CORPUS_INPUT_H
#define CORPUS_INPUT_H
#include "gpucompat/base/map.h"
#include "gpucompat/base/node.h"
#include "range.h"
#include <cjson/cJSON.h>
#include <string.h>

/* Prints the message and exits with status 2. */
__attribute__((noreturn)) void give_up(const char *format, ...) PRINTF_LIKE(1, 2);

const char *input_text(struct arena *arena, const char *path);
/* The file's lines, without empty ones. */
string_list input_lines(struct arena *arena, const char *path);
const struct node *input_toml(struct arena *arena, const char *path, const char *text);
struct version input_version(struct arena *arena, const char *text);

/* Parses into the arena, so the result needs no cJSON_Delete. NULL if the text is not JSON. */
const cJSON *json_read(struct arena *arena, const char *text);
/* A member, or NULL. `object` may be NULL. */
const cJSON *json_at(const cJSON *object, const char *key);
/* A member's string, or "" if it is anything else. */
const char *json_text(const cJSON *object, const char *key);
bool json_lists(const cJSON *array, const char *string);

static inline bool same(const char *left, const char *right)
{
    return strcmp(left, right) == 0;
}

static inline const char *without_suffix(struct arena *arena, const char *text, const char *suffix)
{
    return text_ends_with(text, suffix) ? arena_strndup(arena, text, strlen(text) - strlen(suffix)) : text;
}

static inline uint32_t map_find(const struct map *map, const char *key)
{
    return map_get(map, key, strlen(key));
}

static inline void map_put(struct map *map, const char *key, uint32_t value)
{
    *map_slot(map, key, strlen(key)) = value;
}
#endif
