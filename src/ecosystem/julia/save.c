/* Links and `manifest = "PATH"` let several projects use one manifest. Writing it for one of them would drop or move
 * the entries of the others. */
#include "gpucompat/ecosystem/julia/save.h"
#include "gpucompat/base/file.h"
#include <string.h>
#include <sys/stat.h>

#define ADVICE ", so nothing is written; give this project a manifest of its own, or use Pkg in Julia"

enum owner {
    OWNER_NONE,
    OWNER_SELF, /* the project, or a member of its workspace */
    OWNER_OTHER,
};

struct ownership {
    enum owner owner;
    const char *folder; /* of that project */
};

/* A folder belongs to the nearest project in it or above it. */
static struct ownership ownership_of(struct arena *arena, const struct julia_environment *environment,
                                     const char *folder)
{
    for (folder = path_real_once_created(arena, folder); folder; folder = path_folder(arena, folder)) {
        LIST_EACH(const struct julia_project, project, environment->projects)
            if (path_same(arena, folder, environment_folder(arena, environment, project)))
                return (struct ownership){OWNER_SELF, folder};

        if (project_file_in(arena, (draft_list){0}, folder))
            return (struct ownership){OWNER_OTHER, folder};
        if (strcmp(folder, "/") == 0)
            break;
    }
    return (struct ownership){OWNER_NONE, NULL};
}

static bool is_needed(const struct julia_environment *environment, const struct manifest_entry *entry)
{
    LIST_EACH(const struct julia_project, project, environment->projects)
        if (uuid_equal(project->uuid, entry->uuid) || project_dependency(project, entry->name))
            return true;

    LIST_EACH(const struct manifest_entry, other, environment->manifest.entries)
        if (manifest_entry_lists(other, "deps", entry->name))
            return true;
    return false;
}

static bool has_hard_links(const char *file)
{
    struct stat info;
    return stat(file, &info) == 0 && info.st_nlink > 1;
}

bool manifest_check_owner(struct arena *arena, const struct julia_environment *environment, struct error *err)
{
    const char *file = environment->manifest.file;
    const struct ownership target = ownership_of(arena, environment, path_folder(arena, path_follow(arena, file)));
    const struct ownership named = ownership_of(arena, environment, path_folder(arena, file));
    if (named.owner != OWNER_SELF)
        return error_at(err, file, 0, "lies outside the project and may hold other projects' entries" ADVICE);
    if (target.owner == OWNER_OTHER)
        return error_at(err, file, 0, "belongs to the project in %s" ADVICE, target.folder);
    if (target.owner == OWNER_SELF && !has_hard_links(file))
        return true;

    /* The file's other names cannot be found, but an entry that nothing here needs is a sign of another project. */
    LIST_EACH(const struct manifest_entry, entry, environment->manifest.entries)
        if (!is_needed(environment, entry))
            return error_at(err, file, 0,
                            "is a link and holds %s, which this project does not need but another may" ADVICE,
                            entry->name);
    return true;
}

bool environment_prepare_save(struct arena *arena, const struct julia_environment *environment, draft_list drafts,
                              struct error *err)
{
    const char *manifest = environment->manifest.file;
    LIST_EACH(const struct draft, draft, drafts) {
        if (!manifest || strcmp(draft->path, manifest) != 0)
            continue;
        if (!manifest_check_owner(arena, environment, err) || !folder_create(path_folder(arena, manifest), err))
            return false;
    }
    return true;
}
