#include "builder.h"
#include "gpucompat/base/text.h"
#include <string.h>

static enum dialect dialect_of(const struct builder *builder)
{
    if (julia_at_least(builder->julia, 13, 0))
        return DIALECT_1_13;
    return julia_at_least(builder->julia, 9, 0) || !builder->inputs->julia ? DIALECT_1_9 : DIALECT_1_6;
}

void builder_start(struct builder *builder)
{
    builder->problem = problem_start(builder->arena);
    builder->by_uuid.arena = builder->stdlibs.arena = &builder->scratch;
    builder->by_entry = ARENA_NEW(&builder->scratch, package_id, builder->inputs->index->count);
    LIST_PUSH(&builder->scratch, builder->loaded) = (struct loaded){0};
    const struct julia_target *julia = builder->inputs->julia;
    if (!julia)
        return;
    builder->julia = julia->number;
    for (uint32_t i = 0; i < julia->stdlibs.count; i++) {
        const struct stdlib *stdlib = &julia->stdlibs.items[i];
        *map_slot(&builder->stdlibs, &stdlib->uuid, sizeof stdlib->uuid) = i;
        *map_slot(&builder->stdlibs, stdlib->name, strlen(stdlib->name)) = i;
    }
    const struct package package = {.name = "julia", .uuid = julia_uuid, .origin = ORIGIN_LANGUAGE};
    builder_add_single(builder, package, julia->version, false, (struct loaded){0});
}

static package_id add(struct builder *builder, struct package package, struct loaded loaded)
{
    const struct uuid *key = arena_copy(&builder->scratch, &package.uuid, sizeof package.uuid);
    if (registry_uuid_is_made(package.uuid))
        package.uuid = (struct uuid){0};
    LIST_PUSH(&builder->scratch, builder->loaded) = loaded;
    return *map_slot(&builder->by_uuid, key, sizeof *key) =
               problem_add_package(builder->arena, builder->problem, &package);
}

package_id builder_add_single(struct builder *builder, struct package package, const char *version, bool may_be_absent,
                              struct loaded loaded)
{
    package_set_versions(builder->arena, &package, (string_list){.items = &version, .count = version != NULL},
                         may_be_absent);
    return add(builder, package, loaded);
}

package_id builder_find(const struct builder *builder, struct uuid uuid)
{
    const uint32_t id = map_get(&builder->by_uuid, &uuid, sizeof uuid);
    return id == MAP_MISSING ? NO_ID : id;
}

static const struct stdlib *find_stdlib(const struct builder *builder, const void *key, size_t size)
{
    const uint32_t number = map_get(&builder->stdlibs, key, size);
    return number == MAP_MISSING ? NULL : &builder->inputs->julia->stdlibs.items[number];
}

bool builder_knows(const struct builder *builder, struct uuid uuid)
{
    const struct index *index = builder->inputs->index;
    return builder_find(builder, uuid) != NO_ID || find_stdlib(builder, &uuid, sizeof uuid) ||
           index_is_registered(index, index_find(index, uuid));
}

static package_id load_registered(struct builder *builder, uint32_t entry)
{
    struct index *index = builder->inputs->index;
    struct index_package indexed;
    const enum index_result result = index_read(index, entry, &indexed, builder->err);
    builder->stale = result == INDEX_STALE;
    if (result != INDEX_OK)
        return NO_ID;
    const struct package package = {
        .name = index_name(index, entry),
        .uuid = index_uuid(index, entry),
        .origin = ORIGIN_REGISTRY,
        .count = indexed.count,
        .releases = indexed.releases,
        .texts = indexed.texts,
        .available = indexed.available,
    };
    return add(builder, package, (struct loaded){.indexed = indexed});
}

