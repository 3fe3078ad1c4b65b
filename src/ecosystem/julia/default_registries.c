/* The registries that Julia uses unless the user names others: the depots', else a downloaded General. */
#include "gpucompat/base/file.h"
#include "hooks.h"
#include <string.h>
#include <strings.h>

#define OLD_AFTER_DAYS 30

struct pkg_client julia_client(const struct project *project, const struct request *request)
{
    return (struct pkg_client){.environment = project->environment,
                               .depots = julia_target_of(project)->depots,
                               .julia = project->language.version,
                               .offline = request->offline,
                               .terminal = request->terminal};
}

static void warn_if_old(struct arena *arena, struct project *project, const char *what, time_t time, const char *advice)
{
    if (days_since(time) > OLD_AFTER_DAYS)
        LIST_PUSH(arena, project->findings) = (struct finding){
            .id = "registry-old",
            .level = FINDING_WARNING,
            .message = arena_printf(arena, "%s was last updated %u days ago, so later releases are unknown", what,
                                    days_since(time)),
            .advice = advice,
        };
}

/* Adds each downloaded registry that the depots lack. Where both have one, the depot's is what Pkg sees. */
static void add_downloaded(struct arena *arena, struct project *project, const char *cache, source_list *sources)
{
    const snapshot_list kept = snapshots_current(arena, cache);
    const snapshot_list installed = kept.count ? snapshots_describe(arena, *sources) : (snapshot_list){0};
    LIST_EACH(const struct snapshot, snapshot, kept) {
        const struct snapshot *winner = snapshots_find(installed, snapshot->uuid);
        if (!winner) {
            LIST_PUSH(arena, *sources) = snapshot->source;
            warn_if_old(arena, project, arena_printf(arena, "the downloaded %s", snapshot->name), snapshot->time,
                        "run gpucompat registry update");
        } else if (!winner->hash || strcmp(winner->hash, snapshot->hash) != 0) {
            LIST_PUSH(arena, project->findings) = (struct finding){
                .id = "registry-copy",
                .level = FINDING_NOTE,
                .message = arena_printf(arena, "the depot's %s is used, since Pkg sees that one, and not snapshot %.8s",
                                        winner->name, snapshot->hash),
                .advice = arena_printf(arena, "--registry %.8s uses the snapshot", snapshot->hash),
            };
        }
    }
}

/* The name of a package of another ecosystem that `name` is a misspelling of, or NULL. A name that could be a Julia
 * package's must match in all but case. */
static const char *meant_elsewhere(struct arena *arena, const char *name, const char **noun)
{
    ECOSYSTEM_EACH(row) {
        const char *near = (*row)->name_near ? (*row)->name_near(arena, name) : NULL;
        if (near && (!julia_ecosystem.may_have_name(name) || strcasecmp(near, name) == 0)) {
            *noun = (*row)->traits->noun;
            return near;
        }
    }
    return NULL;
}

/* General is a large download, so first refuse what can be refused without it: a project file that does not parse or,
 * with no project and no --julia, names that all look meant for another ecosystem. */
static bool is_worth_downloading(struct arena *arena, const struct project *project, const struct request *request,
                                 struct error *err)
{
    const char *file = project_part(project, &julia_ecosystem)->file;
    if (file)
        return toml_load(arena, file, err) != NULL;
    if (request->language_version)
        return true;

    const char *meant = NULL, *noun = NULL;
    LIST_EACH(const struct requirement, addition, project->additions) {
        meant = meant_elsewhere(arena, addition->name, &noun);
        if (!meant)
            return true;
    }
    return error_at(err, NULL, 0, "did you mean the %s %s? Write it so; or, for a Julia package, add --julia VERSION",
                    noun, meant);
}

static bool download_general(struct arena *arena, const struct project *project, const struct request *request,
                             source_list *sources, struct error *err)
{
    const struct pkg_client client = julia_client(project, request);
    const char *barred = pkg_server_barred(&client), *cache = project_cache(arena, project->environment);
    if (barred)
        return error_at(err, NULL, 0,
                        "no Julia depot has a registry that Pkg would read, and General is not downloaded because %s; "
                        "name one with --registry, or run Pkg.Registry.add() in Julia",
                        barred);

    struct http_server server;
    if (!pkg_server_find(arena, &client, &server, err))
        return false;

    const char *shown = url_split(arena, server.url).shown;
    request_tell(request, arena_printf(arena, "no Julia depot has a registry; downloading General from %s", shown));

    resource_list offers;
    if (!pkg_server_registries(arena, &server, &offers, err))
        return false;
    const struct resource *general = resources_find(offers, general_uuid);
    if (!general)
        return error_system(err, NULL, "%s does not offer General; gpucompat registry add takes what it has", shown);

    struct snapshot snapshot;
    bool downloaded = false;
    if (!snapshot_fetch(arena, cache, &server, general, &snapshot, &downloaded, err) ||
        !snapshot_make_current(arena, &snapshot, err))
        return false;

    LIST_PUSH(arena, *sources) = snapshot.source;
    return true;
}

bool julia_find_registries(struct arena *arena, struct project *project, const struct request *request,
                           source_list *sources, struct error *err)
{
    if (!depots_registries(arena, project->environment, julia_target_of(project)->depots, sources, err))
        return false;

    add_downloaded(arena, project, project_cache(arena, project->environment), sources);
    if (sources->count)
        return true;

    return is_worth_downloading(arena, project, request, err) &&
           download_general(arena, project, request, sources, err);
}

/* A depot records when a registry last changed, not when it was checked, and only General always changes. */
void julia_warn_of_old_general(struct arena *arena, struct project *project)
{
    const char *general = uuid_text(arena, general_uuid);
    LIST_EACH(const struct index_registry, registry, project->index->registries)
        if (registry->source.is_installed && registry->identifier && strcmp(registry->identifier, general) == 0)
            warn_if_old(arena, project, "the depot's General", registry_source_time(arena, registry->source),
                        "run Pkg.Registry.update() in Julia");
}
