/* corpus-check judges gpucompat's answers on recorded cases. It shares only src/base with gpucompat: the registry
 * reader, the range grammars, Pkg's rules and the search are its own, so that a mistake is not made on both sides. */
#include "gpucompat/base/file.h"
#include "judge.h"
#include <getopt.h>
#include <stdio.h>

static const char usage[] =
    "usage: corpus-check [OPTION...] [ID...]\n"
    "Checks every case, or shows the detail of those named. Exits 1 if it finds a fault.\n"
    "  --shared DIR      holds registries/ and cases/stdlibs.json (../shared)\n"
    "  --cases FILE      one case a line (DIR/cases/corpus.jsonl)\n"
    "  --gpucompat FILE  the program to check (build/gpucompat)\n"
    "  --work DIR        where the projects are written, as cases/ID and fixed/ID (build/corpus)\n"
    "  --pkg             check Pkg's recorded solutions instead, as a test of the checker\n"
    "  --write           only write the projects";

typedef void case_action(struct trial *trial, struct figures *figures);

struct options {
    const char *shared, *cases, *gpucompat, *work;
    case_action *action;
    string_list ids;
};

typedef LIST(const cJSON *) record_list;

static void write_case(struct trial *trial, struct figures *figures)
{
    (void)figures;
    trial_write(trial, "cases", NULL);
}

static struct options read_options(struct arena *arena, int count, char **words)
{
    static const struct option names[] = {{"shared", required_argument, NULL, 's'},
                                          {"cases", required_argument, NULL, 'c'},
                                          {"gpucompat", required_argument, NULL, 'g'},
                                          {"work", required_argument, NULL, 'd'},
                                          {"pkg", no_argument, NULL, 'p'},
                                          {"write", no_argument, NULL, 'w'},
                                          {0}};
    struct options options = {
        .shared = "../shared", .gpucompat = "build/gpucompat", .work = "build/corpus", .action = judge_gpucompat};
    for (int option; (option = getopt_long(count, words, "", names, NULL)) != -1;) {
        if (option == 's')
            options.shared = optarg;
        else if (option == 'c')
            options.cases = optarg;
        else if (option == 'g')
            options.gpucompat = optarg;
        else if (option == 'd')
            options.work = optarg;
        else if (option == 'p')
            options.action = judge_pkg;
        else if (option == 'w')
            options.action = write_case;
        else
            give_up("%s", usage);
    }
    for (int i = optind; i < count; i++)
        LIST_PUSH(arena, options.ids) = words[i];
    if (!options.cases)
        options.cases = path_join(arena, options.shared, "cases/corpus.jsonl");
    return options;
}

static record_list read_records(struct arena *arena, const struct options *options)
{
    record_list records = {0};
    const string_list lines = input_lines(arena, options->cases);
    LIST_EACH(const char *, line, lines) {
        const cJSON *record = json_read(arena, *line);
        if (!*json_text(record, "id"))
            give_up("%s: not a case: %.60s", options->cases, *line);
        if (!options->ids.count || text_listed(options->ids, json_text(record, "id")))
            LIST_PUSH(arena, records) = record;
    }
    if (!records.count || records.count < options->ids.count)
        give_up("%s has no such case", options->cases);
    return records;
}

/* Runs the cases of one registry, so that only one is in memory at a time. */
static void run_registry(const struct options *options, struct setup setup, const char *name, record_list records,
                         struct figures *figures)
{
    struct arena arena = {0};
    setup.tarball = arena_printf(&arena, "%s/registries/%s.tar.gz", options->shared, name);
    if (options->action != write_case)
        setup.registry = registry_read(&arena, setup.tarball);
    LIST_EACH(const cJSON *, record, records) {
        if (!same(json_text(*record, "registry"), name))
            continue;
        struct arena scratch = {0};
        struct trial trial = {.arena = &scratch, .setup = &setup, .record = *record, .id = json_text(*record, "id")};
        options->action(&trial, figures);
        figures->cases++;
        figures->faulty += trial.faults > 0;
        fflush(stdout);
        arena_free(&scratch);
    }
    arena_free(&arena);
}

int main(int count, char **words)
{
    struct arena arena = {0};
    const struct options options = read_options(&arena, count, words);
    const record_list records = read_records(&arena, &options);
    struct error err;
    if (!folder_create(options.work, &err))
        give_up("%s", error_text(&arena, &err));
    const struct setup setup = {
        .gpucompat = options.gpucompat,
        .work = path_real(&arena, options.work),
        .stdlibs = json_read(&arena, input_text(&arena, path_join(&arena, options.shared, "cases/stdlibs.json"))),
        .verbose = options.ids.count > 0,
    };

    struct figures figures = {.arena = &arena};
    string_list done = {0};
    LIST_EACH(const cJSON *, record, records) {
        const char *registry = json_text(*record, "registry");
        if (text_listed(done, registry))
            continue;
        LIST_PUSH(&arena, done) = registry;
        run_registry(&options, setup, registry, records, &figures);
    }
    if (options.action != write_case)
        figures_print(&figures);
    const bool passed = (options.ids.count || figures_meet_targets(&figures)) && !figures.faulty;
    arena_free(&arena);
    return passed ? 0 : 1;
}
