/* range.h - Julia's versions and both of Pkg's range grammars. */
#ifndef CORPUS_RANGE_H
#define CORPUS_RANGE_H
#include "gpucompat/base/text.h"

#define VERSION_PARTS 3

struct version {
    uint32_t part[VERSION_PARTS];
    const char *prerelease, *build; /* "" if there is none */
    const char *text;
};

/* Both ends are included. */
struct interval {
    uint32_t low[VERSION_PARTS], high[VERSION_PARTS];
};

/* A union of intervals. */
typedef LIST(struct interval) range;

bool version_read(struct arena *arena, const char *text, struct version *out);
/* Pkg's full order, prerelease and build included. */
int version_order(const struct version *left, const struct version *right);
bool version_same_numbers(const struct version *left, const struct version *right);
/* Whether `name` stands for `version`. Without a build it stands for every build. */
bool version_names(const struct version *name, const struct version *version);

range range_everything(struct arena *arena);
/* Each adds to `out` what the text admits, or returns false if it is not of that grammar. */
bool range_add_registry(struct arena *arena, const char *text, range *out);
bool range_add_compat(struct arena *arena, const char *text, range *out);
/* Bounds ignore prerelease and build. */
bool range_admits(range bound, const struct version *version);
bool range_same(range left, range right);
#endif
