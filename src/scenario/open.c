/* From a request to a scenario: the project's file, and the order in which the rest is chosen. */
#include "gpucompat/base/file.h"
#include "gpucompat/base/text.h"
#include "gpucompat/evidence/scan.h"
#include "gpucompat/machine/assume.h"
#include "gpucompat/scenario/scenario.h"
#include "steps.h"
#include <string.h>

static bool look_in(struct arena *arena, struct scenario *scenario, const char *folder)
{
    const char *native = path_join(arena, folder, NATIVE_FILE);
    scenario->project_file = project_file_in(arena, scenario->drafts, folder);
    scenario->native_file = file_exists(native) ? native : NULL;
    return scenario->project_file || scenario->native_file;
}

/* Climbs from the working directory and stops after the home directory, like `julia --project=@.`. */
static void find_nearest(struct arena *arena, struct scenario *scenario)
{
    const char *home = environment_nonempty(scenario->environment, "HOME");
    const char *top = home ? path_real(arena, home) : NULL;
    for (const char *folder = "."; !look_in(arena, scenario, folder); folder = path_join(arena, folder, "..")) {
        const char *real = path_real(arena, folder);
        if (!real || strcmp(real, "/") == 0 || (top && strcmp(real, top) == 0))
            return;
    }
}

/* Julia takes a project file of any name, so one with another name is told by its keys. Without this, any file at all
 * would be read as an empty project, once a registry had been downloaded for it. */
static bool is_julia_project(struct arena *arena, const char *file)
{
    static const char *const keys[] = {"deps", "weakdeps", "compat", "uuid"};
    if (text_ends_with(file, "Project.toml"))
        return true;

    struct error ignored;
    const struct node *root = toml_load(arena, file, &ignored);
    if (!root)
        return text_ends_with(file, ".toml"); /* so that its mistake is reported with the line */

    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (node_get(root, keys[i]))
            return true;
    return false;
}

static bool take_file(struct arena *arena, struct scenario *scenario, const char *file, struct error *err)
{
    look_in(arena, scenario, path_folder(arena, file));
    if (strstr(path_name(file), "Manifest") && text_ends_with(file, ".toml"))
        return true;

    if (path_is_yaml(file))
        scenario->native_file = file;
    else if (is_julia_project(arena, file))
        scenario->project_file = file;
    else
        return error_at(err, file, 0,
                        "not a file that gpucompat reads: name a Project.toml, a Manifest.toml, a " NATIVE_FILE
                        " or their folder; for C++ sources, see gpucompat scan");
    return true;
}

static bool find_project(struct arena *arena, struct scenario *scenario, const struct request *request,
                         struct error *err)
{
    const char *path = request->path ? path_tidy(arena, request->path) : NULL;
    if (path && !path_real(arena, path))
        return error_at(err, request->path, 0, "no such file or folder");
    if (!path) {
        find_nearest(arena, scenario);
    } else if (folder_exists(path)) {
        look_in(arena, scenario, path);
    } else if (!take_file(arena, scenario, path, err)) {
        return false;
    }
    if (scenario->project_file || scenario->native_file || request->adds.count)
        return true;
    if (file_exists(path_join(arena, path ? path : ".", "gpucompat.yml")))
        return error_at(err, path, 0, "found gpucompat.yml; the file must be called " NATIVE_FILE);
    return error_at(err, path, 0,
                    "there is no Project.toml or " NATIVE_FILE " %s; name a project, or packages with --add NAME",
                    path ? "in this folder" : "here or in a folder above");
}

/* Adds the registries that gpucompat.yaml names, and the built-in one if the project has native packages. */
static bool choose_registries(struct arena *arena, struct scenario *scenario, bool native_wishes, struct error *err)
{
    struct native_project native = {0};
    if (scenario->native_file && !native_load(arena, scenario->drafts, scenario->native_file, &native, err))
        return false;
    scenario->has_sources = scan_find_kernels(native.sources, scenario->has_kernels);

    if (native.demands.native || native_wishes || !scenario->julia.version)
        LIST_PUSH(arena, scenario->own_registries) =
            (struct registry_source){REGISTRY_BUILT_IN, NATIVE_REGISTRY, "built in"};
    LIST_EACH(const char *, path, native.registries) {
        struct registry_source *source = &LIST_PUSH(arena, scenario->own_registries);
        if (!registry_locate(arena, *path, source, err))
            return false;
        source->from = "from " NATIVE_FILE ":";
    }
    return true;
}

bool scenario_open(struct arena *arena, char *const *environment, const struct request *request, struct scenario *out,
                   struct error *err)
{
    *out = (struct scenario){.environment = environment,
                             .preference = request->preference,
                             .probed = !request->machines.count,
                             .timeout_ms = request->timeout_ms,
                             .catalog_files = catalog_files_create(arena),
                             .backends = request->backends};
    struct version julia;
    if (request->julia && !julia_version_read(request->julia, "from --julia", &julia, err))
        return false;

    uint32_t native_wishes = 0;
    LIST_EACH(const char *, add, request->adds) {
        struct wish *wish = &LIST_PUSH(arena, out->wishes);
        if (!wish_parse(arena, *add, arena_printf(arena, "--add %s", *add), wish, err))
            return false;
        native_wishes += native_is_known(arena, wish->name);
    }
    if (!find_project(arena, out, request, err) ||
        !machines_load(arena, environment, request->machines, request->timeout_ms, &out->machines, err) ||
        !machines_assume(arena, &out->machines, request->assumes, err))
        return false;
    const bool has_julia = out->project_file || (!out->native_file && native_wishes < out->wishes.count);
    return (!has_julia || scenario_choose_julia(arena, out, request->julia, err)) &&
           choose_registries(arena, out, native_wishes, err) && scenario_use_registries(arena, out, request, err);
}

void scenario_close(struct scenario *scenario)
{
    if (scenario->index)
        index_close(scenario->index);
}
