#include "gpucompat/query/check.h"
#include "gpucompat/cli/project.h"
#include <strings.h>

static bool read_strictness(const struct invocation *call, struct strictness *out, struct error *err)
{
    *out = (struct strictness){.level = FINDING_ERROR};
    const string_list words = cli_words(call, OPTION_FAIL_ON);
    LIST_EACH(const char *, word, words) {
        if (strcasecmp(*word, "held-back") == 0)
            out->held_back = true;
        else if (strcasecmp(*word, "held-back-breaking") == 0)
            out->held_back_breaking = true;
        else if (strcasecmp(*word, "held-back-all") == 0)
            out->held_back_all = true;
        else if (strcasecmp(*word, "not-judged") == 0)
            out->not_judged = true;
        else if (strcasecmp(*word, "note") == 0)
            out->level = FINDING_NOTE;
        else if (strcasecmp(*word, "warning") == 0)
            out->level = out->level == FINDING_NOTE ? FINDING_NOTE : FINDING_WARNING;
        else if (strcasecmp(*word, "error") != 0)
            return error_at(err, NULL, 0,
                            "--fail-on takes held-back, held-back-breaking, held-back-all, not-judged, warning and "
                            "note, not \"%s\"",
                            *word);
    }
    return true;
}

static enum exit_status check(struct invocation *call, struct scenario *scenario)
{
    struct error err;
    struct strictness strictness;
    if (!read_strictness(call, &strictness, &err))
        return cli_fail(call, &err);

    const struct resolution judged =
        ask_check(call->arena, scenario, strictness, cli_value(call, OPTION_TEST) != NULL, &err);
    if (!judged.report)
        return cli_fail(call, &err);
    if (!cli_value(call, OPTION_NO_SMOKE) && !resolution_smoke(call->arena, judged, &err))
        return cli_fail(call, &err);

    check_finish(call->arena, judged, strictness);
    return cli_report(call, judged.report);
}

enum exit_status check_command(struct invocation *call)
{
    return cli_with_project(call, call->operand, check);
}
