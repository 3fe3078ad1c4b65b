/* library.h - libraries that are loaded on first use, because linking them would slow every start. */
#ifndef GPUCOMPAT_BASE_LIBRARY_H
#define GPUCOMPAT_BASE_LIBRARY_H
#include "gpucompat/base/error.h"

/* For a list of functions written as `#define FUNCTIONS(X) X(first) X(second)`:
 *     struct api { FUNCTIONS(LIBRARY_MEMBER) };
 *     static const char *const names[] = {FUNCTIONS(LIBRARY_NAME) NULL};
 * The types come from the library's own header. */
#define LIBRARY_MEMBER(function) __typeof__(function) *function; /* NOLINT(bugprone-macro-parentheses) */
#define LIBRARY_NAME(function) #function,

/* Fills `api`, a struct of one function pointer for each name. The library stays loaded. */
bool library_load(const char *soname, const char *const *names, void *api, struct error *err);
#endif
