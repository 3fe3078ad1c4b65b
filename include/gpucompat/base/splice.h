/* splice.h - changes one key of a TOML or YAML text by splicing, so that comments, order and line ends stay as they
 * are. The nodes must come from parsing that very text. Each function returns the new text. */
#ifndef GPUCOMPAT_BASE_SPLICE_H
#define GPUCOMPAT_BASE_SPLICE_H
#include "gpucompat/base/node.h"

/* A TOML string for `value`, quotes included. */
const char *toml_quote(struct arena *arena, const char *value);
/* `key` as it must be written. */
const char *toml_key(struct arena *arena, const char *key);

/* Replaces a value of a TOML or YAML text by `literal`. */
const char *node_splice(struct arena *arena, const char *text, const struct node *node, const char *literal);
/* Sets `key` of `table`, which may be the root, to `literal`. */
const char *toml_set(struct arena *arena, const char *text, const struct node *root, const struct node *table,
                     const char *key, const char *literal);
/* Adds a `key: value` pair at the start of a YAML mapping, or of a value that is still empty. */
const char *yaml_insert(struct arena *arena, const char *text, const struct node *table, const char *pair);
/* Appends a block of lines, after an empty one and with the text's own line ends. */
const char *toml_append(struct arena *arena, const char *text, const char *block);
/* Removes a child of a table, or a [[table]] of an array. Also serves for the mappings of a YAML text. */
const char *node_remove(struct arena *arena, const char *text, const struct node *parent, const struct node *child);

/* In `table`, `key` gets the text `value`, or goes if that is NULL. Without a key, `table` itself leaves its array. */
struct node_change {
    const struct node *table;
    const char *key, *value;
};

/* Did a splice do just what it was meant to? `change.table` is a part of `old`. */
bool node_differs_only_by(const struct node *old, const struct node *new, struct node_change change);
#endif