/* `entry` is its place in the index, or NO_ID. */
static package_id load(struct builder *builder, struct uuid uuid, const char *name, uint32_t entry)
{
    const package_id known = builder_find(builder, uuid);
    if (known != NO_ID)
        return known;
    const struct stdlib *stdlib = find_stdlib(builder, &uuid, sizeof uuid);
    if (stdlib)
        return builder_add_single(builder,
                                  (struct package){.name = stdlib->name, .uuid = uuid, .origin = ORIGIN_STDLIB},
                                  stdlib->version ? stdlib->version : builder->inputs->julia->version, true,
                                  (struct loaded){.stdlib = stdlib});
    if (index_is_registered(builder->inputs->index, entry))
        return load_registered(builder, entry);
    const struct package unknown = {.name = name, .uuid = uuid, .origin = ORIGIN_REGISTRY};
    return builder_add_single(builder, unknown, NULL, true, (struct loaded){0});
}

package_id builder_load(struct builder *builder, struct uuid uuid, const char *name)
{
    return load(builder, uuid, name, index_find(builder->inputs->index, uuid));
}

/* Is some dependency in the registries known nowhere? Pkg fails if it can reach one at all, even by weak edges. */
static bool has_strangers(const struct builder *builder)
{
    const struct index *index = builder->inputs->index;
    for (uint32_t entry = index->count - index->unregistered; builder->inputs->julia && entry < index->count; entry++)
        if (!builder_knows(builder, index_uuid(index, entry)))
            return true;
    return false;
}

static bool is_ever_used(const struct package *owner, const struct index_package *indexed,
                         const struct index_fact *fact)
{
    /* Only asked about targets without versions, whose sets have one word. */
    const set_word *when = (const set_word *)(indexed->record + fact->rules);
    for (uint32_t rule = 0; rule < fact->rule_count; rule++, when += owner->words + 1)
        if (set_meets(when, owner->available, owner->words))
            return true;
    return false;
}

static bool expand_registered(struct builder *builder, package_id id, bool follow_weak)
{
    const struct index *index = builder->inputs->index;
    const struct index_package indexed = builder->loaded.items[id].indexed;
    const enum dialect dialect = dialect_of(builder);
    for (const struct index_fact *fact = indexed.facts; fact < indexed.facts + indexed.fact_count; fact++) {
        if (builder->by_entry[fact->target] || !(fact->dialects & dialect) || !(fact->strong || follow_weak))
            continue;
        const struct uuid uuid = index_uuid(index, fact->target);
        const struct package *owner = problem_package(builder->problem, id);
        const char *name = index_name(index, fact->target);
        if (!index_is_registered(index, fact->target) && !builder_knows(builder, uuid)) {
            if (!builder->inputs->julia || !is_ever_used(owner, &indexed, fact))
                continue;
            return error_at(builder->err, NULL, 0,
                            "%s depends on %s [%.8s], which is neither in a registry nor part of Julia %s; Pkg stops "
                            "there too. A registry may be missing or out of date",
                            owner->name, name, uuid_text(&builder->scratch, uuid), builder->inputs->julia->version);
        }
        const package_id target = load(builder, uuid, name, fact->target);
        if (target == NO_ID)
            return false;
        builder->by_entry[fact->target] = target;
    }
    return true;
}

/* Loads each dependency of a standard library, or with `link` adds the fact that it is needed. */
static bool visit_stdlib(struct builder *builder, package_id id, bool link)
{
    const struct stdlib *stdlib = builder->loaded.items[id].stdlib;
    for (const char *name = stdlib->deps; *name; name += strspn(name, " ")) {
        const size_t length = strcspn(name, " ");
        const struct stdlib *known = find_stdlib(builder, name, length);
        const char *copy = known ? known->name : arena_strndup(builder->arena, name, length);
        struct uuid uuid = known ? known->uuid : (struct uuid){0};
        name += length;
        if (!known && !stdlibs_find(copy, &uuid))
            continue;
        const package_id target = known ? load(builder, uuid, copy, NO_ID) : builder_load(builder, uuid, copy);
        if (target == NO_ID)
            return false;
        struct range all = range_all;
        if (link)
            problem_add_bound(builder->arena, builder->problem,
                              (struct fact){.owner = id, .target = target, .kind = FACT_DEPENDENCY, .bounds = ""},
                              (range_list){.items = &all, .count = 1}, false);
    }
    return true;
}

