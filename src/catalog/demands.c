/* Starts a binding with what the project itself asks of each machine. */
#include "group.h"
#include <string.h>

/* `states` is NULL for any release. */
static void require(struct binding *binding, struct variable *variable, const set_word *states, const char *bound,
                    struct place place)
{
    const struct fact fact = {.target = variable_join(binding, variable), .kind = FACT_MACHINE, .place = place};
    if (!states)
        states = package_every_release(binding->arena, &variable->package);
    problem_add_bound(binding->arena, binding->problem, fact, states, (struct bound){.text = bound});
}

static const struct reason *target_reason(struct arena *arena, const struct device *unserved)
{
    const struct reason reason = {.id = "targets",
                                  .why =
                                      "A GPU runs only code that was built for its architecture or a compatible one.",
                                  .workaround = arena_printf(arena, "Add %s to the targets.", unserved->arch),
                                  .source = "man gpucompat.yaml"};
    return arena_copy(arena, &reason, sizeof reason);
}

static void require_targets(struct binding *binding, struct variable *gpus, enum backend backend)
{
    string_list names = {0};
    struct place place = {0};
    LIST_EACH(const struct build_target, target, binding->demands->targets) {
        if (target->backend != backend)
            continue;
        LIST_PUSH(binding->arena, names) = target->stated.text;
        place = target->stated.place;
    }
    if (!names.count || demands_ignore(binding->demands, "targets"))
        return;

    set_word *served = ARENA_NEW(binding->arena, set_word, gpus->package.words);
    for (uint32_t i = 0; i < gpus->package.count; i++)
        if (device_is_served(binding, &gpus->devices[i]))
            set_add(served, i);

    const char *bound =
        arena_printf(binding->arena, "able to run code for %s", text_join(binding->arena, names, ", ", " or "));
    require(binding, gpus, served, bound, place);
    if (set_is_empty(served, gpus->package.words))
        binding->problem->facts.items[binding->problem->facts.count - 1].reason =
            target_reason(binding->arena, gpus->devices);
}

static void require_features(struct binding *binding, struct variable *gpus)
{
    LIST_EACH(const struct stated, feature, binding->demands->features) {
        set_word *able = ARENA_NEW(binding->arena, set_word, gpus->package.words);
        for (uint32_t i = 0; i < gpus->package.count; i++)
            if (!device_lacks(&gpus->devices[i], feature->text))
                set_add(able, i);
        require(binding, gpus, able, arena_printf(binding->arena, "with %s", feature->text), feature->place);
    }
}

static bool is_direct(const struct binding *binding, const char *name)
{
    const package_id id = map_get(&binding->packages, name, strlen(name));
    return id != MAP_MISSING && problem_package(binding->problem, id)->direct;
}

/* Where the project asks to be built for a back end, or no place if it does not. */
static struct place build_place(const struct binding *binding, enum backend backend)
{
    const struct demands *demands = binding->demands;
    LIST_EACH(const struct build_target, target, demands->targets)
        if (target->backend == backend)
            return target->stated.place;

    /* Julia packages and some others bring a toolkit. The machine's is then needed only for the project's sources. */
    bool brings_toolkit = demands->has_julia;
    LIST_EACH(const struct catalog_entry, entry, binding->catalog->entries)
        if (entry->brings_toolkit && is_direct(binding, entry->name))
            brings_toolkit = true;
    if (brings_toolkit && !demands->sources.file)
        return (struct place){0};
    return demands->backends[backend].place;
}

/* Are the project's features asked of this vendor's GPUs? Of all vendors' only if nothing says which it uses. */
static bool wants_features(const struct binding *binding, enum backend backend)
{
    if (binding_asks_any_backend(binding))
        return binding->built_for[backend];

    bool names_another = false;
    LIST_EACH(const struct catalog_entry, entry, binding->catalog->entries) {
        if (entry->backend == BACKEND_COUNT || !is_direct(binding, entry->name))
            continue;
        if (entry->backend == backend)
            return true;
        names_another = true;
    }
    return !names_another;
}

