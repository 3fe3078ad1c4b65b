/* check.h - judges what would be installed. */
#ifndef GPUCOMPAT_QUERY_CHECK_H
#define GPUCOMPAT_QUERY_CHECK_H
#include "gpucompat/query/resolve.h"

/* What else than an error makes `check` fail. */
struct strictness {
    enum finding_level level; /* findings from this level up */
    bool held_back, held_back_breaking, held_back_all, not_judged;
};

/* Judges what is locked or, failing that, what the installer and the default toolchain would take. Fails if there is
 * nothing to judge. */
struct resolution ask_check(struct arena *arena, const struct scenario *scenario, struct strictness strictness,
                            bool tests, struct error *err);
/* For after the kernels. Makes errors of what `strictness` fails on: what was not judged, and the diagnoses of the back
 * ends in use. */
void check_finish(struct arena *arena, struct resolution resolution, struct strictness strictness);
#endif
