/* A dive is a greedy descent of the search tree: choose a package's best release, and propagate. A choice that fails at
 * once is undone from a checkpoint and ruled out, but an earlier package's choice is never reconsidered. */
#include "sat.h"

static void rule_out(struct domains *domains, package_id id, uint32_t release)
{
    set_word keep[SET_WORD_LIMIT];
    set_copy(keep, domains_of(domains, id), problem_package(domains->problem, id)->words);
    set_remove(keep, release);
    domains_restrict(domains, id, keep);
}

bool dive(struct domains *domains, struct domains *checkpoint, id_list packages, bool oldest)
{
    LIST_EACH(const package_id, id, packages) {
        const struct package *package = problem_package(domains->problem, *id);
        while (domains_require(domains, *id) && set_has_several(domains_of(domains, *id), package->words)) {
            const uint32_t best = best_release(package, domains_of(domains, *id), oldest);
            domains_assign(checkpoint, domains);
            domains_choose(domains, *id, best);
            if (domains_propagate(domains))
                break;

            domains_assign(domains, checkpoint);
            rule_out(domains, *id, best);
            if (!domains_propagate(domains))
                return false;
        }
    }
    return true;
}
