/* Solves one project for each back end, version of its language and kind of machine. */
#include "gaps.h"
#include "gpucompat/query/questions.h"
#include "gpucompat/report/advice.h"
#include "gpucompat/report/words.h"
#include <string.h>

/* A version of the language and a kind of machine, on which each back end is tried. */
struct platform {
    struct scenario scenario;
    const char *machine; /* its label; NULL if there is none */
    string_list nodes;
};

typedef LIST(struct platform) platform_list;
/* A back end's `package` is NULL if the project is built for it instead. */
typedef LIST(struct backend_package) backend_list;

static enum answer has_gpu(const struct scenario *scenario, const char *backend_name)
{
    const struct machine *machine = scenario->machines.items;
    const enum backend backend = backend_find(backend_name);
    if (!scenario->machines.count)
        return ANSWER_UNKNOWN;
    if (backend == BACKEND_COUNT) /* Metal */
        return machine->os && strcmp(machine->os, "linux") != 0 ? ANSWER_UNKNOWN : ANSWER_NO;
    if (!machine->devices_known)
        return ANSWER_UNKNOWN;
    return machine_usable_devices(machine, backend) ? ANSWER_YES : ANSWER_NO;
}

static void describe_success(struct arena *arena, const struct report *report, const struct backend_package *backend,
                             enum answer gpu, struct cell *cell)
{
    const package_id id = backend->package ? problem_find(report->problem, backend->package) : NO_ID;
    if (id != NO_ID) {
        cell->lacks_gpu = gpu == ANSWER_NO;
        cell->version = package_version(problem_package(report->problem, id), report->solution->state[id]);
    }
    cell->result = words_cell_success(arena, report, id, cell->lacks_gpu);
}

static void describe_failure(struct arena *arena, const struct report *report, struct cell *cell)
{
    if (report->conflicts.count) {
        cell->result = words_cause_brief(arena, report->conflicts.items);
        cell->place = report->conflicts.items[0].cause.place;
    }
    LIST_EACH(const struct finding, finding, report->findings) {
        if (!cell->result && finding->level == FINDING_ERROR) {
            cell->result = finding->message;
            cell->place = finding->place;
        }
    }
}

static struct scenario with_backend(struct arena *arena, struct scenario scenario,
                                    const struct backend_package *backend)
{
    if (backend->package) {
        const struct requirement package = {.name = backend->package, .bound = BOUND_ANY, .place.file = "the matrix"};
        return scenario_with(arena, &scenario, package);
    }

    LIST_PUSH(arena, scenario.project.backends) = backend->backend;
    return scenario;
}

/* Findings take further solves, and change a cell only through a GPU or what the project says of its own build. */
static unsigned details_for(const struct scenario *scenario, enum answer gpu)
{
    bool has_build = false;
    LIST_EACH(const struct subproject, part, scenario->project.parts)
        has_build = has_build || (part->file && !part->ecosystem->traits->is_managed);
    return gpu == ANSWER_YES || has_build ? DETAIL_CONFLICTS | DETAIL_FINDINGS : DETAIL_CONFLICTS;
}

static const char *kept(struct arena *arena, const char *text)
{
    return text ? arena_strdup(arena, text) : NULL;
}

static struct cell solve_cell(struct gap_finder *gaps, const struct platform *platform,
                              const struct backend_package *backend)
{
    struct arena scratch = {0};
    struct error err;
    const struct scenario scenario = with_backend(&scratch, platform->scenario, backend);
    const enum answer gpu = has_gpu(&scenario, backend->backend);
    const struct report *report = resolve_scenario(&scratch, &scenario, details_for(&scenario, gpu), &err).report;

    struct cell cell = {.backend = backend->package ? backend->package : backend->backend,
                        .language = scenario.project.language.version,
                        .machine = platform->machine,
                        .nodes = platform->nodes,
                        .verdict = report ? report->verdict : VERDICT_UNSATISFIABLE,
                        .erred = !report};
    if (!report)
        cell.result = error_text(&scratch, &err);
    else if (report->verdict == VERDICT_RESOLVED)
        describe_success(&scratch, report, backend, gpu, &cell);
    else
        describe_failure(&scratch, report, &cell);

    /* A build for a GPU that is not there fails for that reason before any other. */
    if (report && !backend->package && gpu == ANSWER_NO && report->verdict != VERDICT_RESOLVED)
        cell.lacks_gpu = true;
    if (report && backend->package)
        gaps_note(gaps, report->problem, backend);

    cell.result = kept(gaps->arena, cell.result);
    cell.version = kept(gaps->arena, cell.version);
    cell.place.file = kept(gaps->arena, cell.place.line ? cell.place.file : NULL);
    arena_free(&scratch);
    return cell;
}

