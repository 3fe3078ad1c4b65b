/* draft.h - files as they would be after an edit. Projects are read through drafts, so that a fix is proved on the
 * very text that would be written. */
#ifndef GPUCOMPAT_BASE_DRAFT_H
#define GPUCOMPAT_BASE_DRAFT_H
#include "gpucompat/base/node.h"

struct draft {
    const char *path;
    const char *before; /* as read from disk; NULL if the file did not exist */
    const char *text;
};

/* Never changed in place, so a copy of the struct is a snapshot. */
typedef LIST(struct draft) draft_list;

/* The draft for `path` if there is one, else the file's text. NULL with `err` filled on failure. */
const char *drafts_read(struct arena *arena, draft_list drafts, const char *path, struct error *err);
const struct node *drafts_load_toml(struct arena *arena, draft_list drafts, const char *path, struct error *err);
const struct node *drafts_load_yaml(struct arena *arena, draft_list drafts, const char *path, struct error *err);
bool drafts_have_file(draft_list drafts, const char *path);
/* `drafts` with `text` for `path`, which held `before` until now. */
draft_list drafts_with(struct arena *arena, draft_list drafts, const char *path, const char *before, const char *text);
/* Writes them all, or none. Refuses if a file has changed on disk since it was read. */
bool drafts_save(draft_list drafts, struct error *err);
#endif
