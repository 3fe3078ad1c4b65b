/* Finds where an installer would not arrive at a solution, and the edits that make it do so. */
#include "gpucompat/ecosystem/ecosystem.h"
#include "gpucompat/model/numbered.h"
#include "trial.h"
#include <string.h>

static bool is_at_stake(const struct problem *problem, const struct fact *fact, package_id id)
{
    const bool has_default_build = fact->reason && fact->reason->is_default && fact->owner == id;
    return fact->kind == FACT_MACHINE && (has_default_build || package_is_managed(problem_package(problem, id)));
}

id_list packages_at_stake(struct arena *arena, const struct problem *problem)
{
    id_list direct = {0}, indirect = {0};
    LIST_EACH(const struct fact, fact, problem->facts) {
        const package_id ends[] = {fact->owner, fact->target};
        for (size_t i = 0; i < COUNT_OF(ends); i++) {
            id_list *list = problem_package(problem, ends[i])->direct ? &direct : &indirect;
            if (is_at_stake(problem, fact, ends[i]) && !id_listed(*list, ends[i]))
                LIST_PUSH(arena, *list) = ends[i];
        }
    }

    LIST_EACH(const package_id, id, indirect)
        LIST_PUSH(arena, direct) = *id;
    return direct;
}

/* A solution that the installer should arrive at. */
struct goal {
    const struct problem *problem;
    const struct solution *solution;
    id_list at_stake;
};

/* The cheap test: an installer takes what is locked or newest, so only another version needs a bound. */
static bool may_differ(struct goal goal)
{
    LIST_EACH(const package_id, id, goal.at_stake) {
        const struct package *package = problem_package(goal.problem, *id);
        const uint32_t release = goal.solution->state[*id];
        const bool leaves_lock = package->locked != NO_ID && package->locked != release;
        if (release != package->count && (release != package_newest(package) || leaves_lock))
            return true;
    }
    return false;
}

/* Would what the installer picks, blind to the machine, work there? `problem` has a solution, so there is a pick. */
static bool pick_works(struct arena *arena, const struct problem *problem, enum preference preference,
                       struct solution *pick)
{
    struct arena scratch = {0};
    solve_best(arena, problem_without(&scratch, problem, FACT_MACHINE), preference, pick);
    arena_free(&scratch);

    struct problem *held = problem_copy(&scratch, problem);
    const id_list at_stake = packages_at_stake(&scratch, problem);
    LIST_EACH(const package_id, id, at_stake) {
        struct package *package = &held->packages.items[*id];
        package->available = package_only(&scratch, package, pick->state[*id]);
    }

    const bool works = solve_any(&scratch, held, NULL, NULL);
    arena_free(&scratch);
    return works;
}

/* The change that narrows the bound on a package. One that widens it in `file` gives way. */
static struct change *narrowing_of(struct arena *arena, struct fix *fix, const struct package *package,
                                   const char *file)
{
    LIST_EACH(struct change, change, fix->changes) {
        const bool is_own_bound = change->kind == CHANGE_BOUND && file && strcmp(change->place.file, file) == 0;
        if ((is_own_bound || change->kind == CHANGE_NARROW) && strcmp(change->package, package->name) == 0) {
            change->kind = CHANGE_NARROW;
            return change;
        }
    }

    struct change *added = &LIST_PUSH(arena, fix->changes);
    *added = (struct change){.kind = CHANGE_NARROW, .package = package->name, .traits = package->traits};
    return added;
}

static bool picks(const struct problem *problem, const struct solution *pick, const char *name, const char *version)
{
    const package_id id = solution_find(problem, pick, name);
    return id == NO_ID || strcmp(package_version(problem_package(problem, id), pick->state[id]), version) == 0;
}

/* The last bound may do the work of those that were added before it, from `first` on. */
static void drop_needless_bounds(struct arena *arena, const struct fix_hooks *hooks, struct fix *fix, uint32_t first)
{
    for (uint32_t at = first; at + 1 < fix->changes.count;) {
        change_list fewer = {0};
        for (uint32_t i = 0; i < fix->changes.count; i++)
            if (i != at)
                LIST_PUSH(arena, fewer) = fix->changes.items[i];

        struct trial trial;
        struct solution pick;
        if (hooks->apply(hooks->context, arena, fewer, &trial) &&
            pick_works(arena, trial.problem, PREFER_NEWEST, &pick)) {
            fix->changes = fewer;
            fix->trial = trial;
        } else {
            at++;
        }
    }
}

/* Bounds one package after another, each ever more tightly, until an update gives versions that work. */
static bool narrow_versions(struct arena *arena, const struct fix_hooks *hooks, const struct model *model,
                            struct goal goal, struct fix *fix)
{
    static const char *const no_sign[] = {"", NULL};
    const uint32_t own_changes = fix->changes.count;
    struct solution pick;
    if (pick_works(arena, fix->trial.problem, PREFER_NEWEST, &pick))
        return true;

