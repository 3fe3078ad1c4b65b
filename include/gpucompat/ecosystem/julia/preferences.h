/* preferences.h - the settings that packages read from LocalPreferences.toml and a project's [preferences]. */
#ifndef GPUCOMPAT_ECOSYSTEM_JULIA_PREFERENCES_H
#define GPUCOMPAT_ECOSYSTEM_JULIA_PREFERENCES_H
#include "gpucompat/catalog/binding.h"
#include "gpucompat/ecosystem/julia/project.h"

/* The file that Julia reads them from. It need not exist. */
const char *preferences_file(struct arena *arena, draft_list drafts, const struct julia_project *project);
/* Fills in which toolkit CUDA.jl and which driver oneAPI.jl are set to use. Warns of settings that Julia ignores. */
bool preferences_read(struct arena *arena, draft_list drafts, const struct julia_project *project,
                      struct demands *demands, finding_list *findings, struct error *err);
#endif
