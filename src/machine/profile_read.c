/* Reads a machine profile. What schema 1 accepts today, it must accept in every later release. */
#include "gpucompat/base/file.h"
#include "gpucompat/base/node.h"
#include "gpucompat/base/text.h"
#include "gpucompat/machine/machine.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    DEVICE_LIMIT = 1024,
    MEMORY_LIMIT_MIB = 1 << 30,
};

struct profile_reader {
    struct arena *arena;
    struct machine *machine;
    struct error *err;
};

static struct machine_source source_of(const struct node *node)
{
    return (struct machine_source){.file = node->file, .line = node->start.line};
}

static bool is_word(const struct node *node, const char *word)
{
    return node->type == NODE_STRING && strcasecmp(node->text, word) == 0;
}

static bool is_unknown(const struct node *node)
{
    return !node || is_word(node, "unknown");
}

static bool is_empty(const struct node *node)
{
    return (!node->count && !*node->text) || is_word(node, "none");
}

static bool read_text(const struct profile_reader *reader, const struct node *node, const char **out)
{
    if (is_unknown(node) || is_empty(node))
        return true;

    *out = arena_strdup(reader->arena, node->text);
    return node_expect(node, NODE_STRING, reader->err);
}

static bool read_keyword(const struct profile_reader *reader, const struct node *node, const char **out)
{
    const bool ok = read_text(reader, node, out);
    if (*out)
        *out = text_lower(reader->arena, *out);
    return ok;
}

/* Keeps the numbers of "v12.6" or "6.0.0-91", and refuses "12,6" or "12.x", which could be misread. */
static bool read_version(const struct profile_reader *reader, const struct node *node, const char *name,
                         const char **out)
{
    if (is_unknown(node) || is_empty(node))
        return true;

    const char *start = node->text;
    if (tolower((unsigned char)*start) == 'v')
        start++;
    const char *end = start;
    while (isdigit((unsigned char)*end) || (end > start && *end == '.' && isdigit((unsigned char)end[1])))
        end++;
    if (node->type != NODE_STRING || end == start || (*end && !strchr("-+~", *end)))
        return node_error(reader->err, node, "%s needs a version such as 12.6 or 535.104.05%s%s", name,
                          *node->text ? ", not " : "", node->text);

    *out = arena_strndup(reader->arena, start, (size_t)(end - start));
    return true;
}

static bool read_answer(const struct profile_reader *reader, const struct node *node, enum answer *out)
{
    if (is_unknown(node))
        return true;

    bool yes = false;
    if (!node_read_bool(node, &yes, reader->err))
        return false;
    *out = yes ? ANSWER_YES : ANSWER_NO;
    return true;
}

static bool read_number(const struct profile_reader *reader, const struct node *node, uint32_t limit, uint32_t *out)
{
    if (is_unknown(node))
        return true;

    char *end = NULL;
    const unsigned long number = strtoul(node->text, &end, 10);
    if (!isdigit((unsigned char)*node->text) || *end || number < 1 || number > limit)
        return node_error(reader->err, node, "%s must be a whole number from 1 to %u", node->key, limit);

    *out = (uint32_t)number;
    return true;
}

static bool read_driver(const struct profile_reader *reader, const struct node *node, enum backend backend)
{
    static const char *const nvidia_keys[] = {"cuda", "version", "problem", NULL};
    static const char *const other_keys[] = {"version", "problem", NULL};
    if (is_unknown(node))
        return true;

    struct driver *driver = &reader->machine->drivers[backend];
    *driver = (struct driver){.presence = is_empty(node) ? PRESENCE_NONE : PRESENCE_FOUND, .source = source_of(node)};
    if (is_empty(node) || node->type == NODE_STRING)
        return read_version(reader, node, node->key, &driver->version);

    if (!node_expect_keys(node, backend == BACKEND_CUDA ? nvidia_keys : other_keys, reader->err))
        return false;
    if (!read_version(reader, node_get(node, "version"), node->key, &driver->version) ||
        !read_version(reader, node_get(node, "cuda"), "cuda", &driver->cuda) ||
        !read_text(reader, node_get(node, "problem"), &driver->problem))
        return false;

    if (driver->problem)
        driver->presence = PRESENCE_BROKEN;
    return true;
}

static bool read_drivers(const struct profile_reader *reader, const struct node *drivers)
{
    if (is_unknown(drivers))
        return true;

    const char *keys[BACKEND_COUNT + 1] = {0};
    for (enum backend backend = 0; backend < BACKEND_COUNT; backend++)
        keys[backend] = backend_names[backend].driver;
    if (!is_empty(drivers) && !node_expect_keys(drivers, keys, reader->err))
        return false;

    for (enum backend backend = 0; backend < BACKEND_COUNT; backend++)
        if (!read_driver(reader, is_empty(drivers) ? drivers : node_get(drivers, keys[backend]), backend))
            return false;
    return true;
}

