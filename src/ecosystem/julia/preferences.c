#include "gpucompat/ecosystem/julia/preferences.h"
#include "gpucompat/base/file.h"
#include <string.h>

struct preferences {
    struct arena *arena;
    const struct julia_project *project;
    const struct node *local;
    finding_list *findings;
};

/* Julia finds a package's preferences by its UUID, and so only if the project lists the package. Returns whether it
 * does, and warns of preferences that go unread. */
static bool check_listed(const struct preferences *preferences, const char *package)
{
    if (project_dependency(preferences->project, package))
        return true;

    const struct node *table = node_get(preferences->local, package);
    if (table)
        LIST_PUSH(preferences->arena, *preferences->findings) = (struct finding){
            .id = "ignored-preferences",
            .level = FINDING_WARNING,
            .message = arena_printf(preferences->arena, "Julia ignores these preferences, because %s does not list %s.",
                                    preferences->project->file, package),
            .advice = arena_printf(preferences->arena, "Add %s to its [extras].", package),
            .place = {table->file, table->start.line},
        };
    return false;
}

static const struct node *setting(const struct preferences *preferences, const char *package, const char *key)
{
    const struct node *local = node_get(node_get(preferences->local, package), key);
    return local ? local : node_get(node_get(node_get(preferences->project->document, "preferences"), package), key);
}

/* The rules are those of CUDA_Runtime_jll's platform_augmentation.jl. */
static bool read_cuda(const struct preferences *preferences, struct demands *demands, struct error *err)
{
    static const char package[] = CUDA_JL_TOOLKIT_SETTING;
    if (!check_listed(preferences, package))
        return true;

    const struct node *version = setting(preferences, package, "version");
    const bool old_form = version && strcmp(version->text, "local") == 0;
    if (old_form)
        version = setting(preferences, package, "actual_version");

    bool local = false;
    struct version parsed;
    if (!node_read_bool(setting(preferences, package, "local"), &local, err) || !node_expect(version, NODE_STRING, err))
        return false;
    if (version && !version_parse(version->text, &parsed))
        return node_error(err, version, "\"%s\" is not a CUDA version such as 12.6", version->text);

    if (local || old_form)
        demands->cuda_jl_toolkit = "local";
    else
        demands->cuda_jl_toolkit = version ? "chosen" : "default";
    if (version)
        demands->cuda_jl_version = (struct stated){version->text, {version->file, version->start.line}};
    return true;
}

const char *preferences_file(struct arena *arena, draft_list drafts, const struct julia_project *project)
{
    const char *folder = path_folder(arena, project->file);
    const char *preferred = path_join(arena, folder, "JuliaLocalPreferences.toml");
    return drafts_have_file(drafts, preferred) ? preferred : path_join(arena, folder, "LocalPreferences.toml");
}

bool preferences_read(struct arena *arena, draft_list drafts, const struct julia_project *project,
                      struct demands *demands, finding_list *findings, struct error *err)
{
    struct preferences preferences = {.arena = arena, .project = project, .findings = findings};
    const char *file = preferences_file(arena, drafts, project);
    if (drafts_have_file(drafts, file)) {
        preferences.local = drafts_load_toml(arena, drafts, file, err);
        if (!preferences.local)
            return false;
    }

    if (check_listed(&preferences, "NEO_jll") && setting(&preferences, "NEO_jll", "libze_intel_gpu_path"))
        demands->oneapi_jl_driver = "system";
    return read_cuda(&preferences, demands, err);
}
