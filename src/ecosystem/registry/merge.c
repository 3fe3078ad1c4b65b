/* Merges the listings of all registries by key, and compiles them into an index. */
#include "gpucompat/ecosystem/julia/range.h"
#include "gpucompat/ecosystem/julia/registry.h"
#include "gpucompat/ecosystem/julia/stdlibs.h"
#include "gpucompat/model/numbered.h"
#include "merged.h"
#include <string.h>
#include <strings.h>

/* The packages that a thread takes at a time. */
enum {
    BATCH = 256
};

struct compiler {
    struct arena arenas[WORKER_LIMIT], scratch[WORKER_LIMIT];
    LIST(struct registry) registries;
    struct compilation all;
    struct error *err;
};

static bool read_registry(struct compiler *compiler, struct registry_source source, struct registry *out)
{
    *out = (struct registry){0};
    if (source.kind == REGISTRY_ARCHIVE)
        return registry_read_archive(compiler->arenas, source.path, out, compiler->err);
    if (source.kind == REGISTRY_FOLDER)
        return registry_read_folder(compiler->arenas, source.path, out, compiler->err);
    return registry_read_yaml(compiler->arenas, source, out, compiler->err);
}

static bool read_registries(struct compiler *compiler, source_list sources)
{
    LIST_EACH(const struct registry_source, source, sources) {
        struct registry *registry = &LIST_PUSH(compiler->arenas, compiler->registries);
        if (!read_registry(compiler, *source, registry))
            return false;
    }
    return true;
}

static struct merged *package_for(struct compiler *compiler, const struct package_key *key, const char *name)
{
    uint32_t *number = map_slot(&compiler->all.by_key, key, sizeof *key);
    if (*number == MAP_MISSING) {
        *number = compiler->all.packages.count;
        LIST_PUSH(compiler->arenas, compiler->all.packages) = (struct merged){.key = *key, .name = name};
    }
    return &compiler->all.packages.items[*number];
}

/* Gives a row of a YAML registry the key of the package that it names. That is looked for in the same registry, among
 * the standard libraries, in any registry, and last among the packages that are not Julia's, ignoring case. */
static bool identify(struct compiler *compiler, const struct map *own, const struct map *any,
                     const struct listing *listing, struct listed_row *row)
{
    uint32_t number = map_get(own, row->name, strlen(row->name));
    struct uuid stdlib;
    if (number == MAP_MISSING && stdlibs_find(row->name, &stdlib)) {
        row->key = uuid_key(stdlib);
        return true;
    }

    if (number == MAP_MISSING)
        number = map_get(any, row->name, strlen(row->name));
    if (number != MAP_MISSING) {
        row->key = compiler->all.packages.items[number].key;
        return true;
    }

    struct suggestion near = {.typo = row->name};
    suggestion_offer(&near, "julia");
    LIST_EACH(const struct merged, package, compiler->all.packages) {
        if (!key_is_julias(package->key) && strcasecmp(package->name, row->name) == 0) {
            row->key = package->key;
            return true;
        }
        suggestion_offer(&near, package->name);
    }
    return error_at(compiler->err, listing->folder, row->line, "%s depends on %s, which no registry has%s",
                    listing->name, row->name, suggestion_text(compiler->arenas, &near));
}

/* Gives every dependency an entry, also one that no registry lists, such as a standard library. */
static bool add_targets(struct compiler *compiler, const struct registry *registry, const struct map *any)
{
    static const enum listed_table tables[] = {TABLE_DEPS, TABLE_WEAK_DEPS};
    struct map own = {.arena = compiler->arenas};
    LIST_EACH(const struct listing, listing, registry->listings)
        if (listing->grammar == GRAMMAR_SPEC)
            *map_slot(&own, listing->name, strlen(listing->name)) =
                map_get(&compiler->all.by_key, &listing->key, sizeof listing->key);

    LIST_EACH(const struct listing, listing, registry->listings) {
        for (size_t i = 0; i < COUNT_OF(tables); i++) {
            LIST_EACH(struct listed_row, row, listing->tables[tables[i]]) {
                if (listing->grammar == GRAMMAR_SPEC && !identify(compiler, &own, any, listing, row))
                    return false;
                package_for(compiler, &row->key, row->name);
            }
        }
    }
    return true;
}

