/* What reaches a terminal. */
#include "gpucompat/report/page.h"
#include "unit.h"

static const struct {
    struct page_options options;
    const char *text, *shown;
} lines[] = {
    {{0}, "é → 日本", "é → 日本\n"},
    {{0}, "a\033[2J\r\n\177", "a\\x1b[2J\\x0d\\x0a\\x7f\n"},
    {{0}, "\xc2\x9b", "\\xc2\\x9b\n"},                                /* an escape in one character */
    {{0}, "\xe2\x80\xae", "\\xe2\\x80\\xae\n"},                       /* turns the line round */
    {{0}, "\xe9 \xc0\x80 \xe2\x80", "\\xe9 \\xc0\\x80 \\xe2\\x80\n"}, /* Latin-1, overlong, cut off */
    {{.ascii = true}, "└─a → b", "`-a -> b\n"},
    {{.color = true}, "a", "\033[1ma\033[0m\n"},
    {{.width = 24}, "éééééééééé éééééééééé éééé", "éééééééééé éééééééééé\néééé\n"},
    {{.width = 24}, "the versions are 1.2 - 1.4", "the versions are\n1.2 - 1.4\n"},
    {{.width = 24}, "a/path/that/is/longer/than/the/line b", "a/path/that/is/longer/than/the/line\nb\n"},
};

START_TEST(a_line_is_shown)
{
    struct page page = page_start(unit_arena, lines[_i].options);
    page_line(&page, STYLE_STRONG, "%s", lines[_i].text);
    ck_assert_str_eq(text_string(&page.out), lines[_i].shown);
}

void unit_tests(TCase *tests)
{
    ADD_TABLE_TEST(tests, a_line_is_shown, lines);
}
