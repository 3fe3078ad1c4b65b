/* julia.h - the Julia that is installed, found without starting it. */
#ifndef GPUCOMPAT_MACHINE_JULIA_H
#define GPUCOMPAT_MACHINE_JULIA_H
#include "gpucompat/base/error.h"

struct julia_install {
    const char *version;
    const char *prefix;    /* holds bin/ and share/; NULL if unknown */
    bool follows_manifest; /* juliaup is set to start the manifest's Julia instead */
};

/* What `julia` would start in the working directory. False if there is none. */
bool julia_install_find(struct arena *arena, char *const *environment, struct julia_install *out);
/* Its version alone, or NULL. */
const char *julia_installed_version(struct arena *arena, char *const *environment);
#endif
