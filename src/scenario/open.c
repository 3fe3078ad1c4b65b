#include "gpucompat/gpu/machines.h"
#include "gpucompat/machine/assume.h"
#include "gpucompat/scenario/scenario.h"

bool scenario_open(struct arena *arena, char *const *environment, const struct request *request, struct scenario *out,
                   struct error *err)
{
    *out = (struct scenario){.catalog_files = catalog_files_create(arena),
                             .probed = !request->machines.count,
                             .timeout_ms = request->timeout_ms,
                             .preference = request->preference};
    if (!project_find(arena, environment, request, &out->project, err))
        return false;

    if (!machines_load(arena, environment, request->machines, request->timeout_ms, &out->machines, err) ||
        !machines_assume(arena, &out->machines, request->assumes, err))
        return false;

    if (!project_open(arena, &out->project, request, out->machines, err))
        return false;
    out->seen = evidence_observe(&out->project.evidence);
    return true;
}

void scenario_close(struct scenario *scenario)
{
    project_close(&scenario->project);
}

struct scenario scenario_with(struct arena *arena, const struct scenario *scenario, struct requirement requirement)
{
    struct scenario changed = *scenario;
    LIST_RESERVE(arena, changed.project.additions, changed.project.additions.count + 1);
    LIST_PUSH(arena, changed.project.additions) = requirement;
    return changed;
}
