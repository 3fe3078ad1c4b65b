/* The versions that a fix tries for something that the solver may not choose: Julia, a part of the machine, a checkout.
 */
#include "gpucompat/base/text.h"
#include "gpucompat/machine/assume.h"
#include "steps.h"
#include <string.h>

enum {
    SERIES_LIMIT = 4,   /* of a checkout's registered release series */
    INSTALLED_LIMIT = 4 /* of the versions that machines have besides their default */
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

/* Those above `now` upwards, then those below it downwards. `versions` are oldest first. */
static void add_nearest_first(struct arena *arena, string_list *out, string_list versions, const char *now)
{
    LIST_EACH(const char *, version, versions)
        if (now && version_is_older(now, *version))
            LIST_PUSH(arena, *out) = *version;
    for (uint32_t i = versions.count; i--;)
        if (!now || version_is_older(versions.items[i], now))
            LIST_PUSH(arena, *out) = versions.items[i];
}

/* The last release of each minor version and, where the project's own bound starts at a later patch of this one, that
 * patch. */
static string_list other_julias(struct arena *arena, const struct scenario *scenario, const struct model *model)
{
    const struct triple now = scenario->julia.number;
    const struct julia_project *project = model->environment.projects.items;
    const string_list latest = julia_latest_releases(arena);
    string_list known = {0};

    LIST_EACH(const char *, release, latest) {
        struct version last;
        version_parse(*release, &last);
        for (uint32_t i = 0; project && i < project->julia.ranges.count; i++) {
            const struct triple start = project->julia.ranges.items[i].low;
            const bool in_series = now.part[1] == last.number.part[1];
            if (in_series && triple_compare(now, start) < 0 && triple_compare(start, last.number) < 0)
                LIST_PUSH(arena, known) = triple_text(arena, start);
        }
        LIST_PUSH(arena, known) = triple_text(arena, last.number);
    }

    string_list others = {0};
    add_nearest_first(arena, &others, known, scenario->julia.version);
    return others;
}

/* The version that the project names outright, as in `cuda-toolkit: 12.3`; NULL if it gives a range or nothing. */
static const char *version_required(const struct model *model, const char *name)
{
    struct version version;
    LIST_EACH(const struct wish, wish, model->inputs.wishes)
        if (strcmp(wish->name, name) == 0 && wish->bound && version_parse(wish->bound, &version) && !*version.suffix)
            return wish->bound;
    return NULL;
}

/* What is installed besides the default, then what the catalog knows, then what the project names. */
static string_list other_parts(struct arena *arena, const struct scenario *scenario, const struct model *model,
                               const struct package *package)
{
    const struct catalog_entry *entry = catalog_find(&model->catalog, package->part->name);
    const char *now = package->count ? package_version(package, package_newest(package)) : NULL;
    string_list others = {0}, known = entry ? entry->tries : (string_list){0};
    LIST_EACH(const struct machine, machine, scenario->machines) {
        const string_list own = versions_on(arena, machine, package->part->name);
        LIST_EACH(const char *, version, own)
            if (entry && package_find_release(package, *version) == NO_ID && !text_listed(others, *version) &&
                others.count < INSTALLED_LIMIT)
                LIST_PUSH(arena, others) = *version;
    }
    NODE_EACH(branch, model->catalog.nvidia_drivers)
        if (strcmp(package->part->name, "nvidia-driver") == 0)
            LIST_PUSH(arena, known) = branch->key;
    add_nearest_first(arena, &others, known, now);
    const char *required = version_required(model, package->part->name);
    if (required && !text_listed(others, required))
        LIST_PUSH(arena, others) = required;
    return others;
}

/* The next patch in each of the last few registered series. A checkout must not pass for a release that exists. */
static string_list unregistered_versions(struct arena *arena, struct index *index, const struct package *checkout)
{
    const uint32_t entry = index_find(index, checkout->uuid);
    string_list versions = {0};
    struct index_package package;
    struct error ignored;
    if (!index_is_registered(index, entry) || index_read(index, entry, &package, &ignored) != INDEX_OK)
        return versions;

    for (uint32_t i = package.count; i-- && versions.count < SERIES_LIMIT;) {
        struct triple next = package.releases[i].number;
        next.part[2]++;
        const bool ends_series = i + 1 == package.count ||
                                 (!triple_same_series(package.releases[i].number, package.releases[i + 1].number) &&
                                  triple_compare(next, package.releases[i + 1].number) < 0);
        if (ends_series)
            LIST_PUSH(arena, versions) = triple_text(arena, next);
    }
    return versions;
}

static string_list toolkits_newest_first(struct arena *arena, const struct model *model)
{
    const struct catalog_entry *entry = catalog_find(&model->catalog, backend_names[BACKEND_CUDA].toolkit);
    string_list versions = {0};
    if (entry)
        add_nearest_first(arena, &versions, entry->tries, NULL);
    return versions;
}

string_list candidates_find(struct arena *arena, const struct scenario *scenario, const struct model *model,
                            enum change_kind kind, const struct package *package)
{
    if (kind == CHANGE_JULIA)
        return other_julias(arena, scenario, model);
    if (kind == CHANGE_SETTING)
        return toolkits_newest_first(arena, model);
    if (kind == CHANGE_MACHINE)
        return other_parts(arena, scenario, model, package);
    return unregistered_versions(arena, scenario->index, package);
}
