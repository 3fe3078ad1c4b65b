/* The limits are those of Julia's Downloads and Pkg. Redirects are followed here and not by libcurl, because the token
 * and the exemptions from certificate checks must be decided again for each host. */
#include "gpucompat/net/http.h"
#include "gpucompat/base/file.h"
#include "gpucompat/base/library.h"
#include "gpucompat/base/product.h"
#include "meter.h"
#include <curl/curl.h>
#include <errno.h>
#include <string.h>
#include <strings.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

/* Where curl.h makes macros of these, they would hide the members of the same names. */
#undef curl_easy_setopt
#undef curl_easy_getinfo

enum {
    SLOT_COUNT = 8,
    ATTEMPT_LIMIT = 3,
    REDIRECT_LIMIT = 50,
    CONNECT_SECONDS = 30,
    RETRY_MILLISECONDS = 1000,
    POLL_MILLISECONDS = 100,
};

/* clang-format off */
#define FUNCTIONS(X) \
    X(curl_easy_init) X(curl_easy_setopt) X(curl_easy_getinfo) X(curl_easy_strerror) \
    X(curl_easy_cleanup) X(curl_multi_init) X(curl_multi_add_handle) X(curl_multi_remove_handle) \
    X(curl_multi_perform) X(curl_multi_poll) X(curl_multi_info_read) X(curl_multi_strerror) \
    X(curl_multi_cleanup) X(curl_slist_append) X(curl_slist_free_all)
/* clang-format on */

/* One download that is under way. */
struct transfer {
    struct download *download; /* NULL if the slot is free */
    const char *url;           /* of the present or next request */
    CURL *request;             /* NULL between requests */
    int64_t not_before;
    uint32_t attempts, redirects;
    int body;
    uint64_t size;
    char why[CURL_ERROR_SIZE];
};

struct download_batch {
    struct {
        FUNCTIONS(LIBRARY_MEMBER)
    } api;
    struct arena *arena;
    const struct http_server *server;
    struct url_parts origin;
    download_list downloads;
    uint32_t started, finished;
    uint64_t bytes;                  /* of the finished ones */
    const struct error *unreachable; /* once a server gave no answer, downloads not yet started fail with this */
    CURLM *multi;
    struct curl_slist *headers, *headers_with_token;
    struct transfer slots[SLOT_COUNT];
    struct meter meter;
};

static int64_t milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static void *check_allocated(void *handle)
{
    if (!handle)
        arena_exhausted();
    return handle;
}

static size_t receive(char *data, size_t size, size_t count, void *context)
{
    struct transfer *slot = context;
    slot->size += size * count;
    if (slot->size > DOWNLOAD_SIZE_LIMIT)
        return 0;

    if (write(slot->body, data, size * count) != (ssize_t)(size * count))
        return 0;
    return size * count;
}

static bool is_same_origin(const struct download_batch *batch, struct url_parts url)
{
    return strcmp(url.scheme, batch->origin.scheme) == 0 && strcasecmp(url.authority, batch->origin.authority) == 0;
}

static void set_trust(const struct download_batch *batch, CURL *request, struct url_parts url)
{
    const struct http_server *server = batch->server;
    const bool with_token = server->token && is_same_origin(batch, url);
    batch->api.curl_easy_setopt(request, CURLOPT_HTTPHEADER, with_token ? batch->headers_with_token : batch->headers);

    /* A proxy could read a token that is meant for plain HTTP on this machine. */
    if (with_token && strcmp(url.scheme, "https") != 0)
        batch->api.curl_easy_setopt(request, CURLOPT_PROXY, "");

    if (server->ca_roots) {
        const bool folder = folder_exists(server->ca_roots);
        batch->api.curl_easy_setopt(request, CURLOPT_CAINFO, folder ? NULL : server->ca_roots);
        batch->api.curl_easy_setopt(request, CURLOPT_CAPATH, folder ? server->ca_roots : NULL);
    }

    if (url_host_matches(server->unverified, url.host) && !url_host_matches(server->always_verified, url.host)) {
        batch->api.curl_easy_setopt(request, CURLOPT_SSL_VERIFYPEER, 0L);
        batch->api.curl_easy_setopt(request, CURLOPT_SSL_VERIFYHOST, 0L);
    }
}

