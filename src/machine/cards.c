/* The GPUs on the PCI bus, as sysfs shows them whether or not any driver works. */
#include "gpucompat/base/embedded.h"
#include "gpucompat/base/file.h"
#include "gpucompat/base/text.h"
#include "gpucompat/machine/host.h"
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    CLASS_DISPLAY = 0x03,
    CLASS_ACCELERATOR = 0x12,
};

static const uint32_t vendor_ids[BACKEND_COUNT] = {
    [BACKEND_CUDA] = 0x10de, [BACKEND_ROCM] = 0x1002, [BACKEND_ONEAPI] = 0x8086};

static uint32_t number_of(const char *text)
{
    return text ? (uint32_t)strtoul(text, NULL, 0) : 0;
}

static const char *attribute_path(const struct host *host, const char *pci, const char *name)
{
    return host_path(host, "/sys/bus/pci/devices/%s/%s", pci, name);
}

static const char *attribute(const struct host *host, const char *pci, const char *name)
{
    return host_read(host, attribute_path(host, pci, name));
}

static const char *bound_module(const struct host *host, const char *pci)
{
    char target[1024];
    const ssize_t length = readlink(attribute_path(host, pci, "driver"), target, sizeof target);
    return length > 0 ? path_name(arena_strndup(host->arena, target, (size_t)length)) : NULL;
}

static const char *render_node(const struct host *host, const char *pci)
{
    const string_list nodes = host_matches(host, attribute_path(host, pci, "drm/renderD*"));
    return nodes.count ? arena_printf(host->arena, "/dev/dri/%s", path_name(nodes.items[0])) : NULL;
}

static void identify_nvidia(const struct host *host, struct card *card)
{
    const char *facts = host_read(host, host_path(host, "/proc/driver/nvidia/gpus/%s/information", card->device.pci));
    const char *model = host_field(host, facts, "Model:");
    const char *minor = host_version(host, host_field(host, facts, "Device Minor:"));

    card->device.name = model && strcmp(model, "Unknown") != 0 ? model : NULL;
    card->node = minor ? arena_printf(host->arena, "/dev/nvidia%s", minor) : NULL;
}

/* KFD's gfx_target_version is major * 10000 + minor * 100 + step; the name has the last two in hexadecimal. */
static const char *kfd_arch(const struct host *host, const char *pci)
{
    const string_list nodes = host_matches(host, host_path(host, "/sys/class/kfd/kfd/topology/nodes/*/properties"));
    LIST_EACH(const char *, node, nodes) {
        const char *properties = host_read(host, *node);
        const uint32_t target = number_of(host_field(host, properties, "gfx_target_version "));
        const uint32_t location = number_of(host_field(host, properties, "location_id "));
        const char *slot =
            arena_printf(host->arena, "%04x:%02x:%02x.", number_of(host_field(host, properties, "domain ")),
                         location >> 8 & 0xff, location >> 3 & 0x1f);

        if (target && text_starts_with(pci, slot))
            return arena_printf(host->arena, "gfx%u%x%x", target / 10000, target / 100 % 100, target % 100);
    }
    return NULL;
}

static void identify_amd(const struct host *host, struct card *card)
{
    static const char *const integrated[] = {"gfx902",  "gfx909",  "gfx90c",  "gfx1033",
                                             "gfx1035", "gfx1036", "gfx1103", "gfx115"};

    struct device *device = &card->device;
    device->name = attribute(host, device->pci, "product_name");
    device->arch = kfd_arch(host, device->pci);
    card->node = render_node(host, device->pci);

    for (size_t i = 0; device->arch && i < COUNT_OF(integrated); i++)
        if (text_starts_with(device->arch, integrated[i]))
            device->integrated = ANSWER_YES;
}

void card_identify_intel(const struct host *host, struct card *card)
{
    const char *id = arena_printf(host->arena, "%04x", card->id);
    const string_list rows = text_split(host->arena, embedded_find("data/intel-gpus.txt")->data, '\n');
    LIST_EACH(const char *, row, rows) {
        const string_list fields = text_split(host->arena, *row, ' ');
        if (fields.count != 4 || !text_starts_with(id, fields.items[0]))
            continue;

        const char *kind = fields.items[2], *driver = fields.items[3];
        card->device.arch = fields.items[1];
        card->device.integrated = strcmp(kind, "integrated") == 0 ? ANSWER_YES : ANSWER_NO;
        card->device.datacenter = strcmp(kind, "datacenter") == 0 ? ANSWER_YES : ANSWER_NO;
        if (strcmp(driver, "legacy") == 0)
            card->intel_driver = INTEL_DRIVER_LEGACY;
        else if (strcmp(driver, "none") == 0)
            card->intel_driver = INTEL_DRIVER_NONE;
        else
            card->intel_driver = INTEL_DRIVER_CURRENT;
        return;
    }
}

static void identify_intel(const struct host *host, struct card *card)
{
    card->node = render_node(host, card->device.pci);

    /* Where Intel's processors have their graphics. */
    if (strcmp(card->device.pci, "0000:00:02.0") == 0)
        card->device.integrated = ANSWER_YES;
    card_identify_intel(host, card);
}

/* The Instinct MI300 is an accelerator by its class; what Intel has in that class are neural processors. */
static enum backend backend_of(const struct host *host, const char *pci)
{
    const uint32_t class = number_of(attribute(host, pci, "class")) >> 16;
    if (class != CLASS_DISPLAY && class != CLASS_ACCELERATOR)
        return BACKEND_COUNT;

    const uint32_t vendor = number_of(attribute(host, pci, "vendor"));
    enum backend backend = 0;
    while (backend < BACKEND_COUNT && vendor_ids[backend] != vendor)
        backend++;
    return class == CLASS_DISPLAY || backend == BACKEND_ROCM ? backend : BACKEND_COUNT;
}

bool cards_list(const struct host *host, card_list *out)
{
    static void (*const identify[BACKEND_COUNT])(const struct host *, struct card *) = {
        [BACKEND_CUDA] = identify_nvidia, [BACKEND_ROCM] = identify_amd, [BACKEND_ONEAPI] = identify_intel};

    const string_list addresses = folder_list(host->arena, host_path(host, "/sys/bus/pci/devices"));
    *out = (card_list){0};
    LIST_EACH(const char *, pci, addresses) {
        const enum backend backend = backend_of(host, *pci);
        if (backend == BACKEND_COUNT)
            continue;

        struct card card = {.device = {.backend = backend, .pci = *pci},
                            .id = number_of(attribute(host, *pci, "device")),
                            .module = bound_module(host, *pci)};
        identify[backend](host, &card);
        LIST_PUSH(host->arena, *out) = card;
    }
    return addresses.count > 0;
}