/* The vendor may be left out where the architecture implies it. */
static bool read_vendor(const struct profile_reader *reader, const struct node *node, struct device *device)
{
    const struct node *vendor = node_get(node, "vendor");
    const char *arch = node_string(node, "arch");
    struct suggestion near = {.typo = vendor ? vendor->text : ""};
    for (enum backend backend = 0; backend < BACKEND_COUNT; backend++) {
        device->backend = backend;
        if (vendor && is_word(vendor, backend_names[backend].vendor))
            return true;
        if (!vendor && arch && backend != BACKEND_ONEAPI && machine_arch(reader->arena, backend, arch))
            return true;
        suggestion_offer(&near, backend_names[backend].vendor);
    }

    return node_error(reader->err, vendor ? vendor : node, "a device needs a vendor: nvidia, amd or intel%s",
                      suggestion_text(reader->arena, &near));
}

static bool read_arch(const struct profile_reader *reader, const struct node *node, struct device *device)
{
    static const char *const examples[] = {
        [BACKEND_CUDA] = "sm_80 or 8.0", [BACKEND_ROCM] = "gfx90a", [BACKEND_ONEAPI] = "pvc or tgllp"};
    if (is_unknown(node) || is_empty(node))
        return true;

    device->arch = machine_arch(reader->arena, device->backend, node->text);
    if (device->arch)
        return true;
    return node_error(reader->err, node, "the arch of an %s device looks like %s%s%s",
                      backend_names[device->backend].brand, examples[device->backend], *node->text ? ", not " : "",
                      node->text);
}

static bool read_device(const struct profile_reader *reader, const struct node *node)
{
    static const char *const keys[] = {"vendor",     "name", "arch", "count",   "memory-mib", "integrated",
                                       "datacenter", "fp64", "fp16", "problem", NULL};
    if (node->type != NODE_TABLE)
        return node_error(reader->err, node, "a device looks like {vendor: nvidia, name: A100, arch: sm_80}");

    struct device device = {.source = source_of(node)};
    uint32_t count = 1;
    if (!node_expect_keys(node, keys, reader->err) || !read_vendor(reader, node, &device) ||
        !read_arch(reader, node_get(node, "arch"), &device) ||
        !read_text(reader, node_get(node, "name"), &device.name) ||
        !read_text(reader, node_get(node, "problem"), &device.problem) ||
        !read_number(reader, node_get(node, "count"), DEVICE_LIMIT, &count) ||
        !read_number(reader, node_get(node, "memory-mib"), MEMORY_LIMIT_MIB, &device.memory_mib) ||
        !read_answer(reader, node_get(node, "integrated"), &device.integrated) ||
        !read_answer(reader, node_get(node, "datacenter"), &device.datacenter) ||
        !read_answer(reader, node_get(node, "fp64"), &device.fp64) ||
        !read_answer(reader, node_get(node, "fp16"), &device.fp16))
        return false;

    if (reader->machine->devices.count + count > DEVICE_LIMIT)
        return node_error(reader->err, node, "the machine has more than the limit of %d devices", DEVICE_LIMIT);
    for (uint32_t i = 0; i < count; i++)
        LIST_PUSH(reader->arena, reader->machine->devices) = device;
    return true;
}

static bool read_devices(const struct profile_reader *reader, const struct node *devices)
{
    if (is_unknown(devices))
        return true;

    reader->machine->devices_known = true;
    reader->machine->devices_source = source_of(devices);
    if (is_empty(devices))
        return true;

    if (devices->type != NODE_ARRAY)
        return read_device(reader, devices);
    NODE_EACH(device, devices)
        if (!read_device(reader, device))
            return false;
    return true;
}

static bool read_installed_version(const struct profile_reader *reader, const struct node *node,
                                   struct installed *entry)
{
    struct installed_version found = {.source = source_of(node)};
    if (!read_version(reader, node, entry->name, &found.version))
        return false;
    if (!found.version)
        return node_error(reader->err, node, "each item of %s must be a version", entry->name);

    LIST_PUSH(reader->arena, entry->versions) = found;
    return true;
}

