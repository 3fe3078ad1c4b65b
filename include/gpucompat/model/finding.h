/* finding.h - something worth knowing that is not a conflict. */
#ifndef GPUCOMPAT_MODEL_FINDING_H
#define GPUCOMPAT_MODEL_FINDING_H
#include "gpucompat/model/problem.h"

enum finding_level {
    FINDING_NOTE,
    FINDING_WARNING,
    FINDING_ERROR,
};

struct finding {
    const char *id; /* what `ignore:` names it by */
    enum finding_level level;
    const char *message;
    const char *advice; /* may be NULL */
    const char *source; /* where the fact is documented; may be NULL */
    struct place place;
    const char *not_judged; /* what was left out, if that is what the finding says; else NULL */
    uint32_t root;          /* a number that findings with one root cause share; 0 if it has none */
    bool advice_can_wait;   /* it offers nothing to do now, so only a full report shows it */
    bool is_aside;          /* a note on a back end that is not in use here, which only a full report shows */
};

typedef LIST(struct finding) finding_list;

/* Does it say no more than that something was not judged? */
static inline bool finding_is_omission(const struct finding *finding)
{
    return finding->not_judged && finding->level == FINDING_NOTE;
}

/* Something that a verdict does not cover. */
struct omission {
    const char *what; /* a package, a back end or a fact of the machine */
    const char *why;  /* a sentence that stands alone */
    struct place place;
};

typedef LIST(struct omission) omission_list;
#endif
