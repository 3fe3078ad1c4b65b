#include "gpucompat/shell/shell.h"
#include "gpucompat/cli/cli_machine.h"
#include "project.h"

/* It has no time limit: that would lose unsaved edits, and Ctrl-C cancels a command. */
enum exit_status shell_command(struct invocation *call)
{
    struct request request = cli_request(call, call->operand);
    struct scenario scenario;
    struct error err;
    request.assumes = (string_list){0};
    const bool opened = cli_timeout(call, &request.timeout_ms, &err) &&
                        scenario_open(call->arena, call->environment, &request, &scenario, &err);
    const enum exit_status status = opened ? shell_run(call, &scenario, stdin) : cli_fail(call, &err);
    scenario_close(&scenario);
    return status;
}
