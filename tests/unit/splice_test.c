/* Edits of odd but valid texts must keep every other byte. */
#include "gpucompat/base/splice.h"
#include "unit.h"

#define BOM "\xef\xbb\xbf"

/* The key A of the table t is set to "2", or removed. */
struct edit_case {
    const char *before, *after;
};

static const struct edit_case sets[] = {
    {BOM "t = {\"é\" = 'ü', A = '1'} # é\r\n", BOM "t = {\"é\" = 'ü', A = \"2\"} # é\r\n"},
    {"[t]\n\tA\t=\t'''1'''", "[t]\n\tA\t=\t\"2\""},
    {"[t]\nA = \"\"\"\n1\"\"\" # kept\n", "[t]\nA = \"2\" # kept\n"},
    {"[t] # kept\r\nB = '1'\r\n", "[t] # kept\r\nA = \"2\"\r\nB = '1'\r\n"},
    {"[t]\n2 = '1'\n1 = [\n]\nB = '1'\n", "[t]\n2 = '1'\n1 = [\n]\nA = \"2\"\nB = '1'\n"},
    {"[t]", "[t]\nA = \"2\""},
    {"t = {}\n", "t = {A = \"2\"}\n"},
    {"t.B = '1'\n[u]\n", "t.B = '1'\nt.A = \"2\"\n[u]\n"},
    {"t.B.c = '1'\n[u]\n", "t.A = \"2\"\nt.B.c = '1'\n[u]\n"},
    {"[t.B]\nc = '1'\n", "[t.B]\nc = '1'\n\n[t]\nA = \"2\"\n"},
    {"[t.B]\n[t]\n", "[t.B]\n[t]\nA = \"2\"\n"},
};

static const struct edit_case removals[] = {
    {BOM "t.A = '1'\r\nt.B = '1'\r\n", BOM "t.B = '1'\r\n"},
    {"[t]\n# kept\nA = '1' # goes\n\nB = '1'", "[t]\n# kept\n\nB = '1'"},
    {"t = {A = '1', B = '1'}", "t = {B = '1'}"},
    {"t = { B = '1' , A = '1' }", "t = { B = '1'  }"},
    {"[t]\nA.url = 'u'\nB.path = 'p'\nA.rev = 'r'\n", "[t]\nB.path = 'p'\n"},
    {"[t.A]\npath = 'p'\n[u]\nx = 1\n[t.A.more]\n", "[u]\nx = 1\n"},
};

static const struct edit_case yaml_removals[] = {
    {"t:\n  A:\n    with:\n      - x\n  # kept\n  B: 1\n", "t:\n  # kept\n  B: 1\n"},
    {"t:\n  A: |\n    1\n  B: 1\n", "t:\n  B: 1\n"},
    {"t:\n  B: &v {x: 1}\n  C: 1\n  A: *v\n", "t:\n  B: &v {x: 1}\n  C: 1\n"},
    {"t: &all {A: 1, B: 1}\n", "t: &all {B: 1}\n"},
};

static const struct node *toml(const char *text)
{
    struct error err;
    const struct node *root = toml_parse(unit_arena, "f", text, strlen(text), &err);
    ck_assert_msg(root, "%s", text);
    return root;
}

static const struct node *yaml(const char *text)
{
    struct error err;
    return yaml_parse(unit_arena, "f", text, strlen(text), &err);
}

START_TEST(a_key_is_set)
{
    const struct node *root = toml(sets[_i].before), *table = node_get(root, "t");
    const char *after = toml_set(unit_arena, sets[_i].before, root, table, "A", "\"2\"");
    ck_assert_str_eq(after, sets[_i].after);
    ck_assert(node_differs_only_by(root, toml(after), (struct node_change){table, "A", "2"}));
}

START_TEST(a_key_is_removed)
{
    const struct node *root = toml(removals[_i].before), *table = node_get(root, "t");
    const char *after = node_remove(unit_arena, removals[_i].before, table, node_get(table, "A"));
    ck_assert_str_eq(after, removals[_i].after);
    ck_assert(node_differs_only_by(root, toml(after), (struct node_change){table, "A", NULL}));
}

START_TEST(a_yaml_key_is_removed)
{
    const struct node *table = node_get(yaml(yaml_removals[_i].before), "t");
    ck_assert_str_eq(node_remove(unit_arena, yaml_removals[_i].before, table, node_get(table, "A")),
                     yaml_removals[_i].after);
}

START_TEST(an_alias_is_replaced_and_its_anchor_kept)
{
    static const char text[] = "B: &v 1\nA: *v\n";
    ck_assert_str_eq(node_splice(unit_arena, text, node_get(yaml(text), "A"), "2"), "B: &v 1\nA: 2\n");
}

/* None is "[t] A = '1', B = ['x']" with just A set to 2. */
static const char *const wrong_edits[] = {
    "t = {A = '1', B = ['x']}",         "t = {A = '2'}",
    "t = {A = '2', B = ['y']}",         "t = {A = '2', B = ['x', 'x']}",
    "t = {A = '2', B = ['x'], C = ''}", "",
};

START_TEST(a_wrong_edit_is_noticed)
{
    const struct node *root = toml("[t]\nA = '1'\nB = ['x']\n");
    ck_assert(!node_differs_only_by(root, toml(wrong_edits[_i]), (struct node_change){node_get(root, "t"), "A", "2"}));
}

void unit_tests(TCase *tests)
{
    ADD_TABLE_TEST(tests, a_key_is_set, sets);
    ADD_TABLE_TEST(tests, a_key_is_removed, removals);
    ADD_TABLE_TEST(tests, a_yaml_key_is_removed, yaml_removals);
    tcase_add_test(tests, an_alias_is_replaced_and_its_anchor_kept);
    ADD_TABLE_TEST(tests, a_wrong_edit_is_noticed, wrong_edits);
}
