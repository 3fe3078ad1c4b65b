/* matrix.h - one project over back ends, versions of its language and machines. */
#ifndef GPUCOMPAT_REPORT_MATRIX_H
#define GPUCOMPAT_REPORT_MATRIX_H
#include "gpucompat/report/report.h"

struct cell {
    const char *backend;            /* the package that is added, or the back end that it is built for */
    const char *language, *machine; /* NULL where there is none */
    string_list nodes;              /* the machines that `machine` stands for */
    enum verdict verdict;
    bool erred;          /* it could not be solved at all */
    bool lacks_gpu;      /* all that it says is that the machine has no such GPU */
    const char *version; /* of the back end's package; may be NULL */
    const char *result;  /* one line: what it gets, or the cause */
    struct place place;
};

typedef LIST(struct cell) cell_list;

/* A direct dependency that depends on some back ends, and shows no way to work on the others. */
struct gap {
    const char *package, *version; /* the newest that the project allows */
    string_list supported, lacking;
};

struct matrix {
    cell_list cells;
    LIST(struct gap) gaps;
    enum verdict verdict;
    bool erred;
};

/* "CUDA, Julia 1.10.4, gpu-07". */
const char *cell_title(struct arena *arena, const struct cell *cell);
/* "ok", "no GPU", "fails" or "error". */
const char *cell_word(const struct cell *cell);
const char *gap_words(struct arena *arena, const struct gap *gap);
/* Does some cell say more than that its machine has no such GPU? The others then count for nothing. */
bool matrix_has_substance(const struct matrix *matrix);
/* The cells for people: without those that count for nothing, and with one for machines that fare alike. */
cell_list matrix_rows(struct arena *arena, const struct matrix *matrix);
/* The answer, in one line. */
void matrix_verdict_show(struct page *page, const struct matrix *matrix);
void matrix_show(struct page *page, const struct matrix *matrix, bool verbose);
cJSON *matrix_json(const struct matrix *matrix);
#endif
