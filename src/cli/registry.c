#include "gpucompat/cli/project.h"
#include "gpucompat/ecosystem/julia/julia.h"
#include <string.h>

struct snapshot_row {
    struct snapshot snapshot;
    const char *state; /* one word, the same in text and JSON */
};

struct registry_job {
    struct invocation *call;
    struct arena *arena;
    const char *name; /* the second operand, or NULL */
    const char *cache;
    struct pkg_client client;
    snapshot_list installed; /* in the depots */
    LIST(struct snapshot_row) rows;
    struct error err;
};

static void record(struct registry_job *job, const struct snapshot *snapshot, const char *state)
{
    LIST_PUSH(job->arena, job->rows) = (struct snapshot_row){*snapshot, state};
}

static bool list(struct registry_job *job)
{
    const snapshot_list kept = snapshots_all(job->arena, job->cache);
    LIST_EACH(const struct snapshot, snapshot, job->installed)
        if (!job->name || strcmp(job->name, snapshot->name) == 0)
            record(job, snapshot, "used");

    LIST_EACH(const struct snapshot, snapshot, kept) {
        const char *state = snapshots_find(job->installed, snapshot->uuid) ? "shadowed" : "used";
        if (!job->name || strcmp(job->name, snapshot->name) == 0)
            record(job, snapshot, snapshot->current ? state : "kept");
    }
    return true;
}

static bool remove_named(struct registry_job *job)
{
    snapshot_list named;
    if (!job->name)
        return error_at(&job->err, NULL, 0, "registry remove needs a registry's name, or the hash of one snapshot");
    if (!snapshots_named(job->arena, job->cache, job->name, &named, &job->err))
        return false;

    /* Oldest first, so that none becomes current only to be removed. */
    for (uint32_t end = named.count; end > 0; end--) {
        struct snapshot *snapshot = &named.items[end - 1];
        if (!snapshot_remove(job->arena, job->cache, snapshot, &job->err))
            return false;
        record(job, snapshot, "removed");
    }
    indexes_prune(job->arena, &registry_compiler, job->cache, (source_list){0});

    if (!named.count)
        return error_at(&job->err, NULL, 0,
                        "no downloaded snapshot is named %s; a depot's registries are Pkg's to remove", job->name);
    return true;
}

/* A server lists only UUIDs, so a name must be one that is known here. */
static bool identify(struct registry_job *job, const char *name, struct uuid *out)
{
    snapshot_list kept;
    if (uuid_parse(name, out))
        return true;
    if (!snapshots_named(job->arena, job->cache, name, &kept, &job->err))
        return false;

    const struct uuid *known = strcmp(name, "General") == 0 ? &general_uuid : NULL;
    LIST_EACH(const struct snapshot, snapshot, job->installed)
        if (!known && strcmp(snapshot->name, name) == 0)
            known = &snapshot->uuid;
    if (!known && !kept.count)
        return error_at(&job->err, NULL, 0,
                        "no registry is known as %s; give its UUID, or run registry add alone for all that the server "
                        "offers",
                        name);

    *out = known ? *known : kept.items[0].uuid;
    return true;
}

/* The earlier snapshots stay, and one that is asked for gets a new index. */
static void drop_earlier_indexes(const struct registry_job *job, struct uuid registry)
{
    source_list earlier = {0};
    const snapshot_list kept = snapshots_all(job->arena, job->cache);
    LIST_EACH(const struct snapshot, snapshot, kept)
        if (uuid_equal(snapshot->uuid, registry) && !snapshot->current)
            LIST_PUSH(job->arena, earlier) = snapshot->source;

    indexes_prune(job->arena, &registry_compiler, job->cache, earlier);
}

static bool fetch(struct registry_job *job, const struct http_server *server, const struct resource *state, bool newest)
{
    struct snapshot snapshot;
    bool downloaded = false;
    const struct snapshot *before = snapshots_find(snapshots_current(job->arena, job->cache), state->uuid);
    if (!snapshot_fetch(job->arena, job->cache, server, state, &snapshot, &downloaded, &job->err))
        return false;
    if (newest && !snapshot_make_current(job->arena, &snapshot, &job->err))
        return false;

    const bool same = !newest || (before && strcmp(before->hash, snapshot.hash) == 0);
    if (!same)
        drop_earlier_indexes(job, state->uuid);

    if (downloaded)
        record(job, &snapshot, "downloaded");
    else
        record(job, &snapshot, same ? "unchanged" : "restored");

    if (newest && snapshots_find(job->installed, state->uuid))
        cli_note(job->call, "a depot has %s too, and that copy is used unless --registry %.8s is given", snapshot.name,
                 snapshot.hash);
    return true;
}

/* Takes the newest state of each of `wanted`, or of all that the server offers if that is empty. One that fails does
 * not stop the others. */
static bool fetch_newest(struct registry_job *job, resource_list wanted)
{
    struct http_server server;
    resource_list offers;
    if (!pkg_server_find(job->arena, &job->client, &server, &job->err) ||
        !pkg_server_registries(job->arena, &server, &offers, &job->err))
        return false;

    const resource_list chosen = wanted.count ? wanted : offers;
    string_list failures = {0};
    LIST_EACH(const struct resource, registry, chosen) {
        const struct resource *offer = resources_find(offers, registry->uuid);
        if (!offer)
            error_system(&job->err, NULL, "%s does not offer the registry %s", url_split(job->arena, server.url).shown,
                         uuid_text(job->arena, registry->uuid));
        if (!offer || !fetch(job, &server, offer, true))
            LIST_PUSH(job->arena, failures) = error_text(job->arena, &job->err);
    }

    if (failures.count)
        return error_system(&job->err, NULL, "%s", text_join(job->arena, failures, "; ", "; "));
    return true;
}

