#include "gpucompat/ecosystem/julia/project_hash.h"
#include "gpucompat/ecosystem/julia/sha1.h"
#include "unit.h"
#include <string.h>

#define A "aaaaaaaa-0000-4000-8000-000000000000"
#define B "bbbbbbbb-0000-4000-8000-000000000000"
#define C "cccccccc-0000-4000-8000-000000000000"

static const char *hash_of_project(const char *text, uint32_t minor)
{
    const struct triple julia = {{1, minor, 0}};
    const draft_list drafts = drafts_with(unit_arena, (draft_list){0}, "Project.toml", NULL, text);
    struct julia_environment environment = {0};
    struct error err;
    ck_assert(
        project_load(unit_arena, drafts, "Project.toml", julia, &LIST_PUSH(unit_arena, environment.projects), &err));
    return project_hash(unit_arena, &environment, julia);
}

static const char *hash_of_text(const char *text)
{
    uint8_t hash[SHA1_SIZE];
    sha1("", 0, text, strlen(text), hash);
    return hex_text(unit_arena, hash, sizeof hash);
}

/* What Julia 1.12.5 prints for Pkg.Types.semver_spec(entry). */
static const struct {
    const char *entry, *printed;
} entries[] = {
    {"1.0", "1"},
    {"1.2", "1.2.0 - 1"},
    {"1.2, 2", "1.2.0 - 2"},
    {"0.2.3, 0.4", "[0.2.3 - 0.2, 0.4]"},
    {"0.7, 1", "[0.7, 1]"},
    {">=1.2", "1.2.0 - *"},
    {">=0", "*"},
    {"<2", "0.0.0 - 1"},
    {"<1", "0"},
    {"=1.2", "1.2.0"},
    {"1.2 - 1.4, 1.5 - 3", "1.2 - 3"},
    {"1 - 2, >=2", "1.0.0 - *"},
    {"2 - 1", "∅"},
};

START_TEST(compat_is_hashed_as_pkg_prints_it)
{
    const char *project = arena_printf(unit_arena, "[deps]\nA = '" A "'\n[compat]\nA = '%s'\n", entries[_i].entry);
    ck_assert_str_eq(hash_of_project(project, 12),
                     hash_of_text(arena_printf(unit_arena, "A=" A "\n\n\nA=%s\n", entries[_i].printed)));
}

START_TEST(each_julia_hashes_its_own_lines)
{
    static const char project[] = "name = 'C'\nuuid = '" C "'\n[deps]\nA = '" A "'\nB = '" B "'\n[weakdeps]\nB = '" B
                                  "'\n[compat]\nB = '1.2'\njulia = '1.6'\n";
    ck_assert_ptr_null(hash_of_project(project, 7));
    ck_assert_str_eq(hash_of_project(project, 8), hash_of_text("A=" A "\nB=" B "\nB=1.2.0-1\njulia=1.6.0-1\n"));
    ck_assert_str_eq(hash_of_project(project, 10), hash_of_text("A=" A "\nB=1.2.0-1\njulia=1.6.0-1\n"));
    ck_assert_str_eq(hash_of_project(project, 11), hash_of_text("A=" A "\nB=1.2.0 - 1\njulia=1.6.0 - 1\n"));
    ck_assert_str_eq(hash_of_project(project, 12),
                     hash_of_text("A=" A "\nC=" C "\n\nB=" B "\n\nA=*\nB=1.2.0 - 1\nC=*\n"));
}

START_TEST(sha1_joins_its_parts)
{
    uint8_t hash[SHA1_SIZE];
    sha1("a", 1, "bc", 2, hash);
    ck_assert_str_eq(hex_text(unit_arena, hash, sizeof hash), "a9993e364706816aba3e25717850c26c9cd0d89d");
}

void unit_tests(TCase *tests)
{
    ADD_TABLE_TEST(tests, compat_is_hashed_as_pkg_prints_it, entries);
    tcase_add_test(tests, each_julia_hashes_its_own_lines);
    tcase_add_test(tests, sha1_joins_its_parts);
}
