/* Questions about the results of a smoke run. */
#include "gpucompat/gpu/smoke.h"
#include <string.h>

bool smoke_failed(const struct smoke_report *report, enum backend backend)
{
    LIST_EACH(const struct smoke_result, result, report->results)
        if (result->device->backend == backend && result->outcome >= SMOKE_FAIL)
            return true;
    return false;
}

bool smoke_passed(const struct smoke_report *report, enum backend backend, const char *kernel)
{
    LIST_EACH(const struct smoke_result, result, report->results) {
        if (result->device->backend != backend || result->outcome != SMOKE_PASS)
            continue;
        if (kernel && strcmp(result->kernel, kernel) == 0)
            return true;
        if (!kernel && strcmp(result->kernel, "transfer") != 0)
            return true;
    }
    return false;
}

const char *smoke_outcome_name(enum smoke_outcome outcome)
{
    static const char *const names[SMOKE_OUTCOME_COUNT] = {
        [SMOKE_PASS] = "pass", [SMOKE_SKIP] = "skip",   [SMOKE_FAIL] = "fail",
        [SMOKE_HANG] = "hang", [SMOKE_CRASH] = "crash", [SMOKE_LOST] = "lost",
    };
    return names[outcome];
}
