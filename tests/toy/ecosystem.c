/* A toy ecosystem, which shows that one file and one row are enough. Its versions are the letters a to z, and a bound
 * is a letter, a span such as "b-d", or "*". A project is one file, Toyfile, that also holds all the packages:
 *
 *     package tea abc          has the versions a, b and c
 *     needs tea c milk a-b     tea c needs milk a or b
 *     want tea b-c             the project needs tea b or c
 */
#include "gpucompat/ecosystem/julia/julia.h"
#include "gpucompat/ecosystem/native/native.h"
#include <ctype.h>
#include <string.h>

extern const struct ecosystem toy_ecosystem;

/* This table takes the place of the product's when the test's program is linked. */
const struct ecosystem *const ecosystems[] = {
    &julia_ecosystem,
    &native_ecosystem,
    &toy_ecosystem,
    NULL,
};

static int letter_of(const struct package *package, uint32_t release)
{
    return *package_version(package, release);
}

static bool same_release(const struct package *package, uint32_t a, uint32_t b)
{
    (void)package;
    return a == b;
}

static bool same_series(const struct package *package, uint32_t a, uint32_t b)
{
    return letter_of(package, a) == letter_of(package, b);
}

static struct distance distance(const struct package *package, uint32_t from, uint32_t to)
{
    return (struct distance){{letter_of(package, to) - letter_of(package, from)}};
}

/* The parsed form is the first and the last letter. */
static bool parse_bound(struct arena *arena, const char *text, struct bound *out, struct error *err)
{
    const bool is_any = !*text || strcmp(text, "*") == 0;
    const char *span = is_any ? "a-z" : text;
    const size_t length = strlen(span);
    const bool has_form = length == 1 || (length == 3 && span[1] == '-');
    if (!has_form || !islower((unsigned char)span[0]) || !islower((unsigned char)span[length - 1]))
        return error_at(err, NULL, 0, "%s is neither a letter nor a span of letters", text);

    const char ends[2] = {span[0], span[length - 1]};
    *out = (struct bound){is_any ? "" : text, arena_copy(arena, ends, sizeof ends), sizeof ends};
    return true;
}

static void select_letters(const struct package *package, struct bound bound, set_word *set)
{
    const char *ends = bound.parsed;
    for (uint32_t release = 0; release < package->count; release++)
        if (ends[0] <= letter_of(package, release) && letter_of(package, release) <= ends[1])
            set_add(set, release);
}

static const char *bound_admitting(struct arena *arena, const struct package *package, uint32_t release)
{
    return arena_strdup(arena, package_version(package, release));
}

static const struct version_scheme letters = {
    .compare = strcmp,
    .same_version = same_release,
    .same_series = same_series,
    .distance = distance,
    .parse_bound = parse_bound,
    .select = select_letters,
    .bound_admitting = bound_admitting,
};

static const struct package_traits traits = {.scheme = &letters, .key_space = 't', .noun = "toy"};

static struct package_key key_of(const char *name)
{
    struct package_key key = {.space = traits.key_space};
    memcpy(key.bytes, name, strnlen(name, sizeof key.bytes));
    return key;
}

struct toyfile {
    const char *path, *text;
    LIST(string_list) lines; /* the words of each */
};

static const struct toyfile *toyfile_of(const struct contents *contents)
{
    return project_part(&contents->project, &toy_ecosystem)->loaded;
}

static bool is_line(const string_list *words, const char *verb, uint32_t count)
{
    return words->count == count && strcmp(words->items[0], verb) == 0;
}

static void *load(struct arena *arena, struct contents *contents, struct error *err)
{
    struct toyfile *file = ARENA_NEW(arena, struct toyfile, 1);
    file->path = project_part(&contents->project, &toy_ecosystem)->file;
    file->text = drafts_read(arena, contents->project.drafts, file->path, err);
    if (!file->text)
        return NULL;

    const string_list lines = text_split(arena, file->text, '\n');
    LIST_EACH(const char *, line, lines) {
        const string_list words = text_split(arena, *line, ' ');
        LIST_PUSH(arena, file->lines) = words;
        if (is_line(&words, "want", 3))
            LIST_PUSH(arena, contents->requirements) = (struct requirement){
                .name = words.items[1], .bound.text = words.items[2], .place = {file->path, file->lines.count}};
    }
    return file;
}

