/* http.h - downloads from one server, several at a time. libcurl is loaded by the first. */
#ifndef GPUCOMPAT_NET_HTTP_H
#define GPUCOMPAT_NET_HTTP_H
#include "gpucompat/base/error.h"
#include <stdio.h>

/* General has 11 MB. */
#define DOWNLOAD_SIZE_LIMIT ((uint64_t)1 << 30)

#define URL_PASSWORD_ADVICE "in a password, write / ? # and @ as %2F %3F %23 and %40"

struct http_server {
    const char *url; /* http or https, without a final slash; may hold a password */
    string_list headers;
    const char *token;                       /* sent to this scheme, host and port alone; may be NULL */
    const char *bad_token_file;              /* the file that should have held it, but is malformed; else NULL */
    const char *ca_roots;                    /* a file or folder that replaces the system's; may be NULL */
    string_list unverified, always_verified; /* host patterns; the second list overrides the first */
    bool proxy_has_password;
    long stall_seconds;
    FILE *terminal; /* for a progress bar; may be NULL */
};

struct download {
    const char *path; /* appended to the server's URL */
    /* Is given the whole body, as a file that is in memory and ends with the call. False rejects it. */
    bool (*accept)(void *context, const char *file, struct error *err);
    void *context;
    const struct error *failure; /* set by http_get(); NULL if the body was accepted */
};

typedef LIST(struct download) download_list;

/* Follows redirects, and tries again after failures that may pass. Once the server proves unreachable, the downloads
 * that have not started fail with that cause. False, with the first failure in `err`, unless all were accepted. */
bool http_get(struct arena *arena, const struct http_server *server, download_list downloads, struct error *err);

struct url_parts {
    const char *scheme;    /* in lower case; "" if there is none */
    const char *authority; /* user, host and port, as written */
    const char *host;      /* in lower case */
    const char *shown;     /* the URL without user, password and query, which may be secret */
};

struct url_parts url_split(struct arena *arena, const char *url);
/* In a pattern, "*" stands for one part of a host name and "**" for any number. */
bool url_host_matches(string_list patterns, const char *host);
#endif
