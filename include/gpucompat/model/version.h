/* version.h - version numbers, their order, and ranges of them. */
#ifndef GPUCOMPAT_MODEL_VERSION_H
#define GPUCOMPAT_MODEL_VERSION_H
#include "gpucompat/base/arena.h"
#include "gpucompat/base/error.h"

/* Major, minor and patch: all that a bound looks at. */
struct triple {
    uint32_t part[3];
};

struct version {
    struct triple number;
    uint32_t given;     /* how many of the three numbers were written */
    const char *suffix; /* "-rc1", "+2", ".22" or ""; points into the text */
};

static inline int triple_compare(struct triple a, struct triple b)
{
    for (int i = 0; i < 3; i++)
        if (a.part[i] != b.part[i])
            return a.part[i] < b.part[i] ? -1 : 1;
    return 0;
}

/* Reads one to three numbers at `*text` and steps over them. Returns how many, or 0 if one is missing or too large. */
uint32_t triple_read(const char **text, struct triple *out);
/* The last version that starts with the first `given` numbers. */
struct triple triple_last(struct triple prefix, uint32_t given);
/* The last version before `number`, which must not be 0.0.0. */
struct triple triple_before(struct triple number);
/* All three numbers, as in "1.2.0". */
const char *triple_text(struct arena *arena, struct triple number);

/* Do they differ only in what semantic versioning calls compatible: after the first number that is not zero? */
bool triple_same_series(struct triple a, struct triple b);

/* Reads "1.2", "v1.2.3-rc1+4", or a vendor's "24.35.30872.22", whose further numbers count as a build. */
bool version_parse(const char *text, struct version *out);
/* Semantic-version order, except that builds count: none sorts lowest. */
int version_compare(const struct version *a, const struct version *b);
/* False also if either is no version. */
bool version_is_older(const char *a, const char *b);
/* Does a version, or a bound, name a prerelease such as 2.0.0-rc1? */
bool version_is_prerelease(const char *text);

/* Both ends are included. */
struct range {
    struct triple low, high;
};

/* A union of ranges, in any order. Empty admits nothing. */
typedef LIST(struct range) range_list;

extern const struct range range_all;

bool ranges_admit(range_list ranges, struct triple number);

/* Reads gpucompat's own range grammar: "4.1" is a prefix, "," is and, "|" is or; >=, >, <=, <, =, != and *, and
 * "1.2 - 1.4". On bad input `err` has the cause but no place. */
bool spec_parse(struct arena *arena, const char *text, range_list *out, struct error *err);
#endif
