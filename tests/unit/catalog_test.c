/* The form of the built-in catalog, and its patterns and targets. */
#include "gpucompat/base/embedded.h"
#include "gpucompat/catalog/binding.h"
#include "gpucompat/ecosystem/native/native.h"
#include "unit.h"
#include <stdio.h>
#include <string.h>

static bool all(const void *context, const char *name)
{
    (void)context;
    (void)name;
    return true;
}

static struct catalog built_in(void)
{
    struct catalog catalog = {0};
    struct error err;
    ck_assert_msg(catalog_load_built_in(unit_arena, &catalog, catalog_files_create(unit_arena), all, NULL, &err), "%s",
                  err.message);
    ck_assert_uint_gt(catalog.rules.count, 0);
    return catalog;
}

static const struct node *parse(const struct embedded_file *file)
{
    struct error err;
    const struct node *root = yaml_parse(unit_arena, file->path, file->data, file->size, &err);
    ck_assert_ptr_nonnull(root);
    return root;
}

static const struct node *native_packages(void)
{
    return node_get(parse(embedded_find(NATIVE_REGISTRY)), "packages");
}

/* The Julia packages that the rules name and that have no entry. */
static bool is_real(const struct catalog *catalog, const char *name)
{
    return catalog_is_subject(catalog, name) || native_ecosystem.knows_name(unit_arena, name) ||
           strcmp(name, "Strided") == 0 || strcmp(name, "MPI") == 0;
}

static bool is_named_in(const struct node *names, const char *name)
{
    NODE_EACH(item, names)
        if (strcmp(item->key ? item->key : item->text, name) == 0)
            return true;
    return false;
}

static bool is_date(const char *text)
{
    static const char form[] = "0000-00-00";
    for (size_t i = 0; text && i < sizeof form; i++)
        if (form[i] == '0' ? text[i] < '0' || text[i] > '9' : text[i] != form[i])
            return false;
    return text != NULL;
}

START_TEST(files_are_dated_and_say_what_they_are_for)
{
    const struct catalog catalog = built_in();
    static const char *const situations[] = {"machine", "native", "cuda-jl-local"};
    for (const struct embedded_file *file = embedded_files; file->path; file++) {
        if (!text_starts_with(file->path, "data/catalog/"))
            continue;
        const struct node *root = parse(file), *names = node_get(root, "for");
        ck_assert_msg(is_date(node_string(root, "date")), "%s has no date", file->path);
        ck_assert_msg(names && names == node_first(root), "%s does not start with `for`", file->path);
        NODE_EACH(name, names) {
            bool known = is_real(&catalog, name->text) || is_named_in(node_get(root, "wrappers"), name->text) ||
                         is_named_in(node_get(catalog.uncovered, "packages"), name->text) ||
                         is_named_in(node_get(catalog.uncovered, "runtimes"), name->text);
            for (size_t i = 0; i < COUNT_OF(situations); i++)
                known = known || strcmp(name->text, situations[i]) == 0;
            ck_assert_msg(known, "%s is for %s, which is unknown", file->path, name->text);
        }
    }
}
END_TEST

/* A run does not check the words and architectures in the patterns of built-in files. */
START_TEST(files_pass_the_checks_on_a_users_catalog)
{
    struct catalog catalog = {0};
    for (const struct embedded_file *file = embedded_files; file->path; file++) {
        if (!text_starts_with(file->path, "data/catalog/"))
            continue;

        FILE *copy = tmpfile();
        ck_assert_ptr_nonnull(copy);
        ck_assert(fwrite(file->data, 1, file->size, copy) == file->size && fflush(copy) == 0);

        struct error err;
        const char *path = arena_printf(unit_arena, "/proc/self/fd/%d", fileno(copy));
        ck_assert_msg(catalog_load_file(unit_arena, &catalog, path, &err), "%s: %s", file->path, err.message);
        ck_assert_int_eq(fclose(copy), 0);
    }
    ck_assert_uint_eq(catalog.rules.count, built_in().rules.count);
}
END_TEST

START_TEST(rules_are_sourced_and_name_real_things)
{
    const struct catalog catalog = built_in();
    LIST_EACH(const struct catalog_rule, rule, catalog.rules) {
        const struct reason *reason = &rule->reason;
        const bool is_measured = strstr(reason->source, "compiled with") != NULL;
        ck_assert_msg(is_measured || strchr(reason->source, '/'), "%s: the source is no address or repository",
                      reason->id);
        ck_assert_msg(!(rule->is_bound || rule->is_default) || rule->confirmed, "%s: a bound needs a second source",
                      reason->id);
        ck_assert_msg(text_ends_with(reason->why, "."), "%s: why is no sentence", reason->id);
        ck_assert_msg(is_real(&catalog, rule->package), "%s: %s", reason->id, rule->package);
        ck_assert_msg(!rule->need.subject || is_real(&catalog, rule->need.subject), "%s: its need", reason->id);
        LIST_EACH(const struct condition, condition, rule->conditions)
            ck_assert_msg(is_real(&catalog, condition->subject), "%s: %s", reason->id, condition->subject);
    }
}
END_TEST

static bool overlap(range_list some, range_list others)
{
    LIST_EACH(const struct range, a, some)
        LIST_EACH(const struct range, b, others)
            if (triple_compare(a->low, b->high) <= 0 && triple_compare(b->low, a->high) <= 0)
                return true;
    return false;
}

