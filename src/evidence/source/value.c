#include "value.h"
#include <strings.h>

/* Options are switches and small levels. An unknown number compared with a larger value is taken for a version. */
#define LARGEST_OPTION_VALUE 4

struct truth truth_known(bool holds, bool versioned)
{
    return (struct truth){
        .holds = holds ? CHANCE_REAL : CHANCE_NONE, .fails = holds ? CHANCE_NONE : CHANCE_REAL, .versioned = versioned};
}

struct truth truth_doubtful(struct slice cause)
{
    return (struct truth){.holds = CHANCE_DOUBTFUL, .fails = CHANCE_DOUBTFUL, .cause = cause};
}

static bool is_any_case(struct slice part, const char *const *words)
{
    while (*words && (strlen(*words) != part.length || strncasecmp(part.text, *words, part.length) != 0))
        words++;
    return *words != NULL;
}

/* True of USE_LEGACY_API, WITH_CUDA11, BLAS_V2, CUDA_11_OR_LATER and HAVE_CUSPARSE_SPSV, but not of HAVE_CUDA or
 * _MSC_VER. */
static bool suggests_version(struct slice name)
{
    static const char *const hints[] = {"VERSION", "VER", "MAJOR",  "MINOR",      "LEGACY", "OLD",
                                        "NEW",     "API", "COMPAT", "DEPRECATED", "V",      NULL};
    static const char *const toolkits[] = {"CUDA", "ROCM", "HIP", "ONEAPI", NULL};
    static const char *const probes[] = {"HAVE", "HAS", NULL};

    uint32_t since_probe = 0;
    bool after_toolkit = false;
    for (const char *at = name.text; at < slice_end(name);) {
        /* A part ends at an underscore, or where digits start or stop. */
        const char *end = at + 1;
        while (end < slice_end(name) && *end != '_' && is_digit(*end) == is_digit(*at))
            end++;
        const struct slice part = slice_between(at, end);

        if (!is_digit(*at) && (since_probe || is_any_case(part, probes)))
            since_probe++;
        if (is_any_case(part, hints) || (after_toolkit && is_digit(*at)) || since_probe > 2)
            return true;
        after_toolkit |= is_any_case(part, toolkits);

        at = end < slice_end(name) && *end == '_' ? end + 1 : end;
    }
    return false;
}

/* Names that start with _ are the compiler's or the system's. */
static bool is_reserved(struct slice name)
{
    return name.length && *name.text == '_';
}

struct truth truth_of_unknown(struct slice name)
{
    if (!is_reserved(name) && suggests_version(name))
        return truth_doubtful(name);
    return (struct truth){.holds = CHANCE_REAL, .fails = CHANCE_REAL, .cause = name};
}

bool truth_is_decided(struct truth truth)
{
    return truth.holds == CHANCE_NONE || truth.fails == CHANCE_NONE;
}

struct truth truth_weakened(struct truth truth)
{
    truth.holds = chance_min(truth.holds, CHANCE_DOUBTFUL);
    truth.fails = chance_min(truth.fails, CHANCE_DOUBTFUL);
    return truth;
}

struct truth truth_not(struct truth truth)
{
    return (struct truth){truth.fails, truth.holds, truth.versioned, truth.cause};
}

struct truth truth_and(struct truth a, struct truth b)
{
    if (a.holds == CHANCE_NONE || b.holds == CHANCE_NONE)
        return truth_known(false, (a.holds == CHANCE_NONE && a.versioned) || (b.holds == CHANCE_NONE && b.versioned));

    struct truth both = {.holds = chance_min(a.holds, b.holds),
                         .fails = chance_max(a.fails, b.fails),
                         .versioned = a.versioned || b.versioned,
                         .cause = a.holds < b.holds || !b.cause.length ? a.cause : b.cause};

    /* The #else of `defined(USE_CUDA) && CUDA_VERSION >= 12000` is meant for older toolkits, not for USE_CUDA off. */
    if ((a.versioned && a.fails != CHANCE_REAL) || (b.versioned && b.fails != CHANCE_REAL))
        both.fails = chance_min(both.fails, CHANCE_DOUBTFUL);
    return both;
}

struct truth truth_or(struct truth a, struct truth b)
{
    return truth_not(truth_and(truth_not(a), truth_not(b)));
}

struct interval interval_between(int64_t low, int64_t high, bool versioned)
{
    const bool decided = low == high || low > 0 || high < 0;
    struct truth truth = decided ? truth_known(low != 0, versioned) : truth_doubtful((struct slice){0});
    truth.versioned = versioned;
    return (struct interval){low, high, truth};
}

struct interval interval_of_truth(struct truth truth)
{
    const int64_t low = truth.fails == CHANCE_NONE ? 1 : 0;
    const int64_t high = truth.holds == CHANCE_NONE ? 0 : 1;
    return (struct interval){low, high, truth};
}

struct interval interval_unknown(struct truth truth)
{
    return (struct interval){INT64_MIN, INT64_MAX, truth};
}

