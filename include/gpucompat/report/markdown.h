/* markdown.h - results for job summaries and bug reports. */
#ifndef GPUCOMPAT_REPORT_MARKDOWN_H
#define GPUCOMPAT_REPORT_MARKDOWN_H
#include "gpucompat/report/matrix.h"

const char *markdown_report(struct arena *arena, const struct report *report, bool verbose);
const char *markdown_matrix(struct arena *arena, const struct matrix *matrix);
const char *markdown_error(struct arena *arena, const struct error *err);
#endif
