/* What the rules cannot vouch for: versions outside the catalog, facts that a profile leaves out, and unusable GPUs. */
#include "group.h"
#include <string.h>

static void note_if_newer(struct judge *judge, const char *name, const char *version, const char *known)
{
    if (!version_is_beyond(version, known))
        return;

    const char *release = arena_printf(judge->arena, "%s %s", name, version);
    const char *message =
        arena_printf(judge->arena, "%s is newer than the catalog of %s, which ends at %s. What it breaks is unknown.",
                     release, judge->binding->catalog->date, known);
    struct catalog_finding *found = judge_add_finding(judge, "newer-than-catalog", release, FINDING_NOTE, message);
    if (found)
        found->finding.not_judged = name;
}

static void judge_entry(struct judge *judge, const struct catalog_entry *entry)
{
    struct machine_group *group = judge->group;
    const struct variable *variable = variable_named(judge->binding, group, entry->name);
    const uint32_t release = judge_chosen(judge, variable);
    if (release == NO_ID)
        return;

    const char *version = package_version(&variable->package, release);
    note_if_newer(judge, entry->name, version, entry->known);
    if (!group->machine)
        return;

    if (entry->since && version_is_older(version, entry->since) && group_binds(judge->binding, group, entry->backend))
        judge_unknown(
            judge, "older-than-catalog", entry->name, FINDING_WARNING,
            arena_printf(judge->arena,
                         "%s %s is older than the catalog, which starts at %s. Whether it works on %s is unknown.",
                         entry->name, version, entry->since, group->members.label));
    if (variable_is_guessed(judge->binding, variable))
        judge_unknown(judge, "unknown", entry->name, FINDING_NOTE,
                      arena_printf(judge->arena, "The %s of %s is not known, so it was taken to be %s.", entry->name,
                                   group->members.label, version));
}

static void judge_nvidia(struct judge *judge)
{
    const struct machine_group *group = judge->group;
    const struct node *branches = judge->binding->catalog->nvidia_drivers;
    const char *newest_cc = node_string(judge->binding->catalog->architectures, "newest-cc");
    LIST_EACH(const struct build_target, target, judge->binding->demands->targets)
        if (target->backend == BACKEND_CUDA)
            note_if_newer(judge, "Compute capability", arch_capability(judge->arena, target->stated.text), newest_cc);
    LIST_EACH(const struct device, device, group->devices)
        if (device->backend == BACKEND_CUDA)
            note_if_newer(judge, "Compute capability", arch_capability(judge->arena, device->arch), newest_cc);

    if (!group->machine || !branches || !branches->count)
        return;
    const struct node *last = &branches->children[branches->count - 1];
    const struct driver *driver = &group->machine->drivers[BACKEND_CUDA];
    if (driver->version)
        note_if_newer(judge, "The NVIDIA driver", driver->version,
                      arena_strndup(judge->arena, last->key, strcspn(last->key, ".")));
    else
        note_if_newer(judge, "The NVIDIA driver for CUDA", driver->cuda, last->text);
}

static void warn_of_device(struct judge *judge, const struct device *device, const char *fault, struct place place)
{
    const char *title = device_title(judge->arena, device);
    if (device->arch)
        title = arena_printf(judge->arena, "%s (%s)", title, device->arch);

    const char *message = arena_printf(judge->arena, "The %s of %s %s.", title, judge->group->members.label, fault);
    struct catalog_finding *found = judge_add_finding(judge, "unusable-gpu", message, FINDING_WARNING, message);
    if (found)
        found->finding.place = place;
}

/* The bounds are met if one GPU will do, and ask nothing of an integrated one, so each GPU is checked here. */
static void judge_device(struct judge *judge, const struct device *device)
{
    if (!device_is_served(judge->binding, device))
        warn_of_device(judge, device, "runs none of the targets", (struct place){0});
    LIST_EACH(const struct stated, feature, judge->binding->demands->features)
        if (device_lacks(device, feature->text))
            warn_of_device(judge, device, arena_printf(judge->arena, "lacks %s", feature->text), feature->place);
}

void judge_unknowns(struct judge *judge)
{
    struct binding *binding = judge->binding;
    struct machine_group *group = judge->group;
    LIST_EACH(const struct catalog_entry, entry, binding->catalog->entries)
        judge_entry(judge, entry);

    bool used[BACKEND_COUNT], uses_any = false;
    for (enum backend backend = 0; backend < BACKEND_COUNT; backend++) {
        used[backend] = binding_uses(binding, judge->solution, backend);
        uses_any = uses_any || used[backend];
        if (binding->demands->backends[backend].text && !group_gpus(binding, group, backend))
            judge_unknown(judge, "unknown", backend_names[backend].name, FINDING_NOTE,
                          arena_printf(judge->arena, "Whether %s has a usable %s GPU is not known.",
                                       group->machine ? group->members.label : "the machine",
                                       backend_names[backend].brand));
    }

    if (used[BACKEND_CUDA])
        judge_nvidia(judge);
    LIST_EACH(const struct device, device, group->devices)
        if (used[device->backend] || !uses_any)
            judge_device(judge, device);
}
