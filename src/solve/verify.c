/* Checks a solution against the facts directly, without the propagation, pruning and encoding that found it. */
#include "gpucompat/solve/solve.h"

static bool fault(struct error *err, const char *name, const char *what, const char *other)
{
    return error_system(err, NULL, "internal fault, please report it: in the solution found, %s %s%s", name, what,
                        other);
}

bool solve_verify(const struct problem *problem, const struct solution *solution, struct error *err)
{
    LIST_EACH(const struct fact, fact, problem->facts) {
        if (!solution_meets(solution, fact))
            return fault(err, problem_package(problem, fact->owner)->name, "does not accept ",
                         problem_package(problem, fact->target)->name);
    }

    struct arena scratch = {0};
    const fact_id *parents = solution_parents(&scratch, problem, solution);
    bool ok = true;
    for (package_id id = 0; ok && id < problem->packages.count; id++) {
        const struct package *package = problem_package(problem, id);
        if (!set_has(package->available, solution->state[id]))
            ok = fault(err, package->name, "has a version that is not available", "");
        else if (solution_has(problem, solution, id) && parents[id] == NO_ID &&
                 set_has(package->available, package->count))
            ok = fault(err, package->name, "is installed but not needed", "");
    }

    arena_free(&scratch);
    return ok;
}
