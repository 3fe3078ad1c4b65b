/* Julia itself and its standard libraries, as packages. */
#include "hooks.h"
#include <string.h>

struct julia_runtime {
    const struct julia_target *julia;
    struct map stdlibs; /* their numbers, by UUID and by name */
};

static const struct julia_runtime *runtime_of(const struct closure *closure)
{
    return closure->runtime_state;
}

static const struct stdlib *find_stdlib(const struct closure *closure, const void *uuid_or_name, size_t size)
{
    const uint32_t number = map_get(&runtime_of(closure)->stdlibs, uuid_or_name, size);
    return number == MAP_MISSING ? NULL : &runtime_of(closure)->julia->stdlibs.items[number];
}

static const struct stdlib *stdlib_with_key(const struct closure *closure, struct package_key key)
{
    return key_is_julias(key) ? find_stdlib(closure, key.bytes, sizeof(struct uuid)) : NULL;
}

static const struct stdlib *stdlib_of(const struct closure *closure, package_id id)
{
    return stdlib_with_key(closure, problem_package(closure->problem, id)->key);
}

package_id runtime_add_fixed(struct closure *closure, struct package package, const char *version, bool may_be_absent)
{
    package.traits = julia_ecosystem.traits;
    package_set_versions(closure->arena, &package, (string_list){.items = &version, .count = version ? 1 : 0},
                         may_be_absent);
    return closure_add(closure, &package);
}

static bool has(const struct closure *closure, struct package_key key)
{
    return stdlib_with_key(closure, key) != NULL;
}

static package_id load(struct closure *closure, struct package_key key)
{
    const struct stdlib *stdlib = stdlib_with_key(closure, key);
    const struct package package = {.name = stdlib->name, .key = key, .origin = ORIGIN_STDLIB};
    return runtime_add_fixed(closure, package, stdlib->version ? stdlib->version : runtime_of(closure)->julia->version,
                             true);
}

/* Steps `*names` over the next of a library's dependencies, which may be one that has moved to the registry. False if
 * there are no more. */
static bool next_dependency(struct closure *closure, const char **names, struct named_uuid *out)
{
    while (**names) {
        const char *start = *names;
        const size_t length = strcspn(start, " ");
        *names = start + length + strspn(start + length, " ");

        const struct stdlib *known = find_stdlib(closure, start, length);
        if (known) {
            *out = (struct named_uuid){known->name, known->uuid};
            return true;
        }

        out->name = arena_strndup(closure->arena, start, length);
        if (stdlibs_find(out->name, &out->uuid))
            return true;
    }
    return false;
}

static bool expand(struct closure *closure, package_id id)
{
    const char *names = stdlib_of(closure, id)->deps;
    struct named_uuid dependency;
    while (next_dependency(closure, &names, &dependency))
        if (closure_load(closure, uuid_key(dependency.uuid), dependency.name) == NO_ID)
            return false;
    return true;
}

static void add_facts(struct closure *closure, package_id id)
{
    const char *names = stdlib_of(closure, id)->deps;
    struct named_uuid dependency;
    while (next_dependency(closure, &names, &dependency)) {
        const package_id target = closure_find(closure, uuid_key(dependency.uuid));
        const set_word *any = package_every_release(&closure->scratch, problem_package(closure->problem, target));
        problem_add_bound(closure->arena, closure->problem,
                          (struct fact){.owner = id, .target = target, .kind = FACT_DEPENDENCY}, any, BOUND_ANY);
    }
}

/* From 1.13 Pkg drops a bound that would exclude a standard library with a version of its own. */
static bool ignores_bounds_on(const struct closure *closure, package_id id)
{
    return julia_at_least(runtime_of(closure)->julia->number, 13, 0) && stdlib_of(closure, id)->version;
}

static void refuse_unknown(struct closure *closure, const char *owner, uint32_t entry)
{
    const char *uuid = uuid_text(&closure->scratch, key_uuid(index_key(closure->index, entry)));
    error_at(closure->err, NULL, 0,
             "%s depends on %s [%.8s], which is neither in a registry nor part of Julia %s; Pkg stops there too. A "
             "registry may be missing or out of date",
             owner, index_name(closure->index, entry), uuid, runtime_of(closure)->julia->version);
}

static enum reading reading_of(struct triple julia)
{
    if (julia_at_least(julia, 13, 0))
        return READING_1_13;
    return julia_at_least(julia, 9, 0) ? READING_1_9 : READING_1_6;
}

void runtime_start(struct closure *closure, const struct julia_target *julia)
{
    static const struct language_runtime hooks = {
        .has = has,
        .load = load,
        .expand = expand,
        .add_facts = add_facts,
        .ignores_bounds_on = ignores_bounds_on,
        .refuse_unknown = refuse_unknown,
    };

    struct julia_runtime *state = ARENA_NEW(&closure->scratch, struct julia_runtime, 1);
    *state = (struct julia_runtime){.julia = julia, .stdlibs.arena = &closure->scratch};
    for (uint32_t i = 0; i < julia->stdlibs.count; i++) {
        const struct stdlib *stdlib = &julia->stdlibs.items[i];
        *map_slot(&state->stdlibs, &stdlib->uuid, sizeof stdlib->uuid) = i;
        *map_slot(&state->stdlibs, stdlib->name, strlen(stdlib->name)) = i;
    }

    closure->runtime = &hooks;
    closure->runtime_state = state;
    closure->reading = (uint8_t)reading_of(julia->number);

    const struct package language = {.name = "julia", .key = uuid_key(julia_uuid), .origin = ORIGIN_LANGUAGE};
    runtime_add_fixed(closure, language, julia->version, false);
}
