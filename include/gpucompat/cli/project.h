/* project.h - what the commands that take a project share. */
#ifndef GPUCOMPAT_CLI_PROJECT_H
#define GPUCOMPAT_CLI_PROJECT_H
#include "gpucompat/cli/cli.h"
#include "gpucompat/query/questions.h"
#include "gpucompat/report/words.h"

typedef enum exit_status project_command(struct invocation *call, struct scenario *scenario);

/* The request that the options make. `path` is the operand that names the project, if the command has one. */
struct request cli_request(struct invocation *call, const char *path);
/* Opens the scenario, runs `command` on it, and closes it. */
enum exit_status cli_with_project(struct invocation *call, const char *path, project_command *command);
/* Ends the process with status 4 once it has used its processor time, unless the limit is ended first. */
bool cli_limit_time(const struct invocation *call, struct error *err);
void cli_end_time_limit(void);
enum exit_status cli_status(const struct report *report);
bool cli_verbose(const struct invocation *call);
/* Prints the whole report in the format asked for, and returns its status. */
enum exit_status cli_report(const struct invocation *call, const struct report *report);
#endif
