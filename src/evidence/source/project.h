/* project.h - the outlines of all sources under some paths, joined by their includes and macros. */
#ifndef GPUCOMPAT_SCAN_PROJECT_H
#define GPUCOMPAT_SCAN_PROJECT_H
#include "gpucompat/base/parallel.h"
#include "source.h"

typedef uint32_t source_id;
typedef LIST(source_id) source_id_list;

/* An #include that leads to a file of the project. */
struct source_link {
    source_id target;
    branch_id branch;
};

struct source {
    const char *path;
    const char *problem; /* why it, or this folder, was not read; NULL if it was */
    bool is_header;
    uint32_t size;
    struct outline outline;
    LIST(struct source_link) links;
    source_id_list includers;
};

typedef LIST(struct source) source_list;
typedef LIST(const struct definition *) definition_list;

/* Starts as {.arena = arena, .vocabulary = vocabulary}. */
struct source_tree {
    struct arena *arena;
    struct vocabulary *vocabulary;
    source_list sources;
    uint64_t bytes;
    struct map macro_ids; /* by name: an index into `macros` */
    struct map path_ends; /* by each tail of a path: an index into `files_by_path_end` */
    LIST(definition_list) macros;
    LIST(source_id_list) files_by_path_end;
    struct arena outlines[WORKER_LIMIT];
};

/* The source files under `paths`, each once and not yet read. Fails if a path is no file or folder. */
bool sources_find(struct arena *arena, string_list paths, source_list *sources, struct error *err);

/* Reads `tree->sources`. */
void source_tree_read(struct source_tree *tree);
/* Resolves includes and indexes macros, which the functions below need. A second call does nothing. */
void source_tree_link(struct source_tree *tree);
/* Adds macros of the project to the vocabulary, and finds them in the files that define them or include those. */
void source_tree_watch(struct source_tree *tree, string_list macros);
/* Every #define and #undef of a name, in the order of files and lines. */
definition_list source_tree_definitions(const struct source_tree *tree, struct slice name);
/* The files whose paths end in `header`. */
source_id_list source_tree_headers(const struct source_tree *tree, struct slice header);
void source_tree_free(struct source_tree *tree);
#endif