static void finish(struct download_batch *batch, struct transfer *slot, const struct error *failure)
{
    slot->download->failure = failure;
    slot->download = NULL;
    batch->finished++;
}

static const struct error *failure_of(const struct download_batch *batch, const struct transfer *slot,
                                      const char *cause)
{
    struct arena *arena = batch->arena;
    struct error *err = ARENA_NEW(arena, struct error, 1);

    const char *via =
        slot->redirects ? arena_printf(arena, " (redirected to %.200s)", url_split(arena, slot->url).shown) : "";
    const char *tries = slot->attempts > 1 ? arena_printf(arena, " in %u attempts", slot->attempts) : "";
    error_system(err, NULL, "cannot download %s%s%s%s: %s", batch->origin.shown, slot->download->path, via, tries,
                 cause);
    return err;
}

static void start_request(struct download_batch *batch, struct transfer *slot)
{
    slot->body = memfd_create("download", MFD_CLOEXEC);
    if (slot->body < 0) {
        finish(batch, slot, failure_of(batch, slot, strerror(errno)));
        return;
    }

    slot->size = 0;
    *slot->why = '\0';
    slot->request = check_allocated(batch->api.curl_easy_init());

    CURL *request = slot->request;
    batch->api.curl_easy_setopt(request, CURLOPT_URL, slot->url);
    batch->api.curl_easy_setopt(request, CURLOPT_PRIVATE, slot);
    batch->api.curl_easy_setopt(request, CURLOPT_ERRORBUFFER, slot->why);
    batch->api.curl_easy_setopt(request, CURLOPT_WRITEFUNCTION, receive);
    batch->api.curl_easy_setopt(request, CURLOPT_WRITEDATA, slot);
    batch->api.curl_easy_setopt(request, CURLOPT_MAXFILESIZE_LARGE, (curl_off_t)DOWNLOAD_SIZE_LIMIT);
    batch->api.curl_easy_setopt(request, CURLOPT_USERAGENT, "gpucompat/" GPUCOMPAT_VERSION);
    batch->api.curl_easy_setopt(request, CURLOPT_NETRC, (long)CURL_NETRC_OPTIONAL);
    batch->api.curl_easy_setopt(request, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_SECONDS);
    batch->api.curl_easy_setopt(request, CURLOPT_LOW_SPEED_LIMIT, 1L);
    batch->api.curl_easy_setopt(request, CURLOPT_LOW_SPEED_TIME, batch->server->stall_seconds);

    set_trust(batch, request, url_split(batch->arena, slot->url));
    batch->api.curl_multi_add_handle(batch->multi, request);
}

static void end_request(const struct download_batch *batch, struct transfer *slot)
{
    batch->api.curl_multi_remove_handle(batch->multi, slot->request);
    batch->api.curl_easy_cleanup(slot->request);
    slot->request = NULL;
    close(slot->body);
}

static void start_attempt(const struct download_batch *batch, struct transfer *slot, int64_t not_before)
{
    slot->url = arena_printf(batch->arena, "%s%s", batch->server->url, slot->download->path);
    slot->redirects = 0;
    slot->attempts++;
    slot->not_before = not_before;
}

static void fill_slot(struct download_batch *batch, struct transfer *slot)
{
    while (!slot->download && batch->started < batch->downloads.count) {
        *slot = (struct transfer){.download = &batch->downloads.items[batch->started++]};
        start_attempt(batch, slot, 0);
        if (batch->unreachable)
            finish(batch, slot, batch->unreachable);
    }

    if (slot->download && !slot->request && milliseconds() >= slot->not_before)
        start_request(batch, slot);
}

