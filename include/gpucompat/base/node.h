/* node.h - a TOML or YAML document as one kind of tree, in which every value knows where it was written. */
#ifndef GPUCOMPAT_BASE_NODE_H
#define GPUCOMPAT_BASE_NODE_H
#include "gpucompat/base/error.h"

#define NODE_DEPTH_LIMIT 64

enum node_type {
    NODE_NULL,   /* YAML only: nothing, ~ or null */
    NODE_STRING, /* every other YAML scalar too, so that 12.10 stays 12.10 */
    NODE_BOOL,   /* TOML only; `text` is "true" or "false" */
    NODE_OTHER,  /* TOML only: a number, date or time */
    NODE_ARRAY,
    NODE_TABLE,
};

/* Lines and columns count from 1, columns in characters. */
struct position {
    uint32_t line, column;
};

struct node {
    enum node_type type;
    uint32_t count;              /* of children */
    const struct node *children; /* TOML tables are sorted by key; all else is in the file's order */
    const char *key;             /* NULL unless the parent is a table */
    const char *text;            /* "" unless a string or a Boolean */
    const char *file;
    struct position start;      /* of the key, if there is one */
    struct position value, end; /* the value's first character, and the one after its last */
    bool sorted;
    /* Its children are written under a TOML header, as dotted keys, or as a YAML block. `value` and `end` then tell
     * only where it starts. */
    bool spread;
};

/* Visits each child. `parent` may be NULL. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `child` is a name. */
#define NODE_EACH(child, parent) \
    for (const struct node *child = node_first(parent); child; child = node_next(parent, child))
/* NOLINTEND(bugprone-macro-parentheses) */

static inline const struct node *node_first(const struct node *parent)
{
    return parent && parent->count ? parent->children : NULL;
}

static inline const struct node *node_next(const struct node *parent, const struct node *child)
{
    return child + 1 < parent->children + parent->count ? child + 1 : NULL;
}

/* The readers return the root, or NULL with `err` filled. `file` must live as long as `arena`. */
const struct node *toml_parse(struct arena *arena, const char *file, const char *text, size_t size, struct error *err);
const struct node *toml_load(struct arena *arena, const char *file, struct error *err);
const struct node *yaml_parse(struct arena *arena, const char *file, const char *text, size_t size, struct error *err);
const struct node *yaml_load(struct arena *arena, const char *file, struct error *err);

/* A table's value for `key`. NULL if there is none, or if `table` is NULL or no table. */
const struct node *node_get(const struct node *table, const char *key);
/* The same for a string's text: NULL unless it is there and a string. */
const char *node_string(const struct node *table, const char *key);

/* Fills `err` with the node's file and line, and returns false. */
bool node_error(struct error *err, const struct node *node, const char *format, ...) PRINTF_LIKE(3, 4);
/* True if `node` is NULL or of that type. An empty YAML value passes for an empty array or table. */
bool node_expect(const struct node *node, enum node_type type, struct error *err);
/* True if `table` is NULL, or a table whose keys are all in the NULL-terminated `keys`. Suggests the nearest key. */
bool node_expect_keys(const struct node *table, const char *const *keys, struct error *err);
/* True unless the document has a `schema` other than 1. */
bool node_expect_schema(const struct node *root, struct error *err);
/* Reads a list of strings, or one string as a list of one. NULL gives an empty list. */
bool node_read_strings(struct arena *arena, const struct node *node, string_list *out, struct error *err);
/* Reads true or false (in YAML also yes and no). Leaves `out` alone if `node` is NULL. */
bool node_read_bool(const struct node *node, bool *out, struct error *err);
#endif
