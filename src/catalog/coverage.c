/* What the catalog's rules leave out altogether, so that silence is not taken for a pass. */
#include "group.h"
#include <string.h>

static bool has_device(const struct machine_group *group, enum backend backend)
{
    LIST_EACH(const struct device, device, group->devices)
        if (device->backend == backend)
            return true;
    return false;
}

static void judge_backend(struct judge *judge, enum backend backend)
{
    const struct binding *binding = judge->binding;
    const struct machine_group *group = judge->group;
    const struct backend_names *names = &backend_names[backend];
    const struct stated asked = binding->demands->backends[backend];

    if (!group->machine) {
        judge_omit(judge, "the machine", "No machine was given, so no driver, toolkit or GPU was checked.",
                   (struct place){0});
    } else if (!binding_asks_any_backend(binding) && !group_binds(binding, group, backend) &&
               !has_device(group, backend)) {
        judge_omit(judge, names->name,
                   arena_printf(judge->arena, "No usable %s GPU is known on %s, so the project was held against none.",
                                names->brand, group->members.label),
                   (struct place){0});
    } else if (!binding->demands->native && !binding_has_package_for(binding, judge->solution, backend)) {
        judge_omit(judge, names->name,
                   arena_printf(judge->arena,
                                "No package that the catalog knows gives the project this back end, so it was only "
                                "checked that there is an %s GPU.",
                                names->brand),
                   asked.place);
    }
}

void judge_backends(struct judge *judge)
{
    for (enum backend backend = 0; backend < BACKEND_COUNT; backend++)
        if (binding_uses(judge->binding, judge->solution, backend))
            judge_backend(judge, backend);

    LIST_EACH(const struct build_target, target, judge->binding->demands->targets)
        if (target->backend == BACKEND_ONEAPI && has_device(judge->group, BACKEND_ONEAPI))
            judge_omit(judge, "Intel targets",
                       "Whether an Intel GPU runs a target is not checked, since most SYCL programs also carry SPIR-V.",
                       target->stated.place);
}

static bool is_listed(const struct node *names, const char *name)
{
    NODE_EACH(item, names)
        if (strcmp(item->text, name) == 0)
            return true;
    return false;
}

static void omit_package(struct judge *judge, package_id id, const char *what_it_does)
{
    const struct package *package = problem_package(judge->binding->problem, id);
    if (catalog_find(judge->binding->catalog, package->name))
        return;

    judge_omit(judge, package->name,
               arena_printf(judge->arena, "%s %s %s, and the catalog does not say which GPUs and drivers it needs.",
                            package->name, package_version(package, judge->solution->state[id]), what_it_does),
               (struct place){0});
}

/* A JLL that needs a vendor's runtime has GPU code of its own. */
static void omit_users_of(struct judge *judge, package_id runtime, const struct node *runtimes)
{
    const struct problem *problem = judge->binding->problem;
    const struct package *package = problem_package(problem, runtime);
    for (uint32_t i = 0; i < package->in_count; i++) {
        const struct fact *fact = problem_fact(problem, package->in[i]);
        const char *user = problem_package(problem, fact->owner)->name;
        if (text_ends_with(user, "_jll") && !is_listed(runtimes, user) &&
            solution_needs(problem, judge->solution, fact))
            omit_package(judge, fact->owner, "is built for CUDA");
    }
}

void judge_coverage(struct judge *judge)
{
    const struct catalog *catalog = judge->binding->catalog;
    const struct node *packages = node_get(catalog->uncovered, "packages");
    const struct node *runtimes = node_get(catalog->uncovered, "runtimes");

    NODE_EACH(name, packages) {
        const package_id id = binding_installed(judge->binding, judge->solution, name->text);
        if (id != NO_ID)
            omit_package(judge, id, "uses the GPU");
    }

    NODE_EACH(name, runtimes) {
        const package_id id = binding_installed(judge->binding, judge->solution, name->text);
        if (id != NO_ID)
            omit_users_of(judge, id, runtimes);
    }

    const char *toolkit = judge->binding->demands->cuda_jl_toolkit;
    LIST_EACH(const struct catalog_entry, entry, catalog->entries)
        if (entry->wraps && toolkit && strcmp(toolkit, "local") == 0 &&
            binding_installed(judge->binding, judge->solution, entry->name) != NO_ID)
            judge_omit(judge, entry->name,
                       arena_printf(judge->arena,
                                    "With the `local` preference the system's %s is used, which was not checked.",
                                    entry->wraps),
                       (struct place){0});
}
