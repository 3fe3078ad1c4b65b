/* evidence.h - what can be seen of a project besides its list of packages, and the table of the kinds of it. */
#ifndef GPUCOMPAT_EVIDENCE_EVIDENCE_H
#define GPUCOMPAT_EVIDENCE_EVIDENCE_H
#include "gpucompat/evidence/scan.h"

/* Where the project says that there is something to look at. */
struct evidence_paths {
    string_list sources;
    string_list catalogs; /* the project's own, which may add to what is looked for */
};

/* What is seen before solving, and so can bind the solver. */
struct observations {
    bool found_anything;
    bool has_kernels[BACKEND_COUNT]; /* there is code that only that vendor's compiler takes */
};

struct evidence {
    /* Adds to `seen`. Called once for a project. */
    void (*observe)(const struct evidence_paths *paths, struct observations *seen);
    /* Adds findings on the toolkits that a solution would be built with, of which there may be none. */
    bool (*judge)(struct arena *arena, const struct evidence_paths *paths, scan_target_list toolkits,
                  finding_list *findings, struct error *err);
};

extern const struct evidence source_evidence;

/* These ask every kind in the table. */
struct observations evidence_observe(const struct evidence_paths *paths);
bool evidence_judge(struct arena *arena, const struct evidence_paths *paths, scan_target_list toolkits,
                    finding_list *findings, struct error *err);
#endif
