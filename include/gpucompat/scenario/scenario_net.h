/* scenario_net.h - what a scenario does that may need a package server. */
#ifndef GPUCOMPAT_SCENARIO_SCENARIO_NET_H
#define GPUCOMPAT_SCENARIO_SCENARIO_NET_H
#include "gpucompat/ecosystem/julia/manifest_write.h"
#include "gpucompat/ecosystem/julia/snapshot.h"
#include "gpucompat/scenario/scenario.h"

struct pkg_client scenario_client(const struct scenario *scenario, const struct request *request);
/* Tells the user of something slow, if the request has a way to. */
void request_tell(const struct request *request, const char *message);

/* Gives each entry what its own project file says about extensions. Fails, naming the packages, if that cannot be had
 * from a checkout, a depot, the cache, the old manifest or the server. */
bool scenario_find_extensions(struct arena *arena, const struct scenario *scenario, const struct request *request,
                              const struct manifest *old, lock_list locks, struct error *err);

/* Writes the report's solution as the project's manifest, and adds a finding that says what
 * was done. On failure nothing is written. */
bool scenario_write(struct arena *arena, const struct scenario *scenario, const struct request *request,
                    struct report *report, struct error *err);
#endif
