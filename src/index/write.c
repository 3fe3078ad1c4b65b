#include "gpucompat/index/write.h"
#include "format.h"
#include <string.h>

/* Appends bytes at the next multiple of 8, and returns their offset. */
static uint32_t append(struct text *image, const void *data, size_t size)
{
    static const char padding[8] = {0};
    text_append(image, padding, (sizeof padding - image->length % sizeof padding) % sizeof padding);

    const size_t offset = image->length;
    text_append(image, data, size);
    return (uint32_t)offset;
}

static void append_string(struct text *image, const char *string)
{
    text_append(image, string, strlen(string) + 1);
}

/* Puts the header at the start of a part of the file. Its first field becomes the checksum of the rest. */
static void seal(struct text *part, const void *header, size_t header_size)
{
    memcpy(part->data, header, header_size);
    const uint64_t checksum = index_checksum(part->data, part->length);
    memcpy(part->data, &checksum, sizeof checksum);
}

struct record_writer record_start(struct arena *scratch)
{
    struct record_writer writer = {.bytes.arena = scratch};
    text_append(&writer.bytes, &(struct index_record){0}, sizeof(struct index_record));
    return writer;
}

uint32_t record_add_rules(struct record_writer *writer, const struct rule *rules, size_t size)
{
    return append(&writer->bytes, rules, size);
}

static void append_versions(struct text *bytes, string_list versions, struct index_record *header)
{
    uint32_t *starts = ARENA_NEW(bytes->arena, uint32_t, versions.count);
    header->count = versions.count;
    header->texts = (uint32_t)bytes->length;
    for (uint32_t i = 0; i < versions.count; i++) {
        starts[i] = (uint32_t)bytes->length - header->texts;
        append_string(bytes, versions.items[i]);
    }
    header->text_starts = append(bytes, starts, versions.count * sizeof *starts);
}

const char *record_finish(struct arena *arena, struct record_writer *writer, const struct record_contents *contents)
{
    struct text *bytes = &writer->bytes;
    struct index_record header = {.fact_count = writer->facts.count, .stamp = contents->stamp};
    header.facts = append(bytes, writer->facts.items, writer->facts.count * sizeof *writer->facts.items);

    append_versions(bytes, contents->versions, &header);
    header.available = append(bytes, contents->available, set_words(header.count) * sizeof(set_word));
    header.keys = append(bytes, contents->keys, contents->keys_size);
    header.extra = append(bytes, contents->extra, contents->extra_size);

    header.folders = (uint32_t)bytes->length;
    LIST_EACH(const char *, folder, contents->folders)
        append_string(bytes, *folder);
    append_string(bytes, "");

    if (contents->fault)
        header.fault = append(bytes, contents->fault, sizeof *contents->fault);
    header.size = append(bytes, "", 0);
    seal(bytes, &header, sizeof header);
    return arena_copy(arena, bytes->data, header.size);
}

int index_order(bool a_is_registered, struct package_key a, bool b_is_registered, struct package_key b)
{
    if (a_is_registered != b_is_registered)
        return a_is_registered ? -1 : 1;
    return memcmp(&a, &b, sizeof a);
}

static uint32_t record_size(const struct written_package *package)
{
    return ((const struct index_record *)package->record)->size;
}

const char *index_write(struct arena *arena, uint64_t identity, registry_list registries, written_package_list packages)
{
    struct arena scratch = {0};
    struct index_header header = {.identity = identity, .count = packages.count};
    struct text head = {.arena = &scratch}, names = {.arena = &scratch};
    text_append(&head, &header, sizeof header);

    LIST_EACH(const struct index_registry, registry, registries) {
        append_string(&names, registry->name);
        append_string(&names, registry->identifier ? registry->identifier : "");
    }

    uint64_t record_bytes = 0;
    LIST_EACH(const struct written_package, package, packages) {
        const struct index_entry entry = {package->key, (uint32_t)names.length, (uint32_t)(record_bytes / 8)};
        text_append(&head, &entry, sizeof entry);
        append_string(&names, package->name);
        record_bytes += record_size(package);
        if (!package->is_registered)
            header.unregistered++;
    }

    header.names = append(&head, names.data, names.length);
    header.records = append(&head, "", 0);
    header.size = header.records + record_bytes;
    seal(&head, &header, sizeof header);

    char *image = ARENA_NEW(arena, char, header.size);
    char *at = mempcpy(image, head.data, head.length);
    LIST_EACH(const struct written_package, package, packages)
        at = mempcpy(at, package->record, record_size(package));

    arena_free(&scratch);
    return image;
}
