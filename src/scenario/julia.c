/* Which Julia is solved for, and where its facts come from. */
#include "gpucompat/base/file.h"
#include "gpucompat/scenario/scenario.h"
#include "steps.h"
#include <string.h>

static bool starts_as(const char *text, const struct version *prefix)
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
        if (!strchr(*release, '-') && starts_as(*release, prefix))
            newest = *release;
    return newest;
}

bool julia_version_read(const char *version, const char *from, struct version *out, struct error *err)
{
    if (version_parse(version, out) && *out->suffix != '.')
        return true;
    return error_at(err, NULL, 0, "\"%s\" (%s) is not a Julia version such as 1.10 or 1.10.4", version, from);
}

bool scenario_use_julia(struct arena *arena, struct scenario *scenario, const char *version, const char *from,
                        struct error *err)
{
    struct version parsed;
    if (!julia_version_read(version, from, &parsed, err))
        return false;
    const bool installed = starts_as(scenario->install.version, &parsed);
    const char *known = parsed.given < 3 ? newest_known(arena, &parsed) : NULL;
    if (installed || known)
        version_parse(installed ? scenario->install.version : known, &parsed);
    const uint32_t *part = parsed.number.part;
    if (part[0] != 1 || part[1] < 6)
        return error_at(err, NULL, 0, "Julia %s (%s) is not supported: gpucompat knows the rules of 1.6 and later 1.x",
                        version, from);

    struct julia_target *julia = &scenario->julia;
    *julia = (struct julia_target){
        .version = arena_printf(arena, "%s%s", triple_text(arena, parsed.number), parsed.suffix),
        .number = parsed.number,
        .from = from,
        .prefix = installed ? scenario->install.prefix : NULL,
    };
    if (julia->prefix && !stdlibs_installed(arena, julia->prefix, julia->number, &julia->stdlibs, err))
        return false;
    if (!julia->stdlibs.count)
        julia->stdlibs = stdlibs_built_in(arena, julia->number, &julia->stdlibs_from);
    scenario->depots = depots_find(arena, scenario->environment, julia->number, scenario->install.prefix);
    return true;
}

/* The manifest's Julia, or NULL. A fault in the files is reported later, when they are read in full. */
static const char *manifest_julia(struct arena *arena, const struct scenario *scenario, const char **file)
{
    struct error ignored;
    struct manifest manifest;
    struct version version;
    if (!scenario->project_file)
        return NULL;
    const char *home = environment_nonempty(scenario->environment, "HOME");
    const char *root = workspace_root(arena, scenario->drafts, scenario->project_file, home);
    *file = manifest_file_for(arena, scenario->drafts, root, drafts_load_toml(arena, scenario->drafts, root, &ignored),
                              (struct triple){{0}});
    const bool read = manifest_load(arena, scenario->drafts, *file, &manifest, &ignored) && manifest.julia_version;
    return read && version_parse(manifest.julia_version, &version) ? manifest.julia_version : NULL;
}

bool scenario_choose_julia(struct arena *arena, struct scenario *scenario, const char *asked, struct error *err)
{
    if (!julia_install_find(arena, scenario->environment, &scenario->install))
        scenario->install = (struct julia_install){0};
    if (asked)
        return scenario_use_julia(arena, scenario, asked, "from --julia", err);
    LIST_EACH(const struct machine, machine, scenario->machines) {
        const struct installed julia = machine_installed(machine, "julia");
        if (machine->file && julia.versions.count)
            return scenario_use_julia(arena, scenario, julia.versions.items[0].version,
                                      arena_printf(arena, "from %s", machine->file), err);
    }
    const char *file = NULL;
    const char *locked = scenario->install.version && !scenario->install.follows_manifest
                             ? NULL
                             : manifest_julia(arena, scenario, &file);
    if (locked)
        return scenario_use_julia(arena, scenario, locked, arena_printf(arena, "from %s", file), err);
    if (scenario->install.version)
        return scenario_use_julia(arena, scenario, scenario->install.version, "installed", err);
    return scenario_use_julia(arena, scenario, "1", "the newest known; none is installed", err);
}
