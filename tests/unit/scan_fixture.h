/* scan_fixture.h - scans a project that is given as one string. */
#ifndef GPUCOMPAT_TESTS_SCAN_FIXTURE_H
#define GPUCOMPAT_TESTS_SCAN_FIXTURE_H
#include "gpucompat/base/file.h"
#include "gpucompat/base/text.h"
#include "gpucompat/evidence/scan.h"
#include "unit.h"
#include <stdlib.h>
#include <unistd.h>

/* `files` is the text of a.cu. Each "@NAME" line starts another file, which holds facts if it ends in .yaml. Returns a
 * letter and a line for each finding ("E3 N7": an error and a note), or the error that ended the scan. */
static inline const char *scan_project(struct scan_target target, const char *files)
{
    char folder[] = "/tmp/gpucompat-scan-XXXXXX";
    ck_assert_ptr_nonnull(mkdtemp(folder));
    struct error err;
    struct scan_request request = {.targets = {.items = &target, .count = 1}};
    LIST_PUSH(unit_arena, request.paths) = folder;
    const string_list pieces = text_split(unit_arena, arena_printf(unit_arena, "a.cu\n%s", files), '@');
    string_list paths = {0};
    LIST_EACH(const char *, piece, pieces) {
        const size_t name = strcspn(*piece, "\n");
        const char *path = path_join(unit_arena, folder, arena_strndup(unit_arena, *piece, name));
        ck_assert(file_replace_disposable(path, *piece + name + 1, strlen(*piece + name + 1), &err));
        LIST_PUSH(unit_arena, paths) = path;
        if (text_ends_with(path, ".yaml"))
            LIST_PUSH(unit_arena, request.fact_files) = path;
    }
    finding_list findings = {0};
    const bool ok = scan_sources(unit_arena, &request, &findings, NULL, &err);
    LIST_EACH(const char *, path, paths)
        unlink(*path);
    rmdir(folder);
    if (!ok)
        return arena_printf(unit_arena, "%s:%u: %s", path_name(err.file), err.line, err.message);
    struct text found = {.arena = unit_arena};
    LIST_EACH(const struct finding, finding, findings)
        text_printf(&found, "%s%c%u", found.length ? " " : "", "NWE"[finding->level], finding -> place.line);
    return text_string(&found);
}
#endif
