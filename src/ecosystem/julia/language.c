/* Which Julia is solved for, and which others are worth trying. */
#include "gpucompat/base/file.h"
#include "hooks.h"
#include <string.h>

#define FROM_OPTION "from --julia"

static bool version_has_prefix(const char *text, const struct version *prefix)
{
    struct version version;
    struct range range = {prefix->number, triple_last(prefix->number, prefix->given)};
    return text && version_parse(text, &version) &&
           ranges_admit((range_list){.items = &range, .count = 1}, version.number);
}

/* The newest known release that starts with `prefix`, or NULL. */
static const char *newest_known(struct arena *arena, const struct version *prefix)
{
    const string_list releases = julia_latest_releases(arena);
    const char *newest = NULL;
    LIST_EACH(const char *, release, releases)
        if (!strchr(*release, '-') && version_has_prefix(*release, prefix))
            newest = *release;
    return newest;
}

static bool read_version(const char *version, const char *from, struct version *out, struct error *err)
{
    if (version_parse(version, out) && *out->suffix != '.')
        return true;
    return error_at(err, NULL, 0, "\"%s\" (%s) is not a Julia version such as 1.10 or 1.10.4", version, from);
}

static bool check_version(const char *version, struct error *err)
{
    struct version parsed;
    return read_version(version, FROM_OPTION, &parsed, err);
}

/* A short version means the installed Julia if that fits, else the newest known that does. */
static bool switch_to(struct arena *arena, struct project *project, struct julia_install install, const char *version,
                      const char *from, struct error *err)
{
    struct version parsed;
    if (!read_version(version, from, &parsed, err))
        return false;

    const bool installed = version_has_prefix(install.version, &parsed);
    const char *known = parsed.given < 3 ? newest_known(arena, &parsed) : NULL;
    if (installed)
        version_parse(install.version, &parsed);
    else if (known)
        version_parse(known, &parsed);
    if (parsed.number.part[0] != 1 || parsed.number.part[1] < 6)
        return error_at(err, NULL, 0, "Julia %s (%s) is not supported: gpucompat knows the rules of 1.6 and later 1.x",
                        version, from);

    struct julia_target *julia = ARENA_NEW(arena, struct julia_target, 1);
    *julia = (struct julia_target){
        .version = arena_printf(arena, "%s%s", triple_text(arena, parsed.number), parsed.suffix),
        .number = parsed.number,
        .prefix = installed ? install.prefix : NULL,
        .depots = depots_find(arena, project->environment, parsed.number, install.prefix),
        .install = install,
    };
    project_set_state(project, &julia_ecosystem, julia);
    project->language = (struct language){.name = "julia", .title = "Julia", .version = julia->version, .from = from};

    if (julia->prefix && !stdlibs_installed(arena, julia->prefix, julia->number, &julia->stdlibs, err))
        return false;
    julia->stdlibs_are_installed = julia->stdlibs.count > 0;
    if (!julia->stdlibs_are_installed)
        julia->stdlibs = stdlibs_built_in(arena, julia->number, &project->language.libraries_from);
    return true;
}

static bool use(struct arena *arena, struct project *project, const char *version, const char *from, struct error *err)
{
    return switch_to(arena, project, julia_target_of(project)->install, version, from, err);
}

/* The manifest's Julia, or NULL. A fault in the files is reported later, when they are read in full. */
static const char *manifest_julia(struct arena *arena, const struct project *project, const char **file)
{
    const char *project_file = project_part(project, &julia_ecosystem)->file;
    if (!project_file)
        return NULL;

    struct error ignored;
    const char *home = environment_nonempty(project->environment, "HOME");
    const char *root = workspace_root(arena, project->drafts, project_file, home);
    const struct node *document = drafts_load_toml(arena, project->drafts, root, &ignored);
    *file = manifest_file_for(arena, project->drafts, root, document, (struct triple){{0}});

    struct manifest manifest;
    struct version version;
    if (!manifest_load(arena, project->drafts, *file, &manifest, &ignored) || !manifest.julia_version)
        return NULL;
    return version_parse(manifest.julia_version, &version) ? manifest.julia_version : NULL;
}

