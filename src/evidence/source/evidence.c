/* The source scan as a kind of evidence. */
#include "gpucompat/evidence/evidence.h"

static void observe(const struct evidence_paths *paths, struct observations *seen)
{
    if (scan_find_kernels(paths->sources, seen->has_kernels))
        seen->found_anything = true;
}

static bool judge(struct arena *arena, const struct evidence_paths *paths, scan_target_list toolkits,
                  finding_list *findings, struct error *err)
{
    if (!paths->sources.count)
        return true;

    if (!toolkits.count) {
        LIST_PUSH(arena, *findings) = (struct finding){
            .id = "unknown",
            .not_judged = "sources",
            .message =
                "The sources were not scanned, because no GPU toolkit is known. Name one, as in --assume rocm@6.0."};
        return true;
    }

    const struct scan_request request = {.paths = paths->sources, .targets = toolkits, .fact_files = paths->catalogs};
    return scan_sources(arena, &request, findings, NULL, err);
}

const struct evidence source_evidence = {.observe = observe, .judge = judge};
