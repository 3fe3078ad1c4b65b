/* questions.h - what can be asked of a scenario, besides its solution. On failure `err` is filled. */
#ifndef GPUCOMPAT_QUERY_QUESTIONS_H
#define GPUCOMPAT_QUERY_QUESTIONS_H
#include "gpucompat/query/matrix.h"
#include "gpucompat/scenario/scenario.h"

bool ask_why(struct arena *arena, const struct scenario *scenario, const char *name, struct why *out,
             struct error *err);
/* `wanted` is NAME[@SPEC]; without a SPEC it means the newest release. */
bool ask_why_not(struct arena *arena, const struct scenario *scenario, const char *wanted, struct why_not *out,
                 struct error *err);
/* What else than an error makes `check` fail. */
struct strictness {
    enum finding_level level; /* findings from this level up */
    bool held_back, held_back_all, not_judged;
};

/* Judges what is locked or, failing that, what Pkg and the default toolchain would take. Fails if there is nothing to
 * judge. */
struct report *ask_check(struct arena *arena, const struct scenario *scenario, struct strictness strictness, bool tests,
                         struct error *err);
/* Tries the scenario's back ends (default: all) on each of `julias` (default: the scenario's) and each kind of machine.
 */
bool ask_matrix(struct arena *arena, const struct scenario *scenario, string_list julias, struct matrix *out,
                struct error *err);

/* `scenario` with one more requirement, which no fix may touch. */
struct scenario scenario_with_wish(struct arena *arena, const struct scenario *scenario, struct wish wish);
#endif
