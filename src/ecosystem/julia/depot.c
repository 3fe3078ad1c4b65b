/* Finds depots, and the registries and packages in them, as Pkg does. */
#include "gpucompat/base/file.h"
#include "gpucompat/base/node.h"
#include "gpucompat/base/text.h"
#include "gpucompat/ecosystem/julia/registry.h"
#include "gpucompat/ecosystem/julia/setting.h"
#include "gpucompat/ecosystem/julia/stdlibs.h"
#include <errno.h>
#include <string.h>
#include <unistd.h>

enum {
    SLUG_LENGTH = 5
};

static void add_depot(struct arena *arena, string_list *depots, const char *base, const char *name)
{
    const char *path = base ? path_tidy(arena, path_join(arena, base, name)) : NULL;
    if (path && !text_listed(*depots, path))
        LIST_PUSH(arena, *depots) = path;
}

string_list depots_find(struct arena *arena, char *const *environment, struct triple julia, const char *prefix)
{
    const char *setting = environment_get(environment, "JULIA_DEPOT_PATH");
    const char *home = environment_nonempty(environment, "HOME");
    string_list depots = {0};
    if (setting && !*setting)
        return depots;

    const string_list entries = text_split(arena, setting ? setting : "", ':');
    LIST_EACH(const char *, entry, entries) {
        if (**entry == '~' && ((*entry)[1] == '/' || !(*entry)[1])) {
            add_depot(arena, &depots, home, arena_printf(arena, ".%s", *entry + 1));
        } else if (**entry) {
            add_depot(arena, &depots, ".", *entry);
        } else {
            /* From 1.11 an empty entry stands for the user's depot only if it comes first. */
            if (entry == entries.items || !julia_at_least(julia, 11, 0))
                add_depot(arena, &depots, home, ".julia");
            add_depot(arena, &depots, prefix, "local/share/julia");
            add_depot(arena, &depots, prefix, "share/julia");
        }
    }
    return depots;
}

bool registry_follow_pointer(struct arena *arena, const char *file, struct registry_source *out, struct error *err)
{
    const struct node *pointer = toml_load(arena, file, err);
    if (!pointer)
        return false;

    const char *archive = node_string(pointer, "path");
    if (!archive)
        return error_at(err, file, 0, "not a registry: it has no path key that names an archive");

    out->kind = REGISTRY_ARCHIVE;
    out->path = path_join(arena, path_folder(arena, file), archive);
    return file_exists(out->path) || node_error(err, node_get(pointer, "path"), "%s does not exist", out->path);
}

/* Pkg ignores packed registries if it is told to unpack them, or has no package server. */
static bool reads_packed_registries(char *const *environment)
{
    const char *server = environment_get(environment, "JULIA_PKG_SERVER");
    return !julia_setting_is_true(environment, "JULIA_PKG_UNPACK_REGISTRY") && (!server || *server);
}

bool depots_registries(struct arena *arena, char *const *environment, string_list depots, source_list *out,
                       struct error *err)
{
    const bool packed = reads_packed_registries(environment);
    LIST_EACH(const char *, depot, depots) {
        const char *folder = path_join(arena, *depot, "registries");
        const string_list names = folder_list(arena, folder);

        /* Folders come first. A packed registry hides a folder of the same name. */
        LIST_EACH(const char *, name, names) {
            const char *path = path_join(arena, folder, *name);
            const bool hidden = packed && text_listed(names, arena_printf(arena, "%s.toml", *name));
            if (!hidden && file_exists(path_join(arena, path, "Registry.toml")))
                LIST_PUSH(arena, *out) = (struct registry_source){
                    .kind = REGISTRY_FOLDER, .path = path, .from = "depot", .is_installed = true};
        }

        LIST_EACH(const char *, name, names) {
            if (!packed || !text_ends_with(*name, ".toml"))
                continue;

            struct registry_source source = {.from = "depot", .is_installed = true};
            if (!registry_follow_pointer(arena, path_join(arena, folder, *name), &source, err))
                return false;
            LIST_PUSH(arena, *out) = source;
        }
    }
    return true;
}

static uint32_t crc32c_byte(uint32_t crc, uint8_t byte)
{
    crc ^= byte;
    for (int bit = 0; bit < 8; bit++)
        crc = (crc >> 1) ^ (crc & 1 ? 0x82f63b78U : 0);
    return crc;
}

/* Julia's version_slug(), which names the folder of an installed version: the CRC-32C of the UUID and the tree hash, in
 * base 62 with the lowest digit first. */
static void version_slug(struct uuid uuid, const uint8_t tree[TREE_HASH_SIZE], char out[SLUG_LENGTH])
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

    /* Julia holds a UUID as a little-endian integer, so its bytes go in backwards. */
    uint32_t crc = UINT32_MAX;
    for (size_t i = sizeof uuid.bytes; i > 0; i--)
        crc = crc32c_byte(crc, uuid.bytes[i - 1]);
    for (size_t i = 0; i < TREE_HASH_SIZE; i++)
        crc = crc32c_byte(crc, tree[i]);
    crc = ~crc;

    for (size_t i = 0; i < SLUG_LENGTH; i++) {
        out[i] = digits[crc % 62];
        crc /= 62;
    }
}

const char *depots_package(struct arena *arena, string_list depots, const char *name, struct uuid uuid,
                           const uint8_t tree[TREE_HASH_SIZE])
{
    char slug[SLUG_LENGTH];
    version_slug(uuid, tree, slug);

    /* Old installs have one digit fewer. */
    for (int length = SLUG_LENGTH; length >= SLUG_LENGTH - 1; length--) {
        LIST_EACH(const char *, depot, depots) {
            const char *folder = arena_printf(arena, "%s/packages/%s/%.*s", *depot, name, length, slug);
            if (folder_exists(folder))
                return folder;
        }
    }
    return NULL;
}
