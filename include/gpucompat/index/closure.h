/* closure.h - builds a problem from the packages that a project can reach, and from no others.
 *
 * First the packages that the project names are loaded, then closure_expand() loads all that those can need, and last
 * closure_add_facts() adds what the registries say of them. */
#ifndef GPUCOMPAT_INDEX_CLOSURE_H
#define GPUCOMPAT_INDEX_CLOSURE_H
#include "gpucompat/base/map.h"
#include "gpucompat/index/index.h"

struct closure;

/* The libraries that come with a language. Each hides the registered releases that have its key. */
struct language_runtime {
    bool (*has)(const struct closure *closure, struct package_key key);
    package_id (*load)(struct closure *closure, struct package_key key);
    /* These are called for each package whose origin is ORIGIN_STDLIB. */
    bool (*expand)(struct closure *closure, package_id id);
    void (*add_facts)(struct closure *closure, package_id id);
    bool (*ignores_bounds_on)(const struct closure *closure, package_id id);
    /* Fills the closure's `err` for a dependency that is known nowhere. Without a runtime, that is no error. */
    void (*refuse_unknown)(struct closure *closure, const char *owner, uint32_t entry);
};

struct closure {
    /* Set by the caller, before closure_start(). */
    struct arena *arena;
    struct index *index;
    const struct package_traits *(*traits_of)(uint32_t key_space);
    struct error *err;
    /* These may be set until the first package is loaded. */
    uint8_t reading; /* see `struct index_fact` */
    const struct language_runtime *runtime;
    void *runtime_state;

    struct problem *problem; /* it points into the index */
    bool is_stale;           /* the failure was that the index must be rebuilt */

    struct arena scratch;
    LIST(const struct index_package *) records; /* by package; NULL for one that is not from the index */
    struct map by_key;
    package_id *by_entry; /* ROOT_PACKAGE until it is loaded */
    struct rule_writer writer;
};

void closure_start(struct closure *closure);
/* Ends its scratch memory. The problem stays. */
void closure_end(struct closure *closure);

/* Adds a package that is not from the index. It must have a key, and hides any registered releases. */
package_id closure_add(struct closure *closure, const struct package *package);
/* The package if it is loaded, else NO_ID. */
package_id closure_find(const struct closure *closure, struct package_key key);
/* Is it loaded, the runtime's, or registered? */
bool closure_knows(const struct closure *closure, struct package_key key);
/* Loads a package. One that is known nowhere gets that name and no versions. NO_ID on failure. */
package_id closure_load(struct closure *closure, struct package_key key, const char *name);
/* Are the package's releases the index's? */
bool closure_is_registered(const struct closure *closure, package_id id);

bool closure_expand(struct closure *closure);
void closure_add_facts(struct closure *closure);
#endif
