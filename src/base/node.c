#include "gpucompat/base/node.h"
#include "gpucompat/base/file.h"
#include "gpucompat/base/text.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

const struct node *toml_load(struct arena *arena, const char *file, struct error *err)
{
    size_t size = 0;
    const char *text = file_read(arena, file, &size, err);
    return text ? toml_parse(arena, file, text, size, err) : NULL;
}

const struct node *yaml_load(struct arena *arena, const char *file, struct error *err)
{
    size_t size = 0;
    const char *text = file_read(arena, file, &size, err);
    return text ? yaml_parse(arena, file, text, size, err) : NULL;
}

static int compare_key(const void *key, const void *node)
{
    return strcmp(key, ((const struct node *)node)->key);
}

const struct node *node_get(const struct node *table, const char *key)
{
    if (!table || table->type != NODE_TABLE || !table->count)
        return NULL;
    if (table->sorted)
        return bsearch(key, table->children, table->count, sizeof *table->children, compare_key);

    NODE_EACH(child, table)
        if (strcmp(child->key, key) == 0)
            return child;
    return NULL;
}

const char *node_string(const struct node *table, const char *key)
{
    const struct node *node = node_get(table, key);
    return node && node->type == NODE_STRING ? node->text : NULL;
}

bool node_error(struct error *err, const struct node *node, const char *format, ...)
{
    char message[sizeof err->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    return error_at(err, node->file, node->start.line, "%s", message);
}

static const char *subject(const struct node *node)
{
    return node->key ? node->key : "this";
}

bool node_expect(const struct node *node, enum node_type type, struct error *err)
{
    static const char *const words[] = {
        [NODE_NULL] = "empty",         [NODE_STRING] = "text",
        [NODE_BOOL] = "true or false", [NODE_OTHER] = "a number or date",
        [NODE_ARRAY] = "a list",       [NODE_TABLE] = "a table of keys and values",
    };

    if (!node || node->type == type || (node->type == NODE_NULL && (type == NODE_ARRAY || type == NODE_TABLE)))
        return true;

    const bool unquoted = type == NODE_STRING && node->type == NODE_OTHER;
    return node_error(err, node, "%s must be %s, but is %s%s", subject(node), words[type], words[node->type],
                      unquoted ? ": put it in quotes" : "");
}

static bool expect_key(const struct node *node, const char *const *keys, struct error *err)
{
    for (const char *const *key = keys; *key; key++)
        if (strcmp(*key, node->key) == 0)
            return true;

    struct arena scratch = {0};
    struct suggestion near = {.typo = node->key};
    string_list known = {0};
    for (const char *const *key = keys; *key; key++) {
        suggestion_offer(&near, *key);
        LIST_PUSH(&scratch, known) = *key;
    }

    if (near.best)
        node_error(err, node, "unknown key %s%s", node->key, suggestion_text(&scratch, &near));
    else
        node_error(err, node, "unknown key %s; the keys here are %s", node->key,
                   text_join(&scratch, known, ", ", " and "));
    arena_free(&scratch);
    return false;
}

bool node_expect_keys(const struct node *table, const char *const *keys, struct error *err)
{
    if (!node_expect(table, NODE_TABLE, err))
        return false;

    NODE_EACH(child, table)
        if (!expect_key(child, keys, err))
            return false;
    return true;
}

bool node_read_bool(const struct node *node, bool *out, struct error *err)
{
    if (!node)
        return true;

    *out = strcasecmp(node->text, "true") == 0 || strcasecmp(node->text, "yes") == 0;
    if (*out || strcasecmp(node->text, "false") == 0 || strcasecmp(node->text, "no") == 0)
        return true;
    return node_error(err, node, "%s must be true or false", subject(node));
}

bool node_expect_schema(const struct node *root, struct error *err)
{
    const struct node *schema = node_get(root, "schema");
    if (!schema || strcmp(schema->text, "1") == 0)
        return true;
    return node_error(err, schema, "this release reads schema 1, not \"%s\"; a newer gpucompat may read it",
                      schema->text);
}

bool node_read_strings(struct arena *arena, const struct node *node, string_list *out, struct error *err)
{
    *out = (string_list){0};
    if (node && node->type == NODE_STRING)
        LIST_PUSH(arena, *out) = node->text;
    else if (!node_expect(node, NODE_ARRAY, err))
        return false;

    NODE_EACH(item, node) {
        if (!node_expect(item, NODE_STRING, err))
            return false;
        LIST_PUSH(arena, *out) = item->text;
    }
    return true;
}
