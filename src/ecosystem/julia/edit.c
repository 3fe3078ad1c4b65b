/* Changes project files and manifests by splicing their text, so that comments and layout are kept. */
#include "gpucompat/ecosystem/julia/edit.h"
#include "gpucompat/base/splice.h"
#include "gpucompat/base/text.h"
#include "gpucompat/ecosystem/julia/preferences.h"
#include "gpucompat/ecosystem/julia/range.h"
#include <string.h>

static const struct julia_inputs *inputs_of(const struct editor *editor)
{
    return julia_inputs_of(editor->contents);
}

/* A file's text as the edits so far have left it. */
struct open_file {
    const char *path;
    const char *before; /* NULL if the file does not exist */
    const char *text;
    const struct node *root;
};

static bool open_file(struct editor *editor, const char *path, struct open_file *out)
{
    *out = (struct open_file){.path = path, .text = ""};
    if (drafts_have_file(editor->trial->drafts, path)) {
        out->before = drafts_read(editor->arena, editor->trial->drafts, path, editor->err);
        if (!out->before)
            return false;
        out->text = out->before;
    }

    /* A run of edits to one file reuses the tree that the last edit was checked with. */
    if (out->text == editor->last_text)
        out->root = editor->last_root;
    else
        out->root = toml_parse(editor->arena, path, out->text, strlen(out->text), editor->err);
    return out->root != NULL;
}

/* Makes `text` the draft if it parses as the file with just that change. A splice cannot handle every TOML layout. */
static bool accept_splice(struct editor *editor, const struct open_file *file, const char *text,
                          struct node_change change, const char *label)
{
    const struct node *root = toml_parse(editor->arena, file->path, text, strlen(text), editor->err);
    if (!root || !node_differs_only_by(file->root, root, change))
        return node_error(editor->err, change.table, "cannot change %s in this layout; please edit it yourself", label);

    editor->last_text = text;
    editor->last_root = root;
    editor->trial->drafts = drafts_with(editor->arena, editor->trial->drafts, file->path, file->before, text);
    LIST_PUSH(editor->arena, editor->trial->edits) =
        (struct edit){.file = file->path, .key = label, .value = change.value};
    return true;
}

static bool set_key(struct editor *editor, const struct open_file *file, const struct node *table, const char *label,
                    const char *key, const char *value)
{
    const struct node *old = node_get(table, key);
    const struct node_change change = {.table = table, .key = key, .value = value};
    const char *path = label ? arena_printf(editor->arena, "%s.%s", label, key) : key;

    if (!value) {
        if (!old)
            return true;
        return accept_splice(editor, file, node_remove(editor->arena, file->text, table, old), change, path);
    }

    if (old && strcmp(old->text, value) == 0)
        return true;
    if (!node_expect(table, NODE_TABLE, editor->err))
        return false;

    const char *literal = strcmp(key, "pinned") == 0 ? value : toml_quote(editor->arena, value);
    return accept_splice(editor, file, toml_set(editor->arena, file->text, file->root, table, key, literal), change,
                         path);
}

static bool append(struct editor *editor, struct open_file *file, const char *block)
{
    file->text = toml_append(editor->arena, file->text, block);
    file->root = toml_parse(editor->arena, file->path, file->text, strlen(file->text), editor->err);
    return file->root != NULL;
}

bool edit_project(struct editor *editor, const char *file, const char *section, const char *key, const char *value)
{
    struct open_file open;
    if (!open_file(editor, file, &open))
        return false;

    const bool needs_section = section && value && !node_get(open.root, section);
    if (needs_section && !append(editor, &open, arena_printf(editor->arena, "[%s]\n", section)))
        return false;

    return set_key(editor, &open, section ? node_get(open.root, section) : open.root, section, key, value);
}

/* Format 1 has its entries at the top level, format 2 under [deps]. */
static const struct node *entries_of(const struct node *root)
{
    return node_get(root, "manifest_format") ? node_get(root, "deps") : root;
}

