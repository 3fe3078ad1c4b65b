/* questions.h - what can be asked of a scenario, besides its solution. On failure `err` is filled. */
#ifndef GPUCOMPAT_QUERY_QUESTIONS_H
#define GPUCOMPAT_QUERY_QUESTIONS_H
#include "gpucompat/query/resolve.h"
#include "gpucompat/report/matrix.h"

bool ask_why(struct arena *arena, const struct scenario *scenario, const char *name, struct why *out,
             struct error *err);
/* `wanted` is NAME[@SPEC]; without a SPEC it means the newest release. */
bool ask_why_not(struct arena *arena, const struct scenario *scenario, const char *wanted, struct why_not *out,
                 struct error *err);
/* Tries the scenario's back ends (default: all) on each of those `versions` of its language (default: the scenario's)
 * and each kind of machine.
 */
bool ask_matrix(struct arena *arena, const struct scenario *scenario, string_list versions, struct matrix *out,
                struct error *err);

#endif
