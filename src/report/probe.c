/* The probe's report, made to be pasted into a bug report. It leaves out the host's name. */
#include "gpucompat/report/machine_report.h"
#include <string.h>

enum {
    VALUE_COLUMN = 18,
    DETAIL_COLUMN = 28,
};

static void start_row(struct page *page, const char *name, size_t column)
{
    page_add(page, STYLE_PLAIN, "  %s ", name);
    page_pad(page, column);
    page_hang(page, NULL);
}

static void start_section(struct page *page, const char *title)
{
    page_gap(page);
    page_line(page, STYLE_STRONG, "%s", title);
}

static void show_fact(struct page *page, const char *before, const char *value)
{
    if (value)
        page_add(page, STYLE_PLAIN, "%s%s", before, value);
}

/* `above` is the problem of the device before it, or NULL. */
static void show_device(struct page *page, const struct device *device, const char *above)
{
    static const char *const fp64[] = {NULL, "no fp64", "fp64"}, *const fp16[] = {NULL, "no fp16", "fp16"};
    start_row(page, device->label, VALUE_COLUMN);
    page_add(page, STYLE_PLAIN, "%s", device_title(page->arena, device));
    show_fact(page, ", ", device->arch);
    if (device->memory_mib)
        page_add(page, STYLE_PLAIN, ", %u MiB", device->memory_mib);
    show_fact(page, ", ", device->integrated == ANSWER_YES ? "integrated" : NULL);
    show_fact(page, ", ", fp64[device->fp64]);
    show_fact(page, ", ", fp16[device->fp16]);
    show_fact(page, ", at ", device->problem ? NULL : device->pci);
    page_end(page);

    if (device->problem) {
        start_row(page, "", VALUE_COLUMN);
        page_line(page, device->broken ? STYLE_BAD : STYLE_WARNING, "not usable: %s",
                  above && strcmp(above, device->problem) == 0 ? "likewise" : device->problem);
    }
}

static void show_driver(struct page *page, const struct driver *driver, const char *name)
{
    start_row(page, name, VALUE_COLUMN);
    if (driver->presence == PRESENCE_UNKNOWN || driver->presence == PRESENCE_NONE)
        page_add(page, STYLE_FAINT, "%s", driver->presence == PRESENCE_NONE ? "none" : "unknown");
    else
        page_add(page, STYLE_PLAIN, "%s", driver->version ? driver->version : "version unknown");
    show_fact(page, ", for CUDA up to ", driver->cuda);
    if (driver->problem)
        page_add(page, STYLE_BAD, ", broken");
    page_end(page);
}

static void show_version(struct page *page, const char *name, const char *version, const char *file)
{
    start_row(page, name, VALUE_COLUMN);
    page_add(page, STYLE_PLAIN, "%-11s ", version);
    page_line(page, STYLE_FAINT, "%s", file ? file : "");
}

static void show_installed(struct page *page, const struct machine *machine)
{
    LIST_EACH(const struct installed, entry, machine->installed) {
        for (uint32_t i = 0; i < entry->versions.count; i++)
            show_version(page, i ? "" : entry->name, entry->versions.items[i].version,
                         entry->versions.items[i].source.file);
        if (!entry->versions.count)
            show_version(page, entry->name, entry->presence == PRESENCE_NONE ? "none" : "unknown", entry->source.file);
    }

    const struct host_compiler *host = &machine->nvcc_host;
    if (host->name)
        show_version(page, "nvcc calls", arena_printf(page->arena, "%s %s", host->name, host->version),
                     host->source.file);
}

void probe_show(struct page *page, const struct machine *machine)
{
    page_line(page, STYLE_PLAIN, "%s %s on %s", machine->os, machine->kernel, machine->cpu);

    start_section(page, "Devices");
    LIST_EACH(const struct device, device, machine->devices)
        show_device(page, device, device > machine->devices.items ? device[-1].problem : NULL);
    if (!machine->devices.count)
        page_line(page, STYLE_PLAIN, "  %s", machine->devices_known ? "no GPU was found" : "unknown");

    start_section(page, "Drivers");
    for (enum backend backend = 0; backend < BACKEND_COUNT; backend++)
        show_driver(page, &machine->drivers[backend], backend_names[backend].driver);

    if (machine->installed.count)
        start_section(page, "Installed (the default first)");
    show_installed(page, machine);

    if (machine->details.count)
        start_section(page, "Details");
    LIST_EACH(const struct machine_detail, detail, machine->details) {
        start_row(page, detail->name, DETAIL_COLUMN);
        page_line(page, STYLE_PLAIN, "%s", detail->value);
    }

    diagnoses_show(page, machine->diagnoses);
}
