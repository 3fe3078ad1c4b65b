/* guard.h - which code of a project is compiled for one target.
 *
 * A preprocessor would read each header once for each file that includes it, and needs the build's flags. Here each
 * condition is evaluated at most twice, on demand, against the definitions of the whole project. Whatever runs into a
 * limit is doubtful. */
#ifndef GPUCOMPAT_SCAN_GUARD_H
#define GPUCOMPAT_SCAN_GUARD_H
#include "expression.h"
#include "project.h"

struct toolkit_target {
    enum backend toolkit;
    const char *version;
    struct triple release;
};

struct guards;

/* A place in the project. */
struct source_location {
    source_id source;
    uint32_t offset;
};

/* The result lives as long as `arena`. `scratch` is reset between conditions. */
struct guards *guards_start(struct arena *arena, struct arena *scratch, const struct api_facts *facts,
                            const struct source_tree *tree, struct toolkit_target target);
/* That a branch is compiled, given the conditions around it and those under which its file is included. */
struct truth guards_reach(struct guards *guards, source_id source, branch_id branch);

/* Does `includer` include `header`, at any depth? Unknown once such searches have used up their share of the work. */
enum answer guards_includes(struct guards *guards, source_id includer, source_id header);

/* The rest is between guard.c, which knows what names mean, and expand.c, which replaces them. */

#define MEANING_CHOICE_LIMIT 8

/* What a macro may stand for at one location. */
struct macro_meaning {
    struct truth defined;
    struct interval value; /* if there are no choices */
    const struct definition *choices[MEANING_CHOICE_LIMIT];
    uint32_t choice_count;
    bool versioned;   /* which choices there are depends on the toolkit's version */
    bool uncertain;   /* build options alone do not decide between the choices */
    bool overridable; /* a choice is a default, which the build may replace */
};

struct macro_meaning guards_meaning(struct guards *guards, struct source_location location, struct slice name);
struct truth guards_have_header(const struct guards *guards, struct slice header);
/* Takes from the work that is allowed for a project of this size. False once none is left. */
bool guards_spend(struct guards *guards, size_t work);

struct truth condition_evaluate(struct arena *scratch, struct guards *guards, struct source_location location,
                                const char *condition);
#endif
