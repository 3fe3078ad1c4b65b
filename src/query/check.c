/* `check`: judges what would be installed. */
#include "gpucompat/query/check.h"
#include "../scenario/steps.h"
#include "gpucompat/report/words.h"
#include <string.h>

static bool blames_a_lock(const struct report *report)
{
    LIST_EACH(const struct conflict, conflict, report->conflicts)
        LIST_EACH(const struct fact, fact, conflict->problem->facts)
            if (fact->kind == FACT_LOCK)
                return true;
    return false;
}

static const char *stale_words(struct arena *arena, const struct report *report)
{
    string_list unlocked = {0};
    LIST_EACH(const struct package, package, report->problem->packages)
        if (package->direct && package_is_julias(package) &&
            !manifest_find(&report->model->environment.manifest, package->uuid))
            LIST_PUSH(arena, unlocked) = package->name;
    if (!unlocked.count)
        return "The locked versions do not work, but others do.";
    return arena_printf(arena, "It lacks %s, and other locked versions have to move to make room.",
                        text_join(arena, unlocked, ", ", " and "));
}

/* The locked versions could also stay, on another Julia or machine. That is no fix of the project, which is sound. */
static const char *alternative_words(struct arena *arena, const struct fixes *fixes)
{
    LIST_EACH(const struct fix, fix, fixes->ranked)
        if (fix->kind == FIX_JULIA || fix->kind == FIX_MACHINE)
            return arena_printf(arena, " Or keep the versions: %s.", words_fix(arena, fix));
    return "";
}

static bool is_steered(const struct fixes *fixes)
{
    LIST_EACH(const struct fix, fix, fixes->ranked)
        if (fix->changes.items[0].kind == CHANGE_STEER)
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

/* The fixes are those of `resolve` and `fix`, so that their numbers are the same. */
static bool add_ways_out(struct arena *arena, const struct scenario *installed, struct report *report,
                         struct error *err)
{
    struct scenario unlocked = *installed;
    unlocked.as_installed = false;
    unlocked.as_in_manifest = false;
    const struct report *other = scenario_report(arena, &unlocked, DETAIL_FIXES | DETAIL_FINDINGS, err);
    if (!other)
        return false;

    report->fixes = other->fixes;
    report->fixes_sought = other->fixes_sought;
    if (report->solution || !other->solution)
        return true;

    report->verdict = VERDICT_INCOMPATIBLE;
    if (!judges_manifest(installed, report->model) || !blames_a_lock(report) || is_steered(&other->fixes))
        return true;

    struct report alternatives = {0};
    if (!other->fixes_sought && !add_fixes_as_installed(arena, installed, &alternatives, err))
        return false;

    LIST_PUSH(arena, report->findings) =
        (struct finding){.id = "manifest-stale",
                         .level = FINDING_ERROR,
                         .place.file = report->model->environment.manifest.file,
                         .message = stale_words(arena, report),
                         .advice = arena_printf(arena, "Run Pkg.update() in Julia, or gpucompat resolve --write.%s",
                                                alternative_words(arena, &alternatives.fixes))};
    return true;
}

static const char *subject_of(struct arena *arena, const struct scenario *scenario, const struct model *model)
{
    if (judges_manifest(scenario, model))
        return arena_printf(arena, "the versions in %s", model->environment.manifest.file);
    if (scenario->preference == PREFER_OLDEST)
        return scenario->for_tests ? "the oldest versions allowed, with the tests" : "the oldest versions allowed";
    if (scenario->for_tests)
        return "what Pkg would install for the tests";
    if (model->weak_backends.count && !scenario->as_in_manifest)
        return arena_printf(arena, "what Pkg would install with %s", model->weak_backends.items[0].name);
    return scenario->julia.version ? "what Pkg would install" : "the project with the default toolchain";
}

static struct report *judge(struct arena *arena, const struct scenario *scenario, struct strictness strictness,
                            struct error *err)
{
    const bool counts_held = strictness.held_back || strictness.held_back_all;
    struct report *report = scenario_report(
        arena, scenario, DETAIL_CONFLICTS | DETAIL_FINDINGS | (counts_held ? DETAIL_HELD_BACK : 0), err);
    if (!report)
        return NULL;
    if ((!report->solution || takes_default_build(report->problem)) && !add_ways_out(arena, scenario, report, err))
        return NULL;

    report->judged = subject_of(arena, scenario, report->model);
    if (report->solution && judges_manifest(scenario, report->model))
        audit_manifest(arena, report);
    if (report->solution && scenario->preference == PREFER_OLDEST)
        audit_floors(arena, scenario, report);
    if (report->solution && counts_held)
        fail_held_back(arena, report, strictness);
    fail_findings(report, strictness.level);
    return report;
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
        scenario_omit(arena, later, *omission);
}

/* A manifest has no weak dependencies, so those on back ends that are asked for are judged after it. */
static struct report *judge_project(struct arena *arena, struct scenario installed, struct strictness strictness,
                                    struct error *err)
{
    installed.as_in_manifest = true;
    struct report *own = judge(arena, &installed, strictness, err);
    if (!own || own->verdict != VERDICT_RESOLVED || !own->model->weak_backends.count)
        return own;

    installed.as_in_manifest = false;
    struct report *extended = judge(arena, &installed, strictness, err);
    own->not_judged.count = 0; /* the back end had no package then */
    if (extended)
        carry_over(arena, own, extended);
    return extended;
}

struct report *ask_check(struct arena *arena, const struct scenario *scenario, struct strictness strictness, bool tests,
                         struct error *err)
{
    struct scenario installed = *scenario;
    installed.as_installed = true;
    struct report *report = judge_project(arena, installed, strictness, err);

    if (report && report->verdict == VERDICT_RESOLVED && tests && scenario->project_file) {
        const struct report *own = report;
        installed.for_tests = true;
        report = judge(arena, &installed, strictness, err);
        if (report)
            carry_over(arena, own, report);
        if (report && report->verdict == VERDICT_RESOLVED && scenario->preference != PREFER_OLDEST)
            report->judged = arena_printf(arena, "%s, and the environment of the tests", own->judged);
    }

    if (!report || has_something_to_judge(scenario, report->model))
        return report;
    error_at(err, scenario->project_file ? scenario->project_file : scenario->native_file, 0,
             "there is nothing to judge: it names no package, back end or target, and no source file");
    return NULL;
}