static bool is_option(struct interval value)
{
    return value.truth.holds == CHANCE_REAL && value.truth.fails == CHANCE_REAL;
}

/* Is `option` still only a build option when it is combined with `value`, and not perhaps a version? */
static bool keeps_option(struct interval value, struct interval option)
{
    return is_option(value) || (value.low == value.high && !value.truth.versioned &&
                                (value.high <= LARGEST_OPTION_VALUE || is_reserved(option.truth.cause)));
}

/* What can be said of a result that the operands do not settle. */
static struct truth undecided(struct interval a, struct interval b)
{
    if (is_option(a) && keeps_option(b, a))
        return a.truth;
    if (is_option(b) && keeps_option(a, b))
        return b.truth;
    return truth_doubtful(a.truth.cause.length ? a.truth.cause : b.truth.cause);
}

static struct truth less(struct interval a, struct interval b)
{
    if (a.high < b.low || a.low >= b.high)
        return truth_known(a.high < b.low, a.truth.versioned || b.truth.versioned);
    return undecided(a, b);
}

static struct truth equal(struct interval a, struct interval b)
{
    const bool apart = a.high < b.low || a.low > b.high;
    if (apart || (a.low == a.high && b.low == b.high))
        return truth_known(!apart, a.truth.versioned || b.truth.versioned);
    return undecided(a, b);
}

/* False on overflow, and where C leaves the result undefined. */
static bool calculate(enum operation operation, int64_t a, int64_t b, int64_t *out)
{
    switch (operation) {
    case OPERATION_ADD:
        return !__builtin_add_overflow(a, b, out);
    case OPERATION_SUBTRACT:
        return !__builtin_sub_overflow(a, b, out);
    case OPERATION_MULTIPLY:
        return !__builtin_mul_overflow(a, b, out);
    case OPERATION_DIVIDE:
    case OPERATION_REMAINDER:
        if (b <= 0)
            return false;
        *out = operation == OPERATION_DIVIDE ? a / b : a % b;
        return true;
    case OPERATION_SHIFT_LEFT:
        if (b < 0 || b >= 63)
            return false;
        return !__builtin_mul_overflow(a, INT64_C(1) << b, out);
    case OPERATION_SHIFT_RIGHT:
        if (b < 0 || b >= 63 || a < 0)
            return false;
        *out = a >> b;
        return true;
    case OPERATION_BIT_OR:
        *out = a | b;
        return true;
    case OPERATION_BIT_XOR:
        *out = a ^ b;
        return true;
    default:
        *out = a & b;
        return true;
    }
}

/* Interval arithmetic: a monotonic operation takes its extremes at the four pairs of bounds. */
static struct interval arithmetic(enum operation operation, struct interval a, struct interval b)
{
    const bool monotonic = operation != OPERATION_REMAINDER && operation < OPERATION_BIT_OR;
    const bool exact = a.low == a.high && b.low == b.high;
    if ((!monotonic && !exact) || a.low == INT64_MIN || b.low == INT64_MIN)
        return interval_unknown(undecided(a, b));

    const int64_t corners[][2] = {{a.low, b.low}, {a.high, b.low}, {a.low, b.high}, {a.high, b.high}};
    int64_t low = INT64_MAX, high = INT64_MIN;
    for (size_t i = 0; i < sizeof corners / sizeof *corners; i++) {
        int64_t result;
        if (!calculate(operation, corners[i][0], corners[i][1], &result))
            return interval_unknown(undecided(a, b));
        low = result < low ? result : low;
        high = result > high ? result : high;
    }

    struct interval result = interval_between(low, high, a.truth.versioned || b.truth.versioned);
    if (!truth_is_decided(result.truth))
        result.truth = undecided(a, b);
    return result;
}

struct interval interval_apply(enum operation operation, struct interval a, struct interval b)
{
    switch (operation) {
    case OPERATION_OR:
        return interval_of_truth(truth_or(a.truth, b.truth));
    case OPERATION_AND:
        return interval_of_truth(truth_and(a.truth, b.truth));
    case OPERATION_EQUAL:
        return interval_of_truth(equal(a, b));
    case OPERATION_UNEQUAL:
        return interval_of_truth(truth_not(equal(a, b)));
    case OPERATION_LESS:
        return interval_of_truth(less(a, b));
    case OPERATION_AT_MOST:
        return interval_of_truth(truth_not(less(b, a)));
    case OPERATION_GREATER:
        return interval_of_truth(less(b, a));
    case OPERATION_AT_LEAST:
        return interval_of_truth(truth_not(less(a, b)));
    default:
        return arithmetic(operation, a, b);
    }
}

struct interval interval_choose(struct truth test, struct interval a, struct interval b)
{
    if (!truth_is_decided(test))
        return (struct interval){a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high,
                                 truth_or(truth_and(test, a.truth), truth_and(truth_not(test), b.truth))};

    struct interval chosen = test.holds == CHANCE_NONE ? b : a;
    chosen.truth.versioned |= test.versioned;
    return chosen;
}
