/* Holds the names that the user wrote against the catalog and the registries. A name that matches nothing would
 * silently do nothing, so it is refused or listed as not judged. One that differs only in letter case is respelt. */
#include "gpucompat/machine/assume.h"
#include "steps.h"
#include <ctype.h>
#include <string.h>
#include <strings.h>

const char *model_spelling(const struct model *model, const char *name)
{
    if (problem_find(model->problem, name) != NO_ID)
        return name;

    const char *spelling = julia_spelling(&model->inputs, name);
    if (problem_find(model->problem, spelling) != NO_ID)
        return spelling;

    LIST_EACH(const struct package, package, model->problem->packages)
        if (package_is_native(package) && strcasecmp(package->name, name) == 0)
            return package->name;
    LIST_EACH(const struct catalog_entry, entry, model->catalog.entries)
        if (strcasecmp(entry->name, name) == 0)
            return entry->name;
    return strcasecmp(name, "julia") == 0 ? "julia" : spelling;
}

/* Also gives the option the catalog's spelling, since people write rocSPARSE as often as rocsparse. */
static bool check_option(struct arena *arena, const struct model *model, struct stated *option, struct error *err)
{
    const char *slash = strchr(option->text, '/'), *name = slash + 1;
    const char *package = model_spelling(model, arena_strndup(arena, option->text, (size_t)(slash - option->text)));
    const struct catalog_entry *entry = catalog_find(&model->catalog, package);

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
    return error_at(err, option->place.file, option->place.line, "%s has no option %s%s", package, name, hint);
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
    if (!is_assumed(installed->source) || strcmp(installed->name, "julia") == 0)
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

static bool check_subject(struct arena *arena, struct model *model, const struct catalog_rule *rule,
                          const char **subject, struct error *err)
{
    if (!*subject || catalog_is_subject(&model->catalog, *subject))
        return true;

    struct uuid uuid;
    *subject = model_spelling(model, *subject);
    if (catalog_is_subject(&model->catalog, *subject) ||
        julia_identify(&model->inputs, &(struct wish){.name = *subject, .place = rule->place}, &uuid, err))
        return true;

    /* One catalog may serve both Julia and native projects. */
    if (native_is_known(arena, text_lower(arena, *subject)))
        return true;
    if (model->inputs.julia || !isupper((unsigned char)**subject))
        return false;

    LIST_PUSH(arena, model->not_judged) = (struct omission){
        .what = rule->reason.id,
        .why = arena_printf(arena,
                            "The rule %s names %s, which no registry of this project has. It may be a Julia package.",
                            rule->reason.id, *subject),
        .place = rule->place};
    return true;
}

/* The words that could not be checked while the rule was read: a package's options, and architectures. */
static bool check_pattern(struct arena *arena, const struct model *model, const struct catalog_rule *rule,
                          const char *subject, const struct pattern *pattern, struct error *err)
{
    LIST_EACH(const char *, word, pattern->words) {
        struct build_target target = {.stated.place = rule->place};
        if (subject_is_architecture(subject) && target_parse(arena, *word, &target) &&
            !check_target(arena, &model->catalog, &target, err))
            return false;
        if (strcmp(subject, "option") != 0)
            continue;

        if (!strchr(*word, '/'))
            return error_at(err, rule->place.file, rule->place.line, "write the option %s as PACKAGE/OPTION", *word);
        if (model->inputs.load_native && !check_option(arena, model, &(struct stated){*word, rule->place}, err))
            return false;
    }
    return true;
}

static bool check_rule(struct arena *arena, struct model *model, struct catalog_rule *rule, struct error *err)
{
    LIST_EACH(struct condition, condition, rule->conditions)
        if (!check_subject(arena, model, rule, &condition->subject, err) ||
            !check_pattern(arena, model, rule, condition->subject, &condition->pattern, err))
            return false;

    LIST_EACH(const struct need_row, row, rule->need.rows)
        if (!check_pattern(arena, model, rule, rule->need.subject, &row->pattern, err))
            return false;

    return check_subject(arena, model, rule, &rule->package, err) &&
           check_subject(arena, model, rule, &rule->need.subject, err);
}

bool names_check_additions(struct arena *arena, const struct scenario *scenario, const struct model *model,
                           struct error *err)
{
    LIST_EACH(const struct wish, wish, scenario->wishes) {
        const char *native = text_lower(arena, wish->name);
        struct uuid uuid;
        if (native_is_known(arena, native) && !julia_identify(&model->inputs, wish, &uuid, err))
            return error_at(err, wish->place.file, wish->place.line, "%s; for the C++ package, write %s", err->message,
                            native);
    }
    return true;
}

bool names_check(struct arena *arena, const struct scenario *scenario, struct model *model, struct error *err)
{
    LIST_EACH(struct catalog_entry, entry, model->catalog.entries)
        if (!entry->built_in)
            entry->name = model_spelling(model, entry->name);

    LIST_EACH(struct stated, option, model->native.demands.options)
        if (!check_option(arena, model, option, err))
            return false;

    LIST_EACH(const struct build_target, target, model->native.demands.targets)
        if (!check_target(arena, &model->catalog, target, err))
            return false;

    LIST_EACH(const struct machine, machine, scenario->machines)
        LIST_EACH(const struct installed, installed, machine->installed)
            if (!check_assumption(arena, &model->catalog, installed, err))
                return false;

    LIST_EACH(struct catalog_rule, rule, model->catalog.rules)
        if (!rule->built_in && !check_rule(arena, model, rule, err))
            return false;

    LIST_EACH(struct wish, wish, model->inputs.wishes)
        wish->name = model_spelling(model, wish->name);
    return true;
}