/* A project that names no back end is still built for a machine's GPU if its targets are `native`, or if it has kernels
 * that the toolkit there would compile. */
static struct place implied_build_place(const struct binding *binding, const struct machine_group *group,
                                        enum backend backend)
{
    const struct demands *demands = binding->demands;
    if (!group->has_working_gpu[backend] || !group_binds(binding, group, backend))
        return (struct place){0};
    if (demands->native_target.text)
        return demands->native_target.place;

    const bool has_toolkit =
        machine_installed(group->machine, backend_names[backend].toolkit).presence == PRESENCE_FOUND;
    return demands->has_kernels[backend] && has_toolkit ? demands->sources : (struct place){0};
}

static void require_backend(struct binding *binding, struct machine_group *group, enum backend backend,
                            struct place build)
{
    const struct stated listed = binding->demands->backends[backend];
    struct variable *gpus = group_binds(binding, group, backend) ? group_gpus(binding, group, backend) : NULL;
    if (gpus && listed.text)
        require(binding, gpus, NULL, "", listed.place);
    if (gpus && gpus->package.count) {
        require_targets(binding, gpus, backend);
        if (wants_features(binding, backend))
            require_features(binding, gpus);
    }

    if (!build.file)
        build = implied_build_place(binding, group, backend);
    if (!build.file)
        return;

    const view_list toolkits = subject_views(binding, group, backend, backend_names[backend].toolkit);
    LIST_EACH(const struct view, toolkit, toolkits)
        require(binding, toolkit->variable, NULL, "", build);
}

/* The same fact about the machine's own copy of a component, whose versions are not the registry's. */
static void restate(struct binding *binding, struct fact fact, struct variable *own)
{
    struct arena *arena = binding->arena;
    rule_writer_start(&binding->writer, problem_package(binding->problem, fact.owner)->count, own->package.count);
    for (uint32_t i = 0; i < fact.rule_count; i++) {
        const struct bound bound = rule_bound(&fact.rules[i]);
        set_word *allowed =
            *bound.text ? package_admitted(arena, &own->package, bound) : package_every_release(arena, &own->package);
        if (fact_rule_is_weak(binding->problem, &fact, i))
            set_add(allowed, own->package.count);
        rule_writer_add(&binding->writer, fact_when_set(arena, binding->problem, &fact, i), allowed, bound);
    }

    if (fact.rule_count)
        fact.rules = rule_writer_finish(&binding->writer, arena);
    fact.target = variable_join(binding, own);
    if (fact.owner == ROOT_PACKAGE)
        binding->problem->packages.items[fact.target].direct = true;
    LIST_PUSH(binding->arena, binding->problem->facts) = fact;
}

/* The catalog's entry, if a machine may have the package installed; else NULL. */
static const struct catalog_entry *component_of(const struct binding *binding, const struct package *package)
{
    const struct catalog_entry *entry =
        package_is_unmanaged(package) ? catalog_find(binding->catalog, package->name) : NULL;
    return entry && entry->is_component ? entry : NULL;
}

/* The registry's list of a component's versions is not complete, so one that the project names is added to it. */
static void admit_named_versions(struct binding *binding)
{
    for (fact_id id = 0; id < binding->problem->facts.count; id++) {
        const struct fact *fact = problem_fact(binding->problem, id);
        if (fact->owner != ROOT_PACKAGE)
            break;

        struct package package = *problem_package(binding->problem, fact->target);
        struct triple number;
        if (!component_of(binding, &package) ||
            !requirement_is_unlisted(binding->arena, binding->problem, fact, &number))
            continue;

        string_list versions = {0};
        LIST_PUSH(binding->arena, versions) = triple_text(binding->arena, number);
        for (uint32_t release = 0; release < package.count; release++)
            LIST_PUSH(binding->arena, versions) = package_version(&package, release);
        package_set_versions(binding->arena, &package, versions, true);
        *map_slot(&binding->packages, package.name, strlen(package.name)) =
            problem_add_package(binding->arena, binding->problem, &package);
    }
}

