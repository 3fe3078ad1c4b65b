/* Julia's row in the table of ecosystems, and the hooks that are too small for a file. */
#include "gpucompat/base/file.h"
#include "gpucompat/ecosystem/julia/edit.h"
#include "gpucompat/ecosystem/julia/preferences.h"
#include "gpucompat/ecosystem/julia/save.h"
#include "gpucompat/model/numbered.h"
#include "hooks.h"
#include <ctype.h>
#include <string.h>

/* The most release series of a checkout that a fix tries. */
enum {
    SERIES_LIMIT = 4
};

static const char *find_file(struct arena *arena, const char *folder)
{
    return project_file_in(arena, (draft_list){0}, folder);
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

static enum file_role file_role(struct arena *arena, const char *file)
{
    if (strstr(path_name(file), "Manifest") && text_ends_with(file, ".toml"))
        return FILE_COMPANION;
    return !path_is_yaml(file) && is_julia_project(arena, file) ? FILE_PROJECT : FILE_FOREIGN;
}

static bool lists_packages(const struct julia_environment *environment)
{
    LIST_EACH(const struct julia_project, project, environment->projects)
        if (project->dependencies.count || project->julia.text)
            return true;
    return environment->manifest.entries.count > 0;
}

static void *load(struct arena *arena, struct contents *contents, struct error *err)
{
    const struct project *project = &contents->project;
    const struct julia_target *julia = julia_target_of(project);
    const struct environment_query query = {.drafts = project->drafts,
                                            .file = project_part(project, &julia_ecosystem)->file,
                                            .julia = julia->number,
                                            .home = environment_nonempty(project->environment, "HOME"),
                                            .depots = julia->depots,
                                            .for_tests = project->for_tests};
    struct julia_environment *environment = ARENA_NEW(arena, struct julia_environment, 1);
    if (!environment_load(arena, &query, environment, err))
        return NULL;

    const struct manifest *manifest = &environment->manifest;
    contents->lock = (struct lock_file){manifest->file, manifest->exists, manifest->entries.count > 0};
    contents->lists_packages = contents->lists_packages || lists_packages(environment);

    struct demands *demands = &contents->demands;
    demands->has_julia = true;
    if (query.file &&
        !preferences_read(arena, project->drafts, environment->projects.items, demands, &contents->findings, err))
        return NULL;
    if (demands->cuda_jl_toolkit && strcmp(demands->cuda_jl_toolkit, "local") == 0)
        LIST_PUSH(arena, contents->catalog_topics) = "cuda-jl-local";

    const struct julia_inputs inputs = {.index = project->index, .julia = julia, .environment = environment};
    return arena_copy(arena, &inputs, sizeof inputs);
}

static bool may_have_name(const char *name)
{
    return isupper((unsigned char)*name);
}

static bool parse_name(struct arena *arena, struct requirement *requirement, const char *key, struct error *err)
{
    if (text_ends_with(requirement->name, ".jl"))
        requirement->name = arena_strndup(arena, requirement->name, strlen(requirement->name) - strlen(".jl"));
    if (!key)
        return true;

    struct uuid uuid;
    if (!uuid_parse(key, &uuid))
        return error_at(err, requirement->place.file, 0, "write NAME@VERSION for a version; after \"=\" comes a UUID");
    requirement->key = uuid_key(uuid);
    return true;
}

static void visit_own_names(const struct julia_environment *environment, struct name_search *search)
{
    LIST_EACH(const struct julia_project, project, environment->projects) {
        if (project->name)
            search->visit(search, project->name, uuid_key(project->uuid));
        LIST_EACH(const struct dependency, dependency, project->dependencies)
            search->visit(search, dependency->name, uuid_key(dependency->uuid));
    }

    LIST_EACH(const struct checkout, checkout, environment->checkouts)
        if (checkout->project.name)
            search->visit(search, checkout->project.name, uuid_key(checkout->project.uuid));
}

static bool visit_names(const struct contents *contents, struct name_search *search)
{
    const struct julia_inputs *inputs = julia_inputs_of(contents);
    if (!search->skips_project)
        visit_own_names(inputs->environment, search);
    if (search->matches)
        return true;

    LIST_EACH(const struct stdlib, stdlib, inputs->julia->stdlibs)
        search->visit(search, stdlib->name, uuid_key(stdlib->uuid));
    return false;
}

/* From CUDA 6 on, a package may depend on CUDACore alone. */
static const struct backend_package backends[] = {
    {"cuda", "CUDA", "CUDACore"}, {"rocm", "AMDGPU", NULL}, {"oneapi", "oneAPI", NULL}, {"metal", "Metal", NULL}, {0},
};

/* BACKEND_COUNT if it provides none that the catalog knows. */
static enum backend backend_of(const char *package)
{
    for (const struct backend_package *row = backends; row->backend; row++)
        if (backend_package_is(row, package))
            return backend_find(row->backend);
    return BACKEND_COUNT;
}

/* Asking for a back end means that the project's extension for it is loaded, and so that its package is installed. */
static requirement_list optional_backends(struct arena *arena, const struct contents *contents)
{
    requirement_list asked = {0};
    LIST_EACH(const struct julia_project, project, julia_inputs_of(contents)->environment->projects) {
        LIST_EACH(const struct dependency, dependency, project->dependencies) {
            const enum backend backend = backend_of(dependency->name);
            if (dependency->kind != DEPENDENCY_WEAK || backend == BACKEND_COUNT ||
                !contents->demands.backends[backend].text)
                continue;

            LIST_PUSH(arena, asked) = (struct requirement){.name = dependency->name,
                                                           .key = uuid_key(dependency->uuid),
                                                           .bound = BOUND_ANY,
                                                           .place = contents->demands.backends[backend].place};
        }
    }
    return asked;
}

/* The next patch in each of the last few registered series. A checkout must not pass for a release that exists. */
static string_list checkout_versions(struct arena *arena, const struct contents *contents,
                                     const struct package *checkout)
{
    string_list versions = {0};
    struct index_package registered;
    if (!index_look_up(contents->project.index, checkout->key, &registered))
        return versions;

    const struct triple *numbers = registered.package.keys;
    const uint32_t count = registered.package.count;
    for (uint32_t end = count; end > 0 && versions.count < SERIES_LIMIT; end--) {
        struct triple next = numbers[end - 1];
        next.part[2]++;

        const bool ends_series = end == count || (!triple_same_series(numbers[end - 1], numbers[end]) &&
                                                  triple_compare(next, numbers[end]) < 0);
        if (ends_series)
            LIST_PUSH(arena, versions) = triple_text(arena, next);
    }
    return versions;
}

static bool prepare_save(struct arena *arena, const struct contents *contents, draft_list drafts, struct error *err)
{
    return environment_prepare_save(arena, julia_inputs_of(contents)->environment, drafts, err);
}

static const char *identifier(struct arena *arena, struct package_key key)
{
    return uuid_text(arena, key_uuid(key));
}

static const struct package_traits traits = {
    .scheme = &numbered_scheme,
    .key_space = JULIA_KEY_SPACE,
    .is_managed = true,
    .keeps_compatibility = true,
    .identifier = identifier,
    .noun = "Julia package",
    .installer = "Pkg",
    .language = "Julia",
    .update = "Pkg.update()",
    .needs_section = "[deps]",
    .binary_suffix = "_jll",
    .bounds_section = "[compat]",
};

static const struct lock_hooks lock = {
    .precondition = "a Julia project: a Project.toml with its packages under [deps]",
    .hold = manifest_hold,
    .audit = manifest_audit,
    .place_of = manifest_place_of,
    .write = manifest_write,
};

const struct ecosystem julia_ecosystem = {
    .traits = &traits,
    .file_name = "Project.toml",
    .companion_name = "Manifest.toml",
    .find_file = find_file,
    .file_role = file_role,
    .find_registries = julia_find_registries,
    .review_registries = julia_warn_of_old_general,
    .load = load,
    .add_direct_packages = julia_add_direct_packages,
    .add_other_packages = julia_add_other_packages,
    .add_direct_facts = julia_add_direct_facts,
    .add_other_facts = julia_add_other_facts,
    .may_have_name = may_have_name,
    .parse_name = parse_name,
    .visit_names = visit_names,
    .backends = backends,
    .portable_layers = (const char *const[]){"KernelAbstractions", "GPUArrays", "GPUArraysCore", NULL},
    .optional_backends = optional_backends,
    .edit = edit_apply,
    .bound_signs = (const char *const[]){"", "~", "=", NULL},
    .checkout_versions = checkout_versions,
    .prepare_save = prepare_save,
    .has_tests = true,
    .language = &julia_language,
    .lock = &lock,
    .commands = {.add = julia_command_add,
                 .remove = julia_command_remove,
                 .set_bound = julia_command_set_bound,
                 .pin = julia_command_pin,
                 .develop = julia_command_develop},
};