static int compare_packages(const void *left, const void *right)
{
    const struct merged *a = left, *b = right;
    return index_order(a->listings.count > 0, a->key, b->listings.count > 0, b->key);
}

static bool collect_packages(struct compiler *compiler)
{
    struct compilation *all = &compiler->all;
    struct map names = {.arena = compiler->arenas};
    all->language = uuid_key(julia_uuid);
    all->by_key.arena = compiler->arenas;

    LIST_EACH(const struct registry, registry, compiler->registries) {
        LIST_EACH(const struct listing, listing, registry->listings) {
            /* General lists julia as a package, but Pkg never solves from that. */
            if (memcmp(&listing->key, &all->language, sizeof all->language) == 0)
                continue;

            struct merged *package = package_for(compiler, &listing->key, listing->name);
            LIST_PUSH(compiler->arenas, package->listings) = listing;
            *map_slot(&names, listing->name, strlen(listing->name)) = (uint32_t)(package - all->packages.items);
        }
    }

    package_for(compiler, &all->language, "julia");
    LIST_EACH(const struct registry, registry, compiler->registries)
        if (!add_targets(compiler, registry, &names))
            return false;

    /* Sorting gives the packages their numbers in the index, so the map is filled again. */
    LIST_SORT(all->packages, compare_packages);
    for (uint32_t i = 0; i < all->packages.count; i++)
        *map_slot(&all->by_key, &all->packages.items[i].key, sizeof(struct package_key)) = i;
    return true;
}

/* Of two listings of one version, the one that is not yanked comes first and is kept. */
static int compare_versions(const void *left, const void *right)
{
    const struct listed_version *a = left, *b = right;
    const int order = version_compare(&a->version, &b->version);
    if (order || a->yanked == b->yanked)
        return order;
    return a->yanked ? 1 : -1;
}

/* Keeps the first fault of the package's listings. Listings that disagree on its name count as a fault. */
static void find_fault(struct arena *arena, struct merged *package)
{
    LIST_EACH(const struct listing *, listing, package->listings) {
        if (!package->fault)
            package->fault = (*listing)->fault;
        if (!package->fault && strcmp((*listing)->name, package->name) != 0) {
            struct error err;
            error_at(&err, (*listing)->folder, 0, "%s is called %s in another registry", (*listing)->name,
                     package->name);
            package->fault = arena_copy(arena, &err, sizeof err);
        }
    }
}

/* Gives a package the versions of all its listings, sorted and each once. */
static void merge_versions(void *context, uint32_t worker, uint32_t item)
{
    struct compiler *compiler = context;
    struct arena *arena = &compiler->arenas[worker];
    struct merged *package = &compiler->all.packages.items[item];
    find_fault(arena, package);

    size_t total = 0;
    LIST_EACH(const struct listing *, listing, package->listings)
        total += (*listing)->versions.count;
    package->versions = ARENA_NEW(arena, struct listed_version, total);

    size_t copied = 0;
    LIST_EACH(const struct listing *, listing, package->listings)
        LIST_EACH(const struct listed_version, version, (*listing)->versions)
            package->versions[copied++] = *version;
    list_sort(package->versions, total, sizeof *package->versions, compare_versions);

    package->numbers = ARENA_NEW(arena, struct triple, total);
    for (size_t i = 0; i < total; i++) {
        if (i && version_compare(&package->versions[i].version, &package->versions[package->count - 1].version) == 0)
            continue;

        package->versions[package->count] = package->versions[i];
        package->numbers[package->count] = package->versions[i].version.number;
        package->count++;
    }

    if (package->count > VERSION_LIMIT) {
        struct error err;
        error_at(&err, package->listings.items[0]->folder, 0, "%s has more than the limit of %u versions",
                 package->name, VERSION_LIMIT);
        package->fault = arena_copy(arena, &err, sizeof err);
        package->count = 0;
    }
}

