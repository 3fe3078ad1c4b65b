/* Turns the catalog's bounds into facts.
 *
 * A fact relates two packages. A rule with conditions may relate more, so its conditions are first evaluated as far as
 * the machine decides them. What remains is an implication between two packages, or else a longer clause. */
#include "group.h"
#include <string.h>

/* "This variable is in one of these states." */
struct literal {
    struct variable *variable;
    const set_word *states;
    const char *text;
};

typedef LIST(struct literal) literal_list;

struct binder {
    struct binding *binding;
    struct arena *arena;
    struct map made; /* facts between shared packages, which every group would otherwise repeat */
};

/* One rule, applied to one machine group. */
struct application {
    const struct catalog_rule *rule;
    struct machine_group *group;
    struct variable *owner;
    literal_list open;    /* the conditions that depend on the solution */
    struct reason reason; /* the rule's, with what it hinges on here */
    bool is_local;        /* it hinges on a part of this group's machines */
};

/* "If `when` holds, so must `then`." */
struct implication {
    struct literal when, then;
};

typedef LIST(struct implication) implication_list;

/* The implications must all be between the same two variables. */
static void add_fact(struct binder *binder, const struct application *application, implication_list implications)
{
    struct binding *binding = binder->binding;
    if (!implications.count)
        return;

    struct variable *owner = implications.items[0].when.variable, *target = implications.items[0].then.variable;
    rule_writer_start(&binding->writer, owner->package.count, target->package.count);
    LIST_EACH(const struct implication, implication, implications)
        rule_writer_add(&binding->writer, implication->when.states, implication->then.states,
                        (struct bound){.text = implication->then.text});

    struct fact fact = {.kind = FACT_MACHINE,
                        .rule_count = implications.count,
                        .rules = rule_writer_finish(&binding->writer, binder->arena),
                        .reason = arena_copy(binder->arena, &application->reason, sizeof application->reason)};
    fact.owner = variable_join(binding, owner);
    fact.target = variable_join(binding, target);

    const fact_id id = binding->problem->facts.count;
    if (application->is_local)
        *map_slot(&binding->fact_groups, arena_copy(binder->arena, &id, sizeof id), sizeof id) =
            application->group->number;
    LIST_PUSH(binder->arena, binding->problem->facts) = fact;
}

static void add_implication(struct binder *binder, const struct application *application, struct literal when,
                            struct literal then)
{
    add_fact(binder, application, (implication_list){.items = &(struct implication){when, then}, .count = 1});
}

/* Requires that at least one of the literals holds. The clause is encoded with a selector variable: a helper package
 * that must be installed and has one version for each literal, where version i implies literal i. */
static void add_clause(struct binder *binder, const struct application *application, literal_list literals)
{
    struct part part = {
        .name = arena_printf(binder->arena, "rule %s", application->reason.id), .group = NO_ID, .is_rule = true};
    string_list numbers = {0}, choices = {0};
    for (uint32_t i = 0; i < literals.count; i++) {
        LIST_PUSH(binder->arena, numbers) = arena_printf(binder->arena, "%u", i + 1);
        LIST_PUSH(binder->arena, choices) = arena_printf(
            binder->arena, "(%u) %s \"%s\"", i + 1, literals.items[i].variable->package.name, literals.items[i].text);
    }
    part.detail = text_join(binder->arena, choices, ", ", " or ");

    struct variable selector = {.id = NO_ID,
                                .preferred = NO_ID,
                                .package = {.name = part.name, .origin = ORIGIN_MACHINE, .traits = &plain_traits}};
    selector.package.part = arena_copy(binder->arena, &part, sizeof part);
    package_set_versions(binder->arena, &selector.package, numbers, false);
    selector.package.words = set_words(literals.count);

    for (uint32_t i = 0; i < literals.count; i++) {
        set_word *selected = ARENA_NEW(binder->arena, set_word, selector.package.words);
        set_add(selected, i);
        add_implication(binder, application, (struct literal){&selector, selected, NULL}, literals.items[i]);
    }
}

/* Any other state, "not installed" included where nothing forces the variable to be there. */
static struct literal negated(struct binder *binder, struct literal literal)
{
    const struct package *package = &literal.variable->package;
    set_word *others = arena_copy(binder->arena, package->available, package->words * sizeof *others);
    set_subtract(others, literal.states, package->words);
    if (literal.variable->devices)
        set_remove(others, package->count);
    return (struct literal){literal.variable, others, arena_printf(binder->arena, "anything but %s", literal.text)};
}

