/* cli_machine.h - what the probe and smoke commands share. */
#ifndef GPUCOMPAT_CLI_CLI_MACHINE_H
#define GPUCOMPAT_CLI_CLI_MACHINE_H
#include "gpucompat/cli/cli.h"

/* Reads "250ms", "90s", "1.5m" or "2h". A bare number is not a duration. */
bool duration_parse(const char *text, uint64_t *milliseconds);
/* The value of --timeout, in which a bare number is seconds; 0 if it was not given. */
bool cli_timeout(const struct invocation *call, uint64_t *milliseconds, struct error *err);
#endif
