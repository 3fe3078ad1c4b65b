#include "gpucompat/base/product.h"
#include "output.h"
#include <signal.h>
#include <string.h>
#include <unistd.h>

static struct prepared_failure exhaustion;

static void report_exhaustion(void)
{
    cli_report_failure(&exhaustion);
}

static enum exit_status run(struct invocation *call, int count, char *const *arguments)
{
    struct error err;
    if (count == 1 && strcmp(arguments[0], "--version") == 0)
        return cli_finish(call, "gpucompat " GPUCOMPAT_VERSION "\n", EXIT_COMPATIBLE);
    if (!cli_parse(call, count, arguments, &err))
        return cli_fail(call, &err);

    if (!cli_claim_output(call, &err)) {
        cli_note(call, "%s", error_text(call->arena, &err));
        return EXIT_UNFINISHED;
    }

    error_system(&err, NULL, "out of memory");
    exhaustion = cli_prepare_failure(call, &err);
    arena_on_exhaustion(report_exhaustion);

    const enum exit_status status = call->command->run(call);
    return count == 0 ? EXIT_BAD_INPUT : status;
}

int main(int argc, char **argv)
{
    signal(SIGXFSZ, SIG_IGN); /* a write past `ulimit -f` then fails as on a full disk, and is cleaned up */

    struct arena arena = {0};
    struct invocation call = {.arena = &arena, .environment = environ, .out = stdout, .messages = stderr};
    const enum exit_status status = run(&call, argc - 1, argv + 1);
    arena_free(&arena);
    return (int)status;
}
