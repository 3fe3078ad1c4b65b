/* Which code runs on which GPU. For NVIDIA: https://docs.nvidia.com/cuda/blackwell-compatibility-guide */
#include "group.h"
#include <ctype.h>
#include <string.h>
#include <strings.h>

bool target_parse(struct arena *arena, const char *text, struct build_target *out)
{
    const bool ptx = strncasecmp(text, "compute_", strlen("compute_")) == 0;
    const char *rest = ptx ? text + strlen("compute_") : text;
    const char *arch = machine_arch(arena, BACKEND_CUDA, rest);
    if (arch) {
        const char last = (char)tolower((unsigned char)rest[strlen(rest) - 1]);
        const char *suffix = arena_strndup(arena, &last, last == 'a' || last == 'f' ? 1 : 0);
        out->backend = BACKEND_CUDA;
        out->stated.text = arena_printf(arena, "%s%s%s", ptx ? "compute_" : "sm_", arch + strlen("sm_"), suffix);
        return true;
    }

    const bool amd = strncasecmp(text, "gfx", strlen("gfx")) == 0;
    out->backend = amd ? BACKEND_ROCM : BACKEND_ONEAPI;
    out->stated.text = amd && text_ends_with(text, "-generic") ? text : machine_arch(arena, out->backend, text);
    return out->stated.text && !ptx && strncasecmp(text, "sm", 2) != 0;
}

const char *arch_capability(struct arena *arena, const char *arch)
{
    const char *underscore = arch ? strchr(arch, '_') : NULL;
    if (!underscore)
        return NULL;

    const char *digits = underscore + 1;
    const int length = (int)strspn(digits, "0123456789");
    return length > 1 ? arena_printf(arena, "%.*s.%c", length - 1, digits, digits[length - 1]) : NULL;
}

bool target_is_known(struct arena *arena, const struct catalog *catalog, const struct build_target *target,
                     struct suggestion *near)
{
    const char *known = node_string(node_get(catalog->architectures, "targets"), backend_names[target->backend].name);
    const char *name = target->stated.text;
    struct pattern pattern;
    struct error ignored;
    if (!known || !pattern_parse(arena, known, &pattern, &ignored))
        return true;

    if (target->backend == BACKEND_CUDA) {
        const char *capability = arch_capability(arena, name);
        if (version_is_beyond(capability, node_string(catalog->architectures, "newest-cc")))
            return true;
        /* Any other sm_ name is as near as the right one, so none is suggested. */
        return pattern_matches(&pattern, machine_arch(arena, BACKEND_CUDA, capability));
    }

    LIST_EACH(const char *, word, pattern.words)
        suggestion_offer(near, *word);

    /* SYCL spells a target intel_gpu_acm_g10, and ocloc acm-g10. */
    static const char *const to_ocloc[] = {"intel_gpu_", "", "_", "-", NULL};
    return pattern_matches(&pattern, text_replace(arena, name, to_ocloc));
}

/* gfx11-generic covers gfx11xx, and gfx10-3-generic covers gfx103x. Erring wide here never raises a false alarm. */
static bool generic_covers(const char *target, const char *arch)
{
    for (; strcmp(target, "-generic") != 0; target++) {
        if (*target == '-')
            continue;
        if (*target != *arch)
            return false;
        arch++;
    }
    return true;
}

bool target_runs_on(struct arena *arena, const struct build_target *target, const char *arch)
{
    const char *text = target->stated.text;
    if (target->backend == BACKEND_ROCM && text_ends_with(text, "-generic"))
        return generic_covers(text, arch);
    /* Intel's names for one chip vary (dg2, acm-g10), and SYCL programs usually carry SPIR-V as well. */
    if (target->backend != BACKEND_CUDA)
        return target->backend == BACKEND_ONEAPI || strcmp(text, arch) == 0;

    struct version built, device;
    version_parse(arch_capability(arena, text), &built);
    version_parse(arch_capability(arena, arch), &device);
    const int order = triple_compare(device.number, built.number);

    /* sm_90a runs only on 9.0, and plain PTX on any later GPU. The rest stays within its major version. */
    if (text_ends_with(text, "a"))
        return order == 0;
    const bool any_later = text_starts_with(text, "compute_") && !text_ends_with(text, "f");
    return order >= 0 && (any_later || device.number.part[0] == built.number.part[0]);
}
