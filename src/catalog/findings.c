/* Checks a solution against the rules: known defects, broken support promises, and needs that could not be judged. */
#include "group.h"
#include <string.h>

uint32_t judge_chosen(const struct judge *judge, const struct variable *variable)
{
    if (!variable || variable->id == NO_ID)
        return NO_ID;

    const uint32_t state = judge->solution->state[variable->id];
    return state < variable->package.count ? state : NO_ID;
}

/* The release that a variable has, or NO_ID. What is on a machine is there even if the solution does not need it. */
static uint32_t release_of(const struct judge *judge, const struct variable *variable)
{
    const uint32_t chosen = judge_chosen(judge, variable);
    return chosen == NO_ID && variable->package.origin == ORIGIN_MACHINE ? variable->preferred : chosen;
}

struct catalog_finding *judge_add_finding(struct judge *judge, const char *id, const char *about,
                                          enum finding_level level, const char *message)
{
    const char *key = arena_printf(judge->arena, "%s %s", id, about);
    uint32_t *index = map_slot(&judge->finding_indexes, key, strlen(key));
    if (*index == MAP_MISSING) {
        *index = judge->result.findings.count;
        LIST_PUSH(judge->arena, judge->result.findings) = (struct catalog_finding){0};
    } else {
        const struct finding *known = &judge->result.findings.items[*index].finding;
        if (known->level >= level && !known->is_aside)
            return NULL;
    }

    struct catalog_finding *found = &judge->result.findings.items[*index];
    *found = (struct catalog_finding){.finding = {.id = id, .level = level, .message = message}, .package = NO_ID};
    return found;
}

void judge_unknown(struct judge *judge, const char *id, const char *what, enum finding_level level, const char *message)
{
    struct catalog_finding *found = judge_add_finding(judge, id, what, level, message);
    if (found)
        found->finding.not_judged = what;
}

void judge_omit(struct judge *judge, const char *what, const char *why, struct place place)
{
    LIST_EACH(const struct omission, known, judge->result.not_judged)
        if (strcmp(known->what, what) == 0)
            return;
    LIST_PUSH(judge->arena, judge->result.not_judged) = (struct omission){what, why, place};
}

static bool view_holds(const struct judge *judge, struct view view, const struct pattern *pattern)
{
    const set_word *states = view_select(judge->arena, view, pattern, false);
    if (view.variable->devices)
        return !set_is_empty(states, view.variable->package.words);

    const uint32_t release = release_of(judge, view.variable);
    return release != NO_ID && set_has(states, release);
}

static bool has_unknown_gpu(const struct variable *variable)
{
    for (uint32_t i = 0; variable->devices && i < variable->package.count; i++)
        if (!variable->devices[i].arch)
            return true;
    return false;
}

/* Is the subject a fact of the machine that its profile leaves out? Anything else without a value is just absent. */
static bool is_unknown(const struct judge *judge, const char *subject, view_list views)
{
    LIST_EACH(const struct view, view, views)
        if (has_unknown_gpu(view->variable))
            return true;
    return !views.count && subject_is_of_machine(judge->binding->catalog, subject);
}

static enum answer condition_holds(struct judge *judge, const struct catalog_rule *rule,
                                   const struct condition *condition)
{
    if (subject_is_word(condition->subject))
        return word_holds(judge->binding, judge->group, condition) ? ANSWER_YES : ANSWER_NO;

    const view_list views = subject_views(judge->binding, judge->group, rule->backend, condition->subject);
    LIST_EACH(const struct view, view, views)
        if (view_holds(judge, *view, &condition->pattern))
            return ANSWER_YES;
    return is_unknown(judge, condition->subject, views) ? ANSWER_UNKNOWN : ANSWER_NO;
}

/* Is the machine group known to have no GPU of that vendor that anyone would compute on? An integrated Radeon without
 * ROCm is only a display. */
static bool lacks_gpu(struct judge *judge, enum backend backend)
{
    const struct variable *gpus = group_gpus(judge->binding, judge->group, backend);
    if (!gpus || judge->binding->built_for[backend])
        return false;

    const bool lacks_rocm =
        backend == BACKEND_ROCM && judge->group->machine &&
        machine_installed(judge->group->machine, backend_names[backend].toolkit).presence == PRESENCE_NONE;
    for (uint32_t i = 0; i < gpus->package.count; i++)
        if (!lacks_rocm || gpus->devices[i].integrated != ANSWER_YES)
            return false;
    return true;
}

/* A C++ library has a back end only if it is built with it. Where neither the project nor the list of devices says
 * which, an installed toolkit is the only sign. */
static bool may_be_built_for(struct judge *judge, enum backend backend)
{
    const struct machine *machine = judge->group->machine;
    return group_binds(judge->binding, judge->group, backend) ||
           (machine && !machine->devices_known && !binding_asks_any_backend(judge->binding) &&
            machine_installed(machine, backend_names[backend].toolkit).presence == PRESENCE_FOUND);
}

