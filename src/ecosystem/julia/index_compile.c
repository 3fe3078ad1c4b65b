/* Merges registries by UUID and lays out the index file. */
#include "gpucompat/ecosystem/julia/install.h"
#include "index_format.h"
#include <string.h>
#include <strings.h>

struct compiler {
    struct arena arenas[WORKER_LIMIT], scratch[WORKER_LIMIT];
    LIST(struct registry) registries;
    struct compilation all;
    struct error *err;
};

uint32_t index_append(struct text *image, const void *data, size_t size)
{
    static const char padding[8] = {0};
    text_append(image, padding, -image->length % 8);
    const size_t offset = image->length;
    text_append(image, data, size);
    return (uint32_t)offset;
}

static bool read_registries(struct compiler *compiler, source_list sources)
{
    LIST_EACH(const struct registry_source, source, sources) {
        struct registry *registry = &LIST_PUSH(compiler->arenas, compiler->registries);
        *registry = (struct registry){0};
        const bool ok = source->kind == REGISTRY_ARCHIVE
                            ? registry_read_archive(compiler->arenas, source->path, registry, compiler->err)
                        : source->kind == REGISTRY_FOLDER
                            ? registry_read_folder(compiler->arenas, source->path, registry, compiler->err)
                            : registry_read_yaml(compiler->arenas, *source, registry, compiler->err);
        if (!ok)
            return false;
    }
    return true;
}

static struct merged *package_for(struct compiler *compiler, const struct uuid *uuid, const char *name)
{
    uint32_t *number = map_slot(&compiler->all.by_uuid, uuid, sizeof *uuid);
    if (*number == MAP_MISSING) {
        *number = compiler->all.packages.count;
        LIST_PUSH(compiler->arenas, compiler->all.packages) = (struct merged){.uuid = *uuid, .name = name};
    }
    return &compiler->all.packages.items[*number];
}

/* Gives a row of a YAML registry the UUID of the package that it names: its own registry's first. */
static bool identify(struct compiler *compiler, const struct map *own, const struct map *any,
                     const struct listing *listing, struct listed_row *row)
{
    uint32_t number = map_get(own, row->name, strlen(row->name));
    if (number == MAP_MISSING && stdlibs_find(row->name, &row->uuid))
        return true;
    if (number == MAP_MISSING)
        number = map_get(any, row->name, strlen(row->name));
    if (number != MAP_MISSING) {
        row->uuid = compiler->all.packages.items[number].uuid;
        return true;
    }
    struct suggestion near = {.typo = row->name};
    suggestion_offer(&near, "julia");
    LIST_EACH(const struct merged, package, compiler->all.packages) {
        if (registry_uuid_is_made(package->uuid) && strcasecmp(package->name, row->name) == 0) {
            row->uuid = package->uuid;
            return true;
        }
        suggestion_offer(&near, package->name);
    }
    return error_at(compiler->err, listing->folder, row->line, "%s depends on %s, which no registry has%s",
                    listing->name, row->name, suggestion_text(compiler->arenas, &near));
}

static bool add_targets(struct compiler *compiler, const struct registry *registry, const struct map *any)
{
    static const enum listed_table tables[] = {TABLE_DEPS, TABLE_WEAK_DEPS};
    struct map own = {.arena = compiler->arenas};
    LIST_EACH(const struct listing, listing, registry->listings)
        if (listing->grammar == GRAMMAR_SPEC)
            *map_slot(&own, listing->name, strlen(listing->name)) =
                map_get(&compiler->all.by_uuid, &listing->uuid, sizeof listing->uuid);
    LIST_EACH(const struct listing, listing, registry->listings) {
        for (size_t i = 0; i < COUNT_OF(tables); i++) {
            LIST_EACH(struct listed_row, row, listing->tables[tables[i]]) {
                if (listing->grammar == GRAMMAR_SPEC && !identify(compiler, &own, any, listing, row))
                    return false;
                package_for(compiler, &row->uuid, row->name);
            }
        }
    }
    return true;
}

