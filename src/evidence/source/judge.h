/* judge.h - decides which mentions are uses of something that a target lacks, and how sure that is. */
#ifndef GPUCOMPAT_SCAN_JUDGE_H
#define GPUCOMPAT_SCAN_JUDGE_H
#include "guard.h"

/* Why a use is not certain to break. */
enum use_doubt {
    DOUBT_NONE,
    DOUBT_GUARD,
    DOUBT_OWN_NAME,     /* the project may declare the name itself */
    DOUBT_OBJECT,       /* the type whose member it is is not known */
    DOUBT_UNUSED_MACRO, /* it is in a macro of which no use was found */
    DOUBT_ONLY_TESTED,
    DOUBT_FACT,
};

struct api_use {
    const struct api_fact *fact;
    source_id source;
    struct mention mention;
    enum use_doubt doubt;
    struct slice cause; /* an unknown macro that decides whether it is compiled; may be empty */
};

typedef LIST(struct api_use) use_list;

/* In the order of files and lines. May add the project's macros to the tree's vocabulary. */
use_list uses_find(struct arena *arena, const struct api_facts *facts, struct source_tree *tree,
                   struct toolkit_target target);
#endif