static void follow_redirect(struct download_batch *batch, struct transfer *slot, const char *target)
{
    const char *from = url_split(batch->arena, slot->url).scheme, *to = url_split(batch->arena, target).scheme;
    slot->url = arena_strdup(batch->arena, target);

    slot->redirects++;
    if (slot->redirects > REDIRECT_LIMIT)
        finish(batch, slot,
               failure_of(batch, slot, arena_printf(batch->arena, "more than %d redirects", REDIRECT_LIMIT)));
    else if (strcmp(to, "https") != 0 && strcmp(to, from) != 0)
        finish(batch, slot, failure_of(batch, slot, "a redirect may lead only to https, or from http to http"));
}

static void deliver(struct download_batch *batch, struct transfer *slot)
{
    struct error why;
    const char *file = arena_printf(batch->arena, "/proc/self/fd/%d", slot->body);
    const bool accepted = slot->download->accept(slot->download->context, file, &why);
    batch->bytes += slot->size;

    if (accepted) {
        finish(batch, slot, NULL);
        return;
    }

    /* The /proc name would mean nothing to the user. */
    if (strcmp(why.file, file) == 0)
        *why.file = '\0';
    finish(batch, slot, failure_of(batch, slot, error_text(batch->arena, &why)));
}

static const char *transport_cause(const struct download_batch *batch, const struct transfer *slot, CURLcode result)
{
    /* libcurl's own account quotes a proxy setting that it cannot parse, or the part that it took for the host. */
    const bool hide_details = batch->server->proxy_has_password;
    const char *why = *slot->why && !hide_details ? slot->why : batch->api.curl_easy_strerror(result);

    if (result == CURLE_PEER_FAILED_VERIFICATION)
        return arena_printf(batch->arena, "%s; JULIA_SSL_CA_ROOTS_PATH names the authorities to trust", why);
    if (hide_details && (result == CURLE_COULDNT_RESOLVE_PROXY || result == CURLE_COULDNT_CONNECT))
        return arena_printf(batch->arena, "%s; check the proxy's address, and %s", why, URL_PASSWORD_ADVICE);
    return why;
}

static const char *cause_of(const struct download_batch *batch, const struct transfer *slot, CURLcode result,
                            long status)
{
    struct arena *arena = batch->arena;
    if (result == CURLE_FILESIZE_EXCEEDED || slot->size > DOWNLOAD_SIZE_LIMIT)
        return arena_printf(arena, "it is larger than the limit of %u GB", (unsigned)(DOWNLOAD_SIZE_LIMIT >> 30));
    if (result != CURLE_OK)
        return transport_cause(batch, slot, result);

    const char *answer = arena_printf(arena, "the server answered with status %ld", status);
    if (status != 401 && status != 403)
        return answer;
    if (batch->server->bad_token_file)
        return arena_printf(arena, "%s; no token was sent, because %s is malformed; log in again with Pkg", answer,
                            batch->server->bad_token_file);
    return arena_printf(arena, "%s; if it needs a token, run Pkg.Registry.update() in Julia to get or renew one",
                        answer);
}

static bool is_transient(CURLcode result, long status)
{
    static const CURLcode permanent[] = {CURLE_URL_MALFORMAT, CURLE_PEER_FAILED_VERIFICATION, CURLE_SSL_CACERT_BADFILE,
                                         CURLE_FILESIZE_EXCEEDED, CURLE_WRITE_ERROR};

    for (size_t i = 0; i < COUNT_OF(permanent); i++)
        if (result == permanent[i])
            return false;
    return result != CURLE_OK || status >= 500 || status == 408 || status == 429;
}

static void handle_response(struct download_batch *batch, struct transfer *slot, CURLcode result)
{
    long status = 0;
    char *target = NULL;
    batch->api.curl_easy_getinfo(slot->request, CURLINFO_RESPONSE_CODE, &status);
    batch->api.curl_easy_getinfo(slot->request, CURLINFO_REDIRECT_URL, &target);

    if (result == CURLE_OK && status == 200) {
        deliver(batch, slot);
    } else if (result == CURLE_OK && target) {
        follow_redirect(batch, slot, target);
    } else if (is_transient(result, status) && slot->attempts < ATTEMPT_LIMIT) {
        start_attempt(batch, slot, milliseconds() + RETRY_MILLISECONDS);
    } else {
        const struct error *failure = failure_of(batch, slot, cause_of(batch, slot, result, status));
        if (!status)
            batch->unreachable = failure;
        finish(batch, slot, failure);
    }
}

