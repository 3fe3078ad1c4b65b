/* The form of data/removals.yaml, that each of its facts can be found, and users' files of the same form. */
#include "../../src/evidence/source/facts.h"
#include "gpucompat/base/embedded.h"
#include "scan_fixture.h"

START_TEST(built_in_facts_are_dated_and_sourced)
{
    struct error err;
    const struct embedded_file *file = embedded_find("data/removals.yaml");
    const struct node *root = yaml_parse(unit_arena, file->path, file->data, file->size, &err);
    const char *const keys[] = {"schema", "date", "scanned-through", "macros", "removals", NULL};
    ck_assert_msg(root && node_expect_keys(root, keys, &err), "%s", err.message);
    const char *date = node_string(root, "date");
    ck_assert(date && strlen(date) == 10 && strspn(date, "0123456789-") == 10 && date[4] == '-' && date[7] == '-');
    ck_assert_uint_eq(node_get(root, "scanned-through")->count, BACKEND_COUNT);
    NODE_EACH(entry, node_get(root, "removals")) {
        const char *id = node_string(entry, "id");
        ck_assert_msg(!id[strspn(id, "abcdefghijklmnopqrstuvwxyz0123456789-")], "%s", id);
        ck_assert_msg(strlen(node_string(entry, "source")) > 20, "%s", id);
    }
}
END_TEST

/* Code that uses the name on its second line. */
static const char *use_of(const struct vocabulary *vocabulary, const struct api_fact *fact, const char *name)
{
    struct text code = {.arena = unit_arena};
    const char *context = fact->context.count ? vocabulary->words.items[fact->context.items[0]].text : ".cu";
    text_printf(&code, *context == '.' ? "// %s\n" : "#include <%s>\n", context);
    if (fact->kind == API_HEADER)
        text_printf(&code, "#include <%s>\n", name);
    else if (fact->kind == API_MACRO)
        text_printf(&code, "#ifdef %s\n#endif\n", name);
    else if (fact->kind == API_FIELD)
        text_printf(&code, "%s v; f(v.%s);\n", vocabulary->words.items[fact->owners.items[0]].text, name);
    else if (fact->kind == API_TEMPLATE)
        text_printf(&code, "%s<int> v;\n", name);
    else if (fact->namespaces.count)
        text_printf(&code, "f(%s::%s);\n", fact->namespaces.items[0], name);
    else
        text_printf(&code, "%s(%.*s0);\n", name, fact->arguments ? 2 * (int)fact->arguments - 2 : 0,
                    "0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,");
    return text_string(&code);
}

static void expect_at(const struct api_fact *fact, const char *code, struct triple release, const char *expected)
{
    const char *version = arena_printf(unit_arena, "%u.%u.%u", release.part[0], release.part[1], release.part[2]);
    const char *found = scan_project((struct scan_target){backend_names[fact->toolkit].toolkit, version}, code);
    ck_assert_msg(strcmp(found, expected) == 0, "%s at %s: \"%s\" in:\n%s", fact->id, version, found, code);
}

START_TEST(every_name_is_reported_from_its_release_on)
{
    struct error err;
    const struct api_facts *facts = api_facts_load(unit_arena, (string_list){0}, &err);
    ck_assert_msg(facts, "%s", error_text(unit_arena, &err));
    uint32_t names = 0;
    LIST_EACH(const struct word, word, facts->vocabulary.words) {
        LIST_EACH(const struct api_fact *const, each, word->facts) {
            const struct api_fact *fact = *each;
            const char *code = use_of(&facts->vocabulary, fact, word->text);
            const char *reported = fact->kind == API_MACRO || fact->doubtful ? "N2" : "E2";
            if (fact->removed.text) {
                expect_at(fact, code, fact->removed.number, reported);
                expect_at(fact, code, triple_before(fact->removed.number), "");
            }
            if (fact->since.text) {
                expect_at(fact, code, triple_before(fact->since.number), reported);
                expect_at(fact, code, fact->since.number, "");
            }
            names++;
        }
    }
    ck_assert_uint_gt(names, 400);
}
END_TEST

#define FACTS "@own.yaml\n"
#define ENTRY(keys) FACTS "removals:\n- {id: own, toolkit: rocm, source: here, " keys "}\n"
#define GONE "removed: '6.0', "

static const struct {
    const char *files, *expected;
} user_files[] = {
    {"old_b(1);\n" ENTRY(GONE "names: ['old_{a,b}']") "defects: [another part of the catalog]\n", "E1"},
    {"old_b(1);\n" ENTRY(GONE "names: [old_b], doubtful: true"), "N1"},
    {"#if SITE_LEVEL < 60\nf(rocsparse_spmm_ex);\n#endif\n" FACTS
     "macros:\n- {toolkit: rocm, names: [SITE_LEVEL], value: MAJOR * 10, source: here}\n",
     ""},
    {ENTRY(GONE "name: [old_b]"), "own.yaml:2: unknown key"},
    {ENTRY(GONE "names: []"), "own.yaml:2: this entry needs `names`"},
    {ENTRY("names: [old_b]"), "own.yaml:2: this entry needs `since`, `removed` or both"},
    {ENTRY(GONE "since: '6.1', names: [old_b]"), "own.yaml:2: `since` must be before `removed`"},
    {ENTRY("removed: six, names: [old_b]"), "own.yaml:2: removed must be a version"},
    {ENTRY(GONE "names: ['old_{a']"), "own.yaml:2: write a name"},
    {ENTRY(GONE "names: ['a{a,b,c}{a,b,c}{a,b,c}{a,b,c}{a,b,c}{a,b,c}']"), "own.yaml:2: write a name"},
    {ENTRY(GONE "names: [old.h]"), "own.yaml:2: old.h is not an identifier"},
    {ENTRY(GONE "names: [old_b], kind: class"), "own.yaml:2: kind must be"},
    {ENTRY(GONE "names: [old_b], kind: field"), "own.yaml:2: `kind: field` and `of`"},
    {ENTRY(GONE "names: [old_b], kind: call, arguments: many"), "own.yaml:2: arguments must be a number"},
    {FACTS "removals:\n- {id: own, toolkit: rocm, names: [old_b], removed: '6'}\n",
     "own.yaml:2: this entry needs `source`"},
    {FACTS "scanned-through:\n  hip: '9.0'\n", "own.yaml:2: hip is not a toolkit"},
    {FACTS "macros:\n- {toolkit: rocm, names: [LEVEL], value: MAYOR, source: here}\n", "own.yaml:2: value must be"},
};

START_TEST(reads_or_refuses_a_users_file)
{
    const char *found = scan_project((struct scan_target){"rocm", "6.0"}, user_files[_i].files);
    const char *expected = user_files[_i].expected;
    ck_assert_msg(strchr(expected, ':') ? text_starts_with(found, expected) : strcmp(found, expected) == 0,
                  "found \"%s\", not \"%s\"", found, expected);
}
END_TEST

START_TEST(a_users_file_moves_the_end_of_the_list)
{
    const struct scan_target future = {"rocm", "99.1.5"};
    ck_assert_str_eq(scan_project(future, ""), "N0");
    ck_assert_str_eq(scan_project(future, FACTS "scanned-through: {rocm: '99.1'}\n"), "");
}
END_TEST

void unit_tests(TCase *tests)
{
    tcase_add_test(tests, built_in_facts_are_dated_and_sourced);
    tcase_add_test(tests, every_name_is_reported_from_its_release_on);
    ADD_TABLE_TEST(tests, reads_or_refuses_a_users_file, user_files);
    tcase_add_test(tests, a_users_file_moves_the_end_of_the_list);
}