bool builder_expand(struct builder *builder)
{
    const bool follow_weak = has_strangers(builder);
    for (; builder->expanded < builder->loaded.count; builder->expanded++) {
        const package_id id = builder->expanded;
        const struct loaded *loaded = &builder->loaded.items[id];
        if (loaded->indexed.record ? !expand_registered(builder, id, follow_weak)
                                   : loaded->stdlib && !visit_stdlib(builder, id, false))
            return false;
    }
    return true;
}

bool builder_drops_bounds_on(const struct builder *builder, package_id target)
{
    const struct stdlib *stdlib = builder->loaded.items[target].stdlib;
    return stdlib && stdlib->version && julia_at_least(builder->julia, 13, 0);
}

/* The index has sets over a target's registered versions. A checkout, a standard library and Julia have one version of
 * their own instead, so their sets are made again from the bounds. */
static const set_word *rebase_rules(struct builder *builder, const struct fact *fact, const char *grammars,
                                    uint32_t registered)
{
    const uint32_t words = problem_package(builder->problem, fact->owner)->words;
    const struct package *target = problem_package(builder->problem, fact->target);
    const bool dropped = builder_drops_bounds_on(builder, fact->target);
    set_word *rules = ARENA_NEW(builder->arena, set_word, (size_t)fact->rule_count * (words + 1)), *rule = rules;
    const set_word *old = fact->rules;
    const char *bound = fact->bounds;
    for (uint32_t i = 0; i < fact->rule_count; i++, bound += strlen(bound) + 1) {
        set_copy(rule, old, words);
        if (target->count &&
            (!*bound || dropped ||
             registry_bound_admits((enum bound_grammar)grammars[i], bound, target->releases[0].number)))
            set_add(rule + words, 0);
        if (set_has(old + words, registered))
            set_add(rule + words, target->count);
        rule += words + 1;
        old += words + set_words(registered);
    }
    return rules;
}

static void add_registered_facts(struct builder *builder, package_id id)
{
    const struct index_package *indexed = &builder->loaded.items[id].indexed;
    const enum dialect dialect = dialect_of(builder);
    for (const struct index_fact *from = indexed->facts; from < indexed->facts + indexed->fact_count; from++) {
        /* A weak bound on a package that nothing needs always holds. */
        if (!builder->by_entry[from->target] || !(from->dialects & dialect))
            continue;
        struct fact *fact = &LIST_PUSH(builder->arena, builder->problem->facts);
        *fact = (struct fact){
            .owner = id,
            .target = builder->by_entry[from->target],
            .kind = FACT_DEPENDENCY,
            .rule_count = from->rule_count,
            .rules = (const set_word *)(indexed->record + from->rules),
            .bounds = indexed->record + from->bounds + from->rule_count,
        };
        if (!builder->loaded.items[fact->target].indexed.record)
            fact->rules = rebase_rules(builder, fact, indexed->record + from->bounds, from->target_count);
    }
}

void builder_add_facts(struct builder *builder)
{
    struct problem *problem = builder->problem;
    uint32_t room = problem->facts.count + 512; /* for the standard libraries */
    for (package_id id = ROOT_PACKAGE + 1; id < builder->loaded.count; id++) {
        const struct package *package = problem_package(problem, id);
        const struct uuid uuid = uuid_is_nil(package->uuid) ? registry_made_uuid(package->name) : package->uuid;
        const uint32_t entry = index_find(builder->inputs->index, uuid);
        if (entry != NO_ID)
            builder->by_entry[entry] = id;
        room += builder->loaded.items[id].indexed.fact_count;
    }
    LIST_RESERVE(builder->arena, problem->facts, room);
    for (package_id id = ROOT_PACKAGE + 1; id < builder->loaded.count; id++) {
        if (builder->loaded.items[id].indexed.record)
            add_registered_facts(builder, id);
        else if (builder->loaded.items[id].stdlib)
            visit_stdlib(builder, id, true);
    }
}
