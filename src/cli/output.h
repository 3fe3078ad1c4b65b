/* output.h - reporting a failure where cli_fail() cannot be called. Private to src/cli. */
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
/* Safe in a signal handler. It allocates nothing. */
void cli_report_failure(const struct prepared_failure *failure);
#endif
