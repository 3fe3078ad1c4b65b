/* Which registries a scenario uses, and where their index is kept. */
#include "gpucompat/base/file.h"
#include "gpucompat/scenario/scenario_net.h"
#include <ctype.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#define OLD_AFTER_DAYS 30

const char *scenario_cache(struct arena *arena, char *const *environment)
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

struct pkg_client scenario_client(const struct scenario *scenario, const struct request *request)
{
    return (struct pkg_client){.environment = scenario->environment,
                               .depots = scenario->depots,
                               .julia = scenario->julia.version,
                               .offline = request->offline,
                               .terminal = request->terminal};
}

void request_tell(const struct request *request, const char *message)
{
    if (request->progress)
        request->progress(request->context, message);
}

/* A file of that name comes first, then a kept snapshot, then a built-in one. */
static bool locate(struct arena *arena, const char *cache, const char *word, struct registry_source *out,
                   struct error *err)
{
    snapshot_list kept = {0};
    if (access(word, F_OK) != 0 && !snapshots_named(arena, cache, word, &kept, err))
        return false;
    if (!kept.count)
        return registry_locate(arena, word, out, err);
    *out = kept.items[0].source;
    return true;
}

static void warn_if_old(struct arena *arena, struct scenario *scenario, const char *what, time_t time,
                        const char *advice)
{
    if (days_since(time) > OLD_AFTER_DAYS)
        LIST_PUSH(arena, scenario->findings) = (struct finding){
            .id = "registry-old",
            .level = FINDING_WARNING,
            .message = arena_printf(arena, "%s was last updated %u days ago, so later releases are unknown", what,
                                    days_since(time)),
            .advice = advice,
        };
}

/* Adds each downloaded registry that the depots lack. Where both have one, the depot's is what Pkg sees. */
static void add_downloaded(struct arena *arena, struct scenario *scenario, const char *cache, source_list *sources)
{
    const snapshot_list kept = snapshots_current(arena, cache);
    const snapshot_list installed = kept.count ? snapshots_describe(arena, *sources) : (snapshot_list){0};
    LIST_EACH(const struct snapshot, snapshot, kept) {
        const struct snapshot *winner = snapshots_find(installed, snapshot->uuid);
        if (!winner) {
            LIST_PUSH(arena, *sources) = snapshot->source;
            warn_if_old(arena, scenario, arena_printf(arena, "the downloaded %s", snapshot->name), snapshot->time,
                        "run gpucompat registry update");
        } else if (!winner->hash || strcmp(winner->hash, snapshot->hash) != 0) {
            LIST_PUSH(arena, scenario->findings) = (struct finding){
                .id = "registry-copy",
                .level = FINDING_NOTE,
                .message = arena_printf(arena, "the depot's %s is used, since Pkg sees that one, and not snapshot %.8s",
                                        winner->name, snapshot->hash),
                .advice = arena_printf(arena, "--registry %.8s uses the snapshot", snapshot->hash),
            };
        }
    }
}

/* General is a large download, so what can be refused without it is refused first. With no project and no --julia, a
 * name that is a native package's but for its case or a typo was not meant for Julia. */
static bool is_worth_downloading(struct arena *arena, const struct scenario *scenario, const struct request *request,
                                 struct error *err)
{
    if (scenario->project_file)
        return toml_load(arena, scenario->project_file, err) != NULL;
    if (request->julia)
        return true;

    const char *meant = NULL;
    LIST_EACH(const struct wish, wish, scenario->wishes) {
        meant = native_name_near(arena, wish->name);
        const bool looks_like_julia = isupper((unsigned char)*wish->name);
        if (!meant || (looks_like_julia && strcasecmp(meant, wish->name) != 0))
            return true;
    }
    return error_at(err, NULL, 0,
                    "did you mean the C++ package %s? Write it so; or, for a Julia package, add --julia VERSION",
                    meant);
}

static bool download_general(struct arena *arena, const struct scenario *scenario, const struct request *request,
                             source_list *sources, struct error *err)
{
    const struct pkg_client client = scenario_client(scenario, request);
    const char *barred = pkg_server_barred(&client), *cache = scenario_cache(arena, scenario->environment);
    if (barred)
        return error_at(err, NULL, 0,
                        "no Julia depot has a registry that Pkg would read, and General is not downloaded because %s; "
                        "name one with "
                        "--registry, or run Pkg.Registry.add() in Julia",
                        barred);
    struct http_server server;
    resource_list offers;
    if (!pkg_server_find(arena, &client, &server, err))
        return false;
    const char *shown = url_split(arena, server.url).shown;
    request_tell(request, arena_printf(arena, "no Julia depot has a registry; downloading General from %s", shown));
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

static bool find_default(struct arena *arena, struct scenario *scenario, const struct request *request,
                         source_list *sources, struct error *err)
{
    if (!depots_registries(arena, scenario->environment, scenario->depots, sources, err))
        return false;
    add_downloaded(arena, scenario, scenario_cache(arena, scenario->environment), sources);
    if (sources->count)
        return true;
    return is_worth_downloading(arena, scenario, request, err) &&
           download_general(arena, scenario, request, sources, err);
}

bool scenario_use_registries(struct arena *arena, struct scenario *scenario, const struct request *request,
                             struct error *err)
{
    const char *cache = scenario_cache(arena, scenario->environment);
    source_list sources = {0};
    LIST_EACH(const char *, word, request->registries)
        if (!locate(arena, cache, *word, &LIST_PUSH(arena, sources), err))
            return false;
    if (!sources.count && scenario->julia.version && !find_default(arena, scenario, request, &sources, err))
        return false;
    LIST_EACH(const struct registry_source, source, scenario->own_registries)
        LIST_PUSH(arena, sources) = *source;
    scenario->index = ARENA_NEW(arena, struct index, 1);
    if (!index_open(arena, sources, cache, scenario->index, err))
        return false;
    if (scenario->index->unsaved)
        request_tell(request, arena_printf(arena, "the index is not kept, so the next run will be slow too: %s",
                                           error_text(arena, scenario->index->unsaved)));
    /* A depot records when a registry last changed, not when it was checked, and only General always changes. */
    LIST_EACH(const struct index_registry, registry, scenario->index->registries)
        if (uuid_equal(registry->uuid, general_uuid) && strcmp(registry->source.from, "depot") == 0)
            warn_if_old(arena, scenario, "the depot's General", registry_source_time(arena, registry->source),
                        "run Pkg.Registry.update() in Julia");
    return true;
}
