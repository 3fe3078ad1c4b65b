/* scheme.h - what the core may ask about versions. To the core a release is only its rank and its text; how texts are
 * ordered, and how a bound is written, is the business of a version scheme. */
#ifndef GPUCOMPAT_MODEL_SCHEME_H
#define GPUCOMPAT_MODEL_SCHEME_H
#include "gpucompat/base/error.h"
#include "gpucompat/model/set.h"

struct package;

/* The versions that someone accepts of a package. */
struct bound {
    const char *text; /* as written, for people and for the scheme alone; "" if it is any version */
    /* What it means, in the scheme's own form, without pointers. The size is 0 where that was not kept, and then only
     * the set that was made from it tells. */
    const void *parsed;
    uint32_t parsed_size;
};

#define BOUND_ANY ((struct bound){.text = ""})

/* How far apart two releases are, the weightiest measure first. The solver adds these up to rank solutions. */
struct distance {
    int64_t part[3];
};

/* Releases are given by their rank within a package that has this scheme. */
struct version_scheme {
    /* Negative if `a` is the older, as strcmp(). 0 also if either is no version. */
    int (*compare)(const char *a, const char *b);
    /* What the scheme wants to find in a package's `keys`, for these sorted versions. May be NULL. */
    const void *(*make_keys)(struct arena *arena, string_list versions);

    /* Do they differ at most in their build? */
    bool (*same_version)(const struct package *package, uint32_t a, uint32_t b);
    /* Does the one promise to work where the other does? */
    bool (*same_series)(const struct package *package, uint32_t a, uint32_t b);
    /* Positive if `to` is the newer. */
    struct distance (*distance)(const struct package *package, uint32_t from, uint32_t to);

    /* Reads a bound as users type it after NAME@; "" is any version. On bad input `err` has the cause but no place. */
    bool (*parse_bound)(struct arena *arena, const char *text, struct bound *out, struct error *err);
    /* Adds the releases that a parsed bound admits to `set`. */
    void (*select)(const struct package *package, struct bound bound, set_word *set);
    /* The text of a bound that admits that release. */
    const char *(*bound_admitting)(struct arena *arena, const struct package *package, uint32_t release);

    /* These two tell where a bound lies that admits no release. They may be NULL. */
    uint32_t (*count_below)(const struct package *package, struct bound bound);
    bool (*admits_later)(const struct package *package, struct bound bound);
};
#endif
