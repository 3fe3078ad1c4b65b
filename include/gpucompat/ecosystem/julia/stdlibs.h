/* stdlibs.h - the releases of Julia, and the standard libraries of each. */
#ifndef GPUCOMPAT_ECOSYSTEM_JULIA_STDLIBS_H
#define GPUCOMPAT_ECOSYSTEM_JULIA_STDLIBS_H
#include "gpucompat/ecosystem/julia/uuid.h"
#include "gpucompat/model/version.h"

struct stdlib {
    const char *name;
    struct uuid uuid;
    const char *version; /* NULL if it has none of its own */
    const char *deps;    /* names, separated by spaces */
};

typedef LIST(struct stdlib) stdlib_list;

/* The last known release of each minor version, oldest first. The very last may be a development build. */
string_list julia_latest_releases(struct arena *arena);
/* From the built-in table, as of the last release in it that is not after `julia`. `release` is set to that one. */
stdlib_list stdlibs_built_in(struct arena *arena, struct triple julia, const char **release);
/* From an install. Empty if it has no such folder. */
bool stdlibs_installed(struct arena *arena, const char *prefix, struct triple julia, stdlib_list *out,
                       struct error *err);
/* The UUID of a library that any release has. */
bool stdlibs_find(const char *name, struct uuid *out);

static inline bool julia_at_least(struct triple julia, uint32_t minor, uint32_t patch)
{
    return triple_compare(julia, (struct triple){{1, minor, patch}}) >= 0;
}
#endif
