/* Runs the scan for each target, and turns the uses that it found into findings. */
#include "gpucompat/evidence/scan.h"
#include "gpucompat/base/text.h"
#include "judge.h"

enum {
    LISTED_LINE_LIMIT = 8
};

static const char *const toolkit_titles[BACKEND_COUNT] = {
    [BACKEND_CUDA] = "CUDA", [BACKEND_ROCM] = "ROCm", [BACKEND_ONEAPI] = "oneAPI"};

typedef LIST(struct toolkit_target) target_list;

/* Uses of one name in one file that are equally sure. */
struct use_group {
    const struct api_use *first;
    LIST(uint32_t) other_lines;
};

typedef LIST(struct use_group) use_group_list;

static use_group_list group_uses(struct arena *arena, use_list uses)
{
    struct map ids = {.arena = arena};
    use_group_list groups = {0};
    LIST_EACH(const struct api_use, use, uses) {
        const uint64_t key[] = {use->source, use->mention.word, use->doubt, (uintptr_t)use->fact};
        uint32_t *id = map_slot(&ids, arena_copy(arena, key, sizeof key), sizeof key);
        if (*id >= groups.count) {
            *id = groups.count;
            LIST_PUSH(arena, groups) = (struct use_group){.first = use};
            continue;
        }

        struct use_group *group = &groups.items[*id];
        const uint32_t others = group->other_lines.count;
        const uint32_t last_line = others ? group->other_lines.items[others - 1] : group->first->mention.line;
        if (use->mention.line != last_line)
            LIST_PUSH(arena, group->other_lines) = use->mention.line;
    }
    return groups;
}

static void describe_subject(struct text *text, const struct vocabulary *vocabulary, const struct api_use *use)
{
    const struct api_fact *fact = use->fact;
    const char *name = vocabulary->words.items[use->mention.word].text;
    if (fact->kind == API_HEADER)
        text_printf(text, "<%s>", name);
    else if (fact->kind == API_FIELD)
        text_printf(text, "%s.%s", vocabulary->words.items[fact->owners.items[0]].text, name);
    else if (fact->kind == API_CALL)
        text_printf(text, "%s with %u arguments", name, fact->arguments);
    else
        text_printf(text, "%s%s", name, fact->kind == API_TEMPLATE ? "<>" : "");
}

static void describe_doubt(struct text *text, const struct api_use *use)
{
    static const char *const reasons[] = {
        [DOUBT_NONE] = "",
        [DOUBT_GUARD] = "; a condition that cannot be evaluated may turn this code off",
        [DOUBT_OWN_NAME] = "; the project may supply the name itself",
        [DOUBT_OBJECT] = "; this may be a member of another type",
        [DOUBT_UNUSED_MACRO] = "",
        [DOUBT_ONLY_TESTED] = "; the test still compiles, but is false unless the build defines the macro",
        [DOUBT_FACT] = "; it may still compile",
    };

    const int length = use->cause.length < 200 ? (int)use->cause.length : 200;
    if (use->doubt == DOUBT_UNUSED_MACRO)
        text_printf(text, "; it is in the macro %.200s, of which no use was found", use->mention.macro);
    else if (use->doubt == DOUBT_GUARD && length)
        text_printf(text, "; %.*s may turn this code off", length, use->cause.text);
    else if (use->doubt == DOUBT_NONE && length)
        text_printf(text, "; whether this code is built depends on %.*s", length, use->cause.text);
    else
        text_add(text, reasons[use->doubt]);
}

static void describe_other_lines(struct text *text, const struct use_group *group)
{
    const uint32_t count = group->other_lines.count;
    if (!count)
        return;

    text_add(text, count > 1 ? " (also lines " : " (also line ");
    for (uint32_t i = 0; i < count && i < LISTED_LINE_LIMIT; i++)
        text_printf(text, "%s%u", i ? ", " : "", group->other_lines.items[i]);
    if (count > LISTED_LINE_LIMIT)
        text_printf(text, " and %u more", count - LISTED_LINE_LIMIT);
    text_add(text, ")");
}

static const char *copy_or_null(struct arena *arena, const char *text)
{
    return text ? arena_strdup(arena, text) : NULL;
}

static struct finding finding_of(struct arena *arena, const struct source_tree *tree, struct toolkit_target target,
                                 const struct use_group *group)
{
    const struct api_use *use = group->first;
    const struct api_fact *fact = use->fact;
    const bool too_old = fact->since.text && triple_compare(target.release, fact->since.number) < 0;

    struct text message = {.arena = arena};
    describe_subject(&message, tree->vocabulary, use);
    text_printf(&message, " is not in %s %s: %s in %s", toolkit_titles[target.toolkit], target.version,
                too_old ? "added" : "removed", too_old ? fact->since.text : fact->removed.text);
    describe_doubt(&message, use);
    describe_other_lines(&message, group);

    /* Where a name was both added and removed, the advice is about the removal. */
    const char *advice = too_old && fact->removed.text ? NULL : fact->advice;
    return (struct finding){.id = arena_strdup(arena, fact->id),
                            .level = use->doubt == DOUBT_NONE ? FINDING_ERROR : FINDING_NOTE,
                            .message = text_string(&message),
                            .advice = copy_or_null(arena, advice),
                            .source = arena_strdup(arena, fact->source),
                            .place = {arena_strdup(arena, tree->sources.items[use->source].path), use->mention.line}};
}

