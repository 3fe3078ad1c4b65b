/* The commands that change the project, in memory. */
#include "gpucompat/base/file.h"
#include "gpucompat/ecosystem/julia/edit.h"
#include "gpucompat/ecosystem/julia/range.h"
#include "gpucompat/report/words.h"
#include "shell.h"
#include <ctype.h>
#include <string.h>
#include <strings.h>

static const struct model *model_of(const struct turn *turn)
{
    return turn->shell->view.report->model;
}

static const char *spelt(const struct turn *turn, const char *name)
{
    return native_is_known(turn->arena, name) ? name : model_spelling(model_of(turn), name);
}

/* Starts an edit of the Julia project. Its drafts reach the turn through finish(). */
static bool begin(struct turn *turn, struct editor *editor)
{
    struct trial *trial = ARENA_NEW(turn->arena, struct trial, 1);
    trial->drafts = turn->settings.drafts;
    *editor =
        (struct editor){.arena = turn->arena, .inputs = &model_of(turn)->inputs, .trial = trial, .err = &turn->err};
    return model_of(turn)->environment.projects.count ||
           error_at(&turn->err, NULL, 0, "there is no Project.toml to edit");
}

static bool finish(struct turn *turn, const struct editor *editor)
{
    turn->settings.drafts = editor->trial->drafts;
    return true;
}

static const struct julia_project *project_of(const struct turn *turn)
{
    return model_of(turn)->environment.projects.items;
}

static bool is_native(const struct turn *turn, const char *name)
{
    return turn->shell->start->native_file && (!turn->shell->start->project_file || native_is_known(turn->arena, name));
}

static bool edit_native(struct turn *turn, const char *name, const char *spec)
{
    struct trial trial = {.drafts = turn->settings.drafts};
    const bool ok = native_edit(turn->arena, &trial, turn->shell->start->native_file, name, spec, &turn->err);
    turn->settings.drafts = trial.drafts;
    return ok;
}

/* `list`, which the history also holds, with one more item. */
static string_list extended(struct arena *arena, string_list list, const char *item)
{
    LIST_RESERVE(arena, list, list.count + 1);
    LIST_PUSH(arena, list) = item;
    return list;
}

/* Takes a package out of those that were asked for as with --add. False if it is not among them. */
static bool forget_add(struct turn *turn, const char *name)
{
    const string_list before = turn->settings.adds;
    turn->settings.adds = (string_list){0};
    LIST_EACH(const char *, add, before)
        if (strcasecmp(arena_strndup(turn->arena, *add, strcspn(*add, "=@")), name) != 0)
            LIST_PUSH(turn->arena, turn->settings.adds) = *add;
    return turn->settings.adds.count < before.count;
}

/* Runs `edit` on each NAME[@SPEC] of the line. A SPEC may have spaces, but only a name starts with a letter. */
static bool edit_each(struct turn *turn, bool (*edit)(struct turn *turn, const char *item))
{
    const string_list words = turn->words;
    for (uint32_t first = 0, end = 0; first < words.count; first = end) {
        end = first + 1;
        while (end < words.count && !isalpha((unsigned char)*words.items[end]))
            end++;
        const char *item =
            text_join(turn->arena, (string_list){.items = words.items + first, .count = end - first}, " ", " ");
        if (text_ends_with(item, ","))
            item = arena_strndup(turn->arena, item, strlen(item) - 1);
        if (!edit(turn, item))
            return false;
    }
    return true;
}

static bool add_one(struct turn *turn, const char *item)
{
    struct wish wish;
    struct editor editor;
    if (!wish_parse(turn->arena, item, NULL, &wish, &turn->err))
        return false;

    wish.name = spelt(turn, wish.name);
    forget_add(turn, wish.name);
    if (is_native(turn, wish.name))
        return edit_native(turn, wish.name, wish.bound);
    if (!turn->shell->start->project_file) {
        turn->settings.adds = extended(turn->arena, turn->settings.adds, item);
        return true;
    }
    const char *compat = *wish.bound ? compat_text(turn->arena, wish.ranges) : NULL;
    return begin(turn, &editor) && edit_add(&editor, project_of(turn)->file, &wish) &&
           (!compat || edit_project(&editor, project_of(turn)->file, "compat", wish.name, compat)) &&
           finish(turn, &editor);
}

