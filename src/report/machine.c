/* Machines in a line each, and diagnoses, for people. */
#include "gpucompat/catalog/binding.h"
#include "gpucompat/report/machine_report.h"
#include <string.h>

enum {
    MOST_KINDS_SHOWN = 4
};

static const char *device_phrase(struct arena *arena, const struct device *device)
{
    string_list notes = {0};
    if (device->arch)
        LIST_PUSH(arena, notes) = device->arch;
    if (device->problem)
        LIST_PUSH(arena, notes) = "not usable";

    const char *title = device_title(arena, device);
    return notes.count ? arena_printf(arena, "%s (%s)", title, text_join(arena, notes, ", ", ", ")) : title;
}

static const char *devices_phrase(struct arena *arena, const struct machine *machine)
{
    if (!machine->devices.count)
        return machine->devices_known ? "no GPU" : "GPUs unknown";

    /* Neighbours that read the same are counted together. */
    string_list kinds = {0};
    for (uint32_t first = 0, end = 0; first < machine->devices.count; first = end) {
        const char *phrase = device_phrase(arena, &machine->devices.items[first]);
        while (end < machine->devices.count && strcmp(phrase, device_phrase(arena, &machine->devices.items[end])) == 0)
            end++;
        LIST_PUSH(arena, kinds) = end - first > 1 ? arena_printf(arena, "%u × %s", end - first, phrase) : phrase;
    }
    return text_join(arena, kinds, ", ", ", ");
}

static const char *machine_phrase(struct arena *arena, const struct machine *machine)
{
    struct text phrase = {.arena = arena};
    text_add(&phrase, devices_phrase(arena, machine));

    for (enum backend backend = 0; backend < BACKEND_COUNT; backend++) {
        const struct driver *driver = &machine->drivers[backend];
        if (driver->version || driver->problem)
            text_printf(&phrase, "; %s driver%s%s%s", backend_names[backend].driver, driver->version ? " " : "",
                        driver->version ? driver->version : "", driver->problem ? " (broken)" : "");

        const struct installed toolkit = machine_installed(machine, backend_names[backend].toolkit);
        if (toolkit.versions.count)
            text_printf(&phrase, "; %s %s", toolkit.name, toolkit.versions.items[0].version);
    }
    return phrase.data;
}

/* Machines that read the same. */
struct machine_kind {
    const char *phrase;
    string_list names;
};

typedef LIST(struct machine_kind) machine_kind_list;

static void add_to_kind(struct arena *arena, machine_kind_list *kinds, const struct machine *machine)
{
    const char *phrase = machine_phrase(arena, machine);
    uint32_t at = 0;
    while (at < kinds->count && strcmp(kinds->items[at].phrase, phrase) != 0)
        at++;

    if (at == kinds->count)
        LIST_PUSH(arena, *kinds) = (struct machine_kind){.phrase = phrase};
    LIST_PUSH(arena, kinds->items[at].names) = machine->file ? machine->name : "this one";
}

void machines_show(struct page *page, machine_list machines)
{
    machine_kind_list kinds = {0};
    for (uint32_t i = 0; i < machines.count && kinds.count <= MOST_KINDS_SHOWN; i++)
        add_to_kind(page->arena, &kinds, &machines.items[i]);

    if (kinds.count > MOST_KINDS_SHOWN) {
        page_label(page, STYLE_FAINT, "Machines: ");
        page_line(page, STYLE_FAINT, "%u profiles, %s to %s", machines.count, machines.items[0].name,
                  machines.items[machines.count - 1].name);
        return;
    }

    LIST_EACH(const struct machine_kind, kind, kinds) {
        page_label(page, STYLE_FAINT, kind->names.count > 1 ? "Machines: " : "Machine: ");
        page_line(page, STYLE_FAINT, "%s: %s", nodes_label(page->arena, kind->names), kind->phrase);
    }
}

void diagnoses_show(struct page *page, diagnosis_list diagnoses)
{
    static const enum style styles[] = {
        [DIAGNOSIS_NOTE] = STYLE_STRONG, [DIAGNOSIS_WARNING] = STYLE_WARNING, [DIAGNOSIS_ERROR] = STYLE_BAD};
    LIST_EACH(const struct diagnosis, diagnosis, diagnoses) {
        page_gap(page);
        page_add(page, styles[diagnosis->severity], "%s: ", diagnosis_severity_name(diagnosis->severity));
        page_hang(page, "  ");
        page_add(page, STYLE_PLAIN, "%s ", diagnosis->message);
        page_line(page, STYLE_FAINT, "[%s]", diagnosis->id);

        page_add(page, STYLE_PLAIN, "  → ");
        page_hang(page, NULL);
        page_line(page, STYLE_PLAIN, "%s", diagnosis->remedy);
    }
}
