#include "gpucompat/query/questions.h"
#include <string.h>

struct scenario scenario_with_wish(struct arena *arena, const struct scenario *scenario, struct wish wish)
{
    struct scenario changed = *scenario;
    LIST_RESERVE(arena, changed.wishes, changed.wishes.count + 1);
    LIST_PUSH(arena, changed.wishes) = wish;
    return changed;
}

bool ask_why(struct arena *arena, const struct scenario *scenario, const char *name, struct why *out, struct error *err)
{
    struct wish wish;
    const struct model *model = wish_parse(arena, name, NULL, &wish, err) ? scenario_model(arena, scenario, err) : NULL;
    if (!model)
        return false;

    wish.name = model_spelling(model, wish.name);
    if (problem_find(model->problem, wish.name) == NO_ID && !julia_identify(&model->inputs, &wish, &wish.uuid, err))
        return false;
    struct report *report = scenario_solve(arena, scenario, model, DETAIL_ALL, err);
    if (!report)
        return false;
    *out =
        (struct why){.report = report,
                     .name = wish.name,
                     .package = report->solution ? solution_find(report->problem, report->solution, wish.name) : NO_ID};
    uint32_t kept = 0;
    LIST_EACH(const struct held_back, held, report->held_back)
        if (held->package == out->package)
            report->held_back.items[kept++] = *held;
    report->held_back.count = kept;
    return true;
}

/* Narrows a wish for any version to one for the newest. */
static bool wish_newest(struct arena *arena, const struct scenario *scenario, struct wish *wish, struct error *err)
{
    const struct scenario any = scenario_with_wish(arena, scenario, *wish);
    const struct model *model = scenario_model(arena, &any, err);
    if (!model)
        return false;

    wish->name = model_spelling(model, wish->name);
    const package_id id = problem_find(model->problem, wish->name);
    const struct package *package = id == NO_ID ? NULL : problem_package(model->problem, id);
    if (!package || package_newest(package) == SET_NONE)
        return true;
    wish->bound = triple_text(arena, package->releases[package_newest(package)].number);
    return spec_parse(arena, wish->bound, &wish->ranges, err);
}

bool ask_why_not(struct arena *arena, const struct scenario *scenario, const char *wanted, struct why_not *out,
                 struct error *err)
{
    struct wish wish;
    if (!wish_parse(arena, wanted, "why-not", &wish, err) ||
        (!*wish.bound && !wish_newest(arena, scenario, &wish, err)))
        return false;
    const struct scenario changed = scenario_with_wish(arena, scenario, wish);
    *out = (struct why_not){.wanted = arena_printf(arena, "%s %s", wish.name, wish.bound)};
    out->report = scenario_report(arena, &changed, DETAIL_FIXES, err);
    const struct report *now = out->report ? scenario_report(arena, scenario, DETAIL_VERDICT, err) : NULL;
    if (!now)
        return false;
    out->fails_anyway = !now->solution;
    if (now->solution && out->report->solution)
        out->cost = differences_find(arena, (struct solved){now->problem, now->solution},
                                     (struct solved){out->report->problem, out->report->solution});
    return true;
}
