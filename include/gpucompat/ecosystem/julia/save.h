/* save.h - writing a Julia environment's files without harm to other projects. */
#ifndef GPUCOMPAT_ECOSYSTEM_JULIA_SAVE_H
#define GPUCOMPAT_ECOSYSTEM_JULIA_SAVE_H
#include "gpucompat/ecosystem/julia/project.h"

/* Fails if a project outside the environment's workspace may keep its entries in the same manifest. */
bool manifest_check_owner(struct arena *arena, const struct julia_environment *environment, struct error *err);
/* drafts_save(), after that check if the manifest is among the drafts. Creates the manifest's folder, as Pkg does. */
bool environment_save(struct arena *arena, const struct julia_environment *environment, draft_list drafts,
                      struct error *err);
#endif
