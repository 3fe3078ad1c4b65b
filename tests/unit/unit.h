/* unit.h - what the Check programs share. Each defines unit_tests(); main.c runs them. */
#ifndef GPUCOMPAT_TESTS_UNIT_H
#define GPUCOMPAT_TESTS_UNIT_H
#include "gpucompat/base/arena.h"
#include <check.h>

/* Empty at the start of each test. */
extern struct arena *const unit_arena;

void unit_tests(TCase *tests);

/* Runs `test` once for each row of `table`, with the row's number in `_i`. */
#define ADD_TABLE_TEST(tests, test, table) tcase_add_loop_test(tests, test, 0, (int)COUNT_OF(table))
#endif
