/* Follows pkg_server(), get_auth_header() and get_metadata_headers() of Pkg, and Julia's NetworkOptions. */
#include "gpucompat/ecosystem/julia/pkg_server.h"
#include "gpucompat/base/file.h"
#include "gpucompat/base/node.h"
#include "gpucompat/base/text.h"
#include "gpucompat/ecosystem/julia/setting.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    STALL_SECONDS = 20,
    STALL_SECONDS_LIMIT = 3600,
};

const char *pkg_server_barred(const struct pkg_client *client)
{
    const char *server = environment_get(client->environment, "JULIA_PKG_SERVER");
    if (client->offline)
        return "--offline was given";
    if (julia_setting_is_true(client->environment, "JULIA_PKG_OFFLINE"))
        return "JULIA_PKG_OFFLINE is set";
    return server && !*server ? "JULIA_PKG_SERVER is empty" : NULL;
}

static const char *trimmed(struct arena *arena, const char *text, const char *ends)
{
    text += strspn(text, ends);
    size_t length = strlen(text);
    while (length && strchr(ends, text[length - 1]))
        length--;
    return arena_strndup(arena, text, length);
}

static bool read_url(struct arena *arena, char *const *environment, struct http_server *out, struct error *err)
{
    const char *setting = environment_get(environment, "JULIA_PKG_SERVER");
    const char *url = trimmed(arena, setting ? setting : "pkg.julialang.org", "/");
    out->url = *url_split(arena, url).scheme ? url : arena_printf(arena, "https://%s", url);

    /* The messages do not quote the setting: it may hold a password, and where that ends is unclear. */
    const struct url_parts parts = url_split(arena, out->url);
    const char *after_host = out->url + strlen(parts.scheme) + strlen("://") + strlen(parts.authority);
    if (strchr(after_host, '@'))
        return error_at(err, NULL, 0, "JULIA_PKG_SERVER has an @ after its host; %s", URL_PASSWORD_ADVICE);

    const bool http = strcmp(parts.scheme, "https") == 0 || strcmp(parts.scheme, "http") == 0;
    if (!http || !*parts.host || strpbrk(out->url, " ?#") || !text_is_plain(out->url))
        return error_at(err, NULL, 0, "JULIA_PKG_SERVER must be an http or https address without a space, ? or #");
    return true;
}

static bool has_proxy_password(char *const *environment)
{
    for (char *const *variable = environment; *variable; variable++) {
        const char *equals = strchr(*variable, '=');
        if (equals && strcasestr(*variable, "_proxy=") && strchr(equals, '@'))
            return true;
    }
    return false;
}

/* "Julia-Foo-Bar" for the name "FOO_BAR"; NULL if it has no word or another character. */
static const char *header_name(struct arena *arena, const char *name, size_t length)
{
    struct text header = {.arena = arena};
    for (size_t i = 0; i < length; i++) {
        const int letter = (unsigned char)name[i];
        if (letter == '_')
            continue;
        if (!isalnum(letter))
            return NULL;

        const bool starts_word = i == 0 || name[i - 1] == '_';
        if (starts_word)
            text_printf(&header, "-%c", toupper(letter));
        else
            text_printf(&header, "%c", tolower(letter));
    }
    return header.length ? arena_printf(arena, "Julia%s: ", header.data) : NULL;
}

static bool has_header(string_list headers, const char *name)
{
    LIST_EACH(const char *, header, headers)
        if (text_starts_with(*header, name))
            return true;
    return false;
}

static bool add_headers(struct arena *arena, const struct pkg_client *client, struct http_server *out,
                        struct error *err)
{
    static const char prefix[] = "JULIA_PKG_SERVER_";
    LIST_PUSH(arena, out->headers) = "Julia-Pkg-Protocol: 1.0";
    LIST_PUSH(arena, out->headers) = arena_printf(arena, "Julia-Pkg-Server: %s", url_split(arena, out->url).shown);
    LIST_PUSH(arena, out->headers) = arena_printf(arena, "Julia-Version: %s", text_printable(arena, client->julia));

    /* Each JULIA_PKG_SERVER_* variable adds a header, but cannot replace one. */
    for (char *const *variable = client->environment; *variable; variable++) {
        const char *equals = strchr(*variable, '=');
        if (!equals || strncasecmp(*variable, prefix, strlen(prefix)) != 0)
            continue;

        const char *rest = *variable + strlen(prefix), *name = header_name(arena, rest, (size_t)(equals - rest));
        const char *value = trimmed(arena, equals + 1, " \t\r\n");
        if (!name || !*value || has_header(out->headers, name))
            continue;

        if (!text_is_plain(value))
            return error_at(err, NULL, 0, "%.*s holds a control character, so it cannot be sent as a header",
                            (int)(equals - *variable), *variable);
        LIST_PUSH(arena, out->headers) = arena_printf(arena, "%s%s", name, value);
    }
    return true;
}

