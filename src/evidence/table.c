#include "gpucompat/evidence/evidence.h"

static const struct evidence *const kinds[] = {
    &source_evidence,
};

struct observations evidence_observe(const struct evidence_paths *paths)
{
    struct observations seen = {0};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        kinds[i]->observe(paths, &seen);
    return seen;
}

bool evidence_judge(struct arena *arena, const struct evidence_paths *paths, scan_target_list toolkits,
                    finding_list *findings, struct error *err)
{
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (!kinds[i]->judge(arena, paths, toolkits, findings, err))
            return false;
    return true;
}
