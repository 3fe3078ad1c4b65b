#include "input.h"
#include "gpucompat/base/file.h"
#include <stdio.h>
#include <stdlib.h>

void give_up(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fflush(stdout);
    fputs("corpus-check: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    _Exit(2);
}

const char *input_text(struct arena *arena, const char *path)
{
    struct error err;
    const char *text = file_read(arena, path, NULL, &err);
    if (!text)
        give_up("%s", error_text(arena, &err));
    return text;
}

string_list input_lines(struct arena *arena, const char *path)
{
    const string_list pieces = text_split(arena, input_text(arena, path), '\n');
    string_list lines = {0};
    LIST_EACH(const char *, piece, pieces)
        if (**piece)
            LIST_PUSH(arena, lines) = *piece;
    return lines;
}

const struct node *input_toml(struct arena *arena, const char *path, const char *text)
{
    struct error err;
    const struct node *root = toml_parse(arena, path, text, strlen(text), &err);
    if (!root)
        give_up("%s", error_text(arena, &err));
    return root;
}

struct version input_version(struct arena *arena, const char *text)
{
    struct version version;
    if (!text || !version_read(arena, text, &version))
        give_up("not a version: %s", text ? text : "(missing)");
    return version;
}

/* cJSON's allocation hooks take no context. */
static struct arena *json_arena;

static void *json_allocate(size_t size)
{
    return arena_alloc(json_arena, 1, size);
}

static void json_release(void *memory)
{
    (void)memory;
}

const cJSON *json_read(struct arena *arena, const char *text)
{
    json_arena = arena;
    cJSON_InitHooks(&(cJSON_Hooks){.malloc_fn = json_allocate, .free_fn = json_release});
    const cJSON *root = cJSON_ParseWithOpts(text, NULL, true);
    json_arena = NULL;
    return root;
}

const cJSON *json_at(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

const char *json_text(const cJSON *object, const char *key)
{
    const char *text = cJSON_GetStringValue(json_at(object, key));
    return text ? text : "";
}

bool json_lists(const cJSON *array, const char *string)
{
    const cJSON *item;
    cJSON_ArrayForEach(item, array)
        if (cJSON_IsString(item) && same(item->valuestring, string))
            return true;
    return false;
}