/* Any name may be installed, but a toolkit under a wrong name would silently count as not installed. */
static bool check_installed_name(const struct profile_reader *reader, const struct node *node)
{
    for (enum backend backend = 0; backend < BACKEND_COUNT; backend++) {
        const struct backend_names *names = &backend_names[backend];
        struct suggestion near = {.typo = node->key};
        suggestion_offer(&near, names->toolkit);

        /* Too many real names are one letter away from a name as short as "rocm". */
        const bool meant = strcasecmp(node->key, names->name) == 0 || (near.best && strlen(near.best) > strlen("rocm"));
        if (meant && strcasecmp(node->key, names->toolkit) != 0)
            return node_error(reader->err, node, "unknown key %s; did you mean %s?", node->key, names->toolkit);
    }
    return true;
}

static bool read_installed_entry(const struct profile_reader *reader, const struct node *node)
{
    struct installed entry = {.name = arena_strdup(reader->arena, node->key), .source = source_of(node)};
    if (!check_installed_name(reader, node))
        return false;

    if (is_unknown(node))
        entry.presence = PRESENCE_UNKNOWN;
    else if (is_empty(node))
        entry.presence = PRESENCE_NONE;
    else
        entry.presence = PRESENCE_FOUND;

    if (node->type == NODE_ARRAY) {
        NODE_EACH(item, node)
            if (!read_installed_version(reader, item, &entry))
                return false;
    } else if (entry.presence == PRESENCE_FOUND && !read_installed_version(reader, node, &entry)) {
        return false;
    }

    LIST_PUSH(reader->arena, reader->machine->installed) = entry;
    return true;
}

static bool read_installed(const struct profile_reader *reader, const struct node *installed)
{
    if (is_unknown(installed))
        return true;

    reader->machine->installed_known = true;
    reader->machine->installed_source = source_of(installed);
    if (!is_empty(installed) && !node_expect(installed, NODE_TABLE, reader->err))
        return false;

    NODE_EACH(entry, installed)
        if (!read_installed_entry(reader, entry))
            return false;
    return true;
}

static bool read_nvcc_host(const struct profile_reader *reader, const struct node *node)
{
    static const char *const keys[] = {"gcc", "clang", NULL};
    if (is_unknown(node) || is_empty(node))
        return true;
    if (node->type != NODE_TABLE || node->count != 1)
        return node_error(reader->err, node, "nvcc-host names one compiler, as in {gcc: 12.4}");
    if (!node_expect_keys(node, keys, reader->err))
        return false;

    struct host_compiler *host = &reader->machine->nvcc_host;
    *host = (struct host_compiler){.name = arena_strdup(reader->arena, node->children->key), .source = source_of(node)};
    return read_version(reader, node->children, host->name, &host->version);
}

static bool read_profile(const struct profile_reader *reader, const struct node *root)
{
    static const char *const keys[] = {"schema",  "name",    "os",        "cpu",       "kernel",
                                       "drivers", "devices", "installed", "nvcc-host", NULL};
    if (root->type != NODE_TABLE || !root->count)
        return node_error(reader->err, root, "not a machine profile; gpucompat probe --format yaml writes one");

    const struct node *schema = node_get(root, "schema");
    if (schema && !is_word(schema, "1"))
        return node_error(reader->err, schema, "this gpucompat reads profiles of schema 1, not schema %s",
                          schema->text);

    if (!node_expect_keys(root, keys, reader->err))
        return false;

    struct machine *machine = reader->machine;
    if (!read_text(reader, node_get(root, "name"), &machine->name) ||
        !read_keyword(reader, node_get(root, "os"), &machine->os) ||
        !read_keyword(reader, node_get(root, "cpu"), &machine->cpu) ||
        !read_text(reader, node_get(root, "kernel"), &machine->kernel))
        return false;

    if (!read_drivers(reader, node_get(root, "drivers")))
        return false;
    if (!read_devices(reader, node_get(root, "devices")))
        return false;
    if (!read_installed(reader, node_get(root, "installed")))
        return false;
    return read_nvcc_host(reader, node_get(root, "nvcc-host"));
}

bool profile_load(struct arena *arena, const char *file, struct machine *out, struct error *err)
{
    const char *name = path_name(file), *dot = strrchr(name, '.');
    const size_t stem_length = dot && dot > name ? (size_t)(dot - name) : strlen(name);
    *out = (struct machine){.file = arena_strdup(arena, file), .name = arena_strndup(arena, name, stem_length)};

    struct arena scratch = {0};
    const struct profile_reader reader = {.arena = arena, .machine = out, .err = err};
    const struct node *root = yaml_load(&scratch, out->file, err);
    const bool ok = root && read_profile(&reader, root);
    arena_free(&scratch);
    return ok;
}
