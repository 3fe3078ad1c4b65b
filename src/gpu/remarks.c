/* Details for a bug report, and diagnoses of what does not keep a device from being listed. */
#include "gpucompat/base/file.h"
#include "gpucompat/base/text.h"
#include "survey.h"
#include <inttypes.h>
#include <string.h>

static void add_detail(const struct survey *survey, struct machine *machine, const char *name, string_list parts)
{
    struct arena *arena = survey->host->arena;
    if (parts.count)
        LIST_PUSH(arena, machine->details) = (struct machine_detail){name, text_join(arena, parts, "; ", "; ")};
}

static void add_part(struct arena *arena, string_list *parts, const char *before, const char *value, const char *after)
{
    if (value)
        LIST_PUSH(arena, *parts) = arena_printf(arena, "%s%s%s", before, value, after);
}

static void describe_library(const struct survey *survey, struct machine *machine, const struct library_report *report)
{
    if (!report->arena)
        return; /* it was not asked */

    struct arena *arena = survey->host->arena;
    string_list parts = {0};
    add_part(arena, &parts, "", report->path, "");
    add_part(arena, &parts, "version ", report->api, "");
    add_part(arena, &parts, "", report->error.text, "");
    add_detail(survey, machine, report->name, parts);
}

static void describe_card(const struct survey *survey, struct machine *machine, const struct card *card)
{
    struct arena *arena = survey->host->arena;
    const char *managed = survey_managed(survey, card->device.pci);
    string_list parts = {0};
    add_part(arena, &parts, "device id ", card->id ? arena_printf(arena, "%04x", card->id) : NULL, "");
    if (card->attachment == ATTACHMENT_PCI)
        add_part(arena, &parts, "module ", card->module ? card->module : "none", "");
    add_part(arena, &parts, "VBIOS ", record_field(arena, managed, "vbios"), "");
    add_part(arena, &parts, "", record_field(arena, managed, "celsius"), " C");
    add_part(arena, &parts, "", record_count(managed, "mig") ? "MIG mode" : NULL, "");
    add_detail(survey, machine, card->device.pci, parts);

    if (record_count(managed, "ecc"))
        LIST_PUSH(arena, machine->diagnoses) = (struct diagnosis){
            "ecc-errors", DIAGNOSIS_WARNING, survey->backend,
            arena_printf(arena, "NVIDIA GPU %s: %" PRIu64 " uncorrected memory errors since the driver was loaded.",
                         card->device.pci, record_count(managed, "ecc")),
            "Reset the GPU; if they come back, have it replaced."};
}

static void warn_of_gfx_override(const struct survey *survey, struct machine *machine)
{
    struct arena *arena = survey->host->arena;
    string_list settings = {0}, targets = {0};
    for (char *const *setting = survey->host->environment; *setting; setting++)
        if (text_starts_with(*setting, "HSA_OVERRIDE_GFX_VERSION") && !text_ends_with(*setting, "="))
            LIST_PUSH(arena, settings) = *setting;
    LIST_EACH(const struct card, card, survey->cards)
        if (card->device.arch && !text_listed(targets, card->device.arch))
            LIST_PUSH(arena, targets) = card->device.arch;

    if (!settings.count || (!survey->cards.count && !survey->runtime.devices.count))
        return;

    LIST_PUSH(arena, machine->diagnoses) =
        (struct diagnosis){"gfx-override", DIAGNOSIS_WARNING, survey->backend,
                           arena_printf(arena, "%s makes HIP run code for another target than the hardware's%s%s.",
                                        text_join(arena, settings, ", ", " and "), targets.count ? " " : "",
                                        text_join(arena, targets, ", ", " and ")),
                           "AMD does not support this. Unset it first if results are wrong or kernels crash."};
}

static void warn_of_broken_manager(const struct survey *survey, struct machine *machine)
{
    const struct gpu_error error = survey->manager.error;
    const bool failed = error.fault == FAULT_HANG || error.fault == FAULT_CRASH || error.fault == FAULT_MISMATCH;
    if (failed && survey->runtime.devices.count)
        LIST_PUSH(survey->host->arena, machine->diagnoses) = (struct diagnosis){
            "monitoring-broken", DIAGNOSIS_WARNING, survey->backend,
            arena_printf(survey->host->arena, "%s works, but %s does not: %s.", backend_names[survey->backend].runtime,
                         survey->manager.name, error.text),
            "Install it from the same release as the driver; monitoring tools and some packages need it."};
}

void survey_remark(const struct survey *survey, struct machine *machine)
{
    describe_library(survey, machine, &survey->runtime);
    describe_library(survey, machine, &survey->manager);
    LIST_EACH(const struct card, card, survey->cards)
        describe_card(survey, machine, card);

    warn_of_broken_manager(survey, machine);
    if (survey->backend == BACKEND_ROCM)
        warn_of_gfx_override(survey, machine);
}
