/* The versions that a fix tries for what the solver may not choose: the language, a part of the machine, a checkout. */
#include "gpucompat/ecosystem/ecosystem.h"
#include "gpucompat/machine/assume.h"
#include "gpucompat/model/numbered.h"
#include "trial.h"
#include <string.h>

/* So many of the versions that machines have besides their default are tried. */
enum {
    INSTALLED_LIMIT = 4
};

string_list versions_on(struct arena *arena, const struct machine *machine, const char *name)
{
    string_list versions = {0};
    for (enum backend backend = 0; backend < BACKEND_COUNT; backend++)
        if (strcmp(assumed_name(name), backend_names[backend].driver) == 0 && machine->drivers[backend].version)
            LIST_PUSH(arena, versions) = machine->drivers[backend].version;
    if (machine->nvcc_host.name && strcmp(machine->nvcc_host.name, name) == 0)
        LIST_PUSH(arena, versions) = machine->nvcc_host.version;
    const struct installed installed = machine_installed(machine, name);
    LIST_EACH(const struct installed_version, entry, installed.versions)
        LIST_PUSH(arena, versions) = entry->version;
    return versions;
}

/* Those above `now` upwards, then those below it downwards. `versions` are oldest first, and `now` may be NULL. */
static void add_nearest_first(struct arena *arena, string_list *out, const struct version_scheme *scheme,
                              string_list versions, const char *now)
{
    LIST_EACH(const char *, version, versions)
        if (now && scheme->compare(now, *version) < 0)
            LIST_PUSH(arena, *out) = *version;

    for (uint32_t end = versions.count; end > 0; end--)
        if (!now || scheme->compare(versions.items[end - 1], now) < 0)
            LIST_PUSH(arena, *out) = versions.items[end - 1];
}

static string_list other_languages(struct arena *arena, const struct model *model, const struct package *language)
{
    const struct project *project = &model->scenario.project;
    const string_list known = project_language_hooks(project)->versions(arena, &model->contents);

    string_list others = {0};
    add_nearest_first(arena, &others, package_scheme(language), known, project->language.version);
    return others;
}

/* The version that the project names outright, as in `cuda-toolkit: 12.3`; NULL if it gives a range or nothing. */
static const char *version_required(const struct model *model, const char *name)
{
    LIST_EACH(const struct requirement, requirement, model->contents.requirements)
        if (strcmp(requirement->name, name) == 0 && bound_is_one_version(requirement->bound))
            return requirement->bound.text;
    return NULL;
}

/* What is installed besides the default, then what the catalog knows, then what the project names. */
static string_list other_parts(struct arena *arena, const struct model *model, const struct package *package)
{
    const struct catalog_entry *entry = catalog_find(&model->catalog, package->part->name);
    const char *now = package->count ? package_version(package, package_newest(package)) : NULL;
    string_list others = {0}, known = entry ? entry->tries : (string_list){0};
    LIST_EACH(const struct machine, machine, model->scenario.machines) {
        const string_list own = versions_on(arena, machine, package->part->name);
        LIST_EACH(const char *, version, own)
            if (entry && package_find_release(package, *version) == NO_ID && !text_listed(others, *version) &&
                others.count < INSTALLED_LIMIT)
                LIST_PUSH(arena, others) = *version;
    }
    NODE_EACH(branch, model->catalog.nvidia_drivers)
        if (strcmp(package->part->name, "nvidia-driver") == 0)
            LIST_PUSH(arena, known) = branch->key;
    add_nearest_first(arena, &others, package_scheme(package), known, now);
    const char *required = version_required(model, package->part->name);
    if (required && !text_listed(others, required))
        LIST_PUSH(arena, others) = required;
    return others;
}

static string_list toolkits_newest_first(struct arena *arena, const struct model *model)
{
    const struct catalog_entry *entry = catalog_find(&model->catalog, backend_names[BACKEND_CUDA].toolkit);
    string_list versions = {0};
    if (entry)
        add_nearest_first(arena, &versions, plain_traits.scheme, entry->tries, NULL);
    return versions;
}

string_list candidates_find(struct arena *arena, const struct model *model, enum change_kind kind,
                            const struct package *package)
{
    if (kind == CHANGE_LANGUAGE)
        return other_languages(arena, model, package);
    if (kind == CHANGE_SETTING)
        return toolkits_newest_first(arena, model);
    if (kind == CHANGE_MACHINE)
        return other_parts(arena, model, package);

    const struct subproject *part = project_part_of(&model->scenario.project, package->traits);
    if (!part || !part->ecosystem->checkout_versions)
        return (string_list){0};
    return part->ecosystem->checkout_versions(arena, &model->contents, package);
}