static bool is_replaceable(const struct variable *variable)
{
    return variable->package.part && variable->package.part->replaceable;
}

/* Records that the rule applies because of a variable that no fact of it will name, so that the explanation can say so
 * and a fix can try another. */
static void hinge_on(struct binder *binder, struct application *application, struct variable *variable)
{
    const struct package *package = &variable->package;
    struct reason *reason = &application->reason;
    if (is_replaceable(variable))
        variable_join(binder->binding, variable);
    if (is_replaceable(variable) || package->origin == ORIGIN_LANGUAGE)
        LIST_PUSH(binder->arena, reason->hinges) = package_plain_name(package);

    if (package->part && package->part->holder) {
        reason->why = arena_printf(binder->arena, "%s That applies because %s has %s.", reason->why,
                                   package->part->holder, variable_text(binder->arena, variable, 0));
        application->is_local = true;
    }
}

/* Is the variable in one of these states whatever the solver does? */
static bool is_certain(const struct variable *variable, const set_word *states)
{
    for (uint32_t release = 0; release < variable->package.count; release++)
        if (!set_has(states, release))
            return false;
    return variable->package.count && (variable->always || variable->devices);
}

/* Returns false if the condition cannot hold. One that depends on the solution is added to the open ones. */
static bool evaluate_condition(struct binder *binder, struct application *application,
                               const struct condition *condition)
{
    if (strcmp(condition->subject, "cuda-jl-toolkit") == 0 && !condition->pattern.negated &&
        !pattern_matches(&condition->pattern, "local"))
        application->reason.setting = CUDA_JL_TOOLKIT_SETTING;

    if (subject_is_word(condition->subject))
        return word_holds(binder->binding, application->group, condition);

    const view_list views =
        subject_views(binder->binding, application->group, application->rule->backend, condition->subject);
    LIST_EACH(const struct view, view, views) {
        const set_word *states = view_select(binder->arena, *view, &condition->pattern, false);
        if (set_is_empty(states, view->variable->package.words))
            continue;

        if (is_certain(view->variable, states))
            hinge_on(binder, application, view->variable);
        else
            LIST_PUSH(binder->arena, application->open) =
                (struct literal){view->variable, states, condition->pattern.text};
        return true;
    }
    return false;
}

static const char *bound_text(struct binder *binder, const struct catalog_rule *rule, const struct pattern *pattern)
{
    const char *subject = rule->need.subject;
    if (strcmp(pattern->text, "*") == 0)
        return "";
    if (strcmp(subject, "cuda-api") == 0)
        return arena_printf(binder->arena, "CUDA %s", pattern->text);
    if (pattern->is_range && (strcmp(subject, "cc") == 0 || strcmp(subject, "target") == 0))
        return arena_printf(binder->arena, "compute capability %s", pattern->text);
    return pattern->text;
}

/* A rule on a GPU or toolkit that is not there binds only if the project asks for that back end. */
static bool binds_target(const struct binding *binding, const struct catalog_rule *rule, const struct variable *target)
{
    if (target->devices)
        return target->package.count > 0;
    if (rule->backend == BACKEND_COUNT || binding->built_for[rule->backend])
        return true;
    return target->package.count && !variable_is_guessed(binding, target);
}

/* The rows of the rule's need that can fail. Each release of the owner goes by the first row that has it. */
static implication_list rows_that_can_fail(struct binder *binder, const struct application *application,
                                           struct view view)
{
    const struct catalog_rule *rule = application->rule;
    const struct package *owner = &application->owner->package;
    set_word *left = package_select(binder->arena, owner, rule->versions);
    implication_list rows = {0};

    LIST_EACH(const struct need_row, row, rule->need.rows) {
        set_word *versions = package_select(binder->arena, owner, row->versions);
        set_word *states = view_select(binder->arena, view, &row->pattern, true);
        if (application->reason.is_soft && !view.variable->package.part)
            set_add(states, view.variable->package.count);

        set_intersect(versions, left, owner->words);
        set_subtract(left, versions, owner->words);
        if (view.variable == application->owner)
            set_subtract(versions, states, owner->words);

        /* A toolkit must be brought in even where it fits, for its own rules to apply. */
        const bool brings_in = is_replaceable(view.variable) && !view.values;
        const bool met = view.variable->always && is_certain(view.variable, states) && !brings_in;
        if (!met && !set_is_empty(versions, owner->words))
            LIST_PUSH(binder->arena, rows) =
                (struct implication){.when = {application->owner, versions, row->versions_text},
                                     .then = {view.variable, states, bound_text(binder, rule, &row->pattern)}};
    }
    return rows;
}

