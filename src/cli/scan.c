/* gpucompat scan: the sources against the default toolkits of each machine. */
#include "gpucompat/evidence/scan.h"
#include "gpucompat/base/file.h"
#include "gpucompat/cli/cli.h"
#include "gpucompat/ecosystem/native/native.h"
#include "gpucompat/gpu/machines.h"
#include "gpucompat/machine/assume.h"
#include "gpucompat/report/report.h"

struct scan_result {
    scan_target_list targets;
    finding_list findings;
    struct scan_totals totals;
    uint32_t errors;
};

static const char *render_json(struct arena *arena, machine_list machines, const struct scan_result *result)
{
    cJSON *root = json_start(verdict_name(result->errors ? VERDICT_INCOMPATIBLE : VERDICT_RESOLVED));
    machines_json(root, machines);
    findings_json(root, result->findings);
    LIST_EACH(const struct finding, finding, result->findings)
        if (finding->not_judged)
            omission_json(root, (struct omission){finding->not_judged, finding->message, finding->place});

    cJSON *scan = cJSON_AddObjectToObject(root, "scan");
    cJSON_AddNumberToObject(scan, "files", result->totals.files);
    cJSON_AddNumberToObject(scan, "bytes", (double)result->totals.bytes);
    LIST_EACH(const struct scan_target, target, result->targets) {
        cJSON *entry = json_append(json_list(scan, "targets"));
        json_add_string(entry, "toolkit", target->toolkit);
        json_add_string(entry, "version", target->version);
    }
    return json_finish(arena, root);
}

static const char *render_text(const struct invocation *call, const struct scan_result *result)
{
    string_list targets = {0};
    LIST_EACH(const struct scan_target, target, result->targets)
        LIST_PUSH(call->arena, targets) = arena_printf(call->arena, "%s %s", target->toolkit, target->version);

    struct page page = cli_page(call);
    findings_show(&page, result->findings);
    page_gap(&page);
    page_add(&page, STYLE_PLAIN, "Scanned %u file%s for %s: ", result->totals.files,
             result->totals.files == 1 ? "" : "s", text_join(call->arena, targets, ", ", " and "));
    if (result->errors)
        page_line(&page, STYLE_BAD, "%u error%s.", result->errors, result->errors == 1 ? "" : "s");
    else
        page_line(&page, STYLE_GOOD, "no errors.");
    return text_string(&page.out);
}

/* A gpucompat.yaml in the folder says which sources to read, what else to look for, and what to ignore. */
static bool scan_path(struct arena *arena, const char *path, struct scan_result *result, struct error *err)
{
    const char *file = path_join(arena, path, NATIVE_FILE);
    struct native_project project = {0};
    finding_list found = {0};
    if (file_exists(file) && !native_load(arena, (draft_list){0}, file, &project, err))
        return false;
    if (!project.sources.count)
        LIST_PUSH(arena, project.sources) = path;

    const struct scan_request request = {
        .paths = project.sources, .targets = result->targets, .fact_files = project.catalogs};
    if (!scan_sources(arena, &request, &found, &result->totals, err))
        return false;
    if (!result->totals.files)
        return error_at(err, path, 0, "there is nothing to judge: it has no C, C++, CUDA or HIP file that can be read");

    LIST_EACH(const struct finding, finding, found)
        if (!demands_ignore(&project.demands, finding->id))
            LIST_PUSH(arena, result->findings) = *finding;
    return true;
}

enum exit_status scan_command(struct invocation *call)
{
    struct error err;
    machine_list machines = {0};
    if (!machines_load(call->arena, call->environment, call->values[OPTION_MACHINE], 0, &machines, &err) ||
        !machines_assume(call->arena, &machines, call->values[OPTION_ASSUME], &err))
        return cli_fail(call, &err);

    struct scan_result result = {.targets = scan_targets(call->arena, machines)};
    if (!result.targets.count) {
        error_at(&err, NULL, 0,
                 "no toolkit to scan for: name one with --assume rocm@6.0, cuda@13.0 or oneapi@2025.0, or give "
                 "--machine a profile that has one installed");
        return cli_fail(call, &err);
    }

    if (!scan_path(call->arena, call->operand ? call->operand : ".", &result, &err))
        return cli_fail(call, &err);
    LIST_EACH(const struct finding, finding, result.findings)
        if (finding->level == FINDING_ERROR)
            result.errors++;

    const char *text =
        cli_format_is(call, "json") ? render_json(call->arena, machines, &result) : render_text(call, &result);
    return cli_finish(call, text, result.errors ? EXIT_INCOMPATIBLE : EXIT_COMPATIBLE);
}
