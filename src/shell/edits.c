/* The commands that change the project, in memory. */
#include "gpucompat/base/file.h"
#include "gpucompat/gpu/machines.h"
#include "gpucompat/report/words.h"
#include "shell.h"
#include <ctype.h>
#include <string.h>
#include <strings.h>

static const struct project *project_of(const struct turn *turn)
{
    return &turn->shell->start->project;
}

/* `name` as the project or its registry spells it. */
static const char *spelt(const struct turn *turn, const char *name)
{
    return ecosystem_knowing(turn->arena, name) ? name : model_spelling(turn->shell->view.model, name);
}

/* The commands of a part of the project; none if that is NULL or has no file. */
static struct command_hooks commands_of(const struct subproject *part)
{
    return part && part->file ? part->ecosystem->commands : (struct command_hooks){0};
}

static struct command_hooks commands_for(const struct turn *turn, const char *name)
{
    return commands_of(project_part_for_name(turn->arena, project_of(turn), name));
}

static bool refuse_edit(struct turn *turn)
{
    return error_at(&turn->err, NULL, 0, "there is no %s to edit", ecosystems[0]->file_name);
}

/* The drafts of an edit reach the turn through finish_edit(). */
static struct editor start_edit(struct turn *turn)
{
    struct trial *trial = ARENA_NEW(turn->arena, struct trial, 1);
    trial->drafts = turn->settings.drafts;
    return (struct editor){
        .arena = turn->arena, .contents = &turn->shell->view.model->contents, .trial = trial, .err = &turn->err};
}

static bool finish_edit(struct turn *turn, const struct editor *editor)
{
    turn->settings.drafts = editor->trial->drafts;
    return true;
}

/* A copy of `list` with one more item. The history shares the original, so that must not grow in place. */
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
    struct requirement requirement;
    if (!project_parse_requirement(turn->arena, project_of(turn), item, NULL, &requirement, &turn->err))
        return false;

    requirement.name = spelt(turn, requirement.name);
    forget_add(turn, requirement.name);

    const struct command_hooks commands = commands_for(turn, requirement.name);
    if (!commands.add) {
        turn->settings.adds = extended(turn->arena, turn->settings.adds, item);
        return true;
    }

    struct editor editor = start_edit(turn);
    if (!commands.add(&editor, &requirement))
        return false;
    return finish_edit(turn, &editor);
}

bool shell_add(struct turn *turn)
{
    return edit_each(turn, add_one);
}

static bool remove_one(struct turn *turn, const char *name)
{
    name = spelt(turn, name);
    if (forget_add(turn, name))
        return true;

    const struct command_hooks commands = commands_for(turn, name);
    if (!commands.remove)
        return refuse_edit(turn);

    struct editor editor = start_edit(turn);
    if (!commands.remove(&editor, name))
        return false;
    return finish_edit(turn, &editor);
}

bool shell_remove(struct turn *turn)
{
    return edit_each(turn, remove_one);
}

/* People type a bound as it stands in the file, too: = "1.2". */
static const char *bare_bound(struct arena *arena, const char *typed)
{
    const char *quote = strchr(typed, '"');
    return quote ? arena_strndup(arena, quote + 1, strcspn(quote + 1, "\"")) : typed + strspn(typed, " \t");
}

/* The first word is NAME, or CHECKOUT:NAME. */
bool shell_compat(struct turn *turn)
{
    const char *word = turn->words.items[0], *colon = strchr(word, ':');
    const char *checkout = colon ? arena_strndup(turn->arena, word, (size_t)(colon - word)) : NULL;
    const char *name = spelt(turn, colon ? colon + 1 : word);
    const char *bound = bare_bound(turn->arena, turn->rest + strlen(word));

    const struct command_hooks commands = commands_for(turn, checkout ? checkout : name);
    if (!commands.set_bound)
        return refuse_edit(turn);

    struct editor editor = start_edit(turn);
    if (!commands.set_bound(&editor, checkout, name, bound))
        return false;
    return finish_edit(turn, &editor);
}

/* Without a bound, the release that the solution has. Otherwise the newest within the bound, or SET_NONE. */
static uint32_t release_to_pin(struct arena *arena, const struct report *report, package_id id, struct bound bound)
{
    if (!*bound.text && report->solution && solution_has(report->problem, report->solution, id))
        return report->solution->state[id];

    const struct package *package = problem_package(report->problem, id);
    set_word *wanted = package_admitted(arena, package, bound);
    set_intersect(wanted, package->available, package->words);
    return set_previous(wanted, package->count);
}

