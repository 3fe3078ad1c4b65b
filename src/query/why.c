/* `why` and `why-not`. */
#include "gpucompat/query/questions.h"

static void keep_held_back_only(struct report *report, package_id id)
{
    uint32_t kept = 0;
    LIST_EACH(const struct held_back, held, report->held_back)
        if (held->package == id)
            report->held_back.items[kept++] = *held;
    report->held_back.count = kept;
}

bool ask_why(struct arena *arena, const struct scenario *scenario, const char *name, struct why *out, struct error *err)
{
    struct requirement named;
    if (!project_parse_requirement(arena, &scenario->project, name, NULL, &named, err))
        return false;

    const struct model *model = scenario_model(arena, scenario, err);
    if (!model)
        return false;

    struct package_key key;
    named.name = model_spelling(model, named.name);
    if (problem_find(model->problem, named.name) == NO_ID && !contents_identify(&model->contents, &named, &key, err))
        return false;

    struct report *report = resolve_model(arena, model, DETAIL_ALL & ~DETAIL_LAG, err).report;
    if (!report)
        return false;

    const package_id id = report->solution ? solution_find(report->problem, report->solution, named.name) : NO_ID;
    keep_held_back_only(report, id);
    *out = (struct why){.report = report, .name = named.name, .package = id};
    return true;
}

/* Narrows a requirement of any version to one of the newest. */
static bool require_newest(struct arena *arena, const struct scenario *scenario, struct requirement *requirement,
                           struct error *err)
{
    const struct scenario any = scenario_with(arena, scenario, *requirement);
    const struct model *model = scenario_model(arena, &any, err);
    if (!model)
        return false;

    requirement->name = model_spelling(model, requirement->name);
    const package_id id = problem_find(model->problem, requirement->name);
    const struct package *package = id == NO_ID ? NULL : problem_package(model->problem, id);
    if (!package || package_newest(package) == SET_NONE)
        return true;

    const struct version_scheme *scheme = package_scheme(package);
    requirement->scheme = scheme;
    return scheme->parse_bound(arena, scheme->bound_admitting(arena, package, package_newest(package)),
                               &requirement->bound, err);
}

bool ask_why_not(struct arena *arena, const struct scenario *scenario, const char *wanted, struct why_not *out,
                 struct error *err)
{
    struct requirement requirement;
    if (!project_parse_requirement(arena, &scenario->project, wanted, "why-not", &requirement, err))
        return false;
    if (!*requirement.bound.text && !require_newest(arena, scenario, &requirement, err))
        return false;

    const struct scenario changed = scenario_with(arena, scenario, requirement);
    const struct report *with = resolve_scenario(arena, &changed, DETAIL_FIXES, err).report;
    const struct report *now = with ? resolve_scenario(arena, scenario, DETAIL_VERDICT, err).report : NULL;
    if (!now)
        return false;

    *out = (struct why_not){.report = with,
                            .wanted = arena_printf(arena, "%s %s", requirement.name, requirement.bound.text),
                            .fails_anyway = !now->solution};
    if (now->solution && with->solution)
        out->cost = differences_find(arena, (struct solved){now->problem, now->solution},
                                     (struct solved){with->problem, with->solution});
    return true;
}
