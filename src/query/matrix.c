/* Solves one project for each back end, Julia version and kind of machine. */
#include "../scenario/steps.h"
#include "gpucompat/query/questions.h"
#include "gpucompat/report/words.h"
#include <string.h>

/* The first three are in the order of `enum backend`. From CUDA 6 on, a package may depend on CUDACore alone. */
static const struct column {
    const char *name, *package, *core;
} columns[] = {
    {"cuda", "CUDA", "CUDACore"}, {"rocm", "AMDGPU", NULL}, {"oneapi", "oneAPI", NULL}, {"metal", "Metal", NULL}};

/* A Julia and a kind of machine, on which each back end is tried. */
struct platform {
    struct scenario scenario;
    const char *machine; /* its label; NULL if there is none */
};

typedef LIST(struct platform) platform_list;

struct tabulator {
    struct arena *arena;
    struct matrix *matrix;
    LIST(struct gap) support; /* of each direct dependency */
};

static struct gap *support_of(struct tabulator *tabulator, const struct package *package, uint32_t release)
{
    const char *name = package->name;
    LIST_EACH(struct gap, known, tabulator->support)
        if (strcmp(known->package, name) == 0)
            return known;

    struct gap *entry = &LIST_PUSH(tabulator->arena, tabulator->support);
    *entry = (struct gap){.package = arena_strdup(tabulator->arena, name),
                          .version = arena_strdup(tabulator->arena, package_version(package, release))};
    return entry;
}

static bool belongs_to(const struct column *column, const char *name)
{
    return strcmp(name, column->package) == 0 || (column->core && strcmp(name, column->core) == 0);
}

enum backend julia_backend_of(const char *package)
{
    enum backend backend = 0;
    while (backend < BACKEND_COUNT && !belongs_to(&columns[backend], package))
        backend++;
    return backend;
}

static bool is_backend(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        if (belongs_to(&columns[i], name))
            return true;
    return false;
}

/* Does that release depend on the package of that name, weakly or not? */
static bool depends_on(const struct problem *problem, const struct package *owner, uint32_t release, const char *name)
{
    for (uint32_t i = 0; name && release < owner->count && i < owner->out_count; i++) {
        const struct fact *fact = problem_fact(problem, owner->out[i]);
        if (fact->kind == FACT_DEPENDENCY && strcmp(problem_package(problem, fact->target)->name, name) == 0 &&
            fact_rule_for(problem, fact, release) != NO_ID)
            return true;
    }
    return false;
}

/* A package may work on a back end that it does not name: through one of the portable layers, or because the back end
 * has the code for it. */
static bool may_work_unnamed(const struct problem *problem, const struct package *package, uint32_t release,
                             const struct column *column)
{
    static const char *const layers[] = {"KernelAbstractions", "GPUArrays", "GPUArraysCore"};
    for (size_t i = 0; i < COUNT_OF(layers); i++)
        if (depends_on(problem, package, release, layers[i]))
            return true;

    LIST_EACH(const struct package, backend, problem->packages)
        if (belongs_to(column, backend->name) && depends_on(problem, backend, package_newest(backend), package->name))
            return true;
    return false;
}

/* Notes of each direct dependency whether the newest release that the project allows names this back end. */
static void find_support(struct tabulator *tabulator, const struct problem *problem, const struct column *column)
{
    LIST_EACH(const struct package, package, problem->packages) {
        const uint32_t release = package->direct ? package_newest_wanted(problem, package) : SET_NONE;
        if (release == SET_NONE || is_backend(package->name))
            continue;

        const bool named = depends_on(problem, package, release, column->package) ||
                           depends_on(problem, package, release, column->core);
        struct gap *gap = support_of(tabulator, package, release);
        string_list *list = named ? &gap->supported : &gap->lacking;
        if ((named || !may_work_unnamed(problem, package, release, column)) && !text_listed(*list, column->package))
            LIST_PUSH(tabulator->arena, *list) = column->package;
    }
}

static void find_gaps(struct tabulator *tabulator)
{
    LIST_EACH(const struct gap, gap, tabulator->support)
        if (gap->supported.count && gap->lacking.count)
            LIST_PUSH(tabulator->arena, tabulator->matrix->gaps) = *gap;
}

static enum answer has_gpu(const struct scenario *scenario, const struct column *column)
{
    const struct machine *machine = scenario->machines.items;
    const enum backend backend = backend_find(column->name);
    if (!scenario->machines.count)
        return ANSWER_UNKNOWN;
    if (backend == BACKEND_COUNT) /* Metal */
        return machine->os && strcmp(machine->os, "linux") != 0 ? ANSWER_UNKNOWN : ANSWER_NO;
    if (!machine->devices_known)
        return ANSWER_UNKNOWN;
    return machine_usable_devices(machine, backend) ? ANSWER_YES : ANSWER_NO;
}

