/* Deciding whether versions fit together is NP-hard, and libsolv cannot be interrupted, so a run that takes too long
 * ends itself. Only processor time counts: waiting for a server or a GPU has deadlines of its own. */
#include "gpucompat/base/file.h"
#include "gpucompat/cli/project.h"
#include "output.h"
#include <signal.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>

/* The slowest real project measured takes under a second. */
enum {
    DEFAULT_SECONDS = 60
};

static struct prepared_failure timeout;

static void give_up(int signal)
{
    (void)signal;
    cli_report_failure(&timeout); /* NOLINT(bugprone-signal-handler): it only opens, writes and closes */
    _exit(EXIT_UNFINISHED);
}

bool cli_limit_time(const struct invocation *call, struct error *err)
{
    static const char variable[] = "GPUCOMPAT_CPU_SECONDS";
    const char *setting = environment_nonempty(call->environment, variable);
    char *end = NULL;
    const long seconds = setting ? strtol(setting, &end, 10) : DEFAULT_SECONDS;
    if (seconds < 0 || seconds > INT32_MAX || (end && *end))
        return error_at(err, NULL, 0, "%s must be a whole number of seconds, or 0 for no limit", variable);

    error_system(err, NULL, "no answer within the limit of %ld s of processor time; %s raises it", seconds, variable);
    timeout = cli_prepare_failure(call, err);
    signal(SIGVTALRM, give_up);
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = seconds}, NULL);
    return true;
}

void cli_end_time_limit(void)
{
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){0}, NULL);
}
