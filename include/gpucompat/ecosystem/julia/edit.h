/* edit.h - edits to project files and manifests, made on drafts. */
#ifndef GPUCOMPAT_ECOSYSTEM_JULIA_EDIT_H
#define GPUCOMPAT_ECOSYSTEM_JULIA_EDIT_H
#include "gpucompat/ecosystem/julia/julia.h"

/* Sets a string in a section of a project file, or at its top if `section` is NULL. A NULL value removes the key. */
bool edit_project(struct editor *editor, const char *file, const char *section, const char *key, const char *value);
/* The same for a manifest entry, which is made if it is not there. The value of "pinned" is a Boolean. */
bool edit_manifest(struct editor *editor, const char *name, struct uuid uuid, const char *key, const char *value);

/* Makes a manifest entry stand for a registered release; with `version` NULL, for none in particular. */
bool edit_use_release(struct editor *editor, const char *name, struct uuid uuid, const char *version);
/* Puts a package under [deps]. Its bound is not written. */
bool edit_add(struct editor *editor, const char *file, const struct requirement *requirement);
/* Removes a dependency from [deps], with those of its other entries that no other section still needs. */
bool edit_drop(struct editor *editor, const struct julia_project *project, const char *name);
/* Carries out a change to the user's Julia files, and fills in its `after`. */
bool edit_apply(struct editor *editor, struct change *change);
#endif