static void describe_success(struct arena *arena, const struct report *report, const struct column *column,
                             enum answer gpu, struct cell *cell)
{
    const package_id id = report->julia ? problem_find(report->problem, column->package) : NO_ID;
    cell->result = "resolves";
    if (id == NO_ID)
        return;
    const struct package *package = problem_package(report->problem, id);
    const uint32_t release = report->solution->state[id];
    struct text words = {.arena = arena};
    text_add(&words, words_release(arena, package, release));
    if (release != package_newest(package))
        text_printf(&words, " (newest %s)", package_version(package, package_newest(package)));
    cell->lacks_gpu = gpu == ANSWER_NO;
    if (cell->lacks_gpu)
        text_add(&words, "; no such GPU there");
    LIST_EACH(const struct finding, finding, report->findings)
        if (strcmp(finding->id, arena_printf(arena, "pkg-differs:%s", package->name)) == 0)
            text_add(&words, "; Pkg would take one that does not work there");
    cell->version = package_version(package, release);
    cell->result = words.data;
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

/* A Julia project gains the back end's package, and a native one must run on the back end. */
static struct scenario with_backend(struct arena *arena, struct scenario scenario, const struct column *column)
{
    struct wish wish;
    struct error never;
    if (!scenario.julia.version)
        LIST_PUSH(arena, scenario.backends) = column->name;
    else if (wish_parse(arena, column->package, "the matrix", &wish, &never))
        return scenario_with_wish(arena, &scenario, wish);
    return scenario;
}

static const char *kept(struct arena *arena, const char *text)
{
    return text ? arena_strdup(arena, text) : NULL;
}

static void add_cell(struct tabulator *tabulator, const struct platform *platform, const struct column *column)
{
    struct arena scratch = {0};
    struct error err;
    const struct scenario scenario = with_backend(&scratch, platform->scenario, column);
    const enum answer gpu = has_gpu(&scenario, column);
    /* Findings take further solves, and change a cell only through a GPU or the sources of gpucompat.yaml. */
    const unsigned details = DETAIL_CONFLICTS | (gpu == ANSWER_YES || scenario.native_file ? DETAIL_FINDINGS : 0);
    const struct report *report = scenario_report(&scratch, &scenario, details, &err);
    struct cell cell = {.backend = scenario.julia.version ? column->package : column->name,
                        .julia = scenario.julia.version,
                        .machine = platform->machine,
                        .verdict = report ? report->verdict : VERDICT_UNSATISFIABLE,
                        .erred = !report};
    if (!report)
        cell.result = error_text(&scratch, &err);
    else if (report->verdict == VERDICT_RESOLVED)
        describe_success(&scratch, report, column, gpu, &cell);
    else
        describe_failure(&scratch, report, &cell);
    if (report)
        find_support(tabulator, report->problem, column);
    cell.result = kept(tabulator->arena, cell.result);
    cell.version = kept(tabulator->arena, cell.version);
    cell.place.file = kept(tabulator->arena, cell.place.line ? cell.place.file : NULL);
    arena_free(&scratch);

    struct matrix *matrix = tabulator->matrix;
    LIST_PUSH(tabulator->arena, matrix->cells) = cell;
    matrix->erred = matrix->erred || cell.erred;
    if (cell.verdict != VERDICT_RESOLVED && matrix->verdict != VERDICT_UNSATISFIABLE)
        matrix->verdict = cell.verdict;
}

/* If so, each machine is tried with its own Julia rather than with that profile's. */
static bool julia_is_from_profile(const struct scenario *scenario)
{
    LIST_EACH(const struct machine, machine, scenario->machines)
        if (scenario->julia.version && machine->file && text_ends_with(scenario->julia.from, machine->file))
            return true;
    return false;
}

/* Adds each kind of machine, with that Julia or, if it is NULL, with the one that would be used there. */
static bool add_platforms(struct arena *arena, const struct scenario *scenario, const struct binding *groups,
                          const char *julia, platform_list *platforms, struct error *err)
{
    for (uint32_t i = 0; i < binding_group_count(groups); i++) {
        const struct machine_group group = binding_group(groups, i);
        struct platform platform = {.scenario = *scenario, .machine = group.first ? group.label : NULL};
        platform.scenario.machines = (machine_list){0};
        if (group.first)
            LIST_PUSH(arena, platform.scenario.machines) = *group.first;
        if ((julia || julia_is_from_profile(scenario)) && !scenario_choose_julia(arena, &platform.scenario, julia, err))
            return false;
        LIST_PUSH(arena, *platforms) = platform;
    }
    return true;
}

/* Unless the user names the back ends, those that the registries lack are left out. */
static bool is_tried(const struct model *model, string_list asked, const struct column *column)
{
    struct uuid uuid;
    struct error absent;
    if (asked.count && !text_listed(asked, column->name))
        return false;
    if (!model->inputs.julia)
        return backend_find(column->name) != BACKEND_COUNT;
    return asked.count || julia_identify(&model->inputs, &(struct wish){.name = column->package}, &uuid, &absent);
}

bool ask_matrix(struct arena *arena, const struct scenario *scenario, string_list julias, struct matrix *out,
                struct error *err)
{
    struct tabulator tabulator = {.arena = arena, .matrix = out};
    struct scenario plain = *scenario;
    platform_list platforms = {0};
    *out = (struct matrix){0};
    plain.backends = (string_list){0};
    const struct model *model = scenario_model(arena, &plain, err);
    if (!model)
        return false;
    struct version parsed;
    LIST_EACH(const char *, julia, julias)
        if (!julia_version_read(*julia, "from --julia", &parsed, err))
            return false;
    if (!julias.count || !scenario->julia.version)
        julias = (string_list){.items = ARENA_NEW(arena, const char *, 1), .count = 1};
    LIST_EACH(const char *, julia, julias)
        if (!add_platforms(arena, &plain, model->binding, *julia, &platforms, err))
            return false;

    for (const struct column *column = columns; column < columns + COUNT_OF(columns); column++)
        if (is_tried(model, scenario->backends, column))
            LIST_EACH(const struct platform, platform, platforms)
                add_cell(&tabulator, platform, column);
    find_gaps(&tabulator);
    return out->cells.count ||
           error_at(err, NULL, 0, "there is no back end to try: %s",
                    scenario->julia.version ? "the registries have none of CUDA, AMDGPU, oneAPI and Metal"
                                            : "Metal is only for Julia projects");
}
