#include "gpucompat/report/words.h"

static const char *origin_name(enum package_origin origin)
{
    static const char *const names[] = {
        [ORIGIN_ROOT] = "project",     [ORIGIN_PROJECT] = "project",   [ORIGIN_PATH] = "path",
        [ORIGIN_REPO] = "repo",        [ORIGIN_REGISTRY] = "registry", [ORIGIN_STDLIB] = "stdlib",
        [ORIGIN_LANGUAGE] = "machine", [ORIGIN_MACHINE] = "machine",
    };
    return names[origin];
}

static void add_sources(struct arena *arena, cJSON *root, const struct report *report)
{
    const struct language *language = &report->language;
    if (language->version) {
        json_add_string(root, language->name, language->version);
        json_add_string(root, arena_printf(arena, "%s_from", language->name), language->from);
        json_add_string(root, "stdlibs_from", language->libraries_from ? language->libraries_from : "install");
    }

    LIST_EACH(const struct index_registry, registry, report->registries) {
        cJSON *entry = json_append(json_list(root, "registries"));
        json_add_string(entry, "name", registry->name);
        json_add_string(entry, "uuid", registry->identifier);
        json_add_string(entry, "path", registry->source.path);
        json_add_string(entry, "from", registry->source.from);
    }
    machines_json(root, report->machines);
}

static void add_packages(struct arena *arena, cJSON *list, const struct report *report)
{
    const struct problem *problem = report->problem;
    const id_list order = solution_order(arena, problem, report->solution);
    LIST_EACH(const package_id, id, order) {
        const struct package *package = problem_package(problem, *id);
        cJSON *entry = json_append(list);
        json_add_string(entry, "name", package->name);
        json_add_string(entry, "uuid", words_identifier(arena, package));
        json_add_string(entry, "version", package_version(package, report->solution->state[*id]));
        cJSON_AddBoolToObject(entry, "direct", package->direct);
        json_add_string(entry, "origin", origin_name(package->origin));
        if (package->locked != NO_ID)
            json_add_string(entry, "locked", package_version(package, package->locked));
    }
}

static void add_held_back(struct arena *arena, cJSON *entry, const struct report *report, const struct held_back *held)
{
    const struct package *package = problem_package(report->problem, held->package);
    json_add_string(entry, "name", package->name);
    json_add_string(entry, "version", package_version(package, report->solution->state[held->package]));
    json_add_string(entry, "newest", package_version(package, package_newest(package)));
    json_add_strings(entry, "by", problem_names(arena, report->problem, held->by));
    cJSON_AddBoolToObject(entry, "direct", package->direct);
    cJSON_AddBoolToObject(entry, "manifest_only", held->hold == HOLD_LOCK_FILE);
    json_add_string(entry, "reason", words_held_back(arena, report->problem, held));
}

static void add_conflict(struct arena *arena, cJSON *entry, const struct conflict *conflict, bool verbose)
{
    static const char *const kinds[] = {[FACT_REQUIREMENT] = "requirement",
                                        [FACT_DEPENDENCY] = "dependency",
                                        [FACT_PIN] = "pin",
                                        [FACT_LOCK] = "lock",
                                        [FACT_MACHINE] = "machine"};
    const struct problem *problem = conflict->problem;
    struct page page = page_start(arena, (struct page_options){0});
    tree_show(&page, conflict, verbose);
    page.out.data[page.out.length - 1] = '\0'; /* without the last newline */

    id_list packages = {0};
    for (package_id id = 0; id < problem->packages.count; id++)
        LIST_PUSH(arena, packages) = id;

    json_add_string(entry, "package", problem_package(problem, conflict->tree->package)->name);
    json_add_string(entry, "cause", words_cause(arena, conflict));
    json_add_strings(entry, "packages", problem_names(arena, problem, packages));
    json_add_strings(entry, "cycle", problem_names(arena, problem, conflict->cause.cycle));
    json_add_string(entry, "tree", page.out.data);
    json_add_place(entry, conflict->cause.place.line ? conflict->cause.place.file : NULL, conflict->cause.place.line);

    LIST_EACH(const struct fact, fact, problem->facts) {
        cJSON *item = json_append(json_list(entry, "facts"));
        json_add_string(item, "kind", kinds[fact->kind]);
        json_add_string(item, "from", fact->owner == ROOT_PACKAGE ? NULL : problem_package(problem, fact->owner)->name);
        json_add_string(item, "to", problem_package(problem, fact->target)->name);
        json_add_place(item, fact->place.file, fact->place.line);
        if (fact->reason) {
            json_add_string(item, "id", fact->reason->id);
            json_add_string(item, "source", fact->reason->source);
        }
    }
}