static const struct node *find_entry(const struct node *root, const char *name, struct uuid uuid)
{
    const struct node *entries = node_get(entries_of(root), name);
    NODE_EACH(entry, entries) {
        struct uuid own;
        if (node_string(entry, "uuid") && uuid_parse(node_string(entry, "uuid"), &own) && uuid_equal(own, uuid))
            return entry;
    }
    return NULL;
}

bool edit_manifest(struct editor *editor, const char *name, struct uuid uuid, const char *key, const char *value)
{
    struct arena *arena = editor->arena;
    struct open_file file;
    if (!open_file(editor, inputs_of(editor)->environment->manifest.file, &file))
        return false;

    if (value && !file.root->count) {
        const char *header = arena_printf(arena, "julia_version = \"%s\"\nmanifest_format = \"2.0\"\n",
                                          inputs_of(editor)->julia->version);
        if (!append(editor, &file, header))
            return false;
    }

    const char *label =
        arena_printf(arena, "%s%s", node_get(file.root, "manifest_format") ? "deps." : "", toml_key(arena, name));
    if (value && !find_entry(file.root, name, uuid)) {
        const char *entry = arena_printf(arena, "[[%s]]\nuuid = \"%s\"\n", label, uuid_text(arena, uuid));
        if (!append(editor, &file, entry))
            return false;
    }

    return set_key(editor, &file, find_entry(file.root, name, uuid), label, key, value);
}

/* NULL if no registry has that release. A YAML registry has no tree hashes, and gives zeros. */
static const char *tree_hash_of(struct editor *editor, struct uuid uuid, const char *version)
{
    static const uint8_t zeros[TREE_HASH_SIZE];
    struct index_package indexed;
    if (!index_look_up(inputs_of(editor)->index, uuid_key(uuid), &indexed))
        return NULL;

    const uint32_t release = package_find_release(&indexed.package, version);
    if (release == NO_ID)
        return NULL;

    const uint8_t *tree = registry_tree_hash(&indexed, release);
    return hex_text(editor->arena, tree ? tree : zeros, TREE_HASH_SIZE);
}

bool edit_use_release(struct editor *editor, const char *name, struct uuid uuid, const char *version)
{
    static const char *const tracking[] = {"path", "repo-url", "repo-rev", "repo-subdir", "pinned"};
    const char *tree = version ? tree_hash_of(editor, uuid, version) : NULL;
    if (version && !tree)
        return error_at(editor->err, NULL, 0, "no registry has %s %s", name, version);

    for (size_t i = 0; i < COUNT_OF(tracking); i++)
        if (!edit_manifest(editor, name, uuid, tracking[i], NULL))
            return false;

    return edit_manifest(editor, name, uuid, "git-tree-sha1", tree) &&
           edit_manifest(editor, name, uuid, "version", version);
}

/* Pkg keeps an entry that is pinned, dev'ed or tracks a repository, so it must go with the dependency. If another entry
 * lists it, it stays and only loses its pin. */
static bool drop_entry(struct editor *editor, const struct dependency *dependency)
{
    const struct manifest *manifest = &inputs_of(editor)->environment->manifest;
    const struct manifest_entry *entry = manifest_find(manifest, dependency->uuid);
    if (!entry || !(entry->pinned || entry->path || entry->tracks_repo))
        return true;

    LIST_EACH(const struct manifest_entry, other, manifest->entries) {
        const struct node *weak = node_get(other->node, "weakdeps");
        if (manifest_entry_lists(other, "deps", entry->name) ||
            (weak && weak->type == NODE_ARRAY && manifest_entry_lists(other, "weakdeps", entry->name)))
            return edit_manifest(editor, entry->name, entry->uuid, "pinned", NULL);
    }

    struct open_file file;
    if (!open_file(editor, manifest->file, &file))
        return false;
    const struct node *node = find_entry(file.root, entry->name, entry->uuid);
    if (!node)
        return true;

    const struct node *same_name = node_get(entries_of(file.root), entry->name);
    const char *text = node_remove(editor->arena, file.text, same_name, node);
    const char *label = arena_printf(editor->arena, "deps.%s", entry->name);
    return accept_splice(editor, &file, text, (struct node_change){.table = node}, label);
}

