/* notice.h - a result as a flat list, which is all that test reports and annotations can hold. */
#ifndef GPUCOMPAT_REPORT_NOTICE_H
#define GPUCOMPAT_REPORT_NOTICE_H
#include "gpucompat/model/finding.h"

enum notice_kind {
    NOTICE_PASSED,
    NOTICE_SKIPPED,
    NOTICE_NOTE,
    NOTICE_WARNING,
    NOTICE_FAILED,
    NOTICE_BROKEN, /* the run itself could not be made */
};

struct notice {
    enum notice_kind kind;
    const char *group, *name;
    const char *message; /* one line */
    const char *detail;  /* further lines, or NULL */
    struct place place;
};

typedef LIST(struct notice) notice_list;

struct report;
struct matrix;

notice_list notices_of_report(struct arena *arena, const struct report *report);
notice_list notices_of_matrix(struct arena *arena, const struct matrix *matrix);
notice_list notices_of_error(struct arena *arena, const struct error *err);

const char *notices_junit(struct arena *arena, const char *suite, notice_list notices);
/* Workflow commands. Files are named from `workspace`, the checkout's root, if that is not NULL. */
const char *notices_github(struct arena *arena, const char *workspace, notice_list notices);
#endif