bool shell_pin(struct turn *turn)
{
    const struct subproject *part = project_main_part(project_of(turn));
    const struct command_hooks commands = commands_of(part);
    if (!commands.pin)
        return refuse_edit(turn);

    struct requirement named;
    if (!project_parse_requirement(turn->arena, project_of(turn), turn->rest, NULL, &named, &turn->err))
        return false;

    const struct report *report = turn->shell->view.report;
    const package_id id = problem_find(report->problem, spelt(turn, named.name));
    const struct package *package = id == NO_ID ? NULL : problem_package(report->problem, id);
    if (!package || package->origin != ORIGIN_REGISTRY || package->traits != part->ecosystem->traits)
        return error_at(&turn->err, NULL, 0, "%s is not a registered package that this project uses", named.name);

    const uint32_t release = release_to_pin(turn->arena, report, id, named.bound);
    if (release == SET_NONE)
        return error_at(&turn->err, NULL, 0, "%s has no such release; see versions %s", named.name, named.name);

    struct editor editor = start_edit(turn);
    if (!commands.pin(&editor, package, release))
        return false;
    return finish_edit(turn, &editor);
}

/* Makes one change to the present state. `changed` gets the scenario with it. */
static bool make_change(struct turn *turn, struct change change, struct scenario *changed)
{
    /* The scenario is the view's, and not the model's, whose drafts may have been saved since. */
    struct model model = *turn->shell->view.model;
    model.scenario = turn->shell->view.scenario;

    struct trial trial;
    if (!model_change(turn->arena, &model, (change_list){.items = &change, .count = 1}, changed, &trial, &turn->err))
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
    LIST_EACH(const struct package, package, turn->shell->view.report->problem->packages)
        if ((package->origin == ORIGIN_PATH || package->origin == ORIGIN_REPO) &&
            strcmp(package->name, change.package) == 0)
            change.kind = CHANGE_FREE;

    if (change.kind == CHANGE_UNPIN) {
        if (!make_change(turn, change, &changed))
            return error_at(&turn->err, NULL, 0, "%s is neither pinned nor a checkout", turn->rest);
        return true;
    }

    if (!make_change(turn, change, &changed))
        return false;

    /* A checkout gives way to the release that the solver takes, so the edit is made again with that. */
    const struct report *report = resolve_scenario(turn->arena, &changed, DETAIL_VERDICT, &turn->err).report;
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
    const struct command_hooks commands = commands_of(project_main_part(project_of(turn)));
    if (!commands.develop)
        return refuse_edit(turn);

    const char *folder = path_tidy(turn->arena, shell_path(turn->arena, turn->shell, turn->rest));
    struct editor editor = start_edit(turn);
    if (!commands.develop(&editor, folder, turn->rest))
        return false;
    return finish_edit(turn, &editor);
}

bool shell_language(struct turn *turn)
{
    turn->settings.language = turn->rest;
    if (!project_of(turn)->language.version)
        return error_at(&turn->err, NULL, 0, "this is not a Julia project");
    return true;
}

bool shell_machine(struct turn *turn)
{
    /* The whole operand is tried first, since a path may have spaces. */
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
    if (shell->here.count)
        return true;
    return machines_load(shell->call->arena, shell->call->environment, (string_list){0}, shell->start->timeout_ms,
                         &shell->here, &turn->err);
}

bool shell_prefer(struct turn *turn)
{
    if (!preference_parse(turn->rest, &turn->settings.preference))
        return error_at(&turn->err, NULL, 0, "prefer takes locked, newest or oldest");
    return true;
}

static void add_assumption(struct turn *turn, const char *text)
{
    if (!text_listed(turn->settings.assumptions, text))
        turn->settings.assumptions = extended(turn->arena, turn->settings.assumptions, text);
}

static bool expect_bound(struct turn *turn, const struct assumed_bound *assumption)
{
    const struct problem *problem = turn->shell->view.report->problem;
    LIST_EACH(const struct fact, fact, problem->facts)
        if (assumption_is_about(assumption, problem, fact))
            return true;
    return error_at(&turn->err, NULL, 0, "%s has no bound on %s in this project", assumption->owner.name,
                    assumption->target.name);
}

bool shell_assume(struct turn *turn)
{
    const char *text = text_join(turn->arena, turn->words, " ", " ");
    if (strcmp(text, "none") == 0) {
        turn->settings.assumptions = (string_list){0};
        return true;
    }

    const bool is_install = turn->words.count == 1 && strchr(text, '@');
    if (!is_install) {
        struct assumed_bound bound;
        if (!assumption_parse(turn->arena, project_of(turn), text, &bound))
            return error_at(&turn->err, NULL, 0, "write assume Metal accepts GPUArrays@11, or assume rocm@6.0");
        if (!expect_bound(turn, &bound))
            return false;
    }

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
    if (change->kind == CHANGE_LANGUAGE)
        turn->settings.language = change->version;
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