static bool cannot_hold(struct literal literal)
{
    return set_is_empty(literal.states, literal.variable->package.words);
}

/* A unit clause holds whatever else is chosen, so it becomes a requirement of the project. */
static void add_unit_clause(struct binder *binder, const struct application *application, struct literal need)
{
    static const set_word always = 1;
    struct problem *problem = binder->binding->problem;
    struct variable root = {.id = ROOT_PACKAGE, .package = *problem_package(problem, ROOT_PACKAGE)};
    add_implication(binder, application, (struct literal){&root, &always, NULL}, need);
    problem->facts.items[problem->facts.count - 1].place =
        application->rule->built_in ? (struct place){.file = "the catalog"} : application->rule->place;
}

/* Adds the clause "an open condition fails, or the need is met, or the owner is not at one of the row's versions". If
 * only one or two of its literals are undecided, it becomes a plain bound, which reads better in an explanation. */
static void add_conditional(struct binder *binder, struct application application, struct implication row)
{
    const bool is_own = row.then.variable == application.owner;
    const bool is_settled = !is_own && row.then.variable->always && cannot_hold(row.then);

    if (application.open.count == 1 && (is_own || is_settled) &&
        application.open.items[0].variable != application.owner) {
        if (is_settled)
            hinge_on(binder, &application, row.then.variable);
        add_implication(binder, &application, application.open.items[0], negated(binder, row.when));
        return;
    }

    if (is_own && !application.open.count) {
        add_unit_clause(binder, &application,
                        (struct literal){application.owner, negated(binder, row.when).states, row.then.text});
        return;
    }

    literal_list clause = {0};
    LIST_EACH(const struct literal, literal, application.open)
        LIST_PUSH(binder->arena, clause) = negated(binder, *literal);
    if (!is_own)
        LIST_PUSH(binder->arena, clause) = row.then;
    LIST_PUSH(binder->arena, clause) = negated(binder, row.when);
    add_clause(binder, &application, clause);
}

/* The releases from before the catalog's rules; NULL if there are none, or if the project asks for one of them. */
static set_word *uncovered_releases(struct binder *binder, const struct variable *owner, const char *since)
{
    const struct problem *problem = binder->binding->problem;
    const struct package *package = &owner->package;

    set_word *older = ARENA_NEW(binder->arena, set_word, package->words);
    uint32_t first = 0;
    while (first < package->count && version_is_older(package_version(package, first), since))
        set_add(older, first++);
    if (!first || package->locked < first)
        return NULL;

    LIST_EACH(const struct fact, fact, problem->facts)
        if (fact->owner == ROOT_PACKAGE && fact->target == owner->id && fact->rule_count &&
            set_next(fact_allowed_set(binder->arena, problem, fact, 0), package->words, first) >= package->count)
            return NULL;
    return older;
}

/* Where a machine is too old even for the oldest release that the rules cover, the solver would fall back to a still
 * older one, merely because that has no rule. So those releases get the need of the first row. */
static void extend_to_older_releases(struct binder *binder, struct application application, implication_list rows)
{
    const struct package *package = &application.owner->package;
    const struct catalog_entry *entry = catalog_find(binder->binding->catalog, package->name);
    if (!entry || !entry->since || !application.rule->is_bound || !rows.count || !cannot_hold(rows.items[0].then) ||
        demands_ignore(binder->binding->demands, "older-than-catalog"))
        return;

    set_word *older = uncovered_releases(binder, application.owner, entry->since);
    if (!older || !set_has(rows.items[0].when.states, set_previous(older, package->count) + 1))
        return;

    set_subtract(older, rows.items[0].when.states, package->words);
    if (set_is_empty(older, package->words))
        return;

    application.reason.id = "older-than-catalog";
    application.reason.why =
        arena_printf(binder->arena, "The catalog starts at %s %s, and takes older releases to need what that one does.",
                     entry->name, entry->since);
    application.reason.workaround = "To try an older release anyway, ask for it by its version.";
    add_implication(binder, &application, (struct literal){application.owner, older, NULL}, rows.items[0].then);
}