/* A rule, and the chosen release of its package that it is checked against. */
struct rule_check {
    const struct catalog_rule *rule;
    const struct variable *owner;
    uint32_t release;
};

/* Is it a rule about a back end that the machine group lacks, or a defect of one that the user passed over? */
static bool is_aside(struct judge *judge, const struct catalog_rule *rule)
{
    if (lacks_gpu(judge, rule->backend))
        return true;

    const bool is_defect = !rule->need.subject && rule->level != FINDING_ERROR && rule->backend != BACKEND_COUNT;
    return is_defect && binding_asks_any_backend(judge->binding) && !judge->binding->built_for[rule->backend];
}

/* `with` is what the release is at odds with, or "". */
static void report(struct judge *judge, struct rule_check check, const char *with)
{
    const struct catalog_rule *rule = check.rule;
    const struct package *package = &check.owner->package;
    const bool only_guessed = variable_is_guessed(judge->binding, check.owner) && !package->direct;
    const bool aside = is_aside(judge, rule);
    const enum finding_level level = only_guessed || aside ? FINDING_NOTE : rule->level;
    const char *owner = variable_text(judge->arena, check.owner, check.release);

    /* CUDA and CUDACore share their rules, and one of them is enough to name. */
    const char *about = package->part ? arena_printf(judge->arena, "%s%s", owner, with) : with;
    const char *message = arena_printf(judge->arena, "%s%s: %s", owner, with, rule->reason.why);
    struct catalog_finding *found = judge_add_finding(judge, rule->reason.id, about, level, message);
    if (!found)
        return;

    found->finding.is_aside = aside;
    found->finding.advice = rule->reason.workaround;
    found->finding.source = rule->reason.source;
    found->rule = rule;
    if (!rule->need.subject && package->origin == ORIGIN_REGISTRY && !only_guessed) {
        found->package = check.owner->id;
        found->affected = package_select(judge->arena, package, rule->versions);
    }
}

static void judge_view(struct judge *judge, struct rule_check check, struct view view, const struct pattern *pattern)
{
    const struct package *package = &view.variable->package;
    const set_word *states = view_select(judge->arena, view, pattern, true);
    const bool in_cluster = judge->binding->groups.count > 1 && package->part && package->part->holder;
    const char *where = in_cluster ? arena_printf(judge->arena, " on %s", package->part->holder) : "";

    /* The solver picked a guessed version without this bound, so a mismatch says nothing about the machine. */
    if (check.rule->is_bound && variable_is_guessed(judge->binding, view.variable) && !package->direct)
        return;
    if (check.rule->is_default && package->direct)
        return;

    if (!package->count && !view.variable->devices && check.rule->is_bound)
        report(judge, check, arena_printf(judge->arena, " without %s", package->name));

    for (uint32_t release = 0; release < package->count; release++) {
        const bool is_present = view.variable->devices || release == release_of(judge, view.variable);
        if (is_present && !set_has(states, release)) {
            const char *other = variable_text(judge->arena, view.variable, release);
            report(judge, check, arena_printf(judge->arena, " with %s%s", other, where));
        }
    }
}

static const char *title_of(const char *subject)
{
    return subject_title(subject) ? subject_title(subject) : subject;
}

static void note_unknown(struct judge *judge, const struct catalog_rule *rule, const char *subject)
{
    if (!judge->group->machine || !group_binds(judge->binding, judge->group, rule->backend))
        return;

    judge_unknown(judge, "unknown", title_of(subject), FINDING_NOTE,
                  arena_printf(judge->arena, "What %s needs of %s was not checked, since that is not known for %s.",
                               rule->package, title_of(subject), judge->group->members.label));
}

static void judge_need(struct judge *judge, struct rule_check check, const struct pattern *pattern)
{
    const struct catalog_rule *rule = check.rule;
    const view_list views = subject_views(judge->binding, judge->group, rule->backend, rule->need.subject);
    LIST_EACH(const struct view, view, views)
        judge_view(judge, check, *view, pattern);

    if (is_unknown(judge, rule->need.subject, views))
        note_unknown(judge, rule, rule->need.subject);
}

static const struct need_row *row_for(const struct catalog_rule *rule, struct triple number)
{
    LIST_EACH(const struct need_row, row, rule->need.rows)
        if (ranges_admit(rule->versions, number) && ranges_admit(row->versions, number))
            return row;
    return NULL;
}

/* One table may be split over several rules, such as a bound and a warning. */
static bool any_table_has(const struct catalog *catalog, const struct catalog_rule *rule, struct triple number)
{
    LIST_EACH(const struct catalog_rule, other, catalog->rules)
        if (row_for(other, number) && strcmp(other->reason.id, rule->reason.id) == 0 &&
            strcmp(other->package, rule->package) == 0 && strcmp(other->need.subject, rule->need.subject) == 0)
            return true;
    return false;
}

