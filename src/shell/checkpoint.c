/* Lets Ctrl-C end any command, even in the middle of a solve.
 *
 * Before a command the shell forks a checkpoint: a copy of itself that sleeps. If the command finishes, the checkpoint
 * is dismissed. If Ctrl-C kills the shell, the checkpoint wakes and is the shell from then on, in the state from before
 * the command. The process that the user started is only a supervisor, which waits for whichever of them the user
 * leaves.
 *
 * Nothing simpler does the job:
 * - A flag that the signal sets would not be seen. The time goes inside libsolv's solver_solve(), which has no callback
 *   and no limit.
 * - Jumping out of the handler, or cancelling a thread, could stop libsolv inside malloc() and leave the heap locked.
 * - A child that runs the command would have to send back its model and report, which are graphs of pointers into
 *   arenas and the mapped index. Or else the shell would have to solve again, and that could not be interrupted. */
#include "shell.h"
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static volatile sig_atomic_t interrupted;

static void note_interrupt(int signal)
{
    (void)signal;
    interrupted = 1;
}

static void survive_interrupts(void)
{
    sigaction(SIGINT, &(struct sigaction){.sa_handler = note_interrupt, .sa_flags = SA_RESTART}, NULL);
}

/* Has the kernel kill this process when the supervisor dies. */
static void end_with(pid_t supervisor)
{
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != supervisor)
        _exit(EXIT_UNFINISHED);
}

/* Waits for the process that the user left, and not for all: the probes of a killed shell also become our children,
 * and one that is stuck in a driver may never end. */
static enum exit_status wait_for(const volatile pid_t *last_shell)
{
    /* On Ctrl-Z, stop only after the prompt has given the terminal back. */
    signal(SIGTSTP, SIG_IGN);

    for (;;) {
        int status = 0;
        const pid_t child = waitpid(-1, &status, WUNTRACED);
        if (child <= 0)
            return EXIT_UNFINISHED;

        if (WIFSTOPPED(status))
            raise(SIGSTOP);
        else if (child == *last_shell && WIFEXITED(status))
            return (enum exit_status)WEXITSTATUS(status);
    }
}

enum exit_status checkpoint_supervise(struct shell *shell, enum exit_status (*run_loop)(struct shell *shell))
{
    /* Shared memory, in which the process that the user leaves puts its id. */
    pid_t *last_shell = mmap(NULL, sizeof *last_shell, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (last_shell == MAP_FAILED)
        arena_exhausted();

    shell->supervisor = getpid();
    survive_interrupts();
    signal(SIGCHLD, SIG_DFL);
    fflush(shell->call->out);

    /* As a subreaper, this process inherits the checkpoint of a shell that is killed. */
    pid_t child = -1;
    if (prctl(PR_SET_CHILD_SUBREAPER, 1) == 0)
        child = fork();

    enum exit_status status = EXIT_UNFINISHED;
    if (child < 0) {
        cli_note(shell->call, "cannot start a process: %s", strerror(errno));
    } else if (child > 0) {
        status = wait_for(last_shell);
    } else {
        end_with(shell->supervisor);
        status = run_loop(shell);
        *last_shell = getpid();
    }

    munmap(last_shell, sizeof *last_shell);
    return status;
}

/* Sleeps on a pipe that nobody writes to, so it returns only when `original` has died and the pipe is closed. */
static void stand_by(pid_t original, pid_t supervisor, int lifeline)
{
    char nothing;
    while (read(lifeline, &nothing, 1) < 0 && errno == EINTR)
        continue;
    close(lifeline);

    /* A dying process closes its files a moment before it hands on its children. */
    while (getppid() == original)
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    end_with(supervisor);
}

bool checkpoint_run(struct turn *turn, bool (*command)(struct turn *turn))
{
    const pid_t original = getpid();
    int lifeline[2];
    interrupted = 0;
    if (!turn->shell->supervisor || pipe2(lifeline, O_CLOEXEC) != 0)
        return command(turn);

    const pid_t checkpoint = fork();
    if (checkpoint == 0) {
        close(lifeline[1]);
        stand_by(original, turn->shell->supervisor, lifeline[0]);
        if (interrupted)
            fputc('\n', turn->shell->call->out); /* after the terminal's ^C */
        return error_at(&turn->err, NULL, 0, "%s; nothing has changed",
                        interrupted ? "cancelled" : "the command crashed");
    }

    if (checkpoint > 0)
        signal(SIGINT, SIG_DFL);
    bool ok = false;
    if (interrupted)
        error_at(&turn->err, NULL, 0, "cancelled; nothing has changed");
    else
        ok = command(turn);
    survive_interrupts();

    if (checkpoint > 0 && kill(checkpoint, SIGKILL) == 0)
        waitpid(checkpoint, NULL, 0);
    close(lifeline[0]);
    close(lifeline[1]);
    return ok;
}
