/* pkg_server.h - a Julia package server: its settings, read as Pkg reads them, and the registries that it offers. */
#ifndef GPUCOMPAT_ECOSYSTEM_JULIA_PKG_SERVER_H
#define GPUCOMPAT_ECOSYSTEM_JULIA_PKG_SERVER_H
#include "gpucompat/ecosystem/julia/registry.h"
#include "gpucompat/net/http.h"

struct pkg_client {
    char *const *environment;
    string_list depots; /* the first holds the token */
    const char *julia;  /* the version to announce */
    bool offline;
    FILE *terminal; /* for a progress bar; may be NULL */
};

/* Why nothing may be downloaded, such as "--offline was given"; NULL if something may. */
const char *pkg_server_barred(const struct pkg_client *client);
/* Fails if downloads are barred or a setting is wrong. Opens no connection. */
bool pkg_server_find(struct arena *arena, const struct pkg_client *client, struct http_server *out, struct error *err);

/* One state of a registry, or one version of a package. */
struct resource {
    struct uuid uuid;
    uint8_t tree[TREE_HASH_SIZE];
};

typedef LIST(struct resource) resource_list;

/* The last with that UUID, which is the one that Pkg takes, or NULL. */
const struct resource *resources_find(resource_list resources, struct uuid uuid);
/* "/KIND/UUID/HASH". */
const char *resource_path(struct arena *arena, const char *kind, const struct resource *resource);
/* Asks for the present state of each registry. */
bool pkg_server_registries(struct arena *arena, const struct http_server *server, resource_list *out,
                           struct error *err);
#endif