static void show_progress(struct download_batch *batch)
{
    double done = batch->finished;
    uint64_t bytes = batch->bytes;
    for (const struct transfer *slot = batch->slots; slot < batch->slots + SLOT_COUNT; slot++) {
        if (!slot->request)
            continue;

        curl_off_t whole = 0;
        batch->api.curl_easy_getinfo(slot->request, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &whole);
        bytes += slot->size;
        if (whole > 0)
            done += (double)slot->size / (double)whole;
    }

    if (!bytes)
        return;
    const bool fraction_known = done > 0 || batch->downloads.count > 1;
    meter_draw(&batch->meter, fraction_known ? done / batch->downloads.count : -1, bytes);
}

static CURLMcode advance_transfers(struct download_batch *batch)
{
    for (struct transfer *slot = batch->slots; slot < batch->slots + SLOT_COUNT; slot++)
        fill_slot(batch, slot);

    int count = 0;
    CURLMcode code = batch->api.curl_multi_poll(batch->multi, NULL, 0, POLL_MILLISECONDS, NULL);
    if (code == CURLM_OK)
        code = batch->api.curl_multi_perform(batch->multi, &count);
    show_progress(batch);

    for (;;) {
        const CURLMsg *message = batch->api.curl_multi_info_read(batch->multi, &count);
        if (!message)
            break;

        struct transfer *slot = NULL;
        batch->api.curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &slot);
        handle_response(batch, slot, message->data.result);
        end_request(batch, slot);
    }
    return code;
}

static struct curl_slist *header_list(const struct download_batch *batch, const char *token)
{
    struct curl_slist *list = NULL;
    LIST_EACH(const char *, header, batch->server->headers)
        list = check_allocated(batch->api.curl_slist_append(list, *header));
    if (token)
        list = check_allocated(
            batch->api.curl_slist_append(list, arena_printf(batch->arena, "Authorization: Bearer %s", token)));
    return list;
}

static bool run_batch(struct download_batch *batch, struct error *err)
{
    static const char *const names[] = {FUNCTIONS(LIBRARY_NAME) NULL};
    if (!library_load("libcurl.so.4", names, &batch->api, err))
        return false;

    /* The first easy handle sets the library up, which a multi handle does not. */
    batch->api.curl_easy_cleanup(check_allocated(batch->api.curl_easy_init()));
    batch->multi = check_allocated(batch->api.curl_multi_init());
    batch->headers = header_list(batch, NULL);
    batch->headers_with_token = header_list(batch, batch->server->token);

    CURLMcode code = CURLM_OK;
    while (code == CURLM_OK && batch->finished < batch->downloads.count)
        code = advance_transfers(batch);
    meter_erase(&batch->meter);

    for (struct transfer *slot = batch->slots; slot < batch->slots + SLOT_COUNT; slot++)
        if (slot->request)
            end_request(batch, slot);
    batch->api.curl_multi_cleanup(batch->multi);
    batch->api.curl_slist_free_all(batch->headers);
    batch->api.curl_slist_free_all(batch->headers_with_token);

    if (code != CURLM_OK)
        return error_system(err, NULL, "cannot download: %s", batch->api.curl_multi_strerror(code));
    return true;
}

bool http_get(struct arena *arena, const struct http_server *server, download_list downloads, struct error *err)
{
    struct download_batch batch = {.arena = arena,
                                   .server = server,
                                   .origin = url_split(arena, server->url),
                                   .downloads = downloads,
                                   .meter.terminal = server->terminal};

    if (!run_batch(&batch, err))
        LIST_EACH(struct download, download, downloads)
            download->failure = arena_copy(arena, err, sizeof *err);

    LIST_EACH(const struct download, download, downloads) {
        if (download->failure) {
            *err = *download->failure;
            return false;
        }
    }
    return true;
}
