/* snapshot.h - registries that gpucompat downloaded. Each is kept, packed, as CACHE/registries/UUID/HASH.tar.gz, with a
 * HASH.toml in the form of a depot's NAME.toml. current.toml beside them is the one in use, and is written last. */
#ifndef GPUCOMPAT_ECOSYSTEM_JULIA_SNAPSHOT_H
#define GPUCOMPAT_ECOSYSTEM_JULIA_SNAPSHOT_H
#include "gpucompat/ecosystem/julia/pkg_server.h"
#include <time.h>

extern const struct uuid general_uuid;

/* Also describes a depot's registry. */
struct snapshot {
    const char *name;
    struct uuid uuid;
    const char *hash; /* NULL for a folder that does not record one */
    struct registry_source source;
    time_t time; /* when it was downloaded or, if current, last found to be the newest */
    bool current;
};

typedef LIST(struct snapshot) snapshot_list;

/* In all of these `cache` may be NULL, which holds nothing. A record that cannot be read counts as absent. */

/* The current snapshot of each registry. */
snapshot_list snapshots_current(struct arena *arena, const char *cache);
/* All of them, by name; within a name the current one first, then the newest. */
snapshot_list snapshots_all(struct arena *arena, const char *cache);
/* Those that `word` means: all of a registry for its name or UUID, or the one whose hash starts with these four or
 * more digits. Empty if there are none; an error if it could mean several things. */
bool snapshots_named(struct arena *arena, const char *cache, const char *word, snapshot_list *out, struct error *err);
/* The first with that UUID, or NULL. */
const struct snapshot *snapshots_find(snapshot_list snapshots, struct uuid uuid);
/* If it was current, the newest that is left takes its place. */
bool snapshot_remove(struct arena *arena, const char *cache, const struct snapshot *snapshot, struct error *err);

/* Downloads and verifies a state of a registry, unless a sound copy is kept; `downloaded` says which. Failure leaves
 * the cache as it was. */
bool snapshot_fetch(struct arena *arena, const char *cache, const struct http_server *server,
                    const struct resource *state, struct snapshot *out, bool *downloaded, struct error *err);
bool snapshot_make_current(struct arena *arena, struct snapshot *snapshot, struct error *err);

/* Fills in the name and UUID from the text of a Registry.toml. */
bool registry_identify(struct arena *arena, const char *text, struct snapshot *out);
/* What the depots' registries say of themselves, without reading their packages. */
snapshot_list snapshots_describe(struct arena *arena, source_list sources);
/* When Pkg last changed a depot's registry. */
time_t registry_source_time(struct arena *arena, struct registry_source source);
/* Whole days from `then` until now; 0 for the future. */
uint32_t days_since(time_t then);
#endif