static void write_record(void *context, uint32_t worker, uint32_t item)
{
    struct compiler *compiler = context;
    struct arena *scratch = &compiler->scratch[worker];
    struct merged *package = &compiler->all.packages.items[item];
    struct record_writer record = record_start(scratch);
    facts_join(scratch, &compiler->all, package, &record);

    set_word *available = ARENA_NEW(scratch, set_word, set_words(package->count));
    uint8_t *trees = ARENA_NEW(scratch, uint8_t, (size_t)package->count * TREE_HASH_SIZE);
    struct record_contents contents = {.available = available,
                                       .keys = package->numbers,
                                       .keys_size = package->count * sizeof *package->numbers,
                                       .extra = trees,
                                       .extra_size = (size_t)package->count * TREE_HASH_SIZE,
                                       .fault = package->fault};

    set_add(available, package->count);
    for (uint32_t i = 0; i < package->count; i++) {
        LIST_PUSH(scratch, contents.versions) = package->versions[i].text;
        memcpy(trees + (size_t)i * TREE_HASH_SIZE, package->versions[i].tree, TREE_HASH_SIZE);
        if (!package->versions[i].yanked)
            set_add(available, i);
    }

    LIST_EACH(const struct listing *, listing, package->listings) {
        if ((*listing)->stamp)
            LIST_PUSH(scratch, contents.folders) = (*listing)->folder;
        contents.stamp += (*listing)->stamp;
    }

    package->record = record_finish(&compiler->arenas[worker], &record, &contents);
    arena_reset(scratch);
}

const uint8_t *registry_tree_hash(const struct index_package *package, uint32_t release)
{
    static const uint8_t none[TREE_HASH_SIZE];
    const uint8_t *tree = (const uint8_t *)package->extra + (size_t)release * TREE_HASH_SIZE;
    return memcmp(tree, none, sizeof none) == 0 ? NULL : tree;
}

static const char *write_index(struct arena *arena, struct compiler *compiler, uint64_t identity)
{
    registry_list registries = {0};
    LIST_EACH(const struct registry, registry, compiler->registries)
        LIST_PUSH(compiler->arenas, registries) =
            (struct index_registry){.name = registry->name, .identifier = registry->identifier};

    written_package_list packages = {0};
    LIST_RESERVE(compiler->arenas, packages, compiler->all.packages.count);
    LIST_EACH(const struct merged, package, compiler->all.packages)
        LIST_PUSH(compiler->arenas, packages) =
            (struct written_package){package->key, package->name, package->listings.count > 0, package->record};

    return index_write(arena, identity, registries, packages);
}

static const char *compile(struct arena *arena, source_list sources, uint64_t identity, struct error *err)
{
    struct compiler compiler = {.err = err};
    const char *image = NULL;
    if (read_registries(&compiler, sources) && collect_packages(&compiler)) {
        parallel_each(compiler.all.packages.count, BATCH, merge_versions, &compiler);
        parallel_each(compiler.all.packages.count, BATCH, write_record, &compiler);
        image = write_index(arena, &compiler, identity);
    }

    for (int worker = 0; worker < WORKER_LIMIT; worker++) {
        arena_free(&compiler.arenas[worker]);
        arena_free(&compiler.scratch[worker]);
    }
    return image;
}

/* Rules between the packages of Julia's registries are written without their ranges, which would double the index. */
static struct bound parse_bound(struct arena *arena, const char *text)
{
    return numbered_bound(text, registry_ranges(arena, text));
}

const struct index_compiler registry_compiler = {
    .compile = compile,
    .main_file = "Registry.toml",
    .folder_stamp = registry_folder_stamp,
    .parse_bound = parse_bound,
};
