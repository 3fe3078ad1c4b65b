#include "gpucompat/base/text.h"
#include "gpucompat/net/http.h"
#include "unit.h"

static const struct {
    const char *url, *scheme, *host, *shown;
} urls[] = {
    {"https://pkg.example", "https", "pkg.example", "https://pkg.example"},
    {"HTTP://Pkg.Example:80/a", "http", "pkg.example", "HTTP://Pkg.Example:80/a"},
    {"https://me:p@ss@pkg.example/a@b", "https", "pkg.example", "https://pkg.example/a@b"},
    {"http://localhost:1@pkg.example/", "http", "pkg.example", "http://pkg.example/"},
    {"https://pkg.example/a?signature=1", "https", "pkg.example", "https://pkg.example/a"},
    {"pkg.example:8443/a://b", "", "pkg.example", "pkg.example:8443/a://b"},
};

START_TEST(urls_are_split)
{
    const struct url_parts parts = url_split(unit_arena, urls[_i].url);
    ck_assert_str_eq(parts.scheme, urls[_i].scheme);
    ck_assert_str_eq(parts.host, urls[_i].host);
    ck_assert_str_eq(parts.shown, urls[_i].shown);
}

static const struct {
    const char *text, *shown;
} secrets[] = {
    {"see https://example.org/a#b, or ask me@example.org?", "see https://example.org/a#b, or ask me@example.org?"},
    {"file:///home/me@lab/a and a:/home/me@lab", "file:///home/me@lab/a and a:/home/me@lab"},
    {"https://token@example.org/a.git", "https://***@example.org/a.git"},
    {"https://me:1/2#3@4'5@example.org: no", "https://***@example.org: no"},
    {"https://me:1?2@example.org/a", "https://***"},
    {"https://example.org/a?me=a@b&token=1", "https://***"},
    {"{url = \"ssh://me:1@a/b?token=2\", rev = \"c@d\"}", "{url = \"ssh://***@a/b?***\", rev = \"c@d\"}"},
    {"{url = 'https://a/b?token=1'}\nhttp://2@c", "{url = 'https://a/b?***'}\nhttp://***@c"},
    {"p/https:/token@example.org", "p/https:/***@example.org"},
    {"https://", "https://"},
};

START_TEST(urls_are_redacted)
{
    const char *shown = text_redact(unit_arena, secrets[_i].text);
    ck_assert_str_eq(shown, secrets[_i].shown);
    ck_assert_ptr_eq(text_redact(unit_arena, shown), shown);
}

/* The first nine are the examples in the manual of NetworkOptions.verify_host. */
static const struct {
    const char *pattern, *host;
    bool matches;
} patterns[] = {
    {"**", "example.com", true},
    {"**.org", "a.example.org", true},
    {"example.com", "example.com", true},
    {"example.com", "api.example.com", false},
    {"*.example.com", "api.example.com", true},
    {"*.example.com", "example.com", false},
    {"*.example.com", "v1.api.example.com", false},
    {"**.example.com", "example.com", true},
    {"**.example.com", "v1.api.example.com", true},
    {"Example.COM", "example.com", true},
    {"**.example.com", "badexample.com", false},
    {"example.com", "example.com.invalid", false},
    {"example.**", "example", false},
    {"", "example.com", false},
};

START_TEST(host_patterns_are_julias)
{
    const char *pattern = patterns[_i].pattern;
    ck_assert(url_host_matches((string_list){.items = &pattern, .count = 1}, patterns[_i].host) ==
              patterns[_i].matches);
}

void unit_tests(TCase *tests)
{
    ADD_TABLE_TEST(tests, urls_are_split, urls);
    ADD_TABLE_TEST(tests, urls_are_redacted, secrets);
    ADD_TABLE_TEST(tests, host_patterns_are_julias, patterns);
}