bool edit_drop(struct editor *editor, const struct julia_project *project, const char *name)
{
    const struct dependency *dependency = project_dependency(project, name);
    if (!dependency)
        return error_at(editor->err, project->file, 0, "%s is not a dependency", name);

    if (!edit_project(editor, project->file, "deps", name, NULL))
        return false;

    /* As with Pkg.rm(), [extras] keeps a package's [compat] and [sources] entries, and [weakdeps] the former. */
    if (!node_get(node_get(project->document, "extras"), name)) {
        const bool is_weak_too = node_get(node_get(project->document, "weakdeps"), name);
        if (!is_weak_too && !edit_project(editor, project->file, "compat", name, NULL))
            return false;
        if (!edit_project(editor, project->file, "sources", name, NULL))
            return false;

        /* Pkg refuses a target that names a package which the project does not list. */
        if (dependency->tested &&
            !edit_project(editor, project->file, "extras", name, uuid_text(editor->arena, dependency->uuid)))
            return false;
    }

    return drop_entry(editor, dependency);
}

static const struct julia_project *project_at(const struct julia_environment *environment, const char *file)
{
    LIST_EACH(const struct julia_project, project, environment->projects)
        if (strcmp(project->file, file) == 0)
            return project;

    LIST_EACH(const struct checkout, checkout, environment->checkouts)
        if (checkout->origin == ORIGIN_PATH && strcmp(checkout->project.file, file) == 0)
            return &checkout->project;
    return NULL;
}

/* The UUID is the identity, so the file may know a package by another name than its registry does. */
static const char *name_on_line(const struct julia_project *project, const struct change *change)
{
    if (project_dependency(project, change->package))
        return change->package;

    LIST_EACH(const struct dependency, dependency, project->dependencies)
        if (dependency->line == change->place.line || dependency->compat.line == change->place.line)
            return dependency->name;
    return change->package;
}

/* The [compat] entry with an item added for the change's version; or that item alone, if it covers the old entry. */
static const char *widened_entry(struct arena *arena, const struct change *change)
{
    struct version version;
    version_parse(change->version, &version);
    const char *item = compat_item(arena, version.number);

    struct error never;
    range_list old, added;
    compat_parse(arena, change->before, &old, &never);
    compat_parse(arena, item, &added, &never);

    bool covered = true;
    LIST_EACH(const struct range, range, old)
        covered = covered && ranges_admit(added, range->low) && ranges_admit(added, range->high);
    if (covered || change->drops_old_bound)
        return item;

    if (triple_compare(version.number, old.items[0].low) < 0)
        return arena_printf(arena, "%s, %s", item, change->before);
    return arena_printf(arena, "%s, %s", change->before, item);
}

/* Goes back from a checkout to a registered release, as Pkg.free() does. */
static bool leave_checkout(struct editor *editor, struct change *change)
{
    const struct julia_environment *environment = inputs_of(editor)->environment;
    struct index *index = inputs_of(editor)->index;
    LIST_EACH(const struct checkout, checkout, environment->checkouts) {
        const struct julia_project *own = &checkout->project;
        if (strcmp(own->name, change->package) != 0 ||
            !index_is_registered(index, index_find(index, uuid_key(own->uuid))))
            continue;

        bool named = manifest_find(&environment->manifest, own->uuid) != NULL;
        change->before = checkout->origin == ORIGIN_PATH ? checkout->folder : "its repository";
        if (named && !edit_use_release(editor, own->name, own->uuid, change->version))
            return false;

        LIST_EACH(const struct julia_project, project, environment->projects) {
            named = named || node_get(node_get(project->document, "sources"), own->name);
            if (!edit_project(editor, project->file, "sources", own->name, NULL))
                return false;
        }

        if (named)
            return true;
    }
    return error_at(editor->err, NULL, 0, "%s is not a checkout of a registered package", change->package);
}

