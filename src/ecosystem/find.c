/* From a request to a project: its files, and the packages that are added to it. */
#include "gpucompat/base/file.h"
#include "gpucompat/ecosystem/ecosystem.h"
#include <string.h>

/* Each ecosystem's project file, by its row in the table; NULL where it has none. */
struct found_files {
    const char *files[ECOSYSTEM_LIMIT];
};

static bool found_any(const struct found_files *found)
{
    ECOSYSTEM_EACH(row)
        if (found->files[row - ecosystems])
            return true;
    return false;
}

static const char *file_in(struct arena *arena, const struct ecosystem *ecosystem, const char *folder)
{
    if (ecosystem->find_file)
        return ecosystem->find_file(arena, folder);

    const char *file = path_join(arena, folder, ecosystem->file_name);
    return file_exists(file) ? file : NULL;
}

static struct found_files look_in(struct arena *arena, const char *folder)
{
    struct found_files found = {0};
    ECOSYSTEM_EACH(row)
        found.files[row - ecosystems] = file_in(arena, *row, folder);
    return found;
}

/* Climbs from the working directory and stops after the home directory, like `julia --project=@.`. */
static struct found_files find_nearest(struct arena *arena, char *const *environment)
{
    const char *home = environment_nonempty(environment, "HOME");
    const char *top = home ? path_real(arena, home) : NULL;

    for (const char *folder = ".";; folder = path_join(arena, folder, "..")) {
        const struct found_files found = look_in(arena, folder);
        if (found_any(&found))
            return found;

        const char *real = path_real(arena, folder);
        if (!real || strcmp(real, "/") == 0 || (top && strcmp(real, top) == 0))
            return found;
    }
}

static enum file_role role_of(struct arena *arena, const struct ecosystem *ecosystem, const char *file)
{
    if (ecosystem->file_role)
        return ecosystem->file_role(arena, file);
    return strcmp(path_name(file), ecosystem->file_name) == 0 ? FILE_PROJECT : FILE_FOREIGN;
}

/* A file that the user names is taken together with those of the other ecosystems beside it. */
static bool take_file(struct arena *arena, const char *file, struct found_files *out, struct error *err)
{
    *out = look_in(arena, path_folder(arena, file));
    string_list readable = {0};
    ECOSYSTEM_EACH(row) {
        const enum file_role role = role_of(arena, *row, file);
        if (role == FILE_PROJECT)
            out->files[row - ecosystems] = file;
        if (role != FILE_FOREIGN)
            return true;

        LIST_PUSH(arena, readable) = (*row)->file_name;
        if ((*row)->companion_name)
            LIST_PUSH(arena, readable) = (*row)->companion_name;
    }

    return error_at(err, file, 0,
                    "not a file that gpucompat reads: name a %s or their folder; for C++ sources, see gpucompat scan",
                    text_join(arena, readable, ", a ", ", a "));
}

/* `path` is NULL for the working directory. */
static bool refuse_folder(struct arena *arena, const char *path, struct error *err)
{
    string_list names = {0};
    ECOSYSTEM_EACH(row) {
        const char *misspelt = (*row)->misspelt_name;
        if (misspelt && file_exists(path_join(arena, path ? path : ".", misspelt)))
            return error_at(err, path, 0, "found %s; the file must be called %s", misspelt, (*row)->file_name);
        LIST_PUSH(arena, names) = (*row)->file_name;
    }

    return error_at(err, path, 0, "there is no %s %s; name a project, or packages with --add NAME",
                    text_join(arena, names, ", ", " or "), path ? "in this folder" : "here or in a folder above");
}

static bool find_files(struct arena *arena, char *const *environment, const struct request *request,
                       struct found_files *out, struct error *err)
{
    const char *path = request->path ? path_tidy(arena, request->path) : NULL;
    if (path && !path_real(arena, path))
        return error_at(err, request->path, 0, "no such file or folder");

    if (!path)
        *out = find_nearest(arena, environment);
    else if (folder_exists(path))
        *out = look_in(arena, path);
    else if (!take_file(arena, path, out, err))
        return false;

    return found_any(out) || request->adds.count || refuse_folder(arena, path, err);
}

/* Leaves the bound unparsed. */
static bool split_requirement(struct arena *arena, const char *text, const char *label, struct requirement *out,
                              struct error *err)
{
    if (strstr(text, "://"))
        return error_at(err, label, 0, "a package is named here, not given by its URL");

    const size_t head = strcspn(text, "@"), name = strcspn(text, "=@");
    const char *key = name < head ? arena_strndup(arena, text + name + 1, head - name - 1) : NULL;
    *out = (struct requirement){
        .name = arena_strndup(arena, text, name), .bound.text = text[head] ? text + head + 1 : "", .place.file = label};

    ECOSYSTEM_EACH(row)
        if ((*row)->parse_name && !(*row)->parse_name(arena, out, key, err))
            return false;

    if (!*out->name)
        return error_at(err, label, 0, "a package name is needed");
    if (text[head] && !*out->bound.text)
        return error_at(err, label, 0, "a version must follow the @");
    return true;
}

bool project_parse_requirement(struct arena *arena, const struct project *project, const char *text, const char *label,
                               struct requirement *out, struct error *err)
{
    if (!split_requirement(arena, text, label, out, err))
        return false;

    out->scheme = project->parts.items[0].ecosystem->traits->scheme;
    return out->scheme->parse_bound(arena, out->bound.text, &out->bound, err) ||
           error_at(err, label, 0, "%s", err->message);
}

static const char *add_label(struct arena *arena, const char *add)
{
    return arena_printf(arena, "--add %s", add);
}

bool project_set_additions(struct arena *arena, struct project *project, string_list adds, struct error *err)
{
    project->additions = (requirement_list){0};
    LIST_EACH(const char *, add, adds) {
        struct requirement *addition = &LIST_PUSH(arena, project->additions);
        if (!project_parse_requirement(arena, project, *add, add_label(arena, *add), addition, err))
            return false;
    }
    return true;
}

static const struct ecosystem *ecosystem_of_other_names(void)
{
    ECOSYSTEM_EACH(row)
        if (!(*row)->knows_name)
            return *row;
    return ecosystems[0];
}

/* Does an addition bring in an ecosystem of which the project has no file? */
static bool is_brought_in(struct arena *arena, const struct ecosystem *ecosystem, string_list names, bool has_files)
{
    LIST_EACH(const char *, name, names) {
        const struct ecosystem *knowing = ecosystem_knowing(arena, *name);
        if (!knowing && !has_files)
            knowing = ecosystem_of_other_names();
        if (knowing == ecosystem)
            return true;
    }
    return false;
}

bool project_find(struct arena *arena, char *const *environment, const struct request *request, struct project *out,
                  struct error *err)
{
    *out = (struct project){.environment = environment, .backends = request->backends};
    if (request->language_version && !language_check_version(request->language_version, err))
        return false;

    string_list added = {0};
    LIST_EACH(const char *, add, request->adds) {
        struct requirement addition = {0};
        if (!split_requirement(arena, *add, add_label(arena, *add), &addition, err))
            return false;
        LIST_PUSH(arena, added) = addition.name;
    }

    struct found_files found = {0};
    if (!find_files(arena, environment, request, &found, err))
        return false;

    ECOSYSTEM_EACH(row) {
        const char *file = found.files[row - ecosystems];
        if (file || is_brought_in(arena, *row, added, found_any(&found)))
            project_add_part(out, *row, file);
    }
    return project_set_additions(arena, out, request->adds, err);
}
