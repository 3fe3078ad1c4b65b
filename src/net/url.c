#include "gpucompat/net/http.h"
#include <ctype.h>
#include <string.h>
#include <strings.h>

static const char *lowered(struct arena *arena, const char *text, size_t length)
{
    char *copy = arena_strndup(arena, text, length);
    for (char *at = copy; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return copy;
}

struct url_parts url_split(struct arena *arena, const char *url)
{
    const size_t scheme_length = strcspn(url, ":/");
    const bool has_scheme = strncmp(url + scheme_length, "://", 3) == 0;
    const char *start = has_scheme ? url + scheme_length + 3 : url;

    const size_t length = strcspn(start, "/?#");
    const char *user_end = memrchr(start, '@', length), *host = user_end ? user_end + 1 : start;

    return (struct url_parts){
        .scheme = lowered(arena, url, has_scheme ? scheme_length : 0),
        .authority = arena_strndup(arena, start, length),
        .host = lowered(arena, host, strcspn(host, *host == '[' ? "/?#" : ":/?#")),
        .shown = arena_printf(arena, "%.*s%.*s", (int)(start - url), url, (int)strcspn(host, "?#"), host),
    };
}

/* The rules of Julia's NetworkOptions.verify_host: * stands for one label of the name, and ** for any number. */
static bool labels_match(const char *pattern, const char *host)
{
    const size_t wanted = strcspn(pattern, "."), given = strcspn(host, ".");

    if (wanted == 2 && strncmp(pattern, "**", 2) == 0) {
        if (!pattern[wanted] || labels_match(pattern + wanted + 1, host))
            return true;
        return host[given] && labels_match(pattern, host + given + 1);
    }

    const bool wildcard = wanted == 1 && *pattern == '*';
    if (!wildcard && (wanted != given || strncasecmp(pattern, host, given) != 0))
        return false;
    if (pattern[wanted] != host[given])
        return false; /* one has more labels than the other */
    return !host[given] || labels_match(pattern + wanted + 1, host + given + 1);
}

bool url_host_matches(string_list patterns, const char *host)
{
    LIST_EACH(const char *, pattern, patterns)
        if (labels_match(*pattern, host))
            return true;
    return false;
}