/* Where a machine says which versions of a component it has, they take the place of the registry's list. */
static void localise_components(struct binding *binding)
{
    if (!binding->demands->native)
        return;

    const fact_id count = binding->problem->facts.count; /* restate() adds more */
    for (fact_id id = 0; id < count; id++) {
        const struct fact fact = *problem_fact(binding->problem, id);
        const struct package *target = problem_package(binding->problem, fact.target);
        const struct catalog_entry *entry = component_of(binding, target);
        if (!entry)
            continue;

        bool still_used = false;
        LIST_EACH(struct machine_group, group, binding->groups) {
            struct variable *own = subject_views(binding, group, BACKEND_COUNT, entry->name).items[0].variable;
            if (own->id == fact.target)
                still_used = true;
            else
                restate(binding, fact, own);
        }
        if (!still_used)
            binding->problem->facts.items[id].rule_count = 0;
    }
}

static void add_option(struct binding *binding, const char *option)
{
    const char *slash = strchrnul(option, '/');
    const struct catalog_entry *entry =
        catalog_find(binding->catalog, arena_strndup(binding->arena, option, (size_t)(slash - option)));
    if (!entry || !*slash || text_listed(binding->options, option))
        return;

    LIST_PUSH(binding->arena, binding->options) = option;
    LIST_EACH(const struct package_option, known, entry->options) {
        if (strcmp(known->name, slash + 1) != 0)
            continue;
        if (known->backend != BACKEND_COUNT)
            binding->built_for[known->backend] = true;
        if (known->implies)
            add_option(binding, known->implies);
    }
}

static void find_backends(struct binding *binding)
{
    const struct demands *demands = binding->demands;
    LIST_EACH(const struct stated, option, demands->options)
        add_option(binding, option->text);
    LIST_EACH(const struct build_target, target, demands->targets)
        binding->built_for[target->backend] = true;
    for (enum backend backend = 0; backend < BACKEND_COUNT; backend++)
        if (demands->backends[backend].text)
            binding->built_for[backend] = true;

    /* Requiring a vendor's toolkit or library asks for its back end too. */
    LIST_EACH(const struct catalog_entry, entry, binding->catalog->entries)
        if (entry->is_component && entry->backend != BACKEND_COUNT && is_direct(binding, entry->name))
            binding->built_for[entry->backend] = true;
}

struct binding *binding_create(struct arena *arena, struct problem *problem, const struct catalog *catalog,
                               machine_list machines, const struct demands *demands)
{
    struct binding *binding = ARENA_NEW(arena, struct binding, 1);
    *binding = (struct binding){.arena = arena,
                                .problem = problem,
                                .catalog = catalog,
                                .demands = demands,
                                .shared.names.arena = arena,
                                .writer.data.arena = arena,
                                .fact_groups.arena = arena,
                                .packages.arena = arena};

    /* Backwards, so that of two packages with one name the first counts. */
    for (package_id id = problem->packages.count - 1; id > ROOT_PACKAGE; id--) {
        const char *name = problem_package(problem, id)->name;
        *map_slot(&binding->packages, name, strlen(name)) = id;
    }

    find_backends(binding);
    groups_find(binding, machines);
    admit_named_versions(binding);
    localise_components(binding);

    const view_list preferences = subject_views(binding, &binding->shared, BACKEND_COUNT, "cuda-jl-version");
    LIST_EACH(const struct view, preference, preferences)
        require(binding, preference->variable, NULL, "", demands->cuda_jl_version.place);
    for (enum backend backend = 0; backend < BACKEND_COUNT; backend++) {
        const struct place build = build_place(binding, backend);
        LIST_EACH(struct machine_group, group, binding->groups)
            require_backend(binding, group, backend, build);
    }

    binding_apply_rules(binding);
    return binding;
}

bool demands_ask_anything(const struct demands *demands)
{
    for (enum backend backend = 0; backend < BACKEND_COUNT; backend++)
        if (demands->backends[backend].text)
            return true;
    return demands->targets.count || demands->native_target.text || demands->features.count;
}