static void note_if_newer(struct arena *arena, struct api_release newest, struct toolkit_target target,
                          finding_list *findings)
{
    if (!newest.text || triple_compare(target.release, triple_last(newest.number, 2)) <= 0)
        return;

    const char *title = toolkit_titles[target.toolkit];
    LIST_PUSH(arena, *findings) = (struct finding){
        .id = "scan-newer-toolkit",
        .level = FINDING_NOTE,
        .not_judged = arena_printf(arena, "%s %s", title, target.version),
        .message = arena_printf(arena, "%s %s is newer than the list of removed APIs, which ends at %s", title,
                                target.version, newest.text),
        .advice = "Later removals are not found. Update gpucompat, or add them to a catalog file of your own."};
}

static void scan_for_target(struct arena *arena, const struct api_facts *facts, struct source_tree *tree,
                            struct toolkit_target target, finding_list *findings)
{
    struct arena scratch = {0};
    const use_group_list groups = group_uses(&scratch, uses_find(&scratch, facts, tree, target));
    LIST_EACH(const struct use_group, group, groups)
        LIST_PUSH(arena, *findings) = finding_of(arena, tree, target, group);
    note_if_newer(arena, facts->newest[target.toolkit], target, findings);
    arena_free(&scratch);
}

/* Returns how many files were read. */
static uint32_t note_unread(struct arena *arena, source_list sources, finding_list *findings)
{
    uint32_t read = 0;
    LIST_EACH(const struct source, source, sources) {
        if (!source->problem)
            read++;
        else
            LIST_PUSH(arena, *findings) =
                (struct finding){.id = "scan-unread",
                                 .level = FINDING_WARNING,
                                 .not_judged = arena_strdup(arena, source->path),
                                 .message = arena_printf(arena, "not scanned: %s", source->problem),
                                 .place.file = arena_strdup(arena, source->path)};
    }

    if (!sources.count)
        LIST_PUSH(arena, *findings) = (struct finding){.id = "scan-no-sources",
                                                       .level = FINDING_WARNING,
                                                       .not_judged = "sources",
                                                       .message = "found no C, C++, CUDA or HIP file to scan"};
    return read;
}

static bool read_targets(struct arena *arena, scan_target_list given, target_list *targets, struct error *err)
{
    LIST_EACH(const struct scan_target, each, given) {
        struct version version;
        const enum backend toolkit = api_toolkit_find(arena, each->toolkit, err);
        if (toolkit == BACKEND_COUNT)
            return false;
        if (!version_parse(each->version, &version))
            return error_at(err, NULL, 0, "\"%.100s\" is not a version of %s", each->version, each->toolkit);

        bool repeated = false;
        LIST_EACH(const struct toolkit_target, target, *targets)
            if (target->toolkit == toolkit && triple_compare(target->release, version.number) == 0)
                repeated = true;
        if (!repeated)
            LIST_PUSH(arena, *targets) = (struct toolkit_target){toolkit, each->version, version.number};
    }
    return true;
}

bool scan_sources(struct arena *arena, const struct scan_request *request, finding_list *findings,
                  struct scan_totals *totals, struct error *err)
{
    struct arena scratch = {0};
    struct source_tree tree = {.arena = &scratch};
    target_list targets = {0};

    struct api_facts *facts = api_facts_load(&scratch, request->fact_files, err);
    bool ok = facts && read_targets(&scratch, request->targets, &targets, err);
    if (ok)
        ok = sources_find(&scratch, request->paths, &tree.sources, err);

    if (ok) {
        tree.vocabulary = &facts->vocabulary;
        source_tree_read(&tree);
        LIST_EACH(const struct toolkit_target, target, targets)
            scan_for_target(arena, facts, &tree, *target, findings);
        const uint32_t files = note_unread(arena, tree.sources, findings);
        if (totals)
            *totals = (struct scan_totals){files, tree.bytes};
    }

    source_tree_free(&tree);
    arena_free(&scratch);
    return ok;
}

scan_target_list scan_targets(struct arena *arena, machine_list machines)
{
    scan_target_list targets = {0};
    LIST_EACH(const struct machine, machine, machines) {
        for (enum backend backend = 0; backend < BACKEND_COUNT; backend++) {
            const char *toolkit = backend_names[backend].toolkit;
            const struct installed installed = machine_installed(machine, toolkit);
            if (!installed.versions.count)
                continue;

            const char *version = installed.versions.items[0].version;
            bool repeated = false;
            LIST_EACH(const struct scan_target, target, targets)
                if (target->toolkit == toolkit && strcmp(target->version, version) == 0)
                    repeated = true;
            if (!repeated)
                LIST_PUSH(arena, targets) = (struct scan_target){toolkit, version};
        }
    }
    return targets;
}
