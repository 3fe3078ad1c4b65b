/* output.h - reporting the failures that leave no way back to cli_fail(). Private to src/cli. */
#ifndef GPUCOMPAT_CLI_OUTPUT_H
#define GPUCOMPAT_CLI_OUTPUT_H
#include "gpucompat/cli/cli.h"

/* Makes the file of --output say that the run did not finish, so that not even SIGKILL leaves an earlier report. */
bool cli_claim_output(const struct invocation *call, struct error *err);

/* What cli_fail() would write, made beforehand. */
struct prepared_failure {
    const char *message; /* for standard error */
    const char *report;  /* may be NULL */
    const char *path;    /* of the report; NULL for standard output */
};

struct prepared_failure cli_prepare_failure(const struct invocation *call, const struct error *err);
/* Safe in a signal handler, and without memory. */
void cli_report_failure(const struct prepared_failure *failure);
#endif