static int compare_packages(const void *left, const void *right)
{
    const struct merged *a = left, *b = right;
    const int order = !a->listings.count - !b->listings.count;
    return order ? order : memcmp(&a->uuid, &b->uuid, sizeof a->uuid);
}

static bool collect_packages(struct compiler *compiler)
{
    struct compilation *all = &compiler->all;
    struct map names = {.arena = compiler->arenas};
    all->by_uuid.arena = compiler->arenas;
    LIST_EACH(const struct registry, registry, compiler->registries) {
        LIST_EACH(const struct listing, listing, registry->listings) {
            /* General lists julia as a package, but Pkg never solves from that. */
            if (uuid_equal(listing->uuid, julia_uuid))
                continue;
            struct merged *package = package_for(compiler, &listing->uuid, listing->name);
            LIST_PUSH(compiler->arenas, package->listings) = listing;
            *map_slot(&names, listing->name, strlen(listing->name)) = (uint32_t)(package - all->packages.items);
        }
    }
    package_for(compiler, &julia_uuid, "julia");
    LIST_EACH(const struct registry, registry, compiler->registries)
        if (!add_targets(compiler, registry, &names))
            return false;
    LIST_SORT(all->packages, compare_packages);
    for (uint32_t i = 0; i < all->packages.count; i++)
        *map_slot(&all->by_uuid, &all->packages.items[i].uuid, sizeof(struct uuid)) = i;
    return true;
}

/* Of two listings of one version, the one that is not yanked comes first and is kept. */
static int compare_versions(const void *left, const void *right)
{
    const struct listed_version *a = left, *b = right;
    const int order = version_compare(&a->version, &b->version);
    return order ? order : a->yanked - b->yanked;
}

static void merge_versions(void *context, uint32_t worker, uint32_t item)
{
    struct compiler *compiler = context;
    struct arena *arena = &compiler->arenas[worker];
    struct merged *package = &compiler->all.packages.items[item];
    struct error err;
    size_t total = 0;
    LIST_EACH(const struct listing *, listing, package->listings)
        total += (*listing)->versions.count;
    package->versions = ARENA_NEW(arena, struct listed_version, total);
    total = 0;
    LIST_EACH(const struct listing *, listing, package->listings) {
        LIST_EACH(const struct listed_version, version, (*listing)->versions)
            package->versions[total++] = *version;
        if (!package->fault)
            package->fault = (*listing)->fault;
        if (!package->fault && strcmp((*listing)->name, package->name) != 0) {
            error_at(&err, (*listing)->folder, 0, "%s is called %s in another registry", (*listing)->name,
                     package->name);
            package->fault = arena_copy(arena, &err, sizeof err);
        }
    }
    list_sort(package->versions, total, sizeof *package->versions, compare_versions);
    package->releases = ARENA_NEW(arena, struct release, total);
    for (size_t i = 0; i < total; i++) {
        if (i && version_compare(&package->versions[i].version, &package->versions[package->count - 1].version) == 0)
            continue;
        package->versions[package->count] = package->versions[i];
        package->releases[package->count++].number = package->versions[i].version.number;
    }
    if (package->count > VERSION_LIMIT) {
        error_at(&err, package->listings.items[0]->folder, 0, "%s has more than the limit of %u versions",
                 package->name, VERSION_LIMIT);
        package->fault = arena_copy(arena, &err, sizeof err);
        package->count = 0;
    }
}

static void write_versions(const struct merged *package, struct index_record *header, struct text *record)
{
    set_word available[SET_WORD_LIMIT];
    set_clear(available, set_words(package->count));
    set_add(available, package->count);
    struct release *releases = arena_copy(record->arena, package->releases, package->count * sizeof *releases);
    header->count = package->count;
    header->texts = (uint32_t)record->length;
    for (uint32_t i = 0; i < package->count; i++) {
        releases[i].text = (uint32_t)record->length - header->texts;
        text_append(record, package->versions[i].text, strlen(package->versions[i].text) + 1);
        if (!package->versions[i].yanked)
            set_add(available, i);
    }
    header->available = index_append(record, available, set_words(package->count) * sizeof *available);
    header->releases = index_append(record, releases, package->count * sizeof *releases);
    header->trees = (uint32_t)record->length;
    for (uint32_t i = 0; i < package->count; i++)
        text_append(record, package->versions[i].tree, TREE_HASH_SIZE);
}

