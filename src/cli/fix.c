#include "gpucompat/ecosystem/julia/save.h"
#include "gpucompat/report/words.h"
#include "project.h"
#include <stdlib.h>

/* The fix that was picked or, unasked, the best that is safe. */
static const struct fix *choose(const struct invocation *call, const struct fixes *fixes, struct error *err)
{
    const char *pick = cli_value(call, OPTION_PICK);
    if (!pick) {
        LIST_EACH(const struct fix, fix, fixes->ranked)
            if (fix_is_safe(fix))
                return fix;
        return NULL;
    }
    char *end = NULL;
    const unsigned long number = strtoul(pick, &end, 10);
    if (*end || number < 1 || number > fixes->ranked.count)
        error_at(err, NULL, 0, "--pick %s: there are %u fixes, numbered from 1", pick, fixes->ranked.count);
    else if (fixes->ranked.items[number - 1].kind != FIX_PROJECT)
        error_at(err, NULL, 0, "fix %lu is not an edit of your files, so it cannot be applied: %s", number,
                 words_fix(call->arena, &fixes->ranked.items[number - 1]));
    else
        return &fixes->ranked.items[number - 1];
    return NULL;
}

static const char *next_step(struct arena *arena, const struct report *report, const struct fix *fix)
{
    if (fix->command)
        return arena_printf(arena, "Written. To install: %s", fix->command);
    return report->julia ? "Written. Run Pkg.update() in Julia to install." : "Written.";
}

static enum exit_status finish(struct invocation *call, const struct report *report, const struct fix *fix,
                               bool written)
{
    struct page page = cli_page(call);
    const enum exit_status status = fix ? EXIT_COMPATIBLE : cli_status(report);
    if (cli_format_is(call, "json")) {
        cJSON *root = report_json(call->arena, report, cli_verbose(call));
        page = page_start(call->arena, (struct page_options){0});
        if (fix) {
            drafts_show(&page, fix->trial.drafts);
            cJSON_AddNumberToObject(root, "picked", (double)(fix - report->fixes.ranked.items + 1));
            json_add_string(root, "diff", text_string(&page.out));
        }
        cJSON_AddBoolToObject(root, "written", written);
        json_add_string(root, "status", verdict_name(written ? VERDICT_RESOLVED : report->verdict));
        return cli_finish(call, json_finish(call->arena, root), status);
    }
    if (fix) {
        page_line(&page, STYLE_STRONG, "%s", words_fix(call->arena, fix));
        page_line(&page, fix->poor ? STYLE_WARNING : STYLE_GOOD, "→ %s", words_outcome(call->arena, fix));
        page_gap(&page);
        drafts_show(&page, fix->trial.drafts);
        page_gap(&page);
        page_line(&page, STYLE_PLAIN, "%s",
                  written ? next_step(call->arena, report, fix) : "Nothing was written (--dry-run).");
    } else if (report->verdict == VERDICT_RESOLVED && !report->fixes.ranked.count) {
        page_line(&page, STYLE_GOOD, "Nothing to fix: the project resolves.");
    } else {
        report_show(&page, report, cli_verbose(call));
        page_gap(&page);
        page_line(&page, STYLE_PLAIN, "Nothing was changed%s.",
                  report->fixes.ranked.count ? ": no fix is a safe edit of your files. Choose one with --pick N" : "");
    }
    return cli_finish(call, text_string(&page.out), status);
}

static enum exit_status fix(struct invocation *call, struct scenario *scenario)
{
    struct error err;
    const struct report *report = scenario_report(call->arena, scenario, DETAIL_FIXES | DETAIL_FINDINGS, &err);
    if (report && !report->fixes_sought && cli_value(call, OPTION_TEST) && scenario->project_file) {
        scenario->for_tests = true;
        report = scenario_report(call->arena, scenario, DETAIL_FIXES | DETAIL_FINDINGS, &err);
    }
    if (!report)
        return cli_fail(call, &err);

    if (!report->fixes_sought)
        return finish(call, report, NULL, false);
    const struct fix *chosen = choose(call, &report->fixes, &err);
    const bool write = chosen && !cli_value(call, OPTION_DRY_RUN);
    if ((!chosen && cli_value(call, OPTION_PICK)) ||
        (write && !environment_save(call->arena, &report->model->environment, chosen->trial.drafts, &err)))
        return cli_fail(call, &err);
    return finish(call, report, chosen, write);
}

enum exit_status fix_command(struct invocation *call)
{
    return cli_with_project(call, call->operand, fix);
}