static void add_fix(struct arena *arena, cJSON *entry, const struct fix *fix)
{
    static const char *const kinds[] = {
        [FIX_PROJECT] = "project", [FIX_LANGUAGE] = "julia", [FIX_MACHINE] = "machine", [FIX_UPSTREAM] = "upstream"};
    json_add_string(entry, "summary", words_fix(arena, fix));
    json_add_string(entry, "kind", kinds[fix->kind]);

    cJSON *edits = json_list(entry, "edits"), *changes = json_list(entry, "changes");
    LIST_EACH(const struct edit, edit, fix->trial.edits) {
        cJSON *item = json_append(edits);
        json_add_string(item, "file", edit->file);
        json_add_string(item, "key", edit->key);
        json_add_string(item, "value", edit->value);
    }

    LIST_EACH(const struct outcome, outcome, fix->outcomes) {
        cJSON *item = json_append(changes);
        json_add_string(item, "name", outcome->name);
        json_add_string(item, "version", outcome->version);
        cJSON_AddBoolToObject(item, "ancient", outcome->ancient);
        json_add_string(item, "defect", outcome->defect);
    }

    cJSON_AddBoolToObject(entry, "drops", fix->drops);
    cJSON_AddBoolToObject(entry, "weakens", fix->weakens);
    json_add_string(entry, "warning", fix->warning);
    json_add_string(entry, "then", fix->update ? fix->update : fix->command);
}

void findings_json(cJSON *root, finding_list findings)
{
    LIST_EACH(const struct finding, finding, findings) {
        cJSON *entry = json_append(json_list(root, "findings"));
        json_add_string(entry, "id", finding->id);
        json_add_string(entry, "severity", words_level(finding->level));
        json_add_string(entry, "message", finding->message);
        json_add_string(entry, "remedy", finding->advice);
        json_add_string(entry, "source", finding->source);
        json_add_place(entry, finding->place.file, finding->place.line);
    }
}

void omission_json(cJSON *root, struct omission omission)
{
    cJSON *entry = json_append(json_list(root, "not_judged"));
    json_add_string(entry, "what", omission.what);
    json_add_string(entry, "why", omission.why);
    json_add_place(entry, omission.place.file, omission.place.line);
}

cJSON *report_json(struct arena *arena, const struct report *report, bool verbose)
{
    cJSON *root = json_start(verdict_name(report->verdict));
    add_sources(arena, root, report);
    if (report->solution) {
        add_packages(arena, json_list(root, "packages"), report);
        LIST_EACH(const struct held_back, held, report->held_back)
            add_held_back(arena, json_append(json_list(root, "held_back")), report, held);
    }

    LIST_EACH(const struct conflict, conflict, report->conflicts)
        add_conflict(arena, json_append(json_list(root, "conflicts")), conflict, verbose);
    LIST_EACH(const struct fix, fix, report->fixes.ranked)
        add_fix(arena, json_append(json_list(root, "fixes")), fix);

    string_list dead_ends = {0};
    LIST_EACH(const struct change, change, report->fixes.dead_ends)
        LIST_PUSH(arena, dead_ends) = words_dead_end(arena, change);
    json_add_string(root, "judged", report->judged);
    json_add_strings(root, "not_enough", dead_ends);
    json_add_strings(root, "blocking_nodes", report->blocking_nodes);

    findings_json(root, report->findings);
    LIST_EACH(const struct omission, omission, report->not_judged)
        omission_json(root, *omission);

    LIST_EACH(const struct machine, machine, report->machines)
        diagnoses_json(root, machine->diagnoses);
    if (report->smoke) {
        smoke_json(root, report->smoke);
        diagnoses_json(root, report->smoke->diagnoses);
    }
    return root;
}