static bool unpin(struct editor *editor, const char *name)
{
    LIST_EACH(const struct manifest_entry, entry, inputs_of(editor)->environment->manifest.entries)
        if (entry->pinned && strcmp(entry->name, name) == 0)
            return edit_manifest(editor, entry->name, entry->uuid, "pinned", NULL);
    return error_at(editor->err, NULL, 0, "%s is not pinned", name);
}

static bool identify(struct editor *editor, const struct requirement *requirement, struct uuid *out)
{
    struct package_key key;
    if (!contents_identify(editor->contents, requirement, &key, editor->err))
        return false;

    *out = key_uuid(key);
    return key_is_julias(key) || error_at(editor->err, NULL, 0, "%s is not a Julia package", requirement->name);
}

bool edit_add(struct editor *editor, const char *file, const struct requirement *requirement)
{
    struct uuid uuid;
    if (!identify(editor, requirement, &uuid))
        return false;

    return edit_project(editor, file, "weakdeps", requirement->name, NULL) &&
           edit_project(editor, file, "deps", requirement->name, uuid_text(editor->arena, uuid));
}

static bool narrow(struct editor *editor, struct change *change)
{
    const struct julia_project *project = inputs_of(editor)->environment->projects.items;
    const struct dependency *dependency = project_dependency(project, change->package);
    change->is_listed = dependency && dependency->kind != DEPENDENCY_EXTRA;
    if (!change->is_listed && !edit_add(editor, project->file, &(struct requirement){.name = change->package}))
        return false;

    return edit_project(editor, project->file, "compat", change->package, change->after);
}

/* Makes CUDA.jl download the toolkit that a CHANGE_SETTING names, as CUDA.set_runtime_version! does. */
static bool prefer_toolkit(struct editor *editor, struct change *change)
{
    const struct julia_project *project = inputs_of(editor)->environment->projects.items;
    struct uuid uuid;
    if (!inputs_of(editor)->environment->projects.count)
        return error_at(editor->err, NULL, 0, "there is no Project.toml to edit");
    if (!identify(editor, &(struct requirement){.name = change->package}, &uuid))
        return false;

    change->place.file = preferences_file(editor->arena, editor->trial->drafts, project);
    change->is_listed = project_dependency(project, change->package) != NULL;
    if (!edit_project(editor, change->place.file, change->package, "version", change->version))
        return false;

    /* Julia reads a package's preferences only if the project lists it. */
    if (change->is_listed)
        return true;
    return edit_project(editor, project->file, "extras", change->package, uuid_text(editor->arena, uuid));
}

/* Changes a package's own version, in its project file and in its manifest entry if it has one. */
static bool set_own_version(struct editor *editor, const struct julia_project *project, const char *version)
{
    if (!edit_project(editor, project->file, NULL, "version", version))
        return false;

    if (!manifest_find(&inputs_of(editor)->environment->manifest, project->uuid))
        return true;
    return edit_manifest(editor, project->name, project->uuid, "version", version);
}

bool edit_apply(struct editor *editor, struct change *change)
{
    if (change->kind == CHANGE_FREE)
        return leave_checkout(editor, change);
    if (change->kind == CHANGE_NARROW)
        return narrow(editor, change);
    if (change->kind == CHANGE_SETTING)
        return prefer_toolkit(editor, change);
    if (change->kind == CHANGE_UNPIN)
        return unpin(editor, change->package);

    const struct julia_project *project = project_at(inputs_of(editor)->environment, change->place.file);
    if (!project || (change->kind != CHANGE_DROP && !change->version))
        return error_at(editor->err, change->place.file, 0, "cannot be edited");

    if (change->kind == CHANGE_DROP)
        return edit_drop(editor, project, name_on_line(project, change));

    if (change->kind == CHANGE_BOUND) {
        change->after = widened_entry(editor->arena, change);
        return edit_project(editor, project->file, "compat", name_on_line(project, change), change->after);
    }

    change->after = change->version;
    return set_own_version(editor, project, change->after);
}
