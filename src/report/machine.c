/* Machines in a line each, and diagnoses, for people. */
#include "gpucompat/report/machine_report.h"
#include <string.h>

enum {
    MOST_MACHINES_SHOWN = 3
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

static void show_machine(struct page *page, const struct machine *machine)
{
    page_add(page, STYLE_STRONG, "Machine: ");
    page_hang(page, NULL);
    page_add(page, STYLE_PLAIN, "%s: %s", machine->file ? machine->name : "this one",
             devices_phrase(page->arena, machine));

    for (enum backend backend = 0; backend < BACKEND_COUNT; backend++) {
        const struct driver *driver = &machine->drivers[backend];
        if (driver->version || driver->problem)
            page_add(page, STYLE_PLAIN, "; %s driver%s%s%s", backend_names[backend].driver, driver->version ? " " : "",
                     driver->version ? driver->version : "", driver->problem ? " (broken)" : "");

        const struct installed toolkit = machine_installed(machine, backend_names[backend].toolkit);
        if (toolkit.versions.count)
            page_add(page, STYLE_PLAIN, "; %s %s", toolkit.name, toolkit.versions.items[0].version);
    }
    page_end(page);
}

void machines_show(struct page *page, machine_list machines)
{
    if (machines.count > MOST_MACHINES_SHOWN) {
        page_add(page, STYLE_STRONG, "Machines: ");
        page_line(page, STYLE_PLAIN, "%u profiles, %s to %s", machines.count, machines.items[0].name,
                  machines.items[machines.count - 1].name);
        return;
    }

    LIST_EACH(const struct machine, machine, machines)
        show_machine(page, machine);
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
