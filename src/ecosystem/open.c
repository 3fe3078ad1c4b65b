/* Opens a project: its language, and the index of its registries. */
#include "gpucompat/base/file.h"
#include "gpucompat/ecosystem/ecosystem.h"
#include "gpucompat/ecosystem/registry.h"

const char *project_cache(struct arena *arena, char *const *environment)
{
    const char *own = environment_nonempty(environment, "GPUCOMPAT_CACHE_DIR");
    const char *shared = environment_nonempty(environment, "XDG_CACHE_HOME"),
               *home = environment_nonempty(environment, "HOME");
    if (own)
        return own;
    /* The XDG specification says to ignore a relative path. */
    if (shared && shared[0] == '/')
        return path_join(arena, shared, "gpucompat");
    return home ? path_join(arena, home, ".cache/gpucompat") : NULL;
}

void request_tell(const struct request *request, const char *message)
{
    if (request->progress)
        request->progress(request->context, message);
}

static bool find_sources(struct arena *arena, struct project *project, const struct request *request, source_list *out,
                         struct error *err)
{
    const char *cache = project_cache(arena, project->environment);
    LIST_EACH(const char *, word, request->registries)
        if (!registry_locate_named(arena, cache, *word, &LIST_PUSH(arena, *out), err))
            return false;

    LIST_EACH(const struct subproject, part, project->parts) {
        const struct ecosystem *ecosystem = part->ecosystem;
        if (!request->registries.count && ecosystem->find_registries &&
            !ecosystem->find_registries(arena, project, request, out, err))
            return false;
    }

    LIST_EACH(const struct registry_source, source, project->own_registries)
        LIST_PUSH(arena, *out) = *source;
    return true;
}

bool project_use_registries(struct arena *arena, struct project *project, const struct request *request,
                            struct error *err)
{
    source_list sources = {0};
    if (!find_sources(arena, project, request, &sources, err))
        return false;

    project->index = ARENA_NEW(arena, struct index, 1);
    if (!index_open(arena, &registry_compiler, sources, project_cache(arena, project->environment), project->index,
                    err))
        return false;

    if (project->index->unsaved)
        request_tell(request, arena_printf(arena, "the index is not kept, so the next run will be slow too: %s",
                                           error_text(arena, project->index->unsaved)));

    LIST_EACH(const struct subproject, part, project->parts)
        if (part->ecosystem->review_registries)
            part->ecosystem->review_registries(arena, project);
    return true;
}

bool project_open(struct arena *arena, struct project *project, const struct request *request, machine_list machines,
                  struct error *err)
{
    const struct language_hooks *language = project_language_hooks(project);
    if (language && !language->choose(arena, project, machines, request->language_version, err))
        return false;

    LIST_EACH(const struct subproject, part, project->parts)
        if (part->ecosystem->open && !part->ecosystem->open(arena, project, err))
            return false;

    return project_use_registries(arena, project, request, err);
}

void project_close(struct project *project)
{
    if (project->index)
        index_close(project->index);
}
