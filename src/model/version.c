#include "gpucompat/model/version.h"
#include <ctype.h>
#include <string.h>

const struct range range_all = {.high = {{UINT32_MAX, UINT32_MAX, UINT32_MAX}}};

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* Steps over digits. False if there are none, or their number is too large. */
static bool read_number(const char **at, uint32_t *out)
{
    if (!is_digit(**at))
        return false;

    uint64_t number = 0;
    for (; is_digit(**at); (*at)++) {
        number = number * 10 + (uint64_t)(**at - '0');
        if (number > UINT32_MAX)
            return false;
    }
    *out = (uint32_t)number;
    return true;
}

uint32_t triple_read(const char **text, struct triple *out)
{
    const char *at = *text;
    uint32_t given = 0;
    *out = (struct triple){0};

    for (;;) {
        if (!read_number(&at, &out->part[given]))
            return 0;
        given++;
        if (given == 3 || at[0] != '.' || !is_digit(at[1]))
            break;
        at++;
    }

    *text = at;
    return given;
}

struct triple triple_last(struct triple prefix, uint32_t given)
{
    for (uint32_t i = given; i < 3; i++)
        prefix.part[i] = UINT32_MAX;
    return prefix;
}

struct triple triple_before(struct triple number)
{
    for (int i = 2; i >= 0; i--) {
        if (number.part[i] > 0) {
            number.part[i]--;
            break;
        }
        number.part[i] = UINT32_MAX;
    }
    return number;
}

const char *triple_text(struct arena *arena, struct triple number)
{
    return arena_printf(arena, "%u.%u.%u", number.part[0], number.part[1], number.part[2]);
}

bool triple_same_series(struct triple a, struct triple b)
{
    for (int i = 0; i < 3; i++)
        if (a.part[i] || b.part[i])
            return a.part[i] == b.part[i];
    return true;
}

/* Steps over dot-separated fields; NULL if one is empty. */
static const char *skip_fields(const char *at)
{
    for (;; at++) {
        const char *start = at;
        while (isalnum((unsigned char)*at) || *at == '-')
            at++;
        if (at == start)
            return NULL;
        if (*at != '.')
            return at;
    }
}

bool version_parse(const char *text, struct version *out)
{
    if (*text == 'v')
        text++;
    out->given = triple_read(&text, &out->number);
    out->suffix = text;
    if (!out->given)
        return false;

    /* A bare "-" and "+" stand for the lowest prerelease and the highest build. */
    if (strcmp(text, "-") == 0 || strcmp(text, "+") == 0)
        return true;

    if (*text == '-' || (*text == '.' && is_digit(text[1])))
        text = skip_fields(text + 1);
    if (text && *text == '+')
        text = skip_fields(text + 1);
    return text && !*text;
}

/* Orders by one property: what has it is the greater. */
static int compare_flags(bool a, bool b)
{
    if (a == b)
        return 0;
    return a ? 1 : -1;
}

static int compare_lengths(size_t a, size_t b)
{
    if (a == b)
        return 0;
    return a > b ? 1 : -1;
}

/* Compares digits as numbers of any size: without leading zeros, the longer is the greater. */
static int compare_numbers(const char *a, size_t a_length, const char *b, size_t b_length)
{
    for (; a_length > 1 && *a == '0'; a++)
        a_length--;
    for (; b_length > 1 && *b == '0'; b++)
        b_length--;

    if (a_length != b_length)
        return compare_lengths(a_length, b_length);
    return memcmp(a, b, a_length);
}

/* Numbers compare as numbers and sort below words, which compare bytewise. */
static int compare_field(const char *a, size_t a_length, const char *b, size_t b_length)
{
    const bool a_number = strspn(a, "0123456789") >= a_length, b_number = strspn(b, "0123456789") >= b_length;
    if (a_number != b_number)
        return a_number ? -1 : 1;
    if (a_number)
        return compare_numbers(a, a_length, b, b_length);

    const int by_bytes = memcmp(a, b, a_length < b_length ? a_length : b_length);
    return by_bytes ? by_bytes : compare_lengths(a_length, b_length);
}

/* Both start at the sign before their first field. If all else is equal, the one with more fields is the greater. */
static int compare_fields(const char *a, const char *b)
{
    do {
        a++;
        b++;
        const size_t a_length = strcspn(a, ".+"), b_length = strcspn(b, ".+");
        const int order = compare_field(a, a_length, b, b_length);
        if (order != 0)
            return order;

        a += a_length;
        b += b_length;
    } while (*a == '.' && *b == '.');
    return compare_flags(*a == '.', *b == '.');
}

static const char *build_of(const char *suffix)
{
    return *suffix == '.' ? suffix : strchr(suffix, '+');
}

/* A release is greater than its prereleases. */
static int compare_prereleases(const char *a_suffix, const char *b_suffix)
{
    const bool a_is_release = *a_suffix != '-', b_is_release = *b_suffix != '-';
    if (a_is_release || b_is_release)
        return compare_flags(a_is_release, b_is_release);
    return compare_fields(a_suffix, b_suffix);
}

/* No build is the least, and a bare "+" the greatest. */
static int compare_builds(const char *a_suffix, const char *b_suffix)
{
    const char *a = build_of(a_suffix), *b = build_of(b_suffix);
    if (!a || !b)
        return compare_flags(a != NULL, b != NULL);

    const bool a_is_bare = !a[1], b_is_bare = !b[1];
    if (a_is_bare || b_is_bare)
        return compare_flags(a_is_bare, b_is_bare);
    return compare_fields(a, b);
}

int version_compare(const struct version *a, const struct version *b)
{
    int order = triple_compare(a->number, b->number);
    if (order == 0)
        order = compare_prereleases(a->suffix, b->suffix);
    if (order == 0)
        order = compare_builds(a->suffix, b->suffix);
    return order;
}

bool ranges_admit(range_list ranges, struct triple number)
{
    LIST_EACH(const struct range, range, ranges)
        if (triple_compare(range->low, number) <= 0 && triple_compare(number, range->high) <= 0)
            return true;
    return false;
}

bool version_is_older(const char *a, const char *b)
{
    struct version left, right;
    return version_parse(a, &left) && version_parse(b, &right) && version_compare(&left, &right) < 0;
}

bool version_is_prerelease(const char *text)
{
    for (const char *at = text; *at && *at != '+'; at++)
        if (isdigit((unsigned char)at[0]) && at[1] == '-' && isalpha((unsigned char)at[2]))
            return true;
    return false;
}
