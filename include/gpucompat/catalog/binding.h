/* binding.h - applies the catalog to a problem and its machines: first as bounds, then as findings on a solution. */
#ifndef GPUCOMPAT_CATALOG_BINDING_H
#define GPUCOMPAT_CATALOG_BINDING_H
#include "gpucompat/base/text.h"
#include "gpucompat/catalog/catalog.h"

/* The package under whose name the preferences choose CUDA.jl's toolkit. */
#define CUDA_JL_TOOLKIT_SETTING "CUDA_Runtime_jll"

/* Something that the project wrote, and where. */
struct stated {
    const char *text; /* NULL if it wrote nothing */
    struct place place;
};

struct build_target {
    struct stated stated; /* in one spelling: "sm_90a", "compute_80", "gfx90a" */
    enum backend backend;
};

/* What the project asks of a machine, besides packages. */
struct demands {
    bool native;                           /* it compiles code of its own */
    bool has_julia;                        /* it has a Julia environment, perhaps among others */
    bool defaults_only;                    /* of each component, only the default version counts */
    struct stated backends[BACKEND_COUNT]; /* those that must be usable */
    LIST(struct build_target) targets;
    struct stated native_target; /* `native` among the targets: the GPUs of each machine */
    LIST(struct stated) features;
    LIST(struct stated) options;     /* "PACKAGE/OPTION" */
    struct place sources;            /* no file if it has none */
    bool has_kernels[BACKEND_COUNT]; /* among its sources are some that only that vendor's compiler takes */
    string_list ignored;             /* ids */
    const char *cuda_jl_toolkit, *oneapi_jl_driver; /* as docs/catalog.md has them */
    struct stated cuda_jl_version;
};

static inline bool demands_ignore(const struct demands *demands, const char *id)
{
    return text_find_any_case(demands->ignored, id) != NULL;
}

/* Do they name a back end, a target or a feature? */
bool demands_ask_anything(const struct demands *demands);

/* Reads sm_80, SM_90a, 8.0, compute_80, gfx90a:xnack- and the like. */
bool target_parse(struct arena *arena, const char *text, struct build_target *out);

/* Is it one of the catalog's architectures, or newer than them all? If not, `near` is offered the known ones. */
bool target_is_known(struct arena *arena, const struct catalog *catalog, const struct build_target *target,
                     struct suggestion *near);

struct binding;

/* Adds the machines and the catalog's bounds to an unfinished problem. Everything must outlive the result. */
struct binding *binding_create(struct arena *arena, struct problem *problem, const struct catalog *catalog,
                               machine_list machines, const struct demands *demands);

struct catalog_finding {
    struct finding finding;
    package_id package;              /* whose version is at fault, or NO_ID */
    const set_word *affected;        /* its releases that the rule is about */
    const struct catalog_rule *rule; /* NULL unless it is a rule's */
};

typedef LIST(struct catalog_finding) catalog_finding_list;

struct judgement {
    catalog_finding_list findings;
    omission_list not_judged; /* besides those that a finding reports */
};

/* What the catalog says of a solution of that problem, or of a copy of it. */
struct judgement binding_judge(struct arena *arena, struct binding *binding, const struct solution *solution);

/* Is the finding an unmet need that involves the package or setting which a fix changed? A known defect is not. */
bool finding_is_about(const struct catalog_finding *found, const char *package, bool is_setting);
/* Does the solution go against that rule, on any machine? */
bool binding_breaks(struct arena *arena, struct binding *binding, const struct solution *solution,
                    const struct catalog_rule *rule);

/* Does the project, with this solution, use that back end? */
bool binding_uses(const struct binding *binding, const struct solution *solution, enum backend backend);

/* A machine group: machines that no rule of the catalog tells apart. */
struct group_members {
    const struct machine *first; /* NULL if there is no machine at all */
    const char *label;           /* "gpu-07 and 12 more" */
    string_list names;
};

uint32_t binding_group_count(const struct binding *binding);
struct group_members binding_group(const struct binding *binding, uint32_t group);
/* The machine group that a fact of the binding's problem is about; NO_ID if it holds for all. */
uint32_t binding_fact_group(const struct binding *binding, const struct problem *problem, fact_id id);
/* "a, b and c", or "a and 12 more". */
const char *nodes_label(struct arena *arena, string_list names);
#endif
