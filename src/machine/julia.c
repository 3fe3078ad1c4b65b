/* Finds the installed Julia from its files alone: starting it would take a hundred times longer than resolving. */
#include "gpucompat/machine/julia.h"
#include "gpucompat/base/file.h"
#include "gpucompat/base/text.h"
#include "gpucompat/model/version.h"
#include <cjson/cJSON.h>
#include <string.h>

/* The text up to the first of `stops`, if that is a version of three numbers; otherwise NULL. */
static const char *valid_version(struct arena *arena, const char *text, const char *stops)
{
    struct version version;
    const char *cut = text ? arena_strndup(arena, text, strcspn(text, stops)) : NULL;
    return cut && version_parse(cut, &version) && version.given == 3 ? cut : NULL;
}

static bool read_prefix(struct arena *arena, const char *prefix, struct julia_install *out)
{
    static const char define[] = "#define JULIA_VERSION_STRING \"", library[] = "libjulia.so.";
    struct error ignored;
    const char *header = file_read(arena, path_join(arena, prefix, "include/julia/julia_version.h"), NULL, &ignored);
    const char *line = header ? strstr(header, define) : NULL;
    out->prefix = prefix;
    out->version = line ? valid_version(arena, line + strlen(define), "\"+") : NULL;

    /* A distribution may keep the headers in another package. */
    static const char *const folders[] = {"lib", "lib64"};
    for (size_t i = 0; !out->version && i < COUNT_OF(folders); i++) {
        const char *real = path_real(arena, arena_printf(arena, "%s/%s/libjulia.so.1", prefix, folders[i]));
        if (real && text_starts_with(path_name(real), library))
            out->version = valid_version(arena, path_name(real) + strlen(library), "+");
    }
    return out->version != NULL;
}

static bool read_program(struct arena *arena, const char *program, struct julia_install *out)
{
    const char *real = program ? path_real(arena, program) : NULL;
    return real && read_prefix(arena, path_folder(arena, path_folder(arena, real)), out);
}

static const cJSON *member(const cJSON *object, const char *key)
{
    return key ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

static const char *string_member(const cJSON *object, const char *key)
{
    return cJSON_GetStringValue(member(object, key));
}

/* The channel of the deepest override that holds the working directory. */
static const char *override_channel(struct arena *arena, const cJSON *config)
{
    const char *here = path_real(arena, "."), *channel = NULL;
    const cJSON *overrides = member(config, "Overrides"), *entry = NULL;
    size_t longest = 0;
    cJSON_ArrayForEach(entry, overrides) {
        const char *path = string_member(entry, "Path");
        if (here && path && strlen(path) >= longest &&
            text_starts_with(path_join(arena, here, ""), path_join(arena, path, ""))) {
            longest = strlen(path);
            channel = string_member(entry, "Channel");
        }
    }
    return channel;
}

static bool read_channel(struct arena *arena, const cJSON *config, const char *folder, const char *name,
                         struct julia_install *out)
{
    /* A channel may be an alias of another. The limit ends a cycle of them. */
    const cJSON *channels = member(config, "InstalledChannels"), *channel = member(channels, name);
    for (int hops = 0; hops < 8 && string_member(channel, "Target"); hops++)
        channel = member(channels, string_member(channel, "Target"));

    if (string_member(channel, "Command"))
        return read_program(arena, string_member(channel, "Command"), out);

    const char *version = string_member(channel, "Version"), *path = string_member(channel, "Path");
    if (!path)
        path = string_member(member(member(config, "InstalledVersions"), version), "Path");
    out->prefix = path ? path_tidy(arena, path_join(arena, folder, path)) : NULL;
    out->version = valid_version(arena, version, "+");
    return out->version != NULL;
}

static bool read_juliaup(struct arena *arena, char *const *environment, struct julia_install *out)
{
    const char *depot = environment_nonempty(environment, "JULIAUP_DEPOT_PATH");
    const char *home = environment_nonempty(environment, "HOME");
    if (!depot && !home)
        return false;

    const char *folder = depot ? path_join(arena, depot, "juliaup") : path_join(arena, home, ".julia/juliaup");
    struct error ignored;
    cJSON *config = cJSON_Parse(file_read(arena, path_join(arena, folder, "juliaup.json"), NULL, &ignored));

    const char *channel = environment_nonempty(environment, "JULIAUP_CHANNEL");
    if (!channel && config)
        channel = override_channel(arena, config);
    out->follows_manifest = !channel && cJSON_IsTrue(member(member(config, "Settings"), "ManifestVersionDetect"));

    const bool found = read_channel(arena, config, folder, channel ? channel : string_member(config, "Default"), out);
    cJSON_Delete(config);
    return found;
}

bool julia_install_find(struct arena *arena, char *const *environment, struct julia_install *out)
{
    *out = (struct julia_install){0};
    /* juliaup's launcher is also called julia, but has no install around it. */
    return read_program(arena, path_search(arena, environment, "julia"), out) || read_juliaup(arena, environment, out);
}

const char *julia_installed_version(struct arena *arena, char *const *environment)
{
    struct julia_install install;
    return julia_install_find(arena, environment, &install) ? install.version : NULL;
}
