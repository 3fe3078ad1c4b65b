/* Smoke results for people. */
#include "gpucompat/report/machine_report.h"
#include <string.h>

static enum style style_of(enum smoke_outcome outcome)
{
    if (outcome == SMOKE_PASS)
        return STYLE_GOOD;
    return outcome == SMOKE_SKIP ? STYLE_WARNING : STYLE_BAD;
}

static bool same_result(const struct smoke_result *a, const struct smoke_result *b)
{
    if (a->outcome != b->outcome)
        return false;
    return a->detail && b->detail ? strcmp(a->detail, b->detail) == 0 : a->detail == b->detail;
}

static void show_heading(struct page *page, const struct smoke_result *first, const struct smoke_result *end)
{
    static const char *const words[SMOKE_OUTCOME_COUNT] = {
        [SMOKE_PASS] = "passed", [SMOKE_SKIP] = "skipped",  [SMOKE_FAIL] = "failed",
        [SMOKE_HANG] = "hung",   [SMOKE_CRASH] = "crashed", [SMOKE_LOST] = "lost",
    };
    const struct device *device = first->device;
    page_add(page, STYLE_STRONG, "  %s ", device->label);
    page_hang(page, NULL);
    page_add(page, STYLE_PLAIN, "%s", device_title(page->arena, device));
    if (device->arch)
        page_add(page, STYLE_PLAIN, " (%s)", device->arch);

    const char *separator = ": ";
    for (enum smoke_outcome outcome = 0; outcome < SMOKE_OUTCOME_COUNT; outcome++) {
        uint32_t count = 0;
        for (const struct smoke_result *result = first; result < end; result++)
            if (result->outcome == outcome)
                count++;
        if (!count)
            continue;

        page_add(page, STYLE_PLAIN, "%s", separator);
        page_add(page, style_of(outcome), "%u %s", count, words[outcome]);
        separator = ", ";
    }
    page_end(page);
}

/* Neighbours with the same result share a line. */
static void show_kernels(struct page *page, const struct smoke_result *first, const struct smoke_result *end,
                         bool every_kernel)
{
    for (const struct smoke_result *result = first, *next = first; result < end; result = next) {
        string_list kernels = {0};
        for (; next < end && same_result(result, next); next++)
            LIST_PUSH(page->arena, kernels) = next->kernel;
        if (result->outcome == SMOKE_PASS && !every_kernel)
            continue;

        const bool all = kernels.count > 1 && kernels.count == end - first && result->outcome != SMOKE_PASS;
        page_add(page, style_of(result->outcome), "    %-6s", smoke_outcome_name(result->outcome));
        page_hang(page, NULL);
        page_line(page, STYLE_PLAIN, "%s%s%s", all ? "every kernel" : text_join(page->arena, kernels, ", ", ", "),
                  result->detail ? ": " : "", result->detail ? result->detail : "");
    }
}

void smoke_show(struct page *page, const struct smoke_report *report, bool every_kernel)
{
    page_add(page, STYLE_STRONG, "Smoke kernels:");
    if (!report->results.count) {
        page_line(page, STYLE_PLAIN, " none were run, because no GPU was found");
        return;
    }
    page_end(page);

    /* The results of one device are next to each other. */
    const struct smoke_result *last = report->results.items + report->results.count;
    for (const struct smoke_result *first = report->results.items, *end = first; first < last; first = end) {
        while (end < last && end->device == first->device)
            end++;
        show_heading(page, first, end);
        show_kernels(page, first, end, every_kernel);
    }
}
