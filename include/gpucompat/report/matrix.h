/* matrix.h - one project over back ends, versions of its language and machines. */
#ifndef GPUCOMPAT_REPORT_MATRIX_H
#define GPUCOMPAT_REPORT_MATRIX_H
#include "gpucompat/report/report.h"

struct cell {
    const char *backend;            /* the package that is added, or the back end that it is built for */
    const char *language, *machine; /* NULL where there is none */
    enum verdict verdict;
    bool erred;          /* it could not be solved at all */
    bool lacks_gpu;      /* it resolves, but the machine could not run it */
    const char *version; /* of the back end's package; may be NULL */
    const char *result;  /* one line: what it gets, or the cause */
    struct place place;
};

/* A direct dependency that depends on some back ends, and shows no way to work on the others. */
struct gap {
    const char *package, *version; /* the newest that the project allows */
    string_list supported, lacking;
};

struct matrix {
    LIST(struct cell) cells;
    LIST(struct gap) gaps;
    enum verdict verdict;
    bool erred;
};

/* "CUDA, Julia 1.10.4, gpu-07". */
const char *cell_title(struct arena *arena, const struct cell *cell);
/* "ok", "no GPU", "fails" or "error". */
const char *cell_word(const struct cell *cell);
const char *gap_words(struct arena *arena, const struct gap *gap);
void matrix_show(struct page *page, const struct matrix *matrix);
cJSON *matrix_json(const struct matrix *matrix);
#endif
