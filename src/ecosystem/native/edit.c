/* Edits the `requires` of gpucompat.yaml by splicing its text. */
#include "gpucompat/base/splice.h"
#include "gpucompat/base/text.h"
#include "gpucompat/ecosystem/native/native.h"
#include <string.h>
#include <strings.h>

/* The text with that requirement set or added. TOML's quoting of strings and keys is valid in YAML too. */
static const char *with_spec(struct arena *arena, const char *text, const struct node *root, const char *name,
                             const char *spec)
{
    const struct node *requires = node_get(root, "requires"), *entry = node_get(requires, name);
    const char *literal = toml_quote(arena, *spec ? spec : "*");
    if (!requires)
        return toml_append(arena, text, arena_printf(arena, "requires:\n  %s: %s\n", toml_key(arena, name), literal));
    if (!entry)
        return yaml_insert(arena, text, requires, arena_printf(arena, "%s: %s", toml_key(arena, name), literal));

    /* An entry is either a version, or a table that may have one. */
    if (entry->type == NODE_TABLE && node_get(entry, "version"))
        entry = node_get(entry, "version");
    if (entry->type == NODE_TABLE)
        return yaml_insert(arena, text, entry, arena_printf(arena, "version: %s", literal));

    if (entry->type == NODE_NULL)
        literal = arena_printf(arena, " %s", literal);
    return node_splice(arena, text, entry, literal);
}

/* Does a requirement ask for `spec`? If that is NULL, there must be no requirement. */
static bool has_spec(const struct node *entry, const char *spec)
{
    if (!spec)
        return entry == NULL;

    const struct node *version = entry && entry->type == NODE_TABLE ? node_get(entry, "version") : entry;
    return version && strcmp(version->text, *spec ? spec : "*") == 0;
}

/* Does the new document say what the old one did, but for that one requirement? */
static bool is_exact(const struct node *old, const struct node *new, const char *name, const char *spec)
{
    const struct node *was = node_get(old, "requires"), *now = node_get(new, "requires"), *entry = node_get(now, name);
    if (!has_spec(entry, spec))
        return false;

    if (old->type == NODE_TABLE &&
        !node_differs_only_by(old, new, (struct node_change){old, "requires", now ? now->text : NULL}))
        return false;
    if (was && was->type == NODE_TABLE && now && now->type == NODE_TABLE)
        return node_differs_only_by(was, now, (struct node_change){was, name, entry ? entry->text : NULL});

    /* `requires` was not a table or is one no longer, so it must have held no other entry. */
    return !was || was->count <= 1;
}

static const char *name_as_written(const struct node *requires, const char *name)
{
    NODE_EACH(entry, requires)
        if (entry->key && strcasecmp(entry->key, name) == 0)
            return entry->key;
    return name;
}

bool native_edit(struct arena *arena, struct trial *trial, const char *file, const char *name, const char *spec,
                 struct error *err)
{
    const char *before = drafts_read(arena, trial->drafts, file, err);
    const struct node *root = before ? yaml_parse(arena, file, before, strlen(before), err) : NULL;
    if (!root)
        return false;

    const struct node *requires = node_get(root, "requires");
    name = name_as_written(requires, name);
    const struct node *entry = node_get(requires, name);
    if (!spec && !entry)
        return error_at(err, file, 0, "%s is not among the requirements", name);

    const char *text;
    if (spec)
        text = with_spec(arena, before, root, name, spec);
    else
        text = node_remove(arena, before, requires, entry);

    const struct node *result = yaml_parse(arena, file, text, strlen(text), err);
    if (!result || !is_exact(root, result, name, spec))
        return error_at(err, file, entry ? entry->start.line : 0,
                        "cannot change %s in this layout; please edit it yourself", name);

    trial->drafts = drafts_with(arena, trial->drafts, file, before, text);
    LIST_PUSH(arena, trial->edits) =
        (struct edit){.file = file, .key = arena_printf(arena, "requires.%s", name), .value = spec};
    return true;
}