static void judge_cells(struct matrix *matrix)
{
    const bool has_substance = matrix_has_substance(matrix);
    LIST_EACH(const struct cell, cell, matrix->cells) {
        if (cell->lacks_gpu && has_substance)
            continue;

        matrix->erred = matrix->erred || cell->erred;
        if (cell->verdict != VERDICT_RESOLVED && matrix->verdict != VERDICT_UNSATISFIABLE)
            matrix->verdict = cell->verdict;
    }
}

/* Adds each kind of machine, with that version of the language or, if it is NULL, with the one that would be used
 * there. */
static bool add_platforms(struct arena *arena, const struct model *model, const char *version, platform_list *platforms,
                          struct error *err)
{
    const struct project *project = &model->scenario.project;
    for (uint32_t i = 0; i < binding_group_count(model->binding); i++) {
        const struct group_members group = binding_group(model->binding, i);
        struct platform platform = {
            .scenario = model->scenario, .machine = group.first ? group.label : NULL, .nodes = group.names};
        struct scenario *scenario = &platform.scenario;
        scenario->machines = (machine_list){0};
        if (group.first)
            LIST_PUSH(arena, scenario->machines) = *group.first;

        if ((version || project->language.is_from_profile) &&
            !project_language_hooks(project)->choose(arena, &scenario->project, scenario->machines, version, err))
            return false;
        LIST_PUSH(arena, *platforms) = platform;
    }
    return true;
}

static bool find_platforms(struct arena *arena, const struct model *model, string_list versions, platform_list *out,
                           struct error *err)
{
    LIST_EACH(const char *, version, versions)
        if (!language_check_version(*version, err))
            return false;

    if (!versions.count || !model->scenario.project.language.version)
        return add_platforms(arena, model, NULL, out, err);

    LIST_EACH(const char *, version, versions)
        if (!add_platforms(arena, model, *version, out, err))
            return false;
    return true;
}

static bool find_build_backends(struct arena *arena, string_list asked, backend_list *out, struct error *err)
{
    for (enum backend backend = 0; backend < BACKEND_COUNT; backend++)
        if (!asked.count || text_listed(asked, backend_names[backend].name))
            LIST_PUSH(arena, *out) = (struct backend_package){.backend = backend_names[backend].name};
    return out->count || error_at(err, NULL, 0, "there is no back end to try: Metal is only for Julia projects");
}

/* Unless the user names the back ends, those that the registries lack are left out. */
static bool find_backend_packages(struct arena *arena, const struct model *model, const struct ecosystem *ecosystem,
                                  string_list asked, backend_list *out, struct error *err)
{
    string_list names = {0};
    for (const struct backend_package *row = ecosystem->backends; row->backend; row++) {
        const struct requirement package = {.name = row->package};
        struct package_key key;
        if (asked.count ? text_listed(asked, row->backend) : contents_identify(&model->contents, &package, &key, err))
            LIST_PUSH(arena, *out) = *row;
        LIST_PUSH(arena, names) = row->package;
    }
    return out->count || error_at(err, NULL, 0, "there is no back end to try: the registries have none of %s",
                                  text_join(arena, names, ", ", " and "));
}

bool ask_matrix(struct arena *arena, const struct scenario *scenario, string_list versions, struct matrix *out,
                struct error *err)
{
    struct scenario plain = *scenario;
    plain.project.backends = (string_list){0};
    const struct model *model = scenario_model(arena, &plain, err);
    platform_list platforms = {0};
    if (!model || !find_platforms(arena, model, versions, &platforms, err))
        return false;

    const struct ecosystem *ecosystem = scenario->project.parts.items[0].ecosystem;
    const string_list asked = scenario->project.backends;
    backend_list backends = {0};
    const bool found = ecosystem->backends ? find_backend_packages(arena, model, ecosystem, asked, &backends, err)
                                           : find_build_backends(arena, asked, &backends, err);
    if (!found)
        return false;

    struct gap_finder gaps = {.arena = arena, .ecosystem = ecosystem};
    *out = (struct matrix){0};
    LIST_EACH(const struct backend_package, backend, backends)
        LIST_EACH(const struct platform, platform, platforms)
            LIST_PUSH(arena, out->cells) = solve_cell(&gaps, platform, backend);

    judge_cells(out);
    gaps_finish(&gaps, out);
    return true;
}