static bool add(struct registry_job *job)
{
    if (!job->name)
        return fetch_newest(job, (resource_list){0});
    if (strstr(job->name, "://"))
        return error_at(&job->err, NULL, 0,
                        "a registry is not added by its URL; add it with Pkg, or clone it and use --registry FOLDER");

    const char *hash = strchrnul(job->name, '@');
    struct resource state = {0};
    struct http_server server;
    if (!identify(job, arena_strndup(job->arena, job->name, (size_t)(hash - job->name)), &state.uuid))
        return false;
    if (!*hash)
        return fetch_newest(job, (resource_list){.items = &state, .count = 1});

    if (!hex_parse(hash + 1, state.tree, sizeof state.tree))
        return error_at(&job->err, NULL, 0, "%s: a whole tree hash, of 40 digits, must follow the @", job->name);
    if (!pkg_server_find(job->arena, &job->client, &server, &job->err))
        return false;
    return fetch(job, &server, &state, false);
}

static bool update(struct registry_job *job)
{
    if (job->name)
        return add(job);

    resource_list wanted = {0};
    const snapshot_list kept = snapshots_current(job->arena, job->cache);
    LIST_EACH(const struct snapshot, snapshot, kept)
        LIST_PUSH(job->arena, wanted) = (struct resource){.uuid = snapshot->uuid};
    if (!wanted.count)
        LIST_PUSH(job->arena, wanted) = (struct resource){.uuid = general_uuid};
    return fetch_newest(job, wanted);
}

static const char *rows_text(const struct registry_job *job)
{
    struct page page = cli_page(job->call);
    size_t width = 0;
    LIST_EACH(const struct snapshot_row, row, job->rows)
        if (strlen(row->snapshot.name) > width)
            width = strlen(row->snapshot.name);

    LIST_EACH(const struct snapshot_row, row, job->rows) {
        const struct snapshot *snapshot = &row->snapshot;
        const uint32_t days = days_since(snapshot->time);
        page_add(&page, STYLE_STRONG, "%s", snapshot->name);
        page_pad(&page, width + 2);
        page_add(&page, STYLE_PLAIN, "%-8.8s  %-10s  %4u %s  ", snapshot->hash ? snapshot->hash : "-", row->state, days,
                 days == 1 ? "day old " : "days old");
        const bool in_depot = snapshot->source.is_installed;
        page_line(&page, STYLE_FAINT, "%s", in_depot || cli_verbose(job->call) ? snapshot->source.path : "cache");
    }

    if (!job->rows.count)
        page_line(&page, STYLE_PLAIN, "No registry. gpucompat registry add General downloads one.");
    return text_string(&page.out);
}

static const char *rows_json(const struct registry_job *job)
{
    cJSON *root = json_start(verdict_name(VERDICT_RESOLVED));
    LIST_EACH(const struct snapshot_row, row, job->rows) {
        cJSON *entry = json_append(json_list(root, "registries"));
        json_add_string(entry, "name", row->snapshot.name);
        json_add_string(entry, "uuid", uuid_text(job->arena, row->snapshot.uuid));
        json_add_string(entry, "path", row->snapshot.source.path);
        json_add_string(entry, "from", row->snapshot.source.from);
        json_add_string(entry, "hash", row->snapshot.hash);
        json_add_string(entry, "state", row->state);
        cJSON_AddNumberToObject(entry, "age_days", days_since(row->snapshot.time));
    }
    return json_finish(job->arena, root);
}

static bool open_job(struct registry_job *job)
{
    const struct request request = cli_request(job->call, NULL);
    struct project project = {.environment = job->call->environment};
    project_add_part(&project, &julia_ecosystem, NULL);
    if (!julia_ecosystem.language->choose(job->arena, &project, (machine_list){0}, request.language_version, &job->err))
        return false;

    source_list sources = {0};
    if (!depots_registries(job->arena, project.environment, julia_target_of(&project)->depots, &sources, &job->err))
        return false;

    job->name = job->call->operands.count > 1 ? job->call->operands.items[1] : NULL;
    job->cache = project_cache(job->arena, project.environment);
    job->client = julia_client(&project, &request);
    job->installed = snapshots_describe(job->arena, sources);
    return true;
}

enum exit_status registry_command(struct invocation *call)
{
    static const struct {
        const char *name;
        bool (*run)(struct registry_job *job);
    } actions[] = {{"list", list}, {"update", update}, {"add", add}, {"remove", remove_named}};

    struct registry_job job = {.call = call, .arena = call->arena};
    for (size_t i = 0; i < COUNT_OF(actions); i++) {
        if (strcmp(actions[i].name, call->operand) != 0)
            continue;

        if (open_job(&job) && actions[i].run(&job))
            return cli_finish(call, cli_format_is(call, "json") ? rows_json(&job) : rows_text(&job), EXIT_COMPATIBLE);

        /* Say what was done before the failure. */
        LIST_EACH(const struct snapshot_row, row, job.rows)
            cli_note(call, "%s %.8s: %s", row->snapshot.name, row->snapshot.hash, row->state);
        return cli_fail(call, &job.err);
    }

    error_at(&job.err, NULL, 0, "registry takes list, update, add or remove, not %s", call->operand);
    return cli_fail(call, &job.err);
}
