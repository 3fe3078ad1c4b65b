/* range.h - Pkg's two range grammars. On bad input `err` has the cause but no place. */
#ifndef GPUCOMPAT_ECOSYSTEM_JULIA_RANGE_H
#define GPUCOMPAT_ECOSYSTEM_JULIA_RANGE_H
#include "gpucompat/model/version.h"

/* A [compat] entry, such as "0.9, 1.2". */
bool compat_parse(struct arena *arena, const char *text, range_list *out, struct error *err);
/* The shortest [compat] item that admits `number` and what is compatible after it: "1.2" for 1.2.3, "0.4" for 0.4.1. */
const char *compat_item(struct arena *arena, struct triple number);
/* A [compat] entry that admits exactly `ranges`; NULL if they admit everything. */
const char *compat_text(struct arena *arena, range_list ranges);

/* One range of a registry, such as "1.2-1.4", in the first `length` bytes of `text`. */
bool registry_range_parse(const char *text, size_t length, struct range *out);
/* Such ranges joined by commas, which a reader has already accepted. */
range_list registry_ranges(struct arena *arena, const char *text);
#endif
