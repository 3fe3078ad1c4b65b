#include "gpucompat/cli/project.h"
#include "gpucompat/ecosystem/ecosystem.h"
#include "gpucompat/report/words.h"
#include <stdlib.h>

/* The fix that --pick names or, without that, the best one that is safe. Only a bad pick fills `err`. */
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
    if (*end || number < 1 || number > fixes->ranked.count) {
        error_at(err, NULL, 0, "--pick %s: there are %u fixes, numbered from 1", pick, fixes->ranked.count);
        return NULL;
    }

    const struct fix *picked = &fixes->ranked.items[number - 1];
    if (picked->kind != FIX_PROJECT) {
        error_at(err, NULL, 0, "fix %lu is not an edit of your files, so it cannot be applied: %s", number,
                 words_fix(call->arena, picked));
        return NULL;
    }
    return picked;
}

static const char *next_step(struct arena *arena, const struct model *model, const struct fix *fix)
{
    if (fix->command)
        return arena_printf(arena, "Written. To install: %s", fix->command);

    const char *update = words_update(arena, project_main_part(&model->scenario.project)->ecosystem->traits);
    return update ? arena_printf(arena, "Written. Run %s to install.", update) : "Written.";
}

static const char *render_json(const struct invocation *call, const struct report *report, const struct fix *fix,
                               bool written)
{
    cJSON *root = report_json(call->arena, report, cli_verbose(call));
    if (fix) {
        struct page page = page_start(call->arena, (struct page_options){0});
        drafts_show(&page, fix->trial.drafts);
        cJSON_AddNumberToObject(root, "picked", (double)(fix - report->fixes.ranked.items + 1));
        json_add_string(root, "diff", text_string(&page.out));
    }

    cJSON_AddBoolToObject(root, "written", written);
    json_add_string(root, "status", verdict_name(written ? VERDICT_RESOLVED : report->verdict));
    return json_finish(call->arena, root);
}

static enum exit_status finish(struct invocation *call, struct resolution resolution, const struct fix *fix,
                               bool written)
{
    const struct report *report = resolution.report;
    const enum exit_status status = fix ? EXIT_COMPATIBLE : cli_status(report);
    if (cli_format_is(call, "json"))
        return cli_finish(call, render_json(call, report, fix, written), status);

    struct page page = cli_page(call);
    if (fix) {
        page_line(&page, STYLE_STRONG, "%s", words_fix(call->arena, fix));
        page_line(&page, fix->poor ? STYLE_WARNING : STYLE_GOOD, "→ %s", words_outcome(call->arena, fix));
        page_gap(&page);
        drafts_show(&page, fix->trial.drafts);
        page_gap(&page);
        page_line(&page, STYLE_PLAIN, "%s",
                  written ? next_step(call->arena, resolution.model, fix) : "Nothing was written (--dry-run).");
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
    const unsigned details = DETAIL_FIXES | DETAIL_FINDINGS;
    struct error err;
    struct resolution resolution = resolve_scenario(call->arena, scenario, details, &err);

    const bool is_sound = resolution.report && !resolution.report->fixes_sought;
    if (is_sound && cli_value(call, OPTION_TEST) && project_has_tests(&scenario->project)) {
        scenario->project.for_tests = true;
        resolution = resolve_scenario(call->arena, scenario, details, &err);
    }
    if (!resolution.report)
        return cli_fail(call, &err);
    if (!resolution.report->fixes_sought)
        return finish(call, resolution, NULL, false);

    const struct fix *chosen = choose(call, &resolution.report->fixes, &err);
    if (!chosen && cli_value(call, OPTION_PICK))
        return cli_fail(call, &err);

    const bool write = chosen && !cli_value(call, OPTION_DRY_RUN);
    if (write && !contents_save(call->arena, &resolution.model->contents, chosen->trial.drafts, &err))
        return cli_fail(call, &err);
    return finish(call, resolution, chosen, write);
}

enum exit_status fix_command(struct invocation *call)
{
    return cli_with_project(call, call->operand, fix);
}
