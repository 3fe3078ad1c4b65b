/* check.h - the part of `check` that follows the kernels. ask_check() is the part before them. */
#ifndef GPUCOMPAT_QUERY_CHECK_H
#define GPUCOMPAT_QUERY_CHECK_H
#include "gpucompat/query/questions.h"

/* Makes errors of what `strictness` fails on: what was not judged, and the diagnoses of the back ends in use. */
void check_finish(struct arena *arena, struct report *report, struct strictness strictness);
#endif
