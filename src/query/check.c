/* `check`: judges what would be installed. */
#include "advise.h"
#include "gpucompat/ecosystem/ecosystem.h"
#include <string.h>

static bool blames_a_lock(const struct report *report)
{
    LIST_EACH(const struct conflict, conflict, report->conflicts)
        LIST_EACH(const struct fact, fact, conflict->problem->facts)
            if (fact->kind == FACT_LOCK)
                return true;
    return false;
}

/* The direct packages that the lock file lacks. */
static string_list find_unlocked(struct arena *arena, const struct model *model)
{
    const struct lock_hooks *lock = project_lock_hooks(&model->scenario.project);
    string_list unlocked = {0};
    LIST_EACH(const struct package, package, model->problem->packages)
        if (package->direct && package_is_managed(package) && !lock->place_of(&model->contents, package).file)
            LIST_PUSH(arena, unlocked) = package->name;
    return unlocked;
}

/* The locked versions could also stay, on another language or machine. That is no fix of the project, which is sound.
 */
static const struct fix *find_alternative(const struct fixes *fixes)
{
    LIST_EACH(const struct fix, fix, fixes->ranked)
        if (fix->kind == FIX_LANGUAGE || fix->kind == FIX_MACHINE)
            return fix;
    return NULL;
}

static bool narrows_a_bound(const struct fixes *fixes)
{
    LIST_EACH(const struct fix, fix, fixes->ranked)
        if (fix->changes.items[0].kind == CHANGE_NARROW)
            return true;
    return false;
}

/* A default build may pass with a warning that another build is free of. */
static bool takes_default_build(const struct problem *problem)
{
    LIST_EACH(const struct fact, fact, problem->facts)
        if (fact->reason && fact->reason->is_default)
            return true;
    return false;
}

static const struct package_traits *main_traits(const struct model *model)
{
    return model->scenario.project.parts.items[0].ecosystem->traits;
}

/* The fixes are those of `resolve` and `fix`, so that their numbers are the same. */
static bool add_ways_out(struct arena *arena, const struct model *model, struct report *report, struct error *err)
{
    struct scenario unlocked = model->scenario;
    unlocked.as_installed = false;
    unlocked.project.as_locked = false;
    const struct report *other = resolve_scenario(arena, &unlocked, DETAIL_FIXES | DETAIL_FINDINGS, err).report;
    if (!other)
        return false;

    report->fixes = other->fixes;
    report->fixes_sought = other->fixes_sought;
    if (report->solution || !other->solution)
        return true;

    report->verdict = VERDICT_INCOMPATIBLE;
    if (!model_follows_lock_file(model) || !blames_a_lock(report) || narrows_a_bound(&other->fixes))
        return true;

    struct report alternatives = {0};
    if (!other->fixes_sought && !add_fixes_as_installed(arena, model, &alternatives, err))
        return false;

    LIST_PUSH(arena, report->findings) =
        advice_stale_lock(arena, main_traits(model), model->contents.lock.path, find_unlocked(arena, model),
                          find_alternative(&alternatives.fixes));
    return true;
}

static struct check_subject subject_of(const struct model *model)
{
    const struct project *project = &model->scenario.project;
    const requirement_list optional = model->contents.optional_backends;
    return (struct check_subject){
        .lock_file = model_follows_lock_file(model) ? model->contents.lock.path : NULL,
        .installer = main_traits(model)->is_managed ? main_traits(model)->installer : NULL,
        .backend = optional.count && !project->as_locked ? optional.items[0].name : NULL,
        .oldest = model->scenario.preference == PREFER_OLDEST,
        .for_tests = project->for_tests,
    };
}

static void audit_lock_file(struct arena *arena, const struct model *model, struct report *report)
{
    const struct lock_hooks *lock = project_lock_hooks(&model->scenario.project);
    const finding_list findings = lock->audit(arena, &model->contents, report->problem, report->solution);
    LIST_EACH(const struct finding, finding, findings)
        report_add_finding(arena, report, *finding);
}

