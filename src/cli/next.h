/* next.h - the command that a long report ends with. Private to src/cli. */
#ifndef GPUCOMPAT_CLI_NEXT_H
#define GPUCOMPAT_CLI_NEXT_H
#include "gpucompat/cli/cli.h"
#include "gpucompat/report/report.h"

/* If the page is long, adds what to type next, with the project and the options of this run. */
void next_command_show(struct page *page, const struct invocation *call, const struct report *report);
#endif
