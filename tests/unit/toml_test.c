/* The TOML adapter. With ../shared, also the cases of toml-lang/toml-test. */
#include "gpucompat/base/file.h"
#include "gpucompat/base/map.h"
#include "gpucompat/base/node.h"
#include "gpucompat/base/tar.h"
#include "gpucompat/base/text.h"
#include "unit.h"
#include <cjson/cJSON.h>
#include <stdio.h>
#include <stdlib.h>

START_TEST(values_know_their_place)
{
    static const char text[] = "\xef\xbb\xbf# note\r\n[t]\r\n\"é\" = 'x' # more\r\n";
    struct error err;
    const struct node *table = node_get(toml_parse(unit_arena, "f", text, strlen(text), &err), "t");
    const struct node *value = node_get(table, "é");
    ck_assert(table->spread && !value->spread);
    ck_assert_uint_eq(value->start.line, 3);
    ck_assert_uint_eq(value->value.column, 7);
    ck_assert_uint_eq(value->end.column, 10);
}

START_TEST(a_nul_does_not_cut_a_string_short)
{
    static const char text[] = "a = \"1\\u0000x\"";
    struct error err;
    ck_assert_str_eq(node_string(toml_parse(unit_arena, "f", text, strlen(text), &err), "a"), "1\xc0\x80x");
}

/* toml-test writes a scalar as {"type": ..., "value": ...}. */
static bool matches_scalar(const struct node *node, const cJSON *expected)
{
    const char *type = cJSON_GetStringValue(cJSON_GetObjectItem(expected, "type"));
    const char *value = cJSON_GetStringValue(cJSON_GetObjectItem(expected, "value"));
    if (!type || !value)
        return false;
    if (strcmp(type, "string") != 0 && strcmp(type, "bool") != 0)
        return node->type == NODE_OTHER;
    return node->type == (*type == 's' ? NODE_STRING : NODE_BOOL) && strcmp(node->text, value) == 0;
}

static bool matches(const struct node *node, const cJSON *expected)
{
    if (node->type != NODE_ARRAY && node->type != NODE_TABLE)
        return matches_scalar(node, expected);
    const bool is_array = node->type == NODE_ARRAY;
    if (!(is_array ? cJSON_IsArray(expected) : cJSON_IsObject(expected)) ||
        cJSON_GetArraySize(expected) != (int)node->count)
        return false;
    NODE_EACH(child, node)
        if (!matches(child, is_array ? cJSON_GetArrayItem(expected, (int)(child - node->children))
                                     : cJSON_GetObjectItemCaseSensitive(expected, child->key)))
            return false;
    return true;
}

struct member {
    const char *text;
    size_t size;
};

struct suite {
    struct map numbers;
    LIST(struct member) members;
};

static char suite_path[4096];

static struct suite read_suite(void)
{
    struct suite suite = {.numbers.arena = unit_arena};
    struct error err;
    struct tar *tar = tar_open(unit_arena, suite_path, &err);
    ck_assert(tar);
    for (struct tar_member found; tar_next(tar, &found, &err) && found.type != TAR_END;) {
        *map_slot(&suite.numbers, arena_strdup(unit_arena, found.path), strlen(found.path)) = suite.members.count;
        LIST_PUSH(unit_arena, suite.members) = (struct member){tar_read(unit_arena, tar, &err), found.size};
    }
    tar_close(tar);
    return suite;
}

static struct member member_named(const struct suite *suite, const char *name)
{
    const char *path = path_join(unit_arena, "toml-test", name);
    const uint32_t number = map_get(&suite->numbers, path, strlen(path));
    ck_assert_msg(number < suite->members.count, "%s is missing", path);
    return suite->members.items[number];
}

static bool agrees(const struct suite *suite, const char *name)
{
    struct error err;
    const struct member toml = member_named(suite, name);
    const struct node *root = toml_parse(unit_arena, name, toml.text, toml.size, &err);
    if (text_starts_with(name, "invalid/"))
        return !root && err.line;
    const struct member json =
        member_named(suite, text_replace(unit_arena, name, (const char *const[]){".toml", ".json", NULL}));
    const char *const as_the_adapter[] = {"\\\\", "\\\\", "\\u0000", "\xc0\x80", NULL};
    cJSON *expected = cJSON_Parse(text_replace(unit_arena, json.text, as_the_adapter));
    const bool same = root && matches(root, expected);
    cJSON_Delete(expected);
    return same;
}

START_TEST(toml_test_agrees)
{
    const struct suite suite = read_suite();
    const string_list names = text_split(unit_arena, member_named(&suite, "files-toml-1.0.0").text, '\n');
    string_list differing = {0};
    uint32_t tried = 0;
    LIST_EACH(const char *, name, names) {
        if (!text_ends_with(*name, ".toml"))
            continue;
        tried++;
        if (!agrees(&suite, *name))
            LIST_PUSH(unit_arena, differing) = *name;
    }
    printf("measured: toml-test: %u of %u cases agree\n", tried - differing.count, tried);
    fflush(stdout);
    ck_assert_uint_gt(tried, 0);
    ck_assert_str_eq(text_join(unit_arena, differing, " ", " "), "");
}

void unit_tests(TCase *tests)
{
    tcase_add_test(tests, values_know_their_place);
    tcase_add_test(tests, a_nul_does_not_cut_a_string_short);
    const char *shared = getenv("SHARED");
    snprintf(suite_path, sizeof suite_path, "%s/cases/toml-test.tar.gz", shared ? shared : "../shared");
    if (file_exists(suite_path))
        tcase_add_test(tests, toml_test_agrees);
    else
        printf("skipped: needs %s\n", suite_path);
}
