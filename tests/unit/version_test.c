#include "gpucompat/model/version.h"
#include "unit.h"

/* In rising order, as Julia sorts them. */
static const char *const rising[] = {
    "0.0.0",     "0.9.99",      "1.0.0-",     "1.0.0-1",   "1.0.0-DEV", "1.0.0-alpha", "1.0.0-alpha.1", "1.0.0-alpha.a",
    "1.0.0-rc1", "1.0.0-rc1+1", "1.0.0-rc10", "1.0.0-rc2", "1.0.0",     "1.0.0+0",     "1.0.0+2",       "1.0.0+2.1",
    "1.0.0+10",  "1.0.0+a",     "1.0.0+",     "1.2",       "1.10",      "4294967295",
};

static struct version parsed(const char *text)
{
    struct version version;
    ck_assert_msg(version_parse(text, &version), "%s is a version", text);
    return version;
}

static int order_of(const char *left, const char *right)
{
    const struct version a = parsed(left), b = parsed(right);
    const int order = version_compare(&a, &b);
    return (order > 0) - (order < 0);
}

START_TEST(versions_are_ordered)
{
    for (int other = 0; other < (int)COUNT_OF(rising); other++)
        ck_assert_msg(order_of(rising[_i], rising[other]) == (_i > other) - (_i < other), "%s against %s", rising[_i],
                      rising[other]);
}

START_TEST(spellings_are_equal)
{
    ck_assert_int_eq(order_of("1", "v1.0.0"), 0);
    ck_assert_int_eq(order_of("535.104.05", "535.104.5"), 0);
    ck_assert_int_eq(order_of("1.0.0+007", "1.0.0+7"), 0);
}

START_TEST(a_fourth_number_counts)
{
    ck_assert(version_is_older("24.35.30872.9", "24.35.30872.22"));
    ck_assert(!version_is_older("unknown", "1"));
}

static const char *const malformed[] = {"",   "v",   "1.",         ".1",      "1..2",      "1.x",
                                        "-1", "1,2", "1.2.3-a..b", "1.2.3+é", "4294967296"};

START_TEST(malformed_versions_are_refused)
{
    struct version version;
    ck_assert_msg(!version_parse(malformed[_i], &version), "%s", malformed[_i]);
}

void unit_tests(TCase *tests)
{
    ADD_TABLE_TEST(tests, versions_are_ordered, rising);
    tcase_add_test(tests, spellings_are_equal);
    tcase_add_test(tests, a_fourth_number_counts);
    ADD_TABLE_TEST(tests, malformed_versions_are_refused, malformed);
}
