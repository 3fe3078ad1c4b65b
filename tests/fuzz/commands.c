/* Targets that write the input to a file and run a whole command on it, so that the solver and the reports meet
 * whatever a reader lets through. */
#include "fuzz.h"
#include "gpucompat/base/file.h"
#include "gpucompat/cli/cli.h"
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define ABRIDGED " --registry juliagpu-abridged --julia 1.12 --machine none"

struct ending {
    enum exit_status status;
    const char *output;
};

static void write_file(const char *path, const void *data, size_t size)
{
    FILE *file = fopen(path, "we");
    require(file && fwrite(data, 1, size, file) == size && fclose(file) == 0, "the input can be written");
}

static void require_printable(struct arena *arena, const char *output)
{
    const char *one_line = text_replace(arena, output, (const char *const[]){"\t", " ", "\n", " ", NULL});
    require(text_is_plain(one_line), "no control character is printed");
}

static struct ending run(struct arena *arena, const char *line)
{
    char *output = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&output, &size);
    struct invocation call = {.arena = arena, .environment = environ, .out = stream, .messages = stream};
    const string_list words = text_split(arena, line, ' ');
    char **arguments = arena_copy(arena, words.items, words.count * sizeof *words.items);
    struct error err;
    require(stream != NULL, "the output can be kept");
    require(cli_parse(&call, (int)words.count, arguments, &err), "the command line is right");
    const enum exit_status status = call.command->run(&call);
    fclose(stream);
    const struct ending ending = {status, arena_strdup(arena, output)};
    free(output);
    require_printable(arena, ending.output);
    require(status != EXIT_UNFINISHED, ending.output);
    return ending;
}

static void run_on(struct arena *arena, const char *path, struct input input, const char *line)
{
    write_file(path, input.text, input.size);
    run(arena, line);
}

/* Keeps what is scanned or saved inside the test's own folder. */
static bool may_name_outside(struct input input)
{
    return memchr(input.text, '/', input.size) || memchr(input.text, '\\', input.size) ||
           memmem(input.text, input.size, "..", 2);
}

void fuzz_project(struct arena *arena, struct input input)
{
    run_on(arena, "project/Project.toml", input, "fix project --dry-run" ABRIDGED);
}

void fuzz_manifest(struct arena *arena, struct input input)
{
    run_on(arena, "project/Manifest.toml", input, "fix project --dry-run" ABRIDGED);
    run(arena, "check project" ABRIDGED);
}

void fuzz_profile(struct arena *arena, struct input input)
{
    run_on(arena, "machine.yaml", input, "check native --machine machine.yaml");
}

void fuzz_yaml_registry(struct arena *arena, struct input input)
{
    run_on(arena, "registry.yaml", input, "resolve --add A --add B --registry registry.yaml --machine none");
}

static const char resolve_folder[] = "resolve --add A --add B --registry Main --machine none";

/* Form feeds part the input into the files of one package. */
void fuzz_folder_registry(struct arena *arena, struct input input)
{
    static const char *const files[] = {"Versions", "Deps", "Compat", "WeakDeps", "WeakCompat"};
    const string_list parts = text_split(arena, input.text, '\f');
    for (uint32_t i = 0; i < COUNT_OF(files); i++) {
        const char *part = i < parts.count ? parts.items[i] : "";
        write_file(arena_printf(arena, "Main/B/%s.toml", files[i]), part, strlen(part));
    }
    run(arena, resolve_folder);
}

/* Each three bytes of the input are a place in the index file and a change to it. One left over cuts the file short. */
void fuzz_index(struct arena *arena, struct input input)
{
    const struct ending sound = run(arena, resolve_folder);
    const string_list names = folder_list(arena, "cache/index");
    require(sound.status == EXIT_COMPATIBLE && names.count == 1, "there is an index to damage");
    const char *path = path_join(arena, "cache/index", names.items[0]);
    size_t size = 0;
    struct error err;
    uint8_t *image = (uint8_t *)file_read(arena, path, &size, &err);
    const uint8_t *bytes = (const uint8_t *)input.text;
    for (size_t at = 0; at + 3 <= input.size; at += 3)
        image[(size_t)(bytes[at] << 8 | bytes[at + 1]) % size] ^= bytes[at + 2];
    write_file(path, image, input.size % 3 == 1 ? size * bytes[input.size - 1] / 256 : size);
    require(strcmp(run(arena, resolve_folder).output, sound.output) == 0, "a damaged index changes no answer");
    unlink(path);
}

void fuzz_native(struct arena *arena, struct input input)
{
    if (!may_name_outside(input))
        run_on(arena, "native/gpucompat.yaml", input, "fix native --dry-run --machine machine.yaml");
}

void fuzz_catalog(struct arena *arena, struct input input)
{
    run_on(arena, "native/catalog.yaml", input, "resolve native --machine machine.yaml");
}

void fuzz_scan(struct arena *arena, struct input input)
{
    run_on(arena, "source.cpp", input, "scan source.cpp --machine machine.yaml");
}

void fuzz_shell(struct arena *arena, struct input input)
{
    /* Nothing may probe this machine or run its GPUs, and each input starts from the same files. */
    static const char *const barred[] = {"here", "smoke", "save"};
    for (size_t i = 0; i < COUNT_OF(barred); i++)
        if (memmem(input.text, input.size, barred[i], strlen(barred[i])))
            return;
    if (may_name_outside(input))
        return;
    write_file("typed", input.text, input.size);
    require(freopen("typed", "re", stdin) != NULL, "the input can be read");
    run(arena, "shell project" ABRIDGED);
}
