#include "gpucompat/ecosystem/julia/tree_hash.h"
#include "gpucompat/base/tar.h"
#include "gpucompat/base/text.h"
#include "gpucompat/ecosystem/julia/sha1.h"
#include <stdio.h>
#include <string.h>

/* Also bounds the depth of hash_folder(). */
#define PATH_LIMIT 4096

struct tree_member {
    const char *path; /* a folder's ends in "/", so that bytewise order is git's order */
    const char *mode;
    uint8_t hash[SHA1_SIZE];
};

struct hasher {
    struct arena *arena; /* the caller's */
    struct arena scratch, contents;
    enum tree_kind kind;
    LIST(struct tree_member) members;
    struct tree *out;
};

/* Git hashes an object as its type, a space, its size, a NUL and its bytes. */
static void hash_object(const char *type, const char *data, size_t size, uint8_t out[SHA1_SIZE])
{
    char head[32];
    snprintf(head, sizeof head, "%s %zu", type, size);
    sha1(head, strlen(head) + 1, data, size, out);
}

/* Is this the file whose text becomes the tree's `description`? JuliaProject.toml wins over Project.toml. */
static bool describes(const struct hasher *hasher, const char *path)
{
    if (hasher->kind == TREE_REGISTRY)
        return strcmp(path, "Registry.toml") == 0;
    return strcmp(path, "JuliaProject.toml") == 0 || (strcmp(path, "Project.toml") == 0 && !hasher->out->description);
}

static bool add_member(struct hasher *hasher, struct tar *tar, const struct tar_member *found, struct error *err)
{
    struct tree_member member = {.path = arena_strdup(&hasher->scratch, found->path)};
    if (strlen(found->path) > PATH_LIMIT)
        return error_at(err, NULL, 0, "it holds a path longer than the limit of %d bytes", PATH_LIMIT);

    if (found->type == TAR_FOLDER) {
        if (hasher->kind == TREE_PACKAGE || !*found->path)
            return true;
        if (!text_ends_with(found->path, "/"))
            member.path = arena_printf(&hasher->scratch, "%s/", found->path);
    } else if (found->type == TAR_LINK && found->link) {
        member.mode = "120000";
        hash_object("blob", found->link, strlen(found->link), member.hash);
    } else if (found->type == TAR_FILE) {
        arena_reset(&hasher->contents);
        const char *data = tar_read(&hasher->contents, tar, err);
        if (!data)
            return false;

        member.mode = found->executable ? "100755" : "100644";
        hash_object("blob", data, found->size, member.hash);
        if (describes(hasher, found->path))
            hasher->out->description = arena_strdup(hasher->arena, data);
    } else {
        return error_at(err, NULL, 0, "%s is not a file, a folder or a symbolic link", found->path);
    }

    LIST_PUSH(&hasher->scratch, hasher->members) = member;
    return true;
}

static int compare_members(const void *left, const void *right)
{
    return strcmp(((const struct tree_member *)left)->path, ((const struct tree_member *)right)->path);
}

/* Hashes, as a git tree object, the folder named by the first `length` bytes of member `at`. The members are sorted, so
 * those of one folder are adjacent. Returns the first member outside it. */
static uint32_t hash_folder(struct hasher *hasher, uint32_t at, size_t length, uint8_t out[SHA1_SIZE])
{
    const struct tree_member *members = hasher->members.items;
    const uint32_t first = at;
    struct text listing = {.arena = &hasher->scratch};
    while (at < hasher->members.count && strncmp(members[at].path, members[first].path, length) == 0) {
        struct tree_member entry = members[at];
        const char *name = entry.path + length;
        const size_t size = strcspn(name, "/");
        if (name[size] == '/') {
            entry.mode = "40000";
            at = hash_folder(hasher, at, length + size + 1, entry.hash);
        } else {
            at++;
        }

        /* The archive's member for this very folder has no name within it. */
        if (!*name)
            continue;

        text_printf(&listing, "%s %.*s", entry.mode, (int)size, name);
        text_append(&listing, "", 1);
        text_append(&listing, entry.hash, sizeof entry.hash);
    }

    hash_object("tree", text_string(&listing), listing.length, out);
    return at;
}

bool tree_read(struct arena *arena, const char *archive, enum tree_kind kind, struct tree *out, struct error *err)
{
    struct hasher hasher = {.arena = arena, .kind = kind, .out = out};
    *out = (struct tree){0};

    struct tar *tar = tar_open(&hasher.scratch, archive, err);
    struct tar_member found;
    bool ok = tar && tar_next(tar, &found, err);
    while (ok && found.type != TAR_END)
        ok = add_member(&hasher, tar, &found, err) && tar_next(tar, &found, err);

    if (ok) {
        LIST_SORT(hasher.members, compare_members);
        hash_folder(&hasher, 0, 0, out->hash);
    }

    if (tar)
        tar_close(tar);
    arena_free(&hasher.scratch);
    arena_free(&hasher.contents);
    return ok;
}

bool tree_verify(struct arena *arena, const char *archive, enum tree_kind kind, const uint8_t expected[TREE_HASH_SIZE],
                 struct tree *out, struct error *err)
{
    if (!tree_read(arena, archive, kind, out, err))
        return false;

    if (memcmp(out->hash, expected, TREE_HASH_SIZE) != 0)
        return error_at(err, archive, 0, "its contents have the tree hash %s, not the one that it is named by",
                        hex_text(arena, out->hash, TREE_HASH_SIZE));
    return true;
}
