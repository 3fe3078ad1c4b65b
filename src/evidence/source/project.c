/* Reads the sources on every core, then resolves includes without knowing the build's include path. */
#include "project.h"
#include "gpucompat/base/file.h"
#include "gpucompat/base/text.h"

enum {
    FILES_PER_BATCH = 16,
    LINK_LIMIT = 16,       /* files that one #include leads to */
    SAME_NAME_LIMIT = 256, /* files of one name that an #include is compared with */
};

struct read_job {
    struct source_tree *tree;
    const bool *wanted; /* by source: those to read again for their mentions; NULL on the first reading */
    struct arena scratch[WORKER_LIMIT];
};

static void read_source(void *context, uint32_t worker, uint32_t item)
{
    struct read_job *job = context;
    struct source *source = &job->tree->sources.items[item];
    struct arena *arena = &job->tree->outlines[worker];
    if (source->problem || (job->wanted && !job->wanted[item]))
        return;

    struct error err;
    size_t size = 0;
    arena_reset(&job->scratch[worker]);
    char *text = file_read(&job->scratch[worker], source->path, &size, &err);
    if (!text) {
        source->problem = arena_strdup(arena, err.message);
        return;
    }
    if (memchr(text, '\0', size)) {
        source->problem = "it has NUL bytes, so it is binary or UTF-16";
        return;
    }

    const struct outline outline = outline_read(arena, job->tree->vocabulary, source->path, text);
    if (!job->wanted) {
        source->outline = outline;
        source->size = (uint32_t)size;
    } else if (outline.branches.count == source->outline.branches.count) { /* else it was edited meanwhile */
        source->outline.mentions = outline.mentions;
    }
}

static void read_sources(struct source_tree *tree, const bool *wanted)
{
    struct read_job job = {.tree = tree, .wanted = wanted};
    parallel_each(tree->sources.count, FILES_PER_BATCH, read_source, &job);
    for (size_t i = 0; i < WORKER_LIMIT; i++)
        arena_free(&job.scratch[i]);
}

static void index_definitions(struct source_tree *tree, source_id id)
{
    LIST_EACH(struct definition, definition, tree->sources.items[id].outline.definitions) {
        uint32_t *slot = map_slot(&tree->macro_ids, definition->name, strlen(definition->name));
        if (*slot == MAP_MISSING) {
            *slot = tree->macros.count;
            LIST_PUSH(tree->arena, tree->macros) = (definition_list){0};
        }

        definition->source = id;
        LIST_PUSH(tree->arena, tree->macros.items[*slot]) = definition;
    }
}

/* Indexes the file a/b/c.h under "a/b/c.h", "b/c.h" and "c.h". */
static void index_path(struct source_tree *tree, source_id id)
{
    for (const char *end = tree->sources.items[id].path; end; end = strchr(end, '/')) {
        if (*end == '/')
            end++;

        uint32_t *slot = map_slot(&tree->path_ends, end, strlen(end));
        if (*slot == MAP_MISSING) {
            *slot = tree->files_by_path_end.count;
            LIST_PUSH(tree->arena, tree->files_by_path_end) = (source_id_list){0};
        }
        LIST_PUSH(tree->arena, tree->files_by_path_end.items[*slot]) = id;
    }
}

definition_list source_tree_definitions(const struct source_tree *tree, struct slice name)
{
    const uint32_t id = map_get(&tree->macro_ids, name.text, name.length);
    return id == MAP_MISSING ? (definition_list){0} : tree->macros.items[id];
}

source_id_list source_tree_headers(const struct source_tree *tree, struct slice header)
{
    const uint32_t id = map_get(&tree->path_ends, header.text, header.length);
    return id == MAP_MISSING ? (source_id_list){0} : tree->files_by_path_end.items[id];
}

/* The files that `name` can mean. */
static source_id_list candidates_for(const struct source_tree *tree, const char *name)
{
    while (text_starts_with(name, "./") || text_starts_with(name, "../"))
        name = strchr(name, '/') + 1;
    return source_tree_headers(tree, slice_of(name));
}