bool shell_add(struct turn *turn)
{
    return edit_each(turn, add_one);
}

static bool expect_dependency(struct turn *turn, const struct julia_project *project, const char *name)
{
    struct suggestion near = {.typo = name};
    LIST_EACH(const struct dependency, dependency, project->dependencies)
        suggestion_offer(&near, dependency->name);
    return project_dependency(project, name) || error_at(&turn->err, project->file, 0, "%s is not a dependency%s", name,
                                                         suggestion_text(turn->arena, &near));
}

static bool remove_one(struct turn *turn, const char *name)
{
    struct editor editor;
    name = spelt(turn, name);
    if (forget_add(turn, name))
        return true;
    if (is_native(turn, name))
        return edit_native(turn, name, NULL);
    return begin(turn, &editor) && expect_dependency(turn, project_of(turn), name) &&
           edit_drop(&editor, project_of(turn), name) && finish(turn, &editor);
}

bool shell_remove(struct turn *turn)
{
    return edit_each(turn, remove_one);
}

/* The project, or the checkout that "CHECKOUT:NAME" names. Steps `name` past that. */
static const struct julia_project *owner_of(struct turn *turn, const char **name)
{
    const char *colon = strchr(*name, ':');
    if (!colon)
        return project_of(turn);
    const char *owner = arena_strndup(turn->arena, *name, (size_t)(colon - *name));
    *name = spelt(turn, colon + 1);
    LIST_EACH(const struct checkout, checkout, model_of(turn)->environment.checkouts)
        if (checkout->origin == ORIGIN_PATH && strcasecmp(checkout->project.name, owner) == 0)
            return &checkout->project;
    error_at(&turn->err, NULL, 0, "%s is not a dev'ed package", owner);
    return NULL;
}

/* People type a bound as it stands in the file, too: = "1.2". */
static const char *bare_bound(struct arena *arena, const char *typed)
{
    const char *quote = strchr(typed, '"');
    return quote ? arena_strndup(arena, quote + 1, strcspn(quote + 1, "\"")) : typed + strspn(typed, " \t");
}

bool shell_compat(struct turn *turn)
{
    const char *name = spelt(turn, turn->words.items[0]);
    const char *spec = bare_bound(turn->arena, turn->rest + strlen(name));
    struct editor editor;
    range_list ranges;
    if (is_native(turn, name))
        return edit_native(turn, name, spec);
    const struct julia_project *project = begin(turn, &editor) ? owner_of(turn, &name) : NULL;
    return project && (strcmp(name, "julia") == 0 || expect_dependency(turn, project, name)) &&
           (!*spec || compat_parse(turn->arena, spec, &ranges, &turn->err)) &&
           edit_project(&editor, project->file, "compat", name, *spec ? spec : NULL) && finish(turn, &editor);
}

bool shell_pin(struct turn *turn)
{
    const struct report *report = turn->shell->view.report;
    struct wish wish;
    struct editor editor;
    if (!begin(turn, &editor) || !wish_parse(turn->arena, turn->rest, NULL, &wish, &turn->err))
        return false;
    const package_id id = problem_find(report->problem, spelt(turn, wish.name));
    const struct package *package = id == NO_ID ? NULL : problem_package(report->problem, id);
    if (!package || !package_is_julias(package))
        return error_at(&turn->err, NULL, 0, "%s is not a registered package that this project uses", wish.name);
    set_word *wanted = package_select(turn->arena, package, wish.ranges);
    set_intersect(wanted, package->available, package->words);
    const bool as_is = !*wish.bound && report->solution && solution_has(report->problem, report->solution, id);
    const uint32_t release = as_is ? report->solution->state[id] : set_previous(wanted, package->count);
    if (release == SET_NONE)
        return error_at(&turn->err, NULL, 0, "%s has no such release; see versions %s", wish.name, wish.name);
    return edit_use_release(&editor, package->name, package->uuid, package_version(package, release)) &&
           edit_manifest(&editor, package->name, package->uuid, "pinned", "true") && finish(turn, &editor);
}

