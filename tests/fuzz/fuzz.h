/* fuzz.h - the fuzz targets. main.c runs the one that $FUZZ_TARGET names, in a folder that tests/fuzz.test.sh fills. */
#ifndef GPUCOMPAT_TESTS_FUZZ_H
#define GPUCOMPAT_TESTS_FUZZ_H
#include "gpucompat/base/arena.h"
#include <stdbool.h>

struct input {
    const char *text; /* with a NUL after it */
    size_t size;
};

/* Ends the run as a crash, so that libFuzzer keeps the input. */
void require(bool holds, const char *what);

void fuzz_ranges(struct arena *arena, struct input input);
void fuzz_versions(struct arena *arena, struct input input);
void fuzz_splice(struct arena *arena, struct input input);

void fuzz_project(struct arena *arena, struct input input);
void fuzz_manifest(struct arena *arena, struct input input);
void fuzz_profile(struct arena *arena, struct input input);
void fuzz_yaml_registry(struct arena *arena, struct input input);
void fuzz_folder_registry(struct arena *arena, struct input input);
void fuzz_index(struct arena *arena, struct input input);
void fuzz_native(struct arena *arena, struct input input);
void fuzz_catalog(struct arena *arena, struct input input);
void fuzz_scan(struct arena *arena, struct input input);
void fuzz_shell(struct arena *arena, struct input input);
#endif
