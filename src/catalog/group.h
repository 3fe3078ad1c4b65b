/* group.h - a group of like machines as the catalog sees it. Private to src/catalog.
 *
 * group.c groups machines, and variable.c makes packages of their parts. subject.c and word.c give each subject of a
 * rule its values. demands.c and bounds.c make facts. findings.c, unknowns.c and coverage.c check a solution against
 * the catalog. */
#ifndef GPUCOMPAT_CATALOG_GROUP_H
#define GPUCOMPAT_CATALOG_GROUP_H
#include "gpucompat/base/map.h"
#include "gpucompat/base/text.h"
#include "gpucompat/catalog/binding.h"
#include "gpucompat/model/numbered.h"

/* Something with versions. It joins the problem only when a fact needs it. */
struct variable {
    struct package package;
    package_id id;          /* NO_ID until it has joined */
    uint32_t preferred;     /* the release that is assumed unless the solver chooses; NO_ID if it has none */
    bool always;            /* it is there whether or not anything needs it */
    struct device *devices; /* for GPUs and targets: the one behind each release */
};

struct machine_group {
    const struct machine *machine; /* NULL if there is no machine at all */
    struct group_members members;
    uint32_t number;
    struct map names;
    LIST(struct variable *) variables; /* NULL where it is unknown */
    LIST(struct device) devices;       /* the usable ones, with what the catalog knows filled in */
    bool has_working_gpu[BACKEND_COUNT];
    bool is_jetson;
    const char *cuda_api;   /* NULL if unknown */
    bool cuda_api_is_floor; /* the driver is newer than the catalog, and may speak a later one */
};

struct binding {
    struct arena *arena;
    struct problem *problem;
    const struct catalog *catalog;
    const struct demands *demands;
    LIST(struct machine_group) groups;
    struct machine_group shared; /* holds the variables that belong to no machine */
    struct map packages;         /* the problem's, by name, before any of the machines' */
    struct map fact_groups;      /* by fact: the group whose parts it hinges on without naming them */
    struct rule_writer writer;
    string_list options;           /* with those that they imply */
    bool built_for[BACKEND_COUNT]; /* the project asks for it in some way */
};

void groups_find(struct binding *binding, machine_list machines);
/* "8.0" for sm_80, compute_80 and sm_80a. */
const char *arch_capability(struct arena *arena, const char *arch);
/* Does code built for `target` run on a GPU of `arch`? */
bool target_runs_on(struct arena *arena, const struct build_target *target, const char *arch);

/* A variable, and what each of its releases is as far as one subject goes. */
struct view {
    struct variable *variable;
    const char **values; /* NULL for the versions themselves; a NULL value is unknown */
    bool or_later;       /* the true value may be a later one */
};

typedef LIST(struct view) view_list;

/* What a subject stands for in a machine group: nothing if that is unknown, and more than one only for targets. */
view_list subject_views(struct binding *binding, struct machine_group *group, enum backend backend,
                        const char *subject);
/* The rule's package in a machine group; NULL if there is none, or if the rule gives way to what is installed. */
struct variable *rule_owner(struct binding *binding, struct machine_group *group, const struct catalog_rule *rule);
/* What a message calls a subject that is no package; NULL for any other name. */
const char *subject_title(const char *name);
bool subject_is_word(const char *name);
/* Is it a driver, a GPU or a component? */
bool subject_is_of_machine(const struct catalog *catalog, const char *name);
/* Every word that such a subject can have; none if that depends on the catalog. */
string_list word_vocabulary(struct arena *arena, const char *name);
/* For a condition on a subject that is a word. */
bool word_holds(const struct binding *binding, const struct machine_group *group, const struct condition *condition);
/* The releases whose value matches. Those whose value is unknown count if `or_unknown` says so. */
set_word *view_select(struct arena *arena, struct view view, const struct pattern *pattern, bool or_unknown);
/* The GPUs of one vendor, or NULL if the machine does not say. */
struct variable *group_gpus(struct binding *binding, struct machine_group *group, enum backend backend);
/* What the machine has by that name or, failing that, what the problem has; NULL if neither is known. */
struct variable *variable_named(struct binding *binding, struct machine_group *group, const char *name);
package_id variable_join(struct binding *binding, struct variable *variable);
/* Is it a component of which no machine says what it has, so that the solver may take any known version? */
bool variable_is_guessed(const struct binding *binding, const struct variable *variable);
/* "nvidia-gpu sm_70 (Tesla V100)" */
const char *variable_text(struct arena *arena, const struct variable *variable, uint32_t release);

/* Does a requirement on a numbered package admit no listed release? If so, `number` gets where its bound starts. */
bool requirement_is_unlisted(struct arena *arena, const struct problem *problem, const struct fact *fact,
                             struct triple *number);

void binding_apply_rules(struct binding *binding);
bool binding_asks_any_backend(const struct binding *binding);
/* The solution's package of that name, or NO_ID. */
package_id binding_installed(const struct binding *binding, const struct solution *solution, const char *name);
/* Does the solution have a package or component that the catalog counts to that back end? */
bool binding_has_package_for(const struct binding *binding, const struct solution *solution, enum backend backend);
/* Do the rules about that back end take part in solving, for this group? */
bool group_binds(const struct binding *binding, const struct machine_group *group, enum backend backend);

/* A solution being checked against the catalog, one machine group at a time. */
struct judge {
    struct arena *arena;
    struct binding *binding;
    const struct solution *solution;
    struct machine_group *group;
    struct map finding_indexes; /* by id and `about`: the place in `result.findings` */
    struct judgement result;
};

/* Adds a finding, unless one with the same id and `about` is there at that level or a higher one: then NULL. */
struct catalog_finding *judge_add_finding(struct judge *judge, const char *id, const char *about,
                                          enum finding_level level, const char *message);
/* The same for a finding that says what was not judged. */
void judge_unknown(struct judge *judge, const char *id, const char *what, enum finding_level level,
                   const char *message);
/* Lists something as not judged, with no finding, unless that was done already. */
void judge_omit(struct judge *judge, const char *what, const char *why, struct place place);
/* The variable's release in the solution, or NO_ID. */
uint32_t judge_chosen(const struct judge *judge, const struct variable *variable);
/* Notes what is unknown, or newer or older than the catalog, and warns of GPUs that the project cannot use. */
void judge_unknowns(struct judge *judge);
/* Lists the back ends that no GPU here could vouch for. */
void judge_backends(struct judge *judge);
/* Lists the GPU packages of the solution for which the catalog has no facts. */
void judge_coverage(struct judge *judge);
/* Can the GPU run code for one of the project's targets, if it has any for that vendor? */
bool device_is_served(const struct binding *binding, const struct device *device);
bool device_lacks(const struct device *device, const char *feature);
#endif