/* An expired token is not renewed: that would mean writing to the depot, and may use up Pkg's refresh token. */
static void read_token(struct arena *arena, string_list depots, struct http_server *out)
{
    const struct url_parts url = url_split(arena, out->url);
    const bool secure =
        strcmp(url.scheme, "https") == 0 || strcmp(url.host, "localhost") == 0 || strcmp(url.host, "127.0.0.1") == 0;
    if (!secure || !depots.count || strchr(url.authority, '@'))
        return;

    char *folder = arena_strdup(arena, url.authority);
    for (char *at = folder; *at; at++)
        if (strchr(":<>\"\\|*", *at))
            *at = '_';
    const char *file = arena_printf(arena, "%s/servers/%s/auth.toml", depots.items[0], folder);
    if (!file_exists(file))
        return;

    /* Pkg too goes on without a token. The parser's message is dropped, because it may quote the token. */
    struct error ignored;
    const char *token = node_string(toml_load(arena, file, &ignored), "access_token");
    if (token && text_is_plain(token))
        out->token = token;
    else
        out->bad_token_file = file;
}

static const char *ca_roots(char *const *environment)
{
    const char *own = environment_get(environment, "JULIA_SSL_CA_ROOTS_PATH");
    const char *file = environment_nonempty(environment, "SSL_CERT_FILE");
    if (own)
        return *own ? own : NULL;
    return file ? file : environment_nonempty(environment, "SSL_CERT_DIR");
}

static void add_patterns(struct arena *arena, const char *setting, string_list *patterns)
{
    const string_list items = setting ? text_split(arena, setting, ',') : (string_list){0};
    LIST_EACH(const char *, item, items)
        LIST_PUSH(arena, *patterns) = trimmed(arena, *item, " \t");
}

static bool read_stall(const char *setting, long *out, struct error *err)
{
    if (!setting) {
        *out = STALL_SECONDS;
        return true;
    }

    char *end = NULL;
    *out = strtol(setting, &end, 10);
    if (*end || *out < 1 || *out > STALL_SECONDS_LIMIT)
        return error_at(err, NULL, 0, "GPUCOMPAT_STALL_SECONDS must be a number from 1 to %d, not %s",
                        STALL_SECONDS_LIMIT, setting);
    return true;
}

bool pkg_server_find(struct arena *arena, const struct pkg_client *client, struct http_server *out, struct error *err)
{
    char *const *environment = client->environment;
    const char *barred = pkg_server_barred(client);
    if (barred)
        return error_at(err, NULL, 0, "nothing can be downloaded, because %s", barred);

    *out = (struct http_server){.ca_roots = ca_roots(environment),
                                .proxy_has_password = has_proxy_password(environment),
                                .terminal = client->terminal};
    add_patterns(arena, environment_get(environment, "JULIA_NO_VERIFY_HOSTS"), &out->unverified);
    add_patterns(arena, environment_get(environment, "JULIA_SSL_NO_VERIFY_HOSTS"), &out->unverified);
    add_patterns(arena, environment_get(environment, "JULIA_ALWAYS_VERIFY_HOSTS"), &out->always_verified);
    if (!read_stall(environment_nonempty(environment, "GPUCOMPAT_STALL_SECONDS"), &out->stall_seconds, err) ||
        !read_url(arena, environment, out, err) || !add_headers(arena, client, out, err))
        return false;

    read_token(arena, client->depots, out);
    return true;
}

const struct resource *resources_find(resource_list resources, struct uuid uuid)
{
    for (uint32_t i = resources.count; i > 0; i--)
        if (uuid_equal(resources.items[i - 1].uuid, uuid))
            return &resources.items[i - 1];
    return NULL;
}

const char *resource_path(struct arena *arena, const char *kind, const struct resource *resource)
{
    return arena_printf(arena, "/%s/%s/%s", kind, uuid_text(arena, resource->uuid),
                        hex_text(arena, resource->tree, sizeof resource->tree));
}

struct offer_reader {
    struct arena *arena;
    resource_list *offers;
};

static bool accept_offers(void *context, const char *file, struct error *err)
{
    const struct offer_reader *reader = context;
    const char *text = file_read(reader->arena, file, NULL, err);
    if (!text)
        return false;

    /* A line is /registry/UUID/HASH. Any other is skipped. */
    const string_list lines = text_split(reader->arena, text, '\n');
    LIST_EACH(const char *, line, lines) {
        const string_list parts = text_split(reader->arena, trimmed(reader->arena, *line, "\r"), '/');
        struct resource offer;
        if (parts.count == 4 && text_starts_with(*line, "/registry/") && uuid_parse(parts.items[2], &offer.uuid) &&
            hex_parse(parts.items[3], offer.tree, sizeof offer.tree))
            LIST_PUSH(reader->arena, *reader->offers) = offer;
    }

    if (!reader->offers->count)
        return error_at(err, NULL, 0, "the answer lists no registry, so this is no package server");
    return true;
}

bool pkg_server_registries(struct arena *arena, const struct http_server *server, resource_list *out, struct error *err)
{
    struct offer_reader reader = {.arena = arena, .offers = out};
    struct download download = {.path = "/registries", .accept = accept_offers, .context = &reader};
    *out = (resource_list){0};
    return http_get(arena, server, (download_list){.items = &download, .count = 1}, err);
}
