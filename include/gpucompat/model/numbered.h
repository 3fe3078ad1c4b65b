/* numbered.h - the version scheme of version.h: three numbers and a suffix, and bounds that are ranges of numbers. */
#ifndef GPUCOMPAT_MODEL_NUMBERED_H
#define GPUCOMPAT_MODEL_NUMBERED_H
#include "gpucompat/model/package.h"
#include "gpucompat/model/version.h"

/* Its keys are an array of `struct triple`, and its parsed bounds an array of `struct range`. */
extern const struct version_scheme numbered_scheme;

/* A bound of this scheme. It points into `ranges`. */
struct bound numbered_bound(const char *text, range_list ranges);
range_list numbered_ranges(struct arena *arena, struct bound bound);

/* Is it spelt as just the numbers of a version, such as 12.3? */
bool bound_is_one_version(struct bound bound);
/* Ranges do not tell a prerelease from its release, so these two read how the bound was spelt: whether it names a
 * prerelease at all, and the release that it is nothing but (NO_ID if there is none). */
bool bound_names_prerelease(struct bound bound);
uint32_t bound_exact_prerelease(const struct package *package, struct bound bound);

/* Adds to `set` the ranks of those of `count` sorted numbers that lie within `range`. */
void numbers_select(const struct triple *numbers, uint32_t count, struct range range, set_word *set);

/* The catalog writes ranges of numbers for every package. In another scheme they apply to the leading numbers. */
struct triple package_number(const struct package *package, uint32_t release);
/* A new set of the package's releases within `ranges`. */
set_word *package_select(struct arena *arena, const struct package *package, range_list ranges);
#endif