/* Makes one change to the present state. `changed` gets the scenario with it. */
static bool make_change(struct turn *turn, struct change change, struct scenario *changed)
{
    const struct view *view = &turn->shell->view;
    struct trial trial;
    *changed = view->scenario;
    if (!scenario_change(turn->arena, changed, view->report->model, (change_list){.items = &change, .count = 1}, &trial,
                         &turn->err))
        return false;
    turn->settings.drafts = trial.drafts;
    return true;
}

/* The version that the solution has or, failing that, the newest. NULL if there is none. */
static const char *version_taken(const struct report *report, const char *name)
{
    const package_id id = problem_find(report->problem, name);
    if (id == NO_ID)
        return NULL;
    const struct package *package = problem_package(report->problem, id);
    const bool solved = report->solution && solution_has(report->problem, report->solution, id);
    const uint32_t release = solved ? report->solution->state[id] : package_newest(package);
    return release == SET_NONE ? NULL : package_version(package, release);
}

bool shell_free(struct turn *turn)
{
    struct change change = {.kind = CHANGE_UNPIN, .package = spelt(turn, turn->rest)};
    struct scenario changed;
    LIST_EACH(const struct checkout, checkout, model_of(turn)->environment.checkouts)
        if (strcmp(checkout->project.name, change.package) == 0)
            change.kind = CHANGE_FREE;
    if (change.kind == CHANGE_UNPIN)
        return make_change(turn, change, &changed) ||
               error_at(&turn->err, NULL, 0, "%s is neither pinned nor a checkout", turn->rest);
    if (!make_change(turn, change, &changed))
        return false;
    /* A checkout gives way to the release that the solver takes, so the edit is made again with that. */
    const struct report *report = scenario_report(turn->arena, &changed, DETAIL_VERDICT, &turn->err);
    if (!report)
        return false;
    change.version = version_taken(report, change.package);
    return make_change(turn, change, &changed);
}

const char *shell_path(struct arena *arena, const struct shell *shell, const char *path)
{
    const char *home = environment_nonempty(shell->call->environment, "HOME");
    return home && text_starts_with(path, "~/") ? arena_printf(arena, "%s%s", home, path + 1) : path;
}

bool shell_dev(struct turn *turn)
{
    struct editor editor;
    struct julia_project checkout;
    if (!begin(turn, &editor))
        return false;
    const char *folder = path_tidy(turn->arena, shell_path(turn->arena, turn->shell, turn->rest));
    const char *file = folder_exists(folder) ? project_file_in(turn->arena, turn->settings.drafts, folder) : NULL;
    if (!file)
        return error_at(&turn->err, turn->rest, 0, "not a folder with a Project.toml");
    if (!project_load(turn->arena, turn->settings.drafts, file, editor.inputs->julia->number, &checkout, &turn->err))
        return false;
    if (!checkout.name)
        return error_at(&turn->err, file, 0, "not a package: it needs a name and a uuid");
    const char *path =
        path_between(turn->arena, path_folder(turn->arena, model_of(turn)->environment.manifest.file), folder);
    return edit_add(&editor, project_of(turn)->file, &(struct wish){.name = checkout.name, .uuid = checkout.uuid}) &&
           edit_project(&editor, project_of(turn)->file, "sources", checkout.name, NULL) &&
           edit_use_release(&editor, checkout.name, checkout.uuid, NULL) &&
           edit_manifest(&editor, checkout.name, checkout.uuid, "path", path) &&
           edit_manifest(&editor, checkout.name, checkout.uuid, "version", checkout.version) && finish(turn, &editor);
}

bool shell_julia(struct turn *turn)
{
    turn->settings.julia = turn->rest;
    return turn->shell->start->julia.version || error_at(&turn->err, NULL, 0, "this is not a Julia project");
}

