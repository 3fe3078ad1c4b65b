/* names.h - errors about the names of packages. Private to src/ecosystem. Both return false. */
#ifndef GPUCOMPAT_ECOSYSTEM_NAMES_H
#define GPUCOMPAT_ECOSYSTEM_NAMES_H
#include "gpucompat/ecosystem/ecosystem.h"

/* For a package whose key is known nowhere. */
bool names_refuse_key(struct arena *arena, const struct contents *contents, const char *name, struct package_key key,
                      struct place place, struct error *err);
/* Adds to the error for an unknown name on the command line that another ecosystem has it in lower case, if one has. */
bool names_mention_namesake(struct arena *arena, const struct contents *contents, const struct requirement *requirement,
                            struct error *err);
#endif
