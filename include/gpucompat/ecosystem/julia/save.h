/* save.h - writing a Julia environment's files without harm to other projects. */
#ifndef GPUCOMPAT_ECOSYSTEM_JULIA_SAVE_H
#define GPUCOMPAT_ECOSYSTEM_JULIA_SAVE_H
#include "gpucompat/ecosystem/julia/project.h"

/* Fails if a project outside the environment's workspace may keep its entries in the same manifest. */
bool manifest_check_owner(struct arena *arena, const struct julia_environment *environment, struct error *err);
/* If the manifest is among the drafts: makes that check, and creates the manifest's folder, as Pkg does. */
bool environment_prepare_save(struct arena *arena, const struct julia_environment *environment, draft_list drafts,
                              struct error *err);
#endif
