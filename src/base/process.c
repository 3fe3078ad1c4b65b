#include "gpucompat/base/process.h"
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    BUFFER_SIZE = 4096,
    TICK_MS = 50,
    /* A process stuck inside a driver ignores even SIGKILL. After this long it is left to the kernel. */
    KILL_TIMEOUT_MS = 2000,
    /* Bounds the reading of a pipe that something keeps filling. A pipe holds 64 kB. */
    READ_LIMIT = 32,
};

enum channel {
    CHANNEL_REPORT,
    CHANNEL_OUTPUT,
    CHANNEL_COUNT,
};

struct child {
    struct process *process;
    pid_t pid;            /* 0 once it is gone */
    struct pollfd *pipes; /* one for each channel; -1 once closed */
    uint64_t silent_ms;
    bool killed;
    size_t line_length, output_length;
    char line[BUFFER_SIZE], output[BUFFER_SIZE + 1];
};

uint64_t clock_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

char *const *environment_with(struct arena *arena, char *const *environment, const char *name, const char *value)
{
    LIST(char *) copy = {0};
    char *setting = arena_printf(arena, "%s=%s", name, value);
    for (; *environment; environment++)
        if (strncmp(*environment, setting, strlen(name) + 1) != 0)
            LIST_PUSH(arena, copy) = *environment;

    LIST_PUSH(arena, copy) = setting;
    LIST_PUSH(arena, copy) = NULL;
    return copy.items;
}

_Noreturn static void exec_child(const struct process *process, pid_t parent, int report, int output)
{
    /* However the parent ends, Ctrl-C and SIGKILL included, the child goes with it. */
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent)
        _exit(127);

    /* If the parent was started with a standard stream closed, a pipe may have its number. */
    report = fcntl(report, F_DUPFD_CLOEXEC, PROCESS_REPORT_FD + 1);
    output = fcntl(output, F_DUPFD_CLOEXEC, PROCESS_REPORT_FD + 1);
    close(STDIN_FILENO);
    open("/dev/null", O_RDONLY);

    union {
        const char *const *given;
        char *const *as_execve_wants;
    } arguments = {process->arguments};
    if (dup2(output, STDOUT_FILENO) < 0 || dup2(output, STDERR_FILENO) < 0 || dup2(report, PROCESS_REPORT_FD) < 0)
        _exit(127);
    execve(process->arguments[0], arguments.as_execve_wants, process->environment);
    _exit(127);
}

static bool start(struct child *child, struct error *err)
{
    int ends[CHANNEL_COUNT][2] = {{-1, -1}, {-1, -1}};
    const pid_t parent = getpid();
    const bool piped = pipe2(ends[CHANNEL_REPORT], O_CLOEXEC) == 0 && pipe2(ends[CHANNEL_OUTPUT], O_CLOEXEC) == 0;

    const pid_t pid = piped ? fork() : -1;
    if (pid == 0)
        exec_child(child->process, parent, ends[CHANNEL_REPORT][1], ends[CHANNEL_OUTPUT][1]);
    if (pid < 0)
        error_system(err, child->process->arguments[0], "cannot start: %s", strerror(errno));
    else
        child->pid = pid;

    for (enum channel channel = 0; channel < CHANNEL_COUNT && ends[channel][0] >= 0; channel++) {
        close(ends[channel][1]);
        fcntl(ends[channel][0], F_SETFL, O_NONBLOCK);
        child->pipes[channel] = (struct pollfd){.fd = ends[channel][0], .events = POLLIN};
    }
    return pid > 0;
}

static void take_report(struct child *child, const char *data, size_t size)
{
    for (size_t i = 0; i < size && !child->killed; i++) {
        if (data[i] != '\n') {
            if (child->line_length + 1 < sizeof child->line)
                child->line[child->line_length++] = data[i];
            continue;
        }

        child->line[child->line_length] = '\0';
        child->line_length = 0;
        child->silent_ms = 0;
        if (child->process->on_line)
            child->process->on_line(child->process->context, child->line);
    }
}

/* Keeps the last BUFFER_SIZE bytes, with spaces for NULs so that they stay one string. */
static void take_output(struct child *child, const char *data, size_t size)
{
    const size_t kept = child->output_length + size > BUFFER_SIZE ? BUFFER_SIZE - size : child->output_length;
    memmove(child->output, child->output + child->output_length - kept, kept);

    for (size_t i = 0; i < size; i++)
        child->output[kept + i] = (char)(data[i] ? data[i] : ' ');
    child->output_length = kept + size;
    child->output[child->output_length] = '\0';
}

