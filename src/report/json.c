#include "gpucompat/report/json.h"
#include "gpucompat/base/text.h"

static cJSON *allocated(cJSON *item)
{
    if (!item)
        arena_exhausted();
    return item;
}

cJSON *json_start(const char *status)
{
    static const char *const lists[] = {"registries", "machines", "packages",   "held_back", "conflicts",
                                        "fixes",      "findings", "not_judged", "smoke"};
    cJSON *root = allocated(cJSON_CreateObject());
    allocated(cJSON_AddNumberToObject(root, "schema", 1));
    json_add_string(root, "status", status);
    json_add_string(root, "julia", NULL);
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        json_list(root, lists[i]);
    return root;
}

cJSON *json_list(cJSON *object, const char *key)
{
    cJSON *list = cJSON_GetObjectItemCaseSensitive(object, key);
    return list ? list : allocated(cJSON_AddArrayToObject(object, key));
}

cJSON *json_append(cJSON *array)
{
    cJSON *object = allocated(cJSON_CreateObject());
    cJSON_AddItemToArray(array, object);
    return object;
}

static cJSON *create_string(const char *value)
{
    if (!value)
        return allocated(cJSON_CreateNull());

    struct arena scratch = {0};
    cJSON *string = allocated(cJSON_CreateString(text_printable_lines(&scratch, value)));
    arena_free(&scratch);
    return string;
}

void json_add_string(cJSON *object, const char *key, const char *value)
{
    cJSON *string = create_string(value);
    if (cJSON_GetObjectItemCaseSensitive(object, key))
        cJSON_ReplaceItemInObjectCaseSensitive(object, key, string);
    else
        cJSON_AddItemToObject(object, key, string);
}

void json_add_strings(cJSON *object, const char *key, string_list values)
{
    cJSON *list = json_list(object, key);
    LIST_EACH(const char *, value, values)
        cJSON_AddItemToArray(list, create_string(*value));
}

void json_add_place(cJSON *object, const char *file, uint32_t line)
{
    json_add_string(object, "file", file && *file ? file : NULL);
    if (line)
        allocated(cJSON_AddNumberToObject(object, "line", line));
    else
        allocated(cJSON_AddNullToObject(object, "line"));
}

cJSON *json_error(const struct error *err)
{
    cJSON *root = json_start("error");
    cJSON *error = allocated(cJSON_AddObjectToObject(root, "error"));
    json_add_string(error, "message", err->message);
    json_add_place(error, err->file, err->line);
    return root;
}

const char *json_finish(struct arena *arena, cJSON *root)
{
    char *printed = cJSON_Print(root);
    if (!printed)
        arena_exhausted();

    const char *text = arena_printf(arena, "%s\n", printed);
    cJSON_free(printed);
    cJSON_Delete(root);
    return text;
}
