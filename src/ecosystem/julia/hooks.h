/* hooks.h - the functions of Julia's row in the table of ecosystems, by file. Private to src/ecosystem/julia. */
#ifndef GPUCOMPAT_ECOSYSTEM_JULIA_HOOKS_H
#define GPUCOMPAT_ECOSYSTEM_JULIA_HOOKS_H
#include "gpucompat/ecosystem/julia/julia.h"
#include "gpucompat/ecosystem/julia/manifest_write.h"

/* language.c */
extern const struct language_hooks julia_language;

/* default_registries.c */
bool julia_find_registries(struct arena *arena, struct project *project, const struct request *request,
                           source_list *sources, struct error *err);
void julia_warn_of_old_general(struct arena *arena, struct project *project);

/* problem.c */
bool julia_add_direct_packages(struct closure *closure, struct contents *contents);
bool julia_add_other_packages(struct closure *closure, struct contents *contents);
bool julia_add_direct_facts(struct closure *closure, struct contents *contents);
bool julia_add_other_facts(struct closure *closure, struct contents *contents);

/* runtime.c: gives the closure Julia itself, its standard libraries, and its way to read registries. */
void runtime_start(struct closure *closure, const struct julia_target *julia);
/* Adds a package with one version, which hides any registered ones. */
package_id runtime_add_fixed(struct closure *closure, struct package package, const char *version, bool may_be_absent);

/* lock.c */
void manifest_hold(struct arena *arena, struct contents *contents, struct problem *problem);
struct place manifest_place_of(const struct contents *contents, const struct package *package);
/* NULL if it has none, or is not Julia's. */
const struct manifest_entry *manifest_entry_of(const struct manifest *manifest, const struct package *package);

/* audit.c */
finding_list manifest_audit(struct arena *arena, const struct contents *contents, const struct problem *problem,
                            const struct solution *solution);

/* write.c */
bool manifest_write(struct arena *arena, const struct contents *contents, const struct request *request,
                    const struct problem *problem, const struct solution *solution, struct finding *said,
                    struct error *err);

/* write_extensions.c: gives each entry what its own project file says about extensions. Fails, naming the packages, if
 * that cannot be had from a checkout, a depot, the cache, the old manifest or the server. */
bool extensions_find(struct arena *arena, const struct project *project, const struct request *request,
                     const struct manifest *old, lock_list locks, struct error *err);

/* commands.c */
bool julia_command_add(struct editor *editor, const struct requirement *requirement);
bool julia_command_remove(struct editor *editor, const char *name);
bool julia_command_set_bound(struct editor *editor, const char *checkout, const char *name, const char *bound);
bool julia_command_pin(struct editor *editor, const struct package *package, uint32_t release);
bool julia_command_develop(struct editor *editor, const char *folder, const char *typed);
#endif