bool shell_machine(struct turn *turn)
{
    struct shell *shell = turn->shell;
    const char *whole = shell_path(turn->arena, shell, turn->rest);
    string_list machines = {0};
    if (file_exists(whole) || folder_exists(whole))
        LIST_PUSH(turn->arena, machines) = whole;
    else
        LIST_EACH(const char *, word, turn->words)
            LIST_PUSH(turn->arena, machines) = shell_path(turn->arena, shell, *word);
    turn->settings.machines = machines;
    if (!text_listed(machines, "here"))
        return true;
    if (machines.count > 1)
        return error_at(&turn->err, NULL, 0,
                        "here cannot go with profiles; save one with gpucompat probe --format yaml");
    /* Probed once, since that may take far longer than a solve. */
    return shell->here.count || machines_load(shell->call->arena, shell->call->environment, (string_list){0},
                                              shell->start->timeout_ms, &shell->here, &turn->err);
}

bool shell_prefer(struct turn *turn)
{
    return preference_parse(turn->rest, &turn->settings.preference) ||
           error_at(&turn->err, NULL, 0, "prefer takes locked, newest or oldest");
}

static void add_assumption(struct turn *turn, const char *text)
{
    if (!text_listed(turn->settings.assumptions, text))
        turn->settings.assumptions = extended(turn->arena, turn->settings.assumptions, text);
}

static bool expect_bound(struct turn *turn, const struct change *assumption)
{
    const struct problem *problem = turn->shell->view.report->problem;
    LIST_EACH(const struct fact, fact, problem->facts)
        if (assumption_is_about(assumption, problem, fact))
            return true;
    return error_at(&turn->err, NULL, 0, "%s has no bound on %s in this project", assumption->owner,
                    assumption->package);
}

bool shell_assume(struct turn *turn)
{
    const char *text = text_join(turn->arena, turn->words, " ", " ");
    struct change change;
    if (strcmp(text, "none") == 0) {
        turn->settings.assumptions = (string_list){0};
        return true;
    }
    const bool is_install = turn->words.count == 1 && strchr(text, '@');
    if (!is_install && !assumption_parse(turn->arena, text, &change))
        return error_at(&turn->err, NULL, 0, "write assume Metal accepts GPUArrays@11, or assume rocm@6.0");
    if (!is_install && !expect_bound(turn, &change))
        return false;
    add_assumption(turn, text);
    return true;
}

/* A version as a bound can name it: without a prerelease or a build. */
static const char *bound_for(struct arena *arena, const char *version)
{
    return version ? arena_strndup(arena, version, strcspn(version, "+-")) : "*";
}

/* A fix that is no edit of the user's files becomes a setting or an assumption. */
static void adopt_change(struct turn *turn, const struct change *change)
{
    struct arena *arena = turn->arena;
    if (change->kind == CHANGE_JULIA)
        turn->settings.julia = change->version;
    else if (change->kind == CHANGE_MACHINE)
        add_assumption(turn, arena_printf(arena, "%s@%s", change->package, change->version));
    else if (change->kind == CHANGE_UPSTREAM)
        add_assumption(turn, arena_printf(arena, "%s@%s accepts %s@%s", change->owner,
                                          bound_for(arena, change->owner_version), change->package,
                                          bound_for(arena, change->version)));
}

bool shell_apply(struct turn *turn)
{
    const struct report *report = shell_report(turn, DETAIL_FIXES | DETAIL_FINDINGS);
    if (!report)
        return false;
    const uint32_t number = turn_number(turn);
    if (!report->fixes.ranked.count)
        return error_at(&turn->err, NULL, 0, "there is no fix to apply");
    if (number < 1 || number > report->fixes.ranked.count)
        return error_at(&turn->err, NULL, 0, "there is no fix %s; fixes shows their numbers", turn->rest);
    const struct fix *fix = &report->fixes.ranked.items[number - 1];
    if (fix->trial.edits.count)
        turn->settings.drafts = fix->trial.drafts;
    LIST_EACH(const struct change, change, fix->changes)
        adopt_change(turn, change);
    page_line(&turn->page, STYLE_STRONG, "%s", words_fix(turn->arena, fix));
    return true;
}
