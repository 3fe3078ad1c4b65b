/* advice.h - the findings and sentences for what a query found out beyond the solution. */
#ifndef GPUCOMPAT_REPORT_ADVICE_H
#define GPUCOMPAT_REPORT_ADVICE_H
#include "gpucompat/report/matrix.h"

/* Whether a project can have a later release that is free of a known defect. */
enum escape_kind {
    ESCAPE_NOT_SOUGHT, /* no package's version is at fault */
    ESCAPE_UNLISTED,
    ESCAPE_RESOLVES,
    ESCAPE_NEEDS_BOUND, /* it resolves once the user's bound admits it */
    ESCAPE_CONFLICTS,
};

struct escape {
    enum escape_kind kind;
    const char *fixed; /* the version that the catalog says mends it, or NULL */
    const char *package, *version;
    struct place bound;
};

/* A sentence on the escape, followed by the finding's own advice, which may be NULL. */
const char *advice_with_escape(struct arena *arena, struct escape escape, const char *advice);

/* In these two, `why` is the catalog's reason for ruling out the other release, or NULL. */

/* The nodes must use `release` of a component, and not their default. */
struct finding advice_not_default(struct arena *arena, const struct package *component, uint32_t release,
                                  string_list nodes, const struct reason *why);
/* The installer would take `picked`. `fix` is NULL if no edit sets it right, and has no changes if none is needed. */
struct finding advice_installer_differs(struct arena *arena, const struct package *package, uint32_t picked,
                                        uint32_t wanted, const struct fix *fix, const struct reason *why);
/* Did one of the two functions above make it? */
bool advice_is_about_installing(const struct finding *finding);

/* For a cluster without a solution, whose blocking nodes are in the report. */
struct finding advice_nodes(struct arena *arena, const struct report *report);
/* The bound of `requirement` starts at `floor`, but the oldest release that can be installed is `lowest`. */
struct finding advice_floor(struct arena *arena, const struct package *package, const struct fact *requirement,
                            uint32_t floor, uint32_t lowest);
/* Other versions work. `unlocked` are the direct packages that it lacks; `alternative`, which may be NULL, would let
 * the locked versions stay. */
struct finding advice_stale_lock(struct arena *arena, const struct package_traits *traits, const char *file,
                                 string_list unlocked, const struct fix *alternative);
struct finding advice_untested(struct arena *arena, enum backend backend, struct place place);
struct omission advice_no_kernel_ran(struct arena *arena, const struct smoke_result *skipped);

/* In these, `place` is the line that would have to change, and `lag` counts breaking releases. */

struct finding advice_held_back(struct arena *arena, const struct report *report, const struct held_back *held,
                                struct place place);
struct finding advice_far_behind(struct arena *arena, const struct report *report, const struct held_back *held,
                                 uint32_t lag, struct place place);
struct finding advice_backend_held(struct arena *arena, const struct report *report, const struct held_back *held,
                                   uint32_t lag, struct place place);
/* The back end's own bounds hold each of those back by a breaking release. */
struct finding advice_backend_holds(struct arena *arena, const struct report *report, const char *backend,
                                    held_back_list held_back);

/* What `check` looked at. */
struct check_subject {
    const char *lock_file; /* NULL unless its versions were judged */
    const char *installer; /* NULL if the project has none */
    const char *backend;   /* the optional package that was added for --backend, or NULL */
    bool oldest, for_tests;
};

const char *words_subject(struct arena *arena, struct check_subject subject);
const char *words_subject_with_tests(struct arena *arena, const char *subject);
/* For a cell of a matrix that resolves. `id` is the back end's package, or NO_ID. */
const char *words_cell_success(struct arena *arena, const struct report *report, package_id id, bool lacks_gpu);
#endif
