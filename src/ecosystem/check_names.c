/* Holds the names that the user wrote against the catalog and the registries. A name that matches nothing would
 * silently do nothing, so it is refused or listed as not judged. One that differs only in letter case is respelt. */
#include "gpucompat/ecosystem/ecosystem.h"
#include "gpucompat/machine/assume.h"
#include <string.h>
#include <strings.h>

struct name_checker {
    struct arena *arena;
    const struct contents *contents;
    const struct problem *problem;
    const struct catalog *catalog;
    omission_list *not_judged;
    struct error *err;
};

static const char *spelt(const struct name_checker *checker, const char *name)
{
    return contents_spelling(checker->contents, checker->problem, checker->catalog, name);
}

static bool is_language(const char *name)
{
    ECOSYSTEM_EACH(row)
        if ((*row)->language && strcmp((*row)->language->name, name) == 0)
            return true;
    return false;
}

/* Also gives the option the catalog's spelling, since people write rocSPARSE as often as rocsparse. */
static bool check_option(struct name_checker *checker, struct stated *option)
{
    struct arena *arena = checker->arena;
    const char *slash = strchr(option->text, '/'), *name = slash + 1;
    const char *package = spelt(checker, arena_strndup(arena, option->text, (size_t)(slash - option->text)));
    const struct catalog_entry *entry = catalog_find(checker->catalog, package);

    struct suggestion near = {.typo = name};
    string_list known = {0};
    for (uint32_t i = 0; entry && i < entry->options.count; i++) {
        const char *candidate = LIST_PUSH(arena, known) = entry->options.items[i].name;
        if (strcasecmp(candidate, name) == 0) {
            option->text = arena_printf(arena, "%s/%s", package, candidate);
            return true;
        }
        suggestion_offer(&near, candidate);
    }

    const char *hint = near.best || !known.count
                           ? suggestion_text(arena, &near)
                           : arena_printf(arena, "; it has %s", text_join(arena, known, ", ", " and "));
    return error_at(checker->err, option->place.file, option->place.line, "%s has no option %s%s", package, name, hint);
}

static bool check_target(struct arena *arena, const struct catalog *catalog, const struct build_target *target,
                         struct error *err)
{
    struct suggestion near = {.typo = target->stated.text};
    return target_is_known(arena, catalog, target, &near) ||
           error_at(err, target->stated.place.file, target->stated.place.line, "unknown target %s%s",
                    target->stated.text,
                    near.best ? suggestion_text(arena, &near) : "; write one such as sm_80, compute_80, gfx90a or pvc");
}

/* Assuming something that no rule looks at would pass for an answer. */
static bool check_assumption(struct arena *arena, const struct catalog *catalog, const struct installed *installed,
                             struct error *err)
{
    struct suggestion near = {.typo = installed->name};
    if (!is_assumed(installed->source) || is_language(installed->name))
        return true;

    LIST_EACH(const struct catalog_entry, entry, catalog->entries) {
        if (entry->is_component && strcasecmp(entry->name, installed->name) == 0)
            return true;
        if (entry->is_component)
            suggestion_offer(&near, entry->name);
    }
    for (enum backend backend = 0; backend < BACKEND_COUNT; backend++)
        suggestion_offer(&near, backend_names[backend].driver);
    return error_at(
        err, installed->source.file, 0, "the catalog has no driver, toolkit or compiler called %s%s", installed->name,
        near.best ? suggestion_text(arena, &near) : "; some that it has are nvidia, cuda-toolkit, rocm and gcc");
}

/* One catalog may serve projects of several ecosystems, so a name that this project lacks may be another's. */
static bool is_of_another_ecosystem(struct name_checker *checker, const struct catalog_rule *rule, const char *name)
{
    if (ecosystem_knowing(checker->arena, text_lower(checker->arena, name)))
        return true;

    ECOSYSTEM_EACH(row) {
        if (project_part(&checker->contents->project, *row) || !(*row)->may_have_name || !(*row)->may_have_name(name))
            continue;

        LIST_PUSH(checker->arena, *checker->not_judged) = (struct omission){
            .what = rule->reason.id,
            .why = arena_printf(checker->arena,
                                "The rule %s names %s, which no registry of this project has. It may be a %s.",
                                rule->reason.id, name, (*row)->traits->noun),
            .place = rule->place};
        return true;
    }
    return false;
}

static bool check_subject(struct name_checker *checker, const struct catalog_rule *rule, const char **subject)
{
    if (!*subject || catalog_is_subject(checker->catalog, *subject))
        return true;

    *subject = spelt(checker, *subject);
    if (catalog_is_subject(checker->catalog, *subject))
        return true;

    const struct requirement named = {.name = *subject, .place = rule->place};
    struct package_key key;
    return contents_identify(checker->contents, &named, &key, checker->err) ||
           is_of_another_ecosystem(checker, rule, *subject);
}

/* The words that could not be checked while the rule was read: a package's options, and architectures. */
static bool check_pattern(struct name_checker *checker, const struct catalog_rule *rule, const char *subject,
                          const struct pattern *pattern)
{
    struct arena *arena = checker->arena;
    struct error *err = checker->err;
    const bool options_are_known = checker->contents->project.own_registries.count > 0;

    LIST_EACH(const char *, word, pattern->words) {
        struct build_target target = {.stated.place = rule->place};
        if (subject_is_architecture(subject) && target_parse(arena, *word, &target) &&
            !check_target(arena, checker->catalog, &target, err))
            return false;
        if (strcmp(subject, "option") != 0)
            continue;

        if (!strchr(*word, '/'))
            return error_at(err, rule->place.file, rule->place.line, "write the option %s as PACKAGE/OPTION", *word);
        if (options_are_known && !check_option(checker, &(struct stated){*word, rule->place}))
            return false;
    }
    return true;
}

static bool check_rule(struct name_checker *checker, struct catalog_rule *rule)
{
    LIST_EACH(struct condition, condition, rule->conditions)
        if (!check_subject(checker, rule, &condition->subject) ||
            !check_pattern(checker, rule, condition->subject, &condition->pattern))
            return false;

    LIST_EACH(const struct need_row, row, rule->need.rows)
        if (!check_pattern(checker, rule, rule->need.subject, &row->pattern))
            return false;

    return check_subject(checker, rule, &rule->package) && check_subject(checker, rule, &rule->need.subject);
}

bool contents_check_names(struct arena *arena, struct contents *contents, const struct problem *problem,
                          struct catalog *catalog, machine_list machines, omission_list *not_judged, struct error *err)
{
    struct name_checker checker = {arena, contents, problem, catalog, not_judged, err};
    LIST_EACH(struct catalog_entry, entry, catalog->entries)
        if (!entry->built_in)
            entry->name = spelt(&checker, entry->name);

    LIST_EACH(struct stated, option, contents->demands.options)
        if (!check_option(&checker, option))
            return false;

    LIST_EACH(const struct build_target, target, contents->demands.targets)
        if (!check_target(arena, catalog, target, err))
            return false;

    LIST_EACH(const struct machine, machine, machines)
        LIST_EACH(const struct installed, installed, machine->installed)
            if (!check_assumption(arena, catalog, installed, err))
                return false;

    LIST_EACH(struct catalog_rule, rule, catalog->rules)
        if (!rule->built_in && !check_rule(&checker, rule))
            return false;

    LIST_EACH(struct requirement, requirement, contents->requirements)
        requirement->name = spelt(&checker, requirement->name);
    return true;
}
