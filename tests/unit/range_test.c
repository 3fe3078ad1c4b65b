/* The three range grammars. With ../shared, also Pkg's own answers in cases/compat-vectors.jsonl. */
#include "gpucompat/base/file.h"
#include "gpucompat/base/text.h"
#include "gpucompat/ecosystem/julia/range.h"
#include "unit.h"
#include <cjson/cJSON.h>
#include <stdio.h>
#include <stdlib.h>

typedef bool range_parser(struct arena *arena, const char *text, range_list *out, struct error *err);

static bool registry_parse(struct arena *arena, const char *text, range_list *out, struct error *err)
{
    (void)err;
    return registry_range_parse(text, strlen(text), &LIST_PUSH(arena, *out));
}

/* `in` and `out` are versions with spaces between them. `in` is NULL if the text must be refused. */
static const struct {
    range_parser *parse;
    const char *text, *in, *out;
} cases[] = {
    {spec_parse, "4.1", "4.1.0 4.1.99 4.1.0-rc1", "4.0.9 4.2.0 4.10.0"},
    {spec_parse, "4.1.*", "4.1.7", "4.2.0"},
    {spec_parse, "*", "0.0.0 99.0.0", ""},
    {spec_parse, ">= 3.20, < 4", "3.20.0 3.99.0", "3.19.9 3.3.0 4.0.0 4.0.0-rc1"},
    {spec_parse, "> 4.1", "4.2.0", "4.1.9"},
    {spec_parse, "<= 4.1", "4.1.9 0.0.0", "4.2.0"},
    {spec_parse, "= 4.1", "4.1.9", "4.2.0"},
    {spec_parse, "!= 4.1", "4.0.9 4.2.0", "4.1.0 4.1.9"},
    {spec_parse, "1 | >= 3, != 4 | 4.5", "1.9.0 3.0.0 4.5.1 5.0.0", "2.0.0 4.4.0"},
    {spec_parse, "1.2 - 1.4", "1.2.0 1.4.9", "1.1.9 1.5.0"},
    {spec_parse, "< 0", "", "0.0.0"},
    {spec_parse, "> 4294967295", "", "0.0.0 4294967295.1.0"},
    {spec_parse, "", NULL, NULL},
    {spec_parse, "1, 2", NULL, NULL},
    {spec_parse, "1 |", NULL, NULL},
    {spec_parse, "^1", NULL, NULL},
    {spec_parse, "1 2", NULL, NULL},
    {spec_parse, "1.2-1.4", NULL, NULL},
    {compat_parse, "1.2.3", "1.2.3 1.9.0", "1.2.2 2.0.0-rc1"},
    {compat_parse, "0.0.3", "0.0.3", "0.0.4"},
    {compat_parse, "~1.2, =3.1", "1.2.9 3.1.0", "1.3.0 3.1.1"},
    {compat_parse, ">=1.2, <2", "0.1.0 9.0.0", ""},
    {compat_parse, "2 - 1", "", "1.0.0 2.0.0"},
    {compat_parse, "0.0.0", NULL, NULL},
    {compat_parse, "> 1", NULL, NULL},
    {registry_parse, "1.2.3-1", "1.2.3 1.9.0", "1.2.2 2.0.0"},
    {registry_parse, "1.2 - *", "1.2.0 99.0.0", "1.1.0"},
    {registry_parse, "^1", NULL, NULL},
};

static void expect(const char *text, range_list ranges, const char *number, bool admitted)
{
    struct version version;
    ck_assert(version_parse(number, &version));
    ck_assert_msg(ranges_admit(ranges, version.number) == admitted, "\"%s\" and %s", text, number);
}

static void expect_each(const char *text, range_list ranges, const char *numbers, bool admitted)
{
    const string_list each = *numbers ? text_split(unit_arena, numbers, ' ') : (string_list){0};
    LIST_EACH(const char *, number, each)
        expect(text, ranges, *number, admitted);
}

START_TEST(ranges_are_read)
{
    const char *text = cases[_i].text;
    range_list ranges = {0};
    struct error err;
    ck_assert_msg(cases[_i].parse(unit_arena, text, &ranges, &err) == (cases[_i].in != NULL), "\"%s\"", text);
    if (!cases[_i].in)
        return;
    expect_each(text, ranges, cases[_i].in, true);
    expect_each(text, ranges, cases[_i].out, false);
}

static void check_vector(const char *line)
{
    cJSON *vector = cJSON_Parse(line);
    const cJSON *spec = cJSON_GetObjectItem(vector, "spec"), *item = NULL;
    const cJSON *in = cJSON_GetObjectItem(vector, "in"), *out = cJSON_GetObjectItem(vector, "out");
    const bool registry = strcmp(cJSON_GetStringValue(cJSON_GetObjectItem(vector, "grammar")), "registry") == 0;
    range_parser *parse = registry ? registry_parse : compat_parse;
    range_list ranges = {0};
    struct error err;
    bool valid = cJSON_IsArray(spec) || parse(unit_arena, spec->valuestring, &ranges, &err);
    cJSON_ArrayForEach(item, spec)
        valid = valid && parse(unit_arena, item->valuestring, &ranges, &err);
    ck_assert_msg(valid == (bool)cJSON_IsTrue(cJSON_GetObjectItem(vector, "valid")), "%s", line);
    cJSON_ArrayForEach(item, in)
        expect(line, ranges, item->valuestring, true);
    cJSON_ArrayForEach(item, out)
        expect(line, ranges, item->valuestring, false);
    cJSON_Delete(vector);
}

static char vectors[4096];

START_TEST(ranges_are_read_as_by_pkg)
{
    struct error err;
    const char *text = file_read(unit_arena, vectors, NULL, &err);
    ck_assert(text && *text);
    const string_list lines = text_split(unit_arena, text, '\n');
    LIST_EACH(const char *, line, lines)
        if (**line)
            check_vector(*line);
}

void unit_tests(TCase *tests)
{
    ADD_TABLE_TEST(tests, ranges_are_read, cases);
    const char *shared = getenv("SHARED");
    snprintf(vectors, sizeof vectors, "%s/cases/compat-vectors.jsonl", shared ? shared : "../shared");
    if (file_exists(vectors))
        tcase_add_test(tests, ranges_are_read_as_by_pkg);
    else
        printf("skipped: needs %s\n", vectors);
}