static void close_pipe(struct pollfd *pipe)
{
    if (pipe->fd >= 0)
        close(pipe->fd);
    pipe->fd = -1;
}

static void drain(struct child *child, enum channel channel)
{
    char data[BUFFER_SIZE];
    for (int reads = 0; reads < READ_LIMIT && child->pipes[channel].fd >= 0; reads++) {
        const ssize_t got = read(child->pipes[channel].fd, data, sizeof data);
        if (got < 0)
            return;

        if (got == 0)
            close_pipe(&child->pipes[channel]);
        else if (channel == CHANNEL_REPORT)
            take_report(child, data, (size_t)got);
        else
            take_output(child, data, (size_t)got);
    }
}

static void finish(struct child *child, int status)
{
    for (enum channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        drain(child, channel);
        close_pipe(&child->pipes[channel]);
    }

    struct process *process = child->process;
    if (child->killed)
        process->end = PROCESS_TIMED_OUT;
    else if (WIFSIGNALED(status))
        process->end = PROCESS_SIGNALLED;
    else
        process->end = PROCESS_EXITED;
    process->code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
    process->output = child->output;
    child->pid = 0;
}

static void supervise(struct child *child, uint64_t passed_ms, uint64_t silence_ms)
{
    child->silent_ms += passed_ms;
    for (enum channel channel = 0; channel < CHANNEL_COUNT; channel++)
        if (child->pipes[channel].revents)
            drain(child, channel);

    int status = 0;
    const bool ended = waitpid(child->pid, &status, WNOHANG) != 0;
    const bool unkillable = child->killed && child->silent_ms > KILL_TIMEOUT_MS;
    if (ended || unkillable) {
        finish(child, status);
    } else if (!child->killed && child->silent_ms > silence_ms) {
        kill(child->pid, SIGKILL);
        child->killed = true;
        child->silent_ms = 0;
    }
}

/* How long to poll, or -1 if all children have ended. One that has closed its pipes is about to end, so the wait for it
 * is short. */
static long next_wait_ns(const struct child *children, size_t count)
{
    long wait = -1;
    for (const struct child *child = children; child < children + count; child++) {
        if (child->pid && child->pipes[CHANNEL_REPORT].fd < 0 && child->pipes[CHANNEL_OUTPUT].fd < 0)
            return 100000;
        if (child->pid)
            wait = TICK_MS * 1000000L;
    }
    return wait;
}

bool processes_run(struct arena *arena, struct process *processes, size_t count, uint64_t silence_ms, struct error *err)
{
    struct child *children = ARENA_NEW(arena, struct child, count);
    struct pollfd *pipes = ARENA_NEW(arena, struct pollfd, count * CHANNEL_COUNT);

    /* An ignored SIGCHLD is inherited, and would have the kernel discard the children's exit statuses. */
    signal(SIGCHLD, SIG_DFL);

    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        children[i].process = &processes[i];
        children[i].pipes = &pipes[i * CHANNEL_COUNT];
        children[i].pipes[CHANNEL_REPORT].fd = children[i].pipes[CHANNEL_OUTPUT].fd = -1;
        if (ok)
            ok = start(&children[i], err);
    }

    /* If one child could not start, the others are allowed no silence, which ends them. */
    const uint64_t allowed_silence_ms = ok ? silence_ms : 0;
    uint64_t then = clock_ms();
    for (long wait = next_wait_ns(children, count); wait >= 0; wait = next_wait_ns(children, count)) {
        ppoll(pipes, count * CHANNEL_COUNT, &(struct timespec){.tv_nsec = wait}, NULL);

        /* Time during which we were stopped ourselves, as by Ctrl-Z, is not the child's silence. */
        const uint64_t now = clock_ms(), longest = UINT64_C(4) * TICK_MS;
        const uint64_t passed_ms = now - then < longest ? now - then : longest;
        for (size_t i = 0; i < count; i++)
            if (children[i].pid)
                supervise(&children[i], passed_ms, allowed_silence_ms);
        then = now;
    }

    for (size_t i = 0; i < count * CHANNEL_COUNT; i++)
        close_pipe(&pipes[i]);
    return ok;
}