static void write_record(void *context, uint32_t worker, uint32_t item)
{
    struct compiler *compiler = context;
    struct merged *package = &compiler->all.packages.items[item];
    struct text record = {.arena = &compiler->scratch[worker]};
    struct index_record header = {0};
    text_append(&record, &header, sizeof header);

    const index_fact_list facts = index_compile_facts(record.arena, &compiler->all, package, &record);
    header.fact_count = facts.count;
    header.facts = index_append(&record, facts.items, facts.count * sizeof *facts.items);
    write_versions(package, &header, &record);
    header.folders = (uint32_t)record.length;
    LIST_EACH(const struct listing *, listing, package->listings) {
        if ((*listing)->stamp)
            text_append(&record, (*listing)->folder, strlen((*listing)->folder) + 1);
        header.stamp += (*listing)->stamp;
    }
    text_append(&record, "", 1);
    if (package->fault)
        header.fault = index_append(&record, package->fault, sizeof *package->fault);
    header.size = index_append(&record, "", 0);

    memcpy(record.data, &header, sizeof header);
    header.checksum = index_checksum(record.data, header.size);
    memcpy(record.data, &header, sizeof header);
    package->record = arena_copy(&compiler->arenas[worker], record.data, header.size);
    arena_reset(record.arena);
}

static uint32_t record_size(const struct merged *package)
{
    return ((const struct index_record *)package->record)->size;
}

static const char *lay_out(struct arena *arena, struct compiler *compiler, uint64_t identity)
{
    const struct compilation *all = &compiler->all;
    struct index_header header = {.identity = identity, .count = all->packages.count};
    struct text head = {.arena = compiler->arenas}, names = {.arena = compiler->arenas};
    uint64_t record_bytes = 0;
    text_append(&head, &header, sizeof header);
    LIST_EACH(const struct registry, registry, compiler->registries)
        text_append(&names, registry->name, strlen(registry->name) + 1);
    LIST_EACH(const struct merged, package, all->packages) {
        const struct index_entry entry = {package->uuid, (uint32_t)names.length, (uint32_t)(record_bytes / 8)};
        text_append(&head, &entry, sizeof entry);
        text_append(&names, package->name, strlen(package->name) + 1);
        record_bytes += record_size(package);
        header.unregistered += !package->listings.count;
    }
    LIST_EACH(const struct registry, registry, compiler->registries)
        text_append(&head, &registry->uuid, sizeof registry->uuid);
    header.names = index_append(&head, names.data, names.length);
    header.records = index_append(&head, "", 0);
    header.size = header.records + record_bytes;
    memcpy(head.data, &header, sizeof header);
    header.checksum = index_checksum(head.data, head.length);
    memcpy(head.data, &header, sizeof header);

    char *image = ARENA_NEW(arena, char, header.size);
    char *at = mempcpy(image, head.data, head.length);
    LIST_EACH(const struct merged, package, all->packages)
        at = mempcpy(at, package->record, record_size(package));
    return image;
}

const char *index_compile(struct arena *arena, source_list sources, uint64_t identity, struct error *err)
{
    struct compiler compiler = {.err = err};
    const char *image = NULL;
    if (read_registries(&compiler, sources) && collect_packages(&compiler)) {
        parallel_each(compiler.all.packages.count, 256, merge_versions, &compiler);
        parallel_each(compiler.all.packages.count, 256, write_record, &compiler);
        image = lay_out(arena, &compiler, identity);
    }
    for (int worker = 0; worker < WORKER_LIMIT; worker++) {
        arena_free(&compiler.arenas[worker]);
        arena_free(&compiler.scratch[worker]);
    }
    return image;
}