/* In this order: the one that is asked for, a profile's, the installed one, the manifest's, the newest. */
static bool choose(struct arena *arena, struct project *project, machine_list machines, const char *asked,
                   struct error *err)
{
    struct julia_install install;
    if (!julia_install_find(arena, project->environment, &install))
        install = (struct julia_install){0};
    if (asked)
        return switch_to(arena, project, install, asked, FROM_OPTION, err);

    LIST_EACH(const struct machine, machine, machines) {
        const struct installed julia = machine_installed(machine, "julia");
        if (!machine->file || !julia.versions.count)
            continue;

        const char *from = arena_printf(arena, "from %s", machine->file);
        if (!switch_to(arena, project, install, julia.versions.items[0].version, from, err))
            return false;
        project->language.is_from_profile = true;
        return true;
    }

    const char *file = NULL;
    const char *locked = install.version && !install.follows_manifest ? NULL : manifest_julia(arena, project, &file);
    if (locked)
        return switch_to(arena, project, install, locked, arena_printf(arena, "from %s", file), err);
    if (install.version)
        return switch_to(arena, project, install, install.version, "installed", err);
    return switch_to(arena, project, install, "1", "the newest known; none is installed", err);
}

/* The project's `julia` entry under [compat]. Empty if it has none. */
static range_list allowed_by_project(const struct julia_inputs *inputs)
{
    const struct julia_environment *environment = inputs->environment;
    return environment->projects.count ? environment->projects.items[0].julia.ranges : (range_list){0};
}

/* The last release of each minor version and, where the project's own bound starts at a later patch of this one, that
 * patch. */
static string_list versions(struct arena *arena, const struct contents *contents)
{
    const struct triple now = julia_inputs_of(contents)->julia->number;
    const range_list allowed = allowed_by_project(julia_inputs_of(contents));
    const string_list latest = julia_latest_releases(arena);
    string_list known = {0};

    LIST_EACH(const char *, release, latest) {
        struct version last;
        version_parse(*release, &last);
        const bool in_series = now.part[1] == last.number.part[1];

        LIST_EACH(const struct range, range, allowed)
            if (in_series && triple_compare(now, range->low) < 0 && triple_compare(range->low, last.number) < 0)
                LIST_PUSH(arena, known) = triple_text(arena, range->low);
        LIST_PUSH(arena, known) = triple_text(arena, last.number);
    }
    return known;
}

static const char *oldest_allowed(struct arena *arena, const struct contents *contents)
{
    const struct julia_inputs *inputs = julia_inputs_of(contents);
    const string_list latest = julia_latest_releases(arena);
    LIST_EACH(const char *, release, latest) {
        struct version version;
        version_parse(*release, &version);
        if (version.number.part[1] >= inputs->julia->number.part[1])
            return NULL;
        if (ranges_admit(allowed_by_project(inputs), version.number))
            return *release;
    }
    return NULL;
}

static uint32_t count_ignored_bounds(const struct contents *contents)
{
    uint32_t count = 0;
    LIST_EACH(const struct finding, finding, contents->findings)
        if (strcmp(finding->id, "julia-compat") == 0 || strcmp(finding->id, "stdlib-compat") == 0)
            count++;
    return count;
}

/* Does the Julia of `other` ignore a part of the project that this one obeys? Each Julia reads the files by its own
 * rules: 1.10 knows no [sources], and only warns of an unmet `julia` bound. */
static bool obeys_less(const struct contents *contents, const struct contents *other)
{
    const struct julia_environment *here = julia_inputs_of(contents)->environment;
    const struct julia_environment *there = julia_inputs_of(other)->environment;
    return there->checkouts.count < here->checkouts.count || there->projects.count < here->projects.count ||
           count_ignored_bounds(other) > count_ignored_bounds(contents);
}

const struct language_hooks julia_language = {
    .name = "julia",
    .check_version = check_version,
    .choose = choose,
    .use = use,
    .versions = versions,
    .oldest_allowed = oldest_allowed,
    .obeys_less = obeys_less,
};
