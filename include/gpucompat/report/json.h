/* json.h - what every JSON report needs on top of cJSON. */
#ifndef GPUCOMPAT_REPORT_JSON_H
#define GPUCOMPAT_REPORT_JSON_H
#include "gpucompat/base/error.h"
#include <cjson/cJSON.h>

/* A report's top-level object, with "schema", "status" and the lists that every report has, still empty. */
cJSON *json_start(const char *status);
/* The array under `key`, which is added if the object has none. */
cJSON *json_list(cJSON *object, const char *key);
/* Appends an empty object to an array and returns it. */
cJSON *json_append(cJSON *array);
/* Adds a string, or null for NULL. Each line is made printable, so the result is valid UTF-8. */
void json_add_string(cJSON *object, const char *key, const char *value);
void json_add_strings(cJSON *object, const char *key, string_list values);
/* Adds "file" and "line", as null where they are unknown. */
void json_add_place(cJSON *object, const char *file, uint32_t line);
/* The whole report of a run that failed. */
cJSON *json_error(const struct error *err);
/* The text, with a final newline. Deletes `root`. */
const char *json_finish(struct arena *arena, cJSON *root);
#endif
