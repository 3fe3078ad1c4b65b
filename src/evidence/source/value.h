/* value.h - three-valued logic and interval arithmetic, for conditions of which only a part is known. */
#ifndef GPUCOMPAT_SCAN_VALUE_H
#define GPUCOMPAT_SCAN_VALUE_H
#include "text.h"

enum chance {
    CHANCE_NONE,     /* in no build for the target */
    CHANCE_DOUBTFUL, /* it depends on something unknown that may well follow the toolkit's version */
    CHANCE_REAL,     /* in every build, or with some choice of build options */
};

struct truth {
    enum chance holds, fails;
    bool versioned;     /* it depends on the toolkit's version */
    struct slice cause; /* an unknown macro that it depends on; may be empty */
};

/* A number somewhere from `low` to `high`. */
struct interval {
    int64_t low, high;
    struct truth truth; /* that it is not zero */
};

enum operation {
    OPERATION_OR,
    OPERATION_AND,
    OPERATION_EQUAL,
    OPERATION_UNEQUAL,
    OPERATION_LESS,
    OPERATION_AT_MOST,
    OPERATION_GREATER,
    OPERATION_AT_LEAST,
    OPERATION_ADD,
    OPERATION_SUBTRACT,
    OPERATION_MULTIPLY,
    OPERATION_DIVIDE,
    OPERATION_REMAINDER,
    OPERATION_SHIFT_LEFT,
    OPERATION_SHIFT_RIGHT,
    OPERATION_BIT_OR,
    OPERATION_BIT_XOR,
    OPERATION_BIT_AND,
};

static inline enum chance chance_min(enum chance a, enum chance b)
{
    return a < b ? a : b;
}

static inline enum chance chance_max(enum chance a, enum chance b)
{
    return a > b ? a : b;
}

struct truth truth_known(bool holds, bool versioned);
struct truth truth_doubtful(struct slice cause);
/* Of a macro that nothing defines: a build option, or doubtful if its name suggests a test of the toolkit. */
struct truth truth_of_unknown(struct slice name);
bool truth_is_decided(struct truth truth);
/* The same, with nothing in it more than doubtful. */
struct truth truth_weakened(struct truth truth);
struct truth truth_not(struct truth truth);
struct truth truth_and(struct truth a, struct truth b);
struct truth truth_or(struct truth a, struct truth b);

struct interval interval_between(int64_t low, int64_t high, bool versioned);
/* 0 or 1. */
struct interval interval_of_truth(struct truth truth);
/* Any number at all. */
struct interval interval_unknown(struct truth truth);
struct interval interval_apply(enum operation operation, struct interval a, struct interval b);
/* test ? a : b */
struct interval interval_choose(struct truth test, struct interval a, struct interval b);
#endif