static bool visit_names(const struct contents *contents, struct name_search *search)
{
    LIST_EACH(const string_list, words, toyfile_of(contents)->lines)
        if (is_line(words, "package", 3))
            search->visit(search, words->items[1], key_of(words->items[1]));
    return search->matches > 0;
}

static bool add_packages(struct closure *closure, struct contents *contents)
{
    LIST_EACH(const string_list, words, toyfile_of(contents)->lines) {
        if (!is_line(words, "package", 3))
            continue;

        string_list versions = {0};
        for (const char *letter = words->items[2]; *letter; letter++)
            LIST_PUSH(closure->arena, versions) = arena_strndup(closure->arena, letter, 1);

        struct package package = {
            .name = words->items[1], .traits = &traits, .key = key_of(words->items[1]), .origin = ORIGIN_REGISTRY};
        package_set_versions(closure->arena, &package, versions, true);
        closure_add(closure, &package);
    }
    return true;
}

/* The `needs` lines between two packages are the rules of one fact. */
static bool add_fact(struct closure *closure, const struct toyfile *file, package_id owner_id, package_id target_id)
{
    struct arena *arena = closure->arena;
    const struct package *owner = problem_package(closure->problem, owner_id);
    const struct package *target = problem_package(closure->problem, target_id);
    struct rule_writer writer = {.data.arena = arena};
    rule_writer_start(&writer, owner->count, target->count);

    LIST_EACH(const string_list, words, file->lines) {
        if (!is_line(words, "needs", 5) || strcmp(words->items[1], owner->name) != 0 ||
            strcmp(words->items[3], target->name) != 0)
            continue;

        struct bound when = BOUND_ANY, bound = BOUND_ANY;
        if (!parse_bound(arena, words->items[2], &when, closure->err) ||
            !parse_bound(arena, words->items[4], &bound, closure->err))
            return false;
        rule_writer_add(&writer, package_admitted(arena, owner, when), package_admitted(arena, target, bound), bound);
    }

    if (writer.rules.count)
        LIST_PUSH(arena, closure->problem->facts) = (struct fact){.owner = owner_id,
                                                                  .target = target_id,
                                                                  .kind = FACT_DEPENDENCY,
                                                                  .rule_count = writer.rules.count,
                                                                  .rules = rule_writer_finish(&writer, arena)};
    return true;
}

static bool add_facts(struct closure *closure, struct contents *contents)
{
    const uint32_t count = closure->problem->packages.count;
    for (package_id owner = ROOT_PACKAGE + 1; owner < count; owner++)
        for (package_id target = ROOT_PACKAGE + 1; target < count; target++)
            if (!add_fact(closure, toyfile_of(contents), owner, target))
                return false;
    return true;
}

/* Writes another `want` line, or an empty one. */
static bool edit(struct editor *editor, struct change *change)
{
    struct arena *arena = editor->arena;
    if (change->kind != CHANGE_BOUND && change->kind != CHANGE_DROP)
        return error_at(editor->err, change->place.file, 0, "cannot be edited");

    const char *path = toyfile_of(editor->contents)->path;
    const char *before = drafts_read(arena, editor->trial->drafts, path, editor->err);
    if (!before)
        return false;

    const string_list lines = text_split(arena, before, '\n');
    change->after = change->kind == CHANGE_BOUND ? change->version : NULL;
    lines.items[change->place.line - 1] =
        change->after ? arena_printf(arena, "want %s %s", change->package, change->after) : "";

    editor->trial->drafts =
        drafts_with(arena, editor->trial->drafts, path, before, text_join(arena, lines, "\n", "\n"));
    LIST_PUSH(arena, editor->trial->edits) =
        (struct edit){.file = path, .key = change->package, .value = change->after};
    return true;
}

const struct ecosystem toy_ecosystem = {
    .traits = &traits,
    .file_name = "Toyfile",
    .load = load,
    .edit = edit,
    .add_direct_packages = add_packages,
    .add_other_facts = add_facts,
    .visit_names = visit_names,
};
