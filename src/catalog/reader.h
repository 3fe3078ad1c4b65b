/* reader.h - the reading of one catalog file. Private to load.c and rule.c. */
#ifndef GPUCOMPAT_CATALOG_READER_H
#define GPUCOMPAT_CATALOG_READER_H
#include "gpucompat/catalog/catalog.h"

struct catalog_reader {
    struct arena *arena;
    struct catalog *catalog;
    bool built_in;
    struct error *err;
};

/* Reads `text`, which is the key or value of `node`. */
bool reader_ranges(struct catalog_reader *reader, const struct node *node, const char *text, range_list *out);
/* Reads the key `backend` of `owner`. BACKEND_COUNT if there is none. */
bool reader_backend(struct catalog_reader *reader, const struct node *owner, enum backend *out);
/* Adds one item of `rules` to the catalog. */
bool reader_add_rule(struct catalog_reader *reader, const struct node *node);
#endif