START_TEST(rows_do_not_overlap)
{
    const struct catalog catalog = built_in();
    LIST_EACH(const struct catalog_rule, rule, catalog.rules)
        LIST_EACH(const struct need_row, row, rule->need.rows)
            for (const struct need_row *earlier = rule->need.rows.items; earlier < row; earlier++)
                ck_assert_msg(!overlap(earlier->versions, row->versions), "%s: %s overlaps %s", rule->reason.id,
                              earlier->versions_text, row->versions_text);
}
END_TEST

START_TEST(native_packages_are_sourced_and_entries_are_packages)
{
    const struct catalog catalog = built_in();
    const struct node *packages = native_packages();
    NODE_EACH(package, packages) {
        const char *source = node_string(package, "source");
        ck_assert_msg(source && strchr(source, '/'), "%s has no source", package->key);
        ck_assert(native_ecosystem.knows_name(unit_arena, package->key));
    }
    LIST_EACH(const struct catalog_entry, entry, catalog.entries)
        ck_assert_msg(node_get(packages, entry->name) || !(entry->is_component || entry->options.count),
                      "%s is not in the native registry", entry->name);
}
END_TEST

static bool has_option(const struct catalog *catalog, const char *text)
{
    LIST_EACH(const struct catalog_entry, entry, catalog->entries)
        LIST_EACH(const struct package_option, option, entry->options)
            if (strcmp(text, arena_printf(unit_arena, "%s/%s", entry->name, option->name)) == 0)
                return true;
    return false;
}

START_TEST(options_that_are_named_exist)
{
    const struct catalog catalog = built_in();
    LIST_EACH(const struct catalog_entry, entry, catalog.entries)
        LIST_EACH(const struct package_option, option, entry->options)
            ck_assert_msg(!option->implies || has_option(&catalog, option->implies), "%s/%s", entry->name,
                          option->name);
    LIST_EACH(const struct catalog_rule, rule, catalog.rules)
        LIST_EACH(const struct condition, condition, rule->conditions)
            ck_assert_msg(strcmp(condition->subject, "option") != 0 ||
                              has_option(&catalog, condition->pattern.words.items[0]),
                          "%s", rule->reason.id);
}
END_TEST

START_TEST(drivers_and_tries_are_in_order)
{
    const struct catalog catalog = built_in();
    const struct node *branches = catalog.nvidia_drivers->children;
    for (uint32_t i = 1; i < catalog.nvidia_drivers->count; i++)
        ck_assert_msg(version_is_older(branches[i - 1].key, branches[i].key) &&
                          version_is_older(branches[i - 1].text, branches[i].text),
                      "%s", branches[i].key);
    LIST_EACH(const struct catalog_entry, entry, catalog.entries)
        for (uint32_t i = 1; i < entry->tries.count; i++)
            ck_assert_msg(version_is_older(entry->tries.items[i - 1], entry->tries.items[i]), "%s", entry->name);
}
END_TEST

START_TEST(models_have_known_architectures)
{
    const struct catalog catalog = built_in();
    const struct node *models = node_get(catalog.models, "arch");
    ck_assert_ptr_nonnull(models);
    NODE_EACH(model, models) {
        struct build_target target = {0};
        struct suggestion near = {.typo = model->key};
        ck_assert_msg(target_parse(unit_arena, model->key, &target) &&
                          target_is_known(unit_arena, &catalog, &target, &near),
                      "%s", model->key);
    }
}
END_TEST

static const struct {
    const char *pattern, *value;
    bool matches;
} patterns[] = {
    {"5 - 8 | 9.0", "8.9", true}, {"5 - 8 | 9.0", "9.1", false},  {"dg2 | pvc", "dg2-g10", true},
    {"gfx90", "gfx90a", false},   {"not gfx942", "gfx90a", true}, {"not a | gfx942", "gfx942", false},
    {"*", "unknown", true},
};

START_TEST(pattern_matching)
{
    struct pattern pattern;
    struct error err;
    ck_assert(pattern_parse(unit_arena, patterns[_i].pattern, &pattern, &err));
    ck_assert_int_eq(pattern_matches(&pattern, patterns[_i].value), patterns[_i].matches);
}
END_TEST

static const struct {
    const char *typed, *spelt;
} targets[] = {
    {"SM_90A", "sm_90a"},        {"8.6", "sm_86"}, {"compute_100f", "compute_100f"},
    {"gfx90a:xnack-", "gfx90a"}, {"PVC", "pvc"},   {"sm_", NULL},
    {"compute_", NULL},          {"", NULL},
};

START_TEST(target_spelling)
{
    struct build_target target = {0};
    const bool parsed = target_parse(unit_arena, targets[_i].typed, &target);
    ck_assert_pstr_eq(parsed ? target.stated.text : NULL, targets[_i].spelt);
}
END_TEST

void unit_tests(TCase *tests)
{
    tcase_add_test(tests, files_are_dated_and_say_what_they_are_for);
    tcase_add_test(tests, files_pass_the_checks_on_a_users_catalog);
    tcase_add_test(tests, rules_are_sourced_and_name_real_things);
    tcase_add_test(tests, rows_do_not_overlap);
    tcase_add_test(tests, native_packages_are_sourced_and_entries_are_packages);
    tcase_add_test(tests, options_that_are_named_exist);
    tcase_add_test(tests, drivers_and_tries_are_in_order);
    tcase_add_test(tests, models_have_known_architectures);
    ADD_TABLE_TEST(tests, pattern_matching, patterns);
    ADD_TABLE_TEST(tests, target_spelling, targets);
}