static struct resolution judge(struct arena *arena, const struct scenario *scenario, struct strictness strictness,
                               struct error *err)
{
    const bool counts_held = strictness.held_back || strictness.held_back_breaking || strictness.held_back_all;
    const unsigned details = DETAIL_CONFLICTS | DETAIL_FINDINGS | DETAIL_LAG | (counts_held ? DETAIL_HELD_BACK : 0);
    const struct resolution judged = resolve_scenario(arena, scenario, details, err);
    const struct model *model = judged.model;
    struct report *report = judged.report;
    if (!report)
        return judged;

    if ((!report->solution || takes_default_build(report->problem)) && !add_ways_out(arena, model, report, err))
        return (struct resolution){0};

    report->judged = words_subject(arena, subject_of(model));
    if (report->solution && model_follows_lock_file(model))
        audit_lock_file(arena, model, report);
    if (report->solution && scenario->preference == PREFER_OLDEST)
        advise_on_floors(arena, model, report);
    if (report->solution && counts_held)
        fail_held_back(arena, model, report, strictness);

    fail_findings(report, strictness.level);
    return judged;
}

static bool has_finding(const struct report *report, const struct finding *wanted)
{
    LIST_EACH(const struct finding, finding, report->findings)
        if (strcmp(finding->id, wanted->id) == 0 && strcmp(finding->message, wanted->message) == 0)
            return true;
    return false;
}

/* Keeps in a later stage's report what an earlier one, which passed, had to say. */
static void carry_over(struct arena *arena, const struct report *earlier, struct report *later)
{
    LIST_EACH(const struct finding, finding, earlier->findings)
        if (!has_finding(later, finding))
            LIST_PUSH(arena, later->findings) = *finding;
    LIST_EACH(const struct omission, omission, earlier->not_judged)
        report_omit(arena, later, *omission);
}

static bool has_passed(struct resolution resolution)
{
    return resolution.report && resolution.report->verdict == VERDICT_RESOLVED;
}

/* A lock file has no optional packages, so the back ends that are asked for are judged after it. */
static struct resolution judge_project(struct arena *arena, struct scenario installed, struct strictness strictness,
                                       struct error *err)
{
    installed.project.as_locked = true;
    const struct resolution own = judge(arena, &installed, strictness, err);
    if (!has_passed(own) || !own.model->contents.optional_backends.count)
        return own;

    installed.project.as_locked = false;
    const struct resolution extended = judge(arena, &installed, strictness, err);
    own.report->not_judged.count = 0; /* the back end had no package then */
    if (extended.report)
        carry_over(arena, own.report, extended.report);
    return extended;
}

/* `own` is the report on the project itself. */
static struct resolution judge_tests(struct arena *arena, struct scenario installed, const struct report *own,
                                     struct strictness strictness, struct error *err)
{
    installed.project.for_tests = true;
    const struct resolution tests = judge(arena, &installed, strictness, err);
    if (tests.report)
        carry_over(arena, own, tests.report);
    if (has_passed(tests) && installed.preference != PREFER_OLDEST)
        tests.report->judged = words_subject_with_tests(arena, own->judged);
    return tests;
}

struct resolution ask_check(struct arena *arena, const struct scenario *scenario, struct strictness strictness,
                            bool tests, struct error *err)
{
    struct scenario installed = *scenario;
    installed.as_installed = true;
    struct resolution judged = judge_project(arena, installed, strictness, err);
    if (has_passed(judged) && tests && project_has_tests(&scenario->project))
        judged = judge_tests(arena, installed, judged.report, strictness, err);
    if (!judged.report || model_has_something_to_judge(judged.model))
        return judged;

    error_at(err, project_main_part(&scenario->project)->file, 0,
             "there is nothing to judge: it names no package, back end or target, and no source file");
    return (struct resolution){0};
}
