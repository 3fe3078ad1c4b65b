/* wish.h - a package that is asked for by name: with --add, or in gpucompat.yaml. */
#ifndef GPUCOMPAT_MODEL_WISH_H
#define GPUCOMPAT_MODEL_WISH_H
#include "gpucompat/model/problem.h"

struct wish {
    const char *name;
    struct uuid uuid;  /* nil unless given */
    const char *bound; /* "" for any version */
    range_list ranges;
    struct place place;
};

typedef LIST(struct wish) wish_list;

/* Reads NAME[=UUID][@SPEC]. `label` is what was typed, and becomes the wish's place. */
bool wish_parse(struct arena *arena, const char *text, const char *label, struct wish *out, struct error *err);
#endif