/* The rule is about this release, and yet its table has no row for it. */
static void omit_row(struct judge *judge, struct rule_check check)
{
    const struct catalog_rule *rule = check.rule;
    const struct catalog *catalog = judge->binding->catalog;
    const struct package *package = &check.owner->package;
    const struct catalog_entry *entry = catalog_find(catalog, rule->package);
    const char *version = package_version(package, check.release);

    const bool said_already = entry && version_is_beyond(version, entry->known);
    const bool could_be_judged = judge->group->machine || !subject_is_of_machine(catalog, rule->need.subject);
    if (said_already || !could_be_judged || !group_binds(judge->binding, judge->group, rule->backend) ||
        demands_ignore(judge->binding->demands, rule->reason.id) ||
        any_table_has(catalog, rule, package_number(package, check.release)))
        return;

    judge_omit(judge, arena_printf(judge->arena, "%s (%s)", rule->package, rule->reason.id),
               arena_printf(judge->arena, "The catalog does not say what %s %s needs of %s.", rule->package, version,
                            title_of(rule->need.subject)),
               rule->built_in ? (struct place){0} : rule->place);
}

/* False if one of them fails or is unknown. An unknown one is noted if it alone decides. */
static bool conditions_hold(struct judge *judge, const struct catalog_rule *rule)
{
    const char *unknown = NULL;
    LIST_EACH(const struct condition, condition, rule->conditions) {
        const enum answer holds = condition_holds(judge, rule, condition);
        if (holds == ANSWER_NO)
            return false;
        if (holds == ANSWER_UNKNOWN)
            unknown = condition->subject;
    }

    if (unknown)
        note_unknown(judge, rule, unknown);
    return !unknown;
}

static void judge_rule(struct judge *judge, const struct catalog_rule *rule)
{
    const struct variable *owner = rule_owner(judge->binding, judge->group, rule);
    const struct rule_check check = {rule, owner, judge_chosen(judge, owner)};
    if (!owner || check.release == NO_ID)
        return;

    const struct triple number = package_number(&owner->package, check.release);
    const bool is_prebuilt = owner->package.traits->is_managed;
    if (!ranges_admit(rule->versions, number) || !(is_prebuilt || may_be_built_for(judge, rule->backend)))
        return;
    if (!conditions_hold(judge, rule))
        return;

    if (!rule->need.subject) {
        report(judge, check, "");
        return;
    }
    if (lacks_gpu(judge, rule->backend))
        return;

    const struct need_row *row = row_for(rule, number);
    if (row)
        judge_need(judge, check, &row->pattern);
    else
        omit_row(judge, check);
}

struct judgement binding_judge(struct arena *arena, struct binding *binding, const struct solution *solution)
{
    struct judge judge = {.arena = arena, .binding = binding, .solution = solution, .finding_indexes.arena = arena};
    LIST_EACH(struct machine_group, group, binding->groups) {
        judge.group = group;
        LIST_EACH(const struct catalog_rule, rule, binding->catalog->rules)
            judge_rule(&judge, rule);
        judge_unknowns(&judge);
        judge_backends(&judge);
    }

    judge_coverage(&judge);
    return judge.result;
}

bool binding_breaks(struct arena *arena, struct binding *binding, const struct solution *solution,
                    const struct catalog_rule *rule)
{
    struct judge judge = {.arena = arena, .binding = binding, .solution = solution, .finding_indexes.arena = arena};
    LIST_EACH(struct machine_group, group, binding->groups) {
        judge.group = group;
        judge_rule(&judge, rule);
    }

    LIST_EACH(const struct catalog_finding, found, judge.result.findings)
        if (found->rule == rule)
            return !demands_ignore(binding->demands, rule->reason.id);
    return false;
}

package_id binding_installed(const struct binding *binding, const struct solution *solution, const char *name)
{
    const package_id id = map_get(&binding->packages, name, strlen(name));
    return id != MAP_MISSING && solution_has(binding->problem, solution, id) ? id : NO_ID;
}

bool binding_has_package_for(const struct binding *binding, const struct solution *solution, enum backend backend)
{
    LIST_EACH(const struct catalog_entry, entry, binding->catalog->entries)
        if (entry->backend == backend && binding_installed(binding, solution, entry->name) != NO_ID)
            return true;
    return false;
}

bool binding_uses(const struct binding *binding, const struct solution *solution, enum backend backend)
{
    return binding->built_for[backend] || binding->demands->has_kernels[backend] ||
           binding_has_package_for(binding, solution, backend);
}

bool finding_is_about(const struct catalog_finding *found, const char *package, bool is_setting)
{
    if (strcmp(found->finding.id, "older-than-catalog") == 0)
        return strcmp(package, found->finding.not_judged) == 0;

    const struct catalog_rule *rule = found->rule;
    if (!rule || !rule->need.subject)
        return false;

    /* A rule about a GPU is a mere note where there is no such GPU. */
    if (rule->backend != BACKEND_COUNT && found->finding.level == FINDING_NOTE)
        return false;

    const char *subject = is_setting ? "cuda-jl-version" : package;
    return strcmp(package, rule->package) == 0 || strcmp(subject, subject_variable(rule->need.subject)) == 0;
}