static void apply_to(struct binder *binder, const struct application *application, struct view view)
{
    const implication_list rows = rows_that_can_fail(binder, application, view);
    if (application->open.count || view.variable == application->owner) {
        LIST_EACH(const struct implication, row, rows)
            add_conditional(binder, *application, *row);
    } else {
        add_fact(binder, application, rows);
        extend_to_older_releases(binder, *application, rows);
    }
}

static bool is_repeat(struct binder *binder, const struct application *application, struct view view)
{
    const literal_list open = application->open;
    const void *key[] = {application->rule, application->owner, view.variable,
                         open.count ? open.items[0].variable : NULL};
    if (open.count > 1 || application->is_local)
        return false;

    uint32_t *seen = map_slot(&binder->made, arena_copy(binder->arena, key, sizeof key), sizeof key);
    const bool repeat = *seen != MAP_MISSING;
    *seen = 1;
    return repeat;
}

/* Does the solver choose its version? Otherwise an installer or a machine has done so already. */
static bool is_free_choice(const struct binding *binding, const struct variable *variable)
{
    return variable && package_is_unmanaged(&variable->package) && !variable_is_guessed(binding, variable);
}

/* A rule that is no bound is still a soft constraint where the solver has the choice: between two packages that it
 * chooses, or between a driver or GPU and a package that the project does not name. A default is a hard constraint for
 * `check`, which judges what gets installed unasked. Marks the reason so, and returns whether the rule binds. */
static bool bind_softly(struct binding *binding, struct application *application)
{
    const struct catalog_rule *rule = application->rule;
    if (!rule->need.subject || !is_free_choice(binding, application->owner))
        return false;

    if (subject_title(rule->need.subject)) {
        application->reason.is_soft = true;
        return !application->owner->package.direct;
    }

    const struct variable *target = variable_named(binding, application->group, rule->need.subject);
    if (!is_free_choice(binding, target) || target == application->owner ||
        (rule->is_default && target->package.direct))
        return false;

    application->reason.is_default = rule->is_default;
    application->reason.is_soft = !(rule->is_default && binding->demands->defaults_only);
    return true;
}

/* Returns false if the rule's package has not joined the problem yet, so that it must be tried again. */
static bool apply(struct binder *binder, struct machine_group *group, const struct catalog_rule *rule)
{
    struct binding *binding = binder->binding;
    if (!group_binds(binding, group, rule->backend) || demands_ignore(binding->demands, rule->reason.id))
        return true;

    struct application application = {
        .rule = rule, .group = group, .owner = rule_owner(binding, group, rule), .reason = rule->reason};
    application.reason.is_shipping = rule->unless_installed;
    if (!application.owner)
        return true;
    if (!rule->is_bound && !bind_softly(binding, &application))
        return true;
    if (application.owner->id == NO_ID)
        return false;

    LIST_EACH(const struct condition, condition, rule->conditions)
        if (!evaluate_condition(binder, &application, condition))
            return true;

    const view_list targets = subject_views(binding, group, rule->backend, rule->need.subject);
    LIST_EACH(const struct view, view, targets)
        if (binds_target(binding, rule, view->variable) && !is_repeat(binder, &application, *view))
            apply_to(binder, &application, *view);
    return true;
}

/* Runs to a fixed point: one rule may bring into the problem the package that another is about. */
static void apply_rules(struct binder *binder, struct machine_group *group)
{
    const struct catalog *catalog = binder->binding->catalog;
    const struct problem *problem = binder->binding->problem;
    bool *done = ARENA_NEW(binder->arena, bool, catalog->rules.count);

    uint32_t packages_before = 0;
    while (packages_before != problem->packages.count) {
        packages_before = problem->packages.count;
        for (uint32_t i = 0; i < catalog->rules.count; i++)
            if (!done[i])
                done[i] = apply(binder, group, &catalog->rules.items[i]);
    }
}

void binding_apply_rules(struct binding *binding)
{
    struct binder binder = {.binding = binding, .arena = binding->arena, .made.arena = binding->arena};
    LIST_EACH(struct machine_group, group, binding->groups)
        apply_rules(&binder, group);
}