/* Higher for a file that shares more folders with the includer and, among those, has fewer of its own. */
static int64_t proximity(const char *includer, const char *path)
{
    int64_t score = 0;
    for (; *path && *path == *includer; path++) {
        if (*path == '/')
            score += INT32_MAX;
        includer++;
    }

    for (; *path; path++)
        if (*path == '/')
            score--;
    return score;
}

/* Links the nearest files of that name; several if they are equally near, as with one for each back end. */
static void link_inclusion(struct source_tree *tree, source_id from, const struct inclusion *inclusion)
{
    struct source *sources = tree->sources.items;
    source_id_list candidates = candidates_for(tree, inclusion->name);
    if (candidates.count > SAME_NAME_LIMIT) {
        const char *beside = path_join(tree->arena, path_folder(tree->arena, sources[from].path), inclusion->name);
        candidates = candidates_for(tree, *beside == '/' ? beside + 1 : beside);
        if (candidates.count > SAME_NAME_LIMIT)
            return;
    }

    int64_t best = INT64_MIN;
    LIST_EACH(const source_id, id, candidates)
        if (*id != from && proximity(sources[from].path, sources[*id].path) > best)
            best = proximity(sources[from].path, sources[*id].path);

    uint32_t links = 0;
    LIST_EACH(const source_id, id, candidates) {
        if (links == LINK_LIMIT)
            break;
        if (*id == from || proximity(sources[from].path, sources[*id].path) != best)
            continue;

        LIST_PUSH(tree->arena, sources[from].links) = (struct source_link){*id, inclusion->branch};
        LIST_PUSH(tree->arena, sources[*id].includers) = from;
        links++;
    }
}

void source_tree_read(struct source_tree *tree)
{
    tree->macro_ids.arena = tree->path_ends.arena = tree->arena;
    read_sources(tree, NULL);
    LIST_EACH(const struct source, source, tree->sources)
        tree->bytes += source->size;
}

void source_tree_link(struct source_tree *tree)
{
    if (tree->path_ends.count)
        return;

    for (source_id id = 0; id < tree->sources.count; id++) {
        index_definitions(tree, id);
        index_path(tree, id);
    }

    for (source_id id = 0; id < tree->sources.count; id++)
        LIST_EACH(const struct inclusion, inclusion, tree->sources.items[id].outline.inclusions)
            link_inclusion(tree, id, inclusion);
}

static void enqueue_once(struct arena *arena, source_id_list *queue, bool *wanted, source_id id)
{
    if (!wanted[id])
        LIST_PUSH(arena, *queue) = id;
    wanted[id] = true;
}

void source_tree_watch(struct source_tree *tree, string_list macros)
{
    bool *wanted = ARENA_NEW(tree->arena, bool, tree->sources.count);
    source_id_list queue = {0};

    LIST_EACH(const char *, macro, macros) {
        const uint32_t known = tree->vocabulary->words.count;
        if (vocabulary_add(tree->vocabulary, *macro) < known)
            continue;

        const definition_list definitions = source_tree_definitions(tree, slice_of(*macro));
        LIST_EACH(const struct definition *const, definition, definitions)
            enqueue_once(tree->arena, &queue, wanted, (*definition)->source);
    }

    /* A breadth-first search up the include graph, for every file that can see one of the definitions. */
    for (uint32_t next = 0; next < queue.count; next++) {
        const source_id_list includers = tree->sources.items[queue.items[next]].includers;
        LIST_EACH(const source_id, includer, includers)
            enqueue_once(tree->arena, &queue, wanted, *includer);
    }

    read_sources(tree, wanted);
}

void source_tree_free(struct source_tree *tree)
{
    for (size_t i = 0; i < WORKER_LIMIT; i++)
        arena_free(&tree->outlines[i]);
}
