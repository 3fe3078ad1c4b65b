/* project.h - project files and manifests, and the environment that they make up. */
#ifndef GPUCOMPAT_ECOSYSTEM_JULIA_PROJECT_H
#define GPUCOMPAT_ECOSYSTEM_JULIA_PROJECT_H
#include "gpucompat/base/draft.h"
#include "gpucompat/base/map.h"
#include "gpucompat/ecosystem/julia/registry.h"

struct compat {
    const char *text; /* NULL if there is no entry */
    range_list ranges;
    uint32_t line;
};

/* In rising strength; a name in both [deps] and [weakdeps] is weak. */
enum dependency_kind {
    DEPENDENCY_EXTRA,
    DEPENDENCY_WEAK,
    DEPENDENCY_STRONG,
};

struct dependency {
    const char *name;
    struct uuid uuid;
    enum dependency_kind kind;
    uint32_t line;
    bool tested; /* the test target lists it */
    struct compat compat;
    const struct node *source; /* its [sources] entry, or NULL */
};

struct julia_project {
    const char *file;
    const struct node *document;
    const char *name; /* NULL unless it is a package */
    struct uuid uuid;
    const char *version;
    uint32_t version_line;
    LIST(struct dependency) dependencies;
    struct map by_name; /* their numbers */
    struct compat julia;
};

/* The project file in the folder `path`, or `path` itself if that is a file. NULL if there is neither. */
const char *project_file_in(struct arena *arena, draft_list drafts, const char *path);
/* Reads and checks a project file as that Julia would. */
bool project_load(struct arena *arena, draft_list drafts, const char *file, struct triple julia,
                  struct julia_project *out, struct error *err);
const struct dependency *project_dependency(const struct julia_project *project, const char *name);

struct manifest_entry {
    const char *name;
    struct uuid uuid;
    const char *version; /* NULL for a standard library without one */
    const char *path;    /* as written; NULL unless it is dev'ed */
    bool pinned, tracks_repo, has_tree;
    uint8_t tree[TREE_HASH_SIZE];
    const struct node *node;
};

struct manifest {
    const char *file; /* where it is, or where Pkg would create it */
    bool exists;
    const struct node *document;
    const char *julia_version; /* may be NULL */
    LIST(struct manifest_entry) entries;
    struct map by_uuid;
};

/* The manifest file of the project in `project_file`, by that Julia's rules. With julia 0.0.0, that of any Julia. */
const char *manifest_file_for(struct arena *arena, draft_list drafts, const char *project_file,
                              const struct node *project, struct triple julia);
/* A file that does not exist gives an empty manifest. */
bool manifest_load(struct arena *arena, draft_list drafts, const char *file, struct manifest *out, struct error *err);
const struct manifest_entry *manifest_find(const struct manifest *manifest, struct uuid uuid);
/* Is `name` among the entry's "deps" or "weakdeps", in either of their forms? */
bool manifest_entry_lists(const struct manifest_entry *entry, const char *key, const char *name);

/* A package whose one candidate is a folder: dev'ed, or tracking a repository. */
struct checkout {
    struct julia_project project;
    enum package_origin origin;
    const char *folder;
};

struct julia_environment {
    LIST(struct julia_project) projects; /* the one asked for, then the rest of its workspace */
    bool is_workspace;
    struct manifest manifest;
    LIST(struct checkout) checkouts;
    struct map checkouts_by_uuid;
};

/* The outermost workspace root that `file` belongs to; `file` itself if there is none. */
const char *workspace_root(struct arena *arena, draft_list drafts, const char *file, const char *home);

struct environment_query {
    draft_list drafts;
    const char *file; /* NULL for an empty project */
    struct triple julia;
    const char *home;
    string_list depots;
    bool for_tests; /* the environment in which Pkg runs the project's tests */
};

/* Reads a project with its workspace, manifest and checkouts. */
bool environment_load(struct arena *arena, const struct environment_query *query, struct julia_environment *out,
                      struct error *err);
/* The folder from which Pkg reads the relative paths of one of the environment's projects or checkouts. */
const char *environment_folder(struct arena *arena, const struct julia_environment *environment,
                               const struct julia_project *project);
const struct checkout *environment_checkout(const struct julia_environment *environment, struct uuid uuid);
#endif