    LIST_EACH(const package_id, id, goal.at_stake) {
        const struct package *package = problem_package(goal.problem, *id);
        if (!solution_has(goal.problem, goal.solution, *id))
            continue;

        const struct subproject *part = project_part_of(&model->scenario.project, package->traits);
        const char *file = part && package->traits->is_managed ? part->file : NULL;
        const char *const *sign = part && part->ecosystem->bound_signs ? part->ecosystem->bound_signs : no_sign;
        const char *version = package_version(package, goal.solution->state[*id]);
        const char *bound = package_scheme(package)->bound_admitting(arena, package, goal.solution->state[*id]);

        for (; *sign && !picks(fix->trial.problem, &pick, package->name, version); sign++) {
            struct change *change = narrowing_of(arena, fix, package, file);
            change->version = version;
            change->after = arena_printf(arena, "%s%s", *sign, bound);

            if (!hooks->apply(hooks->context, arena, fix->changes, &fix->trial) ||
                !solve_any(arena, fix->trial.problem, NULL, NULL))
                return false;
            if (pick_works(arena, fix->trial.problem, PREFER_NEWEST, &pick)) {
                drop_needless_bounds(arena, hooks, fix, own_changes);
                return true;
            }
        }
    }
    return false;
}

/* A rule's `install`, with {version} filled in for its package and {build} for the build: 126 for 12.6. */
static const char *install_command(struct arena *arena, const char *template, const char *version, const char *build)
{
    const char *digits = text_replace(arena, build, (const char *const[]){".", "", NULL});
    return text_replace(arena, template, (const char *const[]){"{version}", version, "{build}", digits, NULL});
}

/* Names in the project each build of the solution that is not its package's default one. */
static bool name_builds(struct arena *arena, const struct model *model, struct goal goal, struct fix *fix)
{
    bool named = false;
    LIST_EACH(const struct catalog_rule, rule, model->catalog.rules) {
        if (!rule->is_default)
            continue;

        const package_id owner = solution_find(goal.problem, goal.solution, rule->package);
        const package_id build = solution_find(goal.problem, goal.solution, rule->need.subject);
        if (owner == NO_ID || build == NO_ID || !binding_breaks(arena, model->binding, goal.solution, rule))
            continue;

        /* The catalog knows a build by the major and minor number of its toolkit. */
        const struct package *package = problem_package(goal.problem, build);
        const struct triple toolkit = package_number(package, goal.solution->state[build]);
        struct change *change = narrowing_of(arena, fix, package, NULL);
        change->version = arena_printf(arena, "%u.%u", toolkit.part[0], toolkit.part[1]);

        const char *version = package_version(problem_package(goal.problem, owner), goal.solution->state[owner]);
        fix->command = rule->install ? install_command(arena, rule->install, version, change->version) : NULL;
        named = true;
    }
    return named;
}

bool solution_has_other_build(struct arena *arena, const struct model *model, const struct problem *problem,
                              const struct solution *solution)
{
    struct fix unused = {0};
    return name_builds(arena, model, (struct goal){.problem = problem, .solution = solution}, &unused);
}

bool fix_add_bounds(struct arena *arena, const struct fix_hooks *hooks, const struct model *model, struct fix *fix)
{
    const struct solution wanted = fix->solution;
    const struct goal goal = {fix->trial.problem, &wanted, packages_at_stake(arena, fix->trial.problem)};
    if (name_builds(arena, model, goal, fix) && !hooks->apply(hooks->context, arena, fix->changes, &fix->trial))
        return false;
    return !may_differ(goal) || narrow_versions(arena, hooks, model, goal, fix);
}

id_list installer_mistakes(struct arena *arena, const struct problem *problem, const struct solution *solution,
                           enum preference preference, struct solution *pick)
{
    const struct goal goal = {problem, solution, packages_at_stake(arena, problem)};
    id_list mistakes = {0};
    if (!may_differ(goal) || pick_works(arena, problem, preference, pick))
        return mistakes;

    LIST_EACH(const package_id, id, goal.at_stake) {
        const bool in_both = solution_has(problem, pick, *id) && solution_has(problem, solution, *id);
        const bool worth_naming = problem_package(problem, *id)->direct || !mistakes.count;
        if (in_both && worth_naming && pick->state[*id] != solution->state[*id])
            LIST_PUSH(arena, mistakes) = *id;
    }
    return mistakes;
}

bool release_leaves_default(const struct package *package, uint32_t release)
{
    return package->part && package->locked != NO_ID && release != package->locked && release != package->count;
}

void fix_add_defaults(struct arena *arena, const struct problem *problem, const struct solution *solution,
                      change_list *changes)
{
    for (package_id id = 0; id < problem->packages.count; id++) {
        const struct package *package = problem_package(problem, id);
        const uint32_t release = solution->state[id];
        if (release_leaves_default(package, release) && !changes_replace_part(*changes, package->part->name))
            LIST_PUSH(arena, *changes) = (struct change){.kind = CHANGE_MACHINE,
                                                         .package = package->part->name,
                                                         .traits = package->traits,
                                                         .version = package_version(package, release),
                                                         .before = package_version(package, package->locked)};
    }
}
