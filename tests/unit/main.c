#include "gpucompat/base/file.h"
#include "unit.h"
#include <stdio.h>

static struct arena arena;
struct arena *const unit_arena = &arena;

static void free_arena(void)
{
    arena_free(&arena);
}

int main(int argc, char **argv)
{
    (void)argc;
    Suite *suite = suite_create(path_name(argv[0]));
    TCase *tests = tcase_create("all");
    tcase_add_checked_fixture(tests, NULL, free_arena);
    tcase_set_timeout(tests, 600);
    unit_tests(tests);
    suite_add_tcase(suite, tests);

    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    const int failed = srunner_ntests_failed(runner), run = srunner_ntests_run(runner);
    srunner_free(runner);
    printf("%d passed, %d failed, 0 skipped\n", run - failed, failed);
    return failed != 0;
}
