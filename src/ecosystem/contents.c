/* Reads a project through its ecosystems, and builds the problem that it makes. */
#include "gpucompat/ecosystem/ecosystem.h"
#include "gpucompat/ecosystem/registry.h"
#include "names.h"
#include <string.h>

/* --backend takes the place of what the files say. */
static void use_backends(struct arena *arena, string_list backends, struct demands *demands)
{
    if (backends.count)
        memset(demands->backends, 0, sizeof demands->backends);

    LIST_EACH(const char *, name, backends)
        demands->backends[backend_find(*name)] =
            (struct stated){*name, {.file = arena_printf(arena, "--backend %s", *name)}};
}

static void append_all(struct arena *arena, requirement_list *to, requirement_list from)
{
    LIST_EACH(const struct requirement, requirement, from)
        LIST_PUSH(arena, *to) = *requirement;
}

bool contents_load(struct arena *arena, const struct project *project, struct contents *out, struct error *err)
{
    *out = (struct contents){.project = *project};
    LIST_EACH(struct subproject, part, out->project.parts) {
        part->loaded = part->ecosystem->load(arena, out, err);
        if (!part->loaded)
            return false;
    }

    use_backends(arena, project->backends, &out->demands);
    LIST_EACH(const struct subproject, part, project->parts)
        if (part->ecosystem->optional_backends)
            append_all(arena, &out->optional_backends, part->ecosystem->optional_backends(arena, out));

    append_all(arena, &out->requirements, project->additions);
    if (!project->as_locked)
        append_all(arena, &out->requirements, out->optional_backends);
    return true;
}

bool contents_load_direct(struct closure *closure, const struct contents *contents, const char *name,
                          struct package_key key, struct place place)
{
    if (!closure_knows(closure, key))
        return names_refuse_key(closure->arena, contents, name, key, place, closure->err);

    const package_id id = closure_load(closure, key, name);
    if (id == NO_ID)
        return false;

    closure->problem->packages.items[id].direct = true;
    closure->problem->packages.items[id].leading = true;
    return true;
}

/* `keys` gets that of each requirement. */
static bool add_packages(struct closure *closure, struct contents *contents, struct package_key *keys)
{
    LIST_EACH(const struct subproject, part, contents->project.parts)
        if (part->ecosystem->add_direct_packages && !part->ecosystem->add_direct_packages(closure, contents))
            return false;

    for (uint32_t i = 0; i < contents->requirements.count; i++) {
        const struct requirement *requirement = &contents->requirements.items[i];
        if (!contents_identify(contents, requirement, &keys[i], closure->err))
            return names_mention_namesake(closure->arena, contents, requirement, closure->err);
        if (!contents_load_direct(closure, contents, requirement->name, keys[i], requirement->place))
            return false;
    }

    LIST_EACH(const struct subproject, part, contents->project.parts)
        if (part->ecosystem->add_other_packages && !part->ecosystem->add_other_packages(closure, contents))
            return false;

    return closure_expand(closure);
}

bool requirement_bound(struct arena *arena, const struct requirement *requirement, const struct package *package,
                       struct bound *out, struct error *err)
{
    const struct version_scheme *scheme = package_scheme(package);
    *out = requirement->bound;
    return requirement->scheme == scheme || scheme->parse_bound(arena, requirement->bound.text, out, err) ||
           error_at(err, requirement->place.file, requirement->place.line, "%s", err->message);
}

static bool add_requirement(struct closure *closure, const struct requirement *requirement, package_id id)
{
    const struct package *package = problem_package(closure->problem, id);
    const struct place place = requirement->place;
    struct bound bound;
    if (!requirement_bound(closure->arena, requirement, package, &bound, closure->err))
        return false;

    problem_add_bound(closure->arena, closure->problem,
                      (struct fact){.target = id, .kind = FACT_REQUIREMENT, .place = place},
                      package_admitted(closure->arena, package, bound), bound);
    return true;
}

static bool add_facts(struct closure *closure, struct contents *contents, const struct package_key *keys)
{
    LIST_EACH(const struct subproject, part, contents->project.parts)
        if (part->ecosystem->add_direct_facts && !part->ecosystem->add_direct_facts(closure, contents))
            return false;

    for (uint32_t i = 0; i < contents->requirements.count; i++)
        if (!add_requirement(closure, &contents->requirements.items[i], closure_find(closure, keys[i])))
            return false;

    LIST_EACH(const struct subproject, part, contents->project.parts)
        if (part->ecosystem->add_other_facts && !part->ecosystem->add_other_facts(closure, contents))
            return false;

    closure_add_facts(closure);
    return true;
}

/* NULL on failure, and then `is_stale` says whether the index is to blame. */
static struct problem *build(struct arena *arena, struct contents *contents, bool *is_stale, struct error *err)
{
    struct closure closure = {.arena = arena,
                              .index = contents->project.index,
                              .traits_of = ecosystem_traits,
                              .reading = READING_1_9,
                              .err = err};
    closure_start(&closure);

    struct package_key *keys = ARENA_NEW(&closure.scratch, struct package_key, contents->requirements.count);
    const bool built = add_packages(&closure, contents, keys) && add_facts(&closure, contents, keys);
    closure_end(&closure);

    *is_stale = closure.is_stale;
    return built ? closure.problem : NULL;
}

struct problem *contents_problem(struct arena *arena, struct contents *contents, struct error *err)
{
    bool is_stale = false;
    struct problem *problem = build(arena, contents, &is_stale, err);
    if (!is_stale)
        return problem;

    if (!index_rebuild(contents->project.index, err))
        return NULL;
    problem = build(arena, contents, &is_stale, err);
    if (is_stale)
        error_system(err, NULL, "a registry keeps changing while it is read; try again when its update has ended");
    return problem;
}
