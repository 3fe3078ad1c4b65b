/* shell.h - the interactive what-if. */
#ifndef GPUCOMPAT_SHELL_SHELL_H
#define GPUCOMPAT_SHELL_SHELL_H
#include "gpucompat/cli/cli.h"
#include "gpucompat/scenario/scenario.h"

/* Reads commands from `in` until it ends or is left. The status is that of the project as it then stands, or 2 if a
 * piped command failed. `scenario` must be without the call's --assume, which the shell applies so that it can be
 * taken back. On a terminal this forks, and returns in both processes. */
enum exit_status shell_run(struct invocation *call, const struct scenario *scenario, FILE *in);
#endif
